//! Finding the gauge's rain rate in a table of radar moments, and its unit.
//!
//! The "moments" are the quantities that a radar measures, such as reflectivity.

use hyeto_base::{Error, Notices, message, setting};
use hyeto_radar::Band;
use hyeto_radar::study::Record;
use hyeto_rain_table::{Cell, Role, Row, Table, words};

use super::columns::no_column_for;
use super::rain_unit::RainUnit;

/// The heading under which hyeto itself writes the gauge's rain.
const OWN_HEADING: &str = "rain_mm_h";
/// A heading with one of these words may be of the gauge's rain.
const RAIN_WORDS: [&str; 11] = [
    "rain",
    "rainfall",
    "rainrate",
    "r",
    "rr",
    "rate",
    "gauge",
    "rgauge",
    "precip",
    "precipitation",
    "intensity",
];
/// A heading with one of these words is of something else, as `gauge_id` or `rain_flag` is.
const OTHER_WORDS: [&str; 4] = ["id", "km", "estimate", "flag"];

/// The column that holds the gauge's rain rate.
#[derive(Clone, Copy)]
pub(super) struct RainColumn {
    /// Its index.
    index: usize,
    /// The unit in which it is read.
    unit: RainUnit,
}

impl RainColumn {
    /// Finds the column and its unit, and refuses one that holds depths.
    pub fn find(table: &Table) -> Result<Self, Error> {
        let index = find_index(table)?;
        let unit = RainUnit::find(table, index)?;
        Ok(Self { index, unit })
    }

    /// Refuses rain that is so far from what the moments imply that its unit must be wrong.
    pub fn check_unit(
        self,
        table: &Table,
        records: &[Record],
        band: Option<Band>,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        let heading = &table.labels[self.index].text;
        let check = self.unit.check(heading, records, band, notices);
        check.map_err(|error| table.locate(error))
    }

    /// Reads the rate of one row in mm/h, unless it is missing. A trace is no rain.
    pub fn read(self, row: &Row<'_>) -> Result<Option<f64>, Error> {
        if row.value(self.index)? == Cell::Trace {
            return Ok(Some(0.0));
        }
        Ok(row
            .number(self.index)?
            .map(|rate| rate * self.unit.factor_to_mm_h))
    }
}

/// Finds the column that the user names, or that hyeto wrote, or else the only one that may be
/// rain. A table often has the radar's own rate beside the gauge's, so no choice is made between
/// several.
fn find_index(table: &Table) -> Result<usize, Error> {
    table.require_chosen(&[Role::Value, Role::Time])?;
    let mut labels = table.labels.iter();
    let written_by_hyeto = labels.position(|label| label.text.eq_ignore_ascii_case(OWN_HEADING));
    if let Some(column) = table.chosen(Role::Value).or(written_by_hyeto) {
        return Ok(column);
    }
    let candidates: Vec<usize> = (0..table.labels.len())
        .filter(|&column| may_be_rain(table, column))
        .collect();
    match candidates[..] {
        [] => table
            .column(Role::Value)
            .ok_or_else(|| no_column_for(table, "rain")),
        [only] => Ok(only),
        _ => {
            let names = table.names(candidates);
            let column = setting("column").to("rain=NAME");
            let error = Error::ambiguous(message!("the gauge's rain could be {names}", names))
                .with_remedy(message!("Choose with {column}", column));
            Err(table.locate_in_header(error))
        }
    }
}

/// Tells whether a column holds numbers under a heading that speaks of rain.
fn may_be_rain(table: &Table, column: usize) -> bool {
    let heading = words(&table.labels[column].text);
    let has_one_of = |known: &[&str]| heading.iter().any(|word| known.contains(&word.as_str()));
    has_one_of(&RAIN_WORDS) && !has_one_of(&OTHER_WORDS) && table.is_numeric(column)
}
