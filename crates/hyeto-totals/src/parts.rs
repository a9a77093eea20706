//! Finding the parts of a series that are running totals, where the rest is depths.
//!
//! A long part shows by rising far more often than it falls. A short one has too few rises for that,
//! and shows as a "staircase": values above zero that never fall, and rest on one level after
//! another.

use std::ops::Range;

use crate::climbs::climbs;
use crate::finding::{has_dry_weather, span_of};
use crate::movements::{Move, MoveCounts, Total, is_surely_a_fall, moves_of};
use crate::schedule::DAY;

/// The least weight of a part. It takes 34 rises without a fall, which depths do by chance once in
/// many millions of wet steps.
const LEAST_WEIGHT: f64 = 20.0;
/// The quick test asks for less weight, since it knows the jitter only roughly.
const LEAST_WEIGHT_AT_A_GLANCE: f64 = 15.0;
/// A shorter part may be one storm that grows smoothly.
const SHORTEST_PART_SECONDS: i64 = 10 * DAY;
/// A staircase has at least this many readings.
const FEWEST_STAIR_READINGS: usize = 20;
/// It reaches at least this many levels.
const FEWEST_LEVELS: usize = 5;
/// It rests on at least this many of them.
const FEWEST_RESTING_LEVELS: usize = 3;

/// Finds the ranges of readings that behave as a running total.
pub fn parts_with_totals(totals: &[Total]) -> Vec<Range<usize>> {
    parts_by_moves(totals, &moves_of(totals))
}

/// Tells, in one quick pass, whether [`parts_with_totals`] may find anything.
pub fn may_have_parts(totals: impl Iterator<Item = Total>) -> bool {
    let mut previous_mm = 0.0;
    let mut weight: f64 = 0.0;
    // These are the start and the length of the present run of values that do not fall.
    let mut run_start = 0;
    let mut run_length = 0;
    for Total { time, mm } in totals {
        if !goes_on_stairs(previous_mm, mm) {
            run_start = time;
            run_length = 0;
        }
        run_length += 1;
        if previous_mm > 0.0 && mm > previous_mm {
            weight += Move::Rise.weight();
        } else if is_surely_a_fall(previous_mm, mm) {
            weight = (weight + Move::Fall.weight()).max(0.0);
        }
        if weight >= LEAST_WEIGHT_AT_A_GLANCE || is_long_for_stairs(run_length, time - run_start) {
            return true;
        }
        previous_mm = mm;
    }
    false
}

/// Does the work of [`parts_with_totals`], given the move of each value.
pub(crate) fn parts_by_moves(totals: &[Total], moves: &[Move]) -> Vec<Range<usize>> {
    let weights: Vec<f64> = moves.iter().map(|movement| movement.weight()).collect();
    let mut parts = climbs(&weights, LEAST_WEIGHT);
    parts.retain(|part| {
        let values = &totals[part.clone()];
        let builds_up = MoveCounts::of(moves[part.clone()].iter().copied()).build_up();
        span_of(values) >= SHORTEST_PART_SECONDS && builds_up && has_dry_weather(values)
    });
    parts.extend(staircases(totals));
    joined(parts)
}

/// Finds the ranges of readings that are staircases.
fn staircases(totals: &[Total]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for run in totals.chunk_by(|one, next| goes_on_stairs(one.mm, next.mm)) {
        if is_long_for_stairs(run.len(), span_of(run)) {
            let levels = || run.chunk_by(|one, next| one.mm == next.mm);
            let resting = levels().filter(|level| level.len() > 1).count();
            if levels().count() >= FEWEST_LEVELS && resting >= FEWEST_RESTING_LEVELS {
                found.push(start..start + run.len());
            }
        }
        start += run.len();
    }
    found
}

/// Tells whether a staircase can go on from one value to the next.
fn goes_on_stairs(mm: f64, next_mm: f64) -> bool {
    mm > 0.0 && next_mm >= mm
}

/// Tells whether so many readings, over so many seconds, are enough for a staircase.
fn is_long_for_stairs(readings: usize, seconds: i64) -> bool {
    readings >= FEWEST_STAIR_READINGS && seconds >= SHORTEST_PART_SECONDS
}

/// Puts ranges in order, and joins those that overlap or touch.
fn joined(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_unstable_by_key(|range| range.start);
    let mut all: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match all.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => all.push(range),
        }
    }
    all
}
