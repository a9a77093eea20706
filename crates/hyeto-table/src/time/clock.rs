//! Reading the time of day in a time stamp, with any zone that follows it.

use super::digits::whole_number;
use super::zone::{SeasonalOffsets, parse_utc_offset};

/// The signs that follow the hour, the minute and the second in Chinese, Japanese and Korean.
const CLOCK_SIGNS: [char; 8] = ['时', '時', '点', '시', '分', '분', '秒', '초'];
/// The words for morning and afternoon that come before a time in those languages.
const HALVES_OF_THE_DAY: [(&str, &str); 6] = [
    ("上午", "am"),
    ("午前", "am"),
    ("오전", "am"),
    ("下午", "pm"),
    ("午後", "pm"),
    ("오후", "pm"),
];

/// A time of day as a clock shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeOfDay {
    /// The seconds since midnight, up to the 86,400 of `24:00`.
    pub seconds: i64,
    /// The seconds by which that clock is ahead of UTC, if the text says.
    pub offset: Option<i32>,
}

impl TimeOfDay {
    /// Reads a time such as `7:30`, `0730`, `07:30:15.5 PM` or `07:30+01:00`. Empty text is
    /// midnight.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_in(text, None)
    }

    /// Reads a time, where `local` settles the meaning of a zone such as CST.
    #[inline(always)]
    pub(super) fn parse_in(text: &[u8], local: Option<SeasonalOffsets>) -> Option<Self> {
        match parse_usual_form(text) {
            Some(seconds) => Some(Self {
                seconds,
                offset: None,
            }),
            None => Self::parse_unusual(str::from_utf8(text).ok()?, local),
        }
    }

    /// Reads a time in any form: the digits, then perhaps "am" or "pm", then perhaps a zone.
    fn parse_unusual(text: &str, local: Option<SeasonalOffsets>) -> Option<Self> {
        let mut text = text.trim().to_ascii_lowercase();
        if !text.is_ascii() {
            text = in_western_form(&text);
        }
        let ends_the_digits = |letter: char| !letter.is_ascii_digit() && !":.,h".contains(letter);
        let (digits, ending) = text.split_at(text.find(ends_the_digits).unwrap_or(text.len()));
        let mut clock = ClockNumbers::parse(digits)?;

        // U+202F is a narrow space, which some programs put before "PM".
        let ending = ending.replace([' ', '.', '\u{202f}'], "");
        let mut zone = ending.as_str();
        if ending.starts_with("am") || ending.starts_with("pm") {
            if clock.hour > 12 {
                return None;
            }
            let afternoon_hours = if ending.starts_with("pm") { 12 } else { 0 };
            clock.hour = clock.hour % 12 + afternoon_hours;
            zone = &ending[2..];
        }
        let offset = match zone {
            "" | "uhr" | "hrs" | "min" => None,
            zone => Some(parse_utc_offset(zone, local)?),
        };
        let seconds = clock.seconds_since_midnight()?;
        Some(Self { seconds, offset })
    }
}

/// The numbers of a time of day, which are not negative but may be too large.
struct ClockNumbers {
    /// The hour.
    hour: i64,
    /// The minute.
    minute: i64,
    /// The second, rounded.
    second: i64,
}

impl ClockNumbers {
    /// Reads `7`, `730`, `073015`, `7h30` or `07:30:15.5`.
    fn parse(text: &str) -> Option<Self> {
        let parts = clock_parts(text);
        // Three digits are enough to show that an hour or a minute is too large.
        let leading_number = |part: &str| whole_number(&part.as_bytes()[..part.len().min(3)]);
        let mut parts = parts.into_iter();
        let hour = leading_number(parts.next()?)?;
        let minute = match parts.next() {
            Some(part) => leading_number(part)?,
            None => 0,
        };
        let second = match parts.next() {
            Some(part) => part.replace(',', ".").parse::<f64>().ok()?.round() as i64,
            None => 0,
        };
        Some(Self {
            hour,
            minute,
            second,
        })
    }

    /// Counts the seconds since midnight. None if no clock shows this. `24:00` and a 60th second
    /// are allowed.
    #[inline(always)]
    fn seconds_since_midnight(&self) -> Option<i64> {
        if self.minute >= 60 || self.second > 60 {
            return None;
        }
        let seconds = 3600 * self.hour + 60 * self.minute + self.second;
        (seconds <= 86_400).then_some(seconds)
    }
}

/// Quickly reads the forms that nearly all files have: empty text, `13:30` and `13:30:00`. It gives
/// the seconds since midnight, or None for any other text.
#[inline(always)]
fn parse_usual_form(text: &[u8]) -> Option<i64> {
    match *text {
        [] => Some(0),
        [h1, h2, b':', m1, m2] | [h1, h2, b':', m1, m2, b':', b'0', b'0'] => {
            // This runs for every row, so for speed it makes only two checks for digits. With
            // `wrapping_sub`, any byte that is not a digit gives 10 or more. In `h1` or `m1`, that
            // makes the hour or the minute at least 100, which `seconds_since_midnight` refuses. So
            // only `h2` and `m2` need a check of their own.
            let digit = |byte: u8| i64::from(byte.wrapping_sub(b'0'));
            let clock = ClockNumbers {
                hour: 10 * digit(h1) + digit(h2),
                minute: 10 * digit(m1) + digit(m2),
                second: 0,
            };
            let h2_and_m2_are_digits = digit(h2) < 10 && digit(m2) < 10;
            clock
                .seconds_since_midnight()
                .filter(|_| h2_and_m2_are_digits)
        }
        _ => None,
    }
}

/// Splits a time into its hour, and its minute and second if it has them.
fn clock_parts(text: &str) -> Vec<&str> {
    let is_run_together = (3..=6).contains(&text.len()) && whole_number(text.as_bytes()).is_some();
    if !is_run_together {
        return text.trim_end_matches('h').splitn(3, [':', 'h']).collect();
    }
    // The hour has one digit in `730` and `73015`, and two in `0730` and `073015`.
    let hour_digits = 2 - text.len() % 2;
    let mut parts = vec![&text[..hour_digits]];
    for start in (hour_digits..text.len()).step_by(2) {
        parts.push(&text[start..start + 2]);
    }
    parts
}

/// Rewrites a time such as `下午1时30分` or `13時30分` as `1:30pm` or `13:30`.
fn in_western_form(text: &str) -> String {
    let mut clock = text;
    let mut half_of_day = "";
    for (word, meaning) in HALVES_OF_THE_DAY {
        if let Some(rest) = text.strip_prefix(word) {
            clock = rest;
            half_of_day = meaning;
        }
    }
    let clock = clock.replace(CLOCK_SIGNS, ":").replace(' ', "");
    format!("{}{half_of_day}", clock.trim_end_matches(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_writing_a_time_is_read() {
        let cases = [
            ("07:30", 27_000, None),
            ("730", 27_000, None),
            ("7h30", 27_000, None),
            ("24:00", 86_400, None),
            ("12:00 a.m.", 0, None),
            ("07:30:15.5 PM", 70_216, None),
            ("7時30分", 27_000, None),
            ("오후 1:30:00", 48_600, None),
            ("07:30Z", 27_000, Some(0)),
            ("07:30-03:30", 27_000, Some(-12_600)),
            ("07:30 CEST", 27_000, Some(7200)),
        ];
        for (text, seconds, offset) in cases {
            let expected = TimeOfDay { seconds, offset };
            assert_eq!(TimeOfDay::parse(text.as_bytes()), Some(expected), "{text}");
        }
    }

    #[test]
    fn what_no_clock_shows_is_refused() {
        let huge_second = "1:00:99999999999999999999";
        for text in [
            "24:01",
            "07:60",
            "0x:30",
            "13:00 pm",
            "7:30 xyz",
            huge_second,
        ] {
            assert_eq!(TimeOfDay::parse(text.as_bytes()), None, "{text}");
        }
    }
}
