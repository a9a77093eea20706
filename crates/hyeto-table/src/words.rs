//! The words of a name, without the case, accents and punctuation in which spellings differ.
//!
//! The "key" of a name is those words joined together. Names are compared by their keys.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Finds where each run of letters and digits stands in a text, in bytes.
pub fn word_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_separator = |letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter);
    text.split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| {
            // `split` gives no positions. But each word is a slice of the text, so its position is
            // its address in memory minus that of the text.
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        })
}

/// Lists the runs of letters and digits in a text, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    word_spans(text)
        .map(|span| lower_case_without_accents(&text[span]))
        .collect()
}

/// Joins the [`words`] of a text, so that `Station ID` and `station_id` both give `stationid`.
pub fn key_of(text: &str) -> String {
    words(text).concat()
}

/// Writes a word in lower case and without accents.
fn lower_case_without_accents(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // `nfd` splits an accented letter into the plain letter and a combining mark.
    word.nfd()
        .filter(|&letter| !is_combining_mark(letter))
        .flat_map(char::to_lowercase)
        // `nfd` also splits Korean syllables into letters, and `nfc` joins them again.
        .nfc()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_are_dropped() {
        assert_eq!(words("Höhe (m), 2º"), ["hohe", "m", "2º"]);
        assert_eq!(key_of("Estac\u{327}a\u{303}o_ID"), "estacaoid");
        assert_eq!(Vec::from_iter(word_spans("é, ab")), [0..2, 4..6]);
    }
}
