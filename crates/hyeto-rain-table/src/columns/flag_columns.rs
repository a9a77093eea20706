//! Finding the columns that say something of the quality of each value, and which column of rain
//! each belongs to.

use std::collections::BTreeSet;

use super::codes::{behaves_as_flags, rain_coded_by};
use super::flag_words::{Meaning, meaning_of};
use super::misnamed::LONGEST_FLAG;
use super::remarks::{flagged_by_initial, holds_flags, holds_periods, names_days};
use crate::labelled::Table;
use crate::options::Role;
use crate::vocabulary::{Terms, Topic, is_about};

/// A column without a telling name holds flags only if it has at most this many different cells. It
/// is hyeto's own choice.
const MOST_UNNAMED_FLAGS: usize = 8;

/// What a column beside the rain holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Remarks {
    /// Quality flags.
    Flags,
    /// Numbers that behave as quality flags in the sample, under a heading that does not say so.
    Codes,
    /// Remarks in free words.
    Comments,
    /// The number of days over which each value was gathered.
    Days,
    /// The time over which each value was gathered, in an unknown unit.
    Periods,
}

impl Table {
    /// Tells whether a column holds flags, comments or counts of days for any of these columns of rain.
    pub(super) fn describes_rain(&self, column: usize, rain: &[usize]) -> bool {
        let is_described =
            |kind| kind != Remarks::Comments && !self.described_by(column, rain).is_empty();
        !rain.contains(&column) && self.remarks_in(column, rain).is_some_and(is_described)
    }

    /// Tells what a column says of the values. None if it says nothing of them.
    pub(super) fn remarks_in(&self, column: usize, rain: &[usize]) -> Option<Remarks> {
        let terms = Terms::of(&self.labels[column].name);
        if holds_periods(self, column) {
            Some(if names_days(&self.labels[column]) {
                Remarks::Days
            } else {
                Remarks::Periods
            })
        } else if holds_flags(self, column) {
            Some(Remarks::Flags)
        } else if terms.mention(Topic::Comment) {
            Some(Remarks::Comments)
        } else if self.shows_flags(column, rain) {
            Some(Remarks::Flags)
        } else {
            behaves_as_flags(self, column, rain).then_some(Remarks::Codes)
        }
    }

    /// Tells whether a column's cells show it to hold flags: they are a few words such as "missing",
    /// or a few letters just after a column of rain.
    fn shows_flags(&self, column: usize, rain: &[usize]) -> bool {
        let label = &self.labels[column];
        let is_text = |cell: &str| cell.parse::<f64>().is_err();
        let is_other = label.is_weather() || Terms::of(&label.name).mention(Topic::Summary);
        if is_other || !self.sampled(column).all(is_text) {
            return false;
        }
        let cells: BTreeSet<&str> = self.sampled(column).collect();
        let follows_rain = column > 0 && rain.contains(&(column - 1));
        let are_letters = cells
            .iter()
            .all(|cell| cell.chars().count() <= LONGEST_FLAG);
        let has_telling_word = cells.iter().any(|cell| {
            matches!(
                meaning_of(cell),
                Meaning::Good | Meaning::Provisional | Meaning::Bad
            )
        });
        let is_few = (1..=MOST_UNNAMED_FLAGS).contains(&cells.len());
        is_few && (has_telling_word || (follows_rain && are_letters))
    }

    /// Lists the columns of rain that a column of remarks belongs to.
    ///
    /// It belongs to the column that its heading names, as `RR_flag` names `RR`. One that names none
    /// belongs to the column before it if other columns have such remarks too, and otherwise to all.
    pub(super) fn described_by(&self, column: usize, rain: &[usize]) -> Vec<usize> {
        let only_if_rain = |owner: usize| Vec::from_iter(rain.contains(&owner).then_some(owner));
        if let Some(owner) =
            flagged_by_initial(self, column).or_else(|| rain_coded_by(self, column))
        {
            return only_if_rain(owner);
        }
        let subject = self.subject_of(column);
        if subject.0.is_empty() {
            return match self.owner_by_place(column) {
                Some(owner) => only_if_rain(owner),
                None => rain.to_vec(),
            };
        }
        // The nearest column is tried first, since that is nearly always the one.
        let mut others = (0..column).rev().chain(column + 1..self.labels.len());
        let is_named = |other: &usize| {
            let name = Terms::of(&self.labels[*other].name);
            !name.mention(Topic::Flag) && subject.0.iter().all(|term| name.0.contains(term))
        };
        let key = &self.labels[column].key;
        let is_vague = key.ends_with("cd") || key.ends_with("status");
        match others.find(is_named) {
            Some(owner) if rain.contains(&owner) || !subject.are_only_of_rain() => {
                only_if_rain(owner)
            }
            _ if subject.mention(Topic::Weather) => Vec::new(),
            _ if column > 0 && rain.contains(&(column - 1)) => vec![column - 1],
            // Such a heading may be about anything, as `tz_cd` and `Logger status` are.
            _ if is_vague && !subject.are_only_of_rain() => Vec::new(),
            _ => rain.to_vec(),
        }
    }

    /// Gives the terms of a heading other than those for flags, codes and periods.
    fn subject_of(&self, column: usize) -> Terms {
        use Topic::{Comment, Companion, Days, Flag, Identifier, Period};
        let mut terms = Terms::of(&self.labels[column].name);
        terms
            .0
            .retain(|term| !is_about(term, &[Flag, Comment, Days, Period, Identifier, Companion]));
        terms
    }

    /// Finds the column that one of several columns with the same heading belongs to. None if the
    /// heading is the only one of its kind.
    fn owner_by_place(&self, column: usize) -> Option<usize> {
        let is_namesake = |other: &usize| self.labels[*other].key == self.labels[column].key;
        let namesakes: Vec<usize> = (0..self.labels.len()).filter(is_namesake).collect();
        let [first, _, ..] = namesakes[..] else {
            return None;
        };
        // If the first of them follows the time, each stands before its values.
        if first > 0 && self.column(Role::Time) == Some(first - 1) {
            return Some(column + 1);
        }
        (0..column)
            .rev()
            .find(|&before| !self.subject_of(before).0.is_empty())
    }
}
