//! The radar, the rays and the gates of a sweep, as Python has them.

use hyeto::Error;
use hyeto_radar::{Band, GateSpacing, Header, Operation, Ray, Site, Sweep};
use pyo3::prelude::*;

/// xradar gives lengths in metres, and hyeto has them in kilometres.
pub const METRES_PER_KM: f64 = 1000.0;
/// xradar gives the frequency in hertz, and hyeto has it in gigahertz.
const HERTZ_PER_GHZ: f64 = 1e9;

/// All of a sweep but its values, under xradar's names. In Python it is a dictionary.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Geometry {
    latitude: f64,
    longitude: f64,
    /// The antenna's height above sea level, in metres.
    altitude: f64,
    /// In hertz.
    frequency: Option<f64>,
    sweep_fixed_angle: f64,
    sweep_mode: String,
    /// Each ray's azimuth in degrees.
    azimuth: Vec<f64>,
    /// Each ray's elevation in degrees.
    elevation: Vec<f64>,
    /// Each ray's time in seconds since 1970.
    time: Vec<f64>,
    /// Each gate's range in metres.
    range: Vec<f64>,
}

impl Geometry {
    /// Describes a sweep.
    pub fn of(sweep: &Sweep) -> Self {
        let header = &sweep.header;
        let rays = &sweep.rays;
        let mode = match &header.operation {
            Operation::OtherMode(mode) => mode,
            _ => "azimuth_surveillance",
        };
        let range_m = |gate| METRES_PER_KM * header.range_km(gate);
        Self {
            latitude: header.site.lat,
            longitude: header.site.lon,
            altitude: header.site.altitude_m,
            frequency: header
                .frequency_ghz
                .map(|gigahertz| gigahertz * HERTZ_PER_GHZ),
            sweep_fixed_angle: header.elevation_deg,
            sweep_mode: mode.to_owned(),
            azimuth: rays.iter().map(|ray| ray.azimuth_deg).collect(),
            elevation: rays.iter().map(|ray| ray.elevation_deg).collect(),
            time: rays.iter().map(|ray| ray.seconds).collect(),
            range: (0..header.gates).map(range_m).collect(),
        }
    }

    /// Makes the sweep's header. The frequency settles the band, and `band` serves where it does
    /// not.
    pub fn header(&self, band: Option<Band>) -> Result<Header, Error> {
        let spacing = GateSpacing::of(&self.range, METRES_PER_KM)?;
        let frequency_ghz = self.frequency.map(|hertz| hertz / HERTZ_PER_GHZ);
        let earliest = self.time.iter().copied().fold(f64::INFINITY, f64::min);
        Ok(Header {
            site: Site {
                name: String::new(),
                lat: self.latitude,
                lon: self.longitude,
                altitude_m: self.altitude,
            },
            band: frequency_ghz.and_then(Band::of_frequency).or(band),
            frequency_ghz,
            seconds: earliest.floor() as i64,
            elevation_deg: self.sweep_fixed_angle,
            operation: Operation::of_mode(&self.sweep_mode),
            rays: self.azimuth.len(),
            gates: self.range.len(),
            first_gate_km: spacing.first_gate_km,
            gate_km: spacing.gate_km,
        })
    }

    /// Lists the rays, each with its angles and its time.
    pub fn rays(&self) -> Vec<Ray> {
        let angles = self.azimuth.iter().zip(&self.elevation);
        let ray = |((&azimuth_deg, &elevation_deg), &seconds)| Ray {
            azimuth_deg,
            elevation_deg,
            seconds,
        };
        angles.zip(&self.time).map(ray).collect()
    }
}
