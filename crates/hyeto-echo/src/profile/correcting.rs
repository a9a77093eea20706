//! Taking the vertical profile out of a sweep.
//!
//! With P the mean of the profile over the beam, in dB, a gate of rain gets
//!
//! ```text
//! Zh = measured Zh - (1 - c) P
//! ```
//!
//! where c is 0 in widespread rain and 1 in a convective core. The updraught of a core carries rain
//! and hail far above the freezing level, so it has neither a bright band nor weak snow. A core is
//! told by being strong, or by standing above the rain around it on its ray. The limits are hyeto's
//! own.

use std::ops::Range;

use hyeto_sweep::{Header, Quantity};
use rayon::prelude::*;

use super::beam::{Beam, Levels, Place};
use super::notices::ProfileFinding;
use super::rings::RAIN_DBZ;
use super::shape::Profile;
use crate::context::Context;
use crate::echo::Echo;
use crate::processed::Processed;

/// Where more than this would have to be added, the echo says too little of the rain below it, and
/// the lack of an echo says too little of its absence. It is a factor of four in rain.
const MOST_ADDED_DB: f32 = 10.0;
/// A smaller correction than this is not made. It is 4% of the rain.
const LEAST_ADDED_DB: f32 = 0.25;
/// Kdp and Zdr are not those of rain where more than this share of the beam is in melting or dry
/// snow.
const MOST_SNOW_SHARE: f32 = 0.25;
/// Over these values of the corrected Zh, a gate goes from widespread rain to a core.
const CORE_DBZ: Range<f32> = 40.0..48.0;
/// The same, for the decibels by which a gate stands above the rain around it.
const CORE_EXCESS_DB: Range<f32> = 6.0..12.0;
/// The rain around a gate is that within this distance on either side, along the ray.
const SURROUNDINGS_KM: f64 = 12.0;
/// The layer may lie up to 0.25 km higher or lower than usual in places, and sags in heavy rain.
/// Echo that a layer with one of these shifts would explain is no core.
const SHIFTS_KM: [f64; 6] = [-0.25, -0.17, -0.08, 0.08, 0.17, 0.25];
/// A gate counts as a core from this value of c up.
const CORE_SHARE: f32 = 0.5;

/// Brings the Zh of each gate to what it is near the ground.
pub(crate) fn correct_profile(processed: &mut Processed, context: Context<'_>) {
    let Some(profile) = context.profile else {
        return;
    };
    let header = &processed.sweep.header;
    let gates = header.gates;
    let seen_gates = context.options.gates_under_limit(header);
    let effects = Effect::along_ray(profile, header, seen_gates);
    if !effects.iter().any(Effect::matters) {
        return;
    }
    let core_shares = core_shares(processed, &effects);
    let mut added_db = vec![0.0; processed.echoes.len()];
    let mut is_rain_changed = false;
    for first in (0..added_db.len()).step_by(gates) {
        for (gate, effect) in effects.iter().enumerate() {
            let index = first + gate;
            if effect.matters() {
                is_rain_changed |= effect.added_db != 0.0 && processed.echoes[index] == Echo::Rain;
                added_db[index] = effect.undo(processed, index, core_shares[index]);
            }
        }
    }
    if is_rain_changed {
        processed.findings.profile = Some(ProfileFinding {
            profile: *profile,
            antenna_km: processed.sweep.header.site.altitude_km(),
            is_given: context.options.freezing_level.is_some(),
        });
    }
    processed.added_db.profile = added_db;
}

/// What the profile does to widespread rain at one range.
struct Effect {
    /// What must be added to Zh to undo it.
    added_db: f32,
    /// What would have to be added where the layer lies a little higher or lower, if that is less.
    least_added_db: f32,
    /// Whether much of the beam is in melting or dry snow.
    is_in_snow: bool,
}

impl Effect {
    /// Finds the effect at each of the first `gates` gates of a ray.
    fn along_ray(profile: &Profile, header: &Header, gates: usize) -> Vec<Self> {
        let z = Levels::of_z(profile);
        let z_if_shifted =
            SHIFTS_KM.map(|shift_km| Levels::of_z(&profile.moved_to(profile.height_km + shift_km)));
        let is_snow = |height_km| profile.has_layer() && height_km > profile.bottom_km();
        let snow = Levels::of(|height_km| f64::from(is_snow(height_km)));
        let effect_at = |gate: usize| {
            let beam = Beam::new(Place::of(header, gate), profile.beam_width_deg);
            let added_db = -beam.mean_db(&z);
            let shifted_db = z_if_shifted.iter().map(|z| beam.mean_db(z));
            let brightest_db = shifted_db.fold(f32::MIN, f32::max);
            Self {
                least_added_db: added_db.min(-brightest_db).min(MOST_ADDED_DB),
                added_db: if added_db.abs() < LEAST_ADDED_DB {
                    0.0
                } else {
                    added_db
                },
                is_in_snow: beam.mean(&snow) > MOST_SNOW_SHARE,
            }
        };
        (0..gates).map(effect_at).collect()
    }

    /// Tells whether anything is to be done at this range.
    fn matters(&self) -> bool {
        self.added_db != 0.0 || self.is_in_snow
    }

    /// Corrects or hides one gate, whose c is `core_share`. Returns what it adds to rain there.
    fn undo(&self, processed: &mut Processed, index: usize, core_share: f32) -> f32 {
        let echo = processed.echoes[index];
        let is_core = core_share >= CORE_SHARE;
        if echo.is_hidden() {
            return 0.0;
        }
        if self.added_db > MOST_ADDED_DB && !is_core {
            processed.hide(index, Echo::TooHigh);
            return 0.0;
        }
        let added_db = (1.0 - core_share) * self.added_db.min(MOST_ADDED_DB);
        if echo == Echo::Rain {
            processed.values_mut(Quantity::Zh)[index] += added_db;
            if self.is_in_snow && !is_core {
                processed.values_mut(Quantity::Zdr)[index] = f32::NAN;
                processed.values_mut(Quantity::Kdp)[index] = f32::NAN;
            }
        }
        added_db
    }
}

/// Finds c at each gate of a sweep.
fn core_shares(processed: &Processed, effects: &[Effect]) -> Vec<f32> {
    let header = &processed.sweep.header;
    let reach = header.gates_in(SURROUNDINGS_KM);
    let mut zh = processed.zh().to_vec();
    // A loss that is estimated from Zh grows in a strong band, and must not make a core of it.
    if !processed.findings.has_phase {
        for (dbz, loss_db) in zh.iter_mut().zip(&processed.added_db.attenuation) {
            *dbz -= loss_db;
        }
    }
    let mut shares = vec![0.0; processed.echoes.len()];
    let rays = shares
        .par_chunks_mut(header.gates)
        .zip(zh.par_chunks(header.gates));
    rays.for_each(|(shares, zh)| find_cores(zh, effects, reach, shares));
    shares
}

/// Fills in c at the gates of one ray that have rain. The rain around a gate is the mean of the
/// corrected Zh within `reach` gates, where lighter rain or none counts as the lightest rain.
fn find_cores(zh: &[f32], effects: &[Effect], reach: usize, shares: &mut [f32]) {
    let corrected_dbz = |gate: usize| zh[gate] + effects[gate].added_db.min(MOST_ADDED_DB);
    // The sum and the number of the known values before each gate.
    let mut sums = vec![0.0; effects.len() + 1];
    let mut counts = vec![0.0; effects.len() + 1];
    for gate in 0..effects.len() {
        sums[gate + 1] = sums[gate];
        counts[gate + 1] = counts[gate];
        if !zh[gate].is_nan() {
            sums[gate + 1] += corrected_dbz(gate).max(RAIN_DBZ);
            counts[gate + 1] += 1.0;
        }
    }
    for gate in (0..effects.len()).filter(|&gate| zh[gate].is_finite()) {
        let start = gate.saturating_sub(reach);
        let end = (gate + reach + 1).min(effects.len());
        let around_dbz = (sums[end] - sums[start]) / (counts[end] - counts[start]);
        let least_dbz = zh[gate] + effects[gate].least_added_db;
        let by_strength = share_of(CORE_DBZ, least_dbz);
        let by_excess = share_of(CORE_EXCESS_DB, least_dbz - around_dbz);
        shares[gate] = by_strength.max(by_excess);
    }
}

/// Tells how far through a range a value lies, from 0 to 1.
fn share_of(range: Range<f32>, value: f32) -> f32 {
    ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
}
