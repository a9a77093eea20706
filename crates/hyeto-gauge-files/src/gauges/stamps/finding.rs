//! Finding which columns of a table give the time, and how its dates are written.
//!
//! The limits in this file are hyeto's own rules of thumb.
//!
//! The sampled rows are those that the table keeps in memory to work out its layout.

use std::collections::HashSet;

use hyeto_base::Error;

use super::cells::any_date;
use super::columns::{DateColumns, StampColumns};
use super::periods::{names_a_start, names_an_end};
use hyeto_rain_table::{ClockForm, Role, Table, TimeOfDay};

/// This many cells are looked at to tell whether a column holds dates, or times of day.
const CELLS_JUDGED: usize = 50;
/// This many rows are looked at to tell whether dates are those of annual maxima.
const ROWS_JUDGED: usize = 200;
/// Dates in fewer years than this are not taken for those of annual maxima.
const LEAST_YEARS_OF_MAXIMA: usize = 5;

impl StampColumns {
    /// Finds the columns by their headings and their first cells. None for a table without dates.
    pub fn find(table: &Table) -> Result<Option<Self>, Error> {
        let Some(date) = find_date(table) else {
            refuse_monthly_values(table)?;
            return Ok(None);
        };
        let mut stamps = Self {
            date: start_in_place_of_end(table, date),
            hour: None,
            minute: None,
            is_hour_and_minute: false,
            end_date: None,
            end_hour: None,
        };
        stamps.find_hour_and_minute(table);
        stamps.find_end(table);
        Ok(Some(stamps))
    }

    /// Adds the columns of the time of day: by their names, or else by cells such as `13:30`. They
    /// are ignored if the dates already have their times of day.
    fn find_hour_and_minute(&mut self, table: &Table) {
        let date_column = self.leading_column();
        if matches!(self.date, DateColumns::Whole(_)) && has_times_of_day(table, date_column) {
            return;
        }
        let named = table.column(Role::Hour).filter(|&hour| hour != date_column);
        // A column such as the time of a day's strongest gust is not the time of its row.
        let by_cells = || {
            let mut columns = 0..table.labels.len();
            let column = columns.find(|&column| holds_clock_times(table, column))?;
            repeats_dates(table, self).then_some(column)
        };
        self.hour = named.or_else(by_cells);
        self.minute = table.column(Role::Minute).filter(|_| self.hour.is_some());
        self.is_hour_and_minute = self.clock_form(table) == ClockForm::HourAndMinute;
    }

    /// Adds the columns of a period's end, where the row's own time is named as its start.
    fn find_end(&mut self, table: &Table) {
        if !self.is_named_as_start(table) {
            return;
        }
        let ends = (0..table.labels.len()).filter(|&column| names_an_end(table, column));
        let holds_dates =
            |&column: &usize| table.holds_dates(column) || table.time_count(column).is_some();
        self.end_date = ends.clone().find(holds_dates);
        if self.hour.is_some() {
            self.end_hour = ends
                .clone()
                .find(|&column| holds_clock_times(table, column));
        }
    }

    /// Tells whether the heading of the date or of the time of day says that a period starts then.
    pub(super) fn is_named_as_start(&self, table: &Table) -> bool {
        let mut columns = [self.leading_column()].into_iter().chain(self.hour);
        columns.any(|column| names_a_start(table, column))
    }

    /// Lists the columns that give the time, and those that repeat a part of it, such as a column
    /// of years beside full dates. None of them can be rain.
    pub fn columns(&self, table: &Table) -> Vec<usize> {
        let is_split = matches!(self.date, DateColumns::Split { .. });
        let mut columns = Vec::new();
        for role in [Role::Year, Role::Month, Role::Day, Role::Hour, Role::Minute] {
            // "MM" or "MO" beside a column of dates may be a station.
            if let Some(column) = table.column(role)
                && (is_split || table.labels[column].key.len() > 2)
            {
                columns.push(column);
            }
        }
        columns.extend(self.roles().into_iter().map(|(_, column)| column));
        columns
    }

    /// Gives the column of dates if they look like those of annual maxima: about one a year for
    /// each station and duration, and not always on the same day.
    pub(crate) fn dates_of_maxima(&self, table: &Table) -> Option<usize> {
        let DateColumns::Whole(column) = self.date else {
            return None;
        };
        let series = SeriesColumns::find(table);
        let mut years = HashSet::new();
        let mut years_of_series = HashSet::new();
        let mut days_of_year = HashSet::new();
        let mut rows = 0;
        for cells in table.sample.iter().take(ROWS_JUDGED) {
            if let Some(date) = any_date(&cells[column]) {
                years.insert(date.year());
                years_of_series.insert((date.year(), series.key(cells)));
                days_of_year.insert((date.month(), date.day()));
                rows += 1;
            }
        }
        // More than three rows in four must bring a new year for their station and duration.
        let is_about_one_a_year = 4 * years_of_series.len() > 3 * rows;
        (years.len() >= LEAST_YEARS_OF_MAXIMA && days_of_year.len() > 2 && is_about_one_a_year)
            .then_some(column)
    }
}

/// The columns that tell one series of maxima from another.
struct SeriesColumns {
    /// The column of stations.
    station: Option<usize>,
    /// The column of durations.
    duration: Option<usize>,
}

impl SeriesColumns {
    /// Finds the columns by their headings.
    fn find(table: &Table) -> Self {
        Self {
            station: table.station_column(),
            duration: table.column(Role::Duration),
        }
    }

    /// Gives a row's station and duration, which are the same for all rows of a series.
    fn key<'a>(&self, cells: &'a [String]) -> (Option<&'a String>, Option<&'a String>) {
        let cell = |column: usize| &cells[column];
        (self.station.map(cell), self.duration.map(cell))
    }
}

/// Tells whether a table has mostly one row for each year, station and duration, as maxima do.
pub(crate) fn has_a_row_a_year(table: &Table, year_column: usize) -> bool {
    let series = SeriesColumns::find(table);
    let rows = table.sample.iter();
    let different: HashSet<_> = rows
        .map(|cells| (&cells[year_column], series.key(cells)))
        .collect();
    let years: HashSet<&str> = table.sampled(year_column).collect();
    years.len() > 2 && 2 * different.len() > table.sample.len()
}

/// Finds the columns of the date, trying the surest signs first.
fn find_date(table: &Table) -> Option<DateColumns> {
    if let Some(chosen) = table.chosen(Role::Time) {
        return Some(DateColumns::Whole(chosen));
    }
    let named = table.column(Role::Time);
    if let Some(column) = named.filter(|&column| table.holds_dates(column)) {
        return Some(DateColumns::Whole(column));
    }
    let year = table.column(Role::Year);
    if let Some(year) = year
        && let Some(month) = table.column(Role::Month)
        && let Some(day) = table.column(Role::Day)
    {
        return Some(DateColumns::Split { year, month, day });
    }
    // Eight digits, such as 20010131, may be a date or a station's number. Columns without a usual
    // name for dates are therefore tried only now.
    let station = table.column(Role::Station);
    let others = (0..table.labels.len()).filter(|&column| Some(column) != station);
    let written = others.clone().find(|&column| table.holds_dates(column));
    let counted = || {
        others
            .clone()
            .find(|&column| table.time_count(column).is_some())
    };
    if let Some(column) = written.or_else(counted) {
        return Some(DateColumns::Whole(column));
    }
    match year {
        Some(year) => {
            let named = table.named(&["doy", "dayofyear", "yday", "jday", "julianday"]);
            let named = named.or_else(|| days_beyond_a_month(table));
            let day = named.or_else(|| table.day_of_year_after(year))?;
            Some(DateColumns::Ordinal { year, day })
        }
        // The column is named as a time, but its cells are not dates. It is returned anyway, so
        // that reading it tells the user what is wrong with them.
        None => named.map(DateColumns::Whole),
    }
}

/// Finds a column that is named for the day, and counts beyond the days of a month.
fn days_beyond_a_month(table: &Table) -> Option<usize> {
    let is_beyond = |cell: &str| cell.parse().is_ok_and(|day: u16| (32..=366).contains(&day));
    let day = table.column(Role::Day)?;
    (table.column(Role::Month).is_none() && table.sampled(day).any(is_beyond)).then_some(day)
}

/// Gives the column of a period's start, if `date` is that of its end and the user did not choose it.
fn start_in_place_of_end(table: &Table, date: DateColumns) -> DateColumns {
    let is_end = matches!(date, DateColumns::Whole(column) if names_an_end(table, column));
    if !is_end || table.chosen(Role::Time).is_some() {
        return date;
    }
    let is_start = |&column: &usize| names_a_start(table, column) && table.holds_dates(column);
    (0..table.labels.len())
        .find(is_start)
        .map_or(date, DateColumns::Whole)
}

/// Refuses a table of monthly values. A table with about one row a year is let through: it holds
/// annual maxima, and the month says when each fell.
fn refuse_monthly_values(table: &Table) -> Result<(), Error> {
    match (table.column(Role::Year), table.column(Role::Month)) {
        (Some(year), Some(_)) if !has_a_row_a_year(table, year) => {
            let error = Error::invalid("has years and months, but no days")
                .with_remedy("Give daily or finer values");
            Err(table.locate_in_header(error))
        }
        _ => Ok(()),
    }
}

/// Tells whether a column of dates has times of day other than midnight.
fn has_times_of_day(table: &Table, column: usize) -> bool {
    let mut cells = table.sampled(column).take(CELLS_JUDGED);
    cells.any(|cell| cell.contains(':') && !cell.contains(" 00:00"))
}

/// Tells whether most of a column's first cells are times such as `13:30`, or ranges of them.
fn holds_clock_times(table: &Table, column: usize) -> bool {
    let cells: Vec<&str> = table.sampled(column).take(CELLS_JUDGED).collect();
    if table.numbers.are_mostly_numbers(cells.iter().copied()) {
        return false;
    }
    let is_time = |cell: &&&str| cell.contains(':') && TimeOfDay::parse(cell.as_bytes()).is_some();
    let is_mostly_times = 2 * cells.iter().filter(is_time).count() > cells.len();
    is_mostly_times
        || (ClockForm::shown_by(&cells) == ClockForm::Range && !table.holds_dates(column))
}

/// Tells whether many of the first rows repeat the date and the station of the row before, so that
/// a time of day must tell them apart.
fn repeats_dates(table: &Table, stamps: &StampColumns) -> bool {
    let mut columns: Vec<usize> = stamps.roles().iter().map(|&(_, column)| column).collect();
    columns.extend(table.station_column());
    let rows = &table.sample[..table.sample.len().min(ROWS_JUDGED)];
    let different: HashSet<Vec<&String>> = rows
        .iter()
        .map(|cells| columns.iter().map(|&column| &cells[column]).collect())
        .collect();
    4 * different.len() <= 3 * rows.len()
}
