//! The "margin" of a table: notes and small tables to its right, beyond an empty column.
//!
//! An empty column may also just part two stations. So each "section", which is a run of columns
//! between empty ones, is judged by what it holds.

use std::ops::Range;

use hyeto_base::{Error, message, quoted};

use super::profile::{ColumnProfile, Key};
use crate::dialect::TextRow;
use crate::kind::{Kind, long_words};

/// A heading over an empty column is a note if it has this many words, which few stations have.
/// The limit is hyeto's own choice.
const LEAST_WORDS_OF_NOTE: usize = 3;

/// Counts the columns of the table itself, without its margin and any unnamed columns at its end.
pub(crate) fn table_width(names: &[String], data: &[TextRow], key: Key) -> usize {
    let is_gap = |column: usize| {
        names[column].is_empty() && data.iter().all(|row| row.cell(column).is_empty())
    };
    let mut width = names.len();
    loop {
        while width > 0 && names[width - 1].is_empty() {
            width -= 1;
        }
        match (key.column + 1..width).rfind(|&column| is_gap(column)) {
            Some(gap) if is_margin(gap + 1..width, names, data, key) => width = gap,
            _ => return width,
        }
    }
}

/// Tells whether a section holds notes or a small table of its own.
fn is_margin(section: Range<usize>, names: &[String], data: &[TextRow], key: Key) -> bool {
    let first = section.start;
    let fills_section = |row: &&TextRow| section.clone().any(|at| !row.cell(at).is_empty());
    let filled: Vec<&TextRow> = data.iter().filter(fills_section).collect();
    if filled.is_empty() {
        let heading = names[section].join(" ");
        return heading.contains(':') || long_words(&heading).len() >= LEAST_WORDS_OF_NOTE;
    }
    let cells = filled.iter().map(|row| row.cell(first));
    let has_own_rows = match ColumnProfile::of(cells.clone()).kind {
        Kind::Number => section.len() > 1 && are_labels_in_order(cells),
        _ => true,
    };
    let continues_table = names[first] == names[key.column];
    has_own_rows && !continues_table && 2 * filled.len() <= data.len()
}

/// Tells whether cells label the rows of a table, as return periods or months do: they are several
/// rising whole numbers, or names.
fn are_labels_in_order<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<Option<f64>> = cells.map(|cell| cell.parse().ok()).collect();
    let are_names = numbers.iter().all(Option::is_none);
    let is_whole = |number: &Option<f64>| number.is_some_and(|number| number.fract() == 0.0);
    let are_rising = numbers.iter().all(is_whole) && numbers.is_sorted_by(|a, b| a < b);
    numbers.len() > 2 && (are_rising || are_names)
}

/// Refuses tables that stand side by side, each with dates of its own. Read as one table, the
/// values of the second would get the dates of the first.
pub(crate) fn refuse_second_table(
    names: &[String],
    data: &[TextRow],
    key: Key,
) -> Result<(), Error> {
    let Some(heading) = names.get(key.column).filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    for column in (key.column + 1..names.len()).filter(|&at| names[at] == *heading) {
        let differs =
            |row: &&TextRow| key.fits(row.cell(column)) && row.cell(column) != row.cell(key.column);
        if let Some(row) = data
            .iter()
            .find(differs)
            .filter(|_| key.kind.is_date_or_year())
        {
            let cause = message!(
                "two tables stand side by side: the columns called {heading} have {left} and {right}",
                heading = quoted(heading),
                left = quoted(row.cell(key.column)),
                right = quoted(row.cell(column))
            );
            let remedy = "Put one table under the other if they are of one station, and otherwise \
                          give each its own file or sheet";
            return Err(Error::invalid(cause).with_remedy(remedy).at_row(row.line));
        }
    }
    Ok(())
}
