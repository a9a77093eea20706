//! Evidence from the extent and the strength of an echo.
//!
//! Even a small shower covers several rays and gates. Ships, aircraft, single birds and noise make
//! specks. And an echo far fainter than drizzle is more often of insects or of the air itself.

use hyeto_sweep::Field;
use rayon::prelude::*;

use super::ramp::Ramp;
use super::scene::{EchoRay, Scene};

/// The cover around a gate is sampled at gates this far apart.
const STEP_KM: f64 = 0.25;
/// It is sampled this many steps to either side, on the gate's own ray and on the two beside it.
const STEPS: usize = 2;
/// The points for the cover, which is the share of those gates that have an echo. The straight edge
/// of wide rain has 0.6, and a line along one ray has a third.
const SPECK_POINTS: Ramp = Ramp {
    from: [0.15, 0.45],
    to: [6.0, 0.0],
};
/// The points for a faint Zh. By Marshall and Palmer's law, 5 dBZ is under 0.1 mm/h.
const FAINT_POINTS: Ramp = Ramp {
    from: [-2.5, 5.0],
    to: [2.5, 0.0],
};

/// Adds doubt to specks and to faint echo.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    let step = scene.gates_in(STEP_KM);
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        let Some(last) = echoes.last() else {
            return;
        };
        let gates = scene.header.gates.min(last.gate + STEPS * step + 1);
        let near_rays = scene.rays_around(ray, 1);
        let empty_rays = count_empty_rays(scene, &near_rays, gates);
        let samples = (near_rays.len() * (2 * STEPS + 1)) as f32;
        for echo in echoes {
            let mut empty_samples = 0;
            for sample in 0..=2 * STEPS {
                // Before the start of the ray, this gives an index that `get` does not find.
                let gate = (echo.gate + sample * step).wrapping_sub(STEPS * step);
                empty_samples += empty_rays.get(gate).unwrap_or(&0);
            }
            let cover = 1.0 - f32::from(empty_samples) / samples;
            echo.doubt += SPECK_POINTS.at(cover) + FAINT_POINTS.at(echo.dbz);
        }
    });
}

/// Counts, for each of the first `gates` gates, how many of some rays have no echo there. A gate
/// without data may have had one, so it is not counted.
fn count_empty_rays(scene: &Scene<'_>, rays: &[usize], gates: usize) -> Vec<u8> {
    let mut counts = vec![0; gates];
    for &ray in rays {
        for (count, &dbz) in counts.iter_mut().zip(scene.zh(ray)) {
            *count += u8::from(dbz == Field::NO_ECHO);
        }
    }
    counts
}
