//! Evidence from the co-polar correlation.
//!
//! Raindrops are alike, so their correlation is near 1. That of the ground, the sea, birds and
//! insects is lower. But noise lowers it too (Gourley et al., 2006). If the share w of the power is
//! noise, rain has
//!
//! ```text
//! correlation = 1 - w
//! ```
//!
//! The evidence is the shortfall from that. More is allowed in hail and in melting snow, whose
//! particles are unlike each other.

use std::ops::Range;

use super::ramp::Ramp;
use super::scene::{EchoGate, Scene};
use crate::correction::STRONG_DBZ;

/// The points for the shortfall, after the allowances. They are 0 at a shortfall of 0.12.
const POINTS: Ramp = Ramp {
    from: [0.0, 0.48],
    to: [-3.0, 9.0],
};
/// Further points for a shortfall that no precipitation has. A fixed target can have a steady phase
/// and Zdr, and these points outweigh those.
const DECISIVE_POINTS: Ramp = Ramp {
    from: [0.26, 0.32],
    to: [0.0, 15.0],
};
/// The shortfall that is allowed for hail, by Zh.
const HAIL_ALLOWANCE: Ramp = Ramp {
    from: [35.0, 50.0],
    to: [0.0, 0.1],
};
/// The shortfall that is allowed where the beam touches the melting layer.
const MELTING_ALLOWANCE: f32 = 0.1;
/// This times the share of noise is allowed too, since a weak signal's correlation also scatters.
const SCATTER_ALLOWANCE: f32 = 0.1;
/// A signal is strong if less than this share of it is noise.
pub(super) const SLIGHT_NOISE_SHARE: f32 = 0.05;
/// The usual angle from the centre of a beam to its edge.
const HALF_BEAM_DEG: f64 = 0.5;

/// What is needed to judge the correlation in one sweep.
pub(super) struct Correlation {
    /// The gates along a ray at which the beam touches the melting layer.
    melting_gates: Range<usize>,
    /// Whether the user gave a limit, which takes the place of this evidence.
    has_limit: bool,
}

impl Correlation {
    /// Finds where a sweep's beam touches the melting layer.
    pub fn new(scene: &Scene<'_>) -> Self {
        Self {
            melting_gates: melting_gates(scene).unwrap_or_default(),
            has_limit: scene.context.options.min_rhohv.is_some(),
        }
    }

    /// Gives the points for an echo's correlation, or None if that was not measured.
    #[inline]
    pub fn points(&self, echo: &EchoGate, rhohv: f32, noise_share: f32) -> Option<f32> {
        if !rhohv.is_finite() {
            return None;
        }
        if self.has_limit {
            // The limit is applied at the end. An echo that passes it is as good as any.
            return Some(POINTS.at(0.0));
        }
        let in_rain = 1.0 - noise_share;
        let mut allowance = HAIL_ALLOWANCE.at(echo.dbz) + SCATTER_ALLOWANCE * noise_share;
        if self.melting_gates.contains(&echo.gate) {
            allowance += MELTING_ALLOWANCE;
        }
        let shortfall = in_rain - rhohv - allowance;
        let mut points = POINTS.at(shortfall);
        if noise_share < SLIGHT_NOISE_SHARE && echo.dbz >= STRONG_DBZ {
            points += DECISIVE_POINTS.at(shortfall);
        }
        // In much noise every kind of echo has a low correlation, so it says little for rain.
        Some(points.max(points * in_rain * in_rain))
    }
}

/// Finds the gates along a ray at which some of the beam is in the melting layer, if there are any.
fn melting_gates(scene: &Scene<'_>) -> Option<Range<usize>> {
    let layer = scene.context.melting_layer?;
    let header = scene.header;
    let touches_layer = |&gate: &usize| {
        let centre_km = header.site.altitude_km() + header.height_km(gate);
        let half_width_km = header.range_km(gate) * HALF_BEAM_DEG.to_radians();
        centre_km + half_width_km >= layer.bottom_km && centre_km - half_width_km <= layer.top_km
    };
    let first = (0..header.gates).find(touches_layer)?;
    let last = (0..header.gates).rfind(touches_layer)?;
    Some(first..last + 1)
}
