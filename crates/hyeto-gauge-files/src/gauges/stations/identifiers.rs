//! What a station is called: in a column, in a title, or by the name of its file.

use hyeto_base::{Error, message, quoted};
use hyeto_table::{Text, stem_of};
use unicode_normalization::UnicodeNormalization;

use crate::gauges::layout::WithEvidence;
use hyeto_rain_table::{Role, Row, Table, is_generic_word, synonyms, words};

/// The most bytes in an identifier. A longer one is probably several rows that a stray quotation
/// mark has joined into one cell.
const LONGEST_IDENTIFIER: usize = 400;

/// Makes a station's identifier of a text. The caller adds the file and the row to the error.
///
/// It drops the leading apostrophe that keeps a spreadsheet from running a name as a formula. It
/// also brings accented letters into one Unicode form (NFC), so that equal names compare as equal.
pub(crate) fn identifier(text: &str) -> Result<String, Error> {
    let id = hyeto_table::writing::unguarded(text);
    if id.is_empty() {
        return Err(
            Error::invalid("the station is not named").with_remedy("Fill it in on every row")
        );
    }
    if id.contains(char::REPLACEMENT_CHARACTER) {
        let cause = message!("{id} is not in the file's encoding", id = quoted(id));
        return Err(Error::invalid(cause).with_remedy("Save the file as UTF-8"));
    }
    if id.len() > LONGEST_IDENTIFIER {
        let cause = message!("{id} is too long for a station", id = quoted(id));
        return Err(Error::invalid(cause).with_remedy("Check for a stray quotation mark"));
    }
    Ok(id.replace(char::is_control, " ").nfc().collect())
}

/// Writes a station's name without the case, blanks and accents in which people's spellings differ.
/// Other punctuation stays, since 1.12 and 11.2 are two stations.
pub(crate) fn spelling_of(id: &str) -> String {
    let is_kept = |&letter: &char| {
        let is_accent = ('\u{300}'..='\u{36f}').contains(&letter);
        !letter.is_whitespace() && letter != '_' && !is_accent
    };
    id.nfd()
        .filter(is_kept)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Gives the [`spelling_of`] a name without its leading zeros, which spreadsheets lose.
pub(crate) fn loose_spelling(id: &str) -> String {
    spelling_of(id).trim_start_matches('0').to_owned()
}

/// Reads a cell as a station's identifier.
pub(crate) fn identifier_in(row: &Row<'_>, column: usize) -> Result<String, Error> {
    identifier(&row.text(column)).map_err(|error| row.locate_in(column, error))
}

/// Names the station of a table that has no column for it: by a title, or else after the file.
pub(crate) fn only_station(table: &Table) -> WithEvidence<String> {
    let titled = table
        .title_field(synonyms(Role::Station))
        .or_else(|| table.title_field(&["climateidentifier", "plottitle"]));
    if let Some(title) = titled
        && let Ok(id) = identifier(title)
    {
        return WithEvidence::stated(id, "the title", title);
    }
    source_station(&table.source)
}

/// Names a station after its sheet or file. A sheet that is named for its year, such as
/// `Rain 1990`, takes the name of its workbook.
pub(crate) fn source_station(text: &Text) -> WithEvidence<String> {
    let is_year = |word: &String| {
        word.parse()
            .is_ok_and(|year: u16| (1800..2200).contains(&year))
    };
    let is_filler =
        |word: &String| synonyms(Role::Year).contains(&word.as_str()) || is_generic_word(word);
    let name = words(&text.stem);
    let is_named_for_year =
        name.iter().any(is_year) && name.iter().all(|word| is_year(word) || is_filler(word));
    let id = if is_named_for_year && text.origin.sheet().is_some() {
        stem_of(text.origin.source())
    } else {
        text.stem.clone()
    };
    WithEvidence::inferred(id, "the name of the file or sheet")
}
