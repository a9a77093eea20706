//! Reading gauge files of every kind into stations with their measurements.
//!
//! The module `file` reads one file in five stages:
//!
//! 1. `formats` recognises an agency's format. The rules of that format, such as its unit, are
//!    added to the user's settings. The two together are the `presets`.
//! 2. The file's [`Layout`] is found from its first rows: which columns hold what, in which unit,
//!    and so on. For a table, one of the `arrangements` does this with a `layout_finder`.
//! 3. The values are read as the layout says. `codes` deals with the cells that are no depth.
//! 4. `revision` may find that the values contradict the layout. It then changes a preset, and
//!    stages 2 and 3 are repeated.
//! 5. `completion` fills in the parts of the layout that are known only after all rows are read.
//!
//! `folders` does this for many files, and `network` joins their stations.

mod arrangements;
mod codes;
mod completion;
mod depth;
mod file;
mod flags;
mod folders;
mod formats;
mod layout;
mod layout_finder;
mod merge;
mod namesakes;
mod network;
mod notes;
mod presets;
mod provenance;
mod reader;
mod revision;
pub mod stamps;
mod stations;
mod time;
mod true_units;
mod word_list;

pub use file::GaugeFile;
pub use folders::read_gauge_files;
pub use layout::{
    Absent, Arrangement, Block, Clock, ColumnRole, ColumnUse, Evidence, Layout, LayoutLine,
    RainColumn, WithEvidence,
};
pub use network::read_gauges;
pub use stations::locate_stations;
