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

use super::rain_path::{PathGate, PhaseRise, powers_along, rain_paths};
use crate::attenuation::{AttenuationMethod, AttenuationRates, LN_PER_DB, LossLaw};
use crate::processed::Processed;

/// A smaller rise of the phase than this is too near its noise to give A. It is hyeto's own choice.
pub const LEAST_ZPHI_RISE_DEG: f32 = 6.0;
/// If the loss along a path is that of rain with this much more or less Zh, the rise of its phase
/// is not the rain's. It is hyeto's own choice, and leaves room for a blocked beam.
const LARGEST_MISMATCH_DB: f32 = 15.0;
/// The strongest gate of a path may get the loss of at most this many times the path's highest Kdp.
/// More means that the phase rose elsewhere than in its echo. It is hyeto's own choice, and leaves
/// room for the smoothing of Kdp.
const MOST_CONCENTRATION: f32 = 3.0;

/// What is needed to find the specific attenuation along the rays of a sweep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Zphi {
    /// The rate α: the decibels that Zh loses for each degree of phase.
    pub db_per_deg: f32,
    /// The law that gives the exponent b.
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
    /// those whose phase rises too little, or far from as their Zh implies.
    pub fn along_ray(self, processed: &Processed, ray_index: usize) -> Vec<f32> {
        let header = &processed.sweep.header;
        let mut db_per_km = vec![f32::NAN; header.gates];
        for path in rain_paths(processed, ray_index) {
            if let Some(loss_db) = self.loss_along(&path, header.gate_km) {
                self.share_out(&path, loss_db, header.gate_km as f32, &mut db_per_km);
            }
        }
        db_per_km
    }

    /// Gives the two-way loss along a whole path, if the rise of its phase can be trusted.
    fn loss_along(self, path: &[PathGate], gate_km: f64) -> Option<f32> {
        let powers = powers_along(path, self.law);
        let rise = PhaseRise::along(path, &powers, gate_km)?;
        // The rise leaves out the path's two ends, so their loss is added in proportion.
        let loss_per_power = self.db_per_deg * rise.degrees / rise.sum_over(&powers);
        let usual_per_power = 2.0 * gate_km as f32 * self.law.factor;
        let mismatch_db = 10.0 * (loss_per_power / usual_per_power).log10() / self.law.exponent;
        let peak_power = powers.iter().copied().fold(0.0, f32::max);
        let implied_kdp = loss_per_power * peak_power / (2.0 * gate_km as f32 * self.db_per_deg);
        let peak_kdp = path.iter().map(|gate| gate.kdp_deg_km).fold(0.0, f32::max);
        let is_trusted = rise.degrees >= LEAST_ZPHI_RISE_DEG
            && mismatch_db.abs() <= LARGEST_MISMATCH_DB
            && implied_kdp <= MOST_CONCENTRATION * peak_kdp;
        is_trusted.then(|| loss_per_power * powers.iter().sum::<f32>())
    }

    /// Shares the loss of a path out among its gates, and writes it to their places in the ray.
    fn share_out(self, path: &[PathGate], loss_db: f32, gate_km: f32, db_per_km: &mut [f32]) {
        let powers: Vec<f32> = path
            .iter()
            .map(|gate| self.law.power_of(gate.zh_dbz - gate.loss_db))
            .collect();
        let whole: f32 = powers.iter().sum();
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
