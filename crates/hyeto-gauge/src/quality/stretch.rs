//! Finding the one stretch of time in which a gauge's depths are most unlike its others in size.
//!
//! Each depth gets a score, which is above zero if it is more like the stretch than like the rest.
//! The stretch is the run of successive depths with the greatest sum of scores. The search starts
//! from a crude score, and is repeated with scores that are learned from the stretch found.

use std::collections::HashMap;
use std::ops::Range;

use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};
use jiff::civil::Date;

use super::look::{RainyDay, is_multiple};
use crate::averages::mean;

/// The first search looks for depths that are about this many times the others.
const FIRST_FACTOR: f64 = 4.0;
/// Depths whose logarithms are within a class of this width count as alike in size.
const CLASS_WIDTH: f64 = 0.5;
/// Depths are in about this many classes. Each is counted as holding half a depth more than it
/// does, so that a class with none is unlikely and not impossible.
const CLASSES: f64 = 30.0;
/// Practice changes most often with the year, so a stretch gains this score by beginning or ending
/// there.
const SCORE_OF_A_NEW_YEAR: f64 = 5.0;
/// It gains this score by beginning or ending with a month.
const SCORE_OF_A_NEW_MONTH: f64 = 2.5;

/// Whether a stretch is sought for being larger or smaller than the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// Its depths are larger.
    Larger,
    /// Its depths are smaller.
    Smaller,
}

/// Finds the indices of the successive days whose depths differ most in size from the others.
pub(super) fn most_unlike(days: &[RainyDay], direction: Direction) -> Option<Range<usize>> {
    let sign = match direction {
        Direction::Larger => 1.0,
        Direction::Smaller => -1.0,
    };
    let logs: Vec<f64> = days.iter().map(|day| sign * day.depth_mm.ln()).collect();
    let run_above = |level: f64| best_run(logs.iter().map(|log| log - level), |_| 0.0);
    let first = run_above(mean(logs.iter().copied())? + FIRST_FACTOR.ln() / 2.0);
    let mean_inside = mean(logs[first.clone()].iter().copied())?;
    let mean_outside = mean(outside(&logs, &first))?;
    let second = run_above((mean_inside + mean_outside) / 2.0);
    (!second.is_empty() && second.len() < days.len()).then_some(second)
}

/// Lists the items before and after a stretch.
pub(super) fn outside<T: Copy>(items: &[T], stretch: &Range<usize>) -> impl Iterator<Item = T> {
    let before = &items[..stretch.start];
    let after = &items[stretch.end..];
    before.iter().chain(after).copied()
}

/// Finds the ends of a stretch more exactly. A depth is scored by how much more often depths of its
/// size and rounding occur in the stretch than outside it.
pub(super) fn with_exact_ends(
    days: &[RainyDay],
    stretch: &Range<usize>,
    mm_per_unit: f64,
) -> Range<usize> {
    let classes: Vec<Class> = days.iter().map(|day| Class::of(day, mm_per_unit)).collect();
    let inside = Tally::new(classes[stretch.clone()].iter().copied());
    let rest = Tally::new(outside(&classes, stretch));
    let scores = classes
        .iter()
        .map(|&class| (inside.share(class) / rest.share(class)).ln());
    let exact = best_run(scores, |index| score_of_boundary(days, index));
    if exact.is_empty() || exact.len() == days.len() {
        return stretch.clone();
    }
    exact
}

/// Gives the day on which practice probably changed, if it changed just before the wet day at this
/// index. That is the first of a year or month, if one lies between the two wet days.
pub(super) fn day_of_change(days: &[RainyDay], index: usize) -> Date {
    let previous = date_of(days[index - 1].number);
    let wet_day = date_of(days[index].number);
    let starts = [wet_day.first_of_year(), wet_day.first_of_month()];
    let between = starts.into_iter().find(|&start| start > previous);
    between.unwrap_or(wet_day)
}

/// Gives the date of a day that is counted from the start of 1970.
pub(super) fn date_of(day_number: i64) -> Date {
    clock_time(day_number * SECONDS_IN_A_DAY).date()
}

/// Scores a stretch for beginning or ending just before the day at this index.
fn score_of_boundary(days: &[RainyDay], index: usize) -> f64 {
    if index == 0 || index == days.len() {
        return SCORE_OF_A_NEW_YEAR;
    }
    let day = day_of_change(days, index);
    if day == day.first_of_year() {
        SCORE_OF_A_NEW_YEAR
    } else if day == day.first_of_month() {
        SCORE_OF_A_NEW_MONTH
    } else {
        0.0
    }
}

/// Finds the run of successive scores with the greatest sum. `boundary` gives a further score for
/// beginning or ending just before an index.
pub(super) fn best_run(
    scores: impl Iterator<Item = f64>,
    boundary: impl Fn(usize) -> f64,
) -> Range<usize> {
    let mut best = 0..0;
    let mut best_sum = f64::NEG_INFINITY;
    // These are the start and the sum of the best run that reaches the present score.
    let mut start = 0;
    let mut sum = boundary(0);
    for (index, score) in scores.enumerate() {
        sum += score;
        let next_boundary = boundary(index + 1);
        if sum + next_boundary > best_sum {
            best_sum = sum + next_boundary;
            best = start..index + 1;
        }
        if next_boundary > sum {
            start = index + 1;
            sum = next_boundary;
        }
    }
    best
}

/// Depths that are alike in size and in rounding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    /// The logarithm of the depth, in widths of a class.
    size: i32,
    /// Whether the file wrote the depth as a whole number.
    is_whole: bool,
    /// Whether the file wrote it with at most one decimal.
    is_in_tenths: bool,
}

impl Class {
    /// Finds the class of a day's depth.
    fn of(day: &RainyDay, mm_per_unit: f64) -> Self {
        let number = day.depth_mm / mm_per_unit;
        Self {
            size: (number.ln() / CLASS_WIDTH).round() as i32,
            is_whole: is_multiple(number, 1.0),
            is_in_tenths: is_multiple(number, 0.1),
        }
    }
}

/// How many of some depths are in each class.
#[derive(Default)]
struct Tally {
    /// The count of each class that has any.
    counts: HashMap<Class, f64>,
    /// The count of all.
    total: f64,
}

impl Tally {
    /// Counts depths by their classes.
    fn new(classes: impl Iterator<Item = Class>) -> Self {
        let mut tally = Self::default();
        for class in classes {
            *tally.counts.entry(class).or_default() += 1.0;
            tally.total += 1.0;
        }
        tally
    }

    /// Estimates the chance that such a depth is in this class.
    fn share(&self, class: Class) -> f64 {
        let count = self.counts.get(&class).copied().unwrap_or(0.0);
        (count + 0.5) / (self.total + 0.5 * CLASSES)
    }
}
