//! Evidence from the doubt of the echoes around a gate.
//!
//! In a field of clutter a few gates look like rain by chance. So an echo that is not clearly rain
//! gains doubt if most of the echo for some kilometres around it is doubtful.

use rayon::prelude::*;

use super::neighbourhood::{Neighbourhoods, Reach};
use super::ramp::Ramp;
use super::scene::{EchoGate, EchoRay, Scene};

/// The surroundings.
const REACH: Reach = Reach {
    block_km: 1.0,
    blocks: 3,
    degrees: 5.0,
};
/// A weaker echo does not count, since storms often stand among faint echoes of insects.
const WEAKEST_DBZ: f32 = 10.0;
/// An echo counts with no less doubt than this.
const LEAST_DOUBT: f32 = -2.0;
/// An echo counts with no more doubt than this.
const MOST_DOUBT: f32 = 3.0;
/// The points for the mean doubt of the surroundings.
const POINTS: Ramp = Ramp {
    from: [-0.5, 1.0],
    to: [0.0, 3.0],
};

/// Adds doubt to echo that lies among doubtful echoes.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    let counted_doubt = |echo: &EchoGate| {
        (echo.dbz >= WEAKEST_DBZ).then_some(echo.doubt.clamp(LEAST_DOUBT, MOST_DOUBT))
    };
    let doubts = Neighbourhoods::gather(scene, rays, REACH, |_, echoes| {
        echoes.iter().map(counted_doubt)
    });
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        doubts.with_means(ray, echoes, |echo, mean_doubt| {
            echo.doubt += POINTS.at(mean_doubt);
        });
    });
}
