//! From Python's keywords to a workflow's settings.

use std::path::PathBuf;

use hyeto::commands::{self, Command, Declared, Form, Given, Offered, all_offers};
use hyeto_base::settings::{SettingValue, Settings};
use hyeto_radar::process::ProcessOptions;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::runner::Runner;
use crate::sources::Source;
use crate::spelling::raised;

/// The keyword by which the user insists on a model that failed its test.
pub const ALLOW_FAILED_MODEL: &str = "allow-failed-model";

/// A call's keywords, which `hyeto._values` has reduced to plain values and sources.
pub struct Keywords {
    /// Each value, under its name as a settings file has it.
    given: Vec<(String, Given)>,
    /// Runs the call's work on the threads that it asks for.
    pub runner: Runner,
}

impl Keywords {
    /// Reads the keywords, and takes out `threads`, which every call has.
    pub fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut runner = Runner::default();
        let given = entries_of(keywords, &mut runner.in_memory)?;
        let mut keywords = Self { given, runner };
        keywords.runner.threads = keywords.take("threads")?;
        Ok(keywords)
    }

    /// Removes one keyword, and reads its value.
    pub fn take<T: SettingValue>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        let Some(index) = self.given.iter().position(|(own, _)| own == name) else {
            return Ok(None);
        };
        let (_, value) = self.given.remove(index);
        let read = T::from_given(value).map_err(|error| raised(error.in_setting(name)))?;
        Ok(Some(read))
    }

    /// Builds a command's settings from the keywords that are left, over the file that `config`
    /// names.
    pub fn settings<S: Settings>(&mut self, command: &Command<S>) -> PyResult<S> {
        // As on the command line, a workflow without random steps takes a seed and ignores it.
        if command.offer("seed").is_none() {
            self.take::<u64>("seed")?;
        }
        let mut file: Option<hyeto::Source> = None;
        if command.takes_settings_file() {
            file = self.take("config")?;
        }
        if let Some((name, _)) = self
            .given
            .iter()
            .find(|(name, _)| command.offer(name).is_none())
        {
            return Err(unexpected(name));
        }
        let given = std::mem::take(&mut self.given);
        let file = file.as_ref().and_then(hyeto::Source::path);
        command.settings(file, given).map_err(raised)
    }

    /// Builds one section of settings, such as those of reading, from the keywords that are left.
    pub fn section<S: Settings>(&mut self) -> PyResult<S> {
        let declared = S::declared();
        let mut section = S::default();
        for (name, value) in std::mem::take(&mut self.given) {
            if !declared.iter().any(|setting| setting.name == name) {
                return Err(unexpected(&name));
            }
            section.set(&name, value).map_err(raised)?;
        }
        Ok(section)
    }
}

/// Makes the error that Python itself gives for a keyword that a function lacks.
fn unexpected(name: &str) -> PyErr {
    let keyword = name.replace('-', "_");
    PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'"))
}

/// Converts each entry of a dictionary, with `-` for `_` in its key.
fn entries_of(
    dictionary: &Bound<'_, PyDict>,
    in_memory: &mut Vec<PathBuf>,
) -> PyResult<Vec<(String, Given)>> {
    let mut entries = Vec::new();
    for (key, value) in dictionary {
        let name = key.extract::<String>()?.replace('_', "-");
        entries.push((name, given_of(&value, in_memory)?));
    }
    Ok(entries)
}

/// Converts one value, and adds the name of any source in memory to `in_memory`.
fn given_of(value: &Bound<'_, PyAny>, in_memory: &mut Vec<PathBuf>) -> PyResult<Given> {
    if let Ok(source) = value.cast::<Source>() {
        let source = source.get().0.clone();
        if source.path().is_none() {
            in_memory.push(source.name().to_owned());
        }
        return Ok(Given::Source(source));
    }
    if let Ok(dictionary) = value.cast::<PyDict>() {
        return Ok(Given::Table(entries_of(dictionary, in_memory)?));
    }
    // Python's True is also the number 1, so it is tried first.
    if let Ok(switch) = value.cast::<PyBool>() {
        return Ok(Given::Switch(switch.is_true()));
    }
    if let Ok(number) = value.extract() {
        return Ok(Given::Whole(number));
    }
    if let Ok(number) = value.extract() {
        return Ok(Given::Number(number));
    }
    if value.is_instance_of::<pyo3::types::PyString>() {
        return Ok(Given::Text(value.extract()?));
    }
    let mut items = Vec::new();
    for item in value.try_iter()? {
        items.push(given_of(&item?, in_memory)?);
    }
    Ok(Given::List(items))
}

/// One keyword of one command, from which its type hint is written.
#[derive(IntoPyObject)]
pub struct DeclaredKeyword {
    command: &'static str,
    name: String,
    hint: String,
    help: String,
    default: Option<String>,
}

/// Lists the keywords of every command, but for those that are given by position or do not apply.
#[pyfunction]
pub fn declared_keywords() -> Vec<DeclaredKeyword> {
    let mut keywords = Vec::new();
    for (command, offers) in all_offers() {
        let shown = offers.into_iter().filter(|offer| !offer.is_hidden);
        let settings = shown
            .map(|offer| offer.setting)
            .filter(|setting| setting.offered != Offered::ByPosition);
        keywords.extend(settings.map(|setting| DeclaredKeyword::new(command, setting)));
    }
    // `qpe.rain` is no command. Of the settings of `qpe apply`, it takes those that concern one
    // sweep.
    let of_sweep = ProcessOptions::declared();
    for offer in commands::apply().offers {
        if of_sweep.contains(&offer.setting)
            || ["law", ALLOW_FAILED_MODEL, "terrain", "column"].contains(&offer.setting.name)
        {
            keywords.push(DeclaredKeyword::new("qpe rain", offer.setting));
        }
    }
    keywords
}

impl DeclaredKeyword {
    /// Describes a setting as a keyword of a command.
    fn new(command: &'static str, setting: Declared) -> Self {
        Self {
            command,
            name: setting.name.replace('-', "_"),
            hint: type_hint(&setting.form),
            help: setting.help,
            default: setting.default,
        }
    }
}

/// Writes the type hint for values of a form, with the aliases of `hyeto._values`.
fn type_hint(form: &Form) -> String {
    let hint = match form {
        Form::Switch => "Switch",
        Form::Count => "int",
        Form::Number => "float",
        Form::Numbers(_) => "Numbers",
        Form::Duration => "Duration",
        Form::Word(words) => return format!("Literal{words:?}"),
        Form::Text { .. } => "Text",
        Form::Source => "Table",
        Form::List(item) => match **item {
            Form::Number => "Numbers",
            Form::Duration => "Durations",
            Form::Source => "Records",
            _ => "Texts",
        },
        Form::Names(_) => "Mapping[str, str]",
        Form::Table | Form::Section(_) => "Nested",
    };
    hint.to_owned()
}
