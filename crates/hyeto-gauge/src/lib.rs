//! Rain-gauge records: annual maxima, quality checks, infill and maps.
//!
//! A [`Gauge`] is a [`Station`] with a [`Record`] of every step, or with only its annual maxima.
//! The work on gauges goes in this order:
//!
//! 1. [`quality::screen`] sets gross errors aside.
//! 2. [`Gauge::find_maxima`] finds the annual maxima. [`annual_maxima`] takes both these steps.
//! 3. [`network::Network`] puts the maxima of all stations on one axis of years.
//! 4. [`infill`] estimates missing years, and [`quality::review`] flags what is suspect.
//! 5. [`spatial`] spreads the stations' results over a map.
//!
//! Depths are in millimetres, intensities in millimetres an hour and distances in kilometres.
//! Nothing here opens a file or prints.

mod averages;
mod calendar;
pub mod climate;
pub mod completeness;
mod extraction;
mod gauge;
pub mod infill;
mod interval_factor;
pub mod maxima;
pub mod network;
pub mod peaks;
mod provenance;
pub mod quality;
mod reading;
mod record;
mod season;
mod silences;
mod similarity;
pub mod simulate;
mod sliding;
pub mod spatial;
mod station;
mod summary;
pub mod timed_rows;
pub mod totals;
mod unit;
mod wet_steps;
mod year_start;

pub use climate::{AnnualTotal, Climate, WettestDay};
pub use extraction::annual_maxima;
pub use gauge::{Gauge, GaugeMaxima, Measurements};
pub use hyeto_base::places::Position;
pub use hyeto_base::time::{MONTH_NAMES, clock_time, midnight};
pub use hyeto_base::{Duration, WrittenDuration};
pub use interval_factor::IntervalFactor;
pub use maxima::{AnnualMaximum, MaximaSeries, YearDepth, YearStatus};
pub use peaks::PEAKS_A_YEAR;
pub use provenance::{Grounds, Provenance};
pub use reading::Reading;
pub use record::Record;
pub use season::Season;
pub use similarity::{Similarity, SimilarityPoint, StationPair};
pub use station::Station;
pub use summary::{MaximaSummary, RecordSummary, Summary, WettestStep};
pub use unit::DepthUnit;
pub use wet_steps::{WetStep, WetSteps, Window};
pub use year_start::YearStart;
