//! The look of a gauge's rain: a few figures by which rain in millimetres can be told from rain in
//! another unit, and from what is not rain.

use std::ops::Range;

use hyeto_base::Duration;
use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};

use crate::averages::{median, sorted};
use crate::maxima::MaximaSeries;
use crate::reading::units_to_mm;
use crate::record::Record;
use crate::wet_steps::WetStep;

/// The days in an average year.
const DAYS_IN_A_YEAR: f64 = 365.25;
/// The resolution is a depth of which at least this share of the values are multiples. The rest may
/// have been filled in or corrected.
const ROUNDED_SHARE: f64 = 0.8;
/// The rounding is judged by about this many values, spread over the series.
const NUMBERS_JUDGED: usize = 500;
/// The median absolute deviation of a normal distribution, in standard deviations.
const MEDIAN_DEVIATION: f64 = 0.6745;
/// In a monsoon, the wettest month has this many times the wet days of the driest, or more.
const MONSOON_CONTRAST: f64 = 3.0;
/// In a monsoon that brings great depths, at least this share of the wettest month's days are wet.
const MONSOON_WET_SHARE: f64 = 0.75;
/// A month needs this many measured days to show how often it is wet.
const MOST_OF_A_MONTH_DAYS: f64 = 25.0;

/// A calendar day with rain.
#[derive(Debug, Clone, Copy)]
pub(super) struct RainyDay {
    /// The day, counted from the start of 1970.
    pub number: i64,
    /// Its rain.
    pub depth_mm: f64,
}

/// Adds up a record's wet steps by the calendar day on which they begin.
pub(super) fn rainy_days(record: &Record, wet: &[WetStep]) -> Vec<RainyDay> {
    let day_of = |step: &WetStep| record.seconds_at(step.index).div_euclid(SECONDS_IN_A_DAY);
    let mut days = Vec::new();
    for steps in wet.chunk_by(|a, b| day_of(a) == day_of(b)) {
        days.push(RainyDay {
            number: day_of(&steps[0]),
            depth_mm: units_to_mm(steps.iter().map(|step| step.units).sum()),
        });
    }
    days
}

/// Measures how much of a record was measured during some days, in days.
pub(super) fn measured_days(record: &Record, days: Range<i64>) -> f64 {
    let times = days.start * SECONDS_IN_A_DAY..days.end * SECONDS_IN_A_DAY;
    let readings = &record.readings[record.steps_during(times)];
    let measured = readings.iter().filter(|reading| reading.is_measured());
    measured.count() as f64 * record.step.hours() / Duration::DAY.hours()
}

/// Gives the days that a record touches, counted from the start of 1970.
pub(super) fn days_of(record: &Record) -> Range<i64> {
    let end = record.seconds_at(record.readings.len());
    record.start.div_euclid(SECONDS_IN_A_DAY)..end.div_euclid(SECONDS_IN_A_DAY) + 1
}

/// The look of a record's daily totals.
#[derive(Debug, Clone, Copy)]
pub(super) struct RecordLook {
    /// How many days were measured.
    pub measured_days: f64,
    /// How many of them had rain.
    pub wet_days: usize,
    /// The mean depth of those.
    pub wet_day_mm: f64,
    /// The daily depth that is reached about once a year. In a shorter record it is the largest.
    pub yearly_day_mm: f64,
    /// How many days of a year are notable: they have a twentieth of that depth, or more.
    pub notable_days_a_year: f64,
}

impl RecordLook {
    /// Sums up the rainy days among this many measured ones. None if there is no rain.
    pub fn new(days: &[RainyDay], measured_days: f64) -> Option<Self> {
        let mut depths_mm: Vec<f64> = days.iter().map(|day| day.depth_mm).collect();
        let last_index = depths_mm.len().checked_sub(1)?;
        let total_mm: f64 = depths_mm.iter().sum();
        let years = (measured_days / DAYS_IN_A_YEAR).round() as usize;
        let index_from_top = years.saturating_sub(1).min(last_index);
        depths_mm.select_nth_unstable_by(index_from_top, |a, b| b.total_cmp(a));
        let yearly_day_mm = depths_mm[index_from_top];
        let notable = depths_mm.iter().filter(|&&mm| mm >= yearly_day_mm / 20.0);
        Some(Self {
            measured_days,
            wet_days: days.len(),
            wet_day_mm: total_mm / days.len() as f64,
            yearly_day_mm,
            notable_days_a_year: notable.count() as f64 * DAYS_IN_A_YEAR / measured_days,
        })
    }

    /// Gives the share of the measured days that had rain.
    pub fn wet_share(&self) -> f64 {
        (self.wet_days as f64 / self.measured_days).min(1.0)
    }

    /// Gives the number of wet days in an average year.
    pub fn wet_days_a_year(&self) -> f64 {
        self.wet_share() * DAYS_IN_A_YEAR
    }

    /// Gives the rain of an average year.
    pub fn annual_mm(&self) -> f64 {
        self.wet_days_a_year() * self.wet_day_mm
    }
}

/// Tells whether a record has a season in which it rains nearly every day, and a dry one. Such a
/// record may truly have very large days.
pub(super) fn is_monsoon(record: &Record, days: &[RainyDay]) -> bool {
    let month_index = |day: i64| clock_time(day * SECONDS_IN_A_DAY).month() as usize - 1;
    let mut wet_by_month = [0.0; 12];
    for day in days {
        wet_by_month[month_index(day.number)] += 1.0;
    }
    let mut measured_by_month = [0.0; 12];
    for day in days_of(record) {
        measured_by_month[month_index(day)] += measured_days(record, day..day + 1);
    }
    let months = wet_by_month.into_iter().zip(measured_by_month);
    let measured_months = months.filter(|&(_, measured)| measured >= MOST_OF_A_MONTH_DAYS);
    let wet_shares = sorted(measured_months.map(|(wet, measured)| wet / measured));
    let [driest, .., wettest] = wet_shares[..] else {
        return false;
    };
    wettest >= MONSOON_WET_SHARE && wettest >= MONSOON_CONTRAST * driest
}

/// The look of one series of annual maxima.
#[derive(Debug, Clone, Copy)]
pub(super) struct MaximaLook {
    /// Their duration.
    pub duration: Duration,
    /// How many of them are above zero. The other figures are of those.
    pub years: usize,
    /// Their median.
    pub median_mm: f64,
    /// The standard deviation of their logarithms. It is 0.2 to 0.5 in most climates, more in
    /// deserts, and 0.1 to 0.3 for annual totals.
    pub spread: f64,
}

impl MaximaLook {
    /// Sums up a series. None if it has no rain.
    pub fn new(series: &MaximaSeries) -> Option<Self> {
        let rising_mm = sorted(series.wet_mm());
        let median_mm = median(&rising_mm)?;
        let squares = rising_mm.iter().map(|mm| (mm / median_mm).ln().powi(2));
        Some(Self {
            duration: series.duration,
            years: rising_mm.len(),
            median_mm,
            spread: (squares.sum::<f64>() / rising_mm.len() as f64).sqrt(),
        })
    }

    /// Sums up the one of a station's series whose duration is nearest to a day.
    pub fn nearest_to_a_day(all: &[MaximaSeries]) -> Option<Self> {
        let distance = |look: &Self| (look.duration.hours() / Duration::DAY.hours()).ln().abs();
        let looks = all.iter().filter_map(Self::new);
        looks.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Gives the median maximum that a day would have. Depths grow about as the cube root of their
    /// duration, which is near enough to tell units apart.
    pub fn daily_mm(&self) -> f64 {
        self.median_mm * (Duration::DAY.hours() / self.duration.hours()).cbrt()
    }
}

/// How finely a gauge's values are rounded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    /// To whole numbers.
    Whole,
    /// To one decimal.
    Tenths,
    /// To two decimals.
    Hundredths,
    /// More finely, or not at all.
    Finer,
}

impl Rounding {
    /// Finds the coarsest rounding that most of some numbers have.
    pub fn of(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        let stride = numbers.size_hint().0.div_ceil(NUMBERS_JUDGED).max(1);
        let numbers = numbers.step_by(stride);
        let count = numbers.clone().count() as f64;
        let is_rounded_to = |step: f64| {
            let multiples = numbers.clone().filter(|&number| is_multiple(number, step));
            multiples.count() as f64 >= ROUNDED_SHARE * count
        };
        if is_rounded_to(1.0) {
            Self::Whole
        } else if is_rounded_to(0.1) {
            Self::Tenths
        } else if is_rounded_to(0.01) {
            Self::Hundredths
        } else {
            Self::Finer
        }
    }
}

/// Tells whether a number is one or more whole steps, but for the error of storing it.
pub(super) fn is_multiple(number: f64, step: f64) -> bool {
    let steps = number / step;
    steps > 0.5 && (steps - steps.round()).abs() < 0.01
}

/// Estimates the standard deviation of values in rising order from their median deviation, so that
/// a few wild ones do not matter.
pub(super) fn robust_deviation(rising: &[f64]) -> f64 {
    let middle = median(rising).unwrap_or(0.0);
    let deviations = sorted(rising.iter().map(|value| (value - middle).abs()));
    median(&deviations).unwrap_or(0.0) / MEDIAN_DEVIATION
}
