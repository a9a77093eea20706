//! The cells of one row.
//!
//! Here a "record" is one row of a table, as in the `csv` crate. It is not a gauge's record of
//! rain.

use std::borrow::Cow;

use csv::ByteRecord;
use hyeto_base::Error;

use crate::codes::Cell;
use crate::columns::Block;
use crate::dialect::trim;
use crate::number::Numbers;
use crate::time::{Instant, TimeError, TimeParser};

/// Where the cells of a row are.
#[derive(Clone, Copy)]
enum Storage<'a> {
    /// In a line of text that has been split.
    Text(&'a ByteRecord),
    /// In columns in memory.
    Columns {
        /// The part of the columns that has the row.
        block: &'a Block<'a>,
        /// The row's index in the columns.
        row: usize,
    },
}

/// One row of a table. Columns are counted from 0, and a cell beyond the row's end is empty.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// Where the cells are.
    storage: Storage<'a>,
    /// The line in the file, counted from 1.
    line: u64,
}

impl<'a> Record<'a> {
    /// Takes a line of text that has been split into cells.
    #[inline(always)]
    pub(crate) fn of_text(cells: &'a ByteRecord, line: u64) -> Self {
        let storage = Storage::Text(cells);
        Self { storage, line }
    }

    /// Takes a row of columns in memory.
    #[inline(always)]
    pub(crate) fn of_columns(block: &'a Block<'a>, row: usize, line: u64) -> Self {
        let storage = Storage::Columns { block, row };
        Self { storage, line }
    }

    /// Gives the line in the file, counted from 1. The names of columns in memory are line 1.
    #[inline(always)]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Counts the cells, whether filled or empty.
    #[inline(always)]
    pub fn width(&self) -> usize {
        match self.storage {
            Storage::Text(cells) => cells.len(),
            Storage::Columns { block, .. } => block.width(),
        }
    }

    /// Gives the bytes of a cell, without blanks around them.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &'a [u8] {
        match self.storage {
            Storage::Text(cells) => cell_of(cells, column),
            Storage::Columns { block, row } => block.cell(row, column),
        }
    }

    /// Gives the text of a cell, without blanks around it.
    pub fn text(&self, column: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.cell(column))
    }

    /// Reads a cell as a number or a mark. The caller adds the file and row to any error.
    #[inline(always)]
    pub fn value(&self, column: usize, numbers: &Numbers) -> Result<Cell, Error> {
        match self.storage {
            Storage::Text(cells) => numbers.read(cell_of(cells, column)),
            Storage::Columns { block, row } => block.value(row, column, numbers),
        }
    }

    /// Reads a cell as a date and time.
    #[inline(always)]
    pub fn time(&self, column: usize, parser: &mut TimeParser) -> Result<Instant, TimeError> {
        match self.storage {
            Storage::Text(cells) => parser.parse(cell_of(cells, column)),
            Storage::Columns { block, row } => block.time(row, column, parser),
        }
    }

    /// Tells whether a cell holds more than blanks.
    pub fn is_filled(&self, column: usize) -> bool {
        match self.storage {
            Storage::Text(cells) => !cell_of(cells, column).is_empty(),
            Storage::Columns { block, row } => block.is_filled(row, column),
        }
    }

    /// Checks quickly, from the start of the row alone, whether it is filled. True means that the
    /// row is not blank. False proves nothing, and the caller must then look at each cell.
    #[inline(always)]
    pub fn is_plainly_filled(&self) -> bool {
        match self.storage {
            Storage::Text(cells) => {
                let first_byte = cells.as_slice().first();
                first_byte.is_some_and(u8::is_ascii_alphanumeric)
            }
            Storage::Columns { block, row } => block.is_filled(row, 0),
        }
    }
}

/// Gives a cell of a line of text, without blanks around it.
#[inline(always)]
fn cell_of(cells: &ByteRecord, column: usize) -> &[u8] {
    trim(cells.get(column).unwrap_or_default())
}
