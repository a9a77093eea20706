//! Finding which quality flags reject their values, in a table whose agency is not known, and telling
//! the user of them.

use std::collections::{BTreeMap, BTreeSet};

use hyeto_base::{Error, Message, NoticeKind, Notices, counted, message, quoted, setting};

use super::flag_survey::{Survey, Tally, TimeOfRow};
use super::flag_verdict::{Judge, Verdict, name_of};
use super::profile::RowsAre;
use crate::labelled::Table;

/// A message lists at most this many flags.
const MOST_LISTED: usize = 12;
/// What the user is told of the flags whose values are kept.
const NOTES_ON_KEPT: [(Verdict, &str); 3] = [
    (
        Verdict::Provisional,
        "Values that are flagged as provisional or unchecked were kept",
    ),
    (
        Verdict::Explained,
        "Values with these flags were kept, as the file's legend allows",
    ),
    (
        Verdict::Harmless,
        "Values with flags of unknown meaning were kept, since none is among the largest of its year",
    ),
];

/// The flags that reject the values of one column of rain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RejectedFlags {
    /// The column of rain.
    pub rain: usize,
    /// The column of flags, or of counts of days.
    pub column: usize,
    /// The cells of that column that reject a value, as the file writes them. There may be none.
    pub flags: BTreeSet<Vec<u8>>,
    /// The lines whose zeros are missing too, because their rain is in a later total.
    pub lines: BTreeSet<u64>,
}

impl Table {
    /// Finds the flags beside these columns of rain, among the `free` columns that have no other
    /// role, and decides which of them reject a value. It is an error if only the user can decide.
    pub fn rejected_flags(
        &self,
        rain: &[usize],
        free: &[usize],
        rows: RowsAre,
        time_of: TimeOfRow<'_>,
        notices: &mut Notices,
    ) -> Result<Vec<RejectedFlags>, Error> {
        let mut surveys = self.survey(rain, free, rows)?;
        let is_in_doubt = |survey: &&mut Survey| Judge::new(self, survey).needs_histories();
        self.collect_histories(surveys.iter_mut().filter(is_in_doubt).collect(), time_of)?;
        let notes = self.lines_of_notes();
        let mut rejected = Vec::new();
        let mut by_verdict: BTreeMap<Verdict, BTreeMap<String, Tally>> = BTreeMap::new();
        let mut columns_in_doubt = BTreeSet::new();
        for survey in &surveys {
            let judge = Judge::new(self, survey);
            let verdicts = judge.verdicts(&notes);
            let mut flags = BTreeSet::new();
            for ((flag, tally), &verdict) in survey.tallies.iter().zip(&verdicts) {
                if verdict == Verdict::Reject {
                    flags.insert(flag.clone());
                } else if verdict == Verdict::Ask {
                    columns_in_doubt.insert(survey.column);
                }
                let name = name_of(&String::from_utf8_lossy(flag));
                by_verdict
                    .entry(verdict)
                    .or_default()
                    .entry(name)
                    .or_default()
                    .add(tally);
            }
            rejected.push(RejectedFlags {
                rain: survey.rain,
                column: survey.column,
                flags,
                lines: judge.zeros_within_totals(&verdicts),
            });
        }
        if let Some(flags) = by_verdict.get(&Verdict::Ask) {
            return Err(self.ask_about(flags, columns_in_doubt));
        }
        self.report_flags(&by_verdict, notices);
        Ok(rejected)
    }

    /// Tells the user which flags made their values missing, and which were let through.
    fn report_flags(
        &self,
        by_verdict: &BTreeMap<Verdict, BTreeMap<String, Tally>>,
        notices: &mut Notices,
    ) {
        if let Some(flags) = by_verdict.get(&Verdict::Reject) {
            let note = "These flags and counts of days made the values beside them missing";
            notices
                .note(NoticeKind::LeftOut, note)
                .about_with(self.origin(), describe(flags));
        }
        for (verdict, note) in NOTES_ON_KEPT {
            let Some(flags) = by_verdict.get(&verdict) else {
                continue;
            };
            let remedy = message!(
                "To read them as missing, give {reject}",
                reject = setting("reject-flags")
            );
            notices
                .note(NoticeKind::Assumed, note)
                .with_remedy(remedy)
                .about_with(self.origin(), describe(flags));
        }
    }

    /// Makes the error that asks what some flags mean.
    fn ask_about(&self, flags: &BTreeMap<String, Tally>, columns: BTreeSet<usize>) -> Error {
        let cause = message!(
            "the result depends on flags in {columns} whose meaning is not known: {flags}",
            columns = self.names(columns),
            flags = describe(flags)
        );
        let names = Vec::from_iter(flags.keys().map(String::as_str));
        let list = if names.len() > MOST_LISTED {
            "all".to_owned()
        } else {
            names.join(",")
        };
        let remedy = message!(
            "Give {reject} if they mark values that are missing, wrong or totals of several steps, \
             and {accept} if the values are good; or share the flags between the two",
            reject = setting("reject-flags").to(&list),
            accept = setting("accept-flags").to(&list)
        );
        self.locate_in_header(Error::ambiguous(cause).with_remedy(remedy))
    }
}

/// Lists the first few flags, each with the values beside it.
fn describe(flags: &BTreeMap<String, Tally>) -> Message {
    let mut parts = Vec::new();
    for (flag, tally) in flags.iter().take(MOST_LISTED) {
        let flag = quoted(flag);
        let Tally {
            zeros,
            wet,
            largest,
        } = *tally;
        let dry = counted(zeros, "zero");
        let values = counted(wet, "value");
        parts.push(match (wet, zeros) {
            (0, _) => message!("{flag} on {dry}", flag, dry),
            (_, 0) => message!("{flag} on {values} up to {largest}", flag, values, largest),
            _ => message!(
                "{flag} on {dry} and {values} up to {largest}",
                flag,
                dry,
                values,
                largest
            ),
        });
    }
    if flags.len() > MOST_LISTED {
        parts.push(message!(
            "and {more} more",
            more = flags.len() - MOST_LISTED
        ));
    }
    Message::joined(parts, ", ")
}
