//! Tables of annual maxima, which hyeto can read back.

use hyeto_gauge::{AnnualMaximum, DepthUnit, Duration, MaximaSeries, YearStatus};
use hyeto_idf::IdfStudy;

use crate::columns::Columns;

/// The annual maxima of one station.
#[derive(Debug, Clone, Copy)]
pub struct StationMaxima<'a> {
    /// The station's id.
    pub id: &'a str,
    /// Its maxima, with a series for each duration.
    pub series: &'a [MaximaSeries],
}

/// The maximum of one station, duration and year.
#[derive(Clone, Copy)]
struct YearRow<'a> {
    /// The station's id.
    station: &'a str,
    /// The series of the duration.
    series: &'a MaximaSeries,
    /// The year's maximum.
    maximum: &'a AnnualMaximum,
}

/// Makes a CSV table of annual maxima, with a row for each station, duration and year.
pub fn annual_maxima_table<'a>(
    stations: impl IntoIterator<Item = StationMaxima<'a>>,
    unit: DepthUnit,
) -> Vec<u8> {
    with_completeness(columns(unit)).table(stations.into_iter().flat_map(rows_of))
}

/// Makes a study's `maxima.csv`, in millimetres, with the stations that were left out last. A further
/// column names the stations from which a year was filled.
pub(super) fn study_table(study: &IdfStudy) -> Option<Vec<u8>> {
    let analysed = study.stations.iter().map(|idf| StationMaxima {
        id: &idf.station.id,
        series: &idf.maxima,
    });
    let left_out = study.unusable.iter().map(|unusable| StationMaxima {
        id: &unusable.station.id,
        series: &unusable.maxima,
    });
    let columns = columns(DepthUnit::Millimetres).add("donor", |row| donors_of(row.maximum));
    Some(with_completeness(columns).table(analysed.chain(left_out).flat_map(rows_of)))
}

/// Adds the columns with which every table of maxima ends.
fn with_completeness<'a>(columns: Columns<'a, YearRow<'a>>) -> Columns<'a, YearRow<'a>> {
    columns
        .add("storm_share", |row| row.maximum.storm_share)
        .add("season", |row| {
            row.series.season.map(|season| season.to_string())
        })
}

/// Describes the columns with which every table of maxima begins.
fn columns<'a>(unit: DepthUnit) -> Columns<'a, YearRow<'a>> {
    Columns::<YearRow<'a>>::new()
        .add("station", |row| row.station)
        .add("year", |row| row.maximum.year)
        .add("duration_min", |row| row.series.duration.minutes())
        .add(format!("depth_{unit}"), move |row| {
            row.maximum.depth_mm.map(|mm| unit.of(mm))
        })
        .add("step_min", |row| row.series.step.map(Duration::minutes))
        .add("coverage", |row| row.maximum.coverage)
        .add("status", |row| row.maximum.status.name())
}

/// Lists a station's maxima, by duration and then by year.
fn rows_of(station: StationMaxima<'_>) -> Vec<YearRow<'_>> {
    let mut rows = Vec::new();
    for series in station.series {
        rows.extend(series.years.iter().map(|maximum| YearRow {
            station: station.id,
            series,
            maximum,
        }));
    }
    rows
}

/// Names the stations from which a year was filled, with semicolons between them.
fn donors_of(maximum: &AnnualMaximum) -> Option<String> {
    match &maximum.status {
        YearStatus::Infilled { donors } => Some(donors.join(";")),
        _ => None,
    }
}
