//! Finding a record's annual maxima, and how much of each year was measured.
//!
//! A window is a stretch of time as long as the duration, which moves along the record step by
//! step. Sums of rain are kept in a [`Reading`]'s units, which are millionths of a millimetre.

use std::ops::Range;

use hyeto_base::Duration;
use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use rayon::prelude::*;

use crate::calendar::{Calendar, Day, Year, months_of};
use crate::completeness::dry_blanks::Blanks;
use crate::completeness::{
    COMPLETE_SHARE, MeasuredMonth, MeasuredYear, shares_by_coverage, storm_shares,
};
use crate::maxima::{AnnualMaximum, MaximaSeries, YearStatus};
use crate::reading::{Reading, units_to_mm};
use crate::record::Record;

/// Finds a record's annual maxima for durations that are multiples of its step.
///
/// A window belongs to the year of its last step. A window with missing steps is not discarded: its
/// depth is the sum of its measured steps, which is a lower limit of its true rain.
pub(crate) fn sliding_maxima(
    record: &Record,
    calendar: &Calendar,
    blanks: &Blanks,
    durations: &[Duration],
) -> Vec<MaximaSeries> {
    let lengths: Vec<usize> = durations
        .iter()
        .map(|duration| duration.whole_steps(record.step))
        .collect();
    let by_year: Vec<Vec<MeasuredYear>> = calendar
        .years
        .par_iter()
        .enumerate()
        .map(|(index, year)| {
            let days = &calendar.days[year.days.clone()];
            let months = month_spans(record, days, blanks.dry_shares_in(index));
            measure_year(record, year, &months, &lengths)
        })
        .collect();
    let mut all = Vec::with_capacity(durations.len());
    for (index, &duration) in durations.iter().enumerate() {
        let measured: Vec<_> = by_year
            .iter()
            .map(|by_duration| by_duration[index])
            .collect();
        let shares = match blanks {
            Blanks::Known { .. } => storm_shares(&measured, lengths[index]),
            Blanks::Unknown => shares_by_coverage(&measured),
        };
        all.push(MaximaSeries {
            duration,
            step: Some(record.step),
            season: calendar.season,
            years: judged_maxima(&calendar.years, &measured, &shares),
        });
    }
    all
}

/// Turns what was measured in each year into its maximum, marked as observed or incomplete.
fn judged_maxima(years: &[Year], measured: &[MeasuredYear], shares: &[f64]) -> Vec<AnnualMaximum> {
    let mut maxima = Vec::with_capacity(years.len());
    for (index, year) in years.iter().enumerate() {
        let largest_mm = measured[index].largest_mm;
        let has_measurement = year.coverage > 0.0 || largest_mm > 0.0;
        maxima.push(AnnualMaximum {
            year: year.number,
            depth_mm: has_measurement.then_some(largest_mm),
            coverage: Some(year.coverage),
            storm_share: Some(shares[index]),
            status: if shares[index] >= COMPLETE_SHARE {
                YearStatus::Observed
            } else {
                YearStatus::Incomplete
            },
        });
    }
    maxima
}

/// One month of a record.
struct MonthSpan {
    /// The indices of its steps, as far as the record has them.
    steps: Range<usize>,
    /// How much of it was measured. Its largest depth is still to be found.
    measured: MeasuredMonth,
}

/// Divides one year's days into months, and counts the measured steps and the gaps of each. Steps
/// that were only left blank for being dry count as measured.
fn month_spans(record: &Record, year_days: &[Day], dry_shares: [f64; 12]) -> Vec<MonthSpan> {
    let mut months = Vec::with_capacity(12);
    for days in months_of(year_days) {
        let start = midnight(days[0].date);
        let steps = record.steps_during(start..start + days.len() as i64 * SECONDS_IN_A_DAY);
        let expected: u32 = days.iter().map(|day| day.expected).sum();
        let measured: u32 = days.iter().map(Day::measured_in_season).sum();
        let mut gaps = 0;
        if 0 < measured && measured < expected {
            gaps = count_gaps(record, steps.clone());
        }
        let dry_blanks = dry_shares[days[0].month_index()] * f64::from(expected - measured);
        let measured = MeasuredMonth {
            expected_steps: f64::from(expected),
            measured_steps: f64::from(measured) + dry_blanks,
            gaps: gaps as f64,
            largest_mm: 0.0,
        };
        months.push(MonthSpan { steps, measured });
    }
    months
}

/// Counts the gaps that end among some steps: the measured steps that follow an unmeasured one.
fn count_gaps(record: &Record, steps: Range<usize>) -> usize {
    let is_measured = |step: usize| record.readings[step].is_measured();
    steps
        .filter(|&step| is_measured(step) && (step == 0 || !is_measured(step - 1)))
        .count()
}

/// Finds, for each length of window in steps, the largest sum that ends on a measured step of the
/// year, and that of each month.
fn measure_year(
    record: &Record,
    year: &Year,
    months: &[MonthSpan],
    lengths: &[usize],
) -> Vec<MeasuredYear> {
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let before = record.between(year.steps.start - longest as i64, year.steps.start);
    let steps = record.clipped(year.steps.clone());
    // `totals[offset]` is the total at the end of the year's first step. Zeros pad the front of
    // the list, so that even the longest window finds a total before its start.
    let offset = longest + 1;
    let totals = running_totals(
        offset - before.len(),
        before,
        &record.readings[steps.clone()],
    );
    let mut ends_by_month: Vec<Vec<usize>> = Vec::with_capacity(months.len());
    for month in months {
        let first = offset + month.steps.start - steps.start;
        let ends = possible_ends(&record.readings[month.steps.clone()]);
        ends_by_month.push(ends.map(|step| first + step).collect());
    }
    let largest_mm = |ends: &Vec<usize>, length: usize| {
        let sums = ends.iter().map(|&end| totals[end] - totals[end - length]);
        units_to_mm(sums.max().unwrap_or(0))
    };
    let largest_steps_mm = ends_by_month.iter().map(|ends| largest_mm(ends, 1));
    let largest_step_mm = largest_steps_mm.fold(0.0, f64::max);

    let mut by_length = Vec::with_capacity(lengths.len());
    for &length in lengths {
        let mut measured = MeasuredYear {
            months: Default::default(),
            largest_mm: 0.0,
            largest_step_mm,
        };
        for (index, month) in months.iter().enumerate() {
            measured.months[index] = MeasuredMonth {
                largest_mm: largest_mm(&ends_by_month[index], length),
                ..month.measured
            };
            measured.largest_mm = measured.largest_mm.max(measured.months[index].largest_mm);
        }
        by_length.push(measured);
    }
    by_length
}

/// Gives the cumulative rain at the end of each step of `before` and then of `within`, after as
/// many leading zeros as `zeros` says. The rain of any window is the difference of two of these
/// totals.
fn running_totals(zeros: usize, before: &[Reading], within: &[Reading]) -> Vec<u64> {
    let mut totals = Vec::with_capacity(zeros + before.len() + within.len());
    totals.resize(zeros, 0);
    let mut total = 0;
    totals.extend(before.iter().chain(within).map(|reading| {
        total += reading.known_units();
        total
    }));
    totals
}

/// Lists the steps on which a month's largest window can end: its first measured step, and its wet
/// ones. A sum can only rise on a wet step, and most steps are dry.
fn possible_ends(readings: &[Reading]) -> impl Iterator<Item = usize> {
    let first_measured = readings.iter().position(|reading| reading.is_measured());
    let wet = (0..readings.len()).filter(|&step| readings[step].known_units() > 0);
    wet.chain(first_measured)
}
