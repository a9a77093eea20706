//! Where a grid's cells are.

use hyeto_base::Error;
use hyeto_base::places::Coord;
use hyeto_netcdf::NcAttrValue;
use hyeto_netcdf::netcdf::{Header, NamedDimension};

use crate::coordinate::{Along, Coordinate, Kind};
use crate::dimensions::DimensionOrder;
use crate::pole::RotatedPole;

/// The cells of a grid, in the file's order. Its rows need not run from west to east.
#[derive(Debug, Clone, PartialEq)]
pub struct Space {
    /// The first dimension of space, which counts the rows.
    pub rows: NamedDimension,
    /// The second dimension of space, which counts the columns.
    pub columns: NamedDimension,
    /// The variables that place the cells.
    pub coordinates: Vec<Coordinate>,
    /// The name of the variable that describes the projection, if there is one.
    pub mapping: Option<String>,
}

impl Space {
    /// Gathers the coordinates of a variable of rain: those of its two dimensions of space, any
    /// longitude and latitude, and those that its attributes name.
    ///
    /// `others` are the variables within its reach, and `values_of` reads one by its index.
    pub fn new(
        rain: &Header,
        order: DimensionOrder,
        others: &[Header],
        values_of: impl Fn(usize) -> Result<Vec<f64>, Error>,
    ) -> Result<Self, Error> {
        let mapping = mapping_of(rain, others);
        let pole = mapping.and_then(RotatedPole::of);
        let mut space = Self {
            rows: rain.dimensions[order.rows].clone(),
            columns: rain.dimensions[order.columns].clone(),
            coordinates: Vec::new(),
            mapping: mapping.map(|variable| variable.name.clone()),
        };
        for (index, variable) in others.iter().enumerate() {
            let Some(along) = space.along_of(variable, rain) else {
                continue;
            };
            let values = match along {
                // Only the attributes of a projection's variable matter, so any value will do.
                Along::Neither => vec![0.0],
                _ => values_of(index)?,
            };
            let kind = match along {
                Along::Rows | Along::Columns if pole.is_some() => {
                    Kind::of_axis_with_pole(variable, &values)
                }
                _ => Kind::of(variable, &values),
            };
            space.coordinates.push(Coordinate {
                name: variable.name.clone(),
                along,
                kind,
                values,
                attributes: variable.descriptive_attributes(),
            });
        }
        if let Some(pole) = pole {
            space.add_true_places(pole);
        }
        Ok(space)
    }

    /// Tells along which dimensions a variable places the rain's cells. None if it does not, or if
    /// a nearer variable of its name does.
    fn along_of(&self, variable: &Header, rain: &Header) -> Option<Along> {
        let name = &variable.name;
        if self.has_coordinate(name) {
            return None;
        }
        if self.mapping.as_ref() == Some(name) {
            return Some(Along::Neither);
        }
        let gives_position = Kind::of_angle(variable).is_some()
            || rain
                .text("coordinates")
                .split(' ')
                .any(|listed| listed == name);
        match &variable.dimensions[..] {
            [only] if !gives_position && *name != only.name => None,
            [only] if *only == self.rows => Some(Along::Rows),
            [only] if *only == self.columns => Some(Along::Columns),
            [first, second] if gives_position && *first == self.rows && *second == self.columns => {
                Some(Along::Both)
            }
            _ => None,
        }
    }

    /// Tells whether a coordinate has this name.
    fn has_coordinate(&self, name: &str) -> bool {
        self.coordinates.iter().any(|found| found.name == name)
    }

    /// Adds each cell's true longitude and latitude to a rotated grid that lacks them.
    fn add_true_places(&mut self, pole: RotatedPole) {
        let rotated = self.pairs_of(Kind::Rotated { is_x: true }, Kind::Rotated { is_x: false });
        let Some(rotated) = rotated.filter(|_| self.places().is_none()) else {
            return;
        };
        let places = rotated.into_iter().map(|place| pole.true_place(place));
        let (longitudes, latitudes) = places.map(|place| place.x_y()).unzip();
        self.add_angle(Kind::Longitude, "longitude", "degrees_east", longitudes);
        self.add_angle(Kind::Latitude, "latitude", "degrees_north", latitudes);
    }

    /// Adds a coordinate with a value for each cell. It is named for its standard name.
    fn add_angle(&mut self, kind: Kind, standard_name: &str, units: &str, values: Vec<f64>) {
        let text = |name: &str, text: &str| (name.to_owned(), NcAttrValue::Chars(text.to_owned()));
        let mut name = standard_name.to_owned();
        while self.has_coordinate(&name) {
            name.insert_str(0, "true_");
        }
        self.coordinates.push(Coordinate {
            name,
            along: Along::Both,
            values,
            attributes: vec![text("standard_name", standard_name), text("units", units)],
            kind,
        });
    }

    /// Counts the cells.
    pub fn cell_count(&self) -> usize {
        self.rows.size * self.columns.size
    }

    /// Gives each cell's longitude as x and its latitude as y, if the file has both.
    pub fn places(&self) -> Option<Vec<Coord>> {
        self.pairs_of(Kind::Longitude, Kind::Latitude)
    }

    /// Gives each cell's values of the coordinates of two kinds, if there are both.
    fn pairs_of(&self, x_kind: Kind, y_kind: Kind) -> Option<Vec<Coord>> {
        // True places of each cell count before axes that only claim to be true.
        let of_kind = |kind| {
            let found = self.coordinates.iter().filter(|found| found.kind == kind);
            found.min_by_key(|found| found.along != Along::Both)
        };
        let x = of_kind(x_kind)?;
        let y = of_kind(y_kind)?;
        let place_of = |cell| Coord {
            x: x.value_at(cell, self.columns.size),
            y: y.value_at(cell, self.columns.size),
        };
        Some((0..self.cell_count()).map(place_of).collect())
    }

    /// Lists the names of the auxiliary coordinates: those that run over space, but are not named
    /// after a dimension.
    pub fn auxiliary_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for Coordinate { name, along, .. } in &self.coordinates {
            if *along != Along::Neither && *name != self.rows.name && *name != self.columns.name {
                names.push(name.as_str());
            }
        }
        names
    }

    /// Tells whether another file has the same dimensions, and the same values in each coordinate
    /// that both files have.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let agrees = |own: &Coordinate| {
            let mut namesakes = other
                .coordinates
                .iter()
                .filter(|namesake| namesake.name == own.name);
            namesakes.all(|namesake| own.agrees_with(namesake))
        };
        self.rows == other.rows
            && self.columns == other.columns
            && self.coordinates.iter().all(agrees)
    }
}

/// Finds the variable that describes the rain's projection. It is the one that the rain names.
/// Tools may drop that name, so a rotated pole also serves if the rain runs over `rlon`.
fn mapping_of<'a>(rain: &Header, others: &'a [Header]) -> Option<&'a Header> {
    // The long form of the attribute is "name: x y".
    let name = rain.text("grid_mapping").split(':').next()?;
    let is_rotated = rain.dimensions.iter().any(|own| own.name == "rlon");
    let named = others.iter().find(|other| other.name == name);
    named.or_else(|| {
        others
            .iter()
            .find(|other| is_rotated && RotatedPole::of(other).is_some())
    })
}
