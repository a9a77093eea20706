//! The made-up storm as its users see it: sweeps, gauges, a basin and the true total.

use hyeto_base::places::{Basin, Coord, Grid, MultiPolygon, Polygon};
use hyeto_sweep::{Site, Sweep};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::instrument::measure_sweep;
use super::showers::{Direction, Showers};
use crate::ground::GroundGauge;

/// The storm begins on 2024-04-16 at 12:00 UTC.
const START: i64 = 1_713_268_800;
/// The number of scans.
const SCANS: i64 = 25;
/// The seconds from one scan to the next.
const INTERVAL: i64 = 300;
/// The first scan lies in the middle of the first five minutes.
const FIRST_SCAN: i64 = START + INTERVAL / 2;
/// The number of gauges.
const GAUGES: usize = 60;
/// The gauges lie up to this many degrees of latitude and of longitude from the radar.
const GAUGE_SPREAD_DEG: f64 = 0.26;
/// The rain that tips a gauge's bucket.
const TIP_MM: f64 = 0.1;
/// To save time, the true total over the basin uses only one in every this many points of the grid
/// that `Grid::over` lays over it.
const TRUTH_THINNING: usize = 7;
/// The corners of the basin, in degrees east (x) and north (y) of the radar.
const OUTLINE: [Coord; 7] = [
    Coord { x: -0.26, y: -0.08 },
    Coord { x: -0.1, y: -0.2 },
    Coord { x: 0.14, y: -0.17 },
    Coord { x: 0.28, y: 0.02 },
    Coord { x: 0.18, y: 0.2 },
    Coord { x: -0.03, y: 0.13 },
    Coord { x: -0.2, y: 0.1 },
];

/// Two hours of made-up showers under an X-band radar.
///
/// The relations between the moments resemble rain's, but come from no scattering model.
#[derive(Debug, Clone)]
pub struct SimulatedStorm {
    /// The seed of the noise and of the gauges' places.
    seed: u64,
    /// Where the radar stands.
    site: Site,
    /// The true rain.
    showers: Showers,
}

impl SimulatedStorm {
    /// Makes a storm around a radar at this place. The same seed gives the same storm.
    pub fn new(seed: u64, lat: f64, lon: f64) -> Self {
        let mut random = hyeto_base::random::stream(seed, "storm", 0);
        Self {
            seed,
            site: Site {
                name: "Simulated".to_owned(),
                lat,
                lon,
                altitude_m: 750.0,
            },
            showers: Showers::draw(START + SCANS * INTERVAL / 2, &mut random),
        }
    }

    /// Lists the time of each scan, which is the middle of five minutes of the clock.
    pub fn times(&self) -> Vec<i64> {
        (0..SCANS)
            .map(|scan| FIRST_SCAN + scan * INTERVAL)
            .collect()
    }

    /// Gives what the radar measures at a time, with attenuation, noise and its faults.
    pub fn sweep(&self, seconds: i64) -> Sweep {
        let mut random = hyeto_base::random::stream(self.seed, "sweep", seconds as u64);
        measure_sweep(&self.site, &self.showers, seconds, &mut random)
    }

    /// Gives the records of tipping buckets around the radar, which are read each minute.
    pub fn gauges(&self) -> Vec<GroundGauge> {
        let mut random = hyeto_base::random::stream(self.seed, "storm gauges", 0);
        (1..=GAUGES)
            .map(|number| self.gauge(number, &mut random))
            .collect()
    }

    /// Places one gauge at random, and records its tips. Its bucket begins partly full.
    fn gauge(&self, number: usize, random: &mut impl Rng) -> GroundGauge {
        let lat = coordinate_near(self.site.lat, random);
        let lon = coordinate_near(self.site.lon, random);
        let mut bucketfuls: f64 = random.random_range(0.0..1.0);
        let mut depths_mm = Vec::new();
        for depth_mm in self.true_minutes_mm(lat, lon, START, SCANS * INTERVAL / 60) {
            // The whole buckets tip in this minute. The fraction stays for the next.
            bucketfuls = bucketfuls.fract() + depth_mm / TIP_MM;
            depths_mm.push((bucketfuls.floor() * TIP_MM) as f32);
        }
        GroundGauge {
            id: format!("TIP{number:02}"),
            lat,
            lon,
            start: START,
            step: 60,
            depths_mm,
            utc_offset: 0,
            is_trusted: false,
        }
    }

    /// Gives an invented catchment around the radar.
    pub fn basin(&self) -> Basin {
        Basin(self.outline())
    }

    /// Gives the outline of that catchment, in longitude and latitude.
    fn outline(&self) -> MultiPolygon {
        let radar = Coord {
            x: self.site.lon,
            y: self.site.lat,
        };
        let corners: Vec<Coord> = OUTLINE.iter().map(|&corner| radar + corner).collect();
        Polygon::new(corners.into(), Vec::new()).into()
    }

    /// Gives the true mean depth over that catchment, from the first scan to the last.
    pub fn basin_total_mm(&self) -> f64 {
        let outline = self.outline();
        let inside = Grid::over(&outline, 1.0).centres_inside(&outline).flatten();
        let points: Vec<Coord> = inside.step_by(TRUTH_THINNING).collect();
        let minutes = (SCANS - 1) * INTERVAL / 60;
        let totals_mm: Vec<f64> = points
            .par_iter()
            .map(|point| {
                self.true_minutes_mm(point.y, point.x, FIRST_SCAN, minutes)
                    .sum()
            })
            .collect();
        totals_mm.iter().sum::<f64>() / totals_mm.len() as f64
    }

    /// Lists the true depth at a place in each of this many minutes from `start`.
    fn true_minutes_mm(
        &self,
        lat: f64,
        lon: f64,
        start: i64,
        minutes: i64,
    ) -> impl Iterator<Item = f64> {
        let bearing = self.site.bearing(lat, lon);
        let spot = Direction::of(bearing.azimuth_deg).spot_at(bearing.ground_km);
        (0..minutes).map(move |minute| {
            let middle = start + 60 * minute + 30;
            match self.showers.rain(spot, middle) {
                Some(rain) => rain.rate_mm_h / 60.0,
                None => 0.0,
            }
        })
    }
}

/// Draws a latitude or a longitude near the radar's, to four decimals.
fn coordinate_near(radar_deg: f64, random: &mut impl Rng) -> f64 {
    let degrees = radar_deg + random.random_range(-GAUGE_SPREAD_DEG..GAUGE_SPREAD_DEG);
    (degrees * 1e4).round() / 1e4
}
