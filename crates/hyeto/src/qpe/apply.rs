//! Rain rates, totals and maps from radar files.

use std::path::Path;

use hyeto_base::{Duration, Error, Notices, Progress, Source, message, setting};
use hyeto_basin_files::read_subbasins;
use hyeto_gauge::quality::QualityOptions;
use hyeto_gis::outlines_in_degrees;
use hyeto_output::{RainWriter, Sink, write_sweep};
use hyeto_radar::field::{
    Accumulator, Adjustment, BasinCells, Chain, Gridder, RainField, Timeline,
};
use hyeto_radar::gauge_checks::{RadarDepths, check_gauges};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar_files::{GaugeInput, Scan, find_scans, require_one_radar};
use hyeto_rain_table::ReadOptions;

use super::estimating::{choose_method, read_usable_model};
use super::gauge_settings::refuse_gauge_settings;
use super::scans::{for_each_scan, survey, with_common_band};
use crate::inputs::require_some;
use crate::run::{self, ReportKind, RunWriter, run_settings};

/// The name of this workflow, in `run.toml` and on the command line.
pub(crate) const COMMAND: &str = "qpe apply";

run_settings! {
    /// Everything that [`apply`] needs. A settings file has the same fields, with `-` for `_`.
    pub struct ApplySettings {
        /// One radar's files, or folders of them: ODIM_H5, CfRadial, GAMIC, NEXRAD, IRIS or Rainbow.
        files: Vec<Source> = Vec::new() => positional().placeholder("RADAR");
        /// A model.json from train. Without it, the rain comes from published laws.
        model: Option<Source> = None => placeholder("MODEL");
        /// Use the model even if it failed its test.
        allow_failed_model: bool = false;
        /// In place of a model: blend, blend-zdr, attenuation, z-r:A,B, or a published law such as
        /// marshall-palmer. Without it, the law is blend.
        law: Option<String> = None => placeholder("NAME");
        /// Also give the mean over this GeoJSON file or shapefile.
        basin: Option<Source> = None => placeholder("POLYGON");
        /// Adjust the rain to the totals of these records.
        gauges: Vec<Source> = Vec::new();
        /// The station table of those gauges, with the columns id,lat,lon.
        stations: Option<Source> = None;
        /// The side of the map's cells in km. Without it, it is 0.1 to 2, by the radar's reach.
        cell: Option<f64> = None => placeholder("KM");
        /// Longer intervals between scans are gaps. Without it, the limit is 2.5 usual intervals,
        /// kept within 15min to 1h.
        max_gap: Option<Duration> = None;
        /// A GeoTIFF of the ground's heights in metres, from which to find blocked beams.
        terrain: Option<Source> = None => placeholder("FILE");
        /// Write each corrected sweep.
        sweeps: bool = true;
        /// The quality checks of the gauges, and your verdicts on values.
        quality: QualityOptions = QualityOptions::default();
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
        /// The radar.
        radar: ProcessOptions = ProcessOptions::default();
    }
}

impl ApplySettings {
    /// Gives the default settings for these inputs, which are paths or [`Source`]s.
    pub fn new(files: impl IntoIterator<Item = impl Into<Source>>) -> Self {
        Self {
            files: files.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Reads a settings file, or the `run.toml` of an earlier run. Its paths count from its folder.
    pub fn load(path: &Path) -> Result<Self, Error> {
        run::load(path, COMMAND)
    }

    /// Refuses settings that are wrong whatever the scans hold.
    fn check(&self) -> Result<(), Error> {
        self.radar.check()?;
        if self.stations.is_some() && self.gauges.is_empty() {
            let cause = message!(
                "{stations} places the records of {gauges}",
                stations = setting("stations"),
                gauges = setting("gauges")
            );
            return Err(Error::settings(cause).with_remedy("Add those, or leave it out"));
        }
        if self.gauges.is_empty() {
            refuse_gauge_settings(&self.input, &self.quality)?;
        }
        Ok(())
    }
}

/// The result of [`apply`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ApplyRun {
    /// The settings that repeat this run.
    pub settings: ApplySettings,
    /// The total, the series and the warnings.
    pub field: RainField,
}

/// Turns radar files into rain. The map of each scan streams to a folder or another [`Sink`] as it
/// is made, since a long series would not fit in memory.
pub fn apply(
    settings: &ApplySettings,
    sink: impl Into<Sink>,
    progress: &dyn Progress,
) -> Result<ApplyRun, Error> {
    require_some(&settings.files)?;
    settings.check()?;
    let mut notices = Notices::default();
    let scans = find_scans(
        &settings.files,
        &settings.input,
        &settings.radar,
        progress,
        &mut notices,
    )?;
    map_scans(&scans, settings.clone(), sink.into(), progress, notices)
}

/// Does what [`apply`] does, on one radar's scans in place of the settings' files.
pub fn apply_to(
    mut scans: Vec<Scan>,
    settings: &ApplySettings,
    sink: impl Into<Sink>,
    progress: &dyn Progress,
) -> Result<ApplyRun, Error> {
    settings.check()?;
    scans.sort_by_key(|scan| scan.header.seconds);
    check_series(&scans)?;
    for scan in &mut scans {
        scan.place(&settings.radar)?;
    }
    let mut settings = settings.clone();
    settings.files.clear();
    map_scans(&scans, settings, sink.into(), progress, Notices::default())
}

/// Refuses scans, in order of time, that are not sound, not of one radar, or of the same time.
fn check_series(scans: &[Scan]) -> Result<(), Error> {
    for scan in scans {
        let check = scan.header.validate();
        check.map_err(|error| error.in_source(scan.source()))?;
    }
    require_one_radar(scans)?;
    for (earlier, later) in scans.iter().zip(scans.iter().skip(1)) {
        if earlier.header.seconds == later.header.seconds {
            let cause = message!("has the time of {other}", other = earlier.source());
            let error = Error::invalid(cause).with_remedy("Leave one out");
            return Err(error.in_source(later.source()));
        }
    }
    Ok(())
}

/// Finds the rain of each scan and of all together, and writes the whole run.
fn map_scans(
    scans: &[Scan],
    mut settings: ApplySettings,
    sink: Sink,
    progress: &dyn Progress,
    mut notices: Notices,
) -> Result<ApplyRun, Error> {
    settings.model = settings
        .model
        .map(|model| model.or_file_inside("model.json"));
    let mut chain = chain_for(scans, &settings, &mut notices)?;
    let times = scans.iter().map(|scan| scan.header.seconds).collect();
    let max_gap = Timeline::new(times, settings.max_gap.map(Duration::seconds)).max_gap;
    if !settings.gauges.is_empty() {
        let adjustment =
            compare_with_gauges(&chain, scans, max_gap, &settings, progress, &mut notices)?;
        chain.adjustment = Some(adjustment);
    }

    let writer = RunWriter::create(COMMAND, sink)?;
    let has_total = scans.len() > 1;
    let mut rain_file = RainWriter::create(chain.gridder.grid, max_gap, has_total, &writer.files)?;
    let mut accumulator = Accumulator::new(max_gap);
    progress.begin("Rain", scans.len() as u64)?;
    let find_rain = |volume| {
        let stages = chain.run(volume)?;
        if settings.sweeps {
            write_sweep(&stages.rain, &writer.files)?;
        }
        Ok(stages)
    };
    for_each_scan(scans, progress, &mut notices, find_rain, |scan, stages| {
        rain_file.add(scan.header.seconds, &stages.cells)?;
        let file_name = scan.source().name().file_name().unwrap_or_default();
        accumulator.add(&chain, file_name.to_string_lossy().into_owned(), stages);
        Ok(())
    })?;

    progress.begin("Writing", 0)?;
    let settings = run::record_inputs(&settings, &mut notices)?;
    let mut field = accumulator
        .finish(chain, notices)
        .map_err(|error| error.in_source(scans[0].source()))?;
    rain_file.finish(&field, &writer.files)?;
    let record = writer.add_record(&settings)?;
    if settings.report == ReportKind::Html {
        let cover = record.cover(&settings.input, "radar", &settings.radar)?;
        writer.add_report(&hyeto_report::rain_report(&field, &cover, progress)?)?;
    }
    field.notices.append(writer.commit(&record)?);
    Ok(ApplyRun { settings, field })
}

/// Puts together the steps from a sweep to its map: the corrections, the estimator, the grid and
/// the basin.
fn chain_for(
    scans: &[Scan],
    settings: &ApplySettings,
    notices: &mut Notices,
) -> Result<Chain, Error> {
    let options = with_common_band(scans, &settings.radar)?;
    let band = options.band;
    let first = scans[0].source();
    let read_model = |source| read_usable_model(source, settings.allow_failed_model);
    let model = settings.model.as_ref().map(read_model).transpose()?;
    let method = choose_method(model, settings.law.as_deref(), band, notices)?;
    method.check(band).map_err(|error| error.in_source(first))?;
    let headers: Vec<_> = scans.iter().map(|scan| &scan.header).collect();
    let gridder = Gridder::new(&headers, &settings.radar, settings.cell)
        .map_err(|error| error.in_source(first))?;
    let basin = match &settings.basin {
        Some(outline) => {
            let subbasins = outlines_in_degrees(read_subbasins(outline)?, outline, notices)?;
            let cells = BasinCells::of_subbasins(&subbasins, gridder.grid, notices);
            Some(cells.map_err(|error| error.in_source(outline))?)
        }
        None => None,
    };
    Ok(Chain {
        survey: survey(scans, settings.terrain.as_ref(), &options, notices)?,
        options,
        method,
        gridder,
        basin,
        adjustment: None,
    })
}

/// Goes through all scans once for the radar's rain above each gauge, checks the gauges against
/// it, and finds the factor that brings the radar's totals to the gauges'.
fn compare_with_gauges(
    chain: &Chain,
    scans: &[Scan],
    max_gap: i64,
    settings: &ApplySettings,
    progress: &dyn Progress,
    notices: &mut Notices,
) -> Result<Adjustment, Error> {
    let span = scans[0].header.seconds..scans[scans.len() - 1].header.seconds;
    let gauge_input = GaugeInput {
        sources: &settings.gauges,
        stations: settings.stations.as_ref(),
        options: &settings.input,
        quality: &settings.quality,
    };
    let mut gauges = gauge_input.read(span.clone(), notices)?;
    let grid = chain.gridder.grid;
    let cells: Vec<Option<usize>> = gauges
        .iter()
        .map(|gauge| grid.cell_at(gauge.lon, gauge.lat))
        .collect();

    progress.begin("Comparing with gauges", scans.len() as u64)?;
    let mut times = Vec::new();
    let mut rates_by_gauge = vec![Vec::new(); gauges.len()];
    // Scans that are skipped are reported when they are mapped, and need not be twice.
    let mut unreported = Notices::default();
    let map_of = |volume| Ok(chain.run(volume)?.cells);
    for_each_scan(scans, progress, &mut unreported, map_of, |scan, map| {
        times.push(scan.header.seconds);
        for (rates, cell) in rates_by_gauge.iter_mut().zip(&cells) {
            rates.push(cell.map_or(f32::NAN, |cell| map[cell]));
        }
        Ok(())
    })?;
    let timeline = Timeline::new(times, Some(max_gap));
    let depths_of = |rates: &Vec<f32>| RadarDepths::from_rates(&timeline, rates);
    let radar: Vec<RadarDepths> = rates_by_gauge.iter().map(depths_of).collect();
    check_gauges(
        &mut gauges,
        &radar,
        gauge_input.clock(span.start, 0),
        notices,
    )
    .map_err(|error| error.in_sources(&settings.gauges))?;
    Ok(Adjustment::new(
        &gauges,
        &rates_by_gauge,
        &timeline,
        notices,
    ))
}
