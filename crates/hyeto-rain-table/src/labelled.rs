//! A table whose columns have labels, and finding its columns by name or by role.
//!
//! A "label" is a column's heading, divided into a name and a unit. A "role" is what a column
//! holds, such as the time or the station. The "sample" is the first rows of data, from which the
//! kind of each column is judged.

use std::sync::OnceLock;

use hyeto_base::{Error, Source, listed, message, quoted, setting};
use hyeto_table::{Body, Head, Key, NamedBy, Numbers, Origin, Text, TextRow, title_field};

use super::findings::Findings;
use super::header::{HINTS, labels_of};
use super::label::Label;
use super::passed_over::{Footer, KeptRows};
use super::roles::{is_name_of, is_qualified, synonyms};
use crate::options::{ReadOptions, Role};

/// At most this many filled cells are examined to decide whether a column holds numbers.
const SAMPLED_CELLS: usize = 500;
/// A message lists at most this many names of columns.
const MOST_LISTED_NAMES: usize = 20;

/// A table whose header has been found, and whose rows can be read any number of times.
/// Its columns are counted from 0.
pub struct Table {
    /// The text, with its origin and its first lines.
    pub source: Text,
    /// The user's options, together with any that the table's format implies.
    pub options: ReadOptions,
    /// What the name of each column says.
    pub labels: Vec<Label>,
    /// The rows above the header.
    pub preamble: Vec<Vec<String>>,
    /// The first rows of data, each with a cell for every label.
    pub sample: Vec<Vec<String>>,
    /// How the table writes its numbers.
    pub numbers: Numbers,
    /// Whether rows may have cells beyond the header, which are then passed over.
    pub has_margin_notes: bool,
    /// Whether a row such as `,,` is kept as a row of missing values. Otherwise it is skipped as
    /// blank.
    pub keeps_empty_rows: bool,
    /// All that a legend above the header says of each column, if anything.
    legend: Vec<Option<String>>,
    /// The rows between the header and the data, which describe each column.
    captions: Vec<Vec<String>>,
    /// The line of the header, if there is one.
    header_row: Option<u64>,
    /// The line of the first row of data, if there is one.
    first_data_row: Option<u64>,
    /// What the values have shown of the columns.
    pub(super) findings: Findings,
    /// All the rows of data, which are read on demand.
    pub(super) body: Body,
    /// The rows of the header and its captions, as they are written.
    header_rows: Vec<TextRow>,
    /// The column by which a row of data is recognised.
    pub(super) key: Key,
    /// How many cells most lines have, counting the empty ones.
    pub(super) usual_width: usize,
    /// The columns whose empty cells take the cell above them.
    group_columns: Vec<usize>,
    /// What the columns have their names from.
    pub(super) named_by: NamedBy,
    /// The rows without data that have been met.
    pub(super) remarks: KeptRows,
    /// The cells to the right of the table that have been met.
    pub(super) side_notes: KeptRows,
    /// What follows the last row of data, once it has been looked for.
    pub(super) footer: OnceLock<Footer>,
    /// Whether each column holds measurements, once a row of unusual width has needed to know.
    pub(super) measurement_columns: OnceLock<Vec<bool>>,
}

/// What a row such as `lat,45.1,45.3` says of one column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Caption<'a> {
    /// The first cell of the row, such as `lat`.
    pub name: &'a str,
    /// The column's cell, which is not empty.
    pub value: &'a str,
}

impl Table {
    /// Opens the table in a source. In a workbook it takes the first sheet for which `suits` is
    /// true, or else the first sheet.
    pub fn open(
        source: &Source,
        options: &ReadOptions,
        suits: impl Fn(&Self) -> bool,
    ) -> Result<Self, Error> {
        let mut tables = Vec::new();
        for text in Text::all_in(source)? {
            match Self::new(text, options).and_then(Self::require_names) {
                Ok(table) if suits(&table) => return Ok(table),
                other => tables.push(other),
            }
        }
        // No sheet suits, so the first one is given, or its error. There is always at least one.
        tables.swap_remove(0)
    }

    /// Refuses a table whose columns are only numbered, unless the user has chosen among them.
    fn require_names(self) -> Result<Self, Error> {
        if self.named_by != NamedBy::Number || !self.options.column.is_empty() {
            return Ok(self);
        }
        let error = Error::foreign("has no header row")
            .with_remedy("Add a first row that names the columns");
        Err(self.locate(error))
    }

    /// Finds the header in a text. Text that is not a table gives an error of the kind `Foreign`.
    pub fn new(source: Text, options: &ReadOptions) -> Result<Self, Error> {
        let head = Head::find(&source, &HINTS)?;
        Ok(Self::with_head(source, head, options))
    }

    /// Takes every row as data, for a format whose columns are known and not named in the file.
    pub fn headless(source: Text, options: &ReadOptions, names: &[impl AsRef<str>]) -> Self {
        let names = names.iter().map(|name| name.as_ref().to_owned());
        let head = Head::with_names(&source, names.collect());
        Self::with_head(source, head, options)
    }

    /// Makes the table that these first lines show.
    fn with_head(source: Text, head: Head, options: &ReadOptions) -> Self {
        let side_notes = KeptRows::default();
        if let Some(line) = head.header_line.filter(|_| !head.header_note.is_empty()) {
            side_notes.keep(line, vec![head.header_note.clone()]);
        }
        Self {
            source,
            options: options.clone(),
            labels: labels_of(&head),
            numbers: head.numbers(&options.missing),
            preamble: head.titles,
            sample: head.sample,
            has_margin_notes: false,
            keeps_empty_rows: false,
            legend: head.legend,
            captions: head.captions,
            header_row: head.header_line,
            first_data_row: head.first_data_line,
            findings: Findings::default(),
            body: head.body,
            header_rows: head.header_rows,
            key: head.key,
            usual_width: head.usual_width,
            group_columns: head.group_columns,
            named_by: head.named_by,
            remarks: KeptRows::default(),
            side_notes,
            footer: OnceLock::new(),
            measurement_columns: OnceLock::new(),
        }
    }

    /// Tells where the table comes from. Errors and notices take it as the table's name.
    pub fn origin(&self) -> &Origin {
        &self.source.origin
    }

    /// Gives the line of the header, counted from 1. None for a format without one.
    pub fn header_row(&self) -> Option<u64> {
        self.header_row
    }

    /// Gives the rows of the header and its captions, as they are written.
    pub fn header_rows(&self) -> &[TextRow] {
        &self.header_rows
    }

    /// Tells what the columns have their names from.
    pub fn named_by(&self) -> NamedBy {
        self.named_by
    }

    /// Gives the column by which a row of data is recognised: that of its date, if it has one.
    pub fn key_column(&self) -> usize {
        self.key.column
    }

    /// Lists the columns whose empty cells take the cell above them, as merged cells do.
    pub fn group_columns(&self) -> &[usize] {
        &self.group_columns
    }

    /// Gives the line of the first row of data. None if there are no rows.
    pub fn first_data_row(&self) -> Option<u64> {
        self.first_data_row
    }

    /// Gives what separates the cells of a text file, where a space stands for any run of blanks.
    /// None for a sheet, for columns in memory, and for a format that was rewritten.
    pub fn delimiter(&self) -> Option<char> {
        self.source.is_as_written().then(|| self.body.delimiter())
    }

    /// Gives the decimal mark, where the table shows it.
    pub fn decimal_mark(&self) -> Option<char> {
        self.numbers.decimal_mark()
    }

    /// Lists the numbers that the user or the format declares to mean "missing". The
    /// [`USUAL_CODES`](hyeto_table::USUAL_CODES) are in force as well.
    pub fn missing_codes(&self) -> &[f64] {
        &self.numbers.codes.missing
    }

    /// Finds the value in a title row such as `Latitude,44.88` or `Latitude: 44.88`.
    pub fn title_field(&self, names: &[&str]) -> Option<&str> {
        title_field(&self.preamble, names)
    }

    /// Gives all that a legend above the header says of a column, as one line that begins with the
    /// column's name: `RD = regen in tiende millimeters/ rain in 0.1 mm`.
    pub fn legend_of(&self, column: usize) -> Option<&str> {
        self.legend.get(column)?.as_deref()
    }

    /// Finds a column's cell in a row under or above the header that begins with a role's name.
    pub fn caption_of(&self, column: usize, role: Role) -> Option<Caption<'_>> {
        // A title with one value is about the whole table. A row about the columns has its name and
        // at least two values.
        let has_several_values =
            |cells: &&Vec<String>| cells.iter().filter(|cell| !cell.is_empty()).count() > 2;
        let above = self.preamble.iter().filter(has_several_values);
        let mut rows = self.captions.iter().chain(above);
        let cells = rows.find(|cells| is_name_of(&cells[0], role))?;
        Some(Caption {
            name: &cells[0],
            value: cells.get(column).filter(|cell| !cell.is_empty())?,
        })
    }

    /// Adds the name of this table to an error.
    pub fn locate(&self, error: Error) -> Error {
        error.in_source(self.origin())
    }

    /// Adds this table's name and the line of its header to an error. Without a header it gives
    /// line 1.
    pub fn locate_in_header(&self, error: Error) -> Error {
        self.locate(error).at_row(self.header_row.unwrap_or(1))
    }

    /// Tries the keys in order, and gives the first column that has one. A key is a name in lower
    /// case, without accents, spaces, punctuation or a unit of rain.
    pub fn named(&self, keys: &[&str]) -> Option<usize> {
        keys.iter()
            .find_map(|key| self.first_column(|label| label.key == *key))
    }

    /// Finds the column that the user named for a role: by its heading, or else by its number,
    /// counted from 1. Where headings are numbers themselves, a number is always a heading.
    pub fn chosen(&self, role: Role) -> Option<usize> {
        self.chosen_by_heading(role).or_else(|| {
            let number: usize = self.options.column.get(&role)?.trim().parse().ok()?;
            let is_number = |label: &Label| label.text.parse::<u64>().is_ok();
            let counts = self.first_column(is_number).is_none();
            (counts && (1..=self.labels.len()).contains(&number)).then(|| number - 1)
        })
    }

    /// Finds the column whose heading the user gave for a role: exactly, or else in another case or
    /// without its unit.
    pub(super) fn chosen_by_heading(&self, role: Role) -> Option<usize> {
        let name = self.options.column.get(&role)?.trim();
        let matches_loosely =
            |label: &Label| label.text.to_lowercase() == name.to_lowercase() || label.name == name;
        self.first_column(|label| label.text == name)
            .or_else(|| self.first_column(matches_loosely))
    }

    /// Refuses a table that lacks a column which the user named for one of the roles.
    pub fn require_chosen(&self, roles: &[Role]) -> Result<(), Error> {
        for (role, name) in &self.options.column {
            if roles.contains(role) && self.chosen(*role).is_none() {
                let cause = message!(
                    "no column is called {name}, as {column} says",
                    name = quoted(name),
                    column = setting("column").to(role)
                );
                let names = self.names(0..self.labels.len());
                let remedy = message!("The columns are {names}", names);
                return Err(self.locate_in_header(Error::invalid(cause).with_remedy(remedy)));
            }
        }
        Ok(())
    }

    /// Finds the column that the user named for a role. Or else it finds one with a usual name for
    /// the role, unless the user gave that column another role. What the values have shown counts
    /// before the names.
    pub fn column(&self, role: Role) -> Option<usize> {
        if let Some(chosen) = self.chosen(role) {
            return Some(chosen);
        }
        if let Some(&found) = self.findings.roles.get(&role) {
            return Some(found);
        }
        let first_that = |test: &dyn Fn(&Label) -> bool| {
            let mut columns = 0..self.labels.len();
            columns.find(|c| test(&self.labels[*c]) && !self.findings.misnamed.contains(c))
        };
        let usual = synonyms(role)
            .iter()
            .find_map(|key| first_that(&|label| label.key == *key))
            .or_else(|| first_that(&|label| is_qualified(&label.name, role)))?;
        let mut chosen_roles = self.options.column.keys();
        let is_taken = chosen_roles.any(|&other| self.chosen(other) == Some(usual));
        (!is_taken).then_some(usual)
    }

    /// Finds the first column whose label passes a test.
    fn first_column(&self, test: impl Fn(&Label) -> bool) -> Option<usize> {
        self.labels.iter().position(test)
    }

    /// Lists the filled cells of a column in the sample.
    pub fn sampled(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.sample
            .iter()
            .map(move |cells| cells[column].as_str())
            .filter(|cell| !cell.is_empty())
    }

    /// Tells whether the sample shows at least as many numbers in a column as other things.
    pub fn is_numeric(&self, column: usize) -> bool {
        let cells = self.sampled(column).take(SAMPLED_CELLS);
        self.numbers.are_mostly_numbers(cells)
    }

    /// Lists the names of some columns in quotes, for a message.
    pub fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let name_of = |column: usize| quoted(&self.labels[column].text);
        let mut names: Vec<String> = columns.into_iter().map(name_of).collect();
        if names.len() > MOST_LISTED_NAMES {
            let left_out = names.split_off(MOST_LISTED_NAMES - 1);
            names.push(format!("and {} more", left_out.len()));
        }
        listed(names)
    }
}
