//! Annual maxima outside the fences of the Grubbs-Beck test.
//!
//! The test takes the logarithms of the maxima above zero. It puts a limit, or fence, on each side
//! of their mean, at a significance level of 10%. That is for the duration nearest to 24
//! hours. At the others only high outliers are sought, beyond a wider fence, so that testing many
//! durations adds few flags by chance.

use std::ops::RangeInclusive;

use hyeto_extremes::trend::outlier_fences;

use crate::maxima::{MaximaSeries, YearDepth};
use crate::quality::evidence::{NetworkEvidence, Rain, StationFinding};

/// The test needs at least this many maxima above zero.
const FEWEST_MAXIMA: usize = 10;
/// At the other durations, the upper fence is further from the mean by this share of its distance.
/// It is hyeto's own choice, and gives a significance level under 1% for 40 years.
const WIDENING: f64 = 0.3;

/// Finds each station's outliers. A year is flagged at one duration only.
pub(super) fn check_network(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let mut findings = Vec::new();
    for (station, reviewed) in evidence.stations.iter().enumerate() {
        let mut own = outliers(station, reviewed.maxima, 0.0);
        for series in reviewed.other_maxima {
            let mut further = outliers(station, series, WIDENING);
            further.retain(|finding| own.iter().all(|known| known.year != finding.year));
            own.extend(further);
        }
        findings.extend(own);
    }
    findings
}

/// Finds the outliers of one series. A year without rain is not one. With any widening of the upper
/// fence, low outliers are not sought.
fn outliers(station: usize, series: &MaximaSeries, widening: f64) -> Vec<StationFinding> {
    let wet_mm: Vec<f64> = series.wet_mm().collect();
    if wet_mm.len() < FEWEST_MAXIMA {
        return Vec::new();
    }
    let fences = outlier_fences(&wet_mm);
    let accepted = widened(&fences, widening);
    let mut findings = Vec::new();
    for YearDepth { year, depth_mm } in series.observed_maxima() {
        if depth_mm > 0.0 && !accepted.contains(&depth_mm) {
            findings.push(StationFinding {
                station,
                year: Some(year),
                rain: Some(Rain::new(depth_mm, series.duration)),
                detail: format!(
                    "outside the Grubbs-Beck range of {:.1} to {:.1} mm",
                    fences.start(),
                    fences.end()
                ),
            });
        }
    }
    findings
}

/// Moves the upper fence out by a share of its distance from the mean logarithm, and removes the
/// lower one. A share of 0 leaves both as they are.
fn widened(fences: &RangeInclusive<f64>, share: f64) -> RangeInclusive<f64> {
    if share == 0.0 {
        return fences.clone();
    }
    0.0..=fences.end() * (fences.end() / fences.start()).powf(share / 2.0)
}
