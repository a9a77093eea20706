//! The numbers of a table, read far enough to show the days of a month and the rain of a dry place.

use std::ops::{ControlFlow, RangeInclusive};

use hyeto_table::{Cell, month_number};

use crate::labelled::Table;

/// Reading stops after this many cells. It is a year of five-minute steps in 25 columns.
const MOST_CELLS: usize = 3_000_000;

/// The numbers in the first rows of a table, column by column. Any other cell is None.
pub(super) struct NumberColumns(pub Vec<Vec<Option<f64>>>);

impl NumberColumns {
    /// Reads the rows of data. The name of a month counts as its number.
    pub fn of(table: &Table) -> Self {
        let width = table.labels.len();
        let has_months = |column| table.sampled(column).take(50).all(is_month);
        let month_columns: Vec<bool> = (0..width).map(has_months).collect();
        let mut columns = vec![Vec::new(); width];
        // A row that cannot be read is reported later, by the reader of the values.
        let _ = table.each_row(|row| {
            if !row.cell(table.key.column).iter().any(u8::is_ascii_digit) {
                return Ok(ControlFlow::Continue(()));
            }
            for (column, numbers) in columns.iter_mut().enumerate() {
                numbers.push(if month_columns[column] {
                    month_number(&row.text(column)).map(f64::from)
                } else if let Ok(Cell::Number(number)) = row.value(column) {
                    Some(number)
                } else {
                    None
                });
            }
            Ok(if columns[0].len() * width < MOST_CELLS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        });
        Self(columns)
    }

    /// Counts the rows.
    pub fn rows(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    /// Lists the numbers of a column. One beyond the table has none.
    pub fn in_column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.0.get(column).into_iter().flatten().flatten().copied()
    }

    /// Gives the largest number of a column, or zero if none is larger.
    pub fn largest(&self, column: usize) -> f64 {
        self.in_column(column).fold(0.0, f64::max)
    }

    /// Tells whether a column has a whole number in a range, in all but one row in a hundred.
    pub fn is_whole_within(&self, column: usize, range: RangeInclusive<f64>) -> bool {
        let fits = |number: &f64| number.fract() == 0.0 && range.contains(number);
        self.rows() > 0 && 100 * self.in_column(column).filter(fits).count() >= 99 * self.rows()
    }

    /// Tells whether a column runs in one direction while some `outer` columns stay the same, as
    /// the days do within a month. One change in ten may go the other way.
    pub fn runs_within(&self, column: usize, outer: &[usize]) -> bool {
        let mut rises = 0;
        let mut falls = 0;
        for row in 1..self.rows() {
            if outer.iter().all(|&c| self.0[c][row] == self.0[c][row - 1]) {
                rises += usize::from(self.0[column][row] > self.0[column][row - 1]);
                falls += usize::from(self.0[column][row] < self.0[column][row - 1]);
            }
        }
        rises.max(falls) > 9 * rises.min(falls)
    }
}

/// Tells whether a cell is the name of a month.
fn is_month(cell: &str) -> bool {
    month_number(cell).is_some()
}
