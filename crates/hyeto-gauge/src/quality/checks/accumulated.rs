//! Large daily values right after missing days. The gauge may have stood unread, so that one
//! reading holds the rain of several days.

use hyeto_base::{Duration, counted};

use crate::quality::evidence::{Dating, Rain, RecordEvidence, RecordFinding};
use crate::record::Record;
use crate::wet_steps::WetStep;

/// After a longer gap than this, the gauge is taken to have been out of use and not merely unread.
const MOST_UNREAD_DAYS: usize = 30;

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
