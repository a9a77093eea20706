//! Turning the readings of a running total into the rain that each adds.

use std::ops::Range;

use crate::finding::{Certainty, examine_moves};
use crate::movements::{Move, MoveCounts, Total, moves_of};
use crate::parts::parts_by_moves;
use crate::schedule::{Reset, Schedule};
use crate::tracker::Tracker;

/// Values are plainly depths only if they fall to half or less at least this often.
const FEWEST_DEEP_FALLS: usize = 20;
/// Where totals give way to depths, the readings on each side could be either, until their moves
/// have this weight. The odds are then 150 to one.
const WEIGHT_BEYOND_DOUBT: f64 = 5.0;
/// So many rests in a row also end the doubt, since depths do not stay the same for so long.
const RESTS_BEYOND_DOUBT: usize = 12;
/// So many lone wet steps between zeros end it too, if the total rests in dry weather.
const LONE_SHOWERS_BEYOND_DOUBT: usize = 3;
/// A total does so if it rests more than this many times for each fall to zero.
const RESTS_PER_FALL_TO_ZERO: usize = 5;

/// The rain that one reading adds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gain {
    /// The rain.
    pub mm: f64,
    /// The time from which it was gathered, in seconds. That is the time of the reading before,
    /// unless the total was reset in between. It is then the last moment before the reset.
    pub since: i64,
}

/// Gives the rain that each reading of a running total adds, or None where that is not known.
///
/// The readings are in order of time, and missing ones are left out. If only parts of the series are
/// totals and the rest is plainly depths, each of those depths is its own gain.
pub fn gains(totals: &[Total]) -> Vec<Option<Gain>> {
    let moves = moves_of(totals);
    let parts = parts_by_moves(totals, &moves);
    let mut all = Vec::with_capacity(totals.len());
    let mut borders = Vec::new();
    for depths in depths_around(&parts, totals) {
        all.extend(gains_of_total(&totals[all.len()..depths.start]));
        all.extend(totals[depths.clone()].iter().map(|depth| {
            Some(Gain {
                mm: depth.mm,
                since: depth.time - 1,
            })
        }));
        borders.extend([depths.start, depths.end]);
    }
    all.extend(gains_of_total(&totals[all.len()..]));
    borders.retain(|&border| border > 0 && border < totals.len());
    let in_parts = MoveCounts::of(parts.iter().flat_map(|part| &moves[part.clone()]).copied());
    let rests_when_dry = in_parts.rests > RESTS_PER_FALL_TO_ZERO * in_parts.falls_to_zero;
    for index in borders
        .into_iter()
        .flat_map(|border| in_doubt_around(border, &moves, rests_when_dry))
    {
        if totals[index].mm > 0.0 {
            all[index] = None;
        }
    }
    all
}

/// Tells whether values are depths beyond doubt, from first to last. [`gains`] leaves them alone.
pub fn are_plainly_depths(totals: &[Total]) -> bool {
    let moves = moves_of(totals);
    behave_as_depths(totals, &moves) && parts_by_moves(totals, &moves).is_empty()
}

/// Tells whether values often fall deeply, nearly as often as they rise, and at no set times.
fn behave_as_depths(totals: &[Total], moves: &[Move]) -> bool {
    let counts = MoveCounts::of(moves.iter().copied());
    let is_deep =
        |&index: &usize| moves[index].is_down() && totals[index].mm <= totals[index - 1].mm / 2.0;
    let deep_falls = (1..totals.len()).filter(is_deep).count();
    let falls_deeply = deep_falls >= FEWEST_DEEP_FALLS.max(counts.downs() / 5);
    let may_be_total =
        || examine_moves(totals, moves).is_some_and(|found| found.certainty > Certainty::Possible);
    falls_deeply && 3 * counts.falls >= 2 * counts.rises && !may_be_total()
}

/// Lists the ranges before, between and after the parts with totals that are plainly depths.
fn depths_around(parts: &[Range<usize>], totals: &[Total]) -> Vec<Range<usize>> {
    let mut others = Vec::new();
    let mut start = 0;
    for part in parts {
        others.push(start..part.start);
        start = part.end;
    }
    others.push(start..totals.len());
    others.retain(|range| {
        let values = &totals[range.clone()];
        behave_as_depths(values, &moves_of(values))
    });
    others
}

/// Finds the readings near a border between totals and depths that could be either.
fn in_doubt_around(border: usize, moves: &[Move], rests_when_dry: bool) -> Range<usize> {
    let first = end_of_doubt((0..border).rev(), moves, rests_when_dry);
    let end = end_of_doubt(border..moves.len(), moves, rests_when_dry);
    first.unwrap_or(0)..end.unwrap_or(moves.len())
}

/// Finds the first of these indices by which the moves have shown either totals or depths.
fn end_of_doubt(
    mut indices: impl Iterator<Item = usize>,
    moves: &[Move],
    rests_when_dry: bool,
) -> Option<usize> {
    let mut lone_showers = 0;
    let mut weight = 0.0;
    let mut rests = 0;
    indices.find(|&index| {
        weight += moves[index].weight();
        rests = if moves[index] == Move::Rest {
            rests + 1
        } else {
            0
        };
        lone_showers += usize::from(moves[..=index].ends_with(&[Move::FromZero, Move::ToZero]));
        let shows_showers = rests_when_dry && lone_showers >= LONE_SHOWERS_BEYOND_DOUBT;
        shows_showers || weight.abs() >= WEIGHT_BEYOND_DOUBT || rests >= RESTS_BEYOND_DOUBT
    })
}

/// Gives the gains of readings that are all totals.
fn gains_of_total(totals: &[Total]) -> Vec<Option<Gain>> {
    let Some(first) = totals.first() else {
        return Vec::new();
    };
    let schedule = Schedule::find(totals, &moves_of(totals));
    let resets_between = |earlier: i64, later: i64| match &schedule {
        Some(schedule) => schedule.resets_between(earlier, later),
        None => Reset::DoesNotHappen,
    };
    let is_ever_reset = totals.windows(2).any(|pair| pair[1].mm < pair[0].mm / 2.0);
    let mut tracker = Tracker::new(totals);
    let mut gains = vec![None; totals.len()];
    for cycle in cycles_of(totals, resets_between) {
        for index in cycle.clone().filter(|&index| index > 0) {
            let before = totals[index - 1];
            let now = totals[index];
            let resets = resets_between(before.time, now.time);
            if resets == Reset::Happens {
                let since = last_moment_before_reset(before.time, now.time, resets_between);
                gains[index] = Some(Gain {
                    mm: tracker.restart(now.mm),
                    since,
                });
                continue;
            }
            let rain = tracker.advance(before.mm, &totals[index..cycle.end]);
            let may_hide_reset = resets == Reset::Unknown && before.mm > 0.0 && now.mm > before.mm;
            // After a reset at an unknown time, or at zero, only the last moment is accounted for.
            let is_back_at_zero = schedule.is_none() && is_ever_reset && now.mm <= 0.0;
            let since = if is_back_at_zero {
                now.time - 1
            } else {
                before.time
            };
            gains[index] = rain
                .filter(|_| !may_hide_reset)
                .map(|mm| Gain { mm, since });
        }
    }
    // The first reading tells its rain only if the total had just been reset.
    if let Some(second) = totals.get(1) {
        let earlier = first.time - (second.time - first.time);
        if resets_between(earlier, first.time) == Reset::Happens {
            let since = last_moment_before_reset(earlier, first.time, resets_between);
            gains[0] = Some(Gain {
                mm: first.mm.max(0.0),
                since,
            });
        }
    }
    gains
}

/// Cuts the readings into the ranges between known resets.
fn cycles_of(totals: &[Total], resets_between: impl Fn(i64, i64) -> Reset) -> Vec<Range<usize>> {
    let mut cycles = Vec::new();
    let mut start = 0;
    for cycle in totals.chunk_by(|one, next| resets_between(one.time, next.time) != Reset::Happens)
    {
        cycles.push(start..start + cycle.len());
        start += cycle.len();
    }
    cycles
}

/// Finds the last moment before the last reset between two times, by halving the interval.
fn last_moment_before_reset(
    earlier: i64,
    later: i64,
    resets_between: impl Fn(i64, i64) -> Reset,
) -> i64 {
    let mut before = earlier;
    let mut after = later;
    while after - before > 1 {
        let middle = before + (after - before) / 2;
        if resets_between(middle, later) == Reset::Happens {
            before = middle;
        } else {
            after = middle;
        }
    }
    before
}
