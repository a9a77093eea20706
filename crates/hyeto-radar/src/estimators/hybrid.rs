//! The estimator `hybrid`: networks that correct a power law. The design is hyeto's own.
//!
//! With L the rain of the refitted R(Z, Zdr, Kdp) in mm/h, and c the mean output of four networks:
//!
//! ```text
//! R = L + (L + 1) c
//! ```
//!
//! So c is a relative correction in heavy rain, and one in mm/h in drizzle. Each network has hidden
//! layers of 64 and 32 rectified linear units, and minimises the squared error of c.
//!
//! The training rows are drawn at random, with chances in proportion to L + 1, so that the networks
//! see heavy rain more often. L depends only on the radar's moments and not on the gauge's rain, so
//! this does not bias the estimate. (The setting `oversample` does go by the gauge's rain.) The
//! estimator holds only for moments like those that it was trained on.
//!
//! In the code, L is the `rain_mm_h` of a `Baseline`, and c is the correction. A member is one of
//! the four networks. A feature is one input of a network, and an epoch is one round of training.
//! The floor of Kdp is the least value that the law is given, since it needs a Kdp above 0.

use hyeto_base::Cancelled;
use hyeto_learn::{Activation, Examples, Network, Scaling, Schedule, Training};
use hyeto_sweep::{Moments, Pair};
use rand::Rng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{fit_scalings, z_scores};
use super::setup::{Oversampling, TrainingSetup};
use crate::laws::PowerLaw;

/// Each network takes this many features: Zh, Zdr, Kdp, ln of the floored Kdp, and ln(L + 1).
const FEATURES: usize = 5;
/// This many networks are trained, and their outputs averaged.
const MEMBERS: usize = 4;
/// The sizes of each network's hidden layers.
const HIDDEN_LAYERS: [usize; 2] = [64, 32];
/// The epochs for which each network is trained.
const MEMBER_EPOCHS: usize = 60;
/// The epochs of all the networks together.
pub(crate) const HYBRID_EPOCHS: usize = MEMBERS * MEMBER_EPOCHS;
/// The number of rows in each step of training.
const BATCH: usize = 64;
/// The first learning rate, which falls to zero along half a cosine.
const LEARNING_RATE: f32 = 3e-3;
/// The penalty that multiplies the squared weights of the hidden layers.
const WEIGHT_PENALTY: f32 = 1e-5;
/// An epoch draws as many rows as there are, but at least this many, to give a small table enough
/// steps.
const FEWEST_DRAWS: usize = 8192;
/// An epoch draws at most this many rows, which limits the time for a large table.
const MOST_DRAWS: usize = 200_000;
/// L + 1 counts for no more than this in drawing, so that one wild row cannot take all the draws.
const HIGHEST_DRAW_WEIGHT: f64 = 1e3;
/// The floor of Kdp is at least this, in deg/km.
const LEAST_KDP_FLOOR: f64 = 0.01;

/// Networks that correct a law: R = L + (L + 1) c, with L the law's rain and c their mean output.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Hybrid {
    /// The R(Z, Zdr, Kdp) that gives L.
    pub law: PowerLaw,
    /// The law takes any lower Kdp as this, which is about the noise of Kdp.
    pub kdp_floor: f64,
    /// The scalings of Zh, Zdr, Kdp, the logarithm of the floored Kdp, and ln(L + 1).
    pub inputs: [Scaling; FEATURES],
    /// The scaling of the correction c.
    pub output: Scaling,
    /// The networks, whose outputs are averaged.
    pub networks: Vec<Network>,
}

/// The law's rain for one row, before any correction, and the networks' inputs for that row.
#[derive(Clone, Copy)]
struct Baseline {
    /// The law's rain L.
    rain_mm_h: f64,
    /// What the networks are given, before scaling.
    features: [f64; FEATURES],
}

impl Baseline {
    /// Applies the law, with Kdp raised to its floor.
    fn of(law: PowerLaw, kdp_floor: f64, moments: Moments) -> Self {
        let floored = Moments {
            kdp_deg_km: moments.kdp_deg_km.max(kdp_floor),
            ..moments
        };
        let rain_mm_h = law.rain(floored);
        let features = [
            moments.zh_dbz,
            moments.zdr_db,
            moments.kdp_deg_km,
            floored.kdp_deg_km.ln(),
            rain_mm_h.ln_1p(),
        ];
        Self {
            rain_mm_h,
            features,
        }
    }

    /// Gives the correction c that would turn the law's rain into the true rain.
    fn correction_to(self, true_mm_h: f64) -> f64 {
        (true_mm_h - self.rain_mm_h) / (self.rain_mm_h + 1.0)
    }
}

/// Examples from which some are drawn at random, each with its own chance.
struct Pool {
    /// The scaled features and corrections.
    examples: Examples,
    /// The chance of each.
    chances: WeightedIndex<f64>,
}

impl Pool {
    /// Draws this many examples, with replacement, and adds them to `drawn`.
    fn draw(&self, count: usize, drawn: &mut Examples, random: &mut impl Rng) {
        for _ in 0..count {
            let row = self.chances.sample(random);
            let features = &self.examples.features[FEATURES * row..FEATURES * (row + 1)];
            drawn.push(features, self.examples.targets[row]);
        }
    }
}

/// The pools that all the networks draw from.
struct Pools {
    /// The training pairs, without noise.
    training: Pool,
    /// The validation pairs.
    validation: Pool,
}

impl Hybrid {
    /// Trains networks to correct this law, in parallel.
    pub(crate) fn train(setup: TrainingSetup<'_>, law: PowerLaw) -> Result<Self, Cancelled> {
        let mut hybrid = Self::without_networks(law, setup.noisy);
        let no_oversampling = Oversampling {
            heavy_copies: 1,
            ..setup.oversampling
        };
        let pools = Pools {
            training: hybrid.pool(setup.training.iter().copied(), setup.oversampling),
            validation: hybrid.pool(setup.validation.iter().copied(), no_oversampling),
        };
        hybrid.networks = (0..MEMBERS)
            .into_par_iter()
            .map(|member_index| hybrid.train_member(member_index, setup, &pools))
            .collect::<Result<_, _>>()?;
        Ok(hybrid)
    }

    /// Makes an estimator that has no networks yet, with the floor of Kdp and the scalings found
    /// from the pairs.
    fn without_networks(law: PowerLaw, pairs: &[Pair]) -> Self {
        let kdp_floor = estimate_kdp_floor(pairs);
        let baseline = |moments| Baseline::of(law, kdp_floor, moments);
        let corrections = pairs
            .iter()
            .map(|pair| baseline(pair.moments).correction_to(pair.rain_mm_h));
        Self {
            law,
            kdp_floor,
            inputs: fit_scalings(pairs, |moments| baseline(moments).features),
            output: Scaling::of(corrections),
            networks: Vec::new(),
        }
    }

    /// Turns one or more pairs into examples, whose chances are in proportion to L + 1.
    fn pool(&self, pairs: impl Iterator<Item = Pair>, oversampling: Oversampling) -> Pool {
        let mut examples = Examples::default();
        let mut weights = Vec::new();
        for pair in pairs {
            let baseline = Baseline::of(self.law, self.kdp_floor, pair.moments);
            let target = self.output.apply(baseline.correction_to(pair.rain_mm_h));
            examples.push(&z_scores(&self.inputs, baseline.features), target);
            let weight = (baseline.rain_mm_h + 1.0).min(HIGHEST_DRAW_WEIGHT);
            weights.push(weight * oversampling.copies_of(pair) as f64);
        }
        let chances =
            WeightedIndex::new(weights).expect("there are rows, and each weighs 1 or more");
        Pool { examples, chances }
    }

    /// Trains one of the networks. Each has its own stream of random numbers, so the result does
    /// not depend on the number of threads.
    fn train_member(
        &self,
        member_index: usize,
        setup: TrainingSetup<'_>,
        pools: &Pools,
    ) -> Result<Network, Cancelled> {
        let stream = setup.fold * MEMBERS as u64 + member_index as u64;
        let mut random = hyeto_base::random::stream(setup.seed, "hybrid", stream);
        let draws = setup.training.len().clamp(FEWEST_DRAWS, MOST_DRAWS);
        let mut validation = Examples::default();
        pools.validation.draw(draws, &mut validation, &mut random);

        let untrained = Network::new(FEATURES, &HIDDEN_LAYERS, Activation::Relu, &mut random);
        let plan = Training {
            epochs: MEMBER_EPOCHS,
            batch: BATCH,
            rate: LEARNING_RATE,
            schedule: Schedule::Cosine,
            penalties: vec![WEIGHT_PENALTY; HIDDEN_LAYERS.len()],
        };
        let trained = plan.run(
            untrained,
            &validation,
            &mut random,
            setup.progress,
            // This fills in the examples of each epoch, with fresh noise if there is any.
            |epoch_examples, random| {
                if setup.noise.is_zero() {
                    pools.training.draw(draws, epoch_examples, random);
                } else {
                    let noisy = setup
                        .training
                        .iter()
                        .map(|&pair| setup.noise.add_to(pair, random));
                    self.pool(noisy, setup.oversampling)
                        .draw(draws, epoch_examples, random);
                }
            },
        )?;
        Ok(trained.network)
    }

    /// Gives the corrected rain in mm/h for each row. Nothing checks here that it is plausible, and
    /// it may be negative.
    pub(super) fn rain(&self, rows: &[Moments]) -> Vec<f64> {
        let mut features = Vec::with_capacity(rows.len());
        let mut rains_mm_h = Vec::with_capacity(rows.len());
        for &moments in rows {
            let baseline = Baseline::of(self.law, self.kdp_floor, moments);
            features.push(z_scores(&self.inputs, baseline.features));
            rains_mm_h.push(baseline.rain_mm_h);
        }
        let scores = self.mean_scores(&features);
        for (rain, score) in rains_mm_h.iter_mut().zip(scores) {
            *rain += (*rain + 1.0) * self.output.undo(score);
        }
        rains_mm_h
    }

    /// Gives the mean output of the networks for each row, as a z-score of c.
    fn mean_scores(&self, features: &[[f32; FEATURES]]) -> Vec<f32> {
        let mut means = vec![0.0; features.len()];
        for network in &self.networks {
            let scores = network.predict(features.as_flattened());
            for (mean, score) in means.iter_mut().zip(scores) {
                *mean += score / self.networks.len() as f32;
            }
        }
        means
    }

    /// Tells whether there are networks, and each takes as many features as it is given.
    pub(super) fn is_valid(&self) -> bool {
        self.law.is_valid()
            && self.kdp_floor > 0.0
            && self.inputs.iter().all(|scaling| scaling.is_valid())
            && self.output.is_valid()
            && !self.networks.is_empty()
            && self
                .networks
                .iter()
                .all(|network| network.inputs() == FEATURES)
    }
}

/// Estimates the noise of Kdp as the root mean square of its negative values, which rain never
/// gives.
fn estimate_kdp_floor(pairs: &[Pair]) -> f64 {
    let mut squares = 0.0;
    let mut count = 0_usize;
    for pair in pairs {
        let kdp = pair.moments.kdp_deg_km;
        if kdp < 0.0 {
            squares += kdp * kdp;
            count += 1;
        }
    }
    if count == 0 {
        return LEAST_KDP_FLOOR;
    }
    (squares / count as f64).sqrt().max(LEAST_KDP_FLOOR)
}
