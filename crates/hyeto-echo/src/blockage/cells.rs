//! A coarse picture of a sweep's Zh, in which blocked sectors are looked for.
//!
//! A column is a ray, counted clockwise whatever the order of the file. A bin is about a kilometre
//! of range, and a cell is one bin of one column.

use std::ops::Range;

use hyeto_sweep::{Band, Compass, Field, Quantity, Ray, Sweep, usual_spacing_deg};
use rayon::prelude::*;

use crate::detection_limit::detection_limits_dbz;
use crate::echo::Echo;
use crate::processed::Processed;

/// The length of a bin, unless the gates are longer.
const BIN_KM: f64 = 1.0;
/// Higher above the antenna than this there are only the tops of storms, which are left out.
const HIGHEST_KM: f64 = 7.0;

/// A weaker echo than this may be noise, which no obstacle stops.
pub(super) const LEAST_ECHO_DBZ: f32 = 5.0;
/// Two bins in a row with this Zh are the core of a storm, which can cast a shadow of its own.
const CORE_DBZ: f32 = 42.0;

/// The mean of some gates along one ray.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    /// The measured Zh. It is NaN if the cell is unmeasured or holds clutter. A gate without echo
    /// counts as the weakest echo that the radar shows at its range.
    pub dbz: f32,
    /// What the rain before the cell is known to have taken from Zh.
    pub attenuation_db: f32,
    /// Whether most gates have no echo, so that the true Zh may be far lower.
    pub is_faint: bool,
}

impl Cell {
    /// A cell that shows nothing.
    pub const UNKNOWN: Self = Self {
        dbz: f32::NAN,
        attenuation_db: 0.0,
        is_faint: false,
    };

    /// Tells whether the cell has an echo that is more than noise.
    #[inline]
    pub fn has_echo(self) -> bool {
        self.dbz >= LEAST_ECHO_DBZ && !self.is_faint
    }

    /// Gives the decibels by which another cell is weaker than this one, less what attenuation
    /// explains. A poor estimate of attenuation can therefore hide a drop, but never make one.
    #[inline]
    pub fn drop_to(self, other: Self) -> f32 {
        let explained_db = (other.attenuation_db - self.attenuation_db).max(0.0);
        self.dbz - other.dbz - explained_db
    }
}

/// Where the cells of a sweep lie.
#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// The sweep's index of the ray of each column.
    pub ray_indices: Vec<usize>,
    /// The ray of each column, with its azimuth from 0 to 360.
    pub rays: Vec<Ray>,
    /// The number of bins in a column.
    pub bins: usize,
    /// The number of gates in a bin.
    pub gates_per_bin: usize,
    /// The length of a bin.
    pub bin_km: f64,
    /// The range at which the first bin begins.
    pub first_km: f64,
    /// The usual angle from one column to the next.
    pub spacing_deg: f64,
}

impl Layout {
    /// Sorts the rays of a sweep into columns, and groups its gates into bins.
    fn of(sweep: &Sweep) -> Self {
        let header = &sweep.header;
        let on_circle = |index: usize| Ray {
            azimuth_deg: sweep.rays[index].azimuth_deg.rem_euclid(360.0),
            ..sweep.rays[index]
        };
        let mut ray_indices: Vec<usize> = (0..sweep.rays.len()).collect();
        ray_indices.sort_by(|&a, &b| {
            on_circle(a)
                .azimuth_deg
                .total_cmp(&on_circle(b).azimuth_deg)
        });
        let gates_per_bin = header.gates_in(BIN_KM).max(1);
        let is_low = |bin: &usize| header.height_km(bin * gates_per_bin) <= HIGHEST_KM;
        Self {
            rays: ray_indices.iter().map(|&index| on_circle(index)).collect(),
            ray_indices,
            bins: (0..header.gates / gates_per_bin).take_while(is_low).count(),
            gates_per_bin,
            bin_km: gates_per_bin as f64 * header.gate_km,
            first_km: header.first_gate_km - header.gate_km / 2.0,
            spacing_deg: f64::from(usual_spacing_deg(&sweep.rays)),
        }
    }

    /// Counts the columns.
    pub fn columns(&self) -> isize {
        self.rays.len() as isize
    }

    /// Gives the place in the lists of a column, which may be counted on past north either way.
    #[inline]
    pub fn wrap(&self, column: isize) -> usize {
        column.rem_euclid(self.columns()) as usize
    }

    /// Gives the azimuth of a column. It goes on rising past north, to over 360.
    pub fn azimuth_deg(&self, column: isize) -> f64 {
        let turns = column.div_euclid(self.columns());
        self.rays[self.wrap(column)].azimuth_deg + 360.0 * turns as f64
    }

    /// Gives the angle between two columns.
    pub fn angle_deg(&self, one: isize, other: isize) -> f64 {
        (self.azimuth_deg(one) - self.azimuth_deg(other)).abs()
    }

    /// Gives the number of columns that comes nearest to an angle. It is at least one.
    pub fn columns_in(&self, degrees: f64) -> isize {
        ((degrees / self.spacing_deg).round() as isize).max(1)
    }

    /// Gives the range at which a bin begins.
    pub fn start_km(&self, bin: usize) -> f64 {
        self.first_km + bin as f64 * self.bin_km
    }

    /// Gives the gates of a bin, counted along its ray.
    pub fn gates(&self, bin: usize) -> Range<usize> {
        bin * self.gates_per_bin..(bin + 1) * self.gates_per_bin
    }
}

/// The cells of one sweep.
#[derive(Debug, Clone)]
pub(super) struct Cells {
    /// Where they lie.
    pub layout: Layout,
    /// The cells of each column, from the radar outwards.
    columns: Vec<Vec<Cell>>,
    /// The weakest echo that the radar shows in each bin.
    pub faintest_dbz: Vec<f32>,
}

impl Cells {
    /// Averages a measured sweep. Its `processed` form, if there is one, tells the clutter and the
    /// attenuation.
    pub fn of(sweep: &Sweep, processed: Option<&Processed>) -> Self {
        let layout = Layout::of(sweep);
        let zh = sweep.values(Quantity::Zh);
        let mut faintest_dbz = faintest_echoes(zh, sweep.header.gates, &layout);
        // Without any faint echo, the weakest may be just the lightest rain.
        if faintest_dbz.first().is_some_and(|&dbz| dbz > 0.0) {
            let limits_dbz = detection_limits_dbz(&sweep.header, zh);
            for (bin, dbz) in faintest_dbz.iter_mut().enumerate() {
                *dbz = dbz.min(limits_dbz[layout.gates(bin).start]);
            }
        }
        let column_of = |&ray: &usize| {
            let first = ray * sweep.header.gates;
            let cell_of = |bin: usize| {
                let gates = first + layout.gates(bin).start..first + layout.gates(bin).end;
                let Some(values) = zh.get(gates.clone()) else {
                    return Cell::UNKNOWN;
                };
                let cell = average(values, faintest_dbz[bin], sweep.has_one_code);
                processed.map_or(cell, |processed| as_processed(cell, gates, processed))
            };
            (0..layout.bins).map(cell_of).collect()
        };
        Self {
            columns: layout.ray_indices.par_iter().map(column_of).collect(),
            layout,
            faintest_dbz,
        }
    }

    /// Gives the cells of a column, which may be counted on past north either way.
    #[inline]
    pub fn column(&self, column: isize) -> &[Cell] {
        &self.columns[self.layout.wrap(column)]
    }

    /// Takes, for each cell of another sweep's layout, the nearest of these cells.
    pub fn laid_out_as(&self, layout: &Layout) -> Self {
        let compass = Compass::new(&self.layout.rays);
        let own_bin = |bin: usize| {
            let middle_km = layout.start_km(bin) + layout.bin_km / 2.0;
            ((middle_km - self.layout.first_km) / self.layout.bin_km) as usize
        };
        let column_of = |ray: &Ray| {
            let nearest = compass.ray(Compass::point(ray.azimuth_deg));
            let cell_of = |bin| Some(*self.columns[nearest?].get(own_bin(bin))?);
            let cells = (0..layout.bins).map(|bin| cell_of(bin).unwrap_or(Cell::UNKNOWN));
            cells.collect()
        };
        let faintest_of = |bin| *self.faintest_dbz.get(own_bin(bin)).unwrap_or(&f32::NAN);
        Self {
            layout: layout.clone(),
            columns: layout.rays.iter().map(column_of).collect(),
            faintest_dbz: (0..layout.bins).map(faintest_of).collect(),
        }
    }

    /// Finds the first bin of a column that lies in the core of a storm, which can cast a shadow of
    /// its own. Rain hardly weakens a beam of the S band, so that has none.
    pub fn first_core(&self, column: isize, band: Option<Band>) -> Option<usize> {
        if band == Some(Band::S) {
            return None;
        }
        let is_core = |cell: &Cell| cell.dbz + cell.attenuation_db >= CORE_DBZ;
        let mut pairs = self.column(column).windows(2);
        pairs.position(|pair| pair.iter().all(is_core))
    }

    /// Forgets the cells of a column in these bins.
    pub fn forget(&mut self, column: isize, bins: Range<usize>) {
        let index = self.layout.wrap(column);
        self.columns[index][bins].fill(Cell::UNKNOWN);
    }
}

/// Finds the weakest echo in each bin or beyond it. A radar sees no less near by than far away.
fn faintest_echoes(zh: &[f32], gates_per_ray: usize, layout: &Layout) -> Vec<f32> {
    let mut least_by_gate = vec![f32::INFINITY; layout.bins * layout.gates_per_bin];
    for ray in zh.chunks(gates_per_ray.max(1)) {
        for (least, &dbz) in least_by_gate.iter_mut().zip(ray) {
            let is_less = dbz < *least && dbz > Field::NO_ECHO;
            *least = if is_less { dbz } else { *least };
        }
    }
    let mut faintest_dbz = vec![f32::NAN; layout.bins];
    let mut least_dbz = f32::INFINITY;
    for bin in (0..layout.bins).rev() {
        let in_bin = least_by_gate[layout.gates(bin)].iter();
        least_dbz = in_bin.fold(least_dbz, |least, &dbz| least.min(dbz));
        if least_dbz.is_finite() {
            faintest_dbz[bin] = least_dbz;
        }
    }
    faintest_dbz
}

/// Averages the measured Zh of a cell's gates. Where a file has one code for no echo and no data, a
/// wholly blocked ray reads as unmeasured, so its gates count as having no echo.
#[inline]
fn average(values: &[f32], faintest_dbz: f32, has_one_code: bool) -> Cell {
    let mut sum = 0.0;
    let mut with_echo = 0;
    let mut without_echo = 0;
    for &dbz in values {
        if dbz.is_finite() {
            sum += dbz;
            with_echo += 1;
        } else if dbz == Field::NO_ECHO || has_one_code {
            sum += faintest_dbz;
            without_echo += 1;
        }
    }
    Cell {
        dbz: sum / (with_echo + without_echo) as f32,
        attenuation_db: 0.0,
        is_faint: without_echo >= with_echo,
    }
}

/// Adds to a cell what the earlier steps found at its gates, which count through the whole sweep.
#[inline]
fn as_processed(cell: Cell, gates: Range<usize>, processed: &Processed) -> Cell {
    let echoes = &processed.echoes[gates.clone()];
    let cluttered = echoes.iter().filter(|&&echo| echo == Echo::Clutter).count();
    if 2 * cluttered >= echoes.len() {
        return Cell::UNKNOWN;
    }
    let attenuation = &processed.added_db.attenuation;
    Cell {
        attenuation_db: attenuation.get(gates.start).copied().unwrap_or(0.0),
        ..cell
    }
}
