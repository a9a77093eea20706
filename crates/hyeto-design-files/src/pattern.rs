//! Reading a storm's pattern, or mass curve: the rain that has fallen up to each time.

use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind, Notices, Source, listed, message};
use hyeto_rain_table::{Label, ReadOptions, Table};
use hyeto_storms::MassCurve;
use hyeto_table::{Text, split_rows, words};

/// The words that mark the column of times in a pattern.
const TIME_WORDS: [&str; 8] = [
    "time", "t", "duration", "hour", "hours", "h", "min", "minutes",
];
/// A fall of up to this share of the total comes from rounding or from reading a graph. The limit
/// is hyeto's own choice.
const ROUNDING_SHARE: f64 = 0.005;
/// This many rows are looked at to see whether a file holds several curves.
const ROWS_LOOKED_AT: usize = 50;
/// A message names at most this many rows.
const MOST_ROWS_NAMED: usize = 10;

/// One row of a pattern.
struct Point {
    /// Its line in the file.
    row: u64,
    /// Its time.
    time: f64,
    /// The rain until then.
    rain: f64,
}

/// Reads a storm's pattern from two columns: a time, and the rain until then. The time is the
/// first, unless only the second is named as one.
pub fn read_mass_curve(source: &Source, notices: &mut Notices) -> Result<MassCurve, Error> {
    let table = Table::open(source, &ReadOptions::default(), |_| true)
        .map_err(|error| refusal_of_wide_rows(source).unwrap_or(error))?;
    let mut points = read_points(&table)?;
    if let Some(pair) = points.windows(2).find(|pair| pair[1].time <= pair[0].time) {
        let error = Error::invalid("the time is no later than that of the row before")
            .with_remedy("Give one curve, with rising times");
        return Err(table.locate(error.at_row(pair[1].row)));
    }
    level_small_falls(&mut points, notices).map_err(|error| table.locate(error))?;
    let pairs: Vec<_> = points
        .iter()
        .map(|point| (point.time, point.rain))
        .collect();
    MassCurve::new(&pairs).ok_or_else(|| {
        let remedy = "Begin with no rain at time 0, and end with a total above 0";
        table.locate(Error::invalid("is no pattern").with_remedy(remedy))
    })
}

/// Makes the error for a file that has not two columns.
fn not_two_columns() -> Error {
    Error::invalid("a pattern has two columns, a time and the total of the rain until then")
        .with_remedy(
            "Copy the times and one curve into two columns, under a header such as time,rain",
        )
}

/// Refuses a text in which a row has more than two numbers, as in a table with a curve in each row.
fn refusal_of_wide_rows(source: &Source) -> Option<Error> {
    let text = Text::all_in(source).ok()?.into_iter().next()?;
    let is_number = |cell: &&String| cell.starts_with(|first: char| first.is_ascii_digit());
    let rows = split_rows(&text.head, ROWS_LOOKED_AT);
    let wide = rows
        .iter()
        .find(|row| row.cells.iter().filter(is_number).count() > 2)?;
    Some(not_two_columns().at_row(wide.line).in_source(&text.origin))
}

/// Reads the rows of a pattern.
fn read_points(table: &Table) -> Result<Vec<Point>, Error> {
    let [first, second] = &table.labels[..] else {
        return Err(table.locate_in_header(not_two_columns()));
    };
    let time_comes_second = is_time(second) && !is_time(first);
    let time_column = if time_comes_second { 1 } else { 0 };
    let rain_column = if time_comes_second { 0 } else { 1 };
    let mut points = Vec::new();
    table.each_row(|row| {
        let time = row.number(time_column)?;
        let rain = row.number(rain_column)?;
        let (Some(time), Some(rain)) = (time, rain) else {
            return Err(row.locate(Error::invalid("needs a time and the rain until then")));
        };
        let row = row.number;
        points.push(Point { row, time, rain });
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(points)
}

/// Tells whether a column of a pattern is named as a time.
fn is_time(label: &Label) -> bool {
    let words = words(&label.text);
    words.iter().any(|word| TIME_WORDS.contains(&word.as_str()))
}

/// Raises each total that is a little below an earlier one, and says so. A larger fall is an error.
fn level_small_falls(points: &mut [Point], notices: &mut Notices) -> Result<(), Error> {
    let total = points.iter().map(|point| point.rain).fold(0.0, f64::max);
    let mut highest = 0.0;
    let mut levelled = Vec::new();
    let mut faulty = Vec::new();
    for point in points {
        if point.rain < highest - ROUNDING_SHARE * total {
            faulty.push(point.row);
        } else if point.rain < highest {
            levelled.push(point.row);
        }
        highest = point.rain.max(highest);
        point.rain = highest;
    }
    if let Some(&first) = faulty.first() {
        let cause = message!(
            "the total is below that of an earlier row, in {rows}",
            rows = rows_in_words(&faulty)
        );
        let remedy = "Correct it. If each row holds the rain of its own step, add them up";
        return Err(Error::invalid(cause).with_remedy(remedy).at_row(first));
    }
    if !levelled.is_empty() {
        let note = message!(
            "The pattern's total falls a little in {rows}, and was kept level there",
            rows = rows_in_words(&levelled)
        );
        notices.note(NoticeKind::Adjusted, note);
    }
    Ok(())
}

/// Names some rows, as in "rows 3, 7".
fn rows_in_words(rows: &[u64]) -> String {
    let named = listed(rows.iter().take(MOST_ROWS_NAMED).map(u64::to_string));
    match rows.len() {
        1 => format!("row {named}"),
        2..=MOST_ROWS_NAMED => format!("rows {named}"),
        count => format!("{count} rows, such as {named}"),
    }
}
