//! The rarest storms of a series of rain: a gauge's record, a basin's mean, or a design storm.

use hyeto_base::{Error, NoticeKind, Notices, message};
use hyeto_design_files::{is_exported_storm, read_design_storm};
use hyeto_gauge::Gauge;
use hyeto_gauge_files::read_gauges;
use hyeto_storms::{DesignTable, ObservedStorm, rarest_storms};

use super::settings::RaritySettings;

/// The series that the input holds.
struct Series {
    gauges: Vec<Gauge>,
    /// Whether the input is the CSV table of a design storm.
    is_storm_table: bool,
}

/// Reads the series, and ranks each one's storms by the design tables.
pub(super) fn storms_at_gauges(
    tables: &[DesignTable],
    settings: &RaritySettings,
    notices: &mut Notices,
) -> Result<Vec<ObservedStorm>, Error> {
    let mut series = read_series(settings, notices)?;
    if let Some(id) = &settings.design.station
        && series.gauges.iter().any(|gauge| gauge.station.id == *id)
    {
        series.gauges.retain(|gauge| gauge.station.id == *id);
    }
    // A design storm's depths are already those of a sliding window, so they get no interval
    // factor.
    let is_exported = |gauge| is_exported_storm(gauge, tables);
    let is_exact = series.is_storm_table || series.gauges.iter().all(is_exported);
    let storms = rarest_storms(
        &series.gauges,
        tables,
        settings.storms,
        is_exact,
        &settings.quality,
        notices,
    )
    .map_err(|error| error.in_sources(&settings.files))?;
    note_borrowed_tables(&storms, tables, notices);
    Ok(storms)
}

/// Reads the input as a basin's mean or as a design storm if it is one, and otherwise as records.
fn read_series(settings: &RaritySettings, notices: &mut Notices) -> Result<Series, Error> {
    if let Some(file) = settings.lone_file() {
        #[cfg(feature = "radar")]
        if let Some(basins) = hyeto_radar_files::read_basin_series(file)? {
            let message = "A basin's mean is compared with depths at a point, which are higher. \
                           For the basin, the storm was rarer than shown";
            notices.warn(NoticeKind::Uncertain, message);
            return Ok(Series {
                gauges: basins,
                is_storm_table: false,
            });
        }
        if let Some(storm) = read_design_storm(file)? {
            return Ok(Series {
                gauges: vec![storm],
                is_storm_table: true,
            });
        }
    }
    let gauges = read_gauges(&settings.files, None, &settings.input, notices)?;
    Ok(Series {
        gauges,
        is_storm_table: false,
    })
}

/// Notes each gauge that was compared with the table of a station of another name.
fn note_borrowed_tables(storms: &[ObservedStorm], tables: &[DesignTable], notices: &mut Notices) {
    for of_one_gauge in storms.chunk_by(|a, b| a.station == b.station) {
        let gauge = &of_one_gauge[0].station;
        let table = &tables[of_one_gauge[0].table].station;
        if table != gauge {
            let message = message!(
                "Gauges of other names were compared with the table of {table}",
                table
            );
            notices.note(NoticeKind::Assumed, message).about(gauge);
        }
    }
}
