//! Whether a depth occurs in a record when and how real storms do.
//!
//! Heavy rain keeps to its season, has other rain around it, and does not repeat exactly. A code
//! for an outage does none of these. The limits are hyeto's own choices.

use super::tally::chance_of;
use crate::reading::{total_units, units_to_mm};
use crate::record::Record;
use crate::wet_steps::WetStep;

/// A depth comes in runs if they are on average this many steps long.
const USUAL_RUN_OF_A_CODE: usize = 3;
/// This many of the record's other large steps show how its storms behave.
const STORMS_COMPARED: usize = 100;
/// A depth is unlike those storms if chance would make it so less often than this.
const MOST_CHANCE: f64 = 1e-3;

/// When a depth occurs.
pub(super) struct Occurrences {
    /// How many separate times it occurs. Successive steps count as one time.
    pub times: usize,
    /// How that differs from real storms, in words, if it does.
    pub unlike_storms: Option<&'static str>,
    /// The rain on the two steps beside its first occurrence.
    pub beside_mm: f64,
}

/// Compares the steps that have this many units with the other large steps of a record.
pub(super) fn occurrences(record: &Record, wet: &[WetStep], units: u64) -> Occurrences {
    let (own, mut storms): (Vec<WetStep>, Vec<WetStep>) =
        wet.iter().partition(|step| step.units == units);
    let runs = own.chunk_by(|step, next| next.index == step.index + 1);
    let starts: Vec<WetStep> = runs.map(|run| run[0]).collect();
    storms.sort_unstable_by_key(|step| std::cmp::Reverse(step.units));
    storms.truncate(STORMS_COMPARED);

    let month_of = |step: &WetStep| record.time_at(step.index).month() as usize - 1;
    let mut storms_by_month = [0; 12];
    for storm in &storms {
        storms_by_month[month_of(storm)] += 1;
    }
    let is_out_of_season = |step: &WetStep| storms_by_month[month_of(step)] <= 1;
    let around = |step: &WetStep| record.between(step.index as i64 - 1, step.index as i64 + 2);
    let is_alone = |step: &WetStep| {
        let mut depths = around(step).iter().map(|reading| reading.known_units());
        depths.all(|other| other == 0 || other == step.units)
    };
    let unlike_storms = if own.len() >= USUAL_RUN_OF_A_CODE * starts.len() {
        Some("in runs")
    } else if is_too_often(&starts, &storms, is_out_of_season) {
        Some("also in the dry season")
    } else if is_too_often(&starts, &storms, is_alone) {
        Some("mostly without other rain")
    } else {
        None
    };
    Occurrences {
        times: starts.len(),
        unlike_storms,
        beside_mm: units_to_mm(total_units(around(&own[0])) - units),
    }
}

/// Tells whether something holds for far more of a depth's steps than it does for real storms.
fn is_too_often(own: &[WetStep], storms: &[WetStep], holds: impl Fn(&WetStep) -> bool) -> bool {
    let count_in = |steps: &[WetStep]| steps.iter().filter(|step| holds(step)).count();
    let usual_share = (count_in(storms) + 1) as f64 / (storms.len() + 1) as f64;
    chance_of(count_in(own), usual_share * own.len() as f64) < MOST_CHANCE
}
