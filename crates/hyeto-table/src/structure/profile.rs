//! The "profile" of a table: what each column holds in a typical row of data.
//!
//! Typical rows are taken from the longest run of rows with values, so that titles, a small table
//! of metadata and notes below do not count. The limits are hyeto's own choice.

use std::collections::HashSet;

use crate::dialect::TextRow;
use crate::kind::{Kind, is_value};
use crate::time::month_number;

/// A run of this many rows with values is surely the table, and the search ends there.
const SURE_RUN: usize = 200;
/// A column is "full" if at least this share of the typical rows fill it.
const FULL_SHARE: f64 = 0.9;
/// A key column has a value in more than this share of the rows. A date that is merged over two
/// stations fills half of them.
const KEY_SHARE: f64 = 0.6;
/// A row with a name and one value may be metadata, as `Latitude,44.9` is. It counts this much
/// toward the length of its run.
const WEIGHT_OF_NAMED_VALUE: f64 = 0.05;
/// A column of words holds months if it names this many different ones. Fewer could be stations
/// such as Marble and Decatur.
const LEAST_MONTHS: usize = 4;

/// What one column holds in the typical rows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ColumnProfile {
    /// The commonest kind among its filled cells. Names of months count as numbers.
    pub kind: Kind,
    /// The share of the rows that fill it.
    pub filled_share: f64,
    /// The share of the rows that have a cell of that kind.
    kind_share: f64,
    /// Whether it holds the names of months.
    has_month_names: bool,
}

impl ColumnProfile {
    /// Describes some cells of a column.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let kinds: Vec<Kind> = cells.clone().map(Kind::of).collect();
        let count = |kind: Kind| kinds.iter().filter(|&&other| other == kind).count();
        let share = |kind: Kind| count(kind) as f64 / kinds.len().max(1) as f64;
        let filled_kinds = [
            Kind::Text,
            Kind::Clock,
            Kind::Year,
            Kind::Date,
            Kind::Number,
        ];
        let present = filled_kinds.into_iter().filter(|&kind| count(kind) > 0);
        let kind = present.max_by_key(|&kind| count(kind));
        let kind = kind.unwrap_or(Kind::Empty);
        let has_month_names = kind == Kind::Text && names_months(cells);
        Self {
            kind: if has_month_names { Kind::Number } else { kind },
            filled_share: 1.0 - share(Kind::Empty),
            kind_share: share(kind),
            has_month_names,
        }
    }

    /// Tells whether nearly all rows fill the column.
    pub fn is_full(&self) -> bool {
        self.filled_share >= FULL_SHARE
    }
}

/// Tells whether most filled cells are names of months, and several months occur.
fn names_months<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let different: HashSet<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    if different.len() < LEAST_MONTHS {
        return false;
    }
    let months = different.iter().filter_map(|cell| month_number(cell));
    let months: HashSet<i8> = months.collect();
    months.len() >= LEAST_MONTHS && 2 * months.len() > different.len()
}

/// The "key column", by which a row of data is recognised: the first column of dates or years, or
/// else the first of numbers.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    /// The column, counted from 0.
    pub column: usize,
    /// What it holds.
    pub kind: Kind,
    /// Whether it holds the names of months.
    has_month_names: bool,
}

impl Key {
    /// The key of a table that nothing is known of: any value in the first column.
    pub(crate) const FIRST_COLUMN: Self = Self {
        column: 0,
        kind: Kind::Number,
        has_month_names: false,
    };

    /// Tells whether a cell is what a row of data has in the key column.
    pub fn fits(&self, cell: &str) -> bool {
        if self.kind.is_date_or_year() {
            Kind::of(cell) == self.kind
        } else {
            is_value(cell) || (self.has_month_names && month_number(cell).is_some())
        }
    }
}

/// What the rows of data of a table look like.
pub(crate) struct Profile {
    /// Each column, up to the last that a typical row fills.
    pub columns: Vec<ColumnProfile>,
    /// The key column.
    pub key: Key,
    /// Whether each typical row has a time of day in its key cell.
    has_clock_in_key: bool,
}

impl Profile {
    /// Learns what the rows of data look like. None if there are no numbers or dates.
    pub fn of(rows: &[TextRow]) -> Option<Self> {
        let typical = typical_rows(longest_run(rows));
        let width = typical.iter().map(TextRow::filled_width).max()?;
        let profile_of = |column| ColumnProfile::of(typical.iter().map(|row| row.cell(column)));
        let columns: Vec<ColumnProfile> = (0..width).map(profile_of).collect();
        let column = key_column(&columns).unwrap_or(0);
        let key = Key {
            column,
            kind: columns.get(column)?.kind,
            has_month_names: columns[column].has_month_names,
        };
        let has_clock_in_key = typical.iter().all(|row| row.cell(column).contains(':'));
        Some(Self {
            columns,
            key,
            has_clock_in_key,
        })
    }

    /// Tells whether a row is data: it is no comment, its key cell fits, and it has no plain number
    /// or date where most rows have another kind of time.
    pub fn is_data(&self, row: &TextRow) -> bool {
        let contradicts = |(profile, cell): (&ColumnProfile, &String)| {
            let holds_times = matches!(profile.kind, Kind::Date | Kind::Clock);
            holds_times
                && profile.kind_share == 1.0
                && is_value(cell)
                && Kind::of(cell) != profile.kind
        };
        let mut later_cells = self
            .columns
            .iter()
            .zip(&row.cells)
            .skip(self.key.column + 1);
        !row.is_comment()
            && self.key.fits(row.cell(self.key.column))
            && !later_cells.any(contradicts)
    }

    /// Tells whether a row is data beyond doubt: it also has a value wherever most rows have one,
    /// and a time of day if they do.
    pub fn is_surely_data(&self, row: &TextRow) -> bool {
        let agrees = |(column, profile): (usize, &ColumnProfile)| {
            let needs_value = profile.is_full() && profile.kind.is_value();
            !needs_value || profile.has_month_names || is_value(row.cell(column))
        };
        self.is_data(row) && !self.lacks_clock(row) && self.columns.iter().enumerate().all(agrees)
    }

    /// Tells whether a row's key cell has no time of day, though those of the typical rows do.
    pub fn lacks_clock(&self, row: &TextRow) -> bool {
        self.has_clock_in_key && !row.cell(self.key.column).contains(':')
    }

    /// Lists the columns that hold anything, apart from the key column.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> + Clone {
        let is_other =
            |&column: &usize| column != self.key.column && self.columns[column].kind != Kind::Empty;
        (0..self.columns.len()).filter(is_other)
    }
}

/// Finds the longest run of rows that have values and are not comments.
fn longest_run(rows: &[TextRow]) -> &[TextRow] {
    let mut best: &[TextRow] = &[];
    let mut best_weight = 0.0;
    let mut start = 0;
    let mut weight = 0.0;
    for (index, row) in rows.iter().enumerate() {
        let row_weight = weight_of(row);
        if row_weight == 0.0 {
            start = index + 1;
            weight = 0.0;
            continue;
        }
        weight += row_weight;
        if weight >= best_weight {
            best = &rows[start..=index];
            best_weight = weight;
        }
        if best.len() >= SURE_RUN && weight >= best_weight {
            break;
        }
    }
    best
}

/// Chooses the typical rows of a run.
///
/// If a good part of the rows begin with a value, those at either end that begin with a word are
/// left out as metadata or sums. So is the earlier half, which may have titles and a header with
/// numbers in them.
fn typical_rows(run: &[TextRow]) -> &[TextRow] {
    let first = run.iter().position(begins_with_value).unwrap_or(0);
    let end = run
        .iter()
        .rposition(begins_with_value)
        .map_or(0, |last| last + 1);
    let is_good_part = end - first > 1 && 3 * (end - first) >= run.len();
    let rows = if is_good_part { &run[first..end] } else { run };
    &rows[rows.len() / 2..]
}

/// Tells whether the first filled cell of a row is a number or a time.
fn begins_with_value(row: &TextRow) -> bool {
    let first = row.cells.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|cell| is_value(cell))
}

/// Tells how much a row counts toward the length of a run of data. Zero if it cannot be data.
fn weight_of(row: &TextRow) -> f64 {
    if row.is_comment() {
        return 0.0;
    }
    if begins_with_value(row) {
        return 1.0;
    }
    match row
        .cells
        .iter()
        .filter(|cell| is_value(cell))
        .take(2)
        .count()
    {
        0 => 0.0,
        1 => WEIGHT_OF_NAMED_VALUE,
        _ => 1.0,
    }
}

/// Chooses the key column. None if no column holds mostly values.
fn key_column(columns: &[ColumnProfile]) -> Option<usize> {
    let first = |test: fn(&ColumnProfile) -> bool| {
        let mut profiles = columns.iter();
        profiles.position(|profile| profile.kind.is_value() && test(profile))
    };
    first(|profile| profile.kind.is_date_or_year() && profile.kind_share >= FULL_SHARE)
        .or_else(|| first(|profile| profile.kind_share > KEY_SHARE))
        .or_else(|| first(|_| true))
}
