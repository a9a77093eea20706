//! Daily, monthly and annual totals of a record.

use jiff::civil::Date;

pub use crate::averages::mean;
use crate::calendar::{COMPLETE_COVERAGE, Calendar, Day, coverage, months_of};

/// The rain of one complete year, over the season in which the gauge is read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AnnualTotal {
    /// The hydrological year.
    pub year: i16,
    /// Its rain.
    pub total_mm: f64,
}

/// The day on which a year had the most rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WettestDay {
    /// The hydrological year.
    pub year: i16,
    /// The day's index in [`Climate::daily_mm`].
    pub day: usize,
}

/// The daily, monthly and annual totals of a record.
///
/// A month or a year counts only if it is complete, which means that at least 90% of its steps were
/// measured. Its total is divided by the measured share (its coverage), so that missing steps are
/// not taken as dry.
#[derive(Debug, Clone, PartialEq)]
pub struct Climate {
    /// The day of the first element of `daily_mm`.
    pub first_day: Date,
    /// The rain measured on each day, or None if no step of it was measured.
    pub daily_mm: Vec<Option<f32>>,
    /// The wettest day of each year that has a measurement.
    pub wettest: Vec<WettestDay>,
    /// The mean total of each month, from January.
    pub monthly_mm: [Option<f64>; 12],
    /// The total of each complete year.
    pub annual_totals: Vec<AnnualTotal>,
}

impl Climate {
    /// Sums up a record's days. A record without any measurement has no climate.
    pub(crate) fn new(calendar: &Calendar) -> Option<Self> {
        let measured_mm = |day: &Day| (day.measured > 0).then_some(day.depth_mm as f32);
        Some(Self {
            first_day: calendar.days.first()?.date,
            daily_mm: calendar.days.iter().map(measured_mm).collect(),
            wettest: wettest_days(calendar),
            monthly_mm: monthly_means(&calendar.days),
            annual_totals: annual_totals(calendar),
        })
    }

    /// Gives the mean total of the complete years, or None if no year is complete.
    pub fn mean_annual_mm(&self) -> Option<f64> {
        mean(self.annual_totals.iter().map(|annual| annual.total_mm))
    }
}

/// Gives the total of each complete year.
pub(crate) fn annual_totals(calendar: &Calendar) -> Vec<AnnualTotal> {
    let mut totals = Vec::new();
    for year in &calendar.years {
        if let Some(total_mm) = complete_total(&calendar.days[year.days.clone()]) {
            let year = year.number;
            totals.push(AnnualTotal { year, total_mm });
        }
    }
    totals
}

/// Gives the rain of some days divided by their coverage, or None if they are not complete.
fn complete_total(days: &[Day]) -> Option<f64> {
    let coverage = coverage(days);
    if coverage < COMPLETE_COVERAGE {
        return None;
    }
    let measured_mm: f64 = days.iter().map(|day| day.depth_mm).sum();
    Some(measured_mm / coverage)
}

/// Gives the mean total of each month from January, over the years in which it is complete.
fn monthly_means(days: &[Day]) -> [Option<f64>; 12] {
    let mut totals: [Vec<f64>; 12] = Default::default();
    for month in months_of(days) {
        if let Some(total) = complete_total(month) {
            totals[month[0].month_index()].push(total);
        }
    }
    totals.map(mean)
}

/// Finds the wettest measured day of each year. Of equally wet days, it takes the last.
fn wettest_days(calendar: &Calendar) -> Vec<WettestDay> {
    let days = &calendar.days;
    let mut wettest = Vec::new();
    for year in &calendar.years {
        let measured = year.days.clone().filter(|&day| days[day].measured > 0);
        if let Some(day) = measured.max_by(|&a, &b| days[a].depth_mm.total_cmp(&days[b].depth_mm)) {
            let year = year.number;
            wettest.push(WettestDay { year, day });
        }
    }
    wettest
}
