//! Each workflow, from keywords to its result.

use std::path::PathBuf;

use hyeto::{Design, commands};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::held::PythonVolume;
use crate::keywords::Keywords;
use crate::model::Model;
use crate::printed::Printed;
use crate::runner::Runner;
use crate::spelling::{Notice, as_keyword, told};

/// The result of `idf`.
#[pyclass(frozen, module = "hyeto._core")]
pub struct IdfRun {
    run: hyeto::IdfRun,
    runner: Runner,
}

#[pymethods]
impl IdfRun {
    /// Lists the warnings and notes.
    #[getter]
    fn notices(&self) -> Vec<Notice> {
        told(&self.run.study.notices)
    }

    /// Gives a CSV table by the name of its file, if the run has it.
    fn table<'py>(&self, py: Python<'py>, name: &str) -> Option<Bound<'py, PyBytes>> {
        let text = py.detach(|| self.run.table(name))?;
        Some(PyBytes::new(py, &text))
    }

    /// Writes the folder of results.
    fn write(&self, py: Python<'_>, folder: PathBuf) -> PyResult<Vec<Notice>> {
        let write = self
            .runner
            .run(py, |progress| self.run.write(folder, progress));
        Ok(told(&write?))
    }
}

/// The result of `train`.
#[pyclass(frozen, module = "hyeto._core")]
pub struct TrainRun {
    run: hyeto::qpe::TrainRun,
    runner: Runner,
}

#[pymethods]
impl TrainRun {
    /// Lists the warnings and notes.
    #[getter]
    fn notices(&self) -> Vec<Notice> {
        told(&self.run.study.notices)
    }

    /// Says whether the network beats the best law.
    #[getter]
    fn verdict(&self) -> String {
        self.run.study.verdict()
    }

    /// Names the estimator that did best on the validation rows.
    #[getter]
    fn chosen(&self) -> String {
        self.run.study.chosen().name.clone()
    }

    /// Lists every estimator.
    #[getter]
    fn models(&self) -> Vec<Model> {
        self.run.study.models().cloned().map(Model).collect()
    }

    /// Gives a CSV table by the name of its file, if the run has it.
    fn table<'py>(&self, py: Python<'py>, name: &str) -> Option<Bound<'py, PyBytes>> {
        let text = py.detach(|| self.run.table(name))?;
        Some(PyBytes::new(py, &text))
    }

    /// Writes the folder of results.
    fn write(&self, py: Python<'_>, folder: PathBuf) -> PyResult<Vec<Notice>> {
        let write = self
            .runner
            .run(py, |progress| self.run.write(folder, progress));
        Ok(told(&write?))
    }
}

/// Finds the design rainfall of gauges.
#[pyfunction]
pub fn idf(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<IdfRun> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::idf())?;
    let runner = keywords.runner;
    let run = runner.run(py, |progress| hyeto::idf(&settings, progress))?;
    Ok(IdfRun { run, runner })
}

/// Finds the design rainfall of a grid, and writes it to a folder.
#[pyfunction]
pub fn grid(py: Python<'_>, keywords: &Bound<'_, PyDict>, out: PathBuf) -> PyResult<Vec<Notice>> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::grid())?;
    let run = keywords
        .runner
        .run(py, |progress| hyeto::grid(&settings, out, progress))?;
    Ok(told(&run.summary.notices))
}

/// Scores each method on unseen years.
#[pyfunction]
pub fn validate(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::validate())?;
    Printed::from_work(py, &keywords.runner, |progress| {
        let run = hyeto::validate(&settings, progress)?;
        Ok((run.to_csv(), run.validation.notices))
    })
}

/// Finds annual maxima.
#[pyfunction]
pub fn maxima(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::maxima())?;
    Printed::from_work(py, &keywords.runner, |_| {
        let run = hyeto::maxima(&settings)?;
        Ok((run.to_csv(), run.notices))
    })
}

/// Fits and ranks distributions.
#[pyfunction]
pub fn fit(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::fit())?;
    Printed::from_work(py, &keywords.runner, |_| {
        let run = hyeto::fit(&settings)?;
        Ok((run.to_csv(), run.notices))
    })
}

/// Describes what is understood of each input.
#[pyfunction]
pub fn inspect(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::inspect())?;
    Printed::from_work(py, &keywords.runner, |_| {
        let inspection = hyeto::inspect(&settings)?;
        let text = inspection.describe(as_keyword);
        Ok((text.into_bytes(), inspection.notices))
    })
}

/// Builds design storms, from the result of `idf` if one is given and otherwise from `table`.
#[pyfunction]
pub fn storm(
    py: Python<'_>,
    keywords: &Bound<'_, PyDict>,
    result: Option<&IdfRun>,
    plot: Option<PathBuf>,
) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let mut settings = keywords.settings(&commands::storm())?;
    if let Some(result) = result {
        settings.design.table = Some(Design::from(&result.run));
    }
    Printed::from_work(py, &keywords.runner, |_| {
        let run = hyeto::storm(&settings)?;
        let text = run.to_file()?;
        if let Some(file) = &plot {
            run.plot(file)?;
        }
        Ok((text, run.notices))
    })
}

/// Finds return periods, by the result of `idf` if one is given and otherwise by `table`.
#[pyfunction]
pub fn rarity(
    py: Python<'_>,
    keywords: &Bound<'_, PyDict>,
    result: Option<&IdfRun>,
    plot: Option<PathBuf>,
) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let mut settings = keywords.settings(&commands::rarity())?;
    if let Some(result) = result {
        settings.design.table = Some(Design::from(&result.run));
    }
    Printed::from_work(py, &keywords.runner, |progress| {
        let run = hyeto::rarity(&settings, progress)?;
        if let Some(file) = &plot {
            run.plot(file)?;
        }
        Ok((run.to_csv(), run.notices))
    })
}

/// Pairs radar and gauges.
#[pyfunction]
pub fn match_gauges(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Printed> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::match_gauges())?;
    Printed::from_work(py, &keywords.runner, |progress| {
        let run = hyeto::qpe::match_gauges(&settings, progress)?;
        Ok((run.to_csv(), run.notices))
    })
}

/// Trains and tests the estimators.
#[pyfunction]
pub fn train(py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<TrainRun> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::train())?;
    let runner = keywords.runner;
    let run = runner.run(py, |progress| hyeto::qpe::train(&settings, progress))?;
    Ok(TrainRun { run, runner })
}

/// Maps the rain of sweeps in memory if there are any, and otherwise of `files`, to a folder.
#[pyfunction]
pub fn apply(
    py: Python<'_>,
    keywords: &Bound<'_, PyDict>,
    volumes: Vec<PythonVolume>,
    out: PathBuf,
) -> PyResult<Vec<Notice>> {
    let mut keywords = Keywords::new(keywords)?;
    let settings = keywords.settings(&commands::apply())?;
    let names = volumes.iter().map(|volume| volume.name.clone().into());
    keywords.runner.in_memory.extend(names);
    let run = keywords.runner.run(py, |progress| {
        if volumes.is_empty() {
            return hyeto::qpe::apply(&settings, out, progress);
        }
        settings.radar.check()?;
        let mut scans = Vec::new();
        for volume in volumes {
            scans.extend(volume.into_scans(&settings.input, &settings.radar)?);
            progress.advance(0)?;
        }
        hyeto::qpe::apply_to(scans, &settings, out, progress)
    })?;
    Ok(told(&run.field.notices))
}

/// Puts the results in one folder into another, as a run would.
#[pyfunction]
pub fn copy_results(
    py: Python<'_>,
    results: PathBuf,
    destination: PathBuf,
) -> PyResult<Vec<Notice>> {
    let runner = Runner::with_threads(Some(1));
    let notices = runner.run(py, |_| hyeto::copy_results(&results, destination))?;
    Ok(told(&notices))
}
