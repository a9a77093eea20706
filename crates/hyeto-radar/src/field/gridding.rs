//! From the gates of a sweep to a raster of longitude and latitude.
//!
//! A cell is one square of the raster, and a quarter is one of the four squares that it divides
//! into. The ground around the radar is divided into rings, each half a cell wide. Then:
//!
//! ```text
//! ring of a ray = mean of the ray's gates above that ring, or else the nearest gate
//! quarter       = that ring of the nearest ray which holds the quarter's centre
//! cell          = mean of its four quarters
//! ```
//!
//! Each mean is over the values that are known, and is missing if under half are known. This is
//! right for rates in mm/h, but values in decibels must not be averaged. The rule and the sizes are
//! hyeto's own.
//!
//! The reach is the distance along the ground from the radar to the last gate that is low enough to
//! be used.

use std::ops::Range;

use hyeto_base::places::{EARTH_RADIUS_KM, Grid};
use hyeto_base::{Error, message, setting};
use hyeto_echo::ProcessOptions;
use hyeto_sweep::{Compass, Header, Meridian, Site, Sweep};
use rayon::prelude::*;

/// The sizes of cell that are tried in turn, when the user gives none.
const FINE_CELLS_KM: [f64; 4] = [0.1, 0.25, 0.5, 1.0];
/// The size that is taken if none of those suits.
const COARSE_CELL_KM: f64 = 2.0;
/// A size suits if it gives at most this many cells from the radar to the edge.
const USUAL_CELLS: f64 = 260.0;
/// A default cell must also be no shorter than a gate. It may fall short by this much, since files
/// round the length of a gate.
const GATE_ROUNDING_KM: f64 = 1e-3;
/// The user's size may give at most this many cells from the radar to the edge.
const MOST_CELLS: f64 = 2000.0;
/// The user's size may be at most this.
const LARGEST_CELL_KM: f64 = 50.0;
/// The length of a degree at the radar is measured over this small step.
const SMALL_STEP_DEG: f64 = 0.01;

/// A raster around a radar, and the way from any of that radar's sweeps to it.
#[derive(Debug, Clone)]
pub struct Gridder {
    /// The raster, in degrees on WGS 84.
    pub grid: Grid,
    /// The side of a cell at the radar.
    pub cell_km: f64,
    /// The distance along the ground from the radar to the edge of what is mapped.
    pub reach_km: f64,
    /// Where each quarter of each cell lies, row by row on a raster that is twice as fine.
    quarters: Vec<Quarter>,
    /// The number of rings from the radar to the edge.
    ring_count: usize,
}

/// Where the centre of a quarter of a cell lies, as the radar sees it.
#[derive(Debug, Clone, Copy, Default)]
struct Quarter {
    /// Its direction, as the index of one of the narrow slices into which [`Compass`] divides the
    /// circle.
    compass_point: u16,
    /// Its ring, counted from 0 at the radar.
    ring: u16,
}

impl Gridder {
    /// Makes a raster that reaches as far as any of a radar's sweeps sees rain.
    ///
    /// Without `cell_km`, the size of a cell follows from that reach. It fails if no gate is under
    /// the height limit, or if the size does not suit the reach.
    pub fn new(
        headers: &[&Header],
        options: &ProcessOptions,
        cell_km: Option<f64>,
    ) -> Result<Self, Error> {
        let reach_km = reach_km(headers, options)?;
        let first = headers[0];
        let cell_km = cell_km.unwrap_or_else(|| usual_cell_km(reach_km, first.gate_km));
        check_cell(cell_km, reach_km)?;
        let grid = grid_around(&first.site, reach_km, cell_km);
        Ok(Self {
            grid,
            cell_km,
            reach_km,
            quarters: locate_quarters(&first.site, grid, cell_km),
            ring_count: (2.0 * reach_km / cell_km).ceil() as usize,
        })
    }

    /// Gives each cell's mean of a value at each gate, or NaN where under half of it is known.
    pub fn mean(&self, sweep: &Sweep, values: &[f32]) -> Vec<f32> {
        let compass = Compass::new(&sweep.rays);
        let ring_means = self.ring_means(&sweep.header, values);
        let quarter_value = |quarter: Quarter| {
            let ring = usize::from(quarter.ring);
            match compass.ray(usize::from(quarter.compass_point)) {
                Some(ray) if ring < self.ring_count => ring_means[ray * self.ring_count + ring],
                _ => f32::NAN,
            }
        };
        // Each row of cells has two rows of quarters, each twice as long as the row of cells.
        let columns = self.grid.columns;
        let mut cells = vec![0.0; self.grid.rows * columns];
        let rows = cells
            .par_chunks_mut(columns)
            .zip(self.quarters.par_chunks(4 * columns));
        rows.for_each(|(row, quarters)| {
            let (northern, southern) = quarters.split_at(2 * columns);
            let halves = northern.chunks_exact(2).zip(southern.chunks_exact(2));
            for (cell, (north, south)) in row.iter_mut().zip(halves) {
                *cell = mean_of_known(&[north[0], north[1], south[0], south[1]].map(quarter_value));
            }
        });
        cells
    }

    /// Gives the mean of the values in each ring of each ray, ray after ray.
    fn ring_means(&self, header: &Header, values: &[f32]) -> Vec<f32> {
        let gates_by_ring: Vec<Range<usize>> = (0..self.ring_count)
            .map(|ring| self.gates_above_ring(header, ring))
            .collect();
        let mut means = vec![0.0; header.rays * self.ring_count];
        let rays = means
            .par_chunks_mut(self.ring_count)
            .zip(values.par_chunks(header.gates));
        rays.for_each(|(means, ray)| {
            for (mean, gates) in means.iter_mut().zip(&gates_by_ring) {
                *mean = mean_of_known(&ray[gates.clone()]);
            }
        });
        means
    }

    /// Finds the gates whose centres lie above a ring, or else the one gate above its middle.
    /// The range is empty beyond the ends of the ray.
    fn gates_above_ring(&self, header: &Header, ring: usize) -> Range<usize> {
        // `fraction` runs from 0 at the ring's inner edge to 1 at its outer edge.
        let position =
            |fraction: f64| header.gate_position((ring as f64 + fraction) * self.cell_km / 2.0);
        let mut first = position(0.0).round();
        let mut end = position(1.0).round();
        if first >= end {
            first = position(0.5).floor();
            end = first + 1.0;
        }
        (first as usize).min(header.gates)..(end as usize).min(header.gates)
    }

    /// Finds the gate above each cell's centre, as an index into a field.
    /// This is for values that cannot be averaged.
    pub fn gates(&self, sweep: &Sweep) -> Vec<Option<usize>> {
        let header = &sweep.header;
        let compass = Compass::new(&sweep.rays);
        let meridians = column_meridians(&header.site, self.grid);
        let mut gates = Vec::with_capacity(self.grid.rows * self.grid.columns);
        for lat in self.grid.ys() {
            let parallel = header.site.parallel(lat);
            for &meridian in &meridians {
                gates.push(compass.gate(header, parallel.bearing(meridian)));
            }
        }
        gates
    }
}

/// Finds how far along the ground any of the sweeps stays under the height limit.
/// It fails if none is under it anywhere.
fn reach_km(headers: &[&Header], options: &ProcessOptions) -> Result<f64, Error> {
    let mut reach_km = 0.0_f64;
    for header in headers {
        if let Some(last_gate) = options.gates_under_limit(header).checked_sub(1) {
            reach_km = reach_km.max(header.ground_km(last_gate) + header.gate_km / 2.0);
        }
    }
    if reach_km > 0.0 {
        return Ok(reach_km);
    }
    let cause = "the whole beam is above the freezing level or the height limit";
    let remedy = message!(
        "Check {freezing_level} and {max_height}, which are in km",
        freezing_level = setting("freezing-level"),
        max_height = setting("max-height"),
    );
    Err(Error::insufficient(cause).with_remedy(remedy))
}

/// Chooses the default size of a cell: the smallest of `FINE_CELLS_KM` that keeps the raster small
/// and is no shorter than a gate, or else `COARSE_CELL_KM`.
fn usual_cell_km(reach_km: f64, gate_km: f64) -> f64 {
    FINE_CELLS_KM
        .into_iter()
        .find(|&cell_km| reach_km / cell_km <= USUAL_CELLS && cell_km >= gate_km - GATE_ROUNDING_KM)
        .unwrap_or(COARSE_CELL_KM)
}

/// Refuses cells that are too large, or so small that there would be too many.
fn check_cell(cell_km: f64, reach_km: f64) -> Result<(), Error> {
    let smallest_km = reach_km / MOST_CELLS;
    if (smallest_km..=LARGEST_CELL_KM).contains(&cell_km) {
        return Ok(());
    }
    let cause = message!(
        "cells of {cell_km} km do not suit a reach of {reach_km:.0} km",
        cell_km,
        reach_km
    );
    let remedy = message!(
        "Give a {cell} of {smallest:.3} to {largest} km",
        cell = setting("cell"),
        // The size is shown to three decimals. Adding 0.0005 makes it round up, so that the size
        // which is shown is one that would be accepted.
        smallest = smallest_km + 5e-4,
        largest = LARGEST_CELL_KM,
    );
    Err(Error::invalid(cause).with_remedy(remedy))
}

/// Makes the raster that holds a circle around the radar, with the radar in the middle of a cell.
fn grid_around(site: &Site, reach_km: f64, cell_km: f64) -> Grid {
    let step_east_km = site.bearing(site.lat, site.lon + SMALL_STEP_DEG).ground_km;
    let step_north_km = site.bearing(site.lat + SMALL_STEP_DEG, site.lon).ground_km;
    let cell_width = cell_km / (step_east_km / SMALL_STEP_DEG);
    let cell_height = cell_km / (step_north_km / SMALL_STEP_DEG);
    // On a sphere, the circle reaches asin(sin(reach / radius) / cos(latitude)) to east and west.
    let widest_sine = (reach_km / EARTH_RADIUS_KM).sin() / site.lat.to_radians().cos();
    let widest_deg = widest_sine.min(1.0).asin().to_degrees();
    // The half cell is that from the radar to the edge of its own cell.
    let cells_to_west = (widest_deg / cell_width).ceil() + 0.5;
    let cells_to_north = (reach_km / cell_km).ceil() + 0.5;
    Grid {
        west: site.lon - cells_to_west * cell_width,
        north: site.lat + cells_to_north * cell_height,
        cell_width,
        cell_height,
        columns: (2.0 * cells_to_west) as usize,
        rows: (2.0 * cells_to_north) as usize,
    }
}

/// Finds the direction and the ring of each quarter of each cell.
fn locate_quarters(site: &Site, grid: Grid, cell_km: f64) -> Vec<Quarter> {
    let fine = grid.refined(2);
    let meridians = column_meridians(site, fine);
    let latitudes: Vec<f64> = fine.ys().collect();
    let mut quarters = vec![Quarter::default(); fine.rows * fine.columns];
    let rows = quarters.par_chunks_mut(fine.columns).zip(latitudes);
    rows.for_each(|(row, lat)| {
        let parallel = site.parallel(lat);
        for (quarter, &meridian) in row.iter_mut().zip(&meridians) {
            let bearing = parallel.bearing(meridian);
            *quarter = Quarter {
                compass_point: Compass::point(bearing.azimuth_deg) as u16,
                ring: (2.0 * bearing.ground_km / cell_km) as u16,
            };
        }
    });
    quarters
}

/// Lists the meridian through the centres of each column of a raster.
fn column_meridians(site: &Site, grid: Grid) -> Vec<Meridian> {
    grid.xs().map(|lon| site.meridian(lon)).collect()
}

/// Gives the mean of the values that are not NaN, or NaN if there are none or they are under half.
#[inline]
fn mean_of_known(values: &[f32]) -> f32 {
    let mut sum = 0.0;
    let mut known = 0;
    for &value in values {
        if !value.is_nan() {
            sum += value;
            known += 1;
        }
    }
    if 2 * known >= values.len() {
        sum / known as f32
    } else {
        f32::NAN
    }
}
