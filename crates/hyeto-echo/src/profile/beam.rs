//! What a beam sees of the vertical profile.
//!
//! A beam averages Z, and not dBZ, over the heights that it covers. The pattern of a beam of width
//! θ at half power is taken to be Gaussian. Out and back, at a range r, that gives a Gaussian weight
//! in height with the standard deviation
//!
//! ```text
//! σ = r θ / (4 sqrt(ln 2))
//! ```
//!
//! The average is a sum over levels, which are evenly spaced heights from sea level up.

use std::f64::consts::{LN_2, LN_10};
use std::ops::RangeInclusive;

use hyeto_sweep::Header;

use super::shape::Profile;

/// The distance between two levels. It resolves the thinnest melting layer.
const LEVEL_KM: f64 = 0.05;
/// The number of levels. They reach 12 km, above which there is no widespread echo.
const LEVELS: usize = 240;
/// A beam's weights are cut off at this many standard deviations from its centre.
const REACH_IN_DEVIATIONS: f64 = 3.0;

/// Where a beam is, at one gate.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    /// The height of the beam's centre above sea level.
    pub height_km: f64,
    /// The distance from the radar.
    pub range_km: f64,
}

impl Place {
    /// Finds where the beam is at a gate of a sweep.
    pub fn of(header: &Header, gate: usize) -> Self {
        Self {
            height_km: header.site.altitude_km() + header.height_km(gate),
            range_km: header.range_km(gate),
        }
    }
}

/// A quantity at each level.
pub(super) struct Levels([f32; LEVELS]);

impl Levels {
    /// Tabulates a function of the height above sea level.
    pub fn of(value_at: impl Fn(f64) -> f64) -> Self {
        Self(std::array::from_fn(|level| {
            value_at(level as f64 * LEVEL_KM) as f32
        }))
    }

    /// Tabulates the Z of a profile, as a multiple of that of the rain at the ground.
    pub fn of_z(profile: &Profile) -> Self {
        Self::of(|height_km| (profile.db_at(height_km) * LN_10 / 10.0).exp())
    }

    /// Gives the same values between two heights, and 0 elsewhere.
    pub fn within(&self, heights_km: RangeInclusive<f64>) -> Self {
        Self(std::array::from_fn(|level| {
            let is_within = heights_km.contains(&(level as f64 * LEVEL_KM));
            if is_within { self.0[level] } else { 0.0 }
        }))
    }
}

/// The weight that a beam gives to each level.
pub(super) struct Beam {
    /// The lowest level that has a weight.
    first_level: usize,
    /// The weights from that level up. Their sum is 1.
    weights: Vec<f32>,
}

impl Beam {
    /// Spreads a beam of some width round its centre.
    pub fn new(place: Place, width_deg: f64) -> Self {
        let deviation_km = place.range_km * width_deg.to_radians() / (4.0 * LN_2.sqrt());
        // These two are in levels. The least deviation keeps a narrow beam from missing them all.
        let deviation = (deviation_km / LEVEL_KM).max(0.5);
        let centre = (place.height_km / LEVEL_KM).clamp(0.0, (LEVELS - 1) as f64);
        let reach = REACH_IN_DEVIATIONS * deviation;
        let first_level = (centre - reach).max(0.0) as usize;
        let last_level = ((centre + reach).ceil() as usize).min(LEVELS - 1);
        let weight_at = |level: usize| {
            let distance = ((level as f64 - centre) / deviation) as f32;
            (-0.5 * distance * distance).exp()
        };
        let mut weights: Vec<f32> = (first_level..=last_level).map(weight_at).collect();
        let total: f32 = weights.iter().sum();
        for weight in &mut weights {
            *weight /= total;
        }
        Self {
            first_level,
            weights,
        }
    }

    /// Averages a quantity over the beam.
    pub fn mean(&self, levels: &Levels) -> f32 {
        let values = &levels.0[self.first_level..];
        let terms = self.weights.iter().zip(values);
        terms.map(|(weight, value)| weight * value).sum()
    }

    /// Averages Z over the beam, and gives the result in dB.
    pub fn mean_db(&self, z: &Levels) -> f32 {
        10.0 * self.mean(z).log10()
    }
}
