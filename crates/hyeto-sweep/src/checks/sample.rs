//! Samples of a field, by which the checks judge it quickly.
//!
//! A stretch is a dozen gates in a row along a ray. A step is the size of the difference between
//! one gate and the next.

use crate::label::Label;
use crate::median::median;

/// The number of gates in a stretch.
pub(super) const STRETCH_GATES: usize = 12;
/// A sample has at most this many stretches.
const MOST_STRETCHES: usize = 400;
/// Fewer values than this show nothing of a field.
pub(super) const FEWEST_VALUES: usize = 100;
/// In rain, the mean step of Zh is less than this. In clutter it is mostly more.
const ROUGHEST_RAIN_DB: f32 = 3.5;
/// A field is noisy if it both rises and falls repeatedly in this share of its stretches.
const LEAST_NOISY_SHARE: f32 = 0.2;
/// A value that makes up more than this share of a varied sample may be a fill value.
const COMMON_SHARE: f32 = 0.15;

/// Some stretches, spread evenly over the part of a sweep that is of interest.
pub(super) struct Stretches {
    /// The index in a field of the first gate of each.
    starts: Vec<usize>,
    /// The number of gates in each. It is less than usual if the rays are very short.
    length: usize,
}

impl Stretches {
    /// Picks stretches of a field, whose rays have `gates` gates, that meet a condition.
    pub fn pick(field: &[f32], gates: usize, is_wanted: impl Fn(&[f32]) -> bool) -> Self {
        let length = STRETCH_GATES.min(gates);
        let mut starts = Vec::new();
        for (ray_index, ray) in field.chunks_exact(gates).enumerate() {
            for (index, stretch) in ray.chunks_exact(length).enumerate() {
                if is_wanted(stretch) {
                    starts.push(ray_index * gates + index * length);
                }
            }
        }
        if starts.len() > MOST_STRETCHES {
            // Multiples of the golden ratio spread evenly, and never fall in step with the rays.
            let spread = |index: usize| (index as f64 * 0.618_033_988_75).fract();
            let picked = |index| starts[(spread(index) * starts.len() as f64) as usize];
            starts = (0..MOST_STRETCHES).map(picked).collect();
            starts.sort_unstable();
            starts.dedup();
        }
        Self { starts, length }
    }

    /// Picks stretches that have a value at their middle.
    pub fn with_values(field: &[f32], gates: usize) -> Self {
        Self::pick(field, gates, |stretch| {
            stretch[stretch.len() / 2].is_finite()
        })
    }

    /// Picks stretches in which Zh is smooth and at least this strong, as it is in rain.
    pub fn like_rain(zh: &[f32], gates: usize, least_dbz: f32) -> Self {
        let mut strong = Self::pick(zh, gates, |stretch| {
            stretch.iter().all(|&dbz| dbz >= least_dbz)
        });
        strong.keep(zh, |stretch| {
            steps_of(stretch).sum::<f32>() < ROUGHEST_RAIN_DB * (stretch.len() - 1) as f32
        });
        strong
    }

    /// Keeps only the stretches in which a field meets a condition.
    pub fn keep(&mut self, field: &[f32], is_wanted: impl Fn(&[f32]) -> bool) {
        let length = self.length;
        let is_kept = |&start: &usize| field.get(start..start + length).is_some_and(&is_wanted);
        self.starts.retain(is_kept);
    }

    /// Lists a field's values in each stretch. There are none if the field is empty.
    pub fn of<'a>(&'a self, field: &'a [f32]) -> impl Iterator<Item = &'a [f32]> {
        let values = |&start: &usize| field.get(start..start + self.length);
        self.starts.iter().filter_map(values)
    }

    /// Gathers a field's measurements in the stretches.
    pub fn sample(&self, field: &[f32]) -> Sample {
        Sample::of(self.of(field).flatten().copied())
    }

    /// Gives the median of a field's steps, leaving out steps of zero. None if it has none.
    pub fn usual_step(&self, field: &[f32]) -> Option<f32> {
        let steps = self.of(field).flat_map(steps_of);
        median(&mut steps.filter(|&step| step > 0.0).collect::<Vec<_>>())
    }

    /// Tells whether a field has the noise of a measurement. A simulated or smoothed one has none.
    pub fn is_noisy(&self, field: &[f32]) -> bool {
        let mut varying = 0;
        let mut noisy = 0;
        for stretch in self.of(field) {
            varying += usize::from(steps_of(stretch).any(|step| step > 0.0));
            noisy += usize::from(count_turns(stretch) >= 2);
        }
        noisy > 0 && noisy as f32 >= LEAST_NOISY_SHARE * varying as f32
    }
}

/// Lists the steps between the neighbouring gates that both have a measurement.
pub(super) fn steps_of(stretch: &[f32]) -> impl Iterator<Item = f32> {
    let steps = stretch.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    steps.filter(|step| step.is_finite())
}

/// Counts how often the values turn from rising to falling, or back.
fn count_turns(stretch: &[f32]) -> usize {
    let mut turns = 0;
    let mut last_change = 0.0;
    for pair in stretch.windows(2) {
        let change = pair[1] - pair[0];
        if change.is_finite() && change != 0.0 {
            turns += usize::from(change * last_change < 0.0);
            last_change = change;
        }
    }
    turns
}

/// Some measurements, in rising order.
pub(super) struct Sample(Vec<f32>);

impl Sample {
    /// Gathers those of the values that are measurements.
    pub fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut measured: Vec<f32> = values.filter(|value| value.is_finite()).collect();
        measured.sort_unstable_by(f32::total_cmp);
        Self(measured)
    }

    /// Counts the values.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Counts how often a value occurs.
    pub fn count_of(&self, value: f32) -> usize {
        let below = self.0.partition_point(|&other| other < value);
        self.0[below..].partition_point(|&other| other <= value)
    }

    /// Tells whether there are enough values to judge by.
    pub fn is_enough(&self) -> bool {
        self.count() >= FEWEST_VALUES
    }

    /// Gives the value that this share of the values lies below. It is NaN if there are none.
    pub fn quantile(&self, share: f32) -> f32 {
        let last = self.count().saturating_sub(1);
        let index = (share * last as f32).round() as usize;
        self.0.get(index).copied().unwrap_or(f32::NAN)
    }

    /// Lists the groups of equal values, from the lowest to the highest.
    pub fn levels(&self) -> impl Iterator<Item = &[f32]> {
        self.0.chunk_by(|a, b| a == b)
    }

    /// Tells whether all the values are whole numbers, to within rounding.
    pub fn is_whole(&self) -> bool {
        self.0
            .iter()
            .all(|value| (value - value.round()).abs() < 0.01)
    }

    /// Leaves out what may be fill values: any value that is very common, and the two lowest and
    /// the two highest values.
    pub fn without_likely_fills(&self) -> Self {
        let most_repeats = (COMMON_SHARE * self.count() as f32) as usize;
        let levels: Vec<&[f32]> = self.levels().collect();
        let inner = levels
            .get(2..levels.len().saturating_sub(2))
            .unwrap_or_default();
        let rare = inner.iter().filter(|level| level.len() <= most_repeats);
        Self(rare.flat_map(|level| level.iter().copied()).collect())
    }

    /// Gives the numbers as the file stores them. None if it does not pack them.
    pub fn as_stored(&self, label: &Label) -> Option<Self> {
        let packing = label.packing?;
        let is_packed = packing.gain != 1.0 || packing.offset != 0.0;
        is_packed.then(|| Self::of(self.0.iter().map(|&value| packing.code_of(value))))
    }
}
