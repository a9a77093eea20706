//! What the records nearest to a station measured on a day.

use hyeto_base::Duration;
use hyeto_base::time::SECONDS_IN_A_DAY;

use crate::averages::sorted;
use crate::quality::evidence::RecordEvidence;
use crate::reading::{Reading, total_units, units_to_mm};
use crate::record::Record;

/// Only records within this distance speak for a station. This limit and the next are hyeto's own
/// choices.
const FARTHEST_KM: f64 = 40.0;
/// Only this many of the nearest do.
const MOST_RECORDS: usize = 5;

/// The daily and finer records that are nearest to a station.
pub(super) struct NearDays<'a> {
    /// The records.
    records: Vec<&'a Record>,
}

impl<'a> NearDays<'a> {
    /// Finds the records near the checked one, or gives None if there are none.
    pub fn of(evidence: &RecordEvidence<'a>) -> Option<Self> {
        let near = evidence.near_within(FARTHEST_KM);
        let mut records: Vec<_> = near.iter().map(|near| near.record).collect();
        records.retain(|record| record.step <= Duration::DAY);
        records.truncate(MOST_RECORDS);
        (!records.is_empty()).then_some(Self { records })
    }

    /// Lists the rain of each record that measured all of a day, in rising order. Days count from
    /// the start of 1970.
    pub fn depths_mm(&self, day: i64) -> Vec<f64> {
        let times = day * SECONDS_IN_A_DAY..(day + 1) * SECONDS_IN_A_DAY;
        sorted(self.records.iter().filter_map(|record| {
            let readings = &record.readings[record.steps_during(times.clone())];
            let is_measured = !readings.is_empty() && !readings.contains(&Reading::MISSING);
            is_measured.then(|| units_to_mm(total_units(readings)))
        }))
    }
}
