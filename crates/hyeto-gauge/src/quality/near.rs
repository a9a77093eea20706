//! The records of the stations near a gauge, with which its own can be compared.

use crate::gauge::{Gauge, Measurements};
use crate::record::Record;

/// No check looks further than this for a neighbour. It is hyeto's own choice.
const NEAR_KM: f64 = 40.0;

/// The record of a near station.
pub(super) struct NearRecord<'a> {
    /// The record.
    pub record: &'a Record,
    /// How far away its station is.
    pub distance_km: f64,
    /// How far its clock is ahead of the gauge's own. It is 0 unless both clocks are known.
    pub seconds_ahead: i64,
}

/// Lists the records of the other stations that are near a gauge with a record, the nearest first.
pub(super) fn near_records<'a>(gauge: &Gauge, all: &[&'a Gauge]) -> Vec<NearRecord<'a>> {
    let Measurements::Record(own) = &gauge.measurements else {
        return Vec::new();
    };
    let mut near = Vec::new();
    for other in all {
        if let Measurements::Record(record) = &other.measurements
            && let Some(distance_km) = other.station.distance_within(&gauge.station, NEAR_KM)
            && other.station.id != gauge.station.id
        {
            let offsets = record.utc_offset.zip(own.utc_offset);
            near.push(NearRecord {
                record,
                distance_km,
                seconds_ahead: offsets.map_or(0, |(theirs, ours)| i64::from(theirs - ours)),
            });
        }
    }
    near.sort_by(|a, b| a.distance_km.total_cmp(&b.distance_km));
    near
}
