//! Looking a word up in a list.

/// Tells whether a word is in a list of words that blanks separate.
pub(super) fn is_in_word_list(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
