//! Evidence from the radar's own filter of clutter.
//!
//! Some files hold Zh both before and after the filter. Where the filter took most of the echo
//! away, there is clutter, and what is left may be a remnant of it.

use hyeto_sweep::Quantity;
use rayon::prelude::*;

use super::ramp::Ramp;
use super::scene::{EchoRay, Scene};

/// The points for the decibels that the filter took away. They are too few to outweigh a smooth
/// Zh, since rain over clutter is just what a good filter leaves.
const POINTS: Ramp = Ramp {
    from: [5.0, 15.0],
    to: [0.0, 1.5],
};

/// Adds doubt to echo that the radar's filter has much weakened.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        let Some(unfiltered) = scene.values(Quantity::UnfilteredZh, ray) else {
            return;
        };
        let zh = scene.zh(ray);
        for echo in echoes {
            let removed_db = unfiltered[echo.gate] - zh[echo.gate];
            if removed_db.is_finite() {
                echo.doubt += POINTS.at(removed_db);
            }
        }
    });
}
