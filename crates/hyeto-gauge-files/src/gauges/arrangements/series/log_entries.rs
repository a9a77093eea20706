//! Reading the rows of a log, and putting them in order of time.
//!
//! A log is a logger's table. Each row holds either the rain of some tips of the bucket, or a
//! running total.

use std::ops::ControlFlow;

use hyeto_base::{Error, Notices, message, setting};
use hyeto_gauge::Station;
use hyeto_gauge::timed_rows::unswap_days_and_months;

use crate::gauges::depth::negative_depth;
use crate::gauges::layout::{Arrangement, Layout, RainColumn, WithEvidence};
use crate::gauges::stamps::StampColumns;
use crate::gauges::stations::ByStation;
use crate::gauges::time::{Order, ZoneClock};
use hyeto_rain_table::{Cell, Dashes, Instant, Marks, Row, Table, Zone};

/// A number such as 999 is usually a code for "missing". In a running total it is taken as a real
/// value if it is within this many millimetres of the total before it. The limit is hyeto's own
/// choice.
const NEAR_TOTAL_MM: f64 = 50.0;

/// One row of a log, for one column of rain.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its time.
    pub instant: Instant,
    /// Its line number in the file.
    pub row: u64,
    /// The rain of its tips, or the running total.
    pub mm: f64,
}

/// A station's entries for each column of rain. Rows with a missing value have none.
type EntriesByColumn = Vec<Vec<Entry>>;

/// Reads the entries of each station, in the order of the file.
pub(super) fn read_logs(
    table: &Table,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Vec<(Station, EntriesByColumn)>, Error> {
    let stamps = StampColumns::from_layout(layout)?;
    let is_total = layout.arrangement.value == Arrangement::RUNNING_TOTAL;
    let mut parser = layout.time_parser();
    let mut stations = ByStation::<EntriesByColumn>::new(table, layout);
    let mut marks = Marks::default();
    table.each_row(|row| {
        let Some(instant) = stamps.read(row, &mut parser)? else {
            return Ok(ControlFlow::Continue(()));
        };
        let entries_by_column = stations.entry_for(row)?;
        entries_by_column.resize(layout.rain.len().max(1), Vec::new());
        for (index, log) in entries_by_column.iter_mut().enumerate() {
            let value = match layout.rain.get(index) {
                Some(rain) if is_total => total_in(row, rain, log.last(), &mut marks)?,
                Some(rain) => tips_in(row, rain, &mut marks)?,
                // Without a column of rain, each row is one tip.
                None => layout.tip_mm.as_ref().map(|tip| tip.value),
            };
            let rain = layout.rain.get(index);
            if let Some(mm) = value
                && rain.is_none_or(|rain| rain.flags.accept(row, mm, &mut marks))
            {
                let row = row.number;
                log.push(Entry { instant, row, mm });
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    marks.report(table.origin(), notices);
    Ok(stations.finish())
}

/// Gives the millimetres that a value of 1 in a column stands for.
fn millimetres_per_value(rain: &RainColumn) -> f64 {
    rain.factor * rain.units.value.millimetres()
}

/// Reads the rain of a row's tips, in millimetres. None if it is missing.
fn tips_in(row: &Row<'_>, rain: &RainColumn, marks: &mut Marks) -> Result<Option<f64>, Error> {
    match marks.read(row.value(rain.column)?, Dashes::Missing) {
        Some(value) if value < 0.0 => Err(row.locate_in(rain.column, negative_depth(value))),
        Some(value) => Ok(Some(value * millimetres_per_value(rain))),
        None => Ok(None),
    }
}

/// Reads a row's running total, in millimetres. None if it is missing.
fn total_in(
    row: &Row<'_>,
    rain: &RainColumn,
    previous: Option<&Entry>,
    marks: &mut Marks,
) -> Result<Option<f64>, Error> {
    let millimetres = millimetres_per_value(rain);
    let cell = row.value(rain.column)?;
    // A total passes through 999 like any other number.
    if let (Cell::Code(code), Some(previous)) = (cell, previous)
        && code > 0.0
        && (code * millimetres - previous.mm).abs() < NEAR_TOTAL_MM
    {
        return Ok(Some(code * millimetres));
    }
    let value = marks.read(cell, Dashes::Missing);
    Ok(value.map(|value| value * millimetres))
}

/// Swaps day and month back for days 1 to 12, if the order of the entries shows that a spreadsheet
/// has swapped them.
pub(super) fn unswap_dates(log: &mut [Entry], table: &Table, notices: &mut Notices) {
    let mut times: Vec<i64> = log.iter().map(|entry| entry.instant.seconds).collect();
    if unswap_days_and_months(&mut times, table.origin(), notices) {
        for (entry, seconds) in log.iter_mut().zip(times) {
            entry.instant.seconds = seconds;
        }
    }
}

/// Reverses a log that has its newest entry first, and shifts all its times to the UTC offset of
/// its oldest entry. It is an error if the times then go backwards anywhere.
pub(super) fn put_in_order(log: &mut [Entry], layout: &Layout) -> Result<(), Error> {
    if let [first, .., last] = log
        && first.instant.seconds > last.instant.seconds
    {
        log.reverse();
    }
    if let Some(zone) = layout.named_zone() {
        add_offsets(log, zone, layout);
    }
    let first_offset = first_offset(log);
    for Entry { instant, .. } in log.iter_mut() {
        if let Some(offset) = instant.offset {
            instant.seconds += i64::from(first_offset - offset);
        }
    }
    for pair in log.windows(2) {
        if pair[1].instant.seconds < pair[0].instant.seconds {
            let remedy = message!(
                "Correct it, or sort the rows by time; if the clock follows summer time, give its \
                 {timezone}",
                timezone = setting("timezone")
            );
            let error = Error::invalid("the time is out of order").with_remedy(remedy);
            return Err(error.at_row(pair[1].row));
        }
    }
    Ok(())
}

/// Gives the seconds by which the clock of a log's first entry is ahead of UTC, or 0 if unknown.
fn first_offset(log: &[Entry]) -> i32 {
    let first = log.first();
    first.and_then(|entry| entry.instant.offset).unwrap_or(0)
}

/// Sets the UTC offset of each entry that has none, by the rules of a time zone.
fn add_offsets(log: &mut [Entry], zone: &Zone, layout: &Layout) {
    // When summer time ends, one hour is written twice, and a repeated time normally marks the
    // second pass. But if the user said that the rows are tips, it is just two tips in one second.
    let times_may_repeat =
        layout.arrangement == WithEvidence::given_by_setting(Arrangement::TIPS, "values");
    let mut clock = ZoneClock::new(zone, Order::OldestFirst);
    let mut previous: Option<Instant> = None;
    for Entry { instant, .. } in log {
        if instant.offset.is_some() {
            continue;
        }
        *instant = match previous {
            Some(previous) if times_may_repeat && previous.seconds == instant.seconds => previous,
            _ => clock.resolve(instant.seconds),
        };
        previous = Some(*instant);
    }
}
