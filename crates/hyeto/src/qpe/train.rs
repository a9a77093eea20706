//! Training estimators on radar-gauge pairs.

use std::path::Path;

use hyeto_base::{Error, Notices, Progress, Source, message, setting};
use hyeto_output::{Sink, qpe_table, write_qpe};
use hyeto_radar::study::{Split, Study, TrainOptions};
use hyeto_radar_files::{model_json, read_pairs};
use hyeto_rain_table::ReadOptions;

use crate::inputs::no_input;
use crate::run::{self, ReportKind, RunWriter, run_settings};

/// The name of this workflow, in `run.toml` and on the command line.
pub(crate) const COMMAND: &str = "qpe train";

run_settings! {
    /// Everything that [`train`] needs. A settings file has the same fields, with `-` for `_`.
    pub struct TrainSettings {
        /// A table of zh_dbz, zdr_db, kdp_deg_km and rain_mm_h, with a time if there is one.
        pairs: Option<Source> = None => positional().placeholder("PAIRS");
        /// Rows with the same value in this column stay together when rows are held out.
        group: Option<String> = None => placeholder("COLUMN");
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
        /// The training.
        analysis: TrainOptions = TrainOptions::default();
    }
}

impl TrainSettings {
    /// Gives the default settings for this table, which is a path or a [`Source`].
    pub fn new(pairs: impl Into<Source>) -> Self {
        Self {
            pairs: Some(pairs.into()),
            ..Self::default()
        }
    }

    /// Reads a settings file, or the `run.toml` of an earlier run. Its paths count from its folder.
    pub fn load(path: &Path) -> Result<Self, Error> {
        run::load(path, COMMAND)
    }

    /// Refuses settings that are wrong whatever the table holds.
    fn check(&self) -> Result<(), Error> {
        self.analysis.check()?;
        if self.group.is_some() && self.analysis.split == Split::Random {
            let cause = message!(
                "{split} would break up the groups of {group}",
                split = setting("split").to(Split::Random),
                group = setting("group")
            );
            return Err(Error::settings(cause).with_remedy("Give only one"));
        }
        Ok(())
    }
}

/// The result of [`train`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TrainRun {
    /// The settings that repeat this run.
    pub settings: TrainSettings,
    /// The estimators, their scores and the warnings.
    pub study: Study,
}

/// Trains the networks, refits the laws, and tests them all on held-out rows.
pub fn train(settings: &TrainSettings, progress: &dyn Progress) -> Result<TrainRun, Error> {
    let Some(pairs) = &settings.pairs else {
        return Err(no_input("Give a table of pairs"));
    };
    settings.check()?;
    progress.begin("Reading", 0)?;
    let mut notices = Notices::default();
    let group = settings.group.as_deref();
    let band = settings.analysis.band;
    let records = read_pairs(pairs, &settings.input, group, band, &mut notices)?;
    let recorded = run::record_inputs(settings, &mut notices)?;
    let mut study =
        hyeto_radar::study::train(&records, &settings.analysis, settings.seed, progress)
            .map_err(|error| error.in_sources(&[pairs]))?;
    study.notices.append(notices);
    Ok(TrainRun {
        settings: recorded,
        study,
    })
}

impl TrainRun {
    /// Gives the chosen estimator as the model that [`apply`](super::apply()) and
    /// [`predict`](super::predict) take, with no file between.
    pub fn model_source(&self) -> Source {
        Source::bytes("model.json", model_json(self.study.chosen_model()))
    }

    /// Gives the CSV table of this name, such as `scores.csv`.
    pub fn table(&self, name: &str) -> Option<Vec<u8>> {
        qpe_table(&self.study, name)
    }

    /// Writes the tables, models, report and `run.toml` to a folder or another [`Sink`]. Pairs that
    /// were in memory are saved under `input/`.
    ///
    /// The notices say where earlier files that had been edited were kept.
    pub fn write(&self, sink: impl Into<Sink>, progress: &dyn Progress) -> Result<Notices, Error> {
        progress.begin("Writing", 0)?;
        let writer = RunWriter::create(COMMAND, sink.into())?;
        let record = writer.add_record(&self.settings)?;
        write_qpe(&self.study, &writer.files)?;
        if self.settings.report == ReportKind::Html {
            let cover = record.cover(&self.settings.input, "analysis", &self.study.options)?;
            writer.add_report(&hyeto_report::qpe_report(&self.study, &cover, progress)?)?;
        }
        writer.commit(&record)
    }
}
