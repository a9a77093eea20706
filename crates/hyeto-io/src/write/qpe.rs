//! The tables and models of the estimator study.

use hyeto_radar::Estimator;
use hyeto_radar::study::{RAIN_CLASSES, Study};

use super::Folder;
use super::csv::{Csv, Field};
use crate::FileError;
use crate::radar::{model_json, model_onnx};

/// Stages the scores, the predictions and the models.
pub fn write_qpe(study: &Study, folder: &Folder) -> Result<(), FileError> {
    let mut scores = Csv::new(
        "estimator,n,rmse,nrmse,mae,nbias_pct,r,r2,auc,dm,dm_p,hybrid_dm,hybrid_dm_p,validation_rmse,fallback_pct",
    );
    let mut classes = Csv::new("estimator,from_mm_h,to_mm_h,n,rmse,mae,nbias_pct");
    let mut laws = Csv::new("estimator,a,z,zdr,kdp");
    for tested in &study.estimators {
        let (name, all) = (&tested.model.name, study.scores(tested));
        let tests = study.networks().iter().map(|network| study.compare(network, tested));
        let figures = [
            Some(all.rmse),
            all.nrmse,
            Some(all.mae),
            all.bias_pct,
            all.r,
            all.r2,
            study.roc(tested).map(|roc| roc.area()),
        ]
        .into_iter()
        .chain(tests.flat_map(|test| [test.map(|test| test.statistic), test.map(|test| test.p_value)]))
        .chain([tested.validation_rmse, 100.0 * tested.fallen_back as f64 / all.count as f64].map(Some));
        scores.write([name.text(), all.count.text()].into_iter().chain(figures.map(|figure| figure.text())));
        for class in &RAIN_CLASSES {
            if let Some(own) = study.scores_in(tested, class) {
                classes.row(&[
                    name,
                    &class.start,
                    &Some(class.end).filter(|end| end.is_finite()),
                    &own.count,
                    &own.rmse,
                    &own.mae,
                    &own.bias_pct,
                ]);
            }
        }
        if let Estimator::Law(law) = tested.model.estimator {
            laws.row(&[name, &law.main.a, &law.main.z, &law.main.zdr, &law.main.kdp]);
        }
        folder.add(&format!("models/{name}.json"), &model_json(&tested.model))?;
    }
    for (name, table) in [
        ("scores.csv", scores),
        ("classes.csv", classes),
        ("laws.csv", laws),
        ("predictions.csv", predictions(study)),
    ] {
        folder.add(name, &table.finish())?;
    }
    folder.add("model.json", &model_json(&study.chosen().model))?;
    folder.add("model.onnx", &model_onnx(&study.chosen().model))
}

fn predictions(study: &Study) -> Csv {
    let mut table = Csv::with_columns(
        ["row", "rain_mm_h"]
            .into_iter()
            .chain(study.estimators.iter().map(|tested| tested.model.name.as_str())),
    );
    for (at, row) in study.test.iter().enumerate() {
        let estimates = study.estimators.iter().map(|tested| (tested.estimates[at] as f32).to_string());
        table.write([row.index.text(), row.rain_mm_h.text()].into_iter().chain(estimates));
    }
    table
}
