//! Paths through rain along a ray, and how far the phase rises along each.
//!
//! The rise of the phase along a whole path is far surer than Kdp at any one gate, and it does not
//! depend on the radar's calibration. A path lies below the melting layer. It may cross dry gates,
//! but it ends short of hail, and at a long run of gates whose rain is not seen. The limits are hyeto's
//! own.

use hyeto_sweep::{Quantity, median};

use crate::attenuation::LossLaw;
use crate::echo::Echo;
use crate::processed::Processed;

/// From this corrected Zh up, a gate may hold hail, which has much Z and adds little phase.
pub(crate) const POSSIBLE_HAIL_DBZ: f32 = 53.0;
/// A path keeps this far from hail, whose phase the smoothing spreads into the rain beside it.
const HAIL_MARGIN_KM: f64 = 2.0;
/// A path ends where more than this of it is hidden since its last gate.
const LONGEST_HIDDEN_KM: f64 = 2.0;
/// A shorter path than this is within the reach of the smoothing of the phase.
const SHORTEST_PATH_KM: f64 = 3.0;
/// A path also needs this many gates, however long each gate is.
const FEWEST_PATH_GATES: usize = 5;
/// The phase at each end of a path is the median over the gates that hold this share of its loss.
/// That is many gates in weak echo, whose phase is noisy, and few in heavy rain.
const END_SHARE: f32 = 0.03;

/// A gate of rain that has a phase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PathGate {
    /// Its number along the ray.
    pub gate: usize,
    /// Its corrected Zh.
    pub zh_dbz: f32,
    /// Its corrected Zdr, or NaN.
    pub zdr_db: f32,
    /// The smooth phase that the rain has added.
    pub phase_deg: f32,
    /// Its Kdp.
    pub kdp_deg_km: f32,
    /// What was added to its Zh for attenuation.
    pub loss_db: f32,
}

/// The rise of the phase between two gates near the ends of a path.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PhaseRise {
    /// The place in the path of the gate at whose centre the rise begins.
    first: usize,
    /// The place of the gate at whose centre it ends.
    last: usize,
    /// The rise.
    pub degrees: f32,
}

impl PhaseRise {
    /// Measures the rise along a path, whose gates lose in proportion to `weights`. None if the
    /// path is too short.
    pub fn along(path: &[PathGate], weights: &[f32], gate_km: f64) -> Option<Self> {
        if path.len() < FEWEST_PATH_GATES || (path.len() as f64) * gate_km < SHORTEST_PATH_KM {
            return None;
        }
        let end_weight = END_SHARE * weights.iter().sum::<f32>();
        let head = &path[..count_to_reach(weights.iter(), end_weight)];
        let tail = &path[path.len() - count_to_reach(weights.iter().rev(), end_weight)..];
        let rise = Self {
            first: head.len() / 2,
            last: path.len() - 1 - tail.len() / 2,
            degrees: median_phase(tail)? - median_phase(head)?,
        };
        (rise.first < rise.last).then_some(rise)
    }

    /// Adds up one value for each gate of the path, from where the rise begins to where it ends.
    /// The two gates at those places count half.
    pub fn sum_over(self, values: &[f32]) -> f32 {
        let whole: f32 = values[self.first..=self.last].iter().sum();
        whole - (values[self.first] + values[self.last]) / 2.0
    }
}

/// Gives Z^b at each gate of a path, to which the loss there is proportional.
pub(crate) fn powers_along(path: &[PathGate], law: LossLaw) -> Vec<f32> {
    path.iter().map(|gate| law.power_of(gate.zh_dbz)).collect()
}

/// Counts how many of the weights it takes for their sum to reach a target.
fn count_to_reach<'a>(weights: impl Iterator<Item = &'a f32>, target: f32) -> usize {
    let mut count = 0;
    let mut sum = 0.0;
    for weight in weights {
        count += 1;
        sum += weight;
        if sum >= target {
            break;
        }
    }
    count
}

/// Gives the median phase of some gates. None if there are none.
fn median_phase(gates: &[PathGate]) -> Option<f32> {
    let mut phases: Vec<f32> = gates.iter().map(|gate| gate.phase_deg).collect();
    median(&mut phases)
}

/// Lists the paths through rain along one ray of a processed sweep.
pub(crate) fn rain_paths(processed: &Processed, ray_index: usize) -> Vec<Vec<PathGate>> {
    let header = &processed.sweep.header;
    let most_hidden_gates = header.gates_in(LONGEST_HIDDEN_KM);
    let values = |quantity| processed.sweep.values(quantity);
    let zh = values(Quantity::Zh);
    let zdr = values(Quantity::Zdr);
    let phase = values(Quantity::PhiDp);
    let kdp = values(Quantity::Kdp);
    let margin_gates = header.gates_in(HAIL_MARGIN_KM);
    let mut first_clear_gate = 0;
    let mut paths = Vec::new();
    let mut path: Vec<PathGate> = Vec::new();
    let mut hidden_gates = 0;
    for gate in 0..processed.findings.liquid_gates {
        let index = ray_index * header.gates + gate;
        let echo = processed.echoes[index];
        hidden_gates += usize::from(echo.is_hidden());
        let is_usable = echo == Echo::Rain && zh[index].is_finite() && phase[index].is_finite();
        if zh[index] >= POSSIBLE_HAIL_DBZ {
            path.retain(|before| before.gate + margin_gates < gate);
            paths.push(std::mem::take(&mut path));
            first_clear_gate = gate + margin_gates + 1;
        } else if hidden_gates > most_hidden_gates {
            paths.push(std::mem::take(&mut path));
            hidden_gates = 0;
        } else if is_usable && gate >= first_clear_gate {
            hidden_gates = 0;
            path.push(PathGate {
                gate,
                zh_dbz: zh[index],
                zdr_db: zdr[index],
                phase_deg: phase[index],
                kdp_deg_km: kdp[index],
                loss_db: *processed.added_db.attenuation.get(index).unwrap_or(&0.0),
            });
        }
    }
    paths.push(path);
    paths.retain(|path| !path.is_empty());
    paths
}
