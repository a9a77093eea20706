//! Tables that list only rain, and leave out the dry steps or leave their cells empty.
//!
//! The limits in this file are hyeto's own rules of thumb.

use std::ops::Range;

use hyeto_base::{Error, message, setting};

use super::rows::TimedRows;
use crate::reading::Reading;

/// This many measured readings are looked at to tell whether dry steps are written.
const READINGS_JUDGED: usize = 5000;
/// A list of rain alone may have one zero to this many wet readings, since a trace is read as zero
/// and days with snow on the ground may be listed too.
const WET_FOR_EACH_DRY: usize = 4;
/// A table is asked about only if it has this many rows.
const LEAST_ROWS: usize = 30;
/// Spells of rain are taken to last at most this many steps on average. Fewer breaks than that
/// allows are outages, and not dry weather.
const LONGEST_MEAN_SPELL: usize = 50;

/// Tells whether the first readings of a column have rain, and hardly a zero.
pub fn lacks_dry_steps(readings: &[Reading]) -> bool {
    let measured = readings
        .iter()
        .filter(|reading| reading.is_measured())
        .take(READINGS_JUDGED);
    let dry = measured
        .clone()
        .filter(|&&reading| reading == Reading::DRY)
        .count();
    WET_FOR_EACH_DRY * dry <= measured.count() - dry
}

/// The empty cells of a column of rain.
#[derive(Debug, Clone, Default)]
pub struct EmptyCells {
    /// The indices of each stretch of rows whose cells are empty.
    stretches: Vec<Range<usize>>,
}

impl EmptyCells {
    /// Adds rows that come after all those added so far.
    pub fn add(&mut self, rows: Range<usize>) {
        match self.stretches.last_mut() {
            Some(last) if last.end == rows.start => last.end = rows.end,
            _ => self.stretches.push(rows),
        }
    }

    /// Adds the empty cells of a later part of the table, which begins with the row `offset`.
    pub fn append(&mut self, later: Self, offset: usize) {
        for rows in later.stretches {
            self.add(offset + rows.start..offset + rows.end);
        }
    }

    /// Counts the cells.
    fn count(&self) -> usize {
        self.stretches.iter().map(Range::len).sum()
    }

    /// Makes the empty cells dry, if they are how this list of rain writes a dry step: they
    /// outnumber its zeros, and lie between its spells of rain. A few stretches mark outages.
    pub fn make_dry_if_usual(&self, readings: &mut [Reading]) {
        let zeros = readings
            .iter()
            .filter(|&&reading| reading == Reading::DRY)
            .count();
        let wet = readings
            .iter()
            .filter(|reading| reading.known_units() > 0)
            .count();
        let stretches = self.stretches.len();
        if stretches > 1 && LONGEST_MEAN_SPELL * stretches >= wet && self.count() > zeros {
            for rows in &self.stretches {
                readings[rows.clone()].fill(Reading::DRY);
            }
        }
    }
}

impl TimedRows {
    /// Refuses rows that have hardly a zero, if a quarter of their steps or more are absent or
    /// empty, in many stretches. `empty` are the empty cells of the first column.
    pub(super) fn refuse_list_of_rain(&self, step: i64, empty: &EmptyCells) -> Result<(), Error> {
        let rows = self.times.len();
        let absent: i64 = self.gaps().map(|gap| gap / step - 1).sum();
        let unwritten = absent as usize + empty.count();
        let steps = absent as usize + rows;
        // Equal gaps in a row are a longer step, and not the weather.
        let mut gaps: Vec<i64> = self.gaps().collect();
        gaps.dedup();
        let stretches = gaps.iter().filter(|&&gap| gap > step).count() + empty.stretches.len();
        let filled = rows.saturating_sub(empty.count());
        let is_scattered = stretches >= LEAST_ROWS / 3 && LONGEST_MEAN_SPELL * stretches >= filled;
        if rows < LEAST_ROWS || 4 * unwritten < steps || !is_scattered {
            return Ok(());
        }
        Err(Error::ambiguous(message!(
            "hardly a value is zero, and {share}% of the steps have no row or an empty cell, so the \
             file seems to list only rain",
            share = 100 * unwritten / steps
        ))
        .with_remedy(message!(
            "If those steps were dry, add {wet_only}. If the gauge stood unread in them, the values \
             are totals of several days or steps, and cannot give design depths",
            wet_only = setting("wet-only")
        )))
    }
}
