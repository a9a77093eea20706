//! Reading the date at the start of a time stamp.
//!
//! A "stamp" is the text in a cell that says when its row was measured, such as
//! `31 Jan 2024 13:30`. Its date has three parts: a day, a month and a year, in one of several
//! orders.

use hyeto_base::time::midnight_of;

use super::digits::{full_year, whole_number};
use super::error::TimeError;
use super::month::month_number;

/// What may stand between the parts of a date.
const SEPARATORS: &[u8] = b" -/.,";
/// At most this many separators stand together, as in `Jan., 2001`.
const MOST_SEPARATORS: usize = 3;
/// The digits of a date without separators, as in `20240131`.
const RUN_TOGETHER_DATE_DIGITS: usize = 8;
/// The digits of a stamp without separators. It is the date alone (`20240131`), or the date with
/// the hour (`2024013113`), the minute (`202401311330`) or the second (`20240131133000`).
const RUN_TOGETHER_STAMP_DIGITS: [usize; 4] = [8, 10, 12, 14];
/// How the days of the week begin in English.
const WEEKDAYS: [&[u8]; 7] = [b"mon", b"tue", b"wed", b"thu", b"fri", b"sat", b"sun"];
/// The centuries that show eight digits to end in their year, as `31012024` does. No month has such
/// a number.
const CENTURIES: [&[u8]; 3] = [b"18", b"19", b"20"];
/// The small words in `1st of May`, `1er mai` and `1 de mayo`, and the signs for year and month in
/// `2024年1月31日`.
const SMALL_WORDS: [&str; 12] = [
    "st", "nd", "rd", "th", "er", "de", "del", "of", "年", "月", "년", "월",
];
/// What may follow the last part of a date: the sign for day, the Russian for year, or a full stop.
const ENDINGS: [&str; 5] = ["日", "일", " г.", "г.", "."];

/// The order in a date such as 01/02/2024.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
    /// Year, month, day. It needs saying only where the year has two digits.
    Ymd,
}

impl DateOrder {
    /// Every order.
    pub const EVERY: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];
}

hyeto_base::words!(DateOrder { Dmy = "dmy", Mdy = "mdy", Ymd = "ymd" });

/// One of the three parts of a date, by the way that it is written.
#[derive(Clone, Copy)]
enum DatePart {
    /// A number of one digit.
    OneDigit(i64),
    /// A number of two digits, which may also be a short year.
    TwoDigits(i64),
    /// A number of three digits. It is accepted only as a month with an extra zero before it, as in
    /// `2024-001-31`.
    ThreeDigits(i64),
    /// A number of four digits.
    Year(i64),
    /// The name of a month, as its number.
    Month(i64),
}

impl DatePart {
    /// Reads a run of digits. None if it is too long.
    fn from_digits(digits: &[u8]) -> Option<Self> {
        match digits.len() {
            1 => whole_number(digits).map(Self::OneDigit),
            2 => whole_number(digits).map(Self::TwoDigits),
            3 => whole_number(digits).map(Self::ThreeDigits),
            4 => whole_number(digits).map(Self::Year),
            _ => None,
        }
    }

    /// Gives the number, however it is written.
    fn value(self) -> i64 {
        match self {
            Self::OneDigit(value)
            | Self::TwoDigits(value)
            | Self::ThreeDigits(value)
            | Self::Year(value)
            | Self::Month(value) => value,
        }
    }

    /// Tells whether this is a number of one or two digits, as a day is.
    fn is_short_number(self) -> bool {
        matches!(self, Self::OneDigit(_) | Self::TwoDigits(_))
    }
}

/// A date as it is written, before its parts are given their meaning.
pub(super) struct WrittenDate {
    /// The parts, from left to right.
    parts: [DatePart; 3],
    /// How many bytes of the stamp the date takes.
    pub length: usize,
    /// Whether the year was written with only two digits.
    pub has_short_year: bool,
}

impl WrittenDate {
    /// Finds the three parts of the date at the start of a stamp. None if the stamp does not begin
    /// with a date.
    pub fn find(stamp: &[u8]) -> Option<Self> {
        let mut parts = [None; 3];
        let mut parts_found = 0;
        // The position just after the last number or word that was read.
        let mut end = 0;
        while parts_found < parts.len() {
            let start = end + count_separators(&stamp[end..]);
            let digits = leading_digits(&stamp[start..]);
            if !digits.is_empty() {
                // Text such as "-1" or ".5" is a number and not a date.
                let stamp_begins_with_separator = end == 0 && start > 0;
                if stamp_begins_with_separator {
                    return None;
                }
                if parts_found == 0 && RUN_TOGETHER_STAMP_DIGITS.contains(&digits.len()) {
                    return Self::from_run_together(digits, start);
                }
                end = start + digits.len();
                parts[parts_found] = Some(DatePart::from_digits(digits)?);
                parts_found += 1;
                continue;
            }
            let word = leading_word(&stamp[start..])?;
            end = start + word.len();
            if let Some(month) = month_number(&String::from_utf8_lossy(word)) {
                parts[parts_found] = Some(DatePart::Month(month.into()));
                parts_found += 1;
            } else if !is_filler(word) {
                return None;
            }
        }
        let [first, second, last] = parts;
        let parts = [first?, second?, last?];
        // In `Jan 31 13:30 2024` the third number is the hour.
        let last_is_hour = stamp[..end].iter().rfind(|byte| !byte.is_ascii_digit()) == Some(&b' ');
        // In `mardi 05/01/88` the day of the week passes for March, and a number is left over.
        let goes_on = match stamp[end..] {
            [b':', ..] => last_is_hour,
            [b'/' | b'-' | b'.', next, ..] => next.is_ascii_digit(),
            _ => false,
        };
        if goes_on && parts[2].is_short_number() {
            return None;
        }
        Some(Self {
            parts,
            length: end + length_of_ending(&stamp[end..]),
            has_short_year: has_short_year(parts, &stamp[..end]),
        })
    }

    /// Takes the date from digits such as `20240131`, `31012024` or `202401311330`, which begin at `start`.
    fn from_run_together(digits: &[u8], start: usize) -> Option<Self> {
        let ends_in_year =
            digits.len() == RUN_TOGETHER_DATE_DIGITS && CENTURIES.contains(&&digits[4..6]);
        let [second, third] = if ends_in_year { [2, 4] } else { [4, 6] };
        Some(Self {
            parts: [
                DatePart::from_digits(&digits[..second])?,
                DatePart::from_digits(&digits[second..third])?,
                DatePart::from_digits(&digits[third..8])?,
            ],
            length: start + RUN_TOGETHER_DATE_DIGITS,
            has_short_year: false,
        })
    }

    /// Gives the two digits of a short year.
    pub fn short_year(&self, order: Option<DateOrder>) -> i64 {
        self.parts[place_of_short_year(order)].value()
    }

    /// Counts the seconds from the start of 1970 to the start of this day. `order` is needed only
    /// where day and month are both numbers and come before the year.
    pub fn midnight(&self, order: Option<DateOrder>, century_start: i64) -> Result<i64, TimeError> {
        use DatePart::{Month, Year};
        let mut parts = self.parts;
        if self.has_short_year {
            let year = &mut parts[place_of_short_year(order)];
            let DatePart::TwoDigits(digits) = *year else {
                return Err(TimeError::Invalid);
            };
            *year = Year(full_year(digits, century_start));
        }
        let midnight = match parts {
            [Year(year), month, day] if day.is_short_number() => {
                midnight_of(year, month.value(), day.value())
            }
            [day, Month(month), Year(year)] | [Month(month), day, Year(year)]
                if day.is_short_number() =>
            {
                midnight_of(year, month, day.value())
            }
            [first, second, Year(year)] if first.is_short_number() && second.is_short_number() => {
                match order {
                    Some(DateOrder::Dmy) => midnight_of(year, second.value(), first.value()),
                    Some(DateOrder::Mdy) => midnight_of(year, first.value(), second.value()),
                    Some(DateOrder::Ymd) | None => return Err(TimeError::Ambiguous),
                }
            }
            _ => None,
        };
        midnight.ok_or(TimeError::Invalid)
    }
}

/// Counts the separators with which a text begins.
fn count_separators(text: &[u8]) -> usize {
    let first_bytes = text.iter().take(MOST_SEPARATORS);
    first_bytes
        .take_while(|byte| SEPARATORS.contains(byte))
        .count()
}

/// Gives the digits with which a text begins, if any.
fn leading_digits(text: &[u8]) -> &[u8] {
    let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    &text[..count]
}

/// Gives the letters, of any alphabet, with which a text begins. None if there are none.
fn leading_word(text: &[u8]) -> Option<&[u8]> {
    let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    match text.iter().take_while(is_letter).count() {
        0 => None,
        count => Some(&text[..count]),
    }
}

/// Tells whether a word adds nothing to a date, as the day of the week does.
fn is_filler(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    WEEKDAYS.iter().any(|day| word.starts_with(day))
        || SMALL_WORDS.iter().any(|small| small.as_bytes() == word)
}

/// Tells whether the parts may make a date whose year has two digits.
fn has_short_year(parts: [DatePart; 3], written: &[u8]) -> bool {
    let [first, _, last] = parts;
    let is_two_digits = |part| matches!(part, DatePart::TwoDigits(_));
    // "May 2, 30" is a date. But "1,2,30" is a list of numbers, so a date that begins with a number
    // may have a short year only if it has no comma.
    let begins_as_a_date = matches!(first, DatePart::Month(_))
        || (first.is_short_number() && !written.contains(&b','));
    begins_as_a_date && last.is_short_number() && (is_two_digits(first) || is_two_digits(last))
}

/// Gives the index of a two-digit year among a date's parts.
fn place_of_short_year(order: Option<DateOrder>) -> usize {
    if order == Some(DateOrder::Ymd) { 0 } else { 2 }
}

/// Counts the bytes after a date's last part that still belong to the date.
fn length_of_ending(rest: &[u8]) -> usize {
    // In `10.0.0.12` the full stop ends nothing.
    let ends_here = |ending: &&str| match rest.strip_prefix(ending.as_bytes()) {
        Some([] | [b' ', ..]) => true,
        Some(_) => !ending.is_ascii(),
        None => false,
    };
    ENDINGS.into_iter().find(ends_here).map_or(0, str::len)
}
