//! Grids of rain in CF-NetCDF.
//!
//! [`GridFiles`] opens a grid and reads its values. Its [`Space`] says where the cells lie. What
//! the values are is found in two steps: [`Described`] follows the attributes, and
//! [`Described::examine`] then asks a sample of the values whether they agree.

mod basin;
mod coordinate;
mod description;
mod dimensions;
mod examination;
mod files;
mod map;
mod part;
mod pole;
mod running_totals;
mod sample;
mod space;

pub use basin::cells_in_basin;
pub use coordinate::{Along, Coordinate};
pub use description::{Described, Description};
pub use dimensions::{DimensionOrder, Slab};
pub use files::GridFiles;
pub use part::GRID_DIMENSIONS;
pub use space::Space;
