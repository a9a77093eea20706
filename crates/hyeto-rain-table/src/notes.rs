//! Keeping the "notes" of a table: the remarks among and below its rows, and the cells beside them.
//!
//! They are kept as the rows are read, so that the user can be told what was passed over.

use hyeto_base::{Error, message};
use hyeto_table::{Kind, Record, TextRow, long_words};

use super::header::is_group_name;
use super::labelled::Table;
use super::remarks::cells_of;

impl Table {
    /// Lists the remarks that have been passed over so far.
    pub fn remarks(&self) -> Vec<TextRow> {
        self.remarks.rows()
    }

    /// Lists the cells to the right of the table that have been passed over so far.
    pub fn side_notes(&self) -> Vec<TextRow> {
        self.side_notes.rows()
    }

    /// Lists the lines of text in which a legend may stand: the titles, the headings, and the notes
    /// that have been passed over so far.
    pub fn lines_of_notes(&self) -> Vec<String> {
        let titles = self.preamble.iter().map(|cells| cells.join(" "));
        let headings = self.labels.iter().map(|label| label.text.clone());
        let remarks = self.remarks().into_iter().chain(self.side_notes());
        let remarks = remarks.map(|row| row.cells.join(" "));
        titles.chain(headings).chain(remarks).collect()
    }

    /// Judges a row with more cells than the header has names. It keeps a note, and refuses what
    /// may be data: a value or a flag in the next column, or a number that its comma has split.
    pub(super) fn judge_wide_row(&self, record: &Record<'_>) -> Result<(), Error> {
        let named_columns = self.labels.len();
        let next_cell = record.text(named_columns);
        let has_next_cell = !next_cell.is_empty();
        let may_be_data = has_next_cell && long_words(&next_cell).is_empty();
        let is_pushed_right = has_next_cell || record.width() > self.usual_width;
        let is_faulty = may_be_data || (is_pushed_right && self.may_have_split_number(record));
        let has_named_cells = (0..named_columns).any(|column| record.is_filled(column));
        if is_faulty && has_named_cells && !self.is_remark(record, self.key.column) {
            let cause = message!(
                "has {width} cells, and the header names {named_columns}",
                width = cells_of(record).len().max(named_columns + 1),
                named_columns
            );
            let remedy = match self.delimiter() {
                Some(',') => {
                    "Name every column, and put quotes around a cell that holds the separator, \
                     such as a decimal comma. Leave an empty column before any note"
                }
                _ => "Name every column, and leave an empty column before any note",
            };
            return Err(Error::invalid(cause).with_remedy(remedy));
        }
        if (named_columns..record.width()).any(|column| record.is_filled(column)) {
            let note = cells_of(record).split_off(named_columns);
            self.side_notes.keep(record.line(), note);
        }
        Ok(())
    }

    /// Tells whether two cells of a row may be one number with a decimal comma.
    fn may_have_split_number(&self, record: &Record<'_>) -> bool {
        let is_whole = |column: usize| {
            let cell = record.cell(column);
            !cell.is_empty() && cell.iter().all(u8::is_ascii_digit)
        };
        let is_split_at = |column: usize| {
            is_whole(column)
                && is_whole(column + 1)
                && (record.cell(column) != b"0" || record.cell(column + 1) != b"0")
                && self.holds_measurements(column)
        };
        self.body.delimiter() == ',' && (self.key.column + 1..self.labels.len()).any(is_split_at)
    }

    /// Refuses a short row in a table of blanks, if its last value could belong to a later column.
    /// Where the columns are aligned, such a row has been given its empty cells and is not short.
    pub(super) fn judge_short_row(&self, record: &Record<'_>) -> Result<(), Error> {
        let width = record.width();
        let last = width.saturating_sub(1);
        let is_in_doubt = last > self.key.column
            && Kind::of(&record.text(last)).is_value()
            && self.holds_measurements(last)
            && self.holds_measurements(width)
            && !self.is_remark(record, self.key.column);
        if !is_in_doubt {
            return Ok(());
        }
        let cause = message!(
            "has {width} cells, and the header names {named_columns}; the blanks do not show \
             which is missing",
            width,
            named_columns = self.labels.len()
        );
        Err(Error::invalid(cause).with_remedy("Write NA for each missing value"))
    }

    /// Tells whether a column holds measurements, and not a part of the date or a flag.
    fn holds_measurements(&self, column: usize) -> bool {
        let judge = |column: usize| {
            let mut cells = self.sampled(column);
            let has_number = cells.any(|cell| Kind::of(cell) == Kind::Number);
            has_number && !is_group_name(&self.labels[column].text)
        };
        let judge_all = || (0..self.labels.len()).map(judge).collect();
        self.measurement_columns.get_or_init(judge_all).get(column) == Some(&true)
    }
}
