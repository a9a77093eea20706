//! Z-scores: z = (value - mean) / standard deviation.

use serde::{Deserialize, Serialize};

use crate::moments::Moments;

/// A variance below this share of 1 + mean^2 is only rounding, and its variable is constant.
const NEGLIGIBLE_VARIANCE: f64 = 1e-20;

/// The mean and standard deviation that turn a variable into z-scores.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    /// The mean.
    pub mean: f64,
    /// The standard deviation, with divisor n. It is 1 for a constant.
    pub deviation: f64,
}

impl Scaling {
    /// Finds the scaling of at least one value.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let Moments { mean, variance } = Moments::of(values);
        let varies = variance > NEGLIGIBLE_VARIANCE * (1.0 + mean * mean);
        let deviation = if varies { variance.sqrt() } else { 1.0 };
        Self { mean, deviation }
    }

    /// Tells whether it can give z-scores, as one from an edited file may not.
    pub fn is_valid(self) -> bool {
        self.mean.is_finite() && self.deviation.is_finite() && self.deviation > 0.0
    }

    /// Turns a value into its z-score.
    pub fn apply(self, value: f64) -> f32 {
        ((value - self.mean) / self.deviation) as f32
    }

    /// Turns a z-score back into its value.
    pub fn undo(self, score: f32) -> f64 {
        self.mean + self.deviation * f64::from(score)
    }
}
