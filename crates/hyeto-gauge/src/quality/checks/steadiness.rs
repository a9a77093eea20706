//! Stations whose maxima have a trend, a jump, or dependence from year to year.
//!
//! The tests are made beforehand, for the whole network. These checks say which outcomes deserve a
//! flag. A test is significant if its p-value, adjusted for the number of stations, is under 5%.

use hyeto_extremes::trend::false_discovery_rates;
use rayon::prelude::*;

use crate::maxima::MaximaSeries;
use crate::quality::evidence::{NetworkEvidence, Reviewed, StationFinding};
use crate::quality::trends::TrendTests;

/// A trend at a duration other than that nearest to 24 hours must be significant at this false
/// discovery rate, over all such durations of all stations. It is hyeto's own choice.
const RATE_AT_OTHER_DURATIONS: f64 = 0.01;

/// Finds the stations whose Mann-Kendall test is significant at some duration, each only once.
pub(super) fn trends(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let at_other_durations = strongest_other_trends(evidence);
    let mut findings = Vec::new();
    for (station, tests) in evidence.trends.iter().enumerate() {
        let at_reference = tests.mann_kendall.is_significant().then_some(tests);
        if let Some(tests) = at_reference.or(at_other_durations[station].as_ref()) {
            let slope = tests.slope_mm_a_year;
            let detail = format!("{slope:+.2} mm a year at {}", tests.duration);
            findings.push(whole_series_finding(station, detail));
        }
    }
    findings
}

/// Gives each station's most significant trend among its other durations, if it has one.
fn strongest_other_trends(evidence: &NetworkEvidence<'_>) -> Vec<Option<TrendTests>> {
    let tests_at = |reviewed: &Reviewed<'_>| -> Vec<TrendTests> {
        let test = |series: &&MaximaSeries| TrendTests::alone(&reviewed.station.id, series);
        reviewed.other_maxima.iter().map(test).collect()
    };
    let by_station: Vec<Vec<TrendTests>> = evidence.stations.par_iter().map(tests_at).collect();
    let p_value = |tests: &TrendTests| tests.mann_kendall.p_value;
    let p_values: Vec<f64> = by_station.iter().flatten().map(p_value).collect();
    let mut rates = false_discovery_rates(&p_values).into_iter();
    let mut strongest = Vec::new();
    for mut own in by_station {
        own.retain(|_| {
            rates
                .next()
                .is_some_and(|rate| rate < RATE_AT_OTHER_DURATIONS)
        });
        strongest.push(
            own.into_iter()
                .min_by(|a, b| p_value(a).total_cmp(&p_value(b))),
        );
    }
    strongest
}

/// Finds the stations whose Pettitt test is significant.
pub(super) fn change_points(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let mut findings = Vec::new();
    for (station, tests) in evidence.trends.iter().enumerate() {
        if tests.pettitt.is_significant() {
            findings.push(jump_finding(station, tests));
        }
    }
    findings
}

/// Finds the stations whose Wald-Wolfowitz test is significant.
pub(super) fn dependent_years(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let mut findings = Vec::new();
    for (station, tests) in evidence.trends.iter().enumerate() {
        if tests.wald_wolfowitz.is_significant() {
            let detail = "successive years are not independent".to_owned();
            findings.push(whole_series_finding(station, detail));
        }
    }
    findings
}

/// Makes a finding about a station's whole series.
fn whole_series_finding(station: usize, detail: String) -> StationFinding {
    StationFinding {
        station,
        year: None,
        rain: None,
        detail,
    }
}

/// Makes a finding about a station's jump in its median maximum.
fn jump_finding(station: usize, tests: &TrendTests) -> StationFinding {
    let ratio = tests.change_ratio;
    StationFinding {
        station,
        year: Some(tests.change_year),
        rain: None,
        detail: format!("the median of the maxima with rain changes by a factor of {ratio:.2}"),
    }
}
