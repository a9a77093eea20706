//! Finding the column that names each row's station.
//!
//! Where no heading names it, it shows in the time. If the stations follow one another, the time
//! starts again whenever that column changes. If they take turns, the time repeats. Either is
//! called a "break" here. The limits are hyeto's own choices.

use std::collections::HashSet;
use std::ops::ControlFlow;

use hyeto_base::{Error, message, quoted, setting};

use super::profile::{Profile, RowsAre};
use super::remarks::{counts_rows, is_bookkeeping};
use crate::duration::duration_in_cell;
use crate::labelled::Table;
use crate::options::Role;
use crate::roles::is_name_of;
use crate::rows::{Row, Rows};

/// A column `id` that runs 1, 2, 3 through more rows than this is taken to number the rows, and not
/// the stations.
const MOST_NUMBERED_STATIONS: usize = 20;
/// A clock that is set back by no more than this many seconds may only be leaving summer time.
const CLOCK_CHANGE_SECONDS: i64 = 3600;
/// Numbers below this may be sensors, versions or parts of a day as well as stations.
const LEAST_STATION_NUMBER: f64 = 100.0;
/// After each run of this many rows, the columns that cannot be the station are given up.
const ROWS_BETWEEN_REVIEWS: usize = 1000;

impl Table {
    /// Finds the column that names each row's station: one of identifiers, or else one of names.
    pub fn station_column(&self) -> Option<usize> {
        let by_identifier = match self.column(Role::Station) {
            Some(id) if self.is_row_number(id) => (0..self.labels.len()).find(|column| {
                *column != id
                    && is_name_of(&self.labels[*column].name, Role::Station)
                    && !self.findings.misnamed.contains(column)
            }),
            column => column,
        };
        by_identifier.or_else(|| self.column(Role::Name))
    }

    /// Tells whether a column called `id` only numbers or identifies the rows.
    fn is_row_number(&self, column: usize) -> bool {
        if self.labels[column].key != "id" || self.chosen(Role::Station).is_some() {
            return false;
        }
        let is_long = self.sample.len() > MOST_NUMBERED_STATIONS;
        (counts_rows(self, column) && (is_long || self.has_one_row_for_each_time()))
            || (is_long && self.identifies_rows_of_a_record(column))
    }

    /// Tells whether a column has another cell in every row of a table with many dates.
    fn identifies_rows_of_a_record(&self, column: usize) -> bool {
        let mut seen = HashSet::new();
        let has_many_dates = |other: usize| {
            self.holds_dates(other)
                && HashSet::<&str>::from_iter(self.sampled(other)).len() > MOST_NUMBERED_STATIONS
        };
        self.sample.iter().all(|cells| seen.insert(&cells[column]))
            && self.column(Role::Lat).is_none()
            && (0..self.labels.len()).any(has_many_dates)
    }

    /// Tells whether no time or year stands twice in the sampled rows.
    pub(super) fn has_one_row_for_each_time(&self) -> bool {
        let Some(column) = self.column(Role::Time).or(self.column(Role::Year)) else {
            return false;
        };
        let different: HashSet<&str> = self.sampled(column).collect();
        different.len() == self.sampled(column).count()
    }
}

/// How often the time moved in each way from one row to the next.
#[derive(Clone, Copy, Default)]
struct Moves {
    /// All moves.
    all: usize,
    /// Those to the same time.
    repeats: usize,
    /// Those to a later time.
    forward: usize,
    /// Those to a later time, by more than a change of the clock.
    far_forward: usize,
    /// Those to an earlier time, by more than a change of the clock.
    far_back: usize,
}

impl Moves {
    /// Counts a move by this many seconds.
    fn add(&mut self, seconds: i64) {
        self.all += 1;
        self.repeats += usize::from(seconds == 0);
        self.forward += usize::from(seconds > 0);
        self.far_forward += usize::from(seconds > CLOCK_CHANGE_SECONDS);
        self.far_back += usize::from(seconds < -CLOCK_CHANGE_SECONDS);
    }

    /// Counts the breaks among these moves. Those of the `whole` table tell what a break is.
    fn breaks(self, whole: Self) -> usize {
        if 4 * whole.repeats >= whole.all {
            self.repeats
        } else if 2 * whole.forward >= whole.all {
            self.far_back
        } else {
            self.far_forward
        }
    }
}

/// A column that may name the stations.
struct Candidate {
    /// The column's index.
    column: usize,
    /// Its cell in the row before.
    last_cell: Vec<u8>,
    /// How the time moved in the rows where it changed.
    changes: Moves,
}

/// Looks for the column of stations among rows that are shown to it one by one.
pub struct StationFinder {
    /// The columns that may still be the one.
    candidates: Vec<Candidate>,
    /// The time of the row before, in seconds.
    last_time: Option<i64>,
    /// How the time moved in all rows.
    moves: Moves,
}

impl StationFinder {
    /// Begins with the columns whose sampled cells could be identifiers, other than those of the time.
    pub fn new(table: &Table, time_columns: &[usize]) -> Self {
        let mut candidates = Vec::new();
        for column in 0..table.labels.len() {
            if !time_columns.contains(&column) && may_hold_identifiers(table, column) {
                candidates.push(Candidate {
                    column,
                    last_cell: Vec::new(),
                    changes: Moves::default(),
                });
            }
        }
        if !any_changes(table, &candidates) {
            candidates.clear();
        }
        Self {
            candidates,
            last_time: None,
            moves: Moves::default(),
        }
    }

    /// Tells whether any column may still be the one, so that more rows are worth reading.
    pub fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// Takes in the next row, which has this time in seconds.
    pub fn add(&mut self, row: &Row<'_>, time: i64) {
        let seconds = self.last_time.replace(time).map(|last| time - last);
        for candidate in &mut self.candidates {
            let cell = row.cell(candidate.column);
            if cell != candidate.last_cell {
                candidate.last_cell = cell.to_vec();
                seconds.inspect(|&seconds| candidate.changes.add(seconds));
            }
        }
        if let Some(seconds) = seconds {
            self.moves.add(seconds);
            if self.moves.all.is_multiple_of(ROWS_BETWEEN_REVIEWS) {
                self.give_up_restless_columns();
            }
        }
    }

    /// Gives up the columns that mostly change where the time has no break. A column of stations
    /// may do so a few times, where one record ends before the next begins.
    fn give_up_restless_columns(&mut self) {
        let whole = self.moves;
        self.candidates
            .retain(|candidate| candidate.changes.all <= 3 * candidate.changes.breaks(whole) + 3);
    }

    /// Gives the role of the station to the first column that changes at the breaks, if there is
    /// one. It is an error if that column may as well hold something else.
    pub fn finish(mut self, table: &mut Table, rows: RowsAre) -> Result<(), Error> {
        self.give_up_restless_columns();
        let breaks = self.moves.breaks(self.moves);
        // One break in a hundred may be a row that was entered twice.
        let explains_breaks = |candidate: &&Candidate| {
            breaks > 0 && 100 * candidate.changes.breaks(self.moves) >= 99 * breaks
        };
        let found = self.candidates.iter().filter(explains_breaks);
        let columns: Vec<usize> = found.map(|candidate| candidate.column).collect();
        let Some(&first) = columns.first() else {
            return Ok(());
        };
        let Some(&column) = columns
            .iter()
            .find(|&&c| surely_holds_identifiers(table, c, rows))
        else {
            return Err(may_be_stations(table, first, rows));
        };
        table.give_role(
            Role::Station,
            column,
            "changes where the time repeats or starts again",
        );
        Ok(())
    }
}

/// Tells whether any of these columns has two different cells. That is far quicker to see than the
/// breaks, since no time is read.
fn any_changes(table: &Table, candidates: &[Candidate]) -> bool {
    if candidates.is_empty() {
        return false;
    }
    let mut first_of_all: Option<Vec<Vec<u8>>> = None;
    let mut changes = false;
    let outcome = table.in_parallel(
        |rows| constant_cells(rows, candidates),
        |constant| {
            match constant {
                Some(cells) if cells.is_empty() => {}
                Some(cells) => changes |= *first_of_all.get_or_insert(cells.clone()) != cells,
                None => changes = true,
            }
            Ok(())
        },
    );
    changes || outcome.is_err()
}

/// Gives the cells that these columns have in all of some rows, or None if they change.
fn constant_cells(
    rows: &Rows<'_>,
    candidates: &[Candidate],
) -> Result<Option<Vec<Vec<u8>>>, Error> {
    let mut first_cells: Vec<Vec<u8>> = Vec::new();
    let flow = rows.visit(|row| {
        let cells = candidates
            .iter()
            .map(|candidate| row.cell(candidate.column));
        if first_cells.is_empty() {
            first_cells.extend(cells.clone().map(<[u8]>::to_vec));
        }
        let changes = cells.ne(first_cells.iter().map(Vec::as_slice));
        Ok(if changes {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    Ok(flow.is_continue().then_some(first_cells))
}

/// Tells whether a column has recurring text or whole numbers above zero in nearly every sampled row, and no
/// heading that says otherwise.
fn may_hold_identifiers(table: &Table, column: usize) -> bool {
    let label = &table.labels[column];
    let is_measurement = |cell: &str| {
        let is_digits = cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = table.numbers.read(cell.as_bytes()).is_ok();
        cell == "0" || (is_number && !is_digits && !cell.starts_with(char::is_alphabetic))
    };
    let different = || HashSet::<&str>::from_iter(table.sampled(column)).len();
    !table.sampled(column).any(is_measurement)
        && 2 * different() <= table.sample.len()
        && 10 * table.sampled(column).count() > 9 * table.sample.len()
        && !label.is_generic()
        && !label.is_weather()
        && !is_bookkeeping(table, column)
}

/// Tells whether a column's cells are neither small numbers nor durations.
fn surely_holds_identifiers(table: &Table, column: usize, rows: RowsAre) -> bool {
    let numbers = Profile::of(table, column).numbers;
    let may_be_minutes = |number: &f64| rows == RowsAre::Years && number % 5.0 == 0.0;
    let is_doubtful = |number: &f64| *number < LEAST_STATION_NUMBER || may_be_minutes(number);
    if numbers.is_empty() {
        !table
            .sampled(column)
            .all(|cell| duration_in_cell(cell).is_some())
    } else {
        !numbers.iter().all(is_doubtful)
    }
}

/// Makes the error that asks whether a column names the stations.
fn may_be_stations(table: &Table, column: usize, rows: RowsAre) -> Error {
    let heading = &table.labels[column].text;
    let cause = message!(
        "the time repeats or starts again where {heading} changes",
        heading = quoted(heading)
    );
    let station = setting("column").to(format!("station={heading}"));
    let remedy = match rows {
        RowsAre::Steps => message!(
            "If it names the stations, give {station}; otherwise keep the rows of one of its values",
            station
        ),
        RowsAre::Years => message!(
            "If it names the stations, give {station}; if it holds durations, call it duration_min \
             or duration_h",
            station
        ),
    };
    table.locate_in_header(Error::ambiguous(cause).with_remedy(remedy))
}
