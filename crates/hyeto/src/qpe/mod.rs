//! Rain from radar: pairing scans with gauges, training an estimator, and using it.

pub(crate) mod apply;
mod breaks;
mod estimating;
mod gauge_settings;
mod matching;
mod scans;
pub(crate) mod train;

pub use apply::{ApplyRun, ApplySettings, apply, apply_to};
pub use estimating::{PredictSettings, predict, predict_with, rain, rain_of_first, read_sweep};
pub use hyeto_output::write_model;
pub use hyeto_radar_files::{HeldSweep, Outline, Scan, find_scans, read_model, scans_among};
pub use matching::{MatchRun, MatchSettings, match_gauges};
pub use train::{TrainRun, TrainSettings, train};
