//! Reading the small tables of design rainfall: design depths, storm patterns, ratios and samples.

mod design;
mod exported_storm;
mod pattern;
mod published_table;
mod ratios;
mod samples;

pub use design::{read_design_storm, read_design_tables};
pub use exported_storm::is_exported_storm;
pub use pattern::read_mass_curve;
pub use ratios::read_ratios;
pub use samples::{NamedSample, read_samples};
