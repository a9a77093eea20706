//! Filling a hidden gate from the gates around it.
//!
//! The rain is interpolated along the ray or across the rays, whichever way is shorter. Over a short
//! way this is better than a higher sweep, which was measured later and farther from the ground.

use hyeto_sweep::Field;
use rayon::prelude::*;

use super::paths::{Direction, Paths, Spot};
use crate::bridge::{Bridge, LONGEST_BRIDGE_KM};
use crate::echo::Echo;
use crate::options::ProcessOptions;
use crate::processed::Processed;

/// Where the known gates around a hidden one differ by more than this, it lies among showers, and
/// its rain cannot be told from theirs. This limit and the next two are hyeto's own.
const LARGEST_SPREAD_DB: f32 = 5.0;
/// A lone gate, or a run as short as this, is bridged even so, since no shower fits into it.
const SHORT_RUN_KM: f64 = 0.3;
/// Rain weaker than this, about 0.6 mm/h, may be filled in roughly, since it adds little.
pub(super) const LIGHT_RAIN_DBZ: f32 = 20.0;

/// Lists the hidden gates whose rain may be taken from elsewhere. Those in a sector that the user
/// has called blocked stay missing, as do those for which the file has no data.
pub(crate) fn gates_to_fill(processed: &Processed, options: &ProcessOptions) -> Vec<usize> {
    let header = &processed.sweep.header;
    let gates_under_limit = options.gates_under_limit(header);
    let mut gates = Vec::new();
    for (ray_index, ray) in processed.sweep.rays.iter().enumerate() {
        let first = ray_index * header.gates;
        let open_gates = options
            .unblocked_gates(header, ray.azimuth_deg)
            .min(gates_under_limit);
        gates.extend(
            (first..first + open_gates).filter(|&index| processed.echoes[index].is_obstructed()),
        );
    }
    gates
}

/// Finds a bridge for each of these hidden gates that has known rain near it on two opposite sides.
/// The bridges are in the order of the gates.
pub(crate) fn find_bridges(processed: &Processed, hidden: &[usize]) -> Vec<Bridge> {
    let builder = BridgeBuilder {
        paths: Paths::new(&processed.sweep),
        zh: processed.zh(),
        echoes: &processed.echoes,
    };
    hidden
        .par_iter()
        .filter_map(|&index| builder.shorter_bridge(index))
        .collect()
}

/// The nearest gate in one direction whose rain is known.
#[derive(Clone, Copy)]
struct End {
    /// Its index.
    gate: usize,
    /// The number of hidden gates on the way to it.
    gates_between: usize,
}

/// A bridge, and the run of hidden gates that it crosses.
struct Crossing {
    /// The bridge.
    bridge: Bridge,
    /// The number of gates in the run.
    gates: usize,
    /// The length of the run.
    length_km: f64,
}

/// A processed sweep in which bridges are sought.
struct BridgeBuilder<'a> {
    /// How its gates lie.
    paths: Paths,
    /// The corrected Zh, which is NaN where the rain is not known.
    zh: &'a [f32],
    /// What each gate shows.
    echoes: &'a [Echo],
}

impl BridgeBuilder<'_> {
    /// Gives the shorter of the bridges to a gate along its ray and across the rays, if the gates
    /// around it show its rain.
    fn shorter_bridge(&self, index: usize) -> Option<Bridge> {
        let spot = self.paths.spot(index);
        let ends = Direction::ALL.map(|direction| self.nearest_known(spot, direction));
        let [outer, inner, clockwise, anticlockwise] = ends;
        let along = self.crossing(spot, Direction::Outwards, inner, outer);
        let across = self.crossing(spot, Direction::Clockwise, anticlockwise, clockwise);
        let crossings = along.into_iter().chain(across);
        let shorter = crossings.min_by(|a, b| a.length_km.total_cmp(&b.length_km))?;
        let is_short = shorter.gates == 1 || shorter.length_km <= SHORT_RUN_KM;
        (is_short || self.do_agree(ends)).then_some(shorter.bridge)
    }

    /// Finds the nearest gate in a direction whose rain is known, within the reach of a bridge.
    fn nearest_known(&self, spot: Spot, direction: Direction) -> Option<End> {
        let most_gates = self.paths.steps_in(LONGEST_BRIDGE_KM, spot, direction);
        let mut walk = self
            .paths
            .walk(spot, direction)
            .take(most_gates)
            .enumerate();
        let (gates_between, gate) = walk.find(|&(_, index)| !self.zh[index].is_nan())?;
        Some(End {
            gate,
            gates_between,
        })
    }

    /// Gives the bridge in one direction between two ends, if there are two and it is short enough.
    fn crossing(
        &self,
        spot: Spot,
        direction: Direction,
        from: Option<End>,
        to: Option<End>,
    ) -> Option<Crossing> {
        let from = from?;
        let to = to?;
        let gate = self.paths.index(spot);
        let gates = from.gates_between + 1 + to.gates_between;
        let is_too_long = gates > self.paths.steps_in(LONGEST_BRIDGE_KM, spot, direction);
        // A filtered gate is known to lie in rain, so two dry gates say nothing of it.
        let is_dry_way = self.zh[from.gate] == Field::NO_ECHO && self.zh[to.gate] == Field::NO_ECHO;
        if is_too_long || (is_dry_way && self.echoes[gate] == Echo::Filtered) {
            return None;
        }
        Some(Crossing {
            bridge: Bridge {
                gate,
                from: from.gate,
                to: to.gate,
                share_of_way: (from.gates_between + 1) as f32 / (gates + 1) as f32,
            },
            gates,
            length_km: gates as f64 * self.paths.step_km(spot, direction),
        })
    }

    /// Tells whether the known gates around a hidden one have about the same rain.
    fn do_agree(&self, ends: [Option<End>; 4]) -> bool {
        let levels_dbz = ends.into_iter().flatten().map(|end| self.zh[end.gate]);
        let highest_dbz = levels_dbz.clone().fold(Field::NO_ECHO, f32::max);
        let lowest_dbz = levels_dbz.fold(f32::MAX, f32::min);
        highest_dbz < LIGHT_RAIN_DBZ || highest_dbz - lowest_dbz <= LARGEST_SPREAD_DB
    }
}
