//! Finding the parts of a series that are running totals, where the rest is depths.
//!
//! Each move of the values speaks for a total or for depths. The weights are added up along the
//! series, and the sum starts again whenever it is below zero. A part ends where its sum is highest.
//! This is Page's cumulative sum.

use std::ops::Range;

use crate::finding::{has_dry_weather, span_of};
use crate::movements::{Move, MoveCounts, Total, moves_of};
use crate::schedule::DAY;

/// The least weight of a part. It takes 34 rises without a fall, which depths do by chance once in
/// many millions of wet steps.
const LEAST_WEIGHT: f64 = 20.0;
/// A shorter part may be one storm that grows smoothly.
const SHORTEST_PART_SECONDS: i64 = 10 * DAY;

/// Finds the ranges of readings that behave as a running total.
pub fn parts_with_totals(totals: &[Total]) -> Vec<Range<usize>> {
    parts_by_moves(totals, &moves_of(totals))
}

/// Does the work of [`parts_with_totals`], given the move of each value.
pub(crate) fn parts_by_moves(totals: &[Total], moves: &[Move]) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while start < moves.len() {
        let climb = climb_from(moves, start);
        let part = &totals[start..climb.peak];
        let is_long = span_of(part) >= SHORTEST_PART_SECONDS;
        let builds_up = MoveCounts::of(moves[start..climb.peak].iter().copied()).build_up();
        if climb.weight >= LEAST_WEIGHT && is_long && builds_up && has_dry_weather(part) {
            parts.push(start..climb.peak);
        }
        start = climb.end;
    }
    parts
}

/// The course of the sum of weights from one start.
struct Climb {
    /// The highest sum.
    weight: f64,
    /// The index after the last reading at which the sum is that high.
    peak: usize,
    /// The index at which the sum starts again.
    end: usize,
}

/// Adds up the weights from one reading on, until the sum is below zero or far below its peak.
fn climb_from(moves: &[Move], start: usize) -> Climb {
    let mut climb = Climb {
        weight: 0.0,
        peak: start,
        end: start,
    };
    let mut sum = 0.0;
    for movement in &moves[start..] {
        sum += movement.weight();
        climb.end += 1;
        if sum >= climb.weight {
            climb.weight = sum;
            climb.peak = climb.end;
        } else if sum < 0.0 || sum < climb.weight - LEAST_WEIGHT {
            break;
        }
    }
    climb
}
