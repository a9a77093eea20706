//! The codes that a table's notes explain, as in `-999 = missing`.
//!
//! A "code" is a number that is no measurement.

use std::ops::Range;

use hyeto_table::words;

/// Words and phrases for "missing", separated by commas. A word also matches its longer forms.
pub(crate) const MISSING: &str = "missing,no data,nodata,not available,unavailable,not measured,\
    not recorded,not observed,no observation,no record,no reading,no value,fill value,fillvalue,\
    fehlwert,fehlend,fehlkennung,keine daten,ausfall,manquant,lacune,faltante,ausente,sin dato,\
    sem dado,falha,mancant,ontbre,saknas,mangler,tidak ada data";
/// The same for a trace, or for no rain at all.
pub(crate) const TRACE: &str = "trace,traza,traco,traccia,tracce,spur,spoor,inapreciable,inappreciable,\
    less than 0,too small,tidak terukur,no rain,no precip,kein niederschlag";
/// Chinese, Japanese and Korean letters come after this one. Their words run together.
const FIRST_EAST_ASIAN_LETTER: char = '\u{2e80}';

/// What a code stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CodeMeaning {
    /// The value is not known.
    Missing,
    /// There was too little rain to measure.
    Trace,
}

/// Lists the codes that a line of notes explains, with what each stands for.
///
/// The meaning may follow its code (`-1 for <0.05 mm`) or come before it (`Missing: -999`). The
/// line's first code shows which.
pub fn codes_explained_in(line: &str) -> Vec<(f64, CodeMeaning)> {
    let line = line.replace('−', "-");
    let spans = spans_of_codes(&line);
    let mut explained = Vec::new();
    let mut meanings_lead = false;
    for (index, span) in spans.iter().enumerate() {
        let previous_end = index.checked_sub(1).map_or(0, |before| spans[before].end);
        let next_start = spans.get(index + 1).map_or(line.len(), |next| next.start);
        let after = first_clause(&line[span.end..next_start]);
        let before = meaning_of(last_clause(&line[previous_end..span.start]));
        if index == 0 {
            meanings_lead = before.is_some() && !after.trim_start().starts_with(['=', ':']);
        }
        let meaning = if meanings_lead {
            before
        } else {
            meaning_of(after)
        };
        if let (Some(code), Some(meaning)) = (number_in(&line[span.clone()]), meaning) {
            explained.push((code, meaning));
        }
    }
    explained
}

/// Finds the numbers in a line that look like codes: the negative ones, and those such as 888 or
/// 99.9. Any other number beside the word "missing" is more likely a count or a flag.
fn spans_of_codes(line: &str) -> Vec<Range<usize>> {
    let is_in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '-');
    let mut spans = Vec::new();
    let mut from = 0;
    while let Some(offset) = line[from..].find(|c: char| c.is_ascii_digit() || c == '-') {
        let start = from + offset;
        let rest = &line[start..];
        let length = rest.find(|c| !is_in_number(c)).unwrap_or(rest.len());
        let written = rest[..length].trim_end_matches(['.', ',']);
        from = start + length;
        let stands_alone = !line[..start].ends_with(char::is_alphanumeric);
        let looks_like_code = |number: f64| number < 0.0 || repeats_a_high_digit(number);
        if stands_alone && number_in(written).is_some_and(looks_like_code) {
            spans.push(start..start + written.len());
        }
    }
    spans
}

/// Tells whether a number is written with one of the digits 7, 8 and 9, three times or more.
fn repeats_a_high_digit(number: f64) -> bool {
    let digits = number.to_string().replace('.', "");
    let is_all = |digit: char| digits.chars().all(|other| other == digit);
    digits.len() >= 3 && ['7', '8', '9'].into_iter().any(is_all)
}

/// Parses a number with either decimal mark.
fn number_in(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

/// What ends a clause of a note.
const CLAUSE_ENDS: [&str; 4] = [";", ", ", ". ", ")"];

/// Gives a text up to the end of its first clause.
fn first_clause(text: &str) -> &str {
    let ends = CLAUSE_ENDS.iter().filter_map(|end| text.find(end));
    &text[..ends.min().unwrap_or(text.len())]
}

/// Gives a text from the end of its last complete clause.
fn last_clause(text: &str) -> &str {
    let ends = CLAUSE_ENDS.iter().filter_map(|end| text.rfind(end));
    &text[ends.max().unwrap_or(0)..]
}

/// Finds what a clause says of a code. None if it says neither thing, or both.
fn meaning_of(clause: &str) -> Option<CodeMeaning> {
    let is_trace = mentions(clause, TRACE) || clause.replace(' ', "").contains("<0");
    match (mentions(clause, MISSING), is_trace) {
        (true, false) => Some(CodeMeaning::Missing),
        (false, true) => Some(CodeMeaning::Trace),
        _ => None,
    }
}

/// Tells whether a text has one of a list's phrases, at the start of a word.
fn mentions(text: &str, phrases: &str) -> bool {
    !phrases_in(text, phrases).is_empty()
}

/// Lists the phrases of a list that a text has. In a script with blanks they must begin a word.
pub(crate) fn phrases_in<'a>(text: &str, phrases: &'a str) -> Vec<&'a str> {
    let spaced = format!(" {}", words(text).join(" "));
    let is_there = |phrase: &&str| {
        if phrase.starts_with(|letter| letter >= FIRST_EAST_ASIAN_LETTER) {
            text.contains(phrase)
        } else {
            spaced.contains(&format!(" {phrase}"))
        }
    };
    phrases.split(',').filter(is_there).collect()
}

#[cfg(test)]
mod tests {
    use super::CodeMeaning::{Missing, Trace};
    use super::*;

    #[test]
    fn a_meaning_may_stand_before_or_after_its_code() {
        let both = [(-9.0, Missing), (-1.0, Trace)];
        for line in [
            "-9 = missing, -1 = trace",
            "missing -9 trace -1",
            "Missing values: -9 = no data -1 = less than 0.1 mm",
            "Fehlwert: -9; Spuren: -1.",
            "rain (in 0.1 mm) (−9 if not measured) (-1 for <0.05 mm)",
        ] {
            assert_eq!(codes_explained_in(line), both, "{line}");
        }
        assert_eq!(codes_explained_in("sin dato (99,9)"), [(99.9, Missing)]);
    }

    #[test]
    fn counts_flags_and_dates_are_no_codes() {
        for line in ["Missing days: 120", "9 = missing", "missing 1961-1990"] {
            assert_eq!(codes_explained_in(line), [], "{line}");
        }
    }
}
