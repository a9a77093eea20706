//! The sweep that is screened, and the list of its echoes.

use hyeto_sweep::{Header, Moment, Quantity, RayNeighbours, Sweep};
use rayon::prelude::*;

use super::noise::Noise;
use crate::context::Context;
use crate::phase::Folding;

/// A gate that has an echo, with the evidence that has been weighed so far.
#[derive(Debug, Clone, Copy)]
pub(super) struct EchoGate {
    /// Its place along its ray.
    pub gate: usize,
    /// Its Zh.
    pub dbz: f32,
    /// The points against its being rain, less the points for it.
    pub doubt: f32,
}

/// The gates of one ray that have an echo, from the nearest to the farthest.
pub(super) type EchoRay = Vec<EchoGate>;

/// A sweep, with what all kinds of evidence need to know of it.
pub(super) struct Scene<'a> {
    /// The sweep as measured.
    pub sweep: &'a Sweep,
    /// Its header.
    pub header: &'a Header,
    /// How its file folds the phase.
    pub folding: Folding,
    /// Its volume, its series and the user's choices.
    pub context: Context<'a>,
    /// Its noise.
    pub noise: Noise,
    /// Which of its rays lie beside each other.
    neighbours: RayNeighbours,
}

impl<'a> Scene<'a> {
    /// Finds a sweep's noise and the order of its rays.
    pub fn new(sweep: &'a Sweep, folding: Folding, context: Context<'a>) -> Self {
        Self {
            sweep,
            header: &sweep.header,
            folding,
            context,
            noise: Noise::of(sweep),
            neighbours: RayNeighbours::new(&sweep.rays),
        }
    }

    /// Lists for each ray the gates whose Zh is a possible one. They have no doubt yet.
    pub fn list_echoes(&self) -> Vec<EchoRay> {
        let is_possible = |dbz: f32| Moment::Zh.possible().contains(&f64::from(dbz));
        let echoes_of = |ray: usize| {
            let zh = self.zh(ray);
            let count = zh.iter().filter(|dbz| dbz.is_finite()).count();
            let mut echoes = Vec::with_capacity(count);
            for (gate, &measured_dbz) in zh.iter().enumerate() {
                if is_possible(measured_dbz) {
                    echoes.push(EchoGate {
                        gate,
                        dbz: measured_dbz,
                        doubt: 0.0,
                    });
                }
            }
            echoes
        };
        (0..self.header.rays)
            .into_par_iter()
            .map(echoes_of)
            .collect()
    }

    /// Gives one quantity along a ray, or None if it was not measured.
    pub fn values(&self, quantity: Quantity, ray: usize) -> Option<&'a [f32]> {
        let gates = self.header.gates;
        Some(&self.sweep.field(quantity)?.values()[ray * gates..][..gates])
    }

    /// Gives the measured Zh along a ray.
    pub fn zh(&self, ray: usize) -> &'a [f32] {
        self.values(Quantity::Zh, ray).unwrap_or_default()
    }

    /// Gives the number of gates nearest to a length along a ray, and at least 1.
    pub fn gates_in(&self, kilometres: f64) -> usize {
        self.header.gates_in(kilometres).max(1)
    }

    /// Gives the number of rays nearest to an angle, and at least 1.
    pub fn rays_in(&self, degrees: f64) -> usize {
        ((degrees / self.neighbours.spacing_deg).round() as usize).max(1)
    }

    /// Lists up to `count` rays on each side of a ray, the nearest first. A side ends early at the
    /// edge of a sector or of a gap.
    pub fn sides(&self, ray: usize, count: usize) -> [Vec<usize>; 2] {
        [RayNeighbours::anticlockwise, RayNeighbours::clockwise].map(|step| {
            let next = |&ray: &usize| step(&self.neighbours, ray);
            std::iter::successors(next(&ray), next)
                .take(count)
                .collect()
        })
    }

    /// Lists a ray and up to `count` rays on each side of it.
    pub fn rays_around(&self, ray: usize, count: usize) -> Vec<usize> {
        let [one_side, other_side] = self.sides(ray, count);
        [one_side, vec![ray], other_side].concat()
    }
}
