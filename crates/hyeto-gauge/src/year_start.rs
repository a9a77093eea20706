//! The month in which the hydrological year begins.

use std::fmt;
use std::str::FromStr;

use hyeto_base::time::MONTH_NAMES;
use hyeto_base::{Error, message, quoted};
use jiff::civil::Date;

/// The name of a month may be cut to this many letters, which still tell all twelve apart.
const FEWEST_LETTERS: usize = 3;

/// The month in which the hydrological year begins, by default January. A year is named for the
/// calendar year of that month.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct YearStart {
    /// The month, from 1 to 12.
    month: i8,
}

impl Default for YearStart {
    fn default() -> Self {
        Self { month: 1 }
    }
}

impl YearStart {
    /// Finds the hydrological year in which a day lies.
    pub fn year_of(self, day: Date) -> i16 {
        if day.month() < self.month {
            day.year() - 1
        } else {
            day.year()
        }
    }

    /// Gives the month's number, from 1 to 12.
    pub fn month(self) -> i8 {
        self.month
    }

    /// Gives the first day of a hydrological year. For a year that no date can hold, it gives the
    /// last of all dates.
    pub(crate) fn first_day(self, year: i16) -> Date {
        Date::new(year, self.month, 1).unwrap_or(Date::MAX)
    }
}

/// Finds the number of the month whose English name begins with the text, in any case.
pub(crate) fn month_named(text: &str) -> Option<i8> {
    let beginning = text.to_lowercase();
    if beginning.len() < FEWEST_LETTERS {
        return None;
    }
    let index = MONTH_NAMES
        .iter()
        .position(|name| name.to_lowercase().starts_with(&beginning))?;
    Some(index as i8 + 1)
}

impl FromStr for YearStart {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = month_named(text).or(text.parse().ok());
        if let Some(month) = number
            && (1..=12).contains(&month)
        {
            return Ok(Self { month });
        }
        let cause = message!("{text} is not a month", text = quoted(text));
        Err(Error::settings(cause).with_remedy("Give a number from 1 to 12, or a name such as oct"))
    }
}

impl fmt::Display for YearStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MONTH_NAMES[self.month as usize - 1])
    }
}

hyeto_base::written_as_text!(YearStart);
