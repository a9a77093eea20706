//! The weakest echo that a radar keeps, at each range.
//!
//! True rain fades to this limit before it ends. Files do not give it.
//! The weakest echo of a sweep is the limit only if the rain does fade to it somewhere: in
//! widespread rain with holes, it is just the lightest rain.
//!
//! The thresholds are hyeto's own.

use std::ops::Range;

use hyeto_sweep::{Field, Header};
use rayon::prelude::*;

/// The limit is found for rings of this width.
const RING_KM: f64 = 10.0;
/// An echo has faded to the weakest of its ring if it ends less than this above it.
const FADED_DB: f32 = 2.0;
/// A ring shows the limit if at least this share of the ends of its echoes have faded so.
const LEAST_FADED_SHARE: f64 = 0.25;
/// That must also be this many times the share among its other echoes.
const FADED_ENDS_RATIO: f64 = 2.0;
/// Fewer faded ends than this may be chance.
const FEWEST_FADED_ENDS: usize = 20;
/// Otherwise the limit is taken to be at most 0 dBZ up to this range, and to grow with the square
/// of the range beyond it.
const ZERO_DBZ_KM: f64 = 50.0;
/// No radar's limit is more than this above that.
const POOREST_DB: f32 = 13.0;
/// A ring is nearly full of echo if less than this share of its gates have none.
const OPEN_SHARE: f64 = 0.25;
/// The limit of such a ring is taken to be this at most.
const FULL_RING_LIMIT_DBZ: f32 = 8.0;

/// Gives for each gate along a ray the weakest Zh that the radar keeps there.
pub(crate) fn detection_limits_dbz(header: &Header, zh: &[f32]) -> Vec<f32> {
    let ring_gates = header.gates_in(RING_KM).max(1);
    let levels_of_ring = |first: usize| {
        let ring = first..header.gates.min(first + ring_gates);
        vec![limit_dbz(header, zh, &ring); ring.len()]
    };
    let first_gates = (0..header.gates).into_par_iter().step_by(ring_gates);
    first_gates.flat_map_iter(levels_of_ring).collect()
}

/// Estimates the weakest echo that the radar keeps in a ring of gates.
fn limit_dbz(header: &Header, zh: &[f32], ring: &Range<usize>) -> f32 {
    let mut weakest_dbz = f32::MAX;
    let mut empty_gates = 0;
    for ray in zh.chunks(header.gates) {
        for &dbz in &ray[ring.clone()] {
            empty_gates += usize::from(dbz == Field::NO_ECHO);
            if dbz > Field::NO_ECHO && dbz < weakest_dbz {
                weakest_dbz = dbz;
            }
        }
    }
    let range_km = header.range_km(ring.start).max(ZERO_DBZ_KM);
    let mut highest_dbz = 20.0 * (range_km / ZERO_DBZ_KM).log10() as f32;
    if weakest_dbz > highest_dbz && fades_to(weakest_dbz, header, zh, ring) {
        highest_dbz += POOREST_DB;
    }
    if (empty_gates as f64) < OPEN_SHARE * (ring.len() * header.rays) as f64 {
        highest_dbz = highest_dbz.min(FULL_RING_LIMIT_DBZ);
    }
    weakest_dbz.min(highest_dbz)
}

/// A count of some echoes.
#[derive(Default)]
struct Tally {
    /// How many they are.
    all: usize,
    /// How many of them have faded.
    faded: usize,
}

impl Tally {
    /// Gives the share that have faded, or 0 if there are none.
    fn faded_share(&self) -> f64 {
        self.faded as f64 / self.all.max(1) as f64
    }
}

/// Tells whether the echoes of a ring fade to its weakest one before they end along their rays.
fn fades_to(weakest_dbz: f32, header: &Header, zh: &[f32], ring: &Range<usize>) -> bool {
    let mut ends = Tally::default();
    let mut others = Tally::default();
    for ray in zh.chunks(header.gates) {
        let is_empty = |gate: usize| ray.get(gate) == Some(&Field::NO_ECHO);
        for gate in ring.clone().filter(|&gate| ray[gate].is_finite()) {
            let is_end = is_empty(gate.saturating_sub(1)) || is_empty(gate + 1);
            let tally = if is_end { &mut ends } else { &mut others };
            tally.all += 1;
            tally.faded += usize::from(ray[gate] < weakest_dbz + FADED_DB);
        }
    }
    ends.faded >= FEWEST_FADED_ENDS
        && ends.faded_share() >= LEAST_FADED_SHARE.max(FADED_ENDS_RATIO * others.faded_share())
}
