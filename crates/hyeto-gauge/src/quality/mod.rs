//! Checks of the measurements. What is impossible or a gross error is set aside until the user
//! confirms it; what is merely suspect is kept and flagged.
//!
//! [`screen`] checks each gauge before its maxima are taken. [`review`] then checks the maxima of
//! the stations that are analysed. Both give [`Flag`]s, and [`QualityOptions::report`] tells the
//! user of them.
//!
//! To add a check, write its module in `checks/`, and enter it in `checks/mod.rs`.

mod check;
mod checks;
mod codes;
mod evidence;
mod fault;
mod flag;
mod likely_unit;
mod look;
mod meaning;
mod near;
mod notices;
mod options;
mod part;
mod review;
mod screen;
mod stretch;
mod trends;

pub use check::Check;
pub use checks::world_record_mm;
pub use codes::{Code, find_codes};
pub use evidence::{Rain, Reviewed};
pub use fault::Fault;
pub use flag::{Action, Effect, Flag};
pub use meaning::find_fault;
pub use options::{Period, QualityOptions};
pub use review::{Review, review};
pub use screen::{Screened, screen};
pub use trends::{FALSE_DISCOVERY_RATE, Significance, TrendTests};
