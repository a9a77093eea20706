//! Laying a grid's cells out as a map with north up.

use hyeto_base::places::Grid;
use hyeto_idf::grid::{MapLayout, MapUnits};
use hyeto_netcdf::netcdf::NamedDimension;

use crate::coordinate::{Along, Coordinate, Kind};
use crate::space::Space;

/// An axis is evenly spaced if no value is further than this share of a step from its place.
const SPACING_TOLERANCE: f64 = 0.05;

impl Space {
    /// Lays the cells out as a map with north up and west on the left.
    pub fn map_layout(&self) -> MapLayout {
        let row_axis = self.axis(&self.rows, Along::Rows, self.columns.size);
        let column_axis = self.axis(&self.columns, Along::Columns, 1);
        if row_axis.runs_east() {
            lay_out(row_axis, column_axis)
        } else {
            lay_out(column_axis, row_axis)
        }
    }

    /// Describes one dimension as an axis. Its coordinate is the one that is named after it.
    fn axis(&self, dimension: &NamedDimension, along: Along, stride: usize) -> Axis<'_> {
        let is_own = |found: &&Coordinate| found.along == along && found.name == dimension.name;
        Axis {
            size: dimension.size,
            stride,
            coordinate: self.coordinates.iter().find(is_own),
        }
    }
}

/// One dimension of a grid, as an axis of its map.
#[derive(Clone, Copy)]
struct Axis<'a> {
    /// The count of cells along it.
    size: usize,
    /// How far apart two neighbours along it are in the file's order of cells.
    stride: usize,
    /// Its coordinate, if the file has one.
    coordinate: Option<&'a Coordinate>,
}

/// The spacing of an even axis, in degrees or kilometres.
struct Spacing {
    /// The lowest centre of a cell.
    lowest: f64,
    /// The distance between centres. It is positive.
    step: f64,
    /// What the axis measures.
    kind: Kind,
}

impl Axis<'_> {
    /// Tells whether the axis is one of longitude or of x.
    fn runs_east(self) -> bool {
        self.coordinate.is_some_and(|coordinate| {
            let is_east_kind = matches!(
                coordinate.kind,
                Kind::Longitude | Kind::Projected { is_x: true, .. } | Kind::Rotated { is_x: true }
            );
            is_east_kind || coordinate.name.ends_with("lon")
        })
    }

    /// Gives each cell's offset in the file's order, from the lowest coordinate to the highest.
    fn rising_offsets(self) -> Vec<usize> {
        let mut offsets: Vec<usize> = (0..self.size).map(|index| index * self.stride).collect();
        if let Some(coordinate) = self.coordinate
            && let [first, second, ..] = coordinate.values[..]
            && second < first
        {
            offsets.reverse();
        }
        offsets
    }

    /// Finds the spacing. None if the axis has no coordinate, has one cell, or is uneven.
    fn spacing(self) -> Option<Spacing> {
        let Coordinate { values, kind, .. } = self.coordinate?;
        let [first, .., last] = values[..] else {
            return None;
        };
        let step = (last - first) / (values.len() as f64 - 1.0);
        let is_even = values.iter().enumerate().all(|(index, value)| {
            (value - first - index as f64 * step).abs() < SPACING_TOLERANCE * step.abs()
        });
        let scale = match *kind {
            Kind::Projected { km_per_unit, .. } => km_per_unit,
            _ => 1.0,
        };
        is_even.then_some(Spacing {
            lowest: scale * first.min(last),
            step: scale * step.abs(),
            kind: *kind,
        })
    }
}

/// Makes the map whose axis `x` runs to the east and whose axis `y` runs to the north.
fn lay_out(x: Axis<'_>, y: Axis<'_>) -> MapLayout {
    let from_west = x.rising_offsets();
    let mut input_cells = Vec::with_capacity(x.size * y.size);
    for row in y.rising_offsets().into_iter().rev() {
        input_cells.extend(from_west.iter().map(|column| (row + column) as u32));
    }
    // The map first counts in cells, and stays so unless both axes are evenly spaced.
    let mut map = MapLayout {
        grid: Grid {
            west: 0.0,
            north: y.size as f64,
            cell_width: 1.0,
            cell_height: 1.0,
            columns: x.size,
            rows: y.size,
        },
        units: MapUnits::Uneven,
        input_cells,
    };
    if let Some(Kind::Rotated { .. }) = x.coordinate.map(|own| own.kind) {
        map.units = MapUnits::Rotated;
    } else if let Some(across) = x.spacing()
        && let Some(up) = y.spacing()
    {
        set_position(&mut map, &across, &up);
    }
    map
}

/// Changes a map's corner and cell size from counts of cells to degrees or kilometres. The map is
/// left unchanged unless the axes are longitude and latitude, or both are projected.
fn set_position(map: &mut MapLayout, across: &Spacing, up: &Spacing) {
    map.units = match (across.kind, up.kind) {
        (Kind::Longitude, Kind::Latitude) => MapUnits::Degrees,
        (Kind::Projected { .. }, Kind::Projected { .. }) => MapUnits::Kilometres,
        _ => return,
    };
    map.grid.west = across.lowest - across.step / 2.0;
    map.grid.north = up.lowest + (map.grid.rows as f64 - 0.5) * up.step;
    map.grid.cell_width = across.step;
    map.grid.cell_height = up.step;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes a coordinate that is named after its dimension.
    fn coordinate(name: &str, kind: Kind, along: Along, values: &[f64]) -> Coordinate {
        Coordinate {
            name: name.to_owned(),
            along,
            values: values.to_vec(),
            attributes: Vec::new(),
            kind,
        }
    }

    /// Lays out a grid whose rows and columns have these coordinates.
    fn map_of(rows: Coordinate, columns: Coordinate) -> MapLayout {
        let dimension = |own: &Coordinate| NamedDimension {
            name: own.name.clone(),
            size: own.values.len(),
        };
        let space = Space {
            rows: dimension(&rows),
            columns: dimension(&columns),
            coordinates: vec![rows, columns],
            mapping: None,
        };
        space.map_layout()
    }

    #[test]
    fn a_grid_with_longitude_first_is_turned() {
        let map = map_of(
            coordinate("lon", Kind::Longitude, Along::Rows, &[12.0, 11.0, 10.0]),
            coordinate("lat", Kind::Latitude, Along::Columns, &[40.0, 42.0]),
        );
        assert_eq!(map.units, MapUnits::Degrees);
        assert_eq!(map.grid.west, 9.5);
        assert_eq!(map.grid.north, 43.0);
        assert_eq!(map.input_cells, [5, 3, 1, 4, 2, 0]);
    }

    #[test]
    fn an_uneven_grid_still_has_north_up() {
        let map = map_of(
            coordinate("lat", Kind::Latitude, Along::Rows, &[40.0, 41.0, 45.0]),
            coordinate("lon", Kind::Longitude, Along::Columns, &[10.0, 11.0]),
        );
        assert_eq!(map.units, MapUnits::Uneven);
        assert_eq!(map.input_cells, [4, 5, 2, 3, 0, 1]);
    }
}
