//! Naming the columns of a table: by its header, by two tiers together, or by their content.

use hyeto_base::{Error, message};

use super::header::{HeaderHints, HeaderSearch};
use super::{headless, tiers};
use crate::dialect::TextRow;

/// What the rows at the top of a table say of its columns.
pub(crate) struct Naming {
    /// The index of the header among the rows. None for a table without one.
    pub header_index: Option<usize>,
    /// The index of the first row of data.
    pub data_index: usize,
    /// The name of each column, and then any notes beside them.
    pub names: Vec<String>,
    /// The rows that describe each column.
    pub captions: Vec<Vec<String>>,
}

/// Names the columns by the header. If there is none, or it is doubtful, their content may do.
pub(crate) fn find(search: &HeaderSearch<'_>) -> Result<Naming, Error> {
    match search.header_index() {
        Some(index) if search.is_doubtful(index) => {
            by_content(search).or_else(|_| Ok(by_header(search, index)))
        }
        Some(index) => Ok(by_header(search, index)),
        None => by_content(search),
    }
}

/// Names the columns of a table without a header.
fn by_content(search: &HeaderSearch<'_>) -> Result<Naming, Error> {
    let data_index = search.first_data_index().ok_or_else(has_no_numbers)?;
    let names = headless::names_for(search.profile, &search.rows[data_index..]);
    let row_above = search.rows[..data_index].last();
    let units = row_above.filter(|row| search.is_units(row));
    Ok(Naming {
        header_index: None,
        data_index,
        names: names.ok_or_else(|| has_no_header(search.hints))?,
        captions: Vec::from_iter(units.map(|row| row.cells.clone())),
    })
}

/// Names the columns by the header at an index, and by the rows next to it.
fn by_header(search: &HeaderSearch<'_>, header_index: usize) -> Naming {
    let rows = search.rows;
    let (mut names, mut captions, last_index) = match tiers::join(search, header_index) {
        Some(joined) => (joined.names, vec![joined.caption], joined.lower_index),
        None => (rows[header_index].cells.clone(), Vec::new(), header_index),
    };
    let data_index = search.data_index(last_index);
    captions.extend(
        rows[last_index + 1..data_index]
            .iter()
            .map(|row| row.cells.clone()),
    );
    if lacks_name_for_row_numbers(&names, &rows[data_index..]) {
        names.insert(0, String::new());
    }
    if let Some(name) = names.get_mut(search.profile.key.column)
        && let Some(lower_name) = search.key_name_among(&rows[last_index + 1..data_index])
        && !(search.hints.is_usual_name)(name)
    {
        *name = lower_name.to_owned();
    }
    Naming {
        header_index: Some(header_index),
        data_index,
        names,
        captions,
    }
}

/// Tells whether the rows are numbered in a first column that the header leaves out, as R does.
fn lacks_name_for_row_numbers(names: &[String], data: &[TextRow]) -> bool {
    let is_numbered = |(number, row): (usize, &TextRow)| {
        row.filled_width() == names.len() + 1 && row.cell(0).parse() == Ok(number)
    };
    data.len() > 2 && (1..).zip(data).all(is_numbered)
}

/// Makes the error for a text without numbers or dates.
pub(crate) fn has_no_numbers() -> Error {
    Error::foreign("has no rows of numbers")
        .with_remedy("Give a table with a header row and a row for each value")
}

/// Makes the error for a table whose columns are not named, and cannot be told by their content.
fn has_no_header(hints: &HeaderHints) -> Error {
    Error::foreign("has no header row").with_remedy(message!(
        "Add a first row that names the columns, such as {example}",
        example = hints.example
    ))
}
