//! Whether the gauge's rain in a table of pairs is of the size that the radar's moments imply.
//!
//! Rain in another unit, such as the depth of five minutes, is off by a fixed factor. So is the rain
//! that Zh implies if the radar is badly calibrated: 8 dB give a factor of 3. Kdp tells the two
//! apart, since it needs no calibration.
//!
//! Each factor is the median, over blocks of rows, of the gauge's mean rain over the radar's. The
//! means smooth out the tips of a bucket and the noise of Kdp, and the median ignores wild values.
//! The limits are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::{Band, Moments, Observation, median};

use super::rows::Record;
use crate::laws::{HAIL_DBZ, marshall_palmer, pyart_kdp};

/// The number of rows in a block.
const BLOCK_ROWS: usize = 15;
/// Fewer rows than this show nothing of the unit.
const FEWEST_ROWS: usize = 3 * BLOCK_ROWS;
/// Weaker echo than this is used only if there is little else, since it is often not of rain.
const CLEAR_RAIN_DBZ: f64 = 20.0;
/// Kdp is judged on the strongest echo: one row in this many.
const ROWS_PER_STRONG_ROW: usize = 10;
/// The mean Kdp of those rows must be at least this, in deg/km.
const LEAST_MEAN_KDP: f64 = 0.1;
/// It must also be at least this many times its standard error.
const LEAST_STANDARD_ERRORS: f64 = 5.0;
/// The factors from Zh that climate and calibration can explain. They reach further upwards, since
/// drizzle holds much water for its echo.
const POSSIBLE_FACTORS: RangeInclusive<f64> = 0.33..=5.0;
/// The factors that are no sign of a fault. If those of Zh and Kdp both lie beyond one end, the unit
/// is wrong.
const USUAL_FACTORS: RangeInclusive<f64> = 0.4..=3.0;

/// How many times the radar's rain the gauge's is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RainScale {
    /// The factor for Marshall and Palmer's law of Z.
    pub of_zh: f64,
    /// The factor for the published law of Kdp. None if the band is not known, or Kdp is mostly
    /// noise.
    pub of_kdp: Option<f64>,
}

/// What the moments say of the rain's unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RainUnitCheck {
    /// Nothing speaks against it.
    Fits,
    /// Kdp confirms it, so it is Zh that is far off.
    ZhIsOff(RainScale),
    /// The rain is too far from what the moments imply.
    Misfits(RainScale),
}

/// A record that has a possible Zh and some reading of the gauge.
#[derive(Clone, Copy)]
struct Sample {
    /// The reflectivity.
    zh_dbz: f64,
    /// The Kdp, if it is there and possible.
    kdp_deg_km: Option<f64>,
    /// The gauge's rain, as it was read.
    rain_mm_h: f64,
}

impl Sample {
    /// Takes a record's values. Rain that is too heavy to be possible counts too, since that is how
    /// a wrong unit may show.
    fn of(record: &Record) -> Option<Self> {
        let radar: Observation = record.radar.without_impossible();
        Some(Self {
            zh_dbz: radar.zh_dbz?,
            kdp_deg_km: radar.kdp_deg_km,
            rain_mm_h: record.rain_mm_h.filter(|&rain| rain >= 0.0)?,
        })
    }
}

/// Compares the gauge's rain with what Zh and Kdp imply.
pub fn check_rain_unit(records: &[Record], band: Option<Band>) -> RainUnitCheck {
    let samples: Vec<Sample> = records.iter().filter_map(Sample::of).collect();
    let Some(of_zh) = factor_of_zh(&samples) else {
        return RainUnitCheck::Fits;
    };
    let of_kdp = band.and_then(|band| factor_of_kdp(&samples, band));
    let scale = RainScale { of_zh, of_kdp };
    if USUAL_FACTORS.contains(&of_zh) {
        return RainUnitCheck::Fits;
    }
    if of_kdp.is_some_and(|factor| USUAL_FACTORS.contains(&factor)) {
        return RainUnitCheck::ZhIsOff(scale);
    }
    let is_confirmed_by_kdp = of_kdp.is_some_and(|factor| (factor < 1.0) == (of_zh < 1.0));
    if !is_confirmed_by_kdp && POSSIBLE_FACTORS.contains(&of_zh) {
        return RainUnitCheck::Fits;
    }
    // Many dry gauges under echo also make the factor small, but not that of the wet rows alone.
    let mut wet = samples;
    wet.retain(|sample| sample.rain_mm_h > 0.0);
    if of_zh < 1.0 && factor_of_zh(&wet).is_none_or(|factor| factor >= *USUAL_FACTORS.start()) {
        return RainUnitCheck::Fits;
    }
    RainUnitCheck::Misfits(scale)
}

/// Finds how many times the rain that Zh implies the gauge's is.
fn factor_of_zh(samples: &[Sample]) -> Option<f64> {
    let mut clear_rain = samples.to_vec();
    clear_rain.retain(|sample| sample.zh_dbz >= CLEAR_RAIN_DBZ);
    let law = marshall_palmer();
    let implied_mm_h = |block: &[Sample]| {
        mean(block, |sample| {
            law.rain_from_zh(sample.zh_dbz.min(HAIL_DBZ))
        })
    };
    median_factor(&clear_rain, implied_mm_h).or_else(|| median_factor(samples, implied_mm_h))
}

/// Finds how many times the rain that Kdp implies the gauge's is, under the strongest echo.
fn factor_of_kdp(samples: &[Sample], band: Band) -> Option<f64> {
    let mut strong = samples.to_vec();
    strong.retain(|sample| sample.kdp_deg_km.is_some());
    strong.sort_by(|a, b| b.zh_dbz.total_cmp(&a.zh_dbz));
    strong.truncate((strong.len() / ROWS_PER_STRONG_ROW).max(FEWEST_ROWS));

    let kdp_of = |sample: &Sample| sample.kdp_deg_km.unwrap_or(0.0);
    let mean_kdp = mean(&strong, kdp_of);
    let variance = mean(&strong, |sample| (kdp_of(sample) - mean_kdp).powi(2));
    let standard_error = (variance / strong.len() as f64).sqrt();
    if mean_kdp < LEAST_MEAN_KDP.max(LEAST_STANDARD_ERRORS * standard_error) {
        return None;
    }
    let law = pyart_kdp(band);
    median_factor(&strong, |block| {
        // The law ignores Zh and Zdr.
        law.rain(Moments {
            zh_dbz: 0.0,
            zdr_db: 0.0,
            kdp_deg_km: mean(block, kdp_of).max(f64::MIN_POSITIVE),
        })
    })
}

/// Gives the median, over the blocks that have rain, of the gauge's rain over the radar's. None if
/// there are too few samples.
fn median_factor(samples: &[Sample], implied_mm_h: impl Fn(&[Sample]) -> f64) -> Option<f64> {
    if samples.len() < FEWEST_ROWS {
        return None;
    }
    let mut factors = Vec::new();
    for block in samples.chunks_exact(BLOCK_ROWS) {
        let gauge_mm_h = mean(block, |sample| sample.rain_mm_h);
        if gauge_mm_h > 0.0 {
            factors.push((gauge_mm_h / implied_mm_h(block)) as f32);
        }
    }
    median(&mut factors).map(f64::from)
}

/// Gives the mean of some value of the samples.
fn mean(samples: &[Sample], value_of: impl Fn(&Sample) -> f64) -> f64 {
    samples.iter().map(value_of).sum::<f64>() / samples.len() as f64
}
