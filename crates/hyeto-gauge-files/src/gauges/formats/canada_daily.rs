//! Daily data from Environment and Climate Change Canada.

use super::interface::{KnownColumn, TableFormat, has_columns};
use crate::gauges::flags::FlagRule;
use hyeto_rain_table::Role;

/// The name of both formats.
const NAME: &str = "Environment Canada daily data";

/// A value is rejected if it is accumulated (A, F), occurred in an uncertain amount (C), may not
/// have occurred (L), is missing (M), or rests on incomplete data (^).
const FLAGS: &[FlagRule] = &[FlagRule {
    column: "{}flag",
    rejects: |flag| ["A", "C", "F", "L", "M", "^"].contains(&flag),
}];

/// The files with headings such as `Total Precip (mm)`.
pub(super) const BULK_DOWNLOAD: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| has_columns(table, &["datetime", "totalprecip", "totalprecipflag"]),
    columns: &[
        KnownColumn {
            role: Role::Station,
            keys: &["climateid"],
        },
        KnownColumn {
            role: Role::Value,
            keys: &["totalprecip"],
        },
    ],
    flags: FLAGS,
    ..TableFormat::PLAIN
};

/// The files with headings such as `TOTAL_PRECIPITATION`.
pub(super) const WEB_SERVICE: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| {
        has_columns(
            table,
            &["climateidentifier", "localdate", "totalprecipitation"],
        )
    },
    columns: &[
        KnownColumn {
            role: Role::Station,
            keys: &["climateidentifier"],
        },
        KnownColumn {
            role: Role::Time,
            keys: &["localdate"],
        },
        KnownColumn {
            role: Role::Value,
            keys: &["totalprecipitation"],
        },
        KnownColumn {
            role: Role::Lat,
            keys: &["y"],
        },
        KnownColumn {
            role: Role::Lon,
            keys: &["x"],
        },
    ],
    flags: FLAGS,
    ..TableFormat::PLAIN
};
