//! Finding the columns of the year, the month, the day and the day of the year by their values alone.

use hyeto_base::time::{SECONDS_IN_A_DAY, midnight_of};

use crate::labelled::Table;
use crate::options::Role;

/// The roles of three neighbouring columns, in each usual order.
const ORDERS: [[Role; 3]; 3] = [
    [Role::Year, Role::Month, Role::Day],
    [Role::Day, Role::Month, Role::Year],
    [Role::Month, Role::Day, Role::Year],
];
/// The date must change this many times to show that it is one. It is hyeto's own choice.
const LEAST_CHANGES: usize = 3;
/// The numbers that are taken for years. They are hyeto's own choice.
const YEARS: std::ops::RangeInclusive<i64> = 1700..=2200;

impl Table {
    /// Gives the roles of year, month and day to three neighbouring columns whose numbers run through
    /// the calendar, if just one choice does so. It is for a table whose headings name no date.
    pub fn find_date_parts(&mut self) {
        let mut found = Vec::new();
        for first in 0..self.labels.len().saturating_sub(2) {
            for order in ORDERS {
                if self.runs_through_the_calendar(first, order) {
                    found.push((first, order));
                }
            }
        }
        let [(first, order)] = found[..] else {
            return;
        };
        for (column, role) in (first..).zip(order) {
            if self.column(role) != Some(column) {
                self.give_role(
                    role,
                    column,
                    "follows the calendar with the columns beside it",
                );
            }
        }
    }

    /// Finds the column after that of the years if it counts the days of each year, and passes 31.
    pub fn day_of_year_after(&self, year: usize) -> Option<usize> {
        let column = year + 1;
        if column == self.labels.len() || self.station_column() == Some(column) {
            return None;
        }
        let day_in = |cells: &Vec<String>| {
            cells[column]
                .parse::<i64>()
                .ok()
                .filter(|day| (1..=366).contains(day))
        };
        let date_in = |cells: &Vec<String>| {
            let new_year = midnight_of(cells[year].parse().ok()?, 1, 1)?;
            Some(new_year + (day_in(cells)? - 1) * SECONDS_IN_A_DAY)
        };
        // The numbers of stations in a table of maxima also rise by one, but not up to the year's end.
        let turns_early = |two: &[Vec<String>]| {
            let last_day = day_in(&two[0]).max(day_in(&two[1]));
            two[0][year] != two[1][year] && last_day < Some(365)
        };
        let turns = self
            .sample
            .windows(2)
            .filter(|two| two[0][year] != two[1][year])
            .count();
        let is_day = self.sample.iter().any(|cells| day_in(cells) > Some(31))
            && 2 * self
                .sample
                .windows(2)
                .filter(|two| turns_early(two))
                .count()
                <= turns
            && self.runs_day_by_day(date_in);
        is_day.then_some(column)
    }

    /// Tells whether three columns from `first` on give dates in this order, which mostly change by
    /// one day.
    fn runs_through_the_calendar(&self, first: usize, order: [Role; 3]) -> bool {
        let date_in = |cells: &Vec<String>| {
            let part = |role: Role| {
                let place = order.iter().position(|&other| other == role)?;
                cells[first + place].parse::<i64>().ok()
            };
            let year = part(Role::Year).filter(|year| YEARS.contains(year))?;
            midnight_of(year, part(Role::Month)?, part(Role::Day)?)
        };
        self.runs_day_by_day(date_in)
    }

    /// Tells whether the sampled rows have dates, in seconds, which mostly change by one day.
    fn runs_day_by_day(&self, date_in: impl Fn(&Vec<String>) -> Option<i64> + Copy) -> bool {
        if self.sample.first().and_then(date_in).is_none() {
            return false;
        }
        let mut dates: Vec<i64> = self.sample.iter().filter_map(date_in).collect();
        // One row in ten may be a remark, and one change in ten a gap in the record.
        let are_dates = 10 * dates.len() >= 9 * self.sample.len();
        dates.dedup();
        let changes = dates.len() - 1;
        let by_one_day = dates
            .windows(2)
            .filter(|two| (two[1] - two[0]).abs() == SECONDS_IN_A_DAY);
        are_dates && changes >= LEAST_CHANGES && 10 * by_one_day.count() >= 9 * changes
    }
}
