//! Daily records that hold little else than totals of years, months, ten days or weeks.
//!
//! Rain falls on any day of the month. The limits are hyeto's own choices.

use std::collections::BTreeSet;

use hyeto_base::message;
use hyeto_base::time::{SECONDS_IN_A_DAY, clock_time};

use super::{booked_totals, unread_weekdays};
use crate::gauge::Measurements;
use crate::quality::check::Check;
use crate::quality::evidence::{GaugeEvidence, RecordFinding};
use crate::quality::fault::Fault;
use crate::quality::look::{RainyDay, days_of};
use crate::record::Record;

/// Each day of the month that has the totals must have at least this many of them.
const FEWEST_TOTALS_A_DATE: usize = 8;
/// Totals are booked on at most this many days of the month: three, for those of ten days.
const MOST_DATES: usize = 3;
/// Those days have at least this share of the wet days. By chance they have about a tenth.
const LEAST_SHARE: f64 = 0.9;
/// This many wet days are looked at.
const DAYS_JUDGED: usize = 600;
/// A record is of no use if more than this share of its steps are in totals of several days.
const MOST_SHARE_IN_TOTALS: f64 = 0.6;

/// Finds a record that holds little else than totals of several days.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    on_few_dates(evidence).or_else(|| mostly_unread(evidence))
}

/// Finds a record that was read only once or twice a week, or once a month, for most of its time.
fn mostly_unread(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    if !is_seldom_or_unevenly_wet(record, evidence) {
        return None;
    }
    let mut findings = booked_totals::find_monthly(record);
    findings.extend(unread_weekdays::find(record, &evidence.wet.steps));
    let parts = findings.iter().flat_map(RecordFinding::parts);
    let share = parts.map(|part| part.len()).sum::<usize>() as f64 / record.readings.len() as f64;
    let first = findings.first().filter(|_| share > MOST_SHARE_IN_TOTALS)?;
    let cause = message!(
        "most values are totals of several days: from {start} {detail}",
        start = record.time_at(first.steps.start).date(),
        detail = first.detail
    );
    let remedy = "Give the rain of each day, or only the years in which the gauge was read daily";
    Some(Fault::new(Check::Accumulated, cause, remedy))
}

/// Tells whether a record is wet on under a fifth of its steps, or on one weekday far less than on
/// another. One that holds mostly totals is, and this is quick to see.
fn is_seldom_or_unevenly_wet(record: &Record, evidence: &GaugeEvidence<'_>) -> bool {
    let wet = &evidence.wet.steps;
    let mut by_weekday = [0; 7];
    for step in wet {
        by_weekday[step.index % 7] += 1;
    }
    by_weekday.sort_unstable();
    let [fewest, .., most] = by_weekday;
    5 * wet.len() < record.readings.len() || 3 * fewest < 2 * most
}

/// Lists a record's rainy days without those that hold totals of several days. Later checks set
/// those aside, and they must not pass for another unit.
pub(super) fn single_days(record: &Record, evidence: &GaugeEvidence<'_>) -> Vec<RainyDay> {
    let mut findings = booked_totals::find(record);
    findings.extend(unread_weekdays::find(record, &evidence.wet.steps));
    let parts = findings.iter().flat_map(RecordFinding::parts);
    let lost_steps: BTreeSet<usize> = parts.flatten().collect();
    // Only a daily record has such findings, so a day is a step.
    let first_day = days_of(record).start;
    let mut days = evidence.days.to_vec();
    days.retain(|day| !lost_steps.contains(&((day.number - first_day) as usize)));
    days
}

/// Finds a record whose rain nearly all stands on the same few days of the month.
fn on_few_dates(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let days = &evidence.days[..evidence.days.len().min(DAYS_JUDGED)];
    // A date is counted under the day after it, so that the last days of all months count as one.
    let mut counts = [0; 32];
    for day in days {
        counts[clock_time((day.number + 1) * SECONDS_IN_A_DAY).day() as usize] += 1;
    }
    counts.sort_unstable();
    let busiest = counts.iter().rev().take(MOST_DATES);
    let totals: usize = busiest
        .filter(|&&count| count >= FEWEST_TOTALS_A_DATE)
        .sum();
    if totals == 0 || (totals as f64) < LEAST_SHARE * days.len() as f64 {
        return None;
    }
    let cause = message!(
        "{totals} of {days} wet days are on the same few days of the month, so the values seem to \
         be totals of years, months or ten days",
        totals,
        days = days.len()
    );
    Some(Fault::new(
        Check::MonthlyTotals,
        cause,
        "Give the rain of each day",
    ))
}
