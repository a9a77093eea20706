//! Data from a geographic information system, in whatever coordinates they come.
//!
//! - [`Projection`] converts between a map's coordinates and degrees of WGS 84.
//! - [`outlines_in_degrees`] does that for the outlines of basins.
//! - [`HeightMap`] reads the heights of the ground from a GeoTIFF.

mod georeference;
mod heights;
mod outline;
mod projection;

pub use heights::HeightMap;
pub use outline::outlines_in_degrees;
pub use projection::Projection;
