//! One factor that brings the radar's totals to the gauges': the mean-field bias.
//!
//! With each gauge's total G and the radar's total R above it, in mm over the same steps:
//!
//! ```text
//! factor = Σ G / Σ R
//! estimate at gauge i, left out = R[i] (Σ G - G[i]) / (Σ R - R[i])
//! ```
//!
//! In the code, G is `gauge_mm` and R is `radar_mm`. A step is the time that one reading of a gauge
//! covers. The second equation is a leave-one-out check: it adjusts the radar at one gauge with the
//! factor of all the others.
//!
//! The factor is used only if at least five gauges support it, it lies between 1/5 and 5, and the
//! estimates at gauges left out have a lower root mean square error than the radar alone. Those
//! conditions are hyeto's own. One factor can correct a wrong calibration or law, but not an error
//! that varies from place to place.

use hyeto_base::{NoticeKind, Notices, message, setting};

use super::timeline::Timeline;
use crate::ground::GroundGauge;

/// Fewer gauges than this give no factor.
const FEWEST_GAUGES: usize = 5;
/// A gauge is used only if both its total and the radar's are at least this. The ratio of smaller
/// totals is mostly noise.
const LEAST_DEPTH_MM: f64 = 0.5;
/// A factor above this, or below its inverse, is not used. It suggests a wrong unit, clock or
/// calibration.
pub(crate) const LARGEST_FACTOR: f64 = 5.0;

/// A gauge's total and the radar's, over the steps that both have.
#[derive(Debug, Clone, PartialEq)]
pub struct GaugeTotal {
    /// The gauge's id.
    pub id: String,
    /// Degrees east.
    pub lon: f64,
    /// Degrees north.
    pub lat: f64,
    /// What the gauge measured.
    pub gauge_mm: f64,
    /// The radar's total before any adjustment.
    pub radar_mm: f64,
    /// The radar's total, adjusted with the other gauges alone.
    pub left_out_mm: f64,
}

impl GaugeTotal {
    /// Adds up the steps of a gauge that it measured and the radar saw whole.
    ///
    /// `rates` has the radar's rate above the gauge at each scan. `left_out_mm` is left as NaN.
    fn of(gauge: &GroundGauge, rates: &[f32], timeline: &Timeline) -> Self {
        let mut total = Self {
            id: gauge.id.clone(),
            lon: gauge.lon,
            lat: gauge.lat,
            gauge_mm: 0.0,
            radar_mm: 0.0,
            left_out_mm: f64::NAN,
        };
        for reading in gauge.readings() {
            if !reading.depth_mm.is_nan()
                && let Some(radar_mm) = timeline.depth_mm(rates, reading.times)
            {
                total.gauge_mm += reading.depth_mm;
                total.radar_mm += radar_mm;
            }
        }
        total
    }
}

/// The factor that adjusts the radar to the gauges, and its check.
#[derive(Debug, Clone, PartialEq)]
pub struct Adjustment {
    /// The gauges with enough rain.
    pub gauges: Vec<GaugeTotal>,
    /// What the rain is multiplied by. It is 1 if the gauges do not support another factor.
    pub factor: f64,
    /// The error at the gauges before any adjustment.
    pub unadjusted_rmse_mm: f64,
    /// The error at the gauges, each adjusted with the others alone.
    pub left_out_rmse_mm: f64,
}

impl Adjustment {
    /// Finds the factor, and tells the user whether it is used.
    ///
    /// `rates` has, for each gauge, the radar's rate above it in mm/h at each scan.
    pub fn new(
        gauges: &[GroundGauge],
        rates: &[Vec<f32>],
        timeline: &Timeline,
        notices: &mut Notices,
    ) -> Self {
        let mut totals = wet_totals(gauges, rates, timeline);
        let all_gauges_mm: f64 = totals.iter().map(|total| total.gauge_mm).sum();
        let all_radar_mm: f64 = totals.iter().map(|total| total.radar_mm).sum();
        for total in &mut totals {
            total.left_out_mm =
                total.radar_mm * (all_gauges_mm - total.gauge_mm) / (all_radar_mm - total.radar_mm);
        }
        let mut adjustment = Self {
            factor: 1.0,
            unadjusted_rmse_mm: rmse_mm(&totals, |total| total.radar_mm),
            left_out_rmse_mm: rmse_mm(&totals, |total| total.left_out_mm),
            gauges: totals,
        };
        let ratio = all_gauges_mm / all_radar_mm;
        if adjustment.has_enough_gauges(notices)
            && is_believable(ratio, notices)
            && adjustment.lowers_error(ratio, notices)
        {
            adjustment.factor = ratio;
        }
        adjustment
    }

    /// Tells whether enough gauges have rain, and warns if not.
    fn has_enough_gauges(&self, notices: &mut Notices) -> bool {
        if self.gauges.len() >= FEWEST_GAUGES {
            return true;
        }
        let message = message!(
            "The rain was not adjusted: {count} gauges share {depth} mm or more with the radar, \
             and {fewest} are needed. Only steps of a gauge that lie wholly between scans count",
            count = self.gauges.len(),
            depth = LEAST_DEPTH_MM,
            fewest = FEWEST_GAUGES,
        );
        notices.warn(NoticeKind::Skipped, message);
        false
    }

    /// Tells whether the ratio lowers the error at gauges left out, and notes the outcome either
    /// way.
    fn lowers_error(&self, ratio: f64, notices: &mut Notices) -> bool {
        let before = self.unadjusted_rmse_mm;
        let after = self.left_out_rmse_mm;
        if after >= before {
            let message = message!(
                "The rain was not adjusted: the gauges have {ratio:.2} times the radar's, \
                 but that factor does not help at a gauge left out \
                 (RMSE {after:.2} mm, against {before:.2})",
                ratio,
                after,
                before,
            );
            notices.note(NoticeKind::Skipped, message);
            return false;
        }
        let message = message!(
            "The rain was multiplied by {ratio:.3} to agree with {count} gauges. \
             At a gauge left out, that lowers the RMSE from {before:.2} to {after:.2} mm",
            ratio,
            count = self.gauges.len(),
            before,
            after,
        );
        notices.note(NoticeKind::Adjusted, message);
        true
    }
}

/// Gives the totals of the gauges at which both sides have enough rain.
fn wet_totals(gauges: &[GroundGauge], rates: &[Vec<f32>], timeline: &Timeline) -> Vec<GaugeTotal> {
    let both = gauges.iter().zip(rates);
    both.map(|(gauge, rates_above)| GaugeTotal::of(gauge, rates_above, timeline))
        .filter(|total| total.gauge_mm.min(total.radar_mm) >= LEAST_DEPTH_MM)
        .collect()
}

/// Tells whether the ratio of the gauges' rain to the radar's is near enough to 1, and warns if
/// not.
fn is_believable(ratio: f64, notices: &mut Notices) -> bool {
    if (1.0 / LARGEST_FACTOR..=LARGEST_FACTOR).contains(&ratio) {
        return true;
    }
    let message = message!(
        "The rain was not adjusted: the gauges have {ratio:.2} times the radar's",
        ratio,
    );
    let remedy = message!(
        "Check their {units} and {timezone}, and {zh_offset}",
        units = setting("units"),
        timezone = setting("timezone"),
        zh_offset = setting("zh-offset"),
    );
    notices
        .warn(NoticeKind::Doubtful, message)
        .with_remedy(remedy);
    false
}

/// Gives the root mean square error of an estimate of each gauge's total.
fn rmse_mm(totals: &[GaugeTotal], estimate: impl Fn(&GaugeTotal) -> f64) -> f64 {
    let squares = totals
        .iter()
        .map(|total| (estimate(total) - total.gauge_mm).powi(2));
    (squares.sum::<f64>() / totals.len() as f64).sqrt()
}
