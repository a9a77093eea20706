//! Design rainfall from gauges: the whole study.

use std::path::Path;
use std::sync::Arc;

use hyeto_base::{Error, Notices, Progress, Source};
use hyeto_basin_files::read_basin;
use hyeto_gauge_files::read_gauges;
use hyeto_idf::{IdfInput, IdfOptions, IdfStudy, analyse};
use hyeto_output::{Sink, idf_table, write_idf_tables, write_maps, write_workbook};
use hyeto_rain_table::ReadOptions;

use crate::inputs::{ratios_for, require_some};
use crate::run::{self, ReportKind, RunWriter, run_settings};

/// The name of this workflow, in `run.toml` and on the command line.
pub(crate) const COMMAND: &str = "idf";

run_settings! {
    /// Everything that [`idf`] needs. A settings file has the same fields, with `-` for `_`.
    pub struct IdfSettings {
        /// Records or annual maxima: files, or folders of them.
        files: Vec<Source> = Vec::new() => positional();
        /// The station table, with the columns id,lat,lon and perhaps elev_m,name; or id,x_km,y_km.
        stations: Option<Source> = None;
        /// Clip the maps and Thiessen polygons to this GeoJSON file or shapefile.
        basin: Option<Source> = None => placeholder("POLYGON");
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
        /// The analysis.
        analysis: IdfOptions = IdfOptions::default();
    }
}

impl IdfSettings {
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
}

/// The result of [`idf`]. A reference to it converts to the [`Design`](crate::Design) that
/// [`storm`](crate::storm) and [`rarity`](crate::rarity) take.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct IdfRun {
    /// The settings that repeat this run, with absolute paths and all defaults filled in.
    pub settings: IdfSettings,
    /// The design rainfall, the evidence and the warnings.
    pub study: Arc<IdfStudy>,
}

/// Reads a network's rain and finds its design rainfall. It writes nothing: see [`IdfRun::write`].
pub fn idf(settings: &IdfSettings, progress: &dyn Progress) -> Result<IdfRun, Error> {
    require_some(&settings.files)?;
    let mut settings = settings.clone();
    settings.analysis = settings.analysis.checked()?;

    progress.begin("Reading", 0)?;
    let mut notices = Notices::default();
    let input = read_input(&settings, &mut notices)?;
    let recorded = run::record_inputs(&settings, &mut notices)?;

    let mut study = analyse(&input, &settings.analysis, settings.seed, progress)
        .map_err(|error| error.in_sources(&settings.files))?;
    study.notices.append(notices);
    Ok(IdfRun {
        settings: recorded,
        study: Arc::new(study),
    })
}

/// Reads the gauges, and the basin and the table of ratios if the settings name them.
fn read_input(settings: &IdfSettings, notices: &mut Notices) -> Result<IdfInput, Error> {
    let stations = settings.stations.as_ref();
    Ok(IdfInput {
        basin: settings.basin.as_ref().map(read_basin).transpose()?,
        ratios: ratios_for(settings.analysis.subdaily.as_ref())?,
        gauges: read_gauges(&settings.files, stations, &settings.input, notices)?,
    })
}

impl IdfRun {
    /// Gives the CSV table of this name, such as `idf.csv`, if the run has it.
    pub fn table(&self, name: &str) -> Option<Vec<u8>> {
        idf_table(&self.study, name)
    }

    /// Writes the tables, maps, report and `run.toml` to a folder or another [`Sink`]. Inputs that
    /// were in memory are saved under `input/`.
    ///
    /// The notices say where earlier files that had been edited were kept.
    pub fn write(&self, sink: impl Into<Sink>, progress: &dyn Progress) -> Result<Notices, Error> {
        let study = &*self.study;
        progress.begin("Writing", 0)?;
        let writer = RunWriter::create(COMMAND, sink.into())?;
        let record = writer.add_record(&self.settings)?;
        let (tables, maps) = rayon::join(
            || write_idf_tables(study, &writer.files),
            || write_maps(study, &writer.files),
        );
        tables?;
        maps?;
        if self.settings.report == ReportKind::Html {
            let cover = record.cover(&self.settings.input, "analysis", &study.options)?;
            let (report, workbook) = rayon::join(
                || writer.add_report(&hyeto_report::idf_report(study, &cover, progress)?),
                || write_workbook(study, &cover.settings, cover.simulated, &writer.files),
            );
            report?;
            workbook?;
        }
        writer.commit(&record)
    }
}
