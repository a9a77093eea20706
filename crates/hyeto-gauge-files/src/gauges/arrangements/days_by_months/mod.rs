//! Sheets with days down and months across, or the other way round, with a block for each year.

mod cells;
mod find_layout;
mod reading;
mod sheet;
mod years;

use hyeto_base::{Error, Notices};
use hyeto_table::Text;

use crate::gauges::layout::Layout;
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, RainCells, Reader};
use sheet::Sheet;

pub(crate) use sheet::recognises;

/// Opens such a sheet.
pub(crate) fn open(text: &Text, presets: &Presets) -> Result<Box<dyn Reader>, Error> {
    Ok(Box::new(Sheet::new(text, &presets.options.missing)?))
}

impl Reader for Sheet {
    fn cells(&mut self) -> Option<&mut dyn RainCells> {
        Some(self)
    }

    fn find_layout(&self, presets: &Presets, _: &mut Notices) -> Result<Layout, Error> {
        find_layout::find_layout(self, presets)
    }

    fn read(&self, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
        reading::read(self, layout, notices)
    }
}
