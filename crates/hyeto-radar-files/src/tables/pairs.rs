//! Reading the pairs on which estimators are trained: radar moments, each with a gauge's rain.
//!
//! The "moments" are the quantities that a radar measures: here Zh, Zdr and Kdp. A "group" is a set
//! of rows, such as those of one storm, that stay together when the rows are split for training and
//! testing.

use std::collections::HashMap;
use std::ops::ControlFlow;

use hyeto_base::{Error, Notices, Source, message, quoted, setting};
use hyeto_gauge_files::stamps::StampColumns;
use hyeto_radar::study::Record;
use hyeto_radar::{Band, Moment};
use hyeto_rain_table::{ReadOptions, Role, Row, Rows, StampStyle, Table, TimeParser};

use super::columns::{MomentColumns, open_table};
use super::rain_column::RainColumn;

/// A table with more rows than this is refused, because all are kept in memory.
const MOST_ROWS: usize = 20_000_000;
/// This many cells are examined to decide whether a column of times only counts the rows.
const SAMPLED_TIMES: usize = 50;

/// The columns that are read from a table of pairs.
struct PairColumns {
    /// Zh, Zdr and Kdp.
    moments: MomentColumns,
    /// The gauge's rain.
    rain: RainColumn,
    /// The column whose equal values stay together, if the user names one.
    group: Option<usize>,
    /// The times, if there is no group and the table has any.
    times: Option<TimeColumns>,
}

/// The columns that together give a row's time.
struct TimeColumns {
    /// The reader that combines these columns into one date and time.
    stamps: StampColumns,
    /// How the times are written.
    style: StampStyle,
    /// The index of each.
    indices: Vec<usize>,
}

/// A row that has been read, but whose group has no number yet.
struct ParsedRow {
    /// The row's values.
    record: Record,
    /// The row's cell in the column of groups.
    group_name: Option<Vec<u8>>,
}

/// Reads every row of a table of pairs, usable or not. `group` names the column whose equal values
/// stay together when the rows are split for training and testing.
///
/// It refuses moments in other units, and rain that is far from what they imply at this band.
pub fn read_pairs(
    source: &Source,
    options: &ReadOptions,
    group: Option<&str>,
    band: Option<Band>,
    notices: &mut Notices,
) -> Result<Vec<Record>, Error> {
    let table = open_table(source, options)?;
    let columns = PairColumns::find(&table, group)?;
    let mut records = Vec::new();
    // Groups are numbered in the order in which they first appear.
    let mut group_numbers = HashMap::new();
    let keep_chunk = |chunk: Vec<ParsedRow>| {
        for mut row in chunk {
            if let Some(name) = row.group_name {
                let next_number = group_numbers.len();
                row.record.group = Some(*group_numbers.entry(name).or_insert(next_number));
            }
            records.push(row.record);
        }
        if records.len() > MOST_ROWS {
            let error = Error::too_large(message!("has over {most} rows", most = MOST_ROWS));
            return Err(table.locate(error.with_remedy("Train on a part of it")));
        }
        Ok(())
    };
    table.in_parallel(|rows| columns.read_chunk(rows), keep_chunk)?;
    let observations = records.iter().map(|record| record.radar);
    columns.moments.require_usual_units(&table, observations)?;
    columns.rain.check_unit(&table, &records, band, notices)?;
    Ok(records)
}

impl PairColumns {
    /// Finds the columns. All three moments and the rain must be there.
    fn find(table: &Table, group_name: Option<&str>) -> Result<Self, Error> {
        let mut columns = Self {
            moments: MomentColumns::find(table, &Moment::ALL)?,
            rain: RainColumn::find(table)?,
            group: None,
            times: None,
        };
        match group_name {
            Some(name) => columns.group = Some(find_group(table, name)?),
            None => columns.times = TimeColumns::find(table)?,
        }
        Ok(columns)
    }

    /// Reads one chunk of the table's rows.
    fn read_chunk(&self, rows: &Rows<'_>) -> Result<Vec<ParsedRow>, Error> {
        let style = self.times.as_ref().map(|times| times.style);
        let mut parser = TimeParser::with_style(style.unwrap_or_default());
        let mut chunk = Vec::new();
        // The result only says whether the visit was stopped early, and this one never is.
        let _ = rows.visit(|row| {
            chunk.push(self.read_row(row, &mut parser)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(chunk)
    }

    /// Reads one row.
    #[inline]
    fn read_row(&self, row: &Row<'_>, parser: &mut TimeParser) -> Result<ParsedRow, Error> {
        let seconds = match &self.times {
            Some(times) => times.read(row, parser)?,
            None => None,
        };
        let record = Record {
            radar: self.moments.read(row)?,
            rain_mm_h: self.rain.read(row)?,
            seconds,
            group: None,
        };
        let group_name = self.group.map(|column| row.cell(column).to_vec());
        Ok(ParsedRow { record, group_name })
    }
}

impl TimeColumns {
    /// Finds the columns of time, if the table has any. A column that only counts 1, 2, 3 is
    /// ignored, because it does not show the pauses between storms. The order of the rows is then
    /// used instead.
    fn find(table: &Table) -> Result<Option<Self>, Error> {
        if time_is_a_count(table) {
            return Ok(None);
        }
        let Some(stamps) = StampColumns::find(table)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            style: stamps.style(table)?,
            indices: stamps.columns(table),
            stamps,
        }))
    }

    /// Reads a row's time in seconds from 1970. Gives None if any of its cells is empty.
    #[inline]
    fn read(&self, row: &Row<'_>, parser: &mut TimeParser) -> Result<Option<i64>, Error> {
        if self
            .indices
            .iter()
            .any(|&column| row.cell(column).is_empty())
        {
            return Ok(None);
        }
        let instant = self.stamps.read(row, parser)?;
        Ok(instant.map(|instant| instant.absolute()))
    }
}

/// Tells whether the table's column of time holds numbers that are no dates, such as 1, 2 and 3.
fn time_is_a_count(table: &Table) -> bool {
    let Some(column) = table.column(Role::Time) else {
        return false;
    };
    table.sampled(column).take(SAMPLED_TIMES).all(|cell| {
        cell.parse::<f64>().is_ok() && TimeParser::new(None).parse(cell.as_bytes()).is_err()
    })
}

/// Finds the column of this name, in any case of letters, which the setting `group` gives.
fn find_group(table: &Table, name: &str) -> Result<usize, Error> {
    let wanted = name.trim().to_lowercase();
    let mut labels = table.labels.iter();
    if let Some(column) = labels.position(|label| label.text.to_lowercase() == wanted) {
        return Ok(column);
    }
    let cause = message!(
        "no column is called {name}, as {group} says",
        name = quoted(name),
        group = setting("group")
    );
    let names = table.names(0..table.labels.len());
    let error = Error::invalid(cause).with_remedy(message!("The columns are {names}", names));
    Err(table.locate_in_header(error))
}
