//! What the neighbours say of a station's dry run.
//!
//! A *widespread rain* is a day on which most near stations had a fair amount. Elsewhere in its
//! record, the station stays dry through the share p of such rains. It stays dry through n of them
//! with the chance exp(-S), where S = -n ln(p) is the run's *surprise*. The constants are hyeto's
//! own choices.

use std::ops::Range;

use super::dry_runs::{DROUGHT_SHARE, Weather, WetAndDry};
use crate::quality::checks::near_days::NearDays;

/// The fair amount of a widespread rain.
const WIDESPREAD_MM: f64 = 5.0;
/// Rains count as separate if they are this many days apart.
const DAYS_APART: usize = 3;
/// Fewer rains than this show nothing, however well the stations agree.
const FEWEST_RAINS: usize = 5;
/// The least p.
const LEAST_CHANCE_OF_MISSING: f64 = 0.02;

/// What the neighbours measured during a dry run.
pub(super) struct Testimony {
    /// How many separate widespread rains they had.
    pub rains: usize,
    /// The run's surprise, given those rains.
    pub surprise: f64,
    /// Whether they measured most of the run, and were unusually dry themselves.
    pub shows_drought: bool,
}

impl Testimony {
    /// Hears the neighbours on one of a station's runs.
    pub fn on(run: Range<usize>, own: &WetAndDry, near: &NearDays<'_>) -> Self {
        let mut rains = 0;
        let mut wet_days = 0.0;
        let mut usual_wet_days = 0.0;
        // Stations are read at different hours, so a rain on the first or last day proves nothing.
        let mut next_rain = run.start + 1;
        for day in run.clone().filter(|&day| own.days[day] != Weather::Unknown) {
            let depths_mm = near.depths_mm(own.first_day + day as i64);
            if depths_mm.is_empty() {
                continue;
            }
            let wet_stations = depths_mm.iter().filter(|&&mm| mm > 0.0).count();
            wet_days += wet_stations as f64 / depths_mm.len() as f64;
            usual_wet_days += own.wet_chance(day);
            if is_widespread(&depths_mm) && (next_rain..run.end - 1).contains(&day) {
                rains += 1;
                next_rain = day + DAYS_APART;
            }
        }
        let mut surprise = 0.0;
        if rains >= FEWEST_RAINS {
            surprise = -(rains as f64) * chance_of_missing(own, near).ln();
        }
        let saw_most = 2.0 * usual_wet_days >= own.usual_wet_days(run);
        Self {
            rains,
            surprise,
            shows_drought: saw_most && wet_days < DROUGHT_SHARE * usual_wet_days,
        }
    }
}

/// Tells whether most of a day's depths, in rising order, are a fair amount.
fn is_widespread(depths_mm: &[f64]) -> bool {
    !depths_mm.is_empty() && depths_mm[(depths_mm.len() - 1) / 2] >= WIDESPREAD_MM
}

/// Gives p: the share of widespread rains with no rain at the station on that day or those beside it.
fn chance_of_missing(own: &WetAndDry, near: &NearDays<'_>) -> f64 {
    // One rain of each kind is added, so that a few rains cannot give a small share.
    let mut missed = 1.0_f64;
    let mut rains = 2.0;
    for (day, three_days) in (1..).zip(own.days.windows(3)) {
        if matches!(three_days[1], Weather::Wet | Weather::Dry)
            && is_widespread(&near.depths_mm(own.first_day + day))
        {
            missed += f64::from(!three_days.contains(&Weather::Wet));
            rains += 1.0;
        }
    }
    (missed / rains).max(LEAST_CHANCE_OF_MISSING)
}
