//! Running the study, from a table's records to the tested estimators.
//!
//! A record is one line of the table, and a row is a record that is usable. A partition is one
//! division of the rows into training, validation and test, and a round is the training of every
//! estimator on one partition. An entrant is one of the estimators that are compared.

use hyeto_base::{Cancelled, Error, Notices, Progress};
use hyeto_sweep::Observation;
use rayon::prelude::*;

use super::doubts::report_doubts;
use super::grouping::assign_groups;
use super::options::TrainOptions;
use super::partition::{Partition, partitions};
use super::result::{Study, TestedEstimator};
use super::round::Round;
use super::rows::{Record, Row, Selection, select};
use crate::estimators::{EstimateSource, Estimator, HYBRID_EPOCHS, Model};

/// Trains the networks, refits the laws, and scores them all on rows that none has seen.
///
/// The same seed gives the same study on any number of threads. It fails if an option is out of
/// range, if too few records are usable, or if `progress` cancels the work.
pub fn train(
    records: &[Record],
    options: &TrainOptions,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Study, Error> {
    options.check()?;
    let mut notices = Notices::default();
    let Selection { mut rows, left_out } = select(records, &mut notices)?;
    let grouping = assign_groups(&mut rows, records, options, &mut notices)?;
    let partitions = partitions(&rows, grouping, options, seed)?;
    let rounds = train_rounds(&rows, partitions, options, seed, progress)?;

    let test_indices = all_test_indices(&rounds);
    // The models that are saved are those of the first round.
    let saved = &rounds[0];
    let estimators = (0..saved.entrants.len())
        .into_par_iter()
        .map(|entrant_index| test_entrant(entrant_index, &rounds, &rows, &test_indices))
        .collect();
    let mut study = Study {
        options: options.clone(),
        left_out,
        grouping,
        training_rows: saved.partition.training.len(),
        validation_rows: saved.partition.validation.len(),
        test: test_indices
            .iter()
            .map(|&row_index| rows[row_index])
            .collect(),
        rows,
        estimators,
        learning_curve: saved.curve.epochs.clone(),
        best_epoch: saved.curve.best,
        notices: Notices::default(),
    };
    report_doubts(&study, &mut notices);
    study.notices = notices;
    Ok(study)
}

/// Trains every estimator on each partition, in parallel. The progress counts epochs.
fn train_rounds(
    rows: &[Row],
    partitions: Vec<Partition>,
    options: &TrainOptions,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Vec<Round>, Cancelled> {
    let epochs = (options.mlp.epochs + HYBRID_EPOCHS) * partitions.len();
    progress.begin("Training", epochs as u64)?;
    partitions
        .into_par_iter()
        .enumerate()
        .map(|(fold, partition)| {
            Round::train(rows, partition, options, seed, fold as u64, progress)
        })
        .collect()
}

/// Lists the indices of the rows that any round is tested on, in rising order.
fn all_test_indices(rounds: &[Round]) -> Vec<usize> {
    let mut row_indices = Vec::new();
    for round in rounds {
        row_indices.extend_from_slice(&round.partition.test);
    }
    row_indices.sort_unstable();
    row_indices
}

/// What a model gives for one row of the study.
#[derive(Clone, Copy, Default)]
struct Prediction {
    /// The estimated rain.
    rain_mm_h: f64,
    /// Whether a law stood in for a network.
    has_fallen_back: bool,
}

/// Tests the entrant of this index: each test row takes the estimate of the round that held it out.
///
/// The model that is kept, and its error on the validation rows, are those of the first round.
fn test_entrant(
    entrant_index: usize,
    rounds: &[Round],
    rows: &[Row],
    test_indices: &[usize],
) -> TestedEstimator {
    let mut predictions = vec![Prediction::default(); rows.len()];
    for round in rounds {
        let held_out = &round.partition.test;
        let round_predictions = predict(&round.entrants[entrant_index].model, rows, held_out);
        for (&row_index, prediction) in held_out.iter().zip(round_predictions) {
            predictions[row_index] = prediction;
        }
    }
    let test_predictions = test_indices.iter().map(|&row_index| predictions[row_index]);
    let saved = &rounds[0].entrants[entrant_index];
    TestedEstimator {
        kind: saved.kind.clone(),
        model: saved.model.clone(),
        validation_rmse: rmse(&saved.model, rows, &rounds[0].partition.validation),
        estimates: test_predictions
            .clone()
            .map(|prediction| prediction.rain_mm_h)
            .collect(),
        fallen_back: test_predictions
            .filter(|prediction| prediction.has_fallen_back)
            .count(),
    }
}

/// Gives a model's root mean square error, in mm/h, on the rows with these indices.
fn rmse(model: &Model, rows: &[Row], row_indices: &[usize]) -> f64 {
    let mut squares = 0.0;
    for (&row_index, prediction) in row_indices.iter().zip(predict(model, rows, row_indices)) {
        squares += (prediction.rain_mm_h - rows[row_index].rain_mm_h).powi(2);
    }
    (squares / row_indices.len() as f64).sqrt()
}

/// Estimates the rain of the rows with these indices.
///
/// A network is scored as it will be used, so a law gives the rain where the network cannot be
/// trusted. A law is scored as the plain formula that its users know.
fn predict(model: &Model, rows: &[Row], row_indices: &[usize]) -> Vec<Prediction> {
    let moments = row_indices.iter().map(|&row_index| rows[row_index].moments);
    if let Estimator::Law(law) = model.estimator {
        let predict_by_formula = |moments| Prediction {
            rain_mm_h: law.rain(moments),
            has_fallen_back: false,
        };
        return moments.map(predict_by_formula).collect();
    }
    let observations: Vec<Observation> = moments.map(Observation::from).collect();
    // Every usable row has a possible Zh, so each gets an estimate.
    let estimates = model.estimate(&observations).into_iter().flatten();
    estimates
        .map(|estimate| Prediction {
            rain_mm_h: estimate.rain_mm_h,
            has_fallen_back: estimate.source != EstimateSource::Model,
        })
        .collect()
}
