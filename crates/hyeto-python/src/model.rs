//! A trained estimator, and its use on tables and arrays.

use std::borrow::Cow;
use std::path::PathBuf;

use hyeto::{Error, Progress, ReadOptions};
use hyeto_base::Notices;
use hyeto_radar::{EstimateSource, Observation, WrongUnit};
use hyeto_radar_files::{find_moment_columns, model_json, parse_model};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::keywords::{ALLOW_FAILED_MODEL, Keywords};
use crate::printed::Printed;
use crate::sources::Source;
use crate::spelling::raised;

/// One thread estimates this many rows at a time.
const ROWS_PER_TASK: usize = 2048;
/// About this many rows show whether the moments are in their usual units.
const SAMPLED_ROWS: usize = 5000;
/// Stands in place of the index of a source where there is no estimate, as pandas expects.
const NO_SOURCE: i8 = -1;

/// A trained estimator.
#[pyclass(frozen, module = "hyeto._core")]
pub struct Model(pub hyeto_radar::Model);

/// The rain in mm/h for each row, and the index of its source among `Model.sources()`.
type Estimates<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<i8>>);

/// The three moments as arrays of one length.
struct MomentArrays<'a> {
    zh_dbz: &'a [f64],
    zdr_db: &'a [f64],
    kdp_deg_km: &'a [f64],
    /// The numbers that mean "missing", besides NaN.
    missing_codes: &'a [f64],
}

impl MomentArrays<'_> {
    /// Gives the moments of one row.
    fn row(&self, row: usize) -> Observation {
        let known =
            |value: f64| (!value.is_nan() && !self.missing_codes.contains(&value)).then_some(value);
        Observation {
            zh_dbz: known(self.zh_dbz[row]),
            zdr_db: known(self.zdr_db[row]),
            kdp_deg_km: known(self.kdp_deg_km[row]),
        }
    }

    /// Refuses a moment that is evidently in another unit.
    fn require_usual_units(&self) -> Result<(), Error> {
        let rows = self.zh_dbz.len();
        let sample = (0..rows)
            .step_by(rows / SAMPLED_ROWS + 1)
            .map(|row| self.row(row));
        match WrongUnit::find(sample) {
            Some(wrong) => Err(wrong.into_error(wrong.moment.name())),
            None => Ok(()),
        }
    }

    /// Fills in the rain and the source of each row that has an estimate, in parallel.
    fn estimate(
        &self,
        model: &hyeto_radar::Model,
        rain: &mut [f64],
        sources: &mut [i8],
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let tasks = rain
            .par_chunks_mut(ROWS_PER_TASK)
            .zip(sources.par_chunks_mut(ROWS_PER_TASK));
        tasks.enumerate().try_for_each(|(task, (rain, sources))| {
            progress.advance(0)?;
            let first = task * ROWS_PER_TASK;
            let rows: Vec<Observation> = (first..first + rain.len())
                .map(|row| self.row(row))
                .collect();
            for (index, estimate) in model.estimate(&rows)?.into_iter().enumerate() {
                rain[index] = estimate.map_or(f64::NAN, |found| found.rain_mm_h);
                sources[index] = estimate.map_or(NO_SOURCE, |found| found.source as i8);
            }
            Ok(())
        })
    }
}

impl Model {
    /// Takes the keyword by which the user insists on a model that failed its test, and gives the
    /// model to use. One that failed is otherwise refused.
    pub fn for_use(&self, keywords: &mut Keywords) -> PyResult<Cow<'_, hyeto_radar::Model>> {
        let mut model = Cow::Borrowed(&self.0);
        if keywords.take(ALLOW_FAILED_MODEL)? == Some(true) {
            model.to_mut().is_allowed_if_failed = true;
        }
        model.check_test(&mut Notices::default()).map_err(raised)?;
        Ok(model)
    }
}

#[pymethods]
impl Model {
    /// Reads the text of a `model.json`.
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        parse_model(text, &"model".into()).map(Self).map_err(raised)
    }

    /// Reads a `model.json`, or the one in a folder.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        hyeto::qpe::read_model(&path.into())
            .map(Self)
            .map_err(raised)
    }

    /// Writes the model as JSON, or as ONNX if the name ends in `.onnx`.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        hyeto::qpe::write_model(&self.0, &path).map_err(raised)
    }

    /// Gives the text of its `model.json`.
    fn json(&self) -> String {
        String::from_utf8_lossy(&model_json(&self.0)).into_owned()
    }

    /// Names the estimator.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// Gives the band that it was trained for, if that is known.
    #[getter]
    fn band(&self) -> Option<String> {
        self.0.band.map(|band| band.to_string())
    }

    /// Names the places that an estimate can come from.
    #[staticmethod]
    fn sources() -> Vec<String> {
        EstimateSource::ALL
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// Estimates the rain from contiguous arrays of one length.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        zh: PyReadonlyArray1<'py, f64>,
        zdr: PyReadonlyArray1<'py, f64>,
        kdp: PyReadonlyArray1<'py, f64>,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<Estimates<'py>> {
        let mut keywords = Keywords::new(keywords)?;
        let model = self.for_use(&mut keywords)?;
        let options: ReadOptions = keywords.section()?;
        let moments = MomentArrays {
            zh_dbz: zh.as_slice()?,
            zdr_db: zdr.as_slice()?,
            kdp_deg_km: kdp.as_slice()?,
            missing_codes: &options.missing,
        };
        moments.require_usual_units().map_err(raised)?;
        let rows = moments.zh_dbz.len();
        if rows <= ROWS_PER_TASK {
            keywords.runner.threads = Some(1);
        }
        let mut rain = vec![0.0; rows];
        let mut sources = vec![0; rows];
        keywords.runner.run(py, |progress| {
            moments.estimate(&model, &mut rain, &mut sources, progress)
        })?;
        Ok((
            PyArray1::from_vec(py, rain),
            PyArray1::from_vec(py, sources),
        ))
    }

    /// Gives what `qpe predict` prints for a file.
    fn predict_file(
        &self,
        py: Python<'_>,
        path: PathBuf,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<Printed> {
        let mut keywords = Keywords::new(keywords)?;
        let model = self.for_use(&mut keywords)?;
        let options: ReadOptions = keywords.section()?;
        Printed::from_work(py, &keywords.runner, |progress| {
            let mut text = Vec::new();
            let notices = hyeto::qpe::predict_with(&model, &path.into(), &options, |rows| {
                text.extend(rows);
                Ok(progress.advance(0)?)
            })?;
            Ok((text, notices))
        })
    }
}

/// Finds the places of Zh, Zdr and Kdp among the columns of a table.
#[pyfunction]
pub fn moment_columns(
    py: Python<'_>,
    table: &Source,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<[Option<usize>; 3]> {
    let mut keywords = Keywords::new(keywords)?;
    keywords.take::<bool>(ALLOW_FAILED_MODEL)?;
    let options: ReadOptions = keywords.section()?;
    keywords.runner.in_memory.push(table.0.name().to_owned());
    let columns = keywords
        .runner
        .run(py, |_| find_moment_columns(&table.0, &options))?;
    Ok([columns.zh, columns.zdr, columns.kdp])
}
