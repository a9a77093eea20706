//! Reading a range of the rows of columns in memory, without their CSV.
//!
//! A "block" is such a range of rows. A "single" is an `f32`, and a "double" is an `f64`.

use std::ops::Range;
use std::sync::OnceLock;

use hyeto_base::{Cells, Column, Columns, Error};

use super::spelling::{CellWriter, DAY_SECONDS, text_at};
use crate::codes::Cell;
use crate::dialect::trim;
use crate::number::Numbers;
use crate::time::{Instant, TimeError, TimeParser};

/// The times that can be written as text and parsed again: the years 1 to 9999, in seconds from the
/// start of 1970.
const READABLE_TIMES: Range<i64> = -62_135_596_800..253_402_300_800;

/// A range of the rows of columns in memory. Each method gives what the cell's text in the CSV
/// file would give. Rows are counted from the start of the columns, and must lie in the range.
pub(crate) struct Block<'a> {
    /// All the columns.
    columns: &'a [Column],
    /// The rows of this block.
    rows: Range<usize>,
    /// For each column of numbers or times, its text in these rows, once that has been asked for.
    cell_texts: Vec<OnceLock<CellTexts>>,
}

impl<'a> Block<'a> {
    /// Takes a range of the rows of the columns.
    pub fn new(columns: &'a Columns, rows: Range<usize>) -> Self {
        let columns = columns.all();
        Self {
            columns,
            rows,
            cell_texts: columns.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Gives the rows of this block.
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// Counts the columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Gives the values of a column. None beyond the last.
    #[inline]
    fn cells(&self, column: usize) -> Option<&'a Cells> {
        self.columns.get(column).map(|column| &column.cells)
    }

    /// Gives the text of a cell, without blanks around it.
    pub fn cell(&self, row: usize, column: usize) -> &[u8] {
        match self.cells(column) {
            None => b"",
            Some(Cells::Texts { indices, texts }) => {
                trim(text_at(indices[row], texts).unwrap_or_default().as_bytes())
            }
            Some(cells) => {
                let cell_texts =
                    self.cell_texts[column].get_or_init(|| CellTexts::of(cells, self.rows()));
                cell_texts.get(row - self.rows.start)
            }
        }
    }

    /// Tells whether a cell holds anything.
    pub fn is_filled(&self, row: usize, column: usize) -> bool {
        match self.cells(column) {
            Some(Cells::Doubles(values)) => !values[row].is_nan(),
            Some(Cells::Singles(values)) => !values[row].is_nan(),
            Some(Cells::Times { clock_seconds, .. }) => clock_seconds[row] != Cells::NO_TIME,
            _ => !self.cell(row, column).is_empty(),
        }
    }

    /// Reads a cell as a number or a mark.
    pub fn value(&self, row: usize, column: usize, numbers: &Numbers) -> Result<Cell, Error> {
        let number = match self.cells(column) {
            // Adding zero turns -0 into 0, as the text does.
            Some(Cells::Doubles(values)) => values[row] + 0.0,
            Some(Cells::Singles(values)) => shortest_decimal(values[row]),
            _ => return numbers.read(self.cell(row, column)),
        };
        if number.is_finite() {
            Ok(numbers.number_or_code(number))
        } else if number.is_nan() {
            Ok(Cell::Missing)
        } else {
            // The number is infinite. Reading its text gives the same error as a file would.
            numbers.read(self.cell(row, column))
        }
    }

    /// Reads a cell as a date and time.
    pub fn time(
        &self,
        row: usize,
        column: usize,
        parser: &mut TimeParser,
    ) -> Result<Instant, TimeError> {
        match self.cells(column).and_then(|cells| instant_in(cells, row)) {
            Some(instant) => Ok(instant),
            None => parser.parse(self.cell(row, column)),
        }
    }
}

/// Takes a time as it is stored, without writing it as text. None if the column is not one of
/// times, or if the time or its offset is missing or out of range. The caller then parses the text.
fn instant_in(cells: &Cells, row: usize) -> Option<Instant> {
    let Cells::Times {
        clock_seconds,
        utc_offsets,
    } = cells
    else {
        return None;
    };
    let seconds = clock_seconds[row];
    if !READABLE_TIMES.contains(&seconds) {
        return None;
    }
    let offset = match utc_offsets {
        None => None,
        // The CSV writes an offset in whole minutes, so its seconds are dropped here too.
        Some(offsets) if (-DAY_SECONDS..DAY_SECONDS).contains(&offsets[row]) => {
            Some(offsets[row] as i32 / 60 * 60)
        }
        Some(_) => return None,
    };
    Some(Instant { seconds, offset })
}

/// Widens a number of single precision to the value of its shortest decimal, so that 0.1 stays 0.1
/// and does not become 0.10000000149.
fn shortest_decimal(single: f32) -> f64 {
    let widened = f64::from(single);
    if widened == 0.0 || !widened.is_finite() {
        return widened;
    }
    // This is a shortcut for the usual measurement, which is below 1000 and has at most three
    // decimals. Such a number has at most six digits, and no two numbers of up to six digits give
    // the same single. So if the value rounded to thousandths gives this single again, it is the
    // shortest decimal.
    if (0.0..1000.0).contains(&widened) {
        let thousandths = (1000.0 * widened + 0.5) as u32;
        let decimal = f64::from(thousandths) / 1000.0;
        if decimal as f32 == single {
            return decimal;
        }
    }
    shortest_decimal_by_text(single).unwrap_or(widened)
}

/// Writes the shortest decimal of a finite single as its CSV has it, and reads that back.
fn shortest_decimal_by_text(single: f32) -> Option<f64> {
    let mut buffer = [0; 32];
    // Writing to a slice moves its start forward, so that afterwards it is the unused part.
    let mut unused = &mut buffer[..];
    serde_json::to_writer(&mut unused, &single).ok()?;
    let unused_length = unused.len();
    fast_float2::parse(&buffer[..buffer.len() - unused_length]).ok()
}

/// The text of some cells of one column of numbers or times.
struct CellTexts {
    /// The cells, end to end.
    text: Vec<u8>,
    /// Where each cell begins in the text, and then where the last one ends.
    bounds: Vec<usize>,
}

impl CellTexts {
    /// Writes the cells of these rows.
    fn of(cells: &Cells, rows: Range<usize>) -> Self {
        let mut writer = CellWriter::default();
        let mut text = Vec::new();
        let mut bounds = Vec::with_capacity(rows.len() + 1);
        bounds.push(0);
        for row in rows {
            writer.write(cells, row, &mut text);
            bounds.push(text.len());
        }
        Self { text, bounds }
    }

    /// Gives the text of a cell, counted from the first that was written.
    fn get(&self, index: usize) -> &[u8] {
        &self.text[self.bounds[index]..self.bounds[index + 1]]
    }
}

#[cfg(test)]
mod tests {
    use hyeto_base::time::midnight_of;

    use super::*;

    #[test]
    fn every_single_that_skips_its_text_has_the_value_of_its_text() {
        for thousandths in 0..=1_000_000 {
            let single = (f64::from(thousandths) / 1000.0) as f32;
            let by_text = shortest_decimal_by_text(single);
            assert_eq!(Some(shortest_decimal(single)), by_text);
        }
        assert_eq!(shortest_decimal(0.1), 0.1);
        assert_eq!(shortest_decimal(-99.9), -99.9);
        assert_eq!(shortest_decimal(0.123_456_7), 0.123_456_7);
    }

    #[test]
    fn the_readable_times_are_the_years_1_to_9999() {
        assert_eq!(Some(READABLE_TIMES.start), midnight_of(1, 1, 1));
        assert_eq!(
            Some(READABLE_TIMES.end - DAY_SECONDS),
            midnight_of(9999, 12, 31)
        );
    }
}
