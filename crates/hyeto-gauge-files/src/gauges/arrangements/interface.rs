//! The interface of an arrangement, and the reader that chooses among them.

use hyeto_base::{Error, Notices, message, setting};

use crate::gauges::layout::{Arrangement, Layout};
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::notes;
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, RainCells, Reader};
use hyeto_rain_table::Table;

/// The functions that find the layout of a table and read it, for one arrangement or for a few that
/// look alike.
pub(crate) struct TableArrangement {
    /// Works out a table's layout. It gives None, and no notice, for a table of another kind.
    pub find_layout: fn(LayoutFinder<'_>, &mut Notices) -> Result<Option<Layout>, Error>,
    /// The arrangements that `find_layout` can give, and that `read` can read.
    pub reads: &'static [Arrangement],
    /// Reads a table as such a layout says.
    pub read: fn(&Table, &Layout, &mut Notices) -> Result<Contents, Error>,
}

/// An open table, with the arrangements that it may have.
pub(crate) struct TableReader {
    /// The table.
    table: Table,
    /// The arrangements, in the order in which they are tried.
    arrangements: &'static [TableArrangement],
}

impl TableReader {
    /// Makes the reader of a table.
    pub fn boxed(table: Table, arrangements: &'static [TableArrangement]) -> Box<dyn Reader> {
        Box::new(Self {
            table,
            arrangements,
        })
    }

    /// Makes the error for a table that fits none of the arrangements, because it has no column of
    /// dates or years.
    fn no_times_error(&self) -> Error {
        let error = Error::foreign(message!(
            "no column of dates or years among {columns}",
            columns = self.table.names(0..self.table.labels.len())
        ))
        .with_remedy(message!(
            "Name it with {time} or {year}; a station table goes after {stations}",
            time = setting("column").to("time=NAME"),
            year = setting("column").to("year=NAME"),
            stations = setting("stations")
        ));
        self.table.locate_in_header(error)
    }
}

impl Reader for TableReader {
    fn cells(&mut self) -> Option<&mut dyn RainCells> {
        Some(&mut self.table)
    }

    fn find_layout(&self, presets: &Presets, notices: &mut Notices) -> Result<Layout, Error> {
        let table = &self.table;
        notices.append(table.notices());
        for arrangement in self.arrangements {
            if let Some(mut layout) =
                (arrangement.find_layout)(LayoutFinder { table, presets }, notices)?
            {
                LayoutFinder { table, presets }.add_flags(&mut layout, notices)?;
                return Ok(layout);
            }
        }
        Err(self.no_times_error())
    }

    fn read(&self, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
        for arrangement in self.arrangements {
            if arrangement.reads.contains(&layout.arrangement.value) {
                let outcome = (arrangement.read)(&self.table, layout, notices);
                // A second table also makes dates repeat, and is then the real cause of that error.
                notes::refuse_if_they_matter(&self.table, layout)?;
                notes::report(&self.table, notices);
                return outcome;
            }
        }
        let arrangement = layout.arrangement.value;
        let cause = message!("cannot be read as {arrangement}", arrangement);
        Err(Error::invalid(cause))
    }
}
