//! Outages that were written as zeros: dry runs that the station's own climate, or its neighbours,
//! show to be false.
//!
//! A run's *surprise* is minus the logarithm of its chance. The limits are hyeto's own choices.

mod dry_runs;
mod witnesses;

use std::ops::Range;

use hyeto_base::Duration;
use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time, midnight};

use super::near_days::NearDays;
use crate::quality::evidence::{Dating, RecordEvidence, RecordFinding};
use crate::reading::units_to_mm;
use dry_runs::{Weather, WetAndDry};
use witnesses::Testimony;

/// A run is doubted only if its dates usually have this many wet days.
const FEWEST_USUAL_WET_DAYS: f64 = 8.0;
/// A run is false from this surprise on. True droughts in the Alps, Colorado, Texas and north-east
/// Brazil reach 18.
const FALSE_SURPRISE: f64 = 20.0;
/// Runs are false from this surprise on, if a station has many of them. No real station above has
/// more than three.
const REPEATED_SURPRISE: f64 = 11.0;
/// It takes this many such runs.
const FEWEST_REPEATS: usize = 5;
/// A long record needs one in this many days, which is ten years.
const DAYS_PER_REPEAT: usize = 3652;
/// The surprise is multiplied by this in a desert, in a dry period, or if the neighbours had a
/// drought too.
const WEIGHT_IN_DROUGHT: f64 = 0.5;
/// A run is also false from this surprise on, given the rains that its neighbours had.
const FALSE_SURPRISE_BESIDE_RAIN: f64 = 18.0;
/// A desert has less rain than this in a usual year.
const DESERT_MM: f64 = 200.0;
/// Where a usual year has more rain than this, even the worst drought brings some.
const RAINY_MM: f64 = 400.0;
/// A run is false there if its dates usually have this share of a year's wet days.
const MOST_OF_A_YEAR: f64 = 0.85;

/// Finds the outages of a daily or finer record.
pub(super) fn find(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    if evidence.record.step > Duration::DAY || evidence.wet.steps.is_empty() {
        return Vec::new();
    }
    let own = WetAndDry::new(evidence.record, evidence.wet);
    let near = NearDays::of(evidence);
    let annual_mm = annual_mm(evidence, &own);
    let mut doubted = Vec::new();
    for run in &own.runs {
        doubted.extend(DoubtedRun::new(run, &own, near.as_ref(), annual_mm));
    }
    let limit = surprise_limit(&doubted, &own);
    let mut findings = Vec::new();
    for one in &doubted {
        let Some(grounds) = one.why_false(limit) else {
            continue;
        };
        let run = &one.days;
        let times = times_of(run, &own);
        let last_day = clock_time(times.end - 1).date();
        let first_day = clock_time(times.start).date();
        for Part { days, dating } in parts_of(run, &own, evidence) {
            findings.push(RecordFinding {
                steps: evidence.record.steps_during(times_of(&days, &own)),
                later_steps: Vec::new(),
                dating,
                rain: None,
                detail: format!("no rain from {first_day} to {last_day}, {grounds}"),
            });
        }
    }
    findings
}

/// Gives the rain of a usual year at the station.
fn annual_mm(evidence: &RecordEvidence<'_>, own: &WetAndDry) -> f64 {
    let total_mm = units_to_mm(evidence.wet.steps.iter().map(|step| step.units).sum());
    let wet_days = own.days.iter().filter(|&&day| day == Weather::Wet);
    own.wet_days_a_year() * total_mm / wet_days.count() as f64
}

/// A dry run at a time of year that is usually wet.
struct DoubtedRun {
    /// Its days.
    days: Range<usize>,
    /// How many of them are usually wet.
    usual_wet_days: f64,
    /// Its surprise by the station's own record, reduced if there are signs of a drought.
    surprise: f64,
    /// Whether it takes most of a year's wet days from a rainy place, where no neighbour had a drought.
    takes_most_of_a_year: bool,
    /// What the neighbours say, if there are any.
    testimony: Option<Testimony>,
}

impl DoubtedRun {
    /// Gathers the evidence on a run, or gives None if its dates are usually dry.
    fn new(
        run: &Range<usize>,
        own: &WetAndDry,
        near: Option<&NearDays<'_>>,
        annual_mm: f64,
    ) -> Option<Self> {
        let usual_wet_days = own.usual_wet_days(run.clone());
        if usual_wet_days < FEWEST_USUAL_WET_DAYS {
            return None;
        }
        let testimony = near.map(|near| Testimony::on(run.clone(), own, near));
        // The surprise is always less than the usual wet days, so it is often not needed.
        let mut surprise = 0.0;
        if usual_wet_days > REPEATED_SURPRISE {
            surprise = own.surprise(run.clone());
        }
        let is_shared = testimony.as_ref().is_some_and(|heard| heard.shows_drought);
        if annual_mm < DESERT_MM || is_shared || own.is_in_dry_period(run) {
            surprise *= WEIGHT_IN_DROUGHT;
        }
        let share_of_a_year = usual_wet_days / own.wet_days_a_year();
        Some(Self {
            takes_most_of_a_year: annual_mm > RAINY_MM
                && share_of_a_year >= MOST_OF_A_YEAR
                && !is_shared,
            days: run.clone(),
            usual_wet_days,
            surprise,
            testimony,
        })
    }

    /// Gives the evidence that the run is false, in words, or None if it may be true.
    fn why_false(&self, surprise_limit: f64) -> Option<String> {
        if let Some(Testimony {
            rains, surprise, ..
        }) = self.testimony
            && surprise >= FALSE_SURPRISE_BESIDE_RAIN
        {
            return Some(format!("while near stations had {rains} widespread rains"));
        }
        let usual = self.usual_wet_days;
        (self.surprise >= surprise_limit || self.takes_most_of_a_year)
            .then(|| format!("when other years have {usual:.0} wet days"))
    }
}

/// Gives the surprise from which a station's runs are false. It is lower if they keep recurring.
fn surprise_limit(doubted: &[DoubtedRun], own: &WetAndDry) -> f64 {
    let surprising = doubted
        .iter()
        .filter(|run| run.surprise >= REPEATED_SURPRISE);
    if surprising.count() >= FEWEST_REPEATS.max(own.days.len() / DAYS_PER_REPEAT) {
        REPEATED_SURPRISE
    } else {
        FALSE_SURPRISE
    }
}

/// A part of an outage that gets a flag of its own.
struct Part {
    /// Its days.
    days: Range<usize>,
    /// How the flag names it.
    dating: Dating,
}

/// Divides a run into its whole years and the ends beside them, so that the user can confirm a year
/// by its number. An end that may well have been dry is left out. A shorter run is one part.
fn parts_of(run: &Range<usize>, own: &WetAndDry, evidence: &RecordEvidence<'_>) -> Vec<Part> {
    let year_start = evidence.year_start;
    let times = times_of(run, own);
    let year_at = |time: i64| year_start.year_of(clock_time(time).date());
    let first_day_of =
        |year: i16| midnight(year_start.first_day(year)) / SECONDS_IN_A_DAY - own.first_day;
    let mut parts = Vec::new();
    let mut has_whole_year = false;
    for year in year_at(times.start)..=year_at(times.end - 1) {
        let whole = first_day_of(year)..first_day_of(year + 1);
        let days = whole.start.max(run.start as i64) as usize..run.end.min(whole.end as usize);
        let is_whole = days.len() as i64 == whole.end - whole.start;
        has_whole_year |= is_whole;
        if own.usual_wet_days(days.clone()) >= FEWEST_USUAL_WET_DAYS {
            let dating = if is_whole { Dating::Year } else { Dating::Day };
            parts.push(Part { days, dating });
        }
    }
    if has_whole_year && !parts.is_empty() {
        return parts;
    }
    vec![Part {
        days: run.clone(),
        dating: Dating::Day,
    }]
}

/// Gives the start and the end of some days, in seconds.
fn times_of(days: &Range<usize>, own: &WetAndDry) -> Range<i64> {
    let midnight_before = |day: usize| (own.first_day + day as i64) * SECONDS_IN_A_DAY;
    midnight_before(days.start)..midnight_before(days.end)
}
