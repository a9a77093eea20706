//! How well gauges fit the radar when their stamps are moved: lagged correlation.
//!
//! A lag is the seconds by which a gauge's stamps are later than the radar's. The fit at a lag is
//! the correlation r between the square roots of their depths. The roots keep one burst of rain from
//! deciding it. Successive depths are alike, so n periods are worth only
//!
//! ```text
//! samples = n (1 - a b) / (1 + a b)
//! ```
//!
//! independent ones, where a and b are each series' correlations with itself one period later. Two
//! fits are compared by Fisher's z = atanh r, whose variance is 1 / (samples - 3).

use hyeto_learn::correlation;

use super::series::{Period, RadarDepths, shared_periods};
use crate::ground::GroundGauge;

/// Lags of up to this many seconds are tried either way. A zone with the wrong sign gives that much.
pub const LONGEST_CLOCK_OFFSET: i64 = 24 * 3600;
/// The lags are multiples of this many seconds, or of the radar's step if that is longer.
const LAG_STEP: i64 = 300;
/// A gauge above which the radar saw less rain than this shows nothing of its clock.
const LEAST_RADAR_MM: f64 = 0.5;
/// Fewer periods than this give no fit.
const FEWEST_PERIODS: usize = 6;
/// A lag can be the best only if it rests on this share of the most periods that any lag has.
const LEAST_OVERLAP: f64 = 0.67;
/// A higher correlation counts as this, so that Fisher's z stays finite.
const HIGHEST_CORRELATION: f64 = 0.999;

/// How well one or several gauges fit the radar at one lag.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Fit {
    /// The lag.
    pub lag: i64,
    /// The correlation. It is 0 if the gauge is constant, or has too few periods.
    pub correlation: f64,
    /// The number of periods, of all gauges together.
    pub periods: usize,
    /// The number of independent samples that they are worth.
    samples: f64,
    /// How much the radar's rain varies: the sum of the squared departures of its roots.
    weight: f64,
}

impl Fit {
    /// Finds the fit of one gauge's periods.
    fn of(periods: &[Period], lag: i64) -> Self {
        if periods.len() < FEWEST_PERIODS {
            return Self {
                lag,
                ..Self::default()
            };
        }
        let gauge: Vec<f64> = periods.iter().map(|one| one.gauge_mm.sqrt()).collect();
        let radar: Vec<f64> = periods.iter().map(|one| one.radar_mm.sqrt()).collect();
        let count = periods.len() as f64;
        let persistence = |roots: &[f64]| correlation_of(roots, &roots[1..]).max(0.0);
        let likeness = persistence(&gauge) * persistence(&radar);
        let radar_mean = radar.iter().sum::<f64>() / count;
        Self {
            lag,
            correlation: correlation_of(&gauge, &radar),
            periods: periods.len(),
            samples: count * (1.0 - likeness) / (1.0 + likeness),
            weight: radar.iter().map(|root| (root - radar_mean).powi(2)).sum(),
        }
    }

    /// Joins the fits of several gauges at one lag. Those where the rain varies most count most.
    ///
    /// Gauges under one storm are not independent, so g of them are taken to be worth √g.
    fn pooled(fits: impl Iterator<Item = Self>) -> Self {
        let mut pooled = Self::default();
        let mut gauges: f64 = 0.0;
        for fit in fits {
            pooled.lag = fit.lag;
            pooled.correlation += fit.weight * fit.correlation;
            pooled.periods += fit.periods;
            pooled.samples += fit.samples;
            pooled.weight += fit.weight;
            gauges += f64::from(fit.periods > 0);
        }
        if pooled.weight > 0.0 {
            pooled.correlation /= pooled.weight;
            pooled.samples /= gauges.sqrt();
        }
        pooled
    }

    /// Gives the share of the variance that the fit leaves unexplained.
    pub fn unexplained(self) -> f64 {
        1.0 - self.correlation.clamp(0.0, HIGHEST_CORRELATION).powi(2)
    }

    /// Tells by how many standard errors this fit is better than another. A fit without any periods
    /// counts as one of exactly 0.
    pub fn lead_over(self, other: Self) -> f64 {
        let z = |fit: Self| fit.correlation.clamp(0.0, HIGHEST_CORRELATION).atanh();
        let variance = |fit: Self| match fit.periods {
            0 => 0.0,
            _ => 1.0 / (fit.samples - 3.0).max(f64::MIN_POSITIVE),
        };
        (z(self) - z(other)) / (variance(self) + variance(other)).sqrt()
    }
}

/// The fit of one or several gauges at every lag.
#[derive(Debug, Clone)]
pub(super) struct LagCurve {
    /// The fits, by rising lag.
    fits: Vec<Fit>,
    /// The number of gauges.
    pub gauges: usize,
    /// The longest of their steps, in seconds.
    pub gauge_step: i64,
}

impl LagCurve {
    /// Tries each lag at one gauge. None if the radar saw too little rain there.
    pub fn of(gauge: &GroundGauge, radar: &RadarDepths) -> Option<Self> {
        let radar_mm: f64 = radar.seen.iter().map(|step| step.depth_mm).sum();
        if radar_mm < LEAST_RADAR_MM {
            return None;
        }
        let lag_step = LAG_STEP.max(radar.step);
        let most_steps = LONGEST_CLOCK_OFFSET / lag_step;
        let lags = (-most_steps..=most_steps).map(|steps| steps * lag_step);
        let fit_at = |lag| Fit::of(&shared_periods(gauge, radar, lag), lag);
        Some(Self {
            fits: lags.map(fit_at).collect(),
            gauges: 1,
            gauge_step: gauge.step,
        })
    }

    /// Joins the curves of gauges under one radar. None if there are none.
    pub fn pooled(curves: &[&Self]) -> Option<Self> {
        let lags = curves.iter().map(|curve| curve.fits.len()).min()?;
        let pooled_at = |index: usize| Fit::pooled(curves.iter().map(|curve| curve.fits[index]));
        Some(Self {
            fits: (0..lags).map(pooled_at).collect(),
            gauges: curves.len(),
            gauge_step: curves.iter().map(|curve| curve.gauge_step).max()?,
        })
    }

    /// Gives the best fit of all that rest on enough periods.
    pub fn best(&self) -> Fit {
        let most_periods = self.fits.iter().map(|fit| fit.periods).max().unwrap_or(0);
        let fewest_periods = LEAST_OVERLAP * most_periods as f64;
        best_of(
            self.fits
                .iter()
                .filter(|fit| fit.periods as f64 >= fewest_periods),
        )
    }

    /// Gives the best fit at the lags from `first` to `last`.
    pub fn best_between(&self, first: i64, last: i64) -> Fit {
        best_of(
            self.fits
                .iter()
                .filter(|fit| (first..=last).contains(&fit.lag) && fit.periods > 0),
        )
    }
}

/// Finds the fit with the highest correlation, or else an empty one.
fn best_of<'a>(fits: impl Iterator<Item = &'a Fit>) -> Fit {
    let best = fits.max_by(|a, b| a.correlation.total_cmp(&b.correlation));
    best.copied().unwrap_or_default()
}

/// Gives the correlation of two series as far as the shorter goes, or 0 if either is constant.
fn correlation_of(one: &[f64], other: &[f64]) -> f64 {
    // Rounding can give a constant series a tiny variance, so that case is caught here.
    let is_constant = |series: &[f64]| series.iter().all(|&value| value == series[0]);
    if is_constant(one) || is_constant(other) {
        return 0.0;
    }
    correlation(one.iter().copied().zip(other.iter().copied())).unwrap_or(0.0)
}
