//! Finding the stretches of a series in which the evidence for something builds up.
//!
//! Each item has a weight, which is above zero if it speaks for that thing. The weights are added up
//! along the series, and the sum starts again whenever it is below zero. A stretch, or "climb", ends
//! where its sum is highest. This is Page's cumulative sum.

use std::ops::Range;

/// Finds the ranges of indices whose weights add up to `least_weight` or more.
pub(crate) fn climbs(weights: &[f64], least_weight: f64) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    while start < weights.len() {
        let climb = climb_from(weights, start, least_weight);
        if climb.weight >= least_weight {
            found.push(start..climb.peak);
        }
        start = climb.end;
    }
    found
}

/// The course of the sum of weights from one start.
struct Climb {
    /// The highest sum.
    weight: f64,
    /// The index after the last item at which the sum is that high.
    peak: usize,
    /// The index at which the sum starts again.
    end: usize,
}

/// Adds up the weights from one item on, until the sum is below zero or far below its peak.
fn climb_from(weights: &[f64], start: usize, largest_drop: f64) -> Climb {
    let mut climb = Climb {
        weight: 0.0,
        peak: start,
        end: start,
    };
    let mut sum = 0.0;
    for weight in &weights[start..] {
        sum += weight;
        climb.end += 1;
        if sum >= climb.weight {
            climb.weight = sum;
            climb.peak = climb.end;
        } else if sum < 0.0 || sum < climb.weight - largest_drop {
            break;
        }
    }
    climb
}
