//! Pairs of a gate's moments and the rain of the gauge below it, on which estimators are trained.
//!
//! An [`Overhead`] keeps what one scan shows above each gauge. Each gauge's record is cut into
//! windows of equal length, such as five minutes, and [`pair`] matches each window with the mean
//! moments of all its scans. The gauge's rate in mm/h is its depth in mm over the window, times
//! 3600, divided by the window's seconds. As in the Benin study, a pair uses one gate and not a mean
//! of several.

mod averaging;
mod omissions;
mod overhead;
mod pairing;

pub use overhead::{Overhead, radar_depths};
pub use pairing::{MatchedPair, Timing, pair};
