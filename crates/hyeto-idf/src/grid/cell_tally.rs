//! The layout of a tally, and named views of its numbers.
//!
//! A *tally* is what is kept of a grid's values once they are read. It is one flat array, cell
//! after cell, and within a cell year after year. A year of a series has twelve *parts*, its
//! months, and a year of maxima has one. A part has the count of its measured steps, and then its
//! largest depth in mm for each measured duration. A month ends with two more numbers, by which its
//! gaps are judged.

use super::axis::TimeAxis;

/// The position of the count of measured steps among a part's numbers.
const MEASURED_STEPS: usize = 0;
/// The position of the largest depth of the first duration among a part's numbers.
const FIRST_DEPTH: usize = 1;
/// How far from the end of a month's numbers the count of its gaps lies.
const GAPS_FROM_END: usize = 2;
/// How far from the end the largest depth of a single step lies.
const LARGEST_STEP_FROM_END: usize = 1;

/// Counts the numbers that one cell has for one part of a year, if this many durations are measured.
pub(super) fn part_width(duration_count: usize, axis: &TimeAxis) -> usize {
    match axis.step {
        Some(_) => FIRST_DEPTH + duration_count + GAPS_FROM_END,
        None => FIRST_DEPTH + duration_count,
    }
}

/// Counts the numbers that one cell has for one year.
pub(super) fn year_width(duration_count: usize, axis: &TimeAxis) -> usize {
    axis.years[0].parts.len() * part_width(duration_count, axis)
}

/// The tally of all years for a rectangle of cells.
#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    /// The numbers, cell by cell and row after row.
    pub tally: &'a [f32],
    /// The cells in a row.
    pub columns: usize,
}

/// The tally of one cell in one part of a year.
#[derive(Clone, Copy)]
pub(super) struct PartTally<'a> {
    /// The part's numbers in the flat array.
    pub numbers: &'a [f32],
}

impl PartTally<'_> {
    /// Gives the count of steps that have a value.
    pub fn measured_steps(self) -> f64 {
        self.numbers[MEASURED_STEPS].into()
    }

    /// Gives the largest depth of the measured duration with this index.
    pub fn largest_mm(self, duration_index: usize) -> f64 {
        self.numbers[FIRST_DEPTH + duration_index].into()
    }

    /// Counts the gaps that end in a month.
    pub fn gaps(self) -> f64 {
        self.numbers[self.numbers.len() - GAPS_FROM_END].into()
    }

    /// Gives a month's largest depth of a single step.
    pub fn largest_step_mm(self) -> f64 {
        self.numbers[self.numbers.len() - LARGEST_STEP_FROM_END].into()
    }
}

/// The tally of one cell in one part of a year, while values are added to it.
pub(super) struct PartTallyMut<'a> {
    /// The part's numbers in the flat array.
    pub numbers: &'a mut [f32],
}

impl PartTallyMut<'_> {
    /// Counts this many more steps as measured.
    #[inline]
    pub fn add_measured_steps(&mut self, count: usize) {
        self.numbers[MEASURED_STEPS] += count as f32;
    }

    /// Keeps a depth of the measured duration with this index, if it is the largest so far.
    #[inline]
    pub fn keep_if_largest(&mut self, duration_index: usize, depth_mm: f64) {
        let largest = &mut self.numbers[FIRST_DEPTH + duration_index];
        *largest = largest.max(depth_mm as f32);
    }

    /// Counts this many more gaps that end in a month.
    #[inline]
    pub fn add_gaps(&mut self, count: usize) {
        self.numbers[self.numbers.len() - GAPS_FROM_END] += count as f32;
    }

    /// Keeps the depth of a single step of a month, if it is the largest so far.
    #[inline]
    pub fn keep_if_largest_step(&mut self, depth_mm: f64) {
        let largest = &mut self.numbers[self.numbers.len() - LARGEST_STEP_FROM_END];
        *largest = largest.max(depth_mm as f32);
    }
}
