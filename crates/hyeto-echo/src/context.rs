//! What the steps of processing know beside the sweep that they work on.

use hyeto_sweep::Volume;

use crate::options::ProcessOptions;
use crate::profile::MeltingLayer;
use crate::survey::Survey;

/// What is the same for every sweep of a volume.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// The volume, for its other sweeps.
    pub volume: &'a Volume,
    /// What is known of the radar's surroundings.
    pub survey: &'a Survey,
    /// The user's choices.
    pub options: &'a ProcessOptions,
    /// The melting layer, if one was found.
    pub melting_layer: Option<&'a MeltingLayer>,
}
