//! Checking by the angles of the rays that the antenna turned at one elevation, whatever mode the
//! file states.

use hyeto_base::{Error, message};

use super::fault::MomentFault;
use super::inspection::Inspection;
use super::sample::Sample;
use crate::compass::signed_angle_deg;
use crate::operation::not_a_ppi;
use crate::quantity::Quantity;
use crate::turn::{Ray, Sweep};

/// Fewer rays than this do not show how the antenna moved.
const FEWEST_RAYS: usize = 10;
/// An antenna that covers this angle has turned, however many rays it took.
const WIDE_SPAN_DEG: f64 = 10.0;
/// Within a narrower angle, it has turned only if it advanced this far with each ray.
const LEAST_ADVANCE_DEG: f64 = 0.08;
/// An antenna that follows the horizon stays within this angle of its usual elevation.
const MOST_STRAY_DEG: f32 = 2.0;
/// If more than this share of the rays stray farther, the sweep has no one elevation.
const MOST_STRAY_SHARE: f64 = 0.25;

/// Refuses a sweep that is no PPI, and marks the rays that are far from its elevation as no data.
pub(super) fn check(inspection: &mut Inspection<'_>) -> Result<(), Error> {
    let sweep = inspection.sweep();
    let rays = &sweep.rays;
    if rays.len() < FEWEST_RAYS {
        return Ok(());
    }
    let span_deg = span_deg(sweep);
    if span_deg < WIDE_SPAN_DEG.min(LEAST_ADVANCE_DEG * rays.len() as f64) {
        return Err(not_a_ppi(message!(
            "the antenna does not turn in azimuth: its {count} rays lie within {span_deg:.1} degrees",
            count = rays.len(),
            span_deg
        )));
    }
    let elevations = Sample::of(rays.iter().map(signed_elevation_deg));
    let usual_deg = elevations.quantile(0.5);
    let strays =
        |&index: &usize| (signed_elevation_deg(&rays[index]) - usual_deg).abs() > MOST_STRAY_DEG;
    let stray_rays: Vec<usize> = (0..rays.len()).filter(strays).collect();
    if stray_rays.len() as f64 > MOST_STRAY_SHARE * rays.len() as f64 {
        return Err(not_a_ppi(message!(
            "the antenna does not keep one elevation, but moves from {low:.1} to {high:.1} degrees",
            low = elevations.quantile(0.0),
            high = elevations.quantile(1.0)
        )));
    }
    if !stray_rays.is_empty() {
        for quantity in Quantity::ALL {
            inspection.sweep_mut().clear_rays(quantity, &stray_rays);
        }
        let count = stray_rays.len();
        inspection.faults.push(MomentFault::StrayRays { count });
    }
    Ok(())
}

/// Gives a ray's elevation from -180 to 180 degrees. Some files write -0.1 as 359.9.
fn signed_elevation_deg(ray: &Ray) -> f32 {
    signed_angle_deg(ray.elevation_deg) as f32
}

/// Gives the angle that holds all the rays: the circle, less the widest gap between two.
fn span_deg(sweep: &Sweep) -> f64 {
    let azimuths = Sample::of(
        sweep
            .rays
            .iter()
            .map(|ray| ray.azimuth_deg.rem_euclid(360.0) as f32),
    );
    let mut previous_deg = azimuths.quantile(1.0) - 360.0;
    let mut widest_gap_deg = 0.0_f32;
    for level in azimuths.levels() {
        widest_gap_deg = widest_gap_deg.max(level[0] - previous_deg);
        previous_deg = level[0];
    }
    f64::from(360.0 - widest_gap_deg).max(0.0)
}
