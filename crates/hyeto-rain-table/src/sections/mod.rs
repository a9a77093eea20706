//! Tables in "sections": blocks of rows, each under a title that holds for all of them.
//!
//! The title gives the month or the year of a report, or the name of a station. What it says is
//! added to each row of its section as further columns, so that the table is then a plain one.

mod copy;
mod periods;
mod stations;

use hyeto_base::Error;

use crate::labelled::Table;

impl Table {
    /// Adds to each row what the title of its section says, if the table has sections.
    pub fn join_sections(&mut self) -> Result<(), Error> {
        match periods::with_periods(self)? {
            Some(copy) => copy.replace_rows_of(self),
            None => {
                if let Some(copy) = stations::with_stations(self)? {
                    copy.replace_rows_of(self);
                }
            }
        }
        Ok(())
    }
}
