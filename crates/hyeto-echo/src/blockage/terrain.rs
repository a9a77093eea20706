//! The part of the beam that the ground stops (Bech et al., 2003).
//!
//! The beam is a disc whose radius is half its width at half power. If the ground reaches y radii
//! above the disc's centre, it covers the fraction
//!
//! ```text
//! B = (y sqrt(1 - y²) + asin y + π/2) / π        for y from -1 to 1
//! ```
//!
//! and Zh loses -10 log10(1 - B) dB. Behind a hill, B keeps the greatest value that it has had. So
//! all that matters is the skyline: the greatest angle at which the antenna sees the ground, out to
//! each range. It is found once, and serves every sweep.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use hyeto_base::{Error, NoticeKind, Notices, message, setting};
use hyeto_sweep::{Bearing, Header, Site, Sweep, elevation_to_deg};

/// The ground is sampled in this many directions.
const DIRECTIONS: usize = 720;
/// The samples in one direction are at least this far apart.
const SHORTEST_STRIDE_KM: f64 = 0.05;
/// Farther out, they are this share of their distance apart, which is a quarter of a usual beam.
const STRIDE_PER_KM: f64 = 0.004;
/// Farther out than this, the lowest beam is over any mountain.
const FARTHEST_KM: f64 = 300.0;
/// Ground nearer than this, or than two of the terrain's cells, is left out. Its heights are too
/// rough for that distance, and often include the radar's own tower.
const NEAREST_KM: f64 = 0.2;
/// The width of a beam whose file does not give it.
const USUAL_BEAM_DEG: f64 = 1.0;
/// The widths that a weather radar's beam can have. Any other is a fault of the file.
const BEAMS_DEG: RangeInclusive<f64> = 0.2..=5.0;
/// A smaller loss than this is within the error of the heights, and is not corrected.
const LEAST_LOSS_DB: f32 = 0.2;
/// A beam that has lost more than this, which is half of it, is not corrected but hidden.
const MOST_LOSS_DB: f32 = 3.01;

/// A place at which the skyline gets higher.
#[derive(Debug, Clone, Copy)]
struct Ridge {
    /// Its distance along the ground.
    ground_km: f64,
    /// The elevation of a beam whose centre touches it.
    elevation_deg: f64,
}

/// From a gate on, a ray has at least this loss.
#[derive(Debug, Clone, Copy)]
pub(super) struct Obstruction {
    /// The first gate behind it.
    pub gate: usize,
    /// The decibels to add to Zh. They are infinite if the gates are to be hidden.
    pub loss_db: f32,
}

/// The skyline around a radar.
#[derive(Debug, Clone)]
pub struct Terrain {
    /// For each direction, its ridges from near to far.
    ridges: Vec<Vec<Ridge>>,
    /// The least distance at which the heights end, if that is within the radar's reach.
    ends_at_km: Option<f64>,
}

impl Terrain {
    /// Finds the skyline of a radar out to a distance.
    ///
    /// `heights_at` gives the ground's height in metres above sea level at each place that it is
    /// asked for: NaN where it has no value, as at sea, and None beyond its borders. `cell_km` is
    /// the distance between its values. It fails if the radar is off the terrain, or under it.
    pub fn around(
        site: &Site,
        reach_km: f64,
        cell_km: f64,
        heights_at: impl FnOnce(&[Bearing]) -> Result<Vec<Option<f32>>, Error>,
    ) -> Result<Self, Error> {
        let distances = sampled_distances(NEAREST_KM.max(2.0 * cell_km), reach_km);
        let mut places = Vec::new();
        for direction in 0..DIRECTIONS {
            let azimuth_deg = direction as f64 * 360.0 / DIRECTIONS as f64;
            places.extend(distances.iter().map(|&ground_km| Bearing {
                azimuth_deg,
                ground_km,
            }));
        }
        places.push(Bearing {
            azimuth_deg: 0.0,
            ground_km: 0.0,
        });
        let mut heights = heights_at(&places)?;
        let Some(under_radar_m) = heights.pop().flatten() else {
            return Err(not_covered(site));
        };
        if heights.iter().flatten().all(|height| height.is_nan()) {
            return Err(not_covered(site));
        }
        let profiles = || heights.chunks(distances.len());
        let is_higher = |height: f32| f64::from(height) > site.altitude_m;
        let walled_in = profiles()
            .filter(|profile| profile[0].is_some_and(is_higher))
            .count();
        if is_higher(under_radar_m) && 4 * walled_in >= DIRECTIONS {
            return Err(underground(site, under_radar_m));
        }
        let ends = profiles().filter_map(|profile| profile.iter().position(Option::is_none));
        Ok(Self {
            ridges: profiles()
                .map(|profile| ridges_of(profile, &distances, site))
                .collect(),
            ends_at_km: ends.min().map(|sample| distances[sample]),
        })
    }

    /// Notes where the heights end, if the radar sees farther.
    pub fn report(&self, notices: &mut Notices) {
        if let Some(distance) = self.ends_at_km {
            let message = message!(
                "The terrain ends as near as {distance:.0} km from the radar. \
                 The ground beyond it was taken to block nothing",
                distance,
            );
            notices.note(NoticeKind::Assumed, message);
        }
    }

    /// Lists the places at which the loss of one ray of a sweep grows, from near to far.
    pub(super) fn obstructions(&self, sweep: &Sweep, ray: usize) -> Vec<Obstruction> {
        let turns = sweep.rays[ray].azimuth_deg.rem_euclid(360.0) / 360.0;
        let direction = (turns * DIRECTIONS as f64).round() as usize % DIRECTIONS;
        let stated_deg = sweep
            .beam_width_deg
            .filter(|width| BEAMS_DEG.contains(width));
        let radius_deg = stated_deg.unwrap_or(USUAL_BEAM_DEG) / 2.0;
        let centre_deg = true_elevation_deg(sweep, ray);
        let mut obstructions = Vec::new();
        for ridge in &self.ridges[direction] {
            let loss_db = loss_db((ridge.elevation_deg - centre_deg) / radius_deg);
            if loss_db < LEAST_LOSS_DB {
                continue;
            }
            let gate = first_gate_behind(&sweep.header, ridge.ground_km);
            if loss_db > MOST_LOSS_DB {
                obstructions.push(Obstruction {
                    gate,
                    loss_db: f32::INFINITY,
                });
                break;
            }
            obstructions.push(Obstruction { gate, loss_db });
        }
        obstructions
    }
}

/// Gives a ray's own elevation, since some antennas follow the skyline. One that is over a degree
/// from the sweep's is taken for a fault of the file.
fn true_elevation_deg(sweep: &Sweep, ray: usize) -> f64 {
    let own_deg = sweep.rays[ray].elevation_deg;
    if (own_deg - sweep.header.elevation_deg).abs() <= 1.0 {
        own_deg
    } else {
        sweep.header.elevation_deg
    }
}

/// Finds the gate that holds a distance along the ground.
fn first_gate_behind(header: &Header, ground_km: f64) -> usize {
    (header.gate_position(ground_km) as usize).min(header.gates)
}

/// Gives the loss of a beam whose centre lies this many of its radii under the skyline.
fn loss_db(radii: f64) -> f32 {
    if radii <= -1.0 {
        return 0.0;
    }
    let y = radii.min(1.0);
    let blocked = (y * (1.0 - y * y).sqrt() + y.asin() + FRAC_PI_2) / PI;
    (-10.0 * (1.0 - blocked).max(0.0).log10()) as f32
}

/// Lists the distances at which the ground is sampled. There is at least one.
fn sampled_distances(nearest_km: f64, reach_km: f64) -> Vec<f64> {
    let mut distances = vec![nearest_km];
    let mut ground_km = nearest_km;
    while ground_km < reach_km.min(FARTHEST_KM) {
        ground_km += SHORTEST_STRIDE_KM.max(STRIDE_PER_KM * ground_km);
        distances.push(ground_km);
    }
    distances
}

/// Finds the ridges among the heights in one direction.
fn ridges_of(heights: &[Option<f32>], distances: &[f64], site: &Site) -> Vec<Ridge> {
    let mut ridges = Vec::new();
    let mut skyline_deg = f64::NEG_INFINITY;
    for (height, &ground_km) in heights.iter().zip(distances) {
        let height_m = height.map_or(f64::NAN, f64::from);
        let elevation_deg = elevation_to_deg(ground_km, (height_m - site.altitude_m) / 1000.0);
        if elevation_deg > skyline_deg {
            skyline_deg = elevation_deg;
            ridges.push(Ridge {
                ground_km,
                elevation_deg,
            });
        }
    }
    ridges
}

/// Makes the error for terrain that has no heights at the radar.
fn not_covered(site: &Site) -> Error {
    let cause = message!(
        "does not cover the radar, which is at latitude {lat:.3} and longitude {lon:.3}",
        lat = site.lat,
        lon = site.lon,
    );
    Error::insufficient(cause).with_remedy("Give the heights around that place, joined in one file")
}

/// Makes the error for an antenna that is under the ground.
fn underground(site: &Site, ground_m: f32) -> Error {
    let cause = message!(
        "puts the antenna underground: the ground is at {ground_m:.0} m, and the antenna at {antenna_m:.0} m",
        ground_m,
        antenna_m = site.altitude_m,
    );
    let place = format!("{:.5},{:.5},HEIGHT", site.lat, site.lon);
    Error::invalid(cause).with_remedy(message!(
        "Give the antenna's true height above sea level with {position}, or terrain in metres",
        position = setting("position").to(place),
    ))
}
