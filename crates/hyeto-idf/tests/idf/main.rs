//! The analysis of networks whose answer is known.
//!
//! The `1` that is passed to an analysis is its random seed, and `&()` means that no progress is
//! shown.

mod curves;
mod gaps;
mod infill;
mod maps;
mod methods;
mod networks;
mod pooled;
