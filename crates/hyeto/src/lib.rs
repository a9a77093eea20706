//! Design rainfall from rain gauges and grids, and rain from polarimetric radar (`qpe`).
//!
//! Each workflow is one function from settings to a result. Writing the result is a separate step.
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let mut settings = hyeto::demo::write_inputs(&folder.join("input"), 1)?;
//! settings.analysis.bootstrap = 100;
//! settings.report = hyeto::ReportKind::None;
//!
//! let run = hyeto::idf(&settings, &())?;
//! let station = &run.study.stations[0];
//! let day = station.row("24h".parse().unwrap()).unwrap();
//! assert!(day.depths[0].depth_mm < day.depths[1].depth_mm);
//! run.write(&folder.join("results"), &())?;
//! # Ok::<(), hyeto::Error>(())
//! ```
//!
//! # Inputs and outputs
//!
//! An input is a [`Source`]: a path, bytes, or [`Columns`] in memory. Result files go to a
//! [`Sink`]: a folder, or [`MemoryFiles`]. The result of [`idf()`] is itself a [`Design`] table for
//! [`storm()`] and [`rarity()`]. The folder `examples` has a program for each main workflow.
//!
//! # Errors, notices and progress
//!
//! An [`Error`] has a kind, a place, a cause and a remedy, and a result has its [`Notices`]. Long
//! workflows take a [`Progress`], through which they can be cancelled; `&()` ignores it.
//!
//! # Features
//!
//! | Feature | Adds | Builds |
//! |---|---|---|
//! | `grids` | `grid`, and stations' series in NetCDF | The NetCDF and HDF5 libraries |
//! | `radar` | `qpe`, and radar files in `inspect` and `rarity` | Those, and the NEXRAD and ONNX libraries |
//!
//! Both are on by default. For gauges alone, depend on hyeto with `default-features = false`.

pub mod commands;
pub mod demo;
mod design;
mod fit;
pub mod gauge;
#[cfg(feature = "grids")]
mod grid;
mod idf;
mod inputs;
mod inspect;
mod maxima;
mod plot;
#[cfg(feature = "radar")]
pub mod qpe;
#[cfg(feature = "radar")]
pub mod radar;
mod rarity;
mod run;
mod storm;
mod validate;

pub use design::{Design, DesignChoice};
pub use fit::{FitRun, FitSettings, FittedSample, fit};
#[cfg(feature = "grids")]
pub use grid::{GridRun, grid, grid_plan};
pub use hyeto_base::{
    Cancelled, Cells, Column, Columns, Content, Error, ErrorKind, Level, Message, NamedSetting,
    Notice, NoticeKind, Notices, Place, Progress, Source, Spelling, Subject,
};
pub use hyeto_extremes as extremes;
pub use hyeto_gauge_files::{Evidence, Layout, LayoutLine, WithEvidence};
pub use hyeto_output::{MemoryFiles, Sink, StormFormat, write_file};
pub use hyeto_rain_table::{DateOrder, ReadOptions, Role, Stamp, TrueUnits, Units, Values, Zone};
pub use idf::{IdfRun, IdfSettings, idf};
#[cfg(feature = "radar")]
pub use inspect::InspectedRadar;
pub use inspect::{InspectSettings, InspectedFile, InspectedStation, Inspection, inspect};
pub use maxima::{MaximaRun, MaximaSettings, StationMaxima, maxima};
pub use plot::PlotFormat;
pub use rarity::{RarityRun, RaritySettings, rarity};
pub use run::{Checksums, DEFAULT_SEED, ReportKind, copy_results};
pub use storm::{StormRun, StormSettings, storm};
pub use validate::{ValidateSettings, ValidationRun, validate};
