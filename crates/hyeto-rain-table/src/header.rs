//! Recognising the header of a table of rain by the usual names and units of its columns.
//!
//! A "label" is a column's heading, divided into a name and a unit. A "key" is a text in lower
//! case, without accents, spaces or punctuation.

use hyeto_table::{Head, HeaderHints, key_of, says_units};

use super::label::Label;
use super::roles::{is_name_of, synonyms};
use super::unit::{Mention, mentions, units_in_cell};
use crate::options::{Role, Units};

/// What helps to find the header of a table of rain.
pub(super) const HINTS: HeaderHints = HeaderHints {
    is_usual_name,
    is_unit,
    is_caption_name,
    is_group_name,
    is_vague_name: |cell| Label::new(cell).is_generic(),
};

/// The units and formats in a table of radar measurements, as keys.
const RADAR_UNITS: [&str; 7] = ["dbz", "db", "degkm", "degkm1", "km", "km1", "utc"];

/// Tells whether a cell is a usual name for a column that comes before the values. A name with a
/// colon after it, as in `Year:`, does not count, because it begins a title.
fn is_usual_name(cell: &str) -> bool {
    let key = key_of(cell);
    let roles = [Role::Time, Role::Year, Role::Lat, Role::Lon];
    !cell.ends_with(':')
        && roles
            .iter()
            .any(|&role| synonyms(role).contains(&key.as_str()))
}

/// Tells whether a cell gives a unit or a format, for a gauge or for a radar.
fn is_unit(cell: &str) -> bool {
    Label::is_unit(cell) || RADAR_UNITS.contains(&key_of(cell).as_str())
}

/// Tells whether a cell may begin a row that gives the place of each column's station.
fn is_caption_name(cell: &str) -> bool {
    let roles = [Role::Lat, Role::Lon, Role::Elevation];
    roles.iter().any(|&role| is_name_of(cell, role))
}

/// Tells whether a cell names a column that says where, when or for how long, and so may hold for a
/// group of rows. "mm" is rather the rain than the month.
pub(super) fn is_group_name(cell: &str) -> bool {
    use Role::{Day, Duration, Hour, Minute, Month, Region, Station, Year};
    let roles = [Station, Region, Year, Month, Day, Hour, Minute, Duration];
    cell != "mm" && (is_caption_name(cell) || roles.iter().any(|&role| is_name_of(cell, role)))
}

/// Makes the label of each column. One whose name has no unit takes that of a caption, or of a row
/// above the header that begins with the word "units" and has at least two more filled cells.
pub(super) fn labels_of(head: &Head) -> Vec<Label> {
    let is_declared = |cells: &[String]| cells.first().is_some_and(|first| says_units(first));
    let is_about_columns = |cells: &&Vec<String>| {
        is_declared(cells) && cells.iter().filter(|cell| !cell.is_empty()).count() > 2
    };
    let above = head.titles.iter().filter(is_about_columns);
    let label_of = |column: usize| Label::new(&full_name(head, column));
    let mut labels: Vec<Label> = (0..head.names.len()).map(label_of).collect();
    for cells in head.captions.iter().chain(above) {
        for (label, written) in labels.iter_mut().zip(cells) {
            if label.units.is_some() || written.is_empty() {
                continue;
            }
            label.units = units_in_cell(written).or_else(|| units_of_values(written));
            // In a row that begins with the word "units", every filled cell is meant as a unit. One
            // that is not recognised is marked, so that the column is not assumed to be in
            // millimetres.
            let is_meant_as_unit = is_declared(cells) || speaks_of_other_unit(written);
            label.has_unclear_unit |= is_meant_as_unit && label.units.is_none();
        }
    }
    labels
}

/// Gives a column's name. If the column before has the same one, it is followed by the words that
/// further rows of the header have for this column, such as `quality`.
fn full_name(head: &Head, column: usize) -> String {
    let mut name = head.names[column].clone();
    if column == 0 || head.names[column - 1] != name {
        return name;
    }
    // A row with a name of its own, such as `Station`, is no part of the header.
    let is_nameless = |cells: &&Vec<String>| cells.first().is_some_and(String::is_empty);
    for cells in head.captions.iter().filter(is_nameless) {
        if let Some(cell) = cells.get(column)
            && cell.contains(char::is_alphabetic)
            && !is_unit(cell)
            && cells[column - 1] != *cell
        {
            name = format!("{name} {cell}");
        }
    }
    name
}

/// Reads the unit of a caption that says no more than that these are the values, as `rain (in)`
/// does. `8 inch gauge` gives none.
fn units_of_values(caption: &str) -> Option<Units> {
    let label = Label::new(caption);
    label.units.filter(|_| label.is_generic())
}

/// Tells whether a caption has a unit that is not millimetres, and is not part of an amount.
fn speaks_of_other_unit(caption: &str) -> bool {
    let is_other = |unit: &Mention| !unit.is_amount && unit.units != Some(Units::Millimetres);
    mentions(caption).iter().any(is_other)
}
