//! A file of gauges in brief, and in words.

use hyeto_base::places::Position;
use hyeto_base::{Duration, Spelling, counted};
use hyeto_gauge::quality::{Fault, find_fault};
use hyeto_gauge::{MaximaSummary, RecordSummary, Station, Summary};
use hyeto_gauge_files::{GaugeFile, Layout};
use rayon::prelude::*;

/// One station of a file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct InspectedStation {
    /// Its id, name and place.
    pub station: Station,
    /// Its measurements in brief.
    pub summary: Summary,
    /// Why its values do not look like rain as they were read, if that is so.
    pub fault: Option<Fault>,
}

/// One file of rain, or one sheet of a workbook.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct InspectedFile {
    /// The name of the file, with that of the sheet if it has several.
    pub name: String,
    /// What was understood of it, with the evidence.
    pub layout: Layout,
    /// Its stations.
    pub stations: Vec<InspectedStation>,
}

impl InspectedFile {
    /// Sums up each gauge of a file that has been read.
    pub(super) fn new(file: GaugeFile) -> Self {
        let stations = file.gauges.par_iter().map(|gauge| InspectedStation {
            station: gauge.station.clone(),
            summary: gauge.summary(),
            fault: find_fault(gauge),
        });
        Self {
            stations: stations.collect(),
            name: file.source.to_string(),
            layout: file.layout,
        }
    }

    /// Describes the file's layout and then each station, in indented lines.
    pub(super) fn describe(&self, spelling: Spelling) -> String {
        let mut lines = vec![
            self.name.clone(),
            format!("  Layout: {}", self.layout.title()),
            format!("  Units: {}, shown here in mm", self.layout.units.value),
        ];
        lines.push("  Understood as".to_owned());
        for part in self.layout.lines() {
            let evidence = part.evidence.spelled(spelling);
            lines.push(format!("    {}: {} ({evidence})", part.label, part.value));
        }
        for own in &self.stations {
            lines.push(format!("  Station {}", describe_station(&own.station)));
            let details = match &own.summary {
                Summary::Empty => vec!["No measurements".to_owned()],
                Summary::Record(record) => describe_record(record),
                Summary::Maxima(all) => all.iter().map(describe_maxima).collect(),
            };
            lines.extend(details.iter().map(|detail| format!("    {detail}")));
            if let Some(fault) = &own.fault {
                let explained = fault.explained(&own.station).spelled(spelling);
                lines.push(format!("    Not usable as read: {explained}."));
            }
        }
        lines.join("\n") + "\n"
    }
}

/// Gives a station's id, name, place and elevation, as far as they are known.
fn describe_station(station: &Station) -> String {
    let mut text = station.id.clone();
    if let Some(name) = &station.name {
        text += &format!(" ({name})");
    }
    text += &match station.position {
        Some(Position::Geographic { lat, lon }) => format!(": lat {lat:.4}, lon {lon:.4}"),
        Some(Position::Projected { x_km, y_km }) => format!(": x {x_km} km, y {y_km} km"),
        None => ": no coordinates".to_owned(),
    };
    if let Some(metres) = station.elevation_m {
        text += &format!(", {metres:.0} m");
    }
    text
}

/// Gives three lines on a record: its span and gaps, its totals, and its largest steps.
fn describe_record(record: &RecordSummary) -> Vec<String> {
    let time_format = if record.step >= Duration::DAY {
        "%F"
    } else {
        "%F %H:%M"
    };
    let first = record.first_step.strftime(time_format);
    let last = record.last_step.strftime(time_format);
    let gaps = match record.gaps {
        0 => "no gaps".to_owned(),
        count => format!(
            "{:.1}% missing in {}, the longest {:.1} days",
            100.0 * record.missing_share,
            counted(count, "gap"),
            record.longest_gap_days
        ),
    };
    let years = counted(record.complete_years, "complete year");
    let annual = match record.mean_annual_mm {
        Some(mean) => format!("mean annual total {mean:.0} mm in {years}"),
        None => "no complete year".to_owned(),
    };
    let mut largest = Vec::new();
    for step in &record.wettest_steps {
        largest.push(format!(
            "{:.1} mm ({})",
            step.depth_mm,
            step.start.strftime(time_format)
        ));
    }
    if largest.is_empty() {
        largest.push("no rain".to_owned());
    }
    vec![
        format!("Step {}, from {first} to {last}; {gaps}", record.step),
        format!("Total {:.1} mm; {annual}", record.total_mm),
        format!("Largest steps: {}", largest.join(", ")),
    ]
}

/// Gives one line on the annual maxima of one duration.
fn describe_maxima(maxima: &MaximaSummary) -> String {
    let window = match maxima.step {
        Some(step) => format!("steps of {step}"),
        None => "sliding".to_owned(),
    };
    let years = format!(
        "{} years, {} to {}",
        maxima.years, maxima.first_year, maxima.last_year
    );
    let largest = format!(
        "largest {:.1} mm ({})",
        maxima.largest_mm, maxima.largest_year
    );
    format!(
        "{} ({window}): {years}; mean {:.1} mm, {largest}",
        maxima.duration, maxima.mean_mm
    )
}
