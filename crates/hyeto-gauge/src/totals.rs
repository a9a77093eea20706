//! Running totals that stand in a record, in place of its depths.
//!
//! All of [`hyeto_totals`], which works on plain series of values, is offered here too.

pub use hyeto_totals::*;

use crate::reading::Reading;
use crate::record::Record;
use crate::wet_steps::WetStep;

/// A first look takes in this many wet steps. It is enough to dismiss most records of depths.
const WET_STEPS_AT_A_GLANCE: usize = 100;
/// A second look takes in this many. Only then is the whole record examined.
const WET_STEPS_IN_A_SAMPLE: usize = 2000;

/// What a zero means in a record of totals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zeros {
    /// The total is zero.
    AreTotals,
    /// The step was dry and its total was not written, as in a list of wet steps.
    AreDrySteps,
}

/// Finds whether a whole record behaves as a running total. It is quick for a record of depths.
pub fn examine_record(record: &Record, zeros: Zeros) -> Option<RunningTotal> {
    let first_values = |count: usize| {
        let indices = 0..record.readings.len();
        let wet = indices.filter(|&index| record.readings[index].known_units() > 0);
        wet_values(record, wet.take(count), zeros)
    };
    if mostly_fall(&first_values(WET_STEPS_AT_A_GLANCE)) {
        return None;
    }
    examine(&first_values(WET_STEPS_IN_A_SAMPLE))?;
    examine(&first_values(usize::MAX))
}

impl Wet for WetStep {
    fn index(&self) -> usize {
        self.index
    }

    fn units(&self) -> u64 {
        self.units
    }
}

/// Tells, in one quick pass over its wet steps, whether part of a record may be a running total.
pub(crate) fn may_be_total_in_part(record: &Record, wet: &[WetStep]) -> bool {
    may_have_parts(wet.iter().flat_map(|step| {
        let time = record.seconds_at(step.index + 1);
        let mm = step.depth_mm();
        let ends_spell = record.readings.get(step.index + 1) == Some(&Reading::DRY);
        let zero = ends_spell.then_some(Total { time, mm: 0.0 });
        std::iter::once(Total { time, mm }).chain(zero)
    }))
}

/// Lists the values of these wet steps, and the zeros beside them. Other zeros tell nothing.
pub(crate) fn wet_values(
    record: &Record,
    wet: impl Iterator<Item = usize>,
    zeros: Zeros,
) -> Vec<Total> {
    let mut values = Vec::new();
    let mut unlisted = 0;
    for index in wet {
        let end = record.readings.len().min(index + 2);
        for near in unlisted.max(index.saturating_sub(1))..end {
            if near == index || record.readings[near] == Reading::DRY {
                values.extend(value_at(record, near, zeros));
                unlisted = near + 1;
            }
        }
    }
    values
}

/// Lists all the values that are written in a record.
pub fn values_of(record: &Record, zeros: Zeros) -> Vec<Total> {
    let indices = 0..record.readings.len();
    indices
        .filter_map(|index| value_at(record, index, zeros))
        .collect()
}

/// Gives the value of a step, with the time of its end. None if it has no value.
fn value_at(record: &Record, index: usize, zeros: Zeros) -> Option<Total> {
    let mm = record.readings[index].uncapped_mm()?;
    let time = record.seconds_at(index + 1);
    (mm > 0.0 || zeros == Zeros::AreTotals).then_some(Total { time, mm })
}

/// Turns a record of running totals into one of depths.
///
/// Rain that was gathered across missing steps belongs to no one step, so all of them are missing.
/// Missing steps across which the total stayed the same were dry.
pub fn record_of_depths(record: &Record, zeros: Zeros) -> Record {
    let totals = values_of(record, zeros);
    let mut depths = record.clone();
    for (total, gain) in totals.iter().zip(gains(&totals)) {
        let index = record.index_at(total.time) as usize - 1;
        depths.readings[index] = Reading::MISSING;
        let Some(gain) = gain else {
            continue;
        };
        let first = record.index_at(gain.since + 1) - 1;
        let earlier = record.clipped(first..index as i64);
        let is_one_step = first >= index as i64;
        let follows_dry_steps = zeros == Zeros::AreDrySteps
            && record.readings[earlier.clone()]
                .iter()
                .all(|reading| reading.is_measured());
        if gain.mm == 0.0 {
            depths.readings[earlier.start..=index].fill(Reading::DRY);
        } else if is_one_step || follows_dry_steps {
            depths.readings[index] = Reading::from_mm(gain.mm).unwrap_or(Reading::MISSING);
        }
    }
    depths
}
