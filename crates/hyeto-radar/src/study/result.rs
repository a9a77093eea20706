//! The result of the estimator study, and the scores that follow from it.
//!
//! A row is one gate's moments with the rain of the gauge below it. The test rows were held out:
//! kept from training, so that they give fair scores. A [`TestedEstimator`] is one tested
//! estimator, with its estimate for each test row.

use std::collections::BTreeSet;
use std::ops::Range;

use hyeto_base::Notices;
use hyeto_learn::{Dependence, DieboldMariano, Epoch, Roc, Scores};

use super::grouping::Grouping;
use super::options::TrainOptions;
use super::rows::{LeftOut, Row};
use crate::estimators::{Estimator, Model};
use crate::laws::Law;

/// The Benin study's four classes of rain in mm/h, and then the range in which it found its network
/// too low.
pub const RAIN_CLASSES: [Range<f64>; 5] = [
    0.0..1.0,
    1.0..5.0,
    5.0..20.0,
    20.0..f64::INFINITY,
    40.0..f64::INFINITY,
];
/// The list of estimators begins with this many networks.
const NETWORKS: usize = 2;
/// With fewer groups than this among the test rows, the scatter between the groups is too uncertain
/// to give a standard error. The limit is hyeto's own.
const FEWEST_GROUPS: usize = 8;

/// The sorts of estimator in the study.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    /// `mlp` or `hybrid`.
    Network,
    /// A law fitted to the training rows.
    Refitted,
    /// A law with fixed coefficients, and their source.
    Published(String),
    /// The blend of published laws that gives the rain when there is no model.
    Blend,
}

/// A tested estimator: its model, and its estimates for the test rows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TestedEstimator {
    /// What tables call it.
    pub name: String,
    /// What sort it is.
    pub kind: Kind,
    /// The model as it is saved. The blend has none, since it needs no training.
    pub model: Option<Model>,
    /// Its root mean square error on the validation rows, in mm/h.
    pub validation_rmse: f64,
    /// Its root mean square error on the test rows as the table has them, if the other scores are
    /// of those rows with noise added.
    pub rmse_without_noise: Option<f64>,
    /// Its rain for each of [`Study::test`], in mm/h.
    pub estimates: Vec<f64>,
    /// The number of test rows for which a power law gave the estimate, since the network could not
    /// be trusted there.
    pub fallen_back: usize,
}

impl TestedEstimator {
    /// Gives its formula, if it is a single law.
    pub fn law(&self) -> Option<Law> {
        match self.model.as_ref()?.estimator {
            Estimator::Law(law) => Some(law),
            Estimator::Mlp(_) | Estimator::Hybrid(_) => None,
        }
    }

    /// Gives the percentage of the test rows for which a law stood in.
    pub fn fallback_pct(&self) -> f64 {
        100.0 * self.fallen_back as f64 / self.estimates.len() as f64
    }
}

/// The rain of one test row, by the gauge and by an estimator.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TestPair {
    /// What the gauge measured.
    pub observed_mm_h: f64,
    /// What the estimator made of the radar's moments.
    pub estimated_mm_h: f64,
}

/// The trained and tested estimators, with the rows that they were given.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Study {
    /// How they were trained and tested.
    pub options: TrainOptions,
    /// All usable rows.
    pub rows: Vec<Row>,
    /// How many other rows there were, by cause.
    pub left_out: Vec<LeftOut>,
    /// What stayed together when rows were held out.
    pub grouping: Grouping,
    /// How many rows the saved models learned from.
    pub training_rows: usize,
    /// How many rows chose the epoch and the estimator.
    pub validation_rows: usize,
    /// The rows that are scored, in the input's order and without any added noise.
    pub test: Vec<Row>,
    /// The estimators: `mlp`, `hybrid`, the refitted laws, and then the others.
    pub estimators: Vec<TestedEstimator>,
    /// The errors of `mlp` after each epoch, in mm/h and its square.
    pub learning_curve: Vec<Epoch>,
    /// The index of the epoch that was kept.
    pub best_epoch: usize,
    /// What the user should know.
    pub notices: Notices,
}

impl Study {
    /// Gives the network of the Benin study.
    pub fn mlp(&self) -> &TestedEstimator {
        &self.estimators[0]
    }

    /// Lists the two networks.
    pub fn networks(&self) -> &[TestedEstimator] {
        &self.estimators[..NETWORKS]
    }

    /// Lists the single laws, refitted or fixed.
    pub fn laws(&self) -> impl Iterator<Item = &TestedEstimator> {
        let others = self.estimators[NETWORKS..].iter();
        others.filter(|tested| tested.kind != Kind::Blend)
    }

    /// Gives the usual blend of published laws. Without a band, it has only its law of Z.
    pub fn blend(&self) -> &TestedEstimator {
        let mut estimators = self.estimators.iter();
        let blend = estimators.find(|tested| tested.kind == Kind::Blend);
        blend.expect("every study tests the blend")
    }

    /// Lists the model of each estimator that has one.
    pub fn models(&self) -> impl Iterator<Item = &Model> {
        let estimators = self.estimators.iter();
        estimators.filter_map(|tested| tested.model.as_ref())
    }

    /// Gives the network or single law that did best on the validation rows, which is saved.
    pub fn chosen(&self) -> &TestedEstimator {
        let with_models = self.networks().iter().chain(self.laws());
        find_least_error(with_models, |tested| tested.validation_rmse)
    }

    /// Gives the model of the [`chosen`](Self::chosen) estimator.
    pub fn chosen_model(&self) -> &Model {
        let model = self.chosen().model.as_ref();
        model.expect("each network and each single law has a model")
    }

    /// Gives the network that did better on the validation rows.
    pub fn best_network(&self) -> &TestedEstimator {
        find_least_error(self.networks().iter(), |tested| tested.validation_rmse)
    }

    /// Gives the law that did best on the test rows, which is the hardest rival for a network.
    pub fn best_law(&self) -> &TestedEstimator {
        find_least_error(self.laws(), |tested| self.scores(tested).rmse)
    }

    /// Lists the observed and the estimated rain of each test row.
    pub fn pairs<'a>(
        &'a self,
        tested: &'a TestedEstimator,
    ) -> impl Iterator<Item = TestPair> + Clone {
        let rows = self.test.iter().zip(&tested.estimates);
        rows.map(|(row, &estimated_mm_h)| TestPair {
            observed_mm_h: row.rain_mm_h,
            estimated_mm_h,
        })
    }

    /// Scores an estimator on the test rows.
    pub fn scores(&self, tested: &TestedEstimator) -> Scores {
        score_pairs(self.pairs(tested)).expect("no part of a split is empty")
    }

    /// Scores an estimator on the test rows whose observed rain is in a range.
    /// None if there are none.
    pub fn scores_in(&self, tested: &TestedEstimator, rain_mm_h: &Range<f64>) -> Option<Scores> {
        score_pairs(
            self.pairs(tested)
                .filter(|pair| rain_mm_h.contains(&pair.observed_mm_h)),
        )
    }

    /// Gives the receiver operating characteristic (ROC): the shares of detections and of false
    /// alarms of heavy rain, for each threshold on the estimate. None unless the test rows have
    /// both heavy and other rain.
    pub fn roc(&self, tested: &TestedEstimator) -> Option<Roc> {
        let pairs = self.pairs(tested);
        Roc::of(pairs.map(|pair| {
            (
                self.options.is_heavy(pair.observed_mm_h),
                pair.estimated_mm_h,
            )
        }))
    }

    /// Tests whether two estimators differ in their squared errors, by the Diebold-Mariano test.
    ///
    /// With d = (first - observed)² - (second - observed)², the statistic is the mean of d over its
    /// standard error. It is negative if `first` is closer. None if that error cannot be found.
    ///
    /// After a random split, the rows are taken as independent. Otherwise d is summed within each
    /// group. With under eight groups, the test instead allows for serial correlation over the
    /// square root of the number of rows (Newey and West, 1987).
    pub fn compare(
        &self,
        first: &TestedEstimator,
        second: &TestedEstimator,
    ) -> Option<DieboldMariano> {
        let observed: Vec<f64> = self.test.iter().map(|row| row.rain_mm_h).collect();
        let groups: Vec<usize> = self.test.iter().map(|row| row.group).collect();
        let distinct_groups: BTreeSet<usize> = groups.iter().copied().collect();
        let dependence = if self.grouping == Grouping::Rows {
            // Correlation over 0 rows means that the rows are independent.
            Dependence::Serial(0)
        } else if distinct_groups.len() < FEWEST_GROUPS {
            Dependence::Serial(self.test.len().isqrt())
        } else {
            Dependence::Grouped(&groups)
        };
        DieboldMariano::new(&observed, &first.estimates, &second.estimates, dependence)
    }
}

/// Scores some test rows. None if there are none.
fn score_pairs(pairs: impl Iterator<Item = TestPair> + Clone) -> Option<Scores> {
    Scores::of(pairs.map(|pair| (pair.observed_mm_h, pair.estimated_mm_h)))
}

/// Finds the first of the estimators with the least error.
fn find_least_error<'a>(
    among: impl Iterator<Item = &'a TestedEstimator>,
    error: impl Fn(&TestedEstimator) -> f64,
) -> &'a TestedEstimator {
    // `total_cmp` sorts a NaN with a minus sign before every number. `abs` removes the sign, so
    // that an estimator whose error is NaN comes last.
    among
        .min_by(|a, b| error(a).abs().total_cmp(&error(b).abs()))
        .expect("there are estimators of each kind")
}
