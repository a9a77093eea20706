//! The range from which a radar's phase can be trusted.
//!
//! Some receivers take a while to recover from the radar's own pulse, and their phase drifts by tens
//! of degrees over the first kilometres. That would pass for heavy rain, and for attenuation along
//! the whole ray. Weak echo adds no phase, so it shows the drift. The thresholds are hyeto's own.

use hyeto_sweep::{Quantity, Sweep, median};

use crate::phase::Folding;
use crate::screen::Verdict;

/// The drift is looked for within this range.
const FARTHEST_KM: f64 = 10.0;
/// It is measured over steps of about this length.
const STEP_KM: f64 = 1.0;
/// Rain with less Zh than this adds under 0.2 degrees in a step, at any band.
const WEAK_DBZ: f32 = 25.0;
/// A step shows nothing unless this many rays have weak rain at both of its ends.
const FEWEST_RAYS: usize = 20;
/// The phase drifts if its median change over a kilometre is more than this.
const DRIFT_DEG_PER_KM: f32 = 2.5;
/// At least this share of the rays must also change in the same direction, as noise does not.
const LEAST_AGREEMENT: f32 = 0.8;

/// Marks the rain whose phase has not yet settled as having no usable phase.
///
/// Returns the range from which the phase is used, or None if it does not drift.
pub(crate) fn distrust_drifting_phase(
    sweep: &Sweep,
    verdicts: &mut [Verdict],
    folding: Folding,
) -> Option<f64> {
    let unsettled = unsettled_gates(sweep, verdicts, folding);
    for ray in verdicts.chunks_mut(sweep.header.gates) {
        for verdict in ray[..unsettled]
            .iter_mut()
            .filter(|verdict| verdict.is_rain())
        {
            *verdict = Verdict::NoisyRain;
        }
    }
    (unsettled > 0).then(|| sweep.header.range_km(unsettled))
}

/// Counts the gates at the start of each ray whose phase has not yet settled.
fn unsettled_gates(sweep: &Sweep, verdicts: &[Verdict], folding: Folding) -> usize {
    let header = &sweep.header;
    let (Some(zh), Some(phase)) = (sweep.field(Quantity::Zh), sweep.field(Quantity::PhiDp)) else {
        return 0;
    };
    let is_weak_rain = |index: usize| {
        verdicts[index].is_rain()
            && zh.values()[index] < WEAK_DBZ
            && phase.values()[index].is_finite()
    };
    let step = header.gates_in(STEP_KM).max(1);
    let drifts_before = |&end_gate: &usize| {
        let mut changes_deg = Vec::new();
        for end in (end_gate..verdicts.len()).step_by(header.gates) {
            if is_weak_rain(end - step) && is_weak_rain(end) {
                changes_deg.push(folding.wrap(phase.values()[end] - phase.values()[end - step]));
            }
        }
        is_drift(&mut changes_deg, step as f32 * header.gate_km as f32)
    };
    let ends = (step..header.gates).step_by(step);
    let near_ends = ends.take_while(|&gate| header.range_km(gate) <= FARTHEST_KM);
    near_ends.filter(drifts_before).last().unwrap_or(0)
}

/// Tells whether the changes of the phase over one step, on many rays, are large and alike.
fn is_drift(changes_deg: &mut [f32], step_km: f32) -> bool {
    let Some(usual_deg) = median(changes_deg) else {
        return false;
    };
    let agreeing = changes_deg
        .iter()
        .filter(|&&change| change * usual_deg > 0.0);
    changes_deg.len() >= FEWEST_RAYS
        && usual_deg.abs() > DRIFT_DEG_PER_KM * step_km
        && agreeing.count() as f32 >= LEAST_AGREEMENT * changes_deg.len() as f32
}
