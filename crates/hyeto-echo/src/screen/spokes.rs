//! Evidence from spokes: lines of echo that point at the radar.
//!
//! The sun and other transmitters send a signal all the time, which the radar spreads over the
//! whole ray. So a spoke is narrow, and its signal (Zh without the allowance for range) is about
//! the same at every gate, except where rain outshines it.

use hyeto_sweep::median;
use rayon::prelude::*;

use super::scene::{EchoGate, EchoRay, Scene};

/// A ray is compared with those this far to either side. So a spoke can be about this wide.
const SIDE_DEG: f64 = 4.0;
/// An echo stands out if it is more than this above both sides.
const STANDING_OUT_DB: f32 = 6.0;
/// A gate belongs to a spoke if its signal is within this of the spoke's.
const SCATTER_DB: f32 = 5.0;
/// A spoke can be seen where the sides are more than this below it.
const VISIBLE_DB: f32 = 3.0;
/// A spoke stands out for at least this length in all.
const SHORTEST_KM: f64 = 15.0;
/// And it stands out in at least this many gates.
const FEWEST_GATES: usize = 20;
/// It fills at least this share of the gates at which it could be seen.
const LEAST_FILLED_SHARE: f32 = 0.5;
/// The points for an echo of a spoke. They outweigh all else, since the sun's echo is smooth.
const POINTS: f32 = 10.0;

/// Adds doubt to the echoes of spokes. Returns the azimuths of the rays that have one.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) -> Vec<f64> {
    let weigh_ray = |(ray, echoes): (usize, &mut EchoRay)| {
        let comparison = Comparison::new(scene, ray)?;
        let spoke_db = comparison.signal_that_stands_out(echoes)?;
        if !comparison.is_filled_at(spoke_db) {
            return None;
        }
        for echo in echoes {
            if comparison.is_spoke(echo.gate, spoke_db) {
                echo.doubt += POINTS;
            }
        }
        Some(scene.sweep.rays[ray].azimuth_deg.rem_euclid(360.0))
    };
    rays.par_iter_mut()
        .enumerate()
        .filter_map(weigh_ray)
        .collect()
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

    /// Gives the median signal of the echoes that stand out, if there are enough for a spoke.
    fn signal_that_stands_out(&self, echoes: &[EchoGate]) -> Option<f32> {
        let mut signals_db = Vec::new();
        for &EchoGate { gate, .. } in echoes {
            let limit_dbz = self.own[gate] - STANDING_OUT_DB;
            if self.sides.iter().all(|side| side[gate] < limit_dbz) {
                signals_db.push(self.signal_db(self.own, gate));
            }
        }
        if signals_db.len() < self.scene.gates_in(SHORTEST_KM).max(FEWEST_GATES) {
            return None;
        }
        median(&mut signals_db)
    }

    /// Tells whether the ray has a spoke's signal at enough of the gates where that could be seen.
    fn is_filled_at(&self, spoke_db: f32) -> bool {
        let mut visible_gates = 0.0;
        let mut filled_gates = 0.0;
        for gate in 0..self.own.len() {
            let is_weaker = |side| self.signal_db(side, gate) < spoke_db - VISIBLE_DB;
            if self.sides.into_iter().all(is_weaker) {
                visible_gates += 1.0;
                if (self.signal_db(self.own, gate) - spoke_db).abs() <= SCATTER_DB {
                    filled_gates += 1.0;
                }
            }
        }
        filled_gates > LEAST_FILLED_SHARE * visible_gates
    }

    /// Tells whether a gate's echo is the spoke's, and not that of rain which outshines it.
    fn is_spoke(&self, gate: usize, spoke_db: f32) -> bool {
        let is_weaker = |side: &[f32]| side[gate] < self.own[gate] - VISIBLE_DB;
        let is_outshone = self.signal_db(self.own, gate) > spoke_db + 2.0 * SCATTER_DB;
        !is_outshone && self.sides.into_iter().any(is_weaker)
    }

    /// Gives the signal at a gate of one of the three rays.
    fn signal_db(&self, zh: &[f32], gate: usize) -> f32 {
        self.scene.noise.signal_db(gate, zh[gate])
    }
}
