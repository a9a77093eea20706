//! An estimator with the guards that make it safe to use.
//!
//! There are two guards. A row (the moments of one gate) is given to the estimator only if it lies
//! in the region, which is the range of moments that were seen in training. The estimator's rain is
//! then kept only if it is plausible. Where either guard fails, a power law stands in: it gives the
//! rain instead.

use hyeto_base::{Error, NoticeKind, Notices, message};
use hyeto_sweep::{Band, Moments, Observation, Pair};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, EstimateSource};
use super::failed_test::FailedTest;
use super::fallback::Fallback;
use super::hybrid::Hybrid;
use super::mlp::Mlp;
use super::region::Region;
use crate::laws::{Law, plausible_rain};

/// Each parallel task takes this many rows, enough for a network to work on them efficiently.
const ROWS_PER_TASK: usize = 2048;

/// What turns moments into rain.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Estimator {
    /// A power law.
    Law(Law),
    /// A network.
    Mlp(Mlp),
    /// Networks that correct a power law.
    Hybrid(Hybrid),
}

impl Estimator {
    /// Gives the rain in mm/h for each row, without any guard.
    fn rain(&self, rows: &[Moments]) -> Vec<f64> {
        match self {
            Self::Law(law) => rows.iter().map(|&moments| law.rain(moments)).collect(),
            Self::Mlp(mlp) => mlp.rain(rows),
            Self::Hybrid(hybrid) => hybrid.rain(rows),
        }
    }

    /// Tells whether its parts fit together.
    fn is_valid(&self) -> bool {
        match self {
            Self::Law(law) => law.main.is_valid() && law.without_kdp.is_valid(),
            Self::Mlp(mlp) => mlp.is_valid(),
            Self::Hybrid(hybrid) => hybrid.is_valid(),
        }
    }
}

/// A trained estimator, which knows where it can be trusted and lets a law stand in elsewhere.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    /// The estimator's name.
    pub name: String,
    /// The band of the training data, if it was given.
    pub band: Option<Band>,
    /// The estimator without the guards.
    pub estimator: Estimator,
    /// The moments and the rain that were seen in training.
    pub(crate) region: Region,
    /// The laws that stand in.
    pub(crate) fallback: Fallback,
    /// The scores by which it failed its test, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_test: Option<FailedTest>,
    /// Whether the user insists on using it even if it failed. This is never saved.
    #[serde(skip)]
    pub is_allowed_if_failed: bool,
}

/// Whether a row may be given to the estimator.
#[derive(Clone, Copy)]
enum Admission {
    /// The estimator is given these moments.
    Admitted(Moments),
    /// A law stands in, for this reason.
    Refused(EstimateSource),
}

impl Model {
    /// Tells whether its parts fit together, as they may not in a file that was edited.
    pub fn is_valid(&self) -> bool {
        self.estimator.is_valid() && self.region.is_valid() && self.fallback.is_valid()
    }

    /// Refuses a model that failed its test. If the user insists on it, this warns instead.
    pub fn check_test(&self, notices: &mut Notices) -> Result<(), Error> {
        let Some(failed) = self.failed_test else {
            return Ok(());
        };
        if !self.is_allowed_if_failed {
            return Err(failed.refusal(&self.name));
        }
        let warning = message!(
            "The rain comes from a model that failed its test, with the verdict \"{verdict}\"",
            verdict = failed.verdict(&self.name)
        );
        notices.warn(NoticeKind::Doubtful, warning);
        Ok(())
    }

    /// Gives the rain of each row, working in parallel.
    ///
    /// A row gets None where Zh is missing or impossible. That does not mean that it is dry. It is
    /// an error if the model failed its test, unless [`Self::is_allowed_if_failed`] is set.
    pub fn estimate(&self, rows: &[Observation]) -> Result<Vec<Option<Estimate>>, Error> {
        self.check_test(&mut Notices::default())?;
        Ok(self.estimate_in_parallel(rows))
    }

    /// Gives the rain of each row, whatever the outcome of the model's test.
    pub(crate) fn estimate_in_parallel(&self, rows: &[Observation]) -> Vec<Option<Estimate>> {
        rows.par_chunks(ROWS_PER_TASK)
            .flat_map_iter(|rows| self.estimate_on_this_thread(rows))
            .collect()
    }

    /// Gives the rain of each row, for a caller that already works in parallel.
    pub(crate) fn estimate_on_this_thread(&self, rows: &[Observation]) -> Vec<Option<Estimate>> {
        let admissions: Vec<Admission> = rows.iter().map(|&row| self.admit(row)).collect();
        let mut admitted = Vec::new();
        for admission in &admissions {
            if let Admission::Admitted(moments) = *admission {
                admitted.push(moments);
            }
        }
        // A network is far quicker on all the rows at once.
        let mut rains = self.estimator.rain(&admitted).into_iter();
        let mut estimates = Vec::with_capacity(rows.len());
        for (&row, admission) in rows.iter().zip(admissions) {
            estimates.push(match admission {
                Admission::Admitted(moments) => {
                    let rain_mm_h = rains.next().expect("each admitted row has its rain");
                    self.accept_or_replace(row, Pair { moments, rain_mm_h })
                }
                Admission::Refused(reason) => self.estimate_by_fallback(row, reason),
            });
        }
        estimates
    }

    /// Decides whether the estimator may take a row.
    ///
    /// A network needs all three moments, in a combination like those that it was trained on. A law
    /// needs only its own variables. It holds for any combination of them, up to the highest Zh of
    /// the training.
    fn admit(&self, row: Observation) -> Admission {
        let mut row = row.without_impossible();
        // A moment that the law does not use may be missing. It is set to 0, which the law ignores.
        if let Estimator::Law(law) = &self.estimator {
            if !law.main.uses_zdr() {
                row.zdr_db.get_or_insert(0.0);
            }
            if !law.main.uses_kdp() {
                row.kdp_deg_km.get_or_insert(0.0);
            }
        }
        let Some(moments) = row.complete() else {
            return Admission::Refused(EstimateSource::MissingInput);
        };
        let is_known = match self.estimator {
            Estimator::Law(_) => self.region.extends_up_to(moments.zh_dbz),
            Estimator::Mlp(_) | Estimator::Hybrid(_) => self.region.contains(moments),
        };
        if is_known {
            Admission::Admitted(moments)
        } else {
            Admission::Refused(EstimateSource::OutsideRegion)
        }
    }

    /// Takes the estimator's rain for a row if it is plausible, and otherwise a law's. Negative
    /// rain is first raised to 0.
    fn accept_or_replace(&self, row: Observation, estimated: Pair) -> Option<Estimate> {
        let rain_mm_h = estimated.rain_mm_h.max(0.0);
        if estimated.rain_mm_h.is_nan()
            || !self.is_plausible(Pair {
                rain_mm_h,
                ..estimated
            })
        {
            return self.estimate_by_fallback(row, EstimateSource::OutsideRegion);
        }
        Some(Estimate {
            rain_mm_h,
            source: EstimateSource::Model,
            stand_in: None,
        })
    }

    /// Tells whether an estimate is plausible for its Zh. A network's estimate must also be like
    /// the rain that was seen with such moments in training.
    fn is_plausible(&self, estimated: Pair) -> bool {
        let is_law = matches!(self.estimator, Estimator::Law(_));
        plausible_rain(estimated.moments.zh_dbz).contains(&estimated.rain_mm_h)
            && (is_law || self.region.allows_rain(estimated))
    }

    /// Gives a row's rain by a law that stands in. None if the row has no possible Zh.
    fn estimate_by_fallback(&self, row: Observation, reason: EstimateSource) -> Option<Estimate> {
        let law_rain = self.fallback.rain(row.without_impossible(), &self.region)?;
        Some(Estimate {
            rain_mm_h: law_rain.rain_mm_h,
            source: reason,
            stand_in: Some(law_rain.form),
        })
    }
}
