//! A sample of a grid's values: a few cells spread over it, at all times or in some of the years.
//!
//! An *input* is an index along the grid's dimension of time. The sizes are hyeto's own choices.

use std::ops::Range;

use hyeto_base::Error;
use hyeto_idf::grid::TimeAxis;
use hyeto_netcdf::netcdf::Every;

use crate::dimensions::Slab;

/// A grid with at most this many values is sampled at all times.
const SMALL_GRID: usize = 20_000_000;
/// In a larger series, one year in this many is sampled. A compressed file has to unpack all cells
/// to give a few, so this bounds the cost.
const YEARS_PER_SAMPLED_YEAR: usize = 10;
/// At least this many years are sampled: the first, the last, and one between.
const FEWEST_YEARS: usize = 3;
/// The sample has about this many values at most.
const MOST_VALUES: usize = 1_000_000;
/// It has at least this many cells along each side, if the grid has them...
const SHORTEST_SIDE: usize = 3;
/// ...and at most this many. That finds some land even in a grid that is mostly sea.
const LONGEST_SIDE: usize = 12;

/// The values of some cells at the same times.
pub(crate) struct Sample {
    /// The inputs that were read, in rising order.
    pub inputs: Vec<usize>,
    /// Each cell's value at each of them. Cells without any value are left out.
    pub cells: Vec<Vec<f64>>,
}

impl Sample {
    /// Reads a few cells of a grid with so many rows and columns, in some stretches of inputs.
    /// `read` gives the values of a slab in the order of time, row and column.
    pub fn read(
        stretches: Vec<Range<usize>>,
        rows: usize,
        columns: usize,
        mut read: impl FnMut(&Slab) -> Result<Vec<f64>, Error>,
    ) -> Result<Self, Error> {
        let inputs: Vec<usize> = stretches.iter().cloned().flatten().collect();
        let side = (MOST_VALUES / inputs.len()).isqrt();
        let side = side.clamp(SHORTEST_SIDE, LONGEST_SIDE);
        let rows = spread_over(rows, side);
        let columns = spread_over(columns, side);

        let mut cells = vec![Vec::with_capacity(inputs.len()); rows.count() * columns.count()];
        for times in stretches {
            let values = read(&Slab {
                times,
                rows: rows.clone(),
                columns: columns.clone(),
            })?;
            for at_one_time in values.chunks(cells.len()) {
                for (cell, &value) in cells.iter_mut().zip(at_one_time) {
                    cell.push(value);
                }
            }
        }
        cells.retain(|cell| cell.iter().any(|value| !value.is_nan()));
        Ok(Self { inputs, cells })
    }
}

/// Chooses the inputs to read in a grid of so many cells.
pub(crate) fn stretches_of_time(axis: &TimeAxis, cells: usize) -> Vec<Range<usize>> {
    let years = &axis.years;
    let is_small = cells.saturating_mul(axis.input_count()) <= SMALL_GRID;
    if is_small || axis.step.is_none() || years.len() <= FEWEST_YEARS {
        return std::iter::once(0..axis.input_count()).collect();
    }
    let count = FEWEST_YEARS.max(years.len() / YEARS_PER_SAMPLED_YEAR);
    let year_at = |number: usize| &years[number * (years.len() - 1) / (count - 1)];
    (0..count)
        .map(|number| year_at(number).inputs.clone())
        .collect()
}

/// Spreads at most `count` positions evenly over a dimension of this size.
fn spread_over(size: usize, count: usize) -> Every {
    let step = size.div_ceil(count);
    let left_over = (size - 1) % step;
    Every {
        within: left_over / 2..size,
        step,
    }
}
