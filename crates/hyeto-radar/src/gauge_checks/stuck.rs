//! Gauges that give the same depth step after step.
//!
//! A run is a series of successive steps with exactly the same rain. Steady rain gives runs too, so
//! a run is false only if the radar saw the rain change, or if it goes on after the rain has
//! stopped at most other gauges.

use std::ops::Range;

use super::fault::Fault;
use super::series::{RadarDepths, shared_periods};
use crate::ground::GroundGauge;

/// A run must have this many steps, and last longer than [`HOUR`]. An hour's total that was spread
/// evenly over its steps is no fault.
const FEWEST_STEPS: usize = 6;
/// The seconds in an hour.
const HOUR: i64 = 3600;
/// The radar must have seen this many periods of the run to speak against it.
const FEWEST_PERIODS: usize = 4;
/// The rain changed if the radar's wetter periods have this many times the rain of its drier ones.
const CHANGE_FACTOR: f64 = 10.0;
/// Less change speaks against a long run.
const CHANGE_FACTOR_OF_LONG_RUN: f64 = 4.0;
/// A run of this many steps is long.
const STEPS_OF_LONG_RUN: usize = 24;

/// Successive steps with the same rain.
struct Run {
    /// The seconds that they cover.
    times: Range<i64>,
    /// How many they are.
    steps: usize,
    /// The rain of each.
    depth_mm: f64,
}

/// Finds, for each gauge, whether it is stuck at a time that the radar covers.
pub(super) fn find_stuck(gauges: &[GroundGauge], radar: &[RadarDepths]) -> Vec<Option<Fault>> {
    let fault_of = |(gauge, above)| {
        let is_false = |run: &Run| changes(run, gauge, above) || outlasts_the_rain(run, gauges);
        let run = runs_of(gauge, above).into_iter().find(is_false)?;
        Some(Fault::Stuck {
            depth_mm: run.depth_mm,
            steps: run.steps,
        })
    };
    gauges.iter().zip(radar).map(fault_of).collect()
}

/// Tells whether a run is long, and most gauges were dry for an hour of it.
fn outlasts_the_rain(run: &Run, gauges: &[GroundGauge]) -> bool {
    let has_dry_hour = |gauge: &&GroundGauge| {
        let mut starts = run.times.clone().step_by(HOUR as usize);
        starts.any(|start| {
            let end = start + HOUR.max(gauge.step);
            end <= run.times.end && gauge.depth_mm(start..end) == Some(0.0)
        })
    };
    run.steps >= STEPS_OF_LONG_RUN && 2 * gauges.iter().filter(has_dry_hour).count() > gauges.len()
}

/// Lists a gauge's suspect runs of rain that touch a step which the radar saw.
fn runs_of(gauge: &GroundGauge, radar: &RadarDepths) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut end = gauge.start;
    for equal in gauge.depths_mm.chunk_by(|a, b| a == b) {
        let start = end;
        end += equal.len() as i64 * gauge.step;
        let is_suspect = equal[0] > 0.0 && equal.len() >= FEWEST_STEPS && end - start > HOUR;
        let is_seen = || {
            radar
                .seen
                .iter()
                .any(|step| (start..end).contains(&step.start))
        };
        if is_suspect && is_seen() {
            runs.push(Run {
                times: start..end,
                steps: equal.len(),
                depth_mm: equal[0].into(),
            });
        }
    }
    runs
}

/// Tells whether the radar saw the rain change greatly, or stop, during a run.
fn changes(run: &Run, gauge: &GroundGauge, radar: &RadarDepths) -> bool {
    let mut depths_mm: Vec<f64> = shared_periods(gauge, radar, 0)
        .iter()
        .filter(|period| run.times.start <= period.times.start && period.times.end <= run.times.end)
        .map(|period| period.radar_mm)
        .collect();
    if depths_mm.len() < FEWEST_PERIODS {
        return false;
    }
    depths_mm.sort_unstable_by(f64::total_cmp);
    // The driest and the wettest sixth are passed over, since the radar is noisy.
    let passed_over = depths_mm.len() / 6;
    let drier_mm = depths_mm[passed_over];
    let wetter_mm = depths_mm[depths_mm.len() - 1 - passed_over];
    if run.steps >= STEPS_OF_LONG_RUN {
        wetter_mm >= CHANGE_FACTOR_OF_LONG_RUN * drier_mm
    } else {
        wetter_mm >= CHANGE_FACTOR * drier_mm
    }
}
