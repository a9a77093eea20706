//! The tables and the models of a study in which estimators of rain are trained and compared.
//! Estimating rain from radar is known as quantitative precipitation estimation (QPE).
//!
//! A test row is one pair of radar measurements and true rain that was kept out of the training.
//! The tests named `dm` are those of Diebold and Mariano, which compare two estimators' errors on
//! the same rows.

use std::ops::Range;
use std::path::Path;

use hyeto_base::Error;
use hyeto_radar::learn::{DieboldMariano, Scores};
use hyeto_radar::study::{RAIN_CLASSES, Study, TestedEstimator};
use hyeto_radar::{Model, PowerLaw};
use hyeto_radar_files::model_json;
use rayon::prelude::*;

use super::onnx::model_onnx;
use crate::columns::Columns;
use crate::folder::{ResultFiles, write_file};

/// The rows of `predictions.csv` are written in parallel, in parts of this many rows.
const ROWS_PER_PART: usize = 8192;

/// One of a study's CSV tables.
struct QpeTable {
    /// The name of its file.
    name: &'static str,
    /// Makes the table.
    make: fn(&Study) -> Vec<u8>,
}

/// Every table of a study.
const TABLES: &[QpeTable] = &[
    QpeTable {
        name: "scores.csv",
        make: scores,
    },
    QpeTable {
        name: "classes.csv",
        make: classes,
    },
    QpeTable {
        name: "laws.csv",
        make: laws,
    },
    QpeTable {
        name: "predictions.csv",
        make: predictions,
    },
];

/// Makes the CSV table of this name, such as `scores.csv`, if there is such a table.
pub fn qpe_table(study: &Study, name: &str) -> Option<Vec<u8>> {
    let table = TABLES.iter().find(|table| table.name == name)?;
    Some((table.make)(study))
}

/// Writes the tables, and every model in the folder `models/`. The chosen one is also written as
/// `model.json` and `model.onnx`.
pub fn write_qpe(study: &Study, files: &ResultFiles) -> Result<(), Error> {
    TABLES
        .par_iter()
        .try_for_each(|table| files.add(table.name, &(table.make)(study)))?;
    for model in study.models() {
        let name = format!("models/{}.json", model.name);
        files.add(&name, &model_json(model))?;
    }
    let chosen = study.chosen_model();
    files.add("model.json", &model_json(chosen))?;
    files.add("model.onnx", &model_onnx(chosen))
}

/// Writes one model to a file: as ONNX if the name ends in `.onnx`, and otherwise as JSON.
pub fn write_model(model: &Model, path: &Path) -> Result<(), Error> {
    if path.extension().is_some_and(|ending| ending == "onnx") {
        write_file(path, &model_onnx(model))
    } else {
        write_file(path, &model_json(model))
    }
}

/// Says what noise the test rows had: `none`, or the standard deviations of Zh, Zdr and Kdp, as in
/// `1.5/0.25/0.3`.
fn test_noise(study: &Study) -> String {
    if study.options.added_noise().is_zero() {
        return "none".to_owned();
    }
    let deviations = study.options.noise.map(|deviation| deviation.to_string());
    deviations.join("/")
}

/// How one estimator did on all the test rows.
struct ScoreRow<'a> {
    /// The estimator.
    tested: &'a TestedEstimator,
    /// Its errors.
    scores: Scores,
    /// The area under its ROC curve for detecting heavy rain, if the test rows have heavy rain.
    auc: Option<f64>,
    /// The test of whether the plain network comes closer than it does.
    against_mlp: Option<DieboldMariano>,
    /// The test of whether the network on top of a law comes closer.
    against_hybrid: Option<DieboldMariano>,
}

/// Makes `scores.csv`, with a row for each estimator.
fn scores(study: &Study) -> Vec<u8> {
    let [mlp, hybrid] = study.networks() else {
        unreachable!("a study has two networks");
    };
    let row_of = |tested| ScoreRow {
        tested,
        scores: study.scores(tested),
        auc: study.roc(tested).map(|roc| roc.area()),
        against_mlp: study.compare(mlp, tested),
        against_hybrid: study.compare(hybrid, tested),
    };
    let rows: Vec<ScoreRow<'_>> = study.estimators.iter().map(row_of).collect();
    Columns::<&ScoreRow<'_>>::new()
        .add("estimator", |row| &row.tested.name)
        .add("n", |row| row.scores.count)
        .add("rmse", |row| row.scores.rmse)
        .add("nrmse", |row| row.scores.nrmse)
        .add("mae", |row| row.scores.mae)
        .add("nbias_pct", |row| row.scores.bias_pct)
        .add("r", |row| row.scores.r)
        .add("r2", |row| row.scores.r2)
        .add("auc", |row| row.auc)
        .add("dm", |row| Some(row.against_mlp?.statistic))
        .add("dm_p", |row| Some(row.against_mlp?.p_value))
        .add("hybrid_dm", |row| Some(row.against_hybrid?.statistic))
        .add("hybrid_dm_p", |row| Some(row.against_hybrid?.p_value))
        .add("validation_rmse", |row| row.tested.validation_rmse)
        .add("fallback_pct", |row| row.tested.fallback_pct())
        .add("test_noise", |_| test_noise(study))
        .add("rmse_without_noise", |row| row.tested.rmse_without_noise)
        .table(&rows)
}

/// How one estimator did on the test rows of one class of rain.
struct ClassRow<'a> {
    /// The estimator's name.
    estimator: &'a str,
    /// The observed rates of the class. The last class has no upper end.
    rain_mm_h: Range<f64>,
    /// The errors.
    scores: Scores,
}

/// Makes `classes.csv`, with a row for each estimator and each class that has test rows.
fn classes(study: &Study) -> Vec<u8> {
    let mut rows = Vec::new();
    for tested in &study.estimators {
        for rain_mm_h in RAIN_CLASSES {
            if let Some(scores) = study.scores_in(tested, &rain_mm_h) {
                rows.push(ClassRow {
                    estimator: &tested.name,
                    rain_mm_h,
                    scores,
                });
            }
        }
    }
    let if_finite = |end: f64| end.is_finite().then_some(end);
    Columns::<&ClassRow<'_>>::new()
        .add("estimator", |row| row.estimator)
        .add("from_mm_h", |row| row.rain_mm_h.start)
        .add("to_mm_h", |row| if_finite(row.rain_mm_h.end))
        .add("n", |row| row.scores.count)
        .add("rmse", |row| row.scores.rmse)
        .add("mae", |row| row.scores.mae)
        .add("nbias_pct", |row| row.scores.bias_pct)
        .add("test_noise", |_| test_noise(study))
        .table(&rows)
}

/// One estimator that is a power law.
#[derive(Clone, Copy)]
struct LawRow<'a> {
    /// The estimator's name.
    estimator: &'a str,
    /// Its factor and exponents.
    law: PowerLaw,
}

/// Makes `laws.csv`, with the factor `a` of each power law and its exponents of Z, Zdr and Kdp.
fn laws(study: &Study) -> Vec<u8> {
    let mut rows = Vec::new();
    for tested in &study.estimators {
        if let Some(law) = tested.law() {
            rows.push(LawRow {
                estimator: &tested.name,
                law: law.main,
            });
        }
    }
    Columns::<LawRow<'_>>::new()
        .add("estimator", |row| row.estimator)
        .add("a", |row| row.law.a)
        .add("z", |row| row.law.z)
        .add("zdr", |row| row.law.zdr)
        .add("kdp", |row| row.law.kdp)
        .table(rows)
}

/// Makes `predictions.csv`, with each test row's rain and a column for each estimator.
fn predictions(study: &Study) -> Vec<u8> {
    // A row of this table is an index into the test rows.
    let mut columns = Columns::<usize>::new()
        .add("row", |index| study.test[index].index)
        .add("rain_mm_h", |index| study.test[index].rain_mm_h);
    for tested in &study.estimators {
        let estimate = |index: usize| (tested.estimates[index] as f32).to_string();
        columns = columns.add_verbatim(&tested.name, estimate);
    }
    if !study.options.added_noise().is_zero() {
        let noise = test_noise(study);
        columns = columns.add("test_noise", move |_| noise.clone());
    }
    let count = study.test.len();
    let parts = (0..count)
        .into_par_iter()
        .step_by(ROWS_PER_PART)
        .map(|first| columns.part(first..count.min(first + ROWS_PER_PART)))
        .collect();
    columns.table_of_parts(parts)
}
