//! Telling dry blanks from gaps in a record that has no complete months to compare with.
//!
//! Wet days come in spells, so the day after a dry one is seldom wet. If the day after a blank is
//! just as seldom wet, the blanks were dry. With Pb, Pd and Pw the chances of rain after a blank, a
//! dry and a wet day, the share of the blanks that were wet is
//!
//! ```text
//! (Pb - Pd) / (Pw - Pd)
//! ```
//!
//! For true gaps, that is the share of wet days among the days with a reading. The limits are
//! hyeto's own choices.

use crate::calendar::Day;

/// Rain must be rarer after a blank than after a reading by this many standard deviations.
const FEWEST_DEVIATIONS: f64 = 4.0;

/// The days with a reading that follow one kind of day.
#[derive(Clone, Copy, Default)]
struct NextDays {
    /// How many there are.
    count: f64,
    /// How many of them are wet.
    wet: f64,
}

impl NextDays {
    /// Gives the share that are wet.
    fn wet_chance(self) -> f64 {
        self.wet / self.count.max(1.0)
    }
}

/// Gives the share of a record's blanks that hide no rain, or 0 if they behave like true gaps.
pub(super) fn dry_share(days: &[Day]) -> f64 {
    let mut after_blank = NextDays::default();
    let mut after_dry = NextDays::default();
    let mut after_wet = NextDays::default();
    for pair in days.windows(2).filter(|pair| pair[1].measured > 0) {
        let next = if pair[0].measured == 0 {
            &mut after_blank
        } else if pair[0].depth_mm > 0.0 {
            &mut after_wet
        } else {
            &mut after_dry
        };
        next.count += 1.0;
        next.wet += f64::from(pair[1].depth_mm > 0.0);
    }
    let after_reading = NextDays {
        count: after_dry.count + after_wet.count,
        wet: after_dry.wet + after_wet.wet,
    };
    let chance = after_reading.wet_chance();
    let variance = chance * (1.0 - chance) * (1.0 / after_blank.count + 1.0 / after_reading.count);
    let lack = chance - after_blank.wet_chance();
    // The lack would be this large if every blank were dry.
    let lack_if_dry = chance - after_dry.wet_chance();
    if lack > FEWEST_DEVIATIONS * variance.sqrt() && lack_if_dry > 0.0 {
        (lack / lack_if_dry).min(1.0)
    } else {
        0.0
    }
}
