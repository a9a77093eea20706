//! Design rainfall on a grid: `design.nc`, written band by band, and its layers as GeoTIFF.
//!
//! `design.nc` is in NetCDF's classic format, in which each value has a known place. A head comes
//! first, with the coordinates and each cell's status. Then follows a record for each duration:
//!
//! ```text
//! minutes, interval factor, scaled | depths | lower bounds | upper bounds
//! ```
//!
//! Each of the last three has a layer of all cells for each return period.
//!
//! A band is a group of rows of the grid that are worked out together. A layer is one number for
//! every cell, such as the 1-hour, 100-year depth. A quantity is the depth, its lower bound or its
//! upper bound.

use std::ops::Range;

use hyeto_base::{Error, message, setting};
use hyeto_grid_files::{Along, Space};
use hyeto_idf::Basis;
use hyeto_idf::grid::{
    BlockDesign, CellOutcomes, CellStatus, DesignShape, GridPlan, Layer, LayerHeading, MapLayout,
    MapUnits,
};
use hyeto_netcdf::writing::{DimensionId, NetCdf};
use rayon::prelude::*;

use crate::folder::{ResultFiles, Stream};
use crate::maps::{Raster, map_name};

/// The name of the file.
const FILE_NAME: &str = "design.nc";
/// The bytes of one depth.
const DEPTH_BYTES: usize = size_of::<f32>();
/// The bytes with which a record begins: its minutes, its interval factor and whether it is scaled.
const RECORD_START_BYTES: usize = 2 * size_of::<f64>() + size_of::<i32>();
/// The most bytes that the format allows one variable in one record.
const MOST_VARIABLE_BYTES: usize = u32::MAX as usize - 4;

/// A variable of `design.nc` that runs over duration, return period and space.
#[derive(Debug, Clone, Copy)]
pub struct DepthVariable {
    /// Its name.
    pub name: &'static str,
    /// Its attribute `long_name`.
    pub long_name: &'static str,
}

/// The variable of each quantity of a design, in the design's order.
pub const DEPTH_VARIABLES: [DepthVariable; 3] = [
    DepthVariable {
        name: "depth_mm",
        long_name: "design rainfall depth",
    },
    DepthVariable {
        name: "lower_mm",
        long_name: "lower bound of the 95% interval",
    },
    DepthVariable {
        name: "upper_mm",
        long_name: "upper bound of the 95% interval",
    },
];

/// Writes `design.nc`, band by band.
pub struct DesignWriter<'a> {
    /// The file.
    stream: Stream,
    /// The times, durations and options, which are the same for all cells.
    plan: &'a GridPlan,
    /// The cells.
    space: &'a Space,
    /// What became of each cell so far, in the input's order.
    outcomes: CellOutcomes,
    /// The length of the head, which does not depend on the outcomes.
    head_bytes: usize,
}

impl<'a> DesignWriter<'a> {
    /// Begins the file among the results.
    pub fn create(
        plan: &'a GridPlan,
        space: &'a Space,
        files: &ResultFiles,
    ) -> Result<Self, Error> {
        if DEPTH_BYTES * space.cell_count() * plan.design_shape().periods > MOST_VARIABLE_BYTES {
            let periods_setting = setting("return-periods");
            return Err(Error::too_large("would hold over 4 GB for one duration")
                .with_remedy(message!("Ask for fewer {periods_setting}", periods_setting))
                .in_source(FILE_NAME));
        }
        let outcomes = CellOutcomes::blank(space.cell_count());
        Ok(Self {
            stream: files.stream(FILE_NAME)?,
            head_bytes: head(plan, space, &outcomes).len(),
            plan,
            space,
            outcomes,
        })
    }

    /// Tells what became of each cell that was added, in the input's order.
    pub fn outcomes(&self) -> &CellOutcomes {
        &self.outcomes
    }

    /// Writes the design of some rows.
    pub fn add(&mut self, rows: Range<usize>, design: &BlockDesign) -> Result<(), Error> {
        let first_cell = rows.start * self.space.columns.size;
        self.outcomes.record(first_cell, design);

        let layers = self.plan.design_shape().layers();
        let encoded: Vec<Vec<[u8; DEPTH_BYTES]>> = layers
            .par_iter()
            .map(|&layer| design.depths_in(layer).map(f32::to_be_bytes).collect())
            .collect();
        for (layer, depths) in layers.into_iter().zip(encoded) {
            let offset = self.layer_offset(layer) + first_cell * DEPTH_BYTES;
            self.stream.write_at(offset, depths.as_flattened())?;
        }
        Ok(())
    }

    /// Completes the file with the start of each record, and with the head.
    pub fn finish(&mut self) -> Result<(), Error> {
        for (index, row) in self.plan.durations().into_iter().enumerate() {
            let mut start = Vec::with_capacity(RECORD_START_BYTES);
            start.extend(row.duration.minutes().to_be_bytes());
            start.extend(row.interval_factor.to_be_bytes());
            start.extend(i32::from(row.basis == Basis::Scaled).to_be_bytes());
            self.stream.write_at(self.record_offset(index), &start)?;
        }
        let head = head(self.plan, self.space, &self.outcomes);
        self.stream.write_at(0, &head)
    }

    /// Reads back each cell's depth in one layer, in the input's order.
    pub fn read_layer(&mut self, layer: Layer) -> Result<Vec<f32>, Error> {
        let mut depths = vec![[0; DEPTH_BYTES]; self.space.cell_count()];
        let offset = self.layer_offset(layer);
        self.stream.read_at(offset, depths.as_flattened_mut())?;
        Ok(depths.into_iter().map(f32::from_be_bytes).collect())
    }

    /// Counts the bytes of one layer.
    fn layer_bytes(&self) -> usize {
        self.space.cell_count() * DEPTH_BYTES
    }

    /// Finds the byte at which the record of the duration with this index begins.
    fn record_offset(&self, duration_index: usize) -> usize {
        let shape = self.plan.design_shape();
        let layers_in_record = shape.quantities * shape.periods;
        self.head_bytes
            + duration_index * (RECORD_START_BYTES + layers_in_record * self.layer_bytes())
    }

    /// Finds the byte at which a layer begins.
    fn layer_offset(&self, layer: Layer) -> usize {
        let layers_before = layer.quantity * self.plan.design_shape().periods + layer.period;
        self.record_offset(layer.duration) + RECORD_START_BYTES + layers_before * self.layer_bytes()
    }
}

/// The dimensions of `design.nc`.
#[derive(Clone, Copy)]
struct Dimensions {
    /// The durations, along which the records run.
    duration: DimensionId,
    /// The return periods.
    period: DimensionId,
    /// The input's first dimension of space.
    rows: DimensionId,
    /// The input's second dimension of space.
    columns: DimensionId,
}

/// Makes all of the file that comes before the records.
fn head(plan: &GridPlan, space: &Space, outcomes: &CellOutcomes) -> Vec<u8> {
    let mut file = NetCdf::new(&[
        ("Conventions", "CF-1.8"),
        ("title", "Design rainfall"),
        ("method", &plan.options.method.to_string()),
    ]);
    let dimensions = Dimensions {
        duration: file.record_dimension("duration_min"),
        period: file.axis(
            "return_period_yr",
            &plan.options.return_periods,
            &[("long_name", "return period in years")],
        ),
        rows: file.fixed_dimension(&space.rows.name, space.rows.size),
        columns: file.fixed_dimension(&space.columns.name, space.columns.size),
    };
    copy_coordinates(&mut file, dimensions, space);

    // These attributes tell a reader which variables place the cells.
    let auxiliary_names = space.auxiliary_names().join(" ");
    let mut location_attributes = vec![
        ("coordinates", auxiliary_names.as_str()),
        ("grid_mapping", space.mapping.as_deref().unwrap_or_default()),
    ];
    location_attributes.retain(|(_, text)| !text.is_empty());

    let shape = plan.design_shape();
    add_outcomes(&mut file, dimensions, outcomes, &location_attributes);
    declare_records(&mut file, dimensions, shape, &location_attributes);
    file.finish_classic(shape.durations as u32)
}

/// Adds the input's coordinates, with their attributes.
fn copy_coordinates(file: &mut NetCdf, dimensions: Dimensions, space: &Space) {
    for coordinate in &space.coordinates {
        let along = match coordinate.along {
            Along::Neither => vec![],
            Along::Rows => vec![dimensions.rows],
            Along::Columns => vec![dimensions.columns],
            Along::Both => vec![dimensions.rows, dimensions.columns],
        };
        let mut added = file.variable(&coordinate.name, &along, &coordinate.values);
        for (name, value) in &coordinate.attributes {
            added = added.attribute(name, value.clone());
        }
    }
}

/// Adds each cell's status and count of usable years. `location_attributes` name the variables that
/// say where the cells are.
fn add_outcomes(
    file: &mut NetCdf,
    dimensions: Dimensions,
    outcomes: &CellOutcomes,
    location_attributes: &[(&str, &str)],
) {
    let over_cells = [dimensions.rows, dimensions.columns];
    // The classic format has no unsigned numbers.
    let codes: Vec<i8> = outcomes
        .statuses
        .iter()
        .map(|status| status.code() as i8)
        .collect();
    file.variable("status", &over_cells, &codes)
        .flags(CellStatus::ALL.map(CellStatus::name).into_iter())
        .texts(location_attributes);
    let years: Vec<i16> = outcomes
        .usable_years
        .iter()
        .map(|&years| years as i16)
        .collect();
    file.variable("years", &over_cells, &years)
        .texts(&[("long_name", "usable years")])
        .texts(location_attributes);
}

/// Declares the variables of a record, in the order in which a record holds them.
fn declare_records(
    file: &mut NetCdf,
    dimensions: Dimensions,
    shape: DesignShape,
    location_attributes: &[(&str, &str)],
) {
    let Dimensions {
        duration,
        period,
        rows,
        columns,
    } = dimensions;
    file.variable::<f64>("duration_min", &[duration], &[])
        .texts(&[("long_name", "duration in minutes")]);
    file.variable::<f64>("interval_factor", &[duration], &[]);
    let meaning = "1 where depths follow from an assumed relation";
    file.variable::<i32>("scaled", &[duration], &[])
        .texts(&[("long_name", meaning)]);
    for variable in &DEPTH_VARIABLES[..shape.quantities] {
        file.variable::<f32>(variable.name, &[duration, period, rows, columns], &[])
            .fill(f32::NAN)
            .texts(&[("long_name", variable.long_name), ("units", "mm")])
            .texts(location_attributes);
    }
}

/// Adds one layer to the results as a GeoTIFF in `maps/`. The depths are in the order of the map.
///
/// An uneven grid cannot be placed by a GeoTIFF, so nothing is written for it.
pub fn write_grid_map(
    heading: &LayerHeading,
    depths_mm: &[f32],
    map: &MapLayout,
    files: &ResultFiles,
) -> Result<(), Error> {
    if map.units.are_cells() {
        return Ok(());
    }
    let duration = heading.duration;
    let years = heading.return_period_yr;
    let raster = Raster {
        grid: &map.grid,
        is_geographic: map.units == MapUnits::Degrees,
        values: depths_mm,
        description: &format!("Design rainfall depth in mm, {duration}, {years} years"),
    };
    let name = map_name(duration, years, heading.basis == Basis::Scaled);
    files.add(&name, &raster.geotiff())
}
