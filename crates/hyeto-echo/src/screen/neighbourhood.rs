//! The mean of some number over the echoes around a gate.
//!
//! For speed, the gates along a ray are gathered into blocks, and all the gates of a block share
//! one neighbourhood.

use rayon::prelude::*;

use super::scene::{EchoGate, EchoRay, Scene};

/// The size of a neighbourhood.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reach {
    /// The length of a block. A block has at least one gate.
    pub block_km: f64,
    /// The neighbourhood has this many blocks before a gate's own, and as many after it.
    pub blocks: usize,
    /// It reaches this angle to either side, and at least one ray.
    pub degrees: f64,
}

/// A sum of numbers, and how many they are.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    /// The sum.
    sum: f32,
    /// The count.
    count: f32,
}

impl Tally {
    /// Adds the numbers of another tally to this one.
    #[inline]
    fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

/// One number for some of the echoes of a sweep, ready to be averaged around any gate.
pub(super) struct Neighbourhoods<'a> {
    /// The sweep.
    scene: &'a Scene<'a>,
    /// The size of a neighbourhood.
    reach: Reach,
    /// For each gate along a ray, the block that holds it.
    block_of_gate: Vec<usize>,
    /// For each ray, and each block up to its last number, the tally of the blocks within reach on
    /// that ray alone.
    tallies: Vec<Vec<Tally>>,
}

impl<'a> Neighbourhoods<'a> {
    /// Gathers the numbers. `numbers_of` is given a ray's index and its echoes, and lists a number
    /// for each echo, or None for one that does not count.
    pub fn gather<'r, Numbers: Iterator<Item = Option<f32>>>(
        scene: &'a Scene<'a>,
        rays: &'r [EchoRay],
        reach: Reach,
        numbers_of: impl Fn(usize, &'r [EchoGate]) -> Numbers + Sync,
    ) -> Self {
        let block_gates = scene.gates_in(reach.block_km);
        let block_of_gate: Vec<usize> = (0..scene.header.gates)
            .map(|gate| gate / block_gates)
            .collect();
        let tally_ray = |(ray, echoes): (usize, &'r EchoRay)| {
            let blocks = echoes.last().map_or(0, |last| block_of_gate[last.gate] + 1);
            let mut tallies = vec![Tally::default(); blocks];
            for (echo, number) in echoes.iter().zip(numbers_of(ray, echoes)) {
                if let Some(sum) = number {
                    tallies[block_of_gate[echo.gate]].add(Tally { sum, count: 1.0 });
                }
            }
            spread(&tallies, reach.blocks)
        };
        let tallies = rays.par_iter().enumerate().map(tally_ray).collect();
        Self {
            scene,
            reach,
            block_of_gate,
            tallies,
        }
    }

    /// Calls `change` with each echo of a ray and the mean around it. An echo with no number around
    /// it is passed over.
    pub fn with_means(
        &self,
        ray: usize,
        echoes: &mut [EchoGate],
        mut change: impl FnMut(&mut EchoGate, f32),
    ) {
        let mut totals = vec![Tally::default(); self.tallies[ray].len()];
        let rays_to_side = self.scene.rays_in(self.reach.degrees);
        for near_ray in self.scene.rays_around(ray, rays_to_side) {
            for (total, &tally) in totals.iter_mut().zip(&self.tallies[near_ray]) {
                total.add(tally);
            }
        }
        for echo in echoes {
            let total = totals[self.block_of_gate[echo.gate]];
            if total.count > 0.0 {
                change(echo, total.sum / total.count);
            }
        }
    }
}

/// Gives for each block the tally of itself and of `reach` blocks to either side. The result is
/// `reach` blocks longer, since those beyond the end also have some within reach.
fn spread(blocks: &[Tally], reach: usize) -> Vec<Tally> {
    // Adding the whole ray once for each shift is quicker than adding up each block's neighbours.
    let mut padded = vec![Tally::default(); blocks.len() + 2 * reach];
    for shift in 0..=2 * reach {
        for (total, &block) in padded[shift..].iter_mut().zip(blocks) {
            total.add(block);
        }
    }
    padded.drain(..reach);
    padded
}
