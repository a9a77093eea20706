//! Records in which one step of every few holds the total of them all, such as the rain of six hours
//! in an hourly column.
//!
//! A stretch of that kind is set aside whole. Without only its totals, it would lack a step in each
//! storm and give depths that are too small. The limits are hyeto's own choices.

use hyeto_base::{Duration, message};

use crate::gauge::Measurements;
use crate::quality::check::Check;
use crate::quality::evidence::{Dating, GaugeEvidence, RecordEvidence, RecordFinding};
use crate::quality::fault::Fault;
use crate::record::Record;
use crate::totals::{PeriodicTotals, periodic_totals};
use crate::wet_steps::WetStep;

/// A record is of no use if more than this share of its steps are in such stretches.
const MOST_SHARE_IN_TOTALS: f64 = 0.6;
/// A first look takes in this many wet steps on each side of the record's middle.
const WET_STEPS_AT_A_GLANCE: usize = 500;

/// Finds a record that holds such totals for most of its time.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    let wet = &evidence.wet.steps;
    let middle = wet.partition_point(|step| step.index < record.readings.len() / 2);
    let end = wet.len().min(middle + WET_STEPS_AT_A_GLANCE);
    find(
        record,
        &wet[middle.saturating_sub(WET_STEPS_AT_A_GLANCE)..end],
    )
    .first()?;
    let stretches = find(record, wet);
    let steps: usize = stretches.iter().map(|stretch| stretch.steps.len()).sum();
    if steps as f64 <= MOST_SHARE_IN_TOTALS * record.readings.len() as f64 {
        return None;
    }
    let longest = stretches.iter().max_by_key(|stretch| stretch.steps.len())?;
    let cause = message!(
        "from {start} {detail}",
        start = record.time_at(longest.steps.start).date(),
        detail = detail_of(longest, record)?
    );
    let remedy = message!(
        "Give the rain of each {step}, or keep only the rows of those totals, one in every {span} \
         with the dry ones, and delete all other rows",
        step = record.step,
        span = span_of(longest, record)?
    );
    Some(Fault::new(Check::Accumulated, cause, remedy))
}

/// Finds the stretches of a record that hold such totals.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let finding_of = |stretch: PeriodicTotals| {
        let detail = detail_of(&stretch, evidence.record)?;
        RecordFinding::of_parts(vec![stretch.steps], Dating::Day, detail)
    };
    let stretches = find(evidence.record, &evidence.wet.steps);
    stretches.into_iter().filter_map(finding_of).collect()
}

/// Finds those stretches among some of a record's wet steps.
fn find(record: &Record, wet: &[WetStep]) -> Vec<PeriodicTotals> {
    let mut stretches = periodic_totals(wet, record.step.seconds());
    for stretch in &mut stretches {
        stretch.steps.end = stretch.steps.end.min(record.readings.len());
    }
    stretches
}

/// Gives the time that each total of a stretch stands for.
fn span_of(stretch: &PeriodicTotals, record: &Record) -> Option<Duration> {
    Duration::from_seconds(stretch.width as i64 * record.step.seconds())
}

/// Says until when a stretch lasts, and what shows its totals.
fn detail_of(stretch: &PeriodicTotals, record: &Record) -> Option<String> {
    let sign = if stretch.is_beside_depths {
        "has at least the rain of the others"
    } else {
        "has all the rain"
    };
    Some(format!(
        "until {}, one step in every {} {sign}, so it seems to hold the total of {}",
        record.time_at(stretch.steps.end - 1).date(),
        stretch.width,
        span_of(stretch, record)?
    ))
}
