//! Finding the header: the row that best explains the rows of data below it.
//!
//! A file may have "titles" above its header, such as `Station: Oasis`. Under the header it may
//! have "captions", which are rows that describe each column, such as its unit or `lat,45.1,45.3`.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::profile::Profile;
use crate::dialect::TextRow;
use crate::kind::{Kind, is_value, resembles_value};
use crate::time::month_number;
use crate::words::{key_of, words};

/// Metadata may look like data. A row with a usual name may be the header although this many rows
/// above it look so. The limit is hyeto's own choice.
const MOST_DATA_ABOVE: usize = 5;
/// A station's history, such as its heights by date, may have this many rows. The limit is hyeto's
/// own choice.
const MOST_ROWS_OF_HISTORY: usize = 30;
/// A larger whole number over a column is a station's, since no day has had so much rain.
const LARGEST_MEASUREMENT: u16 = 2000;

/// What the caller knows about its kind of table, which helps to distinguish the header from the
/// rows around it.
#[derive(Clone, Copy)]
pub struct HeaderHints {
    /// Tells whether a cell is a usual name for a column that comes before the values.
    pub is_usual_name: fn(&str) -> bool,
    /// Tells whether a cell gives a unit or a format.
    pub is_unit: fn(&str) -> bool,
    /// Tells whether a cell may be the first of a caption, as `lat` is in `lat,45.1,45.3`.
    pub is_caption_name: fn(&str) -> bool,
    /// Tells whether a cell names a column whose numbers may hold for a group of rows, as a month
    /// does.
    pub is_group_name: fn(&str) -> bool,
    /// Tells whether a name is too vague to tell what a column holds, as "total" is.
    pub is_vague_name: fn(&str) -> bool,
}

/// How good a header a row would make. The fields are compared in order, and among equals the last
/// row wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderScore {
    /// Whether it names most of the columns, has a usual name, and the next values are data.
    is_convincing: bool,
    /// How many of the columns of data it names, apart from the key column.
    named_columns: usize,
    /// Whether it has a usual name over a column of values.
    has_usual_name: bool,
    /// How many rows above it are data. Fewer is better.
    data_above: Reverse<usize>,
    /// Whether none of its cells is a number or a date.
    has_only_words: bool,
    /// Whether the next row with values is data, and not metadata.
    is_above_data: bool,
    /// Whether it ends where the data end, which a sentence with commas seldom does.
    has_same_width: bool,
    /// How many different names it has. A row of units or formats repeats itself.
    different_names: usize,
    /// Whether it is no comment.
    is_plain: bool,
}

/// The first rows of a table, with what its rows of data look like.
pub(crate) struct HeaderSearch<'a> {
    /// The rows that are not blank.
    pub rows: &'a [TextRow],
    /// What the rows of data look like.
    pub profile: &'a Profile,
    /// What the caller knows.
    pub hints: &'a HeaderHints,
}

impl HeaderSearch<'_> {
    /// Finds the index of the header. None if the table has none.
    pub fn header_index(&self) -> Option<usize> {
        let last_data = self
            .rows
            .iter()
            .rposition(|row| self.profile.is_data(row))?;
        let mut scored = Vec::new();
        let mut data_above = 0;
        let mut sure_data_above = 0;
        let mut has_met_usual_name = false;
        for (index, row) in self.rows[..last_data].iter().enumerate() {
            if self.profile.is_data(row) {
                data_above += 1;
                sure_data_above += usize::from(self.profile.is_surely_data(row));
            } else if self.may_be_header(row) {
                let score = self.score(index, data_above);
                // Under rows of data, a row of words is a remark or the header again.
                if sure_data_above == 0 || (score.has_usual_name && !has_met_usual_name) {
                    has_met_usual_name |= score.is_convincing;
                    scored.push((score, index));
                }
            }
            if sure_data_above > MOST_DATA_ABOVE {
                break;
            }
        }
        let (_, index) = scored.into_iter().max()?;
        Some(index)
    }

    /// Finds the index of the first row under a header and its captions.
    ///
    /// A row that may be mistyped data is never a caption, and neither is a lone remark just above
    /// the data. Both are left to the reader of the rows, which tells the user of them.
    pub fn data_index(&self, header_index: usize) -> usize {
        let mut data_index = header_index + 1;
        for (index, row) in self.rows.iter().enumerate().skip(header_index + 1) {
            let has_only_words = !has_values(row) && !self.may_be_data(row);
            let is_named = self.is_caption(row) || (self.hints.is_group_name)(row.cell(0));
            if self.profile.is_data(row) || !(has_only_words || is_named) {
                break;
            }
            let is_remark = row.count_filled() == 1 && !row.cell(0).is_empty();
            if !is_remark || self.is_units(row) || self.has_usual_name(row) {
                data_index = index + 1;
            }
        }
        data_index
    }

    /// Tells whether the best row for a header is rather the last of the titles. It has no usual
    /// name, and it is a comment over several columns, or a field such as `Unit:,mm` apart from the
    /// data.
    pub fn is_doubtful(&self, header_index: usize) -> bool {
        let row = &self.rows[header_index];
        let next = self.rows.get(header_index + 1);
        let is_over_data = next.is_some_and(|next| self.profile.is_surely_data(next));
        let is_field = (row.cell(0).ends_with(':') && !is_over_data) || row.cell(0).contains(": ");
        let is_comment = row.is_comment() && self.profile.columns.len() > 2;
        (is_field || is_comment) && !self.has_usual_name(row)
    }

    /// Tells whether the best row for a header is a title that its commas or blanks have cut into
    /// `names`. It has no usual name, and either too many names for the data or several too few.
    pub fn is_sentence(&self, header_index: usize, names: &[String]) -> bool {
        let row = &self.rows[header_index];
        let data = self.rows.iter().filter(|row| self.profile.is_data(row));
        let widest = data.map(|row| row.cells.len()).max().unwrap_or(0);
        let has_too_many = row.filled_width() > widest && row.count_filled() == row.filled_width();
        let beyond = self.profile.columns.iter().skip(names.len());
        let unnamed = beyond.filter(|column| column.is_full()).count();
        // One column more than the names may come from a decimal comma in the values.
        let ends_with_values = names
            .last()
            .is_some_and(|last| (self.hints.is_vague_name)(last));
        let has_too_few = unnamed > usize::from(ends_with_values);
        let has_known_name = |cell: &String| (self.hints.is_group_name)(cell);
        (has_too_many || has_too_few)
            && !self.has_usual_name(row)
            && !row.cells.iter().any(has_known_name)
    }

    /// Tells whether the best row for a header may as well be data that lacks its date, as `,200`
    /// and `first Jan,200` may. Several different numbers are rather those of stations, and a lone
    /// 0 is what pandas calls a column without a name.
    pub fn may_lack_its_date(&self, header_index: usize) -> bool {
        let row = &self.rows[header_index];
        let key_cell = row.cell(self.profile.key.column);
        let key_words = words(key_cell);
        let has_month = key_words.iter().any(|word| month_number(word).is_some());
        let cells = Vec::from_iter(self.profile.other_columns().map(|column| row.cell(column)));
        let may_be_measured = |cell: &&str| {
            let is_padded = cell.len() > 1 && cell.starts_with('0');
            !is_padded && cell.parse().is_ok_and(|n: u16| n < LARGEST_MEASUREMENT)
        };
        let has_repeats = HashSet::<&&str>::from_iter(&cells).len() < cells.len();
        let is_lone_depth = cells.len() == 1 && (has_month || cells[0] != "0");
        self.profile.key.kind.is_date_or_year()
            && (key_cell.is_empty() || has_month)
            && cells.iter().all(may_be_measured)
            && (is_lone_depth || has_repeats)
    }

    /// Finds the index of the first row of data in a table without a header. A few rows that only
    /// resemble data, and are followed by words, are metadata.
    pub fn first_data_index(&self) -> Option<usize> {
        let first_like_data = self.rows.iter().position(|row| self.may_be_data(row))?;
        let is_sure = |row: &TextRow| self.profile.is_surely_data(row);
        let above = &self.rows[..self.rows.iter().position(is_sure).unwrap_or(0)];
        let like_data = above.iter().filter(|row| self.may_be_data(row)).count();
        // A measurement without a date is left for the reader of the rows to refuse.
        let is_title = |row: &TextRow| {
            let is_field = row.is_comment() || row.cell(0).contains(':');
            // A far shorter row of numbers, such as the station's position, is no measurement.
            let is_short = row.count_filled() + 2 < self.profile.columns.len();
            let lacks_time = !self.profile.is_data(row);
            (is_short && lacks_time) || (!self.may_be_data(row) && (is_field || !has_fraction(row)))
        };
        // A line such as `Values:` may part dated metadata from data that have times of day.
        let is_announced = above.last().is_some_and(|row| row.cell(0).ends_with(':'));
        let mut dated = above.iter().filter(|row| self.may_be_data(row));
        let is_history = is_announced && dated.all(|row| self.profile.lacks_clock(row));
        let most_above = if is_history {
            MOST_ROWS_OF_HISTORY
        } else {
            MOST_DATA_ABOVE
        };
        match above.iter().rposition(is_title) {
            Some(last_title) if like_data <= most_above => Some(last_title + 1),
            None if !above.is_empty() => Some(0),
            _ => Some(first_like_data),
        }
    }

    /// Finds a usual name for the key column on a row of its own, as pandas writes it under a
    /// header of two rows.
    pub fn key_name_among<'r>(&self, captions: &'r [TextRow]) -> Option<&'r str> {
        let lone_cells = captions.iter().filter(|row| row.count_filled() == 1);
        let mut names = lone_cells.map(|row| row.cell(self.profile.key.column));
        names.find(|name| (self.hints.is_usual_name)(name))
    }

    /// Tells whether a row is data, or would be but for a mistake in its date or year.
    pub fn may_be_data(&self, row: &TextRow) -> bool {
        let key = self.profile.key;
        let cell = row.cell(key.column);
        let is_mistyped = key.kind.is_date_or_year()
            && resembles_value(cell)
            && (is_value(cell) || has_values(row));
        self.profile.is_data(row) || (is_mistyped && !row.is_comment())
    }

    /// Tells whether a row says that it gives units, or holds nothing but units.
    pub fn is_units(&self, row: &TextRow) -> bool {
        let is_unit_or_empty = |cell: &String| cell.is_empty() || (self.hints.is_unit)(cell);
        says_units(row.cell(self.profile.key.column)) || row.cells.iter().all(is_unit_or_empty)
    }

    /// Tells whether a row could be the header, because it is not data, units, a caption or a
    /// title.
    fn may_be_header(&self, row: &TextRow) -> bool {
        // Several stations may be numbered 1.1, 1.2 and so on, but one alone is not.
        let is_measurement = self.profile.columns.len() <= 2 && has_fraction(row);
        let has_no_names = (self.is_units(row) || is_measurement) && !self.has_usual_name(row);
        !(self.may_be_data(row) || has_no_names || self.is_caption(row) || self.is_title(row))
    }

    /// Judges how good a header a row would make.
    fn score(&self, index: usize, data_above: usize) -> HeaderScore {
        let row = &self.rows[index];
        let named_columns = self.count_named_columns(row);
        let has_usual_name = self.has_usual_name(row);
        let is_above_data = self.is_above_data(index);
        let full_columns = self.profile.columns.iter().filter(|one| one.is_full());
        let names: HashSet<&String> = row.cells.iter().filter(|cell| !cell.is_empty()).collect();
        HeaderScore {
            is_convincing: has_usual_name
                && named_columns + 1 >= full_columns.count()
                && is_above_data,
            is_above_data,
            named_columns,
            has_usual_name,
            data_above: Reverse(data_above),
            has_same_width: row.filled_width() == self.profile.columns.len(),
            has_only_words: !has_values(row),
            different_names: names.len().min(self.profile.columns.len()),
            is_plain: !row.is_comment(),
        }
    }

    /// Tells whether the first row with values under a row is data or a caption.
    fn is_above_data(&self, index: usize) -> bool {
        let mut below = self.rows[index + 1..].iter();
        let next = below.find(|row| has_values(row) && !row.is_comment());
        next.is_some_and(|row| self.profile.is_data(row) || self.is_caption(row))
    }

    /// Counts the columns of data that a row names, apart from the key column.
    fn count_named_columns(&self, row: &TextRow) -> usize {
        let columns = self.profile.other_columns();
        columns.filter(|&at| !row.cell(at).is_empty()).count()
    }

    /// Tells whether a row has a usual name over a column of values.
    pub fn has_usual_name(&self, row: &TextRow) -> bool {
        let mut columns = self.profile.columns.iter().zip(&row.cells);
        columns.any(|(column, cell)| column.kind.is_value() && (self.hints.is_usual_name)(cell))
    }

    /// Tells whether a row gives a number about each column, as `lat,45.1,45.3` does. A header
    /// such as `station,year,1,2,3` differs from it by its usual name.
    fn is_caption(&self, row: &TextRow) -> bool {
        (self.hints.is_caption_name)(row.cell(0))
            && has_values(row)
            && !row.cells[1..]
                .iter()
                .any(|cell| (self.hints.is_usual_name)(cell))
    }

    /// Tells whether a row is a title: it has no usual name, begins in the first column, and names
    /// fewer than half of the full columns beside the key column.
    fn is_title(&self, row: &TextRow) -> bool {
        let others = self.profile.other_columns();
        let full_columns = others.filter(|&at| self.profile.columns[at].is_full());
        let is_short = 2 * self.count_named_columns(row) < full_columns.count();
        is_short && !row.cell(0).is_empty() && !self.has_usual_name(row)
    }
}

/// Tells whether a cell is the word "unit" or "units".
pub fn says_units(cell: &str) -> bool {
    matches!(key_of(cell).as_str(), "unit" | "units")
}

/// Tells whether any cell of a row is a number or a date.
pub(crate) fn has_values(row: &TextRow) -> bool {
    row.cells.iter().any(|cell| is_value(cell))
}

/// Tells whether any cell of a row is a number with decimals.
fn has_fraction(row: &TextRow) -> bool {
    let is_fraction = |cell: &String| cell.contains(['.', ',']) && Kind::of(cell) == Kind::Number;
    row.cells.iter().any(is_fraction)
}
