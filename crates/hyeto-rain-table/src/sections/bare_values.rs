//! A lone column of values, whose titles give the time of the first and the step.

use hyeto_base::time::clock_time;
use hyeto_base::{Duration, Error, message};
use hyeto_table::TimeParser;

use super::copy::{RowsCopy, each_record, named_cells};
use crate::duration::find_durations;
use crate::labelled::Table;
use crate::options::Stamp;

/// What the user is told.
const NOTE: &str = "The rows have no times, and were counted in steps from the start in the titles";
/// The keys of titles that give the start of the first step.
const STARTS: [&str; 7] = [
    "start",
    "startdate",
    "starttime",
    "startdatetime",
    "begin",
    "beginn",
    "inicio",
];
/// The keys of titles that give the end of the record.
const ENDS: [&str; 6] = ["end", "enddate", "endtime", "enddatetime", "ende", "fin"];
/// The keys of titles that give the step.
const STEPS: [&str; 6] = [
    "step",
    "timestep",
    "interval",
    "timeinterval",
    "zeitschritt",
    "intervall",
];

/// Copies the values with their times. None unless the table has one column and such titles.
pub(super) fn with_times(table: &Table) -> Result<Option<RowsCopy>, Error> {
    if table.labels.len() != 1 || table.holds_dates(0) {
        return Ok(None);
    }
    let time_in = |keys: &[&str]| {
        let mut parser = TimeParser::new(table.options.date_order);
        Some(
            parser
                .parse(table.title_field(keys)?.as_bytes())
                .ok()?
                .seconds,
        )
    };
    let (Some(start), Some(step)) = (time_in(&STARTS), step_in_titles(table)) else {
        return Ok(None);
    };
    // A day is dated by its start, and a shorter step by its end unless the user says otherwise.
    let marks_ends = step < Duration::DAY && table.options.stamp != Stamp::Start;
    let mut copy = RowsCopy::new(table, &["time"], NOTE);
    let mut next_start = start;
    let mut last_line = None;
    each_record(table, |record| {
        if last_line
            .replace(record.line())
            .is_some_and(|last| record.line() > last + 1)
        {
            return Err(
                Error::ambiguous("follows an empty line, which may or may not be a step")
                    .with_remedy("Write NA for each missing value, and delete other empty lines"),
            );
        }
        let stamp = next_start + i64::from(marks_ends) * step.seconds();
        let mut cells = named_cells(table, record)?;
        cells.push(clock_time(stamp).strftime("%F %T").to_string());
        copy.add(record.line(), &cells);
        next_start += step.seconds();
        Ok(())
    })?;
    // An end without a time of day may mean either end of that day.
    let leeway = |end: i64| {
        if end % 86_400 == 0 {
            step.max(Duration::DAY)
        } else {
            step
        }
    };
    if time_in(&ENDS).is_some_and(|end| (end - next_start).abs() > leeway(end).seconds()) {
        let last = clock_time(next_start).strftime("%F %R").to_string();
        let cause = message!(
            "the values run until {last}, and not to the end in the titles",
            last
        );
        return Err(table.locate(Error::invalid(cause).with_remedy("Give each row its time")));
    }
    Ok(Some(copy))
}

/// Reads the step from a title such as `Time step: 10 min`.
fn step_in_titles(table: &Table) -> Option<Duration> {
    let mention = find_durations(table.title_field(&STEPS)?).pop()?;
    Some(mention.duration.duration)
}
