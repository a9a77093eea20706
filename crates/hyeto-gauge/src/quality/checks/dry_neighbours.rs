//! A station's wettest days, when all the stations near it were dry.
//!
//! A witness is a nearby station that measured the whole of that day, the day before and the day
//! after. A trace is so little rain that the station counts as dry. The limits are hyeto's own
//! choices.

use hyeto_base::Duration;
use hyeto_base::time::SECONDS_IN_A_DAY;

use super::largest::{MOST_GROSS_ERRORS, wettest_few};
use crate::quality::evidence::{Dating, Rain, RecordEvidence, RecordFinding};
use crate::reading::{Reading, total_units, units_to_mm};
use crate::record::Record;
use crate::wet_steps::WetStep;

/// Only a day with at least this much rain is doubted.
const DOUBTED_DAY_MM: f64 = 30.0;
/// Only a station within this distance can be a witness.
const WITNESS_KM: f64 = 40.0;
/// A day is doubted only if it has at least this many dry witnesses.
const FEWEST_WITNESSES: usize = 3;
/// A neighbour counts as dry if it had no more than this in the three days.
const TRACE_MM: f64 = 1.0;
/// A neighbour also counts as dry if it had no more than this share of the doubted day's rain.
const TRACE_SHARE: f64 = 0.01;

/// A calendar day with rain.
struct WetDay {
    /// The midnight at which it begins, in seconds.
    start: i64,
    /// Its rain, in millionths of a millimetre.
    units: u64,
}

/// Finds the days that the neighbours contradict. It goes from the wettest day down, and stops at
/// the first that may be true.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let record = evidence.record;
    if record.step > Duration::DAY || evidence.station.position.is_none() {
        return Vec::new();
    }
    let near = evidence.near_records(WITNESS_KM);
    if near.len() < FEWEST_WITNESSES {
        return Vec::new();
    }
    let wettest = wettest_few(wet_days(record, &evidence.wet.steps), |day| day.units);
    let mut findings = Vec::new();
    for day in wettest.iter().take(MOST_GROSS_ERRORS) {
        let depth_mm = units_to_mm(day.units);
        let witnesses = count_dry_witnesses(day, &near);
        if witnesses < FEWEST_WITNESSES || depth_mm < DOUBTED_DAY_MM {
            break;
        }
        findings.push(RecordFinding {
            steps: record.steps_during(day.start..day.start + SECONDS_IN_A_DAY),
            dating: Dating::Day,
            rain: Some(Rain::new(depth_mm, Duration::DAY)),
            detail: format!(
                "the station's record, while all {witnesses} stations within {WITNESS_KM} km were \
                 all but dry for three days"
            ),
        });
    }
    findings
}

/// Adds up a record's wet steps by the calendar day on which they begin.
fn wet_days(record: &Record, wet: &[WetStep]) -> Vec<WetDay> {
    let midnight_before = |step: &WetStep| {
        record.seconds_at(step.index).div_euclid(SECONDS_IN_A_DAY) * SECONDS_IN_A_DAY
    };
    wet.chunk_by(|a, b| midnight_before(a) == midnight_before(b))
        .map(|steps| WetDay {
            start: midnight_before(&steps[0]),
            units: steps.iter().map(|step| step.units).sum(),
        })
        .collect()
}

/// Counts the near records that measured all of the three days around a day. The count is 0 if any
/// near record had more than a trace in those days.
fn count_dry_witnesses(day: &WetDay, near: &[&Record]) -> usize {
    let three_days = day.start - SECONDS_IN_A_DAY..day.start + 2 * SECONDS_IN_A_DAY;
    let trace_mm = TRACE_MM.max(TRACE_SHARE * units_to_mm(day.units));
    let mut witnesses = 0;
    for other in near {
        let readings = &other.readings[other.steps_during(three_days.clone())];
        if units_to_mm(total_units(readings)) > trace_mm {
            return 0;
        }
        let covered_seconds = readings.len() as i64 * other.step.seconds();
        if covered_seconds >= 3 * SECONDS_IN_A_DAY && !readings.contains(&Reading::MISSING) {
            witnesses += 1;
        }
    }
    witnesses
}
