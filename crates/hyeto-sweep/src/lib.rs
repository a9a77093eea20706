//! What a weather radar measured, and where.
//!
//! A sweep is one turn of the antenna, a ray is one direction in it, and a gate is one distance
//! along a ray. A volume is one round of sweeps at different elevations. A moment is a measured
//! quantity, such as the reflectivity Zh, and a field is its value at every gate. Times are seconds
//! since 1970, in UTC.

mod band;
mod beam;
pub mod checks;
mod compass;
mod gates;
mod header;
mod label;
mod median;
mod moments;
mod neighbours;
mod operation;
mod overlay;
mod quantity;
mod site;
mod turn;
mod volume;
mod wrong_unit;

pub use band::Band;
pub use beam::elevation_to_deg;
pub use compass::{Compass, signed_angle_deg, usual_spacing_deg};
pub use gates::{Field, Gate};
pub use header::{GateSpacing, Header, SAME_ELEVATION_DEG};
pub use label::{Label, Packing};
pub use median::{median, median_of_five};
pub use moments::{Moment, Moments, Observation, Pair};
pub use neighbours::RayNeighbours;
pub use operation::Operation;
pub use overlay::Overlay;
pub use quantity::Quantity;
pub use site::{Bearing, Meridian, Parallel, Place, Site};
pub use turn::{Ray, Sweep};
pub use volume::{OtherSweep, Volume};
pub use wrong_unit::WrongUnit;
