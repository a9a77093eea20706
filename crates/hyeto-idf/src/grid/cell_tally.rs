//! The layout of a tally, and named views of its numbers.
//!
//! A *tally* is what is kept of a grid's values once they are read. It is one flat array, cell
//! after cell, and within a cell year after year. A year has the count of its measured steps, and
//! then its largest depth in mm for each measured duration. A year of a series ends with four
//! numbers that say where its gaps and its wettest step lie. Months count from the year's start.

use super::axis::TimeAxis;

/// The position of the count of measured steps among a year's numbers.
const MEASURED_STEPS: usize = 0;
/// The position of the largest depth of the first duration among a year's numbers.
const FIRST_DEPTH: usize = 1;
/// How many numbers end a year of a series. The positions below count among them.
const SEASONAL_NUMBERS: usize = 4;
/// The position of the months that have a value. The number has one binary digit for each month.
const MONTHS_MEASURED: usize = 0;
/// The position of the months that have a missing value, written in the same way.
const MONTHS_WITH_GAPS: usize = 1;
/// The position of the count of gaps that begin after a value.
const GAPS: usize = 2;
/// The position of the month with the largest depth of the first duration.
const WETTEST_MONTH: usize = 3;

/// Counts the numbers that one cell has for one year, if this many durations are measured.
pub(super) fn year_width(duration_count: usize, axis: &TimeAxis) -> usize {
    match axis.step {
        Some(_) => FIRST_DEPTH + duration_count + SEASONAL_NUMBERS,
        None => FIRST_DEPTH + duration_count,
    }
}

/// The tally of all years for a rectangle of cells.
#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    /// The numbers, cell by cell and row after row.
    pub tally: &'a [f32],
    /// The cells in a row.
    pub columns: usize,
}

/// The tally of one cell in one year.
#[derive(Clone, Copy)]
pub(super) struct YearTally<'a> {
    /// The year's part of the flat array.
    pub numbers: &'a [f32],
}

impl YearTally<'_> {
    /// Gives the count of steps that have a value.
    pub fn measured_steps(self) -> f64 {
        self.numbers[MEASURED_STEPS].into()
    }

    /// Gives the largest depth of the measured duration with this index.
    pub fn largest_mm(self, duration_index: usize) -> f64 {
        self.numbers[FIRST_DEPTH + duration_index].into()
    }

    /// Tells whether a month of a series has a value.
    pub fn is_measured_in(self, month: usize) -> bool {
        self.seasonal(MONTHS_MEASURED) as u32 & (1 << month) != 0
    }

    /// Tells whether a month of a series has a missing value.
    pub fn has_gap_in(self, month: usize) -> bool {
        self.seasonal(MONTHS_WITH_GAPS) as u32 & (1 << month) != 0
    }

    /// Counts the gaps of a series that begin after a value of the same month.
    pub fn gaps(self) -> f64 {
        self.seasonal(GAPS).into()
    }

    /// Gives the month in which a series had its largest depth of the first duration.
    pub fn wettest_month(self) -> usize {
        self.seasonal(WETTEST_MONTH) as usize
    }

    /// Gives one of the numbers that end a year of a series.
    fn seasonal(self, position: usize) -> f32 {
        self.numbers[self.numbers.len() - SEASONAL_NUMBERS + position]
    }
}

/// The tally of one cell in one year, while values are added to it.
pub(super) struct YearTallyMut<'a> {
    /// The year's part of the flat array.
    pub numbers: &'a mut [f32],
}

impl YearTallyMut<'_> {
    /// Counts this many more steps as measured.
    #[inline]
    pub fn add_measured_steps(&mut self, count: usize) {
        self.numbers[MEASURED_STEPS] += count as f32;
    }

    /// Keeps a depth of the measured duration with this index, if it is the largest so far, and
    /// tells whether it is.
    #[inline]
    pub fn keep_if_largest(&mut self, duration_index: usize, depth_mm: f64) -> bool {
        let largest = &mut self.numbers[FIRST_DEPTH + duration_index];
        let is_largest = depth_mm as f32 > *largest;
        *largest = largest.max(depth_mm as f32);
        is_largest
    }

    /// Notes which of some successive steps of one month have a value.
    #[inline]
    pub fn add_to_month(&mut self, month: usize, are_measured: &[bool]) {
        if are_measured.contains(&true) {
            self.mark(MONTHS_MEASURED, month);
        }
        if are_measured.contains(&false) {
            self.mark(MONTHS_WITH_GAPS, month);
            let gaps = are_measured.windows(2).filter(|pair| pair[0] && !pair[1]);
            *self.seasonal(GAPS) += gaps.count() as f32;
        }
    }

    /// Notes the month with the largest depth of the first duration.
    pub fn set_wettest_month(&mut self, month: usize) {
        *self.seasonal(WETTEST_MONTH) = month as f32;
    }

    /// Adds a month to the set of months at this position.
    #[inline]
    fn mark(&mut self, position: usize, month: usize) {
        let months = self.seasonal(position);
        *months = (*months as u32 | (1 << month)) as f32;
    }

    /// Gives one of the numbers that end a year of a series.
    #[inline]
    fn seasonal(&mut self, position: usize) -> &mut f32 {
        &mut self.numbers[self.numbers.len() - SEASONAL_NUMBERS + position]
    }
}
