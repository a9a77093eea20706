//! Finding the step of rows that are in order, but not plainly regular.
//!
//! A "gap" is the time from one row to the next. The limits in this file are hyeto's own rules of
//! thumb.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;

use hyeto_base::time::clock_time;
use hyeto_base::{Duration, Error, NoticeKind, Notices, message, setting};

use super::heartbeat::ask_if_dry_between;
use super::log_advice::remedy_for_log;
use super::rows::{
    DAY, HOUR, MINUTE, ROWS_OF_A_HABIT, TimedRows, gap_in_words, greatest_common_divisor,
    is_in_season_of_clock_changes, most_common, rounded,
};
use super::rules::StepRules;
use crate::totals::Certainty;

/// Rows that are this far apart are monthly.
const SHORTEST_MONTH: i64 = 28 * DAY;
/// A daily gauge may be read this much earlier or later than on the day before.
const DAILY_TOLERANCE: i64 = 6 * HOUR;
/// Totals of a month, of ten days or of five are dated on at most this many days of the month.
const MOST_DATES_OF_TOTALS: usize = 6;
/// A list of wet steps whose gaps share no divisor of this many seconds has no step of its own.
const SHORTEST_STEP: i64 = 10;
/// After a gap of this many steps a logger may start again at any minute.
const STEPS_OF_AN_OUTAGE: i64 = 3;

/// The step of rows whose gaps are all multiples of it.
#[derive(Debug, Clone, Copy)]
pub struct SettledStep {
    /// Its length.
    pub step: Duration,
    /// Why it is that.
    pub reason: &'static str,
}

impl TimedRows {
    /// Puts two or more rows in order and finds their step. Rows are moved, summed or dropped so
    /// that every gap is a multiple of it. Notices are about `table`.
    pub fn make_regular(
        &mut self,
        rules: StepRules<'_>,
        table: impl Display,
        notices: &mut Notices,
    ) -> Result<SettledStep, Error> {
        if self.are_tips(rules) {
            self.sum_rows_of_one_time();
        }
        self.put_in_order(rules.knows_summer_time, &table, notices)?;
        if self.times.len() < 2 {
            let step = rules.given.unwrap_or(Duration::DAY);
            let reason = "a single time shows no step";
            return Ok(SettledStep { step, reason });
        }
        self.settle_step(rules, table, notices)
    }

    /// Tells whether a list of wet steps is timed to the second, as the tips of a bucket are.
    fn are_tips(&self, rules: StepRules<'_>) -> bool {
        let is_step_in_seconds = rules.given.is_some_and(|step| step.seconds() < MINUTE);
        rules.is_wet_only
            && !is_step_in_seconds
            && (1..SHORTEST_STEP).contains(&self.common_divisor())
    }

    /// Finds the step of two or more rows that are in order.
    fn settle_step(
        &mut self,
        rules: StepRules<'_>,
        table: impl Display,
        notices: &mut Notices,
    ) -> Result<SettledStep, Error> {
        let given = self.tidy_times(rules, &table, notices);
        self.refuse_long_periods()?;
        let divisor = self.common_divisor();
        if let Some(empty) = rules
            .without_dry_steps
            .filter(|_| !rules.is_wet_only && divisor >= MINUTE)
        {
            self.refuse_list_of_rain(divisor, empty)?;
        }
        let may_have_heartbeat = divisor > MINUTE && given.is_none_or(|step| step == divisor);
        let heartbeat = may_have_heartbeat.then(|| self.heartbeat()).flatten();
        let (seconds, reason) = if let Some(heartbeat) = heartbeat {
            if !rules.is_wet_only {
                return Err(ask_if_dry_between(heartbeat, divisor));
            }
            self.mark_outages(heartbeat, divisor);
            (divisor, "the time between rows in rain")
        } else if rules.is_wet_only {
            let step = match given {
                Some(step) => step,
                None => self.step_of_wet_list(divisor)?,
            };
            (step, "the longest that divides every time between rows")
        } else if let Some(step) = self.bring_to_one_step(given, rules, &table, notices)? {
            (step, "the longest of the steps that the rows have")
        } else {
            let step = given.unwrap_or_else(|| most_common(self.gaps()));
            (step, "the most common time between rows")
        };
        self.require_multiples_of(seconds)?;
        let step = Duration::from_seconds(seconds).ok_or_else(|| self.long_periods_error())?;
        Ok(SettledStep { step, reason })
    }

    /// Moves times onto their dates or their step, or sums a list of rain into longer steps. It gives
    /// the seconds of the step, if that is given or follows from this.
    fn tidy_times(
        &mut self,
        rules: StepRules<'_>,
        table: impl Display,
        notices: &mut Notices,
    ) -> Option<i64> {
        let given = rules.given.map(Duration::seconds);
        if self.move_to_dates(rules) {
            // Dates alone say nothing of any part of a day.
            return given.map(|step| step.max(DAY));
        }
        if self.remove_drift(rules) {
            let statement = "Times that are a little off their step were moved onto it";
            notices.note(NoticeKind::Adjusted, statement).about(&table);
        }
        let is_finer = |step: i64| rules.is_wet_only && self.common_divisor() % step != 0;
        if !self.are_tips(rules) && !given.is_some_and(is_finer) {
            return given;
        }
        let step = given.unwrap_or(MINUTE);
        self.gather_wet_rows(step, rules);
        let statement = message!(
            "The rows of rain were summed to steps of {step}",
            step = gap_in_words(step)
        );
        notices.note(NoticeKind::Adjusted, statement).about(&table);
        Some(step)
    }

    /// Moves each time to the start of its date, if the rows are daily readings, perhaps at varying
    /// hours. It tells whether they are.
    fn move_to_dates(&mut self, rules: StepRules<'_>) -> bool {
        let is_given = rules.given == Some(Duration::DAY);
        if rules.given.is_some() && !is_given {
            return self.are_dates_alone();
        }
        let is_whole_days = |gap: i64| {
            let tolerance = if self.times.len() < ROWS_OF_A_HABIT && rules.is_wet_only {
                DAILY_TOLERANCE / 2
            } else {
                DAILY_TOLERANCE
            };
            gap > DAY / 2 && (gap - rounded(gap, DAY)).abs() <= tolerance
        };
        if self.gaps().all(is_whole_days) {
            let mut date = self.times[0].div_euclid(DAY) * DAY;
            let gaps: Vec<i64> = self.gaps().chain([0]).collect();
            for (time, gap) in self.times.iter_mut().zip(gaps) {
                *time = date;
                date += rounded(gap, DAY);
            }
            return true;
        }
        // In a sub-daily list of rain, many wet steps follow closely on another.
        let close_rows = self.gaps().filter(|&gap| gap <= DAY / 2).count();
        let rows = self.times.len();
        let lists_wet_days =
            rules.is_wet_only && rows >= ROWS_OF_A_HABIT && ROWS_OF_A_HABIT * close_rows < rows;
        if !(lists_wet_days || (is_given && self.has_each_date_once())) {
            return false;
        }
        for time in &mut self.times {
            *time -= time.rem_euclid(DAY);
        }
        self.sum_rows_of_one_time();
        true
    }

    /// Tells whether no two rows are of the same date.
    fn has_each_date_once(&self) -> bool {
        let mut pairs = self.times.windows(2);
        pairs.all(|pair| pair[0].div_euclid(DAY) != pair[1].div_euclid(DAY))
    }

    /// Moves times that are a little early or late onto the usual step, if all of them are near it
    /// but for those after an outage. It tells whether any was moved.
    fn remove_drift(&mut self, rules: StepRules<'_>) -> bool {
        let usual = most_common(self.gaps().map(|gap| rounded(gap, MINUTE)));
        let step = rules.given.map_or(usual, Duration::seconds).min(usual);
        if step == 0 || self.gaps().all(|gap| gap % step == 0) {
            return false;
        }
        let tolerance = (step / 20).max(MINUTE).min(step / 4);
        let is_near = |gap: i64| gap > step / 2 && (gap - rounded(gap, step)).abs() <= tolerance;
        let is_outage = |gap: i64| gap >= STEPS_OF_AN_OUTAGE * step;
        let restarts = self.gaps().filter(|&gap| !is_near(gap)).count();
        let is_regular = self.gaps().all(|gap| is_near(gap) || is_outage(gap));
        if !is_regular || ROWS_OF_A_HABIT * restarts >= self.times.len() {
            return false;
        }
        let is_near_round_time = (self.times[0] - rounded(self.times[0], step)).abs() <= tolerance;
        let origin = rounded(
            self.times[0],
            if is_near_round_time { step } else { MINUTE },
        );
        let gaps: Vec<i64> = self.gaps().collect();
        self.times[0] = origin;
        for (index, gap) in (1..).zip(gaps) {
            let before = self.times[index - 1];
            self.times[index] = if is_near(gap) {
                before + rounded(gap, step)
            } else {
                (origin + rounded(self.times[index] - origin, step)).max(before + step)
            };
        }
        true
    }

    /// Refuses totals of years, months or parts of months, each of which is dated on one day.
    fn refuse_long_periods(&self) -> Result<(), Error> {
        // The last day of a month counts as day 0, whatever its number.
        let day_of_month = |&time: &i64| clock_time(time + DAY).day() - 1;
        let shortest = self.gaps().min().unwrap_or(0);
        if shortest < 3 * DAY || self.times.len() < 3 {
            return Ok(());
        }
        let days: HashSet<i8> = self.times.iter().map(day_of_month).collect();
        let is_monthly = shortest >= SHORTEST_MONTH && days.len() <= 2;
        let is_habit =
            self.times.len() >= ROWS_OF_A_HABIT && days.len() <= MOST_DATES_OF_TOTALS + 1;
        if is_monthly || is_habit {
            return Err(self.long_periods_error());
        }
        Ok(())
    }

    /// Makes the error for rows that are totals of long periods.
    fn long_periods_error(&self) -> Error {
        let cause = match most_common(self.gaps()) {
            SHORTEST_MONTH.. => "the rows are a month or more apart",
            _ => "the rows are totals of five, ten or fifteen days",
        };
        Error::invalid(cause)
            .with_remedy("Give daily or finer values. Annual maxima, but not totals, can be given with a year column")
            .at_row(self.lines[1])
    }

    /// Gives the step of a list of wet steps, whose gaps are multiples of `divisor`. It is an error
    /// if a part of the list has a longer step, whose rain would pass for that of the shorter.
    fn step_of_wet_list(&self, divisor: i64) -> Result<i64, Error> {
        if divisor >= DAY {
            // A few rainy days may all be an even number of days apart by chance.
            let is_chance = self.times.len() < ROWS_OF_A_HABIT && divisor % DAY == 0;
            return Ok(if is_chance { DAY } else { divisor });
        }
        let step_of = |times: &[i64]| {
            let since_first = times.iter().map(|time| time - times[0]);
            since_first.fold(0, greatest_common_divisor).min(DAY)
        };
        let parts = self.times.chunks_exact(2 * ROWS_OF_A_HABIT).map(step_of);
        let longest = parts
            .enumerate()
            .max_by_key(|&(part, step)| (step, Reverse(part)));
        let Some((part, longer)) = longest.filter(|&(_, step)| step > divisor) else {
            return Ok(divisor);
        };
        let error = Error::ambiguous(message!(
            "the rows about here are whole steps of {longer} apart, and others of {shorter}",
            longer = gap_in_words(longer),
            shorter = gap_in_words(divisor)
        ))
        .with_remedy(message!(
            "Sum all to the longer step with {step}",
            step = setting("step").to(gap_in_words(longer))
        ));
        Err(error.at_row(self.lines[2 * ROWS_OF_A_HABIT * part]))
    }

    /// Refuses gaps that are not whole steps, and names the likeliest cause.
    fn require_multiples_of(&self, step: i64) -> Result<(), Error> {
        let is_misfit = |&index: &usize| (self.times[index] - self.times[index - 1]) % step != 0;
        let misfits: Vec<usize> = (1..self.times.len()).filter(is_misfit).collect();
        let Some(&first) = misfits.first() else {
            return Ok(());
        };
        let cause = message!(
            "the time is {gap} from that of the row before, which does not fit the step of {step}, in {rows}",
            gap = gap_in_words(self.times[first] - self.times[first - 1]),
            step = gap_in_words(step),
            rows = hyeto_base::counted(misfits.len(), "row")
        );
        let remedy = self.remedy_for_misfits(&misfits, step);
        Err(Error::invalid(cause)
            .with_remedy(remedy)
            .at_row(self.lines[first]))
    }

    /// Chooses the advice for the rows with these indices, whose gaps are not whole steps.
    fn remedy_for_misfits(&self, misfits: &[usize], step: i64) -> hyeto_base::Message {
        let divisor = self.common_divisor();
        let is_clock_change = |&index: &usize| {
            let gap = self.times[index] - self.times[index - 1];
            (gap - step).abs() == HOUR && is_in_season_of_clock_changes(self.times[index])
        };
        let is_within_a_step = |&index: &usize| self.times[index] - self.times[index - 1] < step;
        let is_rare = ROWS_OF_A_HABIT * misfits.len() < self.times.len();
        let total = self.certainty_of_total();
        if total >= Some(Certainty::Likely) {
            remedy_for_log(total)
        } else if self.has_each_date_once() {
            let day = setting("step").to("1d");
            message!("If each row holds the rain of its date, add {day}", day)
        } else if is_rare && misfits.iter().all(is_clock_change) {
            let timezone = setting("timezone");
            message!(
                "If the clock follows summer time, give its {timezone}",
                timezone
            )
        } else if divisor <= MINUTE {
            remedy_for_log(total)
        } else if misfits.iter().all(is_within_a_step)
            && self.gaps().filter(|&gap| gap == step).count() > 4 * misfits.len()
        {
            let step = setting("step").to(gap_in_words(step));
            message!(
                "Correct it. If each row holds the rain since the row before, add {step}",
                step
            )
        } else if is_rare {
            "Correct the time, or add the row's rain to the step that it lies in".into()
        } else {
            let length = gap_in_words(divisor);
            let step = setting("step").to(&length);
            message!(
                "If each row holds the rain of {length}, add {step}; the times between are then missing",
                length,
                step
            )
        }
    }
}
