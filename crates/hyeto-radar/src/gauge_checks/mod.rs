//! Checks of gauges against the radar above them, before either is used to correct the other.
//!
//! They need only each gauge's depths and the radar's depths above it, so they serve any radar or
//! gridded rain, and records that are only hours long. [`check_gauges`] takes these steps:
//!
//! 1. It leaves out gauges that are stuck at one value.
//! 2. It seeks an offset between the clock of all gauges and the radar's.
//! 3. It leaves out gauges that have a clock of their own, that stay dry under rain, or that
//!    disagree with the radar far more than the others do.
//!
//! All limits are hyeto's own choices.

mod amounts;
mod checking;
mod clock;
mod fault;
mod lags;
mod series;
mod stuck;

pub use checking::{GaugeFindings, check_gauges};
pub use clock::ClockSettings;
pub use lags::LONGEST_CLOCK_OFFSET;
pub use series::{RadarDepths, RadarStep};
