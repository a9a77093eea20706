//! Running totals: telling them from depths by their values, and turning them into depths.
//!
//! A running total is the rain since some start. It rises in rain and rests in dry weather. It falls
//! only when it is "reset", that is, started again, or by "jitter", the small noise of a sensor or of
//! packed numbers. Depths, in contrast, fall about as often as they rise.
//!
//! | To | Use |
//! |---|---|
//! | Find whether values are a total, and when it is reset | [`examine`] |
//! | Turn a series of totals into rain | [`gains`] |
//! | Choose the step for readings at irregular times | [`shortest_step`] |
//! | Find totals of several steps in a record of finer steps | [`periodic_totals`] |
//! | Follow the resets step by step, as for a grid | [`Schedule::resets_between`] |
//!
//! The limits in these modules are hyeto's own choices.
//!
//! ```
//! use hyeto_totals::{Total, gains};
//!
//! let hourly = (1..).zip([2.0, 2.0, 7.5, 0.0, 1.0]);
//! let totals: Vec<Total> = hourly.map(|(hour, mm)| Total { time: 3600 * hour, mm }).collect();
//! let rain: Vec<_> = gains(&totals).iter().map(|gain| gain.map(|gain| gain.mm)).collect();
//! assert_eq!(rain, [None, Some(0.0), Some(5.5), Some(0.0), Some(1.0)]);
//! ```

mod climbs;
mod counter;
mod finding;
mod gains;
mod movements;
mod parts;
mod periodic;
mod schedule;
mod timing;
mod tracker;

pub use finding::{Certainty, RunningTotal, examine};
pub use gains::{Gain, are_plainly_depths, gains};
pub use movements::{Total, mostly_fall};
pub use parts::{may_have_parts, parts_with_totals};
pub use periodic::{PeriodicTotals, Wet, periodic_totals};
pub use schedule::{Reset, Schedule};
pub use timing::shortest_step;
