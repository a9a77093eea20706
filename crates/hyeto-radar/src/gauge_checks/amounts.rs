//! Gauges whose amount of rain is far from what the radar and the other gauges imply.
//!
//! The usual ratio is the median, over the gauges, of the gauge's total over the radar's. It holds
//! the radar's own bias, which is no fault of any gauge. A gauge's expected total is the radar's
//! total above it times that ratio.

use hyeto_sweep::median;

use super::fault::Fault;
use super::series::{Period, Totals};

/// A gauge counts for the usual ratio if the radar has this much. The ratio of less is mostly noise.
const LEAST_RADAR_MM: f64 = 0.5;
/// With fewer such gauges than this, the usual ratio is not known, and is taken as 1.
const FEWEST_GAUGES: usize = 3;
/// A gauge is judged only if it or the radar has this much rain.
const CLEAR_RAIN_MM: f64 = 2.5;
/// A gauge with less than this share of its expected total is all but dry.
const DRY_SHARE: f64 = 0.1;
/// A gauge has stopped if it shows nothing for so long that this much rain was expected.
const MISSED_MM: f64 = 5.0;
/// That must also be at least this share of all its expected rain.
const MISSED_SHARE: f64 = 0.25;
/// A gauge is far off only if it misses its expected total by over this factor.
const LEAST_FAR_FACTOR: f64 = 3.0;
/// It must also miss it by this many times as much as the median gauge does, in logarithms. For
/// normal errors that is four standard deviations.
const FAR_IN_MEDIAN_MISSES: f64 = 6.0;
/// The factor that is far off where too few gauges show their scatter.
const FAR_FACTOR_OF_FEW: f64 = 10.0;
/// The number of gauges that show their scatter.
const FEWEST_FOR_SCATTER: usize = 5;

/// How the gauges of a network compare with the radar as a rule.
pub(super) struct UsualAmounts {
    /// The usual ratio. None if too few gauges have rain.
    pub ratio: Option<f64>,
    /// The factor by which a gauge must miss its expected total to be far off.
    far_factor: f64,
}

impl UsualAmounts {
    /// Finds the rule from each gauge's totals.
    pub fn of(all_totals: impl Iterator<Item = Totals>) -> Self {
        let mut log_ratios: Vec<f32> = all_totals
            .filter(|totals| totals.radar_mm >= LEAST_RADAR_MM && totals.gauge_mm > 0.0)
            .map(|totals| (totals.gauge_mm / totals.radar_mm).ln() as f32)
            .collect();
        let gauges = log_ratios.len();
        let usual = median(&mut log_ratios).unwrap_or(0.0);
        let mut misses: Vec<f32> = log_ratios.iter().map(|own| (own - usual).abs()).collect();
        let usual_miss = f64::from(median(&mut misses).unwrap_or(0.0));
        let least_factor = if gauges >= FEWEST_FOR_SCATTER {
            LEAST_FAR_FACTOR
        } else {
            FAR_FACTOR_OF_FEW
        };
        Self {
            ratio: (gauges >= FEWEST_GAUGES).then(|| f64::from(usual).exp()),
            far_factor: least_factor.max((FAR_IN_MEDIAN_MISSES * usual_miss).exp()),
        }
    }

    /// Finds whether a gauge is dry under rain, stops during it, or has a total that is far off.
    pub fn find_fault(&self, periods: &[Period]) -> Option<Fault> {
        let totals = Totals::of(periods);
        let expected_mm = self.expected_mm(totals);
        if totals.radar_mm >= CLEAR_RAIN_MM && totals.gauge_mm < DRY_SHARE * expected_mm {
            return Some(Fault::Dry(totals));
        }
        let dry_spells = periods.split(|period| period.gauge_mm > 0.0);
        for spell in dry_spells.map(Totals::of) {
            if self.expected_mm(spell) >= MISSED_MM.max(MISSED_SHARE * expected_mm) {
                return Some(Fault::Dry(spell));
            }
        }
        let larger_mm = totals.gauge_mm.max(expected_mm);
        // A total is uncertain by a tip or two of the bucket, however small it is.
        let smaller_mm = totals.gauge_mm.min(expected_mm).max(LEAST_RADAR_MM);
        let is_far_off = larger_mm >= CLEAR_RAIN_MM && larger_mm > self.far_factor * smaller_mm;
        is_far_off.then_some(Fault::FarOff {
            gauge_mm: totals.gauge_mm,
            expected_mm,
        })
    }

    /// Gives what a usual gauge would have measured under the radar's total.
    fn expected_mm(&self, totals: Totals) -> f64 {
        self.ratio.unwrap_or(1.0) * totals.radar_mm
    }
}
