//! The commands of radar rainfall.

use hyeto_base::settings::Given;
use hyeto_radar::{Band, Blend};

use super::command::Command;
use crate::qpe::{self, ApplySettings, MatchSettings, PredictSettings, TrainSettings};

/// Describes [`match_gauges`](qpe::match_gauges).
pub fn match_gauges() -> Command<MatchSettings> {
    Command::new("qpe match", "Print radar-gauge pairs, ready for train")
}

/// Describes [`train`](qpe::train()).
pub fn train() -> Command<TrainSettings> {
    let about = "Train networks on radar-gauge pairs, and test them against power laws";
    let units = "The unit of the rain, where its column does not say, such as in/h or \
                 mm/5min. Without it, it is mm/h.";
    let true_units = "The unit that the rain is really in, whatever its column says.";
    Command::new(qpe::train::COMMAND, about)
        .loaded_by(TrainSettings::load)
        .keeping_of(
            "input",
            &["units", "true-units", "date-order", "column", "missing"],
        )
        .with_help("units", units)
        .with_help("true-units", true_units)
}

/// Describes [`predict`](qpe::predict).
pub fn predict() -> Command<PredictSettings> {
    Command::new(
        "qpe predict",
        "Print a table with a model's rain rate added",
    )
    .keeping_of("input", &["column", "missing"])
}

/// Describes [`apply`](qpe::apply()).
pub fn apply() -> Command<ApplySettings> {
    Command::new(
        qpe::apply::COMMAND,
        "Rain rates, totals and maps from radar files",
    )
    .loaded_by(ApplySettings::load)
    .prepared_by(choose_estimator)
}

/// Lets a model or a law that the user gave replace either one of the settings file. A model that
/// is no file, but has the name of a law, is taken as that law.
fn choose_estimator(settings: &mut ApplySettings, given: &mut [(String, Given)]) {
    let has_law = given.iter().any(|(name, _)| name == "law");
    for (name, value) in given {
        if name == "model" || name == "law" {
            settings.model = None;
            settings.law = None;
        }
        if name == "model"
            && !has_law
            && let Some(law) = law_named_by(value)
        {
            *name = "law".to_owned();
            *value = Given::Text(law);
        }
    }
}

/// Gives the name of the law that a value stands for, unless there is a file of that name.
fn law_named_by(value: &Given) -> Option<String> {
    let Given::Source(source) = value else {
        return None;
    };
    let name = source.to_string();
    let is_law = !source.path()?.exists() && Blend::named(&name, Band::X).is_ok();
    is_law.then_some(name)
}
