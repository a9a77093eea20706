//! The last section: the methods and settings, in words.

use hyeto_radar::study::{EVENT_PAUSE_HOURS, Grouping, Study};

use crate::output::Cover;
use crate::page::Page;

/// What the estimator `hybrid` is.
const HYBRID: &str = "Four small networks that correct the refitted R(Z, Zdr, Kdp), trained with \
                      heavy rain drawn more often.";
/// How the laws are fitted and scored.
const LAWS: &str = "Refitted by least squares on the rain rate, and scored as plain formulas. \
                    Where Kdp is not above 0, a refitted law gives way to its match without Kdp, \
                    and any other to Marshall-Palmer.";
/// What the estimator `blend` is.
const BLEND: &str = "The published laws that give the rain when there is no model: of Kdp in heavy \
                     rain, and otherwise of Z. Without a band, only that of Z.";
/// Where a network is not trusted.
const GUARDS: &str = "A network gives way to a law outside the joint region of Zh, Zdr and Kdp \
                      that it was trained on, and where its estimate does not suit Zh and Zdr. \
                      Its scores include that.";
/// How two estimators are compared.
const TESTS: &str = "Diebold-Mariano on squared errors. Unless the split is random, it allows for \
                     the likeness of neighbouring rows.";
/// The paper that the study follows.
const REFERENCE: &str = "Deep Learning for Tropical Rainfall: Enhancing Quantitative Estimation \
                         and Extreme Event Detection Using Polarimetric Radar. Scientific \
                         Research Publishing, paper 150022.";

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, study: &Study, cover: &Cover) {
    page.section("methods", "Methods");
    page.definitions(&[
        ("Held out", describe_split(study)),
        ("mlp", describe_mlp(study)),
        ("hybrid", HYBRID.to_owned()),
        ("Laws", LAWS.to_owned()),
        ("blend", BLEND.to_owned()),
        ("Noise", describe_noise(study)),
        ("Guards", GUARDS.to_owned()),
        ("Tests", TESTS.to_owned()),
        ("Reference", REFERENCE.to_owned()),
    ]);
    page.settings_and_inputs(cover);
}

/// Says how the rows were divided among training, validation and test.
fn describe_split(study: &Study) -> String {
    let mut text = match study.grouping {
        Grouping::Rows => "Single rows, at random.".to_owned(),
        Grouping::Column => "Whole groups of the named column, balanced for heavy rain.".to_owned(),
        Grouping::Events => {
            format!("Whole events, {EVENT_PAUSE_HOURS} dry hours apart, balanced for heavy rain.")
        }
        Grouping::Blocks(size) => {
            format!("Blocks of {size} consecutive rows, balanced for heavy rain.")
        }
    };
    if let Some(folds) = study.options.folds {
        text += &format!(" Every row is scored by models that did not see it, in {folds} folds.");
    }
    format!(
        "{text} The saved models learned from {} rows, and {} others chose the epoch and the \
         estimator.",
        study.training_rows, study.validation_rows
    )
}

/// Says what noise was added to the moments, if any.
fn describe_noise(study: &Study) -> String {
    let noise = study.options.added_noise();
    if noise.is_zero() {
        return "None was added. The moments are as the table has them.".to_owned();
    }
    format!("Normal errors of {noise} were added to the training, validation and test rows.")
}

/// Says what the estimator `mlp` is, with the sizes of its layers.
fn describe_mlp(study: &Study) -> String {
    let sizes = study.options.mlp.layers.iter();
    let hidden_layers: String = sizes.map(|size| format!("{size}-")).collect();
    // The network has 3 inputs and 1 output, so hidden layers of 20 and 10 give "3-20-10-1".
    format!("A 3-{hidden_layers}1 ReLU network on z-scores, trained by Adam on the squared error.")
}
