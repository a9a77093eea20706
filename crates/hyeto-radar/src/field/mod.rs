//! Rain on a map: the raster of each scan, and the total of a sequence of scans.
//!
//! A [`Chain`] takes one sweep to a raster of rain. An [`Accumulator`] takes those rasters in order
//! of time, and ends as a [`RainField`].

mod accumulator;
mod adjustment;
mod basin;
mod chain;
mod continuity;
mod doubts;
mod gridding;
mod rain_field;
mod raster;
mod timeline;
mod total;

pub use accumulator::Accumulator;
pub(crate) use adjustment::LARGEST_FACTOR;
pub use adjustment::{Adjustment, GaugeTotal};
pub use basin::{BasinCells, BasinMean, BasinPart, LEAST_BASIN_COVERAGE, WHOLE_BASIN};
pub use chain::{Chain, Stages};
pub use continuity::EchoAmount;
pub use gridding::Gridder;
pub use rain_field::{BasinSeries, BasisShare, RainField, ScanSummary};
pub use raster::MeanAndHighest;
pub use timeline::{Heaviest, Timeline};
