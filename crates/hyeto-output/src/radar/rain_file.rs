//! `rain.nc`, with a map of rain rate for each scan, and the files that go beside it.
//!
//! The file is classic NetCDF, in which each scan is a record at the end. Scans can thus be
//! written as they come, and memory does not grow with their number.

use hyeto_base::Error;
use hyeto_gauge::spatial::Grid;
use hyeto_netcdf::writing::{DimensionId, NetCdf};
use hyeto_radar::field::RainField;
use hyeto_radar::summaries::covered_hours;

use super::rain_tables::{basin_parts_table, basin_table, gauges_table, scans_table};
use super::utc::utc;
use crate::folder::{ResultFiles, Stream};
use crate::maps::Raster;

/// The coordinate system WGS 84, in the "well-known text" that a GIS reads.
const WGS_84_WKT: &str = concat!(
    r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],"#,
    r#"PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]"#,
);

/// Writes `rain.nc`, which grows by a record for each scan.
pub struct RainWriter {
    /// The file so far.
    stream: Stream,
    /// The cells of the maps, in degrees.
    grid: Grid,
    /// An interval between scans is a gap if it is longer than this many seconds.
    max_gap: i64,
    /// Whether the file keeps room for the total.
    has_total: bool,
    /// The number of scans so far.
    records: u32,
}

impl RainWriter {
    /// Begins the file. With `has_total`, it keeps room for the total, which is known only at the
    /// end.
    pub fn create(
        grid: Grid,
        max_gap: i64,
        has_total: bool,
        files: &ResultFiles,
    ) -> Result<Self, Error> {
        let mut writer = Self {
            stream: files.stream("rain.nc")?,
            grid,
            max_gap,
            has_total,
            records: 0,
        };
        writer.stream.append(&writer.head(None))?;
        Ok(writer)
    }

    /// Appends a scan: its time in seconds from 1970, and the rate of each cell.
    pub fn add(&mut self, seconds: i64, rates_mm_h: &[f32]) -> Result<(), Error> {
        self.records += 1;
        self.stream.append(&(seconds as f64).to_be_bytes())?;
        let rates: Vec<[u8; 4]> = rates_mm_h.iter().map(|rate| rate.to_be_bytes()).collect();
        self.stream.append(rates.as_flattened())
    }

    /// Completes the file with the count of scans and the total. Then writes `total.tif`,
    /// `scans.csv`, `basin.csv`, `basins.csv` and `gauges.csv`, as far as there are results for
    /// them.
    pub fn finish(mut self, field: &RainField, files: &ResultFiles) -> Result<(), Error> {
        let head = self.head(field.total_mm.as_deref());
        self.stream.write_at(0, &head)?;
        // The head holds a whole map, so its memory is freed before the GeoTIFF is made.
        drop(head);
        if let Some(total_mm) = &field.total_mm {
            let raster = Raster {
                grid: &self.grid,
                is_geographic: true,
                values: total_mm,
                description: &describe_total(field),
            };
            files.add("total.tif", &raster.geotiff())?;
        }
        files.add("scans.csv", &scans_table(field))?;
        if let Some(table) = basin_table(field) {
            files.add("basin.csv", &table)?;
        }
        if let Some(table) = basin_parts_table(field) {
            files.add("basins.csv", &table)?;
        }
        if let Some(table) = gauges_table(field) {
            files.add("gauges.csv", &table)?;
        }
        Ok(())
    }

    /// Makes the head: the part of the file that comes before the records. While the total is not
    /// yet known, NaN takes its place. The head thus keeps its length, and can be overwritten at
    /// the end.
    fn head(&self, total_mm: Option<&[f32]>) -> Vec<u8> {
        let mut file = NetCdf::new(&[("Conventions", "CF-1.8"), ("title", "Rain from radar")]);
        let time = file.record_dimension("time");
        let lats: Vec<f64> = self.grid.ys().collect();
        let lons: Vec<f64> = self.grid.xs().collect();
        let north = [("standard_name", "latitude"), ("units", "degrees_north")];
        let east = [("standard_name", "longitude"), ("units", "degrees_east")];
        let lat = file.axis("lat", &lats, &north);
        let lon = file.axis("lon", &lons, &east);
        add_coordinate_system(&mut file);
        if self.has_total {
            let unknown = vec![f32::NAN; self.grid.rows * self.grid.columns];
            add_total(&mut file, &[lat, lon], total_mm.unwrap_or(&unknown));
        }
        // The last two variables have no values yet. Each scan appends its time and then its map.
        file.variable::<f64>("time", &[time], &[]).texts(&[
            ("standard_name", "time"),
            ("units", "seconds since 1970-01-01 00:00:00"),
            ("calendar", "standard"),
        ]);
        file.variable::<f32>("rain_mm_h", &[time, lat, lon], &[])
            .fill(f32::NAN)
            .texts(&[
                ("standard_name", "rainfall_rate"),
                ("units", "mm h-1"),
                ("grid_mapping", "crs"),
                ("cell_methods", "time: point area: mean"),
            ])
            .number("max_gap_seconds", self.max_gap as f64);
        file.finish_classic(self.records)
    }
}

/// Adds the variable `crs`, whose attributes say that the coordinates are those of WGS 84.
fn add_coordinate_system(file: &mut NetCdf) {
    // It has no dimensions and a dummy value, since only its attributes matter.
    file.variable("crs", &[], &[0])
        .texts(&[
            ("grid_mapping_name", "latitude_longitude"),
            ("crs_wkt", WGS_84_WKT),
        ])
        .number("semi_major_axis", 6_378_137.0)
        .number("inverse_flattening", 298.257_223_563);
}

/// Adds the variable `total_mm`, with each cell's depth over all the scans.
fn add_total(file: &mut NetCdf, dimensions: &[DimensionId], total_mm: &[f32]) {
    let long_name = "rain from the first scan to the last, without the gaps";
    file.variable("total_mm", dimensions, total_mm)
        .fill(f32::NAN)
        .texts(&[
            ("standard_name", "thickness_of_rainfall_amount"),
            ("long_name", long_name),
            ("units", "mm"),
            ("grid_mapping", "crs"),
        ]);
}

/// Says what time the total covers.
fn describe_total(field: &RainField) -> String {
    let hours = covered_hours(field);
    let times = &field.timeline.times;
    let first = utc(times[0]);
    let last = utc(times[times.len() - 1]);
    format!("Rain in mm, in the {hours:.2} hours that were seen from {first} to {last}")
}
