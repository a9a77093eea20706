//! Depths above the most rain ever measured on Earth.

use hyeto_base::Duration;

use crate::quality::evidence::{
    Dating, MaximaEvidence, MaximumFinding, Rain, RecordEvidence, RecordFinding,
};
use crate::wet_steps::WetSteps;

/// The world record for 15 minutes.
const QUARTER_HOUR: Rain = Rain {
    depth_mm: 198.0,
    duration: Duration::QUARTER_HOUR,
};
/// The world record for an hour.
const HOUR: Rain = Rain {
    depth_mm: 401.0,
    duration: Duration::HOUR,
};
/// The world record for 24 hours.
const DAY: Rain = Rain {
    depth_mm: 1825.0,
    duration: Duration::DAY,
};

/// Gives the most rain that is possible in a duration.
///
/// Up to a day, it follows straight lines in log-log through the world records: 198 mm in 15
/// minutes, 401 mm in an hour and 1825 mm in a day. Beyond a day it grows in proportion to the
/// duration, which is generous.
pub fn world_record_mm(duration: Duration) -> f64 {
    if duration < HOUR.duration {
        on_line_through(QUARTER_HOUR, HOUR, duration)
    } else if duration <= DAY.duration {
        on_line_through(HOUR, DAY, duration)
    } else {
        DAY.depth_mm * duration.hours() / DAY.duration.hours()
    }
}

/// Gives the depth of a duration on the straight line in log-log through two records.
fn on_line_through(short: Rain, long: Rain, duration: Duration) -> f64 {
    let short_hours = short.duration.hours();
    let share = (duration.hours() / short_hours).ln() / (long.duration.hours() / short_hours).ln();
    short.depth_mm * (long.depth_mm / short.depth_mm).powf(share)
}

/// Finds the single steps, and then the quarter hours, hours and days, above the world record.
///
/// The steps found at one duration are left out at the next. Otherwise one absurd value would put
/// its whole day above the record, and the good steps of that day would be set aside too.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let step = evidence.record.step;
    let mut durations = vec![QUARTER_HOUR.duration, HOUR.duration, DAY.duration];
    durations.retain(|&duration| duration > step && duration.is_multiple_of(step));
    durations.insert(0, step);

    let mut findings = Vec::new();
    // This stays None until something is found, so that a clean record is never copied.
    let mut remaining_wet: Option<WetSteps> = None;
    for duration in durations {
        let wet = remaining_wet.as_ref().unwrap_or(evidence.wet);
        let found = windows_above_record(wet, step, duration);
        if !found.is_empty() {
            remaining_wet = Some(wet_steps_outside(wet, &found));
        }
        findings.extend(found);
    }
    findings
}

/// Finds the windows of one duration above the world record, in order of time. Windows that touch
/// or overlap make one finding, with the depth of the first.
fn windows_above_record(wet: &WetSteps, step: Duration, duration: Duration) -> Vec<RecordFinding> {
    let limit_mm = world_record_mm(duration);
    let windows = wet.windows(duration.whole_steps(step));
    let mut findings: Vec<RecordFinding> = Vec::new();
    for window in windows.filter(|window| window.depth_mm() > limit_mm) {
        match findings.last_mut() {
            Some(last) if last.steps.end >= window.first => last.steps.end = window.last + 1,
            _ => findings.push(RecordFinding {
                steps: window.first..window.last + 1,
                later_steps: Vec::new(),
                dating: Dating::Step,
                rain: Some(Rain::new(window.depth_mm(), duration)),
                detail: describe_limit(limit_mm),
            }),
        }
    }
    findings
}

/// Gives the wet steps that lie in none of the findings, which are in order of time.
fn wet_steps_outside(wet: &WetSteps, findings: &[RecordFinding]) -> WetSteps {
    let mut steps = wet.steps.clone();
    steps.retain(|step| {
        let ended_before = findings.partition_point(|finding| finding.steps.end <= step.index);
        let next = findings.get(ended_before);
        next.is_none_or(|finding| step.index < finding.steps.start)
    });
    WetSteps { steps }
}

/// Finds the maxima above the world record, in complete and incomplete years alike.
pub(super) fn check_maxima(evidence: &MaximaEvidence<'_>) -> Vec<MaximumFinding> {
    let limit_mm = world_record_mm(evidence.series.duration);
    let mut findings = Vec::new();
    for maximum in &evidence.series.years {
        if let Some(depth_mm) = maximum.depth_mm
            && depth_mm > limit_mm
        {
            findings.push(MaximumFinding {
                year: maximum.year,
                depth_mm,
                detail: describe_limit(limit_mm),
            });
        }
    }
    findings
}

/// Says which world record a depth exceeds.
fn describe_limit(limit_mm: f64) -> String {
    format!("above the world record of {limit_mm:.0} mm")
}
