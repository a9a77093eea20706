//! A legend that lists the columns by number, in place of a header:
//!
//! ```text
//! * 1  year
//! * 2  day
//! * 3  precipitation (mm)
//! ```

use crate::kind::long_words;

/// Words that may stand before the number of a column, in lower case.
const WORDS_FOR_COLUMN: [&str; 9] = [
    "column", "columna", "colonne", "colonna", "coluna", "col", "field", "spalte", "kolom",
];

/// The names that a legend gives the columns.
pub(crate) struct NumberedLegend {
    /// The name of each column.
    pub names: Vec<String>,
    /// The line of the last entry, counted from 1.
    pub last_line: u64,
}

/// Finds a legend that numbers exactly `width` columns from 1 on, among the lines above the data.
pub(crate) fn find<'a>(
    lines: impl Iterator<Item = &'a str>,
    width: usize,
) -> Option<NumberedLegend> {
    let mut names = Vec::new();
    let mut last_line = 0;
    for (line_number, line) in (1..).zip(lines) {
        let Some(entry) = entry_in(line) else {
            continue;
        };
        if entry.number == 1 && names.len() != width {
            names.clear();
        }
        if entry.number == names.len() + 1 {
            names.push(entry.name);
            last_line = line_number;
        }
    }
    (width > 1 && names.len() == width).then_some(NumberedLegend { names, last_line })
}

/// What a legend says of one column.
struct Entry {
    /// The column's number, counted from 1.
    number: usize,
    /// Its name, with single blanks between the words.
    name: String,
}

/// Reads a line such as `# Column 3: rain (mm)` or `3) rain`.
fn entry_in(line: &str) -> Option<Entry> {
    let (before, rest) = line.split_at(line.find(|letter: char| letter.is_ascii_digit())?);
    let word = before.trim_matches(|letter: char| !letter.is_alphabetic());
    if !word.is_empty() && !WORDS_FOR_COLUMN.contains(&word.to_lowercase().as_str()) {
        return None;
    }
    let (digits, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let name = after.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let name = name.trim_end_matches([',', ';', '"', ' ', '\t', '\r']);
    if !name.starts_with(char::is_alphabetic) || long_words(name).is_empty() {
        return None;
    }
    Some(Entry {
        number: digits.parse().ok()?,
        name: Vec::from_iter(name.split_whitespace()).join(" "),
    })
}
