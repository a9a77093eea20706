//! Contrasts: how much more Zh a beam sees at one height than at another.
//!
//! Two sweeps see the same rain over the same ground, so the difference of their Zh shows the
//! profile alone, however the rain varies from place to place. A ring of rain or a squall line is in
//! both, and cancels. All limits are hyeto's own.

use super::beam::Place;
use super::rings::{FEWEST_SPOTS, RAIN_DBZ, Ring};

/// A spot at which the weaker of the two sweeps has more Zh than this is a storm's core.
const CORE_DBZ: f32 = 40.0;
/// A spot counts in proportion to its rain, up to this Zh. The profile is to put the rain right, and
/// the drizzle and evaporating fringes around it have little rain and another profile.
const FULL_WEIGHT_DBZ: f32 = 35.0;
/// Ten times the rain has this much more Zh.
const DB_PER_TENFOLD_RAIN: f32 = 16.0;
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
        let mut differences = Vec::new();
        for (below, above) in lower.spots.iter().zip(&upper.spots) {
            // Choosing spots by the Zh of one ring alone would favour that ring's chance highs.
            let mean_dbz = (below.zh_dbz + above.zh_dbz) / 2.0;
            if mean_dbz >= RAIN_DBZ && below.zh_dbz.min(above.zh_dbz) <= CORE_DBZ {
                differences.push(Weighted {
                    db: above.zh_dbz - below.zh_dbz,
                    weight: 10_f32.powf(mean_dbz.min(FULL_WEIGHT_DBZ) / DB_PER_TENFOLD_RAIN),
                });
            }
        }
        if differences.len() < FEWEST_SPOTS || upper.place.height_km > HIGHEST_KM {
            return None;
        }
        let difference_db = weighted_median(&mut differences)?;
        let weights: f32 = differences.iter().map(|spot| spot.weight).sum();
        let squares: f32 = differences.iter().map(|spot| spot.weight.powi(2)).sum();
        let mut deviations = differences;
        for spot in &mut deviations {
            spot.db = (spot.db - difference_db).abs();
        }
        // For normal errors, a median's standard error is 1.86 median deviations over the root of n.
        let independent_spots = weights * weights / squares / spots_per_error;
        let sampling_error_db = 1.86 * weighted_median(&mut deviations)? / independent_spots.sqrt();
        Some(Self {
            upper: upper.place,
            lower: lower.place,
            difference_db,
            error_db: sampling_error_db.hypot(SHAPE_ERROR_DB),
        })
    }
}

/// A value at one spot, and how much it counts.
struct Weighted {
    /// The value.
    db: f32,
    /// Its weight.
    weight: f32,
}

/// Gives the value that has half the weight on either side. It sorts the spots.
fn weighted_median(spots: &mut [Weighted]) -> Option<f32> {
    spots.sort_unstable_by(|a, b| a.db.total_cmp(&b.db));
    let mut rest = spots.iter().map(|spot| spot.weight).sum::<f32>() / 2.0;
    for spot in spots {
        rest -= spot.weight;
        if rest <= 0.0 {
            return Some(spot.db);
        }
    }
    None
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
