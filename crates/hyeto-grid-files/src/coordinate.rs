//! The variables that say where a grid's cells are.

use hyeto_netcdf::NcAttrValue;
use hyeto_netcdf::netcdf::Header;

/// The kilometres in a metre.
const KM_PER_METRE: f64 = 1e-3;
/// A coordinate without a unit is taken to be in metres if a value exceeds this. As kilometres,
/// that would be more than the way around the Earth.
const SURELY_METRES: f64 = 50_000.0;

/// A variable that says where the cells are, such as `lat`. It is copied to the output.
#[derive(Debug, Clone, PartialEq)]
pub struct Coordinate {
    /// The variable's name.
    pub name: String,
    /// The dimensions of space that it runs along.
    pub along: Along,
    /// Its values.
    pub values: Vec<f64>,
    /// The name and value of each attribute to copy.
    pub attributes: Vec<(String, NcAttrValue)>,
    /// What it measures.
    pub(crate) kind: Kind,
}

/// The dimensions of space that a coordinate runs along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Along {
    /// It has one value, and only its attributes matter. They describe the projection.
    Neither,
    /// It has a value for each row.
    Rows,
    /// It has a value for each column.
    Columns,
    /// It has a value for each cell, row after row.
    Both,
}

/// What a coordinate measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Degrees east.
    Longitude,
    /// Degrees north.
    Latitude,
    /// A distance in a projection.
    Projected {
        /// Whether its name or its attribute `axis` calls it x.
        is_x: bool,
        /// The kilometres in one of its units.
        km_per_unit: f64,
    },
    /// Degrees around a rotated pole.
    Rotated {
        /// Whether they are a longitude.
        is_x: bool,
    },
    /// Anything else.
    Other,
}

impl Kind {
    /// Tells what a variable measures, from its name, its attributes and its values.
    pub fn of(variable: &Header, values: &[f64]) -> Self {
        if let Some(angle) = Self::of_angle(variable) {
            return angle;
        }
        let km_per_unit = match variable.text("units").to_lowercase().as_str() {
            "km" => 1.0,
            "m" | "meter" | "meters" | "metre" | "metres" => KM_PER_METRE,
            "" if values.iter().any(|value| value.abs() > SURELY_METRES) => KM_PER_METRE,
            _ => return Self::Other,
        };
        let is_x = is_called_x(variable);
        Self::Projected { is_x, km_per_unit }
    }

    /// Recognises a longitude or a latitude, true or rotated, by a variable's names or unit.
    pub fn of_angle(variable: &Header) -> Option<Self> {
        let name = variable.name.to_lowercase();
        let units = variable.text("units").to_lowercase();
        let standard_name = variable.text("standard_name").to_lowercase();
        let is_called =
            |short: &str, long: &str| name == short || name == long || standard_name == long;
        // CF (section 4.1) allows degrees_north, degree_N, degreesN and the like.
        let direction = units
            .strip_prefix("degree")
            .filter(|_| standard_name.is_empty());
        let direction = direction
            .unwrap_or_default()
            .trim_start_matches(['s', '_', ' ']);
        if is_called("rlon", "grid_longitude") {
            Some(Self::Rotated { is_x: true })
        } else if is_called("rlat", "grid_latitude") {
            Some(Self::Rotated { is_x: false })
        } else if is_called("lon", "longitude") || matches!(direction, "east" | "e") {
            Some(Self::Longitude)
        } else if is_called("lat", "latitude") || matches!(direction, "north" | "n") {
            Some(Self::Latitude)
        } else {
            None
        }
    }

    /// Tells what the axis of a grid measures, if the grid is said to have a rotated pole.
    ///
    /// Its degrees are then rotated whatever their unit says. Only a standard name shows that they
    /// are true ones, as after regridding.
    pub fn of_axis_with_pole(variable: &Header, values: &[f64]) -> Self {
        let is_called_true = matches!(variable.text("standard_name"), "longitude" | "latitude");
        match Self::of(variable, values) {
            Self::Longitude if !is_called_true => Self::Rotated { is_x: true },
            Self::Latitude if !is_called_true => Self::Rotated { is_x: false },
            Self::Other if variable.text("units").starts_with("degree") => Self::Rotated {
                is_x: is_called_x(variable),
            },
            kind => kind,
        }
    }
}

/// Tells whether a variable's name or its attribute `axis` calls it x.
fn is_called_x(variable: &Header) -> bool {
    let begins_with_x = |text: &str| text.starts_with(['x', 'X']);
    begins_with_x(variable.text("axis")) || begins_with_x(&variable.name)
}

impl Coordinate {
    /// Gives the value at the cell with this index, in a grid of this many columns.
    pub(crate) fn value_at(&self, cell_index: usize, columns: usize) -> f64 {
        match self.along {
            Along::Neither => self.values[0],
            Along::Rows => self.values[cell_index / columns],
            Along::Columns => self.values[cell_index % columns],
            Along::Both => self.values[cell_index],
        }
    }

    /// Tells whether another's values are the same, to the rounding of single precision.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).all(|(own, other)| {
            // Single precision keeps about seven digits. The 10 leaves a tolerance at zero too.
            let is_near = (own - other).abs() <= 1e-6 * (own.abs() + 10.0);
            let are_both_missing = own.is_nan() && other.is_nan();
            is_near || are_both_missing
        })
    }
}
