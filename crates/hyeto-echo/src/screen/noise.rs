//! How strong an echo's signal is beside the noise of the radar's receiver.
//!
//! The signal of a gate is its Zh without the allowance for its range r in km. With the noise N on
//! the same scale, in dB:
//!
//! ```text
//! signal          S = Zh - 20 log₁₀ r
//! share of noise  w = 1 / (1 + 10^((S - N) / 10))
//! ```
//!
//! Files seldom give N. But radars keep only the echoes that stand out of the noise, so the weakest
//! signal that a sweep holds is near it.

use hyeto_sweep::{Quantity, Sweep, median};
use rayon::prelude::*;

/// The noise is taken to be this far above the weakest signal. Radars cut off within a few decibels
/// of their noise, and it is safer for weak rain to put the noise too high than too low.
const NOISE_OVER_WEAKEST_DB: f32 = 2.0;
/// Even a small radar keeps a signal as weak as this, which is 16 dBZ at 50 km. If a sweep has none
/// so weak, that is because it is full of echo.
const HIGHEST_WEAKEST_DB: f32 = -18.0;
/// Nearer gates are treated as if they were at this range, since the allowance has no value at 0.
const NEAREST_KM: f64 = 1.0;
/// The weakest signal is found from about this many rays.
const SAMPLED_RAYS: usize = 90;
/// The share of noise is tabled for each decibel up to this. Beyond it there is next to none.
const TABLED_DB: usize = 40;

/// The noise of one sweep.
pub(super) struct Noise {
    /// For each gate along a ray, the allowance for its range: 20 log₁₀ r.
    range_db: Vec<f32>,
    /// The weakest signal that the radar keeps. None if the sweep has next to no echo.
    weakest_db: Option<f32>,
    /// The share of noise for each whole decibel by which a signal exceeds the weakest.
    shares: [f32; TABLED_DB],
}

impl Noise {
    /// Estimates the noise from a sweep's Zh.
    pub fn of(sweep: &Sweep) -> Self {
        let header = &sweep.header;
        let range_db: Vec<f32> = (0..header.gates)
            .map(|gate| 20.0 * header.range_km(gate).max(NEAREST_KM).log10() as f32)
            .collect();
        let share_at = |excess_db: usize| {
            let ratio_db = excess_db as f32 - NOISE_OVER_WEAKEST_DB;
            1.0 / (1.0 + 10.0_f32.powf(ratio_db / 10.0))
        };
        Self {
            weakest_db: weakest_signal_db(sweep, &range_db),
            range_db,
            shares: std::array::from_fn(share_at),
        }
    }

    /// Gives the signal S of an echo at a gate along a ray.
    #[inline]
    pub fn signal_db(&self, gate: usize, measured_dbz: f32) -> f32 {
        measured_dbz - self.range_db[gate]
    }

    /// Gives the least Zh that the radar keeps at a gate along a ray, if that is known.
    pub fn weakest_dbz(&self, gate: usize) -> Option<f32> {
        Some(self.weakest_db? + self.range_db[gate])
    }

    /// Gives the share w of an echo's power that is noise.
    #[inline]
    pub fn share(&self, gate: usize, measured_dbz: f32) -> f32 {
        let Some(weakest_db) = self.weakest_db else {
            return 0.0;
        };
        // A negative number becomes 0 here.
        let excess_db = (self.signal_db(gate, measured_dbz) - weakest_db + 0.5) as usize;
        self.shares.get(excess_db).copied().unwrap_or(0.0)
    }
}

/// Gives the median of the weakest signals of the rays, in whole decibels. So a few odd rays do not
/// change it.
fn weakest_signal_db(sweep: &Sweep, range_db: &[f32]) -> Option<f32> {
    let weakest_on_ray = |zh: &[f32]| {
        let signals = zh.iter().zip(range_db).map(|(zh, range_db)| zh - range_db);
        signals.filter(|signal| signal.is_finite()).reduce(f32::min)
    };
    let zh = sweep.field(Quantity::Zh)?.values();
    let mut weakest: Vec<f32> = zh
        .par_chunks(sweep.header.gates)
        .step_by(sweep.header.rays.div_ceil(SAMPLED_RAYS))
        .filter_map(weakest_on_ray)
        .collect();
    median(&mut weakest).map(|signal_db| signal_db.round().min(HIGHEST_WEAKEST_DB))
}
