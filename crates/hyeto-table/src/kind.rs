//! What kind of thing a cell holds, as far as its text shows.

use crate::number::looks_numeric;
use crate::time::{TimeOfDay, looks_like_time, month_number};
use crate::words::words;

/// A whole number in this range may be a year.
const YEARS: std::ops::Range<u16> = 1700..2200;
/// The number of characters in a split year that is written in full, as `1990/1991`.
const LONGEST_SPLIT_YEAR: usize = 9;
/// No date is written with fewer characters than `1/2/99`.
const SHORTEST_DATE: usize = 6;
/// A run of fewer letters than this, such as a flag or a mistyped digit, is not taken for a word.
const SHORTEST_WORD: usize = 3;

/// What kind of thing a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing.
    Empty,
    /// A date, with or without a time of day.
    Date,
    /// A year, a split year such as `1990/91`, or a month such as `1990-02`.
    Year,
    /// A time of day such as `13:30`.
    Clock,
    /// Any other number.
    Number,
    /// Anything else.
    Text,
}

impl Kind {
    /// Tells the kind of a cell.
    pub fn of(cell: &str) -> Self {
        if cell.is_empty() {
            Self::Empty
        } else if count_digits(cell) == 0 {
            Self::Text
        } else if is_year(cell) {
            Self::Year
        } else if cell.len() >= SHORTEST_DATE && looks_like_time(cell) {
            Self::Date
        } else if looks_numeric(cell) {
            Self::Number
        } else if is_month_or_split_year(cell) {
            Self::Year
        } else if cell.contains(':') && TimeOfDay::parse(cell.as_bytes()).is_some() {
            Self::Clock
        } else {
            Self::Text
        }
    }

    /// Tells whether this is a "value": a number or a time of any kind.
    pub fn is_value(self) -> bool {
        !matches!(self, Self::Empty | Self::Text)
    }

    /// Tells whether this is a date or a year.
    pub fn is_date_or_year(self) -> bool {
        matches!(self, Self::Date | Self::Year)
    }
}

/// Tells whether a cell holds a number or a time of any kind.
pub(crate) fn is_value(cell: &str) -> bool {
    looks_numeric(cell) || Kind::of(cell).is_value()
}

/// Tells whether a cell may be meant as a date, a year or a number, even if it is mistyped, as
/// `2O05` and `31 Septembr 2001` are. It has digits, and no word but the name of a month or a day.
pub fn resembles_value(cell: &str) -> bool {
    let words = long_words(cell);
    let has_month = words.iter().any(|word| month_number(word).is_some());
    let most_words = if has_month { 2 } else { 0 };
    count_digits(cell) > 0 && words.len() <= most_words
}

/// Lists the words of a text that are too long to be flags or mistyped digits.
pub fn long_words(text: &str) -> Vec<String> {
    let mut found = words(&text.replace(|letter: char| letter.is_ascii_digit(), " "));
    // A script without capitals, such as Chinese, may need only one or two letters for a word.
    found.retain(|word| word.len() >= SHORTEST_WORD);
    found
}

/// Counts the digits in a text.
fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Tells whether a cell is a year, which pandas may have written as `1990.0`.
fn is_year(cell: &str) -> bool {
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    digits.parse().is_ok_and(|year| YEARS.contains(&year))
}

/// Tells whether a cell is a month such as `1990-02`, or a split year such as `1990/91`.
fn is_month_or_split_year(cell: &str) -> bool {
    let Some((year, rest)) = cell.split_once(['-', '/']) else {
        return false;
    };
    cell.len() <= LONGEST_SPLIT_YEAR
        && year.len() == 4
        && looks_numeric(year)
        && looks_numeric(rest)
}
