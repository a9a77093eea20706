//! Headers of two rows, or "tiers", in which a name in the upper row spans several columns.
//!
//! A spreadsheet keeps the text of merged cells in the first of them, and leaves the others empty:
//!
//! ```text
//! Year,Alder,,Birch,
//! ,1h,24h,1h,24h
//! ```
//!
//! These columns are named `Year`, `Alder 1h`, `Alder 24h`, `Birch 1h` and `Birch 24h`.

use std::collections::HashSet;

use super::header::{HeaderSearch, has_values};
use crate::dialect::TextRow;

/// The names that two tiers give together.
pub(crate) struct Joined {
    /// The name of each column.
    pub names: Vec<String>,
    /// The text of the tier that is not in the names, for each column. It may give a unit.
    pub caption: Vec<String>,
    /// The index of the lower tier among the rows.
    pub lower_index: usize,
}

/// Joins the header with the row above or below it. None unless they are two tiers.
pub(crate) fn join(search: &HeaderSearch<'_>, header_index: usize) -> Option<Joined> {
    let with_row_above = header_index.checked_sub(1);
    with_row_above
        .and_then(|upper_index| join_at(search, upper_index))
        .or_else(|| join_at(search, header_index))
}

/// Joins the row at an index with the next. None unless they are two tiers.
fn join_at(search: &HeaderSearch<'_>, upper_index: usize) -> Option<Joined> {
    let lower_index = upper_index + 1;
    let upper = &search.rows[upper_index];
    let lower = search.rows.get(lower_index)?;
    let key_column = search.profile.key.column;
    let is_title = upper.is_comment() || upper.cells.iter().any(|cell| cell.ends_with(':'));
    let shares_key = upper.cell(key_column).is_empty() || lower.cell(key_column).is_empty();
    if is_title || lower.line != upper.line + 1 || search.may_be_data(lower) {
        return None;
    }
    let groups = spread(upper, lower, key_column);
    let is_in_both = |&at: &usize| !groups[at].is_empty() && !lower.cell(at).is_empty();
    let columns: Vec<usize> = (key_column + 1..groups.len()).filter(is_in_both).collect();
    let group_count = count_different(columns.iter().map(|&at| groups[at].as_str()));
    let lower_count = count_different(columns.iter().map(|&at| lower.cell(at)));

    let has_spans = group_count < columns.len();
    let lower_repeats = lower_count < columns.len();
    let is_tiered = if shares_key {
        let names_the_key = lower.cell(key_column).is_empty();
        let needs_upper = group_count > 1 || names_the_key;
        (has_spans && needs_upper) || (lower_repeats && group_count > 1 && !has_values(lower))
    } else {
        has_spans && lower_repeats && group_count > 1 && !search.is_units(lower)
    };
    if !is_tiered {
        return None;
    }

    let mut names = Vec::new();
    let mut caption = Vec::new();
    for (column, group) in groups.iter().enumerate() {
        let own = lower.cell(column);
        let (name, rest) = if !columns.contains(&column) {
            let name = if own.is_empty() { group } else { own };
            (name.to_owned(), "")
        } else if !has_spans {
            (group.clone(), own)
        } else if group_count == 1 && !search.is_units(lower) {
            (own.to_owned(), group.as_str())
        } else {
            (format!("{group} {own}"), "")
        };
        names.push(name);
        caption.push(rest.to_owned());
    }
    Some(Joined {
        names,
        caption,
        lower_index,
    })
}

/// Gives the upper tier's text for each column. A text to the right of the key column also holds
/// for the empty cells after it, as far as the lower tier has names.
fn spread(upper: &TextRow, lower: &TextRow, key_column: usize) -> Vec<String> {
    let mut groups: Vec<String> = Vec::new();
    for column in 0..upper.filled_width().max(lower.filled_width()) {
        let is_spanned = column > key_column + 1
            && upper.cell(column).is_empty()
            && !lower.cell(column).is_empty()
            && !lower.cell(column - 1).is_empty();
        let text = if is_spanned {
            &groups[column - 1]
        } else {
            upper.cell(column)
        };
        groups.push(text.to_owned());
    }
    groups
}

/// Counts the different texts.
fn count_different<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.collect::<HashSet<_>>().len()
}
