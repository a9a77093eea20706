//! Summing a log of tips or of totals into regular steps.
//!
//! A log is a logger's table. Each entry holds either the rain of some tips of the bucket, or a
//! running total. The "interval" is the usual time between the readings of a total, and the "step"
//! is that of the record which is made. The limits in this file are hyeto's own rules of thumb.

use std::collections::HashMap;

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, setting};
use hyeto_gauge::{Reading, Station};

use super::daily_reset::{Pair, Total, some_stretch_resets, time_of_reset};
use super::log_entries::{Entry, first_offset};
use super::running_total::increments;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{Arrangement, Layout, WithEvidence};
use crate::gauges::time::{DAY, MINUTE, Steps, one_minute};

/// A gap of more than this many days between two entries is named in a warning.
const LONG_GAP_DAYS: i64 = 180;
/// A total surely starts again each day if it drops at the end of a day this many times in one
/// stretch of the log.
const SURE_DAILY_FALLS: usize = 10;

/// One station's log, in order of time, with the step into which it is summed.
pub(super) struct Log<'a> {
    /// The entries.
    entries: &'a [Entry],
    /// Whether the entries are running totals. If not, they are tips.
    is_total: bool,
    /// The usual time between the readings of a total. None for tips, and for irregular readings.
    interval: Option<Duration>,
    /// Whether the entries have dates alone, which say nothing of any part of a day.
    are_dates: bool,
    /// The step of the record.
    pub step: WithEvidence<Duration>,
}

impl<'a> Log<'a> {
    /// Chooses the step: that of the layout, or else the interval of a total, or else a minute.
    pub fn new(entries: &'a [Entry], layout: &Layout) -> Result<Self, Error> {
        let is_total = layout.arrangement.value == Arrangement::RUNNING_TOTAL;
        let interval = if is_total {
            regular_interval(entries)
        } else {
            None
        };
        let is_midnight = |entry: &Entry| entry.instant.seconds % DAY == 0;
        let are_dates = entries.len() > 1 && entries.iter().all(is_midnight);
        let step = match (&layout.step, interval) {
            (_, None) if are_dates => {
                WithEvidence::inferred(Duration::DAY, "the rows have dates alone")
            }
            (Some(given), _) => given.clone(),
            (None, Some(interval)) => {
                WithEvidence::inferred(interval, "the usual time between readings")
            }
            (None, None) => WithEvidence::assumed(one_minute()),
        };
        if let Some(interval) = interval
            && !step.value.is_multiple_of(interval)
        {
            let cause = message!(
                "is read every {interval}, which does not make up steps of {step}",
                interval,
                step = step.value
            );
            let remedy = message!("Change {step}", step = setting("step"));
            return Err(Error::invalid(cause).with_remedy(remedy));
        }
        Ok(Self {
            entries,
            is_total,
            interval,
            are_dates,
            step,
        })
    }

    /// Sums the log into steps, each of which holds what fell up to and including its end.
    pub fn sum_into_steps(&self) -> Result<Steps, Error> {
        let rain = self.rain_of_entries()?;
        let mut steps = self.dry_steps()?;
        for (index, entry) in self
            .entries
            .iter()
            .enumerate()
            .skip(self.first_index_with_rain())
        {
            let previous = &self.entries[index.saturating_sub(1)];
            let start = self.start_of_step(entry);
            let previous_start = self.start_of_step(previous);
            // Rain between readings that are far apart cannot be given to any one step.
            let spans_steps = self.has_absent_rows(previous, entry) && previous_start < start;
            match rain[index] {
                Some(added) if added == 0.0 || !spans_steps => {
                    add_rain(&mut steps, start, added).map_err(|error| error.at_row(entry.row))?;
                }
                // The rain is unknown, or its step is: all steps since the last entry are missing.
                _ => {
                    let first_unknown = start.min(previous_start + self.step.value.seconds());
                    steps
                        .during(first_unknown..start + 1)
                        .fill(Reading::MISSING);
                }
            }
        }
        steps.set_utc_offset(self.entries.first().and_then(|entry| entry.instant.offset));
        Ok(steps)
    }

    /// Warns of each long gap between entries, because the gap is counted as dry although the
    /// logger may have been out of order. A log with a regular interval needs no warning.
    pub fn warn_of_long_gaps(&self, station: &Station, notices: &mut Notices) {
        if self.interval.is_some() {
            return;
        }
        for pair in self.entries.windows(2) {
            let gap = seconds_between(&pair[0], &pair[1]);
            if gap > LONG_GAP_DAYS * DAY {
                let warning = "A log is silent for half a year or more, which counts as dry";
                let detail = message!(
                    "{days} days, to row {row}",
                    days = gap / DAY,
                    row = pair[1].row
                );
                notices
                    .warn(NoticeKind::Assumed, warning)
                    .with_remedy("If the logger was out, split the file there")
                    .about_with(&station.id, detail);
            }
        }
    }

    /// Gives the index of the first entry that adds rain. That is 0 for tips. It is 1 for a running
    /// total, whose first reading is only the starting value.
    fn first_index_with_rain(&self) -> usize {
        if self.is_total { 1 } else { 0 }
    }

    /// Gives the time at which the step of an entry begins.
    fn start_of_step(&self, entry: &Entry) -> i64 {
        // A daily total stands for the day of its reading, as a daily depth does. Any other entry
        // that is exactly between two steps ends the earlier.
        let time = if self.are_dates || self.interval == Some(Duration::DAY) {
            entry.instant.seconds
        } else {
            entry.instant.seconds - 1
        };
        let step = self.step.value.seconds();
        time.div_euclid(step) * step
    }

    /// Makes the steps that the log covers, all dry.
    fn dry_steps(&self) -> Result<Steps, Error> {
        let step = self.step.value;
        let (mut first, last) = match self.entries.get(self.first_index_with_rain()..) {
            Some(with_rain @ [first, ..]) => {
                let last = &with_rain[with_rain.len() - 1];
                (self.start_of_step(first), self.start_of_step(last))
            }
            // The last step is put before the first, which makes a record without steps.
            _ => (0, -step.seconds()),
        };
        // A total is known from the step after its first reading.
        if let Some(earliest) = self.entries.first() {
            first = first.min(self.start_of_step(earliest) + step.seconds());
        }
        Steps::new(step, first, last, Reading::DRY)
    }

    /// Tells whether two consecutive entries are more than one and a half intervals apart.
    fn has_absent_rows(&self, earlier: &Entry, later: &Entry) -> bool {
        let gap = seconds_between(earlier, later);
        self.interval
            .is_some_and(|interval| 2 * gap > 3 * interval.seconds())
    }

    /// Gives the millimetres that fell up to each entry since the one before. None where unknown.
    fn rain_of_entries(&self) -> Result<Vec<Option<f64>>, Error> {
        if !self.is_total {
            return Ok(self.entries.iter().map(|entry| Some(entry.mm)).collect());
        }
        let restarts = daily_restarts(self.entries)?;
        let totals: Vec<f64> = self.entries.iter().map(|entry| entry.mm).collect();
        let mut rain = increments(&totals, &restarts);
        for (index, pair) in self.entries.windows(2).enumerate() {
            // If rows are absent around a reset, the rain between the last reading and the reset
            // was never recorded. A fall to less than half is taken as a reset.
            let is_reset = restarts[index] || pair[1].mm < pair[0].mm / 2.0;
            if is_reset && self.has_absent_rows(&pair[0], &pair[1]) {
                rain[index] = None;
            }
        }
        // Nothing is known of the rain before the first reading.
        rain.insert(0, None);
        Ok(rain)
    }
}

/// Gives the time from one entry to a later one.
fn seconds_between(earlier: &Entry, later: &Entry) -> i64 {
    later.instant.seconds - earlier.instant.seconds
}

/// Adds rain to the step that begins at a time, unless that step is missing.
fn add_rain(steps: &mut Steps, start: i64, added_mm: f64) -> Result<(), Error> {
    if let [step] = steps.during(start..start + 1)
        && let Some(earlier_mm) = step.mm()
    {
        *step = reading_of(Some(earlier_mm + added_mm))?;
    }
    Ok(())
}

/// Finds the usual time between entries: a gap of a minute or more that occurs at least half as
/// often as there are entries. None if there is no such gap.
fn regular_interval(entries: &[Entry]) -> Option<Duration> {
    let mut counts: HashMap<i64, usize> = HashMap::new();
    for pair in entries.windows(2) {
        *counts
            .entry(seconds_between(&pair[0], &pair[1]))
            .or_default() += 1;
    }
    let mut counts = counts.into_iter();
    let (gap, _) = counts.find(|&(gap, count)| gap >= MINUTE && 2 * count >= entries.len())?;
    Duration::from_seconds(gap)
}

/// Tells for each entry after the first whether a daily reset of the total came before it.
fn daily_restarts(entries: &[Entry]) -> Result<Vec<bool>, Error> {
    // All entries were shifted to the UTC offset of the first. A daily reset follows local time,
    // with its summer time, so the shift is undone here.
    let first_offset = first_offset(entries);
    let in_local_time = |entry: &Entry| Total {
        time: match entry.instant.offset {
            Some(offset) => entry.instant.seconds + i64::from(offset - first_offset),
            None => entry.instant.seconds,
        },
        mm: entry.mm,
    };
    let pair_of = |two: &[Entry]| Pair {
        before: in_local_time(&two[0]),
        after: in_local_time(&two[1]),
    };
    let pairs: Vec<Pair> = entries.windows(2).map(pair_of).collect();
    if let Some(second) = time_of_reset(&pairs) {
        return Ok(pairs.iter().map(|pair| pair.crosses(second)).collect());
    }
    if some_stretch_resets(pairs.iter().copied(), SURE_DAILY_FALLS) {
        let cause = "the total starts again each day, but not always at one time";
        return Err(Error::invalid(cause).with_remedy("Split the file where that time changes"));
    }
    Ok(vec![false; pairs.len()])
}
