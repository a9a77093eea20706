//! Figures and self-contained HTML reports of hyeto's results.

mod chart;
mod format;
mod grid;
mod idf;
mod map;
mod page;
mod qpe;
mod rain;
mod storms;

pub use grid::grid_report;
pub use idf::idf_report;
pub use page::{Cover, Report};
pub use qpe::qpe_report;
pub use rain::rain_report;
pub use storms::{rarity_figure, rarity_map_figure, storm_figure};
