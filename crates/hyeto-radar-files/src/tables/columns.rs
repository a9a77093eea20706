//! Finding Zh, Zdr and Kdp among the columns of a table.
//!
//! These are the radar's "moments", the quantities that it measures: reflectivity, differential
//! reflectivity and specific differential phase. Zh and Zdr must be in decibels. A value that has
//! not been converted to decibels is called "linear".

use std::ops::ControlFlow;

use hyeto_base::{Error, Source, message, quoted, setting};
use hyeto_radar::{Moment, Observation, WrongUnit};
use hyeto_rain_table::{ReadOptions, Role, Row, Table, words};

/// A heading with one of these words is of a linear value, as in `Z (mm6 m-3)`.
const LINEAR_WORDS: [&str; 3] = ["mm6", "linear", "lin"];

/// The index of each moment's column, where the table has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MomentColumns {
    /// The column of horizontal reflectivity.
    pub zh: Option<usize>,
    /// The column of differential reflectivity.
    pub zdr: Option<usize>,
    /// The column of specific differential phase.
    pub kdp: Option<usize>,
}

/// Finds the moments among the columns of a small table, and refuses any that is in another unit.
/// The table must have Zh.
pub fn find_moment_columns(source: &Source, options: &ReadOptions) -> Result<MomentColumns, Error> {
    let table = open_table(source, options)?;
    let columns = MomentColumns::find(&table, &[Moment::Zh])?;
    let mut observations = Vec::new();
    table.each_row(|row| {
        observations.push(columns.read(row)?);
        Ok(ControlFlow::Continue(()))
    })?;
    columns.require_usual_units(&table, observations.iter().copied())?;
    Ok(columns)
}

/// Opens a table of moments. A row of empty cells is kept, because that is how a gate without an
/// echo is often written.
pub(super) fn open_table(source: &Source, options: &ReadOptions) -> Result<Table, Error> {
    let mut table = Table::open(source, options, |table| table.column(Role::Zh).is_some())?;
    table.keeps_empty_rows = true;
    Ok(table)
}

impl MomentColumns {
    /// Finds the columns, and refuses a table that lacks one of the `required` moments.
    pub(super) fn find(table: &Table, required: &[Moment]) -> Result<Self, Error> {
        table.require_chosen(&[Role::Zh, Role::Zdr, Role::Kdp])?;
        let columns = Self {
            zh: table.column(Role::Zh),
            zdr: table.column(Role::Zdr),
            kdp: table.column(Role::Kdp),
        };
        for &moment in required {
            if columns.of(moment).is_none() {
                return Err(no_column_for(table, &moment.name().to_lowercase()));
            }
        }
        Ok(columns)
    }

    /// Gives the column of one moment.
    pub(super) fn of(self, moment: Moment) -> Option<usize> {
        match moment {
            Moment::Zh => self.zh,
            Moment::Zdr => self.zdr,
            Moment::Kdp => self.kdp,
        }
    }

    /// Reads the moments of one row. A moment without a column is missing.
    pub(super) fn read(self, row: &Row<'_>) -> Result<Observation, Error> {
        let number_in = |column: Option<usize>| match column {
            Some(column) => row.number(column),
            None => Ok(None),
        };
        Ok(Observation {
            zh_dbz: number_in(self.zh)?,
            zdr_db: number_in(self.zdr)?,
            kdp_deg_km: number_in(self.kdp)?,
        })
    }

    /// Refuses a moment that is in another unit, as shown by its heading or by its values in these
    /// rows.
    pub(super) fn require_usual_units(
        self,
        table: &Table,
        rows: impl ExactSizeIterator<Item = Observation>,
    ) -> Result<(), Error> {
        let heading_of = |moment| self.of(moment).map_or("", |at| &table.labels[at].text);
        let called_linear = [Moment::Zh, Moment::Zdr]
            .into_iter()
            .find(|&moment| says_linear(heading_of(moment)))
            .map(WrongUnit::linear);
        let Some(wrong) = called_linear.or_else(|| WrongUnit::find(rows)) else {
            return Ok(());
        };
        let subject = format!("the column {}", quoted(heading_of(wrong.moment)));
        Err(table.locate_in_header(wrong.into_error(&subject)))
    }
}

/// Tells whether a heading says that its column is linear.
fn says_linear(heading: &str) -> bool {
    words(heading)
        .iter()
        .any(|word| LINEAR_WORDS.contains(&word.as_str()))
}

/// Makes the error for a table in which no column has a role, such as `zh` or `rain`.
pub(super) fn no_column_for(table: &Table, role: &str) -> Error {
    let remedy = message!(
        "Name it with {column}. The columns are {names}",
        column = setting("column").to(format!("{role}=NAME")),
        names = table.names(0..table.labels.len())
    );
    let error = Error::invalid(message!("no column is recognised as {role}", role));
    table.locate_in_header(error.with_remedy(remedy))
}
