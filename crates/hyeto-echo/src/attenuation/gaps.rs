//! The rain that a beam passes through where it shows none.
//!
//! Clutter or the radar's own filter can hide a piece of the rain, which weakens the beam all the
//! same. True rain fades before it ends, so a gap between two gates of moderate rain is taken to
//! hold rain too, with a Zh on the straight line between theirs. The limits are hyeto's own.

use hyeto_sweep::Field;

/// The rain at both ends of a gap must have this Zh.
pub(crate) const ABRUPT_END_DBZ: f32 = 20.0;
/// The rain in a longer gap than this is not guessed.
const LONGEST_GAP_KM: f32 = 12.0;

/// Gives the Zh of the rain along a ray, also within its gaps. Other gates get "no echo".
pub(crate) fn rain_along(zh: &[f32], is_rain: &[bool], gate_km: f32) -> Vec<f32> {
    let mut rain_dbz = vec![Field::NO_ECHO; zh.len()];
    let mut last_rain: Option<usize> = None;
    for gate in (0..zh.len()).filter(|&gate| is_rain[gate]) {
        rain_dbz[gate] = zh[gate];
        if let Some(last) = last_rain.replace(gate)
            && last + 1 < gate
            && zh[last].min(zh[gate]) >= ABRUPT_END_DBZ
            && (gate - last - 1) as f32 * gate_km <= LONGEST_GAP_KM
        {
            let step_db = (zh[gate] - zh[last]) / (gate - last) as f32;
            for inside in last + 1..gate {
                rain_dbz[inside] = rain_dbz[inside - 1] + step_db;
            }
        }
    }
    rain_dbz
}
