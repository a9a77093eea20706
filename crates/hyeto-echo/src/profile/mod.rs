//! The melting layer, and the correction for the vertical profile of Zh.

mod correcting;
mod melting_layer;

pub(crate) use correcting::correct_profile;
pub use melting_layer::MeltingLayer;
