//! The estimator study: training every estimator, and testing them all on the same held-out rows.
//!
//! It follows the Benin study, "Deep Learning for Tropical Rainfall: Enhancing Quantitative
//! Estimation and Extreme Event Detection Using Polarimetric Radar". [`train`] takes these steps:
//!
//! 1. It keeps the rows that are whole and possible.
//! 2. It groups them, by default into rain events, since neighbouring minutes are much alike.
//! 3. It divides the groups: 20% of the rows for the test, and of the rest 30% for validation.
//! 4. It trains two networks, and refits five power laws by least squares on the rain.
//! 5. It scores those, the published laws and their usual blend on the test rows, which none of
//!    them has seen. A model that fails this test is marked, and is not used unless the user insists.
//!
//! A row is one gate's moments with the rain of the gauge below it. The validation rows are not
//! learned from. They choose after which epoch (pass through the training rows) each network is
//! kept, and which estimator is saved. The scores hold for the radar and the climate of the rows.
//! Moments that were computed from measured sizes of drops (drop spectra) score far better than a
//! real radar's.

mod doubts;
mod grouping;
mod options;
mod partition;
mod result;
mod round;
mod rows;
mod testing;
mod training;
mod units;
mod verdict;

pub use grouping::{EVENT_PAUSE_HOURS, Grouping};
pub use options::{Split, TrainOptions};
pub use result::{Kind, RAIN_CLASSES, Study, TestPair, TestedEstimator};
pub use rows::{LeftOut, Record, Row};
pub use training::train;

pub use units::{RainScale, RainUnitCheck, check_rain_unit};

pub use crate::estimators::{MlpOptions, Noise};
