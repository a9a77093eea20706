//! How much rain each correction of Zh added or took.
//!
//! The corrections are undone one after another, from the last to the first, and the rain is found
//! again after each. So their parts add up to their joint effect, and a gate whose rain does not
//! depend on Zh shows no change. This is done on an even sample of the gates with rain, and gives
//! each change as a share of the sample's rain.

use hyeto_echo::{Additions, Echo};
use hyeto_sweep::Observation;

use super::areas::GateAreas;
use crate::rate::{Basis, RainMethod, RainSweep};

/// The sample has about this many gates, or all if there are fewer. That keeps the shares within a
/// few percent of those of all gates. The number is hyeto's own choice.
const SAMPLED_GATES: usize = 6000;

/// A correction of Zh.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// For the rain between the radar and the gate.
    Attenuation,
    /// For the part of the beam that an obstacle stops.
    Blockage,
    /// For the vertical profile.
    Profile,
}

impl Correction {
    /// Every correction, in the order in which they are made.
    pub const ALL: [Self; 3] = [Self::Attenuation, Self::Blockage, Self::Profile];

    /// Gives the word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attenuation => "attenuation",
            Self::Blockage => "blockage",
            Self::Profile => "profile",
        }
    }

    /// Gives the decibels that it added at each gate. The list is empty if it was made nowhere.
    pub fn added_db(self, additions: &Additions) -> &[f32] {
        match self {
            Self::Attenuation => &additions.attenuation,
            Self::Blockage => &additions.blockage,
            Self::Profile => &additions.profile,
        }
    }
}

/// The flow that a correction added at some gates, and took at others. Neither is negative.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Shift {
    /// What it added.
    pub added: f64,
    /// What it took.
    pub taken: f64,
}

/// Some of the gates with rain. It lists those of them whose rain may depend on Zh.
#[derive(Default)]
struct Sample {
    /// The flow of all of them, listed or not.
    flow: f64,
    /// Each one's index in the whole sweep.
    gate_indices: Vec<usize>,
    /// Each one's area.
    areas_km2: Vec<f64>,
    /// Each one's moments, with the corrections that have not been undone yet.
    observations: Vec<Observation>,
}

/// Finds what each correction added to and took from `direct_flow`, which is the flow of the gates
/// whose own echo is rain. That rain came from `method`, and was multiplied by `factor`.
pub(super) fn find_shifts(
    rain: &RainSweep,
    areas: &GateAreas,
    method: &RainMethod,
    factor: f64,
    direct_flow: f64,
) -> [Shift; Correction::ALL.len()] {
    let mut shifts = [Shift::default(); Correction::ALL.len()];
    let mut sample = Sample::of(rain, areas);
    if sample.flow <= 0.0 {
        return shifts;
    }
    let scale = factor * direct_flow / sample.flow;
    let mut flows_with = sample.flows(method);
    for correction in Correction::ALL.into_iter().rev() {
        let added_db = correction.added_db(&rain.processed.added_db);
        if added_db.is_empty() {
            continue;
        }
        sample.take_off(added_db);
        let flows_without = sample.flows(method);
        let shift = &mut shifts[correction as usize];
        for (with, without) in flows_with.iter().zip(&flows_without) {
            shift.added += scale * (with - without).max(0.0);
            shift.taken += scale * (without - with).max(0.0);
        }
        flows_with = flows_without;
    }
    shifts
}

impl Sample {
    /// Takes gates at even steps through those whose own echo is rain.
    fn of(rain: &RainSweep, areas: &GateAreas) -> Self {
        let processed = &rain.processed;
        let is_rain = |echo: &&Echo| **echo == Echo::Rain;
        let rain_gates = processed.echoes.iter().filter(is_rain).count();
        let step = rain_gates.div_ceil(SAMPLED_GATES).max(1);
        let gates = processed.sweep.header.gates;
        let mut sample = Self::default();
        for gate_index in (0..processed.echoes.len()).step_by(step_across(step, gates)) {
            let Some(km2_per_radian) = areas.km2_per_radian.get(gate_index % gates) else {
                continue;
            };
            if processed.echoes[gate_index] == Echo::Rain && rain.bases[gate_index].is_wet() {
                let area_km2 = areas.ray_radians[gate_index / gates] * km2_per_radian;
                sample.add(rain, gate_index, area_km2);
            }
        }
        sample
    }

    /// Adds a gate. The law of specific attenuation gives the same rain whatever is added to Zh.
    fn add(&mut self, rain: &RainSweep, gate_index: usize, area_km2: f64) {
        self.flow += area_km2 * f64::from(rain.rates_mm_h[gate_index]);
        if rain.bases[gate_index] != Basis::Attenuation {
            self.gate_indices.push(gate_index);
            self.areas_km2.push(area_km2);
            self.observations
                .push(rain.processed.observation(gate_index));
        }
    }

    /// Gives each gate's area times the rain of its moments.
    fn flows(&self, method: &RainMethod) -> Vec<f64> {
        let rates = method.rates_mm_h(&self.observations);
        let with_areas = rates.iter().zip(&self.areas_km2);
        with_areas.map(|(rate, area)| rate * area).collect()
    }

    /// Takes a correction off each gate's Zh.
    fn take_off(&mut self, added_db: &[f32]) {
        for (observation, &gate_index) in self.observations.iter_mut().zip(&self.gate_indices) {
            let added = f64::from(added_db[gate_index]);
            if added.is_finite() {
                observation.zh_dbz = observation.zh_dbz.map(|zh| zh - added);
            }
        }
    }
}

/// Finds the first step from `least` on that shares no factor with the number of gates in a ray.
/// With any other, the sample would fall on the same few ranges in every ray.
fn step_across(least: usize, gates: usize) -> usize {
    let shares_factor = |step: usize| {
        (2..=step).any(|factor| step.is_multiple_of(factor) && gates.is_multiple_of(factor))
    };
    let mut step = least;
    while shares_factor(step) {
        step += 1;
    }
    step
}
