//! Contrasts: how much more Zh a beam sees at one height than at another.
//!
//! Two sweeps see the same rain over the same ground, so the difference of their Zh shows the
//! profile alone, however the rain varies from place to place. A ring of rain or a squall line is in
//! both, and cancels. All limits are hyeto's own.

use hyeto_sweep::median;

use super::beam::Place;
use super::rings::{FEWEST_SPOTS, RAIN_DBZ, Ring};

/// A spot at which the weaker of the two sweeps has more Zh than this is a storm's core.
const CORE_DBZ: f32 = 40.0;
/// About this many neighbouring spots share one error, since rain is alike over some distance.
const SPOTS_PER_ERROR: f32 = 4.0;
/// The error that remains in a contrast of two sweeps however many spots it has, since the true
/// profile is not made of straight lines.
const SHAPE_ERROR_DB: f32 = 0.8;
/// The same for the Zh of one sweep, which also changes with the rain from ring to ring.
const RAIN_ERROR_DB: f32 = 2.0;
/// The Zh of one sweep shows the profile only on rings that have rain in this share of the azimuths.
const WIDESPREAD_SHARE: f64 = 0.6;
/// Heights above this are left out, since the fall of Zh steepens near the top of the cloud.
const HIGHEST_KM: f64 = 7.0;

/// The median difference of Zh between two beams, on one ring.
#[derive(Debug, Clone, Copy)]
pub(super) struct Contrast {
    /// Where the higher beam is.
    pub upper: Place,
    /// Where the lower beam is. None if the contrast is with the sweep's own typical Zh.
    pub lower: Option<Place>,
    /// The Zh of the higher beam less that of the lower.
    pub difference_db: f32,
    /// The standard error of that difference.
    pub error_db: f32,
}

/// Compares two sweeps on each ring where both have enough rain.
pub(super) fn between_sweeps(lower_rings: &[Ring], upper_rings: &[Ring]) -> Vec<Contrast> {
    let mut contrasts = Vec::new();
    for upper in upper_rings {
        let Some(lower) = lower_rings.iter().find(|ring| ring.number == upper.number) else {
            continue;
        };
        let mut differences_db = Vec::new();
        for (below, above) in lower.spots.iter().zip(&upper.spots) {
            // Choosing spots by the Zh of one sweep alone would favour that sweep's chance highs.
            let is_wet = (below.zh_dbz + above.zh_dbz) / 2.0 >= RAIN_DBZ;
            if is_wet && below.zh_dbz.min(above.zh_dbz) <= CORE_DBZ {
                differences_db.push(above.zh_dbz - below.zh_dbz);
            }
        }
        contrasts.extend(summarise(upper.place, Some(lower.place), differences_db));
    }
    contrasts
}

/// Compares each ring of one sweep with the sweep's typical Zh, where the rain is widespread.
///
/// This cannot tell a bright band from a ring of rain. It serves to measure a band that is known.
pub(super) fn within_sweep(rings: &[Ring]) -> Vec<Contrast> {
    let mut contrasts = Vec::new();
    for ring in rings {
        let zh_dbz: Vec<f32> = ring.wet_spots().map(|spot| spot.zh_dbz).collect();
        if zh_dbz.len() as f64 >= WIDESPREAD_SHARE * ring.scanned_spots as f64 {
            contrasts.extend(summarise(ring.place, None, zh_dbz));
        }
    }
    let mut levels_dbz: Vec<f32> = contrasts.iter().map(|ring| ring.difference_db).collect();
    let typical_dbz = median(&mut levels_dbz).unwrap_or(0.0);
    for contrast in &mut contrasts {
        contrast.difference_db -= typical_dbz;
    }
    contrasts
}

/// Makes a contrast of the differences at the spots of one ring, if there are enough.
fn summarise(upper: Place, lower: Option<Place>, mut values_db: Vec<f32>) -> Option<Contrast> {
    if values_db.len() < FEWEST_SPOTS || upper.height_km > HIGHEST_KM {
        return None;
    }
    let difference_db = median(&mut values_db)?;
    for value in &mut values_db {
        *value = (*value - difference_db).abs();
    }
    // For normal errors, a median's standard error is 1.86 median deviations over the root of n.
    let independent_spots = values_db.len() as f32 / SPOTS_PER_ERROR;
    let sampling_error_db = 1.86 * median(&mut values_db)? / independent_spots.sqrt();
    let lasting_error_db = match lower {
        Some(_) => SHAPE_ERROR_DB,
        None => RAIN_ERROR_DB,
    };
    Some(Contrast {
        upper,
        lower,
        difference_db,
        error_db: sampling_error_db.hypot(lasting_error_db),
    })
}
