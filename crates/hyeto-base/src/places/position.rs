//! Places, and the distances between them.

use geo::Coord;

/// The mean radius of the Earth, in kilometres.
pub const EARTH_RADIUS_KM: f64 = 6371.0;

/// A place on the globe or on a map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Position {
    /// On the globe.
    Geographic {
        /// Degrees north.
        lat: f64,
        /// Degrees east.
        lon: f64,
    },
    /// In a map projection.
    Projected {
        /// Kilometres east.
        x_km: f64,
        /// Kilometres north.
        y_km: f64,
    },
}

impl Position {
    /// Measures the distance to another position: along a great circle on the globe, and in a
    /// straight line on a map. There is none between a geographic and a projected position.
    pub fn distance_km(self, other: Self) -> Option<f64> {
        let from = self.coordinates();
        let to = other.coordinates();
        match (self, other) {
            (Self::Geographic { .. }, Self::Geographic { .. }) => Some(great_circle_km(from, to)),
            (Self::Projected { .. }, Self::Projected { .. }) => {
                Some((from.x - to.x).hypot(from.y - to.y))
            }
            _ => None,
        }
    }

    /// Measures the distance to another position if it is at most `limit_km`. That is quick for most
    /// places beyond the limit, since their latitudes alone are too far apart.
    pub fn distance_within(self, other: Self, limit_km: f64) -> Option<f64> {
        let northward = (self.coordinates().y - other.coordinates().y).abs();
        if self.is_geographic() && EARTH_RADIUS_KM * northward.to_radians() > limit_km {
            return None;
        }
        self.distance_km(other).filter(|&km| km <= limit_km)
    }

    /// Tells whether this is a latitude and longitude.
    pub fn is_geographic(self) -> bool {
        matches!(self, Self::Geographic { .. })
    }

    /// Gives the position as x to the east and y to the north, in its own degrees or kilometres.
    pub fn coordinates(self) -> Coord {
        match self {
            Self::Geographic { lat, lon } => Coord { x: lon, y: lat },
            Self::Projected { x_km, y_km } => Coord { x: x_km, y: y_km },
        }
    }
}

/// Measures the distance on a sphere of radius R between two points, each with its longitude as x
/// and its latitude as y, by the haversine formula:
///
/// ```text
/// d = 2 R asin(sqrt(hav(lat1 - lat2) + cos(lat1) cos(lat2) hav(lon1 - lon2)))
/// ```
fn great_circle_km(from: Coord, to: Coord) -> f64 {
    let cosines = from.y.to_radians().cos() * to.y.to_radians().cos();
    let of_central_angle = haversine(from.y - to.y) + cosines * haversine(from.x - to.x);
    2.0 * EARTH_RADIUS_KM * of_central_angle.sqrt().min(1.0).asin()
}

/// Gives hav(a) = sin(a / 2)^2 of an angle in degrees.
fn haversine(degrees: f64) -> f64 {
    (degrees.to_radians() / 2.0).sin().powi(2)
}
