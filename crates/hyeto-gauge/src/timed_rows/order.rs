//! Sorting rows by time and dropping copies, or finding out why that is not safe.
//!
//! A "setback" is a row whose time is not after that of the row before. The limits in this file are
//! hyeto's own rules of thumb.

use std::fmt::Display;

use hyeto_base::{Error, NoticeKind, Notices, counted, message, setting};

use super::rows::{
    DAY, HOUR, TimedRows, is_in_season_of_clock_changes, most_common, time_in_words,
};
use super::wet_lists::lacks_dry_steps;
use crate::reading::Reading;

/// With more setbacks than this, a file is in some other order, and no single row is suspected.
const MOST_MISTYPED_TIMES: usize = 20;
/// Rows are suspected of being of several stations if at least this many repeat a time.
const LEAST_REPEATS_OF_STATIONS: usize = 3;

impl TimedRows {
    /// Sorts the rows from oldest to newest, and keeps one of the rows that share a time.
    ///
    /// It is an error if such rows differ, or if sorting would hide a mistyped date or lose rain.
    /// `knows_summer_time` tells whether the times have been corrected for summer time.
    pub(super) fn put_in_order(
        &mut self,
        knows_summer_time: bool,
        table: impl Display,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        if self.gaps().map(i64::signum).sum::<i64>() < 0 {
            self.keep(&Vec::from_iter((0..self.times.len()).rev()));
        }
        let is_setback = |&index: &usize| self.times[index] <= self.times[index - 1];
        let setbacks: Vec<usize> = (1..self.times.len()).filter(is_setback).collect();
        if setbacks.is_empty() {
            return Ok(());
        }
        let step = most_common(self.gaps().filter(|&gap| gap > 0));
        self.refuse_tips(&setbacks)?;
        if !knows_summer_time {
            self.refuse_summer_time(&setbacks, step)?;
        }
        if setbacks.len() <= MOST_MISTYPED_TIMES {
            self.refuse_mistyped_times(&setbacks, step)?;
        }
        let kept = self.merge_copies(&setbacks)?;
        let copies = self.times.len() - kept.len();
        if copies > 0 {
            notices
                .note(
                    NoticeKind::LeftOut,
                    "Rows that repeat an earlier time and value were read once",
                )
                .about_with(&table, message!("{rows}", rows = counted(copies, "row")));
        }
        if !kept.is_sorted() {
            notices
                .note(NoticeKind::Adjusted, "The rows were sorted by time")
                .about(&table);
        }
        self.keep(&kept);
        Ok(())
    }

    /// Refuses a list of rain alone in which a few neighbouring rows share a time. They are more
    /// likely two tips of a bucket than one row twice.
    fn refuse_tips(&self, setbacks: &[usize]) -> Result<(), Error> {
        let repeats_rain = |&&index: &&usize| {
            let is_same_rain = |column: &Vec<Reading>| {
                column[index] == column[index - 1] && column[index].known_units() > 0
            };
            self.times[index] == self.times[index - 1] && self.columns.iter().any(is_same_rain)
        };
        let Some(&index) = setbacks.iter().find(repeats_rain) else {
            return Ok(());
        };
        if !self.columns.iter().all(|column| lacks_dry_steps(column)) {
            return Ok(());
        }
        let error =
            Error::ambiguous("the time repeats that of the row before, and hardly a row is dry")
                .with_remedy(message!(
                    "If each row is a tip of the bucket, add {tips}. Otherwise keep one of the two",
                    tips = setting("values").to("tips")
                ));
        Err(error.at_row(self.lines[index]))
    }

    /// Refuses a clock that goes back by one hour on a night of spring or autumn, if most setbacks
    /// are such.
    fn refuse_summer_time(&self, setbacks: &[usize], step: i64) -> Result<(), Error> {
        let is_clock_change = |&&index: &&usize| {
            let time = self.times[index];
            let is_at_night = (time + HOUR).rem_euclid(DAY) <= 4 * HOUR;
            let is_an_hour_back = (self.times[index - 1] + step - time - HOUR).abs() < step / 2;
            step <= HOUR && is_at_night && is_an_hour_back && is_in_season_of_clock_changes(time)
        };
        let changes: Vec<&usize> = setbacks.iter().filter(is_clock_change).collect();
        if 2 * changes.len() < setbacks.len() {
            return Ok(());
        }
        let index = *changes[0];
        let error = Error::ambiguous(message!(
            "the hour at {time} repeats, as it does when summer time ends",
            time = time_in_words(self.times[index])
        ))
        .with_remedy(message!(
            "Give the clock's {timezone}, such as Europe/Berlin or America/Chicago",
            timezone = setting("timezone")
        ));
        Err(error.at_row(self.lines[index]))
    }

    /// Refuses rows that lie apart from their neighbours, where those leave just the room for them.
    fn refuse_mistyped_times(&self, setbacks: &[usize], step: i64) -> Result<(), Error> {
        let times = &self.times;
        // Tells whether the rows between two others would fit between them, where no row is.
        let leaves_room = |before: usize, after: usize| {
            let needed = times[after - 1] - times[before + 1] + 2 * step;
            let is_between = |&time: &i64| times[before] < time && time < times[after];
            times[after] - times[before] >= needed && !times.iter().any(is_between)
        };
        let mut lines = Vec::new();
        for &index in setbacks
            .iter()
            .filter(|&&index| times[index] < times[index - 1])
        {
            let resumes = (index..times.len()).find(|&later| times[later] > times[index - 1]);
            let left_off = (0..index).rfind(|&earlier| times[earlier] < times[index]);
            if resumes.is_some_and(|after| leaves_room(index - 1, after)) {
                lines.push(self.lines[index]);
            } else if let Some(before) = left_off.filter(|&before| leaves_room(before, index)) {
                lines.push(self.lines[before + 1]);
            }
        }
        let Some(&first) = lines.first() else {
            return Ok(());
        };
        let cause = "the time is out of order, and no row fills its place, so it seems mistyped";
        let rows = hyeto_base::listed(&lines);
        let remedy = message!(
            "Correct the time in row {rows}, or move the row if it is right",
            rows
        );
        Err(Error::invalid(cause).with_remedy(remedy).at_row(first))
    }

    /// Lists the first row of each time, in order of time. A missing reading in it is filled from a
    /// later row of that time. It is an error if such rows have different readings.
    fn merge_copies(&mut self, setbacks: &[usize]) -> Result<Vec<usize>, Error> {
        let mut sorted: Vec<usize> = (0..self.times.len()).collect();
        sorted.sort_by_key(|&index| self.times[index]);
        let mut kept: Vec<usize> = Vec::new();
        let mut conflicts = Vec::new();
        for index in sorted {
            let Some(&first) = kept
                .last()
                .filter(|&&last| self.times[last] == self.times[index])
            else {
                kept.push(index);
                continue;
            };
            let mut differs = false;
            for column in &mut self.columns {
                if !column[first].is_measured() {
                    column[first] = column[index];
                }
                differs |= column[index].is_measured() && column[index] != column[first];
            }
            if differs {
                conflicts.push(index);
            }
        }
        match conflicts.iter().min() {
            None => Ok(kept),
            Some(&first) => {
                let error = self.conflict_error(first, conflicts.len(), kept.len());
                // Only the line of a setback is sure, since rows of other stations may lie between.
                let setback = setbacks.iter().rfind(|&&setback| setback <= first);
                Err(error.at_row(self.lines[*setback.unwrap_or(&first)]))
            }
        }
    }

    /// Makes the error for rows that repeat a time with other values, of which `first` is the index
    /// of the first. The remedy depends on how many of the `different_times` repeat.
    fn conflict_error(&self, first: usize, conflicts: usize, different_times: usize) -> Error {
        let cause = message!(
            "the time repeats with other values in {rows}, first at {time}",
            rows = counted(conflicts, "row"),
            time = time_in_words(self.times[first])
        );
        let repeats = self.times.len() - different_times;
        if repeats < LEAST_REPEATS_OF_STATIONS || 4 * repeats < different_times {
            return Error::invalid(cause).with_remedy("Keep the right row of each time");
        }
        let station = setting("column").to("station=NAME");
        let hour = setting("column").to("hour=NAME");
        let remedy = if self.are_dates_alone() && self.times.is_sorted() {
            message!(
                "If a column tells the rows of a day apart, name it with {station} or {hour}",
                station,
                hour
            )
        } else if self.lacks_afternoons() {
            "No time is after 12:59, so add AM and PM, or write the hours from 0 to 23".into()
        } else {
            message!(
                "If the rows are of several stations, name their column with {station}. Otherwise keep one row of each time",
                station
            )
        };
        Error::ambiguous(cause).with_remedy(remedy)
    }

    /// Tells whether all times are from 01:00 to 12:59 and reach noon, as on a 12-hour clock.
    fn lacks_afternoons(&self) -> bool {
        let mut hours = self.times.iter().map(|time| time.rem_euclid(DAY) / HOUR);
        hours.clone().any(|hour| hour == 1) && hours.all(|hour| (1..=12).contains(&hour))
    }
}
