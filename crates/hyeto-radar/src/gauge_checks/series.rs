//! The radar's depths above a gauge, and the two side by side.
//!
//! A step is the time that one depth covers. A period is the shortest time that holds whole steps of
//! both the radar and the gauge.

use std::ops::Range;

use crate::field::Timeline;
use crate::ground::GroundGauge;

/// The rates of scans are turned into depths over this many seconds.
const STEP_OF_SCANS: i64 = 300;

/// The rain that a radar saw above one gauge.
#[derive(Debug, Clone, PartialEq)]
pub struct RadarDepths {
    /// The seconds in a step.
    pub step: i64,
    /// The steps that were seen whole, in order of time. Each begins at a multiple of `step`.
    pub seen: Vec<RadarStep>,
}

/// The radar's rain in one step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RadarStep {
    /// When the step begins, in seconds since 1970.
    pub start: i64,
    /// The rain.
    pub depth_mm: f64,
}

impl RadarDepths {
    /// Turns the rate in mm/h at each scan, or NaN where it is not known, into depths.
    pub fn from_rates(timeline: &Timeline, rates: &[f32]) -> Self {
        let step = STEP_OF_SCANS;
        let mut seen = Vec::new();
        for interval in timeline.times.windows(2) {
            // These are the steps that end within the interval.
            for end_number in interval[0].div_euclid(step) + 1..=interval[1].div_euclid(step) {
                let start = (end_number - 1) * step;
                if let Some(depth_mm) = timeline.depth_mm(rates, start..start + step) {
                    seen.push(RadarStep { start, depth_mm });
                }
            }
        }
        Self { step, seen }
    }
}

/// The rain of one period, by the gauge and by the radar.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Period {
    /// The seconds that it covers, by the gauge's stamps.
    pub times: Range<i64>,
    /// What the gauge measured.
    pub gauge_mm: f64,
    /// What the radar saw.
    pub radar_mm: f64,
}

/// Lists the periods that the gauge measured and the radar saw, if the gauge's stamps are `lag`
/// seconds later than the radar's.
pub(super) fn shared_periods(gauge: &GroundGauge, radar: &RadarDepths, lag: i64) -> Vec<Period> {
    let mut length = gauge.step;
    while length % radar.step != 0 {
        length += gauge.step;
    }
    let shift = gauge.start.rem_euclid(gauge.step);
    // A step of the radar belongs to the period that holds its middle.
    let start_of_period = |step: &RadarStep| {
        let middle = step.start + radar.step / 2 + lag;
        middle - (middle - shift).rem_euclid(length)
    };
    let mut periods = Vec::new();
    for steps in radar
        .seen
        .chunk_by(|a, b| start_of_period(a) == start_of_period(b))
    {
        let start = start_of_period(&steps[0]);
        let times = start..start + length;
        let is_seen_whole = steps.len() as i64 * radar.step == length;
        if is_seen_whole && let Some(gauge_mm) = gauge.depth_mm(times.clone()) {
            let radar_mm = steps.iter().map(|step| step.depth_mm).sum();
            periods.push(Period {
                times,
                gauge_mm,
                radar_mm,
            });
        }
    }
    periods
}

/// The rain of some periods together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Totals {
    /// What the gauge measured.
    pub gauge_mm: f64,
    /// What the radar saw.
    pub radar_mm: f64,
}

impl Totals {
    /// Adds up the periods.
    pub fn of(periods: &[Period]) -> Self {
        Self {
            gauge_mm: periods.iter().map(|period| period.gauge_mm).sum(),
            radar_mm: periods.iter().map(|period| period.radar_mm).sum(),
        }
    }
}
