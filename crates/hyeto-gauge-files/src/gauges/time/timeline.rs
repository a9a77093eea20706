//! The timestamps of a record, in the order of its file.

use std::collections::HashMap;

use hyeto_base::Error;
use hyeto_gauge::timed_rows::TimedRows;

use super::seconds::{DAY, HOUR};
use super::zone::{Order, ZoneClock};
use hyeto_rain_table::Instant;

/// A daily gauge is not always read at the same hour. A gap within this many seconds of a whole
/// number of days counts as whole days. The limit is hyeto's own choice.
const DAILY_TOLERANCE: i64 = 3 * HOUR;

/// Consecutive timestamps that are each the same time after the one before.
#[derive(Debug, Clone, Copy)]
pub(super) struct Run {
    /// The seconds from each timestamp's predecessor to it. Negative where time runs backwards.
    pub gap: i64,
    /// The number of timestamps.
    pub count: usize,
    /// The row of the first of them.
    pub row: u64,
}

/// The first timestamp of a timeline.
#[derive(Debug, Clone, Copy)]
pub(super) struct FirstStamp {
    /// Its time.
    pub instant: Instant,
    /// Its row.
    pub row: u64,
}

/// Timestamps in the order of the file, kept as runs. A regular record of any length takes one run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Timeline {
    /// The first timestamp.
    pub(super) first: Option<FirstStamp>,
    /// The timestamps after the first.
    pub(super) runs: Vec<Run>,
    /// The last timestamp. It is in UTC if it has an offset, so summer time leaves no gap or
    /// repeat.
    pub(super) last: i64,
    /// The last timestamp's offset from UTC.
    pub(super) last_offset: Option<i32>,
    /// Whether the offset from UTC changes anywhere.
    pub(super) changes_offset: bool,
}

impl Timeline {
    /// Adds the next timestamp.
    #[inline(always)]
    pub fn push(&mut self, instant: Instant, row: u64) {
        match self.first {
            None => self.first = Some(FirstStamp { instant, row }),
            Some(_) => {
                self.changes_offset |= instant.offset != self.last_offset;
                self.extend(Run {
                    gap: instant.absolute() - self.last,
                    count: 1,
                    row,
                });
            }
        }
        self.last = instant.absolute();
        self.last_offset = instant.offset;
    }

    /// Adds a run, or lengthens the last one if it has the same gap.
    #[inline(always)]
    fn extend(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if last.gap == run.gap => last.count += run.count,
            _ => self.runs.push(run),
        }
    }

    /// Adds the timestamps of a later part of the file.
    pub fn append(&mut self, later: Self) {
        let Some(first) = later.first else {
            return;
        };
        self.push(first.instant, first.row);
        for run in later.runs {
            self.extend(run);
        }
        self.changes_offset |= later.changes_offset;
        self.last = later.last;
        self.last_offset = later.last_offset;
    }

    /// Tells whether the timestamps carry their own offsets from UTC, as judged by the first.
    pub fn has_offsets(&self) -> bool {
        matches!(self.first, Some(first) if first.instant.offset.is_some())
    }

    /// Finds whether most timestamps run forwards or backwards. It is an error if one repeats, or
    /// goes against the others.
    pub(super) fn order(&self) -> Result<Order, Error> {
        // Each forward gap counts +1, and each backward gap -1.
        let votes = self.runs.iter();
        let balance: i64 = votes.map(|run| run.gap.signum() * run.count as i64).sum();
        let is_newest_first = balance < 0;
        for run in &self.runs {
            if run.gap == 0 {
                let error = Error::invalid("the time repeats that of the row before");
                return Err(error.with_remedy("Keep one of the two").at_row(run.row));
            }
            if (run.gap < 0) != is_newest_first {
                let error = Error::invalid("the time is out of order");
                return Err(error
                    .with_remedy("Correct it, or sort by time")
                    .at_row(run.row));
            }
        }
        Ok(if is_newest_first {
            Order::NewestFirst
        } else {
            Order::OldestFirst
        })
    }

    /// Counts the timestamps that repeat the one before, or go against this order.
    pub(super) fn count_setbacks(&self, order: Order) -> usize {
        let direction = if order == Order::OldestFirst { 1 } else { -1 };
        let setbacks = self.runs.iter().filter(|run| run.gap.signum() != direction);
        setbacks.map(|run| run.count).sum()
    }

    /// Gives the offset from UTC of the first or the last timestamp, whichever is earlier.
    pub(super) fn earliest_offset(&self) -> Option<i32> {
        let first = self.first?.instant;
        if first.absolute() <= self.last {
            first.offset
        } else {
            self.last_offset
        }
    }

    /// Lists every timestamp, on the clock of [`earliest_offset`](Self::earliest_offset). The row
    /// numbers within a run are assumed to be consecutive.
    pub(super) fn to_rows(&self) -> TimedRows {
        let mut rows = TimedRows::default();
        let Some(first) = self.first else {
            return rows;
        };
        let mut time = first.instant.absolute() + i64::from(self.earliest_offset().unwrap_or(0));
        rows.times.push(time);
        rows.lines.push(first.row);
        for run in &self.runs {
            for line in (run.row..).take(run.count) {
                time += run.gap;
                rows.times.push(time);
                rows.lines.push(line);
            }
        }
        rows
    }

    /// Makes the timeline of rows whose clock has this offset from UTC.
    pub(super) fn from_rows(rows: &TimedRows, offset: Option<i32>) -> Self {
        let mut timeline = Self::default();
        for (&seconds, &line) in rows.times.iter().zip(&rows.lines) {
            timeline.push(Instant { seconds, offset }, line);
        }
        timeline
    }

    /// Gives the most common gap in seconds. If two are equally common, it gives the shorter. If
    /// there are no gaps, it gives 0.
    pub(super) fn most_common_gap(&self) -> i64 {
        let counts = self.gap_counts().into_iter();
        let most_common = counts.max_by_key(|&(gap, count)| (count, -gap));
        most_common.map_or(0, |(gap, _)| gap)
    }

    /// Gives the greatest common divisor of the gaps, in seconds. That is the time step of a file
    /// that lists only wet steps.
    pub(super) fn common_divisor_of_gaps(&self) -> i64 {
        let gaps = self.gap_counts().into_keys();
        gaps.fold(0, greatest_common_divisor)
    }

    /// Counts the timestamps by the length of their gap. If all are near whole days, they are
    /// rounded.
    fn gap_counts(&self) -> HashMap<i64, usize> {
        let is_whole_days = |run: &Run| rounded_to_days(run.gap.abs()) % DAY == 0;
        let is_daily = self.runs.iter().all(is_whole_days);
        let mut counts = HashMap::new();
        for run in &self.runs {
            let gap = if is_daily {
                rounded_to_days(run.gap.abs())
            } else {
                run.gap.abs()
            };
            *counts.entry(gap).or_default() += run.count;
        }
        counts
    }

    /// Makes a copy of a timeline that has no UTC offsets, in which all timestamps have this one.
    pub(super) fn with_offset(&self, offset: i32) -> Self {
        let mut zoned = self.clone();
        if let Some(first) = &mut zoned.first {
            first.instant.offset = Some(offset);
        }
        zoned.last -= i64::from(offset);
        zoned.last_offset = Some(offset);
        zoned
    }

    /// Makes a copy of a timeline that has no UTC offsets, in which each timestamp has the offset
    /// that `clock` finds for it. The clock is advanced through all the timestamps.
    ///
    /// The row numbers within a run are assumed to be consecutive.
    pub(super) fn with_offsets_from(&self, clock: &mut ZoneClock<'_>) -> Self {
        let mut zoned = Self::default();
        let Some(first) = self.first else {
            return zoned;
        };
        let mut seconds = first.instant.seconds;
        zoned.push(clock.resolve(seconds), first.row);
        for run in &self.runs {
            for row in (run.row..).take(run.count) {
                seconds += run.gap;
                zoned.push(clock.resolve(seconds), row);
            }
        }
        zoned
    }
}

/// Rounds a gap that is near a whole number of days to that, and leaves any other as it is.
pub(super) fn rounded_to_days(gap: i64) -> i64 {
    let nearest = (gap + DAY / 2) / DAY * DAY;
    if nearest > 0 && (gap - nearest).abs() <= DAILY_TOLERANCE {
        nearest
    } else {
        gap
    }
}

/// Finds the largest number that divides both, by Euclid's algorithm.
fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}
