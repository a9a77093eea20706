//! Dates whose years have two digits: their century, and whether the year comes first.
//!
//! Both are settled by all the dates of a column together, and never by today's date.

use super::date::{DateOrder, WrittenDate};
use super::digits::full_year;
use super::error::TimeError;
use super::rewording::in_usual_order;

/// Two-digit years lie in the hundred years from this one, unless that would cut a record in two.
/// It is hyeto's own choice.
pub(super) const USUAL_CENTURY_START: i64 = 1936;
/// Years that are at most this far apart are kept together. The first distance is tried first.
const NEIGHBOURING_YEARS: [i64; 2] = [5, 1];
/// One order of a date's parts is preferred if the dates jump this many times as far in the other.
/// It is hyeto's own choice.
const CLEARLY_FARTHER: i64 = 4;

/// Chooses the first of the hundred years in which these two-digit years lie, so that consecutive
/// years stay consecutive. The years are in the order of their rows.
pub fn century_start_for(years: &[i64]) -> i64 {
    let mut is_present = [false; 100];
    for year in years {
        is_present[year.rem_euclid(100) as usize] = true;
    }
    let has = |year: i64| is_present[(year % 100) as usize];
    for distance in NEIGHBOURING_YEARS {
        let cuts_the_record =
            |start: i64| (start - distance..start).any(has) && (start..start + distance).any(has);
        let mut starts = (USUAL_CENTURY_START - 99..=USUAL_CENTURY_START).rev();
        if let Some(start) = starts.find(|&start| !cuts_the_record(start)) {
            return start;
        }
    }
    // All hundred years are there, so the record is taken to begin in its first row.
    full_year(years[0], USUAL_CENTURY_START - 99)
}

/// The dates of a column that have two-digit years, in the order of their rows. A date that stands
/// in several rows together is kept once.
#[derive(Default)]
pub struct ShortDates {
    /// The dates.
    dates: Vec<WrittenDate>,
    /// The last of them, as it was written.
    last: Vec<u8>,
}

impl ShortDates {
    /// Adds the date of a stamp, if it has a two-digit year.
    pub fn add(&mut self, stamp: &[u8]) {
        let after_last = stamp.strip_prefix(&self.last[..]);
        if !self.last.is_empty() && matches!(after_last, Some([] | [b' ', ..])) {
            return;
        }
        let as_written = WrittenDate::find(stamp);
        self.last.clear();
        if let Some(date) = &as_written {
            self.last.extend(&stamp[..date.length]);
        }
        let reworded =
            || WrittenDate::find(in_usual_order(str::from_utf8(stamp).ok()?)?.as_bytes());
        self.dates.extend(
            as_written
                .or_else(reworded)
                .filter(|date| date.has_short_year),
        );
    }

    /// Adds the dates of a later part of the column.
    pub fn append(&mut self, later: Self) {
        self.dates.extend(later.dates);
    }

    /// Tells whether no date has a two-digit year.
    pub fn is_empty(&self) -> bool {
        self.dates.is_empty()
    }

    /// Chooses the first of the hundred years in which the dates lie.
    pub fn century_start(&self, order: Option<DateOrder>) -> i64 {
        let years = self.dates.iter().map(|date| date.short_year(order));
        century_start_for(&years.collect::<Vec<_>>())
    }

    /// Tells whether the year comes first, as `24-01-31` may mean. It is an error if the dates fit
    /// both ways about equally well.
    pub fn have_year_first(&self) -> Result<bool, TimeError> {
        let Some(year_first) = self.distance_travelled(DateOrder::Ymd) else {
            return Ok(false);
        };
        let other_orders = [DateOrder::Dmy, DateOrder::Mdy].into_iter();
        let distances = other_orders.filter_map(|order| self.distance_travelled(order));
        match distances.min() {
            None => Ok(true),
            Some(year_last) if CLEARLY_FARTHER * year_last <= year_first => Ok(false),
            Some(year_last) if CLEARLY_FARTHER * year_first <= year_last => Ok(true),
            Some(_) => Err(TimeError::YearFirstOrLast),
        }
    }

    /// Adds up the seconds from each date to the next, forwards or backwards. None if more than
    /// one date in a hundred is impossible in this order; a few may just be mistyped.
    fn distance_travelled(&self, order: DateOrder) -> Option<i64> {
        let century_start = self.century_start(Some(order));
        let midnight = |date: &WrittenDate| date.midnight(Some(order), century_start).ok();
        let midnights: Vec<i64> = self.dates.iter().filter_map(midnight).collect();
        let impossible = self.dates.len() - midnights.len();
        let distances = midnights.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        (100 * impossible <= self.dates.len()).then(|| distances.sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consecutive_years_stay_consecutive() {
        for (first, last) in [
            (1985, 2024),
            (1925, 1960),
            (1890, 1950),
            (1930, 2026),
            (1926, 2025),
        ] {
            let written: Vec<i64> = (first..=last).map(|year| year % 100).collect();
            let start = century_start_for(&written);
            let read = written.iter().map(|&year| full_year(year, start));
            assert!(read.eq(first..=last), "{first} to {last}");
        }
    }
}
