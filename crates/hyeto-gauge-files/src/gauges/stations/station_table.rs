//! Reading a station table, and giving stations what it says of them.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind, Notices, Source, message, quoted, setting};
use hyeto_gauge::{Position, Station};

use super::identifiers::identifier_in;
use super::identifiers::loose_spelling;
use super::place_columns::PlaceColumns;
use hyeto_rain_table::{ReadOptions, Role, Row, Table};

/// Finds the position that a station table gives each of these stations, if any.
pub fn locate_stations<'a>(
    ids: impl Iterator<Item = &'a str>,
    table: &Source,
    notices: &mut Notices,
) -> Result<Vec<Option<Position>>, Error> {
    let mut stations: Vec<Station> = ids.map(Station::new).collect();
    let options = ReadOptions::default();
    locate(stations.iter_mut().collect(), table, &options, notices)?;
    Ok(stations.iter().map(|station| station.position).collect())
}

/// Updates each station with its position, name, region and height from a station table. It is an
/// error if the table has none of the stations.
pub(crate) fn locate(
    mut stations: Vec<&mut Station>,
    table: &Source,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<(), Error> {
    let listed = read_stations(table, options)?;
    let index = Index::new(&listed);
    let mut has_match = false;
    for station in &mut stations {
        if let Some(row) = index.find(&station.id) {
            has_match = true;
            update(station, row);
        } else if station.position.is_none() {
            let warning = message!("Some stations have no row in {table}", table);
            notices
                .warn(NoticeKind::Doubtful, warning)
                .with_remedy("Add one with the id and coordinates of each")
                .about(&station.id);
        }
    }
    match (stations.first(), listed.first()) {
        (Some(in_data), Some(in_table)) if !has_match => Err(Error::invalid(message!(
            "lists none of the stations in the data: it has {in_table}, and the data have \
             {in_data}",
            in_table = quoted(&in_table.id),
            in_data = quoted(&in_data.id)
        ))
        .with_remedy("Use the same identifiers in both")
        .in_source(table)),
        _ => Ok(()),
    }
}

/// Replaces what is known of a station by what its row in the station table says.
fn update(station: &mut Station, listed: &Station) {
    let name = listed.name.clone().or(station.name.take());
    station.name = name.filter(|name| *name != station.id);
    station.region = listed.region.clone().or(station.region.take());
    station.position = listed.position.or(station.position);
    station.elevation_m = listed.elevation_m.or(station.elevation_m);
}

/// The stations of a station table, for looking up.
struct Index<'a> {
    /// Each station by its identifier.
    exact: HashMap<&'a str, &'a Station>,
    /// The stations by the loose spelling of their identifiers and of their names.
    loose: HashMap<String, Vec<&'a Station>>,
}

impl<'a> Index<'a> {
    /// Indexes the stations.
    fn new(stations: &'a [Station]) -> Self {
        let mut exact = HashMap::new();
        let mut loose: HashMap<String, Vec<&Station>> = HashMap::new();
        for station in stations {
            exact.insert(station.id.as_str(), station);
            let mut spellings = BTreeSet::from([loose_spelling(&station.id)]);
            spellings.extend(station.name.as_deref().map(loose_spelling));
            for spelling in spellings {
                loose.entry(spelling).or_default().push(station);
            }
        }
        Self { exact, loose }
    }

    /// Finds the station with this identifier. Failing that, it finds the only one whose identifier
    /// or name is the same apart from case, blanks, accents and leading zeros.
    fn find(&self, id: &str) -> Option<&'a Station> {
        if let Some(station) = self.exact.get(id) {
            return Some(station);
        }
        match self.loose.get(&loose_spelling(id))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// Tells whether a table names and places stations.
pub(crate) fn is_station_table(table: &Table) -> bool {
    PlaceColumns::find(table)
        .is_ok_and(|places| places.id.is_some() && places.first_coordinate().is_some())
}

/// The columns of a station table.
struct StationColumns<'a> {
    /// The columns that describe a station.
    places: PlaceColumns<'a>,
    /// The column of identifiers.
    id: usize,
    /// The column of the latitude or of x.
    first_coordinate: usize,
}

impl<'a> StationColumns<'a> {
    /// Finds the columns by their headings.
    fn find(table: &'a Table) -> Result<Self, Error> {
        table.require_chosen(&[Role::Lat, Role::Lon, Role::Elevation])?;
        let mut places = PlaceColumns::find(table)?;
        let (Some(id), Some(first_coordinate)) = (places.id, places.first_coordinate()) else {
            return Err(lacks_columns(table));
        };
        // Beside rain, a column `id` that runs 1, 2, 3 may only number the rows. In a station table
        // it does identify the stations.
        let mut id = table.column(Role::Station).unwrap_or(id);
        // Beside "ID", a column "Station" of words holds the names.
        if let Some(code) = table.named(&["stationid", "id", "code"])
            && code != id
            && table.chosen(Role::Station).is_none()
            && places.name.is_none()
            && !table.is_numeric(id)
        {
            places.name = Some(id);
            id = code;
        }
        Ok(Self {
            places,
            id,
            first_coordinate,
        })
    }

    /// Tells whether a row is a remark, and not a station that only lacks its position.
    fn is_remark(&self, row: &Row<'_>) -> bool {
        if !row.is_remark(self.first_coordinate) {
            return false;
        }
        let has_coordinate = !row.cell(self.first_coordinate).is_empty();
        let id_looks_like_prose = row.text(self.id).contains([' ', '#']);
        id_looks_like_prose || (has_coordinate && self.places.position(row).is_err())
    }
}

/// Makes the error for a station table without identifiers or without positions.
fn lacks_columns(table: &Table) -> Error {
    let error = Error::invalid(message!(
        "a station table needs the columns id,lat,lon or id,x_km,y_km, and has {columns}",
        columns = table.names(0..table.labels.len())
    ))
    .with_remedy(message!(
        "Rename them, or use {column}, lat=NAME and lon=NAME",
        column = setting("column").to("station=NAME")
    ));
    table.locate_in_header(error)
}

/// Where a station first stands in its table.
struct FirstRow {
    /// The line number in the file.
    row: u64,
    /// The position that it gives.
    position: Option<Position>,
}

/// Reads the stations of a station table. A station may be listed twice, but only with the same
/// position.
fn read_stations(source: &Source, options: &ReadOptions) -> Result<Vec<Station>, Error> {
    let table = Table::open(source, options, is_station_table)?;
    let columns = StationColumns::find(&table)?;
    let mut stations = Vec::new();
    let mut seen: HashMap<String, FirstRow> = HashMap::new();
    table.each_row(|row| {
        if columns.is_remark(row) {
            return Ok(ControlFlow::Continue(()));
        }
        let id = identifier_in(row, columns.id)?;
        let station = columns.places.describe(id, row)?;
        match seen.get(&station.id) {
            None => {
                let first = FirstRow {
                    row: row.number,
                    position: station.position,
                };
                seen.insert(station.id.clone(), first);
                stations.push(station);
            }
            Some(first) if first.position == station.position => {}
            Some(first) => {
                let error = Error::invalid(message!(
                    "{id} stands at another place in row {row}",
                    id = quoted(&station.id),
                    row = first.row
                ));
                return Err(row.locate(error.with_remedy("Keep one of the two rows")));
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(stations)
}
