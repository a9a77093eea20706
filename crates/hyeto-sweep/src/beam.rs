//! The height of the beam, and its distance along the ground.
//!
//! The air bends the beam towards the ground. In a standard atmosphere, the beam is straight over
//! an Earth whose radius a is 4/3 of the true one (Doviak and Zrnić, 1993). For a range r along the
//! beam and an elevation θ, with all lengths in km:
//!
//! ```text
//! height above the antenna    h = sqrt((r cos θ)² + (a + r sin θ)²) - a
//! distance along the ground   s = a atan(r cos θ / (a + r sin θ))
//! and the inverse             r = a sin(s / a) / cos(s / a + θ)
//! ```
//!
//! Under a temperature inversion the true beam is lower than this. In the code, a is
//! `EFFECTIVE_RADIUS_KM`, r is `range`, θ is `elevation_deg` and s is `ground_km`.

use hyeto_base::places::EARTH_RADIUS_KM;

use crate::header::Header;

/// The radius a, on which the beam is straight.
const EFFECTIVE_RADIUS_KM: f64 = 4.0 / 3.0 * EARTH_RADIUS_KM;
/// Keeps the range finite and positive for a place that the beam never passes over.
const LEAST_COSINE: f64 = 1e-9;

/// Gives the elevation of the beam that has a height above the antenna at a distance along the
/// ground.
pub fn elevation_to_deg(ground_km: f64, height_km: f64) -> f64 {
    let (sin, cos) = (ground_km / EFFECTIVE_RADIUS_KM).sin_cos();
    let radius = EFFECTIVE_RADIUS_KM + height_km;
    (radius * cos - EFFECTIVE_RADIUS_KM)
        .atan2(radius * sin)
        .to_degrees()
}

impl Header {
    /// Gives the height of a gate's centre above the antenna.
    pub fn height_km(&self, gate: usize) -> f64 {
        let range = self.range_km(gate);
        let (sin, cos) = self.elevation_deg.to_radians().sin_cos();
        (range * cos).hypot(EFFECTIVE_RADIUS_KM + range * sin) - EFFECTIVE_RADIUS_KM
    }

    /// Gives the distance along the ground to the point below a gate's centre.
    pub fn ground_km(&self, gate: usize) -> f64 {
        let range = self.range_km(gate);
        let (sin, cos) = self.elevation_deg.to_radians().sin_cos();
        EFFECTIVE_RADIUS_KM * (range * cos).atan2(EFFECTIVE_RADIUS_KM + range * sin)
    }

    /// Finds how far along the ray the beam passes over a distance along the ground. The answer is
    /// in gates, with a fraction: the first gate reaches from 0 to 1, so its centre is at 0.5.
    pub fn gate_position(&self, ground_km: f64) -> f64 {
        let angle = ground_km / EFFECTIVE_RADIUS_KM;
        let cosine = (angle + self.elevation_deg.to_radians()).cos();
        let range = EFFECTIVE_RADIUS_KM * angle.sin() / cosine.max(LEAST_COSINE);
        (range - self.first_gate_km) / self.gate_km + 0.5
    }
}
