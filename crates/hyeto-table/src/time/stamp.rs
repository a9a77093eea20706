//! Reading time stamps. A "stamp" is the text in a cell that says when its row was measured: a
//! date, and perhaps a time of day and a zone.

use std::collections::HashSet;

use hyeto_base::time::SECONDS_IN_A_DAY;

use super::clock::TimeOfDay;
use super::clock_form::{ClockForm, MOST_OFFSETS};
use super::count::TimeCount;
use super::date::{DateOrder, WrittenDate};
use super::digits::full_year;
use super::error::TimeError;
use super::instant::Instant;
use super::range::{Period, parse_clock_range, parse_range};
use super::rewording::in_usual_order;
use super::short_years::USUAL_CENTURY_START;
use super::zone::SeasonalOffsets;

/// The bytes in a date such as `2024-01-31` or `31/01/2024`.
const USUAL_DATE_LENGTH: usize = 10;

/// How a column writes its stamps, where one cell alone does not show it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct StampStyle {
    /// The order of a date's parts, if it is known.
    pub order: Option<DateOrder>,
    /// The first of the hundred years in which two-digit years lie, if the column has any.
    pub century_start: Option<i64>,
    /// What the stamps count, if they are numbers.
    pub count: Option<TimeCount>,
    /// Whether cells may give both ends of a period. Such a cell is read as its start.
    pub has_ranges: bool,
    /// How the time of day is written, where it has a column of its own.
    pub clock: ClockForm,
    /// The offsets of the user's zone in January and July, which settle what CST or IST means.
    pub local_offsets: Option<SeasonalOffsets>,
}

/// Parses a column of stamps. It remembers the last date, because a sub-daily record has the same
/// date in many rows.
#[derive(Debug, Clone)]
pub struct TimeParser {
    /// How the column writes its stamps.
    style: StampStyle,
    /// The last date, as it was written. It is empty at first.
    last_date: Vec<u8>,
    /// The start of that day, in seconds since the start of 1970.
    last_midnight: i64,
    /// The seconds from the start to the end of the last range. It is 0 after any other stamp.
    last_length: i64,
}

impl TimeParser {
    /// Makes a parser. Without an order, it refuses a date such as 01/02/2024 as ambiguous.
    pub fn new(order: Option<DateOrder>) -> Self {
        Self::with_style(StampStyle {
            order,
            ..StampStyle::default()
        })
    }

    /// Makes a parser for a column whose style is known.
    pub fn with_style(style: StampStyle) -> Self {
        Self {
            style,
            last_date: Vec::new(),
            last_midnight: 0,
            last_length: 0,
        }
    }

    /// Finds the order of day and month from a stamp that is valid in only one order, as
    /// `13/01/2024` is. None if it is valid in both orders or in neither.
    pub fn order_shown(stamp: &[u8]) -> Option<DateOrder> {
        let is_valid = |order| Self::is_stamp_or_range(stamp, order);
        match (is_valid(DateOrder::Dmy), is_valid(DateOrder::Mdy)) {
            (true, false) => Some(DateOrder::Dmy),
            (false, true) => Some(DateOrder::Mdy),
            _ => None,
        }
    }

    /// Tells whether a text is a stamp, or a range of two, in this order of day and month.
    fn is_stamp_or_range(text: &[u8], order: DateOrder) -> bool {
        let mut parser = Self::new(Some(order));
        let may_be_range = text.first().is_some_and(u8::is_ascii_digit);
        parser.parse(text).is_ok() || (may_be_range && parser.parse_period(text).is_some())
    }

    /// Tells whether any of these cells gives both ends of a period.
    pub fn finds_ranges(cells: &[&str]) -> bool {
        let mut day_first = Self::new(Some(DateOrder::Dmy));
        let mut month_first = Self::new(Some(DateOrder::Mdy));
        // The end in `13:00-14:00` passes for an offset, but no clock has so many.
        let mut offsets = HashSet::new();
        for cell in cells.iter().map(|cell| cell.as_bytes()) {
            match day_first.parse(cell).or_else(|_| month_first.parse(cell)) {
                Ok(instant) => offsets.extend(instant.offset),
                Err(_) if day_first.parse_period(cell).is_some() => return true,
                Err(_) if month_first.parse_period(cell).is_some() => return true,
                Err(_) => {}
            }
        }
        offsets.len() > MOST_OFFSETS
    }

    /// Reads a stamp such as `2024-01-31`, `31 Jan 2024 1:30 PM` or `202401311330`.
    #[inline(always)]
    pub fn parse(&mut self, stamp: &[u8]) -> Result<Instant, TimeError> {
        if self.style.count.is_some() || self.style.has_ranges {
            return self.parse_count_or_range(stamp);
        }
        self.parse_written(stamp)
    }

    /// Reads a cell of the column that holds only the time of day.
    #[inline(always)]
    pub fn parse_clock(&mut self, cell: &[u8]) -> Option<TimeOfDay> {
        if self.style.clock == ClockForm::Range {
            let [start, end] = parse_clock_range(str::from_utf8(cell).ok()?)?;
            self.last_length = (end.seconds - start.seconds).rem_euclid(SECONDS_IN_A_DAY);
        }
        self.style.clock.parse(cell, self.style.local_offsets)
    }

    /// Gives the seconds from the start to the end of the last cell, or 0 if it was not a range.
    pub fn last_length(&self) -> i64 {
        self.last_length
    }

    /// Gives a year its century if it has only two digits, and the style has a century.
    pub fn full_year(&self, year: i64) -> i64 {
        match self.style.century_start {
            Some(start) if (0..100).contains(&year) => full_year(year, start),
            _ => year,
        }
    }

    /// Reads a cell of a column that has numbers or ranges. It may have plain stamps too.
    fn parse_count_or_range(&mut self, stamp: &[u8]) -> Result<Instant, TimeError> {
        self.last_length = 0;
        let century_start = self.style.century_start.unwrap_or(USUAL_CENTURY_START);
        if let Some(count) = self.style.count
            && let Some(instant) = count.read(&String::from_utf8_lossy(stamp), century_start)
        {
            return Ok(instant);
        }
        let written = self.parse_written(stamp);
        let is_plain = written.is_ok_and(|instant| instant.offset.is_none());
        if !is_plain && let Some(period) = self.parse_period(stamp) {
            self.last_length = period.length;
            return Ok(period.start);
        }
        written
    }

    /// Reads a cell that gives both ends of a period.
    fn parse_period(&mut self, cell: &[u8]) -> Option<Period> {
        let text = str::from_utf8(cell).ok()?;
        parse_range(text, |half| self.parse_written(half.as_bytes()).ok())
    }

    /// Reads a date and any time of day.
    #[inline(always)]
    fn parse_written(&mut self, stamp: &[u8]) -> Result<Instant, TimeError> {
        match self.parse_in_usual_order(stamp) {
            Err(TimeError::Invalid) => self.parse_reworded(stamp),
            result => result,
        }
    }

    /// Reads a stamp such as `13:30 31/01/2024` or `lundi 29/01/2024`.
    #[cold]
    fn parse_reworded(&mut self, stamp: &[u8]) -> Result<Instant, TimeError> {
        // No date is shorter than `1/1/24`, so most numbers and words need not be tried.
        let text = str::from_utf8(stamp)
            .ok()
            .filter(|text| text.len() > "1/1/24".len());
        let reworded = text.and_then(in_usual_order).ok_or(TimeError::Invalid)?;
        self.parse_in_usual_order(reworded.as_bytes())
    }

    /// Reads a date, and any time of day after it.
    #[inline(always)]
    fn parse_in_usual_order(&mut self, stamp: &[u8]) -> Result<Instant, TimeError> {
        let after_date = match self.after_last_date(stamp) {
            Some(rest) => rest,
            None => self.after_new_date(stamp)?,
        };
        // One character may separate the date from the time of day.
        let clock = match after_date {
            [b' ' | b'T' | b',' | b'_' | b':', clock @ ..] => clock,
            clock => clock,
        };
        let time = TimeOfDay::parse_in(clock, self.style.local_offsets);
        let time = time.ok_or(TimeError::Invalid)?;
        Ok(Instant {
            seconds: self.last_midnight + time.seconds,
            offset: time.offset,
        })
    }

    /// Gives the rest of a stamp that begins with the last date. None if it has another date.
    #[inline(always)]
    fn after_last_date<'s>(&self, stamp: &'s [u8]) -> Option<&'s [u8]> {
        // Both arms remove the last date from the start of the stamp. The first is for a date of
        // the usual length, and is there for speed: arrays of a fixed length are compared without a
        // function call.
        let rest = match <&[u8; USUAL_DATE_LENGTH]>::try_from(&self.last_date[..]) {
            Ok(last_date) => {
                let (date, rest) = stamp.split_first_chunk()?;
                if date != last_date {
                    return None;
                }
                rest
            }
            Err(_) => stamp.strip_prefix(&self.last_date[..])?,
        };
        // `2024-1-11` begins with `2024-1-1`, but is another date.
        let date_ends_there = matches!(rest.first(), None | Some(b' ' | b'T'));
        (date_ends_there && !self.last_date.is_empty()).then_some(rest)
    }

    /// Reads and remembers the date with which a stamp begins, and gives the rest of the stamp.
    fn after_new_date<'s>(&mut self, stamp: &'s [u8]) -> Result<&'s [u8], TimeError> {
        let date = WrittenDate::find(stamp).ok_or(TimeError::Invalid)?;
        let century_start = self.style.century_start.unwrap_or(USUAL_CENTURY_START);
        self.last_midnight = date.midnight(self.style.order, century_start)?;
        let (written, rest) = stamp.split_at(date.length);
        self.last_date.clear();
        self.last_date.extend_from_slice(written);
        Ok(rest)
    }
}

/// Tells whether a text is a stamp, or a range of two, in any order of a date's parts.
pub fn looks_like_time(text: &str) -> bool {
    let is_valid = |order| TimeParser::is_stamp_or_range(text.as_bytes(), order);
    DateOrder::EVERY.into_iter().any(is_valid)
}

#[cfg(test)]
mod tests {
    use hyeto_base::time::midnight_of;

    use super::*;

    #[test]
    fn each_way_of_writing_a_stamp_is_read() {
        let expected = midnight_of(2024, 1, 31).unwrap() + 13 * 3600 + 1800;
        let mut parser = TimeParser::new(None);
        for stamp in [
            "2024-01-31 13:30",
            "2024-01-31T13:30:00",
            "202401311330",
            "Wed Jan 31 13:30:00 2024",
            "1:30 PM 2024-01-31",
            "mercredi 31 janvier 2024 13:30",
            "2024年1月31日(水) 13:30",
            "2024年1月31日 13時30分",
            "2024年01月31日13:30",
            "2024. 1. 31. 오후 1:30",
            "31 января 2024 г. 13:30",
            "31 Ocak 2024 13:30",
            "31 de enero de 2024 13h30",
            "Wednesday, January 31st, 2024 1:30 PM",
        ] {
            assert_eq!(parser.parse(stamp.as_bytes()).unwrap().seconds, expected);
        }
        assert_eq!(parser.parse(b"31-Jan-24 13:30").unwrap().seconds, expected);
    }

    #[test]
    fn a_date_that_begins_as_the_last_did_is_read_anew() {
        let mut parser = TimeParser::new(None);
        let first = parser.parse(b"2024-1-1").unwrap();
        let eleventh = parser.parse(b"2024-1-11").unwrap();
        assert_eq!(eleventh.seconds - first.seconds, 10 * 86_400);
    }

    #[test]
    fn the_order_of_day_and_month_is_never_guessed() {
        let mut parser = TimeParser::new(None);
        assert_eq!(parser.parse(b"01/02/2024"), Err(TimeError::Ambiguous));
        assert_eq!(parser.parse(b"2023-02-29"), Err(TimeError::Invalid));
        assert_eq!(TimeParser::order_shown(b"01/02/2024"), None);
        assert_eq!(TimeParser::order_shown(b"01/13/2024"), Some(DateOrder::Mdy));
    }
}
