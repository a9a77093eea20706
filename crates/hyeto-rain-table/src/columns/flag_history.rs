//! Telling whether a result may depend on the values that have some flag.
//!
//! A "history" is a station's values in order of time, each with its flag. The limits are hyeto's own
//! choices.

use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};

/// A flagged value is large if it is among this many of the largest different values of its year.
/// Those may be the year's maximum, or a large part of that of a longer duration.
const LARGEST_OF_A_YEAR: usize = 5;
/// A year with fewer days than this does not show by itself what is large.
const LEAST_DAYS_OF_A_YEAR: usize = 180;
/// Flagged zeros that last this many days may hide an outage.
const OUTAGE_DAYS: i64 = 7;
/// The same for an indicator of dry steps, since dry spells are often longer than that.
const OUTAGE_DAYS_OF_INDICATOR: i64 = 30;
/// A number that stands only on zeros, in this many separate runs, is an indicator of dry steps: it
/// says that there was no rain, a trace, or dew.
const LEAST_RUNS_OF_INDICATOR: usize = 20;
/// A year that lost this many days, which is a tenth, might no longer count as complete.
const NOTICEABLE_DAYS: f64 = 36.0;

/// One value of a history.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The line of its row in the file.
    pub line: u64,
    /// Its time, in seconds since 1970.
    pub seconds: i64,
    /// The value, in the file's unit.
    pub value: f64,
    /// The index of its flag among the column's different flags.
    pub flag: usize,
}

impl Entry {
    /// Gives the number of its day since 1970.
    fn day(&self) -> i64 {
        self.seconds.div_euclid(SECONDS_IN_A_DAY)
    }
}

/// A station's values in order of time.
pub(super) struct History<'a> {
    /// All values.
    entries: &'a [Entry],
    /// Its calendar years.
    years: Vec<Year<'a>>,
}

/// The values of one calendar year.
struct Year<'a> {
    /// Its values, day by day.
    days: Vec<&'a [Entry]>,
    /// The least value of one step that is large.
    large_step: f64,
    /// The least sum of one day that is large.
    large_day: f64,
}

impl<'a> History<'a> {
    /// Divides values that are in order of time into years, and finds what is large in each.
    pub fn new(entries: &'a [Entry]) -> Self {
        let days: Vec<&[Entry]> = entries.chunk_by(|a, b| a.day() == b.day()).collect();
        let year_of = |day: &[Entry]| clock_time(day[0].seconds).year();
        let mut years = Vec::new();
        for days in days.chunk_by(|a, b| year_of(a) == year_of(b)) {
            years.push(Year {
                days: days.to_vec(),
                large_step: least_large(days.iter().copied().flatten().map(|entry| entry.value)),
                large_day: least_large(days.iter().map(|day| sum_of(day.iter()))),
            });
        }
        // A part of a year is held to the driest whole one.
        let least_of_whole_years = |limit: fn(&Year<'_>) -> f64| {
            let whole = years
                .iter()
                .filter(|year| year.days.len() >= LEAST_DAYS_OF_A_YEAR);
            whole.map(limit).reduce(f64::min).unwrap_or(0.0)
        };
        let least_step = least_of_whole_years(|year| year.large_step);
        let least_day = least_of_whole_years(|year| year.large_day);
        for year in &mut years {
            year.large_step = year.large_step.max(least_step);
            year.large_day = year.large_day.max(least_day);
        }
        Self { entries, years }
    }

    /// Tells whether a flag stands on large values, on what may be an outage, or on much of a year.
    /// `may_be_indicator` says that it is a number, and stands only on zeros.
    pub fn depends_on(&self, flag: usize, may_be_indicator: bool) -> bool {
        let is_flagged_zero = |entry: &Entry| entry.flag == flag && entry.value == 0.0;
        let runs = self
            .entries
            .chunk_by(|a, b| is_flagged_zero(a) == is_flagged_zero(b));
        let runs: Vec<&[Entry]> = runs.filter(|run| is_flagged_zero(&run[0])).collect();
        let days_in = |run: &&[Entry]| run[run.len() - 1].day() - run[0].day() + 1;
        let longest_run = runs.iter().map(days_in).max().unwrap_or(0);
        if may_be_indicator && runs.len() >= LEAST_RUNS_OF_INDICATOR {
            return longest_run >= OUTAGE_DAYS_OF_INDICATOR;
        }
        longest_run >= OUTAGE_DAYS || self.years.iter().any(|year| year.depends_on(flag))
    }
}

impl Year<'_> {
    /// Tells whether a flag stands on a large value, on a day's large sum, or on much of the year.
    fn depends_on(&self, flag: usize) -> bool {
        let mut flagged_days = 0.0;
        for day in &self.days {
            let flagged = day.iter().filter(|entry| entry.flag == flag);
            let sum = sum_of(flagged.clone());
            let has_large_step = flagged.clone().any(|entry| entry.value >= self.large_step);
            if sum > 0.0 && (has_large_step || sum >= self.large_day) {
                return true;
            }
            flagged_days += flagged.count() as f64 / day.len() as f64;
        }
        flagged_days >= NOTICEABLE_DAYS
    }
}

/// Lists the lines of the zeros whose steps belong to a later total. `entries` are in order of time,
/// and `steps_of` gives the number of steps that a value with some flag covers.
pub(super) fn zeros_within_totals(entries: &[Entry], steps_of: impl Fn(usize) -> f64) -> Vec<u64> {
    let mut gaps = Vec::from_iter(
        entries
            .windows(2)
            .map(|two| two[1].seconds - two[0].seconds),
    );
    gaps.sort_unstable();
    let step_seconds = gaps.get(gaps.len() / 2).copied().unwrap_or(0) as f64;
    let mut lines = Vec::new();
    for (index, total) in entries.iter().enumerate() {
        // Half a step allows for readings at uneven hours.
        let reach = (steps_of(total.flag) - 0.5) * step_seconds;
        let is_covered = |entry: &&Entry| ((total.seconds - entry.seconds) as f64) < reach;
        let covered = entries[..index].iter().rev().take_while(is_covered);
        lines.extend(
            covered
                .filter(|entry| entry.value == 0.0)
                .map(|entry| entry.line),
        );
    }
    lines
}

/// Sums some values.
fn sum_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> f64 {
    entries.map(|entry| entry.value).sum()
}

/// Gives the least of the largest few different amounts above zero, or zero if there is none.
fn least_large(amounts: impl Iterator<Item = f64>) -> f64 {
    let mut wet: Vec<f64> = amounts.filter(|&amount| amount > 0.0).collect();
    wet.sort_unstable_by(f64::total_cmp);
    wet.dedup();
    let rank = wet.len().saturating_sub(LARGEST_OF_A_YEAR);
    wet.get(rank).copied().unwrap_or(0.0)
}
