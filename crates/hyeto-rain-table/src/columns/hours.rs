//! Finding a column of hours, of minutes, or of the days of the month, by its values.

use std::collections::BTreeSet;

use hyeto_table::TimeOfDay;

use crate::labelled::Table;
use crate::options::Role;

/// The seconds in a day.
const DAY_SECONDS: i64 = 86_400;
/// Fewer numbers than this that divide a day evenly may do so by chance, as stations 1 and 13 do.
const LEAST_TIMES: usize = 4;

impl Table {
    /// Gives the role of the hour to a column that runs through the day while the date stays the
    /// same, unless a heading names the hours. `date_columns` are those of the date.
    pub fn find_hours(&mut self, date_columns: &[usize]) {
        let has_same_date =
            |pair: &&[Vec<String>]| date_columns.iter().all(|&c| pair[0][c] == pair[1][c]);
        let repeats = self.sample.windows(2).filter(has_same_date).count();
        if self.column(Role::Hour).is_some() || 2 * repeats < self.sample.len() {
            return;
        }
        let station = self.station_column();
        let is_free = |column: &usize| !date_columns.contains(column) && Some(*column) != station;
        let mut free = (0..self.labels.len()).filter(is_free);
        if let Some(column) = free.find(|&column| self.runs_through_the_day(column)) {
            self.give_role(Role::Hour, column, "runs through the hours of each day");
        }
    }

    /// Gives the role of the minute to the column after the hours, if it runs through each hour in even
    /// steps and no heading names the minutes.
    pub fn find_minutes(&mut self) {
        let after_hours = self.column(Role::Hour).map(|hour| hour + 1);
        let Some(column) = after_hours.filter(|&column| column < self.labels.len()) else {
            return;
        };
        let minute_in = |cell: &str| cell.parse().ok().filter(|minute| (0..60).contains(minute));
        let Some(minutes) = self
            .sampled(column)
            .map(minute_in)
            .collect::<Option<Vec<i64>>>()
        else {
            return;
        };
        let is_free = self.column(Role::Minute).is_none() && self.station_column() != Some(column);
        let has_whole_hours = minutes.contains(&0) && minutes.len() > LEAST_TIMES;
        let keeps_the_hour = |two: &&[Vec<String>]| two[0][column - 1] == two[1][column - 1];
        let hours_repeat =
            3 * self.sample.windows(2).filter(keeps_the_hour).count() > self.sample.len();
        if is_free
            && has_whole_hours
            && hours_repeat
            && !self.labels[column].is_rain()
            && go_round_evenly(&minutes, 60)
        {
            self.give_role(
                Role::Minute,
                column,
                "runs through the minutes of each hour",
            );
        }
    }

    /// Gives the role of the day to a column that runs through the days of each month, in a table
    /// that has years and months but names no days.
    pub fn find_days(&mut self) {
        let has_months = self.column(Role::Year).is_some() && self.column(Role::Month).is_some();
        if !has_months || self.column(Role::Day).is_some() {
            return;
        }
        if let Some(column) = (0..self.labels.len()).find(|&c| self.runs_through_the_month(c)) {
            self.give_role(Role::Day, column, "runs through the days of each month");
        }
    }

    /// Tells whether a column has every day of a month, mostly in order, and nothing else.
    fn runs_through_the_month(&self, column: usize) -> bool {
        let day_in = |cell: &str| cell.parse().ok().filter(|day| (1..=31).contains(day));
        let Some(mut days) = self
            .sampled(column)
            .map(day_in)
            .collect::<Option<Vec<u8>>>()
        else {
            return false;
        };
        days.dedup();
        let in_order = days
            .windows(2)
            .filter(|pair| pair[0].abs_diff(pair[1]) == 1);
        (1..=28).all(|day| days.contains(&day)) && 10 * in_order.count() >= 9 * days.len()
    }

    /// Tells whether a column's cells are times that divide the day evenly, and mostly follow one
    /// another in order.
    pub(crate) fn runs_through_the_day(&self, column: usize) -> bool {
        let seconds_in = |cell: &str| Some(TimeOfDay::parse(cell.as_bytes())?.seconds);
        let Some(times) = self
            .sampled(column)
            .map(seconds_in)
            .collect::<Option<Vec<i64>>>()
        else {
            return false;
        };
        BTreeSet::from_iter(&times).len() >= LEAST_TIMES && go_round_evenly(&times, DAY_SECONDS)
    }
}

/// Tells whether some numbers divide a cycle evenly, and mostly follow one another in order.
fn go_round_evenly(numbers: &[i64], cycle: i64) -> bool {
    let step = cycle / BTreeSet::from_iter(numbers).len().max(1) as i64;
    let changes = numbers
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).rem_euclid(cycle));
    let changes: Vec<i64> = changes.filter(|&change| change != 0).collect();
    let is_one_step = |&&change: &&i64| change == step || change == cycle - step;
    // One change in ten may be a gap in the record.
    !changes.is_empty() && 10 * changes.iter().filter(is_one_step).count() >= 9 * changes.len()
}
