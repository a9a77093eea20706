//! Telling rain from clutter, insects and noise.
//!
//! A gate is rain if it passes three tests. If the quantity that a test needs was not measured, the
//! gate passes that test.
//!
//! 1. Zh is possible, and the co-polar correlation is at least `min-rhohv`.
//! 2. The phase Φ is smooth over the seven gates around it. Its texture, in degrees, is the
//!    standard deviation that white noise with such steps would have:
//!
//!    ```text
//!    texture = (√π / 2) mean |Φ[i+1] - Φ[i]|  ≤  max-texture
//!    ```
//!
//!    Where there is no phase, Zh must be smooth: mean |Zh[i+1] - 2 Zh[i] + Zh[i-1]| ≤ 7 dB.
//! 3. It lies in a run of at least three such gates, or of 2 km.
//!
//! The defaults of `min-rhohv` (0.8) and `max-texture` (12 degrees) are the usual limits in radar
//! software (Py-ART, LROSE, CSU_RadarTools). The other thresholds are hyeto's own. Hail and melting
//! snow can fail the first test.
//!
//! A step is the difference between a gate and the next, and a bend is the difference between two
//! steps. Rough means not smooth.

mod verdict;

use hyeto_sweep::{Moment, Quantity, Sweep};
use rayon::prelude::*;

use crate::context::Context;
use crate::options::ProcessOptions;
use crate::phase::Folding;
use crate::ray::MeasuredRay;

pub(crate) use verdict::Verdict;

/// A gate's texture comes from this many steps to either side of it.
const TEXTURE_REACH: usize = 3;
/// Multiplying the mean absolute step of white noise by this, √π / 2, gives the noise's standard
/// deviation.
const DEVIATION_PER_STEP: f32 = 0.886;
/// Echo whose Zh has a larger mean absolute bend than this is not rain. Bends are tested and not
/// steps, since Zh changes steeply but evenly at the edge of a storm.
const ROUGHEST_BEND_DB: f32 = 7.0;
/// Rain fills at least this many gates in a row, unless they are long ones.
const SHORTEST_RUN_GATES: usize = 3;
/// A run of fewer gates is still rain if it is as long as this.
const SHORTEST_RUN_KM: f64 = 2.0;

/// Tells for each gate of a sweep whether its echo is rain.
pub(crate) fn screen(sweep: &Sweep, folding: Folding, context: Context<'_>) -> Vec<Verdict> {
    let header = &sweep.header;
    let screen_ray = |index: usize| {
        let gates = index * header.gates..(index + 1) * header.gates;
        let values = |quantity| Some(&sweep.field(quantity)?.values()[gates.clone()]);
        let ray = MeasuredRay {
            zh: values(Quantity::Zh).unwrap_or_default(),
            zdr: values(Quantity::Zdr),
            phase: values(Quantity::PhiDp),
            rhohv: values(Quantity::RhoHv),
            kdp: values(Quantity::Kdp),
        };
        find_rain(ray, folding, header.gate_km, context.options)
    };
    (0..header.rays)
        .into_par_iter()
        .flat_map_iter(screen_ray)
        .map(|is_rain| {
            if is_rain {
                Verdict::Rain
            } else {
                Verdict::NoRain
            }
        })
        .collect()
}

/// Tells for each gate of a ray whether its echo is rain.
fn find_rain(
    ray: MeasuredRay<'_>,
    folding: Folding,
    gate_km: f64,
    options: &ProcessOptions,
) -> Vec<bool> {
    let mut is_rain = find_correlated_echo(ray, options.min_rhohv as f32);
    drop_rough_gates(ray, folding, options.max_texture as f32, &mut is_rain);
    drop_short_runs(gate_km, &mut is_rain);
    is_rain
}

/// Tells for each gate whether it passes the first test: its Zh is possible, and its correlation is
/// at least `least_rhohv` or was not measured.
fn find_correlated_echo(ray: MeasuredRay<'_>, least_rhohv: f32) -> Vec<bool> {
    let passes = |gate: usize| {
        Moment::Zh.possible().contains(&f64::from(ray.zh[gate]))
            && ray.rhohv_at(gate).is_none_or(|rhohv| rhohv >= least_rhohv)
    };
    (0..ray.zh.len()).map(passes).collect()
}

/// Sets `is_rain` to false at each gate around which the phase is rough. Where there is no phase,
/// it tests Zh instead.
fn drop_rough_gates(
    ray: MeasuredRay<'_>,
    folding: Folding,
    max_texture_deg: f32,
    is_rain: &mut [bool],
) {
    let roughest_step_deg = max_texture_deg / DEVIATION_PER_STEP;
    let zh_steps = steps_in_rain(ray.zh, is_rain);
    let phase_steps = match ray.phase {
        Some(phase) => steps_in_rain(phase, is_rain),
        None => Vec::new(),
    };
    for (gate, is_gate_rain) in is_rain.iter_mut().enumerate() {
        if !*is_gate_rain {
            continue;
        }
        let nearby_steps =
            gate.saturating_sub(TEXTURE_REACH)..zh_steps.len().min(gate + TEXTURE_REACH);
        let near_phase_steps = phase_steps.get(nearby_steps.clone()).unwrap_or_default();
        let excess = match excess_phase_roughness(near_phase_steps, folding, roughest_step_deg) {
            Some(excess) => excess,
            None => excess_zh_roughness(&zh_steps[nearby_steps]),
        };
        *is_gate_rain = excess <= 0.0;
    }
}

/// Gives the step from each gate to the next, or NaN unless both are marked as rain.
fn steps_in_rain(values: &[f32], is_rain: &[bool]) -> Vec<f32> {
    let neighbours = values.windows(2).zip(is_rain.windows(2));
    neighbours
        .map(|(pair, marks)| {
            if marks[0] && marks[1] {
                pair[1] - pair[0]
            } else {
                f32::NAN
            }
        })
        .collect()
}

/// Adds up how far the known steps of phase exceed the roughest that rain has. The sum is above 0
/// if their mean is too rough. None if no step is known.
#[inline]
fn excess_phase_roughness(steps: &[f32], folding: Folding, roughest_step_deg: f32) -> Option<f32> {
    steps
        .iter()
        .filter(|step| step.is_finite())
        .map(|&step| folding.wrap(step).abs() - roughest_step_deg)
        .reduce(|sum, excess| sum + excess)
}

/// Adds up how far the known changes between steps of Zh exceed the roughest that rain has. The sum
/// is above 0 if their mean is too rough.
#[inline]
fn excess_zh_roughness(steps: &[f32]) -> f32 {
    steps
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).abs() - ROUGHEST_BEND_DB)
        .filter(|excess| excess.is_finite())
        .sum()
}

/// Sets `is_rain` to false along each run of rain that is too short both in gates and in
/// kilometres.
fn drop_short_runs(gate_km: f64, is_rain: &mut [bool]) {
    for run in is_rain.chunk_by_mut(|a, b| a == b) {
        if run.len() < SHORTEST_RUN_GATES && (run.len() as f64) * gate_km < SHORTEST_RUN_KM {
            run.fill(false);
        }
    }
}
