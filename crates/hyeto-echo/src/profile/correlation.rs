//! Finding the melting layer in one sweep, as a ring of low RHOHV.
//!
//! Rain and dry snow have a RHOHV near 1. A mixture of the two has less. With s the share of a
//! beam's echo that comes from the layer, each ring should have
//!
//! ```text
//! RHOHV = clean value - dip × s
//! ```
//!
//! This line is fitted for each height of the layer, and the best is kept. RHOHV also falls in weak
//! or attenuated echo at far range, and in clutter near the radar, but then it falls on one side
//! only. So the sweep must show a clean RHOHV on both sides of the ring, or else more Zh in the ring
//! than on its one clean side. All limits are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::median;

use super::beam::{Beam, Levels, Place};
use super::fitting::heights_within;
use super::rings::{FEWEST_SPOTS, Ring};
use super::shape::Profile;

/// Only echo of this strength is used. Noise lowers the RHOHV of weaker echo, and hail that of
/// stronger.
const USABLE_DBZ: RangeInclusive<f32> = 18.0..=48.0;
/// The line must explain this share of the variance of RHOHV from ring to ring.
const LEAST_EXPLAINED: f32 = 0.6;
/// RHOHV must be this much lower in the layer than outside it.
const LEAST_DIP: f32 = 0.012;
/// Rain and dry snow have at least this RHOHV.
const LEAST_CLEAN_RHOHV: f32 = 0.96;
/// A ring is in the layer from this share s up.
const INSIDE_SHARE: f32 = 0.5;
/// A ring is outside the layer up to this share.
const OUTSIDE_SHARE: f32 = 0.35;
/// The layer, and a clean side of it, must each have this many rings.
const FEWEST_RINGS: usize = 2;
/// The rain below the layer is judged by this many rings next to it, where it is most alike.
const SIDE_RINGS: usize = 12;
/// A layer with one clean side must have this much more Zh than that side.
const LEAST_BRIGHTNESS_DB: f32 = 2.0;
/// A layer with no rain below it must reach this far from the radar, which its clutter does not.
const BEYOND_CLUTTER_KM: f64 = 15.0;

/// The medians of the usable echo on one ring.
struct Reading {
    /// Where the beam is.
    place: Place,
    /// The beam.
    beam: Beam,
    /// RHOHV.
    rhohv: f32,
    /// Zh.
    zh_dbz: f32,
    /// Whether the ring has rain in many azimuths.
    is_broad: bool,
}

impl Reading {
    /// Reads a ring, if it has enough usable echo.
    fn of(ring: &Ring) -> Option<Self> {
        let mut rhohv = Vec::new();
        let mut zh_dbz = Vec::new();
        for spot in &ring.spots {
            if USABLE_DBZ.contains(&spot.zh_dbz) && spot.rhohv.is_finite() {
                rhohv.push(spot.rhohv);
                zh_dbz.push(spot.zh_dbz);
            }
        }
        if rhohv.len() < FEWEST_SPOTS {
            return None;
        }
        Some(Self {
            place: ring.place,
            beam: Beam::new(ring.place, Profile::TYPICAL.beam_width_deg),
            rhohv: median(&mut rhohv)?,
            zh_dbz: median(&mut zh_dbz)?,
            is_broad: ring.is_broad(),
        })
    }
}

/// Finds the height of the layer's middle, among some heights, if RHOHV shows it.
pub(super) fn find_ring(rings: &[Ring], heights_km: &RangeInclusive<f64>) -> Option<f64> {
    let readings: Vec<Reading> = rings.iter().filter_map(Reading::of).collect();
    if readings.len() < 2 * FEWEST_RINGS {
        return None;
    }
    let mut most_explained = LEAST_EXPLAINED;
    let mut best_height_km = None;
    for height_km in heights_within(heights_km) {
        let explained = explained_share(&readings, &shares_in_layer(&readings, height_km));
        if explained > most_explained {
            most_explained = explained;
            best_height_km = Some(height_km);
        }
    }
    best_height_km.filter(|&height_km| is_melting_layer(&readings, height_km))
}

/// Gives s on each ring, for a typical layer at a height.
fn shares_in_layer(readings: &[Reading], height_km: f64) -> Vec<f32> {
    let profile = Profile::TYPICAL.moved_to(height_km);
    let z = Levels::of_z(&profile);
    let z_in_layer = z.within(profile.bottom_km()..=profile.top_km());
    let share = |reading: &Reading| reading.beam.mean(&z_in_layer) / reading.beam.mean(&z);
    readings.iter().map(share).collect()
}

/// Gives the share of the variance of RHOHV that a line explains which falls with s.
fn explained_share(readings: &[Reading], shares: &[f32]) -> f32 {
    let count = readings.len() as f32;
    let mean_share = shares.iter().sum::<f32>() / count;
    let mean_rhohv = readings.iter().map(|ring| ring.rhohv).sum::<f32>() / count;
    let mut products = 0.0;
    let mut share_squares = 0.0;
    let mut rhohv_squares = 0.0;
    for (reading, share) in readings.iter().zip(shares) {
        products += (share - mean_share) * (reading.rhohv - mean_rhohv);
        share_squares += (share - mean_share).powi(2);
        rhohv_squares += (reading.rhohv - mean_rhohv).powi(2);
    }
    if products < 0.0 && share_squares > 0.0 {
        products * products / (share_squares * rhohv_squares)
    } else {
        0.0
    }
}

/// Tells whether the low RHOHV at a height is that of melting snow.
fn is_melting_layer(readings: &[Reading], height_km: f64) -> bool {
    let mut below = Vec::new();
    let mut inside = Vec::new();
    let mut above = Vec::new();
    for (reading, share) in readings.iter().zip(shares_in_layer(readings, height_km)) {
        if share >= INSIDE_SHARE && reading.is_broad {
            inside.push(reading);
        } else if share <= OUTSIDE_SHARE && reading.place.height_km < height_km {
            below.push(reading);
        } else if share <= OUTSIDE_SHARE {
            above.push(reading);
        }
    }
    let Some(layer) = Stretch::of(&inside) else {
        return false;
    };
    let just_below = &below[below.len().saturating_sub(SIDE_RINGS)..];
    let rain = Stretch::of(just_below).filter(|side| side.is_cleaner_than(layer));
    let snow = Stretch::of(&above).filter(|side| side.is_cleaner_than(layer));
    let is_beyond_clutter = inside
        .iter()
        .any(|ring| ring.place.range_km >= BEYOND_CLUTTER_KM);
    match (rain, snow) {
        (Some(_), Some(_)) => true,
        (Some(rain), None) => layer.is_brighter_than(rain),
        (None, Some(snow)) => layer.is_brighter_than(snow) && is_beyond_clutter,
        (None, None) => false,
    }
}

/// The medians over some neighbouring rings.
#[derive(Clone, Copy)]
struct Stretch {
    /// RHOHV.
    rhohv: f32,
    /// Zh.
    zh_dbz: f32,
}

impl Stretch {
    /// Takes the medians, if there are enough rings.
    fn of(readings: &[&Reading]) -> Option<Self> {
        if readings.len() < FEWEST_RINGS {
            return None;
        }
        let mut rhohv: Vec<f32> = readings.iter().map(|ring| ring.rhohv).collect();
        let mut zh_dbz: Vec<f32> = readings.iter().map(|ring| ring.zh_dbz).collect();
        Some(Self {
            rhohv: median(&mut rhohv)?,
            zh_dbz: median(&mut zh_dbz)?,
        })
    }

    /// Tells whether this is pure rain or snow, beside a layer that is not.
    fn is_cleaner_than(self, layer: Self) -> bool {
        self.rhohv >= LEAST_CLEAN_RHOHV && self.rhohv >= layer.rhohv + LEAST_DIP
    }

    /// Tells whether this has clearly more Zh than another stretch.
    fn is_brighter_than(self, other: Self) -> bool {
        self.zh_dbz >= other.zh_dbz + LEAST_BRIGHTNESS_DB
    }
}
