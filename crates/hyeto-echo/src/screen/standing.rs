//! Evidence from the echoes that stand still through a series of scans.

use hyeto_sweep::Overlay;
use rayon::prelude::*;

use super::scene::{EchoRay, Scene};

/// An echo that is more than this above the standing one is mostly of something else, such as a
/// storm that passes over the clutter.
const OUTSHINING_DB: f32 = 5.0;
/// The points for an echo that is no stronger than that. They outweigh a smooth Zh, but not the
/// polarimetry of pure rain.
const POINTS: f32 = 4.0;

/// Adds doubt to echo that is there in every scan. Returns the number of such gates that are now
/// too doubtful to be rain.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) -> usize {
    let Some(standing) = &scene.context.survey.standing_echoes else {
        return 0;
    };
    if !standing.applies_to(scene.header) {
        return 0;
    }
    let overlay = Overlay::new(scene.sweep, &standing.layout);
    let weigh_ray = |(ray, echoes): (usize, &mut EchoRay)| {
        let zh = scene.zh(ray);
        let mut count = 0;
        for echo in echoes {
            if let Some(index) = overlay.index(ray, echo.gate)
                && zh[echo.gate] <= standing.usual_dbz[index] + OUTSHINING_DB
            {
                echo.doubt += POINTS;
                count += usize::from(echo.doubt > 0.0);
            }
        }
        count
    };
    rays.par_iter_mut().enumerate().map(weigh_ray).sum()
}
