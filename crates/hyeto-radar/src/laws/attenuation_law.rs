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
use super::trust::plausible_rain;

/// R(A) may be as heavy as is plausible for a Zh this much higher than the gate's, since it is
/// meant for radars that read too low. It is hyeto's own choice.
const ALLOWED_SHORTFALL_DB: f64 = 5.0;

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

    /// Gives the rain in mm/h at each gate of a ray. It is None where A is not known, or where its
    /// rain is implausible for the gate's Zh.
    pub fn along_ray(self, processed: &Processed, ray_index: usize) -> Vec<Option<f64>> {
        let zphi = Zphi::new(self.band, processed.findings.attenuation_method);
        let losses = zphi.along_ray(processed, ray_index);
        let zh = &processed.zh()[ray_index * losses.len()..];
        let gates = losses.into_iter().zip(zh);
        gates
            .map(|(db_per_km, &zh_dbz)| self.rain(f64::from(db_per_km), f64::from(zh_dbz)))
            .collect()
    }

    /// Gives the rain at one gate, if its A is known and the rain is plausible.
    fn rain(self, db_per_km: f64, zh_dbz: f64) -> Option<f64> {
        if db_per_km.is_nan() {
            return None;
        }
        let rain_mm_h = self.factor * db_per_km.powf(self.exponent);
        let least_mm_h = *plausible_rain(zh_dbz).start();
        let most_mm_h = *plausible_rain(zh_dbz + ALLOWED_SHORTFALL_DB).end();
        let is_plausible = (least_mm_h..=most_mm_h).contains(&rain_mm_h);
        is_plausible.then_some(rain_mm_h)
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
