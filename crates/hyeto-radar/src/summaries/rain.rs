//! The rain of a sequence of scans, in a few numbers.
//!
//! Several scans are summed up by a total in mm. A lone scan has no total, and is summed up by its
//! rate in mm/h.
//!
//! A cell is one square of the map of rain. It is unseen if the radar has no data for it.

use crate::field::{Adjustment, GaugeTotal, RainField};

/// Gives each cell's total in mm, or for a lone scan its rate in mm/h. An unseen cell is NaN.
pub fn mapped_rain(field: &RainField) -> &[f32] {
    match &field.total_mm {
        Some(total_mm) => total_mm,
        None => &field.wettest.cells,
    }
}

/// Gives the basin's mean total in mm, or for a lone scan its mean rate in mm/h.
///
/// Returns `None` if there is no basin, or if too little of it was seen.
pub fn basin_rain(field: &RainField) -> Option<f64> {
    rain_of_rates(field, &field.basin_rates()?)
}

/// Gives the total in mm of a rate at each scan, or for a lone scan that rate in mm/h. Returns
/// `None` if too much of it is not known.
pub fn rain_of_rates(field: &RainField, rates: &[f32]) -> Option<f64> {
    // This pattern matches only if there is exactly one scan.
    if let [rate] = rates[..] {
        return if rate.is_nan() {
            None
        } else {
            Some(rate.into())
        };
    }
    let times = &field.timeline.times;
    field
        .timeline
        .depth_mm(rates, times[0]..times[times.len() - 1])
}

/// Gives the time that the total covers: from the first scan to the last, less the gaps.
pub fn covered_hours(field: &RainField) -> f64 {
    field.timeline.covered_seconds() as f64 / 3600.0
}

/// Gives the radar's total above a gauge, after the adjustment to all gauges.
pub fn adjusted_radar_mm(adjustment: &Adjustment, gauge: &GaugeTotal) -> f64 {
    adjustment.factor * gauge.radar_mm
}
