//! Summing a log of tips or of totals into regular steps.
//!
//! A log is a logger's table. Each entry holds either the rain of some tips of the bucket, or a
//! running total. The "interval" is the usual time between the readings of a total, and the "step"
//! is that of the record which is made. The limits in this file are hyeto's own rules of thumb.

use std::collections::HashMap;

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, setting};
use hyeto_gauge::totals::{Total, gains, shortest_step};
use hyeto_gauge::{Reading, Station};

use super::log_entries::Entry;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{Arrangement, Layout, WithEvidence};
use crate::gauges::time::{DAY, MINUTE, Steps, one_minute};

/// A gap of more than this many days between two entries is named in a warning.
const LONG_GAP_DAYS: i64 = 180;
/// The usual steps of records, in minutes, the longest first.
const USUAL_MINUTES: [i64; 7] = [360, 180, 60, 30, 15, 10, 5];
/// Fewer times than this may all lie on a usual step by chance.
const FEWEST_STAMPS: usize = 20;

/// One station's log, in order of time, with the step into which it is summed.
pub(super) struct Log<'a> {
    /// The entries.
    entries: &'a [Entry],
    /// Whether the entries are running totals. If not, they are tips.
    is_total: bool,
    /// The usual time between the readings of a total. None for tips, and for irregular readings.
    interval: Option<Duration>,
    /// Whether a total is read at irregular times, and too seldom to show when each tip fell.
    is_sparse: bool,
    /// Whether steps without a row are known to be dry.
    is_wet_only: bool,
    /// The seconds by which the steps begin after those of the clock.
    delay: i64,
    /// Whether an entry that is exactly between two steps begins the later one.
    begins_steps: bool,
    /// The step of the record.
    pub step: WithEvidence<Duration>,
}

impl<'a> Log<'a> {
    /// Chooses the step: that of the layout, or else the one that the times allow.
    pub fn new(entries: &'a [Entry], layout: &Layout) -> Result<Self, Error> {
        let is_total = layout.arrangement.value == Arrangement::RUNNING_TOTAL;
        let interval = is_total.then(|| regular_interval(entries)).flatten();
        let is_midnight = |entry: &Entry| entry.instant.seconds % DAY == 0;
        let are_dates = entries.len() > 1 && entries.iter().all(is_midnight);
        let mut step = step_of_times(entries, interval, are_dates);
        let is_wet_only = layout.is_wet_only() && !has_dry_rows(entries);
        let is_irregular_total = is_total && interval.is_none() && !is_wet_only;
        let shortest = is_irregular_total
            .then(|| shortest_step(&totals_of(entries), step.value))
            .flatten();
        if let Some(shortest) = shortest {
            let reason = "in rain, the readings are up to about so far apart";
            step = WithEvidence::inferred(shortest, reason);
        }
        if let Some(given) = &layout.step
            && (interval.is_some() || !are_dates)
        {
            require_long_enough(given.value, interval, shortest)?;
            step = given.clone();
        }
        // A daily value stands for the day of its stamp, as a daily depth does.
        let is_daily = are_dates || interval == Some(Duration::DAY);
        let subdaily = interval.filter(|&interval| interval < Duration::DAY);
        Ok(Self {
            delay: subdaily.map_or(0, |interval| usual_delay(entries, interval)),
            begins_steps: is_daily || layout.stamps_mark_starts(),
            entries,
            is_total,
            interval,
            is_sparse: shortest.is_some(),
            is_wet_only,
            step,
        })
    }

    /// Sums the log into steps, each of which holds what fell up to and including its end.
    pub fn sum_into_steps(&self) -> Result<Steps, Error> {
        let rain = self.rain_of_entries();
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
        let time = entry.instant.seconds - self.delay - i64::from(!self.begins_steps);
        let step = self.step.value.seconds();
        time.div_euclid(step) * step + self.delay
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

    /// Tells whether two consecutive entries are more than one and a half intervals apart. For a
    /// sparse total, the step stands for the interval. A list of wet steps lacks no rows.
    fn has_absent_rows(&self, earlier: &Entry, later: &Entry) -> bool {
        let gap = seconds_between(earlier, later);
        let interval = self.interval.or(self.is_sparse.then_some(self.step.value));
        !self.is_wet_only && interval.is_some_and(|interval| 2 * gap > 3 * interval.seconds())
    }

    /// Gives the millimetres that fell up to each entry since the one before. None where unknown.
    fn rain_of_entries(&self) -> Vec<Option<f64>> {
        if !self.is_total {
            return self.entries.iter().map(|entry| Some(entry.mm)).collect();
        }
        let totals = totals_of(self.entries);
        let mut rain = Vec::with_capacity(totals.len());
        for (index, gain) in gains(&totals).into_iter().enumerate() {
            let previous = &self.entries[index.saturating_sub(1)];
            // If rows are absent around a reset, the rain before the reset was never recorded.
            let has_gap = self.has_absent_rows(previous, &self.entries[index]);
            let known = gain.filter(|gain| !has_gap || gain.since <= previous.instant.seconds);
            rain.push(known.map(|gain| gain.mm));
        }
        rain
    }
}

/// Tells whether a total stays the same in over a tenth of its rows. Its logger then writes in dry
/// weather too, so a long silence may be an outage.
fn has_dry_rows(entries: &[Entry]) -> bool {
    let rests = entries.windows(2).filter(|pair| pair[0].mm == pair[1].mm);
    10 * rests.count() > entries.len()
}

/// Gives the entries as the readings of a total.
fn totals_of(entries: &[Entry]) -> Vec<Total> {
    let total_of = |entry: &Entry| Total {
        time: entry.instant.seconds,
        mm: entry.mm,
    };
    entries.iter().map(total_of).collect()
}

/// Gives the step that the times show: the interval of a total, or else the step on which they all
/// lie, or else a minute.
fn step_of_times(
    entries: &[Entry],
    interval: Option<Duration>,
    are_dates: bool,
) -> WithEvidence<Duration> {
    if let Some(interval) = interval {
        WithEvidence::inferred(interval, "the usual time between readings")
    } else if are_dates {
        WithEvidence::inferred(Duration::DAY, "the rows have dates alone")
    } else if let Some(step) = step_of_stamps(entries) {
        WithEvidence::inferred(step, "every time lies on such a step")
    } else {
        WithEvidence::assumed(one_minute())
    }
}

/// Refuses a step that a total's regular interval does not make up, or that is shorter than its
/// irregular readings allow.
fn require_long_enough(
    step: Duration,
    interval: Option<Duration>,
    shortest: Option<Duration>,
) -> Result<(), Error> {
    let (cause, better) = match (interval, shortest) {
        (Some(interval), _) if !step.is_multiple_of(interval) => {
            let cause = message!(
                "is read every {interval}, which does not make up steps of {step}",
                interval,
                step
            );
            (cause, interval)
        }
        (_, Some(shortest)) if step < shortest => {
            let cause = message!(
                "is read up to about {shortest} apart in rain, which does not show the rain of {step}",
                shortest,
                step
            );
            (cause, shortest)
        }
        _ => return Ok(()),
    };
    let remedy = message!("Change {step} to {better}", step = setting("step"), better);
    Err(Error::invalid(cause).with_remedy(remedy))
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

/// Finds the step of a log that lists only the wet steps of a regular record: the longest usual step
/// on which all its times lie. None if the log is too short to tell, or has no such step.
fn step_of_stamps(entries: &[Entry]) -> Option<Duration> {
    let fits = |&step: &i64| {
        entries
            .iter()
            .all(|entry| entry.instant.seconds % step == 0)
    };
    let seconds = USUAL_MINUTES
        .iter()
        .map(|minutes| minutes * MINUTE)
        .find(fits)?;
    Duration::from_seconds(seconds).filter(|_| entries.len() >= FEWEST_STAMPS)
}

/// Finds the seconds by which most readings come after a whole number of intervals, such as the 53
/// minutes of an airport's hourly reports.
fn usual_delay(entries: &[Entry], interval: Duration) -> i64 {
    let mut counts: HashMap<i64, usize> = HashMap::new();
    for entry in entries {
        *counts
            .entry(entry.instant.seconds.rem_euclid(interval.seconds()))
            .or_default() += 1;
    }
    let most_common = counts
        .into_iter()
        .max_by_key(|&(delay, count)| (count, -delay));
    most_common.map_or(0, |(delay, _)| delay)
}
