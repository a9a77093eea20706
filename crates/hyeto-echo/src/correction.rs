//! Correcting Zh and Zdr along a ray, and deciding what each gate shows.
//!
//! With the decibels that Zh and Zdr have lost to attenuation so far, a gate of rain gets
//!
//! ```text
//! Zh  = measured Zh + loss of Zh - offset    (a spike is first replaced by the median of five gates)
//! Zdr = median of five gates + loss of Zdr
//! ```
//!
//! Any other gate is classed as clutter, dry, or unseen (its rain cannot be known). The thresholds
//! for that are hyeto's own.
//!
//! Screening is the earlier step that marks which gates are rain. A core is the most intense part of
//! a storm.

use hyeto_sweep::{Field, median_of_five};

use crate::attenuation::{
    AttenuationMethod, UNBOUNDED_BEHIND_CORE_DB, UNBOUNDED_FROM_DB, losses_from_zh, path_phase,
    rain_along,
};
use crate::echo::Echo;
use crate::ray::{CORE_DBZ, CORE_KM, WorkedRay, holds_core};

/// An echo that is not rain counts as clutter from this Zh up. A weaker one could hide no more than
/// drizzle, so its gate counts as dry.
pub const STRONG_DBZ: f32 = 20.0;
/// Where the signal has lost more than this, a gate without echo counts as unseen and not as dry,
/// since the echo of its rain may be too weak to detect.
pub const EXTINCTION_DB: f32 = 15.0;
/// A gate whose Zh is over this much above or below both gates beside it is a spike, such as an
/// aircraft, a mast, or a gate that the radar's filter has thinned.
const SPIKE_DB: f32 = 9.0;
/// So is one that is over this much from the median of five gates, as two such gates in a row are.
const WIDE_SPIKE_DB: f32 = 14.0;
/// A spike must stand out by this much more for each km of a gate's length, since the core of a
/// storm can be as steep as that.
const CORE_DB_PER_KM: f32 = 12.0;
/// A gate whose rain is not seen may add as much phase as one with this Zh, at the least.
const UNSEEN_DBZ: f32 = 35.0;

/// What the signal has lost along one ray.
struct Losses {
    /// The loss at each gate, in degrees of phase or in decibels.
    amounts: Vec<f32>,
    /// The decibels of Zh that one unit of `amounts` stands for.
    zh_db_per_unit: f32,
    /// The decibels of Zdr that it stands for.
    zdr_db_per_unit: f32,
    /// Behind this loss of Zh, the lack of an echo shows nothing.
    extinction_db: f32,
}

/// The corrections that apply to every ray of a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Correction<'a> {
    /// The distance from one gate to the next.
    pub gate_km: f32,
    /// How many gates of a ray lie under the height limit. Higher ones count as unseen.
    pub gates_under_limit: usize,
    /// How many of those lie below the freezing level. Only their phase adds to the attenuation.
    pub wet_gates: usize,
    /// By what the loss that is found from Zh is multiplied, at each gate under the height limit.
    pub loss_weights: &'a [f32],
    /// How attenuation is found.
    pub method: AttenuationMethod,
    /// How it is found where the phase is lacking.
    pub without_phase: AttenuationMethod,
    /// Whether a core without a usable phase leaves the loss behind it unknown. It does at C and X
    /// band, where the loss is found from the phase.
    pub can_be_stopped: bool,
}

impl Correction<'_> {
    /// Fills in a ray's Zh, Zdr and echoes, and clears its phase and Kdp outside the rain.
    ///
    /// Returns the most attenuation of Zh along the ray, in dB.
    pub fn apply(self, ray: &mut WorkedRay<'_>) -> f32 {
        let measured_zh = ray.measured.zh;
        let seen_gates = self.gates_under_limit.min(measured_zh.len());
        let losses = self.losses_along(ray);
        let mut shadow = Shadow::default();
        for (gate, &amount) in losses.amounts.iter().enumerate() {
            let loss_db = losses.zh_db_per_unit * amount;
            shadow.advance(self, ray, gate, loss_db);
            let echo = if gate >= seen_gates {
                clear_gate(ray, gate, Echo::TooHigh);
                Echo::TooHigh
            } else if ray.is_rain[gate] {
                self.correct_rain(ray, gate, loss_db, losses.zdr_db_per_unit * amount);
                Echo::Rain
            } else if ray.is_clutter[gate] {
                clear_gate(ray, gate, Echo::Clutter);
                Echo::Clutter
            } else {
                let is_extinguished = loss_db > losses.extinction_db || shadow.is_in_shadow;
                let echo = self.classify_other_echo(measured_zh[gate], loss_db, is_extinguished);
                clear_gate(ray, gate, echo);
                echo
            };
            ray.loss_db[gate] = loss_db;
            ray.echoes[gate] = echo;
        }
        losses.zh_db_per_unit * losses.amounts.last().unwrap_or(&0.0)
    }

    /// Finds what the signal has lost at each gate of a ray.
    fn losses_along(self, ray: &WorkedRay<'_>) -> Losses {
        let zh = ray.measured.zh;
        let wet_gates = self.wet_gates.min(zh.len());
        let mut rain_dbz = rain_along(zh, &ray.is_rain, self.gate_km);
        if let AttenuationMethod::FromZh { law, zdr_db_per_db } = self.method {
            return Losses {
                amounts: losses_from_zh(&rain_dbz, self.loss_weights, law, self.gate_km),
                zh_db_per_unit: 1.0,
                zdr_db_per_unit: zdr_db_per_db,
                extinction_db: if holds_core(zh, f64::from(self.gate_km)) {
                    UNBOUNDED_BEHIND_CORE_DB
                } else {
                    UNBOUNDED_FROM_DB
                },
            };
        }
        // An echo that is not rain, such as hail, can add phase too. So can what a gap hides.
        for (dbz, &measured_dbz) in rain_dbz.iter_mut().zip(zh) {
            let is_unseen = measured_dbz.is_nan() || *dbz > measured_dbz;
            *dbz = if is_unseen {
                dbz.max(UNSEEN_DBZ)
            } else {
                measured_dbz
            };
        }
        let rates = self.method.rates();
        let zh_db_per_deg = rates.zh_db_per_deg as f32;
        let mut path_deg = path_phase(
            &ray.phase[..wet_gates],
            &rain_dbz,
            self.gate_km,
            zh_db_per_deg,
        );
        self.continue_from_zh(ray, &mut path_deg, zh_db_per_deg);
        Losses {
            amounts: path_deg,
            zh_db_per_unit: zh_db_per_deg,
            zdr_db_per_unit: rates.zdr_db_per_deg as f32,
            extinction_db: EXTINCTION_DB,
        }
    }

    /// Lets the path phase go on rising behind the ray's last phase, through any rain for which the
    /// file has none. It rises by as much as stands for the loss that is found from Zh.
    fn continue_from_zh(self, ray: &WorkedRay<'_>, path_deg: &mut [f32], zh_db_per_deg: f32) {
        let (AttenuationMethod::FromZh { law, .. }, Some(phase)) =
            (self.without_phase, ray.measured.phase)
        else {
            return;
        };
        let last_known = ray.phase.iter().rposition(|deg| deg.is_finite());
        let first = last_known.map_or(0, |last| last + 1);
        let lacks_phase = |gate: usize| ray.is_rain[gate] && !phase[gate].is_finite();
        if first >= self.loss_weights.len() || !(first..path_deg.len()).any(lacks_phase) {
            return;
        }
        let mut rain_dbz = vec![Field::NO_ECHO; path_deg.len() - first];
        for gate in (first..path_deg.len()).filter(|&gate| lacks_phase(gate)) {
            rain_dbz[gate - first] = ray.measured.zh[gate] + zh_db_per_deg * path_deg[gate];
        }
        let weights = &self.loss_weights[first..];
        let losses_db = losses_from_zh(&rain_dbz, weights, law, self.gate_km);
        for (deg, loss_db) in path_deg[first..].iter_mut().zip(losses_db) {
            *deg += loss_db / zh_db_per_deg;
        }
    }

    /// Writes the corrected Zh and Zdr of a gate of rain.
    #[inline]
    fn correct_rain(self, ray: &mut WorkedRay<'_>, gate: usize, zh_loss_db: f32, zdr_loss_db: f32) {
        let without_spike = self.zh_without_spike(ray, gate);
        ray.zh[gate] = without_spike + zh_loss_db;
        ray.zdr[gate] = match ray.measured.zdr {
            Some(zdr) => median_around(zdr, &ray.is_rain, gate) + zdr_loss_db,
            None => f32::NAN,
        };
    }

    /// Gives the measured Zh of a gate of rain, or the median of five gates if it is a spike.
    #[inline]
    fn zh_without_spike(self, ray: &WorkedRay<'_>, gate: usize) -> f32 {
        let zh = ray.measured.zh;
        let median_dbz = median_around(zh, &ray.is_rain, gate);
        let core_db = CORE_DB_PER_KM * self.gate_km;
        let departure_db = (zh[gate] - median_dbz).abs() - core_db;
        if departure_db <= SPIKE_DB {
            return zh[gate];
        }
        let is_far_from = |other: usize| {
            zh.get(other)
                .is_some_and(|dbz| (zh[gate] - dbz).abs() - core_db > SPIKE_DB)
        };
        let stands_alone = is_far_from(gate.wrapping_sub(1)) && is_far_from(gate + 1);
        if stands_alone || departure_db > WIDE_SPIKE_DB {
            median_dbz
        } else {
            zh[gate]
        }
    }

    /// Decides what a gate shows whose echo, if it has one, is not rain.
    #[inline]
    fn classify_other_echo(self, measured_dbz: f32, loss_db: f32, is_extinguished: bool) -> Echo {
        if measured_dbz + loss_db >= STRONG_DBZ {
            Echo::Clutter
        } else if measured_dbz.is_nan() {
            Echo::Unmeasured
        } else if is_extinguished {
            Echo::Extinguished
        } else if measured_dbz == Field::NO_ECHO {
            Echo::Dry
        } else {
            Echo::ClearAir
        }
    }
}

/// Follows, gate by gate, whether the beam is behind a core whose phase is not usable.
///
/// Such a core is often hail, and its attenuation is not known. The gates behind
/// it are in its shadow until one of them has a phase again.
#[derive(Clone, Copy, Default)]
struct Shadow {
    /// How far the beam has come through such a core. It is 0 outside one.
    core_km: f64,
    /// Whether the present gate lies in the shadow.
    is_in_shadow: bool,
}

impl Shadow {
    /// Moves on to the next gate, at which Zh has lost `loss_db`.
    #[inline]
    fn advance(
        &mut self,
        correction: Correction<'_>,
        ray: &WorkedRay<'_>,
        gate: usize,
        loss_db: f32,
    ) {
        let has_lost_phase = ray.measured.phase.is_some() && !ray.has_usable_phase[gate];
        if has_lost_phase && ray.measured.zh[gate] + loss_db >= CORE_DBZ {
            self.core_km += f64::from(correction.gate_km);
        } else {
            self.core_km = 0.0;
        }
        if self.core_km >= CORE_KM && correction.can_be_stopped {
            self.is_in_shadow = true;
        } else if ray.phase[gate].is_finite() {
            self.is_in_shadow = false;
        }
    }
}

/// Clears the phase, Kdp and Zh of a gate that is not rain. Zh becomes "no echo" if the gate is
/// dry, and otherwise "no data" (NaN).
#[inline]
fn clear_gate(ray: &mut WorkedRay<'_>, gate: usize, echo: Echo) {
    ray.phase[gate] = f32::NAN;
    ray.kdp[gate] = f32::NAN;
    ray.zh[gate] = if echo.is_dry() {
        Field::NO_ECHO
    } else {
        f32::NAN
    };
}

/// Gives the median of a gate and the two to either side, or NaN if the gate has no value.
///
/// The gate's own value stands in for a neighbour that is not rain or has no value.
#[inline]
fn median_around(values: &[f32], is_rain: &[bool], gate: usize) -> f32 {
    let own = values[gate];
    if !own.is_finite() {
        return f32::NAN;
    }
    let value_at = |neighbour: usize| match values.get(neighbour) {
        Some(&value) if value.is_finite() && is_rain[neighbour] => value,
        _ => own,
    };
    // At the start of the ray, `wrapping_sub` gives a huge index in place of a negative one. `get`
    // then finds nothing there, just as it does past the end. This spares a test at every gate.
    median_of_five([
        value_at(gate.wrapping_sub(2)),
        value_at(gate.wrapping_sub(1)),
        own,
        value_at(gate + 1),
        value_at(gate + 2),
    ])
}
