//! NOAA's daily data with a row for each day and element, as in GHCN's files by station and by year.
//!
//! An "element" is a measured quantity. PRCP is precipitation. A total of several days is another
//! element, MDPR, so PRCP has no row on those days.

use hyeto_base::Error;
use hyeto_rain_table::{Role, Table, Units, split_rows};
use hyeto_table::Text;

use super::interface::{FormatUnits, TableFormat, TextFormat, has_columns, suggest_column};
use super::noaa_daily::{attributes_reject, is_ghcn_id};
use super::rewriting::{first_line, table_of};
use crate::gauges::arrangements::TableReader;
use crate::gauges::flags::FlagRule;
use crate::gauges::layout::WithEvidence;
use crate::gauges::presets::Presets;
use crate::gauges::reader::Reader;

/// The format's name.
const NAME: &str = "NOAA daily data with a row for each element";
/// The keys of the column that names each row's element.
const ELEMENT: [&str; 2] = ["element", "datatype"];
/// The elements that most stations have. A file that is sorted by element may begin with any.
const USUAL_ELEMENTS: [&str; 7] = ["PRCP", "TMAX", "TMIN", "TAVG", "TOBS", "SNOW", "SNWD"];
/// What the fields of a file without a header are.
const HEADINGS: [&str; 8] = [
    "station", "date", "element", "value", "m_flag", "q_flag", "s_flag", "obs_time",
];

/// The tables with a header. Any quality flag is a failed check.
pub(super) const WITH_HEADER: TableFormat = TableFormat {
    name: NAME,
    recognises: has_column_of_elements,
    adjust: keep_rain,
    units: FormatUnits::MustBeGiven,
    missing: &[-9999.0],
    flags: &[
        FlagRule {
            column: "qflag",
            rejects: |_| true,
        },
        FlagRule {
            column: "attributes",
            rejects: attributes_reject,
        },
    ],
    ..TableFormat::PLAIN
};

/// The same rows without a header.
pub(super) const WITHOUT_HEADER: TextFormat = TextFormat {
    name: NAME,
    recognises: begins_with_row_of_element,
    open: open_without_header,
};

/// Tells whether a table has a column that names GHCN's elements, and has no other name for rain.
fn has_column_of_elements(table: &Table) -> bool {
    let is_element = |cell: &str| USUAL_ELEMENTS.contains(&cell);
    let Some(column) = table.named(&ELEMENT) else {
        return false;
    };
    let mut cells = table.sampled(column);
    cells.clone().any(is_element)
        && (cells.any(|cell| cell == "PRCP") || !table.calls_rain_other_than(column, "PRCP"))
}

/// Tells whether a text's first line has a station, a date, an element and a whole number.
fn begins_with_row_of_element(head: &str) -> bool {
    let rows = split_rows(first_line(head), 1);
    let Some([station, date, element, value, ..]) = rows.first().map(|row| &row.cells[..]) else {
        return false;
    };
    is_ghcn_id(station)
        && date.len() == 8
        && date.parse::<u32>().is_ok()
        && element.len() == 4
        && element.starts_with(|c: char| c.is_ascii_uppercase())
        && value.parse::<i32>().is_ok()
}

/// Gives the rows their headings, and opens them as a table.
fn open_without_header(text: &Text, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    let mut table = table_of(text.clone(), &HEADINGS, presets);
    WITH_HEADER.apply(&mut table, presets)?;
    Ok(TableReader::boxed(table, WITH_HEADER.arrangements))
}

/// Keeps only the rows of rain. A table with GHCN's own three flags and whole numbers is in tenths
/// of a millimetre, unless the user says otherwise.
fn keep_rain(table: &mut Table, presets: &mut Presets) -> Result<(), Error> {
    let Some(element) = table.named(&ELEMENT) else {
        return Ok(());
    };
    table.keep_rows_named(element, "PRCP")?;
    if table.sample.is_empty() {
        let error = Error::foreign("has no precipitation (PRCP)");
        return Err(table.locate(error.with_remedy("Choose a station that measures it")));
    }
    let Some(values) = table.named(&["datavalue", "value"]) else {
        return Ok(());
    };
    suggest_column(table, Role::Value, values);
    let are_whole = table
        .sampled(values)
        .all(|cell| cell.parse::<i32>().is_ok());
    if are_whole && has_columns(table, &["mflag", "qflag", "sflag"]) {
        let tenths = WithEvidence::fixed_by_format(Units::TenthsOfMillimetres, NAME);
        presets.units.get_or_insert(tenths);
    }
    Ok(())
}
