//! Reviewing the notes that were passed over in a table, and telling the user of them.
//!
//! A "note" is a row without data, such as a remark or a sum, or a cell beside the table. One that
//! changes the meaning of the rows around it must not be passed over.

use hyeto_base::{Error, Message, NoticeKind, Notices, listed, message, quoted, setting};

use super::layout::{Evidence, Layout};
use super::layout_finder::is_about_resolution;
use hyeto_rain_table::{
    Label, NamedBy, Role, Table, TextRow, Units, mentions, synonyms, title_field, units_in_cell,
};

/// A notice gives the numbers of this many rows, and counts the rest.
const MOST_ROWS_LISTED: usize = 5;

/// Refuses a table in which a note begins another table, or gives a unit that the header lacks.
pub(super) fn refuse_if_they_matter(table: &Table, layout: &Layout) -> Result<(), Error> {
    let remarks = table.remarks();
    for row in &remarks {
        let begins_another = has_other_names(table, row)
            || has_other_units(table, row)
            || names_other_station(table, row);
        if begins_another && !table.is_in_footer(row.line) {
            let cause = message!("{text} begins another table", text = quoted(&text_of(row)));
            let error = Error::invalid(cause).with_remedy("Give each table its own file or sheet");
            return Err(table.locate(error).at_row(row.line));
        }
    }
    let is_assumed = |evidence: &Evidence| *evidence == Evidence::Assumed;
    if !layout
        .rain
        .iter()
        .any(|rain| is_assumed(&rain.units.evidence))
    {
        return Ok(());
    }
    for row in remarks.iter().chain(&table.side_notes()) {
        let text = text_of(row);
        if let Some(units) = other_unit_of_depth(&text) {
            let cause = message!(
                "the note {text} speaks of a unit, and the header gives none",
                text = quoted(&text)
            );
            let remedy = message!(
                "Say what the values are with {units}, or else mm",
                units = setting("units").to(units)
            );
            let error = Error::ambiguous(cause).with_remedy(remedy);
            return Err(table.locate(error).at_row(row.line));
        }
    }
    Ok(())
}

/// Tells whether a row is a header that names a column differently from the table's own.
fn has_other_names(table: &Table, row: &TextRow) -> bool {
    let key_of = |cell: &str| Label::new(cell).key;
    let is_time_name = |cell: &String| {
        let roles = [Role::Time, Role::Year];
        roles
            .iter()
            .any(|&role| synonyms(role).contains(&key_of(cell).as_str()))
    };
    let key_cell = row.cells.get(table.key_column());
    let is_header = row.cells.len() > 1 && key_cell.is_some_and(is_time_name);
    if !is_header || table.header_rows().is_empty() {
        return false;
    }
    let has_same_names = |top: &Vec<String>| {
        let mut cells = row.cells.iter().enumerate().take(table.labels.len());
        cells.all(|(column, cell)| {
            let here = Label::new(cell);
            let above = Label::new(top.get(column).map_or("", String::as_str));
            here.key == above.key && here.units == above.units
        })
    };
    // A title such as `Year,2001` has another value each time.
    let is_same_title = |top: &Vec<String>| top.first() == row.cells.first();
    let mut header_rows = table.header_rows().iter().map(|header| &header.cells);
    !header_rows.any(has_same_names) && !table.preamble.iter().any(is_same_title)
}

/// Tells whether a row gives a column another unit than the header does.
fn has_other_units(table: &Table, row: &TextRow) -> bool {
    let mut columns = table.labels.iter().zip(&row.cells);
    columns.any(|(label, cell)| {
        // "M" alone is rather a mark for "missing".
        let units = units_in_cell(cell).filter(|&units| units != Units::Metres);
        label.units.is_some() && units.is_some() && units != label.units
    })
}

/// Tells whether a row is a title that names another station than the first title does.
fn names_other_station(table: &Table, row: &TextRow) -> bool {
    let names = synonyms(Role::Station);
    let first = table.title_field(names);
    let later = title_field(std::slice::from_ref(&row.cells), names);
    table.column(Role::Station).is_none() && first.is_some() && later.is_some() && later != first
}

/// Finds a unit of depth other than millimetres in a note. Metres are rather a height, and a unit
/// after a number is a size or an amount. A resolution says nothing of the unit.
fn other_unit_of_depth(text: &str) -> Option<Units> {
    if is_about_resolution(text) {
        return None;
    }
    let mut stated = mentions(text);
    stated.retain(|mention| !mention.is_amount);
    let is_harmless = |units: &Units| {
        matches!(units, Units::Millimetres | Units::Metres) || units.per_hours().is_some()
    };
    let mut units = stated.iter().filter_map(|mention| mention.units);
    units.find(|units| !is_harmless(units))
}

/// Tells the user what was passed over, and what was taken from the table's shape.
pub(super) fn report(table: &Table, notices: &mut Notices) {
    let remarks = table.remarks();
    let mut side_notes = table.side_notes();
    side_notes.retain(|note| {
        remarks
            .binary_search_by_key(&note.line, |row| row.line)
            .is_err()
    });
    if let Some(detail) = rows_in_words(&remarks) {
        let statement = "Rows that hold a remark, a sum or the header again were passed over";
        let notice = notices.note(NoticeKind::LeftOut, statement);
        notice.about_with(table.origin(), detail);
    }
    if let Some(detail) = rows_in_words(&side_notes) {
        let statement = "Cells to the right of the table were passed over as notes";
        let notice = notices.note(NoticeKind::LeftOut, statement);
        notice.about_with(table.origin(), detail);
    }
    if !table.group_columns().is_empty() {
        let statement = message!(
            "An empty cell under {columns} was read as the last filled one above it",
            columns = table.names(table.group_columns().iter().copied())
        );
        let notice = notices.note(NoticeKind::Assumed, statement);
        notice.about(table.origin());
    }
    if table.named_by() == NamedBy::Content {
        let statement = message!(
            "The table has no header, and its columns were read as {columns}",
            columns = table.names(0..table.labels.len())
        );
        let notice = notices.note(NoticeKind::Assumed, statement);
        notice.about(table.origin());
    }
}

/// Lists the lines of some rows, and quotes the first. None if there are no rows.
fn rows_in_words(rows: &[TextRow]) -> Option<Message> {
    let text = quoted(&text_of(rows.first()?));
    let lines = listed(rows.iter().take(MOST_ROWS_LISTED).map(|row| row.line));
    Some(match rows.len().saturating_sub(MOST_ROWS_LISTED) {
        0 => message!("row {lines}, beginning {text}", lines, text),
        more => message!(
            "row {lines} and {more} more, beginning {text}",
            lines,
            more,
            text
        ),
    })
}

/// Joins the filled cells of a row with blanks.
fn text_of(row: &TextRow) -> String {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty());
    filled.cloned().collect::<Vec<_>>().join(" ")
}
