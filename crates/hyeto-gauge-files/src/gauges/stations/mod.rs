//! Finding which station the rain belongs to, and where that station stands.

mod angles;
mod by_station;
mod identifiers;
mod place_columns;
mod station_table;
mod titles;

pub(super) use angles::geographic;
pub(super) use by_station::ByStation;
pub(super) use identifiers::{
    identifier, identifier_in, loose_spelling, only_station, source_station, spelling_of,
};
pub(super) use place_columns::PlaceColumns;
pub use station_table::locate_stations;
pub(super) use station_table::{is_station_table, locate};
pub(super) use titles::{captioned_station, titled_station};
