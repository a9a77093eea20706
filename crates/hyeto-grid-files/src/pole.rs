//! Grids whose pole has been moved, as those of regional climate models are.
//!
//! The CF conventions (appendix F) call this mapping `rotated_latitude_longitude`.

use hyeto_base::places::Coord;
use hyeto_netcdf::netcdf::Header;

/// Where a grid's own north pole lies, in degrees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RotatedPole {
    /// Its true latitude.
    latitude: f64,
    /// Its true longitude.
    longitude: f64,
    /// The longitude that the true north pole has on the grid.
    grid_longitude_of_north: f64,
}

impl RotatedPole {
    /// Reads the variable that describes a projection. None if it gives no rotated pole.
    pub fn of(mapping: &Header) -> Option<Self> {
        Some(Self {
            latitude: mapping.number("grid_north_pole_latitude")?,
            longitude: mapping.number("grid_north_pole_longitude")?,
            grid_longitude_of_north: mapping.number("north_pole_grid_longitude").unwrap_or(0.0),
        })
    }

    /// Turns a place on the grid into its true longitude, from -180 to 180, and latitude. Both
    /// have the longitude as x.
    pub fn true_place(self, on_grid: Coord) -> Coord {
        let longitude = (on_grid.x - self.grid_longitude_of_north).to_radians();
        let latitude = on_grid.y.to_radians();
        // The place is a point on a unit sphere. Tilting the sphere about the axis y brings the
        // true north pole to the top.
        let x = latitude.cos() * longitude.cos();
        let y = latitude.cos() * longitude.sin();
        let z = latitude.sin();
        let tilt = self.latitude.to_radians();
        let tilted_x = x * tilt.sin() - z * tilt.cos();
        let tilted_z = x * tilt.cos() + z * tilt.sin();
        // The tilted axis x points to the meridian opposite that of the grid's pole.
        let east_of_opposite = y.atan2(tilted_x).to_degrees();
        Coord {
            x: (self.longitude + east_of_opposite).rem_euclid(360.0) - 180.0,
            y: tilted_z.clamp(-1.0, 1.0).asin().to_degrees(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corner_of_the_european_cordex_grid_lies_in_the_sahara() {
        let pole = RotatedPole {
            latitude: 39.25,
            longitude: -162.0,
            grid_longitude_of_north: 0.0,
        };
        let corner = pole.true_place(Coord {
            x: -28.375,
            y: -23.375,
        });
        assert!((corner.x + 10.0639).abs() < 1e-3, "{corner:?}");
        assert!((corner.y - 21.9878).abs() < 1e-3, "{corner:?}");
    }
}
