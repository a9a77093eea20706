//! Which rays of a sweep lie beside each other.
//!
//! Files hold rays in the order of time, which may begin at any azimuth and run either way. A
//! sweep may also cover only a sector, or lack some rays.

use crate::compass::usual_spacing_deg;
use crate::turn::Ray;

/// Two rays are neighbours if they are no more than this many usual spacings apart. It is hyeto's
/// own choice, and allows for uneven rays but not for one that is lacking.
const WIDEST_STEP_IN_SPACINGS: f64 = 1.75;

/// The rays of a sweep in the order of azimuth. A ray is given by its index in the sweep.
#[derive(Debug, Clone)]
pub struct RayNeighbours {
    /// The rays, clockwise from north.
    pub in_order: Vec<usize>,
    /// The usual angle from one ray to the next.
    pub spacing_deg: f64,
    /// For each ray, its neighbour on the clockwise side.
    clockwise: Vec<Option<usize>>,
    /// For each ray, its neighbour on the other side.
    anticlockwise: Vec<Option<usize>>,
}

impl RayNeighbours {
    /// Sorts the rays by azimuth, and finds each one's neighbours, across north too.
    pub fn new(rays: &[Ray]) -> Self {
        let azimuth_deg = |ray: usize| rays[ray].azimuth_deg.rem_euclid(360.0);
        let mut in_order: Vec<usize> = (0..rays.len()).collect();
        in_order.sort_by(|&a, &b| azimuth_deg(a).total_cmp(&azimuth_deg(b)));
        let spacing_deg = f64::from(usual_spacing_deg(rays));

        let mut clockwise = vec![None; rays.len()];
        let mut anticlockwise = vec![None; rays.len()];
        for (position, &ray) in in_order.iter().enumerate() {
            let next = in_order[(position + 1) % rays.len()];
            let step_deg = (azimuth_deg(next) - azimuth_deg(ray)).rem_euclid(360.0);
            if next != ray && step_deg <= WIDEST_STEP_IN_SPACINGS * spacing_deg {
                clockwise[ray] = Some(next);
                anticlockwise[next] = Some(ray);
            }
        }
        Self {
            in_order,
            spacing_deg,
            clockwise,
            anticlockwise,
        }
    }

    /// Gives the next ray clockwise, or None at the edge of a sector or of a gap.
    #[inline]
    pub fn clockwise(&self, ray: usize) -> Option<usize> {
        self.clockwise[ray]
    }

    /// Gives the next ray anticlockwise, or None at the edge of a sector or of a gap.
    #[inline]
    pub fn anticlockwise(&self, ray: usize) -> Option<usize> {
        self.anticlockwise[ray]
    }
}
