//! Applying the user's exclusions, and then the checks, to each gauge.
//!
//! This is called screening. A value that is set aside, or blanked, becomes missing. A finding is
//! what a check doubts, and each finding becomes a flag.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hyeto_base::{Duration, Error, message, setting};
use rayon::prelude::*;

use super::check::Check;
use super::checks::{MAXIMA_CHECKS, RECORD_CHECKS};
use super::evidence::{Dating, MaximaEvidence, Rain, RecordEvidence, RecordFinding};
use super::fault::{Fault, StationFault, refusal};
use super::flag::{Action, Flag};
use super::meaning::find_faults;
use super::options::{Period, QualityOptions};
use crate::averages::sorted;
use crate::gauge::{Gauge, Measurements};
use crate::maxima::{MaximaSeries, YearStatus};
use crate::reading::Reading;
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
    let remaining: Vec<&Gauge> = as_given.iter().map(|given| &*given.gauge).collect();
    let faults = find_faults(&remaining);
    for (screened, fault) in as_given.iter_mut().zip(faults) {
        screened.fault = fault;
    }
    let sound: Vec<&Gauge> = as_given
        .iter()
        .filter(|screened| screened.fault.is_none())
        .map(|screened| &*screened.gauge)
        .collect();
    let check_values = |given: &Screened<'a>| {
        let mut screened = given.clone();
        if screened.fault.is_none() {
            screened.check_record(&sound, options, year_start);
            screened.check_maxima(options);
            screened.fault = screened.too_often_impossible();
        }
        screened
    };
    let all_screened: Vec<Screened<'a>> = as_given.par_iter().map(check_values).collect();
    refuse_widespread_faults(&all_screened)?;
    Ok(all_screened)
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
    /// Takes out of a gauge what the user excludes.
    fn without_excluded(gauge: &'a Gauge, options: &QualityOptions, year_start: YearStart) -> Self {
        let mut screened = Self {
            gauge: Cow::Borrowed(gauge),
            flags: Vec::new(),
            fault: None,
        };
        for period in &options.exclude {
            if period.station == gauge.station.id {
                screened.exclude(period, year_start);
            }
        }
        screened
    }

    /// Makes a period missing and flags it, if the gauge has any of that period.
    fn exclude(&mut self, period: &Period, year_start: YearStart) {
        match &self.gauge.measurements {
            Measurements::Record(record) => {
                let times = period.times(year_start);
                match times.map(|times| record.steps_during(times)) {
                    Some(steps) if !steps.is_empty() => self.blank_steps(steps),
                    _ => return,
                }
            }
            Measurements::Maxima(all) => match period.year() {
                Some(year) if has_year(all, year) => self.blank_year(year),
                _ => return,
            },
        }
        self.flags.push(Flag {
            station: period.station.clone(),
            when: period.when.clone(),
            check: Check::User,
            action: Action::Excluded,
            rain: None,
            detail: "excluded in the settings".to_owned(),
        });
    }

    /// Runs the checks of a record in turn, if the gauge has one. What one check sets aside is
    /// missing for the next.
    fn check_record(&mut self, gauges: &[&Gauge], options: &QualityOptions, year_start: YearStart) {
        // The wet steps are found again only after the record has changed.
        let mut wet = None;
        for entry in RECORD_CHECKS {
            let Measurements::Record(record) = &self.gauge.measurements else {
                return;
            };
            let findings = (entry.find)(&RecordEvidence {
                station: &self.gauge.station,
                provenance: self.gauge.provenance,
                record,
                wet: wet.get_or_insert_with(|| record.wet_steps()),
                all_gauges: gauges,
                year_start,
            });
            let mut set_aside = Vec::new();
            for finding in findings {
                let flag = options.judged(Flag {
                    station: self.gauge.station.id.clone(),
                    when: written_time(record, &finding, year_start),
                    check: entry.check,
                    action: Action::usual_for(entry.severity),
                    rain: finding.rain,
                    detail: finding.detail,
                });
                if flag.action == Action::SetAside {
                    set_aside.push(finding.steps);
                }
                self.flags.push(flag);
            }
            for steps in set_aside {
                self.blank_steps(steps);
                wet = None;
            }
        }
    }

    /// Runs the checks of a table of maxima, if the gauge has one. If a maximum is set aside,
    /// its year becomes missing at every duration.
    fn check_maxima(&mut self, options: &QualityOptions) {
        let Measurements::Maxima(all) = &self.gauge.measurements else {
            return;
        };
        let mut set_aside = Vec::new();
        for series in all {
            for (year, flag) in flags_by_year(&self.gauge.station.id, series, all) {
                let flag = options.judged(flag);
                if flag.action == Action::SetAside {
                    set_aside.push(year);
                }
                self.flags.push(flag);
            }
        }
        for year in set_aside {
            self.blank_year(year);
        }
    }

    /// Makes some steps of the gauge's record missing.
    fn blank_steps(&mut self, steps: Range<usize>) {
        if let Measurements::Record(record) = &mut self.gauge.to_mut().measurements {
            record.readings[steps].fill(Reading::MISSING);
        }
    }

    /// Makes a year missing in every series of the gauge's maxima.
    fn blank_year(&mut self, year: i16) {
        let Measurements::Maxima(all) = &mut self.gauge.to_mut().measurements else {
            return;
        };
        for maximum in all.iter_mut().flat_map(|series| &mut series.years) {
            if maximum.year == year {
                maximum.depth_mm = None;
                maximum.status = YearStatus::Incomplete;
            }
        }
    }

    /// Says why the gauge cannot be trusted at all, or gives None if it can be. It cannot if many
    /// of its years have impossible values, since its unit is then probably wrong.
    fn too_often_impossible(&self) -> Option<Fault> {
        let mut impossible_years = BTreeSet::new();
        for flag in &self.flags {
            if flag.check == Check::Impossible && flag.action == Action::SetAside {
                // Every flag's time begins with its year.
                impossible_years.insert(flag.when.split('-').next());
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
            flags.entry(finding.year).or_insert(Flag {
                station: id.to_owned(),
                when: finding.year.to_string(),
                check: entry.check,
                action: Action::usual_for(entry.severity),
                rain: Some(Rain::new(finding.depth_mm, series.duration)),
                detail: finding.detail,
            });
        }
    }
    flags
}

/// Writes when a finding in a record begins, in the form that flags and the user's settings use.
fn written_time(record: &Record, finding: &RecordFinding, year_start: YearStart) -> String {
    let start = record.time_at(finding.steps.start);
    match finding.dating {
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
