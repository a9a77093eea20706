//! A stretch of a record, such as a month or a year, that is an exact copy of an earlier one.
//!
//! The record cannot show which of the two is the original, so the later is taken as the copy. The
//! limits are hyeto's own choices.

use std::collections::BTreeSet;
use std::ops::Range;

use hyeto_base::time::SECONDS_IN_A_DAY;

use crate::quality::evidence::{Dating, RecordEvidence, RecordFinding};
use crate::wet_steps::WetStep;

/// A copy has at least this many different depths. In real records of coarse resolution, chance
/// repeats stretches with up to four.
const FEWEST_DIFFERENT_DEPTHS: usize = 8;
/// A copy lies at least this many days after its original.
const LEAST_DAYS_APART: i64 = 28;
/// A record in which this share of the wet steps are copies was made so on purpose, as for a test.
const SHARE_OF_A_PATTERN: f64 = 0.4;

/// A wet step with more rain than the two wet steps on each side, from which a match is sought.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    /// The rain of the wet step before it, its own, and that of the one after it.
    units: [u64; 3],
    /// Its place among the wet steps.
    place: usize,
}

/// Finds the stretches whose wet steps repeat those of an earlier stretch, in depth and spacing.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let wet = &evidence.wet.steps;
    let record = evidence.record;
    let mut findings: Vec<RecordFinding> = Vec::new();
    let mut copied = BTreeSet::new();
    for pair in anchors(wet).windows(2) {
        if pair[0].units != pair[1].units || copied.contains(&pair[1].place) {
            continue;
        }
        let lag = wet[pair[1].place].index - wet[pair[0].place].index;
        let seconds = lag as i64 * record.step.seconds();
        if seconds % SECONDS_IN_A_DAY != 0 || seconds < LEAST_DAYS_APART * SECONDS_IN_A_DAY {
            continue;
        }
        let places = matching_places(wet, pair[0].place, pair[1].place);
        let copy = &wet[places.clone()];
        let depths: BTreeSet<u64> = copy.iter().map(|step| step.units).collect();
        if depths.len() >= FEWEST_DIFFERENT_DEPTHS {
            let original = record.time_at(copy[0].index - lag).date();
            findings.push(RecordFinding {
                steps: copy[0].index..copy[copy.len() - 1].index + 1,
                later_steps: Vec::new(),
                dating: Dating::Step,
                rain: None,
                detail: format!("{} wet steps repeat those from {original}", copy.len()),
            });
            copied.extend(places);
        }
    }
    if copied.len() as f64 >= SHARE_OF_A_PATTERN * wet.len() as f64 {
        return Vec::new();
    }
    findings.sort_by_key(|finding| finding.steps.start);
    findings
}

/// Lists the anchors so that those with equal rain are together, in order of time.
fn anchors(wet: &[WetStep]) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    for (first, five) in wet.windows(5).enumerate() {
        let before = five[0].units.max(five[1].units);
        let after = five[3].units.max(five[4].units);
        if five[2].units > before.max(after) {
            anchors.push(Anchor {
                units: [five[1].units, five[2].units, five[3].units],
                place: first + 2,
            });
        }
    }
    anchors.sort_unstable();
    anchors
}

/// Gives the places around `later` whose wet steps equal those around `earlier`.
fn matching_places(wet: &[WetStep], earlier: usize, later: usize) -> Range<usize> {
    let places_apart = later - earlier;
    let lag = wet[later].index - wet[earlier].index;
    let matches = |place: &usize| {
        let original = wet[place - places_apart];
        wet[*place].units == original.units && wet[*place].index == original.index + lag
    };
    let before = (places_apart..later).rev().take_while(matches).count();
    let after = (later..wet.len()).take_while(matches).count();
    later - before..later + after
}
