//! How a table separates its cells and its rows.

use std::collections::HashSet;
use std::sync::Arc;

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};

use crate::blanks::{self, Spacing};
use crate::kind::{Kind, is_value};
use crate::number::parse_with_either_mark;
use crate::time::looks_like_time;

/// The separators, in the order in which they are tried. The comma comes late, since it may be a
/// decimal mark. Blanks come last, since they also occur inside names and between a date and a
/// time.
const DELIMITERS: [u8; 5] = *b"\t;|, ";
/// The delimiter is chosen from the first lines that may be data, up to this many. Only the later
/// half of them is used, because the earlier half may include titles.
const SAMPLED_LINES: usize = 400;
/// Those lines are looked for among this many lines with digits, which allows for long titles.
const SEARCHED_LINES: usize = 2000;
/// This many lines are searched for a header with a comma, which shows that commas separate cells.
const HEADER_LINES: usize = 50;

/// A row of a text that is not blank.
#[derive(Debug, Clone, PartialEq)]
pub struct TextRow {
    /// The line in the file, counted from 1.
    pub line: u64,
    /// The cells, without blanks around them.
    pub cells: Vec<String>,
}

impl TextRow {
    /// Gives a cell, which is empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Counts the cells that are not empty.
    pub(crate) fn count_filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Counts the cells up to the last that is not empty.
    pub(crate) fn filled_width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |column| column + 1)
    }

    /// Tells whether the row is a comment.
    pub(crate) fn is_comment(&self) -> bool {
        is_comment(self.cell(0))
    }
}

/// Tells whether a text begins as a comment does. `#12` is rather a station's number.
fn is_comment(text: &str) -> bool {
    let rest = text.strip_prefix('#');
    rest.is_some_and(|rest| !rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

/// Splits a text into rows of cells, and gives at most `most_rows` of them. Blank rows are left
/// out.
pub fn split_rows(text: &str, most_rows: usize) -> Vec<TextRow> {
    Dialect::of(text).split_rows(text, most_rows)
}

/// How a table separates its cells and its rows.
#[derive(Debug, Clone)]
pub(crate) struct Dialect {
    /// What stands between cells. A space stands for any run of blanks.
    pub delimiter: u8,
    /// What ends a line: a line feed, or a carriage return in a file that has no line feeds.
    pub line_end: u8,
    /// How the cells stand in the lines, if blanks separate them.
    spacing: Option<Arc<Spacing>>,
}

impl Dialect {
    /// Tells the dialect from a table's first lines. The delimiter is the first of the
    /// [`DELIMITERS`] that most lines of data have.
    pub fn of(head: &str) -> Self {
        let lines = lines_like_data(head);
        let data = &lines[lines.len() / 2..];

        let is_in_most_lines = |&delimiter: &u8| {
            let separated = data.iter().filter(|line| is_separated(line, delimiter));
            2 * separated.count() > data.len()
        };
        let mut delimiter = DELIMITERS
            .into_iter()
            .find(is_in_most_lines)
            .unwrap_or(b',');
        if delimiter == b',' && has_only_decimal_commas(head, data) {
            // No line of data has a semicolon, so with that as the delimiter a table of one column
            // keeps each line as one cell.
            delimiter = if is_in_most_lines(&b' ') { b' ' } else { b';' };
        }
        if matches!(delimiter, b'\t' | b',') && mixes_tabs_and_blanks(data) {
            delimiter = b' ';
        }
        let line_end = if head.contains('\n') { b'\n' } else { b'\r' };
        Self {
            delimiter,
            line_end,
            spacing: (delimiter == b' ').then(|| Arc::new(blanks::measure(head, line_end))),
        }
    }

    /// Gives the byte that separates the cells of prepared lines.
    fn prepared_delimiter(&self) -> u8 {
        match self.spacing {
            Some(_) => b'\t',
            None => self.delimiter,
        }
    }

    /// Changes `text` in place, so that each line ends in a line feed and exactly one byte
    /// separates the cells. The text must consist of whole lines.
    pub fn prepare(&self, text: &mut Vec<u8>) {
        if self.line_end == b'\r' {
            replace_byte(text, b'\r', b'\n');
        }
        if let Some(spacing) = &self.spacing {
            *text = spacing.with_tabs(text);
        }
        if text.last() != Some(&b'\n') {
            text.push(b'\n');
        }
    }

    /// Makes a reader of prepared lines. It cannot fail, since it reads memory and takes rows of
    /// any length. A carriage return before a line feed stays on the last cell until [`trim`].
    pub fn reader<'a>(&self, text: &'a [u8]) -> Reader<&'a [u8]> {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.prepared_delimiter())
            .terminator(Terminator::Any(b'\n'))
            .from_reader(text)
    }

    /// Splits a text into rows of cells, and gives at most `most_rows` of them. Blank rows are left
    /// out.
    pub fn split_rows(&self, text: &str, most_rows: usize) -> Vec<TextRow> {
        let mut text = text.as_bytes().to_vec();
        self.prepare(&mut text);
        self.split_prepared(&text, most_rows)
    }

    /// Does what [`Self::split_rows`] does, for lines that are prepared already.
    pub fn split_prepared(&self, text: &[u8], most_rows: usize) -> Vec<TextRow> {
        let mut reader = self.reader(text);
        let mut record = ByteRecord::new();
        let mut rows = Vec::new();
        while rows.len() < most_rows && reader.read_byte_record(&mut record).unwrap_or(false) {
            let trimmed = |cell| String::from_utf8_lossy(trim(cell)).into_owned();
            let row = TextRow {
                // The reader now stands on the line after the row.
                line: reader.position().line() - 1,
                cells: record.iter().map(trimmed).collect(),
            };
            if row.count_filled() > 0 {
                rows.push(row);
            }
        }
        rows
    }

    /// Writes rows as prepared lines, each on the line that it had.
    pub fn join_rows(&self, rows: &[TextRow]) -> Vec<u8> {
        let mut text = Vec::new();
        let mut line = 1;
        for row in rows {
            text.extend((line..row.line).map(|_| b'\n'));
            line = row.line;
            for (column, cell) in row.cells.iter().enumerate() {
                if column > 0 {
                    text.push(self.prepared_delimiter());
                }
                let escaped = cell.replace('"', "\"\"").replace('\n', " ");
                text.extend(format!("\"{escaped}\"").bytes());
            }
        }
        text.push(b'\n');
        text
    }
}

/// Lists the first lines that may be data. They have digits, and are no comments. If a good part of
/// them, or the last few, have more digits than letters, the others are left out as titles and
/// notes.
fn lines_like_data(head: &str) -> Vec<&str> {
    let mut with_digits = Vec::new();
    let mut mostly_digits = Vec::new();
    for line in head.split(['\n', '\r']).filter(|line| !is_comment(line)) {
        let digits = line.bytes().filter(u8::is_ascii_digit).count();
        if digits > 0 {
            with_digits.push(line);
        }
        if digits > line.bytes().filter(u8::is_ascii_alphabetic).count() {
            mostly_digits.push(line);
        }
        if mostly_digits.len() == SAMPLED_LINES || with_digits.len() == SEARCHED_LINES {
            break;
        }
    }
    let are_many = 4 * mostly_digits.len() >= with_digits.len().min(SAMPLED_LINES);
    let are_last = mostly_digits.len() > 1 && mostly_digits.last() == with_digits.last();
    if are_many || are_last {
        mostly_digits
    } else {
        with_digits
    }
}

/// Tells whether a line has the delimiter outside quotes. Blanks at its ends separate nothing.
fn is_separated(line: &str, delimiter: u8) -> bool {
    let line = if delimiter == b' ' { line.trim() } else { line };
    // Splitting at the quotes gives parts that lie outside and inside quotes by turns.
    let mut unquoted_parts = line.split('"').step_by(2);
    unquoted_parts.any(|part| part.contains(char::from(delimiter)))
}

/// Tells whether blanks separate some cells and tabs others. Every line then has as many words, and
/// either the tabs vary or a blank parts a date from a number.
fn mixes_tabs_and_blanks(data: &[&str]) -> bool {
    let all_have_same =
        |count: fn(&str) -> usize| data.windows(2).all(|pair| count(pair[0]) == count(pair[1]));
    let has_dates_or_numbers = |cell: &str, begins: fn(&str) -> bool| {
        let words = Vec::from_iter(cell.split_whitespace());
        let ends_in_number = words
            .last()
            .is_some_and(|last| Kind::of(last) == Kind::Number);
        words.len() > 1 && ends_in_number && begins(words[0]) && !is_value(cell.trim())
    };
    let has_cell = |begins: fn(&str) -> bool| {
        let mut cells = data.iter().flat_map(|line| line.split('\t'));
        cells.any(|cell| has_dates_or_numbers(cell, begins))
    };
    let tabs_vary = !all_have_same(|line| line.trim().matches('\t').count());
    data.iter().any(|line| line.contains('\t'))
        && all_have_same(|line| line.split_whitespace().count())
        && (have_own_dates(data)
            || has_cell(|word| Kind::of(word).is_date_or_year())
            || (tabs_vary && has_cell(is_value)))
}

/// Tells whether each comma in the lines of data is a decimal mark. `1,5` could also be two cells,
/// but in that case the header would have a comma too, or a date would come before it.
fn has_only_decimal_commas(head: &str, data: &[&str]) -> bool {
    let is_decimal = |word: &str| !word.contains(',') || parse_with_either_mark(word).is_some();
    let has_decimal_commas = |line: &&str| line.split_whitespace().all(is_decimal);
    let begins_with_date = |line: &&str| line.split(',').next().is_some_and(looks_like_time);
    let is_header_with_comma =
        |line: &str| line.contains(char::is_alphabetic) && line.contains(',');
    // A comma inside a number that follows a blank is a decimal mark, whatever the titles have.
    let has_date_and_blank = |line: &&str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        let before_comma = line.split(',').next().unwrap_or_default().trim();
        Kind::of(first).is_date_or_year() && !is_value(before_comma)
    };
    let follow_dates = data.iter().any(has_date_and_blank) || have_own_dates(data);
    let may_separate = data.iter().all(begins_with_date)
        || head.lines().take(HEADER_LINES).any(is_header_with_comma);
    data.iter().all(has_decimal_commas) && (follow_dates || !may_separate)
}

/// Tells whether each line begins with a date of its own, a blank and something other than a time
/// of day. A number there is no hour, since the date would then repeat.
fn have_own_dates(data: &[&str]) -> bool {
    let mut dates = HashSet::new();
    let has_own_date = |line| match str::split_once(line, ' ') {
        Some((date, rest)) => {
            let is_date = Kind::of(date) == Kind::Date && !date.contains([',', '\t']);
            is_date && !rest.contains(':') && dates.insert(date)
        }
        None => false,
    };
    // A daily reading has the same hour in each line, or one with a leading zero.
    let after_date = |line: &&str| Some(line.split([' ', ',', '\t']).nth(1)?.to_owned());
    let numbers: HashSet<String> = data.iter().filter_map(after_date).collect();
    let is_padded = |number: &String| number.len() == 2 && number.starts_with('0');
    numbers.len() > 1 && !numbers.iter().any(is_padded) && data.iter().copied().all(has_own_date)
}

/// Puts one byte in place of another throughout a text.
fn replace_byte(text: &mut [u8], old: u8, new: u8) {
    for byte in text {
        if *byte == old {
            *byte = new;
        }
    }
}

/// Removes blanks of any kind around a cell, and then any quotes around it. The CSV reader leaves
/// the quotes in place when a blank comes before the first, as in `1; "2,5"`.
#[inline(always)]
pub(crate) fn trim(cell: &[u8]) -> &[u8] {
    // This is a quick test for the usual cell, which needs no trimming. In ASCII, the blanks and
    // the quote all come before '#'.
    let is_plain = |byte: &u8| (b'#'..=b'~').contains(byte);
    if cell.first().is_none_or(is_plain) && cell.last().is_none_or(is_plain) {
        return cell;
    }
    trim_unusual(cell)
}

/// Trims a cell that may have blanks, invisible characters or quotes at its ends.
fn trim_unusual(cell: &[u8]) -> &[u8] {
    let Ok(text) = str::from_utf8(cell) else {
        return cell;
    };
    // Besides blanks, this removes the null character, the end-of-file mark of DOS, the zero-width
    // space and the byte order mark.
    let text = text.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    });
    let unquoted = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.unwrap_or(text).as_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_gives_the_same_cells_and_lines() {
        for text in [
            "a,b\n\n1,\"2,5\"\n",
            "a;b\r\n;\r\n1; \"2,5\"\r\n",
            "a\tb\r\r1\t2,5",
            "a|b\n\n1|2,5\u{a0}\n",
        ] {
            let rows = split_rows(text, 10);
            assert_eq!(rows.len(), 2, "{text}");
            assert_eq!(rows[1].line, 3, "{text}");
            assert_eq!(rows[1].cells, ["1", "2,5"], "{text}");
        }
    }

    #[test]
    fn a_run_of_blanks_is_one_separator() {
        assert_eq!(split_rows("a b\n  1    2.5\n", 10)[1].cells, ["1", "2.5"]);
    }

    #[test]
    fn the_header_tells_a_decimal_comma_from_a_separator() {
        assert_eq!(split_rows("a\n1,5\n", 10)[1].cells, ["1,5"]);
        assert_eq!(split_rows("a,b\n1,5\n", 10)[1].cells, ["1", "5"]);
    }
}
