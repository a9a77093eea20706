//! A station's annual maxima: how many there are, and how they compare with the design depths.

use hyeto_gauge::MaximaSeries;
use hyeto_gauge::quality::TrendTests;

use crate::{FittedSeries, IdfStudy, PlottedMaximum, StationIdf};

/// The first and the last year with an observed maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct YearSpan {
    /// The first year.
    pub first: i16,
    /// The last year.
    pub last: i16,
}

impl YearSpan {
    /// Finds the span of one series. Returns `None` if it has no year that counts.
    pub fn of_series(series: &MaximaSeries) -> Option<Self> {
        let counted = series.counted_maxima();
        Some(Self {
            first: counted.first()?.year,
            last: counted.last()?.year,
        })
    }

    /// Finds the span of all stations together, each at its measured duration nearest to 24 hours.
    pub fn of_study(study: &IdfStudy) -> Option<Self> {
        let spans: Vec<Self> = study
            .stations
            .iter()
            .filter_map(|idf| Self::of_series(idf.reference().maxima))
            .collect();
        Some(Self {
            first: spans.iter().map(|span| span.first).min()?,
            last: spans.iter().map(|span| span.last).max()?,
        })
    }
}

/// How many of a series' usable years were observed, and how many were filled from neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct YearCounts {
    /// The complete years that the station measured itself.
    pub observed: usize,
    /// The incomplete years that count.
    pub partial: usize,
    /// The years that were filled.
    pub filled: usize,
}

impl YearCounts {
    /// Counts the usable years of a series.
    pub fn of(series: &MaximaSeries) -> Self {
        let observed = series.observed_maxima().count();
        let partial = series.years.iter().filter(|year| year.is_partial()).count();
        let filled = series.infilled_maxima().count();
        Self {
            observed,
            partial,
            filled,
        }
    }

    /// Gives the filled years in percent of the usable ones.
    pub fn filled_pct(self) -> f64 {
        100.0 * self.filled as f64 / (self.observed + self.partial + self.filled) as f64
    }
}

/// Finds the largest usable maximum over all of a station's fitted durations, without any factor.
pub fn largest_maximum_mm(idf: &StationIdf) -> f64 {
    let depths = idf.fitted().flat_map(|series| series.maxima.usable_mm());
    depths.fold(0.0, f64::max)
}

/// Raises a plotted maximum by its series' fixed-interval factor, so that it stands for a sliding
/// window as design depths do.
pub fn sliding_depth_mm(series: &FittedSeries<'_>, maximum: &PlottedMaximum) -> f64 {
    maximum.depth_mm * series.interval_factor
}

/// Reads a fit at any return periods, in years, and applies the fixed-interval factor.
///
/// No depth is below zero. Unlike the design table, these are not raised where curves cross.
pub fn design_depths_mm(series: &FittedSeries<'_>, return_periods: &[f64]) -> Vec<f64> {
    let levels = series.fit.return_levels(return_periods);
    levels
        .into_iter()
        .map(|depth| depth.max(0.0) * series.interval_factor)
        .collect()
}

/// Gives the trend of a station's maxima in mm per decade. It is Sen's slope: the median of the
/// slopes between all pairs of years.
pub fn trend_mm_a_decade(tests: &TrendTests) -> f64 {
    10.0 * tests.slope_mm_a_year
}
