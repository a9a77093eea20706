//! Training every estimator on one partition of the rows.
//!
//! A partition is one division of the rows into training, validation and test. A round is the
//! training on one partition: a study has one round, and one more for each fold of
//! cross-validation. An entrant is one of the estimators that are compared.

use hyeto_base::{Cancelled, Progress};
use hyeto_sweep::Pair;
use rand::Rng;

use super::options::{HYBRID_NAME, MLP_NAME, TrainOptions};
use super::partition::Partition;
use super::result::Kind;
use super::rows::Row;
use crate::estimators::{
    Estimator, Fallback, Hybrid, LearningCurve, Mlp, Model, Noise, Region, TrainingSetup,
};
use crate::laws::{Form, Law, PowerLaw, fit_to_rain, marshall_palmer, published};

/// A model that takes part in the study.
pub(super) struct Entrant {
    /// What sort of estimator it has.
    pub kind: Kind,
    /// The model.
    pub model: Model,
}

/// The estimators that were trained on one partition.
pub(super) struct Round {
    /// The rows that they learned from, and those that they are tested on.
    pub partition: Partition,
    /// `mlp`, `hybrid`, the refitted laws, the published ones, and the user's.
    pub entrants: Vec<Entrant>,
    /// How the training of `mlp` went.
    pub curve: LearningCurve,
}

impl Round {
    /// Trains the networks and refits the laws. `fold` is the number of the partition.
    pub fn train(
        rows: &[Row],
        partition: Partition,
        options: &TrainOptions,
        seed: u64,
        fold: u64,
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let noise = options.added_noise();
        let mut random = hyeto_base::random::stream(seed, "noise", fold);
        let training: Vec<Pair> = partition
            .training
            .iter()
            .map(|&row_index| rows[row_index].pair())
            .collect();
        let noisy = noisy_pairs(rows, &partition.training, noise, &mut random);
        let validation = noisy_pairs(rows, &partition.validation, noise, &mut random);
        let setup = TrainingSetup {
            training: &training,
            noisy: &noisy,
            validation: &validation,
            noise,
            oversampling: options.oversampling(),
            seed,
            fold,
            progress,
        };
        let (mlp_outcome, hybrid_outcome) = rayon::join(
            || Mlp::train(setup, &options.mlp),
            || train_laws_and_hybrid(setup),
        );
        let (mlp, curve) = mlp_outcome?;
        let (refitted, hybrid) = hybrid_outcome?;
        Ok(Self {
            partition,
            entrants: list_entrants(mlp, hybrid, &refitted, &noisy, options),
            curve,
        })
    }
}

/// Gives the moments and the rain of the rows with these indices, with noise added to the moments.
fn noisy_pairs(
    rows: &[Row],
    row_indices: &[usize],
    noise: Noise,
    random: &mut impl Rng,
) -> Vec<Pair> {
    row_indices
        .iter()
        .map(|&row_index| noise.add_to(rows[row_index].pair(), random))
        .collect()
}

/// Refits the laws, and then trains the networks that correct the one with all three variables.
fn train_laws_and_hybrid(setup: TrainingSetup<'_>) -> Result<(RefittedLaws, Hybrid), Cancelled> {
    let refitted = RefittedLaws::fit(setup.noisy);
    let hybrid = Hybrid::train(setup, refitted.z_zdr_kdp)?;
    Ok((refitted, hybrid))
}

/// Lists every estimator as a model. All get the same guards: the region of moments that the
/// training pairs cover, and the laws that give the rain outside it.
fn list_entrants(
    mlp: Mlp,
    hybrid: Hybrid,
    refitted: &RefittedLaws,
    pairs: &[Pair],
    options: &TrainOptions,
) -> Vec<Entrant> {
    let region = Region::of(pairs);
    let fallback = Fallback::new(pairs, refitted.kdp, refitted.kdp_zdr, options.band);
    let entrant = |kind, name: &str, estimator| Entrant {
        kind,
        model: Model {
            name: name.to_owned(),
            band: options.band,
            estimator,
            region: region.clone(),
            fallback,
            failed_test: None,
            is_allowed_if_failed: false,
        },
    };
    let mut entrants = vec![
        entrant(Kind::Network, MLP_NAME, Estimator::Mlp(mlp)),
        entrant(Kind::Network, HYBRID_NAME, Estimator::Hybrid(hybrid)),
    ];
    for form in Form::ALL {
        entrants.push(entrant(
            Kind::Refitted,
            form.name(),
            Estimator::Law(refitted.law(form)),
        ));
    }
    for fixed_law in published(options.band).iter().chain(&options.laws) {
        let kind = Kind::Published(fixed_law.source.clone());
        let law = Law::new(fixed_law.rain, marshall_palmer());
        entrants.push(entrant(kind, &fixed_law.name, Estimator::Law(law)));
    }
    entrants
}

/// A law of each form, fitted to the training pairs.
struct RefittedLaws {
    /// R(Z).
    z: PowerLaw,
    /// R(Kdp).
    kdp: PowerLaw,
    /// R(Z, Zdr).
    z_zdr: PowerLaw,
    /// R(Kdp, Zdr).
    kdp_zdr: PowerLaw,
    /// R(Z, Zdr, Kdp).
    z_zdr_kdp: PowerLaw,
}

impl RefittedLaws {
    /// Fits each by least squares on the rain.
    fn fit(pairs: &[Pair]) -> Self {
        Self {
            z: fit_to_rain(Form::Z, pairs),
            kdp: fit_to_rain(Form::Kdp, pairs),
            z_zdr: fit_to_rain(Form::ZZdr, pairs),
            kdp_zdr: fit_to_rain(Form::KdpZdr, pairs),
            z_zdr_kdp: fit_to_rain(Form::ZZdrKdp, pairs),
        }
    }

    /// Gives the law of a form. Where Kdp is not above 0, the matching law of Z stands in.
    fn law(&self, form: Form) -> Law {
        let main = match form {
            Form::Z => self.z,
            Form::Kdp => self.kdp,
            Form::ZZdr => self.z_zdr,
            Form::KdpZdr => self.kdp_zdr,
            Form::ZZdrKdp => self.z_zdr_kdp,
        };
        let stand_in = if main.uses_zdr() { self.z_zdr } else { self.z };
        Law::new(main, stand_in)
    }
}
