//! When the values of a variable fell, by its times and their bounds.
//!
//! A *stamp* is the time that stands for a value, and the *gap* is the usual time from one stamp to
//! the next. A value's *width* is the time between its bounds. The tolerances are hyeto's own.

use hyeto_base::Duration;
use hyeto_base::time::SECONDS_IN_A_DAY;

/// Values this far apart are annual. A model's year may have 360 days.
pub(crate) const ANNUAL_GAP: i64 = 350 * SECONDS_IN_A_DAY;
/// A width equals another time if it is within this share of it. That allows for times in single
/// precision, and for bounds that end at 23:59.
const TOLERANCE: f64 = 0.1;
/// At most this share of the values may have a width of their own, as the first and last often do.
const MOST_ODD_WIDTHS: f64 = 0.05;

/// What the stamps mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    /// The file does not say.
    Unstated,
    /// The file has bounds, but they lie far from its times, and were not used.
    StrayBounds,
    /// They are the lower bounds.
    Starts,
    /// They are the upper bounds of running totals, which share their lower bounds.
    EndsOfTotals,
}

/// How the widths of the values compare with the gap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Each value covers the time up to the next, or nothing says otherwise.
    Meeting,
    /// All values have this width in seconds, which is not the gap.
    AllOf(i64),
    /// Many values have another width than the gap, such as this one in seconds.
    ManyOf(i64),
}

/// The times of a variable's values, in seconds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Steps {
    /// The stamp of each value.
    pub stamps: Vec<i64>,
    /// What the stamps mark.
    pub marks: Marks,
    /// The width of each value. It is empty unless the stamps are starts.
    widths: Vec<i64>,
}

impl Steps {
    /// Takes stamps of which nothing more is known.
    pub fn without_bounds(stamps: Vec<i64>) -> Self {
        Self {
            stamps,
            marks: Marks::Unstated,
            widths: Vec::new(),
        }
    }

    /// Takes stamps with two bounds for each, in either order.
    pub(crate) fn with_bounds(stamps: Vec<i64>, bounds: &[i64]) -> Self {
        let pairs = || bounds.chunks_exact(2);
        let starts: Vec<i64> = pairs().map(|pair| pair[0].min(pair[1])).collect();
        let ends: Vec<i64> = pairs().map(|pair| pair[0].max(pair[1])).collect();
        let widths: Vec<i64> = pairs().map(|pair| (pair[1] - pair[0]).abs()).collect();
        let is_near_its_stamp = |index: usize| {
            // A daily value may be stamped with the midnight before its bounds.
            let margin = widths[index].max(1);
            (starts[index] - margin..=ends[index] + margin).contains(&stamps[index])
        };
        if median(&widths) == Some(0) {
            return Self::without_bounds(stamps);
        }
        if starts.len() != stamps.len() || !(0..stamps.len()).all(is_near_its_stamp) {
            return Self {
                marks: Marks::StrayBounds,
                ..Self::without_bounds(stamps)
            };
        }
        let continues_a_total =
            |index: &usize| starts[*index] == starts[index - 1] && ends[*index] > ends[index - 1];
        let continuing = (1..starts.len()).filter(continues_a_total).count();
        if continuing > 0 && 3 * continuing >= starts.len() {
            return Self {
                marks: Marks::EndsOfTotals,
                ..Self::without_bounds(ends)
            };
        }
        Self {
            stamps: starts,
            marks: Marks::Starts,
            widths,
        }
    }

    /// Adds the steps of a later file. Its stamps must mark the same.
    pub fn extend(&mut self, later: Self) {
        self.stamps.extend(later.stamps);
        self.widths.extend(later.widths);
    }

    /// Gives the gap in seconds. Fewer than two different stamps are taken to be a day apart.
    pub fn gap(&self) -> i64 {
        let gaps = self.stamps.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let gaps: Vec<i64> = gaps.filter(|&gap| gap > 0).collect();
        median(&gaps).unwrap_or(SECONDS_IN_A_DAY)
    }

    /// Tells whether the values are a year apart.
    pub fn are_annual(&self) -> bool {
        self.gap() >= ANNUAL_GAP
    }

    /// Compares the widths with the gap.
    pub(crate) fn fit(&self) -> Fit {
        let gap = self.gap();
        let mut odd = self.widths.clone();
        odd.retain(|&width| !covers_the_gap(width, gap));
        let allowed = (MOST_ODD_WIDTHS * self.widths.len() as f64) as usize;
        let Some(width) = median(&odd).filter(|_| odd.len() > allowed) else {
            return Fit::Meeting;
        };
        let others = self.widths.iter().filter(|&&own| !is_about(own, width));
        if others.count() <= allowed {
            Fit::AllOf(width)
        } else {
            Fit::ManyOf(width)
        }
    }
}

/// Tells whether bounds of this width stand for the whole gap.
///
/// A tool that adds up values without bounds may give the first and the last of their stamps as
/// the bounds of the sum. A day of six-hourly values then runs from 00:00 to 18:00. So a width may
/// lack one of three or more equal parts of the gap.
fn covers_the_gap(width: i64, gap: i64) -> bool {
    let lacking = gap - width;
    is_about(width, gap) || (lacking > 0 && gap % lacking == 0 && gap / lacking >= 3)
}

/// Tells whether two lengths of time are the same, within the tolerance.
pub(crate) fn is_about(seconds: i64, other: i64) -> bool {
    (seconds - other).abs() as f64 <= TOLERANCE * other as f64
}

/// Gives the middle one of some numbers, or None if there are none.
fn median(numbers: &[i64]) -> Option<i64> {
    let middle = numbers.len().checked_sub(1)? / 2;
    Some(*numbers.to_vec().select_nth_unstable(middle).1)
}

/// Gives the duration of about this many seconds. Times in fractions of a day are not exact, so it
/// is rounded to whole hours or minutes if it is within 2% of them.
pub(crate) fn duration_near(seconds: i64) -> Duration {
    let rounded = [3600, 60].map(|unit| (seconds + unit / 2) / unit * unit);
    let near = rounded
        .into_iter()
        .find(|whole| 50 * (whole - seconds).abs() < seconds);
    Duration::from_seconds(near.unwrap_or(seconds)).unwrap_or(Duration::DAY)
}
