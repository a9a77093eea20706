//! Records that hold a running total, in whole or in part, where depths belong.

use hyeto_base::time::clock_time;
use hyeto_base::{Message, listed, message, setting};

use crate::gauge::Measurements;
use crate::provenance::Grounds;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::totals::{
    Certainty, Total, Zeros, examine, examine_record, may_be_total_in_part, parts_with_totals,
    wet_values,
};

/// A fault names at most this many parts of a record.
const MOST_PARTS_NAMED: usize = 5;

/// Finds whether a record that was taken as depths behaves as a running total.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    if evidence.gauge.provenance.values == Grounds::Given {
        return None;
    }
    let may_be_total = may_be_total_in_part(record, &evidence.wet.steps)
        || examine_record(record, Zeros::AreTotals).is_some();
    if !may_be_total {
        return None;
    }
    let wet = evidence.wet.steps.iter().map(|step| step.index);
    let values = wet_values(record, wet, Zeros::AreTotals);
    let behaviour = match examine(&values) {
        Some(found) if found.certainty >= Certainty::Likely => found.behaviour(),
        _ => behaviour_in_parts(&values)?,
    };
    let cause = message!("the values {behaviour}, as a running total does", behaviour);
    let remedy = message!(
        "Add {values} to turn the totals into the rain of each step",
        values = setting("values").to("running-total")
    );
    Some(Fault::new(Check::RunningTotal, cause, remedy))
}

/// Says in which parts of a record the values are totals. None if there are no such parts.
fn behaviour_in_parts(values: &[Total]) -> Option<Message> {
    let date_at = |index: usize| clock_time(values[index].time - 1).date();
    let mut periods = Vec::new();
    for part in parts_with_totals(values).iter().take(MOST_PARTS_NAMED) {
        periods.push(format!(
            "{} to {}",
            date_at(part.start),
            date_at(part.end - 1)
        ));
    }
    if periods.is_empty() {
        return None;
    }
    Some(message!(
        "rise and stay from about {periods}",
        periods = listed(periods)
    ))
}
