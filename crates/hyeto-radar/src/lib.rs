//! Rain from polarimetric radar: from sweeps to rain maps, and the study that compares estimators.
//!
//! A [`Sweep`] becomes a map of rain in three stages:
//!
//! 1. [`process`] screens out what is not rain, finds Kdp, and corrects Zh and Zdr.
//! 2. A [`RainMethod`], either a [`Blend`] of laws or a trained [`Model`], gives each gate's rain.
//! 3. [`field`] puts the rain on a raster, adds up the scans, and adjusts them to gauges.
//!
//! To get a model, [`matching`] pairs gates with the gauges below them, and [`study`] trains and
//! tests estimators on those pairs. Before any gauge is used, [`gauge_checks`] compares it with
//! the radar.
//!
//! # Terms and units
//!
//! | Term | Meaning | Unit |
//! |---|---|---|
//! | Zh | Horizontal reflectivity; Z is its linear value, in mm⁶/m³ | dBZ |
//! | Zdr | Differential reflectivity; zdr is its linear value, a ratio | dB |
//! | Phase | Differential phase, which grows along the beam's way through rain | degrees |
//! | Kdp | Specific differential phase: half the slope of the phase along the beam | deg/km |
//! | R | Rain rate | mm/h |
//!
//! A sweep is one turn of the antenna, a ray is one direction in it, and a gate is one distance
//! along a ray. Times are seconds since 1970, in UTC.
//!
//! A scan is the sweep of one time in a sequence. The moments are Zh, Zdr and Kdp. A law is a power
//! law that turns moments into R. The co-polar correlation, `rhohv`, is near 1 in rain and lower in
//! other echo. Clutter is the echo of things such as hills and buildings.
//!
//! The "Benin study" is the paper "Deep Learning for Tropical Rainfall", which [`study`] follows.

pub mod account;
mod estimators;
pub mod field;
pub mod gauge_checks;
mod ground;
mod laws;
pub mod matching;
mod method_notices;
mod rate;
mod simulate;
pub mod study;
pub mod summaries;

pub use estimators::{
    Estimate, EstimateCounts, EstimateSource, Estimator, FailedTest, Hybrid, Mlp, Model,
};
pub use ground::{GaugeReading, GroundGauge};
pub use hyeto_echo as process;
pub use hyeto_echo::LONGEST_BRIDGE_KM;
pub use hyeto_learn as learn;
pub use hyeto_sweep::*;
pub use laws::{
    Blend, Citation, Form, HAIL_DBZ, KDP_TRUSTED_FROM_DBZ, LEAST_TRUSTED_KDP, LEAST_TRUSTED_ZDR_DB,
    Law, NamedLaw, PowerLaw,
};
pub use rate::{Basis, RainMethod, RainSweep};
pub use simulate::SimulatedStorm;
