//! Working out the parts of a table's layout that most arrangements share: the roles of the
//! columns, the columns of rain, and their unit.

mod by_values;
mod rain_columns;
mod roles;
mod title_units;
mod units;

pub(super) use by_values::settle_roles;
pub(super) use rain_columns::{candidates, choose_rain, stations_of};
pub(super) use roles::LayoutFinder;

pub(super) use title_units::{is_about_resolution, units_under_titles};
pub(super) use units::units_of;
