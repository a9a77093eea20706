//! A trained estimator as `model.json`.
//!
//! Version 2 of the layout adds `failed_test`. A reader of version 1 would pass over that field and
//! use the model, so a model that failed is written as version 2, which such a reader refuses. Any
//! other is written as version 1, so that all releases read it.

use std::fmt::Display;

use hyeto_base::{Error, Source, message};
use hyeto_radar::Model;
use hyeto_table::read_text;
use serde::Serialize;

/// The first layout.
const FIRST_VERSION: u64 = 1;
/// The latest layout. This release reads all earlier ones too.
const LATEST_VERSION: u64 = 2;

/// What a saved model holds.
#[derive(Serialize)]
struct StoredModel<'a> {
    /// The layout of the file.
    format_version: u64,
    /// The model, whose fields stand beside the version.
    #[serde(flatten)]
    model: &'a Model,
}

/// Gives the text in which a model is saved.
pub fn model_json(model: &Model) -> Vec<u8> {
    let stored = StoredModel {
        format_version: match model.failed_test {
            Some(_) => LATEST_VERSION,
            None => FIRST_VERSION,
        },
        model,
    };
    serde_json::to_vec(&stored).expect("a model is plain data")
}

/// Gives the source itself, or the `model.json` in it if it is a folder.
pub fn model_file(source: &Source) -> Source {
    source.or_file_inside("model.json")
}

/// Reads a saved model, or the `model.json` in a folder.
pub fn read_model(source: &Source) -> Result<Model, Error> {
    let file = model_file(source);
    parse_model(&read_text(&file)?, &file)
}

/// Reads a model from the text that [`model_json`] gives. Errors name `source` as their file.
pub fn parse_model(text: &str, source: &Source) -> Result<Model, Error> {
    checked_model(text).map_err(|error| error.in_source(source))
}

/// Reads a model from its text, and refuses a later layout or parts that do not fit together.
fn checked_model(text: &str) -> Result<Model, Error> {
    let stored: serde_json::Value = serde_json::from_str(text).map_err(not_a_model)?;
    let Some(version) = stored["format_version"].as_u64() else {
        return Err(not_a_model("it has no format_version"));
    };
    if !(FIRST_VERSION..=LATEST_VERSION).contains(&version) {
        let cause = message!(
            "format_version {version} is not one that this release reads",
            version
        );
        return Err(Error::invalid(cause).with_remedy("Upgrade hyeto"));
    }
    let model: Model = serde_json::from_value(stored).map_err(not_a_model)?;
    if !model.is_valid() {
        return Err(not_a_model("its parts do not fit together"));
    }
    Ok(model)
}

/// Makes the error for a text that is damaged, or is something other than a model.
fn not_a_model(cause: impl Display) -> Error {
    Error::invalid(message!("is not a whole model: {cause}", cause))
        .with_remedy("Give the model.json that `hyeto qpe train` wrote")
}
