//! The heights of the ground, from a GeoTIFF.
//!
//! A TIFF is stored in chunks, which are tiles or strips. Only those that are needed are read, one
//! at a time, so the file may be of any size.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::ops::RangeInclusive;

use geo::{Coord, Destination, Geodesic, Point};
use hyeto_base::{Error, Source, message};
use hyeto_sweep::{Bearing, Site};
use hyeto_table::{is_packed, read_bytes};
use rayon::prelude::*;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use crate::georeference::Georeference;

/// The heights that the ground can have, in metres. Any other value is a code for no data.
const HEIGHTS_M: RangeInclusive<f32> = -450.0..=8900.0;

/// Bytes that can be read in any order.
trait Stored: Read + Seek {}
impl<T: Read + Seek> Stored for T {}

/// An open GeoTIFF of heights.
pub struct HeightMap {
    /// Reads its chunks.
    decoder: Decoder<Box<dyn Stored>>,
    /// Where it lies.
    georeference: Georeference,
    /// Its number of columns.
    columns: u32,
    /// Its number of rows.
    rows: u32,
    /// Its code for no data, or NaN if it has none.
    no_data: f32,
}

/// One cell's part in the height at one place.
struct Share {
    /// The index of the place.
    place: u32,
    /// The cell's column within its chunk.
    column: u32,
    /// The cell's row within its chunk.
    row: u32,
    /// The cell's weight.
    weight: f32,
}

impl HeightMap {
    /// Opens a GeoTIFF with one band. Errors do not name the source.
    pub fn open(source: &Source) -> Result<Self, Error> {
        let stored: Box<dyn Stored> = match source.path() {
            Some(path) if !is_packed(source)? => {
                let file = File::open(path).map_err(|cause| Error::unopened(path, cause))?;
                Box::new(BufReader::new(file))
            }
            _ => Box::new(Cursor::new(read_bytes(source)?)),
        };
        let mut decoder = Decoder::new(stored).map_err(refusal)?;
        if !matches!(decoder.colortype().map_err(refusal)?, ColorType::Gray(8..)) {
            return Err(Error::invalid("is a picture or has several bands")
                .with_remedy("Give a GeoTIFF with one band, of heights in metres"));
        }
        let (columns, rows) = decoder.dimensions().map_err(refusal)?;
        let size = Coord {
            x: f64::from(columns),
            y: f64::from(rows),
        };
        let no_data = decoder
            .get_tag_ascii_string(Tag::GdalNodata)
            .unwrap_or_default();
        Ok(Self {
            georeference: Georeference::of(&mut decoder, size)?,
            decoder,
            columns,
            rows,
            no_data: no_data.trim().parse().unwrap_or(f32::NAN),
        })
    }

    /// Gives the distance from one cell to the next, northwards from a site. It is 0 if the site is
    /// outside the map's projection.
    pub fn cell_km(&self, site: &Site) -> f64 {
        let cell_at = |ground_km| {
            let bearing = Bearing {
                azimuth_deg: 0.0,
                ground_km,
            };
            self.georeference.cell_at(place_at(site, bearing))
        };
        match (cell_at(0.0), cell_at(1.0)) {
            (Some(here), Some(north)) => (north.x - here.x).hypot(north.y - here.y).recip(),
            _ => 0.0,
        }
    }

    /// Gives the height in metres at places around a site, between the four nearest cells. It is
    /// NaN where those have no data, and None beyond the map's borders.
    pub fn heights_around(
        &mut self,
        site: &Site,
        places: &[Bearing],
    ) -> Result<Vec<Option<f32>>, Error> {
        let georeference = &self.georeference;
        let across = -0.5..=f64::from(self.columns) - 0.5;
        let down = -0.5..=f64::from(self.rows) - 0.5;
        let position_of = |&bearing: &Bearing| {
            let position = georeference.cell_at(place_at(site, bearing))?;
            (across.contains(&position.x) && down.contains(&position.y)).then_some(position)
        };
        let positions: Vec<Option<Coord>> = places.par_iter().map(position_of).collect();
        let mut sums = vec![0.0; places.len()];
        let mut weights = vec![0.0; places.len()];
        for (chunk, shares) in self.shares_by_chunk(&positions) {
            let values = self.read_chunk(chunk)?;
            let (width, _) = self.decoder.chunk_data_dimensions(chunk);
            for share in shares {
                let index = share.row as usize * width as usize + share.column as usize;
                let value = values.get(index).copied().unwrap_or(f32::NAN);
                let height_m = value * self.georeference.metres_per_unit;
                if value != self.no_data && HEIGHTS_M.contains(&height_m) {
                    sums[share.place as usize] += share.weight * height_m;
                    weights[share.place as usize] += share.weight;
                }
            }
        }
        let height_at = |place: usize| positions[place].map(|_| sums[place] / weights[place]);
        Ok((0..places.len()).map(height_at).collect())
    }

    /// Lists the four cells around each position, under the chunks that hold them.
    fn shares_by_chunk(&self, positions: &[Option<Coord>]) -> BTreeMap<u32, Vec<Share>> {
        let (chunk_width, chunk_height) = self.decoder.chunk_dimensions();
        let chunks_across = self.columns.div_ceil(chunk_width);
        let mut chunks: BTreeMap<u32, Vec<Share>> = BTreeMap::new();
        for (place, position) in positions.iter().enumerate() {
            let Some(position) = position else { continue };
            for y in [position.y.floor(), position.y.floor() + 1.0] {
                for x in [position.x.floor(), position.x.floor() + 1.0] {
                    let column = (x as u32).min(self.columns - 1);
                    let row = (y as u32).min(self.rows - 1);
                    let weight = (1.0 - (position.x - x).abs()) * (1.0 - (position.y - y).abs());
                    let chunk = row / chunk_height * chunks_across + column / chunk_width;
                    chunks.entry(chunk).or_default().push(Share {
                        place: place as u32,
                        column: column % chunk_width,
                        row: row % chunk_height,
                        weight: weight as f32,
                    });
                }
            }
        }
        chunks
    }

    /// Reads the values of one chunk, row after row.
    fn read_chunk(&mut self, chunk: u32) -> Result<Vec<f32>, Error> {
        /// Converts each value to a float.
        fn floats<T>(values: Vec<T>, convert: fn(T) -> f32) -> Vec<f32> {
            values.into_iter().map(convert).collect()
        }
        Ok(match self.decoder.read_chunk(chunk).map_err(refusal)? {
            DecodingResult::U8(values) => floats(values, f32::from),
            DecodingResult::I8(values) => floats(values, f32::from),
            DecodingResult::U16(values) => floats(values, f32::from),
            DecodingResult::I16(values) => floats(values, f32::from),
            DecodingResult::F16(values) => floats(values, f32::from),
            DecodingResult::U32(values) => floats(values, |value| value as f32),
            DecodingResult::I32(values) => floats(values, |value| value as f32),
            DecodingResult::U64(values) => floats(values, |value| value as f32),
            DecodingResult::I64(values) => floats(values, |value| value as f32),
            DecodingResult::F64(values) => floats(values, |value| value as f32),
            DecodingResult::F32(values) => values,
        })
    }
}

/// Gives the longitude and latitude of a place, from its bearing.
fn place_at(site: &Site, bearing: Bearing) -> Coord {
    let origin = Point::new(site.lon, site.lat);
    Geodesic
        .destination(origin, bearing.azimuth_deg, 1000.0 * bearing.ground_km)
        .0
}

/// Puts a failure of the TIFF library into words, with its remedy.
fn refusal(cause: TiffError) -> Error {
    let remedy =
        "Export the heights as a tiled GeoTIFF, compressed with DEFLATE or LZW or not at all";
    match cause {
        TiffError::LimitsExceeded => Error::too_large("has a tile or strip of over 128 MB"),
        _ => Error::invalid(message!("cannot be read as a GeoTIFF: {cause}", cause)),
    }
    .with_remedy(remedy)
}
