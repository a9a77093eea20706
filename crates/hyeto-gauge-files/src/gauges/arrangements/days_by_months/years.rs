//! Finding the year of a block among the other numbers in its titles.
//!
//! A block is the table of one year at one station, in a sheet of days by months. The limits in
//! this file are hyeto's own rules of thumb.

use hyeto_table::Origin;

use crate::gauges::layout::WithEvidence;
use crate::gauges::word_list::is_in_word_list;
use hyeto_rain_table::{Role, synonyms, words};

/// Words before a number that is not the year of the data.
const OTHER_NUMBERS: &str = "opened opening open established est founded installed built since \
    start started first last end closed printed issued updated revised copyright elevation elev \
    altitude alt height total sum mean average normal no nr id code number";
/// A row with at least this many numbers holds the sums of the block before, and is not a title.
const NUMBERS_IN_SUMS: usize = 6;

/// A number in a text that may be the year of the data.
struct YearMention {
    /// The year, with the text in which it stands.
    year: WithEvidence<i64>,
    /// Whether the word "year" stands before it.
    is_called_year: bool,
}

/// Finds the year of a block. These are tried in order: the last number that a title calls the
/// year, the only year in the sheet's name, and the only year in the titles. If the titles have no
/// year at all, the only year in the file's name is used.
pub(super) fn year_of(titles: &[Vec<String>], origin: &Origin) -> Option<WithEvidence<i64>> {
    let mut in_titles = Vec::new();
    for cells in titles.iter().filter(|cells| is_title(cells)) {
        in_titles.extend(years_in(&cells.join(" "), "the title"));
    }
    if let Some(called) = in_titles.iter().rfind(|mention| mention.is_called_year) {
        return Some(called.year.clone());
    }
    let in_sheet_name = years_in(origin.sheet().unwrap_or_default(), "the sheet's name");
    if let Some(year) = only_year(&in_sheet_name) {
        return Some(year);
    }
    if in_titles.is_empty() {
        let file_name = origin.name().file_name().unwrap_or_default();
        return only_year(&years_in(&file_name.to_string_lossy(), "the file's name"));
    }
    only_year(&in_titles)
}

/// Tells whether a row above a block is a title.
fn is_title(cells: &[String]) -> bool {
    let is_number = |cell: &&String| cell.replace(',', ".").parse::<f64>().is_ok();
    cells.iter().filter(is_number).count() < NUMBERS_IN_SUMS
}

/// Gives the year of some mentions, if all agree.
fn only_year(mentions: &[YearMention]) -> Option<WithEvidence<i64>> {
    let first = &mentions.first()?.year;
    let all_agree = mentions.iter().all(|other| other.year.value == first.value);
    all_agree.then(|| first.clone())
}

/// Reads a word as a year in which rain may have been measured.
fn as_year(word: &str) -> Option<i64> {
    word.parse().ok().filter(|year| (1800..2200).contains(year))
}

/// Lists the numbers in a text that may be the year of the data. `place` says what the text is.
fn years_in(text: &str, place: &'static str) -> Vec<YearMention> {
    let all = words(text);
    let word = |index: Option<usize>| index.and_then(|i| all.get(i)).map_or("", String::as_str);
    let mut found = Vec::new();
    for (index, candidate) in all.iter().enumerate() {
        let Some(year) = as_year(candidate.trim_start_matches(char::is_alphabetic)) else {
            continue;
        };
        let two_words_before = word(index.checked_sub(2));
        let before = word(index.checked_sub(1));
        let after = word(Some(index + 1));
        let is_called_year = synonyms(Role::Year).contains(&before);

        // 2001/2002 is the year that begins in 2001, and 1990-2005 is no year.
        let is_range =
            as_year(before).is_some() || as_year(after).is_some_and(|next| next != year + 1);
        let has_decimals = text.contains(&format!("{year}.")) && after.parse::<u8>().is_ok();
        let is_amount = has_decimals || is_in_word_list(after, "m ft mm");
        let is_station = synonyms(Role::Station).contains(&before);
        // As in "opened 1965", "opening year 1965" and "height in 1950".
        let has_linking_word = is_called_year || is_in_word_list(before, "in m mm ft");
        let is_linked_to_other_word =
            has_linking_word && is_in_word_list(two_words_before, OTHER_NUMBERS);
        let is_of_something_else =
            is_in_word_list(before, OTHER_NUMBERS) || is_linked_to_other_word;

        if !(is_range || is_amount || is_station || is_of_something_else) {
            found.push(YearMention {
                year: WithEvidence::stated(year, place, text.trim()),
                is_called_year,
            });
        }
    }
    found
}
