//! Stations whose maxima have a trend, a jump, or dependence from year to year.
//!
//! The tests are made beforehand, for the whole network. These checks say which outcomes deserve a
//! flag. A test is significant if its p-value, adjusted for the number of stations, is under 5%.

use crate::quality::evidence::{NetworkEvidence, StationFinding};
use crate::quality::trends::TrendTests;

/// Finds the stations whose Mann-Kendall test is significant.
pub(super) fn trends(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let mut findings = Vec::new();
    for (station, tests) in evidence.trends.iter().enumerate() {
        if tests.mann_kendall.is_significant() {
            let slope = tests.slope_mm_a_year;
            let detail = format!("{slope:+.2} mm a year at {}", tests.duration);
            findings.push(whole_series_finding(station, detail));
        }
    }
    findings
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
