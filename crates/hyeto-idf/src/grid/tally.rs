//! The first step: from a stretch of a grid's values to each cell's largest depths, year by year.
//!
//! The rules are those of a gauge. A window belongs to the year of its last step, which must be
//! measured. Its depth is the sum of those of its steps that are measured.
//!
//! A *tally* holds, for each cell and month, the count of measured steps and the largest depth of
//! each duration. It is one flat list: cell after cell, and within a cell year after year. An
//! *input* is an index along the grid's dimension of time, while `plan.input` describes the grid
//! that was read. The *lead* is the number of earlier time steps that the longest window reaches
//! back over.

use std::ops::Range;

use hyeto_gauge::Reading;
use hyeto_gauge::quality::world_record_mm;
use rayon::prelude::*;

use super::axis::GridYear;
use super::cell_tally::PartTallyMut;
use super::plan::{Covering, GridPlan};

/// A thread takes this many cells at a time, and uses the same buffers for all of them.
const CELLS_PER_TASK: usize = 64;

impl GridPlan {
    /// Adds the windows that end on `inputs` to a tally of the years with the indices `years`.
    ///
    /// The tally starts as zeros, and is complete once all inputs of its years are added.
    /// `value(cell, input)` must give the value of each input in
    /// [`with_lead(inputs)`](Self::with_lead). One that is NaN or impossible is missing.
    pub fn tally(
        &self,
        value: impl Fn(usize, usize) -> f64 + Sync,
        inputs: Range<usize>,
        years: Range<usize>,
        tally: &mut [f32],
    ) {
        let rules = MissingValueRules::new(self);
        let conversion = &self.input.conversion;
        let covered = self.with_lead(&inputs);
        let windows = Windows::ending_on(inputs, self);
        let years = &self.input.axis.years[years];
        let year_width = self.tally_width();
        let cell_width = years.len() * year_width;

        let tasks = tally.par_chunks_mut(CELLS_PER_TASK * cell_width);
        tasks.enumerate().for_each(|(task, cells)| {
            let mut rain = RunningRain::with_room_for(&covered);
            let first_cell = task * CELLS_PER_TASK;
            for (cell, cell_tally) in (first_cell..).zip(cells.chunks_mut(cell_width)) {
                if conversion.is_plain() {
                    rain.refill(|input| rules.reading(value(cell, input)));
                } else {
                    // The first input of the lead serves only as the value before the second.
                    let before = |input: usize| value(cell, (input - 1).max(covered.start));
                    rain.refill(|input| {
                        let depth_mm =
                            conversion.depth_mm(input, value(cell, input), || before(input));
                        rules.reading_of_depth(depth_mm)
                    });
                }
                for (year, numbers) in years.iter().zip(cell_tally.chunks_mut(year_width)) {
                    windows.add_to_year(&rain, year, numbers);
                }
            }
        });
    }
}

/// The rules that tell a depth from a missing value.
struct MissingValueRules<'a> {
    /// The factor that turns a value into millimetres.
    to_mm: f64,
    /// The numbers that mark a missing value.
    codes: &'a [f32],
    /// A limit just under the lowest code that could pass for a depth. Most values lie below it,
    /// and so need not be looked up in `codes`. Lower codes are refused as negative depths.
    lowest_code: f64,
    /// A depth between this and zero is dry.
    lowest_dry_mm: f64,
    /// The world record for the time that one value covers, or the grid's own limit if lower.
    most_mm: f64,
}

impl<'a> MissingValueRules<'a> {
    /// Gathers the rules for a grid.
    fn new(plan: &'a GridPlan) -> Self {
        let conversion = &plan.input.conversion;
        let mut lowest_code = f64::INFINITY;
        for code in conversion.missing_codes.iter().copied().map(f64::from) {
            if code * conversion.to_mm > conversion.lowest_dry_mm {
                // The margin allows for the rounding of a value to single precision.
                lowest_code = lowest_code.min(code - 0.001 * code.abs());
            }
        }
        Self {
            to_mm: conversion.to_mm,
            codes: &conversion.missing_codes,
            lowest_code,
            lowest_dry_mm: conversion.lowest_dry_mm,
            most_mm: world_record_mm(plan.input.covering.duration()).min(conversion.highest_mm),
        }
    }

    /// Turns a value into a reading, if all inputs are converted alike. A code is missing.
    #[inline(always)]
    fn reading(&self, value: f64) -> Reading {
        let is_code = value >= self.lowest_code && self.codes.contains(&(value as f32));
        let reading = self.reading_of_depth(value * self.to_mm);
        if is_code { Reading::MISSING } else { reading }
    }

    /// Turns a depth into a reading. It is missing if the depth is NaN, negative, or too large.
    #[inline(always)]
    fn reading_of_depth(&self, depth_mm: f64) -> Reading {
        let is_possible = depth_mm > self.lowest_dry_mm && depth_mm <= self.most_mm;
        match Reading::from_mm(depth_mm.max(0.0)) {
            Some(reading) if is_possible => reading,
            _ => Reading::MISSING,
        }
    }
}

/// One cell's rain over a stretch of inputs, as running totals. The rain of any window is the
/// difference of two of them.
struct RunningRain {
    /// The first input of the stretch. The lists below count from it.
    first_input: usize,
    /// The rain before each input, and then that of all. Like a [`Reading`] it is in whole
    /// millionths of a millimetre, so that differences are exact. A missing step adds nothing.
    totals: Vec<u64>,
    /// Whether each input has a value.
    is_measured: Vec<bool>,
}

impl RunningRain {
    /// Makes the buffers for a stretch of inputs.
    fn with_room_for(inputs: &Range<usize>) -> Self {
        Self {
            first_input: inputs.start,
            totals: vec![0; inputs.len() + 1],
            is_measured: vec![false; inputs.len()],
        }
    }

    /// Gives the largest depth of one of these inputs.
    #[inline(always)]
    fn largest_step_mm(&self, inputs: &Range<usize>) -> f64 {
        let totals = &self.totals[inputs.start - self.first_input..=inputs.end - self.first_input];
        let largest = totals.windows(2).map(|pair| pair[1] - pair[0]).max();
        largest.unwrap_or(0) as f64 / Reading::UNITS_PER_MM
    }

    /// Replaces the rain with that of another cell, given the reading of each input.
    #[inline(always)]
    fn refill(&mut self, reading_of: impl Fn(usize) -> Reading) {
        let mut total = 0;
        let slots = self.totals[1..].iter_mut().zip(&mut self.is_measured);
        for (input, (total_after, is_measured)) in (self.first_input..).zip(slots) {
            let reading = reading_of(input);
            total += reading.known_units();
            *total_after = total;
            *is_measured = reading != Reading::MISSING;
        }
    }
}

/// The sliding windows that end on a stretch of inputs. They are the same for all cells.
struct Windows {
    /// The inputs on which the windows end.
    ends: Range<usize>,
    /// For each measured duration and each end, the window's first input. That is counted from
    /// the start of the lead, as [`RunningRain`] counts.
    starts: Vec<Vec<usize>>,
    /// For each end, whether the file leaves out the step before it.
    follows_absence: Vec<bool>,
}

impl Windows {
    /// Finds the input at which each window starts.
    ///
    /// `step_numbers[input]` counts the time steps from the start of the record. It jumps where the
    /// file leaves times out, and a window then has fewer inputs than steps. So the start is
    /// searched for, and cannot be found by subtracting.
    fn ending_on(ends: Range<usize>, plan: &GridPlan) -> Self {
        let axis = &plan.input.axis;
        let follows_absence = ends.clone().map(|end| axis.follows_absence(end)).collect();
        if let Covering::Window { .. } = plan.input.covering {
            let starts = vec![(0..ends.len()).collect()];
            return Self {
                ends,
                starts,
                follows_absence,
            };
        }
        let numbers_from_lead = &axis.step_numbers[plan.with_lead(&ends).start..];
        let mut starts = Vec::new();
        for steps in plan.window_steps() {
            let start_of = |end: usize| {
                let step_before = axis.step_numbers[end] - steps;
                numbers_from_lead.partition_point(|&number| number <= step_before)
            };
            starts.push(ends.clone().map(start_of).collect());
        }
        Self {
            ends,
            starts,
            follows_absence,
        }
    }

    /// Adds to one cell's tally of a year the windows that end among that year's inputs.
    #[inline(always)]
    fn add_to_year(&self, rain: &RunningRain, year: &GridYear, numbers: &mut [f32]) {
        let part_width = numbers.len() / year.parts.len();
        for (part, numbers) in year.parts.iter().zip(numbers.chunks_mut(part_width)) {
            let ends = part.inputs.start.max(self.ends.start)..part.inputs.end.min(self.ends.end);
            if ends.is_empty() {
                continue;
            }
            let mut tally = PartTallyMut { numbers };
            self.add_depths(rain, &ends, &mut tally);
            if year.parts.len() > 1 {
                tally.add_gaps(self.count_gaps(rain, &ends));
                tally.keep_if_largest_step(rain.largest_step_mm(&ends));
            }
        }
    }

    /// Adds the windows that end on some inputs to the tally of their part of the year.
    #[inline(always)]
    fn add_depths(&self, rain: &RunningRain, ends: &Range<usize>, tally: &mut PartTallyMut<'_>) {
        let first = ends.start - rain.first_input;
        let are_measured = &rain.is_measured[first..first + ends.len()];
        let totals_at_end = &rain.totals[first + 1..];
        tally.add_measured_steps(are_measured.iter().filter(|&&measured| measured).count());

        for (duration_index, starts) in self.starts.iter().enumerate() {
            let starts = &starts[ends.start - self.ends.start..];
            let windows = are_measured.iter().zip(totals_at_end).zip(starts);
            let mut largest = 0;
            for ((&is_measured, total_at_end), &start) in windows {
                if is_measured {
                    largest = largest.max(total_at_end - rain.totals[start]);
                }
            }
            tally.keep_if_largest(duration_index, largest as f64 / Reading::UNITS_PER_MM);
        }
    }

    /// Counts the gaps that end at some inputs: the values whose step follows a missing or an
    /// absent one.
    #[inline(always)]
    fn count_gaps(&self, rain: &RunningRain, ends: &Range<usize>) -> usize {
        let first = ends.start - rain.first_input;
        let follow_absence = &self.follows_absence[ends.start - self.ends.start..][..ends.len()];
        let mut was_measured = first == 0 || rain.is_measured[first - 1];
        let mut gaps = 0;
        for (&is_measured, &follows_absence) in rain.is_measured[first..].iter().zip(follow_absence)
        {
            gaps += usize::from(is_measured && (follows_absence || !was_measured));
            was_measured = is_measured;
        }
        gaps
    }
}
