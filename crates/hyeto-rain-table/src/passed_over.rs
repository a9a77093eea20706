//! What a table remembers of the rows and cells that hold no data.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hyeto_table::TextRow;

/// The cells of some rows, by their line.
type CellsByLine = BTreeMap<u64, Vec<String>>;

/// Rows that several threads may add to. A row that is read twice is kept once.
#[derive(Default)]
pub(super) struct KeptRows(Mutex<CellsByLine>);

impl KeptRows {
    /// Keeps the cells of a line.
    pub fn keep(&self, line: u64, cells: Vec<String>) {
        self.lock().insert(line, cells);
    }

    /// Lists the rows from the top.
    pub fn rows(&self) -> Vec<TextRow> {
        let rows = self.lock().clone().into_iter();
        rows.map(|(line, cells)| TextRow { line, cells }).collect()
    }

    /// Waits until no other thread uses the rows.
    fn lock(&self) -> MutexGuard<'_, CellsByLine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where the "footer" of a table stands: the notes and sums after its last row of data.
#[derive(Debug, Default)]
pub(super) struct Footer {
    /// Its first line. None if the table has no footer.
    pub first_line: Option<u64>,
    /// The line of the header of a small table in it, such as one of annual totals.
    pub header_line: Option<u64>,
    /// The first filled cell of the last row of data, which may name its station.
    pub last_label: String,
}
