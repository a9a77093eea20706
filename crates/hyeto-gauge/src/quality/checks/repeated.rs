//! The same large value step after step, as a stuck gauge or a copied cell gives.
//!
//! A run is a series of successive steps with exactly the same rain. The limits are hyeto's own
//! choices.

use hyeto_base::Duration;

use crate::quality::evidence::{Dating, Rain, RecordEvidence, RecordFinding};
use crate::wet_steps::WetStep;

/// The limits that a run must reach to be suspect.
struct RunLimits {
    /// The fewest steps in the run.
    steps: usize,
    /// The least rain in each step.
    depth_mm: f64,
}

/// The limits for a record of days or longer steps.
const DAILY: RunLimits = RunLimits {
    steps: 3,
    depth_mm: 10.0,
};
/// The limits for a record of shorter steps, where steady rain gives equal values more often.
const SUBDAILY: RunLimits = RunLimits {
    steps: 6,
    depth_mm: 5.0,
};

/// A record needs this many wet steps of other depths to show that a run is false.
const FEWEST_OTHER_STEPS: usize = 100;
/// A run is false if chance gives so many steps this large in a row less often than this. In 160
/// real records, no run of rain has a chance under one in 10,000.
const STUCK_CHANCE: f64 = 1e-6;
/// A run of smaller values is false if it has this many steps, lasts a day, and adds up to
/// [`STUCK_TOTAL_MM`].
const STUCK_STEPS: usize = 12;
/// The least rain in such a run.
const STUCK_TOTAL_MM: f64 = 100.0;
/// With more suspect runs than this, a record was made by dividing totals evenly among steps.
const MOST_STUCK_RUNS: usize = 30;

/// Finds the runs that no rain could have left.
pub(super) fn stuck_runs(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let runs = suspect_runs(evidence);
    let stuck = runs
        .iter()
        .filter(|run| is_stuck(run, runs.len(), evidence));
    stuck.map(|run| finding_of(run, evidence)).collect()
}

/// Finds the other long runs of equal, large steps.
pub(super) fn doubtful_runs(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let runs = suspect_runs(evidence);
    let doubtful = runs
        .iter()
        .filter(|run| is_large(run, evidence) && !is_stuck(run, runs.len(), evidence));
    doubtful.map(|run| finding_of(run, evidence)).collect()
}

/// Lists the runs that are large or lasting.
fn suspect_runs<'a>(evidence: &RecordEvidence<'a>) -> Vec<&'a [WetStep]> {
    let runs = evidence.wet.steps.chunk_by(is_repeated_by);
    runs.filter(|run| is_large(run, evidence) || is_lasting(run, evidence))
        .collect()
}

/// Tells whether a run reaches the limits for its record's step.
fn is_large(run: &[WetStep], evidence: &RecordEvidence<'_>) -> bool {
    let is_daily = evidence.record.step >= Duration::DAY;
    let limits = if is_daily { DAILY } else { SUBDAILY };
    run.len() >= limits.steps && run[0].depth_mm() >= limits.depth_mm
}

/// Tells whether a run goes on for so long that even small values make a large storm.
fn is_lasting(run: &[WetStep], evidence: &RecordEvidence<'_>) -> bool {
    run.len() >= STUCK_STEPS
        && run.len() as f64 * evidence.record.step.hours() > Duration::DAY.hours()
        && run.len() as f64 * run[0].depth_mm() >= STUCK_TOTAL_MM
}

/// Tells whether one of a record's `run_count` suspect runs is false.
fn is_stuck(run: &[WetStep], run_count: usize, evidence: &RecordEvidence<'_>) -> bool {
    let wet = &evidence.wet.steps;
    let others = wet.iter().filter(|step| step.units != run[0].units).count();
    if others < FEWEST_OTHER_STEPS || run_count > MOST_STUCK_RUNS {
        return false;
    }
    let larger = wet.iter().filter(|step| step.units > run[0].units).count();
    let share = (larger + 1) as f64 / others as f64;
    // Two equal steps happen, so only the further repeats count.
    is_lasting(run, evidence) || share.powf(run.len() as f64 - 2.0) < STUCK_CHANCE
}

/// Describes a run as a finding.
fn finding_of(run: &[WetStep], evidence: &RecordEvidence<'_>) -> RecordFinding {
    let first = run[0];
    RecordFinding {
        steps: first.index..first.index + run.len(),
        later_steps: Vec::new(),
        dating: Dating::Step,
        rain: Some(Rain::new(first.depth_mm(), evidence.record.step)),
        detail: format!("the same value {} times in a row", run.len()),
    }
}

/// Tells whether the next wet step follows at once, with the same rain.
fn is_repeated_by(step: &WetStep, next: &WetStep) -> bool {
    next.index == step.index + 1 && next.units == step.units
}
