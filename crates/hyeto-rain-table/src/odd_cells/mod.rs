//! Cells of rain that are no depth: negative numbers, values with a mark attached, and other text.
//!
//! A [`Survey`] gathers all such cells of a table. Those whose meaning the evidence settles are
//! then entered in the table's codes, and the rest are listed in one error.

mod doubts;
mod settling;
mod survey;

pub use doubts::Doubts;
pub use survey::{OddCell, Survey};
