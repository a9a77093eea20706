//! A gap during a storm that the neighbours saw.
//!
//! Years with gaps are corrected for the storms that a gap usually hides. A gauge that fails because
//! of a storm hides more than that, so its year's maximum may be too low. The limits are hyeto's
//! own choices.

use std::ops::RangeInclusive;

use hyeto_base::Duration;
use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};

use super::near_days::NearDays;
use crate::averages::{median, sorted};
use crate::calendar::{Calendar, Day};
use crate::completeness::LEAST_COVERAGE;
use crate::quality::evidence::{Dating, RecordEvidence, RecordFinding};
use crate::reading::Reading;

/// A storm has at least this share of the rain of the station's wettest day in a usual year.
const STORM_SHARE_OF_USUAL: f64 = 0.75;
/// A day that was partly measured missed the storm if it has less than this share of its rain.
const CAUGHT_SHARE: f64 = 0.5;

/// A day with a gap, on which the neighbours had rain.
struct MissedDay {
    /// The midnight at which it begins, in seconds.
    start: i64,
    /// The rain that half of the near stations reached.
    near_mm: f64,
}

/// Finds, in each year that counts, the heaviest storm that the neighbours saw during a gap. It must
/// be heavier than any day that the station measured in that year.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let record = evidence.record;
    let Some(near) = NearDays::of(evidence).filter(|_| record.step <= Duration::DAY) else {
        return Vec::new();
    };
    let has_gaps =
        |steps: &RangeInclusive<usize>| record.readings[steps.clone()].contains(&Reading::MISSING);
    let Some(steps) = record.measured_steps().filter(has_gaps) else {
        return Vec::new();
    };
    let in_use = record.seconds_at(*steps.start())..=record.seconds_at(*steps.end());
    let calendar = Calendar::new(record, evidence.year_start);
    let counted = calendar
        .years
        .iter()
        .filter(|year| year.coverage >= LEAST_COVERAGE);
    let years: Vec<&[Day]> = counted
        .map(|year| &calendar.days[year.days.clone()])
        .collect();
    let usual_mm = median(&sorted(years.iter().copied().map(wettest_mm))).unwrap_or(0.0);

    let mut findings = Vec::new();
    for days in years {
        let own_mm = wettest_mm(days);
        let Some(MissedDay { start, near_mm }) = heaviest_missed(days, &near, &in_use) else {
            continue;
        };
        if near_mm > own_mm.max(STORM_SHARE_OF_USUAL * usual_mm) {
            findings.push(RecordFinding {
                steps: record.steps_during(start..start + SECONDS_IN_A_DAY),
                later_steps: Vec::new(),
                dating: Dating::Day,
                rain: None,
                detail: format!(
                    "near stations had {near_mm:.0} mm on this day, and the wettest day measured \
                     here that year had {own_mm:.0} mm"
                ),
            });
        }
    }
    findings
}

/// Gives the rain of the wettest of some days.
fn wettest_mm(days: &[Day]) -> f64 {
    days.iter().map(|day| day.depth_mm).fold(0.0, f64::max)
}

/// Finds the day with a gap on which the neighbours had the most rain. Only the times `in_use`,
/// from the station's first measurement to its last, can have a gap.
fn heaviest_missed(
    days: &[Day],
    near: &NearDays<'_>,
    in_use: &RangeInclusive<i64>,
) -> Option<MissedDay> {
    let mut missed = Vec::new();
    for day in days.iter().filter(|day| day.measured < day.expected) {
        let start = midnight(day.date);
        let depths_mm = near.depths_mm(start.div_euclid(SECONDS_IN_A_DAY));
        if in_use.contains(&start)
            && let Some(&near_mm) = depths_mm.get(depths_mm.len() / 2)
            && day.depth_mm < CAUGHT_SHARE * near_mm
        {
            missed.push(MissedDay { start, near_mm });
        }
    }
    missed
        .into_iter()
        .max_by(|a, b| a.near_mm.total_cmp(&b.near_mm))
}
