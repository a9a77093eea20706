//! The chance that a year's maximum fell in the part of it that was measured.
//!
//! ```text
//! share = sum of r m (1 - q h (1 - p))^E / sum of r n,    h = (L - 1) / (L - 2 + g)
//! ```
//!
//! The sums are over the months. A month has n steps, of which m were measured. The share q of them
//! is missing, in gaps of g steps on average. The month's rate of heavy storms is r.
//!
//! The bracket is for windows of several steps, L. A storm whose wettest step was measured may
//! still lose some of its other rain to a gap. The wettest step holds the share p of a storm, h is
//! near 1 for gaps that are short beside the window, and storms grow rarer as depth to the power -E.
//!
//! r and p come from the station's other years. The formula and its constants are hyeto's own.

use hyeto_extremes::bootstrap::percentile;

use crate::averages::{median, sorted};
use crate::calendar::COMPLETE_COVERAGE;

/// A year never counts if less than this share of it was measured, which is four weeks.
pub(crate) const LEAST_COVERAGE: f64 = 28.0 / 366.0;
/// A month's largest depth counts as one heavy storm if it reaches this percentile of the annual
/// maxima.
const HEAVY_PERCENTILE: f64 = 0.9;
/// A smaller depth counts as its ratio to that one, raised to this power. Even a few years then
/// show the seasons.
const STORM_POWER: i32 = 7;
/// Each month's rate of storms leans toward the year's mean rate, with the weight of this many
/// measured months. That decides only where a month was hardly ever measured.
const MONTHS_OF_MEAN_RATE: f64 = 0.1;
/// E. Annual maxima have a median of about four times their scale in most climates.
const STEEPNESS: f64 = 4.0;
/// Shares are rounded to one part in this many, so that a table of maxima holds them exactly.
const PARTS_OF_A_SHARE: f64 = 1e4;

/// What was measured of one month, for one duration.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct MeasuredMonth {
    /// How many steps should have been measured, which is none out of season.
    pub expected_steps: f64,
    /// How many of those were measured.
    pub measured_steps: f64,
    /// How many gaps end in it.
    pub gaps: f64,
    /// The largest depth of the windows that end in the month.
    pub largest_mm: f64,
}

/// What was measured of one year, for one duration.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MeasuredYear {
    /// Its months, which must be in the same order in every year.
    pub months: [MeasuredMonth; 12],
    /// The largest depth of the duration.
    pub largest_mm: f64,
    /// The largest depth of a single step.
    pub largest_step_mm: f64,
}

impl MeasuredYear {
    /// Gives the share of the expected steps that were measured.
    fn coverage(&self) -> f64 {
        let measured: f64 = self.months.iter().map(|month| month.measured_steps).sum();
        let expected: f64 = self.months.iter().map(|month| month.expected_steps).sum();
        measured / expected.max(1.0)
    }
}

/// Gives each year's storm share, for windows of `window_steps` steps.
pub fn storm_shares(years: &[MeasuredYear], window_steps: usize) -> Vec<f64> {
    let mut shares = Vec::with_capacity(years.len());
    for (index, year) in years.iter().enumerate() {
        let coverage = year.coverage();
        let share = if coverage < LEAST_COVERAGE {
            0.0
        } else if coverage >= 1.0 {
            1.0
        } else {
            let others: Vec<_> = years[..index].iter().chain(&years[index + 1..]).collect();
            match Storms::of(&others) {
                Some(storms) => storms.share_of(year, window_steps),
                None => coverage,
            }
        };
        shares.push(rounded(share));
    }
    shares
}

/// Gives the shares of years whose gaps cannot be judged by the seasons. A year that is nearly all
/// measured has its coverage, and any other has 0 and does not count.
pub fn shares_by_coverage(years: &[MeasuredYear]) -> Vec<f64> {
    let mut shares = Vec::with_capacity(years.len());
    for year in years {
        let coverage = year.coverage();
        let is_complete = coverage >= COMPLETE_COVERAGE;
        shares.push(if is_complete { rounded(coverage) } else { 0.0 });
    }
    shares
}

/// Rounds a share to the digits that tables give.
fn rounded(share: f64) -> f64 {
    (share * PARTS_OF_A_SHARE).round() / PARTS_OF_A_SHARE
}

/// What a station's heavy storms of one duration are like.
struct Storms {
    /// The heavy storms for each measured step, by month: r.
    rates: [f64; 12],
    /// The share of a storm's rain that falls in its wettest step: p.
    wettest_step_share: f64,
}

impl Storms {
    /// Describes the storms of some years, or gives None if they had no rain.
    fn of(years: &[&MeasuredYear]) -> Option<Self> {
        // The size of storms is taken from the better measured years that had rain.
        let best_coverage = years.iter().map(|year| year.coverage()).fold(0.0, f64::max);
        let mut telling = years.to_vec();
        telling.retain(|year| year.largest_mm > 0.0 && 2.0 * year.coverage() >= best_coverage);
        let maxima_mm = sorted(telling.iter().map(|year| year.largest_mm));
        let usual_mm = median(&maxima_mm)?;
        let usual_step_mm = median(&sorted(telling.iter().map(|year| year.largest_step_mm)))?;
        Some(Self {
            rates: monthly_rates(years, percentile(&maxima_mm, HEAVY_PERCENTILE))?,
            wettest_step_share: (usual_step_mm / usual_mm).min(1.0),
        })
    }

    /// Gives the share of these storms that a year with its gaps would have measured.
    fn share_of(&self, year: &MeasuredYear, window_steps: usize) -> f64 {
        let mut measured = 0.0;
        let mut expected = 0.0;
        for (month, rate) in year.months.iter().zip(self.rates) {
            measured += rate * month.measured_steps * self.share_still_heavy(month, window_steps);
            expected += rate * month.expected_steps;
        }
        measured / expected
    }

    /// Gives the share of the storms that are still heavy after a month's gaps have cut into their
    /// windows.
    fn share_still_heavy(&self, month: &MeasuredMonth, window_steps: usize) -> f64 {
        let missing_steps = month.expected_steps - month.measured_steps;
        if window_steps <= 1 || missing_steps <= 0.0 {
            return 1.0;
        }
        let gap_steps = (missing_steps / month.gaps.max(1.0)).max(1.0);
        let other_steps = (window_steps - 1) as f64;
        let shortness_of_gaps = other_steps / (other_steps - 1.0 + gap_steps);
        let missing_share = missing_steps / month.expected_steps;
        let rain_lost = missing_share * shortness_of_gaps * (1.0 - self.wettest_step_share);
        (1.0 - rain_lost).powf(STEEPNESS)
    }
}

/// Gives each month's heavy storms for each measured step, or None if there were none in season.
fn monthly_rates(years: &[&MeasuredYear], heavy_mm: f64) -> Option<[f64; 12]> {
    let mut storms = [0.0; 12];
    let mut steps = [0.0; 12];
    let mut steps_in_a_month: f64 = 0.0;
    for year in years {
        for (index, month) in year.months.iter().enumerate() {
            if month.measured_steps > 0.0 {
                storms[index] += (month.largest_mm / heavy_mm).min(1.0).powi(STORM_POWER);
                steps[index] += month.measured_steps;
                steps_in_a_month = steps_in_a_month.max(month.expected_steps);
            }
        }
    }
    let all_storms: f64 = storms.iter().sum();
    if all_storms == 0.0 {
        return None;
    }
    let all_steps: f64 = steps.iter().sum();
    let added_steps = MONTHS_OF_MEAN_RATE * steps_in_a_month;
    let mean_rate = all_storms / all_steps;
    // One more year is imagined, with its storms spread evenly, so that a few years with rain
    // cannot rule out the other months.
    let even_rate = mean_rate / years.iter().filter(|year| year.largest_mm > 0.0).count() as f64;
    Some(std::array::from_fn(|month| {
        let own_rate = (storms[month] + mean_rate * added_steps) / (steps[month] + added_steps);
        own_rate + even_rate
    }))
}
