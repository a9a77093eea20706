//! Quality flags: codes that an agency writes beside a value. Some of them mean that the value must
//! be treated as missing.
//!
//! A column's key is its heading in lower case, with only letters and digits, and without its unit.

use hyeto_rain_table::{Marks, RejectedFlags, Row, Table};

/// An agency's rule for a column of flags: which of them reject the value beside them.
#[derive(Debug)]
pub(crate) struct FlagRule {
    /// The key of the heading of the column of flags. `{}` stands for the key of the column of
    /// values: beside `day1`, the pattern `{}flag` finds `day1flag`.
    pub column: &'static str,
    /// Tells whether a flag, which is never empty, rejects the value.
    pub rejects: fn(&str) -> bool,
}

/// A column of flags in one table, with its rule.
#[derive(Debug, Clone)]
struct FlagColumn {
    /// The column's index.
    column: usize,
    /// Which of its flags reject a value.
    rule: &'static FlagRule,
}

/// Compares the rules by name, since functions cannot be compared.
impl PartialEq for FlagColumn {
    fn eq(&self, other: &Self) -> bool {
        self.column == other.column && self.rule.column == other.rule.column
    }
}

/// The columns of flags that apply to one column of values.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Flags {
    /// Those with an agency's rule.
    ruled: Vec<FlagColumn>,
    /// Those whose rejecting flags were worked out from the table or given by the user.
    listed: Vec<RejectedFlags>,
}

impl Flags {
    /// Finds the column of flags of each rule, for one column of values.
    ///
    /// Several columns may have the same heading. The search therefore starts at the column of
    /// values, goes to the right, and then continues from the first column.
    pub fn find(table: &Table, value_column: usize, rules: &'static [FlagRule]) -> Self {
        let mut found = Vec::new();
        for rule in rules {
            let key = rule.column.replace("{}", &table.labels[value_column].key);
            let mut columns = (value_column..table.labels.len()).chain(0..value_column);
            if let Some(column) = columns.find(|&column| table.labels[column].key == key) {
                found.push(FlagColumn { column, rule });
            }
        }
        Self {
            ruled: found,
            listed: Vec::new(),
        }
    }

    /// Adds a column with the flags in it that reject a value.
    pub fn add(&mut self, rejected: RejectedFlags) {
        if !rejected.flags.is_empty() {
            self.listed.push(rejected);
        }
    }

    /// Lists the columns of flags that have an agency's rule.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.ruled.iter().map(|flags| flags.column)
    }

    /// Tells whether a row's flags accept its depth. A rejected depth is counted in `marks`.
    #[inline(always)]
    pub fn accept(&self, row: &Row<'_>, depth_mm: f64, marks: &mut Marks) -> bool {
        let breaks_rule = self.ruled.iter().any(|&FlagColumn { column, rule }| {
            !row.cell(column).is_empty() && (rule.rejects)(&row.text(column))
        });
        let is_listed = |listed: &RejectedFlags| {
            listed.flags.contains(row.cell(listed.column)) || listed.lines.contains(&row.number)
        };
        let is_rejected = breaks_rule || self.listed.iter().any(is_listed);
        if is_rejected {
            marks.flag(depth_mm);
        }
        !is_rejected
    }
}
