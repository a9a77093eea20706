//! Naming the columns of a table: by its header, by two tiers together, or by their content.

use hyeto_base::{Error, message, quoted};

use super::header::HeaderSearch;
use super::{headless, numbered_legend, tiers};
use crate::dialect::TextRow;

/// What the rows at the top of a table say of its columns.
pub(crate) struct Naming {
    /// The index of the header among the rows. None for a table without one.
    pub header_index: Option<usize>,
    /// The index of the first row of data.
    pub data_index: usize,
    /// The name of each column, and then any notes beside them.
    pub names: Vec<String>,
    /// What the names come from.
    pub named_by: NamedBy,
    /// The rows that describe each column.
    pub captions: Vec<Vec<String>>,
}

/// What a table's columns have their names from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NamedBy {
    /// Its header, or the caller.
    Header,
    /// A legend that lists them by number.
    Legend,
    /// Their content, which leaves no doubt.
    Content,
    /// Nothing but their order: `column 1`, `column 2` and so on.
    Number,
}

/// Names the columns by the header. If there is none, or it is doubtful, a legend or their content
/// may do. `lines` are those of the table's text.
pub(crate) fn find(search: &HeaderSearch<'_>, lines: &[&str]) -> Result<Naming, Error> {
    let header = search.header_index();
    if header.is_none_or(|index| !search.has_usual_name(&search.rows[index]))
        && let Some(naming) = by_legend(search, lines)
    {
        return Ok(naming);
    }
    let Some(index) = header else {
        return by_content(search);
    };
    if search.may_lack_its_date(index) {
        return Err(may_be_header_or_data(&search.rows[index]));
    }
    let naming = by_header(search, index);
    if search.is_sentence(index, &naming.names) {
        return by_content(search);
    }
    if (search.is_doubtful(index) || has_comma_of_prose(search, index, lines))
        && let Ok(other) = by_content(search)
        && other.named_by == NamedBy::Content
    {
        return Ok(other);
    }
    Ok(naming)
}

/// Tells whether a row without a usual name has several words and then a comma and a blank, which
/// the data do not, as `Rain in inches, Oasis` has.
fn has_comma_of_prose(search: &HeaderSearch<'_>, index: usize, lines: &[&str]) -> bool {
    let has_comma_and_blank = |row: &TextRow| {
        let line = lines.get(row.line as usize - 1);
        line.is_some_and(|line| line.contains(", "))
    };
    let row = &search.rows[index];
    let mut data = search.rows.iter().filter(|row| search.profile.is_data(row));
    has_comma_and_blank(row)
        && row.cell(0).contains(' ')
        && !search.has_usual_name(row)
        && !data.any(has_comma_and_blank)
}

/// Names the columns by a legend that lists them by number.
fn by_legend(search: &HeaderSearch<'_>, lines: &[&str]) -> Option<Naming> {
    let is_sure = |row: &&TextRow| search.profile.is_surely_data(row);
    let first_sure = search.rows.iter().find(is_sure)?;
    let above = lines.iter().take(first_sure.line as usize - 1).copied();
    let legend = numbered_legend::find(above, search.profile.columns.len())?;
    let after_legend = search
        .rows
        .partition_point(|row| row.line <= legend.last_line);
    let rows = &search.rows[after_legend..];
    Some(Naming {
        header_index: None,
        data_index: after_legend + HeaderSearch { rows, ..*search }.first_data_index()?,
        names: legend.names,
        named_by: NamedBy::Legend,
        captions: Vec::new(),
    })
}

/// Names the columns of a table without a header by their content, or else numbers them.
fn by_content(search: &HeaderSearch<'_>) -> Result<Naming, Error> {
    let data_index = search.first_data_index().ok_or_else(has_no_numbers)?;
    let data = &search.rows[data_index..];
    let (names, named_by) = match headless::names_for(search.profile, data) {
        Some(names) => (names, NamedBy::Content),
        None => (headless::numbers_for(search.profile, data), NamedBy::Number),
    };
    let row_above = search.rows[..data_index].last();
    let units = row_above.filter(|row| search.is_units(row));
    Ok(Naming {
        header_index: None,
        data_index,
        names,
        named_by,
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
        named_by: NamedBy::Header,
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

/// Makes the error for a first row that is either a header of numbers or data without a date.
fn may_be_header_or_data(row: &TextRow) -> Error {
    let cause = message!(
        "{cells} may be a header, or a row of data whose first cell is not a date",
        cells = quoted(&row.cells.join(","))
    );
    let remedy = "If its numbers name stations, write date or year in the first cell. Otherwise \
                  correct or delete the row";
    Error::ambiguous(cause).with_remedy(remedy).at_row(row.line)
}
