//! Checking that Zh is in dBZ.
//!
//! The noise of Zh is a few decibels at any strength. So in dBZ, a strong echo changes from gate to
//! gate about as much as a weak one, while in linear Z the change grows with the value. The size
//! of that change also tells tenths of a decibel from hundredths.

use std::ops::RangeInclusive;

use hyeto_base::{Error, message, setting};

use super::fault::{Flaw, Scale};
use super::inspection::Inspection;
use super::sample::{Sample, Stretches};
use crate::label::Label;
use crate::median::median;
use crate::quantity::Quantity;

/// No sweep has over one gate in a hundred above this many dBZ.
const BEYOND_DBZ: f32 = 100.0;
/// All but a hundredth of the echo of a sweep lies within these values, even in hail.
const USUAL_DBZ: RangeInclusive<f32> = -40.0..=70.0;
/// The weakest hundredth of a sweep's echo lies below this.
const FAINT_DBZ: f32 = 12.0;
/// The usual change of Zh from gate to gate lies within these values.
const STEPS_DB: RangeInclusive<f32> = 0.4..=7.0;
/// Zh that changes by more than this from gate to gate is noise, even if it is clutter.
const NOISE_STEP_DB: f32 = 12.0;
/// Measured Zh spreads over more decibels than this.
const LEAST_SPREAD_DB: f32 = 2.0;
/// The highest code of eight bits.
const HIGHEST_BYTE: f32 = 255.0;
/// Zh with a wrong gain or offset may lie as low as this. Tenths of a dBZ that stay within a byte
/// must reach lower to be told from it.
const LOWEST_MISPACKED: f32 = -64.0;
/// In linear Z, the strongest quarter of the echo changes at least this many times as much from
/// gate to gate as the weakest quarter.
const LEAST_STEP_GROWTH: f32 = 6.0;

/// Converts Zh to dBZ if it is on another scale. It fails if that scale is unknown.
pub(super) fn check(inspection: &mut Inspection<'_>) -> Result<(), Error> {
    for quantity in [Quantity::Zh, Quantity::UnfilteredZh] {
        let gates = inspection.sweep().header.gates;
        let label = inspection.label(quantity);
        match find_scale(inspection.values(quantity), gates, &label) {
            Ok(None) => {}
            Ok(Some(scale)) => inspection.convert(quantity, scale),
            Err(flaw) if quantity == Quantity::Zh => return Err(unusable_zh(&flaw)),
            Err(flaw) => inspection.drop_moment(quantity, flaw),
        }
    }
    Ok(())
}

/// Makes the error for a Zh that has this flaw.
pub(super) fn unusable_zh(flaw: &Flaw) -> Error {
    Error::invalid(message!("Zh {flaw}", flaw = flaw.describe())).with_remedy(message!(
        "Correct the field's gain, offset and unit in the file, or name another with {column}",
        column = setting("column").to("zh=NAME")
    ))
}

/// Finds the scale of a field of reflectivity. None if it is in dBZ, as far as can be told.
fn find_scale(zh: &[f32], gates: usize, label: &Label) -> Result<Option<Scale>, Flaw> {
    let varies = |stretch: &[f32]| {
        let middle = stretch[stretch.len() / 2];
        middle.is_finite() && stretch.iter().any(|&other| other != middle)
    };
    let stretches = Stretches::pick(zh, gates, varies);
    let sample = stretches.sample(zh).without_likely_fills();
    let low = sample.quantile(0.01);
    let high = sample.quantile(0.99);
    if is_linear_unit(&label.unit) && (low >= 0.0 || !sample.is_enough()) {
        return Ok(Some(Scale::Linear));
    }
    if !sample.is_enough() {
        return Ok(None);
    }
    if low >= 0.0 && steps_grow_with_value(&stretches, zh, &sample) {
        return Ok(Some(Scale::Linear));
    }
    if let Some(packing) = label.packing
        && is_unpacked_twice(&sample, label)
    {
        return Ok(Some(Scale::UnpackedTwice(packing)));
    }
    let unknown = Flaw::UnknownScale { low, high };
    let step = usual_step_within(&stretches, zh, sample.quantile(0.0)..=sample.quantile(1.0));
    if high > BEYOND_DBZ {
        return decimal_scale(low, high, step).map(Some).ok_or(unknown);
    }
    let is_flat = high - low < LEAST_SPREAD_DB && high < LEAST_SPREAD_DB;
    if is_flat && stretches.is_noisy(zh) {
        return Err(unknown);
    }
    if step > NOISE_STEP_DB && high > *USUAL_DBZ.end() / 2.0 && is_unbroken(&stretches, zh) {
        return Err(Flaw::Noise);
    }
    Ok(None)
}

/// Tells whether a unit is mm^6 / m^3, in any of its spellings.
fn is_linear_unit(unit: &str) -> bool {
    let plain = unit.to_lowercase().replace(['^', '*', ' ', '{', '}'], "");
    let is_linear = plain.starts_with("mm6") || plain.starts_with("mm⁶") || plain == "linear";
    is_linear && !plain.contains("db")
}

/// Gives the median change from gate to gate, among the gates whose values lie in a range.
fn usual_step_within(stretches: &Stretches, zh: &[f32], range: RangeInclusive<f32>) -> f32 {
    let mut steps = Vec::new();
    for pair in stretches.of(zh).flat_map(|stretch| stretch.windows(2)) {
        // The second gate may leave the range. In even rain the range is narrower than the noise.
        if range.contains(&pair[0]) && pair[1].is_finite() && pair[0] != pair[1] {
            steps.push((pair[1] - pair[0]).abs());
        }
    }
    median(&mut steps).unwrap_or(f32::NAN)
}

/// Tells whether the change from gate to gate grows with the value, as that of linear Z does.
fn steps_grow_with_value(stretches: &Stretches, zh: &[f32], sample: &Sample) -> bool {
    let weak_step = usual_step_within(stretches, zh, sample.quantile(0.0)..=sample.quantile(0.25));
    let strong_step =
        usual_step_within(stretches, zh, sample.quantile(0.75)..=sample.quantile(1.0));
    let reaches_beyond_decibels = sample.quantile(0.99) > BEYOND_DBZ && !sample.is_whole();
    let least_growth = if reaches_beyond_decibels {
        2.0
    } else {
        LEAST_STEP_GROWTH
    };
    // Without noise, the flanks of a storm are steep and its surroundings level, in dBZ too.
    strong_step > least_growth * weak_step && (reaches_beyond_decibels || stretches.is_noisy(zh))
}

/// Tells whether the stored numbers are in dBZ already, and the unpacked ones far too weak. True
/// codes are whole numbers, and those of a faint echo are not negative.
fn is_unpacked_twice(sample: &Sample, label: &Label) -> bool {
    let Some(stored) = sample.as_stored(label) else {
        return false;
    };
    let are_codes = stored.is_whole() && stored.quantile(0.0) >= 0.0;
    !are_codes
        && sample.quantile(0.99) < FAINT_DBZ
        && USUAL_DBZ.contains(&stored.quantile(0.01))
        && USUAL_DBZ.contains(&stored.quantile(0.99))
}

/// Finds whether values from `low` to `high`, with this usual step, are tenths or hundredths of a
/// dBZ. Codes that also need an offset are neither.
fn decimal_scale(low: f32, high: f32, step: f32) -> Option<Scale> {
    if low >= LOWEST_MISPACKED && high <= HIGHEST_BYTE {
        return None;
    }
    let factor = [10.0, 100.0]
        .into_iter()
        .find(|factor| USUAL_DBZ.contains(&(high / factor)))?;
    let fades_out = (*USUAL_DBZ.start()..=FAINT_DBZ).contains(&(low / factor));
    (fades_out && STEPS_DB.contains(&(step / factor))).then_some(Scale::Times(factor))
}

/// Tells whether most stretches have a value at every gate. Those of clutter have gaps.
fn is_unbroken(stretches: &Stretches, zh: &[f32]) -> bool {
    let is_whole = |stretch: &&[f32]| stretch.iter().all(|dbz| dbz.is_finite());
    2 * stretches.of(zh).filter(is_whole).count() > stretches.of(zh).count()
}
