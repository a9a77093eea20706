//! A record that is filled in any order.

use std::ops::Range;

use hyeto_base::{Duration, Error, message};
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};

use super::seconds::{DAY, YEAR};

/// The longest span in years. A longer one is taken to be a mistyped year.
const MOST_YEARS: i64 = 1100;
/// The longest span in steps, which bounds the memory.
const MOST_STEPS: i64 = 100_000_000;

/// A record whose span is known, and whose steps are filled in any order.
pub(crate) struct Steps {
    /// The record so far.
    record: Record,
}

impl Steps {
    /// Makes a record whose first step begins at the time `first`, and whose last begins at `last`.
    /// Every step starts with the reading `absent`. The caller adds the file to the error.
    pub fn new(step: Duration, first: i64, last: i64, absent: Reading) -> Result<Self, Error> {
        let count = (last - first) / step.seconds() + 1;
        let years = (last - first) / YEAR;
        if count > MOST_STEPS || years > MOST_YEARS {
            let cause = message!(
                "the times span {years} years in steps of {step}, and {most_years} years or \
                 {most_steps} steps is the limit",
                years,
                step,
                most_years = MOST_YEARS,
                most_steps = MOST_STEPS
            );
            return Err(Error::too_large(cause).with_remedy("Check the years"));
        }
        let record = Record {
            start: first,
            utc_offset: None,
            step,
            readings: vec![absent; count.max(0) as usize],
        };
        Ok(Self { record })
    }

    /// Makes a daily record from the start of each day and its reading. Other days are missing.
    pub fn from_days(days: impl Iterator<Item = (i64, Reading)> + Clone) -> Result<Self, Error> {
        let starts = days.clone().map(|(start, _)| start);
        // Without any days, the last is put before the first, which makes an empty record.
        let first = starts.clone().min().unwrap_or(0);
        let last = starts.max().unwrap_or(-DAY);
        let mut steps = Self::new(Duration::DAY, first, last, Reading::MISSING)?;
        for (start, reading) in days {
            steps.set(start, reading);
        }
        Ok(steps)
    }

    /// Says by how many seconds the record's clock is ahead of UTC, if that is known.
    pub fn set_utc_offset(&mut self, utc_offset: Option<i32>) {
        self.record.utc_offset = utc_offset;
    }

    /// Gives the steps that begin within the times, as far as the record has them.
    pub fn during(&mut self, times: Range<i64>) -> &mut [Reading] {
        let steps = self.record.steps_during(times);
        &mut self.record.readings[steps]
    }

    /// Sets the step that begins at a time.
    pub fn set(&mut self, time: i64, reading: Reading) {
        self.during(time..time + 1).fill(reading);
    }

    /// Makes the gauge of a station with this record.
    pub fn into_gauge(self, station: Station) -> Gauge {
        Gauge::new(station, Measurements::Record(self.record))
    }
}
