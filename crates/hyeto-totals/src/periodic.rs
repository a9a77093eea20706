//! Totals of several steps that stand on one step of each period, in a record of finer steps.
//!
//! The number of steps in a period is its "width". The steps between the totals may be empty, as when
//! an hourly column was filled only every six hours. Or they may hold their own rain, which the total
//! then counts again. A total that exactly repeats the rain of the steps beside it is an "echo".
//!
//! A quick look proposes widths, from wet steps or echoes that are evenly spaced. Only then are the
//! periods weighed.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::climbs::climbs;
use crate::schedule::DAY;

/// A width is proposed if this many successive gaps between wet steps are multiples of it.
const GAPS_THAT_PROPOSE: usize = 10;
/// The same for the gaps between echoes, which are far rarer in true rain.
const ECHO_GAPS_THAT_PROPOSE: usize = 5;
/// The weight of a gap or a period that fits. It is the same for any width, since showers that keep
/// to one hour of the afternoon fit a width of a day far more often than by chance.
const FIT_WEIGHT: f64 = 1.0;
/// The weight of a gap that fits a width of two, as every second one does by chance.
const EVEN_GAP_WEIGHT: f64 = 0.6;
/// The weight of one that does not fit. More than five in six must therefore fit.
const MISFIT_WEIGHT: f64 = -5.0;
/// The least weight of a stretch.
const LEAST_WEIGHT: f64 = 20.0;
/// A shorter stretch may be a design storm, or steady rain that tips a bucket at even intervals.
const SHORTEST_STRETCH_SECONDS: i64 = 10 * DAY;
/// A stretch must have this many different depths. Single tips say little.
const FEWEST_DEPTHS: usize = 10;
/// An echo is the sum of at least this many wet steps. Two equal steps are common in true rain.
const FEWEST_TERMS: usize = 2;
/// An echo may differ from its sum by this share, because of how numbers are stored.
const STORAGE_ERROR: f64 = 1e-4;
/// A total has at least this share of its period's other rain. The rest may be lost in rounding.
const LEAST_SHARE_OF_SUM: f64 = 0.8;

/// A step of a record in which rain was measured.
pub trait Wet {
    /// Gives its index in the record.
    fn index(&self) -> usize;
    /// Gives its rain, as a whole number of any small unit.
    fn units(&self) -> u64;
}

/// A stretch of a record in which one step of each period holds the period's total.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeriodicTotals {
    /// The indices of its steps. They may reach past the record's end.
    pub steps: Range<usize>,
    /// The number of steps in a period.
    pub width: usize,
    /// Whether the other steps hold their own rain. Otherwise they are dry or missing.
    pub is_beside_depths: bool,
}

/// The step of a period on which its total stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// It is the last.
    Last,
    /// It is the first.
    First,
}

/// Steps that are evenly spaced.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spacing {
    /// The number of steps from one to the next.
    width: usize,
    /// The index of the first such step in a record.
    first: usize,
}

/// Finds the stretches with such totals, in order of time, given a record's wet steps.
///
/// Totals beside depths are sought only for periods of up to a day.
pub fn periodic_totals(wet: &[impl Wet], step_seconds: i64) -> Vec<PeriodicTotals> {
    let mut proposed = Vec::new();
    let spacings = spacings_of(wet, Wet::index, GAPS_THAT_PROPOSE);
    let mut widths: BTreeSet<usize> = spacings.map(|spacing| spacing.width).collect();
    widths.retain(|&width| keeps_to_the_clock(width as i64 * step_seconds));
    for width in widths {
        proposed.extend(totals_alone(wet, width));
    }
    let widest = (DAY / step_seconds) as usize;
    if widest > FEWEST_TERMS {
        for (place, spacing) in spacings_of_echoes(wet, widest) {
            proposed.extend(totals_beside_depths(wet, spacing, place));
        }
    }
    proposed.retain(|stretch| is_telling(stretch, wet, step_seconds));
    without_repeats(proposed)
}

/// Tells whether a period is whole days or an even part of a day, as one between readings is.
fn keeps_to_the_clock(seconds: i64) -> bool {
    seconds % DAY == 0 || DAY % seconds == 0
}

/// Cuts items into groups with this many gaps, and gives the spacing of each group that has one.
fn spacings_of<T>(
    items: &[T],
    index_of: impl Fn(&T) -> usize,
    gaps: usize,
) -> impl Iterator<Item = Spacing> {
    items.chunks_exact(gaps + 1).filter_map(move |group| {
        let mut width = 0;
        for pair in group.windows(2) {
            let mut gap = index_of(&pair[1]) - index_of(&pair[0]);
            // This is Euclid's way to the greatest common divisor.
            while gap > 0 {
                (width, gap) = (gap, width % gap);
            }
            if width <= 1 {
                return None;
            }
        }
        let first = index_of(&group[0]) % width;
        Some(Spacing { width, first })
    })
}

/// Finds the stretches in which the gaps between wet steps are multiples of a width. The hour or the
/// day of reading may change now and then.
fn totals_alone(wet: &[impl Wet], width: usize) -> Vec<PeriodicTotals> {
    let fit_weight = if width == 2 {
        EVEN_GAP_WEIGHT
    } else {
        FIT_WEIGHT
    };
    let mut weights = Vec::with_capacity(wet.len());
    for pair in wet.windows(2) {
        let fits = (pair[1].index() - pair[0].index()).is_multiple_of(width);
        weights.push(if fits { fit_weight } else { MISFIT_WEIGHT });
    }
    let stretch_of = |gaps: Range<usize>| PeriodicTotals {
        steps: (wet[gaps.start].index() + 1).saturating_sub(width)..wet[gaps.end].index() + 1,
        width,
        is_beside_depths: false,
    };
    let found = climbs(&weights, LEAST_WEIGHT);
    found.into_iter().map(stretch_of).collect()
}

/// Lists the spacings that echoes keep, for periods of up to `widest` steps.
fn spacings_of_echoes(wet: &[impl Wet], widest: usize) -> BTreeSet<(Place, Spacing)> {
    let mut closing = Vec::new();
    let mut opening = Vec::new();
    for (position, step) in wet.iter().enumerate() {
        if is_echo(step, wet[..position].iter().rev(), widest) {
            closing.push(step.index());
        }
        if is_echo(step, wet[position + 1..].iter(), widest) {
            opening.push(step.index());
        }
    }
    let mut found = BTreeSet::new();
    for (place, echoes) in [(Place::Last, closing), (Place::First, opening)] {
        for spacing in spacings_of(&echoes, |&index| index, ECHO_GAPS_THAT_PROPOSE) {
            if (FEWEST_TERMS + 1..=widest).contains(&spacing.width) {
                found.insert((place, spacing));
            }
        }
    }
    found
}

/// Tells whether a step has just the sum of some wet steps on one side of it, given nearest first.
fn is_echo<'a, W: Wet + 'a>(step: &W, beside: impl Iterator<Item = &'a W>, widest: usize) -> bool {
    let error = (STORAGE_ERROR * step.units() as f64) as u64;
    let mut sum = 0;
    for (terms, other) in (1..).zip(beside) {
        if other.index().abs_diff(step.index()) >= widest {
            return false;
        }
        sum += other.units();
        if sum + error >= step.units() {
            return terms >= FEWEST_TERMS && sum <= step.units() + error;
        }
    }
    false
}

/// Finds the stretches in which the steps of a spacing have at least the other rain of their periods.
fn totals_beside_depths(wet: &[impl Wet], spacing: Spacing, place: Place) -> Vec<PeriodicTotals> {
    let Spacing { width, first } = spacing;
    // With this shift, each period begins at a multiple of the width.
    let shift = width - first - usize::from(place == Place::Last);
    let period_of = |index: usize| (index + shift) / width;
    let mut periods = Vec::new();
    let mut weights = Vec::new();
    for steps in wet.chunk_by(|one, next| period_of(one.index()) == period_of(next.index())) {
        let booked = steps.iter().find(|step| step.index() % width == first);
        let total = booked.map_or(0, Wet::units);
        let others = steps.iter().map(Wet::units).sum::<u64>() - total;
        if others > 0 {
            let fits = total as f64 >= LEAST_SHARE_OF_SUM * others as f64;
            periods.push(period_of(steps[0].index()));
            weights.push(if fits { FIT_WEIGHT } else { MISFIT_WEIGHT });
        }
    }
    let start_of = |period: usize| (period * width).saturating_sub(shift);
    let stretch_of = |run: Range<usize>| PeriodicTotals {
        steps: start_of(periods[run.start])..start_of(periods[run.end - 1] + 1),
        width,
        is_beside_depths: true,
    };
    let found = climbs(&weights, LEAST_WEIGHT);
    found.into_iter().map(stretch_of).collect()
}

/// Tells whether a stretch is long enough, and has enough different depths, to be believed.
fn is_telling(stretch: &PeriodicTotals, wet: &[impl Wet], step_seconds: i64) -> bool {
    let start = wet.partition_point(|step| step.index() < stretch.steps.start);
    let end = wet.partition_point(|step| step.index() < stretch.steps.end);
    let depths: BTreeSet<u64> = wet[start..end].iter().map(Wet::units).collect();
    let seconds = stretch.steps.len() as i64 * step_seconds;
    seconds > SHORTEST_STRETCH_SECONDS && depths.len() >= FEWEST_DEPTHS
}

/// Puts stretches in order of time, and joins those that overlap.
///
/// Totals of six hours also fit widths of two and three. So of two that overlap, the wider tells what
/// both are, unless it is far shorter.
fn without_repeats(mut stretches: Vec<PeriodicTotals>) -> Vec<PeriodicTotals> {
    stretches.sort_by_key(|stretch| stretch.steps.start);
    let mut all: Vec<PeriodicTotals> = Vec::new();
    for stretch in stretches {
        match all.last_mut() {
            Some(last) if stretch.steps.start < last.steps.end => {
                let steps = last.steps.start..last.steps.end.max(stretch.steps.end);
                let is_better = if stretch.width > last.width {
                    10 * stretch.steps.len() >= 9 * steps.len()
                } else {
                    10 * last.steps.len() < 9 * steps.len()
                };
                if is_better {
                    *last = stretch;
                }
                last.steps = steps;
            }
            _ => all.push(stretch),
        }
    }
    all
}
