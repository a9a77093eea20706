//! Reading NetCDF. This is the one place that uses the library that does so.

mod dataset;
mod header;
mod packing;
mod times;
mod values;

pub use dataset::{Dataset, Dimension, ROOT, Variable, headers_of, recognises};
pub use header::{Attribute, Header, NamedDimension};
pub use packing::Packing;
pub use times::{ModelTimes, real_times};
pub use values::Every;
