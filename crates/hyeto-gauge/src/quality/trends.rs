//! Tests of whether the stations' maxima are steady, judged over the whole network at once.
//!
//! Among many steady stations, one in twenty fails a test at the 5% level by chance. So each test's
//! p-values are adjusted for the number of stations, by the method of Benjamini and Hochberg.
//!
//! Steady means without a trend, a jump, or dependence from one year to the next.

use hyeto_base::Duration;
use hyeto_extremes::trend::{Steadiness, false_discovery_rates};

use crate::averages::{median, sorted};
use crate::maxima::MaximaSeries;

/// Among the stations flagged by one test, at most this share is expected to be so by chance.
pub const FALSE_DISCOVERY_RATE: f64 = 0.05;

/// The outcome of one test at one station.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Significance {
    /// The chance of so extreme a statistic if the maxima are steady.
    pub p_value: f64,
    /// That chance adjusted for the number of stations.
    pub q_value: f64,
}

impl Significance {
    /// Gives the outcome at a station that is tested alone, where nothing needs adjusting.
    fn alone(p_value: f64) -> Self {
        Self {
            p_value,
            q_value: p_value,
        }
    }

    /// Tells whether the outcome is significant at the network's false discovery rate.
    pub(super) fn is_significant(self) -> bool {
        self.q_value < FALSE_DISCOVERY_RATE
    }
}

/// The tests of one station's observed maxima.
#[derive(Debug, Clone, PartialEq)]
pub struct TrendTests {
    /// The station's identifier.
    pub station: String,
    /// The duration tested.
    pub duration: Duration,
    /// Sen's slope, which is the median of the slopes between all pairs of years.
    pub slope_mm_a_year: f64,
    /// The test for a trend.
    pub mann_kendall: Significance,
    /// The test for a sudden, lasting change in the size of the maxima.
    pub pettitt: Significance,
    /// The first year after Pettitt's most likely change.
    pub change_year: i16,
    /// The median of the maxima with rain from that year on, divided by the median before. It is 1
    /// if either part has no rain.
    pub change_ratio: f64,
    /// The test for dependence between successive years.
    pub wald_wolfowitz: Significance,
}

impl TrendTests {
    /// Tests one station's series, which has five counted maxima or more, as if it stood alone.
    pub(super) fn alone(station: &str, series: &MaximaSeries) -> Self {
        let observed: Vec<(f64, f64)> = series
            .counted_maxima()
            .into_iter()
            .map(|maximum| (f64::from(maximum.year), maximum.depth_mm))
            .collect();
        let steadiness = Steadiness::new(&observed);
        let (change_year, _depth_mm) = observed[steadiness.change_after];
        Self {
            station: station.to_owned(),
            duration: series.duration,
            slope_mm_a_year: steadiness.slope,
            mann_kendall: Significance::alone(steadiness.trend_p),
            pettitt: Significance::alone(steadiness.change_p),
            change_year: change_year as i16,
            change_ratio: change_ratio(series, steadiness.change_after).unwrap_or(1.0),
            wald_wolfowitz: Significance::alone(steadiness.dependence_p),
        }
    }
}

/// Splits the counted maxima after the first `years_before`, and divides the median of the later
/// part by that of the earlier. Only maxima above zero count, and the answer is None if either part
/// has none.
fn change_ratio(series: &MaximaSeries, years_before: usize) -> Option<f64> {
    let is_wet = |depth_mm: &f64| *depth_mm > 0.0;
    let before = sorted(series.counted_mm().take(years_before).filter(is_wet));
    let after = sorted(series.counted_mm().skip(years_before).filter(is_wet));
    Some(median(&after)? / median(&before)?)
}

/// Adjusts each of the three tests for the number of stations at which it was made.
pub(super) fn adjust_for_network(all: &mut [TrendTests]) {
    adjust(
        all.iter_mut()
            .map(|tests| &mut tests.mann_kendall)
            .collect(),
    );
    adjust(all.iter_mut().map(|tests| &mut tests.pettitt).collect());
    adjust(
        all.iter_mut()
            .map(|tests| &mut tests.wald_wolfowitz)
            .collect(),
    );
}

/// Sets the adjusted values of one test, given its outcomes at all stations.
fn adjust(outcomes: Vec<&mut Significance>) {
    let p_values: Vec<f64> = outcomes.iter().map(|outcome| outcome.p_value).collect();
    for (outcome, q_value) in outcomes.into_iter().zip(false_discovery_rates(&p_values)) {
        outcome.q_value = q_value;
    }
}
