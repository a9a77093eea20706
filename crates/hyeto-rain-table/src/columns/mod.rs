//! Telling what each column of a table holds, by its values and by its heading.
//!
//! A `profile` sums up a column's values. The other modules use it in this order:
//!
//! 1. `variables` keeps only the rows of rain, in a table that has a row for each variable.
//! 2. `misnamed` takes a role from a column whose values contradict its heading.
//! 3. `hours` and `stations` find those columns where no heading names them, and `found_roles`
//!    records them.
//! 4. `remarks` tells which columns only describe the values or number the rows.
//! 5. `rain` chooses the rain among the rest, and `one_gauge` among a gauge's depth, rate and total.
//! 6. `flag_columns` finds the quality flags beside the rain, and `flags` decides what they reject.

mod flag_columns;
mod flag_words;
mod flags;
mod found_roles;
mod hours;
mod misnamed;
mod one_gauge;
mod profile;
mod rain;
mod remarks;
mod stations;
mod variables;

pub use flags::RejectedFlags;
pub(crate) use profile::Profile;
pub use profile::RowsAre;
pub use stations::StationFinder;
