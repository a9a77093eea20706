//! A record laid out in days and hydrological years, with how much of each it covers.
//!
//! A step is the interval between two readings. Coverage is the share of the expected steps that
//! were measured. Some gauges are read for only part of each year. The rest of the year is their
//! off season, in which no steps are expected.

use std::ops::Range;

use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use jiff::civil::Date;

use crate::reading::{total_units, units_to_mm};
use crate::record::Record;
use crate::season::Season;
use crate::year_start::YearStart;

/// A total of a year or a month is complete with this share of its steps measured.
pub(crate) const COMPLETE_COVERAGE: f64 = 0.9;
/// A stretch of at least this many days that is hardly ever read is an off season, and does not
/// count as missing. This limit and the next two are hyeto's own choices.
const SHORTEST_OFF_SEASON: usize = 28;
/// A stretch is in season if it has a reading in this many years, which show what its rain is like.
const YEARS_TO_BE_IN_SEASON: usize = 3;
/// In a short record, a reading in one year in this many is enough.
const YEARS_PER_YEAR_IN_SEASON: usize = 5;
/// The days in a leap year, which has every day that any year has.
const DAYS_IN_A_LEAP_YEAR: usize = 366;
/// The days that come before each month in a leap year.
const DAYS_BEFORE_MONTH: [usize; 12] = [0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335];
/// A record must be longer than two years to show an off season, by skipping the same days twice.
const HOURS_TO_SHOW_A_SEASON: i64 = 2 * 366 * 24;

/// The steps that begin on one day.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Day {
    /// The day's date.
    pub date: Date,
    /// How many steps should have been measured, which is none out of season.
    pub expected: u32,
    /// How many were measured.
    pub measured: u32,
    /// The rain of the measured steps.
    pub depth_mm: f64,
}

impl Day {
    /// Sums up the steps of a record that begin on a date, given their indices.
    fn from_steps(record: &Record, date: Date, steps: Range<i64>) -> Self {
        let readings = record.between(steps.start, steps.end);
        let measured = readings.iter().filter(|reading| reading.is_measured());
        Self {
            date,
            expected: (steps.end - steps.start) as u32,
            measured: measured.count() as u32,
            depth_mm: units_to_mm(total_units(readings)),
        }
    }

    /// Numbers the day's month from 0 to 11.
    pub fn month_index(&self) -> usize {
        self.date.month() as usize - 1
    }

    /// Counts the expected steps that were measured, which leaves out a reading out of season.
    pub fn measured_in_season(&self) -> u32 {
        self.measured.min(self.expected)
    }

    /// Numbers the day from 0 to 365, so that a month and day have the same number in every year.
    fn index_in_leap_year(&self) -> usize {
        DAYS_BEFORE_MONTH[self.month_index()] + self.date.day() as usize - 1
    }
}

/// Gives the share of the steps expected on these days that were measured.
pub(crate) fn coverage(days: &[Day]) -> f64 {
    let measured: f64 = days
        .iter()
        .map(|day| f64::from(day.measured_in_season()))
        .sum();
    let expected: f64 = days.iter().map(|day| f64::from(day.expected)).sum();
    measured / expected.max(1.0)
}

/// One hydrological year of a record.
pub(crate) struct Year {
    /// The calendar year in which it begins.
    pub number: i16,
    /// The indices of its days in [`Calendar::days`].
    pub days: Range<usize>,
    /// The indices of its steps in the record. They may reach beyond the record.
    pub steps: Range<i64>,
    /// The share of its expected steps that were measured.
    pub coverage: f64,
}

/// A record laid out over whole hydrological years, from its first measurement to its last.
#[derive(Default)]
pub(crate) struct Calendar {
    /// Every day of those years.
    pub days: Vec<Day>,
    /// The years, in order.
    pub years: Vec<Year>,
    /// The months in which the gauge is read, unless that is all year.
    pub season: Option<Season>,
}

impl Calendar {
    /// Divides a record into days and years. A record without any measurement gives an empty
    /// calendar.
    pub fn new(record: &Record, year_start: YearStart) -> Self {
        let mut calendar = Self::default();
        let Some(measured) = record.measured_steps() else {
            return calendar;
        };
        let first = record.time_at(*measured.start()).date();
        let last = record.time_at(*measured.end()).date();
        for number in year_start.year_of(first)..=year_start.year_of(last) {
            calendar.add_year(record, number, year_start);
        }
        if last.duration_since(first).as_hours() > HOURS_TO_SHOW_A_SEASON {
            calendar.excuse_off_season();
        }
        for year in &mut calendar.years {
            year.coverage = coverage(&calendar.days[year.days.clone()]);
        }
        calendar
    }

    /// Adds a year and its days. Its coverage is left at 0 until the off season is known.
    fn add_year(&mut self, record: &Record, number: i16, year_start: YearStart) {
        let next_year = year_start.first_day(number + 1);
        let mut date = year_start.first_day(number);
        let mut time = midnight(date);
        let first_day = self.days.len();
        let first_step = record.index_at(time);
        let mut day_first_step = first_step;
        while date < next_year {
            time += SECONDS_IN_A_DAY;
            let day_end_step = record.index_at(time);
            self.days
                .push(Day::from_steps(record, date, day_first_step..day_end_step));
            day_first_step = day_end_step;
            date = date.tomorrow().unwrap_or(next_year);
        }
        self.years.push(Year {
            number,
            days: first_day..self.days.len(),
            steps: first_step..day_first_step,
            coverage: 0.0,
        });
    }

    /// Sets the expected steps of each off-season day to 0, so that it does not count as missing.
    fn excuse_off_season(&mut self) {
        let is_off_season = self.off_season();
        for day in &mut self.days {
            if is_off_season[day.index_in_leap_year()] {
                day.expected = 0;
            }
        }
        self.season = season_without(&is_off_season);
    }

    /// Tells of each day of the year whether it lies in a long stretch that is hardly ever read.
    fn off_season(&self) -> [bool; DAYS_IN_A_LEAP_YEAR] {
        let read_years = self.years.iter().filter_map(|year| self.days_read_in(year));
        let read_years: Vec<_> = read_years.collect();
        let years_needed = read_years.len().div_ceil(YEARS_PER_YEAR_IN_SEASON);
        let years_needed = years_needed.min(YEARS_TO_BE_IN_SEASON);
        let mut is_off_season = [false; DAYS_IN_A_LEAP_YEAR];
        for start in 0..DAYS_IN_A_LEAP_YEAR {
            let stretch = (start..start + SHORTEST_OFF_SEASON).map(|day| day % DAYS_IN_A_LEAP_YEAR);
            let with_reading = read_years
                .iter()
                .filter(|is_read| stretch.clone().any(|day| is_read[day]));
            if with_reading.take(years_needed).count() < years_needed {
                for day in stretch {
                    is_off_season[day] = true;
                }
            }
        }
        is_off_season
    }

    /// Tells of each day of a year whether it has a reading, or gives None if none has.
    fn days_read_in(&self, year: &Year) -> Option<[bool; DAYS_IN_A_LEAP_YEAR]> {
        let mut is_read = [false; DAYS_IN_A_LEAP_YEAR];
        for day in &self.days[year.days.clone()] {
            is_read[day.index_in_leap_year()] = day.measured > 0;
        }
        is_read.contains(&true).then_some(is_read)
    }
}

/// Names the months in which a gauge is read, given the days on which it is not. A month is left
/// out if two weeks of it are out of season, so that any off season takes at least one.
fn season_without(is_off_season: &[bool; DAYS_IN_A_LEAP_YEAR]) -> Option<Season> {
    Season::of_months(std::array::from_fn(|month| {
        let end = DAYS_BEFORE_MONTH.get(month + 1);
        let days = DAYS_BEFORE_MONTH[month]..*end.unwrap_or(&DAYS_IN_A_LEAP_YEAR);
        let days_off = days.filter(|&day| is_off_season[day]).count();
        days_off < SHORTEST_OFF_SEASON / 2
    }))
}

/// Divides days that follow each other into their months.
pub(crate) fn months_of(days: &[Day]) -> impl Iterator<Item = &[Day]> {
    days.chunk_by(|a, b| a.date.month() == b.date.month())
}
