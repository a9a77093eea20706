//! Running the study, from a table's records to the tested estimators.
//!
//! A record is one line of the table, and a row is a record that is usable. A partition is one
//! division of the rows into training, validation and test, and a round is the training of every
//! estimator on one partition.

use hyeto_base::{Cancelled, Error, Notices, Progress};
use rayon::prelude::*;

use super::doubts::report_doubts;
use super::grouping::assign_groups;
use super::options::TrainOptions;
use super::partition::{Partition, partitions};
use super::result::Study;
use super::round::Round;
use super::rows::{Record, Row, Selection, select};
use super::testing::Test;
use crate::estimators::HYBRID_EPOCHS;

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

    let test = Test::new(&rows, &rounds, options.added_noise(), seed);
    let estimators = test.run(options)?;
    let test_rows = test.rows();
    // The models that are saved are those of the first round.
    let saved = &rounds[0];
    let mut study = Study {
        options: options.clone(),
        left_out,
        grouping,
        training_rows: saved.partition.training.len(),
        validation_rows: saved.partition.validation.len(),
        test: test_rows,
        rows,
        estimators,
        learning_curve: saved.curve.epochs.clone(),
        best_epoch: saved.curve.best,
        notices: Notices::default(),
    };
    study.mark_failed_models();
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
