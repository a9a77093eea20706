//! Gathering the cells of rain that are no depth.

use std::collections::{BTreeSet, HashMap};

use hyeto_base::{Error, message, quoted, setting};
use hyeto_table::{Cell, MarkedValue};

use crate::options::Units;
use crate::unit::units_in_cell;

/// A negative depth of less than this many millimetres is an error of rounding, as models leave
/// them. It is a twentieth of what the finest gauges measure.
const ROUNDING_MM: f64 = 0.005;
/// A code that fills this many steps in a row marks an outage: no drizzle is so steady. The limit
/// is hyeto's own choice.
const LEAST_OUTAGE_STEPS: usize = 20;

/// One cell of rain that is no depth.
pub struct OddCell<'a> {
    /// The cell as it is written.
    pub text: &'a str,
    /// Its negative number, or the error of reading it.
    pub content: Result<Cell, Error>,
    /// Its line in the file.
    pub row: u64,
    /// The heading of its column, if it has one.
    pub heading: Option<&'a str>,
    /// Its station, if the table has several.
    pub station: Option<String>,
    /// The millimetres in one unit of its column.
    pub mm_per_unit: f64,
}

/// What is odd about a cell.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Oddity {
    /// It is this negative number.
    Negative(f64),
    /// It is a number with this mark attached.
    Marked(String),
    /// It is no number, as this error says.
    Text(Error),
}

/// All the cells that are odd in the same way.
#[derive(Debug, Clone)]
pub(super) struct OddValue {
    /// What is odd about them.
    pub oddity: Oddity,
    /// The first of them as it is written.
    pub text: String,
    /// The line of the first.
    pub row: u64,
    /// The heading above the first.
    pub heading: Option<String>,
    /// The millimetres in one unit of the first.
    pub mm_per_unit: f64,
    /// How many there are.
    pub count: usize,
    /// How many stand in runs as long as an outage.
    pub count_in_outages: usize,
    /// Their stations, if the table has several.
    pub stations: BTreeSet<String>,
}

/// The latest cells of a series, as far as they are odd in the same way.
#[derive(Debug, Clone, Copy, Default)]
struct Run {
    /// The index of their odd value.
    value: usize,
    /// How many they are.
    length: usize,
}

/// The cells of a table that are no depth. A "series" is a sequence of cells that follow one
/// another in time, such as a column of a record. Series are numbered from 0.
#[derive(Debug, Default)]
pub struct Survey {
    /// How many cells of rain were seen, odd or not.
    pub(super) cell_count: usize,
    /// The odd values, in the order in which they were met.
    pub(super) values: Vec<OddValue>,
    /// How many cells are negative only by an error of rounding.
    pub(super) rounding_errors: usize,
    /// The number, in the table's unit, above which a negative value is such an error.
    pub(super) rounding_floor: f64,
    /// The index of each odd value, by its number, mark or text.
    indices: HashMap<String, usize>,
    /// The run that is now open in each series.
    runs: HashMap<usize, Run>,
    /// The lines that have an odd cell.
    rows: BTreeSet<u64>,
}

impl Survey {
    /// Tells whether a cell, as it was read, is one for [`add_odd`](Self::add_odd).
    pub fn is_odd(content: &Result<Cell, Error>) -> bool {
        match content {
            Ok(Cell::Number(number)) => *number < 0.0,
            Ok(_) => false,
            Err(_) => true,
        }
    }

    /// Counts the next cell of a series, which is a depth or is plainly missing.
    pub fn add_plain(&mut self, series: usize) {
        self.cell_count += 1;
        if !self.runs.is_empty() {
            self.runs.remove(&series);
        }
    }

    /// Adds the next cell of a series, which is odd.
    pub fn add_odd(&mut self, series: usize, cell: OddCell<'_>) {
        self.cell_count += 1;
        self.rows.insert(cell.row);
        let floor = -ROUNDING_MM / cell.mm_per_unit;
        let (key, oddity) = match (&cell.content, MarkedValue::split(cell.text)) {
            (Ok(Cell::Number(number)), _) if *number > floor => {
                self.rounding_errors += 1;
                self.rounding_floor = self.rounding_floor.min(floor);
                return;
            }
            (Ok(Cell::Number(number)), _) => (number.to_string(), Oddity::Negative(*number)),
            (Ok(_), _) => return,
            (Err(_), Some(marked)) if is_other_unit(&marked.mark, cell.mm_per_unit) => (
                marked.mark.clone(),
                Oddity::Text(in_other_unit(cell.text, &marked.mark)),
            ),
            (Err(_), Some(marked)) => (format!("0{}", marked.mark), Oddity::Marked(marked.mark)),
            (Err(error), None) => (cell.text.to_owned(), Oddity::Text(error.clone())),
        };
        let index = *self.indices.entry(key).or_insert(self.values.len());
        if index == self.values.len() {
            self.values.push(OddValue {
                oddity,
                text: cell.text.to_owned(),
                row: cell.row,
                heading: cell.heading.map(str::to_owned),
                mm_per_unit: cell.mm_per_unit,
                count: 0,
                count_in_outages: 0,
                stations: BTreeSet::new(),
            });
        }
        self.values[index].count += 1;
        self.values[index].stations.extend(cell.station);
        self.extend_run(series, index);
    }

    /// Tells whether a line has an odd cell.
    pub fn has_odd_cell_in(&self, row: u64) -> bool {
        self.rows.contains(&row)
    }

    /// Adds a cell of an odd value to the run of its series, or begins a new run with it.
    fn extend_run(&mut self, series: usize, value: usize) {
        let run = self.runs.entry(series).or_default();
        if run.value != value {
            *run = Run { value, length: 0 };
        }
        run.length += 1;
        if run.length == LEAST_OUTAGE_STEPS {
            self.values[value].count_in_outages += run.length;
        } else if run.length > LEAST_OUTAGE_STEPS {
            self.values[value].count_in_outages += 1;
        }
    }
}

/// Finds the unit that a mark names, as in `0.5 in`. One letter is more likely a flag.
pub(super) fn unit_named_by(mark: &str) -> Option<Units> {
    units_in_cell(mark).filter(|_| mark.len() > 1)
}

/// Tells whether a mark names a unit other than that of its column.
fn is_other_unit(mark: &str, mm_per_unit: f64) -> bool {
    unit_named_by(mark).is_some_and(|units| units.millimetres() != mm_per_unit)
}

/// Makes the error for a cell that names a unit other than that of its column.
fn in_other_unit(text: &str, unit: &str) -> Error {
    let cause = message!(
        "{text} is not in the unit of its column",
        text = quoted(text)
    );
    let units = setting("units").to(unit.to_lowercase());
    Error::invalid(cause).with_remedy(message!(
        "Convert it, or give {units} if all values have that unit",
        units
    ))
}
