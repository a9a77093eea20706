//! Deciding whether a series of values is a running total.

use hyeto_base::{Message, message};

use crate::movements::{Move, MoveCounts, Total, moves_of};
use crate::schedule::{DAY, Schedule};

/// Evidence of this weight makes a total likely. It takes seven rises without a fall.
const LIKELY_WEIGHT: f64 = 4.0;
/// Evidence of this weight leaves no doubt: the odds are millions to one.
const SURE_WEIGHT: f64 = 15.0;
/// Falls that keep to a schedule need this many times the weight, since many schedules are tried.
const SCHEDULE_CAUTION: f64 = 2.0;
/// A series that is shorter than this may be one storm that grows, so it always leaves doubt.
const SHORTEST_SURE_SECONDS: i64 = 3 * DAY;
/// Values that rest this many times for each fall, and climb, are likely to be a total.
const RESTS_PER_FALL: usize = 20;
/// No gauge has rain for more than this share of the time. A count of rows does rise so often.
const MOST_RISING_SHARE: f64 = 0.9;

/// How sure it is that values are a running total.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// They could be one, and could be depths. Only their name can tell.
    Possible,
    /// Depths seldom behave so.
    Likely,
    /// Depths never behave so.
    Sure,
}

/// The finding that values behave as a running total.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RunningTotal {
    /// How sure that is.
    pub certainty: Certainty,
    /// When the total is reset. None if it never is, or not at regular times.
    pub schedule: Option<Schedule>,
}

impl RunningTotal {
    /// Says what the values do, as in "the values rise and stay".
    pub fn behaviour(&self) -> Message {
        match &self.schedule {
            Some(schedule) => message!(
                "build up and start again {often}",
                often = schedule.in_words()
            ),
            None => "rise and stay".into(),
        }
    }
}

/// Finds whether values behave as a running total, and when it is reset. None if they do not.
///
/// The readings are in order of time, and need not be regular. Missing ones are left out.
pub fn examine(totals: &[Total]) -> Option<RunningTotal> {
    examine_moves(totals, &moves_of(totals))
}

/// Does the work of [`examine`], given the move of each value.
pub(crate) fn examine_moves(totals: &[Total], moves: &[Move]) -> Option<RunningTotal> {
    let counts = MoveCounts::of(moves.iter().copied());
    if counts.mostly_fall() {
        return None;
    }
    let schedule = Schedule::find(totals, moves);
    let by_schedule = schedule
        .as_ref()
        .and_then(|schedule| certainty_by_schedule(schedule, totals, moves));
    let mut certainty = by_schedule.max(certainty_by_moves(counts, totals))?;
    if span_of(totals) < SHORTEST_SURE_SECONDS {
        certainty = certainty.min(Certainty::Likely);
    }
    Some(RunningTotal {
        certainty,
        schedule,
    })
}

/// Judges values whose falls keep to a schedule. Within the cycles they must both rest and rise: a
/// day's rain that is spread over its hours never rises, and one booked on one hour never rests.
fn certainty_by_schedule(
    schedule: &Schedule,
    totals: &[Total],
    moves: &[Move],
) -> Option<Certainty> {
    let within = schedule.moves_within(totals, moves);
    let downs = moves.iter().filter(|movement| movement.is_down()).count();
    let builds_up = within.rises > downs / 20 && within.rises > 2 * within.falls;
    let holds = within.rests > 0 && within.rests + within.rises > 5 * within.downs();
    let weight =
        (schedule.weight / SCHEDULE_CAUTION).min((within.rests + within.rises) as f64 / 2.0);
    (builds_up && holds).then(|| certainty_of(weight))
}

/// Judges values by how much more often they rise than fall.
fn certainty_by_moves(counts: MoveCounts, totals: &[Total]) -> Option<Certainty> {
    let only_climbs = counts.downs() == 0 && totals.last()?.mm > totals.first()?.mm;
    let mostly_rises = counts.rises > 3 * counts.falls && counts.build_up();
    if !mostly_rises && !only_climbs {
        return None;
    }
    if !has_dry_weather(totals) {
        return Some(Certainty::Possible);
    }
    let rests_long = counts.rises >= 3 && counts.rests >= RESTS_PER_FALL * (1 + counts.downs());
    // Among depths, the rises exceed the falls by five standard deviations once in millions.
    let excess = (counts.rises - counts.falls) as f64;
    let is_lopsided = excess > 5.0 * ((counts.rises + counts.falls) as f64).sqrt();
    match certainty_of(counts.weight()) {
        Certainty::Possible if rests_long || is_lopsided => Some(Certainty::Likely),
        certainty => Some(certainty),
    }
}

/// Turns the weight of evidence into a certainty.
fn certainty_of(weight: f64) -> Certainty {
    if weight >= SURE_WEIGHT {
        Certainty::Sure
    } else if weight >= LIKELY_WEIGHT {
        Certainty::Likely
    } else {
        Certainty::Possible
    }
}

/// Tells whether there are times at which the values do not rise.
pub(crate) fn has_dry_weather(totals: &[Total]) -> bool {
    let mut shortest_gap = i64::MAX;
    let mut rises = 0.0;
    for pair in totals.windows(2) {
        shortest_gap = shortest_gap.min(pair[1].time - pair[0].time);
        rises += f64::from(pair[1].mm > pair[0].mm);
    }
    rises * (shortest_gap as f64) < MOST_RISING_SHARE * span_of(totals) as f64
}

/// Gives the seconds from the first reading to the last.
pub(crate) fn span_of(totals: &[Total]) -> i64 {
    match totals {
        [first, .., last] => last.time - first.time,
        _ => 0,
    }
}
