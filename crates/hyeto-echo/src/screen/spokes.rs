//! Evidence from spokes: lines of echo that point at the radar.
//!
//! The sun and other transmitters send a signal all the time, which the radar spreads over the
//! whole ray. So a spoke is narrow, and its signal (Zh without the allowance for range) is about
//! the same at every gate, except where rain outshines it. A band of rain that points at the radar
//! has about the same Zh instead, so its signal falls with range.

use hyeto_sweep::median;
use rayon::prelude::*;

use super::scene::{EchoGate, EchoRay, Scene};

/// A ray is compared with those this far to either side. So a spoke can be about this wide.
const SIDE_DEG: f64 = 4.0;
/// An echo stands out if it is more than this above both sides.
const STANDING_OUT_DB: f32 = 6.0;
/// A gate is filled by a spoke if its signal is within this of the spoke's.
const SCATTER_DB: f32 = 4.0;
/// An echo that is more than this above the spoke's signal is of rain that outshines it.
const OUTSHINING_DB: f32 = 8.0;
/// A spoke can be seen where the sides are more than this below it.
const VISIBLE_DB: f32 = 3.0;
/// A spoke fills at least this share of the gates at which it could be seen.
const LEAST_FILLED_SHARE: f64 = 0.65;
/// It stands out in, and fills, at least this share of its ray. Rain seldom does so by chance.
const LEAST_SHARE_OF_RAY: f64 = 0.25;
/// On a long ray, this length is enough.
const ENOUGH_KM: f64 = 60.0;
/// On a short ray, it still needs this many gates.
const FEWEST_GATES: usize = 20;
/// A line that stays under this Zh to the end of its ray is too faint to pass for rain.
const FAINTEST_DBZ: f32 = 3.0;
/// The weak and broken edges of a spoke lie within this angle of it.
const EDGE_DEG: f64 = 1.0;
/// The points for an echo of a spoke. They outweigh all else, since the sun's echo is smooth.
const POINTS: f32 = 10.0;

/// Adds doubt to the echoes of spokes. Returns the azimuths of the rays that have one.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) -> Vec<f64> {
    let spoke_on = |(ray, echoes): (usize, &EchoRay)| {
        let comparison = Comparison::new(scene, ray)?;
        let spoke_db = comparison.signal_that_stands_out(echoes)?;
        let is_faint = spoke_db < scene.noise.signal_db(scene.header.gates - 1, FAINTEST_DBZ);
        (!is_faint && comparison.is_filled_at(spoke_db)).then_some(spoke_db)
    };
    let spokes_db: Vec<Option<f32>> = rays.par_iter().enumerate().map(spoke_on).collect();

    let mut azimuths_deg = Vec::new();
    for (ray, echoes) in rays.iter_mut().enumerate() {
        if spokes_db[ray].is_some() {
            azimuths_deg.push(scene.sweep.rays[ray].azimuth_deg.rem_euclid(360.0));
        }
        let near_rays = scene.rays_around(ray, scene.rays_in(EDGE_DEG));
        let near_spokes_db = near_rays.iter().filter_map(|&near| spokes_db[near]);
        if let Some(spoke_db) = near_spokes_db.reduce(f32::max)
            && let Some(comparison) = Comparison::new(scene, ray)
        {
            for echo in echoes {
                if comparison.is_spoke(echo.gate, spoke_db) {
                    echo.doubt += POINTS;
                }
            }
        }
    }
    azimuths_deg
}

/// A ray and the two with which it is compared.
struct Comparison<'a> {
    /// The sweep.
    scene: &'a Scene<'a>,
    /// The Zh of the ray.
    own: &'a [f32],
    /// The Zh of the rays to either side.
    sides: [&'a [f32]; 2],
}

impl<'a> Comparison<'a> {
    /// Finds the rays to either side of a ray. None at the edge of a sector.
    fn new(scene: &'a Scene<'a>, ray: usize) -> Option<Self> {
        let [one_side, other_side] = scene.sides(ray, scene.rays_in(SIDE_DEG));
        Some(Self {
            scene,
            own: scene.zh(ray),
            sides: [scene.zh(*one_side.last()?), scene.zh(*other_side.last()?)],
        })
    }

    /// Tells whether the echo at a gate is far stronger than on both sides.
    fn stands_out(&self, gate: usize) -> bool {
        let limit_dbz = self.own[gate] - STANDING_OUT_DB;
        self.sides.iter().all(|side| side[gate] < limit_dbz)
    }

    /// Gives the fewest gates that a spoke fills.
    fn fewest_gates(&self) -> usize {
        let share_of_ray = (LEAST_SHARE_OF_RAY * self.own.len() as f64) as usize;
        share_of_ray
            .min(self.scene.gates_in(ENOUGH_KM))
            .max(FEWEST_GATES)
    }

    /// Gives the median signal of the echoes that stand out, if there are enough for a spoke.
    fn signal_that_stands_out(&self, echoes: &[EchoGate]) -> Option<f32> {
        let mut signals_db = Vec::new();
        for &EchoGate { gate, .. } in echoes {
            if self.stands_out(gate) {
                signals_db.push(self.signal_db(self.own, gate));
            }
        }
        if signals_db.len() < self.fewest_gates() {
            return None;
        }
        median(&mut signals_db)
    }

    /// Tells whether the ray has a spoke's signal at enough of the gates where that could be seen.
    fn is_filled_at(&self, spoke_db: f32) -> bool {
        let mut visible_gates = 0;
        let mut filled_gates = Vec::new();
        for gate in 0..self.own.len() {
            let is_weaker = |side| self.signal_db(side, gate) < spoke_db - VISIBLE_DB;
            if self.sides.into_iter().all(is_weaker) {
                visible_gates += 1;
                let has_signal = (self.signal_db(self.own, gate) - spoke_db).abs() <= SCATTER_DB;
                if has_signal && self.stands_out(gate) {
                    filled_gates.push(gate);
                }
            }
        }
        filled_gates.len() >= self.fewest_gates()
            && filled_gates.len() as f64 > LEAST_FILLED_SHARE * f64::from(visible_gates)
            && self.keeps_its_signal(&filled_gates)
    }

    /// Tells whether the signal changes less than Zh does, from the nearer half of some gates to
    /// the farther half.
    fn keeps_its_signal(&self, gates: &[usize]) -> bool {
        let (nearer, farther) = gates.split_at(gates.len() / 2);
        let mut zh_rises_db = 0.0;
        let mut signal_rises_db = 0.0;
        for (&near, &far) in nearer.iter().zip(farther) {
            zh_rises_db += self.own[far] - self.own[near];
            signal_rises_db += self.signal_db(self.own, far) - self.signal_db(self.own, near);
        }
        signal_rises_db.abs() < zh_rises_db.abs()
    }

    /// Tells whether a gate's echo is the spoke's, and not that of rain which outshines it.
    fn is_spoke(&self, gate: usize, spoke_db: f32) -> bool {
        let is_weaker = |side: &[f32]| side[gate] < self.own[gate] - VISIBLE_DB;
        let is_outshone = self.signal_db(self.own, gate) > spoke_db + OUTSHINING_DB;
        !is_outshone && self.sides.into_iter().any(is_weaker)
    }

    /// Gives the signal at a gate of one of the three rays.
    fn signal_db(&self, zh: &[f32], gate: usize) -> f32 {
        self.scene.noise.signal_db(gate, zh[gate])
    }
}
