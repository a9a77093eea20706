//! Telling a design storm that was written for SWMM or HEC-HMS from a measured record.
//!
//! The limits are hyeto's own choices.

use hyeto_gauge::{Gauge, Measurements, Record};
use hyeto_storms::{DesignTable, storm_start};

/// A record that lasts longer than this is not taken for a design storm.
const LONGEST_STORM_SECONDS: i64 = 10 * 86_400;
/// Measured depths are multiples of one of these: a thousandth of a millimetre or of an inch.
const FINEST_MEASURES_MM: [f64; 2] = [0.001, 0.0254];
/// A depth that was stored in single precision may miss such a multiple by this much.
const STORAGE_ERROR_MM: f64 = 2e-5;
/// The rounded blocks of a storm add up to within this of its depth.
const TOTAL_ERROR_MM: f64 = 0.005;

/// Tells whether a gauge is an exported design storm.
///
/// Such a record is short, and starts on the date that every exported storm is given. A measured
/// record may do so too, so one more sign is needed: rain in three steps of four, depths finer than
/// any gauge measures, or a total that is a depth of one of the tables.
pub fn is_exported_storm(gauge: &Gauge, tables: &[DesignTable]) -> bool {
    let Measurements::Record(record) = &gauge.measurements else {
        return false;
    };
    let step_seconds = record.step.seconds();
    let steps = record.readings.len();
    let starts_as_exported = (record.start - storm_start()).abs() <= step_seconds;
    if !starts_as_exported || steps as i64 * step_seconds > LONGEST_STORM_SECONDS {
        return false;
    }
    let depths = record.readings.iter().filter_map(|reading| reading.mm());
    let wet_mm: Vec<f64> = depths.filter(|&mm| mm > 0.0).collect();
    let computed = wet_mm.iter().filter(|&&mm| is_finer_than_measured(mm));
    let total_mm = wet_mm.iter().sum();
    4 * wet_mm.len() >= 3 * steps
        || 2 * computed.count() > wet_mm.len()
        || tables
            .iter()
            .any(|table| has_depth(table, record, total_mm))
}

/// Tells whether a depth has more decimals than a measurement has.
fn is_finer_than_measured(mm: f64) -> bool {
    let misses = |measure: &f64| (mm - (mm / measure).round() * measure).abs() > STORAGE_ERROR_MM;
    FINEST_MEASURES_MM.iter().all(misses)
}

/// Tells whether a table has this depth for the length of a record, at one of its return periods.
fn has_depth(table: &DesignTable, record: &Record, total_mm: f64) -> bool {
    let minutes = record.readings.len() as f64 * record.step.minutes();
    let periods = table.periods().iter();
    periods
        .filter_map(|&period_yr| table.depth_mm(minutes, period_yr))
        .any(|depth_mm| (depth_mm - total_mm).abs() <= TOTAL_ERROR_MM)
}
