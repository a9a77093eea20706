//! The arrangements of tables of rain. An arrangement is the way in which a table sets out its
//! values, such as a row for each time step or a row for each month.
//!
//! Each is a module with a [`TableArrangement`]. To add one, write its module and list it in
//! [`USUAL`]. A sheet of days by months is not one table, so it has a reader of its own.

mod calendar_cells;
mod day_rows;
pub(super) mod days_by_months;
mod interface;
pub(super) mod maxima;
mod month_rows;
mod series;
mod table_cells;

pub(super) use interface::{TableArrangement, TableReader};
pub(super) use series::is_settled_total;

/// The arrangements of a table whose columns are only numbered, which has one column of rain.
pub(super) const NUMBERED: &[TableArrangement] = &[maxima::ARRANGEMENT, series::ARRANGEMENT];

/// The arrangements that any table may have. The first that recognises a table reads it.
pub(super) const USUAL: &[TableArrangement] = &[
    month_rows::ARRANGEMENT,
    maxima::ARRANGEMENT,
    day_rows::ARRANGEMENT,
    series::ARRANGEMENT,
];
