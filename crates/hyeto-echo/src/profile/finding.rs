//! Deciding which evidence of the profile to read, and what to believe.
//!
//! The best evidence is a second sweep over the same ground. Without it, the layer's height comes
//! from the user's freezing level or from the sweep's own RHOHV or Zh, and the band's strength from the
//! sweep's own Zh where the rain is widespread. All limits are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::{OtherSweep, Quantity, Sweep, Volume};

use super::beam::antenna_km;
use super::brightness::find_bright_ring;
use super::contrasts::{Contrast, between_sweeps, within_sweep};
use super::correlation::find_ring;
use super::fitting::{Fit, Fitter};
use super::rings::{Ring, rings_of};
use super::series::{Sighting, nearest_band};
use super::shape::Profile;
use crate::options::ProcessOptions;

/// No bright band is higher above sea level than this, even in the tropics.
const HIGHEST_BAND_KM: f64 = 5.6;
/// A band whose peak is farther under the antenna than this is not seen.
const UNDER_ANTENNA_KM: f64 = 0.2;
/// A band may lie this far from where the freezing level or another scan puts it.
const LEEWAY_KM: f64 = 0.35;
/// The sweep to compare with is about this much higher than the main one. It then passes through
/// the layer where the rain is seen well. The second is tried if that one overshoots distant rain.
const SEPARATIONS_DEG: [f64; 2] = [2.0, 1.0];
/// Sweeps that are closer than this overlap too much to show a profile.
const LEAST_SEPARATION_DEG: f64 = 0.6;
/// A main sweep that is this much above the lowest is compared with the lowest.
const HIGH_MAIN_DEG: f64 = 1.5;
/// Fewer rings of rain than this show no profile.
const FEWEST_RINGS: usize = 10;
/// A profile must lower the misfit by this much, or else Zh is taken to be the same at all heights.
const LEAST_GAIN: f32 = 20.0;
/// An expected band is given up if a Zh that is the same at all heights fits better by this much.
const LEAST_FLAT_GAIN: f32 = 1.0;
/// Echo must be seen this far above the profile's top. Insects and clutter are shallower.
const LEAST_SNOW_DEPTH_KM: f64 = 1.0;
/// A profile whose rain is seen over less depth than this, between the antenna and its bottom, looks
/// like clutter or drizzle on the radar's hill, and is believed only in widespread rain.
const LEAST_RAIN_DEPTH_KM: f64 = 0.3;
/// Rain is widespread if it covers much of some rings beyond this range.
const WIDESPREAD_KM: f64 = 30.0;

/// Finds the vertical profile from the checked main sweep and the other sweeps of its volume.
/// `sightings` are the bands that other scans of the series show.
pub(crate) fn find_profile(
    main: &Sweep,
    volume: &Volume,
    sightings: &[Sighting],
    options: &ProcessOptions,
) -> Option<Profile> {
    let rings = rings_of(main);
    let contrasts = contrasts_in_volume(main, &rings, volume);
    if let Some(level_km) = options.freezing_level {
        let height_km = level_km - Profile::TYPICAL.depth_km / 2.0;
        let expected = Profile::TYPICAL.moved_to(height_km);
        return Some(measure_band(expected, LEEWAY_KM, &contrasts, &rings));
    }
    let antenna_km = antenna_km(&main.header);
    let heights_km = antenna_km - UNDER_ANTENNA_KM..=HIGHEST_BAND_KM;
    let from_volume = fit_volume(&contrasts, heights_km.clone())
        .filter(|profile| is_believable(profile, &contrasts, &rings, antenna_km));
    if from_volume.is_some_and(|profile| profile.has_layer()) {
        return from_volume;
    }
    if let Some(height_km) = find_ring(&rings, &heights_km) {
        // RHOHV places the layer better than Zh can, so it has no leeway.
        let expected = Profile::TYPICAL.moved_to(height_km);
        return Some(measure_band(expected, 0.0, &contrasts, &rings));
    }
    let has_only_zh = contrasts.len() < FEWEST_RINGS && main.field(Quantity::RhoHv).is_none();
    if has_only_zh && let Some(height_km) = find_bright_ring(&rings, &heights_km) {
        let expected = Profile::TYPICAL.moved_to(height_km);
        return Some(measure_band(expected, LEEWAY_KM, &contrasts, &rings));
    }
    match nearest_band(sightings, main.header.seconds) {
        Some(expected) => Some(measure_band(expected, LEEWAY_KM, &contrasts, &rings)),
        None => from_volume,
    }
}

impl Sighting {
    /// Looks for a bright band in one volume alone, whose main sweep is given checked.
    pub fn in_volume(main: &Sweep, volume: &Volume, options: &ProcessOptions) -> Option<Self> {
        // The user's freezing level holds for every scan, so nothing needs carrying over.
        if options.freezing_level.is_some() {
            return None;
        }
        let profile = find_profile(main, volume, &[], options).filter(Profile::is_bright)?;
        Some(Self {
            seconds: main.header.seconds,
            profile,
        })
    }
}

/// Compares the main sweep with one other, or with two if the first shares too little rain with it.
/// It reads none unless the main sweep has enough rain.
fn contrasts_in_volume(main: &Sweep, rings: &[Ring], volume: &Volume) -> Vec<Contrast> {
    let mut contrasts = Vec::new();
    if rings.iter().filter(|ring| ring.has_rain()).count() < FEWEST_RINGS {
        return contrasts;
    }
    let main_deg = main.header.elevation_deg;
    for other in sweeps_to_compare(main_deg, volume) {
        let Some(sweep) = other.sweep() else {
            continue;
        };
        if other.elevation_deg > main_deg {
            contrasts.extend(between_sweeps(rings, &rings_of(sweep)));
        } else {
            contrasts.extend(between_sweeps(&rings_of(sweep), rings));
        }
        if contrasts.len() >= 2 * FEWEST_RINGS {
            break;
        }
    }
    contrasts
}

/// Lists the sweeps that would best show the profile beside the main one, the best first.
fn sweeps_to_compare(main_deg: f64, volume: &Volume) -> Vec<&OtherSweep> {
    if let Some(lowest) = volume.others().first()
        && lowest.elevation_deg <= main_deg - HIGH_MAIN_DEG
    {
        return vec![lowest];
    }
    let candidates = volume.above(main_deg + LEAST_SEPARATION_DEG);
    let nearest_to = |separation_deg: f64| {
        let miss_deg = |other: &OtherSweep| (other.elevation_deg - main_deg - separation_deg).abs();
        candidates
            .iter()
            .min_by(|a, b| miss_deg(a).total_cmp(&miss_deg(b)))
    };
    let mut chosen: Vec<&OtherSweep> = SEPARATIONS_DEG.into_iter().filter_map(nearest_to).collect();
    chosen.dedup_by_key(|other| other.elevation_deg);
    chosen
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

/// Tells whether the echo is deep and wide enough for a fitted profile to be that of rain or snow.
fn is_believable(
    profile: &Profile,
    contrasts: &[Contrast],
    rings: &[Ring],
    antenna_km: f64,
) -> bool {
    let is_in_snow =
        |contrast: &Contrast| contrast.upper.height_km >= profile.top_km() + LEAST_SNOW_DEPTH_KM;
    let is_far_and_wide = |ring: &Ring| ring.place.range_km >= WIDESPREAD_KM && ring.is_broad();
    let has_rain_below = profile.bottom_km() >= antenna_km + LEAST_RAIN_DEPTH_KM;
    contrasts.iter().any(is_in_snow) && (has_rain_below || rings.iter().any(is_far_and_wide))
}

/// Fits a band that is known to be about as expected. What the echo does not show of it stays so.
/// If the echo is plainly the same at all heights, the layer is kept but changes no Zh.
fn measure_band(
    expected: Profile,
    leeway_km: f64,
    contrasts: &[Contrast],
    rings: &[Ring],
) -> Profile {
    let heights_km = expected.height_km - leeway_km..=expected.height_km + leeway_km;
    let fitter = if contrasts.len() >= FEWEST_RINGS {
        Fitter::new(contrasts, heights_km, expected)
    } else {
        Fitter::new(&within_sweep(rings), heights_km, expected)
    };
    let fit = fitter.best_near_expected();
    if fitter.misfit_without_profile() + LEAST_FLAT_GAIN < fit.misfit {
        return expected.flattened();
    }
    fit.profile
}
