//! Tables of maxima in which one duration does not fit the next.
//!
//! A longer window holds a shorter one, so it has at least as much rain, and no more than if the
//! shorter one's rain had lasted throughout. A column that breaks this in most years is in another
//! unit than its neighbour, or holds intensities.

use hyeto_base::message;

use crate::averages::{median, sorted};
use crate::gauge::Measurements;
use crate::maxima::MaximaSeries;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;

/// Two durations are compared if they have this many years in common.
const FEWEST_YEARS: usize = 5;
/// Either rule must be broken by this factor in a usual year. The margin is hyeto's own choice. It
/// allows for a daily gauge beside a recording one, and for fixed beside sliding windows.
const TOLERATED_FACTOR: f64 = 1.5;

/// Finds the first two neighbouring durations of a table that contradict each other.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Maxima(all) = &evidence.gauge.measurements else {
        return None;
    };
    all.windows(2).find_map(|pair| compare(&pair[0], &pair[1]))
}

/// Finds whether the maxima of a longer duration are too small or too large beside a shorter one's.
fn compare(short: &MaximaSeries, long: &MaximaSeries) -> Option<Fault> {
    let ratios = sorted(yearly_ratios(short, long));
    let usual_ratio = median(&ratios)?;
    let most_possible = (long.duration.hours() / short.duration.hours()).ceil();
    let possible = 1.0 / TOLERATED_FACTOR..=most_possible * TOLERATED_FACTOR;
    if ratios.len() < FEWEST_YEARS || possible.contains(&usual_ratio) {
        return None;
    }
    let cause = message!(
        "the maxima of {long} are usually {usual_ratio:.2} times those of {short}, which cannot \
         be, so the two are not in the same unit",
        long = long.duration,
        usual_ratio,
        short = short.duration
    );
    let remedy = "Write each column's own unit in its heading, as in 1h (mm/h) and 24h (in)";
    Some(Fault::new(Check::Rates, cause, remedy))
}

/// Lists, for each year with rain at both durations, the longer one's depth over the shorter's.
fn yearly_ratios(short: &MaximaSeries, long: &MaximaSeries) -> Vec<f64> {
    let long_maxima: Vec<_> = long.observed_maxima().collect();
    let mut ratios = Vec::new();
    for maximum in short.observed_maxima() {
        let found = long_maxima.binary_search_by_key(&maximum.year, |other| other.year);
        if let Ok(index) = found
            && maximum.depth_mm > 0.0
            && long_maxima[index].depth_mm > 0.0
        {
            ratios.push(long_maxima[index].depth_mm / maximum.depth_mm);
        }
    }
    ratios
}
