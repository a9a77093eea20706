//! A radar file in brief, and in words.

use hyeto_base::time::clock_time;
use hyeto_base::{Error, Notices, Source, Spelling, listed, setting};
use hyeto_radar::{Header, Quantity};
use hyeto_radar_files::{Extent, Outline, RadarFile, report_skipped};
use hyeto_rain_table::ReadOptions;
use hyeto_table::list_files;
use rayon::prelude::*;

/// One radar file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct InspectedRadar {
    /// The name of the file.
    pub name: String,
    /// The name of its format.
    pub format: &'static str,
    /// Its sweeps, in the file's order. There is at least one.
    pub sweeps: Vec<Outline>,
    /// The options, which say which field holds each moment.
    options: ReadOptions,
}

/// Inspects the inputs that are radar files or folders of them, and leaves the others in `inputs`.
pub(super) fn take_radars(
    inputs: &mut Vec<Source>,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<InspectedRadar>, Error> {
    let mut radars = Vec::new();
    for input in std::mem::take(inputs) {
        let files = list_files(std::slice::from_ref(&input))?;
        let outcomes: Vec<Result<InspectedRadar, Error>> = files
            .par_iter()
            .filter_map(|file| InspectedRadar::of(file, options).transpose())
            .collect();
        let has_radar = outcomes.iter().any(Result::is_ok);
        // Among files of gauges, a damaged one is for their reader to report.
        let has_other_files = outcomes.len() < files.len();
        if files.is_empty() || (has_other_files && !has_radar) {
            inputs.push(input);
            continue;
        }
        for outcome in outcomes {
            match outcome {
                Ok(radar) => radars.push(radar),
                Err(error) if has_radar => report_skipped(&error, notices),
                Err(error) => return Err(error),
            }
        }
    }
    Ok(radars)
}

impl InspectedRadar {
    /// Reads the outline of each sweep. None if the source is not a radar file.
    fn of(source: &Source, options: &ReadOptions) -> Result<Option<Self>, Error> {
        let Some(file) = RadarFile::recognise(source)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            name: source.to_string(),
            format: file.format(),
            sweeps: file.read_outlines(Extent::All)?,
            options: options.clone(),
        }))
    }

    /// Describes the radar and then each sweep, in indented lines.
    pub(super) fn describe(&self, spelling: Spelling) -> String {
        let first = &self.sweeps[0].header;
        let mut lines = vec![
            self.name.clone(),
            format!("  Format: {}", self.format),
            format!("  Radar: {}", describe_site(first, spelling)),
            format!("  Band: {}", describe_band(first, spelling)),
        ];
        for (index, sweep) in self.sweeps.iter().enumerate() {
            lines.push(format!(
                "  Sweep {index}: {}",
                describe_geometry(&sweep.header)
            ));
            lines.extend(describe_fields(sweep, &self.options));
            if let Err(error) = sweep.header.check_for_rain() {
                lines.push(format!("    Not usable: {}", error.spelled(spelling)));
            }
        }
        lines.join("\n") + "\n"
    }
}

/// Gives the radar's name, if it has one, and the antenna's place.
fn describe_site(header: &Header, spelling: Spelling) -> String {
    let site = &header.site;
    let place = match site.check() {
        Ok(()) => format!(
            "lat {:.5}, lon {:.5}, {:.0} m",
            site.lat, site.lon, site.altitude_m
        ),
        Err(error) => error.spelled(spelling),
    };
    if site.name.is_empty() {
        place
    } else {
        format!("{}, {place}", site.name.escape_debug())
    }
}

/// Gives the band and the frequency, as far as the file says them.
fn describe_band(header: &Header, spelling: Spelling) -> String {
    let band = match header.band {
        Some(band) => band.to_string(),
        None => format!(
            "not known; give {} to correct attenuation",
            spelling(&setting("band"))
        ),
    };
    match header.frequency_ghz {
        Some(gigahertz) => format!("{band} ({gigahertz:.2} GHz)"),
        None => band,
    }
}

/// Gives a sweep's angle, time and size.
fn describe_geometry(header: &Header) -> String {
    format!(
        "{:.2} degrees, {} UTC, {} rays of {} gates of {:.0} m",
        header.elevation_deg,
        clock_time(header.seconds).strftime("%F %T"),
        header.rays,
        header.gates,
        1000.0 * header.gate_km
    )
}

/// Gives a line on the moments that would be used, and one on the sweep's other fields.
fn describe_fields(sweep: &Outline, options: &ReadOptions) -> Vec<String> {
    let mut moments = Vec::new();
    let mut unused: Vec<&str> = sweep.fields.iter().map(String::as_str).collect();
    for quantity in Quantity::ALL {
        let Some(field) = sweep.field(quantity, options) else {
            continue;
        };
        unused.retain(|&other| other != field);
        let usual = quantity.name();
        moments.push(if field == usual {
            usual.to_owned()
        } else {
            format!("{usual} (as {field})")
        });
    }
    let mut lines = Vec::new();
    if !moments.is_empty() {
        lines.push(format!("    Moments: {}", listed(moments)));
    }
    if !unused.is_empty() {
        let names = listed(unused.into_iter().map(str::escape_debug));
        lines.push(format!("    Other fields: {names}"));
    }
    lines
}
