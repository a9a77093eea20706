//! Finding the scans of a series that break with those before and after them.
//!
//! The rain under a radar grows and decays over tens of minutes. If it leaps from one scan to the
//! next, and soon leaps back, the radar was at fault in between: its transmitter was off, it sent a
//! test signal, or its calibration slipped. The limits are hyeto's own.

use hyeto_base::{Error, message};
use hyeto_sweep::{Quantity, Sweep};

use crate::laws::{HAIL_DBZ, marshall_palmer};

/// In five minutes, the mean rain under a radar changes by less than this factor.
const MOST_CHANGE: f64 = 3.0;
/// Those five minutes. Scans that are closer in time are allowed the same factor.
const CHANGE_SECONDS: f64 = 300.0;
/// Less mean rain than this may be a single shower, which can end as another begins.
const LEAST_LOST_MM_H: f64 = 0.05;
/// Less mean rain than this may be a single storm, which can flare up and collapse.
const LEAST_GAINED_MM_H: f64 = 0.5;
/// The rain must be back within this many seconds of the last sound scan.
const LONGEST_BREAK_SECONDS: i64 = 3600;
/// Too much echo is taken for a fault in at most this many scans in a row, since to drop true rain
/// is the worse mistake.
const MOST_SCANS_OF_GAIN: usize = 2;
/// About this many gates of a sweep are looked at.
const SAMPLED_GATES: usize = 5000;

/// How much echo a scan has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EchoAmount {
    /// When the scan began.
    pub seconds: i64,
    /// The mean over its area of the rain that Marshall and Palmer's law gives for all its echo.
    pub mean_mm_h: f64,
}

impl EchoAmount {
    /// Measures a sweep. Gates without data count for nothing, and a sweep of such gates has 0.
    pub fn of(sweep: &Sweep) -> Self {
        let header = &sweep.header;
        let zh = sweep.values(Quantity::Zh);
        let law = marshall_palmer();
        let stride = (zh.len() / SAMPLED_GATES).isqrt().max(1);
        let mut rain = 0.0;
        let mut area = 0.0;
        for ray in zh.chunks(header.gates.max(1)).step_by(stride) {
            for (gate, &dbz) in ray.iter().enumerate().step_by(stride) {
                // A gate's area is in proportion to its range.
                let weight = header.range_km(gate).abs();
                if dbz.is_finite() {
                    rain += weight * law.rain_from_zh(f64::from(dbz).min(HAIL_DBZ));
                }
                if !dbz.is_nan() {
                    area += weight;
                }
            }
        }
        Self {
            seconds: header.seconds,
            mean_mm_h: if area > 0.0 { rain / area } else { 0.0 },
        }
    }

    /// Tells whether this scan has far more or far less echo than a sound one near it in time.
    pub fn breaks_with(self, sound: Self) -> bool {
        let steps = (self.seconds - sound.seconds).abs() as f64 / CHANGE_SECONDS;
        let factor = MOST_CHANGE.powf(steps.max(1.0));
        let has_lost = sound.mean_mm_h > LEAST_LOST_MM_H.max(factor * self.mean_mm_h);
        // Between dry scans, to leave one out would map its rain as dry.
        let is_raining = sound.mean_mm_h > LEAST_LOST_MM_H;
        let has_gained =
            is_raining && self.mean_mm_h > LEAST_GAINED_MM_H.max(factor * sound.mean_mm_h);
        has_lost || has_gained
    }

    /// Finds the last of the faulty scans that follow this sound one. None if the next is sound too.
    /// `later` gives the scans in order of time, and is asked for no more of them than is needed.
    pub fn last_faulty(self, mut later: impl Iterator<Item = Self>) -> Option<Self> {
        let mut last = later.next().filter(|first| first.breaks_with(self))?;
        let is_loss = last.mean_mm_h < self.mean_mm_h;
        let most_scans = if is_loss {
            usize::MAX
        } else {
            MOST_SCANS_OF_GAIN
        };
        let is_soon = |scan: &Self| scan.seconds - self.seconds <= LONGEST_BREAK_SECONDS;
        for next in later.take(most_scans).take_while(is_soon) {
            let leaps_back = last.breaks_with(next) && (last.mean_mm_h < next.mean_mm_h) == is_loss;
            if leaps_back && !next.breaks_with(self) {
                return Some(last);
            }
            // Rain that comes back gradually, or goes on changing, is weather.
            let is_still_off = if is_loss {
                MOST_CHANGE * next.mean_mm_h < self.mean_mm_h
            } else {
                next.mean_mm_h > MOST_CHANGE * self.mean_mm_h
            };
            if !is_still_off {
                return None;
            }
            last = next;
        }
        None
    }

    /// Makes the error for a faulty scan that follows this sound one.
    pub fn break_error(self) -> Error {
        Error::invalid(message!(
            "has far more or far less echo than the scans before and after it, whose echo would \
             be a mean rain of about {mean:.2} mm/h. Rain does not change so fast",
            mean = self.mean_mm_h
        ))
        .with_remedy("Check the radar's log. To see the scan's rain, give it alone")
    }
}

#[cfg(test)]
mod tests {
    use super::EchoAmount;

    /// Counts the faulty scans after the first of a series.
    fn faulty(minutes_apart: i64, means_mm_h: &[f64]) -> i64 {
        let mut scans = (0..).zip(means_mm_h).map(|(index, &mean_mm_h)| EchoAmount {
            seconds: 60 * minutes_apart * index,
            mean_mm_h,
        });
        let last = scans.next().unwrap().last_faulty(scans);
        last.map_or(0, |scan| scan.seconds / 60 / minutes_apart)
    }

    #[test]
    fn echo_that_leaps_and_leaps_back_is_faulty() {
        assert_eq!(faulty(5, &[1.0, 0.0, 1.1]), 1);
        assert_eq!(faulty(15, &[1.0, 0.0, 1.1]), 1);
        assert_eq!(faulty(5, &[1.0, 0.0, 0.0, 0.0, 0.6]), 3);
        assert_eq!(faulty(5, &[1.0, 8.0, 1.1]), 1);
        assert_eq!(faulty(5, &[0.5, 8.0, 8.0, 0.5]), 2);
    }

    #[test]
    fn weather_is_not() {
        assert_eq!(faulty(5, &[1.0, 2.5, 1.0]), 0);
        assert_eq!(faulty(5, &[0.0, 0.3, 0.0]), 0);
        assert_eq!(faulty(5, &[0.0, 8.0, 0.0]), 0);
        assert_eq!(faulty(5, &[0.03, 0.0, 0.03]), 0);
        assert_eq!(faulty(15, &[0.2, 2.0, 0.2]), 0);
        assert_eq!(faulty(5, &[0.1, 0.6, 0.4, 0.2, 0.1]), 0);
        assert_eq!(faulty(5, &[1.0, 0.0, 0.0]), 0);
        assert_eq!(faulty(5, &[0.0, 3.0, 3.0, 3.0, 0.0]), 0);
    }
}
