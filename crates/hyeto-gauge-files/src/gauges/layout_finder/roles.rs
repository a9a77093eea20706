//! Beginning a table's layout, and giving its columns their roles with the evidence.

use hyeto_base::{Error, Notices};

use crate::gauges::layout::{Arrangement, ColumnRole, Evidence, Layout, WithEvidence};
use crate::gauges::presets::Presets;
use crate::gauges::stamps::StampColumns;
use crate::gauges::stations::{PlaceColumns, only_station};
use hyeto_rain_table::{NamedBy, Role, Row, RowsAre, Table};

/// Helps to work out a table's layout. It holds the table and what is already decided about it.
#[derive(Clone, Copy)]
pub(crate) struct LayoutFinder<'a> {
    /// The table, of which the header and a sample of rows are in memory.
    pub table: &'a Table,
    /// The user's settings, and the rules of the table's format.
    pub presets: &'a Presets,
}

impl LayoutFinder<'_> {
    /// Begins a layout with how the table is written, and the columns that describe its stations.
    pub fn begin_layout(self, arrangement: WithEvidence<Arrangement>) -> Result<Layout, Error> {
        let table = self.table;
        let mut layout = self.presets.begin_layout(arrangement);
        layout.headings = table
            .labels
            .iter()
            .map(|label| label.text.clone())
            .collect();
        layout.header_row = table.header_row().map(|row| {
            WithEvidence::inferred(row, "it best names the columns of the rows below it")
        });
        layout.delimiter = table
            .delimiter()
            .map(|mark| WithEvidence::inferred(mark, "it splits the first rows most evenly"));
        layout.decimal_mark = table.decimal_mark().map(|mark| {
            WithEvidence::inferred(mark, "the first numbers, or the delimiter, show it")
        });

        let places = PlaceColumns::find(table)?;
        for (role, column) in places.roles() {
            self.assign(&mut layout, role, column);
        }
        if places.id.is_none() {
            layout.station = Some(only_station(table));
        }
        Ok(layout)
    }

    /// Adds the columns of the time to a layout, and how they are written.
    pub fn add_stamps(self, layout: &mut Layout, stamps: &StampColumns) -> Result<(), Error> {
        for (role, column) in stamps.roles() {
            self.assign(layout, role, column);
        }
        stamps.describe(self.table, self.presets.date_order.as_ref(), layout)?;
        Ok(())
    }

    /// Gives a column a role in a layout, with the evidence for it.
    pub fn assign(self, layout: &mut Layout, role: ColumnRole, column: usize) {
        let is_named_as = |role| self.table.column(role) == Some(column);
        let is_unnamed_time = matches!(role, ColumnRole::Time | ColumnRole::Year)
            && !is_named_as(Role::Time)
            && !is_named_as(Role::Year)
            && !is_named_as(Role::Month);
        let evidence = match self.evidence_of_choice(role.role_in_column_setting(), column) {
            Some(evidence) => evidence,
            None if self.table.has_role_by_values(column) => {
                Evidence::inferred("its values change with the time as those of that role do")
            }
            None if is_unnamed_time => Evidence::inferred("its cells are dates"),
            None => self.heading_as_evidence(column),
        };
        layout.assign(column, role, evidence);
    }

    /// Adds the columns of flags and of counts of days to a layout that has its rain. An agency's
    /// format has its own rules for them, to which the user may add flags to reject.
    pub fn add_flags(self, layout: &mut Layout, notices: &mut Notices) -> Result<(), Error> {
        if self.presets.format.is_some() && self.presets.options.reject_flags.is_empty() {
            return Ok(());
        }
        let rows = match layout.arrangement.value {
            Arrangement::MAXIMA => RowsAre::Years,
            _ => RowsAre::Steps,
        };
        let rain: Vec<usize> = layout.rain.iter().map(|rain| rain.column).collect();
        let free = layout.unused_columns();
        let stamps = StampColumns::from_layout(layout)
            .ok()
            .filter(|_| rows == RowsAre::Steps);
        let mut parser = layout.time_parser();
        // A time that cannot be read is reported later, by the reader of the values.
        let mut time_of = |row: &Row<'_>| Some(stamps?.read(row, &mut parser).ok()??.seconds);
        for rejected in self
            .table
            .rejected_flags(&rain, &free, rows, &mut time_of, notices)?
        {
            if layout
                .roles
                .iter()
                .all(|used| used.column != rejected.column)
            {
                let evidence = self.heading_as_evidence(rejected.column);
                layout.assign(rejected.column, ColumnRole::QualityFlag, evidence);
            }
            if let Some(rain) = layout
                .rain
                .iter_mut()
                .find(|rain| rain.column == rejected.rain)
            {
                rain.flags.add(rejected);
            }
        }
        Ok(())
    }

    /// Gives the evidence that a column holds rain, in a table with this many columns of rain.
    pub fn rain_evidence(self, column: usize, rain_column_count: usize) -> Evidence {
        if let Some(evidence) = self.evidence_of_choice(Some(Role::Value), column) {
            evidence
        } else if rain_column_count > 1 {
            Evidence::inferred("they hold numbers, and have no other role")
        } else if self.table.labels[column].speaks_of_rain() {
            self.heading_as_evidence(column)
        } else {
            Evidence::inferred("no other column can be the rain")
        }
    }

    /// Gives a column's heading as evidence.
    pub fn heading_as_evidence(self, column: usize) -> Evidence {
        Evidence::stated("the heading", &self.table.labels[column].text)
    }

    /// Gives the evidence for a column whose role was chosen by the user or by the format. None if
    /// neither chose it.
    fn evidence_of_choice(self, role: Option<Role>, column: usize) -> Option<Evidence> {
        let format = self.presets.format.as_ref();
        let by_format = format.map(|format| Evidence::Format(format.value));
        let is_given = role.is_some_and(|role| self.presets.options.column.contains_key(&role));
        match self.table.named_by() {
            NamedBy::Content | NamedBy::Number if !is_given => {
                return Some(Evidence::inferred("its content, as there is no header"));
            }
            // Such a table was rewritten from a format, which gave all its columns.
            NamedBy::Header if self.table.header_row().is_none() => return by_format,
            _ => {}
        }
        let role = role.filter(|&role| self.table.chosen(role) == Some(column))?;
        if self.presets.options.column.contains_key(&role) {
            Some(Evidence::Setting("column"))
        } else {
            by_format
        }
    }

    /// Refuses a table that lacks a column which the user named for the time or for the rain.
    pub fn require_chosen_columns(self) -> Result<(), Error> {
        self.table.require_chosen(&[
            Role::Time,
            Role::Value,
            Role::Year,
            Role::Month,
            Role::Day,
            Role::Hour,
            Role::Minute,
            Role::Duration,
        ])
    }
}
