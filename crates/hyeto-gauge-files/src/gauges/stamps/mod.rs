//! Finding the columns that hold dates and times, and reading a row's timestamp from them.

mod cells;
mod columns;
mod finding;
mod periods;
mod style;

pub(crate) use cells::{any_date, month_in, whole_number};
pub use columns::StampColumns;
pub(crate) use finding::has_a_row_a_year;
pub(crate) use periods::Periods;
