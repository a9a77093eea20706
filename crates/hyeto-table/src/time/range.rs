//! Cells that give both ends of a period, such as `2024-01-31 13:00-14:00` or `30-31 Jan 2024`.

use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};

use super::clock::TimeOfDay;
use super::instant::Instant;

/// What may stand between the two ends. Those that cannot be part of a date come first.
const SEPARATORS: [&str; 11] = [
    "\u{2013}", "~", " to ", " bis ", " au ", " al ", " a ", " à ", " - ", "/", "-",
];
/// No range is written with more bytes than this.
const LONGEST_RANGE: usize = 80;

/// A period, as a cell gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Period {
    /// When it begins.
    pub start: Instant,
    /// The seconds from then to the end as written. From one date to the same date, that is 0.
    pub length: i64,
}

/// Lists each way to cut a text in two at a separator.
fn halves(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let places = SEPARATORS
        .into_iter()
        .flat_map(|mark| text.match_indices(mark));
    places.map(|(at, mark)| (text[..at].trim(), text[at + mark.len()..].trim()))
}

/// Reads a range of stamps. Its end may lack the date, or its start may be only a day of the month.
pub(super) fn parse_range(
    text: &str,
    mut parse_stamp: impl FnMut(&str) -> Option<Instant>,
) -> Option<Period> {
    if text.len() > LONGEST_RANGE {
        return None;
    }
    halves(text).find_map(
        |(left, right)| match (parse_stamp(left), parse_stamp(right)) {
            (Some(start), Some(end)) => Some(Period {
                start,
                length: end.absolute() - start.absolute(),
            }),
            (Some(start), None) if left.contains(':') && right.contains(':') => {
                let end = TimeOfDay::parse(right.as_bytes())?;
                let length = (end.seconds - start.seconds).rem_euclid(SECONDS_IN_A_DAY);
                Some(Period { start, length })
            }
            (None, Some(end)) => period_from_day(left.parse().ok()?, end),
            _ => None,
        },
    )
}

/// Makes the period that begins on the last such day of a month before `end`.
fn period_from_day(day: i8, end: Instant) -> Option<Period> {
    let mut lengths = (0..31).map(|days| days * SECONDS_IN_A_DAY);
    let length = lengths.find(|length| clock_time(end.seconds - length).day() == day)?;
    let start = Instant {
        seconds: end.seconds - length,
        ..end
    };
    Some(Period { start, length })
}

/// Reads both ends of a range of hours, such as `13-14` or `13:00 - 13:10`.
pub(super) fn parse_clock_range(text: &str) -> Option<[TimeOfDay; 2]> {
    let parse = |half: &str| TimeOfDay::parse(half.as_bytes()).filter(|_| !half.is_empty());
    halves(text).find_map(|(left, right)| Some([parse(left)?, parse(right)?]))
}
