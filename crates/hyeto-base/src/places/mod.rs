//! Positions, basins and rasters, for gauges and radar alike.

mod basin;
mod grid;
mod position;

pub use basin::{Basin, Subbasin};
pub use geo::{Coord, MultiPolygon, Polygon};
pub use grid::Grid;
pub use position::{EARTH_RADIUS_KM, Position};
