//! The conclusion of the study: whether a network estimates the rain better than a law, whether the
//! saved model does better than the default, and whether it is fit for use at all.

use hyeto_learn::DieboldMariano;

use super::result::{Study, TestedEstimator};
use crate::estimators::{FailedTest, USEFUL_R2};

/// Two estimators are told apart if their difference has a p-value under this.
const SIGNIFICANCE: f64 = 0.05;
/// A smaller p-value is written only as being less than this.
const LEAST_WRITTEN_P: f64 = 0.001;

/// Which of two estimators has the smaller errors, beyond doubt.
enum Winner {
    /// The first of the two.
    First,
    /// The second of the two.
    Second,
    /// They cannot be told apart.
    Neither,
}

impl Winner {
    /// Reads a test of the first estimator against the second.
    fn of(test: Option<DieboldMariano>) -> Self {
        match test.filter(|test| test.p_value < SIGNIFICANCE) {
            // A negative statistic means that the first has the smaller errors.
            Some(test) if test.statistic < 0.0 => Self::First,
            Some(_) => Self::Second,
            None => Self::Neither,
        }
    }
}

impl Study {
    /// Says in a few sentences whether the better network beats the best law, and whether the saved
    /// model beats the usual blend.
    pub fn verdict(&self) -> String {
        let mut sentences = vec![self.network_against_law(), self.saved_against_blend()];
        let chosen = self.chosen();
        if let Some(clean_rmse) = chosen.rmse_without_noise {
            sentences.push(format!(
                "On the same rows without the noise, the RMSE of {} is {clean_rmse:.2} mm/h.",
                chosen.name
            ));
        }
        sentences.join(" ")
    }

    /// Says how many rows were scored and whether they had noise, as in "400 held-out rows without
    /// added noise".
    pub fn describe_test_rows(&self) -> String {
        let rows = self.test.len();
        let noise = self.options.added_noise();
        if noise.is_zero() {
            format!("{rows} held-out rows without added noise")
        } else {
            format!("{rows} held-out rows with added noise ({noise})")
        }
    }

    /// Marks each model that explains too little of the held-out rain to be used.
    pub(super) fn mark_failed_models(&mut self) {
        // `max` also turns a NaN into 0.
        let r2_of = |tested: &TestedEstimator| self.scores(tested).r2.unwrap_or(0.0).max(0.0);
        let all_r2: Vec<f64> = self.estimators.iter().map(r2_of).collect();
        let best_r2 = all_r2.iter().copied().fold(0.0, f64::max);
        for (tested, r2) in self.estimators.iter_mut().zip(all_r2) {
            if let Some(model) = &mut tested.model
                && r2 < USEFUL_R2
            {
                model.failed_test = Some(FailedTest { r2, best_r2 });
            }
        }
    }

    /// Compares the better network with the best law. If the saved model failed, that comes first.
    fn network_against_law(&self) -> String {
        let network = self.best_network();
        let law = self.best_law();
        let test = self.compare(network, law);
        let saved = self.chosen_model();
        let finding = match (saved.failed_test, Winner::of(test)) {
            (Some(failed), _) => &failed.verdict(&saved.name).plain(),
            (None, Winner::First) => "The network beats the best of the laws",
            (None, Winner::Second) => "A law beats the network",
            (None, Winner::Neither) => {
                "The network and the best law cannot be told apart on these data"
            }
        };
        format!(
            "{finding}. On {rows}, the RMSE of {network} is {network_rmse:.2} mm/h, \
             and that of the best law, {law}, {law_rmse:.2} mm/h{p_value}.",
            rows = self.describe_test_rows(),
            network = network.name,
            network_rmse = self.scores(network).rmse,
            law = law.name,
            law_rmse = self.scores(law).rmse,
            p_value = p_value_in_brackets(test),
        )
    }

    /// Compares the saved model with the blend, which gives the rain when there is no model.
    fn saved_against_blend(&self) -> String {
        let blend = self.blend();
        let saved = self.chosen();
        let test = self.compare(saved, blend);
        let has_failed = self.chosen_model().failed_test.is_some();
        let finding = match Winner::of(test) {
            Winner::First if has_failed => "is closer than the default, blend, but both are poor",
            Winner::First => "beats the default, blend",
            Winner::Second => "is worse than the default, blend, so use that instead",
            Winner::Neither => "cannot be told apart from the default, blend",
        };
        let caveat = match self.options.band {
            Some(_) => "",
            None => " Without a band, blend was scored without its law of Kdp.",
        };
        format!(
            "The saved model, {name}, {finding}: its RMSE is {saved_rmse:.2} mm/h, against \
             {blend_rmse:.2}{p_value}.{caveat}",
            name = saved.name,
            saved_rmse = self.scores(saved).rmse,
            blend_rmse = self.scores(blend).rmse,
            p_value = p_value_in_brackets(test),
        )
    }
}

/// Writes a test's p-value in brackets after a space, or nothing if there is no test.
fn p_value_in_brackets(test: Option<DieboldMariano>) -> String {
    match test {
        Some(test) if test.p_value < LEAST_WRITTEN_P => format!(" (p < {LEAST_WRITTEN_P})"),
        Some(test) => format!(" (p = {:.3})", test.p_value),
        None => String::new(),
    }
}
