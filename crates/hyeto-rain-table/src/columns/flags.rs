//! Deciding which quality flags reject their values, in a table whose agency is not known.
//!
//! The user's word counts first, and then plain words such as "missing". The flag that most wet
//! values have is the table's mark for an ordinary value. Any other flag is asked about if the
//! result may depend on it. The limits are hyeto's own choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use hyeto_base::{Error, Message, NoticeKind, Notices, counted, message, quoted, setting};
use hyeto_table::Cell;

use super::flag_columns::Remarks;
use super::flag_words::{Meaning, meaning_of};
use super::misnamed::LONGEST_FLAG;
use super::profile::{RowsAre, number_in};
use crate::labelled::Table;
use crate::rows::Rows;

/// A value that is above this share of a record's wet values may be, or be part of, a maximum.
const LARGE_QUANTILE: f64 = 0.75;
/// A flag on wet values that is also on this many zeros may stand for values that are missing.
const MANY_ZEROS: usize = 5;
/// A message lists at most this many flags.
const MOST_LISTED: usize = 12;

/// The flags that reject the values of one column of rain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RejectedFlags {
    /// The column of rain.
    pub rain: usize,
    /// The column of flags, or of counts of days.
    pub column: usize,
    /// The cells of that column that reject a value, as the file writes them. There may be none.
    pub flags: BTreeSet<Vec<u8>>,
}

/// The values beside which one flag stands.
#[derive(Clone, Default)]
struct Tally {
    /// How many are zero.
    zeros: usize,
    /// How many are not.
    wet: usize,
    /// The largest.
    largest: f64,
}

impl Tally {
    /// Adds the values of another tally.
    fn add(&mut self, other: &Self) {
        self.zeros += other.zeros;
        self.wet += other.wet;
        self.largest = self.largest.max(other.largest);
    }
}

/// A column of flags with one column of rain, and what all their rows hold.
#[derive(Clone)]
struct Survey {
    /// The column of rain.
    rain: usize,
    /// The column of flags.
    column: usize,
    /// What that column holds.
    kind: Remarks,
    /// The values beside each flag, including the empty one.
    tallies: BTreeMap<Vec<u8>, Tally>,
    /// All values above zero.
    wet: Vec<f32>,
}

/// What is done about one flag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// Its values are used, and there is nothing to say.
    Accept,
    /// Its values are read as missing.
    Reject,
    /// Its meaning is not known, and the result does not depend on it.
    Harmless,
    /// Its meaning is not known, and the result may depend on it.
    Ask,
}

impl Table {
    /// Finds the flags beside these columns of rain, among the `free` columns that have no other
    /// role, and decides which of them reject a value. It is an error if only the user can decide.
    pub fn rejected_flags(
        &self,
        rain: &[usize],
        free: &[usize],
        rows: RowsAre,
        notices: &mut Notices,
    ) -> Result<Vec<RejectedFlags>, Error> {
        let mut rejected = Vec::new();
        let mut by_verdict: BTreeMap<Verdict, BTreeMap<String, Tally>> = BTreeMap::new();
        let mut columns_in_doubt = BTreeSet::new();
        for mut survey in self.survey(rain, free, rows)? {
            let judge = Judge::new(self, &mut survey, rows);
            let mut flags = BTreeSet::new();
            for (flag, tally) in &survey.tallies {
                let text = String::from_utf8_lossy(flag);
                let verdict = judge.verdict(&text, tally);
                if verdict == Verdict::Reject {
                    flags.insert(flag.clone());
                } else if verdict == Verdict::Ask {
                    columns_in_doubt.insert(survey.column);
                }
                let of_verdict = by_verdict.entry(verdict).or_default();
                of_verdict.entry(name_of(&text)).or_default().add(tally);
            }
            rejected.push(RejectedFlags {
                rain: survey.rain,
                column: survey.column,
                flags,
            });
        }
        if let Some(flags) = by_verdict.get(&Verdict::Ask) {
            return Err(self.ask_about(flags, columns_in_doubt));
        }
        if let Some(flags) = by_verdict.get(&Verdict::Reject) {
            let note = "These flags and counts of days made the values beside them missing";
            notices
                .note(NoticeKind::LeftOut, note)
                .about_with(self.origin(), describe(flags));
        }
        if let Some(flags) = by_verdict.get(&Verdict::Harmless) {
            let note = "Values with flags of unknown meaning were kept, since they are all small";
            let remedy = message!(
                "To read them as missing, give {reject}",
                reject = setting("reject-flags")
            );
            notices
                .note(NoticeKind::Assumed, note)
                .with_remedy(remedy)
                .about_with(self.origin(), describe(flags));
        }
        Ok(rejected)
    }

    /// Pairs each column of flags with its rain, and counts the flags of all rows.
    fn survey(&self, rain: &[usize], free: &[usize], rows: RowsAre) -> Result<Vec<Survey>, Error> {
        let mut empty = Vec::new();
        for &column in free {
            let Some(kind) = self.remarks_in(column, rain) else {
                continue;
            };
            // Beside a maximum, a count of days tells how much of the year was measured.
            if rows == RowsAre::Years && matches!(kind, Remarks::Days | Remarks::Periods) {
                continue;
            }
            for rain in self.described_by(column, rain) {
                empty.push(Survey {
                    rain,
                    column,
                    kind,
                    tallies: BTreeMap::new(),
                    wet: Vec::new(),
                });
            }
        }
        let mut all = empty.clone();
        if all.is_empty() {
            return Ok(all);
        }
        self.in_parallel(
            |chunk| count_flags(chunk, empty.clone()),
            |counted| {
                for (survey, more) in all.iter_mut().zip(counted) {
                    survey.wet.extend(more.wet);
                    for (flag, tally) in more.tallies {
                        survey.tallies.entry(flag).or_default().add(&tally);
                    }
                }
                Ok(())
            },
        )?;
        Ok(all)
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

/// Adds the flags of some rows to empty surveys.
fn count_flags(rows: &Rows<'_>, mut surveys: Vec<Survey>) -> Result<Vec<Survey>, Error> {
    let _ = rows.visit(|row| {
        for survey in &mut surveys {
            let Ok(Cell::Number(value)) = row.value(survey.rain) else {
                continue;
            };
            let one = Tally {
                zeros: usize::from(value == 0.0),
                wet: usize::from(value != 0.0),
                largest: value,
            };
            let flag = row.cell(survey.column);
            match survey.tallies.get_mut(flag) {
                Some(tally) => tally.add(&one),
                None => drop(survey.tallies.insert(flag.to_vec(), one)),
            }
            if value > 0.0 {
                survey.wet.push(value as f32);
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(surveys)
}

/// What is needed to judge each flag of one survey.
struct Judge<'a> {
    /// The table, with the user's settings.
    table: &'a Table,
    /// What the column holds.
    kind: Remarks,
    /// The flag that most wet values have. None if there are no values.
    usual: Option<String>,
    /// The number of values that are zero.
    zeros: usize,
    /// The least value that is large.
    large: f32,
}

impl<'a> Judge<'a> {
    /// Finds what is usual and what is large in a survey, whose wet values it sorts.
    fn new(table: &'a Table, survey: &mut Survey, rows: RowsAre) -> Self {
        let text_of = |flag: &[u8]| String::from_utf8_lossy(flag).into_owned();
        let commonest = survey
            .tallies
            .iter()
            .max_by_key(|(_, tally)| (tally.wet, tally.zeros));
        survey.wet.sort_unstable_by(f32::total_cmp);
        let rank = match rows {
            RowsAre::Steps => (LARGE_QUANTILE * survey.wet.len() as f64) as usize,
            RowsAre::Years => 0,
        };
        let usual = commonest.map(|(flag, _)| text_of(flag));
        Self {
            table,
            kind: survey.kind,
            usual,
            zeros: survey.tallies.values().map(|tally| tally.zeros).sum(),
            large: survey.wet.get(rank).copied().unwrap_or(f32::INFINITY),
        }
    }

    /// Decides what to do about a flag that stands beside these values.
    fn verdict(&self, flag: &str, tally: &Tally) -> Verdict {
        let options = &self.table.options;
        let name = name_of(flag);
        let meaning = self.meaning(flag);
        let has_all = |list: &[String]| list.iter().any(|given| given == "all");
        if options.reject_flags.contains(&name) {
            return Verdict::Reject;
        }
        if options.accept_flags.contains(&name) || matches!(meaning, Meaning::Blank | Meaning::Good)
        {
            return Verdict::Accept;
        }
        if meaning == Meaning::Bad {
            return Verdict::Reject;
        }
        let marks_dry_steps = tally.wet == 0 && (tally.zeros == self.zeros || flag == "T");
        let is_plain_comment = self.kind == Remarks::Comments
            && meaning == Meaning::Unknown
            && flag.len() > LONGEST_FLAG;
        if self.usual.as_deref() == Some(flag) || marks_dry_steps || is_plain_comment {
            Verdict::Accept
        } else if has_all(&options.reject_flags) {
            Verdict::Reject
        } else if has_all(&options.accept_flags) {
            Verdict::Accept
        } else if tally.wet == 0 || tally.zeros >= MANY_ZEROS || tally.largest as f32 >= self.large
        {
            Verdict::Ask
        } else {
            Verdict::Harmless
        }
    }

    /// Tells what a flag says by itself. A count of days, or a period, is bad if it is longer than
    /// one day and than the usual one.
    fn meaning(&self, flag: &str) -> Meaning {
        let usual = self
            .usual
            .as_deref()
            .and_then(|usual| number_in(self.table, usual));
        let longest = match (self.kind, usual) {
            (Remarks::Days | Remarks::Periods, Some(usual)) => usual.max(1.0),
            (Remarks::Days, None) => 1.0,
            _ => return meaning_of(flag),
        };
        match number_in(self.table, flag) {
            Some(length) if length > longest => Meaning::Bad,
            Some(_) => Meaning::Good,
            None => meaning_of(flag),
        }
    }
}

/// Writes a flag as it is given in a setting, where a comma or a blank would end it.
fn name_of(flag: &str) -> String {
    flag.replace([',', ' '], "_")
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
