//! The ways in which a column of its own writes the time of day.

use std::collections::HashSet;

use super::clock::TimeOfDay;
use super::count::{number_in, rounded_seconds, rounding_of_days};
use super::range::parse_clock_range;
use super::zone::SeasonalOffsets;

/// A column has at most this many offsets from UTC. With more, `13:00-14:00` is a range of hours.
pub(super) const MOST_OFFSETS: usize = 3;

/// This many cells are looked at to tell whether they are ranges.
const RANGES_JUDGED: usize = 200;

/// How a column writes the time of day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum ClockForm {
    /// As an hour, or as a clock shows it: `13`, `13:30` or `1:30 PM`.
    #[default]
    Written,
    /// As one number, in which 5 is 00:05 and 930 is 09:30.
    HourAndMinute,
    /// With a full stop between hour and minute, as in `13.30`.
    FullStop,
    /// As a spreadsheet's fraction of a day, in which 0.5 is noon.
    FractionOfDay {
        /// The seconds to which a time is rounded.
        rounding: i64,
    },
    /// As a range, such as `13-14` or `13:00-13:10`. It is read as its start.
    Range,
}

impl ClockForm {
    /// Tells the form from the first cells of a column.
    pub fn shown_by(cells: &[&str]) -> Self {
        let is_over_24 = |cell: &&str| cell.parse().is_ok_and(|number: u16| number > 24);
        if cells.iter().all(|cell| cell.len() <= 4) && cells.iter().any(is_over_24) {
            return Self::HourAndMinute;
        }
        // Decimal hours have endings such as .5 and .75, and a fraction of a day is at most 1.
        let has_minutes = |cell: &&str| {
            cell.split_once('.')
                .is_some_and(|(_, minute)| minute.len() == 2 && minute < "60")
        };
        let is_afternoon = |cell: &&str| number_in(cell).is_some_and(|hour| hour > 12.0);
        let is_decimal_half = |cell: &&str| cell.ends_with(".50");
        let is_half_past = |cell: &&str| cell.ends_with(".30");
        let may_be_decimal = cells.iter().any(is_decimal_half) && !cells.iter().any(is_half_past);
        if cells.iter().all(has_minutes) && cells.iter().any(is_afternoon) && !may_be_decimal {
            return Self::FullStop;
        }
        let numbers = cells.iter().filter_map(|cell| number_in(cell));
        let is_fraction = |number: f64| number > 0.0 && number < 1.0;
        if numbers.clone().all(|number| number <= 1.0) && numbers.clone().any(is_fraction) {
            let rounding = rounding_of_days(cells);
            return Self::FractionOfDay { rounding };
        }
        let different: HashSet<&str> = cells.iter().copied().take(RANGES_JUDGED).collect();
        let ranges = different.into_iter().filter_map(parse_clock_range);
        let ends: HashSet<i64> = ranges.map(|[_, end]| end.seconds).collect();
        if ends.len() > MOST_OFFSETS {
            return Self::Range;
        }
        Self::Written
    }

    /// Reads a cell of this form. `local` settles the meaning of a zone such as CST.
    #[inline(always)]
    pub(super) fn parse(self, cell: &[u8], local: Option<SeasonalOffsets>) -> Option<TimeOfDay> {
        match (self, cell) {
            (Self::HourAndMinute, &[units]) => TimeOfDay::parse(&[b'0', b'0', b':', b'0', units]),
            (Self::HourAndMinute, &[tens, units]) => {
                TimeOfDay::parse(&[b'0', b'0', b':', tens, units])
            }
            (Self::Written | Self::HourAndMinute, _) => TimeOfDay::parse_in(cell, local),
            (Self::FullStop, _) => {
                TimeOfDay::parse(String::from_utf8_lossy(cell).replace('.', ":").as_bytes())
            }
            (Self::FractionOfDay { rounding }, _) => fraction_of_day(cell, rounding),
            (Self::Range, _) => Some(parse_clock_range(str::from_utf8(cell).ok()?)?[0]),
        }
    }
}

/// Reads a number from 0 to 1 as a time of day.
fn fraction_of_day(cell: &[u8], rounding: i64) -> Option<TimeOfDay> {
    let days = number_in(str::from_utf8(cell).ok()?)?;
    (0.0..=1.0).contains(&days).then(|| TimeOfDay {
        seconds: rounded_seconds(days, rounding) as i64,
        offset: None,
    })
}
