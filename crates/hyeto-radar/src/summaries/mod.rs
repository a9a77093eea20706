//! Statistics that sum up a result for its reader. No estimate of rain depends on them.
//!
//! A report shows these, and computes nothing about rain itself.

mod errors;
mod histogram;
mod rain;
mod variables;

pub use errors::{AbsoluteErrors, highest_observed_mm_h, residuals_mm_h};
pub use histogram::{Histogram, HistogramClass};
pub use rain::{adjusted_radar_mm, basin_rain, covered_hours, mapped_rain, rain_of_rates};
pub use variables::Variable;
