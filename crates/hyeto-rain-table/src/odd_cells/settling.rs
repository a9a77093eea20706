//! Deciding what the odd cells of a table stand for, where the evidence settles it.
//!
//! The limits in this file are hyeto's own choices.

use std::fmt::Display;

use hyeto_base::{NoticeKind, Notices, message, setting};
use hyeto_table::Codes;

use super::doubts::{Doubts, described};
use super::survey::{OddValue, Oddity, Survey, unit_named_by};
use crate::legend_marks::{MarkMeaning, meaning_of_mark};
use crate::options::ReadOptions;

/// A negative depth of up to this many millimetres may be a gauge's noise. A larger one may be a
/// storm with a slip of its sign.
const LARGEST_STRAY_MM: f64 = 5.0;
/// Negative values are strays only while they are at most this share of the cells, so that losing
/// them costs no year its place.
const LARGEST_STRAY_SHARE: f64 = 0.01;
/// A value that stands in this many cells may be a code.
const LEAST_RECURRENCES: usize = 5;
/// Negative values of this many different sizes are no codes.
const LEAST_SIZES_OF_NOISE: usize = 10;
/// Noise about zero, as evaporation gives a weighing gauge, stays within this many millimetres.
const LARGEST_NOISE_MM: f64 = 1.0;
/// Nearly all of some cells are at least this share of them.
const NEARLY_ALL: f64 = 0.9;

/// How an odd value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// It is a code for "missing".
    MissingCode,
    /// It is a stray negative value, and so missing.
    Stray,
    /// It is one of many values just below zero, which are dry steps with noise.
    Noise,
    /// Its mark does no harm, and the value is used.
    KeptMark,
    /// Its mark makes it missing.
    RejectedMark,
    /// The user must say.
    Unsettled,
}

impl Survey {
    /// Changes a table's codes so that all its odd cells can be read, and tells the user how.
    ///
    /// Cells whose meaning is not settled are read as missing too, and are given back as doubts.
    /// `notes` are the lines of the table's legend.
    pub fn settle(
        &self,
        codes: &mut Codes,
        notes: &[String],
        options: &ReadOptions,
        table: impl Display,
        notices: &mut Notices,
    ) -> Doubts {
        let small_negatives = self.count_small_negatives();
        let has_noise = self.has_noise(small_negatives);
        let verdict_on = |value: &OddValue| match &value.oddity {
            Oddity::Negative(_) if has_noise && is_small_negative(value) => Verdict::Noise,
            Oddity::Negative(number) => self.judge_negative(value, *number, small_negatives),
            Oddity::Marked(mark) => judge_mark(mark, notes, options),
            Oddity::Text(_) => Verdict::Unsettled,
        };
        let verdicts: Vec<Verdict> = self.values.iter().map(verdict_on).collect();
        let judged = |wanted: Verdict| -> Vec<&OddValue> {
            let pairs = self.values.iter().zip(&verdicts);
            let chosen = pairs.filter(|(_, verdict)| **verdict == wanted);
            chosen.map(|(value, _)| value).collect()
        };
        codes.rounding_floor = self.rounding_floor;
        for (value, verdict) in self.values.iter().zip(&verdicts) {
            match (&value.oddity, verdict) {
                (Oddity::Negative(code), Verdict::MissingCode) => codes.missing.push(*code),
                (Oddity::Negative(number), Verdict::Noise) => {
                    codes.rounding_floor = codes.rounding_floor.min(number.next_down());
                }
                (Oddity::Negative(_), _) => codes.rejects_negatives = true,
                (Oddity::Marked(mark), Verdict::KeptMark) => codes.kept_marks.push(mark.clone()),
                _ => codes.rejects_text = true,
            }
        }
        self.report_rounding_errors(&table, notices);
        for verdict in [
            Verdict::Stray,
            Verdict::Noise,
            Verdict::KeptMark,
            Verdict::RejectedMark,
        ] {
            report(verdict, &judged(verdict), &table, notices);
        }
        Doubts::new(&judged(Verdict::Unsettled))
    }

    /// Tells the user of the values that are negative only by an error of rounding.
    fn report_rounding_errors(&self, table: impl Display, notices: &mut Notices) {
        if self.rounding_errors > 0 {
            let statement = "Values that are negative by an error of rounding were read as no rain";
            notices
                .note(NoticeKind::Adjusted, statement)
                .about_with(&table, message!("{count}", count = self.rounding_errors));
        }
    }

    /// Counts the cells with a negative number that is small enough for a stray.
    fn count_small_negatives(&self) -> usize {
        let small = self.values.iter().filter(|value| is_small_negative(value));
        small.map(|value| value.count).sum()
    }

    /// Tells whether the small negative values are noise about zero: all are tiny, they have many
    /// sizes, and no size has half of them.
    fn has_noise(&self, small_negatives: usize) -> bool {
        let small = Vec::from_iter(self.values.iter().filter(|value| is_small_negative(value)));
        let fits = |value: &&OddValue| {
            is_negative_within(value, LARGEST_NOISE_MM) && 2 * value.count < small_negatives
        };
        small.len() >= LEAST_SIZES_OF_NOISE && small.iter().all(fits)
    }

    /// Decides what a negative number stands for.
    ///
    /// Nines mean "missing" by custom, and so does a number that fills long runs of steps. Any
    /// other number that recurs may as well be a trace, and then a year's place depends on it.
    fn judge_negative(&self, value: &OddValue, number: f64, small_negatives: usize) -> Verdict {
        let share_of = |part: usize, whole: usize| part as f64 / whole as f64;
        let digits = number.abs().to_string().replace('.', "");
        let is_all = |digit: char| digits.chars().all(|other| other == digit);
        let fills_outages = share_of(value.count_in_outages, value.count) >= NEARLY_ALL;
        // -32768 and -1e30 are the fill values of programs, and -888 is no slip of a sign.
        let is_fill_value = number <= -9999.0 && !is_all('8') && !is_all('7');
        let is_code = digits.len() >= 3 && (is_all('8') || is_all('7'));
        let recurs = value.count >= LEAST_RECURRENCES;
        if is_all('9') || is_fill_value || (is_code && !recurs) {
            return Verdict::MissingCode;
        }
        if fills_outages && number <= -1.0 && !self.may_stand_for_dry(value) {
            return Verdict::MissingCode;
        }
        // Noise takes many values, and a code is a whole number or the only one.
        let stands_out =
            number.fract() == 0.0 || share_of(value.count, small_negatives) >= NEARLY_ALL;
        let are_few = share_of(small_negatives, self.cell_count) <= LARGEST_STRAY_SHARE;
        if is_small_negative(value) && are_few && !(recurs && stands_out) {
            Verdict::Stray
        } else {
            Verdict::Unsettled
        }
    }

    /// Tells whether a value fills so many cells that its long runs may be dry spells. Some
    /// agencies write -1 for a dry day.
    fn may_stand_for_dry(&self, value: &OddValue) -> bool {
        4 * value.count > self.cell_count
    }
}

/// Tells whether a value is negative, and small enough for a stray.
fn is_small_negative(value: &OddValue) -> bool {
    is_negative_within(value, LARGEST_STRAY_MM)
}

/// Tells whether a value is below zero by at most so many millimetres.
fn is_negative_within(value: &OddValue, limit_mm: f64) -> bool {
    match value.oddity {
        Oddity::Negative(number) => -number * value.mm_per_unit <= limit_mm,
        _ => false,
    }
}

/// Decides whether the values with a mark are used: as the user says of that mark, or else as the
/// legend does, or else as the user says of all marks.
fn judge_mark(mark: &str, notes: &[String], options: &ReadOptions) -> Verdict {
    // A survey takes a unit for a mark only if it is the column's own.
    if unit_named_by(mark).is_some() {
        return Verdict::KeptMark;
    }
    let by_legend = notes.iter().find_map(|line| meaning_of_mark(line, mark));
    let by_user = |name: &str| {
        let is_in = |flags: &[String]| flags.iter().any(|flag| flag == name);
        if is_in(&options.reject_flags) {
            Some(MarkMeaning::Unsound)
        } else {
            is_in(&options.accept_flags).then_some(MarkMeaning::Usable)
        }
    };
    match by_user(mark).or(by_legend).or(by_user("all")) {
        Some(MarkMeaning::Usable) => Verdict::KeptMark,
        Some(MarkMeaning::Unsound) => Verdict::RejectedMark,
        None => Verdict::Unsettled,
    }
}

/// Tells the user how the values with one verdict were read.
fn report(verdict: Verdict, values: &[&OddValue], table: impl Display, notices: &mut Notices) {
    if values.is_empty() {
        return;
    }
    let notice = match verdict {
        Verdict::Stray => notices
            .warn(
                NoticeKind::LeftOut,
                "Small negative values were read as missing",
            )
            .with_remedy(message!(
                "If they stand for a trace, declare them with {trace}",
                trace = setting("trace")
            )),
        Verdict::Noise => notices.warn(
            NoticeKind::Adjusted,
            "Many values just below zero were taken as noise, and read as no rain",
        ),
        Verdict::RejectedMark => notices.warn(
            NoticeKind::LeftOut,
            "Values with a mark were read as missing",
        ),
        _ => notices.note(
            NoticeKind::Assumed,
            "Values with a mark were used as they stand",
        ),
    };
    notice.about_with(table, described(values));
}
