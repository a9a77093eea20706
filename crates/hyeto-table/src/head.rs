//! What the first lines of a table show: its titles, its header and a sample of its data.
//!
//! The "head" of a table is those first lines. The "header" is the one row that names the columns,
//! and "titles" are any rows above it.

use hyeto_base::Error;

use crate::body::Body;
use crate::dialect::{Dialect, TextRow};
use crate::header::{self, HeaderHints, UnitsRow};
use crate::legend;
use crate::number::Numbers;
use crate::text::Text;
use crate::words::key_of;

/// At most this many rows are examined to find out what the columns hold.
const SAMPLED_ROWS: usize = 5000;
/// This many characters are examined to distinguish text from binary data.
const SAMPLED_CHARACTERS: usize = 1000;
/// A file with more control characters than this among those examined is taken to be binary.
const MOST_CONTROL_CHARACTERS: usize = 20;

/// What the first lines of a table show.
pub struct Head {
    /// The rows above the header.
    pub titles: Vec<Vec<String>>,
    /// The line of the header, counted from 1. None for a table without one.
    pub header_line: Option<u64>,
    /// The name of each column, as written.
    pub names: Vec<String>,
    /// All that a legend above the header says of each column, if anything.
    pub legend: Vec<Option<String>>,
    /// The rows between the header and the data, which describe each column.
    pub captions: Vec<Vec<String>>,
    /// The caption or title that gives the unit of each column, if there is one.
    pub units: Option<UnitsRow>,
    /// The line of the first row of data. None if there are no rows.
    pub first_data_line: Option<u64>,
    /// The first rows of data, each with one cell for each name.
    pub sample: Vec<Vec<String>>,
    /// All the rows of data, which are read on demand.
    pub body: Body,
}

impl Head {
    /// Finds the header of a table. Text that is not a table gives an error of the kind `Foreign`.
    pub fn find(text: &Text, hints: &HeaderHints) -> Result<Self, Error> {
        let name_the_table = |error: Error| error.in_source(&text.origin);
        require_text_table(&text.head).map_err(name_the_table)?;
        let dialect = Dialect::of(&text.head);
        let mut rows = dialect.split_rows(&text.head, SAMPLED_ROWS);
        let header = header::find(&rows, hints).map_err(name_the_table)?;
        let lines_above_data = rows[header.data_index - 1].line;

        let data = rows.split_off(header.data_index);
        let captions = rows.split_off(header.index + 1);
        let header_row = rows.remove(header.index);
        let mut names = header_row.cells;
        while names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        let lines = text.head.split(char::from(dialect.line_end));
        let title_lines = Vec::from_iter(lines.take(header_row.line as usize - 1));
        let entry_for = |name: &String| legend::entry_for(name, &title_lines);
        Ok(Self {
            legend: names.iter().map(entry_for).collect(),
            titles: rows.into_iter().map(|row| row.cells).collect(),
            header_line: Some(header_row.line),
            captions: captions.into_iter().map(|row| row.cells).collect(),
            units: header.units,
            first_data_line: data.first().map(|row| row.line),
            sample: sample_of(data, names.len()),
            names,
            body: Body::new(text, dialect, lines_above_data),
        })
    }

    /// Takes every row as data, for a format whose columns are known and not named in the file.
    pub fn with_names(text: &Text, names: Vec<String>) -> Self {
        let dialect = Dialect::of(&text.head);
        let data = dialect.split_rows(&text.head, SAMPLED_ROWS);
        let lines_above_data = 0;
        Self {
            titles: Vec::new(),
            header_line: None,
            legend: Vec::new(),
            captions: Vec::new(),
            units: None,
            first_data_line: data.first().map(|row| row.line),
            sample: sample_of(data, names.len()),
            names,
            body: Body::new(text, dialect, lines_above_data),
        }
    }

    /// Learns from the sample how the table writes its numbers. `codes` mean "missing".
    pub fn numbers(&self, codes: &[f64]) -> Numbers {
        let mut numbers = Numbers::shown_by(self.sample.iter().flatten(), codes);
        if self.body.delimiter() == ',' {
            numbers.assume_point();
        }
        numbers
    }
}

/// Refuses text that is empty, binary, JSON or XML.
fn require_text_table(head: &str) -> Result<(), Error> {
    if head.trim().is_empty() {
        return Err(Error::foreign("is empty")
            .with_remedy("Give a table with a header row and a row for each value"));
    }
    let is_control =
        |&letter: &char| letter.is_control() && !letter.is_whitespace() && letter != '\0';
    let controls = head.chars().take(SAMPLED_CHARACTERS).filter(is_control);
    let is_binary = controls.count() > MOST_CONTROL_CHARACTERS;
    if is_binary || head.trim_start().starts_with(['{', '[', '<', '\0']) {
        return Err(Error::foreign("is not a text table").with_remedy("Save it as CSV"));
    }
    Ok(())
}

/// Gives the cells of the rows, each row cut or padded to the same width.
fn sample_of(rows: Vec<TextRow>, width: usize) -> Vec<Vec<String>> {
    let mut sample = Vec::with_capacity(rows.len());
    for mut row in rows {
        row.cells.resize(width, String::new());
        sample.push(row.cells);
    }
    sample
}

/// Finds the value after one of the names, in title rows such as `Latitude,44.88` or
/// `Station: A,Latitude: 44.88`. The names are written as [`key_of`] gives them.
pub fn title_field<'a>(titles: &'a [Vec<String>], names: &[&str]) -> Option<&'a str> {
    for cells in titles {
        for (column, cell) in cells.iter().enumerate() {
            // Only the first cell of a row can be a name without a colon.
            let (name, after_colon) = match cell.split_once(':') {
                Some(parts) => parts,
                None if column == 0 => (cell.as_str(), ""),
                None => continue,
            };
            if !names.contains(&key_of(name).as_str()) {
                continue;
            }
            if !after_colon.trim().is_empty() {
                return Some(after_colon.trim());
            }
            if let Some(value) = cells[column + 1..].iter().find(|cell| !cell.is_empty()) {
                return Some(value);
            }
        }
    }
    None
}
