//! Radar sweeps and their rain as NumPy's arrays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hyeto::{Notices, ReadOptions};
use hyeto_radar::process::{Echo, ProcessOptions};
use hyeto_radar::{Basis, Gate, Quantity};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::geometry::{Geometry, METRES_PER_KM};
use crate::held::PythonVolume;
use crate::keywords::{ALLOW_FAILED_MODEL, Keywords};
use crate::model::Model;
use crate::spelling::{Notice, told};

/// One sweep of a radar.
#[pyclass(frozen, module = "hyeto._core")]
pub struct Sweep(hyeto_radar::Sweep);

/// A corrected sweep with the rain at each of its gates.
#[pyclass(frozen, get_all, module = "hyeto._core")]
pub struct SweepRain {
    corrected: Py<Sweep>,
    /// The rain in mm/h, ray after ray.
    rates: Py<PyArray1<f32>>,
    /// For each gate, an index into `source_names`.
    sources: Py<PyArray1<i8>>,
    source_names: Vec<&'static str>,
    /// How far each gate's rain can be trusted, from 0 to 1.
    qualities: Py<PyArray1<f32>>,
    /// For each gate, an index into `echo_names`.
    echoes: Py<PyArray1<i8>>,
    echo_names: Vec<&'static str>,
    notices: Vec<Notice>,
}

#[pymethods]
impl Sweep {
    /// Reads the sweep of this index from a file, or else the lowest.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        index: Option<usize>,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let mut keywords = Keywords::new(keywords)?;
        let options: ReadOptions = keywords.section()?;
        let sweep = keywords.runner.run(py, |_| {
            hyeto::qpe::read_sweep(&path.into(), index, &options)
        })?;
        Ok(Self(sweep))
    }

    /// Gives the band's letter, if it is known.
    #[getter]
    fn band(&self) -> Option<String> {
        self.0.header.band.map(|band| band.to_string())
    }

    /// Gives all of the sweep but its values.
    fn geometry(&self) -> Geometry {
        Geometry::of(&self.0)
    }

    /// Gives each gate's distance along the ground, in metres.
    fn ground_ranges(&self) -> Vec<f64> {
        let header = &self.0.header;
        let metres = |gate| METRES_PER_KM * header.ground_km(gate);
        (0..header.gates).map(metres).collect()
    }

    /// Gives each gate's height above sea level, in metres.
    fn heights(&self) -> Vec<f64> {
        let header = &self.0.header;
        let metres = |gate| header.site.altitude_m + METRES_PER_KM * header.height_km(gate);
        (0..header.gates).map(metres).collect()
    }

    /// Gives each measured moment by its name, with NaN wherever there is no value.
    fn moments<'py>(&self, py: Python<'py>) -> BTreeMap<&'static str, Bound<'py, PyArray1<f32>>> {
        let mut moments = BTreeMap::new();
        for quantity in Quantity::ALL {
            let Some(field) = self.0.field(quantity) else {
                continue;
            };
            let values = field.gates().map(|gate| match gate {
                Gate::Value(value) => value,
                _ => f32::NAN,
            });
            moments.insert(quantity.name(), PyArray1::from_iter(py, values));
        }
        moments
    }

    /// Marks the gates of Zh where the radar looked and saw nothing.
    fn no_echo<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<bool>>> {
        let zh = self.0.field(Quantity::Zh)?;
        Some(PyArray1::from_iter(
            py,
            zh.gates().map(|gate| gate == Gate::NoEcho),
        ))
    }
}

/// A radar's file or folder, or the sweeps of an object in memory.
#[derive(FromPyObject)]
pub enum RadarInput {
    Held(PythonVolume),
    Path(PathBuf),
}

/// Corrects the first scan of an input and finds its rain, by the model or else by the keyword
/// `law`. `reading` has the keywords that choose the fields.
#[pyfunction]
pub fn rain(
    py: Python<'_>,
    radar: RadarInput,
    model: Option<&Model>,
    reading: &Bound<'_, PyDict>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<SweepRain> {
    let input: ReadOptions = Keywords::new(reading)?.section()?;
    let mut keywords = Keywords::new(keywords)?;
    let law: Option<String> = keywords.take("law")?;
    let terrain: Option<hyeto::Source> = keywords.take("terrain")?;
    let model = match model {
        Some(model) => Some(model.for_use(&mut keywords)?.into_owned()),
        None => keywords.take::<bool>(ALLOW_FAILED_MODEL)?.and(None),
    };
    let options: ProcessOptions = keywords.section()?;
    if let RadarInput::Held(volume) = &radar {
        keywords.runner.in_memory.push(volume.name.clone().into());
    }
    let mut notices = Notices::default();
    let rain = keywords.runner.run(py, |_| {
        options.check()?;
        let scans = match radar {
            RadarInput::Held(volume) => volume.into_scans(&input, &options)?,
            RadarInput::Path(path) => {
                hyeto::qpe::find_scans(&[path.into()], &input, &options, &(), &mut notices)?
            }
        };
        let (rain, findings) =
            hyeto::qpe::rain_of_first(&scans, terrain.as_ref(), &options, model, law.as_deref())?;
        notices.append(findings);
        Ok(rain)
    })?;
    let sources = rain.bases.iter().map(|&basis| basis as i8);
    let echoes = rain.processed.echoes.iter().map(|&echo| echo as i8);
    Ok(SweepRain {
        sources: PyArray1::from_iter(py, sources).unbind(),
        source_names: Basis::ALL.map(Basis::name).into(),
        echoes: PyArray1::from_iter(py, echoes).unbind(),
        echo_names: Echo::ALL.map(Echo::name).into(),
        corrected: Py::new(py, Sweep(rain.processed.sweep))?,
        rates: PyArray1::from_vec(py, rain.rates_mm_h).unbind(),
        qualities: PyArray1::from_vec(py, rain.qualities).unbind(),
        notices: told(&notices),
    })
}
