//! The calibration of Zdr, from the nearly round drops of light rain.
//!
//! In dB, over the gates of pure rain from 18 to 26 dBZ:
//!
//! ```text
//! offset  = median Zdr - 0.35
//! removed = offset × (|offset| / 0.25 - 1),    with the bracket kept between 0 and 1
//! ```
//!
//! Here 0.35 dB is the usual Zdr of light rain. An offset under 0.25 dB is not removed, since the
//! drops may truly differ that much from the usual. An offset from 0.5 dB up is removed whole.
//!
//! This needs 100 such gates. With fewer, Zdr is only compared with that of usual rain, 0.35 + 0.05
//! max(Zh - 25, 0), and is left unused if its median is over 1 dB from that.
//!
//! Behind heavy rain, Zdr is compared with that of usual rain too. If it is far from that, its
//! correction for attenuation has failed, as when the radar made one already, and it is left unused
//! there. The numbers are hyeto's own.

use std::ops::Range;

use hyeto_sweep::median;

/// The reflectivity of rain whose drops are nearly round, and still clear of the noise.
const LIGHT_RAIN_DBZ: Range<f32> = 18.0..26.0;
/// The usual Zdr of such rain. Climates differ by about as much.
const LIGHT_RAIN_ZDR_DB: f32 = 0.35;
/// Fewer gates of light rain than this give no offset.
const FEWEST_GATES: usize = 100;
/// An offset up to this size may come from the shapes of the drops, and not from the radar.
const NATURAL_OFFSET_DB: f64 = 0.25;
/// Above this reflectivity, drops flatten and Zdr grows.
const FLATTENING_FROM_DBZ: f32 = 25.0;
/// Above `FLATTENING_FROM_DBZ`, Zdr usually grows by this many decibels for each decibel of Zh.
const ZDR_PER_DBZ: f32 = 0.05;
/// A Zdr whose median is farther than this from the usual is not to be trusted.
const DOUBTFUL_DEPARTURE_DB: f32 = 1.0;
/// Pure rain has a higher correlation than this.
pub(crate) const PURE_RHOHV: f32 = 0.95;
/// Where the rain has added less phase than this, the correction for attenuation is so small that
/// an error in it does not matter.
const SLIGHT_PHASE_DEG: f32 = 10.0;
/// Behind this much phase, the correction of Zdr for attenuation is large enough to be checked.
const MUCH_PHASE_DEG: f32 = 30.0;
/// It is checked in rain under this reflectivity, whose Zdr varies little.
const MODERATE_RAIN_DBZ: f32 = 35.0;
/// It has failed if the median Zdr there is farther than this from the usual.
const FAILED_DEPARTURE_DB: f32 = 1.25;

/// A gate of rain that has a Zdr, after the correction for attenuation.
#[derive(Clone, Copy)]
pub(crate) struct ZdrGate {
    /// The corrected Zh.
    pub zh_dbz: f32,
    /// The corrected Zdr, which still has the radar's offset.
    pub zdr_db: f32,
    /// The co-polar correlation, if it was measured.
    pub rhohv: Option<f32>,
    /// The phase that the rain has added, or NaN if that is not known.
    pub phase_deg: f32,
}

impl ZdrGate {
    /// Tells whether this is light rain and nothing else, seen through little other rain.
    fn is_pure_light_rain(self) -> bool {
        let is_light = LIGHT_RAIN_DBZ.contains(&self.zh_dbz);
        let is_pure = self.rhohv.is_none_or(|rhohv| rhohv > PURE_RHOHV);
        let is_hardly_attenuated = self.phase_deg.is_nan() || self.phase_deg < SLIGHT_PHASE_DEG;
        is_light && is_pure && is_hardly_attenuated
    }

    /// Gives how far its Zdr lies above that of usual rain with its Zh.
    fn departure_db(self) -> f32 {
        self.zdr_db - usual_zdr_db(self.zh_dbz)
    }
}

/// Clears the calibrated Zdr behind heavy rain, if it is unlike that of rain there. Returns whether
/// it did. Each list has the corrected values of a whole sweep.
pub(crate) fn clear_miscorrected_zdr(zdr: &mut [f32], zh: &[f32], phase: &[f32]) -> bool {
    let mut departures = Vec::new();
    for (gate, &phase_deg) in phase.iter().enumerate() {
        let is_checked = phase_deg >= MUCH_PHASE_DEG
            && (LIGHT_RAIN_DBZ.start..MODERATE_RAIN_DBZ).contains(&zh[gate]);
        if is_checked && zdr[gate].is_finite() {
            departures.push(zdr[gate] - usual_zdr_db(zh[gate]));
        }
    }
    let has_failed = departures.len() >= FEWEST_GATES
        && median(&mut departures).is_some_and(|departure| departure.abs() > FAILED_DEPARTURE_DB);
    if has_failed {
        for (zdr_db, &phase_deg) in zdr.iter_mut().zip(phase) {
            if phase_deg >= SLIGHT_PHASE_DEG {
                *zdr_db = f32::NAN;
            }
        }
    }
    has_failed
}

/// Gives the Zdr of usual rain with this Zh.
fn usual_zdr_db(zh_dbz: f32) -> f32 {
    LIGHT_RAIN_ZDR_DB + ZDR_PER_DBZ * (zh_dbz - FLATTENING_FROM_DBZ).max(0.0)
}

/// The outcome of checking the calibration of a scan's Zdr.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ZdrCheck {
    /// The user gave this offset in decibels, and it was taken off.
    Given(f64),
    /// Light rain shows an offset.
    Measured {
        /// The decibels by which Zdr reads too high.
        offset: f64,
        /// The decibels that were taken off: none of a small offset, and all of a large one.
        removed: f64,
    },
    /// There is too little light rain to find an offset, but Zdr is like that of rain. It is used
    /// as it is.
    Unchecked,
    /// There is too little light rain to tell, and Zdr is unlike that of rain. It is left unused.
    Doubtful,
}

impl ZdrCheck {
    /// Judges a scan's Zdr from its gates of rain.
    pub(crate) fn of(gates: impl Iterator<Item = ZdrGate> + Clone) -> Self {
        let light_rain = gates.clone().filter(|gate| gate.is_pure_light_rain());
        let mut light_zdr: Vec<f32> = light_rain.map(|gate| gate.zdr_db).collect();
        if light_zdr.len() >= FEWEST_GATES
            && let Some(median_zdr_db) = median(&mut light_zdr)
        {
            let offset = f64::from(median_zdr_db - LIGHT_RAIN_ZDR_DB);
            let share_removed = (offset.abs() / NATURAL_OFFSET_DB - 1.0).clamp(0.0, 1.0);
            return Self::Measured {
                offset,
                removed: offset * share_removed,
            };
        }
        let mut departures: Vec<f32> = gates.map(ZdrGate::departure_db).collect();
        match median(&mut departures) {
            Some(departure) if departure.abs() > DOUBTFUL_DEPARTURE_DB => Self::Doubtful,
            _ => Self::Unchecked,
        }
    }

    /// Gives the decibels that were taken off Zdr, or None if Zdr is left unused.
    pub fn removed_db(self) -> Option<f64> {
        match self {
            Self::Given(removed) | Self::Measured { removed, .. } => Some(removed),
            Self::Unchecked => Some(0.0),
            Self::Doubtful => None,
        }
    }
}
