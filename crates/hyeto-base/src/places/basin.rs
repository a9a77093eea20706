//! The outline of a catchment.

use geo::orient::Direction;
use geo::{MultiPolygon, Orient, unary_union};

/// The outline of a catchment, with coordinates as its file has them: degrees, or for projected
/// stations metres or kilometres.
#[derive(Debug, Clone, PartialEq)]
pub struct Basin(pub MultiPolygon);

/// One of the catchments in a file of outlines.
#[derive(Debug, Clone, PartialEq)]
pub struct Subbasin {
    /// Its name, or None if the file gives it none.
    pub name: Option<String>,
    /// Its outline.
    pub outline: Basin,
}

impl Basin {
    /// Gives the outline of some catchments together.
    pub fn of_all<'a>(subbasins: impl IntoIterator<Item = &'a Subbasin>) -> Self {
        let polygons = subbasins.into_iter().flat_map(|own| own.outline.0.iter());
        Self(polygons.cloned().collect())
    }

    /// Gives the outline with its touching or overlapping parts, such as sub-basins, made one.
    pub fn united(&self) -> MultiPolygon {
        let Self(parts) = self;
        unary_union(&parts.orient(Direction::Default))
    }
}
