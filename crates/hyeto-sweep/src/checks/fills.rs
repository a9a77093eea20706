//! Finding fill values that a file does not declare.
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

use super::fading::settle_fill;
use super::fault::{FillMeaning, MomentFault};
use super::inspection::Inspection;
use super::sample::{STRETCH_GATES, Sample, Stretches};
use crate::gates::NO_ECHO_CODE_DBZ;
use crate::quantity::Quantity;

/// A fill is this many times as common as any of the two values on either side of it.
const LEAST_EXCESS: usize = 8;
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
const LEAST_HUGE_VALUE: f32 = 999.0;
/// No weather gives a patch of Zh outside these values, with or without noise.
const WEATHER_DBZ: RangeInclusive<f32> = NO_ECHO_CODE_DBZ + 0.6..=75.0;
/// The Zh that a wide and even rain can have.
const EVEN_RAIN_DBZ: RangeInclusive<f32> = 10.0..=55.0;
/// A top of Zh from here up takes nothing from the rain, which is capped for hail.
const HARMLESS_TOP_DBZ: f32 = 53.0;
/// The other moments matter only from this Zh up.
const LEAST_ECHO_DBZ: f32 = 10.0;
/// A correlation within this share of the highest is that of rain, which is often level.
const LEVEL_CORRELATION: f32 = 0.95;
/// The rest of the values reach an end of the scale if they come within this share of their range.
const END_SHARE: f32 = 0.1;

/// A field with the sample by which its fills are found.
struct Search<'a> {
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

/// Replaces the fills of Zh by no echo or no data. Tells whether any was taken as no echo.
pub(super) fn check_zh(inspection: &mut Inspection<'_>) -> bool {
    let mut has_no_echo_fill = false;
    for quantity in [Quantity::Zh, Quantity::UnfilteredZh] {
        let stretches = inspection.stretches_of(quantity);
        let search = Search::new(inspection, quantity, &stretches, |_| true);
        let mut fills = Vec::new();
        let mut clipped_top = None;
        for value in search.outstanding_values() {
            if !WEATHER_DBZ.contains(&value) {
                fills.push((value, search.mark(value, 0.0)));
            } else if quantity != Quantity::Zh && !inspection.has_fill_in_zh(value) {
                // Clutter can be level, and the unfiltered Zh is there to show it.
                continue;
            } else if !search.has_noise_beside(value) || search.is_even_rain(value) {
                continue;
            } else if search.is_clipped_top(value) {
                clipped_top = Some(value);
            } else {
                fills.push((value, search.mark(value, search.tolerance(value))));
            }
        }
        if let Some(top_dbz) = clipped_top
            && top_dbz < HARMLESS_TOP_DBZ
            && quantity == Quantity::Zh
        {
            inspection.faults.push(MomentFault::Clipped { top_dbz });
        }
        // All are cleared first, so that none is taken for an echo beside another.
        for (_, is_fill) in &fills {
            clear(inspection.values_mut(quantity), is_fill);
        }
        clear_huge_values(inspection, quantity);
        for (value, is_fill) in fills {
            let meaning = settle_fill(inspection.sweep_mut(), quantity, value, &is_fill);
            if quantity == Quantity::Zh {
                has_no_echo_fill |= meaning == FillMeaning::NoEcho;
                inspection.faults.push(MomentFault::Fill {
                    quantity,
                    value,
                    meaning,
                });
            }
        }
    }
    has_no_echo_fill
}

/// Replaces the fills of the other moments by no data, if they occur within echo.
pub(super) fn check_other_moments(inspection: &mut Inspection<'_>) {
    let gates = inspection.sweep().header.gates;
    let has_echo = |stretch: &[f32]| stretch[stretch.len() / 2] >= LEAST_ECHO_DBZ;
    let stretches = Stretches::pick(inspection.values(Quantity::Zh), gates, has_echo);
    for quantity in [
        Quantity::Zdr,
        Quantity::PhiDp,
        Quantity::RhoHv,
        Quantity::Kdp,
    ] {
        if !inspection.has(quantity)
            || (quantity == Quantity::Kdp && inspection.sweep().has_phase())
        {
            continue;
        }
        let zh = inspection.values(Quantity::Zh);
        let search = Search::new(inspection, quantity, &stretches, |index| {
            zh[index] >= LEAST_ECHO_DBZ
        });
        let mut fills = Vec::new();
        for value in search.outstanding_values() {
            if search.is_fill_of(quantity, value) {
                fills.push((value, search.mark(value, search.tolerance(value))));
            }
        }
        for (value, is_fill) in fills {
            clear(inspection.values_mut(quantity), &is_fill);
            let meaning = FillMeaning::NoData;
            inspection.faults.push(MomentFault::Fill {
                quantity,
                value,
                meaning,
            });
        }
    }
}

/// Marks as no data any value that is far too large for a quantity in its proper unit. This catches
/// the fills that are too rare to stand out.
pub(super) fn clear_huge_values(inspection: &mut Inspection<'_>, quantity: Quantity) {
    let is_huge = |value: f32| (value.abs() >= LEAST_HUGE_VALUE) & (value.abs() < f32::INFINITY);
    // A fold, unlike `any`, compiles to a loop that tests many gates at once.
    if inspection
        .values(quantity)
        .iter()
        .fold(false, |found, &value| found | is_huge(value))
    {
        for value in inspection.values_mut(quantity) {
            if is_huge(*value) {
                *value = f32::NAN;
            }
        }
    }
}

/// Marks as no data the gates that hold a fill.
fn clear(field: &mut [f32], is_fill: &[bool]) {
    for (value, &is_fill) in field.iter_mut().zip(is_fill) {
        if is_fill {
            *value = f32::NAN;
        }
    }
}

impl<'a> Search<'a> {
    /// Samples a quantity, and finds its level stretches among those that begin at a gate which
    /// `matters`.
    fn new(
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
    fn outstanding_values(&self) -> Vec<f32> {
        let levels: Vec<f32> = self.sample.levels().map(|level| level[0]).collect();
        let fewest_repeats = FEWEST_REPEATS.max(self.sample.count() / 100);
        let mut outstanding = Vec::new();
        for (counted, fewest) in [
            (&self.sample, fewest_repeats),
            (&self.level_stretches, FEWEST_LEVEL_STRETCHES),
        ] {
            for level in counted.levels().filter(|level| level.len() >= fewest) {
                let value = level[0];
                let below = levels.partition_point(|&other| other < value);
                let above = levels.partition_point(|&other| other <= value);
                let neighbours = levels[..below]
                    .iter()
                    .rev()
                    .take(2)
                    .chain(levels[above..].iter().take(2));
                // A neighbour that is itself a fill must not hide this one.
                let is_apart = value.abs() >= LEAST_HUGE_VALUE;
                let most = neighbours
                    .map(|&other| counted.count_of(other))
                    .max()
                    .unwrap_or(0);
                if (is_apart || level.len() >= LEAST_EXCESS * most) && !outstanding.contains(&value)
                {
                    outstanding.push(value);
                }
            }
        }
        outstanding
    }

    /// Picks stretches in which the field has measurements, and none of them is this value.
    fn stretches_without(&self, value: f32) -> Stretches {
        let has_other =
            |stretch: &[f32]| stretch[stretch.len() / 2].is_finite() && !stretch.contains(&value);
        Stretches::pick(self.field, self.gates, has_other)
    }

    /// Tells whether the rest of the field is a measurement with noise, and in fine steps.
    fn has_noise_beside(&self, value: f32) -> bool {
        let rest = self.stretches_without(value);
        rest.is_noisy(self.field) && rest.sample(self.field).levels().count() >= FEWEST_LEVELS
    }

    /// Tells whether a Zh covers nearly all the echo, and what little else there is lies above it.
    /// That is even rain with a few targets in it. The echo around a fill would fade below it.
    fn is_even_rain(&self, dbz: f32) -> bool {
        let rest = self.stretches_without(dbz).sample(self.field);
        EVEN_RAIN_DBZ.contains(&dbz)
            && 5 * self.sample.count_of(dbz) > 4 * self.sample.count()
            && rest.quantile(0.25) > dbz - 5.0
    }

    /// Gives the most by which a measurement differs from a gate beside it, as a rule.
    fn tolerance(&self, value: f32) -> f32 {
        let step = self.stretches_without(value).usual_step(self.field);
        MOST_STEPS * step.unwrap_or(0.0)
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

    /// Tells whether a value is the highest, and the gates beside it lead up to it.
    fn is_clipped_top(&self, value: f32) -> bool {
        value >= self.sample.quantile(1.0)
            && value - self.usual_neighbour(value) <= self.tolerance(value)
    }

    /// Tells whether an outstanding value of a moment other than Zh is a fill.
    fn is_fill_of(&self, quantity: Quantity, value: f32) -> bool {
        let values = self.stretches.of(self.field).flatten();
        let rest = Sample::of(values.copied().filter(|&other| other != value));
        let top = rest.quantile(0.99);
        if value.abs() >= LEAST_HUGE_VALUE && !(rest.quantile(0.01)..=top).contains(&value) {
            return true;
        }
        let is_natural = match quantity {
            Quantity::RhoHv => (LEVEL_CORRELATION * top..=top / LEVEL_CORRELATION).contains(&value),
            // Processors write a Kdp of zero where the rain is too light to give one.
            Quantity::Kdp => value == 0.0,
            _ => false,
        };
        !is_natural
            && !self.is_limit_of_noise(quantity, value, &rest)
            && self.has_noise_beside(value)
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
    fn mark(&self, value: f32, tolerance: f32) -> Vec<bool> {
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
