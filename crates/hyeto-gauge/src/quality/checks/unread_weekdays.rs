//! Daily gauges that, for some time, were not read on certain days of the week.
//!
//! Rain knows no weekdays. If Saturdays and Sundays are hardly ever wet, the gauge stood unread, and
//! Monday's value is the total of three days. Those days are all made missing, whether they were
//! written as zeros or left blank. The limits are hyeto's own choices.

use std::ops::Range;

use hyeto_base::Duration;

use crate::averages::mean;
use crate::quality::evidence::{Dating, RecordEvidence, RecordFinding};
use crate::quality::stretch::best_run;
use crate::record::Record;
use crate::wet_steps::WetStep;

/// The days in a week.
const WEEK: usize = 7;
/// A habit leaves one to six successive days unread, beginning on any day of the week.
const HABITS: usize = WEEK * (WEEK - 1);
/// An observer with a habit still books this share of the rains of an unread day on that day.
const SHARE_STILL_READ: f32 = 0.03;
/// A habit is taken as shown if the logarithm of its likelihood ratio is above this. Chance gives
/// that in about one of 100,000 long records.
const LEAST_EVIDENCE: f32 = 19.0;

/// The days of the week on which a gauge is not read. They are counted from the weekday of its
/// record's first step.
#[derive(Clone, Copy)]
struct Habit {
    /// The first unread day.
    first: usize,
    /// How many successive days are unread.
    unread: usize,
}

impl Habit {
    /// Gives the habit with this index among all habits.
    fn numbered(index: usize) -> Self {
        Self {
            first: index % WEEK,
            unread: 1 + index / WEEK,
        }
    }

    /// Counts the days from the latest first unread day to the step with this index.
    fn days_since_first(self, step: usize) -> usize {
        (step + WEEK - self.first) % WEEK
    }

    /// Gives the logarithm of how much more likely rain on this step is with the habit than without.
    fn score(self, step: usize) -> f32 {
        if self.days_since_first(step) < self.unread {
            return SHARE_STILL_READ.ln();
        }
        let unread_share = self.unread as f32 / WEEK as f32;
        ((1.0 - SHARE_STILL_READ * unread_share) / (1.0 - unread_share)).ln()
    }
}

/// Finds the stretches in which a daily record has such a habit.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    find(evidence.record, &evidence.wet.steps)
}

/// Finds those stretches among some of a record's wet days, in order of time.
pub(super) fn find(record: &Record, wet: &[WetStep]) -> Vec<RecordFinding> {
    if record.step != Duration::DAY {
        return Vec::new();
    }
    let Some(habit) = best_habit(wet) else {
        return Vec::new();
    };
    let scores = wet.iter().map(|day| f64::from(habit.score(day.index)));
    let run = best_run(scores, |_| 0.0);
    let steps = wet[run.start].index..wet[run.end - 1].index + 1;
    let mut findings = find(record, &wet[..run.start]);
    findings.extend(finding_of(habit, record, steps));
    findings.extend(find(record, &wet[run.end..]));
    findings
}

/// Finds the habit that some stretch of the wet days shows best, if any is shown. All habits are
/// scored in one pass, for speed.
fn best_habit(wet: &[WetStep]) -> Option<Habit> {
    let scores: [[f32; HABITS]; WEEK] = std::array::from_fn(|weekday| {
        std::array::from_fn(|index| Habit::numbered(index).score(weekday))
    });
    let mut sums = [0.0_f32; HABITS];
    let mut best_sums = [0.0_f32; HABITS];
    for day in wet {
        let scores = &scores[day.index % WEEK];
        for index in 0..HABITS {
            sums[index] = (sums[index] + scores[index]).max(0.0);
            best_sums[index] = best_sums[index].max(sums[index]);
        }
    }
    let best = (0..HABITS).max_by(|&a, &b| best_sums[a].total_cmp(&best_sums[b]))?;
    (best_sums[best] > LEAST_EVIDENCE).then(|| Habit::numbered(best))
}

/// Makes the finding of a habit in some steps: each week's unread days, and the day after them if
/// that holds their rain. None if all those days are missing already.
fn finding_of(habit: Habit, record: &Record, steps: Range<usize>) -> Option<RecordFinding> {
    let has_totals = next_day_holds_totals(habit, record, steps.clone());
    let lost_days = habit.unread + usize::from(has_totals);
    let mut parts: Vec<Range<usize>> = Vec::new();
    for step in steps.clone() {
        if habit.days_since_first(step) >= lost_days {
            continue;
        }
        match parts.last_mut() {
            Some(last) if last.end == step => last.end += 1,
            _ => parts.push(step..step + 1),
        }
    }
    let mut lost = parts.iter().flat_map(|part| &record.readings[part.clone()]);
    if !lost.any(|reading| reading.is_measured()) {
        return None;
    }
    let weekday = |days_after_first| {
        record
            .time_at(habit.first + days_after_first)
            .strftime("%A")
    };
    let last_day = record.time_at(steps.end - 1).date();
    let mut detail = format!("until {last_day}, it hardly ever rains on a {}", weekday(0));
    if habit.unread > 1 {
        detail += &format!(" to {}", weekday(habit.unread - 1));
    }
    if has_totals {
        let next_day = weekday(habit.unread);
        detail += &format!(", and each {next_day} holds the total of several days");
    }
    RecordFinding::of_parts(parts, Dating::Day, detail)
}

/// Tells whether the day after the unread ones has their rain too. If it does, its mean is as many
/// times that of an ordinary day as it has days. The limit is midway to that, in proportion.
fn next_day_holds_totals(habit: Habit, record: &Record, steps: Range<usize>) -> bool {
    let mean_mm = |days: Range<usize>| {
        let is_wanted = |&step: &usize| days.contains(&habit.days_since_first(step));
        let wanted = steps.clone().filter(is_wanted);
        mean(wanted.filter_map(|step| record.readings[step].mm()))
    };
    let next_day_mm = mean_mm(habit.unread..habit.unread + 1).unwrap_or(0.0);
    let days_in_total = (habit.unread + 1) as f64;
    match mean_mm(habit.unread + 1..WEEK) {
        Some(ordinary_mm) => next_day_mm > days_in_total.sqrt() * ordinary_mm,
        // A gauge that is read once a week has no ordinary days.
        None => true,
    }
}
