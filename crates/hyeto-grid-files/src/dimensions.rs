//! Which of the dimensions of a grid's rain are those of time, rows and columns.

use hyeto_base::{Error, listed, message, quoted};
use hyeto_cf::is_time;
use hyeto_netcdf::netcdf::{Every, Header, Variable};

/// The most cells that a grid may have.
const MOST_CELLS: usize = 100_000_000;
/// The usual names of dimensions that are not of space, such as an ensemble's members.
const NOT_OF_SPACE: [&str; 10] = [
    "expver",
    "number",
    "member",
    "realization",
    "ensemble",
    "level",
    "lev",
    "height",
    "step",
    "band",
];

/// Some times, rows and columns of a grid.
#[derive(Debug, Clone)]
pub struct Slab {
    /// The times.
    pub times: std::ops::Range<usize>,
    /// The rows.
    pub rows: Every,
    /// The columns.
    pub columns: Every,
}

/// The positions of time and space among the dimensions of a variable.
#[derive(Debug, Clone, Copy)]
pub struct DimensionOrder {
    /// The position of time.
    pub time: usize,
    /// The position of the first dimension of space.
    pub rows: usize,
    /// The position of the second dimension of space.
    pub columns: usize,
}

impl DimensionOrder {
    /// Finds the dimension of time and the two of space, given the variables within the rain's
    /// reach. Any further dimension must have one value, as a single height or member has.
    pub fn find(rain: &Header, others: &[Header]) -> Result<Self, Error> {
        let dimensions = &rain.dimensions;
        let is_of_time = |position: &usize| {
            let name = &dimensions[*position].name;
            let mut coordinates = others.iter().filter(|other| other.name == *name);
            coordinates.any(is_time)
        };
        // A forecast may have one time of its start, beside the times of its values.
        let times = (0..dimensions.len()).filter(is_of_time);
        let time = times.max_by_key(|&position| dimensions[position].size);
        let time = time.ok_or_else(|| not_a_grid(rain))?;

        let is_listed = |position: usize| NOT_OF_SPACE.contains(&&*dimensions[position].name);
        let mut space: Vec<usize> = (0..dimensions.len()).collect();
        space.retain(|&position| position != time);
        space.retain(|&position| dimensions[position].size > 1 || !is_listed(position));
        while space.len() > 2 {
            let single = space.iter().position(|&own| dimensions[own].size == 1);
            space.remove(single.ok_or_else(|| not_a_grid(rain))?);
        }
        let [rows, columns] = space[..] else {
            return Err(not_a_grid(rain));
        };
        check_cell_count(
            dimensions[rows]
                .size
                .saturating_mul(dimensions[columns].size),
        )?;
        Ok(Self {
            time,
            rows,
            columns,
        })
    }

    /// Reads a slab of the rain, and appends it to `values` in the order of time, row and column.
    pub(crate) fn append(
        self,
        rain: Variable<'_>,
        slab: &Slab,
        values: &mut Vec<f64>,
    ) -> Result<(), Error> {
        let mut positions = vec![Every::from(0..1); rain.shape().len()];
        positions[self.time] = slab.times.clone().into();
        positions[self.rows] = slab.rows.clone();
        positions[self.columns] = slab.columns.clone();
        let stored = rain.values_at(&positions)?;

        let is_in_order = [self.time, self.rows, self.columns].is_sorted();
        if is_in_order && values.is_empty() {
            *values = stored;
            return Ok(());
        }
        // A dimension's stride is how far one step along it moves in `stored`. It is the product
        // of the lengths of all later dimensions.
        let stride_of =
            |own: usize| -> usize { positions[own + 1..].iter().map(Every::count).product() };
        let time_stride = stride_of(self.time);
        let row_stride = stride_of(self.rows);
        let column_stride = stride_of(self.columns);
        for time in 0..slab.times.len() {
            for row in 0..slab.rows.count() {
                let from_row = stored[time * time_stride + row * row_stride..].iter();
                values.extend(from_row.step_by(column_stride).take(slab.columns.count()));
            }
        }
        Ok(())
    }
}

/// Makes the error for rain that does not run over time and two dimensions of space.
fn not_a_grid(rain: &Header) -> Error {
    let sized = rain.dimensions.iter();
    let cause = message!(
        "the variable {name} runs over {dimensions}, not over a coordinate of time and two of space",
        name = quoted(&rain.name),
        dimensions = listed(sized.map(|own| format!("{} ({})", own.name, own.size))),
    );
    let remedy = "Select one value along any further dimension, or give station series to \
                  `hyeto idf`";
    Error::invalid(cause).with_remedy(remedy)
}

/// Refuses a grid without cells, or with too many.
fn check_cell_count(cells: usize) -> Result<(), Error> {
    let cause = message!("a grid must have 1 to {most} cells", most = MOST_CELLS);
    let error = match cells {
        0 => Error::invalid(cause),
        1..=MOST_CELLS => return Ok(()),
        _ => Error::too_large(cause),
    };
    Err(error.with_remedy("Split it"))
}
