//! Following a running total from reading to reading.
//!
//! Besides jitter and resets, a total may have "misreadings": false values, after which it jumps
//! back to where it was.

use crate::counter::limit_mm;
use crate::movements::{JITTER_MM, Total, noise_mm};

/// A fall is a misreading only if the total jumps back within this many readings.
const MISREAD_READINGS: usize = 12;
/// Only a total above this many millimetres is taken to be misread.
const LEAST_MISREAD_MM: f64 = 5.0;
/// A total above this many millimetres that falls and jumps back was surely misread. A smaller one
/// may have been reset, and then refilled by a storm.
const SURE_MISREAD_MM: f64 = 50.0;
/// A jump back regains more than this share of the fall, in one reading.
const REGAINED_SHARE: f64 = 0.8;
/// A total must fall to zero this often to show that it does so after each wet spell.
const FEWEST_SPELLS: usize = 10;

/// Follows a total from reading to reading. All values are in millimetres.
pub(crate) struct Tracker {
    /// The value of the total up to which rain has already been counted.
    counted_mm: f64,
    /// Whether the last reading may be a misreading or a reset, so that the next rain is not known.
    is_in_doubt: bool,
    /// The most that the total is taken to gain in one reading: twice its 99th percentile of rises.
    large_rise: f64,
    /// The most by which it changes without rain.
    noise_mm: f64,
    /// The value at which it rolls over, if it does.
    limit_mm: Option<f64>,
    /// Whether it falls to zero whenever the rain stops, so that a zero is never a misreading.
    is_zero_when_dry: bool,
}

impl Tracker {
    /// Starts at the first of the readings.
    pub fn new(totals: &[Total]) -> Self {
        let noise_mm = noise_mm(totals);
        let changes = totals.windows(2).map(|pair| pair[1].mm - pair[0].mm);
        let mut rises: Vec<f64> = changes.filter(|&change| change > noise_mm).collect();
        rises.sort_unstable_by(f64::total_cmp);
        Self {
            counted_mm: totals.first().map_or(0.0, |first| first.mm),
            is_in_doubt: false,
            large_rise: 2.0 * rises.get(rises.len() * 99 / 100).unwrap_or(&0.0),
            noise_mm,
            limit_mm: limit_mm(totals),
            is_zero_when_dry: is_zero_when_dry(totals),
        }
    }

    /// Gives the rain of a reading before which the total is known to have started from zero.
    pub fn restart(&mut self, total: f64) -> f64 {
        self.counted_mm = total.max(0.0);
        self.is_in_doubt = false;
        self.counted_mm
    }

    /// Moves on to a reading that follows no known reset, and gives the rain since the reading
    /// before. None if that rain is unknown.
    ///
    /// `ahead` begins with the new reading, and goes on up to the next known reset.
    pub fn advance(&mut self, previous: f64, ahead: &[Total]) -> Option<f64> {
        let total = ahead[0].mm;
        let counted_mm = self.counted_mm;
        let was_in_doubt = std::mem::take(&mut self.is_in_doubt);
        let fall = counted_mm - total;
        let is_reset = total <= counted_mm / 2.0 && fall > self.noise_mm;
        let is_jitter = fall > 0.0 && fall <= JITTER_MM && !is_reset;
        if is_jitter || is_false_peak(counted_mm, ahead) {
            return (!was_in_doubt).then_some(0.0);
        }
        let ends_spell = self.is_zero_when_dry && total == 0.0;
        if fall > 0.0 && !ends_spell && self.limit_mm.is_none() && is_false_dip(counted_mm, ahead) {
            // A storm after a reset may bring a small total back to about the same.
            let mut soon = ahead.iter().take(MISREAD_READINGS + 1);
            let returns_exactly = soon.any(|later| later.mm == counted_mm);
            self.is_in_doubt = counted_mm <= SURE_MISREAD_MM && !returns_exactly;
            return (!self.is_in_doubt).then_some(0.0);
        }
        self.counted_mm = total;
        if was_in_doubt {
            None
        } else if fall <= 0.0 {
            Some(total - counted_mm)
        } else if is_reset {
            self.rain_at_reset(counted_mm, total)
        } else {
            // A slow fall is evaporation, and counts as dry. A sudden fall may hide rain.
            (previous - total <= JITTER_MM).then_some(0.0)
        }
    }

    /// Gives the rain between two readings with a reset between them.
    fn rain_at_reset(&self, before: f64, after: f64) -> Option<f64> {
        match self.limit_mm {
            Some(limit) => Some(limit - before + after),
            // A counter starts again from zero, so a small total is new rain. A weighing gauge may
            // be only partly emptied, so a large total does not tell how much rain fell.
            None => (after <= self.large_rise).then_some(after.max(0.0)),
        }
    }
}

/// Tells whether a total often falls to zero, and hardly ever rests above it.
fn is_zero_when_dry(totals: &[Total]) -> bool {
    let mut falls_to_zero = 0;
    let mut rests = 0;
    for pair in totals.windows(2).filter(|pair| pair[0].mm > 0.0) {
        falls_to_zero += usize::from(pair[1].mm == 0.0);
        rests += usize::from(pair[1].mm == pair[0].mm);
    }
    falls_to_zero >= FEWEST_SPELLS && 10 * rests < falls_to_zero
}

/// Tells whether the first of the readings `ahead` jumps up from `counted_mm`, and the next is back.
fn is_false_peak(counted_mm: f64, ahead: &[Total]) -> bool {
    let [peak, next, ..] = ahead else {
        return false;
    };
    let is_back = next.mm == counted_mm
        || (counted_mm > SURE_MISREAD_MM && (next.mm - counted_mm).abs() <= JITTER_MM);
    counted_mm > LEAST_MISREAD_MM && peak.mm > next.mm + JITTER_MM && is_back
}

/// Tells whether one jump soon undoes the fall from `counted_mm` to the first of the readings
/// `ahead`.
fn is_false_dip(counted_mm: f64, ahead: &[Total]) -> bool {
    let fall = counted_mm - ahead[0].mm;
    let jumps_back = |pair: &[Total]| {
        let after = pair[1].mm;
        let is_as_before = (after - counted_mm).abs() <= JITTER_MM;
        let regains_large_fall = fall > SURE_MISREAD_MM && after >= counted_mm;
        after - pair[0].mm > REGAINED_SHARE * fall && (is_as_before || regains_large_fall)
    };
    counted_mm > LEAST_MISREAD_MM && ahead.windows(2).take(MISREAD_READINGS).any(jumps_back)
}
