//! The files that hyeto reads and writes.

mod basin;
pub mod design;
mod error;
mod gauges;
pub mod grid;
mod hdf5;
mod netcdf;
mod options;
mod published_table;
pub mod radar;
mod ratios;
mod samples;
mod source;
mod table;
mod workbook;
pub mod write;

pub use basin::read_basin;
pub use error::FileError;
pub use gauges::{GaugeFile, list_files, locate_stations, read_gauge_files, read_gauges};
pub use netcdf::rain_units;
pub use options::{DateOrder, ReadOptions, Role, Stamp, Units, Values, Zone};
pub use ratios::read_ratios;
pub use samples::{NamedSample, read_samples};
pub use source::{checksum, read_text};
