//! Working out the layout of a table of annual maxima.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, NoticeKind, Notices, WrittenDuration, message, setting};

use super::durations::{are_bare_durations, duration_in_heading, duration_of_table};
use crate::gauges::layout::{
    Absent, Arrangement, ColumnRole, Evidence, Layout, RainColumn, WithEvidence,
};
use crate::gauges::layout_finder::{LayoutFinder, candidates, stations_of, units_of};
use crate::gauges::stamps::{StampColumns, has_a_row_a_year};
use crate::gauges::stations::{identifier, only_station};
use hyeto_rain_table::{Role, RowsAre, Table, find_durations, is_plain};

/// Works out the layout of a table that has years and no dates, or about one date a year.
pub(super) fn find_layout(
    finder: LayoutFinder<'_>,
    notices: &mut Notices,
) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let stamps = StampColumns::find(table)?;
    let (year, reason) = match (table.column(Role::Year), stamps) {
        (None, None) => return Ok(None),
        (Some(year), None) => (year, "the rows have years, and no dates"),
        (Some(year), Some(_)) if has_a_row_a_year(table, year) => (year, "there is a row a year"),
        (_, Some(_)) if is_said_to_be_a_record(finder) => return Ok(None),
        (_, Some(stamps)) => {
            let Some(dates) = stamps.dates_of_maxima(table) else {
                return Ok(None);
            };
            let note = "A table has one date a year, so it was read as annual maxima";
            notices
                .note(NoticeKind::Assumed, note)
                .about(table.origin());
            (dates, "there is about one date a year")
        }
    };
    finder.require_chosen_columns()?;
    layout_with_years(finder, year, Evidence::inferred(reason), notices).map(Some)
}

/// Tells whether the presets have a setting that applies only to a record, and not to maxima: wet
/// steps only, the kind of values, or the size of a tip.
fn is_said_to_be_a_record(finder: LayoutFinder<'_>) -> bool {
    let presets = finder.presets;
    presets.absent.value == Absent::Dry || presets.values.is_some() || presets.options.tip.is_some()
}

/// Works out the layout of a table that is known, on some `evidence`, to hold maxima with their
/// years or dates in the column `year_column`.
pub(crate) fn layout_with_years(
    finder: LayoutFinder<'_>,
    year_column: usize,
    evidence: Evidence,
    notices: &mut Notices,
) -> Result<Layout, Error> {
    let table = finder.table;
    let storm_share = table.named(&["stormshare"]);
    // Other tables than hyeto's own may call a hydrological year a season.
    let season = storm_share.and(table.named(&["season"]));
    let roles = [
        (ColumnRole::Year, Some(year_column)),
        (ColumnRole::Duration, table.column(Role::Duration)),
        (ColumnRole::WindowStep, table.named(&["stepmin"])),
        (ColumnRole::Coverage, table.named(&["coverage"])),
        (ColumnRole::StormShare, storm_share),
        (ColumnRole::Season, season),
        (ColumnRole::Status, table.named(&["status"])),
    ];
    let mut reserved: Vec<usize> = roles.iter().filter_map(|&(_, column)| column).collect();
    // Some columns are neither read nor rain: the station from which a maximum was infilled (its
    // "donor"), and the month and day on which a maximum fell.
    reserved.extend(table.named(&["donor"]));
    if let Some(month) = table.column(Role::Month) {
        reserved.push(month);
        reserved.extend(table.column(Role::Day));
    }
    let columns = maxima_columns(finder, candidates(table, &reserved, notices), notices)?;

    let mut layout = finder.begin_layout(WithEvidence::new(Arrangement::MAXIMA, evidence))?;
    for (role, column) in roles {
        if let Some(column) = column {
            finder.assign(&mut layout, role, column);
        }
    }
    let count = columns.len();
    let mut rain = Vec::new();
    for found in columns {
        let units = units_of(finder, found.column, &mut layout, notices)?;
        rain.push(RainColumn {
            station: found.station,
            duration: found.duration,
            ..RainColumn::new(
                found.column,
                finder.rain_evidence(found.column, count),
                units,
            )
        });
    }
    layout.set_rain(rain);
    Ok(layout)
}

/// A column of maxima, with what the headings and titles say of them.
struct MaximaColumn {
    /// The column's index.
    column: usize,
    /// Its station, unless a column gives that of each row.
    station: Option<WithEvidence<String>>,
    /// Its duration, unless a column gives that of each row.
    duration: Option<WithEvidence<WrittenDuration>>,
}

/// Finds the columns of maxima among the candidates. All or none must name a duration.
fn maxima_columns(
    finder: LayoutFinder<'_>,
    candidates: Vec<usize>,
    notices: &mut Notices,
) -> Result<Vec<MaximaColumn>, Error> {
    let table = finder.table;
    let rows_have_durations = table.column(Role::Duration).is_some();
    let names_duration = |&&column: &&usize| {
        !rows_have_durations && !find_durations(&table.labels[column].name).is_empty()
    };
    let (timed, untimed): (Vec<usize>, Vec<usize>) = candidates.iter().partition(names_duration);
    if timed.is_empty() {
        let columns = table.choose_rain(candidates, RowsAre::Years, notices)?;
        return columns_of_stations(finder, columns);
    }
    if !untimed.is_empty() {
        return Err(some_lack_durations(table, timed, untimed));
    }
    let rows_have_stations = table.station_column().is_some();
    let mut columns = Vec::new();
    for column in timed {
        let mut found = column_of_duration(finder, column)?;
        if rows_have_stations {
            found.station = None;
        }
        columns.push(found);
    }
    Ok(columns)
}

/// Makes the error for a table in which only some columns name a duration.
fn some_lack_durations(table: &Table, timed: Vec<usize>, untimed: Vec<usize>) -> Error {
    let error = Error::ambiguous(message!(
        "a duration is named by {timed}, but not by {untimed}",
        timed = table.names(timed),
        untimed = table.names(untimed)
    ))
    .with_remedy(message!(
        "Name each like 10min or 1d, or choose one with {column}",
        column = setting("column").to("value=NAME")
    ));
    table.locate_in_header(error)
}

/// Describes columns whose headings name no durations, and so name stations if anything.
fn columns_of_stations(
    finder: LayoutFinder<'_>,
    columns: Vec<usize>,
) -> Result<Vec<MaximaColumn>, Error> {
    let table = finder.table;
    if are_bare_durations(table, &columns) {
        let error = Error::invalid("the columns look like durations without a unit")
            .with_remedy("Name them like 5min, 1h or 1d");
        return Err(table.locate_in_header(error));
    }
    // If a column names the station of each row, the headings name none.
    let mut stations = match table.station_column() {
        Some(_) => Vec::new().into_iter(),
        None => stations_of(table, &columns)?.into_iter(),
    };
    let duration = match table.column(Role::Duration) {
        Some(_) => None,
        None => Some(duration_of_table(finder)?),
    };
    let describe = |column| MaximaColumn {
        column,
        station: stations.next(),
        duration: duration.clone(),
    };
    Ok(columns.into_iter().map(describe).collect())
}

/// Describes a column whose heading names a duration, and perhaps a station too, as `A_1h` does.
fn column_of_duration(finder: LayoutFinder<'_>, column: usize) -> Result<MaximaColumn, Error> {
    let table = finder.table;
    let mention = duration_in_heading(finder, column)?;
    let station = if is_plain(&mention.rest) {
        only_station(table)
    } else {
        let id = identifier(&mention.rest).map_err(|error| table.locate_in_header(error))?;
        WithEvidence::new(id, finder.heading_as_evidence(column))
    };
    Ok(MaximaColumn {
        column,
        station: Some(station),
        duration: Some(WithEvidence::new(
            mention.duration,
            finder.heading_as_evidence(column),
        )),
    })
}
