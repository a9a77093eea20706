//! Evidence for a shadow other than its edges: its front, the phase, and the sweep above.
//!
//! The limits are hyeto's own.

use hyeto_sweep::{Field, Quantity, Sweep, Volume};

use super::cells::{Cells, LEAST_ECHO_DBZ, Layout};
use super::edges::{Ballot, Edge, LARGE_LOSS_DB, Step};
use super::pairing::Shadow;
use crate::processed::Processed;

/// The scale of the rain's own steps of Zh from one gate to the next.
const GATE_STEP_DB: f32 = 3.0;
/// A front is looked for up to this many bins beyond the likely start of a shadow.
const FRONT_REACH_BINS: usize = 5;
/// A front must have this score.
const FRONT_SCORE: f32 = 6.0;
/// In rain, Kdp grows about as this power of Z.
const KDP_EXPONENT: f32 = 0.8;
/// The phase is a witness only where it rises by this much along the mean ray.
const LEAST_RISE_DEG: f32 = 10.0;
/// The rain itself can make Zh disagree with the phase, or with the sweep above, by up to this.
const LEAST_LOSS_DB: f32 = 6.0;
/// A sweep this much higher has a beam that passes clear above the lower one.
const CLEAR_ABOVE_DEG: f64 = 0.9;
/// The sweep above must show rain in this many cells of a shadow, and as many beside it.
const FEWEST_CELLS: usize = 10;

/// An edge has reached its full depth this far into a shadow.
const EDGE_WIDTH_DEG: f64 = 3.0;

/// The near end of a shadow, where Zh drops at the same gate on all its rays.
#[derive(Debug, Clone, Copy)]
pub(super) struct Front {
    /// The first gate in the shadow.
    pub gate: usize,
    /// The sum of the rays' votes, which are like those of an edge.
    pub score: f32,
}

impl Front {
    /// Finds the front of a shadow, if rain shows one.
    pub fn of(shadow: &Shadow, sweep: &Sweep, cells: &Cells) -> Option<Self> {
        let layout = &cells.layout;
        let last_bin = (shadow.likely_bin + FRONT_REACH_BINS).min(layout.bins - 1);
        // A front late in a bin hardly lowers that bin's mean.
        let first_bin = shadow.earliest_bin.saturating_sub(1);
        let gates = layout.gates(first_bin).start.max(2)..layout.gates(last_bin).end;
        let fronts = gates.map(|gate| Self::at(gate, shadow, sweep, cells));
        let best = fronts.max_by(|a, b| a.score.total_cmp(&b.score))?;
        (best.score >= FRONT_SCORE).then_some(best)
    }

    /// Adds up the votes for a front at one gate.
    fn at(gate: usize, shadow: &Shadow, sweep: &Sweep, cells: &Cells) -> Self {
        let layout = &cells.layout;
        let zh = sweep.values(Quantity::Zh);
        let bin = gate / layout.gates_per_bin;
        let across_km = sweep.header.range_km(gate) * layout.spacing_deg.to_radians();
        let mut score = 0.0;
        for column in shadow.columns.clone() {
            let index = layout.ray_indices[layout.wrap(column)] * sweep.header.gates + gate;
            let is_known = !zh[index].is_nan() && !cells.column(column)[bin].dbz.is_nan();
            if zh[index - 1] >= LEAST_ECHO_DBZ && is_known {
                let fall_before_db = (zh[index - 2] - zh[index - 1]).max(0.0);
                let ballot = Ballot {
                    bin,
                    drop_db: zh[index - 1] - zh[index].max(cells.faintest_dbz[bin]),
                    scale_db: GATE_STEP_DB + fall_before_db,
                    weight: across_km.min(1.0) as f32,
                    is_at_least: zh[index] == Field::NO_ECHO,
                };
                score += ballot.vote(shadow.edges[0].loss_db.max(LARGE_LOSS_DB));
            }
        }
        Self { gate, score }
    }
}

/// Tells whether the phase rises in a shadow far more than its Zh explains, by the measure of the
/// rest of the sweep. An obstacle weakens Zh, but leaves the phase as it is.
pub(super) fn phase_confirms(shadow: &Shadow, processed: &Processed, layout: &Layout) -> bool {
    // The fringe of a storm also has much phase for its Zh, but it has only one edge.
    if !shadow.has_two_clear_edges() {
        return false;
    }
    let others = shadow.columns.end() + 1..shadow.columns.start() + layout.columns();
    let inside = RainSums::over(shadow.columns.clone(), shadow.likely_bin, processed, layout);
    let outside = RainSums::over(others, shadow.likely_bin, processed, layout);
    let degrees_per_kdp = 2.0 * layout.bin_km as f32;
    let rise_deg = degrees_per_kdp * inside.kdp / shadow.columns.clone().count() as f32;
    let excess = (inside.kdp / inside.z_power) / (outside.kdp / outside.z_power);
    let loss_db = 10.0 * excess.log10() / KDP_EXPONENT;
    rise_deg >= LEAST_RISE_DEG && outside.kdp >= inside.kdp && loss_db >= LEAST_LOSS_DB
}

/// Sums over the first gates of some cells of rain.
#[derive(Default)]
struct RainSums {
    /// The sum of Kdp.
    kdp: f32,
    /// The sum of the power of Z to which Kdp is proportional.
    z_power: f32,
}

impl RainSums {
    /// Adds up some columns, from a bin outwards.
    fn over(
        columns: impl Iterator<Item = isize>,
        first_bin: usize,
        processed: &Processed,
        layout: &Layout,
    ) -> Self {
        let mut sums = Self::default();
        for column in columns {
            let first = layout.ray_indices[layout.wrap(column)] * processed.sweep.header.gates;
            for bin in first_bin..layout.bins {
                let rain = processed.observation(first + layout.gates(bin).start);
                if let (Some(dbz), Some(kdp)) = (rain.zh_dbz, rain.kdp_deg_km) {
                    sums.kdp += kdp as f32;
                    sums.z_power += 10_f32.powf(KDP_EXPONENT * dbz as f32 / 10.0);
                }
            }
        }
        sums
    }
}

/// Tells whether a higher sweep shows the rain going on across every edge of a shadow. The edges of
/// rain reach upwards, while a higher beam passes over an obstacle.
pub(super) fn above_confirms(
    shadow: &Shadow,
    cells: &Cells,
    sweep: &Sweep,
    volume: &Volume,
) -> bool {
    let higher = volume.above(sweep.header.elevation_deg + CLEAR_ABOVE_DEG);
    let Some(above) = higher.first().and_then(|other| other.sweep()) else {
        return false;
    };
    let above = Cells::of(above, None).laid_out_as(&cells.layout);
    let is_absent_above = |edge: &Edge| {
        let sides = across(edge, shadow, &cells.layout);
        let mut excesses_db = Vec::new();
        for bin in shadow.likely_bin..cells.layout.bins {
            let [lit, dark] = [sides.lit, sides.dark()].map(|n| cells.column(n)[bin]);
            let [over_lit, over_dark] = [sides.lit, sides.dark()].map(|n| above.column(n)[bin]);
            let excess_db = lit.drop_to(dark) - over_lit.drop_to(over_dark);
            let has_rain = lit.has_echo() && over_lit.has_echo();
            if has_rain && !excess_db.is_nan() {
                excesses_db.push(excess_db);
            }
        }
        let agreeing = excesses_db
            .iter()
            .filter(|&&db| db >= LEAST_LOSS_DB)
            .count();
        agreeing >= FEWEST_CELLS && 4 * agreeing >= 3 * excesses_db.len()
    };
    shadow.edges.iter().all(is_absent_above)
}

/// Gives the step across the whole of a soft edge, from beside its shadow to well inside it.
fn across(edge: &Edge, shadow: &Shadow, layout: &Layout) -> Step {
    let half_width = (shadow.columns.end() - shadow.columns.start()) / 2 + 1;
    let inwards = edge.step.inwards();
    let outermost = if inwards > 0 {
        shadow.columns.start()
    } else {
        shadow.columns.end()
    };
    Step {
        lit: outermost - inwards,
        span: inwards * layout.columns_in(EDGE_WIDTH_DEG).min(half_width),
    }
}
