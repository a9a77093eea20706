//! What the vertical profile means for the attenuation that is found from Zh.
//!
//! The law A = a Z^b holds for rain at 20 °C. Under a known melting layer, it is multiplied by
//!
//! ```text
//! w = (mean over the beam of c) / P^b
//! ```
//!
//! P is the mean of the profile over the beam, so Z / P is that of the rain below, and the bright
//! band does not pass for heavy rain. c is how much more that rain takes at its own temperature,
//! which is 0 °C at the layer's top and rises downwards as in the standard atmosphere. Melting snow
//! takes at least as much as the rain that it becomes, and counts as that. In dry snow, c is 0.

use hyeto_sweep::Header;

use super::beam::{Beam, Levels, Place};
use super::shape::Profile;
use crate::attenuation::LossLaw;

/// How fast the standard atmosphere cools with height, in °C a kilometre.
const LAPSE_RATE: f64 = 6.5;

/// Gives w at each of the first `gates` gates of a ray, for a profile that has a melting layer.
pub(crate) fn loss_weights(
    profile: &Profile,
    law: LossLaw,
    header: &Header,
    gates: usize,
) -> Vec<f32> {
    let z = Levels::of_z(profile);
    let lossiness = Levels::of(|height_km| {
        let celsius = LAPSE_RATE * (profile.top_km() - height_km);
        if celsius < 0.0 {
            0.0
        } else {
            law.gain_at(celsius)
        }
    });
    let weight_at = |gate: usize| {
        let beam = Beam::new(Place::of(header, gate), profile.beam_width_deg);
        beam.mean(&lossiness) / law.power_of(beam.mean_db(&z))
    };
    (0..gates).map(weight_at).collect()
}
