//! Applying the user's exclusions, and then the checks, to each gauge.
//!
//! This is called screening. A value that is set aside, or blanked, becomes missing. A finding is
//! what a check doubts, and each finding becomes a flag.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hyeto_base::{Duration, Error, message, setting};
use rayon::prelude::*;

use super::check::Check;
use super::checks::{MAXIMA_CHECKS, RECORD_CHECKS};
use super::codes::{Code, search_network};
use super::evidence::{Dating, MaximaEvidence, Rain, RecordEvidence};
use super::fault::{Fault, StationFault, refusal};
use super::flag::{Action, Flag};
use super::meaning::find_faults;
use super::near::{NearRecord, near_records};
use super::options::{Period, QualityOptions};
use super::part::Part;
use crate::averages::sorted;
use crate::gauge::{Gauge, Measurements};
use crate::maxima::MaximaSeries;
use crate::record::Record;
use crate::year_start::YearStart;

/// A gauge cannot be trusted if it has impossible values in at least this many years.
const FEWEST_IMPOSSIBLE_YEARS: usize = 3;
/// In a long record, at least one year in this many must have impossible values too. Both limits
/// are hyeto's own choices.
const YEARS_PER_IMPOSSIBLE_YEAR: usize = 10;
/// The hours in a year of 365.25 days.
const HOURS_IN_A_YEAR: f64 = 8766.0;

/// A gauge after the checks.
#[derive(Clone)]
pub struct Screened<'a> {
    /// The gauge, without what was set aside or excluded. It is copied only if that changed it.
    pub gauge: Cow<'a, Gauge>,
    /// What was excluded, and what the checks found.
    pub flags: Vec<Flag>,
    /// Why the gauge cannot be used at all, if that is so. It must then be left out of everything.
    pub fault: Option<Fault>,
    /// The gauge as it was read.
    as_read: &'a Gauge,
    /// The month in which years begin.
    year_start: YearStart,
}

/// Checks each gauge, and makes missing what the user excludes and what the checks set aside.
///
/// It is an error if half of the gauges or more have a fault. The cause is then likely to be one
/// that they all share, so the others cannot be trusted either.
pub fn screen<'a>(
    gauges: &'a [Gauge],
    options: &QualityOptions,
    year_start: YearStart,
) -> Result<Vec<Screened<'a>>, Error> {
    let mut as_given: Vec<Screened<'a>> = gauges
        .par_iter()
        .map(|gauge| Screened::without_excluded(gauge, options, year_start))
        .collect();
    set_codes_aside(&mut as_given, options);
    let remaining: Vec<&Gauge> = as_given.iter().map(|given| &*given.gauge).collect();
    let faults = find_faults(&remaining);
    for (screened, fault) in as_given.iter_mut().zip(faults) {
        screened.fault = fault.or(screened.fault.take());
    }
    let sound: Vec<&Gauge> = as_given
        .iter()
        .filter(|screened| screened.fault.is_none())
        .map(|screened| &*screened.gauge)
        .collect();
    let check_values = |given: &Screened<'a>| {
        let mut screened = given.clone();
        if screened.fault.is_none() {
            screened.check_record(&near_records(&given.gauge, &sound), options);
            screened.check_maxima(options);
            screened.fault = screened.too_often_impossible();
        }
        screened.flag_fault();
        screened
    };
    let all_screened: Vec<Screened<'a>> = as_given.par_iter().map(check_values).collect();
    refuse_widespread_faults(&all_screened)?;
    Ok(all_screened)
}

/// Makes the codes of each gauge missing. A number that only may be a code is a fault.
fn set_codes_aside(all: &mut [Screened<'_>], options: &QualityOptions) {
    let gauges: Vec<&Gauge> = all.iter().map(|screened| &*screened.gauge).collect();
    let searches = search_network(&gauges);
    for (screened, search) in all.iter_mut().zip(searches) {
        for code in &search.codes {
            screened.set_code_aside(code, options);
        }
        if !screened.gauge.provenance.is_trusted {
            screened.fault = search.fault;
        }
    }
}

/// Stops the work if half of the gauges or more have a fault.
fn refuse_widespread_faults(all_screened: &[Screened<'_>]) -> Result<(), Error> {
    let mut faults = Vec::new();
    for screened in all_screened {
        if let Some(fault) = &screened.fault {
            let station = &screened.gauge.station;
            faults.push(StationFault { station, fault });
        }
    }
    if 2 * faults.len() < all_screened.len() {
        return Ok(());
    }
    refusal(&faults, all_screened.len()).map_or(Ok(()), Err)
}

impl<'a> Screened<'a> {
    /// Gives the gauge as it would be if the decision on one of its flags went the other way. None
    /// if the flag is about no particular values.
    pub fn the_other_way(&self, flag: &Flag) -> Option<Gauge> {
        if flag.parts.is_empty() {
            return None;
        }
        let mut gauge = self.gauge.clone().into_owned();
        for part in &flag.parts {
            if flag.is_kept() {
                part.blank(&mut gauge, self.year_start);
            } else {
                part.restore(&mut gauge, self.as_read, self.year_start);
            }
        }
        Some(gauge)
    }

    /// Takes out of a gauge what the user excludes.
    fn without_excluded(gauge: &'a Gauge, options: &QualityOptions, year_start: YearStart) -> Self {
        let mut screened = Self {
            gauge: Cow::Borrowed(gauge),
            flags: Vec::new(),
            fault: None,
            as_read: gauge,
            year_start,
        };
        for period in &options.exclude {
            if period.station == gauge.station.id {
                screened.exclude(period);
            }
        }
        screened
    }

    /// Makes a period missing and flags it, if the gauge has any of that period.
    fn exclude(&mut self, period: &Period) {
        let part = match &self.gauge.measurements {
            Measurements::Record(record) => {
                let times = period.times(self.year_start);
                match times.map(|times| record.steps_during(times)) {
                    Some(steps) if !steps.is_empty() => Part::Steps(steps),
                    _ => return,
                }
            }
            Measurements::Maxima(all) => match period.year() {
                Some(year) if has_year(all, year) => Part::Year(year),
                _ => return,
            },
        };
        let detail = "excluded in the settings".to_owned();
        self.add(Flag {
            when: period.when.clone(),
            parts: vec![part],
            ..Flag::new(&period.station, Check::User, Action::Excluded, detail)
        });
    }

    /// Makes a code missing wherever the user has not confirmed it, and flags it.
    fn set_code_aside(&mut self, code: &Code, options: &QualityOptions) {
        let id = &self.as_read.station.id;
        let detail = format!(
            "{} stands for missing values: {}",
            code.written, code.evidence
        );
        let mut of_code = Flag::new(id, Check::Code, Action::SetAside, detail);
        for part in code.parts_in(&self.gauge) {
            let of_value = options.judged(self.dated(&of_code, part, Dating::Step));
            if of_value.action == Action::Confirmed {
                self.add(of_value);
            } else {
                of_code.parts.extend(of_value.parts);
            }
        }
        if !of_code.parts.is_empty() {
            of_code.when = format!("every-{}", code.written);
            self.add(options.judged(of_code));
        }
    }

    /// Runs the checks of a record in turn, if the gauge has one. What one check sets aside is
    /// missing for the next.
    fn check_record(&mut self, near: &[NearRecord<'_>], options: &QualityOptions) {
        // The wet steps are found again only after the record has changed.
        let mut wet = None;
        for entry in RECORD_CHECKS {
            let Measurements::Record(record) = &self.gauge.measurements else {
                return;
            };
            let findings = (entry.find)(&RecordEvidence {
                record,
                wet: wet.get_or_insert_with(|| record.wet_steps()),
                near,
                year_start: self.year_start,
            });
            let action = Action::usual_for(entry.severity);
            for finding in findings {
                let undated = Flag {
                    rain: finding.rain,
                    ..Flag::new(&self.gauge.station.id, entry.check, action, finding.detail)
                };
                if self.is_confirmed_code(finding.steps.start) && finding.rain.is_some() {
                    continue;
                }
                let part = Part::Steps(finding.steps);
                let mut flag = options.judged(self.dated(&undated, part, finding.dating));
                flag.parts
                    .extend(finding.later_steps.into_iter().map(Part::Steps));
                if !flag.is_kept() {
                    wet = None;
                }
                self.add(flag);
            }
        }
    }

    /// Runs the checks of a table of maxima, if the gauge has one. If a maximum is set aside,
    /// its year becomes missing at every duration.
    fn check_maxima(&mut self, options: &QualityOptions) {
        let Measurements::Maxima(all) = &self.gauge.measurements else {
            return;
        };
        let mut flags = Vec::new();
        for series in all {
            flags.extend(flags_by_year(&self.gauge.station.id, series, all).into_values());
        }
        for flag in flags {
            self.add(options.judged(flag));
        }
    }

    /// Flags the gauge's fault, if it has one. What the checks made of its single values then means
    /// nothing, so those flags are dropped.
    fn flag_fault(&mut self) {
        let Some(fault) = &self.fault else {
            return;
        };
        let id = &self.gauge.station.id;
        let flag = Flag::new(id, fault.check, Action::SetAside, fault.cause.plain());
        self.flags.retain(|other| other.check == Check::User);
        self.flags.push(flag);
    }

    /// Tells whether a step holds a code that the user confirmed as rain. No later check doubts it.
    fn is_confirmed_code(&self, step: usize) -> bool {
        let mut of_codes = self.flags.iter().filter(|flag| flag.check == Check::Code);
        let part = Part::Steps(step..step + 1);
        of_codes.any(|flag| flag.action == Action::Confirmed && flag.parts.contains(&part))
    }

    /// Adds a flag, and makes its values missing unless they are kept.
    fn add(&mut self, flag: Flag) {
        if !flag.is_kept() {
            for part in &flag.parts {
                part.blank(self.gauge.to_mut(), self.year_start);
            }
        }
        self.flags.push(flag);
    }

    /// Makes a flag like another, about one part of the gauge. Its time is when that part begins.
    fn dated(&self, like: &Flag, part: Part, dating: Dating) -> Flag {
        let mut flag = Flag {
            rain: like.rain,
            ..Flag::new(&like.station, like.check, like.action, like.detail.clone())
        };
        match (&part, &self.gauge.measurements) {
            (Part::Steps(steps), Measurements::Record(record)) => {
                let day = record.time_at(steps.start).date();
                flag.year = Some(self.year_start.year_of(day));
                flag.when = written_time(record, steps.start, dating, self.year_start);
            }
            (Part::Year(year) | Part::Maximum { year, .. }, _) => {
                flag.year = Some(*year);
                flag.when = year.to_string();
            }
            (Part::Steps(_), Measurements::Maxima(_)) => {}
        }
        flag.parts.push(part);
        flag
    }

    /// Says why the gauge cannot be trusted at all, or gives None if it can be. It cannot if many
    /// of its years have impossible values, since its unit is then probably wrong.
    fn too_often_impossible(&self) -> Option<Fault> {
        let mut impossible_years = BTreeSet::new();
        for flag in &self.flags {
            if flag.check == Check::Impossible && flag.action == Action::SetAside {
                impossible_years.insert(flag.year);
            }
        }
        let count = impossible_years.len();
        let least_for_length = length_in_years(&self.gauge) / YEARS_PER_IMPOSSIBLE_YEAR;
        let is_too_often = count >= FEWEST_IMPOSSIBLE_YEARS.max(least_for_length);
        if !is_too_often || self.gauge.provenance.is_trusted {
            return None;
        }
        let cause = message!("{count} years have more rain than the world record", count);
        let remedy = message!(
            "Check the unit, and declare any code for missing values with {missing}",
            missing = setting("missing")
        );
        Some(Fault::new(Check::Impossible, cause, remedy))
    }
}

/// Runs every check on one of a station's series of maxima. Each doubted year gets the flag of the
/// first check that doubts it.
fn flags_by_year(id: &str, series: &MaximaSeries, all: &[MaximaSeries]) -> BTreeMap<i16, Flag> {
    let evidence = MaximaEvidence {
        series,
        wet_mm: &sorted(series.wet_mm()),
        all_series: all,
    };
    let mut flags = BTreeMap::new();
    for entry in MAXIMA_CHECKS {
        for finding in (entry.find)(&evidence) {
            let action = Action::usual_for(entry.severity);
            flags.entry(finding.year).or_insert(Flag {
                when: finding.year.to_string(),
                rain: Some(Rain::new(finding.depth_mm, series.duration)),
                year: Some(finding.year),
                parts: vec![Part::Year(finding.year)],
                ..Flag::new(id, entry.check, action, finding.detail)
            });
        }
    }
    flags
}

/// Writes when a finding in a record begins, in the form that flags and the user's settings use.
fn written_time(record: &Record, step: usize, dating: Dating, year_start: YearStart) -> String {
    let start = record.time_at(step);
    match dating {
        Dating::Step if record.step < Duration::DAY => start.strftime("%F %H:%M").to_string(),
        Dating::Step | Dating::Day => start.date().to_string(),
        Dating::Year => year_start.year_of(start.date()).to_string(),
    }
}

/// Tells whether any series has an entry for a year.
fn has_year(all: &[MaximaSeries], year: i16) -> bool {
    let mut maxima = all.iter().flat_map(|series| &series.years);
    maxima.any(|maximum| maximum.year == year)
}

/// Counts the whole years in a gauge's record, or the years in its longest series of maxima.
fn length_in_years(gauge: &Gauge) -> usize {
    match &gauge.measurements {
        Measurements::Record(record) => {
            (record.readings.len() as f64 * record.step.hours() / HOURS_IN_A_YEAR) as usize
        }
        Measurements::Maxima(all) => {
            let lengths = all.iter().map(|series| series.years.len());
            lengths.max().unwrap_or(0)
        }
    }
}
