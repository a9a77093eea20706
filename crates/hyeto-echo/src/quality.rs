//! How far the rain of each gate can be trusted.
//!
//! Each cause of error is given a size in decibels of Zh, and their squares are added. The quality
//! compares that sum with the error σ₀ of a gate that has no such cause:
//!
//! ```text
//! quality = σ₀² / (σ₀² + Σ σᵢ²)
//! ```
//!
//! So it is 1 at best, and is the weight that the gate deserves in a mean with others. The sizes are
//! hyeto's own, and have not been fitted to gauges.

use rayon::prelude::*;

use crate::processed::Processed;

/// The error σ₀, which comes of not knowing the sizes of the drops.
const LEAST_ERROR_DB: f32 = 2.0;
/// The error for each kilometre that the beam is above the antenna.
const DB_PER_KM_OF_HEIGHT: f32 = 1.0;
/// The error for each kilometre of range, over which the beam widens.
const DB_PER_KM_OF_RANGE: f32 = 0.01;
/// The share of the correction for attenuation by which it may be wrong.
const SHARE_OF_ATTENUATION: f32 = 0.3;
/// The share of a correction for blockage or for the profile by which it may be wrong.
const SHARE_OF_OTHER_CORRECTIONS: f32 = 0.5;
/// The error of rain that is taken from around a gate or from above it.
const FILLED_DB: f32 = 3.0;
/// A gate with known rain has at least this quality, so that 0 means missing and nothing else.
const LEAST_QUALITY: f32 = 0.01;

impl Processed {
    /// Gives the quality of each gate that has these rates: from 1 at best, to 0 where the rate is
    /// not known.
    pub fn qualities(&self, rates_mm_h: &[f32]) -> Vec<f32> {
        let header = &self.sweep.header;
        let variance_of_place = |gate: usize| {
            let height_db = DB_PER_KM_OF_HEIGHT * header.height_km(gate).max(0.0) as f32;
            let range_db = DB_PER_KM_OF_RANGE * header.range_km(gate) as f32;
            LEAST_ERROR_DB.powi(2) + height_db.powi(2) + range_db.powi(2)
        };
        let variances: Vec<f32> = (0..header.gates).map(variance_of_place).collect();

        let mut qualities = vec![0.0; rates_mm_h.len()];
        qualities
            .par_chunks_mut(header.gates)
            .enumerate()
            .for_each(|(ray, ray_qualities)| {
                for (gate, quality) in ray_qualities.iter_mut().enumerate() {
                    let index = ray * header.gates + gate;
                    if !rates_mm_h[index].is_nan() {
                        let variance = variances[gate] + self.variance_of_corrections(index);
                        *quality = (LEAST_ERROR_DB.powi(2) / variance).max(LEAST_QUALITY);
                    }
                }
            });
        qualities
    }

    /// Adds up the squared errors of what was done to a gate.
    #[inline]
    fn variance_of_corrections(&self, index: usize) -> f32 {
        if self.echoes[index].is_hidden() {
            return FILLED_DB.powi(2);
        }
        let squared_error = |added_db: &[f32], share: f32| {
            added_db.get(index).map_or(0.0, |db| (share * db).powi(2))
        };
        squared_error(&self.added_db.attenuation, SHARE_OF_ATTENUATION)
            + squared_error(&self.added_db.blockage, SHARE_OF_OTHER_CORRECTIONS)
            + squared_error(&self.added_db.profile, SHARE_OF_OTHER_CORRECTIONS)
    }
}
