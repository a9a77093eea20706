//! The area of the ground below each gate of a sweep.

use hyeto_sweep::{Compass, Sweep};

/// The area below a gate, as the product of a part for its ray and a part for its range.
pub(super) struct GateAreas {
    /// For each ray, the angle that it covers. Rays that repeat a direction share its angle.
    pub ray_radians: Vec<f64>,
    /// For each gate of a ray that is within reach, its area if the ray covered one radian.
    pub km2_per_radian: Vec<f64>,
}

impl GateAreas {
    /// Finds the areas of a sweep's gates, up to a distance along the ground.
    pub fn within(sweep: &Sweep, reach_km: f64) -> Self {
        let header = &sweep.header;
        let km2_per_radian = (0..header.gates)
            .map(|gate| header.ground_km(gate))
            .take_while(|&ground_km| ground_km <= reach_km)
            .map(|ground_km| ground_km.max(0.0) * header.gate_km)
            .collect();
        Self {
            ray_radians: Compass::covered_radians(&sweep.rays),
            km2_per_radian,
        }
    }
}
