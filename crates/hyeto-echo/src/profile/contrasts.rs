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
/// The same within one sweep, where the rain's own pattern is the error. It holds for a ring at
/// `PATTERN_RING_KM`. A smaller ring lies in less of that pattern, so more of its spots err alike.
const SPOTS_PER_PATTERN: f32 = 120.0;
/// The range for which `SPOTS_PER_PATTERN` holds.
const PATTERN_RING_KM: f64 = 60.0;
/// The error that remains in a contrast however many spots it has, since the true profile is not
/// made of straight lines.
const SHAPE_ERROR_DB: f32 = 0.8;
/// Within one sweep, a ring is compared with the one that is this many rings nearer. That is near
/// enough for the rain to be alike, and far enough for the heights to differ.
const RINGS_APART: usize = 4;
/// Heights above this are left out, since the fall of Zh steepens near the top of the cloud.
const HIGHEST_KM: f64 = 7.0;

/// The median difference of Zh between two rings, azimuth by azimuth.
#[derive(Debug, Clone, Copy)]
pub(super) struct Contrast {
    /// Where the higher beam is.
    pub upper: Place,
    /// Where the lower beam is.
    pub lower: Place,
    /// The Zh of the higher beam less that of the lower.
    pub difference_db: f32,
    /// The standard error of that difference.
    pub error_db: f32,
}

impl Contrast {
    /// Compares two rings, if they have enough rain in the same azimuths. `spots_per_error`
    /// neighbouring spots are taken to err alike.
    fn of(lower: &Ring, upper: &Ring, spots_per_error: f32) -> Option<Self> {
        let mut differences_db = Vec::new();
        for (below, above) in lower.spots.iter().zip(&upper.spots) {
            // Choosing spots by the Zh of one ring alone would favour that ring's chance highs.
            let is_wet = (below.zh_dbz + above.zh_dbz) / 2.0 >= RAIN_DBZ;
            if is_wet && below.zh_dbz.min(above.zh_dbz) <= CORE_DBZ {
                differences_db.push(above.zh_dbz - below.zh_dbz);
            }
        }
        if differences_db.len() < FEWEST_SPOTS || upper.place.height_km > HIGHEST_KM {
            return None;
        }
        let difference_db = median(&mut differences_db)?;
        let deviation_db = |value_db: &f32| (value_db - difference_db).abs();
        let mut deviations_db: Vec<f32> = differences_db.iter().map(deviation_db).collect();
        // For normal errors, a median's standard error is 1.86 median deviations over the root of n.
        let independent_spots = differences_db.len() as f32 / spots_per_error;
        let sampling_error_db = 1.86 * median(&mut deviations_db)? / independent_spots.sqrt();
        Some(Self {
            upper: upper.place,
            lower: lower.place,
            difference_db,
            error_db: sampling_error_db.hypot(SHAPE_ERROR_DB),
        })
    }
}

/// Compares two sweeps on each ring where both have enough rain.
pub(super) fn between_sweeps(lower_rings: &[Ring], upper_rings: &[Ring]) -> Vec<Contrast> {
    let with_ring_below = |upper: &Ring| {
        let lower = lower_rings
            .iter()
            .find(|ring| ring.number == upper.number)?;
        Contrast::of(lower, upper, SPOTS_PER_ERROR)
    };
    upper_rings.iter().filter_map(with_ring_below).collect()
}

/// Compares each ring of one sweep with a nearer one, where both have rain in many azimuths.
///
/// This cannot tell a bright band from a ring of rain. It serves to measure a band that is known.
pub(super) fn within_sweep(rings: &[Ring]) -> Vec<Contrast> {
    let mut contrasts = Vec::new();
    for (nearer, farther) in rings.iter().zip(rings.iter().skip(RINGS_APART)) {
        if nearer.is_broad() && farther.is_broad() {
            let smallness = (PATTERN_RING_KM / farther.place.range_km) as f32;
            contrasts.extend(Contrast::of(nearer, farther, smallness * SPOTS_PER_PATTERN));
        }
    }
    contrasts
}
