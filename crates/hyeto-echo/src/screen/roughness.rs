//! Evidence from how much Zh goes up and down along the ray.
//!
//! The Zh of a storm can change steeply, but it keeps rising or falling for some way. That of the
//! ground turns again and again. Steiner and Smith (2002) count such turns; here their depth is
//! measured. With the gates half a kilometre before and after a gate, in dB:
//!
//! ```text
//! turn = the lesser of |Zh - before| and |Zh - after|, if Zh is above both or below both
//!        0 otherwise
//! ```
//!
//! The roughness is the mean turn of the echoes around a gate. It is about 1 dB in rain, and 2 to
//! 6 dB in clutter.

use rayon::prelude::*;

use super::neighbourhood::{Neighbourhoods, Reach};
use super::ramp::Ramp;
use super::scene::{EchoGate, EchoRay, Scene};

/// A gate is compared with those this far away. Nearer ones may share the same pulse.
const STEP_KM: f64 = 0.5;
/// A weaker echo, or none, counts as this. So it matters little how sensitive the radar is.
const FLOOR_DBZ: f32 = 0.0;
/// A deeper turn counts as this, so that one mast or one core does not make its surroundings rough.
const DEEPEST_TURN_DB: f32 = 12.0;
/// The turns are averaged over this neighbourhood.
const REACH: Reach = Reach {
    block_km: STEP_KM,
    blocks: 4,
    degrees: 2.0,
};
/// The roughness that is as likely in rain as in clutter, by the length of a gate in km. Long gates
/// cross a small storm in few steps, so rain is rougher in them.
const NEUTRAL_ROUGHNESS_DB: Ramp = Ramp {
    from: [0.25, 1.0],
    to: [2.05, 2.6],
};
/// The points for the decibels by which the roughness exceeds the neutral one.
const POINTS: Ramp = Ramp {
    from: [-1.0, 1.5],
    to: [-2.0, 3.0],
};

/// Adds doubt to rough echo, and takes it from smooth echo.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    let neutral_db = NEUTRAL_ROUGHNESS_DB.at(scene.header.gate_km as f32);
    let turns = Neighbourhoods::gather(scene, rays, REACH, |ray, echoes| {
        turns_db(scene, ray, echoes)
    });
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        turns.with_means(ray, echoes, |echo, roughness_db| {
            echo.doubt += POINTS.at(roughness_db - neutral_db);
        });
    });
}

/// Lists the turn at each echo of a ray. There is none beside a gate without data.
fn turns_db(
    scene: &Scene<'_>,
    ray: usize,
    echoes: &[EchoGate],
) -> impl Iterator<Item = Option<f32>> {
    let zh = scene.zh(ray);
    let step = scene.gates_in(STEP_KM);
    let floored = move |gate: usize| {
        let dbz = *zh.get(gate)?;
        (!dbz.is_nan()).then_some(dbz.max(FLOOR_DBZ))
    };
    echoes.iter().map(move |echo| {
        let own = floored(echo.gate)?;
        let before = floored(echo.gate.checked_sub(step)?)?;
        let after = floored(echo.gate + step)?;
        let peak_db = own - before.max(after);
        let trough_db = before.min(after) - own;
        Some(peak_db.max(trough_db).clamp(0.0, DEEPEST_TURN_DB))
    })
}
