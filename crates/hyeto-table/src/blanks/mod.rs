//! Tables whose cells are separated by blanks.
//!
//! Blanks also stand inside names and between a date and its time, and an empty cell is nothing but
//! more blanks. So the table is first measured: how many columns it has and, if they are aligned,
//! where each stands. Every line is then cut to fit.

mod cutting;
mod measuring;
mod pieces;

pub(crate) use cutting::Spacing;
pub(crate) use measuring::measure;
pub(crate) use pieces::title_cells;
