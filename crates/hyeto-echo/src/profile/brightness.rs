//! Finding the melting layer in one sweep of Zh alone, as a bright ring with snow beyond it.
//!
//! Rain can form a ring too. But it hardly ever forms one that is centred on the radar, has moderate
//! rain all round its inside, and has still less echo all round its outside. All limits are hyeto's
//! own.

use std::ops::RangeInclusive;

use hyeto_sweep::median;

use super::rings::{RAIN_DBZ, Ring, SPOTS};

/// The rain is read this far under a ring.
const RAIN_BELOW_KM: f64 = 0.6;
/// The snow is sought this far above it. A wide beam must rise far to leave the band.
const SNOW_ABOVE_KM: RangeInclusive<f64> = 0.7..=2.0;
/// A band stands this far above the rain under it.
const PEAK_DB: RangeInclusive<f32> = 2.5..=14.0;
/// The snow has at least this much less Zh than the rain.
const LEAST_FALL_DB: f32 = 1.5;
/// A ring with more Zh than this is of storms.
const BRIGHTEST_DBZ: f32 = 48.0;
/// The ring must be brighter than both its sides at this share of the spots that have rain.
const LEAST_BRIGHT_SHARE: f64 = 0.75;
/// It must be so round at least half the circle.
const FEWEST_BRIGHT_SPOTS: usize = SPOTS / 2;

/// Finds the height of the brightest ring, among some heights, that looks like a bright band.
pub(super) fn find_bright_ring(rings: &[Ring], heights_km: &RangeInclusive<f64>) -> Option<f64> {
    let mut best_height_km = None;
    let mut best_dbz = f32::NEG_INFINITY;
    for ring in rings {
        let height_km = ring.place.height_km;
        let is_rain = |other: &&Ring| other.place.height_km <= height_km - RAIN_BELOW_KM;
        let is_snow = |other: &&Ring| SNOW_ABOVE_KM.contains(&(other.place.height_km - height_km));
        if heights_km.contains(&height_km)
            && ring.is_broad()
            && let Some(rain) = rings.iter().rfind(is_rain)
            && let Some(dbz) = rings
                .iter()
                .filter(is_snow)
                .find_map(|snow| band_dbz(rain, ring, snow))
            && dbz > best_dbz
        {
            best_dbz = dbz;
            best_height_km = Some(height_km);
        }
    }
    best_height_km
}

/// Gives the median Zh of a ring, if it is a bright band between a ring of rain and one of snow.
fn band_dbz(rain: &Ring, band: &Ring, snow: &Ring) -> Option<f32> {
    let mut levels_dbz = Vec::new();
    let mut peaks_db = Vec::new();
    let mut falls_db = Vec::new();
    let mut bright_spots = 0;
    for spot in 0..SPOTS {
        let [below, own, above] = [rain, band, snow].map(|ring| ring.spots[spot].zh_dbz);
        if below >= RAIN_DBZ && own.is_finite() && above.is_finite() {
            levels_dbz.push(own);
            peaks_db.push(own - below);
            falls_db.push(below - above);
            bright_spots += usize::from(own > below && own > above);
        }
    }
    let is_round = bright_spots >= FEWEST_BRIGHT_SPOTS
        && bright_spots as f64 >= LEAST_BRIGHT_SHARE * levels_dbz.len() as f64;
    let is_band = is_round
        && PEAK_DB.contains(&median(&mut peaks_db)?)
        && median(&mut falls_db)? >= LEAST_FALL_DB;
    median(&mut levels_dbz).filter(|&dbz| is_band && dbz <= BRIGHTEST_DBZ)
}
