//! Reading the parts of a date or a time from a row's cells.

use hyeto_base::time::{clock_time, midnight_of};
use hyeto_base::{Error, message, quoted, setting};
use jiff::civil::DateTime;

use crate::gauges::time::DAY;
use hyeto_rain_table::{DateOrder, Row, TimeError, TimeParser, month_number};

/// Reads a whole number, which a spreadsheet or pandas may have written as 1990.0.
pub(crate) fn whole_number(row: &Row<'_>, column: usize) -> Option<i64> {
    let number = row.number(column).ok()??;
    (number.fract() == 0.0).then_some(number as i64)
}

/// Reads a month, by number or by name.
pub(crate) fn month_in(row: &Row<'_>, column: usize) -> Option<i64> {
    whole_number(row, column).or_else(|| month_number(&row.text(column)).map(i64::from))
}

/// Reads a date in either order of day and month, for where only its year matters.
pub(crate) fn any_date(text: &str) -> Option<DateTime> {
    let parse = |order| TimeParser::new(Some(order)).parse(text.as_bytes()).ok();
    let instant = parse(DateOrder::Dmy).or_else(|| parse(DateOrder::Mdy))?;
    Some(clock_time(instant.seconds))
}

/// Reads the start of a day from the columns of its year, month and day.
pub(super) fn split_date(
    row: &Row<'_>,
    year_column: usize,
    month_column: usize,
    day_column: usize,
    parser: &TimeParser,
) -> Result<i64, Error> {
    if let Some(year) = whole_number(row, year_column).map(|year| parser.full_year(year))
        && let Some(month) = month_in(row, month_column)
        && let Some(day) = whole_number(row, day_column)
        && let Some(midnight) = midnight_of(year, month, day)
    {
        return Ok(midnight);
    }
    let error = Error::invalid(message!(
        "year {year}, month {month}, day {day} is not a date",
        year = quoted(&row.text(year_column)),
        month = quoted(&row.text(month_column)),
        day = quoted(&row.text(day_column))
    ));
    Err(row.locate(error.with_remedy("Correct or delete the row")))
}

/// Reads the start of a day from the columns of its year and of its number within the year.
pub(super) fn ordinal_date(
    row: &Row<'_>,
    year_column: usize,
    day_column: usize,
    parser: &TimeParser,
) -> Result<i64, Error> {
    if let Some(year) = whole_number(row, year_column).map(|year| parser.full_year(year))
        && let Some(day @ 1..=366) = whole_number(row, day_column)
        && let Some(first_day) = midnight_of(year, 1, 1)
        && let Some(last_day) = midnight_of(year, 12, 31)
    {
        let midnight = first_day + (day - 1) * DAY;
        if midnight <= last_day {
            return Ok(midnight);
        }
    }
    let error = Error::invalid(message!(
        "year {year} has no day {day}",
        year = quoted(&row.text(year_column)),
        day = quoted(&row.text(day_column))
    ));
    Err(row.locate(error.with_remedy("Correct or delete the row")))
}

/// Makes the error for a cell that is not a time of day.
#[cold]
pub(super) fn not_a_time_of_day(row: &Row<'_>, column: usize) -> Error {
    let text = quoted(&row.text(column));
    let error = Error::invalid(message!("{text} is not a time of day", text));
    row.locate_in(column, error.with_remedy("Write it like 13:30"))
}

/// Makes the error for a cell that is not a minute.
#[cold]
pub(super) fn not_a_minute(row: &Row<'_>, column: usize) -> Error {
    let text = quoted(&row.text(column));
    let error = Error::invalid(message!("{text} is not a minute", text));
    row.locate_in(column, error.with_remedy("Give 0 to 59"))
}

/// Makes the error for a cell that was not read as a date, with the likeliest cause.
#[cold]
pub(super) fn not_a_date(row: &Row<'_>, column: usize, fault: TimeError) -> Error {
    let text = row.text(column);
    let has_other_order = TimeParser::order_shown(row.cell(column)).is_some();
    let error = match fault {
        TimeError::Invalid if has_other_order => Error::invalid(message!(
            "{text} has day and month in another order than the other dates or {order}",
            text = quoted(&text),
            order = setting("date-order")
        ))
        .with_remedy("Write all dates alike"),
        _ => fault.explained(&text),
    };
    row.locate_in(column, error)
}
