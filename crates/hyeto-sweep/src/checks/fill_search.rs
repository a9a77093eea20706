//! Telling a fill value from a measurement.
//!
//! A measurement has noise, so it is about as common as the values next to it, and it does not last
//! for a dozen gates. A value that is far more common than its neighbours, or that alone lasts so
//! long, is a fill. Three things look alike and are not:
//!
//! - In coarse steps of a few decibels, the neighbouring values are as common and last as long.
//! - A clipped top is the highest value, and the gates around it lead up to it.
//! - A simulated or smoothed field has no noise, so any of its values may last.
//!
//! A run is a row of gates along a ray that all have one value.

use std::ops::RangeInclusive;

use super::inspection::Inspection;
use super::sample::{STRETCH_GATES, Sample, Stretches};
use crate::gates::NO_ECHO_CODE_DBZ;
use crate::quantity::Quantity;

/// A fill is this many times as common as the values next to it.
const LEAST_EXCESS: usize = 8;
/// It is compared with this many values on either side.
const NEIGHBOURS: usize = 3;
/// A value must be this often in the sample, and be a hundredth of it, to stand out there.
const FEWEST_REPEATS: usize = 16;
/// A value must fill this many stretches to stand out by lasting.
const FEWEST_LEVEL_STRETCHES: usize = 5;
/// A field with fewer different values than this is too coarse to show a fill among them.
const FEWEST_LEVELS: usize = 12;
/// A value is in keeping with a gate beside it if they differ by at most this many usual steps.
const MOST_STEPS: f32 = 4.0;
/// A run of this many gates is a fill, even if its value is in keeping with those beside it.
const LONG_RUN_GATES: usize = 6;
/// Any number as large as this is a fill value, once the moment is in its proper unit.
pub(super) const LEAST_HUGE_VALUE: f32 = 999.0;
/// No weather gives a patch of Zh outside these values, with or without noise.
pub(super) const WEATHER_DBZ: RangeInclusive<f32> = NO_ECHO_CODE_DBZ + 0.6..=75.0;
/// No radar measures one Zh outside these values for a dozen gates.
const POSSIBLE_DBZ: RangeInclusive<f32> = -50.0..=78.0;
/// Scattered echoes that differ this much from the even Zh around them show it to be a fill.
const LEAST_JUMP_DB: f32 = 8.0;
/// A phase that is this far beyond all the others of its sweep is a fill.
const LEAST_LEAP_DEG: f32 = 90.0;
/// The Zh that a wide and even rain can have.
const EVEN_RAIN_DBZ: RangeInclusive<f32> = 10.0..=55.0;
/// A correlation within this share of the highest is that of rain, which is often level.
const LEVEL_CORRELATION: f32 = 0.95;
/// The rest of the values reach an end of the scale if they come within this share of their range.
const END_SHARE: f32 = 0.1;

/// A field with the sample by which its fills are found.
pub(super) struct Search<'a> {
    /// The field.
    field: &'a [f32],
    /// The number of gates in a ray.
    gates: usize,
    /// The stretches that are sampled.
    stretches: &'a Stretches,
    /// Their values.
    sample: Sample,
    /// The value of each stretch that has one value throughout.
    level_stretches: Sample,
}

/// What a field is like apart from one value.
struct Rest {
    /// Whether it has the noise of a measurement, and fine steps.
    is_measured: bool,
    /// Whether it has fine steps.
    is_fine: bool,
    /// The value that a quarter of it lies below.
    lower_quartile: f32,
    /// The most by which a gate differs from the next, as a rule.
    tolerance: f32,
}

/// What a value is that stands out.
pub(super) enum Verdict {
    /// A measurement like any other.
    Measurement,
    /// The top of the scale, which stands for all higher values.
    ClippedTop,
    /// A fill, except at gates that are within `tolerance` of a measurement beside them.
    Fill { tolerance: f32 },
}

impl<'a> Search<'a> {
    /// Samples a quantity, and finds its level stretches among those that begin at a gate which
    /// `matters`.
    pub fn new(
        inspection: &'a Inspection<'_>,
        quantity: Quantity,
        stretches: &'a Stretches,
        matters: impl Fn(usize) -> bool,
    ) -> Self {
        let field = inspection.values(quantity);
        let gates = inspection.sweep().header.gates;
        let mut level_values = Vec::new();
        for (ray_index, ray) in field.chunks_exact(gates).enumerate() {
            for (index, stretch) in ray.chunks_exact(STRETCH_GATES).enumerate() {
                let first = stretch[0];
                if first.is_finite()
                    && stretch.iter().rev().all(|&value| value == first)
                    && matters(ray_index * gates + index * STRETCH_GATES)
                {
                    level_values.push(first);
                }
            }
        }
        Self {
            field,
            gates,
            stretches,
            sample: stretches.sample(field),
            level_stretches: Sample::of(level_values.into_iter()),
        }
    }

    /// Lists the values that are far more common than their neighbours, or last far more often.
    pub fn outstanding_values(&self) -> Vec<f32> {
        let fewest_repeats = FEWEST_REPEATS.max(self.sample.count() / 100);
        let mut values = self.outstanding_among(&self.sample, fewest_repeats);
        for value in self.outstanding_among(&self.level_stretches, FEWEST_LEVEL_STRETCHES) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    /// Lists the outstanding values of a Zh, and any that lasts even once where no weather is.
    pub fn suspect_dbz(&self) -> Vec<f32> {
        let mut values = self.outstanding_values();
        for level in self.level_stretches.levels() {
            if !POSSIBLE_DBZ.contains(&level[0]) && !values.contains(&level[0]) {
                values.push(level[0]);
            }
        }
        values.extend(self.lone_lowest_dbz().filter(|dbz| !values.contains(dbz)));
        values.extend(self.level_core_dbz().filter(|dbz| !values.contains(dbz)));
        values
    }

    /// Gives the first Zh that lasts for a whole stretch, anywhere, and is too high for even rain.
    /// A few gates of such a fill would give much rain, so one run is enough.
    fn level_core_dbz(&self) -> Option<f32> {
        let is_level_core = |stretch: &&[f32]| {
            stretch[0] > *EVEN_RAIN_DBZ.end() && stretch.iter().all(|&dbz| dbz == stretch[0])
        };
        Some(self.field.windows(STRETCH_GATES).find(is_level_core)?[0])
    }

    /// Gives the lowest Zh, if it is too low to be measured and far under all others. Such a fill
    /// needs no long run, which a few long gates cannot make.
    fn lone_lowest_dbz(&self) -> Option<f32> {
        let lowest_above = |floor_dbz: f32| {
            let higher = self.field.iter().copied().filter(|&dbz| dbz > floor_dbz);
            higher.fold(f32::INFINITY, f32::min)
        };
        let is_too_low = |&dbz: &f32| (dbz < *POSSIBLE_DBZ.start()) & (dbz > f32::NEG_INFINITY);
        if self.field.iter().filter(|dbz| is_too_low(dbz)).count() < LONG_RUN_GATES {
            return None;
        }
        let lowest_dbz = lowest_above(f32::NEG_INFINITY);
        (lowest_above(lowest_dbz) > lowest_dbz + LEAST_JUMP_DB).then_some(lowest_dbz)
    }

    /// Lists the values that occur at least `fewest` times among `counted`, and far more often than
    /// the values next to them.
    fn outstanding_among(&self, counted: &Sample, fewest: usize) -> Vec<f32> {
        let levels: Vec<f32> = self.sample.levels().map(|level| level[0]).collect();
        let mut outstanding = Vec::new();
        for level in counted.levels().filter(|level| level.len() >= fewest) {
            let value = level[0];
            let below = levels.iter().rev().filter(|&&other| other < value);
            let above = levels.iter().filter(|&&other| other > value);
            let neighbours = below.take(NEIGHBOURS).chain(above.take(NEIGHBOURS));
            let mut counts: Vec<usize> = neighbours.map(|&other| counted.count_of(other)).collect();
            counts.sort_unstable();
            // The most common neighbour is passed over, since it may be a second fill.
            counts.pop();
            if level.len() >= LEAST_EXCESS * counts.pop().unwrap_or(0) {
                outstanding.push(value);
            }
        }
        outstanding
    }

    /// Describes the field as it would be without a value.
    fn without(&self, value: f32) -> Rest {
        let cleared = |&other: &f32| if other == value { f32::NAN } else { other };
        let field: Vec<f32> = self.field.iter().map(cleared).collect();
        let stretches = Stretches::with_values(&field, self.gates);
        let sample = stretches.sample(&field);
        let is_fine = sample.levels().count() >= FEWEST_LEVELS;
        Rest {
            is_measured: is_fine && stretches.is_noisy(&field),
            is_fine,
            lower_quartile: sample.quantile(0.25),
            tolerance: MOST_STEPS * stretches.usual_step(&field).unwrap_or(0.0),
        }
    }

    /// Decides what an outstanding value of Zh is.
    pub fn judge_zh(&self, dbz: f32) -> Verdict {
        let covers_most = 2 * self.level_stretches.count_of(dbz) * STRETCH_GATES > self.field.len();
        if !WEATHER_DBZ.contains(&dbz) || (covers_most && dbz > *EVEN_RAIN_DBZ.end()) {
            return Verdict::Fill { tolerance: 0.0 };
        }
        let rest = self.without(dbz);
        // Even rain may have a few targets in it. The echo around a fill would fade below it.
        let is_even_rain = EVEN_RAIN_DBZ.contains(&dbz)
            && 5 * self.sample.count_of(dbz) > 4 * self.sample.count()
            && rest.lower_quartile > dbz - 5.0;
        let tolerance = rest.tolerance;
        // In dry weather, the echo may be too scattered to show its noise.
        let surrounds_specks =
            covers_most && rest.is_fine && (dbz - self.usual_neighbour(dbz)).abs() > LEAST_JUMP_DB;
        if !(rest.is_measured || surrounds_specks) || is_even_rain {
            Verdict::Measurement
        } else if dbz >= self.sample.quantile(1.0) && dbz - self.usual_neighbour(dbz) <= tolerance {
            Verdict::ClippedTop
        } else if dbz <= self.sample.quantile(0.0) {
            Verdict::Fill { tolerance: 0.0 }
        } else {
            Verdict::Fill { tolerance }
        }
    }

    /// Gives the median of the gates that lie beside a value along the sampled stretches. It is NaN
    /// if there are none.
    fn usual_neighbour(&self, value: f32) -> f32 {
        let pairs = self
            .stretches
            .of(self.field)
            .flat_map(|stretch| stretch.windows(2));
        let edges = pairs.filter(|pair| (pair[0] == value) != (pair[1] == value));
        Sample::of(edges.flatten().copied().filter(|&other| other != value)).quantile(0.5)
    }

    /// Decides what an outstanding value of a moment other than Zh is.
    pub fn judge(&self, quantity: Quantity, value: f32) -> Verdict {
        let values = self.stretches.of(self.field).flatten();
        let rest = Sample::of(values.copied().filter(|&other| other != value));
        let top = rest.quantile(0.99);
        if value.abs() >= LEAST_HUGE_VALUE && !(rest.quantile(0.01)..=top).contains(&value) {
            return Verdict::Fill { tolerance: 0.0 };
        }
        let is_natural = match quantity {
            Quantity::RhoHv => (LEVEL_CORRELATION * top..=top / LEVEL_CORRELATION).contains(&value),
            // Processors write a Kdp of zero where the rain is too light to give one.
            Quantity::Kdp => value == 0.0,
            _ => false,
        };
        if is_natural || self.is_limit_of_noise(quantity, value, &rest) {
            return Verdict::Measurement;
        }
        let others = self.without(value);
        let tolerance = others.tolerance;
        // Some radars store a smoothed phase, which has no noise. It still cannot leap.
        let beyond = (rest.quantile(0.0) - value).max(value - rest.quantile(1.0));
        let leaps = quantity == Quantity::PhiDp && others.is_fine && beyond > LEAST_LEAP_DEG;
        if others.is_measured || leaps {
            Verdict::Fill { tolerance }
        } else {
            Verdict::Measurement
        }
    }

    /// Tells whether a value is an end of the field's scale, at which its noise piles up. The `rest`
    /// of the values then reach almost to it, and it does not last.
    fn is_limit_of_noise(&self, quantity: Quantity, value: f32, rest: &Sample) -> bool {
        let lowest = rest.quantile(0.0);
        let highest = rest.quantile(1.0);
        let beyond = (lowest - value).max(value - highest);
        let is_end = (0.0..=END_SHARE * (highest - lowest)).contains(&beyond);
        let neighbour = self.usual_neighbour(value);
        let is_among_outliers = !(rest.quantile(0.25)..=rest.quantile(0.75)).contains(&neighbour);
        let lasts = self.level_stretches.count_of(value) >= FEWEST_LEVEL_STRETCHES;
        let is_rare = self.sample.count_of(value) < rest.count() / 50;
        // The Zdr of insects often jumps beyond the end of its scale.
        is_end && !lasts && (is_among_outliers || is_rare || quantity == Quantity::Zdr)
    }

    /// Tells for each gate whether it holds this fill. A short run within `tolerance` of a gate
    /// beside it is a measurement that happens to have the same value.
    pub fn mark(&self, value: f32, tolerance: f32) -> Vec<bool> {
        let mut is_fill = vec![false; self.field.len()];
        let rays = self.field.chunks_exact(self.gates);
        for (ray, marks) in rays.zip(is_fill.chunks_exact_mut(self.gates)) {
            let is_near = |gate: usize| {
                ray.get(gate)
                    .is_some_and(|other| (other - value).abs() <= tolerance)
            };
            let mut start = 0;
            for run in ray.chunk_by(|a, b| a == b) {
                let end = start + run.len();
                if run[0] == value {
                    let is_in_keeping = (start > 0 && is_near(start - 1)) || is_near(end);
                    marks[start..end].fill(run.len() >= LONG_RUN_GATES || !is_in_keeping);
                }
                start = end;
            }
        }
        is_fill
    }
}
