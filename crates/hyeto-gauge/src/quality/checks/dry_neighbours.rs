//! A station's wettest days, when all the stations near it were dry.
//!
//! A witness is a nearby station that measured the whole of that day, the day before and the day
//! after. A trace is so little rain that the station counts as dry. A thunderstorm can miss
//! gauges 30 km away, so a day is false only if a witness is close by. The limits are hyeto's own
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
/// A heavy storm does not leave a gauge dry within this distance.
const CLOSE_KM: f64 = 5.0;
/// A day with this much rain is such a storm.
const HEAVY_DAY_MM: f64 = 50.0;
/// What a station's wettest days are called.
const RANKS: [&str; MOST_GROSS_ERRORS] = ["wettest", "second wettest", "third wettest"];

/// A calendar day with rain.
#[derive(Clone, Copy)]
struct WetDay {
    /// The midnight at which it begins, in seconds.
    start: i64,
    /// Its rain, in millionths of a millimetre.
    units: u64,
}

/// A day that the neighbours contradict.
struct Contradicted {
    /// The day and the evidence.
    finding: RecordFinding,
    /// Whether no storm could have left it.
    is_false: bool,
}

/// Finds the heavy days on which all near stations were dry, one of them close by.
pub(super) fn false_days(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let days = contradicted_days(evidence).into_iter();
    days.filter(|day| day.is_false)
        .map(|day| day.finding)
        .collect()
}

/// Finds the days on which all near stations were dry, but a local storm could have missed them.
pub(super) fn doubtful_days(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let days = contradicted_days(evidence).into_iter();
    days.filter(|day| !day.is_false)
        .map(|day| day.finding)
        .collect()
}

/// Finds those of the station's wettest days on which its witnesses were all dry.
fn contradicted_days(evidence: &RecordEvidence<'_>) -> Vec<Contradicted> {
    let record = evidence.record;
    if record.step > Duration::DAY || evidence.near_within(WITNESS_KM).len() < FEWEST_WITNESSES {
        return Vec::new();
    }
    let wettest = wettest_few(&wet_days(record, &evidence.wet.steps), |day| day.units);
    let mut days = Vec::new();
    for (day, rank) in wettest.iter().zip(RANKS) {
        let depth_mm = units_to_mm(day.units);
        let witnesses_km = dry_witnesses_km(day, evidence);
        if witnesses_km.len() < FEWEST_WITNESSES || depth_mm < DOUBTED_DAY_MM {
            continue;
        }
        let nearest_km = witnesses_km[0];
        let finding = RecordFinding {
            steps: record.steps_during(day.start..day.start + SECONDS_IN_A_DAY),
            later_steps: Vec::new(),
            dating: Dating::Day,
            rain: Some(Rain::new(depth_mm, Duration::DAY)),
            detail: format!(
                "the station's {rank} day, while {} stations from {nearest_km:.0} to {WITNESS_KM} km \
                 away were all but dry for three days",
                witnesses_km.len()
            ),
        };
        let is_false = nearest_km <= CLOSE_KM && depth_mm >= HEAVY_DAY_MM;
        days.push(Contradicted { finding, is_false });
    }
    days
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

/// Gives the distances of the near records that measured all of the three days around a day, the
/// nearest first. There are none if any near record had more than a trace in those days.
fn dry_witnesses_km(day: &WetDay, evidence: &RecordEvidence<'_>) -> Vec<f64> {
    let trace_mm = TRACE_MM.max(TRACE_SHARE * units_to_mm(day.units));
    let mut distances_km = Vec::new();
    for near in evidence.near_within(WITNESS_KM) {
        let other = near.record;
        let start = day.start + near.seconds_ahead;
        let three_days = start - SECONDS_IN_A_DAY..start + 2 * SECONDS_IN_A_DAY;
        let readings = &other.readings[other.steps_during(three_days)];
        if units_to_mm(total_units(readings)) > trace_mm {
            return Vec::new();
        }
        let covered_seconds = readings.len() as i64 * other.step.seconds();
        if covered_seconds >= 3 * SECONDS_IN_A_DAY && !readings.contains(&Reading::MISSING) {
            distances_km.push(near.distance_km);
        }
    }
    distances_km
}
