//! Tables with a row for each month and a column for each day.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hyeto_base::time::{clock_time, midnight_of};
use hyeto_base::{Duration, Error, Notices, message};
use hyeto_gauge::Reading;

use super::calendar_cells::{day_depth, require_no_rain};
use super::interface::TableArrangement;
use crate::gauges::depth::reading_of;
use crate::gauges::flags::Flags;
use crate::gauges::layout::{Arrangement, ColumnRole, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::layout_finder::{LayoutFinder, units_of};
use crate::gauges::reader::Contents;
use crate::gauges::stamps::{month_in, whole_number};
use crate::gauges::stations::ByStation;
use crate::gauges::time::{DAY, Steps};
use hyeto_rain_table::{DateOrder, Marks, Role, Row, Table, TimeParser};

/// The functions that find the layout of these tables and read them.
pub(super) const ARRANGEMENT: TableArrangement = TableArrangement {
    find_layout,
    reads: &[Arrangement::MONTH_ROWS],
    read,
};

/// The number of columns of days.
const DAYS: usize = 31;
/// This many cells are looked at to tell whether a column holds months.
const CELLS_JUDGED: usize = 60;

/// The columns that give a row's month.
#[derive(Clone, Copy)]
enum MonthColumns {
    /// A column each for the year and the month.
    Split { year: usize, month: usize },
    /// One column, with the month's first day or only its year and month.
    Date(usize),
}

impl MonthColumns {
    /// Finds the columns by their headings and their first cells.
    fn find(table: &Table) -> Option<Self> {
        let month = table.column(Role::Month);
        if let (Some(year), Some(month)) = (table.column(Role::Year), month)
            && table.column(Role::Day).is_none()
        {
            return Some(Self::Split { year, month });
        }
        let date = table.column(Role::Time).or(month)?;
        let cells = table.sampled(date).take(CELLS_JUDGED);
        let months = cells.clone().filter_map(Month::parse).count();
        // More than three quarters of the cells must be months.
        (4 * months > 3 * cells.count()).then_some(Self::Date(date))
    }

    /// Takes the columns that a layout names.
    fn from_layout(layout: &Layout) -> Option<Self> {
        if let Some(date) = layout.column(ColumnRole::Time) {
            return Some(Self::Date(date));
        }
        Some(Self::Split {
            year: layout.column(ColumnRole::Year)?,
            month: layout.column(ColumnRole::Month)?,
        })
    }

    /// Reads a row's month. None if the row holds a remark and no data.
    fn read(self, row: &Row<'_>, parser: &TimeParser) -> Result<Option<Month>, Error> {
        let (found, leading_column) = match self {
            Self::Split { year, month } => (Month::from_cells(row, year, month, parser), year),
            Self::Date(date) => (Month::parse(&row.text(date)), date),
        };
        if found.is_none() && !row.is_remark(leading_column) {
            let error = Error::invalid("the year and month cannot be read")
                .with_remedy("Correct or delete the row");
            return Err(row.locate(error));
        }
        Ok(found)
    }
}

/// A month of some year.
#[derive(Clone, Copy)]
struct Month {
    /// The year.
    year: i64,
    /// The month's number, from 1.
    number: i64,
    /// The time at which it begins, in seconds from the start of 1970.
    start: i64,
}

impl Month {
    /// Makes a month, if there is such a one.
    fn new(year: i64, number: i64) -> Option<Self> {
        let start = midnight_of(year, number, 1)?;
        Some(Self {
            year,
            number,
            start,
        })
    }

    /// Reads a month from a row's cells of the year and of the month.
    fn from_cells(
        row: &Row<'_>,
        year_column: usize,
        month_column: usize,
        parser: &TimeParser,
    ) -> Option<Self> {
        Self::new(
            parser.full_year(whole_number(row, year_column)?),
            month_in(row, month_column)?,
        )
    }

    /// Reads `1990-02`, `Feb 1990`, or any spelling of the first of February 1990.
    fn parse(text: &str) -> Option<Self> {
        for spelling in [text.to_owned(), format!("{text}-01"), format!("1 {text}")] {
            for order in [DateOrder::Dmy, DateOrder::Mdy] {
                let Ok(instant) = TimeParser::new(Some(order)).parse(spelling.as_bytes()) else {
                    continue;
                };
                let day = clock_time(instant.seconds);
                if day.day() == 1 {
                    return Self::new(day.year().into(), day.month().into());
                }
            }
        }
        None
    }
}

/// Works out the layout of a table that has columns of days and a month in each row.
fn find_layout(finder: LayoutFinder<'_>, notices: &mut Notices) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let Some(days) = find_days(table) else {
        return Ok(None);
    };
    let Some(months) = MonthColumns::find(table) else {
        return Ok(None);
    };
    let reason = "columns are numbered from 1 to 31, and rows name months";
    let mut layout =
        finder.begin_layout(WithEvidence::inferred(Arrangement::MONTH_ROWS, reason))?;
    match months {
        MonthColumns::Split { year, month } => {
            finder.assign(&mut layout, ColumnRole::Year, year);
            finder.assign(&mut layout, ColumnRole::Month, month);
            layout.stamp_style = table.style_of_years(year)?;
        }
        MonthColumns::Date(date) => finder.assign(&mut layout, ColumnRole::Time, date),
    }
    // ANA HidroWeb gives a month twice: raw at level 1, and checked at level 2.
    if let Some(column) = table.named(&["nivelconsistencia"]) {
        finder.assign(&mut layout, ColumnRole::Precedence, column);
    }
    let units = units_of(finder, days[0], &mut layout, notices)?;
    let evidence = Evidence::inferred("their headings are the days of a month");
    let rain_column = |column| RainColumn {
        flags: Flags::find(table, column, finder.presets.flags),
        ..RainColumn::new(column, evidence.clone(), units.clone())
    };
    layout.set_rain(days.into_iter().map(rain_column).collect());
    layout.step = Some(WithEvidence::inferred(
        Duration::DAY,
        "each column is a day",
    ));
    layout.absent = Some(finder.presets.absent.clone());
    Ok(Some(layout))
}

/// Finds columns such as `day1` to `day31`, in the order of their days. If there is also a `day32`,
/// the numbers are not days.
fn find_days(table: &Table) -> Option<Vec<usize>> {
    let numbered = |column: usize| {
        let key = &table.labels[column].key;
        let prefix = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let number: usize = key[prefix.len()..].parse().ok()?;
        Some((prefix, number))
    };
    for first in 0..table.labels.len() {
        let Some((prefix, 1)) = numbered(first) else {
            continue;
        };
        let column_of = |day: usize| {
            (first..table.labels.len()).find(|&column| numbered(column) == Some((prefix, day)))
        };
        let days: Option<Vec<usize>> = (1..=DAYS).map(column_of).collect();
        if days.is_some() && column_of(DAYS + 1).is_none() {
            return days;
        }
    }
    None
}

/// One station's row for one month.
struct MonthRow {
    /// A reading for each day that the month has.
    readings: Vec<Reading>,
    /// Of two rows for one month, the one with the higher number here is used.
    precedence: f64,
    /// The line number in the file.
    row: u64,
}

/// One station's rows, by the start of their month.
type MonthRows = BTreeMap<i64, MonthRow>;

/// Reads a daily record for each station.
fn read(table: &Table, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
    let months =
        MonthColumns::from_layout(layout).ok_or(Error::invalid("has no column of months"))?;
    let precedence_column = layout.column(ColumnRole::Precedence);
    let parser = layout.time_parser();
    let mut stations = ByStation::<MonthRows>::new(table, layout);
    let mut marks = Marks::default();
    table.each_row(|row| {
        let Some(month) = months.read(row, &parser)? else {
            return Ok(ControlFlow::Continue(()));
        };
        let added = MonthRow {
            readings: read_days(row, month, layout, &mut marks)?,
            precedence: match precedence_column {
                Some(column) => row.number(column)?.unwrap_or(0.0),
                None => 0.0,
            },
            row: row.number,
        };
        add_month(stations.entry_for(row)?, month, added).map_err(|error| row.locate(error))?;
        Ok(ControlFlow::Continue(()))
    })?;
    marks.report(table.origin(), notices);

    let mut gauges = Vec::new();
    for (station, rows) in stations.finish() {
        let days = rows.iter().flat_map(|(&start, month)| {
            let starts = (start..).step_by(DAY as usize);
            starts.zip(month.readings.iter().copied())
        });
        gauges.push(Steps::from_days(days)?.into_gauge(station));
    }
    Ok(Contents::from_gauges(gauges))
}

/// Reads the days of a row's month.
fn read_days(
    row: &Row<'_>,
    month: Month,
    layout: &Layout,
    marks: &mut Marks,
) -> Result<Vec<Reading>, Error> {
    let mut readings = Vec::with_capacity(DAYS);
    for (day, rain) in (1..).zip(&layout.rain) {
        let in_cell = |error| row.locate_in(rain.column, error);
        let cell = row.value(rain.column);
        if midnight_of(month.year, month.number, day).is_none() {
            require_no_rain(cell).map_err(in_cell)?;
            continue;
        }
        let depth = day_depth(cell?, rain.units.value, layout, marks);
        let accepted = depth.filter(|&depth| rain.flags.accept(row, depth, marks));
        readings.push(reading_of(accepted).map_err(in_cell)?);
    }
    Ok(readings)
}

/// Adds one month to a station's rows. Of two rows for the same month, the one with the higher
/// precedence is kept. If their precedence is equal, they must agree.
fn add_month(rows: &mut MonthRows, month: Month, added: MonthRow) -> Result<(), Error> {
    match rows.get(&month.start) {
        Some(earlier) if earlier.precedence > added.precedence => {}
        Some(earlier) if earlier.precedence == added.precedence => {
            if earlier.readings != added.readings {
                let cause = message!(
                    "{month} has other values in row {row}",
                    month = format!("{}-{:02}", month.year, month.number),
                    row = earlier.row
                );
                return Err(Error::invalid(cause).with_remedy("Keep one of the two"));
            }
        }
        _ => {
            rows.insert(month.start, added);
        }
    }
    Ok(())
}
