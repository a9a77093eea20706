//! Finding a column of hours by its values.

use std::collections::BTreeSet;

use hyeto_base::{NoticeKind, message, quoted};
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
            self.findings.roles.insert(Role::Hour, column);
            let note = message!(
                "{heading} runs through the hours of each day, so it was read as the time of day",
                heading = quoted(&self.labels[column].text)
            );
            let origin = self.origin().clone();
            self.findings
                .notices
                .note(NoticeKind::Assumed, note)
                .about(origin);
        }
    }

    /// Tells whether a column's cells are times that divide the day evenly, and mostly follow one
    /// another in order.
    fn runs_through_the_day(&self, column: usize) -> bool {
        let seconds_in = |cell: &str| Some(TimeOfDay::parse(cell.as_bytes())?.seconds);
        let Some(times) = self
            .sampled(column)
            .map(seconds_in)
            .collect::<Option<Vec<i64>>>()
        else {
            return false;
        };
        let different = BTreeSet::from_iter(&times).len();
        if different < LEAST_TIMES {
            return false;
        }
        let step = DAY_SECONDS / different as i64;
        let changes = times
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).rem_euclid(DAY_SECONDS));
        let changes: Vec<i64> = changes.filter(|&change| change != 0).collect();
        let is_one_step = |&&change: &&i64| change == step || change == DAY_SECONDS - step;
        // One change in ten may be a gap in the record.
        10 * changes.iter().filter(is_one_step).count() >= 9 * changes.len()
    }
}
