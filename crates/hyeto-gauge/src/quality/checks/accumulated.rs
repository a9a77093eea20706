//! Daily values right after missing days. The gauge may have stood unread, so that one reading holds
//! the rain of several days.
//!
//! One large value after a gap may be a true storm, and is only flagged. If the rains after a
//! record's gaps are larger than its others as a rule, they are totals. The limits are hyeto's own
//! choices.

use hyeto_base::{Duration, counted};

use crate::averages::mean;
use crate::quality::evidence::{Dating, Rain, RecordEvidence, RecordFinding};
use crate::record::Record;
use crate::wet_steps::WetStep;

/// After a longer gap than this, the gauge is taken to have been out of use and not merely unread.
const MOST_UNREAD_DAYS: usize = 30;
/// The rains after gaps are totals if their mean is this many times that of other wet days.
const LEAST_RATIO: f64 = 1.6;
/// The two means must also differ by this many standard errors.
const LEAST_SIGNIFICANCE: f64 = 5.0;
/// It takes this many rains of each kind to tell.
const FEWEST_RAINS: usize = 30;

/// Finds the days after the short gaps of a daily record, if they hold the rain of those gaps as a
/// rule. The dry ones are found too, so that the days which remain are not chosen by their rain.
pub(super) fn totals_as_a_rule(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let record = evidence.record;
    if record.step != Duration::DAY {
        return Vec::new();
    }
    let wet = evidence.wet.steps.iter();
    let (after_gaps, others): (Vec<WetStep>, Vec<WetStep>) =
        wet.partition(|day| follows_short_gap(record, day.index));
    let Some(ratio) = significant_ratio(&after_gaps, &others) else {
        return Vec::new();
    };
    let mut parts = Vec::new();
    for (index, reading) in record.readings.iter().enumerate() {
        if reading.is_measured() && follows_short_gap(record, index) {
            parts.push(index..index + 1);
        }
    }
    let detail = format!(
        "the {} that follow a gap have {ratio:.1} times the rain of other wet days, so they hold \
         the totals of several days",
        counted(after_gaps.len(), "wet day")
    );
    Vec::from_iter(RecordFinding::of_parts(parts, Dating::Day, detail))
}

/// Gives the mean rain after gaps over that of other wet days, if it is surely far above 1.
fn significant_ratio(after_gaps: &[WetStep], others: &[WetStep]) -> Option<f64> {
    if after_gaps.len().min(others.len()) < FEWEST_RAINS {
        return None;
    }
    let after_gaps_mm = mean(after_gaps.iter().map(|day| day.depth_mm()))?;
    let usual_mm = mean(others.iter().map(|day| day.depth_mm()))?;
    let variance = mean(others.iter().map(|day| (day.depth_mm() - usual_mm).powi(2)))?;
    let error_mm = (variance / after_gaps.len() as f64 + variance / others.len() as f64).sqrt();
    let is_significant = after_gaps_mm - usual_mm > LEAST_SIGNIFICANCE * error_mm;
    let ratio = after_gaps_mm / usual_mm;
    (is_significant && ratio > LEAST_RATIO).then_some(ratio)
}

/// Tells whether a day comes right after a gap in which the gauge may have stood unread.
fn follows_short_gap(record: &Record, day_index: usize) -> bool {
    (1..=MOST_UNREAD_DAYS).contains(&missing_days_before(record, day_index))
}

/// Finds the large days of a daily record that follow a short gap.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let record = evidence.record;
    if record.step != Duration::DAY {
        return Vec::new();
    }
    let large_units = least_large_units(record, &evidence.wet.steps);
    let mut findings = Vec::new();
    for day in evidence
        .wet
        .steps
        .iter()
        .filter(|day| day.units >= large_units)
    {
        let missing = missing_days_before(record, day.index);
        if (1..=MOST_UNREAD_DAYS).contains(&missing) {
            let gap = counted(missing, "missing day");
            findings.push(RecordFinding {
                steps: day.index..day.index + 1,
                later_steps: Vec::new(),
                dating: Dating::Step,
                rain: Some(Rain::new(day.depth_mm(), record.step)),
                detail: format!("follows {gap}, whose rain it may hold"),
            });
        }
    }
    findings
}

/// Gives the depth from which a day counts as large, in millionths of a millimetre. It is chosen so
/// that, on average, about one day a year reaches it.
fn least_large_units(record: &Record, wet: &[WetStep]) -> u64 {
    let mut rising: Vec<u64> = wet.iter().map(|day| day.units).collect();
    rising.sort_unstable();
    let large_days = 1 + record.readings.len() / 365;
    let first_large = rising.len().saturating_sub(large_days);
    rising.get(first_large).copied().unwrap_or(0)
}

/// Counts the missing days just before a day. It stops counting once the gap is longer than
/// [`MOST_UNREAD_DAYS`].
fn missing_days_before(record: &Record, day_index: usize) -> usize {
    let backwards = record.readings[..day_index].iter().rev();
    backwards
        .take(MOST_UNREAD_DAYS + 1)
        .take_while(|reading| !reading.is_measured())
        .count()
}
