//! Reading a table's rows of data, in order or in parallel. Errors name their row and column.

use std::borrow::Cow;
use std::ops::{ControlFlow, RangeInclusive};

use hyeto_base::{Error, WrittenDuration, message, quoted};
use hyeto_table::{Cell, Chunk, Instant, Record, TimeError, TimeParser};

use super::duration::{duration_in_cell, duration_in_heading_unit};
use super::labelled::Table;
use super::remarks::cells_of;

impl Table {
    /// Visits the rows in order, until told to stop.
    pub fn each_row(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        self.body
            .each_chunk(|chunk| Rows { table: self, chunk }.visit(&mut visit))
    }

    /// Parses chunks of rows in parallel while the next are read, and merges the results in order.
    pub fn in_parallel<T: Send>(
        &self,
        parse: impl Fn(&Rows<'_>) -> Result<T, Error> + Sync,
        merge: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.body
            .in_parallel(|chunk| parse(&Rows { table: self, chunk }), merge)
    }

    /// Refuses a row whose cells may stand in the wrong columns.
    pub(super) fn judge_width(&self, record: &Record<'_>) -> Result<(), Error> {
        if self.usual_widths().contains(&record.width()) {
            Ok(())
        } else if record.width() < self.labels.len() {
            self.judge_short_row(record)
        } else if self.has_margin_notes {
            Ok(())
        } else {
            self.judge_wide_row(record)
        }
    }

    /// Gives the numbers of cells that a row may have without a closer look. A short row lacks its
    /// last cells, unless blanks separate them.
    fn usual_widths(&self) -> RangeInclusive<usize> {
        let named_columns = self.labels.len();
        match self.body.delimiter() {
            ' ' => named_columns..=named_columns,
            _ => 0..=named_columns,
        }
    }
}

/// Some rows of a table that follow one another.
pub struct Rows<'a> {
    /// The table.
    table: &'a Table,
    /// The rows, with any blank ones.
    chunk: &'a Chunk<'a>,
}

impl Rows<'_> {
    /// Visits the rows that are not blank in order, until told to stop.
    #[inline(always)]
    pub fn visit(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<ControlFlow<()>, Error>,
    ) -> Result<ControlFlow<()>, Error> {
        let table = self.table;
        let rain_rows = table.findings.rain_rows.as_ref();
        let usual_widths = table.usual_widths();
        let mut records = self.chunk.records();
        while let Some(record) = records.next_record() {
            let row = Row {
                table,
                record,
                number: record.line(),
            };
            // Nearly all rows pass this quick test, and skip the slower `has_content`.
            let is_usual = usual_widths.contains(&record.width()) && record.is_plainly_filled();
            let is_to_be_visited = is_usual || row.has_content()?;
            let is_other_variable =
                rain_rows.is_some_and(|rain| row.cell(rain.column) != rain.variable);
            if is_to_be_visited && !is_other_variable && visit(&row)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// One row that is not blank. A cell beyond the end of a short row is empty.
pub struct Row<'a> {
    /// The table.
    table: &'a Table,
    /// The cells.
    record: Record<'a>,
    /// The line in the file, counted from 1.
    pub number: u64,
}

impl Row<'_> {
    /// Gives the bytes of a cell, without blanks around them.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.record.cell(column)
    }

    /// Gives the text of a cell, without blanks around it.
    pub fn text(&self, column: usize) -> Cow<'_, str> {
        self.record.text(column)
    }

    /// Tells whether a cell holds more than blanks.
    pub fn is_filled(&self, column: usize) -> bool {
        self.record.is_filled(column)
    }

    /// Reads a cell as a number or a mark.
    #[inline(always)]
    pub fn value(&self, column: usize) -> Result<Cell, Error> {
        let value = self.record.value(column, &self.table.numbers);
        value.map_err(|error| self.locate_in(column, error))
    }

    /// Reads a cell as a number. None if it is empty, a code or a mark.
    pub fn number(&self, column: usize) -> Result<Option<f64>, Error> {
        match self.value(column)? {
            Cell::Number(number) => Ok(Some(number)),
            _ => Ok(None),
        }
    }

    /// Reads a cell as a date and time. Prefer this to parsing [`cell`](Self::cell), since a
    /// column of times in memory then needs no text.
    #[inline(always)]
    pub fn time(&self, column: usize, parser: &mut TimeParser) -> Result<Instant, TimeError> {
        self.record.time(column, parser)
    }

    /// Reads a cell as a duration, whose unit is in the column's name or in the cell.
    pub fn written_duration(&self, column: usize) -> Result<WrittenDuration, Error> {
        let text = self.text(column);
        if let Ok(Cell::Number(count)) = self.table.numbers.read_large(&text)
            && let Some(duration) =
                duration_in_heading_unit(self.heading(column).unwrap_or(""), count)
        {
            return Ok(duration);
        }
        duration_in_cell(&text).ok_or_else(|| {
            let error = Error::invalid(message!("{text} is not a duration", text = quoted(&text)))
                .with_remedy("Write it like 5min or 1d, or call the column duration_min");
            self.locate_in(column, error)
        })
    }

    /// Tells whether this is a remark, a line of sums or a repeat of the header. The table keeps it
    /// if so, to tell the user. `column` is where a row of data has its date or year.
    #[cold]
    pub fn is_remark(&self, column: usize) -> bool {
        let is_remark = self.table.is_remark(&self.record, column);
        if is_remark {
            self.table.remarks.keep(self.number, cells_of(&self.record));
        }
        is_remark
    }

    /// Adds the table's name and this row's line to an error.
    #[cold]
    pub fn locate(&self, error: Error) -> Error {
        self.table.locate(error).at_row(self.number)
    }

    /// Adds the table's name, this row's line and the column's name to an error. A column to the
    /// right of the header has no name, so only the row is given for it.
    #[cold]
    pub fn locate_in(&self, column: usize, error: Error) -> Error {
        match self.heading(column) {
            Some(heading) => self.locate(error).in_column(heading),
            None => self.locate(error),
        }
    }

    /// Gives a column's name as written. None for a column to the right of the header's last name.
    fn heading(&self, column: usize) -> Option<&str> {
        Some(&self.table.labels.get(column)?.text)
    }

    /// Tells whether the row has a filled cell in any named column, or is an empty row that the
    /// table keeps.
    ///
    /// A row whose cells may stand in the wrong columns is an error.
    #[cold]
    fn has_content(&self) -> Result<bool, Error> {
        let named_columns = self.table.labels.len();
        let width = self.record.width();
        let is_filled = |column| self.record.is_filled(column);
        let verdict = self.table.judge_width(&self.record);
        verdict.map_err(|error| self.locate(error))?;
        let is_kept_even_if_empty = self.table.keeps_empty_rows && width > 1;
        Ok(is_kept_even_if_empty || (0..named_columns.min(width)).any(is_filled))
    }
}

#[cfg(test)]
mod tests {
    use hyeto_base::Source;

    use super::*;
    use crate::options::ReadOptions;

    /// Reads the numbers in one column of a table of two years that has one more line under it.
    fn numbers_with(last_line: &str, column: usize) -> Result<Vec<f64>, Error> {
        let text = format!("year,depth_mm\n2001,43.5\n2002,71.1\n{last_line}\n");
        let source = Source::bytes("a.csv", text.into_bytes());
        let table = Table::open(&source, &ReadOptions::default(), |_| true)?;
        let mut numbers = Vec::new();
        table.each_row(|row| {
            numbers.extend(row.number(column)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(numbers)
    }

    #[test]
    fn a_note_beyond_the_header_is_passed_over() {
        let numbers = numbers_with(",,Note: gauge moved in 2012", 1);
        assert_eq!(numbers, Ok(vec![43.5, 71.1]));
    }

    #[test]
    fn an_error_names_its_column_only_under_the_header() {
        let beyond = numbers_with("# note,,x", 2).unwrap_err();
        assert_eq!(beyond.place().row, Some(4));
        assert_eq!(beyond.place().column, None);
        let under = numbers_with("2003,x", 1).unwrap_err();
        assert_eq!(under.place().column.as_deref(), Some("depth_mm"));
    }

    #[test]
    fn a_value_beyond_the_header_is_refused() {
        let error = numbers_with("2003,53,5", 1).unwrap_err();
        assert_eq!(error.cause().value("width"), Some("3"));
    }
}
