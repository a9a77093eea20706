//! Finding the ray and the gate above a place.
//!
//! The circle of azimuths is divided into narrow slices, called points as on a compass. A table
//! gives the nearest ray for each point, so that no search is needed for each place on a map.

use crate::header::Header;
use crate::median::median;
use crate::site::Bearing;
use crate::turn::Ray;

/// The circle is divided into this many points, each far narrower than any beam.
const POINTS: usize = 7200;
/// The width of one point.
const DEGREES_PER_POINT: f64 = 360.0 / POINTS as f64;
/// Rays that are no more than this apart are repeats of one direction.
const SAME_DIRECTION_DEG: f32 = 0.05;
/// The spacing that is assumed for a sweep with only one direction.
const USUAL_SPACING_DEG: f32 = 1.0;
/// However sparse the rays are, none stands for azimuths farther from it than this.
const LONGEST_REACH_DEG: f32 = 15.0;

/// A table of the ray that covers each azimuth.
pub struct Compass {
    /// For each point of the circle, the index of the nearest ray, if any reaches it.
    rays: Vec<Option<usize>>,
}

impl Compass {
    /// Gives each point of the circle to its nearest ray.
    ///
    /// A ray covers the points within the usual spacing of the rays, on either side of it. So no
    /// point is left without a ray where the rays are a little uneven.
    pub fn new(rays: &[Ray]) -> Self {
        let reach_deg = usual_spacing_deg(rays).min(LONGEST_REACH_DEG);
        let reach_in_points = (f64::from(reach_deg) / DEGREES_PER_POINT).ceil() as i64;
        let mut nearest_rays = vec![None; POINTS];
        let mut least_distances = vec![f64::INFINITY; POINTS];
        for (index, ray) in rays.iter().enumerate() {
            let centre = ray.azimuth_deg / DEGREES_PER_POINT;
            // Near north, `unwrapped` is below 0 or beyond the last point, and `point` is its place
            // on the circle.
            for unwrapped in centre as i64 - reach_in_points..=centre as i64 + reach_in_points {
                let point = unwrapped.rem_euclid(POINTS as i64) as usize;
                let distance = (unwrapped as f64 + 0.5 - centre).abs();
                if distance < least_distances[point] {
                    least_distances[point] = distance;
                    nearest_rays[point] = Some(index);
                }
            }
        }
        Self { rays: nearest_rays }
    }

    /// Gives the angle that each of these rays covers. Rays that repeat a direction share its angle.
    pub fn covered_radians(rays: &[Ray]) -> Vec<f64> {
        let mut radians = vec![0.0; rays.len()];
        for ray in Self::new(rays).rays.into_iter().flatten() {
            radians[ray] += DEGREES_PER_POINT.to_radians();
        }
        radians
    }

    /// Finds the point of the circle that holds an azimuth from 0 to 360.
    pub fn point(azimuth_deg: f64) -> usize {
        (azimuth_deg / 360.0 * POINTS as f64) as usize % POINTS
    }

    /// Gives the index of the ray that covers a point of the circle, if one does.
    pub fn ray(&self, point: usize) -> Option<usize> {
        self.rays[point]
    }

    /// Finds the gate above a place, as an index into a field. None if the sweep has none there.
    pub fn gate(&self, header: &Header, bearing: Bearing) -> Option<usize> {
        let position = header.gate_position(bearing.ground_km);
        if !(0.0..header.gates as f64).contains(&position) {
            return None;
        }
        let ray = self.ray(Self::point(bearing.azimuth_deg))?;
        Some(ray * header.gates + position as usize)
    }
}

/// Gives the median angle between neighbouring rays.
pub fn usual_spacing_deg(rays: &[Ray]) -> f32 {
    let mut azimuths: Vec<f64> = rays
        .iter()
        .map(|ray| ray.azimuth_deg.rem_euclid(360.0))
        .collect();
    azimuths.sort_by(f64::total_cmp);
    let mut steps: Vec<f32> = azimuths
        .windows(2)
        .map(|pair| (pair[1] - pair[0]) as f32)
        .filter(|&step| step > SAME_DIRECTION_DEG)
        .collect();
    median(&mut steps).unwrap_or(USUAL_SPACING_DEG)
}

/// Gives the same angle in the range from -180 to 180 degrees.
pub fn signed_angle_deg(angle_deg: f64) -> f64 {
    (angle_deg + 180.0).rem_euclid(360.0) - 180.0
}
