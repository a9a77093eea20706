//! Checking the co-polar correlation.
//!
//! In rain it lies just under 1, and hardly varies. If it lies just under some other value there,
//! it has been scaled. Clutter and insects have a low correlation too, but theirs varies widely.

use std::ops::RangeInclusive;

use super::fault::{Flaw, Scale};
use super::inspection::Inspection;
use super::phase::is_smooth;
use super::sample::Sample;
use crate::quantity::Quantity;

/// The highest correlation in rain lies within these values.
const SOUND_TOPS: RangeInclusive<f32> = 0.95..=1.1;
/// The median in rain is at least this share of the top.
const LEAST_MEDIAN_SHARE: f32 = 0.95;
/// The top of a correlation in percent lies within these values.
const TOPS_IN_PERCENT: RangeInclusive<f32> = 90.0..=110.0;
/// The scale is judged in echo of at least the first of these strengths that the sweep has.
const RAIN_DBZ: [f32; 2] = [20.0, 10.0];
/// Smooth echo of this strength is rain if its phase is smooth.
const RAIN_WITH_PHASE_DBZ: f32 = 20.0;
/// Smooth echo of this strength is rain even if there is no phase to confirm it.
const RAIN_ALONE_DBZ: f32 = 30.0;
/// The median correlation of rain is above this, even with hail or melting snow in it.
const LEAST_RAIN_MEDIAN: f32 = 0.75;

/// Rescales a correlation whose top is not 1, or drops it if the scale cannot be found.
pub(super) fn check_scale(inspection: &mut Inspection<'_>) {
    let quantity = Quantity::RhoHv;
    let Some(field) = inspection.sweep().field(quantity) else {
        return;
    };
    let rhohv = field.values();
    let all = inspection.stretches_of(quantity).sample(rhohv);
    let overall_top = all.quantile(0.99);
    if !field.varies() {
        // Converters write 0 or 1 for a correlation that was not measured.
        if overall_top <= 0.0 || overall_top >= 1.0 {
            inspection.drop_moment(quantity, Flaw::Constant(overall_top));
        }
        return;
    }
    if !all.is_enough() || SOUND_TOPS.contains(&overall_top) && all.quantile(0.5) <= 1.0 {
        return;
    }
    let in_rain = |least_dbz| inspection.stretches_like_rain(least_dbz).sample(rhohv);
    let rain = RAIN_DBZ.into_iter().map(in_rain).find(Sample::is_enough);
    let top = rain
        .as_ref()
        .map_or(overall_top, |rain| rain.quantile(0.95));
    let is_level =
        rain.is_some_and(|rain| top > 0.0 && rain.quantile(0.5) >= LEAST_MEDIAN_SHARE * top);
    let is_too_high = top > *SOUND_TOPS.end();
    if TOPS_IN_PERCENT.contains(&top) {
        inspection.convert(quantity, Scale::Times(100.0));
    } else if is_level && !SOUND_TOPS.contains(&top) && all.levels().count() > 2 {
        inspection.convert(quantity, Scale::Top(top));
    } else if is_too_high {
        let low = all.quantile(0.01);
        inspection.drop_moment(quantity, Flaw::UnknownScale { low, high: top });
    }
}

/// Drops a correlation that is low where Zh and the phase show rain.
pub(super) fn check_in_rain(inspection: &mut Inspection<'_>) {
    if !inspection.has(Quantity::RhoHv) {
        return;
    }
    let stretches = if inspection.sweep().has_phase() {
        let mut strong = inspection.stretches_like_rain(RAIN_WITH_PHASE_DBZ);
        strong.keep(inspection.values(Quantity::PhiDp), is_smooth);
        strong
    } else {
        inspection.stretches_like_rain(RAIN_ALONE_DBZ)
    };
    let rain = stretches.sample(inspection.values(Quantity::RhoHv));
    let low = rain.quantile(0.01);
    let high = rain.quantile(0.99);
    if !rain.is_enough() || rain.quantile(0.5) >= LEAST_RAIN_MEDIAN {
        return;
    }
    let flaw = if low == high {
        Flaw::Constant(low)
    } else {
        Flaw::UnlikeRain(rain.quantile(0.5))
    };
    inspection.drop_moment(Quantity::RhoHv, flaw);
}
