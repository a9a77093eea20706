//! Loggers that write every step in rain, and otherwise only a "heartbeat": a row at a longer
//! interval, which shows that the logger is working.
//!
//! The limits in this file are hyeto's own rules of thumb.

use hyeto_base::{Error, message, setting};

use super::rows::{ROWS_OF_A_HABIT, TimedRows, gap_in_words, most_common};
use crate::reading::Reading;

impl TimedRows {
    /// Finds the seconds between heartbeats. None unless the rows are closer in many separate
    /// spells, and nearly always beside rain.
    pub(super) fn heartbeat(&self) -> Option<i64> {
        let is_wet = |row: usize| self.columns.iter().any(|one| one[row].known_units() > 0);
        let gap_before = |row: usize| self.times[row] - self.times[row - 1];
        let is_dry_gap = |&row: &usize| !is_wet(row) && !is_wet(row - 1);
        let rows = 1..self.times.len();
        let dry_gaps = Vec::from_iter(rows.clone().filter(is_dry_gap).map(gap_before));
        if dry_gaps.len() < ROWS_OF_A_HABIT {
            return None;
        }
        let heartbeat = most_common(dry_gaps.iter().copied());
        let close = rows.filter(|&row| gap_before(row) < heartbeat);
        let begins_spell = |&row: &usize| row > 1 && gap_before(row - 1) >= heartbeat;
        let beats = dry_gaps.iter().filter(|&&gap| gap == heartbeat).count();
        let is_so = close.clone().filter(begins_spell).count() >= ROWS_OF_A_HABIT / 2
            && 10 * close.clone().filter(is_dry_gap).count() <= close.count()
            && 2 * beats > dry_gaps.len();
        is_so.then_some(heartbeat)
    }

    /// Adds a missing row for each `step` of a silence that is longer than the `heartbeat`.
    pub(super) fn mark_outages(&mut self, heartbeat: i64, step: i64) {
        let mut times = Vec::new();
        let mut lines = Vec::new();
        let mut columns = vec![Vec::new(); self.columns.len()];
        for (row, &time) in self.times.iter().enumerate() {
            let before = times.last().copied().unwrap_or(time);
            if time - before > heartbeat {
                times.extend((before + step..time).step_by(step as usize));
            }
            times.push(time);
            lines.resize(times.len(), self.lines[row]);
            for (marked, readings) in columns.iter_mut().zip(&self.columns) {
                marked.resize(times.len() - 1, Reading::MISSING);
                marked.push(readings[row]);
            }
        }
        self.times = times;
        self.lines = lines;
        self.columns = columns;
    }
}

/// Makes the error that asks whether the steps between heartbeats were dry.
pub(super) fn ask_if_dry_between(heartbeat: i64, step: i64) -> Error {
    let longer = gap_in_words(heartbeat);
    Error::ambiguous(message!(
        "the rows are {shorter} apart in rain, and {longer} apart in dry weather",
        shorter = gap_in_words(step),
        longer = &longer
    ))
    .with_remedy(message!(
        "If the logger writes every step that has rain, add {wet_only}; longer silences stay \
         missing. Otherwise sum the rows with {step}",
        wet_only = setting("wet-only"),
        step = setting("step").to(&longer)
    ))
}
