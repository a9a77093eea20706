//! Choosing the rows of a table that the study can use.
//!
//! A record is one line of the table as it was read: one gate's moments, and the rain of the gauge
//! below it. A row is a record whose values are all present and possible.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use hyeto_base::{Error, NoticeKind, Notices, message};
use hyeto_sweep::{Moment, Moments, Observation, Pair};

/// The rates that a gauge can measure. No gauge has measured a higher rate over five minutes.
const POSSIBLE_RAIN_MM_H: RangeInclusive<f64> = 0.0..=760.0;
/// Training needs this many usable rows with rain.
const FEWEST_WET_ROWS: usize = 100;

/// One row of a table of pairs, as it was read.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Record {
    /// The moments above the gauge.
    pub radar: Observation,
    /// What the gauge measured.
    pub rain_mm_h: Option<f64>,
    /// The time since 1970.
    pub seconds: Option<i64>,
    /// The user's group, numbered from 0.
    pub group: Option<usize>,
}

/// A row whose values are all there, and all possible.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    /// The index of its record in the input, from 0.
    pub index: usize,
    /// The moments.
    pub moments: Moments,
    /// The gauge's rain.
    pub rain_mm_h: f64,
    /// The number of its group. The rows of a group are held out together.
    pub group: usize,
}

impl Row {
    /// Gives what an estimator learns from.
    pub(super) fn pair(&self) -> Pair {
        Pair {
            moments: self.moments,
            rain_mm_h: self.rain_mm_h,
        }
    }
}

/// The rows that were left out for one cause. It is written as in `Zdr missing: 12`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LeftOut {
    /// The variable and what is wrong with it, as in `Zdr missing`.
    pub cause: String,
    /// The number of rows.
    pub rows: usize,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause, self.rows)
    }
}

/// The usable rows of a table, and what became of the others.
pub(super) struct Selection {
    /// The usable rows, each still in a group of its own.
    pub rows: Vec<Row>,
    /// How many records were left out for each cause, in alphabetical order of the causes.
    pub left_out: Vec<LeftOut>,
}

/// Why a record cannot be used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fault {
    /// The name of the first variable that is wrong.
    variable: &'static str,
    /// What is wrong with it.
    flaw: Flaw,
}

/// What can be wrong with a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    /// It is beyond what can be measured.
    Impossible,
    /// The cell is empty.
    Missing,
}

impl Fault {
    /// Makes the fault of a variable whose cell is empty.
    fn missing(variable: &'static str) -> Self {
        let flaw = Flaw::Missing;
        Self { variable, flaw }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.flaw {
            Flaw::Impossible => write!(f, "{} impossible", self.variable),
            Flaw::Missing => write!(f, "{} missing", self.variable),
        }
    }
}

/// Keeps the usable records, and warns of the others. It fails if too few of them have rain.
pub(super) fn select(records: &[Record], notices: &mut Notices) -> Result<Selection, Error> {
    let selection = separate_usable(records);
    let wet = selection
        .rows
        .iter()
        .filter(|row| row.rain_mm_h > 0.0)
        .count();
    let all = records.len();
    if wet < FEWEST_WET_ROWS {
        let causes: String = selection
            .left_out
            .iter()
            .map(|cause| format!("; {cause}"))
            .collect();
        let cause = message!(
            "{wet} of {all} rows are usable and have rain{causes}",
            wet,
            all,
            causes
        );
        let remedy = message!("Training needs {fewest}", fewest = FEWEST_WET_ROWS);
        return Err(Error::insufficient(cause).with_remedy(remedy));
    }
    let unusable = all - selection.rows.len();
    for cause in &selection.left_out {
        let message = message!("{unusable} of {all} rows were left out", unusable, all);
        notices.warn(NoticeKind::LeftOut, message).about(cause);
    }
    Ok(selection)
}

/// Makes a row of each usable record, and counts the others by cause.
///
/// If any record has a time, then each needs one.
fn separate_usable(records: &[Record]) -> Selection {
    let needs_time = records.iter().any(|record| record.seconds.is_some());
    let mut rows = Vec::new();
    let mut faults: BTreeMap<Fault, usize> = BTreeMap::new();
    for (index, record) in records.iter().enumerate() {
        match to_row(index, record) {
            Err(fault) => *faults.entry(fault).or_default() += 1,
            Ok(_) if needs_time && record.seconds.is_none() => {
                *faults.entry(Fault::missing("time")).or_default() += 1;
            }
            Ok(row) => rows.push(row),
        }
    }
    let mut left_out = Vec::new();
    for (fault, rows) in faults {
        let cause = fault.to_string();
        left_out.push(LeftOut { cause, rows });
    }
    Selection { rows, left_out }
}

/// Makes a row of the record at this index, if its moments and its rain are there and possible.
fn to_row(index: usize, record: &Record) -> Result<Row, Fault> {
    let read_moment = |moment: Moment| {
        require_possible(moment.name(), record.radar.get(moment), moment.possible())
    };
    Ok(Row {
        index,
        moments: Moments {
            zh_dbz: read_moment(Moment::Zh)?,
            zdr_db: read_moment(Moment::Zdr)?,
            kdp_deg_km: read_moment(Moment::Kdp)?,
        },
        rain_mm_h: require_possible("rain", record.rain_mm_h, POSSIBLE_RAIN_MM_H)?,
        group: index,
    })
}

/// Gives the value of the named variable, if it is there and possible.
fn require_possible(
    variable: &'static str,
    value: Option<f64>,
    possible: RangeInclusive<f64>,
) -> Result<f64, Fault> {
    match value {
        Some(value) if possible.contains(&value) => Ok(value),
        Some(_) => Err(Fault {
            variable,
            flaw: Flaw::Impossible,
        }),
        None => Err(Fault::missing(variable)),
    }
}
