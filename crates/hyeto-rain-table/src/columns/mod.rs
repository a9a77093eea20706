//! Telling what each column of a table holds, by its values and by its heading.
//!
//! A `profile` sums up a column's values. The other modules use it in this order:
//!
//! 1. `variables` keeps only the rows of rain, in a table that has a row for each variable.
//! 2. `misnamed` takes a role from a column whose values contradict its heading.
//! 3. `date_parts`, `hours` and `stations` find those columns where no heading names them, and `found_roles`
//!    records them.
//! 4. `remarks` and `codes` tell which columns only describe the values or number the rows.
//! 5. `rain` chooses the rain among the rest, `one_gauge` among a gauge's depth, rate and total, and
//!    `several_rains` among its other columns of rain.
//! 6. `flag_columns` finds the quality flags beside the rain, and `flags` what they reject. For that,
//!    `flag_survey` counts them, `flag_verdict` judges each, and `flag_history` tells if one matters.

mod codes;
mod date_parts;
mod flag_columns;
mod flag_history;
mod flag_survey;
mod flag_verdict;
mod flag_words;
mod flags;
mod found_roles;
mod hours;
mod misnamed;
mod one_gauge;
mod profile;
mod rain;
mod remarks;
mod several_rains;
mod stations;
mod variables;

pub use flags::RejectedFlags;
pub(crate) use profile::Profile;
pub use profile::RowsAre;
pub use stations::StationFinder;
