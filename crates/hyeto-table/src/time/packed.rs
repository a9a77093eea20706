//! Dates that are "packed" into five to seven digits, such as 240131 or 2024031 for 31 January 2024.

use hyeto_base::time::{SECONDS_IN_A_DAY, midnight_of};

use super::digits::full_year;
use super::short_years::USUAL_CENTURY_START;

/// How a date is packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PackedDate {
    /// YYMMDD.
    ShortYearMonthDay,
    /// YYDDD, where DDD is the day of the year.
    ShortYearAndDay,
    /// YYYYDDD.
    YearAndDay,
}

impl PackedDate {
    /// Finds the form in which these cells are dates that mostly change by one day. None if there is
    /// none, or if they may as well be a spreadsheet's days or YYYYMM.
    pub fn shown_by(cells: &[&str]) -> Option<Self> {
        let mut numbers: Vec<i64> = cells
            .iter()
            .map(|cell| cell.parse().ok())
            .collect::<Option<_>>()?;
        numbers.dedup();
        let jumps = numbers.windows(2).any(|two| two[0].abs_diff(two[1]) > 1);
        // A spreadsheet's days and modified Julian days begin with none of these digits.
        let is_no_count = |cell: &&str| cell.len() == 5 && cell.starts_with(['0', '7', '8', '9']);
        let is_whole_year = numbers.first()? % 1000 == 1 && numbers.last()? % 1000 >= 365;
        let is_long = cells.iter().all(|cell| cell.len() == 6);
        let has_late_day = numbers.iter().any(|number| number % 100 > 12);
        let changes_year = numbers.windows(2).any(|two| two[0] / 1000 != two[1] / 1000);
        let shows_years = changes_year || is_whole_year || cells.iter().all(is_no_count);
        // A day of the year, or a month and a day, has no digits left for a year.
        let digits = cells.iter().map(|cell| cell.len()).max()?;
        let shows_years = shows_years && digits > "DDD".len();
        let has_late_day = has_late_day && digits > "MMDD".len();
        let fits = |form: Self| form.runs_day_by_day(&numbers);
        if fits(Self::YearAndDay) {
            Some(Self::YearAndDay)
        } else if (is_long || jumps) && has_late_day && fits(Self::ShortYearMonthDay) {
            Some(Self::ShortYearMonthDay)
        } else if shows_years && fits(Self::ShortYearAndDay) {
            Some(Self::ShortYearAndDay)
        } else {
            None
        }
    }

    /// Tells whether all numbers are dates of this form, and most are a day from the one before.
    fn runs_day_by_day(self, numbers: &[i64]) -> bool {
        let dates = numbers
            .iter()
            .map(|&number| self.midnight(number, USUAL_CENTURY_START));
        let Some(dates) = dates.collect::<Option<Vec<i64>>>() else {
            return false;
        };
        let by_one_day = dates
            .windows(2)
            .filter(|two| (two[1] - two[0]).abs() == SECONDS_IN_A_DAY);
        2 * by_one_day.count() >= dates.len().max(1)
    }

    /// Gives the two digits of the year in a number. None if this form has four, or it is too large.
    pub fn short_year(self, number: i64) -> Option<i64> {
        let year = match self {
            Self::ShortYearMonthDay => number / 10_000,
            Self::ShortYearAndDay => number / 1000,
            Self::YearAndDay => return None,
        };
        (0..100).contains(&year).then_some(year)
    }

    /// Counts the seconds from the start of 1970 to the start of a number's day. None if it is no date.
    pub(super) fn midnight(self, number: i64, century_start: i64) -> Option<i64> {
        let year = match self {
            Self::YearAndDay => Some(number / 1000).filter(|year| (1700..=2200).contains(year))?,
            _ => full_year(self.short_year(number)?, century_start),
        };
        if self == Self::ShortYearMonthDay {
            return midnight_of(year, number / 100 % 100, number % 100);
        }
        let new_year = midnight_of(year, 1, 1)?;
        let midnight = new_year + (number % 1000 - 1) * SECONDS_IN_A_DAY;
        (new_year..midnight_of(year + 1, 1, 1)?)
            .contains(&midnight)
            .then_some(midnight)
    }

    /// Says in words how the date is written.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::ShortYearMonthDay => "dates written YYMMDD",
            Self::ShortYearAndDay => "a year of two digits and the day of the year, YYDDD",
            Self::YearAndDay => "a year and the day of the year, YYYYDDD",
        }
    }
}
