//! Daily series of the European Climate Assessment & Dataset.

use super::interface::{FormatUnits, KnownColumn, TableFormat, has_columns};
use crate::gauges::flags::FlagRule;
use hyeto_rain_table::{Role, Units};

/// The format. A quality of 0 is valid, 1 suspect and 9 missing.
pub(super) const FORMAT: TableFormat = TableFormat {
    name: "ECA&D",
    recognises: |table| has_columns(table, &["date", "souid", "rr", "qrr"]),
    columns: &[KnownColumn {
        role: Role::Value,
        keys: &["rr"],
    }],
    units: FormatUnits::Fixed(Units::TenthsOfMillimetres),
    missing: &[-9999.0],
    flags: &[FlagRule {
        column: "qrr",
        rejects: |quality| quality != "0",
    }],
    ..TableFormat::PLAIN
};
