//! Deciding which evidence of the profile to read, and what to believe.
//!
//! The best evidence is a second sweep over the same ground. Without it, the layer's height comes
//! from the user's freezing level or from the sweep's own RHOHV or Zh, and the band's strength from the
//! sweep's own Zh where the rain is widespread. All limits are hyeto's own.

use hyeto_sweep::{Quantity, Sweep, Volume};

use super::brightness::find_bright_ring;
use super::comparing::{Evidence, FEWEST_RINGS, possible_heights_km};
use super::contrasts::{Contrast, within_sweep};
use super::correlation::find_ring;
use super::fitting::Fitter;
use super::rings::{Ring, rings_of};
use super::series::{Sighting, nearest_band};
use super::shape::Profile;
use crate::options::ProcessOptions;

/// A band may lie this far from where the freezing level or another scan puts it.
const LEEWAY_KM: f64 = 0.35;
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
    let Evidence { contrasts, profile } = Evidence::in_volume(main, &rings, volume);
    if let Some(level_km) = options.freezing_level {
        let height_km = level_km - Profile::TYPICAL.depth_km / 2.0;
        let expected = Profile::TYPICAL.moved_to(height_km);
        return Some(measure_band(expected, LEEWAY_KM, &contrasts, &rings));
    }
    let antenna_km = main.header.site.altitude_km();
    let heights_km = possible_heights_km(main);
    let from_volume =
        profile.filter(|profile| is_believable(profile, &contrasts, &rings, antenna_km));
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
