//! Finding the regular times at which a running total is reset.
//!
//! A "cycle" is the time from one reset to the next, such as a day. A "timetable" is a cycle with the
//! moment at which it begins, such as each day at 09:00. A "fall" is a pair of readings between
//! which the total goes down.

use hyeto_base::time::{clock_time, midnight};

use crate::movements::{Move, MoveCounts, Total};

/// The seconds in an hour.
const HOUR: i64 = 3600;
/// The seconds in a day.
pub(crate) const DAY: i64 = 24 * HOUR;
/// The cycles that are tried, the longest first.
const CYCLES: [Cycle; 10] = [
    Cycle::of_months(12, "each year"),
    Cycle::of_months(1, "each month"),
    Cycle::of_seconds(7 * DAY, "each week"),
    Cycle::of_seconds(DAY, "each day"),
    Cycle::of_seconds(12 * HOUR, "every 12 hours"),
    Cycle::of_seconds(6 * HOUR, "every 6 hours"),
    Cycle::of_seconds(3 * HOUR, "every 3 hours"),
    Cycle::of_seconds(HOUR, "each hour"),
    Cycle::of_seconds(HOUR / 2, "every 30 minutes"),
    Cycle::of_seconds(HOUR / 4, "every 15 minutes"),
];
/// Fewer falls than this may share any time by chance, so only midnight is tried for them.
const FEWEST_FALLS: usize = 3;
/// A schedule has at most this many timetables, as for summer, winter and a change of habit.
const MOST_TIMETABLES: usize = 3;
/// The times of this many falls are tried as the start of the cycle.
const FALLS_TRIED: usize = 12;
/// Each of them is judged by this many falls.
const FALLS_JUDGED: usize = 100;
/// A total that stays exactly the same above this depth was not reset.
const UNLIKELY_REPEAT_MM: f64 = 2.0;

/// Whether a total is reset between two readings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reset {
    /// It is.
    Happens,
    /// It is not.
    DoesNotHappen,
    /// That is not known, because the schedule shifts about then.
    Unknown,
}

/// The time from one reset to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Cycle {
    /// Its calendar months, or 0 if it has a fixed length.
    months: i64,
    /// Its length, or its shortest length.
    seconds: i64,
    /// How often it comes round, in words.
    words: &'static str,
}

impl Cycle {
    /// Makes a cycle of a fixed length.
    const fn of_seconds(seconds: i64, words: &'static str) -> Self {
        Self {
            months: 0,
            seconds,
            words,
        }
    }

    /// Makes a cycle of calendar months.
    const fn of_months(months: i64, words: &'static str) -> Self {
        Self {
            months,
            seconds: months * 28 * DAY,
            words,
        }
    }
}

/// A cycle, and when it begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Timetable {
    /// The cycle.
    cycle: Cycle,
    /// For a cycle of months, the number of a month in which it begins.
    month: i64,
    /// The seconds from the start of that month, or else of 1970, to the first moment of a cycle.
    delay: i64,
}

impl Timetable {
    /// Makes the timetable in which a cycle begins at this time.
    fn beginning_at(time: i64, cycle: Cycle) -> Self {
        if cycle.months == 0 {
            return Self {
                cycle,
                month: 0,
                delay: time,
            };
        }
        // A time in the last days of a month is counted back from the next, as months differ.
        let later = time + 3 * DAY;
        let first_day = midnight(clock_time(later).date().first_of_month());
        Self {
            cycle,
            month: month_number(later),
            delay: time - first_day,
        }
    }

    /// Numbers the cycle in which a time lies.
    fn cycle_at(self, time: i64) -> i64 {
        match self.cycle.months {
            0 => (time - self.delay).div_euclid(self.cycle.seconds),
            months => (month_number(time - self.delay) - self.month).div_euclid(months),
        }
    }

    /// Tells whether two times lie in different cycles.
    fn parts(self, earlier: i64, later: i64) -> bool {
        self.cycle_at(earlier) != self.cycle_at(later)
    }

    /// Tells whether a cycle begins during a fall.
    fn explains(self, fall: &Fall) -> bool {
        self.parts(fall.from, fall.to)
    }
}

/// Counts the months from the year 0 to a time.
fn month_number(time: i64) -> i64 {
    let date = clock_time(time).date();
    12 * i64::from(date.year()) + i64::from(date.month())
}

/// The times of two readings between which a total goes down.
#[derive(Clone, Copy)]
struct Fall {
    /// The time of the earlier.
    from: i64,
    /// The time of the later.
    to: i64,
}

/// The time for which one timetable is seen to hold: from its first fall to its last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    /// The timetable.
    timetable: Timetable,
    /// When its first fall begins.
    from: i64,
    /// When its last fall ends.
    to: i64,
}

/// The regular times at which a total is reset. They may shift, as with summer time.
#[derive(Debug, Clone, PartialEq)]
pub struct Schedule {
    /// The timetables that hold one after another. There is at least one.
    terms: Vec<Term>,
    /// The logarithm of the odds against so many falls keeping to it by chance.
    pub(crate) weight: f64,
}

impl Schedule {
    /// Finds the schedule with the longest cycle that explains nine falls in ten, if there is one.
    pub(crate) fn find(totals: &[Total], moves: &[Move]) -> Option<Self> {
        let mut falls = Vec::new();
        for index in (1..totals.len()).filter(|&index| moves[index].is_down()) {
            falls.push(Fall {
                from: totals[index - 1].time,
                to: totals[index].time,
            });
        }
        let mut schedules = CYCLES.iter().filter_map(|&cycle| Self::fit(cycle, &falls));
        schedules.find(|schedule| schedule.is_kept(totals, moves))
    }

    /// Tells whether the total is reset after a reading at one time, and before a reading at a later
    /// one.
    pub fn resets_between(&self, earlier: i64, later: i64) -> Reset {
        let begun = self.terms.partition_point(|term| term.from <= earlier);
        let term = self.terms[begun.saturating_sub(1)];
        let resets = term.timetable.parts(earlier, later);
        match self.terms.get(begun) {
            Some(next) if later > term.to && next.timetable.parts(earlier, later) != resets => {
                Reset::Unknown
            }
            _ if resets => Reset::Happens,
            _ => Reset::DoesNotHappen,
        }
    }

    /// Says how often the total is reset, as in "each day".
    pub fn in_words(&self) -> &'static str {
        self.terms[0].timetable.cycle.words
    }

    /// Counts the moves that the values make within the cycles.
    pub(crate) fn moves_within(&self, totals: &[Total], moves: &[Move]) -> MoveCounts {
        let wet = (1..totals.len()).filter(|&index| moves[index] != Move::FromZero);
        let within = wet.filter(|&index| self.resets_before(totals, index) == Reset::DoesNotHappen);
        MoveCounts::of(within.map(|index| moves[index]))
    }

    /// Tells whether the total is reset just before the reading with this index.
    fn resets_before(&self, totals: &[Total], index: usize) -> Reset {
        self.resets_between(totals[index - 1].time, totals[index].time)
    }

    /// Fits a schedule with this cycle to the falls. None if it leaves over a tenth unexplained.
    fn fit(cycle: Cycle, all_falls: &[Fall]) -> Option<Self> {
        // Any timetable explains a fall across a gap as long as the cycle.
        let is_short = |fall: &&Fall| fall.to - fall.from < cycle.seconds;
        let falls: Vec<Fall> = all_falls.iter().filter(is_short).copied().collect();
        let timetables = timetables_for(cycle, &falls);
        let mut schedule = Self {
            terms: Vec::new(),
            weight: 0.0,
        };
        let mut explained = 0;
        for fall in &falls {
            if schedule.take_in(fall, &timetables) {
                explained += 1;
                schedule.weight +=
                    (cycle.seconds as f64 / (fall.to - fall.from).max(1) as f64).ln();
            }
        }
        // Timetables that take turns all the time are one timetable of a shorter cycle.
        let seldom_shifts = schedule.terms.len() <= 1 + explained / 5;
        (explained > 0 && 10 * explained >= 9 * falls.len() && seldom_shifts).then_some(schedule)
    }

    /// Lengthens the last term to a fall, or begins a new term there. It tells whether any of the
    /// timetables explains the fall.
    fn take_in(&mut self, fall: &Fall, timetables: &[Timetable]) -> bool {
        if let Some(term) = self.terms.last_mut()
            && term.timetable.explains(fall)
        {
            term.to = fall.to;
            return true;
        }
        let Some(&timetable) = timetables.iter().find(|table| table.explains(fall)) else {
            return false;
        };
        self.terms.push(Term {
            timetable,
            from: fall.from,
            to: fall.to,
        });
        true
    }

    /// Tells whether the total is truly reset at these times. It must fall at most of them, hardly
    /// ever stay the same, and mostly fall to no more than twice its largest rise. A sensor that
    /// only dips each night stays higher than that.
    fn is_kept(&self, totals: &[Total], moves: &[Move]) -> bool {
        let rises = totals.windows(2).map(|pair| pair[1].mm - pair[0].mm);
        let largest_rise = rises.fold(0.0, f64::max);
        let mut chances = 0;
        let mut low_falls = 0;
        let mut repeats = 0;
        for index in (1..totals.len()).filter(|&index| moves[index] != Move::FromZero) {
            if self.resets_before(totals, index) == Reset::Happens {
                let mm = totals[index].mm;
                chances += 1;
                low_falls += usize::from(moves[index].is_down() && mm <= 2.0 * largest_rise);
                repeats += usize::from(mm == totals[index - 1].mm && mm > UNLIKELY_REPEAT_MM);
            }
        }
        2 * low_falls > chances && 20 * repeats <= chances
    }
}

/// Chooses the timetables of a cycle that explain the most falls, the best first. There are none if
/// even the best explains few.
fn timetables_for(cycle: Cycle, falls: &[Fall]) -> Vec<Timetable> {
    if falls.len() < FEWEST_FALLS {
        // The reading at midnight may be the new day's first, or the old day's last.
        let midnights = [0, 1].map(|time| Timetable::beginning_at(time, cycle));
        let fits =
            |table: &Timetable| cycle.seconds == DAY && falls.iter().all(|f| table.explains(f));
        return midnights.into_iter().find(fits).into_iter().collect();
    }
    let mut timetables = Vec::new();
    let mut left = falls.to_vec();
    while timetables.len() < MOST_TIMETABLES {
        let Some(best) = best_timetable(cycle, &left) else {
            break;
        };
        left.retain(|fall| !best.explains(fall));
        timetables.push(best);
    }
    timetables
}

/// Finds the timetable that explains the most falls, if it explains a third of them or more.
fn best_timetable(cycle: Cycle, falls: &[Fall]) -> Option<Timetable> {
    let spread = |count: usize| falls.iter().step_by(falls.len().div_ceil(count).max(1));
    let mut best = None;
    let mut most = FEWEST_FALLS.max(spread(FALLS_JUDGED).count() / MOST_TIMETABLES) - 1;
    for fall in spread(FALLS_TRIED) {
        // Of starts that fit equally well, those on the hour are likelier, so they come first.
        let hour = fall.to - fall.to.rem_euclid(HOUR);
        for start in [hour + 1, hour, fall.from + 1, fall.to] {
            let timetable = Timetable::beginning_at(start, cycle);
            let explained = spread(FALLS_JUDGED)
                .filter(|f| timetable.explains(f))
                .count();
            if explained > most {
                most = explained;
                best = Some(timetable);
            }
        }
    }
    best
}
