//! The interface of an agency's format.
//!
//! Columns are named by their keys. A key is a heading in lower case, with letters and digits only,
//! and without its unit: that of `Total Precip (mm)` is `totalprecip`.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, message, setting};
use hyeto_table::Text;

use crate::gauges::arrangements::{self, TableArrangement};
use crate::gauges::flags::FlagRule;
use crate::gauges::layout::WithEvidence;
use crate::gauges::presets::Presets;
use crate::gauges::reader::Reader;
use hyeto_rain_table::{DateOrder, Role, Table, Units};

/// An agency's format.
pub(super) enum Format {
    /// A format that is not a table with a header.
    Text(TextFormat),
    /// A format that is a table with a header.
    Table(TableFormat),
}

/// Makes the reader of a text, and adds the rules of its format to the presets.
type OpenText = fn(&Text, &mut Presets) -> Result<Box<dyn Reader>, Error>;

/// A format that is not a table with a header.
pub(super) struct TextFormat {
    /// Its name for the user.
    pub name: &'static str,
    /// Tells whether a text's first lines are in this format.
    pub recognises: fn(&str) -> bool,
    /// Opens such a text.
    pub open: OpenText,
}

/// The columns that may have a role in an agency's tables.
pub(super) struct KnownColumn {
    /// The role.
    pub role: Role,
    /// The keys of the columns, the best first.
    pub keys: &'static [&'static str],
}

/// What a format says of the unit of its values.
pub(super) enum FormatUnits {
    /// It is this one, unless a heading says otherwise.
    Fixed(Units),
    /// Its files come in several units and do not say which, so the user must.
    MustBeGiven,
    /// The format's own reader works it out from the values.
    FoundLater,
}

/// The conventions of an agency whose files are tables with a header.
pub(super) struct TableFormat {
    /// Its name for the user.
    pub name: &'static str,
    /// Tells whether a table is in this format.
    pub recognises: fn(&Table) -> bool,
    /// Changes the table or the presets in any way that the other fields cannot express. It runs
    /// before they are applied.
    pub adjust: fn(&mut Table, &mut Presets) -> Result<(), Error>,
    /// The columns whose roles are known. If the user chooses another column for a role, that is
    /// used.
    pub columns: &'static [KnownColumn],
    /// The unit of the values.
    pub units: FormatUnits,
    /// The numbers that stand for "missing", if the format defines them. The usual ones then do
    /// not apply.
    pub missing: &'static [f64],
    /// The order of day and month, if dates need one.
    pub date_order: Option<DateOrder>,
    /// The rules for columns of flags.
    pub flags: &'static [FlagRule],
    /// The arrangements that its tables may have.
    pub arrangements: &'static [TableArrangement],
}

impl TableFormat {
    /// A table of millimetres without any conventions. A format states how it differs from this.
    pub const PLAIN: Self = Self {
        name: "",
        recognises: |_| false,
        adjust: |_, _| Ok(()),
        columns: &[],
        units: FormatUnits::Fixed(Units::Millimetres),
        missing: &[],
        date_order: None,
        flags: &[],
        arrangements: arrangements::USUAL,
    };

    /// Adds this format's conventions to a table and to its presets.
    pub fn apply(&self, table: &mut Table, presets: &mut Presets) -> Result<(), Error> {
        (self.adjust)(table, presets)?;
        for known in self.columns {
            match table.named(known.keys) {
                Some(column) => suggest_column(table, known.role, column),
                None if known.role == Role::Value && table.chosen(Role::Value).is_none() => {
                    return Err(table.locate_in_header(self.no_rain_error()));
                }
                None => {}
            }
        }
        if let Some(order) = self.date_order {
            presets.date_order = Some(WithEvidence::fixed_by_format(order, self.name));
        }
        if !self.missing.is_empty() {
            presets.use_codes_of_format(self.missing, self.name);
        }
        presets.flags = self.flags;
        match self.units {
            FormatUnits::Fixed(units) => {
                presets.units = Some(WithEvidence::fixed_by_format(units, self.name))
            }
            FormatUnits::MustBeGiven if presets.units.is_none() => {
                return Err(table.locate_in_header(self.no_unit_error()));
            }
            FormatUnits::MustBeGiven | FormatUnits::FoundLater => {}
        }
        Ok(())
    }

    /// Makes the error for a table of this agency that holds other weather.
    fn no_rain_error(&self) -> Error {
        let cause = message!(
            "is from {name}, but has no column of rain",
            name = self.name
        );
        let column = setting("column").to("value=NAME");
        Error::foreign(cause).with_remedy(message!("Name it with {column}", column))
    }

    /// Makes the error that asks the user for the unit.
    fn no_unit_error(&self) -> Error {
        Error::ambiguous(message!(
            "{name} delivers inches or millimetres, and the file does not say which",
            name = self.name
        ))
        .with_remedy(message!(
            "Give {units_inches} or mm, or 0.1mm for whole tenths",
            units_inches = setting("units").to("in")
        ))
    }
}

/// Tells whether a table has a column for each of the keys.
pub(super) fn has_columns(table: &Table, keys: &[&str]) -> bool {
    keys.iter().all(|&key| table.named(&[key]).is_some())
}

/// Gives a column a role, unless the user has chosen one for that role.
pub(super) fn suggest_column(table: &mut Table, role: Role, column: usize) {
    let heading = table.labels[column].text.clone();
    table.options.column.entry(role).or_insert(heading);
}
