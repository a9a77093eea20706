//! Letting the values of a table correct and complete what its headings say.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use hyeto_base::Error;

use crate::gauges::stamps::{StampColumns, month_in, whole_number};
use crate::gauges::time::DAY;
use hyeto_rain_table::{NamedBy, Role, Row, RowsAre, StationFinder, Table, TimeParser};

/// Finds from the values which rows are rain, which headings mislead, and which columns hold the
/// date, the hour and the station where no heading says so.
pub(crate) fn settle_roles(table: &mut Table) -> Result<(), Error> {
    table.straighten_if_turned()?;
    table.join_sections()?;
    table.name_hours_or_days()?;
    if table.named_by() == NamedBy::Number {
        return settle_numbered_columns(table);
    }
    table.question_names();
    table.keep_rain_rows()?;
    if !matches!(StampColumns::find(table), Ok(Some(_))) {
        table.find_date_parts();
    }
    table.find_days();
    if let Ok(Some(stamps)) = StampColumns::find(table) {
        table.find_hours(&stamps.columns(table));
        table.find_minutes();
    }
    // In a column of durations the years start again for each duration, and not only each station.
    if table.station_column().is_none() && table.column(Role::Duration).is_none() {
        find_stations(table)?;
    }
    if table.station_column().is_none() {
        table.question_places();
    }
    Ok(())
}

/// Finds the time, the station and the rain in a table whose columns are only numbered.
fn settle_numbered_columns(table: &mut Table) -> Result<(), Error> {
    table.find_numbered_time()?;
    if table.station_column().is_none() && table.column(Role::Duration).is_none() {
        find_stations(table)?;
    }
    let years = years_for_each_row(table)?;
    table.find_numbered_rain(years)
}

/// Works out how many years pass from one row of a station to the next, on average. None if the
/// rows have no dates.
fn years_for_each_row(table: &Table) -> Result<Option<f64>, Error> {
    let Some(stamps) = StampColumns::find(table)? else {
        return Ok(None);
    };
    let station = table.station_column();
    let mut parser = TimeParser::with_style(stamps.style(table)?);
    let mut spans: HashMap<Vec<u8>, Range<i64>> = HashMap::new();
    let mut rows = 0;
    table.each_row(|row| {
        if let Ok(Some(instant)) = stamps.read(row, &mut parser) {
            let time = instant.absolute();
            let id = station.map(|column| row.cell(column).to_vec());
            let span = spans.entry(id.unwrap_or_default()).or_insert(time..time);
            *span = span.start.min(time)..span.end.max(time);
            rows += 1;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let seconds: i64 = spans.values().map(|span| span.end - span.start).sum();
    let years = seconds as f64 / (365.25 * DAY as f64);
    Ok((seconds > 0).then(|| years / (rows - spans.len()) as f64))
}

/// Looks for a column that changes wherever the time repeats or starts again. A time that cannot be
/// read ends the search, and is reported later by the reader of the values.
fn find_stations(table: &mut Table) -> Result<(), Error> {
    let year = table.column(Role::Year);
    let month = table.column(Role::Month);
    if let Ok(Some(stamps)) = StampColumns::find(table) {
        let mut finder = StationFinder::new(table, &stamps.columns(table));
        if finder.has_candidates() {
            let mut parser = TimeParser::with_style(stamps.style(table)?);
            show_rows(table, &mut finder, |row| {
                Ok(stamps
                    .read(row, &mut parser)?
                    .map(|instant| instant.absolute()))
            });
        }
        finder.finish(table, RowsAre::Steps)
    } else if let Some(year) = year {
        let time_columns = Vec::from_iter(month.into_iter().chain([year]));
        let mut finder = StationFinder::new(table, &time_columns);
        show_rows(table, &mut finder, |row| {
            Ok(rough_seconds(row, year, month))
        });
        finder.finish(table, RowsAre::Years)
    } else {
        Ok(())
    }
}

/// Shows the rows to a finder, each with its time in seconds, for as long as it has candidates.
fn show_rows(
    table: &Table,
    finder: &mut StationFinder,
    mut time_of: impl FnMut(&Row<'_>) -> Result<Option<i64>, Error>,
) {
    let _ = table.each_row(|row| {
        if !finder.has_candidates() {
            return Ok(ControlFlow::Break(()));
        }
        if let Some(time) = time_of(row)? {
            finder.add(row, time);
        }
        Ok(ControlFlow::Continue(()))
    });
}

/// Gives a number of seconds that puts the rows of years, or of months, in order.
fn rough_seconds(row: &Row<'_>, year: usize, month: Option<usize>) -> Option<i64> {
    let year = i16::try_from(whole_number(row, year)?).ok()?;
    let month = month.and_then(|column| month_in(row, column)).unwrap_or(1);
    Some((12 * i64::from(year) + month.clamp(1, 12)) * 30 * DAY)
}
