//! Deciding, by the words around it, whether something that is spelled like a unit is one.
//!
//! A "candidate" is a run of words that is spelled like a unit, such as "in" or "mm/h". It becomes
//! a "mention" of a unit unless the other words show that it means something else, as in "Gary IN".
//! It has a unit of length ("mm"), and perhaps a scale ("tenths of") and a unit of time ("/h").
//! "General" words are those such as "rain", "daily" and "total", which name no station.

use std::ops::Range;

use hyeto_table::words;

use super::candidate::{Candidate, Length, Scale};
use super::tokens::Tokens;
use crate::options::Units;
use crate::vocabulary::{is_generic_word, is_rain_word};

/// Only this many characters are searched. No real title is longer, and the time of the search
/// grows with the square of the length.
const LONGEST_TEXT: usize = 1000;
/// A number below this before a unit is an amount, as in "8 inch gauge". A larger one may be a
/// year.
const AMOUNT_LIMIT: u32 = 1000;
/// Besides the words for rain, these show that a text is about the values. "tp" is short for total
/// precipitation.
const OTHER_RAIN_SIGNS: [&str; 3] = ["unit", "units", "tp"];

/// A unit that a text speaks of.
pub struct Mention {
    /// The unit. None for one that is unclear, or that has no conversion.
    pub units: Option<Units>,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
    /// Whether a number before it makes it an amount, as in "8 inch gauge".
    pub is_amount: bool,
}

/// Finds every unit that a name or a title speaks of.
pub fn mentions(text: &str) -> Vec<Mention> {
    let text = match text.char_indices().nth(LONGEST_TEXT) {
        Some((cut, _)) => &text[..cut],
        None => text,
    };
    let tokens = Tokens::of(text);
    let mut found = Vec::new();
    let mut next = 0;
    while next < tokens.count() {
        if let Some(candidate) = Candidate::at(&tokens, next)
            && let Some(mention) = mention_of(&candidate, &tokens)
        {
            found.push(mention);
            next = candidate.indices.end;
        } else {
            next += 1;
        }
    }
    found
}

/// Reads the unit of a cell that holds nothing else.
pub fn units_in_cell(cell: &str) -> Option<Units> {
    // In brackets after a word for rain, even "m" and "in" are surely units.
    const NAME: &str = "rain";
    let text = format!("{NAME} ({})", cell.trim_matches(['(', ')', '[', ']']));
    let mut all = mentions(&text).into_iter();
    let first = all.find(|mention| mention.span.start >= NAME.len())?;
    let before = &text[NAME.len()..first.span.start];
    let after = &text[first.span.end..];
    let is_alone = words(before).is_empty() && words(after).is_empty();
    first.units.filter(|_| is_alone)
}

/// Makes the mention of a candidate. None if its surroundings show that it is no unit.
fn mention_of(candidate: &Candidate<'_>, tokens: &Tokens<'_>) -> Option<Mention> {
    let units = match Surroundings::of(candidate, tokens).judge(candidate) {
        Verdict::Unit => candidate.units(),
        Verdict::Unclear => None,
        Verdict::NotAUnit => return None,
    };
    let start = candidate.indices.start;
    let number_before = tokens.word_before(start).parse::<u32>();
    let is_adjacent = tokens.gap_before(start).trim_matches([' ', '-']).is_empty();
    Some(Mention {
        units,
        span: tokens.span_of(&candidate.indices),
        is_amount: is_adjacent && number_before.is_ok_and(|number| number < AMOUNT_LIMIT),
    })
}

/// What a candidate turns out to be.
enum Verdict {
    /// It is the unit that it spells.
    Unit,
    /// It may be a unit of the values, but it is not safe to convert by it.
    Unclear,
    /// It is some other word.
    NotAUnit,
}

/// The text around a candidate.
struct Surroundings<'a> {
    /// The text before it.
    before: &'a str,
    /// The candidate as written.
    written: &'a str,
    /// The text after it.
    after: &'a str,
    /// Whether there are any other words.
    has_other_words: bool,
    /// Whether any other word speaks of rain or of units.
    is_about_rain: bool,
    /// Whether all other words are general ones, so that the text names no station.
    has_only_general_words: bool,
    /// Whether no word follows.
    is_last: bool,
    /// Whether punctuation marks it as a unit: it stands in brackets, as in `rain (in)`, or at the
    /// end after an underscore, as in `rain_in`.
    is_marked_as_unit: bool,
}

impl<'a> Surroundings<'a> {
    /// Looks at the text around a candidate.
    fn of(candidate: &Candidate<'_>, tokens: &Tokens<'a>) -> Self {
        let span = tokens.span_of(&candidate.indices);
        let before = &tokens.text[..span.start];
        let after = &tokens.text[span.end..];
        let other_words = words(&format!("{before} {after}"));
        let speaks_of_rain = |word: &str| is_rain_word(word) || OTHER_RAIN_SIGNS.contains(&word);
        // "In" and "units" only lead up to a unit, as in "rain in mm" and "units: mm".
        let is_general =
            |word: &str| is_generic_word(word) || word.starts_with("unit") || word == "in";
        let is_last = candidate.indices.end == tokens.count();
        let is_in_brackets = before.trim_end().ends_with(['(', '['])
            && after.trim_start_matches(['.', ' ']).starts_with([')', ']']);
        let is_suffix = is_last && before.ends_with('_');
        Self {
            before,
            written: &tokens.text[span],
            after,
            has_other_words: !other_words.is_empty(),
            is_about_rain: other_words.iter().any(|word| speaks_of_rain(word)),
            has_only_general_words: other_words.iter().all(|word| is_general(word)),
            is_last,
            is_marked_as_unit: is_in_brackets || is_suffix,
        }
    }

    /// Decides whether the candidate is a unit, is none, or cannot be told.
    fn judge(&self, candidate: &Candidate<'_>) -> Verdict {
        match candidate.length {
            // hyeto does not convert such a length, so the user must say what the values are in.
            Length::Other if self.is_marked_as_unit && self.is_about_rain => {
                return Verdict::Unclear;
            }
            Length::Other => return Verdict::NotAUnit,
            Length::Metre => return self.judge_metres(),
            Length::Millimetre | Length::Centimetre | Length::Inch => {}
        }
        // Nothing but a unit is written with a scale or as a rate, as "0.1 mm" and "mm/h" are.
        let is_written_rate = candidate.has_slash_or_per && candidate.period.is_some();
        if self.is_marked_as_unit || candidate.scale != Scale::Whole || is_written_rate {
            return Verdict::Unit;
        }
        match candidate.length_word {
            "in" | "ins" => self.judge_short_inches(candidate),
            // "CM" may be a station.
            "cm" if !self.is_about_rain && !self.before.ends_with('_') => Verdict::NotAUnit,
            _ if self.is_last || self.is_about_rain || self.has_only_general_words => Verdict::Unit,
            _ if self.written.starts_with(char::is_lowercase) => Verdict::Unit,
            // A word with a capital among other names, as in "Inch Abbey", is part of a name.
            _ => Verdict::NotAUnit,
        }
    }

    /// Decides whether "m" or "metres" is the unit of the rain. More often it is that of a
    /// station's height, as it may be in `A (m)`.
    fn judge_metres(&self) -> Verdict {
        let ends_a_name_of_rain = self.is_about_rain && self.has_only_general_words && self.is_last;
        let has_general_name = self.has_only_general_words && self.has_other_words;
        if !self.is_marked_as_unit && !ends_a_name_of_rain {
            Verdict::NotAUnit
        } else if self.is_about_rain || has_general_name {
            Verdict::Unit
        } else {
            Verdict::Unclear
        }
    }

    /// Decides whether "in" or "ins" means inches, where no brackets or final underscore mark it as
    /// a unit. "Gary IN" is a station, and "rain in day" may be in any unit.
    fn judge_short_inches(&self, candidate: &Candidate<'_>) -> Verdict {
        if self.is_about_rain && self.has_only_general_words {
            let ends_the_name = self.is_last && candidate.period.is_none();
            let is_abbreviation = self.after.starts_with('.');
            return if ends_the_name || is_abbreviation {
                Verdict::Unit
            } else {
                Verdict::Unclear
            };
        }
        // "In" may be inches or a preposition in "daily_in_2020" and in "Gary rain in, daily".
        let is_joined_to_general_name = self.before.ends_with('_') && self.has_only_general_words;
        let ends_a_phrase = self.is_last || self.after.starts_with([',', '/', ';']);
        let ends_a_phrase_about_rain = self.is_about_rain && ends_a_phrase;
        let may_be_unit = is_joined_to_general_name || ends_a_phrase_about_rain;
        if candidate.length_word == "in" && may_be_unit {
            Verdict::Unclear
        } else {
            Verdict::NotAUnit
        }
    }
}
