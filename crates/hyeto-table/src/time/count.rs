//! Times that are written as one number, which counts days or seconds from some start.

use std::ops::RangeInclusive;

use hyeto_base::time::SECONDS_IN_A_DAY;

use super::instant::Instant;
use super::packed::PackedDate;

/// A spreadsheet's number for 1 January 1970.
const SPREADSHEET_DAY_OF_1970: f64 = 25_569.0;
/// The numbers that are taken for a spreadsheet's dates: 1906 to 2050. Smaller ones may be years or
/// row numbers, and larger ones modified Julian days. The limits are hyeto's own choice.
const SPREADSHEET_DAYS: RangeInclusive<f64> = 2300.0..=55_000.0;
/// Successive numbers that begin between these are days of 1901 to 1904. They are too large for row
/// numbers or days of a year, and too small for years.
const EARLY_DAYS: RangeInclusive<f64> = 367.0..=1700.0;
/// The sizes that are taken for Unix seconds: from 1973 to 2096, and as long before 1970. Smaller
/// numbers may be dates such as 20240131.
const UNIX_SECONDS: RangeInclusive<f64> = 1e8..=4e9;
/// The milliseconds in a second.
const MILLISECONDS: f64 = 1000.0;

/// What the numbers in a column of times count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeCount {
    /// Days from 30 December 1899, with the time of day as a fraction.
    SpreadsheetDays {
        /// The seconds to which a time is rounded, since a fraction is cut short when it is saved.
        rounding: i64,
    },
    /// Seconds from the start of 1970 in UTC.
    UnixSeconds,
    /// Milliseconds from the start of 1970 in UTC.
    UnixMilliseconds,
    /// No count, but the digits of a date.
    Packed(PackedDate),
}

impl TimeCount {
    /// Tells from their size what these cells count. None if they are not such numbers.
    pub fn shown_by(cells: &[&str]) -> Option<Self> {
        let numbers: Vec<f64> = cells.iter().filter_map(|cell| number_in(cell)).collect();
        // A spreadsheet that expects the other order leaves days 13 to 31 as text, so a third is enough.
        let are_many = |fits: &dyn Fn(f64) -> bool| {
            3 * numbers.iter().filter(|&&number| fits(number)).count() > cells.len()
        };
        if are_many(&|number| SPREADSHEET_DAYS.contains(&number)) && !may_be_yymmdd(&numbers)
            || are_early_days(&numbers)
        {
            let rounding = rounding_of_days(cells);
            Some(Self::SpreadsheetDays { rounding })
        } else if are_many(&|number| UNIX_SECONDS.contains(&number.abs())) {
            Some(Self::UnixSeconds)
        } else if are_many(&|number| UNIX_SECONDS.contains(&(number.abs() / MILLISECONDS))) {
            Some(Self::UnixMilliseconds)
        } else {
            None
        }
    }

    /// Reads a cell as such a count. None if it is not a number, or is far too large.
    pub(super) fn read(self, cell: &str, century_start: i64) -> Option<Instant> {
        let number = number_in(cell)?;
        let seconds = match self {
            Self::SpreadsheetDays { rounding } => {
                rounded_seconds(number - SPREADSHEET_DAY_OF_1970, rounding)
            }
            Self::Packed(form) => {
                let seconds = form.midnight(cell.parse().ok()?, century_start)?;
                return Some(Instant {
                    seconds,
                    offset: None,
                });
            }
            Self::UnixSeconds => number.round(),
            Self::UnixMilliseconds => (number / MILLISECONDS).round(),
        };
        let is_utc = !matches!(self, Self::SpreadsheetDays { .. });
        (seconds.abs() <= *UNIX_SECONDS.end()).then_some(Instant {
            seconds: seconds as i64,
            offset: is_utc.then_some(0),
        })
    }

    /// Says in words what is counted.
    pub fn words(self) -> &'static str {
        match self {
            Self::SpreadsheetDays { .. } => "a spreadsheet's days since 1900",
            Self::Packed(form) => form.words(),
            Self::UnixSeconds => "seconds since 1970 in UTC",
            Self::UnixMilliseconds => "milliseconds since 1970 in UTC",
        }
    }
}

/// Tells whether numbers count the days of a record that begins soon after 1900. They must rise by
/// one for over 60 rows, which times of day such as 0930 do not.
fn are_early_days(numbers: &[f64]) -> bool {
    let rises_by_one = |pair: &[f64]| pair[1] - pair[0] == 1.0;
    numbers.len() > 61
        && EARLY_DAYS.contains(&numbers[0])
        && numbers[..62].windows(2).all(rises_by_one)
}

/// Reads a number that has a decimal point or a decimal comma.
pub(super) fn number_in(cell: &str) -> Option<f64> {
    if cell.contains(',') {
        cell.replace(',', ".").parse().ok()
    } else {
        cell.parse().ok()
    }
}

/// Chooses the seconds to which these counts of days are rounded: a usual step that is longer than
/// their last decimal. With fewer than two decimals they are exact, as 0.5 is.
pub(super) fn rounding_of_days(cells: &[&str]) -> i64 {
    let decimals = |cell: &&str| number_in(cell).and(Some(cell.split_once(['.', ','])?.1.len()));
    match cells.iter().filter_map(decimals).max() {
        Some(2) => 900,
        Some(3) => 300,
        Some(4) => 60,
        _ => 1,
    }
}

/// Converts days to seconds, and rounds them to a multiple of `rounding`.
pub(super) fn rounded_seconds(days: f64, rounding: i64) -> f64 {
    let rounding = rounding as f64;
    (days * SECONDS_IN_A_DAY as f64 / rounding).round() * rounding
}

/// Tells whether numbers may be dates such as 010131 that have lost their first zero. They then all
/// end in a month and a day, and are in more than one month.
fn may_be_yymmdd(numbers: &[f64]) -> bool {
    let ends_as_a_date = |&number: &f64| {
        let whole = number as i64;
        let has_month = (1..=12).contains(&(whole / 100 % 100));
        number.fract() == 0.0 && has_month && (1..=31).contains(&(whole % 100))
    };
    let changes_month = |pair: &[f64]| pair[0] as i64 / 100 != pair[1] as i64 / 100;
    numbers.iter().all(ends_as_a_date) && numbers.windows(2).any(changes_month)
}
