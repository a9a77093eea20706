//! Deciding what to do about each flag of a column.
//!
//! The user's word counts first, then plain words such as "missing", and then the table's legend. The
//! flag that most wet values have is the table's mark for an ordinary value. Any other flag is asked
//! about if the result may depend on it.

use std::collections::BTreeSet;

use super::flag_columns::Remarks;
use super::flag_history::{History, zeros_within_totals};
use super::flag_survey::{Survey, Tally};
use super::flag_words::{Meaning, meaning_of};
use super::misnamed::LONGEST_FLAG;
use super::profile::number_in;
use crate::labelled::Table;
use crate::legend_marks::{MarkMeaning, meaning_of_mark};

/// What is done about one flag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    /// Its values are used, and there is nothing to say.
    Accept,
    /// Its values are read as missing.
    Reject,
    /// Its values are used, though they are provisional.
    Provisional,
    /// Its values are used, because the legend says what it means.
    Explained,
    /// Its meaning is not known, and the result does not depend on it.
    Harmless,
    /// Its meaning is not known, and the result may depend on it.
    Ask,
}

/// What is needed to judge each flag of one survey.
pub(super) struct Judge<'a> {
    /// The table, with the user's settings.
    table: &'a Table,
    /// The flags and their values.
    survey: &'a Survey,
    /// The flag that most wet values have. None if there are no values.
    usual: Option<String>,
    /// The number of values that are zero.
    zeros: usize,
}

impl<'a> Judge<'a> {
    /// Finds what is usual in a survey.
    pub fn new(table: &'a Table, survey: &'a Survey) -> Self {
        let tallies = survey.tallies.iter();
        let commonest = tallies.max_by_key(|(_, tally)| (tally.wet, tally.zeros));
        Self {
            table,
            survey,
            usual: commonest.map(|(flag, _)| String::from_utf8_lossy(flag).into_owned()),
            zeros: survey.tallies.values().map(|tally| tally.zeros).sum(),
        }
    }

    /// Tells whether the survey needs its histories: it has an unknown flag, or totals of several steps.
    pub fn needs_histories(&self) -> bool {
        self.survey.tallies.keys().any(|flag| {
            let flag = String::from_utf8_lossy(flag);
            self.plain_verdict(&flag).is_none() || self.steps_of(&flag) > 1.0
        })
    }

    /// Decides what to do about each flag, in the order of the survey's tallies. `notes` are the lines
    /// in which a legend may stand.
    pub fn verdicts(&self, notes: &[String]) -> Vec<Verdict> {
        let stations = self.survey.histories.values();
        let histories: Vec<History<'_>> = stations.map(|entries| History::new(entries)).collect();
        let mut verdicts = Vec::new();
        for (index, (flag, tally)) in self.survey.tallies.iter().enumerate() {
            let flag = String::from_utf8_lossy(flag);
            let may_be_indicator = tally.wet == 0 && flag.parse::<u32>().is_ok();
            let depends = |history: &History<'_>| history.depends_on(index, may_be_indicator);
            let known = self
                .plain_verdict(&flag)
                .or_else(|| verdict_of_legend(&flag, notes))
                .or_else(|| self.verdict_on_unknown(&flag, tally));
            verdicts.push(match known {
                Some(verdict) => verdict,
                // Without dates, as among maxima, any value may be the largest of its year.
                None if histories.is_empty() || histories.iter().any(depends) => Verdict::Ask,
                None => Verdict::Harmless,
            });
        }
        verdicts
    }

    /// Lists the lines of the zeros whose steps belong to a later total that is rejected.
    pub fn zeros_within_totals(&self, verdicts: &[Verdict]) -> BTreeSet<u64> {
        let mut steps = Vec::new();
        for (flag, verdict) in self.survey.tallies.keys().zip(verdicts) {
            steps.push(match verdict {
                Verdict::Reject => self.steps_of(&String::from_utf8_lossy(flag)),
                _ => 1.0,
            });
        }
        let stations = self.survey.histories.values();
        let lines = stations.flat_map(|entries| zeros_within_totals(entries, |flag| steps[flag]));
        lines.collect()
    }

    /// Decides about a flag that the user has named, that speaks for itself, or that is the usual one.
    fn plain_verdict(&self, flag: &str) -> Option<Verdict> {
        let options = &self.table.options;
        let name = name_of(flag);
        if options.reject_flags.contains(&name) {
            return Some(Verdict::Reject);
        }
        if options.accept_flags.contains(&name) {
            return Some(Verdict::Accept);
        }
        let is_free_text = self.survey.kind == Remarks::Comments && flag.len() > LONGEST_FLAG;
        match self.meaning(flag) {
            Meaning::Blank | Meaning::Good => Some(Verdict::Accept),
            Meaning::Bad => Some(Verdict::Reject),
            Meaning::Provisional => Some(Verdict::Provisional),
            Meaning::Unknown if is_free_text => Some(Verdict::Accept),
            _ => (self.usual.as_deref() == Some(flag)).then_some(Verdict::Accept),
        }
    }

    /// Decides about an unknown flag that marks the dry steps, or for which the user has said `all`.
    fn verdict_on_unknown(&self, flag: &str, tally: &Tally) -> Option<Verdict> {
        let options = &self.table.options;
        let has_all = |list: &[String]| list.iter().any(|given| given == "all");
        let marks_dry_steps = tally.wet == 0 && (tally.zeros == self.zeros || flag == "T");
        if marks_dry_steps {
            Some(Verdict::Accept)
        } else if has_all(&options.reject_flags) {
            Some(Verdict::Reject)
        } else {
            has_all(&options.accept_flags).then_some(Verdict::Accept)
        }
    }

    /// Tells what a flag says by itself, or with its heading. A count of days, or a period, is bad if it
    /// covers several steps.
    fn meaning(&self, flag: &str) -> Meaning {
        let heading = &self.table.labels[self.survey.column].name;
        let says_yes = ["1", "true", "yes", "y"].contains(&flag.to_lowercase().as_str());
        let is_unusual = self.usual.as_deref() != Some(flag);
        if says_yes && is_unusual && meaning_of(heading.trim_start_matches("is_")) == Meaning::Bad {
            return Meaning::Bad;
        }
        match (self.usual_length(), number_in(self.table, flag)) {
            (Some(usual), Some(length)) if length > usual => Meaning::Bad,
            (Some(_), Some(_)) => Meaning::Good,
            _ => meaning_of(flag),
        }
    }

    /// Gives the number of steps that a count of days, or a period, covers. It is 1 for any other flag.
    fn steps_of(&self, flag: &str) -> f64 {
        match (self.usual_length(), number_in(self.table, flag)) {
            (Some(usual), Some(length)) => length / usual,
            _ => 1.0,
        }
    }

    /// Gives the count of days, or the period, of one step. None for a column of other flags.
    fn usual_length(&self) -> Option<f64> {
        let usual = self.usual.as_deref();
        match (
            self.survey.kind,
            usual.and_then(|usual| number_in(self.table, usual)),
        ) {
            (Remarks::Days | Remarks::Periods, Some(usual)) => Some(usual.max(1.0)),
            (Remarks::Days, None) => Some(1.0),
            _ => None,
        }
    }
}

/// Decides about a flag as the legend says. None if it says nothing, or contradicts itself.
fn verdict_of_legend(flag: &str, notes: &[String]) -> Option<Verdict> {
    let mut meanings = notes.iter().filter_map(|line| meaning_of_mark(line, flag));
    let first = meanings.next()?;
    meanings.all(|other| other == first).then_some(match first {
        MarkMeaning::Usable => Verdict::Explained,
        MarkMeaning::Unsound => Verdict::Reject,
    })
}

/// Writes a flag as it is given in a setting, where a comma or a blank would end it.
pub(super) fn name_of(flag: &str) -> String {
    flag.replace([',', ' '], "_")
}
