//! A rain gauge with which a radar is compared.

use std::ops::Range;

/// A gauge's place, and its rain in even steps of time. A step is the time that one reading covers,
/// such as a minute.
#[derive(Debug, Clone, PartialEq)]
pub struct GroundGauge {
    /// What tables call it.
    pub id: String,
    /// Degrees north.
    pub lat: f64,
    /// Degrees east.
    pub lon: f64,
    /// When its first step begins, in seconds since 1970.
    pub start: i64,
    /// The seconds in a step.
    pub step: i64,
    /// The rain of each step, or NaN where it is missing.
    pub depths_mm: Vec<f32>,
    /// The seconds by which its stamps were taken to be ahead of UTC.
    pub utc_offset: i64,
    /// Whether the user vouches for it, however it compares with the radar.
    pub is_trusted: bool,
}

/// What a gauge measured in one step.
#[derive(Debug, Clone, PartialEq)]
pub struct GaugeReading {
    /// The seconds that the step covers.
    pub times: Range<i64>,
    /// The rain, or NaN if it is missing.
    pub depth_mm: f64,
}

impl GroundGauge {
    /// Lists the gauge's steps in order of time.
    pub fn readings(&self) -> impl Iterator<Item = GaugeReading> {
        self.depths_mm.iter().enumerate().map(|(index, &depth)| {
            let start = self.start + index as i64 * self.step;
            GaugeReading {
                times: start..start + self.step,
                depth_mm: f64::from(depth),
            }
        })
    }

    /// Adds up the rain between two times, each of which should be the edge of a step.
    /// None if a step is missing or lies outside the record.
    pub(crate) fn depth_mm(&self, times: Range<i64>) -> Option<f64> {
        let first = self.step_at(times.start)?;
        let end = self.step_at(times.end)?;
        let depths = self.depths_mm.get(first..end)?;
        let sum: f64 = depths.iter().map(|&depth| f64::from(depth)).sum();
        // A missing step is NaN, which makes the whole sum NaN.
        if sum.is_nan() { None } else { Some(sum) }
    }

    /// Finds the index of the step that holds a time. None before the record begins.
    fn step_at(&self, seconds: i64) -> Option<usize> {
        usize::try_from((seconds - self.start).div_euclid(self.step)).ok()
    }
}
