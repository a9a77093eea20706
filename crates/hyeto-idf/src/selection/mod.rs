//! Deciding what each gauge can give, and saying what it cannot.

mod gauges;
mod request;
mod shortfall;

pub(crate) use gauges::{SelectedGauge, build_network, peaks_if_needed, select_all};
pub(crate) use request::{refuse_impossible, wanted_durations};
pub(crate) use shortfall::{Shortfall, shortfall};
