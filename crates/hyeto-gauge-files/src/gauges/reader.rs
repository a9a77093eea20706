//! The interface of everything that reads a file of rain.

use hyeto_base::{Duration, Error, Notices};
use hyeto_gauge::Gauge;

use super::layout::{Layout, WithEvidence};
use super::presets::Presets;
use hyeto_rain_table::{Survey, Units};
use hyeto_table::Codes;

/// An open file of rain. Either method may be called again after a preset has changed.
pub(super) trait Reader {
    /// Works out the file's layout. All choices between ways to read the file are made here.
    fn find_layout(&self, presets: &Presets, notices: &mut Notices) -> Result<Layout, Error>;

    /// Reads the values as the layout says.
    fn read(&self, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error>;

    /// Gives the file's cells of rain, if it has cells that people may have filled in.
    fn cells(&mut self) -> Option<&mut dyn RainCells> {
        None
    }
}

/// The cells of rain in a table or a sheet.
pub(super) trait RainCells {
    /// Gives the codes by which the cells are read, so that they can be changed.
    fn codes(&mut self) -> &mut Codes;

    /// Lists the lines of text around the values, in which a legend may stand.
    fn notes(&self) -> Vec<String>;

    /// Adds every cell of rain to a survey. `failed_row` is the line at which reading stopped.
    fn survey(&self, layout: &Layout, failed_row: u64, survey: &mut Survey) -> Result<(), Error>;
}

/// What a reader finds in a file.
pub(super) struct Contents {
    /// The stations, with their rain in millimetres.
    pub gauges: Vec<Gauge>,
    /// What must be added to the layout, now that all rows have been read.
    pub layout_updates: LayoutUpdates,
}

impl Contents {
    /// Makes the contents of a file whose layout needs no updates.
    pub fn from_gauges(gauges: Vec<Gauge>) -> Self {
        Self {
            gauges,
            layout_updates: LayoutUpdates::default(),
        }
    }
}

/// The parts of a layout that are known only after all rows are read. A reader collects them while
/// it reads.
#[derive(Default)]
pub(super) struct LayoutUpdates {
    /// The different steps of the records, in the order met.
    pub steps: Vec<WithEvidence<Duration>>,
    /// Whether the timestamps are written with an offset from UTC, as in `10:00+02:00`.
    pub has_written_utc_offsets: bool,
    /// Whether the timestamps stand for whole days, and so mark neither end of a step.
    pub stamps_are_days: bool,
    /// The unit, for a format in which it can be told only by looking at all the values.
    pub units: Option<WithEvidence<Units>>,
}

impl LayoutUpdates {
    /// Notes the step of one more record.
    pub fn add_step(&mut self, step: &WithEvidence<Duration>) {
        if self.steps.iter().all(|known| known.value != step.value) {
            self.steps.push(step.clone());
        }
    }
}
