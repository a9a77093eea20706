//! A table's rows, each with its time.

use std::collections::HashMap;

use hyeto_base::Duration;
use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};

use crate::reading::Reading;

/// The seconds in a minute.
pub(super) const MINUTE: i64 = 60;
/// The seconds in an hour.
pub(super) const HOUR: i64 = 60 * MINUTE;
/// The seconds in a day.
pub(super) const DAY: i64 = SECONDS_IN_A_DAY;
/// This many rows show a habit, and not chance. It is hyeto's own choice.
pub(super) const ROWS_OF_A_HABIT: usize = 20;

/// The rows of one table that share their times: those of one station, or of all stations that
/// stand side by side. A "gap" is the time from one row to the next.
#[derive(Debug, Clone, Default)]
pub struct TimedRows {
    /// The time of each row, in seconds from the start of 1970 on a clock without summer time.
    pub times: Vec<i64>,
    /// The line of each row in its file.
    pub lines: Vec<u64>,
    /// For each column of rain, the reading of each row.
    pub columns: Vec<Vec<Reading>>,
}

impl TimedRows {
    /// Lists the gaps in seconds. A gap is negative where time goes back.
    pub(super) fn gaps(&self) -> impl Iterator<Item = i64> + Clone {
        self.times.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// Gives the longest time that divides every gap.
    pub(super) fn common_divisor(&self) -> i64 {
        self.gaps().fold(0, greatest_common_divisor)
    }

    /// Tells whether every row has a date alone, without a time of day.
    pub(super) fn are_dates_alone(&self) -> bool {
        self.times.iter().all(|time| time % DAY == 0)
    }

    /// Keeps the rows with these indices, in this order.
    pub(super) fn keep(&mut self, indices: &[usize]) {
        self.times = indices.iter().map(|&index| self.times[index]).collect();
        self.lines = indices.iter().map(|&index| self.lines[index]).collect();
        for column in &mut self.columns {
            *column = indices.iter().map(|&index| column[index]).collect();
        }
    }
}

/// Gives the most common of some numbers, and the smallest if several are. It gives 0 for none.
pub(super) fn most_common(numbers: impl Iterator<Item = i64>) -> i64 {
    let mut counts: HashMap<i64, usize> = HashMap::new();
    for number in numbers {
        *counts.entry(number).or_default() += 1;
    }
    let found = counts
        .into_iter()
        .max_by_key(|&(number, count)| (count, -number));
    found.map_or(0, |(number, _)| number)
}

/// Finds the largest number that divides both, by Euclid's algorithm.
pub(crate) fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 {
        one.abs()
    } else {
        greatest_common_divisor(other, one % other)
    }
}

/// Rounds seconds to the nearest multiple of `unit`.
pub(super) fn rounded(seconds: i64, unit: i64) -> i64 {
    (seconds + unit / 2).div_euclid(unit) * unit
}

/// Writes a time for a message, without the time of day if that is midnight.
pub(super) fn time_in_words(seconds: i64) -> String {
    let format = if seconds % DAY == 0 { "%F" } else { "%F %H:%M" };
    clock_time(seconds).strftime(format).to_string()
}

/// Tells whether a time is in a month in which some country begins or ends summer time.
pub(super) fn is_in_season_of_clock_changes(seconds: i64) -> bool {
    matches!(clock_time(seconds).month(), 2..=4 | 9..=11)
}

/// Writes a gap of this many seconds for a message.
pub(super) fn gap_in_words(seconds: i64) -> String {
    match Duration::from_seconds(seconds) {
        Some(gap) => gap.to_string(),
        None => "over a year".to_owned(),
    }
}
