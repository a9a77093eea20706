//! Reading radar files, tables of radar moments, and saved models.
//!
//! - A [`RadarFile`] is one open file of any format. It lists its sweeps as [`Outline`]s, and
//!   reads them.
//! - [`find_scans`] turns many such files into one radar's [`Scan`]s, in order of time.
//! - [`read_pairs`] and [`predict_table`] read tables of moments, and [`read_model`] an estimator.
//! - [`GaugeInput`] checks gauges, and puts them on the radar's clock.
//! - [`RainFile`] and [`read_basin_series`] read back the rain that hyeto estimated.
//!
//! Every reader takes a source, which may be a file or bytes in memory.
//!
//! A "sweep" is one turn of the antenna, and a "scan" is the sweep that is used for one time. A
//! "moment" is a quantity that the radar measures, such as reflectivity.

mod basin_series;
mod formats;
mod ground;
mod model;
mod outline;
mod radar_file;
mod rain_file;
mod scans;
mod tables;

pub use basin_series::read_basin_series;
pub use formats::{CORRECTED, Extent, ListedSweep};
pub use ground::GaugeInput;
pub use model::{model_file, model_json, parse_model, read_model};
pub use outline::{Outline, field_among};
pub use radar_file::RadarFile;
pub use rain_file::RainFile;
pub use scans::{HeldSweep, Scan, find_scans, report_skipped, require_one_radar, scans_among};
pub use tables::{MomentColumns, find_moment_columns, predict_table, read_pairs};
