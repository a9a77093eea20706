//! Counting the cells that are not plain numbers, so that the user can be told how they were read.
//!
//! A "mark" is a cell such as a dash, or "T" for a trace of rain. A "code" is a number such as -999
//! that stands for a missing value.

use std::fmt::Display;

use hyeto_base::{NoticeKind, Notices, message, setting};
use hyeto_table::Cell;

use crate::options::ReadOptions;

/// What a dash in a cell of rain means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dashes {
    /// The value is not known.
    Missing,
    /// No rain fell.
    Dry,
}

impl Dashes {
    /// Tells what dashes mean in a record: no rain if the user set `wet-only`, and otherwise
    /// missing.
    pub fn in_record(options: &ReadOptions) -> Self {
        if options.wet_only {
            Self::Dry
        } else {
            Self::Missing
        }
    }
}

/// How often one code for "missing" was met.
#[derive(Debug, Clone)]
struct CodeCount {
    /// The code, such as -999.
    code: f64,
    /// How many cells had it.
    count: usize,
}

/// A tally of the cells that were not taken as they stand.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// The codes for "missing", in the order in which they were first met.
    codes: Vec<CodeCount>,
    /// How many traces were read as no rain.
    traces: usize,
    /// How many dashes were read as missing.
    missing_dashes: usize,
    /// How many of a spreadsheet's errors were read as missing.
    sheet_errors: usize,
    /// How many values an agency's flag made missing.
    flagged: usize,
    /// The largest of those values.
    largest_flagged_mm: f64,
}

impl Marks {
    /// Gives a cell's value, with a trace as no rain, and counts the cell if it is a code or mark.
    /// None if the value is missing.
    #[inline(always)]
    pub fn read(&mut self, cell: Cell, dashes: Dashes) -> Option<f64> {
        match cell {
            Cell::Number(number) => Some(number),
            Cell::Missing | Cell::Rejected => None,
            Cell::SheetError => {
                self.sheet_errors += 1;
                None
            }
            Cell::Dash if dashes == Dashes::Dry => Some(0.0),
            Cell::Dash => {
                self.missing_dashes += 1;
                None
            }
            Cell::Code(code) => {
                self.count_code(code, 1);
                None
            }
            Cell::Trace => {
                self.traces += 1;
                Some(0.0)
            }
        }
    }

    /// Counts a value that an agency's flag made missing.
    pub fn flag(&mut self, depth_mm: f64) {
        self.flagged += 1;
        self.largest_flagged_mm = self.largest_flagged_mm.max(depth_mm);
    }

    /// Adds `count` to the number of cells that had this code.
    fn count_code(&mut self, code: f64, count: usize) {
        match self.codes.iter_mut().find(|known| known.code == code) {
            Some(known) => known.count += count,
            None => self.codes.push(CodeCount { code, count }),
        }
    }

    /// Adds the tally of a later part of the same table.
    pub fn add(&mut self, later: Self) {
        for CodeCount { code, count } in later.codes {
            self.count_code(code, count);
        }
        self.traces += later.traces;
        self.missing_dashes += later.missing_dashes;
        self.sheet_errors += later.sheet_errors;
        self.flagged += later.flagged;
        self.largest_flagged_mm = self.largest_flagged_mm.max(later.largest_flagged_mm);
    }

    /// Tells the user how each kind of mark in the named table was read, and how many there were.
    pub fn report(&self, table: impl Display, notices: &mut Notices) {
        let count_as_message = |count: usize| message!("{count}", count);
        for &CodeCount { code, count } in &self.codes {
            let statement = message!("The code {code} was read as missing", code);
            notices
                .note(NoticeKind::Assumed, statement)
                .about_with(&table, count_as_message(count));
        }
        if self.traces > 0 {
            notices
                .note(NoticeKind::Adjusted, "Trace marks were read as no rain")
                .about_with(&table, count_as_message(self.traces));
        }
        if self.sheet_errors > 0 {
            let statement = "A spreadsheet's errors, such as #DIV/0!, were read as missing";
            notices
                .note(NoticeKind::LeftOut, statement)
                .about_with(&table, count_as_message(self.sheet_errors));
        }
        if self.missing_dashes > 0 {
            let wet_only = setting("wet-only");
            notices
                .warn(NoticeKind::Assumed, "Dashes were read as missing")
                .with_remedy(message!(
                    "If in a record they mean no rain, add {wet_only}",
                    wet_only
                ))
                .about_with(&table, count_as_message(self.missing_dashes));
        }
        if self.flagged > 0 {
            self.report_flagged(&table, notices);
        }
    }

    /// Warns of the values that an agency's flags made missing.
    fn report_flagged(&self, table: impl Display, notices: &mut Notices) {
        let statement = "Values that their agency flags as totals of several steps, uncertain or \
                         wrong were read as missing";
        let detail = message!(
            "{count}, the largest {largest:.1} mm",
            count = self.flagged,
            largest = self.largest_flagged_mm
        );
        notices
            .warn(NoticeKind::LeftOut, statement)
            .about_with(table, detail);
    }
}
