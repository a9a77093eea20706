//! The "profile" of a column: how its numbers behave.
//!
//! The limits in this file are hyeto's own choices. They are wide, so that a desert and a monsoon
//! both pass for rain.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use hyeto_table::Cell;

use crate::labelled::Table;

/// Fewer numbers than this do not show how a column behaves.
pub(super) const LEAST_NUMBERS: usize = 60;
/// A measurement takes at least this many different values, and a code rarely does.
const LEAST_DIFFERENT: usize = 5;
/// A column of codes has at most this many different ones.
const MOST_CODES: usize = 8;
/// Rain is zero in at least this share of steps, outside the wettest seasons.
const LEAST_DRY_SHARE: f64 = 0.25;
/// A temperature, a humidity or a voltage is zero in less than this share of steps.
const RARE_SHARE: f64 = 0.05;
/// The mean of wet steps is at least this many times their median, because a few are far wetter
/// than the rest. For a temperature, a humidity or a voltage the two are about equal.
const LEAST_SKEW: f64 = 1.25;
/// From step to step, rain changes by at least this share of its mean. Snow on the ground and the
/// sun's radiation change by less.
const LEAST_UNSTEADINESS: f64 = 0.45;
/// A running total rises at least this many times for each time that it falls.
const RISES_FOR_A_FALL: usize = 10;
/// Reading beyond the sample stops this many numbers after the first that differs.
const NUMBERS_READ_ON: usize = 5000;

/// What the rows of a table stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowsAre {
    /// Steps of a record, of which most are dry.
    Steps,
    /// Years, each with its maximum.
    Years,
}

/// The numbers of a column, in the order of its rows. Codes for "missing" are left out.
pub(crate) struct Profile {
    /// The numbers.
    pub numbers: Vec<f64>,
    /// The same numbers in rising order.
    sorted: Vec<f64>,
    /// Whether at least four rows in five have a number.
    is_filled: bool,
}

impl Profile {
    /// Makes the profile of a column in the sample.
    pub fn of(table: &Table, column: usize) -> Self {
        let cells = table.sampled(column);
        let numbers = cells.filter_map(|cell| number_in(table, cell)).collect();
        Self::new(numbers, table.sample.len())
    }

    /// Makes the profile of a column. If the sample shows no more than one value, as it does in a
    /// dry season, the file is read until the column has shown more.
    pub fn reading_on(table: &Table, column: usize) -> Self {
        let sampled = Self::of(table, column);
        if sampled.different() > 1 || !table.is_numeric(column) {
            return sampled;
        }
        // Several rules ask about the same column, and each answer may take a whole pass.
        let cache = table
            .findings
            .numbers_read_on
            .get_or_init(|| vec![OnceLock::new(); table.labels.len()]);
        let numbers = cache[column].get_or_init(|| Self::read_on(table, column, sampled.numbers));
        Self::new(numbers.clone(), numbers.len())
    }

    /// Adds to a column's sampled numbers those that follow its first change.
    fn read_on(table: &Table, column: usize, mut numbers: Vec<f64>) -> Vec<f64> {
        let enough = numbers.len() + NUMBERS_READ_ON;
        let mut has_changed = false;
        // A row that cannot be read is reported later, by the reader of the values.
        let _ = table.each_row(|row| {
            if let Ok(Cell::Number(number)) = row.value(column) {
                has_changed |= numbers.first() != Some(&number);
                if has_changed {
                    numbers.push(number);
                }
            }
            Ok(if numbers.len() < enough {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        });
        numbers
    }

    /// Makes the profile of the numbers that were found in so many rows.
    pub fn new(numbers: Vec<f64>, rows: usize) -> Self {
        let mut sorted = numbers.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let is_filled = 5 * numbers.len() >= 4 * rows;
        Self {
            numbers,
            sorted,
            is_filled,
        }
    }

    /// Counts the different numbers.
    pub fn different(&self) -> usize {
        count_different(&self.sorted)
    }

    /// Gives the share of the numbers that are zero.
    pub fn zero_share(&self) -> f64 {
        let zeros = self.numbers.iter().filter(|&&number| number == 0.0).count();
        zeros as f64 / self.numbers.len().max(1) as f64
    }

    /// Lists the numbers above zero, in rising order.
    pub fn wet(&self) -> &[f64] {
        &self.sorted[self.sorted.partition_point(|&number| number <= 0.0)..]
    }

    /// Tells whether any number has a fraction.
    pub fn has_fractions(&self) -> bool {
        self.numbers.iter().any(|number| number.fract() != 0.0)
    }

    /// Tells whether the column has no more than a few different whole numbers, as codes are.
    pub fn has_few_whole_numbers(&self) -> bool {
        self.different() <= MOST_CODES && !self.has_fractions()
    }

    /// Tells whether the column is often zero, and otherwise takes many values.
    pub fn is_often_dry(&self) -> bool {
        self.zero_share() >= LEAST_DRY_SHARE && self.different() >= LEAST_DIFFERENT
    }

    /// Tells whether most rows have a number of their own, as annual maxima do.
    pub fn seldom_repeats(&self) -> bool {
        self.different() >= LEAST_DIFFERENT && 3 * self.different() > self.numbers.len()
    }

    /// Tells whether the column has every sign of rain: it is often zero, skewed and unsteady.
    pub fn is_surely_rain(&self) -> bool {
        let changes = self
            .numbers
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs());
        let total: f64 = self.wet().iter().sum();
        self.numbers.len() >= LEAST_NUMBERS
            && self.is_often_dry()
            && is_skewed(self.wet())
            && changes.sum::<f64>() >= LEAST_UNSTEADINESS * total
    }

    /// Tells whether the column takes many values, of which none stands out as a storm does.
    pub fn lacks_storms(&self) -> bool {
        self.wet().len() >= LEAST_NUMBERS && self.is_measurement() && !is_skewed(self.wet())
    }

    /// Tells whether the column mostly stays as it is, and otherwise nearly always rises.
    pub fn is_running_total(&self) -> bool {
        let rises = self.count_steps(|before, after| after > before);
        let falls = self.count_steps(|before, after| after < before);
        rises > RISES_FOR_A_FALL * falls && 4 * rises < 3 * self.numbers.len()
    }

    /// Tells whether a long column has one value throughout, which is not zero.
    pub fn is_constant(&self) -> bool {
        self.numbers.len() >= LEAST_NUMBERS && self.different() == 1 && self.numbers[0] != 0.0
    }

    /// Tells whether the column takes many values and often falls, as no code or count of rows or days does.
    pub fn is_measurement(&self) -> bool {
        self.different() >= LEAST_DIFFERENT
            && RISES_FOR_A_FALL * self.count_steps(|before, after| after < before)
                > self.count_steps(|before, after| after > before)
    }

    /// Says why a column of a record cannot be rain. None if it may be.
    pub fn why_not_rain(&self) -> Option<&'static str> {
        if self.numbers.len() < LEAST_NUMBERS || self.is_running_total() {
            return None;
        }
        let negatives = &self.sorted[..self.sorted.partition_point(|&number| number < 0.0)];
        // A gauge may have an unknown code for "missing" in most of the sample.
        let median = self.sorted[self.sorted.len() / 2];
        let at_median = self
            .numbers
            .iter()
            .filter(|&&number| number == median)
            .count();
        let may_be_gap = 2 * at_median > self.numbers.len() && self.zero_share() > 0.0;
        let is_never_dry = self.is_filled && self.zero_share() < RARE_SHARE && !may_be_gap;
        if count_different(negatives) >= LEAST_DIFFERENT && self.zero_share() < LEAST_DRY_SHARE {
            Some("it has many negative values")
        } else if is_never_dry && self.different() < LEAST_DIFFERENT {
            Some("it has the same few values throughout")
        } else if is_never_dry && !is_skewed(self.wet()) {
            Some("it is hardly ever zero, and has no storms")
        } else {
            None
        }
    }

    /// Counts the pairs of successive numbers that pass a test.
    fn count_steps(&self, test: fn(f64, f64) -> bool) -> usize {
        self.numbers
            .windows(2)
            .filter(|pair| test(pair[0], pair[1]))
            .count()
    }
}

/// Reads a cell of the sample as a number. None if it is anything else.
pub(super) fn number_in(table: &Table, cell: &str) -> Option<f64> {
    match table.numbers.read(cell.as_bytes()) {
        Ok(Cell::Number(number)) => Some(number),
        _ => None,
    }
}

/// Gives the mean of some numbers, or zero if there are none.
pub(super) fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len().max(1) as f64
}

/// Counts the different numbers among some that are in rising order.
fn count_different(sorted: &[f64]) -> usize {
    sorted.chunk_by(|a, b| a == b).count()
}

/// Tells whether the mean of some numbers, which are in rising order, is well above their median.
fn is_skewed(sorted: &[f64]) -> bool {
    let median = sorted.get(sorted.len() / 2);
    median.is_some_and(|median| mean(sorted) >= LEAST_SKEW * median)
}
