//! Values that each stand for a longer time than their step.
//!
//! A "moving total" is the rain of the last so many steps, written at every step, so that the same
//! rain is counted again and again. A "held" value is the total of so many steps, repeated on each
//! or divided evenly among them. That number of steps is the "width". A "spell" is a series of wet
//! steps between two dry ones, and a "run" is a series of equal ones. The limits are hyeto's own
//! choices.

use std::collections::BTreeMap;

use hyeto_base::{Duration, listed, message, setting};

use crate::gauge::Measurements;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::reading::Reading;
use crate::record::Record;
use crate::timed_rows::greatest_common_divisor;
use crate::wet_steps::WetStep;

/// Fewer spells, or fewer runs of different depths, may fit by chance.
const FEWEST_CASES: usize = 10;
/// This share of the spells or runs must fit. In measured rain, most are a single step.
const FITTING_SHARE: f64 = 0.9;
/// Moving totals must show at least this many lone showers, each as a spell of equal values.
const FEWEST_LONE_SHOWERS: usize = 3;
/// From this width on, a spell hardly fits by chance, so one lone shower and two other spells do.
const TELLING_WIDTH: usize = 6;
/// A lone shower counts only if it adds up to this many times the resolution. Smooth drizzle gives
/// equal values by rounding.
const LEAST_SHOWER_IN_RESOLUTIONS: u64 = 6;
/// Totals in single precision differ by up to this share where they should be equal.
const STORAGE_ERROR: f64 = 1e-5;
/// The days of the shortest month. A value that is held so long is a month's.
const SHORTEST_MONTH_DAYS: usize = 28;
/// A design storm may be made of even blocks, and lasts up to this many days.
const LONGEST_STORM_DAYS: f64 = 10.0;

/// What the values are, with their width in steps.
#[derive(Clone, Copy, PartialEq)]
enum Coarseness {
    /// They are moving totals.
    Moving(usize),
    /// They are held.
    Held(usize),
}

/// Finds a record, or years of it, whose values stand for a longer time than their step.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    let mut found = None;
    let mut years = Vec::new();
    let mut has_other_years = false;
    let mut rest = &evidence.wet.steps[..];
    while let Some(first) = rest.first() {
        let year = record.time_at(first.index).year();
        let count = rest.partition_point(|step| record.time_at(step.index).year() == year);
        let coarseness = judge(record, &rest[..count]);
        if coarseness.is_some() {
            found = found.or(coarseness);
            years.push(year);
        }
        has_other_years |= coarseness.is_none();
        rest = &rest[count..];
    }
    // A dry climate has too few spells in any one year.
    let whole = judge(record, &evidence.wet.steps);
    let coarseness = found.or(whole)?;
    let is_throughout = !has_other_years || whole.is_some();
    let fault = fault_of(coarseness, record.step)?;
    if is_throughout {
        return Some(fault);
    }
    Some(in_years(
        fault,
        &years,
        &evidence.gauge.station.id_in_settings(),
    ))
}

/// Finds whether some wet steps are held values or moving totals.
fn judge(record: &Record, wet: &[WetStep]) -> Option<Coarseness> {
    let held = width_of_held(record, wet).map(Coarseness::Held);
    held.or_else(|| width_of_moving(record, wet).map(Coarseness::Moving))
}

/// Finds the width of held values: nearly every run is as long as that, or a multiple of it.
fn width_of_held(record: &Record, wet: &[WetStep]) -> Option<usize> {
    let is_same = |one: &WetStep, next: &WetStep| is_next(one, next) && one.units == next.units;
    let runs = whole_series(record, wet, is_same)?;
    let width = most_common_length(&runs)?;
    let is_monthly = record.step == Duration::DAY && width >= SHORTEST_MONTH_DAYS;
    let fits = |run: &[WetStep]| {
        run.len().is_multiple_of(width) || (is_monthly && run.len() >= SHORTEST_MONTH_DAYS)
    };
    let mut depths: Vec<u64> = runs.iter().map(|run| run[0].units).collect();
    depths.sort_unstable();
    depths.dedup();
    let days = record.readings.len() as f64 * record.step.hours() / Duration::DAY.hours();
    let is_enough = depths.len() >= FEWEST_CASES && days > LONGEST_STORM_DAYS;
    (width > 1 && is_enough && nearly_all(&runs, fits)).then_some(width)
}

/// Finds the width of moving totals. A lone shower shows it, as a spell of so many equal values.
fn width_of_moving(record: &Record, wet: &[WetStep]) -> Option<usize> {
    let spells = whole_series(record, wet, is_next)?;
    let all_units = wet.iter().map(|step| step.units as i64);
    let resolution = all_units.fold(0, greatest_common_divisor) as u64;
    let mut showers = spells.clone();
    showers.retain(|spell| {
        let units = spell[0].units;
        spell.iter().all(|step| step.units == units)
            && units * spell.len() as u64 >= LEAST_SHOWER_IN_RESOLUTIONS * resolution
    });
    let width = most_common_length(&showers)?;
    showers.retain(|spell| spell.len() == width);
    // Spells of equal values fit any even record, so the others must prove it.
    let mut uneven = spells.clone();
    uneven.retain(|spell| spell.iter().any(|step| step.units != spell[0].units));
    let fits = |spell: &[WetStep]| is_moving_total(spell, width, resolution);
    let is_enough = if width >= TELLING_WIDTH {
        uneven.len() >= 2
    } else {
        showers.len() >= FEWEST_LONE_SHOWERS && uneven.len() >= FEWEST_CASES
    };
    let is_fitting = nearly_all(&spells, fits) && nearly_all(&uneven, fits);
    // A model's smooth rain fits any small width, and moving totals only their own.
    let fits_wider = |spell: &&&[WetStep]| is_moving_total(spell, width + 1, resolution);
    let is_smooth = 3 * uneven.iter().filter(fits_wider).count() > uneven.len();
    (width > 1 && is_enough && is_fitting && !is_smooth).then_some(width)
}

/// Tells whether a spell can be the moving total of some rain.
///
/// Values that are `width` steps apart then count each drop exactly once. They add up to the same
/// total whichever step one begins with, but for their rounding to `resolution` units.
fn is_moving_total(spell: &[WetStep], width: usize, resolution: u64) -> bool {
    if spell.len() < width {
        return false;
    }
    let mut lowest = u64::MAX;
    let mut highest = 0;
    for first in 0..width {
        let apart = spell[first..].iter().step_by(width);
        let total: u64 = apart.map(|step| step.units).sum();
        lowest = lowest.min(total);
        highest = highest.max(total);
    }
    let terms = spell.len().div_ceil(width) as f64;
    let rounding = resolution as f64 * terms.sqrt() + STORAGE_ERROR * highest as f64;
    (highest - lowest) as f64 <= 1.5 * rounding
}

/// Tells whether one wet step follows another at once.
fn is_next(one: &WetStep, next: &WetStep) -> bool {
    next.index == one.index + 1
}

/// Cuts wet steps into series, and keeps those with a measured step on both sides. None if many
/// are single steps, which is soon seen in measured rain.
fn whole_series<'a>(
    record: &Record,
    wet: &'a [WetStep],
    goes_on: impl Fn(&WetStep, &WetStep) -> bool,
) -> Option<Vec<&'a [WetStep]>> {
    let is_measured = |index: Option<usize>| {
        let reading = index.and_then(|index| record.readings.get(index));
        reading.is_some_and(|&reading| reading != Reading::MISSING)
    };
    let mut whole = Vec::new();
    let mut singles = 0;
    for series in wet.chunk_by(goes_on) {
        let before = series[0].index.checked_sub(1);
        if is_measured(before) && is_measured(Some(series[series.len() - 1].index + 1)) {
            whole.push(series);
            singles += usize::from(series.len() == 1);
        }
        if singles >= FEWEST_CASES.max(whole.len() / 5) {
            return None;
        }
    }
    Some(whole)
}

/// Finds the length that the most series have. Of equally common ones, it is the shortest.
fn most_common_length(all: &[&[WetStep]]) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    for series in all {
        *counts.entry(series.len()).or_default() += 1;
    }
    let most = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    most.map(|(length, _)| length)
}

/// Tells whether nearly all series pass a test.
fn nearly_all(all: &[&[WetStep]], fits: impl Fn(&[WetStep]) -> bool) -> bool {
    let fitting = all.iter().filter(|series| fits(series)).count();
    fitting as f64 >= FITTING_SHARE * all.len() as f64
}

/// Says what the values are, and how to make a true record of them.
fn fault_of(coarseness: Coarseness, step: Duration) -> Option<Fault> {
    let (Coarseness::Moving(width) | Coarseness::Held(width)) = coarseness;
    let span = Duration::from_seconds(width as i64 * step.seconds())?;
    let is_monthly = step == Duration::DAY && width >= SHORTEST_MONTH_DAYS;
    Some(match coarseness {
        Coarseness::Moving(_) => Fault::new(
            Check::MovingTotal,
            message!(
                "all rain stays in the values for {width} steps, so each seems to be the total of \
                 the last {span}",
                width,
                span
            ),
            message!(
                "Give the rain of each {step}, or keep only one row in every {span}",
                step,
                span
            ),
        ),
        Coarseness::Held(_) if is_monthly => Fault::new(
            Check::SpreadTotal,
            "the values change only once a month, so they seem to come from monthly totals".into(),
            "Give the rain of each day",
        ),
        Coarseness::Held(_) => Fault::new(
            Check::SpreadTotal,
            message!(
                "the values change only every {width} steps, so they seem to be totals of {span} \
                 that were repeated or spread evenly",
                width,
                span
            ),
            message!(
                "Give one row for each {span}: with the value if it was repeated, and with the sum \
                 of the {width} if it was spread",
                span,
                width
            ),
        ),
    })
}

/// Limits a fault to some years of a station's record.
fn in_years(fault: Fault, years: &[i16], station: &str) -> Fault {
    let cause = message!(
        "in {years}, {cause}",
        years = listed(years.iter().map(i16::to_string)),
        cause = fault.cause
    );
    let periods: Vec<String> = years
        .iter()
        .map(|year| format!("{station}@{year}"))
        .collect();
    let remedy = message!(
        "{remedy}. Or leave those years out with {exclude}",
        remedy = fault.remedy,
        exclude = setting("exclude").to(periods.join(","))
    );
    Fault::new(fault.check, cause, remedy)
}
