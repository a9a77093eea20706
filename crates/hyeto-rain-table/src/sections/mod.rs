//! Tables in "sections": blocks of rows, each under a title that holds for all of them.
//!
//! The title gives the month or the year of a report, the name of a station, or a start and a step.
//! What it says is added to each row of its section as further columns, so that the table is then a plain one.

mod bare_values;
mod copy;
mod periods;
mod stations;

use hyeto_base::Error;

use crate::labelled::Table;

impl Table {
    /// Adds to each row what the title of its section says, if the table has sections.
    pub fn join_sections(&mut self) -> Result<(), Error> {
        for copy_of in [
            periods::with_periods,
            stations::with_stations,
            bare_values::with_times,
        ] {
            if let Some(copy) = copy_of(self)? {
                copy.replace_rows_of(self);
                break;
            }
        }
        Ok(())
    }
}
