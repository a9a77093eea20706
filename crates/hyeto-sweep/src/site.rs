//! Where a radar stands, and the direction and distance from it to a place.
//!
//! Both points are put on the WGS 84 ellipsoid. The straight line through the Earth between them,
//! of length c, gives the azimuth by its parts towards the radar's east and north. The distance
//! along the ground is the arc over that chord on a sphere of radius a:
//!
//! ```text
//! s = c (1 + c² / (24 a²))
//! ```
//!
//! Within 500 km, this is the geodesic to a few metres. The geodesic is the shortest path on the
//! ellipsoid. In the code, c² is `squared_chord`, a is `EARTH_RADIUS_KM` and s is `ground_km`.

use std::ops::Range;

use hyeto_base::places::EARTH_RADIUS_KM;
use hyeto_base::{Error, message, setting};

/// Nearer to a pole than this latitude, a raster of longitude and latitude fails.
const HIGHEST_LATITUDE: f64 = 85.0;
/// The altitudes of land, in metres.
const ALTITUDES_M: Range<f64> = -500.0..9000.0;
/// There is only sea within this many degrees of 0 N, 0 E, where a position that was never set lies.
const OPEN_SEA_DEG: f64 = 1.5;

/// The radius of the equator in WGS 84.
const EQUATOR_KM: f64 = 6378.137;
/// The square of the eccentricity of WGS 84.
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// A radar's name and place. A coordinate that its file does not give is NaN.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Site {
    /// The name as its file has it, which may be empty.
    pub name: String,
    /// Degrees north.
    pub lat: f64,
    /// Degrees east.
    pub lon: f64,
    /// The height of the antenna above sea level.
    pub altitude_m: f64,
}

/// The direction and distance of a place from the radar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bearing {
    /// The direction clockwise from north, from 0 to 360.
    pub azimuth_deg: f64,
    /// The distance along the ground.
    pub ground_km: f64,
}

/// A place on the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    /// Degrees north.
    pub lat: f64,
    /// Degrees east.
    pub lon: f64,
}

impl Site {
    /// Tells whether a radar can stand here.
    pub fn is_possible(&self) -> bool {
        let is_in_open_sea = self.lat.abs() < OPEN_SEA_DEG && self.lon.abs() < OPEN_SEA_DEG;
        self.lat.abs() < HIGHEST_LATITUDE
            && self.lon.abs() <= 360.0
            && ALTITUDES_M.contains(&self.altitude_m)
            && !is_in_open_sea
    }

    /// Refuses a place that is unknown, or where no radar stands.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_possible() {
            return Ok(());
        }
        let cause = if self.lat.is_nan() || self.lon.is_nan() {
            message!("the file does not say where the radar stands")
        } else if self.altitude_m.is_nan() {
            message!(
                "the file gives no height for the radar at latitude {lat}, longitude {lon}",
                lat = self.lat,
                lon = self.lon,
            )
        } else {
            message!(
                "the radar cannot stand at latitude {lat}, longitude {lon} and {altitude} m",
                lat = self.lat,
                lon = self.lon,
                altitude = self.altitude_m,
            )
        };
        Err(Error::invalid(cause).with_remedy(message!(
            "Give {position}, in degrees north and east and the antenna's metres above sea level",
            position = setting("position").to("LAT,LON,ELEV")
        )))
    }

    /// Gives the height of the antenna above sea level, in kilometres.
    pub fn altitude_km(&self) -> f64 {
        self.altitude_m / 1000.0
    }

    /// Finds the direction and distance from the radar to a place.
    pub fn bearing(&self, lat: f64, lon: f64) -> Bearing {
        self.parallel(lat).bearing(self.meridian(lon))
    }

    /// Finds the place that lies in a direction and at a distance from the radar.
    ///
    /// The place is first found on a sphere. Its true bearing shows by how much that misses, and
    /// aiming off by as much leaves an error of a few metres.
    pub fn place(&self, wanted: Bearing) -> Place {
        let first = self.place_on_sphere(wanted);
        if wanted.ground_km <= 0.0 {
            return first;
        }
        let reached = self.bearing(first.lat, first.lon);
        self.place_on_sphere(Bearing {
            azimuth_deg: 2.0 * wanted.azimuth_deg - reached.azimuth_deg,
            ground_km: 2.0 * wanted.ground_km - reached.ground_km,
        })
    }

    /// Finds the place at a bearing as if the Earth were a sphere.
    fn place_on_sphere(&self, bearing: Bearing) -> Place {
        let (lat_sin, lat_cos) = self.lat.to_radians().sin_cos();
        let (arc_sin, arc_cos) = (bearing.ground_km / EARTH_RADIUS_KM).sin_cos();
        let (azimuth_sin, azimuth_cos) = bearing.azimuth_deg.to_radians().sin_cos();
        let place_sin = lat_sin * arc_cos + lat_cos * arc_sin * azimuth_cos;
        let east = (azimuth_sin * arc_sin * lat_cos).atan2(arc_cos - lat_sin * place_sin);
        Place {
            lat: place_sin.asin().to_degrees(),
            lon: self.lon + east.to_degrees(),
        }
    }

    /// Prepares the part of a bearing that depends on longitude alone. A raster needs it only once
    /// for each column.
    pub fn meridian(&self, lon: f64) -> Meridian {
        let (sin, cos) = (lon - self.lon).to_radians().sin_cos();
        Meridian { sin, cos }
    }

    /// Prepares the part of a bearing that depends on latitude alone. A raster needs it only once
    /// for each row.
    pub fn parallel(&self, lat: f64) -> Parallel {
        let (radar_sin, radar_cos) = self.lat.to_radians().sin_cos();
        Parallel {
            circle: Circle::at_latitude(lat),
            radar_circle: Circle::at_latitude(self.lat),
            radar_sin,
            radar_cos,
        }
    }
}

/// A line of longitude, by its angle east of the radar's.
#[derive(Clone, Copy)]
pub struct Meridian {
    /// The sine of the angle.
    sin: f64,
    /// The cosine of the angle.
    cos: f64,
}

/// The circle that a latitude draws around the Earth's axis.
#[derive(Clone, Copy)]
struct Circle {
    /// Its distance from the axis.
    radius_km: f64,
    /// Its distance north of the equator's plane.
    above_equator_km: f64,
}

impl Circle {
    /// Finds the circle of a latitude on WGS 84.
    fn at_latitude(lat: f64) -> Self {
        let (sin, cos) = lat.to_radians().sin_cos();
        // The distance from the surface to the Earth's axis, along the vertical.
        let normal_km = EQUATOR_KM / (1.0 - ECCENTRICITY_SQUARED * sin * sin).sqrt();
        Self {
            radius_km: normal_km * cos,
            above_equator_km: normal_km * (1.0 - ECCENTRICITY_SQUARED) * sin,
        }
    }
}

/// A line of latitude, with what is needed to see it from the radar.
#[derive(Clone, Copy)]
pub struct Parallel {
    /// The circle of this latitude.
    circle: Circle,
    /// The circle of the radar's latitude.
    radar_circle: Circle,
    /// The sine of the radar's latitude.
    radar_sin: f64,
    /// The cosine of the radar's latitude.
    radar_cos: f64,
}

impl Parallel {
    /// Finds the direction and distance from the radar to where a meridian crosses this parallel.
    #[inline]
    pub fn bearing(self, meridian: Meridian) -> Bearing {
        // The chord's parts: to the radar's east, away from the Earth's axis, and along that axis.
        let east = self.circle.radius_km * meridian.sin;
        let outward = self.circle.radius_km * meridian.cos - self.radar_circle.radius_km;
        let along_axis = self.circle.above_equator_km - self.radar_circle.above_equator_km;

        let north = self.radar_cos * along_axis - self.radar_sin * outward;
        let azimuth = east.atan2(north).to_degrees();
        let squared_chord = east * east + outward * outward + along_axis * along_axis;
        let arc_per_chord = 1.0 + squared_chord / (24.0 * EARTH_RADIUS_KM * EARTH_RADIUS_KM);
        Bearing {
            azimuth_deg: if azimuth < 0.0 {
                azimuth + 360.0
            } else {
                azimuth
            },
            ground_km: squared_chord.sqrt() * arc_per_chord,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Geoscience Australia's worked example of Vincenty's formulae: Flinders Peak to Buninyong.
    #[test]
    fn a_bearing_is_that_of_the_geodesic() {
        let site = Site {
            lat: -37.951_033_416_7,
            lon: 144.424_867_888_9,
            ..Site::default()
        };
        let bearing = site.bearing(-37.652_821_138_9, 143.926_495_527_8);
        assert!((bearing.ground_km - 54.972_271).abs() < 1e-5, "{bearing:?}");
        assert!(
            (bearing.azimuth_deg - 306.868_158).abs() < 1e-4,
            "{bearing:?}"
        );
        let place = site.place(bearing);
        assert!((place.lat + 37.652_821).abs() < 2e-5, "{place:?}");
        assert!((place.lon - 143.926_496).abs() < 2e-5, "{place:?}");
    }
}
