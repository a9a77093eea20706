//! Counting the cells and rows that are not plain data, so that the user can be told of them.

use hyeto_base::Notices;

use hyeto_rain_table::{Marks, Table};

/// The cells and rows of a table that were not plain data.
#[derive(Default)]
pub(super) struct Oddities {
    /// The counts of codes, traces, dashes and flagged values.
    pub marks: Marks,
    /// The rows that hold a remark, a sum or the header again.
    pub remark_rows: Vec<u64>,
}

impl Oddities {
    /// Adds the oddities of a later part of the table.
    pub fn append(&mut self, later: Self) {
        self.marks.add(later.marks);
        self.remark_rows.extend(later.remark_rows);
    }

    /// Tells the user how these cells and rows were treated.
    pub fn report(&self, table: &Table, notices: &mut Notices) {
        self.marks.report(table.origin(), notices);
    }
}
