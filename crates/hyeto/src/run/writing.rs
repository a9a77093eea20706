//! Writing a run: its record, its report, and the final move into place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hyeto_base::{Error, ErrorKind, Notices, message, setting};
use hyeto_output::{RUN_FILE, ResultFiles, Sink};
use hyeto_rain_table::ReadOptions;
use hyeto_report::{Cover, InputFile, Report};
use hyeto_table::list_files;
use rayon::prelude::*;
use serde::Serialize;

use super::common::RunSettings;
use super::saved_inputs::save_inputs;
use super::settings_file::{command_in, run_file_text, to_toml};

/// Gathers the files of one run. Nothing reaches the sink before [`commit`](Self::commit).
pub(crate) struct RunWriter {
    /// The staged files, to which the workflow adds its own.
    pub files: ResultFiles,
    command: String,
    sink: Sink,
}

/// What is known of a run once its `run.toml` is staged.
pub(crate) struct RunRecord {
    title: Option<String>,
    is_simulated: bool,
    seed: u64,
    /// The checksum of each input, saved ones included.
    inputs: BTreeMap<PathBuf, String>,
}

impl RunWriter {
    /// Begins the results of `command`. Refuses a folder that holds those of another command.
    pub fn create(command: &str, sink: Sink) -> Result<Self, Error> {
        if let Some(folder) = sink.folder()
            && let Some(other) = command_in(folder)
            && other != command
        {
            let cause = message!("holds the results of `hyeto {other}`", other);
            let remedy = message!("Choose another {out}", out = setting("out"));
            let error = Error::new(ErrorKind::Unwritable, cause);
            return Err(error.with_remedy(remedy).in_source(folder));
        }
        Ok(Self {
            files: ResultFiles::create(&sink)?,
            command: command.to_owned(),
            sink,
        })
    }

    /// Stages `run.toml`, and any input that was in memory.
    pub fn add_record(&self, settings: &impl RunSettings) -> Result<RunRecord, Error> {
        let mut settings = settings.clone();
        save_inputs(&mut settings, &self.files)?;
        let text = run_file_text(&self.command, &mut settings, self.sink.folder())?;
        self.files.add(RUN_FILE, text.as_bytes())?;
        Ok(RunRecord {
            title: settings.title().cloned(),
            is_simulated: settings.is_simulated(),
            seed: settings.seed(),
            inputs: std::mem::take(&mut settings.checksums_mut().by_path),
        })
    }

    /// Stages `report.html` and its figures.
    pub fn add_report(&self, report: &Report) -> Result<(), Error> {
        report.figure_files().par_iter().try_for_each(|figure| {
            self.files
                .add(&format!("figures/{}", figure.name), figure.bytes)
        })?;
        self.files.add("report.html", report.html.as_bytes())
    }

    /// Puts the files in place, without replacing any input that the run read from disk.
    pub fn commit(self, record: &RunRecord) -> Result<Notices, Error> {
        let on_disk = record.inputs.keys().filter(|path| path.is_absolute());
        self.files.commit(&Vec::from_iter(on_disk.cloned()))
    }
}

impl RunRecord {
    /// Makes the report's cover. It shows the options of reading, and those of the methods as the
    /// table `section`. A report goes to clients, so it names the inputs without their folders.
    pub fn cover<Methods: Serialize>(
        &self,
        input: &ReadOptions,
        section: &str,
        methods: &Methods,
    ) -> Result<Cover, Error> {
        /// The settings that a report shows.
        #[derive(Serialize)]
        struct Shown<'a, Methods> {
            seed: u64,
            input: &'a ReadOptions,
            #[serde(flatten)]
            methods: BTreeMap<&'a str, &'a Methods>,
        }
        let shown = Shown {
            seed: self.seed,
            input,
            methods: BTreeMap::from([(section, methods)]),
        };
        let mut cover = Cover {
            title: self.title.clone(),
            simulated: self.is_simulated,
            settings: to_toml(&shown)?,
            ..Cover::default()
        };
        for (path, checksum) in &self.inputs {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            cover.add_input(InputFile {
                name: name.into_owned(),
                sha256: checksum.clone(),
            });
        }
        Ok(cover)
    }
}

/// Copies the results in a folder to a sink, as a run would write them.
pub fn copy_results(results: &Path, sink: impl Into<Sink>) -> Result<Notices, Error> {
    let command = command_in(results).unwrap_or_default();
    let writer = RunWriter::create(&command, sink.into())?;
    for file in list_files(&[results.into()])? {
        let within = file.name().strip_prefix(results).unwrap_or(file.name());
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        writer.files.add_copy(&parts.join("/"), &file)?;
    }
    writer.files.commit(&[])
}
