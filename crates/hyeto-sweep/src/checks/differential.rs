//! Checking the units of Zdr and of the file's own Kdp.

use std::ops::RangeInclusive;

use super::fault::{Flaw, Scale};
use super::inspection::Inspection;
use super::sample::{Sample, steps_of};
use crate::quantity::Quantity;

/// Zdr is judged in smooth echo of at least this strength.
const RAIN_DBZ: f32 = 20.0;
/// The median Zdr of rain lies within these values, whatever the radar's offset.
const MEDIAN_ZDR_DB: RangeInclusive<f32> = -15.0..=15.0;
/// In rain, nine in ten changes of Zdr from gate to gate are less than this.
const ROUGHEST_ZDR_DB: f32 = 3.0;
/// As a ratio, the median Zdr lies within these values.
const MEDIAN_RATIOS: RangeInclusive<f32> = 0.7..=2.0;
/// A ratio comes nearer to zero than this without passing it. Decibels that came so near would pass.
const LOW_RATIO: f32 = 0.6;
/// Kdp is judged in smooth echo of at least this strength.
const HEAVY_RAIN_DBZ: f32 = 35.0;
/// The upper quartile of Kdp in such rain lies within these values, at any band.
const HEAVY_RAIN_KDP: RangeInclusive<f32> = 0.05..=12.0;

/// Converts a linear Zdr to decibels, or drops a Zdr that rain cannot have.
pub(super) fn check_zdr(inspection: &mut Inspection<'_>) {
    let quantity = Quantity::Zdr;
    if !inspection.has(quantity) {
        return;
    }
    if is_linear_zdr(inspection) {
        inspection.convert(quantity, Scale::Linear);
    }
    let zdr = inspection.values(quantity);
    let mut stretches = inspection.stretches_like_rain(RAIN_DBZ);
    if inspection.has(Quantity::RhoHv) {
        stretches.keep(inspection.values(Quantity::RhoHv), |rhohv| {
            rhohv.iter().all(|&ratio| ratio > 0.9)
        });
    }
    let rain = stretches.sample(zdr);
    if !rain.is_enough() {
        return;
    }
    let usual_db = rain.quantile(0.5);
    if !MEDIAN_ZDR_DB.contains(&usual_db) {
        inspection.drop_moment(quantity, Flaw::UnlikeRain(usual_db));
    } else if Sample::of(stretches.of(zdr).flat_map(steps_of)).quantile(0.9) >= ROUGHEST_ZDR_DB {
        inspection.drop_moment(quantity, Flaw::Noise);
    }
}

/// Tells whether Zdr is a ratio: it is never negative, and either its unit says so or its noise
/// crowds against zero.
fn is_linear_zdr(inspection: &Inspection<'_>) -> bool {
    let zdr = inspection.values(Quantity::Zdr);
    let stretches = inspection.stretches_of(Quantity::Zdr);
    let sample = stretches.sample(zdr);
    let usual = sample.quantile(0.5);
    if !(sample.quantile(0.0) > 0.0 && MEDIAN_RATIOS.contains(&usual)) {
        return false;
    }
    let unit = inspection.label(Quantity::Zdr).unit.to_lowercase();
    let is_stated = ["1", "linear", "ratio", "unitless"].contains(&unit.as_str());
    // The tails of a ratio are as far above its median, by factor, as they are below.
    let has_both_tails =
        sample.quantile(0.002) < LOW_RATIO * usual && sample.quantile(0.998) > usual / LOW_RATIO;
    let is_never_negative = || !zdr.iter().any(|&value| (-10.0..=0.0).contains(&value));
    is_stated
        || (has_both_tails && sample.is_enough() && stretches.is_noisy(zdr) && is_never_negative())
}

/// Converts a Kdp that is labelled as per metre, or drops one that does not suit heavy rain. The
/// file's own Kdp matters only if there is no phase.
pub(super) fn check_kdp(inspection: &mut Inspection<'_>) {
    let quantity = Quantity::Kdp;
    let is_measured = inspection
        .sweep()
        .field(quantity)
        .is_some_and(|kdp| kdp.varies());
    if inspection.sweep().has_phase() || !is_measured {
        return;
    }
    let unit = inspection.label(quantity).unit.to_lowercase();
    if ["/m", " m-1", "/meter", "/metre", "per_meter"]
        .iter()
        .any(|end| unit.ends_with(end))
    {
        inspection.convert(quantity, Scale::Times(0.001));
    }
    let rain = inspection
        .stretches_like_rain(HEAVY_RAIN_DBZ)
        .sample(inspection.values(quantity));
    if rain.is_enough() && !HEAVY_RAIN_KDP.contains(&rain.quantile(0.75)) {
        inspection.drop_moment(quantity, Flaw::UnlikeRain(rain.quantile(0.5)));
    }
}
