//! How closely the readings of a total at irregular times tell when its rain fell.

use hyeto_base::Duration;

use crate::gains::gains;
use crate::movements::Total;

/// The steps that are tried, in minutes.
const STEP_MINUTES: [i64; 10] = [1, 5, 10, 15, 30, 60, 180, 360, 720, 1440];
/// No bucket holds more than this.
const LARGEST_TIP_MM: f64 = 1.0;
/// A step is long enough if this share of the rain fell between readings no further apart.
const TIMED_SHARE: f64 = 0.9;

/// Finds the shortest step, up to a day, for which the readings are close enough together.
///
/// None if half of the rain or more is timed to within `finest`. The rows are then written because
/// it rains, and the time before each was dry. A rise of one tip counts as timed by its row.
pub fn shortest_step(totals: &[Total], finest: Duration) -> Option<Duration> {
    let mut rises = Vec::new();
    for (total, gain) in totals.iter().zip(gains(totals)) {
        if let Some(gain) = gain.filter(|gain| gain.mm > 0.0) {
            let seconds = total.time - gain.since;
            rises.push(Rise {
                seconds,
                mm: gain.mm,
            });
        }
    }
    let smallest_mm = rises.iter().map(|rise| rise.mm).fold(f64::MAX, f64::min);
    let is_one_tip = |rise: &Rise| smallest_mm <= LARGEST_TIP_MM && rise.mm < 1.5 * smallest_mm;
    let timed_mm = |seconds: i64| -> f64 {
        let is_timed = |rise: &&Rise| rise.seconds <= seconds || is_one_tip(rise);
        rises.iter().filter(is_timed).map(|rise| rise.mm).sum()
    };
    let all_mm = timed_mm(i64::MAX);
    if 2.0 * timed_mm(finest.seconds()) >= all_mm {
        return None;
    }
    let mut steps = STEP_MINUTES.iter().map(|minutes| 60 * minutes);
    let step = steps.find(|&seconds| timed_mm(seconds) >= TIMED_SHARE * all_mm);
    Some(
        step.and_then(Duration::from_seconds)
            .unwrap_or(Duration::DAY),
    )
}

/// The rain between two readings.
struct Rise {
    /// The time in which it fell.
    seconds: i64,
    /// Its depth.
    mm: f64,
}
