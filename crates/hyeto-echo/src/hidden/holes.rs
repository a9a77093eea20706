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

use hyeto_sweep::{Field, Quantity, Sweep};
use rayon::prelude::*;

use super::paths::{Direction, Paths, Spot};
use crate::detection_limit::detection_limits_dbz;
use crate::echo::Echo;
use crate::processed::Processed;

/// Rain of less than this, about 0.1 mm/h, ends for many reasons, and little is lost beside it.
const LIGHT_RAIN_DBZ: f32 = 7.0;
/// Rain ends abruptly if its last gate is this far above the weakest echo that the radar keeps.
const ABRUPT_DB: f32 = 12.0;
/// A gap of up to this many gates is a hole if rain ends abruptly on two opposite sides of it.
const NARROW_GATES: usize = 4;
/// Along a ray, the same holds for a gap of up to this length.
const NARROW_KM: f64 = 4.0;
/// A wider gap is a hole if rain ends abruptly on three sides within this distance.
const REACH_KM: f64 = 20.0;
/// Many radars are blind for up to this far around themselves.
const USUAL_BLIND_ZONE_KM: f64 = 6.0;
/// A wider blind zone is believed if the echo begins at its rim on one ray in this many.
const RAYS_PER_RAY_AT_RIM: usize = 10;
/// Echo begins right after that zone if it begins within this distance.
const BLIND_EDGE_KM: f64 = 0.3;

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
    /// Tells whether a gate with these surroundings is a hole. A gap along a ray is narrow up to
    /// `narrow_gates`.
    fn show_a_hole(self, narrow_gates: usize) -> bool {
        let [outwards, inwards, clockwise, anticlockwise] = self.steps_from_abrupt_end;
        let is_narrow = |one: u8, other: u8, most: usize| {
            one > 0 && other > 0 && usize::from(one) + usize::from(other) - 1 <= most
        };
        let sides = self
            .steps_from_abrupt_end
            .iter()
            .filter(|&&steps| steps > 0)
            .count();
        self.is_joined_to_rain
            || sides >= 3
            || is_narrow(outwards, inwards, narrow_gates)
            || is_narrow(clockwise, anticlockwise, NARROW_GATES)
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
        limits_dbz: detection_limits_dbz(&measured.header, zh),
        narrow_gates: measured.header.gates_in(NARROW_KM).max(NARROW_GATES),
    };
    let mut holes = finder.holes();
    holes.extend(finder.fringe_of_clutter());
    for gate_index in holes {
        processed.hide(gate_index, Echo::Filtered);
    }
    mark_blind_zone(processed, zh);
}

/// Marks as not measured the gates around the radar that are empty on all rays, on each ray where
/// rain or clutter begins right after them. A radar cannot listen while it sends, and some files
/// store that stretch as "no echo".
fn mark_blind_zone(processed: &mut Processed, zh: &[f32]) {
    let header = &processed.sweep.header;
    let gates = header.gates;
    let rays_with_echo = |gate: usize| {
        let at_this_range = zh[gate..].iter().step_by(gates);
        at_this_range.filter(|dbz| dbz.is_finite()).count()
    };
    let near_gates = header.gates_in(REACH_KM).min(gates);
    // The first gates may hold the radar's own pulse, so the zone need not begin at the radar.
    let is_rim = |&gate: &usize| rays_with_echo(gate - 1) == 0 && rays_with_echo(gate) > 0;
    let Some(blind_gates) = (1..near_gates).find(is_rim) else {
        return;
    };
    let has_round_rim = RAYS_PER_RAY_AT_RIM * rays_with_echo(blind_gates) >= header.rays;
    if blind_gates >= header.gates_in(USUAL_BLIND_ZONE_KM) && !has_round_rim {
        return;
    }
    let edge_gates = header.gates_in(BLIND_EDGE_KM).max(1);
    for first in (0..zh.len()).step_by(gates) {
        let first_seen = first + blind_gates;
        let mut edge = (first_seen..first + gates).take(edge_gates);
        let may_hide_rain =
            edge.any(|index| zh[index] >= LIGHT_RAIN_DBZ && !processed.echoes[index].is_dry());
        for index in first..first_seen {
            if may_hide_rain && processed.echoes[index] == Echo::Dry {
                processed.hide(index, Echo::Unmeasured);
            }
        }
    }
}

/// A gate of rain, and a direction in which the next gate has none.
struct EndOfRain {
    /// The gate.
    spot: Spot,
    /// The direction.
    direction: Direction,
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
    /// For each gate along a ray, the weakest Zh that the radar keeps there.
    limits_dbz: Vec<f32>,
    /// The most gates of a narrow gap along a ray.
    narrow_gates: usize,
}

impl HoleFinder<'_> {
    /// Lists the gates that are holes. One may be listed several times.
    fn holes(&self) -> Vec<usize> {
        let rays = self.zh.len() / self.limits_dbz.len();
        let ends: Vec<EndOfRain> = (0..rays)
            .into_par_iter()
            .flat_map_iter(|ray| self.ends_of_rain(ray))
            .collect();
        if ends.is_empty() {
            return Vec::new();
        }
        let mut surroundings = vec![Surroundings::default(); self.zh.len()];
        let mut holes = Vec::new();
        for end in ends {
            self.walk_from(end.spot, end.direction, &mut surroundings, &mut holes);
        }
        holes
    }

    /// Lists the gates beside clutter from which the filter took an echo. They are the same clutter,
    /// and show no more of the rain than it does.
    fn fringe_of_clutter(&self) -> Vec<usize> {
        let Some(unfiltered_zh) = self.unfiltered_zh else {
            return Vec::new();
        };
        let was_filtered = |&index: &usize| {
            self.echoes[index] == Echo::Dry && unfiltered_zh[index] >= LIGHT_RAIN_DBZ
        };
        let mut fringe = Vec::new();
        for index in (0..self.echoes.len()).filter(|&index| self.echoes[index] == Echo::Clutter) {
            let spot = self.paths.spot(index);
            let beside = Direction::ALL.map(|direction| self.paths.next(spot, direction));
            let indices = beside
                .into_iter()
                .flatten()
                .map(|near| self.paths.index(near));
            fringe.extend(indices.filter(was_filtered));
        }
        fringe
    }

    /// Lists each gate of rain on a ray that has a gate without rain beside it.
    fn ends_of_rain(&self, ray: usize) -> Vec<EndOfRain> {
        let mut ends = Vec::new();
        for gate in 0..self.limits_dbz.len() {
            let spot = Spot { ray, gate };
            let index = self.paths.index(spot);
            if self.echoes[index] != Echo::Rain || self.zh[index] < LIGHT_RAIN_DBZ {
                continue;
            }
            for direction in Direction::ALL {
                if let Some(next) = self.paths.next(spot, direction)
                    && self.echoes[self.paths.index(next)] != Echo::Rain
                {
                    ends.push(EndOfRain { spot, direction });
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
        let is_abrupt = self.zh[self.paths.index(end)] >= self.limits_dbz[end.gate] + ABRUPT_DB;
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
            if here.show_a_hole(self.narrow_gates) {
                holes.push(index);
            }
        }
    }
}
