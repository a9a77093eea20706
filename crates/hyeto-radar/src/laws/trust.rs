//! Where the moments can be trusted, and what rain a reflectivity can mean.
//!
//! The thresholds of Zh, Zdr and Kdp are those of the CSU-HIDRO blend, as `csu_blended_rain.py` in
//! CSU_RadarTools has them. The bounds on the rain are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::Observation;

use super::power_law::PowerLaw;

/// In weaker echo than this, Kdp is mostly noise.
pub const KDP_TRUSTED_FROM_DBZ: f64 = 38.0;
/// Less Kdp than this, in deg/km, is mostly noise.
pub const LEAST_TRUSTED_KDP: f64 = 0.3;
/// Less Zdr than this is mostly noise and offset.
pub const LEAST_TRUSTED_ZDR_DB: f64 = 0.5;
/// More reflectivity than this is taken for hail, and adds no rain.
pub const HAIL_DBZ: f64 = 53.0;
/// No estimate is higher than this.
pub(super) const HIGHEST_RAIN_MM_H: f64 = 400.0;
/// The plausible rain is widened by this on either side, since errors in drizzle do not matter.
const LEEWAY_MM_H: f64 = 0.5;

/// Gives the gate's Kdp if it stands clear of the noise.
pub(crate) fn trusted_kdp(gate: Observation) -> Option<f64> {
    let is_strong = gate.zh_dbz? >= KDP_TRUSTED_FROM_DBZ;
    gate.kdp_deg_km
        .filter(|&kdp| is_strong && kdp >= LEAST_TRUSTED_KDP)
}

/// Gives the gate's Zdr if it stands clear of the noise.
pub(super) fn trusted_zdr(gate: Observation) -> Option<f64> {
    gate.zdr_db.filter(|&zdr| zdr >= LEAST_TRUSTED_ZDR_DB)
}

/// Gives the range of rain in mm/h that is plausible at a reflectivity.
///
/// For the same Z, a few large drops hold less water than many small ones. So the least rain is
/// that of giant drops, Z = 8000 R^1.5, and the most is that of tiny ones, Z = 30 R^1.3.
pub(crate) fn plausible_rain(zh_dbz: f64) -> RangeInclusive<f64> {
    let giant_drops_mm_h = solve_z_r(zh_dbz.min(HAIL_DBZ), 8000.0, 1.5);
    let tiny_drops_mm_h = solve_z_r(zh_dbz, 30.0, 1.3);
    let least = (giant_drops_mm_h - LEEWAY_MM_H).max(0.0);
    let most = (tiny_drops_mm_h + LEEWAY_MM_H).min(HIGHEST_RAIN_MM_H);
    least..=most
}

/// Solves Z = a R^b for the rain R in mm/h.
#[inline(always)]
fn solve_z_r(zh_dbz: f64, a: f64, b: f64) -> f64 {
    ((PowerLaw::LN_PER_DB * zh_dbz - a.ln()) / b).exp()
}
