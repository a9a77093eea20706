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
    let is_title = upper.is_comment() || upper.cells.iter().any(|cell| cell.ends_with(':'));
    if is_title || lower.line != upper.line + 1 || search.may_be_data(lower) {
        return None;
    }
    let key_column = search.profile.key.column;
    let groups = spread(upper, lower, key_column);
    let is_in_both = |&at: &usize| !groups[at].is_empty() && !lower.cell(at).is_empty();
    let shared: Vec<usize> = (key_column + 1..groups.len()).filter(is_in_both).collect();
    let naming_tier = naming_tier(search, upper, lower, &groups, &shared)?;

    let mut joined = Joined {
        names: Vec::new(),
        caption: Vec::new(),
        lower_index,
    };
    for (column, group) in groups.iter().enumerate() {
        let own = lower.cell(column);
        let (name, rest) = match naming_tier {
            _ if own.is_empty() => (group.clone(), ""),
            _ if !shared.contains(&column) => (own.to_owned(), ""),
            Tier::Upper => (group.clone(), own),
            Tier::Lower => (own.to_owned(), group.as_str()),
            Tier::Both => (format!("{group} {own}"), ""),
        };
        joined.names.push(name);
        joined.caption.push(rest.to_owned());
    }
    Some(joined)
}

/// Which of two tiers names the columns. The other describes them.
#[derive(Clone, Copy)]
enum Tier {
    /// The upper does, as in `Alder,Birch` over `rain,rain`.
    Upper,
    /// The lower does, as in `Rain (in),` over `Alder,Birch`.
    Lower,
    /// Neither tells the columns apart alone.
    Both,
}

/// Tells which of two rows names the `shared` columns, which both have a text for. `groups` are the
/// upper row's texts. None if the rows are not tiers, but a header and a title or a caption.
fn naming_tier(
    search: &HeaderSearch<'_>,
    upper: &TextRow,
    lower: &TextRow,
    groups: &[String],
    shared: &[usize],
) -> Option<Tier> {
    let lower_names = shared.iter().map(|&at| lower.cell(at));
    let group_count = count_different(shared.iter().map(|&at| groups[at].as_str()));
    let lower_count = count_different(lower_names.clone());
    let has_spans = group_count < shared.len();
    let lower_repeats = lower_count < shared.len();
    let upper_has_key = !upper.cell(search.profile.key.column).is_empty();
    let lower_has_key = !lower.cell(search.profile.key.column).is_empty();

    if upper_has_key && lower_has_key {
        let is_grid = has_spans && lower_repeats && group_count > 1 && !search.is_units(lower);
        is_grid.then_some(Tier::Both)
    } else if has_spans && (group_count > 1 || !lower_has_key) {
        let is_vague = lower_names.clone().any(search.hints.is_vague_name);
        let needs_group = lower_repeats || search.is_units(lower) || (is_vague && group_count > 1);
        Some(if needs_group { Tier::Both } else { Tier::Lower })
    } else if lower_repeats && group_count > 1 && !has_values(lower) {
        let is_caption = upper_has_key || lower_count == 1;
        Some(if is_caption { Tier::Upper } else { Tier::Both })
    } else {
        None
    }
}

/// Gives the upper tier's text for each column. A text to the right of the key column also holds
/// for the empty cells after it, as far as the lower tier has names.
///
/// If fewer than a third of the cells are empty, they are rather over names that fit on one row. A
/// text then holds only for names that the lower tier repeats.
fn spread(upper: &TextRow, lower: &TextRow, key_column: usize) -> Vec<String> {
    let width = upper.filled_width().max(lower.filled_width());
    let is_open = |column: usize| {
        column > key_column + 1
            && upper.cell(column).is_empty()
            && !lower.cell(column).is_empty()
            && !lower.cell(column - 1).is_empty()
    };
    let is_repeated = |name: &str| lower.cells.iter().filter(|cell| *cell == name).count() > 1;
    let first_group = (key_column + 1..width).find(|&column| !upper.cell(column).is_empty());
    let grouped = first_group.unwrap_or(width)..width;
    let has_merged_cells = 3 * grouped.clone().filter(|&at| is_open(at)).count() >= grouped.len();

    // A text that is written over each of its columns is not merged.
    let follows_twins = |column: usize| {
        let before = upper.cell(column - 1);
        !before.is_empty() && before == upper.cell(column - 2)
    };

    let mut groups: Vec<String> = Vec::new();
    for column in 0..width {
        let may_be_merged = is_open(column) && !follows_twins(column);
        let text = if may_be_merged && (has_merged_cells || is_repeated(lower.cell(column))) {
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
