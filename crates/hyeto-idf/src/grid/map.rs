//! How the cells of a grid lie on a map with north up.

use hyeto_base::places::Grid;
use hyeto_base::{NoticeKind, Notices};

/// What the coordinates of a map measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapUnits {
    /// Degrees of longitude and latitude.
    Degrees,
    /// Kilometres in the grid's own projection. A GeoTIFF gives them as metres.
    Kilometres,
    /// Columns and rows, because the axes are not evenly spaced in either of those.
    Uneven,
    /// Columns and rows, because the axes are degrees around a rotated pole.
    Rotated,
}

impl MapUnits {
    /// Tells whether the map counts only columns and rows, and so cannot be placed.
    pub fn are_cells(self) -> bool {
        matches!(self, Self::Uneven | Self::Rotated)
    }

    /// Notes what these units mean for the GeoTIFF files, unless they are placed on the globe.
    pub(super) fn note_limits(self, notices: &mut Notices) {
        match self {
            Self::Degrees => {}
            Self::Kilometres => {
                let message = "The GeoTIFFs are placed in the grid's own metres, and do not name \
                               its projection";
                notices.note(NoticeKind::Guidance, message);
            }
            Self::Rotated => {
                let message = "No GeoTIFF was written, since the grid has a rotated pole. Place \
                               design.nc by its coordinates";
                notices.note(NoticeKind::Skipped, message);
            }
            Self::Uneven => {
                let message = "No GeoTIFF was written, since the axes are not evenly spaced in \
                               degrees or metres";
                notices.note(NoticeKind::Skipped, message);
            }
        }
    }
}

/// How the cells of a grid lie on a map with north up.
#[derive(Debug, Clone)]
pub struct MapLayout {
    /// The map's raster.
    pub grid: Grid,
    /// What the raster's coordinates measure.
    pub units: MapUnits,
    /// For each cell of the map, from the north-west, its index in the input's order.
    pub input_cells: Vec<u32>,
}

impl MapLayout {
    /// Rearranges a value for each cell from the input's order into the map's.
    pub fn north_up<T: Copy>(&self, values: &[T]) -> Vec<T> {
        let input_cells = self.input_cells.iter();
        input_cells.map(|&cell| values[cell as usize]).collect()
    }
}
