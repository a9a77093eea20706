//! Runs of words that are spelled like a unit of rain, such as `tenths of mm` or `in/h`.
//!
//! Such a run is a "candidate", because the words around it may still show that it is not a unit.
//! It has a length (mm), and perhaps a scale (tenths) and a time (per hour). A "token" is one word.

use std::ops::Range;

use hyeto_base::Duration;

use super::tokens::{Phrase, Spellings, Tokens, spelled};
use crate::options::Units;

/// The length in a unit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    /// A millimetre, or the kilogram or litre on a square metre that is as deep.
    Millimetre,
    /// A centimetre.
    Centimetre,
    /// A metre.
    Metre,
    /// An inch.
    Inch,
    /// A length that hyeto does not convert, such as feet.
    Other,
}

/// The fraction of the length in which the values are given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    /// The whole length.
    Whole,
    /// A tenth of it.
    Tenth,
    /// A hundredth of it.
    Hundredth,
}

/// The time in the unit of a rate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Period {
    /// This many seconds.
    Seconds(i64),
    /// A month, a year or another time that hyeto does not convert.
    Other,
}

/// A second.
const SECOND: Period = Period::Seconds(1);
/// An hour.
const HOUR: Period = Period::Seconds(3600);
/// A day.
const DAY: Period = Period::Seconds(86_400);

/// The scales that come before a length. `0.1` and `1/10` are two words each.
const LEADING_SCALES: [Spellings<Scale>; 2] = [
    spelled(
        Scale::Tenth,
        &[
            "0 1",
            "1 10",
            "tenths",
            "tenth",
            "tenths of",
            "tenths of a",
            "tenths of an",
            "10ths",
            "10ths of",
            "tiende",
            "tienden",
            "tienden van",
            "zehntel",
            "dixièmes de",
            "dixième de",
            "décimas de",
            "decimas de",
            "décimos de",
            "decimi di",
        ],
    ),
    spelled(
        Scale::Hundredth,
        &[
            "0 01",
            "1 100",
            "hundredths",
            "hundredths of",
            "hundredths of an",
            "100ths",
            "100ths of",
        ],
    ),
];
/// The scales that come after a length, as in `mm/10` or `mm x 0.1`.
const TRAILING_SCALES: [Spellings<Scale>; 2] = [
    spelled(Scale::Tenth, &["10", "x10", "x 10", "x 0 1", "0 1"]),
    spelled(
        Scale::Hundredth,
        &["100", "x100", "x 100", "x 0 01", "0 01"],
    ),
];
/// The lengths.
const LENGTHS: [Spellings<Length>; 5] = [
    spelled(Length::Other, &["ft", "feet", "points", "pts"]),
    spelled(
        Length::Millimetre,
        &[
            "mm",
            "millimetres",
            "millimeters",
            "millimetre",
            "millimeter",
            "millimètres",
            "milímetros",
            "milimetros",
            "millimetri",
            "millimetern",
            "kg m 2",
            "kg m2",
            "kg m²",
            "l m2",
            "l m²",
            "мм",
            "毫米",
            "مم",
            "ملم",
        ],
    ),
    spelled(Length::Centimetre, &["cm", "centimetres", "centimeters"]),
    spelled(
        Length::Inch,
        &[
            "inches",
            "inch",
            "in",
            "ins",
            "pulgadas",
            "pouces",
            "polegadas",
            "zoll",
        ],
    ),
    spelled(Length::Metre, &["m", "metres", "meters"]),
];
/// The times.
const TIMES: [Spellings<Period>; 4] = [
    spelled(SECOND, &["s", "sec", "second", "seconds"]),
    spelled(
        Period::Seconds(60),
        &[
            "min", "mins", "mn", "minute", "minutes", "minutos", "minuten", "minuti",
        ],
    ),
    spelled(
        HOUR,
        &[
            "h", "hr", "hrs", "hs", "hour", "hours", "hora", "horas", "heure", "heures", "std",
            "stunde", "ora", "ore", "uur", "jam", "ч",
        ],
    ),
    spelled(
        DAY,
        &[
            "d", "day", "days", "dia", "día", "j", "jour", "tag", "giorno", "dag", "hari", "сут",
        ],
    ),
];
/// The times that hyeto does not convert. They count only after a slash or "per".
const OTHER_TIMES: [Spellings<Period>; 1] = [spelled(Period::Other, &["week", "month", "mon"])];
/// Beside one of these, "mm" is the month or the minute in a format such as `dd/mm/yyyy`.
const DATE_PARTS: [&str; 6] = ["dd", "yy", "yyyy", "aaaa", "hh", "ss"];

/// A run of words that is spelled like a unit.
pub(super) struct Candidate<'a> {
    /// The indices of its tokens.
    pub indices: Range<usize>,
    /// The fraction of the length in which the values are given.
    pub scale: Scale,
    /// The length.
    pub length: Length,
    /// The first word of the length, in lower case. It is empty where the length is only implied.
    pub length_word: &'a str,
    /// The time, if this is a rate.
    pub period: Option<Period>,
    /// Whether a slash or the word "per" follows the length.
    pub has_slash_or_per: bool,
}

impl<'a> Candidate<'a> {
    /// Reads the scale, length and time that begin at a token. None if there is no length.
    pub fn at(tokens: &'a Tokens<'_>, start: usize) -> Option<Self> {
        let scale = tokens.phrase_at(start, &LEADING_SCALES).unwrap_or(Phrase {
            meaning: Scale::Whole,
            end: start,
        });
        let length = tokens
            .phrase_at(scale.end, &LENGTHS)
            .or_else(|| implied_length(tokens, start..scale.end))?;
        let mut candidate = Self {
            indices: start..length.end,
            scale: scale.meaning,
            length: length.meaning,
            length_word: tokens.word(scale.end),
            period: None,
            has_slash_or_per: false,
        };
        if candidate.is_in_date_format(tokens) || candidate.is_preposition(tokens) {
            return None;
        }
        candidate.extend_over_trailing_scale(tokens);
        candidate.extend_over_time(tokens);
        Some(candidate)
    }

    /// Tells whether a part of a date's format stands next to this.
    fn is_in_date_format(&self, tokens: &Tokens<'_>) -> bool {
        DATE_PARTS.contains(&tokens.word_before(self.indices.start))
            || DATE_PARTS.contains(&tokens.word(self.indices.end))
    }

    /// Tells whether this is the "in" of "rain in mm" or "rain in tenths".
    fn is_preposition(&self, tokens: &Tokens<'_>) -> bool {
        let next = self.indices.end;
        let unit_follows = tokens.phrase_at(next, &LEADING_SCALES).is_some()
            || tokens.phrase_at(next, &LENGTHS).is_some();
        self.length_word == "in" && unit_follows
    }

    /// Extends the candidate over a scale that follows it, as in `mm/10`. A number before a unit of
    /// time, as in `mm/10 min`, is not a scale.
    fn extend_over_trailing_scale(&mut self, tokens: &Tokens<'_>) {
        if let Some(scale) = tokens.phrase_at(self.indices.end, &TRAILING_SCALES)
            && tokens.phrase_at(scale.end, &TIMES).is_none()
        {
            self.scale = scale.meaning;
            self.indices.end = scale.end;
        }
    }

    /// Extends the candidate over a time that follows it, as in `mm/h`, `mm per hour`, `mm h-1`,
    /// `in/24h` or `mm (3h)-1`.
    fn extend_over_time(&mut self, tokens: &Tokens<'_>) {
        let next = self.indices.end;
        let gap = tokens.gap_before(next);
        let says_per = matches!(tokens.word(next), "per" | "pro" | "por" | "par");
        self.has_slash_or_per = says_per || gap.contains('/');
        if gap.contains([')', ']', ',']) {
            return;
        }
        let start = if says_per { next + 1 } else { next };
        // The exponent in `mm h-1` is the token "1". Without it or a slash, `mm 24h` is a depth.
        let has_exponent = |time: &Phrase<Period>| tokens.word(time.end) == "1";
        let is_rate = |time: &Phrase<Period>| self.has_slash_or_per || has_exponent(time);
        let time = tokens.phrase_at(start, &TIMES).or_else(|| {
            let other = counted_time(tokens, start).or(tokens.phrase_at(start, &OTHER_TIMES));
            other.filter(is_rate)
        });
        if let Some(time) = time {
            self.period = Some(time.meaning);
            self.indices.end = time.end + usize::from(has_exponent(&time));
        }
    }

    /// Gives the unit that this spells. None if hyeto has no such unit.
    pub fn units(&self) -> Option<Units> {
        let depth = match (self.scale, self.length) {
            (Scale::Whole, Length::Millimetre) => &Units::Millimetres,
            (Scale::Tenth, Length::Millimetre) => &Units::TenthsOfMillimetres,
            (Scale::Whole, Length::Centimetre) => &Units::Centimetres,
            (Scale::Whole, Length::Metre) => &Units::Metres,
            (Scale::Whole, Length::Inch) => &Units::Inches,
            (Scale::Hundredth, Length::Inch) => &Units::HundredthsOfInches,
            _ => return None,
        };
        match (depth, self.period) {
            (_, None) => Some(*depth),
            // Metres a second are the speed of the wind.
            (Units::Metres, Some(SECOND)) | (_, Some(Period::Other)) => None,
            (Units::Millimetres, Some(SECOND)) => Some(Units::MillimetresPerSecond),
            (Units::Millimetres, Some(HOUR)) => Some(Units::MillimetresPerHour),
            (Units::Millimetres, Some(DAY)) => Some(Units::MillimetresPerDay),
            (Units::Inches, Some(HOUR)) => Some(Units::InchesPerHour),
            (Units::Inches, Some(DAY)) => Some(Units::InchesPerDay),
            (_, Some(Period::Seconds(seconds))) => {
                let period = Duration::from_seconds(seconds)?;
                Some(Units::Rate { depth, period })
            }
        }
    }
}

/// Gives the length that a scale implies when it ends the text: tenths are of a millimetre, and
/// hundredths are of an inch.
fn implied_length(tokens: &Tokens<'_>, scale: Range<usize>) -> Option<Phrase<Length>> {
    let meaning = match tokens.word(scale.start) {
        "tenths" => Length::Millimetre,
        "hundredths" => Length::Inch,
        _ => return None,
    };
    let end = scale.end;
    (end == tokens.count()).then_some(Phrase { meaning, end })
}

/// Reads a time with a count, such as `24h` or `10 min`, that begins at a token.
fn counted_time(tokens: &Tokens<'_>, start: usize) -> Option<Phrase<Period>> {
    let word = tokens.word(start);
    let letters = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let count: u32 = word[..word.len() - letters.len()].parse().ok()?;
    if letters.is_empty() && tokens.gap_before(start + 1) == "." {
        // A fraction, as in `mm/0.5h`, is not converted.
        let time = time_after_digits(tokens, start + 1)?;
        return Some(Phrase {
            meaning: Period::Other,
            end: time.end,
        });
    }
    let time = time_after_digits(tokens, start)?;
    let Period::Seconds(seconds) = time.meaning else {
        return None;
    };
    Some(Phrase {
        meaning: Period::Seconds(i64::from(count) * seconds),
        end: time.end,
    })
}

/// Finds the unit of time after the digits that begin a token, in that token or in the next.
fn time_after_digits(tokens: &Tokens<'_>, start: usize) -> Option<Phrase<Period>> {
    let letters = tokens
        .word(start)
        .trim_start_matches(|letter: char| letter.is_ascii_digit());
    if letters.is_empty() {
        return tokens.phrase_at(start + 1, &TIMES);
    }
    let time = Tokens::of(letters).phrase_at(0, &TIMES)?;
    Some(Phrase {
        meaning: time.meaning,
        end: start + 1,
    })
}
