//! Arrays of xarray as the variables of a NetCDF file, so that the same rules understand both.

use std::cell::RefCell;
use std::path::PathBuf;

use hyeto::{Error, IdfSettings, Notices, Source};
use hyeto_cf::{
    Bounds, Extent, Meaning, Span, StatedLimits, Times, Validity, check_magnitude, find_rain,
};
use hyeto_grid_files::{Description, DimensionOrder, GRID_DIMENSIONS, Space};
use hyeto_netcdf::netcdf::{Attribute, Header, NamedDimension};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::Keywords;
use crate::runner::Runner;
use crate::spelling::{Notice, raised, told};

/// What is said of an array. It is read from Python's `Header`.
#[derive(FromPyObject)]
pub struct ArrayHeader {
    /// Its name.
    name: String,
    /// The name and size of each dimension.
    sizes: Vec<(String, usize)>,
    /// The name and value of each attribute.
    attributes: Vec<(String, ArrayAttribute)>,
    /// Whether its file stores whole numbers.
    holds_integers: bool,
}

/// The value of an array's attribute.
#[derive(FromPyObject)]
enum ArrayAttribute {
    /// A text.
    Text(String),
    /// Python's integers.
    Integers(Vec<i64>),
    /// Any other numbers.
    Floats(Vec<f64>),
}

impl From<ArrayHeader> for Header {
    fn from(array: ArrayHeader) -> Self {
        let mut header = Self {
            name: array.name,
            holds_integers: array.holds_integers,
            ..Self::default()
        };
        for (name, size) in array.sizes {
            header.dimensions.push(NamedDimension { name, size });
        }
        for (name, value) in array.attributes {
            let value = match value {
                ArrayAttribute::Text(text) => Attribute::Text(text),
                ArrayAttribute::Integers(all) => {
                    Attribute::Integers(all.into_iter().map(|one| one as f64).collect())
                }
                ArrayAttribute::Floats(all) => Attribute::Floats(all),
            };
            header.attributes.push((name, value));
        }
        header
    }
}

/// What an array says of its rain. It is read from Python's `RainVariable`.
#[derive(FromPyObject)]
pub struct RainVariable<'py> {
    /// Its name, dimensions and attributes.
    header: ArrayHeader,
    /// The name of its dimension of time.
    time_name: String,
    /// Its coordinate of time.
    times: EncodedTimes<'py>,
}

/// A coordinate of time as a file would hold it. It is read from Python's `EncodedTimes`.
#[derive(FromPyObject)]
struct EncodedTimes<'py> {
    /// The times, in the units below.
    values: PyReadonlyArray1<'py, f64>,
    /// The units, such as `days since 1950-01-01`.
    units: String,
    /// The name of the calendar.
    calendar: String,
    /// The two bounds of each time, if it has them.
    bounds: Option<PyReadonlyArray1<'py, f64>>,
    /// The units of the bounds.
    units_of_bounds: String,
}

impl From<RainVariable<'_>> for Description {
    fn from(rain: RainVariable<'_>) -> Self {
        let times = rain.times;
        Self {
            rain: rain.header.into(),
            time_name: rain.time_name,
            times: Times {
                values: times.values.as_array().to_vec(),
                units: times.units,
                calendar: times.calendar,
                bounds: times.bounds.map(|bounds| Bounds {
                    values: bounds.as_array().to_vec(),
                    units: times.units_of_bounds,
                }),
            },
        }
    }
}

/// Reads the keywords of `hyeto.grid`.
pub fn grid_settings(keywords: &Bound<'_, PyDict>) -> PyResult<IdfSettings> {
    Keywords::new(keywords)?.settings(&hyeto::commands::grid())
}

/// A function of Python's that gives values, and the exception that it has raised, if any.
pub struct Reader<'py> {
    /// The function. It returns a flat array of doubles.
    function: Bound<'py, PyAny>,
    /// Its exception, which is raised again once the Rust code that called it has stopped.
    exception: RefCell<Option<PyErr>>,
}

impl<'py> Reader<'py> {
    /// Wraps a function.
    pub fn new(function: Bound<'py, PyAny>) -> Self {
        let exception = RefCell::default();
        Self {
            function,
            exception,
        }
    }

    /// Calls the function with one argument.
    pub fn read(&self, argument: impl IntoPyObject<'py>) -> Result<Vec<f64>, Error> {
        let call = || -> PyResult<Vec<f64>> {
            let array: PyReadonlyArray1<'py, f64> = self.function.call1((argument,))?.extract()?;
            Ok(array.as_array().to_vec())
        };
        call().map_err(|exception| {
            self.exception.replace(Some(exception));
            Error::invalid("cannot be read")
        })
    }

    /// Gives the exception for an error of the code that was reading: the function's own, if it
    /// raised one.
    pub fn exception_or(&self, otherwise: PyErr) -> PyErr {
        self.exception.take().unwrap_or(otherwise)
    }
}

/// The rain of a Dataset, and which of its dimensions is which.
#[pyclass(frozen, module = "hyeto._core")]
pub struct GridChoice {
    /// All the variables of the Dataset.
    headers: Vec<Header>,
    /// The index of the rain among them.
    #[pyo3(get)]
    rain: usize,
    /// The positions of time and space among its dimensions.
    order: DimensionOrder,
}

#[pymethods]
impl GridChoice {
    /// Chooses among the variables of a Dataset, with the keywords of `hyeto.grid`.
    #[new]
    fn new(variables: Vec<ArrayHeader>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let headers: Vec<Header> = variables.into_iter().map(Header::from).collect();
        let options = grid_settings(keywords)?.input;
        let in_dataset = |error: Error| raised(error.after("the Dataset "));
        let rain = find_rain(&headers, GRID_DIMENSIONS, &options).map_err(in_dataset)?;
        let order = DimensionOrder::find(&headers[rain], &headers).map_err(raised)?;
        Ok(Self {
            headers,
            rain,
            order,
        })
    }

    /// The names of the dimensions of time, rows and columns.
    #[getter]
    fn dimensions(&self) -> [&str; 3] {
        let positions = [self.order.time, self.order.rows, self.order.columns];
        positions.map(|position| self.headers[self.rain].dimensions[position].name.as_str())
    }

    /// Tells of each cell whether it lies in the basin of a file. `values_of` gives the values of
    /// the variable with an index.
    fn cells_in_basin<'py>(
        &self,
        path: PathBuf,
        values_of: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let py = values_of.py();
        let reader = Reader::new(values_of);
        let rain = &self.headers[self.rain];
        let space = Space::new(rain, self.order, &self.headers, |index| reader.read(index));
        let space = space.map_err(|error| reader.exception_or(raised(error)))?;
        let basin = Source::from(path);
        let are_inside = Runner::with_threads(None)
            .run(py, |_| hyeto_grid_files::cells_in_basin(&basin, &space))?;
        Ok(PyArray1::from_vec(py, are_inside))
    }
}

/// An array of stations' series, as a table must have it. Python gets it as a dictionary.
#[derive(IntoPyObject)]
pub struct UnderstoodSeries<'py> {
    /// The values, with NaN for those that are not valid.
    values: Bound<'py, PyArray1<f64>>,
    /// Their unit.
    units: String,
    /// Their duration, if they are maxima and that is said.
    duration: Option<String>,
    /// What the user should know.
    notices: Vec<Notice>,
}

/// Applies the CF conventions to the values of stations, which come one station after another. A
/// few of their times are enough.
#[pyfunction]
pub fn understand_series<'py>(
    rain: RainVariable<'py>,
    values: PyReadonlyArray1<'py, f64>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<UnderstoodSeries<'py>> {
    let Description {
        rain,
        time_name,
        times,
    } = rain.into();
    let options = grid_settings(keywords)?.input;
    let mut notices = Notices::default();
    let steps = times.model_steps().map_err(raised)?;
    let meaning = Meaning::of(&rain, &time_name, &steps, &options, &mut notices).map_err(raised)?;
    let mut written_duration = None;
    let covered = match meaning.span {
        Span::Window { duration, step } if steps.are_annual() => {
            // Days are calendar days, and minutes are a sliding window.
            written_duration = Some(match step {
                Some(_) => format!("{}d", duration.hours() / 24.0),
                None => format!("{}min", duration.minutes()),
            });
            duration
        }
        _ => meaning.step_of_record(&rain, &steps).map_err(raised)?,
    };
    let values = values.as_slice()?;
    if options.trust.is_empty() && options.true_units.iter().all(|own| own.is_for_everything()) {
        let time_count = rain.dimensions.first().map_or(1, |time| time.size.max(1));
        let series: Vec<Vec<f64>> = values.chunks(time_count).map(<[f64]>::to_vec).collect();
        check_magnitude(&series, meaning.read_as(covered)).map_err(raised)?;
    }
    let mm_per_unit = meaning.unit.units.millimetres_in(covered);
    let limits = StatedLimits::of(&rain);
    let all = values.iter().copied();
    let validity = Validity::judge(
        limits,
        all.clone(),
        Extent::Whole,
        mm_per_unit,
        &mut notices,
    );
    Ok(UnderstoodSeries {
        values: PyArray1::from_iter(keywords.py(), all.map(|value| validity.applied_to(value))),
        units: meaning.unit.units.to_string(),
        duration: written_duration.filter(|_| meaning.is_stated),
        notices: told(&notices),
    })
}
