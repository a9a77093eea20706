//! Finding, for each gate of one sweep, the gate of another sweep over the same ground.

use crate::compass::Compass;
use crate::turn::Sweep;

/// A table from the gates of one sweep, called the base, to those of another sweep of that radar.
pub struct Overlay {
    /// For each ray of the base, the ray of the other sweep that covers its azimuth.
    rays: Vec<Option<usize>>,
    /// For each gate along a ray of the base, the gate of the other sweep over the same ground.
    gates: Vec<Option<usize>>,
    /// The number of gates in a ray of the other sweep.
    other_gates_per_ray: usize,
}

impl Overlay {
    /// Lays the `other` sweep over the `base`.
    pub fn new(base: &Sweep, other: &Sweep) -> Self {
        let compass = Compass::new(&other.rays);
        let rays = base.rays.iter().map(|ray| {
            let azimuth_deg = ray.azimuth_deg.rem_euclid(360.0);
            compass.ray(Compass::point(azimuth_deg))
        });
        let gates = (0..base.header.gates).map(|gate| {
            let position = other.header.gate_position(base.header.ground_km(gate));
            let is_within_reach = (0.0..other.header.gates as f64).contains(&position);
            is_within_reach.then_some(position as usize)
        });
        Self {
            rays: rays.collect(),
            gates: gates.collect(),
            other_gates_per_ray: other.header.gates,
        }
    }

    /// Gives the ray of the other sweep that covers a ray of the base, if one does.
    pub fn ray(&self, base_ray: usize) -> Option<usize> {
        self.rays[base_ray]
    }

    /// Gives the gate, along a ray of the other sweep, that lies over a gate along a ray of the
    /// base. None if the other sweep does not reach there.
    pub fn gate(&self, base_gate: usize) -> Option<usize> {
        self.gates[base_gate]
    }

    /// Gives the index, in a field of the other sweep, of the gate over one gate of the base.
    #[inline]
    pub fn index(&self, base_ray: usize, base_gate: usize) -> Option<usize> {
        Some(self.rays[base_ray]? * self.other_gates_per_ray + self.gates[base_gate]?)
    }
}
