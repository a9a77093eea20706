//! Kdp, from the slope of the unfolded and smooth phase.
//!
//! The phase Φ in degrees gathers on the way out and on the way back, so in deg/km
//!
//! ```text
//! Kdp = (1/2) dΦ/dr
//! ```
//!
//! Each stretch of rain along a ray is unfolded, and then smoothed by penalised least squares
//! (Whittaker, 1923; Eilers, 2003): the smooth curve f minimises the weighted sum of (Φ - f)², plus
//! λ times the sum of its squared second differences. For gates of Δr km and a phase with a noise
//! of σ degrees:
//!
//! ```text
//! length scale    L = 2.2 km up to 20 dBZ, falling evenly to 0.8 km from 45 dBZ
//! widening        k = (σ² Δr)^(1/6), kept between 1 and 1.65
//! stiffness       λ = (k L / Δr)⁴, and at least 1
//! ```
//!
//! This smooths about as much as fitting a straight line in a moving window of length 5 k L. The
//! fit is made twice, and the second gives less weight to the gates that lie far from the first. A
//! stretch under 1.5 km long gets no Kdp. The lengths and thresholds are hyeto's own.
//!
//! In the code, Δr is `gate_km`, σ is `noise_deg`, L is `scale_km` and k is `widening`. A stretch
//! is a run of gates of rain with no long gap. A file stores the phase folded into a period of 180
//! or 360 degrees, and to unfold it is to remove the jumps that this causes.

use hyeto_sweep::{Field, median, median_of_five};

use crate::attenuation::{ABRUPT_END_DBZ, most_kdp};
use crate::phase::{Folding, PhaseSign, STARTING_GATES};
use crate::ray::{MeasuredRay, WorkedRay, holds_core};
use crate::smoothing::{Point, smooth};

/// A longer gap in the rain than this ends a stretch.
const LONGEST_GAP_KM: f64 = 1.5;
/// A hole in rain may be this long. Even heavy rain adds under half a period across it.
const LONGEST_HOLE_KM: f64 = 4.0;
/// A shorter stretch than this shows no slope.
const SHORTEST_STRETCH_KM: f64 = 1.5;
/// A stretch also needs at least this many gates, however long each gate is.
const FEWEST_STRETCH_GATES: f64 = 4.0;
/// To unfold a gate's phase, it is brought near the median of this many gates before it.
const UNFOLDING_GATES: usize = 5;
/// Up to this reflectivity, Kdp is small and needs the most smoothing.
const LIGHT_RAIN_DBZ: f64 = 20.0;
/// The smoother's length scale in such light rain.
const LIGHT_RAIN_SCALE_KM: f64 = 2.2;
/// From this reflectivity up, Kdp stands clear of the noise and changes quickly.
const HEAVY_RAIN_DBZ: f64 = 45.0;
/// The smoother's length scale in such heavy rain.
const HEAVY_RAIN_SCALE_KM: f64 = 0.8;
/// The upper limit on σ² Δr. At this limit the widening k is 1.65.
const HIGHEST_NOISINESS: f64 = 20.0;
/// Multiplying the mean absolute second difference of white noise by this, √(π / 12), gives the
/// noise's standard deviation.
const DEVIATION_PER_SECOND_DIFFERENCE: f64 = 0.512;
/// Under this correlation a gate's phase is noisy.
const NOISY_RHOHV: f32 = 0.9;
/// The weight in the fit of a gate with a noisy phase. Other gates have a weight of 1.
const NOISY_WEIGHT: f64 = 0.3;
/// A gate that lies this many times σ from the first fit has half its weight in the second fit.
const OUTLYING_DEVIATIONS: f64 = 4.0;
/// The distance that halves a gate's weight is never less than this, however small σ is.
const LEAST_OUTLYING_DEG: f64 = 8.0;
/// When a file's own Kdp is added up to a phase, it is interpolated across gaps up to this long.
/// The screening often leaves such a gap at the edge of a storm's core.
const LONGEST_BRIDGED_KM: f32 = 1.5;
/// Rain of this Zh at the first usable gates is taken to go on towards the radar, wherever the gates
/// before them do not show otherwise. Lighter rain adds too little phase to matter.
const LEADING_RAIN_DBZ: f32 = 35.0;
/// A gate with less Zh than this shows that such rain does not go on.
const LEADING_END_DBZ: f32 = 20.0;
/// The rain is taken to go on for no more than this.
const LONGEST_LEAD_KM: f64 = 5.0;
/// Its Zh and Kdp are taken over this length of the first usable gates.
const OPENING_KM: f64 = 2.0;
/// Within this range many radars record nothing, so the lack of an echo shows nothing.
const BLIND_KM: f64 = 2.5;

/// What is needed to turn the phase of a sweep's rays into Kdp.
#[derive(Clone, Copy)]
pub(crate) struct KdpFinder {
    /// How the file folds its phase.
    pub folding: Folding,
    /// A first guess at the system phase, which is the constant that the radar itself adds. It is
    /// subtracted from every phase.
    pub system_guess_deg: f32,
    /// Which way the phase changes through rain.
    pub sign: PhaseSign,
    /// The distance from one gate to the next.
    pub gate_km: f64,
    /// The range of the first gate's centre.
    pub first_gate_km: f64,
    /// The loss of Zh for a degree of phase. The smoothing length follows Zh with this loss added
    /// back, so that attenuated heavy rain is not smoothed like light rain.
    pub zh_db_per_deg: f64,
}

impl KdpFinder {
    /// Fills in the ray's phase and Kdp along each stretch of rain.
    ///
    /// Returns the phase at which the rain of the first long stretch begins, if there is one. A
    /// stretch is long if it has at least `STARTING_GATES` gates.
    pub fn fill(self, ray: &mut WorkedRay<'_>) -> Option<f32> {
        let measured = ray.measured.phase?;
        let usable: Vec<usize> = (0..ray.is_rain.len())
            .filter(|&gate| ray.has_usable_phase[gate] && measured[gate].is_finite())
            .collect();
        let mut start_deg = None;
        // Where the last long stretch ended, and with what phase. The next stretch is unfolded to
        // continue from there. The phase of a short stretch is too uncertain for that.
        let mut known_gate = 0;
        let mut known_deg = 0.0;
        for gates in self.stretches(&usable, ray.measured.zh) {
            let first_gate = gates[0];
            let expected_deg =
                known_deg + self.expected_rise(&ray.measured.zh[known_gate..first_gate]);
            let unfolded = self.unfold(measured, gates, expected_deg);
            let curve = self.fit(ray.measured, gates, &unfolded);
            self.store(
                &curve,
                &mut ray.phase[first_gate..],
                &mut ray.kdp[first_gate..],
            );
            if gates.len() >= STARTING_GATES {
                known_gate = gates[gates.len() - 1];
                known_deg = curve[curve.len() - 1] as f32;
                if start_deg.is_none() {
                    let lead_deg = self.rise_before(ray.measured.zh, first_gate, &curve);
                    start_deg = Some((curve[0] - lead_deg) as f32);
                }
            }
        }
        start_deg
    }

    /// Gives the degrees that heavy rain added before the first gate of a stretch, whose smooth phase
    /// is `curve`.
    ///
    /// The gates nearest to a radar are seldom usable. If the stretch opens in heavy rain, its
    /// opening slope is continued back over the way on which that rain may go on.
    fn rise_before(self, zh: &[f32], first_gate: usize, curve: &[f64]) -> f64 {
        let steps = ((OPENING_KM / self.gate_km).ceil() as usize).min(curve.len() - 1);
        let mut opening_zh = zh[first_gate..=first_gate + steps].to_vec();
        opening_zh.retain(|dbz| dbz.is_finite());
        let Some(opening_dbz) = median(&mut opening_zh).filter(|&dbz| dbz >= LEADING_RAIN_DBZ)
        else {
            return 0.0;
        };
        let range_km = |gate: usize| self.first_gate_km + gate as f64 * self.gate_km;
        let shows_no_rain = |&gate: &usize| {
            let is_blanked = zh[gate] == Field::NO_ECHO && range_km(gate) < BLIND_KM;
            zh[gate] < LEADING_END_DBZ && !is_blanked
        };
        let rain_from_km = match (0..first_gate).rfind(shows_no_rain) {
            Some(gate) => range_km(gate + 1),
            None => 0.0,
        };
        let lead_km = (range_km(first_gate) - rain_from_km).clamp(0.0, LONGEST_LEAD_KM);
        let opening_kdp = (curve[steps] - curve[0]) / (2.0 * self.gate_km * steps as f64);
        2.0 * lead_km * opening_kdp.clamp(0.0, f64::from(most_kdp(opening_dbz)))
    }

    /// Divides the usable gates at the long gaps, and lists the stretches that can show a slope.
    /// A hole that the radar's filter has cut into rain does not divide it, since the phase goes on.
    fn stretches<'a>(
        self,
        usable: &'a [usize],
        zh: &'a [f32],
    ) -> impl Iterator<Item = &'a [usize]> {
        let longest_hole = (LONGEST_HOLE_KM / self.gate_km) as usize;
        let is_hole = move |last: usize, next: usize| {
            let gap = &zh[last + 1..next];
            gap.len() <= longest_hole
                && zh[last].min(zh[next]) >= ABRUPT_END_DBZ
                && !gap.iter().any(|dbz| dbz.is_finite())
        };
        let longest_gap = (LONGEST_GAP_KM / self.gate_km) as usize;
        let fewest_gates = (SHORTEST_STRETCH_KM / self.gate_km).max(FEWEST_STRETCH_GATES) as usize;
        usable
            .chunk_by(move |&gate, &next| next - gate - 1 <= longest_gap || is_hole(gate, next))
            .filter(move |gates| gates.len() >= fewest_gates)
    }

    /// Gives the degrees by which the phase is expected to rise across a gap with this Zh.
    ///
    /// That is 0 unless the gap holds the core of a storm, across which the phase can have risen
    /// far. The next stretch is put within half a period of the expected phase. So expecting a
    /// third of a period allows anything from a fall of 1/6 of a period to a rise of 5/6.
    fn expected_rise(self, zh_in_gap: &[f32]) -> f32 {
        if holds_core(zh_in_gap, self.gate_km) {
            self.folding.period_deg / 3.0
        } else {
            0.0
        }
    }

    /// Gives the unfolded phase at the gates of a stretch. The guess at the system phase is
    /// subtracted, and the sign is set so that the phase rises through rain.
    ///
    /// Whole periods are added or subtracted, so that the stretch begins within half a period of
    /// `expected_deg`. Each later value is brought within half a period of the median of the five
    /// before it. The median keeps one wild value from shifting all that follow.
    fn unfold(self, measured: &[f32], gates: &[usize], expected_deg: f32) -> Vec<f32> {
        let sign = self.sign.factor();
        let mut phases: Vec<f32> = gates
            .iter()
            .map(|&gate| sign * (measured[gate] - self.system_guess_deg))
            .collect();
        let opening = &phases[..phases.len().min(UNFOLDING_GATES)];
        let first = self
            .folding
            .circular_median(opening)
            .unwrap_or(expected_deg);
        let mut recent = [expected_deg + self.folding.wrap(first - expected_deg); UNFOLDING_GATES];
        for (index, phase) in phases.iter_mut().enumerate() {
            let recent_median = median_of_five(recent);
            *phase = recent_median + self.folding.wrap(*phase - recent_median);
            recent[index % UNFOLDING_GATES] = *phase;
        }
        phases
    }

    /// Gives the smooth phase at every gate from a stretch's first to its last, gaps included.
    fn fit(self, ray: MeasuredRay<'_>, gates: &[usize], unfolded: &[f32]) -> Vec<f64> {
        let noise_deg = estimate_noise_deg(unfolded);
        let mut points = self.make_points(ray, gates, unfolded, noise_deg);
        let first_fit = smooth(&points);
        let outlying_deg = (OUTLYING_DEVIATIONS * noise_deg).max(LEAST_OUTLYING_DEG);
        for (point, fitted) in points.iter_mut().zip(first_fit) {
            point.weight /= 1.0 + ((point.value - fitted) / outlying_deg).powi(2);
        }
        smooth(&points)
    }

    /// Gives each gate from a stretch's first to its last a weight and a stiffness.
    fn make_points(
        self,
        ray: MeasuredRay<'_>,
        gates: &[usize],
        unfolded: &[f32],
        noise_deg: f64,
    ) -> Vec<Point> {
        let noisiness = noise_deg * noise_deg * self.gate_km;
        let widening = noisiness.clamp(1.0, HIGHEST_NOISINESS).powf(1.0 / 6.0);
        let gap = Point {
            value: 0.0,
            weight: 0.0,
            stiffness: self.stiffness(LIGHT_RAIN_DBZ, widening),
        };
        let first_gate = gates[0];
        let mut points = vec![gap; gates[gates.len() - 1] + 1 - first_gate];
        for (&gate, &phase) in gates.iter().zip(unfolded) {
            let is_noisy = ray.rhohv_at(gate).is_some_and(|rhohv| rhohv < NOISY_RHOHV);
            let loss_db = self.zh_db_per_deg * f64::from(phase.max(0.0));
            points[gate - first_gate] = Point {
                value: f64::from(phase),
                weight: if is_noisy { NOISY_WEIGHT } else { 1.0 },
                stiffness: self.stiffness(f64::from(ray.zh[gate]) + loss_db, widening),
            };
        }
        points
    }

    /// Gives the stiffness λ at a reflectivity.
    #[inline]
    fn stiffness(self, zh_dbz: f64, widening: f64) -> f64 {
        let heaviness = (zh_dbz - LIGHT_RAIN_DBZ) / (HEAVY_RAIN_DBZ - LIGHT_RAIN_DBZ);
        let scale_km = LIGHT_RAIN_SCALE_KM
            + heaviness.clamp(0.0, 1.0) * (HEAVY_RAIN_SCALE_KM - LIGHT_RAIN_SCALE_KM);
        (widening * scale_km / self.gate_km).max(1.0).powi(4)
    }

    /// Writes a smooth curve to the start of `phase`, and half its slope to the start of `kdp`. The
    /// slope is taken between a gate's two neighbours, or at either end between the gate and its
    /// only neighbour.
    fn store(self, curve: &[f64], phase: &mut [f32], kdp: &mut [f32]) {
        for gate in 0..curve.len() {
            let before = gate.saturating_sub(1);
            let after = (gate + 1).min(curve.len() - 1);
            let two_way_km = 2.0 * self.gate_km * (after - before) as f64;
            phase[gate] = curve[gate] as f32;
            kdp[gate] = ((curve[after] - curve[before]) / two_way_km) as f32;
        }
    }
}

/// Estimates the standard deviation of the noise in three or more phases, from their second
/// differences. Those are free of the slope that the rain gives.
fn estimate_noise_deg(phases: &[f32]) -> f64 {
    let second_differences = phases
        .windows(3)
        .map(|three| f64::from(three[0] - 2.0 * three[1] + three[2]).abs());
    DEVIATION_PER_SECOND_DIFFERENCE * second_differences.sum::<f64>() / (phases.len() - 2) as f64
}

/// Takes the file's own Kdp, and adds it up to a phase by the trapezoidal rule: Φ = 2 ∫ Kdp dr.
///
/// This is for a file that has no phase, since the correction for attenuation needs one.
pub(crate) fn integrate_own_kdp(ray: &mut WorkedRay<'_>, gate_km: f32) {
    let Some(own_kdp) = ray.measured.kdp else {
        return;
    };
    let mut phase_deg = 0.0;
    let mut last_gate: Option<usize> = None;
    for (gate, &kdp) in own_kdp.iter().enumerate() {
        if !(ray.has_usable_phase[gate] && kdp.is_finite()) {
            continue;
        }
        // This sum, times the length of a gate, is the rise of the phase since the last gate. The 2
        // of the two-way path cancels the 1/2 of the trapezoidal rule.
        let two_way_kdp_sum = match last_gate {
            Some(last) if (gate - last - 1) as f32 * gate_km <= LONGEST_BRIDGED_KM => {
                (gate - last) as f32 * (own_kdp[last] + kdp)
            }
            // The rain begins here, so the way to the gate's centre and back is one gate long.
            _ => kdp,
        };
        phase_deg += gate_km * two_way_kdp_sum;
        ray.phase[gate] = phase_deg;
        ray.kdp[gate] = kdp;
        last_gate = Some(gate);
    }
}
