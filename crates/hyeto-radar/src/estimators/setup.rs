//! What the networks are trained on.
//!
//! A pair is the moments of one gate with the rain that a gauge measured below it. An epoch is one
//! pass of training through the pairs. Noise is random error that is added to the moments, to
//! imitate a real radar.

use hyeto_base::Progress;
use hyeto_sweep::Pair;

use super::noise::Noise;

/// The pairs and the choices with which a network is trained.
#[derive(Clone, Copy)]
pub(crate) struct TrainingSetup<'a> {
    /// The pairs to learn from, without noise. Each epoch adds fresh noise to them.
    pub training: &'a [Pair],
    /// The same pairs with noise added once. The scalings and the laws are fitted to these, before
    /// the first epoch.
    pub noisy: &'a [Pair],
    /// The pairs that choose the best epoch, with noise drawn once.
    pub validation: &'a [Pair],
    /// The errors that are added to the moments.
    pub noise: Noise,
    /// How often a pair of heavy rain counts.
    pub oversampling: Oversampling,
    /// The seed of the random streams.
    pub seed: u64,
    /// The number of this division of the rows, which gives it random streams of its own.
    pub fold: u64,
    /// Where progress is reported, at one step for each epoch.
    pub progress: &'a dyn Progress,
}

/// How much more often a network sees heavy rain than other rain.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Oversampling {
    /// Where heavy rain begins.
    pub heavy_rain_mm_h: f64,
    /// How many times a pair of heavy rain counts.
    pub heavy_copies: usize,
}

impl Oversampling {
    /// Tells how many times a pair counts.
    pub fn copies_of(self, pair: Pair) -> usize {
        if pair.rain_mm_h >= self.heavy_rain_mm_h {
            self.heavy_copies
        } else {
            1
        }
    }
}
