//! Tables with a row for each radar gate: its Zh, Zdr and Kdp, and perhaps the rain under it.

mod columns;
mod pairs;
mod predict;
mod rain_column;
mod rain_unit;

pub use columns::{MomentColumns, find_moment_columns};
pub use pairs::read_pairs;
pub use predict::predict_table;
