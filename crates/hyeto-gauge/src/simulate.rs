//! A simulated desert network whose true design depths are known.
//!
//! Each year, every station draws its maximum from a known distribution. One of the year's storms
//! brings that maximum, and the others bring a share of it. Then gaps are cut into the records.
//!
//! The places and all the constants here are invented for the simulation.

use hyeto_base::places::{Basin, Coord, Polygon, Position};
use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use hyeto_base::{Duration, random};
use hyeto_extremes::{Distribution, Estimator, Family, Fit, FitStatus};
use jiff::civil::{Date, date};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::gauge::{Gauge, Measurements};
use crate::interval_factor::IntervalFactor;
use crate::reading::Reading;
use crate::record::Record;
use crate::station::Station;

/// The first day of the records.
const FIRST_DAY: Date = date(1969, 1, 1);
/// The day after their last.
const DAY_AFTER_LAST: Date = date(2025, 1, 1);

/// Where a simulated station stands.
struct Place {
    /// Degrees north.
    lat: f64,
    /// Degrees east.
    lon: f64,
    /// Metres above sea level.
    elevation_m: f64,
}

impl Place {
    /// Makes a place from its latitude, longitude and elevation.
    const fn new(lat: f64, lon: f64, elevation_m: f64) -> Self {
        Self {
            lat,
            lon,
            elevation_m,
        }
    }

    /// Gives the place's position on the globe.
    fn position(&self) -> Position {
        Position::Geographic {
            lat: self.lat,
            lon: self.lon,
        }
    }
}

/// The places of the stations. The first is the farthest west.
const PLACES: [Place; 10] = [
    Place::new(24.95, 44.20, 880.0),
    Place::new(25.42, 44.62, 815.0),
    Place::new(24.70, 44.95, 840.0),
    Place::new(25.15, 45.35, 760.0),
    Place::new(25.78, 45.18, 735.0),
    Place::new(25.50, 45.92, 680.0),
    Place::new(24.82, 46.05, 720.0),
    Place::new(25.95, 46.30, 610.0),
    Place::new(25.22, 46.70, 625.0),
    Place::new(24.35, 45.55, 790.0),
];
/// The corners of the basin, with the longitude as x and the latitude as y.
const OUTLINE: [Coord; 12] = [
    Coord { x: 44.05, y: 24.90 },
    Coord { x: 44.35, y: 24.62 },
    Coord { x: 44.95, y: 24.52 },
    Coord { x: 45.55, y: 24.62 },
    Coord { x: 46.15, y: 24.68 },
    Coord { x: 46.65, y: 24.98 },
    Coord { x: 46.88, y: 25.35 },
    Coord { x: 46.45, y: 25.68 },
    Coord { x: 45.85, y: 25.80 },
    Coord { x: 45.25, y: 25.95 },
    Coord { x: 44.65, y: 25.72 },
    Coord { x: 44.22, y: 25.38 },
];
/// The number of storms in each month, from January.
const STORMS_BY_MONTH: [usize; 12] = [4, 3, 5, 5, 2, 0, 0, 0, 0, 1, 4, 4];
/// A storm's strength stays alike over about this distance.
const STORM_REACH_KM: f64 = 130.0;
/// A lesser storm brings at most this share of the year's maximum.
const LARGEST_LESSER_SHARE: f64 = 0.9;
/// Probabilities stay this far from 0 and 1, where quantiles are infinite.
const LEAST_PROBABILITY: f64 = 1e-9;

/// Ten simulated daily records of 56 years, with shared storms, gaps and some years without rain.
#[derive(Debug, Clone)]
pub struct SimulatedNetwork {
    /// The stations and their records.
    pub gauges: Vec<Gauge>,
    /// An invented catchment among them.
    pub basin: Basin,
    /// Each station's true distribution of the annual maximum over a sliding 24 hours. Its
    /// calendar-day maxima are lower by the fixed-interval factor.
    pub truth: Vec<Fit>,
}

impl SimulatedNetwork {
    /// Simulates a network. The same seed gives the same network.
    pub fn new(seed: u64) -> Self {
        let mut generator = random::stream(seed, "network", 0);
        let truth: Vec<Fit> = (0..PLACES.len()).map(true_distribution).collect();
        let mut records = vec![vec![Reading::DRY; day_index(DAY_AFTER_LAST)]; PLACES.len()];
        for year in FIRST_DAY.year()..DAY_AFTER_LAST.year() {
            add_storms(year, &truth, &mut records, &mut generator);
        }
        let mut gauges = Vec::new();
        for (station, mut readings) in records.into_iter().enumerate() {
            make_gaps(station, &mut readings, &mut generator);
            gauges.push(daily_gauge(station, readings));
        }
        let outline = Polygon::new(OUTLINE.to_vec().into(), Vec::new());
        Self {
            gauges,
            basin: Basin(outline.into()),
            truth,
        }
    }
}

/// Gives a station's true distribution: a GEV of shape 0.1, whose location rises from 15 mm by 3 mm
/// for each degree to the east. The scale is 0.45 times the location. At the first two stations,
/// one year in 25 has no rain.
fn true_distribution(station_index: usize) -> Fit {
    let location = 15.0 + 3.0 * (PLACES[station_index].lon - PLACES[0].lon);
    let scale = 0.45 * location;
    let gev = Distribution::new(Family::Gev, location, scale, 0.1).expect("the scale is positive");
    Fit {
        distribution: gev,
        zero_share: if station_index < 2 { 0.04 } else { 0.0 },
        estimator: Estimator::Mle,
        status: FitStatus::Converged,
    }
}

/// Gives the index of a day in the records.
fn day_index(day: Date) -> usize {
    ((midnight(day) - midnight(FIRST_DAY)) / SECONDS_IN_A_DAY) as usize
}

/// Writes one year's storms into the record of every station.
fn add_storms(year: i16, truth: &[Fit], records: &mut [Vec<Reading>], generator: &mut impl Rng) {
    let days = draw_storm_days(year, generator);
    let maxima = draw_daily_maxima(truth, generator);
    for &day in &days {
        for (station, strength) in correlated_uniforms(generator).into_iter().enumerate() {
            // The strength is between 0 and 1. Under a half, the storm misses the station. From
            // there the share rises as a square, so that most storms are small.
            let share = (2.0 * strength - 1.0).max(0.0).powi(2) * LARGEST_LESSER_SHARE;
            records[station][day] = rounded_reading(maxima[station], share);
        }
    }
    let wettest_day = *days.choose(generator).expect("there are storms");
    for (record, &maximum) in records.iter_mut().zip(&maxima) {
        record[wettest_day] = rounded_reading(maximum, 1.0);
    }
}

/// Draws the days of a year's storms, as indices in the records.
fn draw_storm_days(year: i16, generator: &mut impl Rng) -> Vec<usize> {
    let mut days = Vec::new();
    for (month, storms) in (1..).zip(STORMS_BY_MONTH) {
        for _ in 0..storms {
            // Every month has the days 1 to 28.
            days.push(day_index(date(year, month, generator.random_range(1..=28))));
        }
    }
    days
}

/// Draws each station's largest calendar day of a year, in millimetres.
fn draw_daily_maxima(truth: &[Fit], generator: &mut impl Rng) -> Vec<f64> {
    let factor = IntervalFactor::Auto.of_window(Duration::DAY, Some(Duration::DAY));
    let mut maxima = Vec::new();
    for (probability, fit) in correlated_uniforms(generator).into_iter().zip(truth) {
        let return_period = 1.0 / (1.0 - probability).max(LEAST_PROBABILITY);
        maxima.push(fit.return_level(return_period).max(0.0) / factor);
    }
    maxima
}

/// Gives a share of a year's maximum as a gauge reads it, to a tenth of a millimetre.
fn rounded_reading(maximum_mm: f64, share: f64) -> Reading {
    Reading::from_mm((10.0 * maximum_mm * share).round() / 10.0).unwrap_or(Reading::MISSING)
}

/// Draws a uniform variate for each station, such that close stations get similar ones.
///
/// Each mixes the same independent normal variates z, one from each station, with weights w that
/// fall with the distance d:
///
/// ```text
/// u = Phi(sum(w z) / sqrt(sum(w^2))),  w = exp(-2 d / STORM_REACH_KM)
/// ```
///
/// Phi is the standard normal distribution function. In the code, z is `variate`, w is `weight`,
/// and sum(w^2) is `variance`.
fn correlated_uniforms(generator: &mut impl Rng) -> Vec<f64> {
    let normal = Normal::standard();
    let independent: Vec<f64> = PLACES
        .iter()
        .map(|_| normal.inverse_cdf(generator.random_range(LEAST_PROBABILITY..1.0)))
        .collect();
    let mut variates = Vec::new();
    for own in &PLACES {
        let mut sum = 0.0;
        let mut variance = 0.0;
        for (other, variate) in PLACES.iter().zip(&independent) {
            let distance_km = own.position().distance_km(other.position()).unwrap_or(0.0);
            let weight = (-2.0 * distance_km / STORM_REACH_KM).exp();
            sum += weight * variate;
            variance += weight.powi(2);
        }
        variates.push(normal.cdf(sum / variance.sqrt()));
    }
    variates
}

/// Makes six stretches of a record missing, at random places. They last from 10 days to 2 years,
/// but at every third station the longest lasts 14 years.
fn make_gaps(station_index: usize, readings: &mut [Reading], generator: &mut impl Rng) {
    let longest_gap_years = if station_index % 3 == 2 { 14 } else { 2 };
    for days in [longest_gap_years * 365, 365, 90, 60, 20, 10] {
        let first = generator.random_range(0..readings.len() - days);
        readings[first..first + days].fill(Reading::MISSING);
    }
}

/// Makes the gauge of a station from its daily readings.
fn daily_gauge(station_index: usize, readings: Vec<Reading>) -> Gauge {
    let place = &PLACES[station_index];
    Gauge::new(
        Station {
            position: Some(place.position()),
            elevation_m: Some(place.elevation_m),
            ..Station::new(format!("SIM{:02}", station_index + 1))
        },
        Measurements::Record(Record {
            start: midnight(FIRST_DAY),
            utc_offset: None,
            step: Duration::DAY,
            readings,
        }),
    )
}
