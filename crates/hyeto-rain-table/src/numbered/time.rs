//! Finding the columns of the time by their values. The parts of a time stand side by side.
//!
//! The limits are hyeto's own choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use hyeto_table::{TimeCount, TimeOfDay};

use super::numbers::NumberColumns;
use crate::labelled::Table;
use crate::options::Role;

/// The column of each role.
pub(super) type Roles = BTreeMap<Role, usize>;

/// The numbers that may be years.
const YEARS: RangeInclusive<f64> = 1700.0..=2199.0;
/// Where the month and the day may stand, counted from the year: after it, or before it in either
/// order.
const MONTH_AND_DAY: [[isize; 2]; 3] = [[1, 2], [-1, -2], [-2, -1]];
/// Whole numbers up to 24 are hours if this many different ones occur. Fewer could number stations.
const LEAST_HOURS: usize = 22;
/// Rising numbers above this are seconds or milliseconds since 1970. It is the year 1990.
const LEAST_UNIX_TIME: f64 = 6.3e8;

/// Finds the columns of the time that the user has not `given`, and gives them with those.
pub(super) fn find(table: &Table, numbers: &NumberColumns, given: &Roles) -> Roles {
    let date_roles = [Role::Time, Role::Year, Role::Month, Role::Day];
    let mut roles = given.clone();
    let dates = date_columns(table, numbers, given).unwrap_or_default();
    add_if_consistent(&mut roles, dates);
    let date = Vec::from_iter(date_roles.iter().filter_map(|r| roles.get(r).copied()));
    if roles.contains_key(&Role::Time) || roles.contains_key(&Role::Day) {
        let clock = clock_columns(table, numbers, &date);
        add_if_consistent(&mut roles, clock);
    }
    roles
}

/// Adds some roles that were `found`, unless any of them contradicts those that are known.
fn add_if_consistent(roles: &mut Roles, found: Roles) {
    let agrees = |(role, column): (&Role, &usize)| match roles.get(role) {
        Some(known) => known == column,
        None => roles.values().all(|known| known != column),
    };
    if found.iter().all(agrees) {
        roles.extend(found);
    }
}

/// Finds the columns of the date, or else that of the year. The first that fit count.
fn date_columns(table: &Table, numbers: &NumberColumns, given: &Roles) -> Option<Roles> {
    if given.contains_key(&Role::Time) {
        return None;
    }
    let mut columns = 0..table.labels.len();
    let years: Vec<usize> = match given.get(&Role::Year) {
        Some(&year) => vec![year],
        None => Vec::from_iter(
            columns
                .clone()
                .filter(|&c| numbers.is_whole_within(c, YEARS)),
        ),
    };
    let split = years.iter().find_map(|&year| days_beside(numbers, year));
    let whole = columns.find(|&column| holds_stamps(table, column));
    let is_whole_first = |column: &usize| split.iter().flatten().all(|(_, part)| column < part);
    match whole.filter(is_whole_first) {
        Some(column) if !given.contains_key(&Role::Year) => Some([(Role::Time, column)].into()),
        _ if split.is_some() => split,
        _ => {
            let varies = |&&year: &&usize| count_different(table, year) > 1;
            let &year = years.iter().find(varies).or(years.first())?;
            let mut roles = Roles::from([(Role::Year, year)]);
            if is_month(numbers, year + 1) && numbers.runs_within(year + 1, &[year]) {
                roles.insert(Role::Month, year + 1);
            }
            Some(roles)
        }
    }
}

/// Tells whether a column holds dates or Unix times. A station's number may look like either, but
/// does not keep changing.
fn holds_stamps(table: &Table, column: usize) -> bool {
    let cells: Vec<&str> = table.sampled(column).collect();
    let counts: Vec<f64> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    let are_unix_times = TimeCount::shown_by(&cells).is_some()
        && counts.first().is_some_and(|&first| first > LEAST_UNIX_TIME)
        && counts.is_sorted_by(|a, b| a < b);
    let may_be_identifiers = !counts.is_empty() && count_different(table, column) <= 2;
    (table.holds_dates(column) || are_unix_times) && !may_be_identifiers
}

/// Finds the month and the day beside a column of years, or else the day of the year after it.
fn days_beside(numbers: &NumberColumns, year: usize) -> Option<Roles> {
    for offsets in MONTH_AND_DAY {
        if let [Some(month), Some(day)] = offsets.map(|offset| year.checked_add_signed(offset))
            && is_month(numbers, month)
            && numbers.is_whole_within(day, 1.0..=31.0)
            && numbers.largest(day) >= 28.0
            && numbers.runs_within(day, &[year, month])
        {
            return Some([(Role::Year, year), (Role::Month, month), (Role::Day, day)].into());
        }
    }
    let day = year + 1;
    let is_day_of_year = numbers.is_whole_within(day, 1.0..=366.0)
        && numbers.largest(day) > 31.0
        && numbers.runs_within(day, &[year]);
    is_day_of_year.then(|| [(Role::Year, year), (Role::Day, day)].into())
}

/// Tells whether a column has only the numbers of months.
fn is_month(numbers: &NumberColumns, column: usize) -> bool {
    numbers.is_whole_within(column, 1.0..=12.0)
}

/// Finds the time of day, or the hour and the minute, just after the columns of a `date` that
/// repeats.
fn clock_columns(table: &Table, numbers: &NumberColumns, date: &[usize]) -> Roles {
    let mut roles = Roles::new();
    let hour = date.iter().max().map_or(0, |last| last + 1);
    if hour >= table.labels.len() || !repeats(table, date) || !holds_hours(table, numbers, hour) {
        return roles;
    }
    roles.insert(Role::Hour, hour);
    let minute = hour + 1;
    if numbers.is_whole_within(hour, 0.0..=24.0)
        && numbers.is_whole_within(minute, 0.0..=59.0)
        && numbers.largest(minute) >= 30.0
        && numbers.runs_within(minute, &[date, &[hour]].concat())
        && repeats(table, &[date, &[hour]].concat())
    {
        roles.insert(Role::Minute, minute);
    }
    roles
}

/// Tells whether a column holds times of day, and not small numbers of another kind.
fn holds_hours(table: &Table, numbers: &NumberColumns, column: usize) -> bool {
    let is_clock = |cell: &&str| cell.contains(':') && TimeOfDay::parse(cell.as_bytes()).is_some();
    let is_written_so = 2 * table.sampled(column).filter(is_clock).count() > table.sample.len();
    let has_most_hours = numbers.is_whole_within(column, 0.0..=2400.0)
        && count_different(table, column) >= LEAST_HOURS
        && numbers.runs_within(column, &[column - 1])
        && (numbers.largest(column) <= 24.0 || numbers.largest(column) >= 2300.0);
    is_written_so || has_most_hours || table.runs_through_the_day(column)
}

/// Tells whether a quarter of the sampled rows have the same cells in some columns as the row before.
fn repeats(table: &Table, columns: &[usize]) -> bool {
    let is_same = |pair: &&[Vec<String>]| columns.iter().all(|&c| pair[0][c] == pair[1][c]);
    4 * table.sample.windows(2).filter(is_same).count() >= table.sample.len()
}

/// Counts the different cells of a column in the sample.
pub(super) fn count_different(table: &Table, column: usize) -> usize {
    BTreeSet::from_iter(table.sampled(column)).len()
}
