//! The two steps of a grid, for the blocks that Python or Dask hands over as flat arrays.

use std::ops::Range;
use std::path::PathBuf;

use hyeto::{Error, IdfSettings, Progress};
use hyeto_grid_files::{Described, Description, Slab};
use hyeto_idf::Basis;
use hyeto_idf::grid::{
    self, Block, CellStatus, Conversion, CountedFrom, DesignShape, Layer, StatusCounts,
};
use hyeto_netcdf::netcdf::Every;
use hyeto_output::DEPTH_VARIABLES;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use crate::cf::{RainVariable, Reader, grid_settings};
use crate::runner::Runner;
use crate::spelling::{Notice, raised, raised_among, told};

/// A tally takes in at least so many times between two checks for Ctrl-C.
const TIMES_AT_ONCE: usize = 1024;

/// How a grid's values become depths, as a dictionary that can be sent to Dask's workers. Its
/// fields are those of [`Conversion`].
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct SentConversion {
    /// The factor that turns a value into millimetres.
    to_mm: f64,
    /// The numbers that mark a missing value.
    missing_codes: Vec<f32>,
    /// The lowest depth that is dry.
    lowest_dry_mm: f64,
    /// The highest depth that is not missing.
    highest_mm: f64,
    /// A further factor for each time, if the unit changes.
    scales: Vec<f64>,
    /// For each time of a running total, the index in [`COUNTED_FROM`] of what it is counted from.
    totals: Vec<u8>,
}

/// What a running total may be counted from, in the order in which the enum declares it.
const COUNTED_FROM: [CountedFrom; 3] = [
    CountedFrom::Zero,
    CountedFrom::ValueBefore,
    CountedFrom::Unknown,
];

impl From<Conversion> for SentConversion {
    fn from(own: Conversion) -> Self {
        Self {
            to_mm: own.to_mm,
            missing_codes: own.missing_codes,
            lowest_dry_mm: own.lowest_dry_mm,
            highest_mm: own.highest_mm,
            scales: own.scales,
            totals: own.totals.into_iter().map(|from| from as u8).collect(),
        }
    }
}

impl From<SentConversion> for Conversion {
    fn from(sent: SentConversion) -> Self {
        let counted_from = |index: u8| COUNTED_FROM[usize::from(index)];
        Self {
            to_mm: sent.to_mm,
            missing_codes: sent.missing_codes,
            lowest_dry_mm: sent.lowest_dry_mm,
            highest_mm: sent.highest_mm,
            scales: sent.scales,
            totals: sent.totals.into_iter().map(counted_from).collect(),
        }
    }
}

/// An array of rain, with the settings of its run.
struct ArrayRun {
    /// What the array says of itself.
    description: Description,
    /// The settings.
    settings: IdfSettings,
}

impl ArrayRun {
    /// Takes an array of rain, with the keywords of `hyeto.grid`.
    fn new(rain: RainVariable<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        Ok(Self {
            description: rain.into(),
            settings: grid_settings(keywords)?,
        })
    }

    /// Works out what the values are by the attributes alone.
    fn described(&self) -> PyResult<Described> {
        Described::new(
            &[&self.description],
            &self.settings.input,
            &self.settings.analysis,
        )
        .map_err(|error| self.raised(error))
    }

    /// Makes the exception for an error, which calls the array by its name.
    fn raised(&self, error: Error) -> PyErr {
        let names = [PathBuf::from(&self.description.rain.name)];
        raised_among(error.in_sources(&names), &names)
    }
}

/// Examines a sample of an array over time, row and column. It gives how the values become depths,
/// and what the user should know of that.
///
/// `read` gives the values within three slices, flattened.
#[pyfunction]
pub fn examine_grid<'py>(
    rain: RainVariable<'py>,
    keywords: &Bound<'py, PyDict>,
    read: Bound<'py, PyAny>,
) -> PyResult<(SentConversion, Vec<Notice>)> {
    let run = ArrayRun::new(rain, keywords)?;
    let [_, rows, columns] = &run.description.rain.dimensions[..] else {
        return Err(PyValueError::new_err(
            "the array must have three dimensions",
        ));
    };
    let reader = Reader::new(read);
    let slice_of = |Every { within, step }: Every| {
        PySlice::new(
            keywords.py(),
            within.start as isize,
            within.end as isize,
            step as isize,
        )
    };
    let read_slab = |slab: &Slab| {
        let Slab {
            times,
            rows,
            columns,
        } = slab.clone();
        reader.read((slice_of(times.into()), slice_of(rows), slice_of(columns)))
    };
    let mut described = run.described()?;
    described
        .examine(rows.size, columns.size, read_slab, &run.settings.input)
        .map_err(|error| reader.exception_or(run.raised(error)))?;
    Ok((described.input.conversion.into(), told(&described.notices)))
}

/// A grid's values in either precision, so that neither has to be copied.
#[derive(FromPyObject)]
enum Values<'py> {
    /// Values in single precision.
    Singles(PyReadonlyArray1<'py, f32>),
    /// Values in double precision.
    Doubles(PyReadonlyArray1<'py, f64>),
}

/// A variable of depths, and where a cell's design has it. Python gets it as a dictionary.
#[derive(IntoPyObject)]
struct DepthVariable {
    /// Its name.
    name: &'static str,
    /// Its attribute `long_name`.
    long_name: &'static str,
    /// The position of its first depth. The others follow, by duration and then by return period.
    position: usize,
}

/// What all the cells of one grid share, with the two steps that work on any block of them.
#[pyclass(frozen, module = "hyeto._core")]
pub struct GridPlan {
    /// The plan itself.
    plan: grid::GridPlan,
}

#[pymethods]
impl GridPlan {
    /// Plans the work on an array of rain, with the keywords of `hyeto.grid` and the conversion
    /// that [`examine_grid`] found.
    #[new]
    fn new(
        rain: RainVariable<'_>,
        keywords: &Bound<'_, PyDict>,
        conversion: SentConversion,
    ) -> PyResult<Self> {
        let run = ArrayRun::new(rain, keywords)?;
        let mut input = run.described()?.input;
        input.conversion = conversion.into();
        let plan = hyeto::grid_plan(input, &run.settings).map_err(|error| run.raised(error))?;
        Ok(Self { plan })
    }

    /// The count of years.
    #[getter]
    fn years(&self) -> usize {
        self.plan.year_count()
    }

    /// The count of numbers that a tally has for one cell and one year.
    #[getter]
    fn tally_width(&self) -> usize {
        self.plan.tally_width()
    }

    /// The count of numbers that a design has for one cell.
    #[getter]
    fn design_width(&self) -> usize {
        self.plan.design_shape().width()
    }

    /// The width, in cells, of the margin on which a cell's design depends.
    #[getter]
    fn halo(&self) -> usize {
        self.plan.halo()
    }

    /// The name of the method.
    #[getter]
    fn method(&self) -> String {
        self.plan.options.method.to_string()
    }

    /// The minutes of each duration.
    #[getter]
    fn minutes(&self) -> Vec<f64> {
        let durations = self.plan.durations();
        durations.iter().map(|row| row.duration.minutes()).collect()
    }

    /// The fixed-interval factor of each duration.
    #[getter]
    fn interval_factors(&self) -> Vec<f64> {
        let durations = self.plan.durations();
        durations.iter().map(|row| row.interval_factor).collect()
    }

    /// Whether each duration is scaled from a longer one.
    #[getter]
    fn are_scaled(&self) -> Vec<bool> {
        let durations = self.plan.durations().into_iter();
        durations.map(|row| row.basis == Basis::Scaled).collect()
    }

    /// The return periods in years.
    #[getter]
    fn periods(&self) -> Vec<f64> {
        self.plan.options.return_periods.clone()
    }

    /// The variables of depths that the design has.
    #[getter]
    fn depth_variables(&self) -> Vec<DepthVariable> {
        let shape = self.plan.design_shape();
        let mut variables = Vec::new();
        for (quantity, variable) in DEPTH_VARIABLES[..shape.quantities].iter().enumerate() {
            variables.push(DepthVariable {
                name: variable.name,
                long_name: variable.long_name,
                position: shape.position_of(Layer {
                    quantity,
                    duration: 0,
                    period: 0,
                }),
            });
        }
        variables
    }

    /// The position of the code of the status among the numbers of a cell's design.
    #[getter]
    fn status_position(&self) -> usize {
        DesignShape::STATUS
    }

    /// The position of the count of usable years among the numbers of a cell's design.
    #[getter]
    fn years_position(&self) -> usize {
        DesignShape::USABLE_YEARS
    }

    /// The name of each status, in the order of the codes.
    #[getter]
    fn status_names(&self) -> Vec<&'static str> {
        CellStatus::ALL.map(CellStatus::name).to_vec()
    }

    /// The code of the status of a cell outside the basin.
    #[getter]
    fn outside_basin_code(&self) -> u8 {
        CellStatus::OutsideBasin.code()
    }

    /// Gives the start and the stop of the times that the years from `first` to before `end` need.
    fn inputs(&self, first: usize, end: usize) -> (usize, usize) {
        let needed = self.plan.with_lead(&self.plan.inputs_in(&(first..end)));
        (needed.start, needed.end)
    }

    /// Gives the plan's notices. With the code of each cell's status, it adds what became of the
    /// cells, and fails if none has depths.
    fn notices(&self, status: Option<PyReadonlyArray1<'_, u8>>) -> PyResult<Vec<Notice>> {
        let mut notices = self.plan.notices();
        if let Some(codes) = status {
            let codes = codes.as_slice()?.iter();
            let counts = StatusCounts::new(codes.filter_map(|&code| CellStatus::from_code(code)));
            let years_needed = self.plan.options.years_needed();
            counts.check(years_needed, &mut notices).map_err(raised)?;
        }
        Ok(told(&notices))
    }

    /// Tallies the years from `first` to before `end`. The values are those of all cells at the
    /// times that [`inputs`](Self::inputs) gives, time after time.
    fn tally<'py>(
        &self,
        py: Python<'py>,
        values: Values<'py>,
        first: usize,
        end: usize,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let runner = Runner::with_threads(threads);
        let tally = match values {
            Values::Singles(array) => {
                let values = array.as_slice()?;
                runner.run(py, |progress| {
                    tally_years(&self.plan, values, first..end, progress)
                })?
            }
            Values::Doubles(array) => {
                let values = array.as_slice()?;
                runner.run(py, |progress| {
                    tally_years(&self.plan, values, first..end, progress)
                })?
            }
        };
        Ok(PyArray1::from_vec(py, tally))
    }

    /// Designs a block of so many rows and columns from its tally of all years.
    fn design<'py>(
        &self,
        py: Python<'py>,
        tally: PyReadonlyArray1<'py, f32>,
        rows: usize,
        columns: usize,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let tally = tally.as_slice()?;
        if tally.len() != rows * columns * self.plan.cell_tally_width() {
            return Err(PyValueError::new_err("the tally does not fit the block"));
        }
        let block = Block { tally, columns };
        let design = Runner::with_threads(threads).run(py, |progress| {
            Ok(self.plan.design(block, 0..rows, progress)?)
        })?;
        Ok(PyArray1::from_vec(py, design.into_numbers()))
    }
}

/// Tallies some years from the values of all cells at the times that those years need. It takes a
/// stretch of times at once, so that it can be cancelled.
fn tally_years<T: Copy + Sync + Into<f64>>(
    plan: &grid::GridPlan,
    values: &[T],
    years: Range<usize>,
    progress: &dyn Progress,
) -> Result<Vec<f32>, Error> {
    let inputs = plan.inputs_in(&years);
    let given = plan.with_lead(&inputs);
    let cells = values.len() / given.len();
    let value = |cell: usize, input: usize| values[(input - given.start) * cells + cell].into();
    // Each stretch reads its lead again, so it should be several times as long as that.
    let at_once = TIMES_AT_ONCE.max(4 * plan.lead());

    let mut tally = vec![0.0; cells * years.len() * plan.tally_width()];
    for start in inputs.clone().step_by(at_once) {
        progress.advance(0)?;
        let stretch = start..inputs.end.min(start + at_once);
        plan.tally(value, stretch, years.clone(), &mut tally);
    }
    Ok(tally)
}
