//! The rarity of a radar's storm, cell by cell.

use std::collections::HashMap;

use hyeto_base::places::Position;
use hyeto_base::{Error, NoticeKind, Notices, Progress, Source};
use hyeto_gauge_files::locate_stations;
use hyeto_idf::IdfStudy;
use hyeto_radar_files::RainFile;
use hyeto_storms::{CellRain, DesignTable, RarityMap};
use rayon::prelude::*;

use super::result::RarityRun;
use super::settings::RaritySettings;
use crate::design::Design;

/// This many rates of a `rain.nc` are in memory at a time.
const RATES_AT_ONCE: usize = 8_000_000;

/// Adds the map of return periods to the run, if the input is the `rain.nc` of `qpe apply`.
pub(super) fn add_map(
    run: &mut RarityRun,
    settings: &RaritySettings,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let Some(rain) = open_rain(settings)? else {
        return Ok(());
    };
    // An ungauged site only repeats the stations around it.
    if !run.tables.iter().all(is_ungauged_site) {
        run.tables.retain(|table| !is_ungauged_site(table));
    }
    let positions = positions_of(&run.tables, settings, &mut run.notices)?;
    let times = &rain.timeline.times;
    let span_seconds = times[times.len() - 1] - times[0];
    let durations = RarityMap::durations(&run.tables, span_seconds);
    let windows: Vec<i64> = durations.iter().map(|window| window.seconds()).collect();
    let depths = heaviest_depths(&rain, &windows, progress)?;

    if rain.timeline.gaps().next().is_some() {
        let message = "The scans have gaps, so the storm may have been rarer than is shown";
        run.notices.warn(NoticeKind::Uncertain, message);
    }
    let message = "Each return period is of its own cell. Somewhere on a large map, a rare one is \
                   far less unusual";
    run.notices.note(NoticeKind::Guidance, message);
    let map = RarityMap::of_cells(
        rain.grid,
        span_seconds,
        &depths,
        &run.tables,
        &positions,
        &mut run.notices,
    );
    run.map = Some(map.map_err(|error| settings.design.locate(error))?);
    Ok(())
}

/// Opens the input if it is a `rain.nc`, or a folder with one.
fn open_rain(settings: &RaritySettings) -> Result<Option<RainFile>, Error> {
    let Some(input) = settings.lone_file() else {
        return Ok(None);
    };
    let inside = input.folder().map(|folder| folder.join("rain.nc"));
    match inside {
        Some(file) if file.is_file() => RainFile::open(&file.into()),
        _ => RainFile::open(input),
    }
}

/// Tells whether a table is that of an ungauged site, which `idf` calls `site` or `site-2`. A gauge
/// may have such a name too, but it has measured depths.
fn is_ungauged_site(table: &DesignTable) -> bool {
    table.station.split('-').next() == Some("site") && !table.has_measured_depth
}

/// Finds where each table's station is: from the station table if one is named, and otherwise from
/// the run that made the tables. One table alone needs no place, since it serves every cell.
fn positions_of(
    tables: &[DesignTable],
    settings: &RaritySettings,
    notices: &mut Notices,
) -> Result<Vec<Option<Position>>, Error> {
    let ids = tables.iter().map(|table| table.station.as_str());
    if let Some(stations) = &settings.stations {
        return locate_stations(ids, stations, notices);
    }
    match &settings.design.table {
        Some(Design::Study(study)) if tables.len() > 1 => Ok(positions_in(study, ids)),
        Some(Design::Table(table)) if tables.len() > 1 => match summary_beside(table) {
            Some(summary) => locate_stations(ids, &summary, notices),
            None => Ok(vec![None; tables.len()]),
        },
        _ => Ok(vec![None; tables.len()]),
    }
}

/// Looks up the positions of these stations in a study.
fn positions_in<'a>(study: &IdfStudy, ids: impl Iterator<Item = &'a str>) -> Vec<Option<Position>> {
    let mut known = HashMap::new();
    for idf in &study.stations {
        known.insert(idf.station.id.as_str(), idf.station.position);
    }
    ids.map(|id| known.get(id).copied().flatten()).collect()
}

/// Finds the `station_summary.csv` that lies beside a design table on disk.
fn summary_beside(table: &Source) -> Option<Source> {
    let file = table.or_file_inside("idf.csv");
    let summary = file.path()?.with_file_name("station_summary.csv");
    summary.exists().then(|| summary.into())
}

/// Finds each cell's heaviest rain over windows of these lengths in seconds. A cell that the radar
/// never saw has none. The file is read in bands of rows, since it may not fit in memory.
fn heaviest_depths(
    rain: &RainFile,
    windows: &[i64],
    progress: &dyn Progress,
) -> Result<Vec<Option<CellRain>>, Error> {
    let rates_in_a_row = rain.timeline.times.len() * rain.grid.columns;
    let rows_at_once = (RATES_AT_ONCE / rates_in_a_row).max(1);
    let mut depths = Vec::new();
    for first in (0..rain.grid.rows).step_by(rows_at_once) {
        progress.advance(0)?;
        let end = rain.grid.rows.min(first + rows_at_once);
        let cells = rain.series(first..end)?;
        depths.par_extend(cells.par_iter().map(|rates| {
            let was_seen = rates.iter().any(|rate| !rate.is_nan());
            let heaviest = was_seen.then(|| rain.timeline.heaviest(rates, windows))?;
            Some(CellRain {
                depths_mm: heaviest.depths_mm,
                is_complete: heaviest.is_complete,
            })
        }));
    }
    Ok(depths)
}
