//! Joining the evidence of the correlation, the phase and Zdr.
//!
//! These scatter widely in one gate. So a gate gets a part of its own points, and a larger part of
//! the mean points of the echoes around it.

use hyeto_sweep::{Field, Quantity};
use rayon::prelude::*;

use super::correlation::{Correlation, SLIGHT_NOISE_SHARE};
use super::neighbourhood::{Neighbourhoods, Reach};
use super::ramp::Ramp;
use super::scene::{EchoGate, EchoRay, Scene};
use super::texture::{STEP_KM, Texture, jump};

/// The weight of a gate's own points. Its neighbourhood has the rest.
const OWN_WEIGHT: f32 = 0.35;
/// No gate gives its neighbourhood more points than this, so clutter does not drag down rain.
const MOST_SHARED_POINTS: f32 = 6.0;
/// The neighbourhood.
const REACH: Reach = Reach {
    block_km: 0.5,
    blocks: 1,
    degrees: 0.5,
};
/// Where there is polarimetry, a smooth Zh leaves no less doubt than this, by Zh. It says less for a
/// weak echo, since birds and insects are smooth too.
const LEAST_EARLIER_DOUBT: Ramp = Ramp {
    from: [20.0, 30.0],
    to: [-1.0, -2.0],
};
/// How much of the noise is accepted as the cause of poor polarimetry, by Zh. Faint echo with poor
/// polarimetry is far more often birds or insects than drizzle.
const EXCUSED_NOISE: Ramp = Ramp {
    from: [3.0, 12.0],
    to: [0.0, 1.0],
};
/// How much of the noise is accepted as that cause, by the share of the sweep's weak echo that is
/// uncorrelated even where its signal is strong. If nearly all is, the air is full of animals.
const EXCUSED_AMONG_ANIMALS: Ramp = Ramp {
    from: [0.6, 0.9],
    to: [1.0, 0.3],
};
/// Echo is weak up to this Zh, which birds and insects seldom pass.
const WEAK_DBZ: f32 = 20.0;
/// Echo is uncorrelated under this.
const UNCORRELATED_RHOHV: f32 = 0.85;
/// The share is found from one ray in this many.
const RAYS_PER_SAMPLE: usize = 8;

/// Adds doubt to echo whose polarimetry is unlike that of rain, and takes it from the rest.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    let judge = Judge::new(scene, rays);
    if !(judge.has_phase || judge.has_zdr || scene.sweep.field(Quantity::RhoHv).is_some()) {
        return;
    }
    let own_points: Vec<Vec<Option<f32>>> = rays
        .par_iter()
        .enumerate()
        .map(|(ray, echoes)| judge.points_along(ray, echoes))
        .collect();
    let shared_points = Neighbourhoods::gather(scene, rays, REACH, |ray, _| {
        let limit = |points: f32| points.min(MOST_SHARED_POINTS);
        own_points[ray].iter().map(move |points| points.map(limit))
    });
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        shared_points.with_means(ray, echoes, |echo, mean_points| {
            let earlier_doubt = echo.doubt.max(LEAST_EARLIER_DOUBT.at(echo.dbz));
            echo.doubt = earlier_doubt + (1.0 - OWN_WEIGHT) * mean_points;
        });
        for (echo, points) in echoes.iter_mut().zip(&own_points[ray]) {
            echo.doubt += OWN_WEIGHT * points.unwrap_or(0.0);
        }
    });
}

/// What is needed to judge the polarimetry of single gates.
struct Judge<'a> {
    /// The sweep.
    scene: &'a Scene<'a>,
    /// The judge of its correlation.
    correlation: Correlation,
    /// Whether it has a phase that varies. A constant one was not measured.
    has_phase: bool,
    /// Whether it has a Zdr that varies.
    has_zdr: bool,
    /// How much of the noise is accepted as the cause of poor polarimetry, in this sweep.
    excused_share: f32,
}

impl<'a> Judge<'a> {
    /// Finds which quantities a sweep has.
    fn new(scene: &'a Scene<'a>, rays: &[EchoRay]) -> Self {
        let varies = |quantity| scene.sweep.field(quantity).is_some_and(Field::varies);
        Self {
            scene,
            correlation: Correlation::new(scene),
            has_phase: varies(Quantity::PhiDp),
            has_zdr: varies(Quantity::Zdr),
            excused_share: EXCUSED_AMONG_ANIMALS.at(share_of_animals(scene, rays)),
        }
    }

    /// Gives the points of each echo of a ray, or None for one without any polarimetry.
    fn points_along(&self, ray: usize, echoes: &[EchoGate]) -> Vec<Option<f32>> {
        let scene = self.scene;
        let zh = scene.zh(ray);
        let rhohv = scene.values(Quantity::RhoHv, ray);
        let phase = scene
            .values(Quantity::PhiDp, ray)
            .filter(|_| self.has_phase);
        let zdr = scene.values(Quantity::Zdr, ray).filter(|_| self.has_zdr);
        let step = scene.gates_in(STEP_KM);
        // The user's limit on the texture is applied at the end. An echo that passes it is as good
        // as any, so no jump counts here.
        let has_limit = scene.context.options.max_texture.is_some();
        let counted = |jump: f32| if has_limit { 0.0 } else { jump };

        let points_of = |echo: &EchoGate| {
            let gate = echo.gate;
            let excused_share = self.excused_share * EXCUSED_NOISE.at(echo.dbz);
            let noise_share = excused_share * scene.noise.share(gate, zh[gate]);
            let mut total =
                rhohv.and_then(|rhohv| self.correlation.points(echo, rhohv[gate], noise_share));
            if let Some(phase) = phase
                && let Some(jump_deg) = jump(phase, zh, gate, step, |deg| scene.folding.wrap(deg))
            {
                *total.get_or_insert(0.0) += Texture::PHASE.points(counted(jump_deg), noise_share);
            }
            if let Some(zdr) = zdr
                && let Some(jump_db) = jump(zdr, zh, gate, step, |db| db)
            {
                *total.get_or_insert(0.0) += Texture::ZDR.points(counted(jump_db), noise_share);
            }
            total
        };
        echoes.iter().map(points_of).collect()
    }
}

/// Gives the share of the weak echo with a strong signal that is uncorrelated, to the nearest tenth.
fn share_of_animals(scene: &Scene<'_>, rays: &[EchoRay]) -> f32 {
    let mut weak_gates = 0.0_f32;
    let mut uncorrelated_gates = 0.0;
    for (ray, echoes) in rays.iter().enumerate().step_by(RAYS_PER_SAMPLE) {
        let Some(rhohv) = scene.values(Quantity::RhoHv, ray) else {
            return 0.0;
        };
        let zh = scene.zh(ray);
        for &EchoGate { gate, dbz, .. } in echoes {
            let has_strong_signal = scene.noise.share(gate, zh[gate]) < SLIGHT_NOISE_SHARE;
            if dbz <= WEAK_DBZ && has_strong_signal && rhohv[gate].is_finite() {
                weak_gates += 1.0;
                uncorrelated_gates += f32::from(rhohv[gate] < UNCORRELATED_RHOHV);
            }
        }
    }
    (10.0 * uncorrelated_gates / weak_gates.max(1.0)).round() / 10.0
}
