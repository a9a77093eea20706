//! Stations and where they stand.

use hyeto_base::places::Position;

/// A rain gauge's identity and place.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Station {
    /// What tables call it.
    pub id: String,
    /// Its name in words.
    pub name: Option<String>,
    /// Where it stands.
    pub position: Option<Position>,
    /// Its height in metres above sea level.
    pub elevation_m: Option<f64>,
    /// Its region, for the regional method.
    pub region: Option<String>,
}

impl Station {
    /// Makes a station of which only the identifier is known.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            ..Self::default()
        }
    }

    /// Gives the identifier as an item of a setting's list. Commas separate the items, so it has
    /// none.
    pub fn id_in_settings(&self) -> String {
        self.id.replace(',', "")
    }

    /// Tells whether a name in the user's settings is this station's.
    pub fn is_called(&self, name: &str) -> bool {
        self.id == name || self.id_in_settings().eq_ignore_ascii_case(name)
    }

    /// Measures the distance to another station, if that is known and at most `limit_km`.
    pub(crate) fn distance_within(&self, other: &Self, limit_km: f64) -> Option<f64> {
        self.position?.distance_within(other.position?, limit_km)
    }

    /// Measures the distance to another station. There is none unless both have positions, and
    /// both positions are in degrees or both in a projection.
    pub(crate) fn distance_km(&self, other: &Self) -> Option<f64> {
        self.position?.distance_km(other.position?)
    }
}
