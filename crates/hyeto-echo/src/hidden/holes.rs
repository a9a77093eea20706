//! Finding the holes that the radar's own filter has cut into rain.
//!
//! Many radars take out the gates that they judge to be clutter, and store them as "no echo". Inside
//! rain, such a gate is not dry. Two signs give it away:
//!
//! 1. The file also has the unfiltered Zh, which shows an echo from the rain up to the gate.
//! 2. The rain around the gate ends abruptly. True rain fades towards the weakest echo that the
//!    radar can detect before it ends.
//!
//! The thresholds are hyeto's own.

use hyeto_sweep::{Field, Header, Quantity, Sweep};
use rayon::prelude::*;

use super::paths::{Direction, Paths, Spot};
use crate::echo::Echo;
use crate::processed::Processed;

/// Rain of less than this, about 0.1 mm/h, ends for many reasons, and little is lost beside it.
const LIGHT_RAIN_DBZ: f32 = 7.0;
/// Rain ends abruptly if its last gate is this far above the weakest echo at its range.
const ABRUPT_DB: f32 = 12.0;
/// Where rain is everywhere, the weakest echo is not seen. It is then taken to be this at most.
const ASSUMED_WEAKEST_DBZ: f32 = 8.0;
/// The weakest echo at a range is seen if at least this share of the gates there have no echo.
const OPEN_SHARE: f64 = 0.25;
/// The weakest echo is found for rings of this width.
const RING_KM: f64 = 10.0;
/// A gap of up to this many gates is a hole if rain ends abruptly on two opposite sides of it.
const NARROW_GATES: usize = 4;
/// A wider gap is a hole if rain ends abruptly on three sides within this distance.
const REACH_KM: f64 = 12.0;
/// No radar is blind for farther than this around itself.
const WIDEST_BLIND_ZONE_KM: f64 = 6.0;

/// What is known to lie in each direction from a gate without echo.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// For each [`Direction`] from which a walk has come, the steps that it took from an abrupt end
    /// of rain. It is 0 if no walk has come.
    steps_from_abrupt_end: [u8; Direction::ALL.len()],
    /// Whether the unfiltered Zh shows an echo all the way from rain to this gate.
    is_joined_to_rain: bool,
}

impl Surroundings {
    /// Tells whether a gate with these surroundings is a hole.
    fn show_a_hole(self) -> bool {
        let [outwards, inwards, clockwise, anticlockwise] = self.steps_from_abrupt_end;
        let is_narrow = |one: u8, other: u8| {
            one > 0 && other > 0 && usize::from(one) + usize::from(other) - 1 <= NARROW_GATES
        };
        let sides = self
            .steps_from_abrupt_end
            .iter()
            .filter(|&&steps| steps > 0)
            .count();
        self.is_joined_to_rain
            || sides >= 3
            || is_narrow(outwards, inwards)
            || is_narrow(clockwise, anticlockwise)
    }
}

/// Marks as filtered each gate without echo that is a hole in rain.
pub(crate) fn mark_filtered_holes(processed: &mut Processed, measured: &Sweep) {
    let Some(zh) = measured.field(Quantity::Zh).map(Field::values) else {
        return;
    };
    let finder = HoleFinder {
        paths: Paths::new(measured),
        echoes: &processed.echoes,
        zh,
        unfiltered_zh: measured.field(Quantity::UnfilteredZh).map(Field::values),
        abrupt_dbz: abrupt_levels(&measured.header, zh),
    };
    for gate_index in finder.holes() {
        processed.hide(gate_index, Echo::Filtered);
    }
    mark_blind_zone(processed, zh);
}

/// Marks as not measured the first gates of each ray that begins in rain, if they are empty on all
/// rays. A radar cannot listen while it sends, and some files store that stretch as "no echo".
fn mark_blind_zone(processed: &mut Processed, zh: &[f32]) {
    let gates = processed.sweep.header.gates;
    let has_echo = |gate: usize| zh[gate..].iter().step_by(gates).any(|dbz| dbz.is_finite());
    let near_gates = processed
        .sweep
        .header
        .gates_in(WIDEST_BLIND_ZONE_KM)
        .min(gates);
    let blind_gates = (0..near_gates).find(|&gate| has_echo(gate)).unwrap_or(0);
    for first in (0..zh.len()).step_by(gates) {
        let first_seen = first + blind_gates;
        if processed.echoes[first_seen] == Echo::Rain && zh[first_seen] >= LIGHT_RAIN_DBZ {
            for gate_index in first..first_seen {
                processed.hide(gate_index, Echo::Unmeasured);
            }
        }
    }
}

/// A screened sweep in which holes are sought.
struct HoleFinder<'a> {
    /// How its gates lie.
    paths: Paths,
    /// What each gate shows.
    echoes: &'a [Echo],
    /// The measured Zh.
    zh: &'a [f32],
    /// The Zh before the radar's filter, if the file has it.
    unfiltered_zh: Option<&'a [f32]>,
    /// For each gate along a ray, the Zh from which an end of rain there is abrupt.
    abrupt_dbz: Vec<f32>,
}

impl HoleFinder<'_> {
    /// Lists the gates that are holes. One may be listed several times.
    fn holes(&self) -> Vec<usize> {
        let rays = self.zh.len() / self.abrupt_dbz.len();
        let ends: Vec<(Spot, Direction)> = (0..rays)
            .into_par_iter()
            .flat_map_iter(|ray| self.ends_of_rain(ray))
            .collect();
        if ends.is_empty() {
            return Vec::new();
        }
        let mut surroundings = vec![Surroundings::default(); self.zh.len()];
        let mut holes = Vec::new();
        for (end, direction) in ends {
            self.walk_from(end, direction, &mut surroundings, &mut holes);
        }
        holes
    }

    /// Lists each gate of rain on a ray that has an empty gate beside it, with the way to that.
    fn ends_of_rain(&self, ray: usize) -> Vec<(Spot, Direction)> {
        let mut ends = Vec::new();
        for gate in 0..self.abrupt_dbz.len() {
            let spot = Spot { ray, gate };
            let index = self.paths.index(spot);
            if self.echoes[index] != Echo::Rain || self.zh[index] < LIGHT_RAIN_DBZ {
                continue;
            }
            for direction in Direction::ALL {
                if let Some(next) = self.paths.next(spot, direction)
                    && self.echoes[self.paths.index(next)] != Echo::Rain
                {
                    ends.push((spot, direction));
                }
            }
        }
        ends
    }

    /// Walks from an end of rain through the empty gates beyond it, and notes at each what it has
    /// come from. A gate that this shows to be a hole is added to `holes`.
    fn walk_from(
        &self,
        end: Spot,
        direction: Direction,
        surroundings: &mut [Surroundings],
        holes: &mut Vec<usize>,
    ) {
        let is_abrupt = self.zh[self.paths.index(end)] >= self.abrupt_dbz[end.gate];
        let most_steps = self
            .paths
            .steps_in(REACH_KM, end, direction)
            .max(NARROW_GATES);
        let mut is_joined = true;
        for (steps, index) in (1..=most_steps).zip(self.paths.walk(end, direction)) {
            is_joined &= self
                .unfiltered_zh
                .is_some_and(|zh| zh[index] >= LIGHT_RAIN_DBZ);
            match self.echoes[index] {
                Echo::Dry if is_abrupt || is_joined => {}
                Echo::Unmeasured if is_joined => {}
                Echo::Clutter => continue,
                _ => return,
            }
            let here = &mut surroundings[index];
            here.is_joined_to_rain |= is_joined;
            if is_abrupt {
                here.steps_from_abrupt_end[direction as usize] =
                    steps.try_into().unwrap_or(u8::MAX);
            }
            if here.show_a_hole() {
                holes.push(index);
            }
        }
    }
}

/// Gives for each gate along a ray the Zh from which an end of rain there is abrupt.
fn abrupt_levels(header: &Header, zh: &[f32]) -> Vec<f32> {
    let ring_gates = header.gates_in(RING_KM).max(1);
    let level_of_ring = |first: usize| {
        let ring = first..header.gates.min(first + ring_gates);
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
        if (empty_gates as f64) < OPEN_SHARE * (ring.len() * header.rays) as f64 {
            weakest_dbz = weakest_dbz.min(ASSUMED_WEAKEST_DBZ);
        }
        vec![weakest_dbz + ABRUPT_DB; ring.len()]
    };
    let first_gates = (0..header.gates).into_par_iter().step_by(ring_gates);
    first_gates.flat_map_iter(level_of_ring).collect()
}
