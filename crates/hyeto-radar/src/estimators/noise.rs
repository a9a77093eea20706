//! Random errors like a radar's, to be added to the moments in training.
//!
//! Moments that were computed from measured sizes of drops (drop spectra) have no such errors. An
//! estimator that was trained on them alone would trust a real radar too much.

use std::fmt;

use hyeto_sweep::{Moments, Pair};
use rand::{Rng, RngExt};
use statrs::distribution::{ContinuousCDF, Normal};

/// The least probability that is drawn, since the normal quantile of 0 is infinite.
const LEAST_PROBABILITY: f64 = 1e-12;

/// The standard deviations of independent normal errors in the three moments.
#[derive(Debug, Clone, Copy)]
pub struct Noise {
    /// The standard deviation of the error in Zh.
    pub zh_db: f64,
    /// The standard deviation of the error in Zdr.
    pub zdr_db: f64,
    /// The standard deviation of the error in Kdp.
    pub kdp_deg_km: f64,
}

impl Noise {
    /// Tells whether it leaves every moment as it is.
    pub fn is_zero(self) -> bool {
        self.zh_db == 0.0 && self.zdr_db == 0.0 && self.kdp_deg_km == 0.0
    }

    /// Draws errors and adds them to a pair's moments. The rain stays as it is.
    pub(crate) fn add_to(self, pair: Pair, random: &mut impl Rng) -> Pair {
        let moments = Moments {
            zh_dbz: with_error(pair.moments.zh_dbz, self.zh_db, random),
            zdr_db: with_error(pair.moments.zdr_db, self.zdr_db, random),
            kdp_deg_km: with_error(pair.moments.kdp_deg_km, self.kdp_deg_km, random),
        };
        Pair { moments, ..pair }
    }
}

impl fmt::Display for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} dB in Zh, {} dB in Zdr and {} deg/km in Kdp",
            self.zh_db, self.zdr_db, self.kdp_deg_km
        )
    }
}

/// Adds a normal error to a value. Nothing is drawn if the standard deviation is 0.
fn with_error(value: f64, deviation: f64, random: &mut impl Rng) -> f64 {
    if deviation > 0.0 {
        let probability = random.random_range(LEAST_PROBABILITY..1.0);
        value + deviation * Normal::standard().inverse_cdf(probability)
    } else {
        value
    }
}
