//! NOAA's daily data as tables. Most come in inches, millimetres or tenths, and do not say which.
//!
//! An "element" is a measured quantity. PRCP is precipitation.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::Error;

use super::interface::{FormatUnits, KnownColumn, TableFormat, has_columns};
use crate::gauges::flags::FlagRule;
use crate::gauges::layout::{Evidence, WithEvidence};
use crate::gauges::presets::Presets;
use hyeto_rain_table::{Role, Table, Units};

/// The length of a station's identifier in GHCN, such as USW00012918.
const GHCN_ID_LENGTH: usize = 11;

/// The Global Surface Summary of the Day (GSOD), which is in inches. The flags H and I stand beside
/// a zero for a day whose rain was not reported.
pub(super) const SUMMARY_OF_THE_DAY: TableFormat = TableFormat {
    name: "NOAA Global Surface Summary of the Day",
    recognises: |table| has_columns(table, &["prcp", "frshtt"]),
    columns: &[KnownColumn {
        role: Role::Value,
        keys: &["prcp"],
    }],
    units: FormatUnits::Fixed(Units::Inches),
    missing: &[99.99],
    flags: &[FlagRule {
        column: "{}attributes",
        rejects: |flag| ["H", "I"].contains(&flag),
    }],
    ..TableFormat::PLAIN
};

/// The tables with a column for each element. Any quality flag is a failed check.
pub(super) const CLIMATE_DATA_ONLINE: TableFormat = TableFormat {
    name: "NOAA Climate Data Online",
    recognises: |table| has_columns(table, &["station", "date", "prcp"]) && is_from_noaa(table),
    adjust: recognise_tenths,
    columns: &[KnownColumn {
        role: Role::Value,
        keys: &["prcp"],
    }],
    units: FormatUnits::MustBeGiven,
    flags: &[
        FlagRule {
            column: "{}attributes",
            rejects: attributes_reject,
        },
        FlagRule {
            column: "qualityflag",
            rejects: |_| true,
        },
    ],
    ..TableFormat::PLAIN
};

/// Tells whether a station's identifier is written as GHCN's are: a country's letters, and a number.
pub(crate) fn is_ghcn_id(id: &str) -> bool {
    id.len() == GHCN_ID_LENGTH
        && id.bytes().take(2).all(|byte| byte.is_ascii_alphabetic())
        && id
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Tells whether a table with a column prcp is NOAA's. NOAA gives no unit in the heading, and
/// either writes it in capitals or uses its own station identifiers.
fn is_from_noaa(table: &Table) -> bool {
    let (Some(station), Some(rain)) = (table.named(&["station"]), table.named(&["prcp"])) else {
        return false;
    };
    let is_noaa_id =
        |id: &str| id.starts_with("GHCND:") || (is_ghcn_id(id) && id.ends_with(char::is_numeric));
    let has_noaa_ids = table.sampled(station).next().is_some_and(is_noaa_id);
    let label = &table.labels[rain];
    label.units.is_none() && (label.text == "PRCP" || has_noaa_ids)
}

/// Tells whether a cell of the measurement, quality and source flags rejects its value: the
/// measurement is accumulated (A), or there is a quality flag.
pub(super) fn attributes_reject(flags: &str) -> bool {
    let quality = flags.split(',').nth(1).unwrap_or_default();
    flags.starts_with('A') || !quality.trim().is_empty()
}

/// Sets the unit to tenths of millimetres, in the table and in the presets, if this is one of
/// NCEI's "access" files. Those keep GHCN's tenths as whole numbers, padded to five places.
fn recognise_tenths(table: &mut Table, presets: &mut Presets) -> Result<(), Error> {
    let is_whole = |cell: &str| cell.parse::<i32>().is_ok();
    if let Some(column) = table.named(&["prcp"])
        && table.sampled(column).all(is_whole)
        && table.source.head.contains("\"    0\"")
    {
        let tenths = Units::TenthsOfMillimetres;
        let evidence = Evidence::inferred("the values are whole and padded, as GHCN's tenths are");
        table.labels[column].units = Some(tenths);
        presets.added_heading_units = Some(evidence.clone());
        presets
            .units
            .get_or_insert(WithEvidence::new(tenths, evidence));
    }
    Ok(())
}
