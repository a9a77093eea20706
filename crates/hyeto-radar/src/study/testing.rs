//! Testing every estimator on the rows that were held out from its training.
//!
//! A round is the training of every estimator on one division of the rows, and an entrant is one of
//! those estimators. If noise was added in training, the validation and test rows get it too, since
//! the scores are to tell what a radar with such errors will give.

use hyeto_base::Error;
use hyeto_learn::Scores;
use hyeto_sweep::{Moment, Moments, Observation};
use rayon::prelude::*;

use super::options::TrainOptions;
use super::result::{Kind, TestedEstimator};
use super::round::Round;
use super::rows::Row;
use crate::estimators::{Estimate, EstimateSource, Estimator, Model, Noise};
use crate::laws::Blend;

/// The rows and the trained estimators of a study, ready to be tested.
pub(super) struct Test<'a> {
    /// All usable rows.
    rows: &'a [Row],
    /// The rounds. The models that are kept are those of the first.
    rounds: &'a [Round],
    /// The indices of the rows that any round is tested on, in rising order.
    test_indices: Vec<usize>,
    /// The moments of each row, as the table has them.
    clean: Vec<Moments>,
    /// The moments of each row with noise added, if the study adds any.
    noisy: Option<Vec<Moments>>,
}

/// One of the estimators that are tested.
#[derive(Clone, Copy)]
enum Candidate<'a> {
    /// The entrant that has this index in each round.
    Entrant(usize),
    /// A blend of published laws, which is the same in all rounds.
    Blend(&'a Blend),
}

/// What an estimator gives for one row of the study.
#[derive(Clone, Copy, Default)]
struct Prediction {
    /// The estimated rain.
    rain_mm_h: f64,
    /// Whether a law stood in for a network.
    has_fallen_back: bool,
}

impl<'a> Test<'a> {
    /// Draws the noise once, so that all estimators are tested on the same moments.
    pub fn new(rows: &'a [Row], rounds: &'a [Round], noise: Noise, seed: u64) -> Self {
        let mut test_indices = Vec::new();
        for round in rounds {
            test_indices.extend_from_slice(&round.partition.test);
        }
        test_indices.sort_unstable();
        let mut random = hyeto_base::random::stream(seed, "test noise", 0);
        let with_noise = |row: &Row| kept_possible(noise.add_to(row.pair(), &mut random).moments);
        Self {
            rows,
            rounds,
            test_indices,
            clean: rows.iter().map(|row| row.moments).collect(),
            noisy: (!noise.is_zero()).then(|| rows.iter().map(with_noise).collect()),
        }
    }

    /// Lists the test rows, in the input's order.
    pub fn rows(&self) -> Vec<Row> {
        let indices = self.test_indices.iter();
        indices.map(|&row_index| self.rows[row_index]).collect()
    }

    /// Tests the entrants and the usual blend, which is listed after the published laws and before
    /// the user's own.
    pub fn run(&self, options: &TrainOptions) -> Result<Vec<TestedEstimator>, Error> {
        let entrants = self.rounds[0].entrants.len();
        let mut candidates: Vec<Candidate<'_>> = (0..entrants).map(Candidate::Entrant).collect();
        let blend = Blend::named(Blend::USUAL, options.band)?;
        candidates.insert(entrants - options.laws.len(), Candidate::Blend(&blend));
        let tested = candidates.into_par_iter().map(|one| self.test(one));
        Ok(tested.collect())
    }

    /// Tests one estimator. Its error on the validation rows is that of the first round.
    fn test(&self, candidate: Candidate<'_>) -> TestedEstimator {
        let first_round = &self.rounds[0];
        let moments = self.noisy.as_ref().unwrap_or(&self.clean);
        let validation_indices = &first_round.partition.validation;
        let validation = candidate.predict(first_round, moments, validation_indices);
        let predictions = self.predict_held_out(candidate, moments);
        let rmse_without_noise = self.noisy.is_some().then(|| {
            let clean_predictions = self.predict_held_out(candidate, &self.clean);
            self.rmse(&self.test_indices, &clean_predictions)
        });
        let mut tested = TestedEstimator {
            name: Blend::USUAL.to_owned(),
            kind: Kind::Blend,
            model: None,
            validation_rmse: self.rmse(validation_indices, &validation),
            rmse_without_noise,
            estimates: predictions.iter().map(|row| row.rain_mm_h).collect(),
            fallen_back: predictions.iter().filter(|row| row.has_fallen_back).count(),
        };
        if let Candidate::Entrant(index) = candidate {
            let entrant = &first_round.entrants[index];
            tested.name = entrant.model.name.clone();
            tested.kind = entrant.kind.clone();
            tested.model = Some(entrant.model.clone());
        }
        tested
    }

    /// Gives each test row the estimate of the round that held it out.
    fn predict_held_out(&self, candidate: Candidate<'_>, moments: &[Moments]) -> Vec<Prediction> {
        let mut by_row = vec![Prediction::default(); self.rows.len()];
        for round in self.rounds {
            let held_out = &round.partition.test;
            let predictions = candidate.predict(round, moments, held_out);
            for (&row_index, prediction) in held_out.iter().zip(predictions) {
                by_row[row_index] = prediction;
            }
        }
        let indices = self.test_indices.iter();
        indices.map(|&row_index| by_row[row_index]).collect()
    }

    /// Gives the root mean square error, in mm/h, of predictions for the rows with these indices.
    fn rmse(&self, row_indices: &[usize], predictions: &[Prediction]) -> f64 {
        let observed = row_indices.iter().map(|&index| self.rows[index].rain_mm_h);
        let estimated = predictions.iter().map(|prediction| prediction.rain_mm_h);
        Scores::of(observed.zip(estimated)).map_or(f64::NAN, |scores| scores.rmse)
    }
}

impl Candidate<'_> {
    /// Estimates the rain of the rows with these indices, as it was trained in one round.
    fn predict(self, round: &Round, moments: &[Moments], row_indices: &[usize]) -> Vec<Prediction> {
        let moments = row_indices.iter().map(|&row_index| moments[row_index]);
        match self {
            Self::Entrant(index) => predict_by_model(&round.entrants[index].model, moments),
            // Every row has a Zh, so each gets an estimate.
            Self::Blend(blend) => moments
                .filter_map(|moments| blend.rain(moments.into()))
                .map(|found| Prediction::of_law(found.rain_mm_h))
                .collect(),
        }
    }
}

impl Prediction {
    /// Makes the prediction of a law, for which nothing stands in.
    fn of_law(rain_mm_h: f64) -> Self {
        Self {
            rain_mm_h,
            has_fallen_back: false,
        }
    }
}

/// Estimates the rain of some rows by a model.
///
/// A network is scored as it will be used, so a law gives the rain where the network cannot be
/// trusted. A law is scored as the plain formula that its users know.
fn predict_by_model(model: &Model, moments: impl Iterator<Item = Moments>) -> Vec<Prediction> {
    if let Estimator::Law(law) = model.estimator {
        let by_formula = |moments| Prediction::of_law(law.rain(moments));
        return moments.map(by_formula).collect();
    }
    let observations: Vec<Observation> = moments.map(Observation::from).collect();
    // Every row has a possible Zh, so each gets an estimate.
    let estimates = model.estimate_in_parallel(&observations);
    let prediction_of = |estimate: Estimate| Prediction {
        rain_mm_h: estimate.rain_mm_h,
        has_fallen_back: estimate.source != EstimateSource::Model,
    };
    estimates.into_iter().flatten().map(prediction_of).collect()
}

/// Brings moments that noise has pushed beyond what a radar can measure back to that limit.
fn kept_possible(moments: Moments) -> Moments {
    let kept = |moment: Moment| {
        let possible = moment.possible();
        moments
            .get(moment)
            .clamp(*possible.start(), *possible.end())
    };
    Moments {
        zh_dbz: kept(Moment::Zh),
        zdr_db: kept(Moment::Zdr),
        kdp_deg_km: kept(Moment::Kdp),
    }
}
