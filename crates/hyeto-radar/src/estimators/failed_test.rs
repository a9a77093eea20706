//! The record, in a model, that it failed its test on the held-out rows.
//!
//! The test is of R², the share of the variance of the held-out rain that the estimates explain.

use hyeto_base::{Error, Message, message, setting};
use serde::{Deserialize, Serialize};

/// An estimator that explains less of the variance than this is of little use. The limit is hyeto's
/// own.
pub(crate) const USEFUL_R2: f64 = 0.3;

/// The scores by which a model failed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FailedTest {
    /// The model's own R², or 0 if that is negative or not defined.
    pub r2: f64,
    /// The highest R² of all the estimators that were tested with it.
    pub best_r2: f64,
}

impl FailedTest {
    /// Gives the verdict on the model of this name, without a final full stop.
    pub(crate) fn verdict(self, name: &str) -> Message {
        if self.best_r2 < USEFUL_R2 {
            return message!(
                "These data support no estimator: the best explains {best}% of the variance of \
                 the held-out rain. Do not use the saved model",
                best = whole_percent(self.best_r2),
            );
        }
        message!(
            "{name} explains only {own}% of the variance of the held-out rain, where the best \
             estimator explains {best}%. Do not use the saved model",
            name,
            own = whole_percent(self.r2),
            best = whole_percent(self.best_r2),
        )
    }

    /// Makes the error that refuses the model of this name.
    pub(super) fn refusal(self, name: &str) -> Error {
        let cause = message!(
            "the model failed its test, with the verdict \"{verdict}\"",
            verdict = self.verdict(name)
        );
        Error::insufficient(cause).with_remedy(message!(
            "Train one on better pairs, or use published laws. To use it all the same, add {allow}",
            allow = setting("allow-failed-model")
        ))
    }
}

/// Gives a share as a percentage. It is rounded down, so that a failure never reads as the limit.
fn whole_percent(share: f64) -> f64 {
    (100.0 * share).floor()
}
