//! A record's runs of dry days, and how unlikely each is at that station.
//!
//! A run's dates usually have m wet days. From year to year that count varies with a variance of
//! r m, which is more than chance alone gives, since wet days come in spells and some years are
//! droughts. The negative binomial distribution with that mean and variance gives no wet day at all
//! with the chance exp(-S), where
//!
//! ```text
//! S = m ln(r) / (r - 1)
//! ```
//!
//! S is called the run's *surprise*. Both m and r are found without the longest dry runs, so that
//! outages do not hide each other. The constants are hyeto's own choices.

use std::ops::Range;

use hyeto_base::time::SECONDS_IN_A_DAY;

use crate::quality::look::days_of;
use crate::record::Record;
use crate::wet_steps::WetSteps;

/// The days in an average year.
const DAYS_IN_A_YEAR: f64 = 365.2425;
/// A shorter run is never doubted.
const FEWEST_DAYS: usize = 14;
/// A run whose dates usually have this many wet days is left out of what is usual.
const WET_DAYS_TO_LEAVE_OUT: f64 = 12.0;
/// The time beside a run is as long as it usually takes to have this many wet days.
const WET_DAYS_BESIDE_A_RUN: f64 = 15.0;
/// A drought has less than this share of the usual wet days.
pub(super) const DROUGHT_SHARE: f64 = 0.4;
/// The least r, which spells of wet days give by themselves.
const LEAST_VARIANCE_RATIO: f64 = 1.5;
/// The r of a usual station, on which a short record leans.
const USUAL_VARIANCE_RATIO: f64 = 3.0;
/// That value weighs as much as this many years.
const YEARS_OF_USUAL_RATIO: f64 = 2.0;

/// What a record has on one day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weather {
    /// Rain.
    Wet,
    /// No rain.
    Dry,
    /// No rain, in a run so long that it may be an outage.
    Doubtful,
    /// No measurement.
    Unknown,
}

/// A record as wet and dry days. A day is known by its index here.
pub(super) struct WetAndDry {
    /// The first day, counted from the start of 1970.
    pub first_day: i64,
    /// What the record has on each day.
    pub days: Vec<Weather>,
    /// The runs of two weeks or more without a wet day. Missing days do not end a run.
    pub runs: Vec<Range<usize>>,
    /// The chance of a wet day in each twelfth of the year.
    wet_chances: [f64; 12],
}

impl WetAndDry {
    /// Sorts the days of a daily or finer record, and finds its runs.
    pub fn new(record: &Record, wet: &WetSteps) -> Self {
        let numbers = days_of(record);
        let mut days: Vec<Weather> = numbers.clone().map(|day| at_midday(record, day)).collect();
        for step in &wet.steps {
            let day = record.seconds_at(step.index).div_euclid(SECONDS_IN_A_DAY);
            days[(day - numbers.start) as usize] = Weather::Wet;
        }
        let mut sorted = Self {
            first_day: numbers.start,
            runs: dry_runs(&days),
            days,
            wet_chances: [0.0; 12],
        };
        sorted.find_wet_chances();
        sorted.leave_out_long_runs();
        sorted
    }

    /// Counts the wet days that the measured ones among some days would usually have: m.
    pub fn usual_wet_days(&self, days: Range<usize>) -> f64 {
        let measured = days.filter(|&day| self.days[day] != Weather::Unknown);
        measured.map(|day| self.wet_chance(day)).sum()
    }

    /// Gives the chance that a day of this time of year is wet.
    pub fn wet_chance(&self, day: usize) -> f64 {
        self.wet_chances[twelfth_of(day)]
    }

    /// Gives the number of wet days in a usual year.
    pub fn wet_days_a_year(&self) -> f64 {
        self.wet_chances.iter().sum::<f64>() * DAYS_IN_A_YEAR / 12.0
    }

    /// Gives a run's surprise.
    pub fn surprise(&self, run: Range<usize>) -> f64 {
        let ratio = self.variance_ratio(run.clone());
        self.usual_wet_days(run) * ratio.ln() / (ratio - 1.0)
    }

    /// Tells whether the time just before or just after a run was unusually dry too. A drought
    /// comes and goes by degrees, while an outage lies between ordinary weather.
    pub fn is_in_dry_period(&self, run: &Range<usize>) -> bool {
        self.begins_dry((0..run.start).rev()) || self.begins_dry(run.end..self.days.len())
    }

    /// Tells whether the first of some days have a drought's share of their usual wet days.
    fn begins_dry(&self, days: impl Iterator<Item = usize>) -> bool {
        let mut wet = 0.0;
        let mut usual = 0.0;
        for day in days.filter(|&day| self.days[day] != Weather::Unknown) {
            wet += f64::from(self.days[day] == Weather::Wet);
            usual += self.wet_chance(day);
            if usual >= WET_DAYS_BESIDE_A_RUN {
                return wet < DROUGHT_SHARE * usual;
            }
        }
        false
    }

    /// Finds how often each twelfth of the year is wet, without the doubtful days.
    fn find_wet_chances(&mut self) {
        let mut wet = [0.0; 12];
        let mut known = [0.0_f64; 12];
        for (day, &weather) in self.days.iter().enumerate() {
            let twelfth = twelfth_of(day);
            wet[twelfth] += f64::from(weather == Weather::Wet);
            known[twelfth] += f64::from(matches!(weather, Weather::Wet | Weather::Dry));
        }
        self.wet_chances = std::array::from_fn(|twelfth| wet[twelfth] / known[twelfth].max(1.0));
    }

    /// Marks the days of the longest runs as doubtful, and finds the chances again without them.
    fn leave_out_long_runs(&mut self) {
        let mut long_runs = self.runs.clone();
        long_runs.retain(|run| self.usual_wet_days(run.clone()) >= WET_DAYS_TO_LEAVE_OUT);
        if long_runs.is_empty() {
            return;
        }
        for day in long_runs.into_iter().flatten() {
            if self.days[day] == Weather::Dry {
                self.days[day] = Weather::Doubtful;
            }
        }
        self.find_wet_chances();
    }

    /// Finds r from a run's dates in the other years. Of a longer run it takes the first year.
    fn variance_ratio(&self, run: Range<usize>) -> f64 {
        let length = run.len().min(DAYS_IN_A_YEAR as usize);
        let dates = run.start..run.start + length;
        let usual_in_full: f64 = dates.map(|day| self.wet_chance(day)).sum();
        let mut sum = YEARS_OF_USUAL_RATIO * USUAL_VARIANCE_RATIO;
        let mut years = YEARS_OF_USUAL_RATIO;
        let mut start = run.start as f64 % DAYS_IN_A_YEAR;
        while (start as usize) < self.days.len() {
            let mut wet = 0.0;
            let mut usual = 0.0;
            for day in (start as usize..self.days.len()).take(length) {
                if matches!(self.days[day], Weather::Wet | Weather::Dry) {
                    wet += f64::from(self.days[day] == Weather::Wet);
                    usual += self.wet_chance(day);
                }
            }
            // A year tells something if it shows at least half of the dates' usual rain.
            if 2.0 * usual > usual_in_full {
                sum += (wet - usual).powi(2) / usual;
                years += 1.0;
            }
            start += DAYS_IN_A_YEAR;
        }
        (sum / years).max(LEAST_VARIANCE_RATIO)
    }
}

/// Tells in which twelfth of the year a day lies. The year is counted from the record's first day.
fn twelfth_of(day: usize) -> usize {
    (day as f64 * (12.0 / DAYS_IN_A_YEAR)) as usize % 12
}

/// Takes a day as dry if its middle step was measured, which is quicker than looking at all.
fn at_midday(record: &Record, day: i64) -> Weather {
    let steps = record.steps_during(day * SECONDS_IN_A_DAY..(day + 1) * SECONDS_IN_A_DAY);
    let readings = &record.readings[steps];
    match readings.get(readings.len() / 2) {
        Some(reading) if reading.is_measured() => Weather::Dry,
        _ => Weather::Unknown,
    }
}

/// Lists the long stretches without a wet day, each from its first dry day to its last.
fn dry_runs(days: &[Weather]) -> Vec<Range<usize>> {
    let is_dry = |weather: &Weather| *weather == Weather::Dry;
    let mut runs = Vec::new();
    let mut start = 0;
    for stretch in days.split(|&weather| weather == Weather::Wet) {
        if let Some(first) = stretch.iter().position(is_dry)
            && let Some(last) = stretch.iter().rposition(is_dry)
            && last - first + 1 >= FEWEST_DAYS
        {
            runs.push(start + first..start + last + 1);
        }
        start += stretch.len() + 1;
    }
    runs
}
