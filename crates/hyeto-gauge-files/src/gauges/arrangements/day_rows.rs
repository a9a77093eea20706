//! Tables with a row for each day and a column for each hour, or other part of it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error, Notices, message, setting};
use hyeto_gauge::Reading;
use hyeto_gauge::timed_rows::unswap_days_and_months;

use super::calendar_cells::value_in;
use super::interface::TableArrangement;
use crate::gauges::depth::reading_of;
use crate::gauges::flags::Flags;
use crate::gauges::layout::{Arrangement, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::layout_finder::{LayoutFinder, units_of};
use crate::gauges::reader::Contents;
use crate::gauges::stamps::StampColumns;
use crate::gauges::stations::ByStation;
use crate::gauges::time::{DAY, Steps};
use hyeto_rain_table::{Marks, Role, Row, Stamp, Table, TimeOfDay};

/// The functions that find the layout of these tables and read them.
pub(super) const ARRANGEMENT: TableArrangement = TableArrangement {
    find_layout,
    reads: &[Arrangement::DAY_ROWS],
    read,
};

/// The fewest columns that make a day, if their headings are like `06:00` or `H6`.
const LEAST_TIMED_COLUMNS: usize = 4;
/// The fewest columns that make a day, if their headings are bare numbers, as stations' may be.
const LEAST_NUMBERED_COLUMNS: usize = 24;

/// A column whose heading is a time of day.
struct TimedColumn {
    /// The column's index.
    column: usize,
    /// The seconds after midnight.
    seconds: i64,
}

/// Works out the layout of a table whose headings are times that make up a day.
fn find_layout(finder: LayoutFinder<'_>, notices: &mut Notices) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let columns = timed_columns(table);
    let Some(step) = step_of(table, &columns) else {
        return Ok(None);
    };
    let Some(stamps) = StampColumns::find(table)? else {
        return Ok(None);
    };
    if table.chosen(Role::Value).is_some() {
        return Ok(None);
    }
    refuse_unclear_hours(finder, &columns, step).map_err(|error| table.locate_in_header(error))?;
    finder.require_chosen_columns()?;

    let reason = "the headings are times that make up a day";
    let mut layout = finder.begin_layout(WithEvidence::inferred(Arrangement::DAY_ROWS, reason))?;
    let units = units_of(finder, columns[0].column, &mut layout, notices)?;
    finder.add_stamps(&mut layout, &stamps)?;
    layout.step = Some(WithEvidence::inferred(
        step,
        "the time from one heading to the next",
    ));
    layout.stamp = Some(if columns[0].seconds == step.seconds() {
        WithEvidence::inferred(Stamp::End, "the headings run to the end of the day")
    } else {
        finder.presets.stamp.clone()
    });
    layout.absent = Some(finder.presets.absent.clone());
    let evidence = Evidence::inferred("their headings are times of day");
    let rain_column = |timed: &TimedColumn| RainColumn {
        time_of_day: Some(timed.seconds),
        flags: Flags::find(table, timed.column, finder.presets.flags),
        ..RainColumn::new(timed.column, evidence.clone(), units.clone())
    };
    layout.set_rain(columns.iter().map(rain_column).collect());
    Ok(Some(layout))
}

/// Lists the columns whose headings are like `13:00`, `13`, `H13` or `hour_13`.
fn timed_columns(table: &Table) -> Vec<TimedColumn> {
    let mut found = Vec::new();
    for (column, label) in table.labels.iter().enumerate() {
        let name = label.name.to_lowercase();
        let clock = ["hour", "hora", "hr", "h"]
            .iter()
            .find_map(|word| name.strip_prefix(word))
            .unwrap_or(&name)
            .trim_start_matches([' ', '_']);
        if clock.starts_with(|c: char| c.is_ascii_digit())
            && let Some(TimeOfDay { seconds, .. }) = TimeOfDay::parse(clock.as_bytes())
        {
            found.push(TimedColumn { column, seconds });
        }
    }
    found
}

/// Tells whether the headings of these columns are bare numbers.
fn are_bare_numbers(table: &Table, columns: &[TimedColumn]) -> bool {
    let is_number = |timed: &TimedColumn| table.labels[timed.column].name.parse::<u8>().is_ok();
    columns.iter().all(is_number)
}

/// Gives the time step of columns that divide a day evenly. None if they do not, or are too few.
fn step_of(table: &Table, columns: &[TimedColumn]) -> Option<Duration> {
    let least = if are_bare_numbers(table, columns) {
        LEAST_NUMBERED_COLUMNS
    } else {
        LEAST_TIMED_COLUMNS
    };
    if columns.len() < least {
        return None;
    }
    let step = Duration::from_seconds(DAY / columns.len() as i64)?;
    let is_one_step = |pair: &[TimedColumn]| {
        (pair[1].seconds - pair[0].seconds).rem_euclid(DAY) == step.seconds()
    };
    (columns.windows(2).all(is_one_step) && Duration::DAY.is_multiple_of(step)).then_some(step)
}

/// Refuses headings that may be stations, and hours that may belong to the next day.
fn refuse_unclear_hours(
    finder: LayoutFinder<'_>,
    columns: &[TimedColumn],
    step: Duration,
) -> Result<(), Error> {
    if are_bare_numbers(finder.table, columns)
        && finder.presets.options.step != Some(step)
        && finder.table.station_column().is_none()
    {
        let step = setting("step").to("1h");
        let remedy = message!("Give {step} for hours, or name the stations like S1", step);
        let cause = "the 24 numbered columns may be hours or stations";
        return Err(Error::ambiguous(cause).with_remedy(remedy));
    }
    let ends_at_midnight = columns.last().is_some_and(|last| last.seconds == 0);
    if !columns.is_sorted_by_key(|timed| timed.seconds) && !ends_at_midnight {
        let cause = "the hours run past midnight, so their dates are unclear";
        return Err(Error::invalid(cause).with_remedy("Give a row for each hour"));
    }
    Ok(())
}

/// One row of the table.
struct DayRow {
    /// When its date begins.
    midnight: i64,
    /// Its line number in the file.
    row: u64,
    /// The reading of each step.
    readings: Vec<Reading>,
}

/// One station's readings, a list for each row. The map is ordered by the time at which the row's
/// first step begins.
type Days = BTreeMap<i64, Vec<Reading>>;

/// Reads a record for each station.
fn read(table: &Table, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
    let first_heading = layout.rain.first().and_then(|rain| rain.time_of_day);
    let (Some(step), Some(first_heading)) = (layout.known_step(), first_heading) else {
        return Err(Error::invalid("has no columns of hours"));
    };
    let first_start = if layout.stamps_mark_starts() {
        first_heading
    } else {
        first_heading - step.seconds()
    };
    let stamps = StampColumns::from_layout(layout)?;
    let mut parser = layout.time_parser();
    let mut stations = ByStation::<Vec<DayRow>>::new(table, layout);
    let mut marks = Marks::default();
    table.each_row(|row| {
        let Some(day) = stamps.read(row, &mut parser)? else {
            return Ok(ControlFlow::Continue(()));
        };
        let readings = read_steps(row, step, layout, &mut marks)?;
        stations.entry_for(row)?.push(DayRow {
            midnight: day.seconds.div_euclid(DAY) * DAY,
            row: row.number,
            readings,
        });
        Ok(ControlFlow::Continue(()))
    })?;
    marks.report(table.origin(), notices);

    let mut gauges = Vec::new();
    for (station, rows) in stations.finish() {
        let mut midnights: Vec<i64> = rows.iter().map(|day| day.midnight).collect();
        unswap_days_and_months(&mut midnights, table.origin(), notices);
        let mut days = Days::new();
        for (midnight, day) in midnights.into_iter().zip(rows) {
            add_day(&mut days, midnight + first_start, day.readings)
                .map_err(|error| error.at_row(day.row))?;
        }
        gauges.push(join_days(&days, step, layout)?.into_gauge(station));
    }
    Ok(Contents::from_gauges(gauges))
}

/// Reads the steps of one row. Codes, traces and dashes are counted in `marks`.
fn read_steps(
    row: &Row<'_>,
    step: Duration,
    layout: &Layout,
    marks: &mut Marks,
) -> Result<Vec<Reading>, Error> {
    let mut readings = Vec::with_capacity(layout.rain.len());
    for rain in &layout.rain {
        let value = value_in(row.value(rain.column)?, layout, marks);
        let depth = value.map(|value| value * rain.units.value.millimetres_in(step));
        let depth = depth.filter(|&depth| rain.flags.accept(row, depth, marks));
        let accepted = depth.filter(|&depth| rain.flags.accept(row, depth, marks));
        readings.push(reading_of(accepted).map_err(|error| row.locate_in(rain.column, error))?);
    }
    Ok(readings)
}

/// Adds one day to a station's days. Two rows of the same day must agree.
fn add_day(days: &mut Days, start: i64, readings: Vec<Reading>) -> Result<(), Error> {
    match days.get(&start) {
        Some(earlier) if *earlier != readings => {
            let cause = "this day has other values in an earlier row";
            Err(Error::invalid(cause).with_remedy("Keep one of the two"))
        }
        _ => {
            days.insert(start, readings);
            Ok(())
        }
    }
}

/// Joins one station's days into one record. There must be at least one day.
fn join_days(days: &Days, step: Duration, layout: &Layout) -> Result<Steps, Error> {
    let first_day = days.keys().next().copied().unwrap_or_default();
    let last_day = days.keys().next_back().copied().unwrap_or_default();
    let last_step = last_day + DAY - step.seconds();
    let mut steps = Steps::new(step, first_day, last_step, layout.absent_reading())?;
    for (&start, readings) in days {
        steps.during(start..start + DAY).copy_from_slice(readings);
    }
    Ok(steps)
}
