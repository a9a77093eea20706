//! Giving each gate its verdict, once the evidence is weighed.
//!
//! The phase of a gate of rain is usable if its correlation is at least 0.8 and its texture is at
//! most 12 degrees, which are the usual limits in radar software (Py-ART, LROSE, CSU_RadarTools).
//! The texture is the standard deviation of white noise with the same steps as the phase Φ has over
//! the seven gates around:
//!
//! ```text
//! texture = (√π / 2) mean |Φ[i+1] - Φ[i]|
//! ```
//!
//! If the user gives `min-rhohv` or `max-texture`, that takes the place of the usual limit, and an
//! echo that fails it is not rain at all.

use hyeto_sweep::Quantity;
use rayon::prelude::*;

use super::scene::{EchoGate, EchoRay, Scene};
use super::verdict::Verdict;

/// The least correlation of a gate whose phase is usable.
const USUAL_MIN_RHOHV: f64 = 0.8;
/// The greatest texture of a usable phase.
const USUAL_MAX_TEXTURE_DEG: f64 = 12.0;
/// A gate's texture comes from this many steps to either side of it.
const TEXTURE_REACH: usize = 3;
/// With fewer known steps than this, a phase may be smooth by chance, and is not used.
const FEWEST_STEPS: usize = 2;
/// Multiplying the mean absolute step of white noise by this, √π / 2, gives the noise's standard
/// deviation.
const DEVIATION_PER_STEP: f32 = 0.886;
/// Other echo could hide rain if it lies between gates of rain that have at least this Zh. Weaker
/// rain is mostly the fringe of a shower. This is hyeto's own choice, as are the next two.
const ENCLOSING_DBZ: f32 = 10.0;
/// Along a ray, those gates are no farther apart than this.
const ENCLOSED_KM: f64 = 3.0;
/// Across the rays, each is within this angle.
const ENCLOSED_DEG: f64 = 3.0;

/// Gives the verdict of each gate of the sweep, ray after ray.
pub(super) fn decide(scene: &Scene<'_>, rays: &[EchoRay]) -> Vec<Verdict> {
    let gates = scene.header.gates;
    let mut verdicts = vec![Verdict::NoRain; rays.len() * gates];
    let verdicts_by_ray = verdicts.par_chunks_mut(gates).enumerate();
    verdicts_by_ray.for_each(|(ray, verdicts)| mark_rain(scene, ray, &rays[ray], verdicts));

    let enclosed: Vec<usize> = (0..rays.len())
        .into_par_iter()
        .flat_map_iter(|ray| enclosed_by_rain(scene, ray, &rays[ray], &verdicts))
        .collect();
    for index in enclosed {
        verdicts[index] = Verdict::Clutter;
    }
    verdicts
}

/// Marks the gates of rain along one ray, with a usable phase or without.
fn mark_rain(scene: &Scene<'_>, ray: usize, echoes: &[EchoGate], verdicts: &mut [Verdict]) {
    let options = scene.context.options;
    let least_rhohv = options.min_rhohv.unwrap_or(USUAL_MIN_RHOHV) as f32;
    let rhohv = scene.values(Quantity::RhoHv, ray);
    let failing = |limit: Option<f64>| match limit {
        Some(_) => Verdict::NoRain,
        None => Verdict::NoisyRain,
    };
    for echo in echoes.iter().filter(|echo| echo.doubt <= 0.0) {
        let is_uncorrelated = rhohv
            .is_some_and(|rhohv| rhohv[echo.gate].is_finite() && rhohv[echo.gate] < least_rhohv);
        verdicts[echo.gate] = if is_uncorrelated {
            failing(options.min_rhohv)
        } else {
            Verdict::Rain
        };
    }

    let Some(phase) = scene.values(Quantity::PhiDp, ray) else {
        return;
    };
    let excesses_deg = excess_steps_deg(scene, phase, echoes, verdicts);
    for &EchoGate { gate, .. } in echoes {
        if verdicts[gate] != Verdict::Rain || !phase[gate].is_finite() {
            continue;
        }
        let near_steps = &excesses_deg[gate..gate + 2 * TEXTURE_REACH];
        let known_steps = near_steps.iter().flatten();
        if known_steps.clone().sum::<f32>() > 0.0 {
            verdicts[gate] = failing(options.max_texture);
        } else if known_steps.count() < FEWEST_STEPS {
            verdicts[gate] = Verdict::NoisyRain;
        }
    }
}

/// Gives how far the step of phase from each gate to the next exceeds that of the greatest usable
/// texture. It is None unless both gates are correlated rain and have a phase.
///
/// The list has `TEXTURE_REACH` more places before the first gate, and as many after the last echo.
fn excess_steps_deg(
    scene: &Scene<'_>,
    phase: &[f32],
    echoes: &[EchoGate],
    verdicts: &[Verdict],
) -> Vec<Option<f32>> {
    let max_texture = scene.context.options.max_texture;
    let greatest_step_deg =
        max_texture.unwrap_or(USUAL_MAX_TEXTURE_DEG) as f32 / DEVIATION_PER_STEP;
    let last_gate = echoes.last().map_or(0, |last| last.gate);
    let mut excesses_deg = vec![None; last_gate + 2 * TEXTURE_REACH];
    for &EchoGate { gate, .. } in echoes {
        if verdicts[gate] == Verdict::Rain && verdicts.get(gate + 1) == Some(&Verdict::Rain) {
            let step_deg = phase[gate + 1] - phase[gate];
            if step_deg.is_finite() {
                excesses_deg[gate + TEXTURE_REACH] =
                    Some(scene.folding.wrap(step_deg).abs() - greatest_step_deg);
            }
        }
    }
    excesses_deg
}

/// Lists the echoes of a ray that are not rain but have rain on both sides, along the ray or across
/// it. Each is given as its index in the whole sweep.
fn enclosed_by_rain(
    scene: &Scene<'_>,
    ray: usize,
    echoes: &[EchoGate],
    verdicts: &[Verdict],
) -> Vec<usize> {
    let gates = scene.header.gates;
    let is_rain = |ray: usize, gate: usize| verdicts[ray * gates + gate].is_rain();
    let encloses =
        |ray: usize, gate: usize| is_rain(ray, gate) && scene.zh(ray)[gate] >= ENCLOSING_DBZ;
    let sides = scene.sides(ray, scene.rays_in(ENCLOSED_DEG));
    let longest_run = scene.gates_in(ENCLOSED_KM);

    let mut enclosed = Vec::new();
    // A run is some echoes in a row, none of which is rain.
    let is_same_run = |a: &EchoGate, b: &EchoGate| {
        b.gate == a.gate + 1 && is_rain(ray, a.gate) == is_rain(ray, b.gate)
    };
    for run in echoes.chunk_by(is_same_run) {
        let first = run[0].gate;
        let end = first + run.len();
        if is_rain(ray, first) {
            continue;
        }
        let has_both_ends =
            first > 0 && end < gates && encloses(ray, first - 1) && encloses(ray, end);
        let is_enclosed_along = has_both_ends && run.len() <= longest_run;
        for gate in first..end {
            let has_rain = |side: &Vec<usize>| {
                let nearest_rain = side.iter().find(|&&near| is_rain(near, gate));
                nearest_rain.is_some_and(|&near| encloses(near, gate))
            };
            if is_enclosed_along || sides.iter().all(has_rain) {
                enclosed.push(ray * gates + gate);
            }
        }
    }
    enclosed
}
