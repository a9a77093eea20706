//! How years with gaps count, without biasing the design depths.
//!
//! A year's *storm share* is the chance that its maximum fell in the part that was measured. If F is
//! the distribution of the annual maximum, the largest measured depth of a year with the share s
//! has the distribution F^s.
//!
//! 1. [`storm_shares`] finds each year's share from its gaps and from the station's other years.
//!    The year's own rain plays no part.
//! 2. [`whole_year_depths`] turns the measured depths into values that have the distribution F,
//!    which any method can then fit.

mod day_after_blank;
pub(crate) mod dry_blanks;
mod shares;
mod whole_years;

pub(crate) use shares::LEAST_COVERAGE;
pub use shares::{MeasuredMonth, MeasuredYear, shares_by_coverage, storm_shares};
pub use whole_years::{PartOfYear, whole_year_depths};

/// A year is complete, and its status is `observed`, if it has at least this storm share.
pub const COMPLETE_SHARE: f64 = 0.9;
