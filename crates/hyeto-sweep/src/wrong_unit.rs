//! Finding a column of Zh, Zdr or Kdp, in a table of rows, that is in another unit than dBZ, dB or
//! deg/km.
//!
//! A "linear" value has not been converted to decibels. A "scaled" one has been multiplied, as
//! tenths or hundredths are. The limits are hyeto's own, and leave room for a radar that is 9 dB
//! off. In moderate rain, drop spectra give a Kdp in deg/km of 1 to 10 times 10⁻⁵ Z, from S to X
//! band.

use std::ops::Range;

use hyeto_base::{Error, message};

use crate::median::median;
use crate::moments::{Moment, Observation};

/// About this many rows are looked at, spread evenly over the table.
const SAMPLED_ROWS: usize = 20_000;
/// Fewer rows of one sort of rain than this show nothing of Zdr or Kdp.
const FEWEST_ROWS: usize = 30;
/// Even hail hardly reaches this many dBZ, but linear Z passes this number in light rain.
const BEYOND_DECIBELS: f32 = 75.0;
/// One linear Z in twenty is at least this many times the median. Decibels are spread less.
const LINEAR_SPREAD: f32 = 2.5;
/// At these reflectivities in dBZ, drops are nearly round.
const LIGHT_RAIN_DBZ: Range<f64> = f64::NEG_INFINITY..25.0;
/// The linear zdr of nearly round drops. In decibels, their Zdr is near 0.
const ROUND_DROP_RATIOS: Range<f32> = 0.85..1.3;
/// These reflectivities are too strong for insects, and too weak for hail.
const MODERATE_RAIN_DBZ: Range<f64> = 30.0..45.0;
/// Moderate rain has a median Zdr near 1 dB, and never this.
const HIGHEST_MEDIAN_ZDR_DB: f32 = 5.0;
/// At these reflectivities Kdp stands above zero, and still grows with Z.
const HEAVY_RAIN_DBZ: Range<f64> = 35.0..50.0;
/// The ratios of Kdp in deg/km to linear Z that heavy rain can have.
const KDP_PER_Z: Range<f32> = 0.2e-5..60e-5;
/// A Kdp that is always a whole number is taken as scaled from this ratio on.
const WHOLE_KDP_PER_Z: f32 = 10e-5;
/// No Kdp of rain is as high as this in radians a kilometre, which is 14 deg/km.
const HIGHEST_KDP_IN_RADIANS: f32 = 0.25;

/// A moment whose values are evidently in another unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrongUnit {
    /// The moment.
    pub moment: Moment,
    /// What its values look like.
    look: Look,
}

/// What the values of a moment look like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Look {
    /// They are not in decibels.
    Linear,
    /// They are many times too large.
    TooLarge,
    /// They are many times too small.
    TooSmall,
}

impl WrongUnit {
    /// Finds the first moment that is in another unit, if the rows show one.
    pub fn find(rows: impl ExactSizeIterator<Item = Observation>) -> Option<Self> {
        let stride = rows.len() / SAMPLED_ROWS + 1;
        let rows: Vec<Observation> = rows.step_by(stride).collect();
        Moment::ALL.into_iter().find_map(|moment| {
            let look = match moment {
                Moment::Zh => look_of_zh(&rows),
                Moment::Zdr => look_of_zdr(&rows),
                Moment::Kdp => look_of_kdp(&rows),
            }?;
            Some(Self { moment, look })
        })
    }

    /// Describes a moment that is known to be linear, as by its heading.
    pub fn linear(moment: Moment) -> Self {
        let look = Look::Linear;
        Self { moment, look }
    }

    /// Makes the error. `subject` is what the user calls the values, such as `the column "Z"`.
    pub fn into_error(self, subject: &str) -> Error {
        let unit = self.moment.unit();
        match self.look {
            Look::Linear => Error::invalid(message!(
                "{subject} is linear, not in {unit}",
                subject,
                unit
            ))
            .with_remedy("Convert it with 10 log10"),
            // The linear Z of drizzle alone is spread no more than scaled decibels are.
            Look::TooLarge if self.moment == Moment::Zh => {
                let cause = message!("{subject} is far too large for {unit}", subject, unit);
                Error::invalid(cause).with_remedy(
                    "If it is in tenths or hundredths, or has a file's packing, undo that. If it \
                     is linear, convert it with 10 log10",
                )
            }
            Look::TooLarge => {
                let cause = message!("{subject} is far too large for {unit}", subject, unit);
                Error::invalid(cause).with_remedy(
                    "If it is in tenths or hundredths, or has a file's packing, undo that",
                )
            }
            Look::TooSmall => {
                let cause = message!("{subject} is far too small for {unit}", subject, unit);
                Error::invalid(cause).with_remedy(
                    "Multiply it by 57.3 if it is in rad/km, or by 1000 if in deg/m. \
                     If it is right, Zh is far too high: correct that",
                )
            }
        }
    }
}

/// Finds a Zh of which over one value in twenty is too high to be in dBZ.
fn look_of_zh(rows: &[Observation]) -> Option<Look> {
    let mut values: Vec<f32> = rows
        .iter()
        .filter_map(|row| Some(row.zh_dbz? as f32))
        .collect();
    values.sort_unstable_by(f32::total_cmp);
    let too_high = &values[values.partition_point(|&zh| zh <= BEYOND_DECIBELS)..];
    if 20 * too_high.len() <= values.len() || !is_varied(too_high) {
        return None;
    }
    let positive = &values[values.partition_point(|&zh| zh <= 0.0)..];
    let at = |percent: usize| positive[positive.len() * percent / 100];
    let is_spread = at(95) >= LINEAR_SPREAD * at(50);
    Some(if is_spread || positive.len() < FEWEST_ROWS {
        Look::Linear
    } else {
        Look::TooLarge
    })
}

/// Finds a Zdr that is near 1 in over nine in ten rows of light rain, as a linear one is, or that
/// is too high in moderate rain.
fn look_of_zdr(rows: &[Observation]) -> Option<Look> {
    let light = sorted_values(rows, Moment::Zdr, LIGHT_RAIN_DBZ);
    let near_one = light.iter().filter(|zdr| ROUND_DROP_RATIOS.contains(zdr));
    if light.len() >= FEWEST_ROWS && 10 * near_one.count() > 9 * light.len() {
        return Some(Look::Linear);
    }
    let moderate = sorted_values(rows, Moment::Zdr, MODERATE_RAIN_DBZ);
    let upper_half = &moderate[moderate.len() / 2..];
    let is_too_large = moderate.len() >= FEWEST_ROWS
        && upper_half[0] >= HIGHEST_MEDIAN_ZDR_DB
        && is_varied(upper_half);
    is_too_large.then_some(Look::TooLarge)
}

/// Finds a Kdp that is far from what the Z of heavy rain implies.
fn look_of_kdp(rows: &[Observation]) -> Option<Look> {
    let mut values = sorted_values(rows, Moment::Kdp, HEAVY_RAIN_DBZ);
    // Many files have 0 where Kdp was not found.
    values.retain(|&kdp| kdp != 0.0);
    if values.len() < FEWEST_ROWS || !is_varied(&values[values.len() / 2..]) {
        return None;
    }
    let mut ratios: Vec<f32> = rows.iter().filter_map(kdp_per_z).collect();
    let usual_ratio = median(&mut ratios)?;
    let is_whole = values.iter().all(|kdp| kdp.fract() == 0.0);
    if usual_ratio > KDP_PER_Z.end || (is_whole && usual_ratio > WHOLE_KDP_PER_Z) {
        return Some(Look::TooLarge);
    }
    let is_always_small = values[values.len() * 99 / 100] < HIGHEST_KDP_IN_RADIANS;
    ratios.iter_mut().for_each(|ratio| *ratio = ratio.abs());
    let is_too_small = is_always_small && median(&mut ratios)? < KDP_PER_Z.start;
    is_too_small.then_some(Look::TooSmall)
}

/// Gives a row's Kdp over its linear Z, if it is of heavy rain and has a Kdp other than 0.
fn kdp_per_z(row: &Observation) -> Option<f32> {
    let zh_dbz = row.zh_dbz.filter(|zh| HEAVY_RAIN_DBZ.contains(zh))?;
    let kdp = row.kdp_deg_km.filter(|&kdp| kdp != 0.0)?;
    Some((kdp / 10_f64.powf(zh_dbz / 10.0)) as f32)
}

/// Lists in rising order the values of one moment, in the rows whose Zh is within a range.
fn sorted_values(rows: &[Observation], moment: Moment, zh_dbz: Range<f64>) -> Vec<f32> {
    let mut values: Vec<f32> = rows
        .iter()
        .filter(|row| row.zh_dbz.is_some_and(|zh| zh_dbz.contains(&zh)))
        .filter_map(|row| Some(row.get(moment)? as f32))
        .collect();
    values.sort_unstable_by(f32::total_cmp);
    values
}

/// Tells whether sorted values have three or more different ones among them. A fill value, which is
/// a code for missing data such as 255, is the same number each time.
fn is_varied(sorted: &[f32]) -> bool {
    sorted.chunk_by(|a, b| a == b).count() > 2
}
