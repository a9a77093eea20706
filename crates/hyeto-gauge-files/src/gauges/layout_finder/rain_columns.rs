//! Which columns hold rain, and for which station.
//!
//! A wide table has one column of rain for each station. A long table has one column of rain, and
//! another that names the station of each row.

use std::collections::HashSet;

use hyeto_base::{Error, Notices, message, quoted};

use crate::gauges::layout::WithEvidence;
use crate::gauges::stations::{PlaceColumns, identifier, only_station};
use hyeto_rain_table::{Role, RowsAre, Table};

/// A heading of at most this many letters that a legend explains is an abbreviation, and no station.
const LONGEST_ABBREVIATION: usize = 3;

/// Lists the columns that may hold rain, other than the `reserved` ones. A notice lists the columns
/// that are left unused.
pub(crate) fn candidates(table: &Table, reserved: &[usize], notices: &mut Notices) -> Vec<usize> {
    table.rain_candidates(&free_columns(table, reserved), notices)
}

/// Lists the columns that are not `reserved`, and say nothing of the station or the time.
fn free_columns(table: &Table, reserved: &[usize]) -> Vec<usize> {
    let roles = [
        Role::Station,
        Role::Time,
        Role::Year,
        Role::Name,
        Role::Lat,
        Role::Lon,
        Role::Elevation,
        Role::Region,
    ];
    let mut known = reserved.to_vec();
    known.extend(roles.iter().filter_map(|&role| table.column(role)));
    known.extend(table.station_column());
    if let Ok(places) = PlaceColumns::find(table) {
        known.extend(places.roles().into_iter().map(|(_, column)| column));
    }
    (0..table.labels.len())
        .filter(|column| !known.contains(column))
        .collect()
}

/// Chooses the rain of a record among the candidates.
pub(crate) fn choose_rain(
    table: &Table,
    candidates: Vec<usize>,
    notices: &mut Notices,
) -> Result<Vec<usize>, Error> {
    table.choose_rain(candidates, RowsAre::Steps, notices)
}

/// Names the station of each column of rain, in a table without a column of stations.
pub(crate) fn stations_of(
    table: &Table,
    columns: &[usize],
) -> Result<Vec<WithEvidence<String>>, Error> {
    if let &[only] = columns {
        let label = &table.labels[only];
        let is_abbreviation = label.key.len() <= LONGEST_ABBREVIATION && table.names_rain(only);
        if label.is_generic() || is_abbreviation || label.text.is_empty() || table.has_margin_notes
        {
            return Ok(vec![only_station(table)]);
        }
    }
    let (names, place) = match table.ids_in_station_row(columns) {
        Some(ids) => (ids, "the row of stations, with"),
        None => {
            let headings = columns.iter().map(|&c| table.labels[c].name.as_str());
            (headings.collect(), "the heading")
        }
    };
    let mut seen = HashSet::new();
    let mut stations = Vec::new();
    for name in names {
        let id = identifier(name).map_err(|error| table.locate_in_header(error))?;
        if !seen.insert(id.clone()) {
            let error = Error::invalid(message!("two columns are called {id}", id = quoted(&id)))
                .with_remedy("Give each station its own name");
            return Err(table.locate_in_header(error));
        }
        stations.push(WithEvidence::stated(id, place, name));
    }
    Ok(stations)
}
