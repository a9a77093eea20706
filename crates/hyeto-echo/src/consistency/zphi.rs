//! Specific attenuation, the one-way loss A in dB/km, by the method called ZPHI (Testud et al.,
//! 2000; Ryzhkov et al., 2014).
//!
//! The rise ΔΦ of the phase along a path through rain gives the path's whole loss, α ΔΦ. The
//! attenuated Z only shares that out among the gates. So A stays the same if Z is multiplied by any
//! factor, such as that of a wrong calibration, a wet radome or a partly blocked beam.
//!
//! ```text
//! A(r) = Z(r)^b C / (I(start) + C I(r))
//! I(r) = 0.46 b ∫ Z^b dr,    from r to the end of the path
//! C    = exp(0.23 b α ΔΦ) - 1
//! ```
//!
//! Here b is the exponent of the band's [`LossLaw`]. If Z is already corrected, this becomes
//! A = Z^b α ΔΦ / (2 ∫ Z^b dr).

use hyeto_sweep::Band;

use super::rain_path::{PathGate, PhaseRise, rain_paths};
use crate::attenuation::{AttenuationMethod, AttenuationRates, LN_PER_DB, LossLaw};
use crate::processed::Processed;

/// A smaller rise of the phase than this is too near its noise to give A. It is hyeto's own choice.
pub const LEAST_ZPHI_RISE_DEG: f32 = 6.0;

/// What is needed to find the specific attenuation along the rays of a sweep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Zphi {
    /// The rate α: the decibels that Zh loses for each degree of phase.
    pub db_per_deg: f32,
    /// The law of whose exponent b the method makes use.
    law: LossLaw,
    /// Whether the measured Zh still bears the loss.
    is_zh_attenuated: bool,
}

impl Zphi {
    /// Sets the method up for a band. α is that of Py-ART 2.3's ZPHI, unless the sweep was
    /// corrected at a rate of the user's own.
    pub fn new(band: Band, correction: AttenuationMethod) -> Self {
        let rate = correction.rates().zh_db_per_deg;
        let is_users_rate = rate > 0.0 && rate != AttenuationRates::of_band(band).zh_db_per_deg;
        Self {
            db_per_deg: match band {
                _ if is_users_rate => rate as f32,
                Band::S => 0.02,
                Band::C => 0.08,
                Band::X => 0.319,
            },
            law: LossLaw::of_band(band),
            is_zh_attenuated: rate > 0.0,
        }
    }

    /// Gives A in dB/km at each gate of a ray. It is NaN outside the paths through rain, and along
    /// those whose phase rises too little.
    pub fn along_ray(self, processed: &Processed, ray_index: usize) -> Vec<f32> {
        let header = &processed.sweep.header;
        let mut db_per_km = vec![f32::NAN; header.gates];
        for path in rain_paths(processed, ray_index) {
            if let Some(rise) = PhaseRise::along(&path, self.law, header.gate_km)
                && rise.degrees >= LEAST_ZPHI_RISE_DEG
            {
                self.share_out(&path, rise, header.gate_km as f32, &mut db_per_km);
            }
        }
        db_per_km
    }

    /// Shares the loss of a path out among its gates, and writes it to their places in the ray.
    fn share_out(self, path: &[PathGate], rise: PhaseRise, gate_km: f32, db_per_km: &mut [f32]) {
        let powers: Vec<f32> = path
            .iter()
            .map(|gate| self.law.power_of(gate.zh_dbz - gate.loss_db))
            .collect();
        let whole: f32 = powers.iter().sum();
        // The rise leaves out the path's two ends, so their loss is added in proportion.
        let corrected: Vec<f32> = path
            .iter()
            .map(|gate| self.law.power_of(gate.zh_dbz))
            .collect();
        let measured_share = rise.sum_over(&corrected) / corrected.iter().sum::<f32>();
        let loss_db = self.db_per_deg * rise.degrees / measured_share;
        let ln_per_db = LN_PER_DB * self.law.exponent;
        let c = (ln_per_db * loss_db).exp_m1();

        let mut beyond = 0.0;
        for (gate, power) in path.iter().zip(powers).rev() {
            // These are the shares of the integral that lie in the gate and behind it.
            let within = power / whole;
            // The equation is integrated over the gate, which keeps it right for long gates.
            let two_way_db = if self.is_zh_attenuated {
                (c * within / (1.0 + c * beyond)).ln_1p() / ln_per_db
            } else {
                loss_db * within
            };
            db_per_km[gate.gate] = two_way_db / (2.0 * gate_km);
            beyond += within;
        }
    }
}
