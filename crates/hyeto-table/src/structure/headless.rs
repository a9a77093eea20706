//! Naming the columns of a table that has no header: by their content, or by number.

use super::profile::Profile;
use crate::dialect::TextRow;
use crate::kind::Kind;

/// Names the columns of a time and at most one value, perhaps after a station. None for any other
/// table, since nothing would tell its columns of numbers apart.
pub(crate) fn names_for(profile: &Profile, data: &[TextRow]) -> Option<Vec<String>> {
    use Kind::{Clock, Date, Number, Text, Year};
    let kinds: Vec<Kind> = profile.columns.iter().map(|column| column.kind).collect();
    let (mut names, rest) = match &kinds[..] {
        [Text, rest @ ..] => (vec!["station"], rest),
        all => (Vec::new(), all),
    };
    let first = names.len();
    let are_month_and_day = || {
        largest_whole_number(profile, data, first + 1).is_some_and(|month| month <= 12)
            && largest_whole_number(profile, data, first + 2)
                .is_some_and(|day| (28..=31).contains(&day))
    };
    names.extend_from_slice(match rest {
        [Number] if first == 0 => &["value"],
        [Date] => &["date"],
        [Date, Clock] => &["date", "time"],
        [Date, Number] => &["date", "value"],
        [Date, Clock, Number] => &["date", "time", "value"],
        [Year, Number] => &["year", "value"],
        [Year, Number, Number, Number] if are_month_and_day() => &["year", "month", "day", "value"],
        _ => return None,
    });
    Some(names.into_iter().map(String::from).collect())
}

/// Numbers the columns, up to the last that rows of data usually have and any of them fills.
pub(crate) fn numbers_for(profile: &Profile, rows: &[TextRow]) -> Vec<String> {
    let data = rows.iter().filter(|row| profile.is_data(row));
    let usual = data.clone().map(|row| row.cells.len()).min().unwrap_or(0);
    let filled = data.map(TextRow::filled_width).max().unwrap_or(0);
    let width = profile.columns.len().max(usual.min(filled));
    Vec::from_iter((1..=width).map(|number| format!("column {number}")))
}

/// Finds the largest number of a column. None unless all of its data are small whole numbers.
fn largest_whole_number(profile: &Profile, rows: &[TextRow], column: usize) -> Option<u8> {
    let mut largest = 0;
    for row in rows.iter().filter(|row| profile.is_data(row)) {
        largest = largest.max(row.cell(column).parse().ok()?);
    }
    Some(largest)
}
