//! The "legend" of a table: lines above the header that explain the columns.
//!
//! An "entry" is all that the legend says of one column. It begins with the column's name, which is
//! its "term", and may run over several lines:
//!
//! ```text
//! RD = regen in tiende millimeters/
//!      rain in 0.1 mm
//! ```

use crate::words::{word_spans, words};

/// What may begin a line of a legend without being a part of it: marks of comments, and quotes.
const LINE_MARKS: [char; 6] = ['#', '%', '!', '*', '/', '"'];
/// What may stand between a term and its explanation. One blank is not enough, because any sentence
/// may begin with a column's name.
const SEPARATORS: [&str; 9] = [":", "=", "\t", "  ", ",", ";", "|", " - ", " – "];

/// Finds the whole entry for a column among the lines above the header, and gives it as one line.
/// If several entries have the column's name, as in a legend in two languages, they are joined.
pub(crate) fn entry_for(name: &str, lines: &[&str]) -> Option<String> {
    let term = words(name);
    let mut parts = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if !begins_entry(line, &term) {
            continue;
        }
        parts.push(plain_text(line));
        for pair in lines[index..].windows(2) {
            if !continues(line, pair[0], pair[1]) {
                break;
            }
            parts.push(plain_text(pair[1]));
        }
    }
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// Tells whether a line begins with the words of a term and a separator. Numbers may come before a
/// term that has a colon or an equals sign, as the positions do in `24-28 RR : rain`.
fn begins_entry(line: &str, term: &[String]) -> bool {
    let line_words = words(line);
    let is_number = |word: &&String| word.bytes().all(|byte| byte.is_ascii_digit());
    let (words_before, separators) = if line_words.starts_with(term) {
        (0, &SEPARATORS[..])
    } else {
        let numbers = line_words.iter().take_while(is_number).count();
        (numbers, &SEPARATORS[..2])
    };
    if term.is_empty() || !line_words[words_before..].starts_with(term) {
        return false;
    }
    let mut spans = word_spans(line).skip(words_before + term.len() - 1);
    let (Some(end_of_term), Some(next_word)) = (spans.next(), spans.next()) else {
        return false;
    };
    let between = &line[end_of_term.end..next_word.start];
    separators.iter().any(|mark| between.contains(mark))
}

/// Tells whether a line continues the entry that began with the line `first`. It does if it is
/// indented further, or if the line before it breaks off and it has no term of its own.
fn continues(first: &str, previous: &str, line: &str) -> bool {
    if !line.contains(char::is_alphanumeric) {
        return false;
    }
    let text = plain_text(line);
    let before_sign = text.split_once([':', '=']).map(|(before, _)| before);
    let has_term = before_sign.is_some_and(|before| words(before).len() == 1);
    let breaks_off = previous.trim_end().ends_with(['/', '\\', '(']);
    // Terms may be aligned on the right. A line with a term is then indented, but by less than the
    // explanations are.
    let least_indent = match first.find([':', '=']) {
        Some(sign) if has_term => sign,
        _ => indent(first),
    };
    indent(line) > least_indent || (breaks_off && !has_term)
}

/// Counts the blanks, marks and empty cells that begin a line.
fn indent(line: &str) -> usize {
    line.chars().take_while(|&letter| is_margin(letter)).count()
}

/// Tells whether a character at the start of a line comes before its text.
fn is_margin(letter: char) -> bool {
    letter.is_whitespace() || LINE_MARKS.contains(&letter) || matches!(letter, ',' | ';')
}

/// Gives the text of a line without its margins, and with single blanks between its words.
fn plain_text(line: &str) -> String {
    let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '"');
    let text = line.trim_start_matches(is_margin);
    let text = text.trim_end_matches(is_padding).replace("\"\t\"", " : ");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Finds a column's entry in a text.
    fn entry(name: &str, legend: &str) -> Option<String> {
        entry_for(name, &Vec::from_iter(legend.lines()))
    }

    #[test]
    fn an_entry_has_its_further_lines_and_no_other_entry() {
        for legend in [
            "RD = regen/\n     rain in 0.1 mm\nSX = snow in cm",
            "# RD = regen/\n# rain in 0.1 mm\n# SX = snow in cm",
            " RD = regen/\n      rain in 0.1 mm\n  S = snow in cm",
            "RD = regen/,,\n,rain in 0.1 mm,\n\n   in cm",
        ] {
            let found = entry("RD", legend);
            assert_eq!(found.unwrap(), "RD = regen/ rain in 0.1 mm", "{legend}");
        }
    }

    #[test]
    fn a_term_may_have_several_words_or_follow_positions() {
        let found = entry("7_00045", "#  7   00045   Precipitation, inches");
        assert_eq!(found.unwrap(), "7 00045 Precipitation, inches");
        let legend = "24-28 RR : in 0.1 mm\n30-34 Q_RR : quality of RR";
        assert_eq!(entry("RR", legend).unwrap(), "24-28 RR : in 0.1 mm");
    }

    #[test]
    fn a_sentence_is_no_entry() {
        assert_eq!(entry("Rain", "Rain gauge of 8 inches"), None);
        assert_eq!(entry("", "Rain: mm"), None);
    }
}
