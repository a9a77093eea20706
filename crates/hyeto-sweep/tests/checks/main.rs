//! The checks of moments, on simulated showers that are spoiled in known ways.

mod gaps;
mod scales;
mod scene;
mod statements;
