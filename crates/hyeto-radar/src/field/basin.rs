//! The mean rain over a catchment.
//!
//! The basin is sampled at a fine grid of points, each weighted by the cosine of its latitude. That
//! gives the share s of its area in each cell of the raster. Over the cells that a scan sees:
//!
//! ```text
//! coverage = Σ s        mean rate = Σ s R / coverage,    with each cell's rate R in mm/h
//! ```

use std::collections::BTreeMap;

use hyeto_base::places::{Basin, Grid, MultiPolygon, Subbasin};
use hyeto_base::{Error, NoticeKind, Notices, message};
use rayon::prelude::*;

/// If a scan has data for a smaller share of the basin than this, the basin's mean is missing. The
/// limit is hyeto's own.
pub const LEAST_BASIN_COVERAGE: f64 = 0.8;
/// The basin is sampled on the grid of `Grid::over`, made this many times finer in each direction.
const REFINEMENT: usize = 3;
/// What result files call a basin of several named parts, as a whole.
pub const WHOLE_BASIN: &str = "(all)";

/// A basin, with the share of its area that lies in each cell of a raster.
#[derive(Debug, Clone)]
pub struct BasinCells {
    /// The basin's outline, in longitude and latitude.
    pub outline: MultiPolygon,
    /// The cells that hold a part of the basin. Their shares add up to less than 1 if the basin
    /// reaches beyond the raster.
    cell_shares: Vec<CellShare>,
    /// Its named parts, in the order of their file. There are none unless there are several.
    pub parts: Vec<BasinPart>,
}

/// A named part of a basin, which has a mean of its own.
#[derive(Debug, Clone)]
pub struct BasinPart {
    /// Its name.
    pub name: String,
    /// Its outline and its cells. It has no cells if it is beyond the raster.
    pub cells: BasinCells,
}

/// The part of a basin that lies in one cell.
#[derive(Debug, Clone, Copy)]
struct CellShare {
    /// The index of the cell in the raster.
    cell_index: usize,
    /// The share of the basin's area.
    share: f64,
}

/// The rain over a basin in one scan.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BasinMean {
    /// The mean rate of the part that is seen, or NaN if that part is too small.
    pub rate_mm_h: f32,
    /// The share of the area that is seen, from 0 to 1.
    pub coverage: f64,
}

impl BasinCells {
    /// Lays a basin over a raster. It fails if the basin is not in degrees, or is off the raster.
    pub fn new(basin: &Basin, grid: Grid) -> Result<Self, Error> {
        let outline = basin.united();
        if !is_area_in_degrees(&outline) {
            let error = Error::invalid("the basin is no area in longitude and latitude");
            return Err(error.with_remedy("Save it as a polygon in WGS 84 (EPSG:4326)"));
        }
        let cells = Self::sampled(outline, REFINEMENT, grid);
        if cells.cell_shares.is_empty() {
            let error = Error::insufficient("the basin is beyond the radar's reach");
            return Err(error.with_remedy("Check that its longitude and latitude are not swapped"));
        }
        Ok(cells)
    }

    /// Lays some catchments over a raster as one basin, as [`new`](Self::new) does. If all have
    /// names, each name is also a part of that basin. A note says what became of several.
    pub fn of_subbasins(
        subbasins: &[Subbasin],
        grid: Grid,
        notices: &mut Notices,
    ) -> Result<Self, Error> {
        let mut whole = Self::new(&Basin::of_all(subbasins), grid)?;
        let names = distinct_names(subbasins);
        if names.len() > 1 {
            let part_named = |&name: &&str| {
                let named = subbasins
                    .iter()
                    .filter(|own| own.name.as_deref() == Some(name));
                // Parts may be many, and are smaller than the whole, so they get fewer points.
                let cells = Self::sampled(Basin::of_all(named).united(), 1, grid);
                BasinPart {
                    name: name.to_owned(),
                    cells,
                }
            };
            whole.parts = names.par_iter().map(part_named).collect();
            let note = message!(
                "The basin has {count} named parts. basins.csv has the rain of each, \
                 and basin.csv that of all together",
                count = names.len(),
            );
            notices.note(NoticeKind::Guidance, note);
        } else if subbasins.len() > 1 {
            let note = message!(
                "The basin's {count} polygons were joined into one. \
                 For a mean of each, give each its own text in an attribute \"name\"",
                count = subbasins.len()
            );
            notices.note(NoticeKind::Assumed, note);
        }
        Ok(whole)
    }

    /// Finds the cells of an outline, from points that are this many times closer than those of
    /// `Grid::over`.
    fn sampled(outline: MultiPolygon, refinement: usize, grid: Grid) -> Self {
        let cell_shares = if outline.0.is_empty() {
            Vec::new()
        } else {
            find_cell_shares(&outline, refinement, grid)
        };
        Self {
            outline,
            cell_shares,
            parts: Vec::new(),
        }
    }

    /// Gives the basin's mean of a raster of rates, in which NaN marks the cells that are not seen.
    pub(super) fn mean(&self, rates_mm_h: &[f32]) -> BasinMean {
        let mut sum = 0.0;
        let mut coverage = 0.0;
        for cell_share in &self.cell_shares {
            let rate = rates_mm_h[cell_share.cell_index];
            if !rate.is_nan() {
                sum += cell_share.share * f64::from(rate);
                coverage += cell_share.share;
            }
        }
        let rate_mm_h = if coverage >= LEAST_BASIN_COVERAGE {
            (sum / coverage) as f32
        } else {
            f32::NAN
        };
        BasinMean {
            rate_mm_h,
            coverage,
        }
    }
}

/// Lists each name once, in the order of the catchments. The list is empty if any has no name.
fn distinct_names(subbasins: &[Subbasin]) -> Vec<&str> {
    let mut names = Vec::new();
    for subbasin in subbasins {
        match subbasin.name.as_deref() {
            None | Some(WHOLE_BASIN) => return Vec::new(),
            Some(name) if !names.contains(&name) => names.push(name),
            Some(_) => {}
        }
    }
    names
}

/// Tells whether an outline has a polygon, and no corner that cannot be a longitude and latitude.
fn is_area_in_degrees(outline: &MultiPolygon) -> bool {
    let has_polygon = outline.iter().next().is_some();
    let mut corners = outline
        .iter()
        .flat_map(|polygon| polygon.exterior().coords());
    has_polygon && !corners.any(|corner| corner.x.abs() > 360.0 || corner.y.abs() > 90.0)
}

/// Finds the share of an outline's area in each cell of a raster, in the order of the cells.
fn find_cell_shares(outline: &MultiPolygon, refinement: usize, raster: Grid) -> Vec<CellShare> {
    // The 1.0 spaces the points as if a degree of longitude were as long as one of latitude. The
    // cosine below gives each point its true area.
    let samples = Grid::over(outline, 1.0).refined(refinement);
    let mut whole_area = 0.0;
    let mut area_by_cell: BTreeMap<usize, f64> = BTreeMap::new();
    for point in samples.centres_inside(outline).flatten() {
        let area = point.y.to_radians().cos();
        whole_area += area;
        if let Some(cell_index) = raster.cell_at(point.x, point.y) {
            *area_by_cell.entry(cell_index).or_default() += area;
        }
    }
    let mut cell_shares = Vec::with_capacity(area_by_cell.len());
    for (cell_index, area) in area_by_cell {
        let share = area / whole_area;
        cell_shares.push(CellShare { cell_index, share });
    }
    cell_shares
}
