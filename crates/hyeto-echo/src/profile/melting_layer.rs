//! The layer in which falling snow melts.

use hyeto_sweep::{Sweep, Volume};

use crate::options::ProcessOptions;

/// The layer in which falling snow melts. Wet snow reflects strongly, as the "bright band".
#[derive(Debug, Clone, PartialEq)]
pub struct MeltingLayer {
    /// The height of its bottom above sea level. Below it, all is rain.
    pub bottom_km: f64,
    /// The height of its top above sea level, which is about the freezing level.
    pub top_km: f64,
}

impl MeltingLayer {
    /// Looks for the layer in the checked main sweep and in the other sweeps of its volume.
    pub(crate) fn find(_main: &Sweep, _volume: &Volume, _options: &ProcessOptions) -> Option<Self> {
        None
    }
}
