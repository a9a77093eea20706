//! Choosing the sweeps of a volume that best show the profile, and comparing them.
//!
//! The lowest sweep is the one that obstacles, clutter and the radar's filter spoil, and through the
//! profile such a fault would reach every azimuth. So the next sweep takes its place if it can. All
//! limits are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::{OtherSweep, Sweep, Volume};

use super::contrasts::{Contrast, between_sweeps};
use super::fitting::{Fit, Fitter};
use super::rings::{Ring, rings_of};
use super::shape::Profile;

/// No bright band is higher above sea level than this, even in the tropics.
const HIGHEST_BAND_KM: f64 = 5.6;
/// A band whose peak is farther under the antenna than this is not seen.
const UNDER_ANTENNA_KM: f64 = 0.2;
/// The sweep to compare with is about this much higher than the lower one. It then passes through
/// the layer where the rain is seen well.
const SEPARATION_DEG: f64 = 2.0;
/// One that is about this much higher is tried if that one overshoots distant rain.
const NARROW_SEPARATION_DEG: f64 = 1.0;
/// Sweeps that are closer than this overlap too much to show a profile.
const LEAST_SEPARATION_DEG: f64 = 0.5;
/// A main sweep that is this much above the lowest is compared with the lowest.
const HIGH_MAIN_DEG: f64 = 1.5;
/// A sweep that is at most this much above the main one still sees the rain below the layer.
const STAND_IN_DEG: f64 = 1.1;
/// Fewer rings of rain than this show no profile.
pub(super) const FEWEST_RINGS: usize = 10;
/// With this many rings, no further sweep is read.
const AMPLE_RINGS: usize = 20;
/// A profile must lower the misfit by this much, or else Zh is taken to be the same at all heights.
const LEAST_GAIN: f32 = 20.0;

/// What the sweeps of a volume show when they are compared.
#[derive(Default)]
pub(super) struct Evidence {
    /// Their contrasts.
    pub contrasts: Vec<Contrast>,
    /// The profile that explains those, if one is needed.
    pub profile: Option<Profile>,
}

impl Evidence {
    /// Compares sweeps of a volume, whose main sweep has these rings. It reads none unless the main
    /// sweep has enough rain.
    pub fn in_volume(main: &Sweep, rings: &[Ring], volume: &Volume) -> Self {
        if rings.iter().filter(|ring| ring.has_rain()).count() < FEWEST_RINGS {
            return Self::default();
        }
        let main_deg = main.header.elevation_deg;
        if let Some(lowest) = volume.others().first()
            && lowest.elevation_deg <= main_deg - HIGH_MAIN_DEG
        {
            let lowest_rings = lowest.sweep().map(rings_of).unwrap_or_default();
            let contrasts = between_sweeps(&lowest_rings, rings);
            let profile = fit_volume(&contrasts, possible_heights_km(main));
            return Self { contrasts, profile };
        }
        if let Some(next) = volume.above(main_deg).first()
            && next.elevation_deg <= main_deg + STAND_IN_DEG
            && !partners(next.elevation_deg, volume).is_empty()
            && let Some(sweep) = next.sweep()
        {
            let evidence = Self::above(sweep, &rings_of(sweep), volume);
            if evidence.contrasts.len() >= AMPLE_RINGS {
                return evidence;
            }
        }
        Self::above(main, rings, volume)
    }

    /// Compares a sweep that has these rings with a higher one, and with a second if that shows too
    /// little.
    fn above(lower: &Sweep, rings: &[Ring], volume: &Volume) -> Self {
        let lower_deg = lower.header.elevation_deg;
        let partners = partners(lower_deg, volume);
        let mut evidence = Self::default();
        let Some(first) = nearest(partners, lower_deg + SEPARATION_DEG) else {
            return evidence;
        };
        evidence.add(lower, rings, first);
        let second = match evidence.profile {
            // The first may have crossed a band where there is no rain to show it. A lower one
            // crosses it farther out.
            Some(profile) if !profile.has_layer() => {
                let rain = |other: &&OtherSweep| {
                    rain_at_crossing(rings, other.elevation_deg - lower_deg, profile.height_km)
                };
                let is_lower = |other: &&OtherSweep| other.elevation_deg < first.elevation_deg;
                partners.iter().filter(is_lower).max_by_key(rain)
            }
            _ if evidence.contrasts.len() < AMPLE_RINGS => {
                nearest(partners, lower_deg + NARROW_SEPARATION_DEG)
            }
            _ => None,
        };
        if let Some(second) = second.filter(|other| other.elevation_deg != first.elevation_deg) {
            evidence.add(lower, rings, second);
        }
        evidence
    }

    /// Adds the contrasts between a sweep that has these rings and a higher one, and fits them all.
    fn add(&mut self, lower: &Sweep, rings: &[Ring], higher: &OtherSweep) {
        if let Some(sweep) = higher.sweep() {
            self.contrasts
                .extend(between_sweeps(rings, &rings_of(sweep)));
            self.profile = fit_volume(&self.contrasts, possible_heights_km(lower));
        }
    }
}

/// Gives the heights at which a radar could see a band.
pub(super) fn possible_heights_km(sweep: &Sweep) -> RangeInclusive<f64> {
    sweep.header.site.altitude_km() - UNDER_ANTENNA_KM..=HIGHEST_BAND_KM
}

/// Gives the sweeps that are high enough to be compared with one at an elevation.
fn partners(elevation_deg: f64, volume: &Volume) -> &[OtherSweep] {
    volume.above(elevation_deg + LEAST_SEPARATION_DEG)
}

/// Finds the sweep that is nearest to an elevation.
fn nearest(sweeps: &[OtherSweep], elevation_deg: f64) -> Option<&OtherSweep> {
    let miss_deg = |other: &OtherSweep| (other.elevation_deg - elevation_deg).abs();
    sweeps
        .iter()
        .min_by(|a, b| miss_deg(a).total_cmp(&miss_deg(b)))
}

/// Counts the wet spots of the ring at which a beam that is so much higher first reaches a height.
fn rain_at_crossing(rings: &[Ring], higher_by_deg: f64, height_km: f64) -> usize {
    let is_reached = |ring: &&Ring| {
        ring.place.height_km + ring.place.range_km * higher_by_deg.to_radians() >= height_km
    };
    rings.iter().find(is_reached).map_or(0, Ring::wet_spots)
}

/// Fits a profile with a band and one without, and gives the better if it explains enough.
fn fit_volume(contrasts: &[Contrast], heights_km: RangeInclusive<f64>) -> Option<Profile> {
    if contrasts.len() < FEWEST_RINGS {
        return None;
    }
    let fitter = Fitter::new(contrasts, heights_km, Profile::TYPICAL);
    let plain = fitter.best_like(&[Profile::WITHOUT_BAND]);
    let banded = fitter.best_like(&[Profile::TYPICAL, Profile::FAINT]);
    let has_band = banded.misfit < plain.misfit && banded.profile.is_bright();
    let Fit { profile, misfit } = if has_band { banded } else { plain };
    (misfit + LEAST_GAIN < fitter.misfit_without_profile()).then_some(profile)
}
