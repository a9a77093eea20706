//! Design rainfall for the cells of a grid.
//!
//! A [`GridPlan`] holds what all the cells share. The work then has two steps, and each can be
//! done on any part of the grid:
//!
//! 1. [`GridPlan::tally`] turns values into a *tally*: for each cell and year, the count of steps
//!    that were measured and the largest depth of each duration.
//! 2. [`GridPlan::design`] turns the tally of a [`Block`] of cells into their *design*: for each
//!    cell, its [`CellStatus`], its usable years and its design depths.
//!
//! Both are flat arrays of `f32`, so that Dask can cut and join them. [`Bands`] takes a grid that
//! is too large for memory through both steps, and a [`GridSummary`] sums the result up.

mod axis;
mod bands;
mod cell_design;
mod cell_site;
mod cell_tally;
mod cell_years;
mod conversion;
mod design;
mod map;
mod notices;
mod options;
mod plan;
mod status;
mod summary;
mod tally;
mod tile;

pub use axis::{GridYear, StampMarks, TimeAxis};
pub use bands::Bands;
pub use cell_design::{BlockDesign, CellDesign, DesignShape, Layer};
pub use cell_tally::Block;
pub use conversion::{Conversion, CountedFrom};
pub use map::{MapLayout, MapUnits};
pub use options::checked_options;
pub use plan::{Covering, GridDuration, GridInput, GridPlan};
pub use status::{CellStatus, StatusCounts};
pub use summary::{CellOutcomes, GridLayer, GridSummary, LayerHeading, Percentiles};
