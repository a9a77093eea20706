//! Columns that are filled only in the first row of each group of rows.
//!
//! Merged cells leave a station or a year like this, in a workbook and in the CSV saved from it:
//!
//! ```text
//! Alder,2001,43.5
//! ,2002,71.1
//! Birch,2001,50.2
//! ```

use super::header::HeaderHints;
use super::profile::{ColumnProfile, Key, Profile};
use crate::dialect::TextRow;
use crate::kind::{Kind, is_value};

/// A column whose cell holds for the rows below it.
#[derive(Debug, Clone)]
struct GroupColumn {
    /// The column, counted from 0.
    column: usize,
    /// Whether it holds words, so that a row of words alone may be meant as its next group.
    has_words: bool,
    /// Its cell in the group that the last row belongs to. Empty if that is not known.
    current: String,
}

/// Fills the empty cells of such columns, row by row from the top.
#[derive(Debug, Clone)]
pub(crate) struct Groups {
    /// The columns, from left to right.
    columns: Vec<GroupColumn>,
    /// The key column, by which rows of data are told from notes and sums.
    key: Key,
}

impl Groups {
    /// Finds such columns. They come before the first full column, and at least one column of
    /// values must come after that. None if there are none.
    pub fn find(
        names: &[String],
        data: &[TextRow],
        profile: &Profile,
        hints: &HeaderHints,
    ) -> Option<Self> {
        let key = profile.key;
        let mut columns = Vec::new();
        let end = key.column.min(names.len().saturating_sub(2));
        for (column, name) in names[..end].iter().enumerate() {
            if profile.columns[column].is_full() {
                continue;
            }
            let rows = data.iter().filter(|row| profile.is_data(row));
            let cells: Vec<&str> = rows.map(|row| row.cell(column)).collect();
            let kind = ColumnProfile::of(cells.iter().copied()).kind;
            // An empty cell among measurements is missing, however they are spread.
            let may_label_rows = kind != Kind::Number || (hints.is_group_name)(name);
            if may_label_rows && !name.is_empty() && begins_groups(&cells) {
                columns.push(GroupColumn {
                    column,
                    has_words: kind == Kind::Text,
                    current: String::new(),
                });
            }
        }
        (!columns.is_empty()).then_some(Self { columns, key })
    }

    /// Lists the columns that are filled.
    pub fn columns(&self) -> Vec<usize> {
        self.columns.iter().map(|group| group.column).collect()
    }

    /// Fills the empty cells of the next row, if it is data.
    pub fn fill(&mut self, row: &mut TextRow) {
        let key_cell = row.cell(self.key.column);
        // A mistyped key is filled too, so that the reader of the rows names the real fault.
        let has_key = self.key.fits(key_cell) || key_cell.starts_with(|c: char| c.is_ascii_digit());
        if !has_key {
            self.end_groups_at(row);
            return;
        }
        let mut is_new_group = false;
        for group in &mut self.columns {
            let cell = &mut row.cells[group.column];
            // A new year ends the month, even if the next month is not named.
            if is_new_group || !cell.is_empty() {
                is_new_group |= *cell != group.current;
                group.current.clone_from(cell);
            } else {
                cell.clone_from(&group.current);
            }
        }
    }

    /// Ends the group of each column in which a row without data may begin another. The rows below
    /// it are then refused, and not given to the wrong group.
    fn end_groups_at(&mut self, row: &TextRow) {
        for group in &mut self.columns {
            let cell = row.cell(group.column);
            let may_begin_group = is_value(cell) || (group.has_words && !cell.is_empty());
            if may_begin_group && *cell != group.current && !row.is_comment() {
                group.current.clear();
            }
        }
    }
}

/// Tells whether the cells of a column begin groups: the first is filled, at least half are empty,
/// and none is repeated in the next row. A column that repeats its cells would have done so in the
/// empty ones, which must therefore be mistakes.
fn begins_groups(cells: &[&str]) -> bool {
    let empty_cells = cells.iter().filter(|cell| cell.is_empty()).count();
    let repeats = |pair: &[&str]| !pair[0].is_empty() && pair[0] == pair[1];
    cells.first().is_some_and(|first| !first.is_empty())
        && 2 * empty_cells >= cells.len()
        && !cells.windows(2).any(repeats)
}
