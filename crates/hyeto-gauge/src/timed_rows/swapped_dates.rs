//! Dates whose day and month a spreadsheet has swapped.
//!
//! A spreadsheet that expects the other order takes 02/01 for 1 February in place of 2 January. It
//! leaves 13/01 alone, which is no date in its order. So only days 1 to 12 are wrong.

use std::fmt::Display;

use hyeto_base::time::{clock_time, midnight_of};
use hyeto_base::{NoticeKind, Notices};

use super::rows::DAY;

/// Dates are taken as swapped if they jump this many times as far as they do when swapped back.
/// Swapped days jump over ten times as far, and dates that were sorted as text under twice as far.
const CLEARLY_FARTHER: i64 = 3;

/// Swaps day and month back for days 1 to 12, if the order of the rows shows that they were
/// swapped. The times are in the order of the rows of `table`. It tells whether they were changed.
pub fn unswap_days_and_months(
    times: &mut [i64],
    table: impl Display,
    notices: &mut Notices,
) -> bool {
    if times.is_sorted() || times.iter().rev().is_sorted() {
        return false;
    }
    let at_start_of_day: Vec<i64> = times.iter().map(|&time| swapped(time)).collect();
    // A midnight that was written as 24:00 has the date of the day that it ends.
    let at_end_of_day: Vec<i64> = times.iter().map(|&time| swapped(time - 1) + 1).collect();
    let repaired = std::cmp::min_by_key(at_start_of_day, at_end_of_day, |times| distance(times));
    let goes_back = |times: &[i64]| times.windows(2).filter(|pair| pair[1] < pair[0]).count();
    let is_mostly_one_way =
        10 * goes_back(&repaired).min(times.len() - 1 - goes_back(&repaired)) < times.len();
    if CLEARLY_FARTHER * distance(&repaired) > distance(times) || !is_mostly_one_way {
        return false;
    }
    times.copy_from_slice(&repaired);
    let statement = "Day and month were swapped for days 1 to 12, as a spreadsheet does. They were \
                     swapped back, which puts the rows in order";
    notices.note(NoticeKind::Adjusted, statement).about(table);
    true
}

/// Swaps the day and the month of a time, if that gives a date.
fn swapped(time: i64) -> i64 {
    let written = clock_time(time);
    let midnight = midnight_of(
        written.year().into(),
        written.day().into(),
        written.month().into(),
    );
    midnight.map_or(time, |midnight| midnight + time.rem_euclid(DAY))
}

/// Adds up the seconds from each time to the next, forwards or backwards.
fn distance(times: &[i64]) -> i64 {
    times.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum()
}
