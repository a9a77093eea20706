//! Reading samples from a table. A "sample" is a set of values to which one distribution is fitted.
//!
//! Each column of numbers is a sample. If the table mixes stations or durations, its rows are first
//! divided into "groups", and each group has its own sample in each column.

mod division;

use std::collections::HashMap;
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error, NoticeKind, Notices, Source, counted, message, setting};
use hyeto_table::writing::unguarded;

use division::Division;
use hyeto_rain_table::{Cell, Dashes, Marks, ReadOptions, Role, Row, Table};

/// The keys of the columns in a table of maxima that describe a year, and are no samples.
const DESCRIBING_KEYS: [&str; 6] = [
    "status",
    "stepmin",
    "coverage",
    "donor",
    "stormshare",
    "season",
];

/// The values of one column, or of one station and duration in it.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedSample {
    /// The column's name or, in a table of several stations, the station's.
    pub name: String,
    /// The duration, in a table with a column of durations.
    pub duration: Option<Duration>,
    /// The values as they stand, in any unit.
    pub values: Vec<f64>,
}

/// Reads each numeric column except the year, or only the column that the user named as the value.
/// Stations and durations are kept apart, and years that are marked as incomplete or infilled are
/// left out.
pub fn read_samples(
    source: &Source,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<NamedSample>, Error> {
    let table = Table::open(source, options, |_| true)?;
    table.require_chosen(&[Role::Value, Role::Year, Role::Station, Role::Duration])?;
    let columns = SampleColumns::find(&table, notices)?;
    let groups = columns.read_groups(&table, notices)?;

    let mut samples = Vec::new();
    let mut marks = Marks::default();
    for group in groups {
        for (&column, cells) in columns.values.iter().zip(group.cells) {
            let mut name_parts = group.key.names.clone();
            if name_parts.is_empty() || columns.values.len() > 1 {
                name_parts.push(table.labels[column].text.clone());
            }
            samples.push(NamedSample {
                name: name_parts.join(" "),
                duration: group.key.duration,
                values: values_of(cells, &options.missing, &mut marks),
            });
        }
    }
    marks.report(source, notices);
    Ok(samples)
}

/// What the rows of one group have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct GroupKey {
    /// The cell in each column that names a sample.
    names: Vec<String>,
    /// The duration, if the rows are divided by it.
    duration: Option<Duration>,
}

/// The rows of one station and duration.
struct Group {
    /// What they have in common.
    key: GroupKey,
    /// Their cells in each column of values.
    cells: Vec<Vec<Cell>>,
}

/// What each column of a table is used for.
struct SampleColumns {
    /// The columns of values to fit.
    values: Vec<usize>,
    /// The column of years or times.
    time_column: Option<usize>,
    /// The column that says whether a year is incomplete or infilled.
    status: Option<usize>,
    /// The columns that divide the rows into groups.
    division: Division,
}

impl SampleColumns {
    /// Decides what each column is used for. It tells the user which columns are left out, and by
    /// which the rows are divided.
    fn find(table: &Table, notices: &mut Notices) -> Result<Self, Error> {
        let time_column = table.column(Role::Year).or(table.column(Role::Time));
        let division = Division::of(table, time_column, notices)?;
        let values = match table.chosen(Role::Value) {
            Some(chosen) => vec![chosen],
            None => numeric_columns(table, time_column, &division, notices)?,
        };
        if !division.name_columns.is_empty() {
            let names = table.names(division.name_columns.iter().copied());
            let statement = message!("The rows were fitted apart by {names}", names);
            notices.note(NoticeKind::Assumed, statement);
        }
        Ok(Self {
            values,
            time_column,
            status: table.named(&["status"]),
            division,
        })
    }

    /// Reads the rows into groups, in the order in which each group first appears.
    fn read_groups(&self, table: &Table, notices: &mut Notices) -> Result<Vec<Group>, Error> {
        let mut groups: Vec<Group> = Vec::new();
        let mut index_of_key = HashMap::new();
        let mut unobserved_rows = 0;
        table.each_row(|row| {
            if self.is_remark(row) {
                return Ok(ControlFlow::Continue(()));
            }
            if self.is_unobserved(row) {
                unobserved_rows += 1;
                return Ok(ControlFlow::Continue(()));
            }
            let key = self.group_key_of(row)?;
            // A key that is new gets the next free index, and its group is then added.
            let index = *index_of_key.entry(key.clone()).or_insert(groups.len());
            if index == groups.len() {
                let cells = vec![Vec::new(); self.values.len()];
                groups.push(Group { key, cells });
            }
            for (&column, cells) in self.values.iter().zip(&mut groups[index].cells) {
                cells.push(row.value(column)?);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if unobserved_rows > 0 {
            let rows = counted(unobserved_rows, "row");
            let statement = message!("Left out as incomplete or infilled: {rows}", rows);
            notices.note(NoticeKind::LeftOut, statement);
        }
        Ok(groups)
    }

    /// Tells whether a row has a remark or a sum in place of its year.
    fn is_remark(&self, row: &Row<'_>) -> bool {
        let Some(time_column) = self.time_column else {
            return false;
        };
        let has_year = matches!(row.number(time_column), Ok(Some(_)));
        !has_year && row.is_remark(time_column)
    }

    /// Tells whether a row is marked as incomplete or infilled.
    fn is_unobserved(&self, row: &Row<'_>) -> bool {
        let Some(status) = self.status else {
            return false;
        };
        let status = row.text(status).to_lowercase();
        status == "incomplete" || status == "infilled"
    }

    /// Reads which group a row belongs to.
    fn group_key_of(&self, row: &Row<'_>) -> Result<GroupKey, Error> {
        let mut names = Vec::new();
        for &column in &self.division.name_columns {
            let name = row.text(column);
            if name.is_empty() {
                let error =
                    Error::invalid("the cell is empty").with_remedy("Fill it in on every row");
                return Err(row.locate_in(column, error));
            }
            names.push(unguarded(&name).to_owned());
        }
        let duration = match self.division.duration {
            Some(column) => Some(row.written_duration(column)?.duration),
            None => None,
        };
        Ok(GroupKey { names, duration })
    }
}

/// Lists the named columns of numbers that have no other use, and tells the user of the rest.
fn numeric_columns(
    table: &Table,
    time_column: Option<usize>,
    division: &Division,
    notices: &mut Notices,
) -> Result<Vec<usize>, Error> {
    let describing = DESCRIBING_KEYS.map(|key| table.named(&[key]));
    let mut numeric = Vec::new();
    let mut others = Vec::new();
    for (column, label) in table.labels.iter().enumerate() {
        if Some(column) == time_column
            || describing.contains(&Some(column))
            || division.uses(column)
        {
            continue;
        }
        if table.is_numeric(column) && !label.text.is_empty() {
            numeric.push(column);
        } else {
            others.push(column);
        }
    }
    if numeric.is_empty() {
        let column = setting("column").to("value=NAME");
        let error = Error::invalid("no column holds numbers to fit")
            .with_remedy(message!("Name one with {column}", column));
        return Err(table.locate_in_header(error));
    }
    if !others.is_empty() {
        let names = table.names(others);
        let statement = message!("Columns that were not fitted: {names}", names);
        notices.note(NoticeKind::LeftOut, statement);
    }
    Ok(numeric)
}

/// Gives the values among a sample's cells, and counts its codes for "missing" and its other marks
/// in `marks`.
///
/// Among flows or other large values, 999 may be a true value. So a positive code is kept as a
/// value if it is under twice the largest number, unless the user declared it as a code. The factor
/// of two is hyeto's own choice.
fn values_of(cells: Vec<Cell>, declared_codes: &[f64], marks: &mut Marks) -> Vec<f64> {
    let mut largest = 0.0;
    for cell in &cells {
        if let Cell::Number(number) = cell {
            largest = number.max(largest);
        }
    }
    let is_value =
        |code: f64| code > 0.0 && code < 2.0 * largest && !declared_codes.contains(&code);
    let value_of = |cell| match cell {
        Cell::Code(code) if is_value(code) => Some(code),
        other => marks.read(other, Dashes::Missing),
    };
    cells.into_iter().filter_map(value_of).collect()
}
