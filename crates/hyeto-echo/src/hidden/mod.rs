//! Gates whose rain the sweep does not show, and where it can be had from.
//!
//! A gate is hidden if clutter covers it, the radar's own filter took it out, or an obstacle blocks
//! it. It takes the rain of the gates around it if those are near, or else that of a higher sweep.
//! If neither is possible, its rain is missing.

mod above;
mod around;
mod holes;
mod paths;

pub(crate) use above::fill_from_above;
pub(crate) use around::{find_bridges, gates_to_fill};
pub(crate) use holes::mark_filtered_holes;
