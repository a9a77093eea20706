//! Making one list of gauges from many files and a station table.

use hyeto_base::{Error, NoticeKind, Notices, Source, message};
use hyeto_gauge::Gauge;

use super::folders::{Collection, PassedOver, read_all, report_passed_over};
use super::merge::merge;
use super::namesakes::join_namesakes;
use super::stations::{self, is_station_table};
use super::true_units::require_named_stations;
use hyeto_rain_table::{ReadOptions, Table};

/// Reads records and tables of annual maxima, and joins what several files hold of one station.
///
/// Coordinates are added from a station table: the one named, or else the only one among the files.
pub fn read_gauges(
    sources: &[Source],
    station_table: Option<&Source>,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<Gauge>, Error> {
    let Collection {
        files,
        mut passed_over,
    } = read_all(sources, options, notices)?;
    let station_table = match station_table {
        Some(named) => {
            passed_over.retain(|other| !is_same_input(&other.source, named));
            Some(named.clone())
        }
        None => take_only_station_table(&mut passed_over, options, notices),
    };
    report_passed_over(&passed_over, notices);

    let mut gauges = merge(files, notices)?;
    require_named_stations(&gauges, options).map_err(|error| error.in_sources(sources))?;
    if let Some(table) = &station_table {
        let to_locate = gauges.iter_mut().map(|gauge| &mut gauge.station).collect();
        stations::locate(to_locate, table, options, notices)?;
    }
    // The station table may show that two names are of one place, or of two.
    let gauges = join_namesakes(gauges, notices);
    if let Some(at_fault) = station_table.as_ref().or(sources.first()) {
        require_one_kind_of_position(&gauges).map_err(|error| error.in_source(at_fault))?;
    }
    Ok(gauges)
}

/// Tells whether two sources are one: the same file by any path, or the same data in memory.
fn is_same_input(one: &Source, other: &Source) -> bool {
    let (Some(one_path), Some(other_path)) = (one.path(), other.path()) else {
        return one.content() == other.content();
    };
    match (one_path.canonicalize(), other_path.canonicalize()) {
        (Ok(one_file), Ok(other_file)) => one_file == other_file,
        _ => false,
    }
}

/// Looks for station tables among the files that were passed over. If there is exactly one, it is
/// removed from `passed_over` and returned.
fn take_only_station_table(
    passed_over: &mut Vec<PassedOver>,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Option<Source> {
    let lists_stations = |other: &mut PassedOver| {
        let table = Table::open(&other.source, options, is_station_table);
        table.is_ok_and(|table| is_station_table(&table) && table.origin().name() == other.name())
    };
    // The tables are taken out of the list here, and put back below unless there is only one.
    let tables: Vec<PassedOver> = passed_over.extract_if(.., lists_stations).collect();
    let [only] = &tables[..] else {
        passed_over.extend(tables);
        return None;
    };
    let name = only.name().display();
    let note = message!("{name} was read as the station table", name);
    notices.note(NoticeKind::Assumed, note);
    Some(only.source.clone())
}

/// Refuses stations of which some are placed in degrees and some on a projected map.
fn require_one_kind_of_position(gauges: &[Gauge]) -> Result<(), Error> {
    let mut placed = gauges
        .iter()
        .filter_map(|gauge| Some((&gauge.station.id, gauge.station.position?)));
    let Some((first, first_position)) = placed.next() else {
        return Ok(());
    };
    for (other, position) in placed {
        if position.is_geographic() != first_position.is_geographic() {
            let cause = message!(
                "of {first} and {other}, one has lat,lon and one has x_km,y_km",
                first,
                other
            );
            return Err(Error::invalid(cause).with_remedy("Use one kind for all"));
        }
    }
    Ok(())
}
