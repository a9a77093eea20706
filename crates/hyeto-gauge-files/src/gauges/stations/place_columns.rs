//! The columns that describe a row's station, in a station table or beside the rain.

use hyeto_base::{Error, message, quoted, setting};
use hyeto_gauge::{Position, Station};

use super::angles::{Axis, LATITUDE, LONGITUDE, metres_per_unit};
use super::identifiers::identifier_in;
use super::titles::titled_station;
use crate::gauges::layout::{ColumnRole, Layout};
use hyeto_rain_table::{Cell, Role, Row, Table};

/// No projected coordinate is this large, even with the number of a zone before it.
const OFF_THE_EARTH_KM: f64 = 50_000.0;

/// The two columns of a position.
#[derive(Clone, Copy)]
enum Coordinates {
    /// Latitude and longitude.
    Degrees { lat: usize, lon: usize },
    /// A place on a projected map, in kilometres.
    Kilometres { x: usize, y: usize },
    /// A place on a projected map, in metres.
    Metres { x: usize, y: usize },
}

impl Coordinates {
    /// Finds the columns by their headings.
    fn find(table: &Table) -> Option<Self> {
        if let (Some(lat), Some(lon)) = (table.column(Role::Lat), table.column(Role::Lon)) {
            return Some(Self::Degrees { lat, lon });
        }
        if let Some(x) = table.named(&["xkm", "eastingkm"])
            && let Some(y) = table.named(&["ykm", "northingkm"])
        {
            return Some(Self::Kilometres { x, y });
        }
        let x = table.named(&["xm", "eastingm", "easting"])?;
        let y = table.named(&["ym", "northingm", "northing"])?;
        Some(Self::Metres { x, y })
    }

    /// Takes the columns that a layout names.
    fn from_layout(layout: &Layout) -> Option<Self> {
        if let Some(lat) = layout.column(ColumnRole::Latitude) {
            let lon = layout.column(ColumnRole::Longitude)?;
            return Some(Self::Degrees { lat, lon });
        }
        if let Some(x) = layout.column(ColumnRole::EastingKm) {
            let y = layout.column(ColumnRole::NorthingKm)?;
            return Some(Self::Kilometres { x, y });
        }
        let x = layout.column(ColumnRole::EastingMetres)?;
        let y = layout.column(ColumnRole::NorthingMetres)?;
        Some(Self::Metres { x, y })
    }

    /// Lists the two columns with their roles.
    fn roles(self) -> [(ColumnRole, usize); 2] {
        use ColumnRole::*;
        match self {
            Self::Degrees { lat, lon } => [(Latitude, lat), (Longitude, lon)],
            Self::Kilometres { x, y } => [(EastingKm, x), (NorthingKm, y)],
            Self::Metres { x, y } => [(EastingMetres, x), (NorthingMetres, y)],
        }
    }
}

/// The columns of a table that describe a row's station.
pub(crate) struct PlaceColumns<'a> {
    /// The table.
    table: &'a Table,
    /// The column of identifiers.
    pub id: Option<usize>,
    /// The identifier of every row's station, where there is no such column.
    only_id: &'a str,
    /// The column of names.
    pub name: Option<usize>,
    /// The columns of the position.
    coordinates: Option<Coordinates>,
    /// The column of heights.
    elevation: Option<usize>,
    /// The column of regions.
    region: Option<usize>,
}

impl<'a> PlaceColumns<'a> {
    /// Finds the columns by their headings.
    pub fn find(table: &'a Table) -> Result<Self, Error> {
        let id = table.station_column();
        if id.is_some() && table.column(Role::Lat).is_some() && table.column(Role::Lon).is_none() {
            let column = setting("column").to("lon=NAME");
            let error = Error::invalid("a latitude has no longitude")
                .with_remedy(message!("Name its column with {column}", column));
            return Err(table.locate_in_header(error));
        }
        Ok(Self {
            table,
            id,
            only_id: "",
            name: table.column(Role::Name),
            coordinates: Coordinates::find(table),
            elevation: table.column(Role::Elevation),
            region: table.column(Role::Region),
        })
    }

    /// Takes the columns that a layout names.
    pub fn from_layout(table: &'a Table, layout: &'a Layout) -> Self {
        Self {
            table,
            id: layout.column(ColumnRole::Station),
            only_id: layout.station.as_ref().map_or("", |only| &only.value),
            name: layout.column(ColumnRole::Name),
            coordinates: Coordinates::from_layout(layout),
            elevation: layout.column(ColumnRole::Elevation),
            region: layout.column(ColumnRole::Region),
        }
    }

    /// Lists the columns with their roles, for a layout.
    pub fn roles(&self) -> Vec<(ColumnRole, usize)> {
        let mut roles = Vec::new();
        roles.extend(self.id.map(|column| (ColumnRole::Station, column)));
        roles.extend(self.name.map(|column| (ColumnRole::Name, column)));
        if let Some(coordinates) = self.coordinates {
            roles.extend(coordinates.roles());
        }
        roles.extend(self.elevation.map(|column| (ColumnRole::Elevation, column)));
        roles.extend(self.region.map(|column| (ColumnRole::Region, column)));
        roles
    }

    /// Gives the column of the latitude or of x. None if the table has no positions.
    pub fn first_coordinate(&self) -> Option<usize> {
        let [(_, first), _] = self.coordinates?.roles();
        Some(first)
    }

    /// Gives a row's identifier as the table writes it. It is empty if there is no such column.
    #[inline(always)]
    pub fn written_id<'r>(&self, row: &'r Row<'_>) -> &'r [u8] {
        match self.id {
            Some(column) => row.cell(column),
            None => &[],
        }
    }

    /// Describes the station that a row names, or the table's only one.
    pub fn station_of(&self, row: &Row<'_>) -> Result<Station, Error> {
        let id = match self.id {
            Some(column) => identifier_in(row, column)?,
            None => self.only_id.to_owned(),
        };
        self.describe(id, row)
    }

    /// Describes a station by a row's cells. In a table of one station, the titles fill the gaps.
    pub fn describe(&self, id: String, row: &Row<'_>) -> Result<Station, Error> {
        let text_in = |column: Option<usize>| identifier_in(row, column?).ok();
        let elevation_m = self.elevation_m(row)?;
        let name = text_in(self.name).filter(|name| *name != id);
        let titled = match self.id {
            Some(_) => Station::new(id),
            None => titled_station(&self.table.preamble, id),
        };
        Ok(Station {
            id: titled.id,
            name: name.or(titled.name),
            position: self.position(row)?.or(titled.position),
            elevation_m: elevation_m.or(titled.elevation_m),
            region: text_in(self.region),
        })
    }

    /// Reads a row's height, in metres.
    fn elevation_m(&self, row: &Row<'_>) -> Result<Option<f64>, Error> {
        let Some(column) = self.elevation else {
            return Ok(None);
        };
        let height = self.large_number(row, column)?;
        Ok(height.map(|height| height * metres_per_unit(&self.table.labels[column].text)))
    }

    /// Reads a row's position. None if either coordinate is missing.
    pub fn position(&self, row: &Row<'_>) -> Result<Option<Position>, Error> {
        match self.coordinates {
            None => Ok(None),
            Some(Coordinates::Degrees { lat, lon }) => {
                let lat = self.angle(row, lat, &LATITUDE)?;
                let lon = self.angle(row, lon, &LONGITUDE)?;
                let (Some(lat), Some(lon)) = (lat, lon) else {
                    return Ok(None);
                };
                let lon = if lon > 180.0 { lon - 360.0 } else { lon };
                Ok(Some(Position::Geographic { lat, lon }))
            }
            Some(Coordinates::Kilometres { x, y }) => {
                let km = |column| require_plausible_km(row, column, row.number(column)?);
                Ok(projected(km(x)?, km(y)?))
            }
            Some(Coordinates::Metres { x, y }) => {
                let km = |column| {
                    let metres = self.large_number(row, column)?;
                    require_plausible_km(row, column, metres.map(|metres| metres * 0.001))
                };
                Ok(projected(km(x)?, km(y)?))
            }
        }
    }

    /// Reads a number that may have a mark between thousands. None if it is missing.
    fn large_number(&self, row: &Row<'_>, column: usize) -> Result<Option<f64>, Error> {
        match self.table.numbers.read_large(&row.text(column)) {
            Ok(Cell::Number(number)) => Ok(Some(number)),
            Ok(_) => Ok(None),
            Err(error) => Err(row.locate_in(column, error)),
        }
    }

    /// Reads a latitude or a longitude, in degrees. None if it is missing.
    fn angle(&self, row: &Row<'_>, column: usize, axis: &Axis) -> Result<Option<f64>, Error> {
        let text = row.text(column);
        let heading = &self.table.labels[column].text;
        let is_unsigned = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
        if axis.counts_negative(heading)
            && text.starts_with('-')
            && self.table.sampled(column).any(is_unsigned)
        {
            let error =
                Error::invalid("the header names a hemisphere, and only some values have a sign")
                    .with_remedy("Sign all that are south or west, and name no hemisphere");
            return Err(row.locate_in(column, error));
        }
        if let Some(angle) = axis.degrees_under(heading, &text)
            && axis.range.contains(&angle)
        {
            return Ok(Some(angle));
        }
        match row.value(column) {
            Ok(Cell::Missing | Cell::SheetError | Cell::Dash | Cell::Code(_)) => Ok(None),
            _ => Err(row.locate_in(column, not_an_angle(&text, axis))),
        }
    }
}

/// Makes the error for a text that is not a latitude, or not a longitude.
fn not_an_angle(text: &str, axis: &Axis) -> Error {
    let cause = message!(
        "{text} is not a {angle}",
        text = quoted(text),
        angle = axis.name
    );
    Error::invalid(cause).with_remedy(message!(
        "Give degrees from {least} to {most}, and check that latitude and longitude are not \
         swapped",
        least = axis.range.start(),
        most = axis.range.end()
    ))
}

/// Returns a projected coordinate unchanged. It is an error if it is so large that it must be in
/// metres, and not in kilometres.
fn require_plausible_km(
    row: &Row<'_>,
    column: usize,
    km: Option<f64>,
) -> Result<Option<f64>, Error> {
    match km {
        Some(km) if km.abs() > OFF_THE_EARTH_KM => {
            let error = Error::invalid(message!("{km} km is off the Earth", km))
                .with_remedy("Call columns in metres x_m and y_m");
            Err(row.locate_in(column, error))
        }
        _ => Ok(km),
    }
}

/// Makes a position on a projected map, if both coordinates are known.
fn projected(x_km: Option<f64>, y_km: Option<f64>) -> Option<Position> {
    Some(Position::Projected {
        x_km: x_km?,
        y_km: y_km?,
    })
}
