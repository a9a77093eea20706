//! Bringing the rows of a table into order and onto a regular step, where they are not so already.
//!
//! Rows are repaired where their times and values settle how. Otherwise the error names the cause.

mod gathering;
mod heartbeat;
mod log_advice;
mod order;
mod rows;
mod rules;
mod step;
mod swapped_dates;
mod wet_lists;

pub use rows::TimedRows;
pub(crate) use rows::greatest_common_divisor;
pub use rules::StepRules;
pub use step::SettledStep;
pub use swapped_dates::unswap_days_and_months;
pub use wet_lists::{EmptyCells, lacks_dry_steps};
