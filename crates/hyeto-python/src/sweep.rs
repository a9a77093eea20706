//! Radar sweeps to NumPy's arrays and back.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use hyeto::{Error, ReadOptions};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::{Band, Basis, Field, Gate, GateSpacing, Header, Operation, Quantity, Ray, Site};
use hyeto_radar_files::field_among;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::Keywords;
use crate::model::Model;
use crate::spelling::{Notice, raised, told};

/// xradar gives lengths in metres, and hyeto has them in kilometres.
const METRES_PER_KM: f64 = 1000.0;
/// xradar gives the frequency in hertz, and hyeto has it in gigahertz.
const HERTZ_PER_GHZ: f64 = 1e9;

/// One sweep of a radar.
#[pyclass(frozen, module = "hyeto._core")]
pub struct Sweep(pub Arc<hyeto_radar::Sweep>);

/// All of a sweep but its values, under xradar's names. In Python it is a dictionary.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Geometry {
    latitude: f64,
    longitude: f64,
    /// The antenna's height above sea level, in metres.
    altitude: f64,
    /// In hertz.
    frequency: Option<f64>,
    sweep_fixed_angle: f64,
    sweep_mode: String,
    /// Each ray's azimuth in degrees.
    azimuth: Vec<f64>,
    /// Each ray's elevation in degrees.
    elevation: Vec<f64>,
    /// Each ray's time in seconds since 1970.
    time: Vec<f64>,
    /// Each gate's range in metres.
    range: Vec<f64>,
}

impl Geometry {
    /// Makes the sweep's header. The frequency settles the band, and `band` serves where it does
    /// not.
    fn header(&self, band: Option<Band>) -> Result<Header, Error> {
        let spacing = GateSpacing::of(&self.range, METRES_PER_KM)?;
        let frequency_ghz = self.frequency.map(|hertz| hertz / HERTZ_PER_GHZ);
        let earliest = self.time.iter().copied().fold(f64::INFINITY, f64::min);
        Ok(Header {
            site: Site {
                name: String::new(),
                lat: self.latitude,
                lon: self.longitude,
                altitude_m: self.altitude,
            },
            band: frequency_ghz.and_then(Band::of_frequency).or(band),
            frequency_ghz,
            seconds: earliest.floor() as i64,
            elevation_deg: self.sweep_fixed_angle,
            operation: Operation::of_mode(&self.sweep_mode),
            rays: self.azimuth.len(),
            gates: self.range.len(),
            first_gate_km: spacing.first_gate_km,
            gate_km: spacing.gate_km,
        })
    }

    /// Lists the rays, each with its angles and its time.
    fn rays(&self) -> Vec<Ray> {
        let angles = self.azimuth.iter().zip(&self.elevation);
        let ray = |((&azimuth_deg, &elevation_deg), &seconds)| Ray {
            azimuth_deg,
            elevation_deg,
            seconds,
        };
        angles.zip(&self.time).map(ray).collect()
    }
}

/// Makes a field from one moment's values, ray after ray. `no_echo` marks the gates where the radar
/// saw nothing. Without it, NaN stands for that, except in a ray that is NaN throughout.
fn field_of(values: &[f32], no_echo: Option<&[bool]>, gates_per_ray: usize) -> Field {
    let gates = values.iter().enumerate().map(|(index, &value)| {
        let is_no_echo = match no_echo {
            Some(marks) => marks.get(index) == Some(&true),
            None => value.is_nan(),
        };
        if is_no_echo {
            Gate::NoEcho
        } else {
            Gate::Value(value)
        }
    });
    let field = Field::from_iter(gates);
    match no_echo {
        Some(_) => field,
        None => field.with_empty_rays_unmeasured(gates_per_ray),
    }
}

/// A corrected sweep with the rain at each of its gates.
#[pyclass(frozen, get_all, module = "hyeto._core")]
pub struct SweepRain {
    corrected: Py<Sweep>,
    /// The rain in mm/h, ray after ray.
    rates: Py<PyArray1<f32>>,
    /// For each gate, an index into `source_names`.
    sources: Py<PyArray1<i8>>,
    source_names: Vec<&'static str>,
    notices: Vec<Notice>,
}

#[pymethods]
impl Sweep {
    /// Builds a sweep. `moments` are contiguous, and in the order of `moment_names`.
    #[new]
    fn new(
        geometry: Geometry,
        band: Option<&str>,
        moments: Vec<Option<PyReadonlyArray1<'_, f32>>>,
        no_echo: Option<PyReadonlyArray1<'_, bool>>,
    ) -> PyResult<Self> {
        let refuse = |error: Error| raised(error.after("the sweep cannot be used: "));
        let band = band.and_then(|name| name.parse().ok());
        let header = geometry.header(band).map_err(refuse)?;
        let no_echo = no_echo.as_ref().map(|marks| marks.as_slice()).transpose()?;
        let mut sweep = hyeto_radar::Sweep::new(header, geometry.rays());
        sweep.has_one_code = no_echo.is_none();
        for (quantity, values) in Quantity::MOMENTS.into_iter().zip(moments) {
            if let Some(values) = values {
                let field = field_of(values.as_slice()?, no_echo, geometry.range.len());
                sweep.set_field(quantity, field);
            }
        }
        sweep.validate().map_err(refuse)?;
        Ok(Self(sweep.into()))
    }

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
        Ok(Self(sweep.into()))
    }

    /// Gives the band's letter, if it is known.
    #[getter]
    fn band(&self) -> Option<String> {
        self.0.header.band.map(|band| band.to_string())
    }

    /// Gives all of the sweep but its values.
    fn geometry(&self) -> Geometry {
        let header = &self.0.header;
        let rays = &self.0.rays;
        let mode = match &header.operation {
            Operation::OtherMode(mode) => mode,
            _ => "azimuth_surveillance",
        };
        let range_m = |gate| METRES_PER_KM * header.range_km(gate);
        Geometry {
            latitude: header.site.lat,
            longitude: header.site.lon,
            altitude: header.site.altitude_m,
            frequency: header
                .frequency_ghz
                .map(|gigahertz| gigahertz * HERTZ_PER_GHZ),
            sweep_fixed_angle: header.elevation_deg,
            sweep_mode: mode.to_owned(),
            azimuth: rays.iter().map(|ray| ray.azimuth_deg).collect(),
            elevation: rays.iter().map(|ray| ray.elevation_deg).collect(),
            time: rays.iter().map(|ray| ray.seconds).collect(),
            range: (0..header.gates).map(range_m).collect(),
        }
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
        for quantity in Quantity::MOMENTS {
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

    /// Corrects the sweep and finds its rain, by the model or else by the keyword `law`.
    fn rain(
        &self,
        py: Python<'_>,
        model: Option<&Model>,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<SweepRain> {
        let mut keywords = Keywords::new(keywords)?;
        let law: Option<String> = keywords.take("law")?;
        let options: ProcessOptions = keywords.section()?;
        let model = model.map(|model| model.0.clone());
        let (rain, notices) = keywords.runner.run(py, |_| {
            hyeto::qpe::rain(&self.0, &options, model, law.as_deref())
        })?;
        let sources = rain.bases.iter().map(|&basis| basis as i8);
        Ok(SweepRain {
            sources: PyArray1::from_iter(py, sources).unbind(),
            corrected: Py::new(py, Self(rain.processed.sweep.into()))?,
            rates: PyArray1::from_vec(py, rain.rates_mm_h).unbind(),
            source_names: Basis::ALL.map(Basis::name).into(),
            notices: told(&notices),
        })
    }
}

/// Finds which of a sweep's variables hold Zh, Zdr, PhiDP, rhoHV and Kdp, in that order.
#[pyfunction]
pub fn moment_names(
    names: Vec<String>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<Option<String>>> {
    let options: ReadOptions = Keywords::new(keywords)?.section()?;
    let name_of = |quantity| field_among(&options, &names, quantity).map(str::to_owned);
    Ok(Quantity::MOMENTS.map(name_of).into())
}
