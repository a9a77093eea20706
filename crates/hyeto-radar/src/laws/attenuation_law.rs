//! Rain from specific attenuation, R(A), which needs no calibration of Zh.
//!
//! ```text
//! R = a A^b
//! ```
//!
//! R is in mm/h, and A is the one-way loss in dB/km, which [`Zphi`] finds. The coefficients are
//! those of Ryzhkov et al. (2014) for rain at 20 °C, as Towerpy has them.

use hyeto_echo::{Processed, Zphi};
use hyeto_sweep::Band;

use super::citation::Citation;
use super::trust::HIGHEST_RAIN_MM_H;

/// The law R(A) of one band.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AttenuationLaw {
    /// The band.
    band: Band,
    /// The factor a.
    factor: f64,
    /// The exponent b.
    exponent: f64,
}

impl AttenuationLaw {
    /// Gives the law of a band.
    pub fn of_band(band: Band) -> Self {
        let (factor, exponent) = match band {
            Band::S => (4120.0, 1.03),
            Band::C => (294.0, 0.89),
            Band::X => (43.5, 0.79),
        };
        Self {
            band,
            factor,
            exponent,
        }
    }

    /// Gives the rain in mm/h at each gate of a ray. It is None where A is not known, or gives more
    /// rain than is possible.
    pub fn along_ray(self, processed: &Processed, ray_index: usize) -> Vec<Option<f64>> {
        let zphi = Zphi::new(self.band, processed.findings.attenuation_method);
        let rain = |db_per_km: f32| {
            let rain_mm_h = self.factor * f64::from(db_per_km).powf(self.exponent);
            // This is false for NaN.
            (rain_mm_h <= HIGHEST_RAIN_MM_H).then_some(rain_mm_h)
        };
        let losses = zphi.along_ray(processed, ray_index);
        losses.into_iter().map(rain).collect()
    }

    /// Cites the law.
    pub fn citation(self) -> Citation {
        Citation {
            formula: format!("R = {} A^{}", self.factor, self.exponent),
            units: "R in mm/h, the one-way attenuation A in dB/km".to_owned(),
            band: Some(self.band),
            reference: "Ryzhkov et al. (2014), at 20 °C, as in Towerpy".to_owned(),
        }
    }
}
