//! Differential phase: its folding, its sign, and the radar's own part of it.
//!
//! In degrees, a file holds at the range r
//!
//! ```text
//! Φ(r) = Φ₀ ± 2 ∫ Kdp dr + noise,    folded into a period of 180 or 360
//! ```
//!
//! Folded means that whole periods were taken off, so that the stored phase jumps back when it
//! passes the end of its range.
//!
//! The system phase Φ₀ is a constant that the radar itself adds. It is read where the rain begins
//! on each ray, since the rain has added nothing yet. Where heavy rain lies over the radar
//! itself, what it added before the first usable gate is taken off. The sign is plus for most
//! radars. Files seldom give the period, the sign
//! or Φ₀, so each is found from the sweep. The thresholds are hyeto's own.

use std::f32::consts::TAU;

use hyeto_sweep::{Ray, median};

use crate::ray::MeasuredRay;

/// If a sweep's phases span no more than this, their period is taken to be 180 degrees. The extra
/// degree allows for rounding.
const WIDEST_HALF_TURN_DEG: f32 = 181.0;
/// A ray's starting phase is the median of its first run of this many gates of rain.
pub(crate) const STARTING_GATES: usize = 10;
/// Above this reflectivity, rain changes the phase enough to show its sign.
const SIGN_SHOWING_DBZ: f32 = 30.0;
/// A ray shows the sign only if it has at least this many gates above `SIGN_SHOWING_DBZ`.
const FEWEST_SIGN_GATES: usize = 20;
/// A ray shows the sign only if its phase changes by more than this through those gates.
const CLEAR_CHANGE_DEG: f32 = 10.0;
/// The phase counts as reversed only if it falls on at least this many rays, plus
/// `FALLING_PER_RISING` more for each ray on which it rises.
const FEWEST_FALLING_RAYS: usize = 10;
/// It takes this many falling rays to outweigh one that rises.
const FALLING_PER_RISING: usize = 4;
/// The system phase drifts as the antenna turns. So each ray's is found from the rays within this
/// angle of it.
const NEIGHBOURS_DEG: f64 = 15.0;
/// With fewer starts of rain than this nearby, a ray takes the system phase of the whole sweep.
const FEWEST_NEIGHBOURS: usize = 7;

/// How a file folds its phase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Folding {
    /// Phases that differ by this are stored alike.
    pub period_deg: f32,
}

impl Folding {
    /// Finds the period from the span of a sweep's phases. The lowest and the highest value are
    /// left out, since either may be a fill that lies outside the rain and so was not found.
    ///
    /// A file with a period of 360 degrees may happen to span under 180. Taking its period as 180
    /// does no harm.
    pub fn of(phases: &[f32]) -> Self {
        let span_within = |floor: f32, ceiling: f32| {
            let mut lowest = f32::MAX;
            let mut highest = f32::MIN;
            for &phase in phases {
                if phase > floor && phase < ceiling {
                    lowest = lowest.min(phase);
                    highest = highest.max(phase);
                }
            }
            lowest..highest
        };
        let all = span_within(f32::NEG_INFINITY, f32::INFINITY);
        let inner = span_within(all.start, all.end);
        let period_deg = if inner.end - inner.start <= WIDEST_HALF_TURN_DEG {
            180.0
        } else {
            360.0
        };
        Self { period_deg }
    }

    /// Takes whole periods off an angle, to bring it within half a period of zero.
    pub fn wrap(self, degrees: f32) -> f32 {
        // Adding a half and cutting off the fraction is quicker than `round`.
        let periods = (degrees / self.period_deg + 0.5_f32.copysign(degrees)) as i32;
        degrees - self.period_deg * periods as f32
    }

    /// Gives the median of folded phases, or None if there are none.
    ///
    /// A plain median is wrong for values on both sides of a fold, such as 359 and 1. So this finds
    /// their mean direction on a circle, and adds the median of the departures from that direction.
    pub fn circular_median(self, phases: &[f32]) -> Option<f32> {
        let mut sines = 0.0_f32;
        let mut cosines = 0.0_f32;
        for phase in phases {
            let (sin, cos) = (phase / self.period_deg * TAU).sin_cos();
            sines += sin;
            cosines += cos;
        }
        let mean = sines.atan2(cosines) / TAU * self.period_deg;
        let mut departures: Vec<f32> = phases.iter().map(|phase| self.wrap(phase - mean)).collect();
        Some(mean + median(&mut departures)?)
    }
}

/// Which way a radar's phase changes through rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PhaseSign {
    /// It rises, as is usual.
    Rising,
    /// It falls, since the radar measures it the other way round.
    Falling,
}

impl PhaseSign {
    /// Finds the sign. It is taken to be falling only if most rays through rain clearly fall.
    pub fn of(rays: &[PhaseEvidence]) -> Self {
        let mut rising = 0;
        let mut falling = 0;
        for ray in rays {
            if ray.strong_gates < FEWEST_SIGN_GATES {
                continue;
            }
            if ray.rise_deg > CLEAR_CHANGE_DEG {
                rising += 1;
            } else if ray.rise_deg < -CLEAR_CHANGE_DEG {
                falling += 1;
            }
        }
        if falling >= FEWEST_FALLING_RAYS + FALLING_PER_RISING * rising {
            Self::Falling
        } else {
            Self::Rising
        }
    }

    /// Gives the factor, 1 or -1, that makes the phase rise through rain.
    pub fn factor(self) -> f32 {
        match self {
            Self::Rising => 1.0,
            Self::Falling => -1.0,
        }
    }
}

/// What the raw phase of one ray shows of the system phase and of the sign.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PhaseEvidence {
    /// The median phase of the first `STARTING_GATES` gates of rain in a row, if the ray has such a
    /// run.
    pub start_deg: Option<f32>,
    /// How far the phase rises through strong echo.
    rise_deg: f32,
    /// The number of gates of that echo.
    strong_gates: usize,
}

impl PhaseEvidence {
    /// Gathers the evidence from the gates of rain along a ray whose phase is usable.
    pub fn of(ray: MeasuredRay<'_>, is_usable: &[bool], folding: Folding) -> Self {
        let mut evidence = Self::default();
        let Some(phase) = ray.phase else {
            return evidence;
        };
        let mut gates_in_a_row = 0;
        for gate in 0..is_usable.len() {
            if !(is_usable[gate] && phase[gate].is_finite()) {
                gates_in_a_row = 0;
                continue;
            }
            gates_in_a_row += 1;
            if gates_in_a_row == STARTING_GATES && evidence.start_deg.is_none() {
                let stretch = &phase[gate + 1 - STARTING_GATES..=gate];
                evidence.start_deg = folding.circular_median(stretch);
            }
            if gates_in_a_row > 1 && ray.zh[gate] > SIGN_SHOWING_DBZ {
                evidence.rise_deg += folding.wrap(phase[gate] - phase[gate - 1]);
                evidence.strong_gates += 1;
            }
        }
        evidence
    }
}

/// Gives the system phase of a whole sweep, from the guess that was taken off its phase and the
/// smooth phases at which the rain then begins. None if no ray has such a start.
pub(crate) fn refine_system_phase(
    guess_deg: Option<f32>,
    starts_deg: &[Option<f32>],
    sign: PhaseSign,
) -> Option<f32> {
    let mut starts: Vec<f32> = starts_deg.iter().flatten().copied().collect();
    Some(guess_deg.unwrap_or(0.0) + sign.factor() * median(&mut starts)?)
}

/// The smooth phase at which the rain begins in one direction.
#[derive(Clone, Copy)]
struct RainStart {
    /// The direction.
    azimuth_deg: f64,
    /// The phase.
    phase_deg: f32,
}

/// Gives each ray's system phase: the median of the phases at which rain begins on the rays near
/// it.
///
/// `starts_deg` has that phase for each ray that has rain.
pub(crate) fn system_phases(rays: &[Ray], starts_deg: &[Option<f32>]) -> Vec<f32> {
    let mut starts = Vec::new();
    for (ray, &start) in rays.iter().zip(starts_deg) {
        if let Some(phase_deg) = start {
            let azimuth_deg = ray.azimuth_deg.rem_euclid(360.0);
            starts.push(RainStart {
                azimuth_deg,
                phase_deg,
            });
        }
    }
    let overall = median_phase(&starts).unwrap_or(0.0);
    let circle = repeat_over_three_turns(starts);
    rays.iter()
        .map(|ray| median_near(ray.azimuth_deg.rem_euclid(360.0), &circle).unwrap_or(overall))
        .collect()
}

/// Sorts the starts by azimuth, and repeats them a turn before and a turn after, so that the rays
/// on either side of north are neighbours.
fn repeat_over_three_turns(mut starts: Vec<RainStart>) -> Vec<RainStart> {
    starts.sort_by(|a, b| a.azimuth_deg.total_cmp(&b.azimuth_deg));
    let mut circle = Vec::with_capacity(3 * starts.len());
    for turn_deg in [-360.0, 0.0, 360.0] {
        for start in &starts {
            circle.push(RainStart {
                azimuth_deg: start.azimuth_deg + turn_deg,
                phase_deg: start.phase_deg,
            });
        }
    }
    circle
}

/// Gives the median phase of the sorted starts near an azimuth. None if too few are near.
fn median_near(azimuth_deg: f64, circle: &[RainStart]) -> Option<f32> {
    let first = circle.partition_point(|start| start.azimuth_deg < azimuth_deg - NEIGHBOURS_DEG);
    let end = circle.partition_point(|start| start.azimuth_deg < azimuth_deg + NEIGHBOURS_DEG);
    if end - first < FEWEST_NEIGHBOURS {
        return None;
    }
    median_phase(&circle[first..end])
}

/// Gives the median phase of some starts. None if there are none.
fn median_phase(starts: &[RainStart]) -> Option<f32> {
    let mut phases: Vec<f32> = starts.iter().map(|start| start.phase_deg).collect();
    median(&mut phases)
}
