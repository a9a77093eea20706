//! A part of the circle that an obstacle hides from the radar.

use std::fmt;
use std::str::FromStr;

use hyeto_base::{Error, message};
use hyeto_sweep::Header;

/// No radar sees farther than this.
const FARTHEST_KM: f64 = 2000.0;

/// Azimuths that the radar cannot see, clockwise, from some range on. Written `FROM-TO[:KM]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sector {
    /// The azimuth at which it begins.
    from_deg: f64,
    /// The azimuth at which it ends. This is the smaller one if the sector crosses north.
    to_deg: f64,
    /// The range of the obstacle.
    beyond_km: f64,
}

hyeto_base::written_as_text!(Sector);

impl Sector {
    /// Tells whether an azimuth lies in the sector, or on its edge.
    pub(crate) fn covers(self, azimuth_deg: f64) -> bool {
        let mut width_deg = self.to_deg - self.from_deg;
        if width_deg < 0.0 {
            width_deg += 360.0;
        }
        (azimuth_deg - self.from_deg).rem_euclid(360.0) <= width_deg
    }

    /// Counts the gates whose centres lie before the obstacle. If the obstacle is beyond the end of
    /// the ray, the count is more than the ray has.
    pub(crate) fn gates_before(self, header: &Header) -> usize {
        ((self.beyond_km - header.first_gate_km) / header.gate_km).ceil() as usize
    }

    /// Reads `FROM-TO` or `FROM-TO:KM`. None for other text, or for a number out of range.
    fn read(text: &str) -> Option<Self> {
        let (azimuths, range) = text.split_once(':').unwrap_or((text, "0"));
        let (from, to) = azimuths.split_once('-')?;
        Some(Self {
            from_deg: parse_number_up_to(360.0, from)?,
            to_deg: parse_number_up_to(360.0, to)?,
            beyond_km: parse_number_up_to(FARTHEST_KM, range)?,
        })
    }
}

/// Reads a number from 0 to `most`. None for any other text.
fn parse_number_up_to(most: f64, text: &str) -> Option<f64> {
    let number = text.trim().parse().ok();
    number.filter(|number| (0.0..=most).contains(number))
}

impl FromStr for Sector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text).ok_or_else(|| {
            Error::settings(message!("\"{text}\" is not a sector", text))
                .with_remedy("Write it clockwise, like 150-170, or 350-10:25 from 25 km on")
        })
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}:{}", self.from_deg, self.to_deg, self.beyond_km)
    }
}
