//! Finding the echoes that stand still through a series of scans, as those of hills and masts do.
//!
//! A gate has a standing echo if all of these hold. The thresholds are hyeto's own.
//!
//! 1. Nearly every scan has an echo there. Its usual Zh is the lower quartile over the scans, so
//!    rain that passes in some of them does not change it.
//! 2. At least half of the scans are near that usual Zh.
//! 3. The usual Zh falls steeply on both sides along the ray. Rain can be steady too, as it is
//!    over mountains, but not within such sharp bounds.

use hyeto_sweep::{Header, Overlay, Quantity, SAME_ELEVATION_DEG, Sweep};
use rayon::prelude::*;

/// In a shorter series than this, a shower may well stay where it is.
const SHORTEST_SERIES_SECONDS: i64 = 30 * 60;
/// Fewer different scans than this show nothing.
const FEWEST_SCANS: usize = 4;
/// A weaker echo than this is not worth following.
const WEAKEST_DBZ: f32 = 10.0;
/// A scan is near the usual Zh if it is within this.
const STEADY_DB: f32 = 3.0;
/// Of this many scans, one may be far weaker than usual, as it is behind a storm.
const SCANS_PER_LAPSE: usize = 8;
/// A scan is far weaker than usual if it is more than this below.
const LAPSE_DB: f32 = 10.0;
/// On both sides of a standing echo, the usual Zh falls by more than this.
const FALL_DB: f32 = 15.0;
/// It does so within this distance.
const FALL_KM: f64 = 3.0;

/// The standing echoes of one elevation.
#[derive(Debug, Clone)]
pub(crate) struct StandingEchoes {
    /// The rays and gates on which they are given. It has no fields.
    pub layout: Sweep,
    /// The usual Zh of each gate that has a standing echo, and NaN for any other.
    pub usual_dbz: Vec<f32>,
}

impl StandingEchoes {
    /// Looks for standing echoes in sweeps that are in order of time. None if there are none, or if
    /// the series is too short to tell.
    pub fn find(sweeps: &[Sweep]) -> Option<Self> {
        let base = sweeps.get(sweeps.len() / 2)?;
        let mut sweeps: Vec<&Sweep> = sweeps.iter().collect();
        sweeps.retain(|sweep| has_same_elevation(&sweep.header, &base.header));
        // A scan that is sent again and again would make every storm stand still.
        sweeps.dedup_by(|later, earlier| is_repeated(later, earlier));
        let seconds = sweeps.last()?.header.seconds - sweeps.first()?.header.seconds;
        if sweeps.len() < FEWEST_SCANS || seconds < SHORTEST_SERIES_SECONDS {
            return None;
        }
        let lay_over_base = |sweep| LaidScan {
            zh: zh_of(sweep),
            overlay: Overlay::new(base, sweep),
        };
        let scans: Vec<LaidScan<'_>> = sweeps.into_par_iter().map(lay_over_base).collect();
        let usual_dbz: Vec<f32> = (0..base.header.rays)
            .into_par_iter()
            .flat_map_iter(|ray| standing_along(&scans, &base.header, ray))
            .collect();
        let has_any = usual_dbz.iter().any(|dbz| dbz.is_finite());
        has_any.then(|| Self {
            layout: Sweep::new(base.header.clone(), base.rays.clone()),
            usual_dbz,
        })
    }

    /// Tells whether a sweep is at the elevation of these echoes.
    pub fn applies_to(&self, header: &Header) -> bool {
        has_same_elevation(header, &self.layout.header)
    }
}

/// One scan of the series, laid over the rays and gates of the result.
struct LaidScan<'a> {
    /// Its Zh.
    zh: &'a [f32],
    /// Where each gate of the result lies in it.
    overlay: Overlay,
}

/// What the scans show at one gate.
#[derive(Clone, Copy)]
struct History {
    /// The usual Zh. It is NaN if too few scans have data.
    usual_dbz: f32,
    /// Whether the echo is nearly always there, and mostly near that Zh.
    is_steady: bool,
}

impl History {
    /// Sums up the Zh that the scans have at a gate. They are left sorted.
    fn of(values_dbz: &mut [f32]) -> Self {
        if values_dbz.len() < FEWEST_SCANS {
            return Self {
                usual_dbz: f32::NAN,
                is_steady: false,
            };
        }
        values_dbz.sort_unstable_by(f32::total_cmp);
        let usual_dbz = values_dbz[values_dbz.len() / 4];
        let is_near = |dbz: &&f32| (**dbz - usual_dbz).abs() <= STEADY_DB;
        let near_scans = values_dbz.iter().filter(is_near).count();
        let weakest_dbz = values_dbz[values_dbz.len() / SCANS_PER_LAPSE];
        Self {
            usual_dbz,
            is_steady: usual_dbz >= WEAKEST_DBZ
                && weakest_dbz >= usual_dbz - LAPSE_DB
                && 2 * near_scans >= values_dbz.len(),
        }
    }
}

/// Gives the usual Zh of each standing echo along a ray, and NaN at its other gates.
fn standing_along(scans: &[LaidScan<'_>], header: &Header, ray: usize) -> Vec<f32> {
    let mut histories = Vec::with_capacity(header.gates);
    let mut values_dbz = Vec::with_capacity(scans.len());
    for gate in 0..header.gates {
        values_dbz.clear();
        for scan in scans {
            if let Some(index) = scan.overlay.index(ray, gate)
                && !scan.zh[index].is_nan()
            {
                values_dbz.push(scan.zh[index]);
            }
        }
        histories.push(History::of(&mut values_dbz));
    }

    let reach = header.gates_in(FALL_KM).max(1);
    let mut standing_dbz = vec![f32::NAN; header.gates];
    for (gate, own) in histories.iter().enumerate() {
        let is_far_weaker = |other: &History| other.usual_dbz < own.usual_dbz - FALL_DB;
        let mut before = histories[..gate].iter().rev().take(reach);
        let mut after = histories[gate + 1..].iter().take(reach);
        if own.is_steady && before.any(is_far_weaker) && after.any(is_far_weaker) {
            standing_dbz[gate] = own.usual_dbz;
        }
    }
    standing_dbz
}

/// Tells whether two sweeps see the same ground.
fn has_same_elevation(one: &Header, other: &Header) -> bool {
    (one.elevation_deg - other.elevation_deg).abs() <= SAME_ELEVATION_DEG
}

/// Tells whether two sweeps have the very same Zh.
fn is_repeated(one: &Sweep, other: &Sweep) -> bool {
    let bits = |dbz: &f32| dbz.to_bits();
    zh_of(one)
        .iter()
        .map(bits)
        .eq(zh_of(other).iter().map(bits))
}

/// Gives the Zh of a checked sweep.
fn zh_of(sweep: &Sweep) -> &[f32] {
    sweep.values(Quantity::Zh)
}
