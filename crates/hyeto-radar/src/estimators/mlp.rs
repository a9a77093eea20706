//! The estimator `mlp`: the network of the Benin study, "Deep Learning for Tropical Rainfall".
//!
//! It takes the z-scores of Zh in dBZ, Zdr in dB and Kdp in deg/km. They pass through hidden layers
//! of 64, 128 and 16 rectified linear units to a z-score of the rain in mm/h. Adam minimises
//!
//! ```text
//! mean (estimate - rain)²  +  l2 × Σ (weights of the first two layers)²
//! ```
//!
//! and the epoch that does best on the validation rows is kept. The study does not say after how
//! many epochs without progress it lowers the learning rate or stops, so the defaults of
//! `halve_after` and `stop_after` are hyeto's own. A network holds only for moments like those that
//! it was trained on.
//!
//! MLP stands for multilayer perceptron. A z-score is (value - mean) / standard deviation. Adam is
//! a method of gradient descent, and an epoch is one pass of it through the training rows.

use hyeto_base::Cancelled;
use hyeto_learn::{Activation, Epoch, Examples, MeanErrors, Network, Scaling, Schedule, Training};
use hyeto_sweep::{Moments, Pair};
use serde::{Deserialize, Serialize};

use super::features::{fit_scalings, z_scores};
use super::setup::TrainingSetup;

/// The network takes this many features: Zh, Zdr and Kdp.
const FEATURES: usize = 3;
/// The weights of this many layers, from the first, are penalised.
const PENALISED_LAYERS: usize = 2;

/// The layers and the training of the estimator `mlp`. The defaults are the study's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct MlpOptions {
    /// The sizes of the hidden layers.
    pub layers: Vec<usize>,
    /// The most epochs, each of which is one pass through the training rows.
    pub epochs: usize,
    /// The number of rows in each step.
    pub batch: usize,
    /// Adam's first learning rate.
    pub rate: f64,
    /// The penalty that multiplies the squared weights of the first two hidden layers.
    pub l2: f64,
    /// This many epochs without progress halve the rate.
    pub halve_after: usize,
    /// This many epochs without progress end the training.
    pub stop_after: usize,
}

hyeto_base::written_as_table!(MlpOptions);

impl Default for MlpOptions {
    fn default() -> Self {
        Self {
            layers: vec![64, 128, 16],
            epochs: 100,
            batch: 32,
            rate: 1e-4,
            l2: 1e-4,
            halve_after: 5,
            stop_after: 15,
        }
    }
}

impl MlpOptions {
    /// Gives the plan of training that these options describe.
    fn plan(&self) -> Training {
        Training {
            epochs: self.epochs,
            batch: self.batch,
            rate: self.rate as f32,
            schedule: Schedule::Plateau {
                halve_after: self.halve_after,
                stop_after: self.stop_after,
            },
            penalties: vec![self.l2 as f32; self.layers.len().min(PENALISED_LAYERS)],
        }
    }
}

/// How the errors of a network changed as it was trained.
#[derive(Debug, Clone)]
pub(crate) struct LearningCurve {
    /// The errors of each epoch, in mm/h and its square.
    pub epochs: Vec<Epoch>,
    /// The index of the epoch that was kept.
    pub best: usize,
}

/// A network from z-scores of Zh, Zdr and Kdp to a z-score of rain.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mlp {
    /// The scalings of Zh, Zdr and Kdp.
    pub inputs: [Scaling; FEATURES],
    /// The scaling of the rain.
    pub output: Scaling,
    /// The weights.
    pub network: Network,
}

impl Mlp {
    /// Trains the network, and tells how that went.
    pub(crate) fn train(
        setup: TrainingSetup<'_>,
        options: &MlpOptions,
    ) -> Result<(Self, LearningCurve), Cancelled> {
        let inputs = fit_scalings(setup.noisy, features_of);
        let output = Scaling::of(setup.training.iter().map(|pair| pair.rain_mm_h));
        let add_example = |examples: &mut Examples, pair: Pair| {
            let features = z_scores(&inputs, features_of(pair.moments));
            examples.push(&features, output.apply(pair.rain_mm_h));
        };
        let mut validation = Examples::default();
        for &pair in setup.validation {
            add_example(&mut validation, pair);
        }

        let mut random = hyeto_base::random::stream(setup.seed, "mlp", setup.fold);
        let untrained = Network::new(FEATURES, &options.layers, Activation::Relu, &mut random);
        let plan = options.plan();
        let trained = plan.run(
            untrained,
            &validation,
            &mut random,
            setup.progress,
            // This fills in the examples of each epoch, with fresh noise.
            |epoch_examples, random| {
                for &pair in setup.training {
                    for _ in 0..setup.oversampling.copies_of(pair) {
                        add_example(epoch_examples, setup.noise.add_to(pair, random));
                    }
                }
            },
        )?;
        // The progress was begun with the most epochs, so those that an early stop saved are
        // counted as done.
        let skipped_epochs = options.epochs - trained.epochs.len();
        setup.progress.advance(skipped_epochs as u64)?;

        let curve = LearningCurve {
            epochs: trained
                .epochs
                .iter()
                .map(|&epoch| errors_to_mm_h(epoch, output))
                .collect(),
            best: trained.best,
        };
        let network = trained.network;
        Ok((
            Self {
                inputs,
                output,
                network,
            },
            curve,
        ))
    }

    /// Gives the network's rain in mm/h for each row. Nothing checks here that it is plausible, and
    /// it may be negative.
    pub(super) fn rain(&self, rows: &[Moments]) -> Vec<f64> {
        let features: Vec<[f32; FEATURES]> = rows
            .iter()
            .map(|&moments| z_scores(&self.inputs, features_of(moments)))
            .collect();
        let scores = self.network.predict(features.as_flattened());
        scores
            .into_iter()
            .map(|score| self.output.undo(score))
            .collect()
    }

    /// Tells whether the network takes as many features as it is given.
    pub(super) fn is_valid(&self) -> bool {
        self.network.inputs() == FEATURES
            && self.inputs.iter().all(|scaling| scaling.is_valid())
            && self.output.is_valid()
    }
}

/// Lists the moments in the order in which the network takes them.
fn features_of(moments: Moments) -> [f64; FEATURES] {
    [moments.zh_dbz, moments.zdr_db, moments.kdp_deg_km]
}

/// Converts an epoch's errors from z-scores of rain to mm/h.
fn errors_to_mm_h(epoch: Epoch, rain: Scaling) -> Epoch {
    let convert = |errors: MeanErrors| MeanErrors {
        squared: errors.squared * rain.deviation.powi(2),
        absolute: errors.absolute * rain.deviation,
    };
    Epoch {
        training: convert(epoch.training),
        validation: convert(epoch.validation),
    }
}
