//! Checking that the differential phase is in degrees, and is not noise.
//!
//! A measured phase scatters by a degree or a few from gate to gate in rain, and takes any value of
//! its period where the signal is weak. Both the scatter and the period show its unit.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use super::fault::{Flaw, Scale};
use super::inspection::Inspection;
use super::sample::{Sample, Stretches, steps_of};
use crate::label::Label;
use crate::quantity::Quantity;

/// The usual change of a measured phase from gate to gate, in degrees.
const STEPS_DEG: RangeInclusive<f32> = 0.25..=14.0;
/// A phase in radians lies within these values, with a margin for rounding.
const RADIANS: RangeInclusive<f32> = -PI - 0.05..=TAU + 0.05;
/// With its noise, a measured phase spans more degrees than this.
const LEAST_SPAN_DEG: f32 = 20.0;
/// Even an unfolded phase stays within this many degrees of zero.
const LARGEST_DEG: f32 = 720.0;
/// A value is at the end of a period if it lies within this share of it.
const END_SHARE: f32 = 0.05;
/// A step over this share of the span of the values is a fold.
const FOLD_SHARE: f32 = 0.8;
/// Fewer folds than this do not show the period.
const FEWEST_FOLDS: usize = 5;
/// The values of a phase that folds span its period to within this share.
const PERIOD_TOLERANCE: f32 = 0.03;
/// The phase is judged in echo of at least this strength, if a high correlation shows it to be rain.
const RAIN_DBZ: f32 = 20.0;
/// Without a correlation, it is judged from this strength up.
const RAIN_ALONE_DBZ: f32 = 30.0;
/// A mean correlation from here up shows rain.
const RAIN_CORRELATION: f32 = 0.95;
/// The phase of rain changes by less than this from gate to gate, on average.
const SMOOTH_DEG: f32 = 10.0;
/// A phase is noise if half its changes in rain are larger than this. Pure noise gives 45 degrees.
const NOISE_DEG: f32 = 25.0;

/// Converts a phase to degrees, or drops one whose unit is unknown or that is noise.
pub(super) fn check(inspection: &mut Inspection<'_>) {
    if !inspection.sweep().has_phase() {
        return;
    }
    match find_scale(inspection) {
        Ok(None) => {}
        Ok(Some(scale)) => inspection.convert(Quantity::PhiDp, scale),
        Err(flaw) => return inspection.drop_moment(Quantity::PhiDp, flaw),
    }
    if is_noise(inspection) {
        inspection.drop_moment(Quantity::PhiDp, Flaw::Noise);
    }
}

/// Tells whether a stretch has a phase throughout, and one as smooth as that of rain.
pub(super) fn is_smooth(phase: &[f32]) -> bool {
    let total_deg: f32 = steps_of(phase).map(folded_deg).sum();
    phase.iter().all(|deg| deg.is_finite()) && total_deg < SMOOTH_DEG * (phase.len() - 1) as f32
}

/// Gives the size of a step, less any jump of 180 or 360 degrees at a fold.
fn folded_deg(step_deg: f32) -> f32 {
    (step_deg - 180.0 * (step_deg / 180.0).round()).abs()
}

/// Finds the scale of the phase. None if it is in degrees, as far as can be told.
fn find_scale(inspection: &Inspection<'_>) -> Result<Option<Scale>, Flaw> {
    let phase = inspection.values(Quantity::PhiDp);
    let stretches = inspection.stretches_of(Quantity::PhiDp);
    let sample = stretches.sample(phase).without_likely_fills();
    if !sample.is_enough() {
        return Ok(None);
    }
    let low = sample.quantile(0.001);
    let high = sample.quantile(0.999);
    let unknown = Flaw::UnknownScale { low, high };
    let label = inspection.label(Quantity::PhiDp);
    if let Some(factor) = factor_by_period(phase, &stretches, high - low) {
        return Ok(Some(Scale::Times(factor)));
    }
    if high.max(-low) > LARGEST_DEG {
        return large_scale(high.max(-low), &label).map(Some).ok_or(unknown);
    }
    if sample.is_whole() && low >= 0.0 && is_at(high, 255.0) {
        return Err(unknown);
    }
    if high - low > RADIANS.end() - RADIANS.start() {
        return Ok(None);
    }
    let rain_step = inspection.stretches_like_rain(RAIN_DBZ).usual_step(phase);
    if rain_step.is_some_and(|step| step >= *STEPS_DEG.start()) {
        return Ok(None);
    }
    small_scale(phase, &stretches, &sample, &label, rain_step)
}

/// Finds that a phase was doubled or halved, from a period that no radar has: its values span 720
/// or 90 degrees, and jump from one end of that span to the other.
fn factor_by_period(phase: &[f32], stretches: &Stretches, span_deg: f32) -> Option<f32> {
    let steps = stretches.of(phase).flat_map(steps_of);
    let folds = steps.filter(|&step| step > FOLD_SHARE * span_deg).count();
    let has_period = |deg: f32| (span_deg / deg - 1.0).abs() < PERIOD_TOLERANCE;
    if folds < FEWEST_FOLDS {
        None
    } else if has_period(720.0) {
        Some(2.0)
    } else {
        has_period(90.0).then_some(0.5)
    }
}

/// Finds the scale of a phase that spans only a few units, as one in degrees does in light rain.
/// `rain_step` is its usual change from gate to gate in rain, if there is any.
fn small_scale(
    phase: &[f32],
    stretches: &Stretches,
    sample: &Sample,
    label: &Label,
    rain_step: Option<f32>,
) -> Result<Option<Scale>, Flaw> {
    let low = sample.quantile(0.001);
    let high = sample.quantile(0.999);
    let unknown = Flaw::UnknownScale { low, high };
    let is_noisy = stretches.is_noisy(phase);
    let folds = stretches
        .of(phase)
        .flat_map(steps_of)
        .any(|step| is_at(step, high - low));
    let is_within_radians = RADIANS.contains(&low) && RADIANS.contains(&high);
    let spans_period =
        (is_at(high, PI) || is_at(high, TAU)) && (is_at(-low, PI) || low.abs() < END_SHARE * PI);
    if is_within_radians && spans_period && (is_noisy || folds) {
        return Ok(Some(Scale::Radians));
    }
    let step = rain_step.or(stretches.usual_step(phase)).unwrap_or(0.0);
    if !is_noisy || step >= *STEPS_DEG.start() {
        return Ok(None);
    }
    // A share of the period, or degrees over 100, would end near one of these.
    if [0.5, 1.0, 1.8, 3.6]
        .into_iter()
        .any(|end: f32| (high / end - 1.0).abs() < 1.5 * END_SHARE)
    {
        return Err(unknown);
    }
    let is_in_degrees = |stored: Sample| {
        let span = stored.quantile(1.0) - stored.quantile(0.0);
        !stored.is_whole() && (LEAST_SPAN_DEG..=360.0).contains(&span)
    };
    match label.packing {
        Some(packing) if sample.as_stored(label).is_some_and(is_in_degrees) => {
            Ok(Some(Scale::UnpackedTwice(packing)))
        }
        _ if is_within_radians && STEPS_DEG.contains(&step.to_degrees()) => {
            Ok(Some(Scale::Radians))
        }
        _ => Err(unknown),
    }
}

/// Tells whether a value lies at the end of a period.
fn is_at(value: f32, end: f32) -> bool {
    (value - end).abs() <= END_SHARE * end
}

/// Finds the factor that makes a period of 180 or 360 degrees end at this large value.
fn large_scale(largest: f32, label: &Label) -> Option<Scale> {
    // A phase in degrees that is labelled as radians has been converted once too often.
    if label.unit.starts_with("rad") {
        return Some(Scale::Times(1_f32.to_degrees()));
    }
    let fits = |factor: &f32| is_at(largest / factor, 180.0) || is_at(largest / factor, 360.0);
    [10.0, 100.0].into_iter().find(fits).map(Scale::Times)
}

/// Tells whether the phase is noise where Zh and the correlation show rain.
fn is_noise(inspection: &Inspection<'_>) -> bool {
    let stretches = if inspection.has(Quantity::RhoHv) {
        let mut strong = inspection.stretches_like_rain(RAIN_DBZ);
        let is_high =
            |rhohv: &[f32]| rhohv.iter().sum::<f32>() >= RAIN_CORRELATION * rhohv.len() as f32;
        strong.keep(inspection.values(Quantity::RhoHv), is_high);
        strong
    } else {
        inspection.stretches_like_rain(RAIN_ALONE_DBZ)
    };
    let steps = stretches
        .of(inspection.values(Quantity::PhiDp))
        .flat_map(steps_of);
    let steps = Sample::of(steps.map(folded_deg));
    steps.is_enough() && steps.quantile(0.5) > NOISE_DEG
}
