//! Estimators that learn from pairs of moments and rain, and the guards that make them safe to use.
//! The guards check that a gate's moments are like those of the training and that its rain is
//! plausible. Where either check fails, a power law gives the rain instead.
//!
//! A [`Model`] and all its parts are stored in `model.json`. The names and the order of their
//! fields are that file's format.

mod estimate;
mod failed_test;
mod fallback;
mod features;
mod hybrid;
mod mlp;
mod model;
mod noise;
mod region;
mod setup;

pub use estimate::{Estimate, EstimateCounts, EstimateSource};
pub use failed_test::FailedTest;
pub(crate) use failed_test::USEFUL_R2;
pub(crate) use fallback::Fallback;
pub(crate) use hybrid::HYBRID_EPOCHS;
pub use hybrid::Hybrid;
pub(crate) use mlp::LearningCurve;
pub use mlp::{Mlp, MlpOptions};
pub use model::{Estimator, Model};
pub use noise::Noise;
pub(crate) use region::Region;
pub(crate) use setup::{Oversampling, TrainingSetup};
