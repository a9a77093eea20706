//! A copy of a table's rows with further cells. Each row keeps its line, for messages.

use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind};
use hyeto_table::{Head, Record};

use crate::label::Label;
use crate::labelled::Table;

/// The rows that have been copied so far.
pub(super) struct RowsCopy {
    /// The name of each column, with the added ones.
    names: Vec<String>,
    /// What the user is told of the added cells.
    note: &'static str,
    /// The rows, with a tab after each cell.
    text: String,
    /// How many lines the text has.
    lines: u64,
}

impl RowsCopy {
    /// Begins a copy that has the table's columns, and then the `added` ones.
    pub fn new(table: &Table, added: &[&str], note: &'static str) -> Self {
        let names = table.labels.iter().map(|label| label.text.as_str());
        Self {
            names: names
                .chain(added.iter().copied())
                .map(String::from)
                .collect(),
            note,
            text: String::new(),
            lines: 0,
        }
    }

    /// Adds a row, which must lie below the last.
    pub fn add(&mut self, line: u64, cells: &[String]) {
        self.text.extend((self.lines + 1..line).map(|_| '\n'));
        self.lines = line;
        for cell in cells {
            self.text += &cell.replace(['\t', '\n', '"'], " ");
            self.text.push('\t');
        }
        self.text.push('\n');
    }

    /// Puts the copy in place of a table's rows, and tells the user.
    pub fn replace_rows_of(self, table: &mut Table) {
        let added = self.names[table.labels.len()..].iter();
        table.labels.extend(added.map(|name| Label::new(name)));
        let head = Head::with_names(&table.source.rewritten(self.text), self.names);
        table.body = head.body;
        table.sample = head.sample;
        table.usual_width = head.usual_width;
        table.footer.take();
        table.measurement_columns.take();
        let origin = table.origin().clone();
        let notices = &mut table.findings.notices;
        notices.note(NoticeKind::Assumed, self.note).about(origin);
    }
}

/// Visits every row below the header that is not blank, whatever it holds.
pub(super) fn each_record(
    table: &Table,
    mut visit: impl FnMut(&Record<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    table.body.each_chunk(|chunk| {
        let mut records = chunk.records();
        while let Some(record) = records.next_record() {
            if (0..record.width()).any(|column| record.is_filled(column)) {
                visit(&record).map_err(|error| table.locate(error).at_row(record.line()))?;
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Gives a row's cell in each named column. It is an error if they may stand in the wrong ones.
pub(super) fn named_cells(table: &Table, record: &Record<'_>) -> Result<Vec<String>, Error> {
    table.judge_width(record)?;
    let columns = 0..table.labels.len();
    Ok(columns.map(|at| record.text(at).into_owned()).collect())
}
