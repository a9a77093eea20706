//! What the first lines of a table show: its titles, its header and a sample of its data.
//!
//! The "head" of a table is those first lines. The "header" is the one row that names the columns,
//! and "titles" are any rows above it.

use hyeto_base::Error;

use crate::blanks;
use crate::body::Body;
use crate::dialect::{Dialect, TextRow};
use crate::number::Numbers;
use crate::structure::groups::Groups;
use crate::structure::header::{HeaderHints, HeaderSearch};
use crate::structure::naming::NamedBy;
use crate::structure::profile::{Key, Profile};
use crate::structure::{legend, margin, naming};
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
    /// What the names come from.
    pub named_by: NamedBy,
    /// All that a legend above the header says of each column, if anything.
    pub legend: Vec<Option<String>>,
    /// The rows between the header and the data, which describe each column.
    pub captions: Vec<Vec<String>>,
    /// The rows of the header and its captions, as they are written.
    pub header_rows: Vec<TextRow>,
    /// What stands to the right of the names in the header's row. Empty if nothing does.
    pub header_note: String,
    /// The column by which a row of data is recognised.
    pub key: Key,
    /// The columns whose empty cells take the cell above them, as merged cells do.
    pub group_columns: Vec<usize>,
    /// How many cells most lines have, counting the empty ones.
    pub usual_width: usize,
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
        Self::describe(text, hints).map_err(|error| error.in_source(&text.origin))
    }

    /// Does the work of [`Self::find`], whose errors also name the table.
    fn describe(text: &Text, hints: &HeaderHints) -> Result<Self, Error> {
        require_text_table(&text.head)?;
        let dialect = Dialect::of(&text.head);
        let mut rows = dialect.split_rows(&text.head, SAMPLED_ROWS);
        let profile = Profile::of(&rows).ok_or_else(naming::has_no_numbers)?;
        let lines = Vec::from_iter(text.head.split(char::from(dialect.line_end)));
        let search = HeaderSearch {
            rows: &rows,
            profile: &profile,
            hints,
        };
        let naming = naming::find(&search, &lines)?;
        let mut data = rows.split_off(naming.data_index);
        let mut names = naming.names;
        let written_width = names.len();
        let beside = names.split_off(margin::table_width(&names, &data, profile.key));
        margin::refuse_second_table(&names, &data, profile.key)?;

        let lines_above_data = rows.last().map_or(0, |row| row.line);
        let mut body = Body::new(text, dialect.clone(), lines_above_data);
        let mut group_columns = Vec::new();
        if let Some(mut groups) = Groups::find(&names, &data, &profile, hints) {
            group_columns = groups.columns();
            body.fill_groups(groups.clone());
            data.iter_mut().for_each(|row| groups.fill(row));
        }

        let header_rows = rows.split_off(naming.header_index.unwrap_or(rows.len()));
        let header_line = header_rows.first().map(|row| row.line);
        let title_count = header_line.map_or(lines_above_data, |line| line - 1);
        let title_lines = Vec::from_iter(lines.into_iter().take(title_count as usize));
        let entry_for = |name: &String| legend::entry_for(name, &title_lines);
        Ok(Self {
            titles: titles_of(rows, &title_lines, &dialect),
            header_line,
            named_by: naming.named_by,
            legend: names.iter().map(entry_for).collect(),
            captions: naming.captions,
            header_rows,
            header_note: beside.join(" ").trim().to_owned(),
            key: profile.key,
            group_columns,
            usual_width: usual_width(&data).max(written_width),
            first_data_line: data.first().map(|row| row.line),
            sample: sample_of(without_notes_below(data, &profile), names.len()),
            names,
            body,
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
            named_by: NamedBy::Header,
            legend: Vec::new(),
            captions: Vec::new(),
            header_rows: Vec::new(),
            header_note: String::new(),
            key: Key::FIRST_COLUMN,
            group_columns: Vec::new(),
            usual_width: usual_width(&data),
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

/// Gives the cells of the rows above the header. In a table of blanks they are cut anew from their
/// lines, because titles do not keep to the table's columns.
fn titles_of(rows: Vec<TextRow>, lines: &[&str], dialect: &Dialect) -> Vec<Vec<String>> {
    let cells_of = |row: TextRow| match lines.get(row.line as usize - 1) {
        Some(line) if dialect.delimiter == b' ' => blanks::title_cells(line),
        _ => row.cells,
    };
    let titles = rows.into_iter().map(cells_of);
    titles.filter(|cells| !cells.is_empty()).collect()
}

/// Drops the rows after the last row of data, which say nothing of what the columns hold.
fn without_notes_below(mut rows: Vec<TextRow>, profile: &Profile) -> Vec<TextRow> {
    if let Some(last) = rows.iter().rposition(|row| profile.is_data(row)) {
        rows.truncate(last + 1);
    }
    rows
}

/// Finds the number of cells that nine rows in ten reach.
fn usual_width(rows: &[TextRow]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 10).copied().unwrap_or(0)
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
    // A title such as `[Station]` is not JSON.
    let start = head.trim_start();
    let after_bracket = start.strip_prefix('[');
    let is_list = after_bracket.is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let cause = if is_binary || start.starts_with('\0') {
        "is not a text table"
    } else if is_list || start.starts_with('{') {
        "is JSON, and not a text table"
    } else if start.starts_with('<') {
        "is XML or HTML, and not a text table"
    } else {
        return Ok(());
    };
    Err(Error::foreign(cause).with_remedy("Save it as CSV"))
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
            // Only the first cell of a row can be a name without a colon or an equals sign.
            let (name, after_colon) = match cell.split_once([':', '=']) {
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
