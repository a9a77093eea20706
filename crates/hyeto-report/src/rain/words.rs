//! Times and amounts of rain as this report writes them.

use hyeto_gauge::clock_time;

use crate::format::rounded;

/// Writes seconds since 1970 as a date and a time of day, such as "2020-06-01 14:30:00".
pub(super) fn timestamp(seconds: i64) -> String {
    clock_time(seconds).strftime("%F %H:%M:%S").to_string()
}

/// Writes seconds since 1970 as a date and a minute of the day, such as "2020-06-01 14:30".
pub(super) fn clock_minute(seconds: i64) -> String {
    clock_time(seconds).strftime("%F %H:%M").to_string()
}

/// Writes the span of some times in order, such as "2020-06-01 14:30 to 16:00 UTC". The last one's
/// date is left out if it is that of the first.
pub(super) fn clock_span(times: &[i64]) -> String {
    let start = clock_minute(times[0]);
    // This pattern matches only if there are two times or more.
    let [first, .., last] = *times else {
        return format!("{start} UTC");
    };
    if clock_time(first).date() == clock_time(last).date() {
        format!("{start} to {} UTC", clock_time(last).strftime("%H:%M"))
    } else {
        format!("{start} to {} UTC", clock_minute(last))
    }
}

/// Gives a text with its first letter as a capital.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Writes a rate or a depth of rain. Returns `None` for NaN, which means that it is not known.
pub(super) fn known_rain(value: f32) -> Option<String> {
    if value.is_nan() {
        return None;
    }
    Some(rounded(value.into(), 2))
}
