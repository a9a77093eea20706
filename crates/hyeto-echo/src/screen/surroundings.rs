//! Evidence from the doubt of the echoes around a gate.
//!
//! In a field of clutter a few gates look like rain by chance. So an echo that is not clearly rain
//! gains doubt if most of the echo for some kilometres around it is doubtful. Strong echo is also
//! compared with the strong echo alone, since light rain around a mountain says nothing for its rim.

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
/// Echo is strong from this Zh up.
const STRONG_DBZ: f32 = 35.0;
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
    weigh_among(scene, rays, WEAKEST_DBZ, f32::NEG_INFINITY);
    let is_strong_and_doubtful = |echo: &EchoGate| echo.dbz >= STRONG_DBZ && echo.doubt > 0.0;
    if rays
        .par_iter()
        .any(|echoes| echoes.iter().any(is_strong_and_doubtful))
    {
        weigh_among(scene, rays, STRONG_DBZ, STRONG_DBZ);
    }
}

/// Adds doubt to the echoes from `judged_dbz` up, by that of those from `counted_dbz` up around them.
fn weigh_among(scene: &Scene<'_>, rays: &mut [EchoRay], counted_dbz: f32, judged_dbz: f32) {
    let counted_doubt = |echo: &EchoGate| {
        (echo.dbz >= counted_dbz).then_some(echo.doubt.clamp(LEAST_DOUBT, MOST_DOUBT))
    };
    let doubts = Neighbourhoods::gather(scene, rays, REACH, |_, echoes| {
        echoes.iter().map(counted_doubt)
    });
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        doubts.with_means(ray, echoes, |echo, mean_doubt| {
            if echo.dbz >= judged_dbz {
                echo.doubt += POINTS.at(mean_doubt);
            }
        });
    });
}
