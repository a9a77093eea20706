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
        gates.extend((first..first + open_gates).filter(|&index| {
            matches!(
                processed.echoes[index],
                Echo::Clutter | Echo::Filtered | Echo::Blocked
            )
        }));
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

/// A bridge, and the length of the run of hidden gates that it crosses.
struct Crossing {
    /// The bridge.
    bridge: Bridge,
    /// The length.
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
    /// Gives the shorter of the bridges to a gate along its ray and across the rays.
    fn shorter_bridge(&self, index: usize) -> Option<Bridge> {
        let spot = self.paths.spot(index);
        let along = self.crossing(spot, Direction::Inwards, Direction::Outwards);
        let across = self.crossing(spot, Direction::Anticlockwise, Direction::Clockwise);
        let crossings = along.into_iter().chain(across);
        let shorter = crossings.min_by(|a, b| a.length_km.total_cmp(&b.length_km))?;
        Some(shorter.bridge)
    }

    /// Finds the bridge to a gate between two opposite directions, if it is short enough.
    fn crossing(&self, spot: Spot, back: Direction, forth: Direction) -> Option<Crossing> {
        let most_gates = self.paths.steps_in(LONGEST_BRIDGE_KM, spot, forth);
        let nearest_known = |direction| {
            let mut walk = self
                .paths
                .walk(spot, direction)
                .take(most_gates)
                .enumerate();
            walk.find(|&(_, index)| !self.zh[index].is_nan())
        };
        let (hidden_behind, from) = nearest_known(back)?;
        let (hidden_ahead, to) = nearest_known(forth)?;
        let hidden_gates = hidden_behind + 1 + hidden_ahead;
        let gate = self.paths.index(spot);
        // A filtered gate is known to lie in rain, so a way between two dry gates says nothing.
        let is_dry_way = self.zh[from] == Field::NO_ECHO && self.zh[to] == Field::NO_ECHO;
        if hidden_gates > most_gates || (is_dry_way && self.echoes[gate] == Echo::Filtered) {
            return None;
        }
        Some(Crossing {
            bridge: Bridge {
                gate,
                from,
                to,
                share_of_way: (hidden_behind + 1) as f32 / (hidden_gates + 1) as f32,
            },
            length_km: hidden_gates as f64 * self.paths.step_km(spot, forth),
        })
    }
}
