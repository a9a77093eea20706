//! Finding the structure of a table from its content.
//!
//! The rows of data are found first, and described by a [`profile`]. The [`header`] is the row that
//! best explains them. The other modules then deal with what people put around a table and into it.

pub(crate) mod groups;
pub(crate) mod header;
mod headless;
pub(crate) mod legend;
pub(crate) mod margin;
pub(crate) mod naming;
mod numbered_legend;
pub(crate) mod profile;
mod tiers;
