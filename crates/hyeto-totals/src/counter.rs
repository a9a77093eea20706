//! Finding the limit at which a counter rolls over to zero.
//!
//! Unlike a reset, rolling over happens in rain, and the rain that filled the counter is not seen.

use crate::movements::Total;

/// A limit that is no round number must be reached this often to be believed.
const FEWEST_ROLLS: usize = 4;
/// Counters hold up to this many decimal digits, or three times as many binary ones.
const MOST_DIGITS: i32 = 6;

/// Finds the total at which the values roll over, if every reset is of that kind.
pub(crate) fn limit_mm(totals: &[Total]) -> Option<f64> {
    let mut resets = Vec::new();
    let mut smallest_rise = f64::INFINITY;
    let mut largest_rise: f64 = 0.0;
    for pair in totals.windows(2) {
        let rise = pair[1].mm - pair[0].mm;
        if rise > 0.0 {
            smallest_rise = smallest_rise.min(rise);
            largest_rise = largest_rise.max(rise);
        } else if pair[1].mm < pair[0].mm / 2.0 {
            resets.push(pair);
        }
    }
    let highest = totals.iter().map(|total| total.mm).fold(0.0, f64::max);
    let fits = |&limit: &f64| {
        let rain_of = |pair: &[Total]| limit - pair[0].mm + pair[1].mm;
        // A gauge that is emptied falls to zero from any level.
        let is_emptied =
            |pair: &&&[Total]| pair[1].mm == 0.0 && rain_of(pair) > 3.0 * smallest_rise;
        let is_far_above_rain = limit > 2.0 * largest_rise;
        is_far_above_rain
            && resets
                .iter()
                .all(|pair| rain_of(pair) <= 1.5 * largest_rise)
            && 2 * resets.iter().filter(is_emptied).count() < resets.len()
    };
    // The more often a counter rolls over, the nearer to its limit it is seen.
    let nearest = resets.iter().map(|pair| highest - pair[0].mm + pair[1].mm);
    let margin = 3.0 * nearest.sum::<f64>() / resets.len().pow(2) as f64 + smallest_rise;
    let round =
        round_limits(smallest_rise).filter(|&limit| limit > highest && limit <= highest + margin);
    let seen = (resets.len() >= FEWEST_ROLLS).then_some(highest + smallest_rise);
    round.chain(seen).find(fits)
}

/// Lists the usual limits: powers of ten in millimetres or in tips, and powers of two in tips.
fn round_limits(tip_mm: f64) -> impl Iterator<Item = f64> {
    let tens = (2..=MOST_DIGITS).map(|digits| 10.0_f64.powi(digits));
    let twos = (7..=3 * MOST_DIGITS).map(|digits| 2.0_f64.powi(digits));
    let in_tips = tens.clone().chain(twos).map(move |tips| tips * tip_mm);
    tens.chain(in_tips)
}
