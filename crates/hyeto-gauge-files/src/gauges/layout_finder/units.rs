//! The unit of a column of rain, from wherever the file or the user states it.
//!
//! A column's key is its heading in lower case, with only letters and digits, and without its unit.

use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind, Notices, message, quoted, setting};

use super::roles::LayoutFinder;
use super::title_units::{ask_for_units, units_under_titles};
use crate::gauges::layout::{ColumnRole, Evidence, Layout, WithEvidence};
use hyeto_rain_table::{Label, Units, mentions, units_in_cell};

/// Keys of a column that gives the unit of each row.
const UNIT_COLUMNS: [&str; 7] = [
    "unit", "units", "uom", "unidad", "unidade", "unite", "einheit",
];

/// Finds the unit of a column of rain. If the table has a column of units and it is consulted, that
/// column is given its role in `layout`.
///
/// The unit is taken from the first of these that gives one: the heading, a column of units, the
/// user or the format, the titles. If none does, millimetres are assumed.
pub(crate) fn units_of(
    finder: LayoutFinder<'_>,
    column: usize,
    layout: &mut Layout,
    notices: &mut Notices,
) -> Result<WithEvidence<Units>, Error> {
    let table = finder.table;
    let label = &table.labels[column];
    let mut written = units_in_heading(finder, column);
    if written.is_none()
        && let Some(units_column) = table.named(&UNIT_COLUMNS)
    {
        written = units_in_rows(finder, units_column)?;
        if layout.column(ColumnRole::Unit).is_none() {
            finder.assign(layout, ColumnRole::Unit, units_column);
        }
    }
    if let Some(written) = written {
        warn_if_overruled(finder, label, &written, notices);
        return Ok(written);
    }
    if let Some(preset) = &finder.presets.units {
        warn_if_overruled(finder, label, preset, notices);
    }
    // A legend's entry for the column counts before all other titles, if it gives a unit.
    let entry = table
        .legend_of(column)
        .filter(|entry| mentions(entry).iter().any(|mention| !mention.is_amount));
    let entry_as_title = entry.map(|entry| vec![vec![with_colon(entry, &label.text)]]);
    let titles = entry_as_title.as_ref().unwrap_or(&table.preamble);
    let found = units_under_titles(label, titles, finder.presets)
        .map_err(|error| table.locate_in_header(error))?;
    Ok(found.unwrap_or(WithEvidence::assumed(Units::Millimetres)))
}

/// Puts a colon after the term of a legend's entry, where only blanks part it from its explanation.
fn with_colon(entry: &str, term: &str) -> String {
    match entry.strip_prefix(term) {
        Some(explanation) if !entry.contains([':', '=']) => format!("{term}:{explanation}"),
        _ => entry.to_owned(),
    }
}

/// Gives the unit that a column has in its heading, or in a row of units beside the header.
fn units_in_heading(finder: LayoutFinder<'_>, column: usize) -> Option<WithEvidence<Units>> {
    let label = &finder.table.labels[column];
    let units = label.units?;
    let evidence = if Label::new(&label.text).units.is_some() {
        finder.heading_as_evidence(column)
    } else if let Some(evidence) = &finder.presets.added_heading_units {
        evidence.clone()
    } else {
        Evidence::stated("the row of units, for", &label.text)
    };
    Some(WithEvidence::new(units, evidence))
}

/// Warns if the unit that is used, which the file or its format gives, is not the user's.
fn warn_if_overruled(
    finder: LayoutFinder<'_>,
    label: &Label,
    used: &WithEvidence<Units>,
    notices: &mut Notices,
) {
    let Some(given) = finder.presets.options.units else {
        return;
    };
    if given.is_same_as(used.value) {
        return;
    }
    let giver = match used.evidence {
        Evidence::Format(_) => "The file's format",
        _ => "A header",
    };
    let warning = message!(
        "{giver} gives the unit {written}, which was used in place of {given}",
        giver,
        written = used.value,
        given = setting("units").to(given)
    );
    let heading = message!("{heading}", heading = quoted(&label.text));
    notices
        .warn(NoticeKind::Skipped, warning)
        .about_with(finder.table.origin(), heading);
}

/// Finds the one unit in a column of units. It reads all rows, since a change of unit is an error.
fn units_in_rows(
    finder: LayoutFinder<'_>,
    column: usize,
) -> Result<Option<WithEvidence<Units>>, Error> {
    let table = finder.table;
    let mut last_cell = Vec::new();
    let mut found: Option<WithEvidence<Units>> = None;
    table.each_row(|row| {
        let cell = row.cell(column);
        if cell == last_cell || cell.is_empty() || row.text(column) == table.labels[column].text {
            return Ok(ControlFlow::Continue(()));
        }
        let text = row.text(column);
        match (units_in_cell(&text), &found) {
            (None, _) if finder.presets.units.is_none() => {
                let doubt = message!("{text} is not a known unit of rain", text = quoted(&text));
                return Err(row.locate(ask_for_units(doubt)));
            }
            (Some(units), None) => {
                let place = message!("row {row}, with", row = row.number);
                found = Some(WithEvidence::stated(units, place, &text));
            }
            (Some(units), Some(earlier)) if earlier.value != units => {
                let error = Error::invalid(message!("the unit changes to {units}", units))
                    .with_remedy("Put the rows of each unit in a file of their own");
                return Err(row.locate(error));
            }
            _ => {}
        }
        last_cell = cell.to_vec();
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(found)
}
