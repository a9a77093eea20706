//! Counting the flags beside each column of rain, and collecting their values with their times.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use hyeto_base::Error;
use hyeto_table::Cell;

use super::codes::LEAST_USUAL_SHARE;
use super::flag_columns::Remarks;
use super::flag_history::Entry;
use super::profile::RowsAre;
use crate::labelled::Table;
use crate::rows::{Row, Rows};

/// Gives the time of a row in seconds since 1970. None if it has none.
pub type TimeOfRow<'a> = &'a mut dyn FnMut(&Row<'_>) -> Option<i64>;

/// The values beside which one flag stands.
#[derive(Clone, Default)]
pub(super) struct Tally {
    /// How many are zero.
    pub zeros: usize,
    /// How many are not.
    pub wet: usize,
    /// The largest.
    pub largest: f64,
}

impl Tally {
    /// Adds the values of another tally.
    pub fn add(&mut self, other: &Self) {
        self.zeros += other.zeros;
        self.wet += other.wet;
        self.largest = self.largest.max(other.largest);
    }
}

/// A column of flags with one column of rain, and what all their rows hold.
#[derive(Clone)]
pub(super) struct Survey {
    /// The column of rain.
    pub rain: usize,
    /// The column of flags.
    pub column: usize,
    /// What that column holds.
    pub kind: Remarks,
    /// The values beside each flag, including the empty one.
    pub tallies: BTreeMap<Vec<u8>, Tally>,
    /// Each station's values in order of time. It is empty until they are collected.
    pub histories: HashMap<Vec<u8>, Vec<Entry>>,
}

impl Survey {
    /// Tells whether one flag stands on most wet values. A month has none, though its sample may.
    fn has_usual_flag(&self) -> bool {
        let counts = self.tallies.values().map(|tally| tally.wet);
        let usual = counts.clone().max().unwrap_or(0);
        usual as f64 >= LEAST_USUAL_SHARE * counts.sum::<usize>() as f64
    }
}

impl Table {
    /// Pairs each column of flags with its rain, and counts the flags of all rows.
    pub(super) fn survey(
        &self,
        rain: &[usize],
        free: &[usize],
        rows: RowsAre,
    ) -> Result<Vec<Survey>, Error> {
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
                    histories: HashMap::new(),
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
                    for (flag, tally) in more.tallies {
                        survey.tallies.entry(flag).or_default().add(&tally);
                    }
                }
                Ok(())
            },
        )?;
        all.retain(|survey| survey.kind != Remarks::Codes || survey.has_usual_flag());
        Ok(all)
    }

    /// Reads the rows again to give some surveys their histories. That also shows the table the notes
    /// below its rows.
    pub(super) fn collect_histories(
        &self,
        mut surveys: Vec<&mut Survey>,
        time_of: TimeOfRow<'_>,
    ) -> Result<(), Error> {
        if surveys.is_empty() {
            return Ok(());
        }
        let station_column = self.station_column();
        let flags_of = |survey: &&mut Survey| Vec::from_iter(survey.tallies.keys().cloned());
        let all_flags: Vec<Vec<Vec<u8>>> = surveys.iter().map(flags_of).collect();
        self.each_row(|row| {
            let Some(seconds) = time_of(row) else {
                row.is_remark(self.key_column());
                return Ok(ControlFlow::Continue(()));
            };
            let station = station_column.map_or(&[][..], |column| row.cell(column));
            for (survey, flags) in surveys.iter_mut().zip(&all_flags) {
                let cell = row.cell(survey.column);
                if let Ok(Cell::Number(value)) = row.value(survey.rain)
                    && let Ok(flag) = flags.binary_search_by(|known| known[..].cmp(cell))
                {
                    let line = row.number;
                    let history = survey.histories.entry(station.to_vec()).or_default();
                    history.push(Entry {
                        line,
                        seconds,
                        value,
                        flag,
                    });
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        for history in surveys
            .iter_mut()
            .flat_map(|survey| survey.histories.values_mut())
        {
            history.sort_by_key(|entry| entry.seconds);
        }
        Ok(())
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
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(surveys)
}
