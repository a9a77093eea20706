//! Turning the features that a network takes into z-scores.
//!
//! A feature is one input of a network, such as Zh. Its z-score is (value - mean) / standard
//! deviation, and a `Scaling` holds that mean and standard deviation.

use hyeto_learn::Scaling;
use hyeto_sweep::{Moments, Pair};

/// Finds the mean and the standard deviation of each feature over the pairs.
pub(super) fn fit_scalings<const N: usize>(
    pairs: &[Pair],
    features_of: impl Fn(Moments) -> [f64; N],
) -> [Scaling; N] {
    let rows: Vec<[f64; N]> = pairs.iter().map(|pair| features_of(pair.moments)).collect();
    std::array::from_fn(|feature| Scaling::of(rows.iter().map(|row| row[feature])))
}

/// Gives the z-score of each feature of one row.
pub(super) fn z_scores<const N: usize>(scalings: &[Scaling; N], features: [f64; N]) -> [f32; N] {
    std::array::from_fn(|feature| scalings[feature].apply(features[feature]))
}
