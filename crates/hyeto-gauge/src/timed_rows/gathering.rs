//! Records whose step changes part-way, and summing rows into a longer step.
//!
//! A "stretch" is many consecutive rows that are each the same time apart. A row's "length" is the
//! time whose rain it holds. The limits in this file are hyeto's own rules of thumb.

use std::fmt::Display;
use std::ops::Range;

use hyeto_base::{Error, NoticeKind, Notices, listed, message, setting};

use super::rows::{DAY, ROWS_OF_A_HABIT, TimedRows, gap_in_words, greatest_common_divisor};
use super::rules::StepRules;
use crate::reading::{Reading, units_to_mm};

/// All rows are summed to the longest step unasked only if that lasts for this share of the time.
const LEAST_SHARE_OF_LONGEST_STEP: f64 = 0.1;

/// Many consecutive rows that are the same time apart.
struct Stretch {
    /// The indices of the rows that surely hold the rain of that time.
    rows: Range<usize>,
    /// The seconds between them.
    step: i64,
}

impl TimedRows {
    /// Brings rows of different lengths to one step: the `given` one, or else the longest. Shorter
    /// rows are summed, and longer ones are missing. None if there is nothing to do.
    pub(super) fn bring_to_one_step(
        &mut self,
        given: Option<i64>,
        rules: StepRules<'_>,
        table: impl Display,
        notices: &mut Notices,
    ) -> Result<Option<i64>, Error> {
        let stretches = self.stretches(rules);
        let mut steps: Vec<i64> = stretches.iter().map(|stretch| stretch.step).collect();
        steps.sort_unstable();
        steps.dedup();
        let Some(&shortest) = steps.first() else {
            return Ok(None);
        };
        if steps.len() == 1
            && given.is_none_or(|given| given == shortest && self.common_divisor() == given)
        {
            return Ok(None);
        }
        let lengths = self.lengths(&stretches, rules);
        let step = match given {
            Some(given) if steps.iter().any(|step| given % step == 0) => given,
            Some(given) => return Err(unfit_step_error(given, shortest)),
            None => self.step_for_all(&stretches, &steps, &lengths, rules)?,
        };
        let phase_row = stretches.iter().find(|stretch| stretch.step == step);
        let phase = phase_row.map_or(0, |stretch| self.times[stretch.rows.start]);
        *self = self.summed(
            &lengths,
            step,
            if step % DAY == 0 { 0 } else { phase },
            rules,
        );
        report_steps(&steps, step, table, notices);
        Ok(Some(step))
    }

    /// Sums a list of rain into steps. A time that marks an end counts in the step that it ends.
    pub(super) fn gather_wet_rows(&mut self, step: i64, rules: StepRules<'_>) {
        let marks_starts = rules.marks_starts || step >= DAY;
        for time in &mut self.times {
            let start = (*time - i64::from(!rules.marks_starts)).div_euclid(step) * step;
            *time = if marks_starts { start } else { start + step };
        }
        self.sum_rows_of_one_time();
    }

    /// Replaces neighbouring rows that have the same time by their sum.
    pub(super) fn sum_rows_of_one_time(&mut self) {
        let mut kept: Vec<usize> = Vec::new();
        for index in 0..self.times.len() {
            let Some(&first) = kept
                .last()
                .filter(|&&last| self.times[last] == self.times[index])
            else {
                kept.push(index);
                continue;
            };
            for column in &mut self.columns {
                let both = column[first].mm().zip(column[index].mm());
                let sum = both.and_then(|(one, other)| Reading::from_mm(one + other));
                column[first] = sum.unwrap_or(Reading::MISSING);
            }
        }
        self.keep(&kept);
    }

    /// Finds the stretches.
    fn stretches(&self, rules: StepRules<'_>) -> Vec<Stretch> {
        let gaps: Vec<i64> = self.gaps().collect();
        let mut stretches = Vec::new();
        let mut first_gap = 0;
        for equal in gaps.chunk_by(|one, other| one == other) {
            let step = equal[0];
            if equal.len() >= ROWS_OF_A_HABIT {
                // A gap is the length of the row before it if times mark starts, as dates do.
                let first = first_gap + usize::from(!rules.marks_starts && step < DAY);
                let rows = first..first + equal.len();
                stretches.push(Stretch { rows, step });
            }
            first_gap += equal.len();
        }
        stretches
    }

    /// Gives the length of each row. Outside a stretch it is the row's own gap, unless that is
    /// longer than the steps of the stretches on both sides. Rows are then absent, and it is the
    /// shorter of those steps.
    fn lengths(&self, stretches: &[Stretch], rules: StepRules<'_>) -> Vec<i64> {
        let mut gaps: Vec<i64> = self.gaps().collect();
        // The row at one end has no gap of its own.
        gaps.insert(if rules.marks_starts { gaps.len() } else { 0 }, i64::MAX);
        let length_between = |gap: i64, one: i64, other: i64| {
            if gap <= one.max(other) && gap < DAY / 2 {
                gap
            } else {
                one.min(other)
            }
        };
        let mut lengths = Vec::with_capacity(gaps.len());
        let mut before = stretches[0].step;
        for stretch in stretches {
            for &gap in gaps.iter().take(stretch.rows.start).skip(lengths.len()) {
                lengths.push(length_between(gap, before, stretch.step));
            }
            lengths.resize(stretch.rows.end, stretch.step);
            before = stretch.step;
        }
        for &gap in &gaps[lengths.len()..] {
            lengths.push(length_between(gap, before, before));
        }
        lengths
    }

    /// Chooses the shortest step that each of these `steps` makes up.
    ///
    /// It is an error if the rows of the longest step are too few to give up the shorter steps
    /// for, or have so little rain that they may be samples of the shortest step.
    fn step_for_all(
        &self,
        stretches: &[Stretch],
        steps: &[i64],
        lengths: &[i64],
        rules: StepRules<'_>,
    ) -> Result<i64, Error> {
        let shortest = steps[0];
        let longest = steps[steps.len() - 1];
        let multiple = |one: i64, other: &i64| {
            (one / greatest_common_divisor(one, *other)).saturating_mul(*other)
        };
        let common = steps.iter().fold(1, multiple);
        let seconds_at_longest: i64 = lengths.iter().filter(|&&length| length == longest).sum();
        let share = seconds_at_longest as f64 / lengths.iter().sum::<i64>() as f64;
        // Totals have this many times the rain of a short row, and samples have the same. The limit
        // lies midway between the two, on a logarithmic scale.
        let ratio = (longest / shortest) as f64;
        let are_totals =
            self.mean_mm(lengths, longest) > ratio.sqrt() * self.mean_mm(lengths, shortest);
        if share >= LEAST_SHARE_OF_LONGEST_STEP && (are_totals || rules.are_rates) && common <= DAY
        {
            return Ok(common);
        }
        let first_long = stretches.iter().find(|stretch| stretch.step == longest);
        let error = Error::ambiguous(message!(
            "the step changes from {short} to {long}, which {share:.0}% of the record has",
            short = gap_in_words(shortest),
            long = gap_in_words(longest),
            share = 100.0 * share
        ))
        .with_remedy(message!(
            "Add {short} to leave those rows out. If each holds all the rain since the row before, \
             {long} sums the others to match",
            short = setting("step").to(gap_in_words(shortest)),
            long = setting("step").to(gap_in_words(common))
        ));
        Err(error.at_row(self.lines[first_long.map_or(0, |stretch| stretch.rows.start)]))
    }

    /// Gives the mean of the measured readings in the rows of one length.
    fn mean_mm(&self, lengths: &[i64], length: i64) -> f64 {
        let mut sum = 0.0;
        let mut count = 0.0;
        for column in &self.columns {
            let of_length = column
                .iter()
                .zip(lengths)
                .filter(|(_, own)| **own == length);
            for depth in of_length.filter_map(|(reading, _)| reading.mm()) {
                sum += depth;
                count += 1.0;
            }
        }
        sum / count
    }

    /// Sums the rows into steps, one of which begins at the time `phase`. A step is missing unless
    /// measured rows fill it exactly.
    fn summed(&self, lengths: &[i64], step: i64, phase: i64, rules: StepRules<'_>) -> Self {
        let start_of = |index: usize| match lengths[index] {
            DAY.. => self.times[index].div_euclid(DAY) * DAY,
            _ if rules.marks_starts => self.times[index],
            length => self.times[index] - length,
        };
        let start_of_step =
            |index: usize| phase + (start_of(index) - phase).div_euclid(step) * step;
        let mut indices: Vec<usize> = (0..self.times.len()).collect();
        indices.retain(|&index| lengths[index] <= step);
        indices.sort_by_key(|&index| start_of(index));
        let mut summed = Self {
            columns: vec![Vec::new(); self.columns.len()],
            ..Self::default()
        };
        for rows in indices.chunk_by(|&one, &other| start_of_step(one) == start_of_step(other)) {
            let start = start_of_step(rows[0]);
            let marks_start = rules.marks_starts || step >= DAY;
            summed
                .times
                .push(if marks_start { start } else { start + step });
            summed.lines.push(self.lines[rows[0]]);
            let is_filled = rows.iter().map(|&index| lengths[index]).sum::<i64>() == step;
            for (sums, column) in summed.columns.iter_mut().zip(&self.columns) {
                let is_whole = is_filled && rows.iter().all(|&index| column[index].is_measured());
                // A rate counts for its share of the step.
                let weight = |index: usize| {
                    if rules.are_rates {
                        lengths[index] as f64 / step as f64
                    } else {
                        1.0
                    }
                };
                let parts = rows
                    .iter()
                    .map(|&index| weight(index) * units_to_mm(column[index].known_units()));
                sums.push(
                    Reading::from_mm(parts.sum())
                        .filter(|_| is_whole)
                        .unwrap_or(Reading::MISSING),
                );
            }
        }
        summed
    }
}

/// Makes the error for a given step that no rows make up.
fn unfit_step_error(given: i64, own: i64) -> Error {
    Error::invalid(message!(
        "the rows are {own} apart, which does not make up steps of {given}",
        own = gap_in_words(own),
        given = gap_in_words(given)
    ))
    .with_remedy(message!(
        "Leave out {step}, or give a multiple of that time",
        step = setting("step")
    ))
}

/// Tells the user that rows of these `steps` were brought to `step`.
fn report_steps(steps: &[i64], step: i64, table: impl Display, notices: &mut Notices) {
    let in_words = |keep: &dyn Fn(i64) -> bool| {
        listed(
            steps
                .iter()
                .filter(|&&own| keep(own))
                .map(|&own| gap_in_words(own)),
        )
    };
    let summed = in_words(&|own| own < step && step % own == 0);
    let left_out = in_words(&|own| step % own != 0);
    let target = gap_in_words(step);
    if !summed.is_empty() {
        let statement = message!(
            "Rows of {summed} were summed to steps of {target}",
            summed,
            target
        );
        let shortest = setting("step").to(gap_in_words(steps[0]));
        notices
            .note(NoticeKind::Adjusted, statement)
            .with_remedy(message!(
                "For shorter durations from those rows alone, give {shortest}",
                shortest
            ))
            .about(&table);
    }
    if !left_out.is_empty() {
        let statement = message!(
            "Rows of {left_out} do not fit steps of {target}, and count as missing",
            left_out,
            target
        );
        notices.warn(NoticeKind::LeftOut, statement).about(&table);
    }
}
