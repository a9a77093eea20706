//! Attenuation from Zh alone, gate by gate (Hitschfeld and Bordan, 1954).
//!
//! With the one-way loss A in dB/km, and the loss L in dB on the way to the range r and back:
//!
//! ```text
//! L(r) = min(2 ∫ A dr, 10)
//! A    = w a Z^b,  where Zh = min(measured Zh + min(L, 3), 53)    in dBZ
//! ```
//!
//! The weight w allows for cold rain and melting snow. It is 1 where no melting layer is known.
//!
//! Without its three limits this runs away: a Zh that reads too high gives too large a loss, which
//! raises the Zh behind it, and so on. The limit of 3 dB breaks that circle, the limit of 53 dBZ
//! keeps hail from counting as rain, and the limit of 10 dB bounds what any error can add. They are
//! hyeto's own. Their price is that a loss of over 5 dB or so is corrected only in part.

use super::rates::LossLaw;

/// No more than this is added to Zh.
pub const MOST_LOSS_FROM_ZH_DB: f32 = 10.0;
/// Where the loss that is found from Zh passes this, the true loss may be of any size. The formula
/// without limits gives over 7 dB there, and no finite loss at all if Zh reads 2 dB too low.
pub const UNBOUNDED_FROM_DB: f32 = 6.0;
/// That limit on a ray through the core of a storm. Large drops and wet hail take more of the signal
/// than the law says, and the core then looks weaker than it is.
pub const UNBOUNDED_BEHIND_CORE_DB: f32 = 4.5;
/// No more than this of the loss so far is added to the Zh from which the next loss is found.
const MOST_FED_BACK_DB: f32 = 3.0;
/// More reflectivity than this is taken for hail, and adds no loss.
const HEAVIEST_RAIN_DBZ: f32 = 53.0;
/// Weaker echo than this is passed over. At X band, 100 km of it takes under 0.2 dB.
const HARMLESS_DBZ: f32 = 10.0;

/// Gives the decibels that Zh has lost on its way to the centre of each gate and back.
///
/// `zh` is that of the rain alone, and `weights` has w for each gate. It may be shorter than `zh`,
/// and the loss is level beyond its end.
pub(crate) fn losses_from_zh(zh: &[f32], weights: &[f32], law: LossLaw, gate_km: f32) -> Vec<f32> {
    let mut losses_db = Vec::with_capacity(zh.len());
    let mut before_gate_db = 0.0_f32;
    for (gate, &measured_dbz) in zh.iter().enumerate() {
        let zh_dbz = measured_dbz + before_gate_db.min(MOST_FED_BACK_DB);
        let one_way_db = if zh_dbz > HARMLESS_DBZ && gate < weights.len() {
            gate_km * weights[gate] * law.factor * law.power_of(zh_dbz.min(HEAVIEST_RAIN_DBZ))
        } else {
            0.0
        };
        // The way to the gate's centre and back is as long as one way through the gate.
        losses_db.push((before_gate_db + one_way_db).min(MOST_LOSS_FROM_ZH_DB));
        before_gate_db += 2.0 * one_way_db;
    }
    losses_db
}
