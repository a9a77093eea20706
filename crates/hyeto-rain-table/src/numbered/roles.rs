//! Giving numbered columns their roles: first the time, then the station, the rain and its flags.

use hyeto_base::{Error, NoticeKind, listed, message, setting};

use super::numbers::NumberColumns;
use super::time::{self, Roles, count_different};
use crate::labelled::Table;
use crate::options::Role;
use crate::roles::synonyms;

/// A smaller number that is the same in every row may be a logger's code for the kind of row, which
/// different stations share. The limit is hyeto's own choice.
const LEAST_STATION_NUMBER: u64 = 1000;
/// A column of flags has at most this many different ones. The limit is hyeto's own choice.
const MOST_FLAGS: usize = 6;

impl Table {
    /// Gives their roles to the columns that the user has named, and to those of the time.
    pub fn find_numbered_time(&mut self) -> Result<(), Error> {
        let asked = Vec::from_iter(self.options.column.keys().copied());
        self.require_chosen(&asked)?;
        let column_of = |&role: &Role| Some((role, self.chosen(role)?));
        let mut given: Roles = asked.iter().filter_map(column_of).collect();
        given.extend(self.station_column().map(|column| (Role::Station, column)));
        let roles = time::find(self, &NumberColumns::of(self), &given);
        if !roles.contains_key(&Role::Time) && !roles.contains_key(&Role::Year) {
            return Err(self.locate(has_no_time()));
        }
        for (&role, &column) in &roles {
            let is_day_of_year = role == Role::Day && !roles.contains_key(&Role::Month);
            match synonyms(role).first() {
                _ if is_day_of_year => self.call(column, "doy"),
                Some(name) => self.call(column, name),
                None => self.call(column, "value"),
            }
            self.findings.roles.insert(role, column);
        }
        Ok(())
    }

    /// Finds the rain once the time is known, and tells the user how the columns were read.
    /// `years` is how long the rows last on average, if they have dates.
    pub fn find_numbered_rain(&mut self, years: Option<f64>) -> Result<(), Error> {
        if self.station_column().is_none()
            && let Some(column) = self.leading_identifier()
        {
            self.findings.roles.insert(Role::Station, column);
        }
        let rain = match self.chosen(Role::Value) {
            Some(chosen) => Some(chosen),
            None => self.rain_by_values(years)?,
        };
        if let Some(rain) = rain {
            self.call(rain, "value");
            self.findings.roles.insert(Role::Value, rain);
            let heading = self.labels[rain].text.clone();
            self.options.column.insert(Role::Value, heading);
            if self.may_hold_flags(rain + 1) {
                self.call(rain + 1, "flag");
            }
        }
        let mut roles = Vec::from_iter(&self.findings.roles);
        roles.sort_by_key(|&(_, column)| column);
        let in_words = |(role, column): (&Role, &usize)| format!("{role}={}", column + 1);
        let note = message!(
            "The table has no header, and its columns were read as {roles}",
            roles = listed(roles.into_iter().map(in_words))
        );
        let origin = self.origin().clone();
        let notices = &mut self.findings.notices;
        notices.note(NoticeKind::Assumed, note).about(origin);
        Ok(())
    }

    /// Gives a column a usual name, and leaves it its number as its heading.
    fn call(&mut self, column: usize, name: &str) {
        self.labels[column].name = name.to_owned();
        self.labels[column].key = name.to_owned();
    }

    /// Finds a column before the time that has a name or a long number, and seldom changes.
    fn leading_identifier(&self) -> Option<usize> {
        let is_identifier = |cell: &str| match cell.parse::<u64>() {
            Ok(number) => number >= LEAST_STATION_NUMBER,
            Err(_) => cell.contains(char::is_alphabetic),
        };
        let first_with_role = *self.findings.roles.values().min()?;
        let columns = (0..first_with_role).filter(|&column| {
            let changes = self.sample.windows(2);
            let changes = changes.filter(|pair| pair[0][column] != pair[1][column]);
            self.sample.iter().all(|row| is_identifier(&row[column]))
                && 100 * changes.count() <= self.sample.len()
        });
        // Several stations may share the name of their town, but not a code.
        let has_digits = |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit());
        columns.min_by_key(|&column| !self.sampled(column).all(has_digits))
    }

    /// Tells whether a column without a role has a few single digits or letters, and not always the
    /// same.
    fn may_hold_flags(&self, column: usize) -> bool {
        if column >= self.labels.len() || self.has_role_by_values(column) {
            return false;
        }
        let different = count_different(self, column);
        let is_partly_empty = self.sampled(column).count() < self.sample.len();
        let is_short = |cell: &str| cell.len() == 1;
        (2..=MOST_FLAGS).contains(&(different + usize::from(is_partly_empty)))
            && self.sampled(column).all(is_short)
    }
}

/// Makes the error for a table without a header in which no time was found.
fn has_no_time() -> Error {
    Error::foreign("has no header row, and no column that is surely a date or a year").with_remedy(
        message!(
            "Give the columns by number, counted from 1, as in {time}, or {year} and likewise \
             month, day and hour. Or add a first row that names them, such as date,rain_mm",
            time = setting("column").to("time=1"),
            year = setting("column").to("year=1")
        ),
    )
}
