//! Running the checks that need the maxima of all the analysed stations.

use rayon::prelude::*;

use super::check::Check;
use super::checks::{Entry, NETWORK_CHECKS, NetworkCheck};
use super::evidence::{NetworkEvidence, Reviewed};
use super::flag::{Action, Flag};
use super::options::QualityOptions;
use super::part::Part;
use super::trends::{TrendTests, adjust_for_network};

/// What the checks of a network found.
#[derive(Debug, Clone, PartialEq)]
pub struct Review {
    /// The tests of steadiness of each station, significant or not.
    pub trends: Vec<TrendTests>,
    /// What is suspect. The values are all kept.
    pub flags: Vec<Flag>,
}

/// Runs every check of the analysed stations' maxima, and applies the user's confirmations.
pub fn review(stations: &[Reviewed<'_>], options: &QualityOptions) -> Review {
    let mut trends: Vec<TrendTests> = stations
        .par_iter()
        .map(|reviewed| TrendTests::alone(&reviewed.station.id, reviewed.maxima))
        .collect();
    adjust_for_network(&mut trends);
    let evidence = NetworkEvidence {
        stations,
        trends: &trends,
    };
    let flags = NETWORK_CHECKS
        .iter()
        .flat_map(|group| flags_of_group(group, &evidence))
        .map(|flag| options.judged(flag))
        .collect();
    Review { trends, flags }
}

/// Runs a group of checks, and lists their flags station by station.
fn flags_of_group(group: &[Entry<NetworkCheck>], evidence: &NetworkEvidence<'_>) -> Vec<Flag> {
    let mut by_station = vec![Vec::new(); evidence.stations.len()];
    for entry in group {
        for finding in (entry.find)(evidence) {
            let id = &evidence.stations[finding.station].station.id;
            // The year of a change is only when it happened. Its values are not in doubt.
            let doubted_year = finding.year.filter(|_| entry.check != Check::ChangePoint);
            by_station[finding.station].push(Flag {
                when: finding.year.map_or(String::new(), |year| year.to_string()),
                rain: finding.rain,
                year: finding.year,
                parts: Vec::from_iter(doubted_year.map(Part::Year)),
                ..Flag::new(id, entry.check, Action::Flagged, finding.detail)
            });
        }
    }
    by_station.into_iter().flatten().collect()
}
