//! The stations of a NetCDF file.

use hyeto_base::Error;
use hyeto_gauge::{Position, Station};
use hyeto_netcdf::netcdf::{Header, Variable};
use hyeto_table::{Origin, stem_of};

use crate::gauges::layout::{ColumnRole, Evidence, Layout};
use crate::gauges::stations::{geographic, identifier};
use hyeto_rain_table::{Role, synonyms, words};

/// Gives the variables that describe the stations their roles in a layout.
///
/// `dimension` is that of the stations. It is None in a file of one station.
pub(super) fn assign_roles(
    variables: &[Variable<'_>],
    rain: &Header,
    dimension: Option<&str>,
    layout: &mut Layout,
) {
    let is_id = |variable: &Variable<'_>| variable.attribute("cf_role") == "timeseries_id";
    let is_single = |name: &str| {
        rain.dimensions
            .iter()
            .any(|own| own.name == name && own.size == 1)
    };
    let is_of_stations = |variable: &Variable<'_>| {
        let first_dimension = variable.dimension_names().first().copied();
        let is_of_only_station = is_id(variable) || first_dimension.is_some_and(is_single);
        first_dimension == dimension || (dimension.is_none() && is_of_only_station)
    };
    // A lone station's dimension names it, but the latitude of a point from a grid does not.
    let naming_dimension = match &rain.dimensions[..] {
        [first, second] => [first, second].into_iter().find(|own| own.size == 1),
        _ => None,
    };
    let naming_dimension = dimension.or(naming_dimension.map(|own| own.name.as_str()));
    let find = |is_it: &dyn Fn(&Variable<'_>) -> bool| {
        variables
            .iter()
            .position(|variable| is_of_stations(variable) && is_it(variable))
    };
    let named_as = |role| find(&|variable| is_named_as(*variable, role));
    let id = find(&is_id)
        .or_else(|| named_as(Role::Station))
        .or_else(|| named_as(Role::Name))
        .or_else(|| find(&|variable| Some(variable.name()) == naming_dimension));
    let roles = [
        (ColumnRole::Station, id),
        (ColumnRole::Name, named_as(Role::Name)),
        (ColumnRole::Latitude, named_as(Role::Lat)),
        (ColumnRole::Longitude, named_as(Role::Lon)),
        (ColumnRole::Elevation, named_as(Role::Elevation)),
    ];
    for (role, index) in roles {
        if let Some(index) = index {
            let evidence = Evidence::stated("the variable", variables[index].name());
            layout.assign(index, role, evidence);
        }
    }
}

/// Tells whether a variable's name or standard name is a usual one for a role.
fn is_named_as(variable: Variable<'_>, role: Role) -> bool {
    let is_usual = |name: &str| synonyms(role).contains(&words(name).concat().as_str());
    is_usual(variable.name()) || is_usual(&variable.attribute("standard_name"))
}

/// What one variable says of each station. It is empty if there is no variable that fits.
struct Texts(Vec<String>);

impl Texts {
    /// Gives the text of the station with this index.
    fn get(&self, station_index: usize) -> Option<&str> {
        let Self(texts) = self;
        texts.get(station_index).map(|text| text.trim())
    }
}

/// Describes the `count` stations by the variables that the layout names.
///
/// A station without an identifier is numbered from 1, or if it is alone named after the file.
pub(super) fn read_stations(
    variables: &[Variable<'_>],
    layout: &Layout,
    count: usize,
    origin: &Origin,
) -> Result<Vec<Station>, Error> {
    let texts_of = |role| -> Result<Texts, Error> {
        let texts = match layout.column(role) {
            Some(index) => variables[index].texts()?,
            None => Vec::new(),
        };
        let has_one_for_each = texts.len() == count;
        Ok(Texts(if has_one_for_each { texts } else { Vec::new() }))
    };
    let ids = texts_of(ColumnRole::Station)?;
    let names = texts_of(ColumnRole::Name)?;
    let lats = texts_of(ColumnRole::Latitude)?;
    let lons = texts_of(ColumnRole::Longitude)?;
    let heights = texts_of(ColumnRole::Elevation)?;
    let mut stations = Vec::new();
    for index in 0..count {
        let id = match ids.get(index).map(identifier) {
            Some(Ok(id)) => id,
            _ if count == 1 => stem_of(origin),
            _ => (index + 1).to_string(),
        };
        let height = heights.get(index).and_then(|text| text.parse().ok());
        stations.push(Station {
            name: names
                .get(index)
                .filter(|&name| name != id)
                .map(String::from),
            position: position_of(lats.get(index), lons.get(index)),
            elevation_m: height.filter(|height: &f64| height.is_finite()),
            ..Station::new(id)
        });
    }
    Ok(stations)
}

/// Reads a position whose longitude may count on to 360 degrees.
fn position_of(lat: Option<&str>, lon: Option<&str>) -> Option<Position> {
    let lon: f64 = lon?.parse().ok()?;
    let lon = if lon > 180.0 { lon - 360.0 } else { lon };
    geographic(lat?, &lon.to_string())
}
