//! Files of the Deutscher Wetterdienst with a row for each step.

use hyeto_base::Error;

use super::interface::{KnownColumn, TableFormat, has_columns};
use crate::gauges::presets::Presets;
use hyeto_rain_table::{Role, Table};

/// The agency's name.
pub(super) const NAME: &str = "Deutscher Wetterdienst";

/// A record. The name of its column of rain depends on the time step, which may be from a day down
/// to a minute.
pub(super) const RECORD: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| has_columns(table, &["stationsid", "messdatum"]),
    columns: &[
        KnownColumn {
            role: Role::Time,
            keys: &["messdatum"],
        },
        KnownColumn {
            role: Role::Value,
            keys: &["rs", "rsk", "r1", "rws10", "rs05", "rs01"],
        },
    ],
    missing: &[-999.0],
    ..TableFormat::PLAIN
};

/// The tables that come with a record and describe its station. They are recognised only so that
/// they can be refused with a clear message.
pub(super) const STATION_HISTORY: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| has_columns(table, &["vondatum"]),
    adjust: refuse_history,
    ..TableFormat::PLAIN
};

/// Refuses a table of a station's history, whose dates and numbers could pass for a record.
fn refuse_history(table: &mut Table, _: &mut Presets) -> Result<(), Error> {
    let error = Error::foreign("describes a station's history, and holds no rain")
        .with_remedy("Give the file whose name begins with produkt");
    Err(table.locate(error))
}
