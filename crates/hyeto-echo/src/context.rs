//! What the steps of processing know beside the sweep that they work on.

use hyeto_sweep::{Header, Volume};

use crate::attenuation::AttenuationMethod;
use crate::options::ProcessOptions;
use crate::profile::{MeltingLayer, Profile, loss_weights};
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
    /// The vertical profile of Zh, if one was found.
    pub profile: Option<&'a Profile>,
}

impl Context<'_> {
    /// Counts the gates of a ray that lie below the melting layer and the height limit. The laws of
    /// rain hold only there.
    pub fn liquid_gates(self, header: &Header) -> usize {
        self.gates_below(header, self.melting_layer.map(|layer| layer.bottom_km))
    }

    /// Counts the gates of a ray that lie below the freezing level and the height limit. For each
    /// degree of phase, melting snow takes at least as much as rain does, and dry snow far less.
    pub fn wet_gates(self, header: &Header) -> usize {
        let found_km = self.melting_layer.map(|layer| layer.top_km);
        self.gates_below(header, self.options.freezing_level.or(found_km))
    }

    /// Gives the weight of each gate under the height limit in the loss that is found from Zh.
    pub fn loss_weights(self, header: &Header, method: AttenuationMethod) -> Vec<f32> {
        let gates = self.options.gates_under_limit(header);
        match (method, self.profile) {
            (AttenuationMethod::FromZh { law, .. }, Some(profile)) if profile.has_layer() => {
                loss_weights(profile, law, header, gates)
            }
            _ => vec![1.0; gates],
        }
    }

    /// Counts the gates of a ray that lie below the height limit, and below a height above sea
    /// level if there is one.
    fn gates_below(self, header: &Header, height_km: Option<f64>) -> usize {
        let under_limit = self.options.gates_under_limit(header);
        let Some(height_km) = height_km else {
            return under_limit;
        };
        let above_antenna_km = height_km - header.site.altitude_km();
        let last = (0..under_limit).rfind(|&gate| header.height_km(gate) <= above_antenna_km);
        last.map_or(0, |last| last + 1)
    }
}
