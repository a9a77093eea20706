//! Reading gauge records and station tables.
//!
//! [`read_gauges`] gives the stations of many files with their rain. [`read_gauge_files`] keeps the
//! files apart, and gives with each its [`Layout`]: how it was read, and on what evidence.
//! [`ReadOptions`](hyeto_rain_table::ReadOptions) supply what a file does not say, such as its
//! unit.
//!
//! The cargo feature `netcdf` adds station series in NetCDF files.

mod gauges;

pub use gauges::{
    Absent, Arrangement, Block, Clock, ColumnRole, ColumnUse, Evidence, GaugeFile, Layout,
    LayoutLine, RainColumn, WithEvidence, locate_stations, read_gauge_files, read_gauges, stamps,
};
