//! The design tables of the ungauged sites that the user asks for.

use hyeto_base::{Error, NoticeKind, Notices, message, setting};
use hyeto_gauge::{Duration, Position, Season, Station};

use super::field::{SiteRow, StationsAtDuration};
use crate::crossing::Crossings;
use crate::depths::Depths;
use crate::draft::{Bounds, Draft};
use crate::equation::Equation;
use crate::equation_fit::equations;
use crate::input::IdfInput;
use crate::options::IdfOptions;
use crate::place::Place;
use crate::row::{DesignRow, RowHeading};
use crate::station::{StationIdf, main_season, mapped_positions};

/// A site farther than this from every station is a mistake in its coordinates.
const FARTHEST_KM: f64 = 500.0;
/// Fewer stations than this give no measure of the error.
const FEWEST_STATIONS: usize = 3;

/// The design rainfall at an ungauged site.
#[derive(Debug, Clone, PartialEq)]
pub struct SiteIdf {
    /// The site's place, and its name: `site`, or `site-1`, `site-2` and so on.
    pub station: Station,
    /// The months that the depths are for, unless that is all year.
    pub season: Option<Season>,
    /// The design table. Its intervals include the error of interpolation.
    pub rows: Vec<DesignRow>,
    /// The equations that approximate the design table. There are none if it has fewer than three
    /// durations.
    pub equations: Vec<Equation>,
    /// The typical error of interpolation, as `[row][period_index]`. Each station in turn is
    /// estimated from the others, and this is 100 times the root mean square of ln(depth /
    /// estimate).
    pub left_out_error_pct: Vec<Vec<f64>>,
    /// The nearest analysed station.
    pub nearest_station: NearestStation,
    /// Whether depths were adjusted to the site's elevation.
    pub uses_elevation: bool,
}

/// The analysed station that is nearest to an ungauged site.
#[derive(Debug, Clone, PartialEq)]
pub struct NearestStation {
    /// Its identifier.
    pub id: String,
    /// Its distance from the site.
    pub distance_km: f64,
}

/// Interpolates the stations' tables to each place that the options name.
pub(crate) fn estimate_all(
    input: &IdfInput,
    stations: &[StationIdf],
    durations: &[Duration],
    options: &IdfOptions,
    notices: &mut Notices,
) -> Result<Vec<SiteIdf>, Error> {
    if options.at.is_empty() {
        return Ok(Vec::new());
    }
    let by_duration: Vec<StationsAtDuration<'_>> = durations
        .iter()
        .map(|&duration| StationsAtDuration::new(stations, duration))
        .filter(|at_duration| at_duration.station_count() >= FEWEST_STATIONS)
        .collect();
    let mut sites = Vec::new();
    for (index, &place) in options.at.iter().enumerate() {
        let id = name_of_site(index, options.at.len(), input)?;
        sites.push(estimate(
            place,
            id,
            stations,
            &by_duration,
            options,
            notices,
        )?);
    }
    Ok(sites)
}

/// Names the site with this index among `count`. It is an error if a gauge has that name.
fn name_of_site(index: usize, count: usize, input: &IdfInput) -> Result<String, Error> {
    let id = if count == 1 {
        "site".to_owned()
    } else {
        format!("site-{}", index + 1)
    };
    if input.gauges.iter().any(|gauge| gauge.station.id == id) {
        let cause = message!(
            "a station is called {id}, which is the name that {at} gives",
            id,
            at = setting("at"),
        );
        return Err(Error::invalid(cause).with_remedy("Rename it"));
    }
    Ok(id)
}

/// Makes one site's table, with a row for each duration in `by_duration`.
fn estimate(
    place: Place,
    id: String,
    stations: &[StationIdf],
    by_duration: &[StationsAtDuration<'_>],
    options: &IdfOptions,
    notices: &mut Notices,
) -> Result<SiteIdf, Error> {
    let position = position_of(place, stations);
    let at_shortest_duration = by_duration.first().ok_or_else(too_few_stations_error)?;
    let nearest = nearest_to(position, stations).ok_or_else(too_few_stations_error)?;
    refuse_if_misplaced(place, position, &nearest)?;
    if nearest.distance_km > at_shortest_duration.widest_gap_km() {
        let message = "A site is farther from the stations than any station is from the others, \
                       so its error is likely larger than stated";
        let distance = message!("{distance:.0} km", distance = nearest.distance_km);
        notices
            .warn(NoticeKind::Uncertain, message)
            .about_with(&id, distance);
    }

    let estimates: Vec<SiteRow> = by_duration
        .iter()
        .map(|at_duration| at_duration.row_at(position, place.elevation_m))
        .collect();
    let crossings = options.method.rules().crossings();
    let rows = design_rows(&estimates, &options.return_periods, crossings);
    let errors_pct = |row: &SiteRow| row.depths.iter().map(|one| 100.0 * one.error).collect();
    Ok(SiteIdf {
        station: Station {
            position: Some(position),
            elevation_m: place.elevation_m,
            ..Station::new(id)
        },
        season: main_season(stations),
        equations: equations(&rows),
        rows,
        left_out_error_pct: estimates.iter().map(errors_pct).collect(),
        nearest_station: nearest,
        uses_elevation: estimates.iter().any(|row| row.uses_elevation),
    })
}

/// Reads a place's two numbers in the way that the stations' positions are given.
fn position_of(place: Place, stations: &[StationIdf]) -> Position {
    match stations.iter().find_map(|idf| idf.station.position) {
        Some(Position::Projected { .. }) => Position::Projected {
            x_km: place.first,
            y_km: place.second,
        },
        _ => Position::Geographic {
            lat: place.first,
            lon: place.second,
        },
    }
}

/// Finds the station nearest to a position, if any has a position of its own.
fn nearest_to(position: Position, stations: &[StationIdf]) -> Option<NearestStation> {
    let with_distance = |(idf, own): (&StationIdf, Option<Position>)| {
        Some(NearestStation {
            distance_km: position.distance_km(own?)?,
            id: idf.station.id.clone(),
        })
    };
    let located = stations
        .iter()
        .zip(mapped_positions(stations))
        .filter_map(with_distance);
    located.min_by(|a, b| a.distance_km.total_cmp(&b.distance_km))
}

/// Makes the error for a network that is too small to interpolate.
fn too_few_stations_error() -> Error {
    let cause = message!(
        "{at} needs {fewest} analysed stations with coordinates, read in the same part of the year",
        at = setting("at"),
        fewest = FEWEST_STATIONS,
    );
    let remedy = message!("Give them with {stations}", stations = setting("stations"));
    Error::insufficient(cause).with_remedy(remedy)
}

/// Refuses a place that lies beyond a pole or far from every station, as when its two numbers were
/// swapped.
fn refuse_if_misplaced(
    place: Place,
    position: Position,
    nearest: &NearestStation,
) -> Result<(), Error> {
    let is_beyond_a_pole = position.is_geographic() && place.first.abs() > 90.0;
    if nearest.distance_km > FARTHEST_KM || is_beyond_a_pole {
        let cause = message!(
            "{at} is {distance:.0} km from the nearest station",
            at = setting("at").to(place),
            distance = nearest.distance_km,
        );
        let remedy = "Give the latitude first, and a minus for south and west";
        return Err(Error::insufficient(cause).with_remedy(remedy));
    }
    Ok(())
}

/// Makes the rows of a site's table. As at a station, depths are made to rise with the return
/// period, and curves that cross may be repaired. The table has intervals only if every depth has
/// one.
fn design_rows(
    estimates: &[SiteRow],
    return_periods: &[f64],
    crossings: Crossings,
) -> Vec<DesignRow> {
    let mut depths = Depths::with_capacity(estimates.len(), return_periods.len());
    let mut bounds = Bounds::with_capacity(estimates.len(), return_periods.len());
    let mut has_all_intervals = true;
    for estimate in estimates.iter().flat_map(|row| &row.depths) {
        depths.push(estimate.depth_mm);
        match estimate.interval {
            Some(interval) => bounds.push(interval),
            None => has_all_intervals = false,
        }
    }
    let draft = Draft {
        depths,
        bounds: has_all_intervals.then_some(bounds),
    };
    let headings: Vec<RowHeading> = estimates.iter().map(|row| row.heading).collect();
    let durations: Vec<Duration> = headings.iter().map(|heading| heading.duration).collect();
    let ordered = draft.put_in_order(&durations, crossings);
    ordered.rows(&headings, return_periods, None)
}
