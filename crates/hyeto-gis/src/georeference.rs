//! Where the cells of a GeoTIFF lie on the Earth, by the tags and keys of the OGC GeoTIFF standard.

use std::io::{Read, Seek};

use geo::{AffineTransform, Coord};
use hyeto_base::Error;
use tiff::decoder::Decoder;
use tiff::tags::Tag;

use crate::projection::{Projection, unknown};

/// The key that tells projected coordinates from degrees.
const MODEL_TYPE_KEY: u16 = 1024;
/// Its value for projected coordinates.
const PROJECTED: u16 = 1;
/// The key that tells whether a cell's coordinates are those of its corner or its centre.
const RASTER_TYPE_KEY: u16 = 1025;
/// Its value for the centre.
const PIXEL_IS_POINT: u16 = 2;
/// The key for the EPSG code of a projection.
const PROJECTION_KEY: u16 = 3072;
/// The value of a key whose system has no code.
const USER_DEFINED: u16 = 32767;
/// The key for the unit of the heights.
const VERTICAL_UNIT_KEY: u16 = 4099;
/// Its values for the foot and the US survey foot.
const FEET: [u16; 2] = [9002, 9003];
/// The length of a foot in metres.
const FOOT_M: f32 = 0.3048;
/// What ArcGIS and GDAL put before the well-known text of a projection that has no code.
const WKT_LABEL: &str = "ESRI PE String = ";

/// Where a raster lies, and the unit of its heights.
pub(crate) struct Georeference {
    /// From the raster's coordinates to its columns and rows, with whole numbers at cells' centres.
    to_cells: AffineTransform,
    /// The projection. None if the coordinates are degrees.
    projection: Option<Projection>,
    /// The longitude of the raster's middle, if the coordinates are degrees.
    middle_lon: f64,
    /// The metres in one unit of the heights.
    pub metres_per_unit: f32,
}

impl Georeference {
    /// Reads the tags of a TIFF with this many columns and rows.
    pub fn of(decoder: &mut Decoder<impl Read + Seek>, size: Coord) -> Result<Self, Error> {
        let keys = decoder
            .get_tag_u16_vec(Tag::GeoKeyDirectoryTag)
            .unwrap_or_default();
        let mut to_map = cells_to_map(decoder).ok_or_else(unplaced)?;
        if value_of(&keys, RASTER_TYPE_KEY) != Some(PIXEL_IS_POINT) {
            to_map = AffineTransform::translate(0.5, 0.5).compose(&to_map);
        }
        let projection = match value_of(&keys, PROJECTION_KEY) {
            Some(code) if code != USER_DEFINED && code != 0 => Some(Projection::of_epsg(code)?),
            _ => described_projection(decoder, &keys)?,
        };
        let projection = projection.filter(|projection| !projection.is_geographic());
        let corners = [Coord::zero(), size].map(|corner| to_map.apply(corner));
        let is_in_degrees = corners
            .iter()
            .all(|at| at.x.abs() <= 361.0 && at.y.abs() <= 91.0);
        if projection.is_none() && !is_in_degrees {
            return Err(
                Error::invalid("is not in degrees, and does not name its projection")
                    .with_remedy("Export it in WGS 84 (EPSG:4326), or with its EPSG code"),
            );
        }
        let is_in_feet =
            value_of(&keys, VERTICAL_UNIT_KEY).is_some_and(|unit| FEET.contains(&unit));
        Ok(Self {
            to_cells: to_map.inverse().ok_or_else(unplaced)?,
            projection,
            middle_lon: corners[0].x.midpoint(corners[1].x),
            metres_per_unit: if is_in_feet { FOOT_M } else { 1.0 },
        })
    }

    /// Gives the column and row, with their fractions, of a longitude and latitude.
    pub fn cell_at(&self, degrees: Coord) -> Option<Coord> {
        let on_map = match &self.projection {
            Some(projection) => projection.project(degrees)?,
            None => Coord {
                x: degrees.x + 360.0 * ((self.middle_lon - degrees.x) / 360.0).round(),
                y: degrees.y,
            },
        };
        Some(self.to_cells.apply(on_map))
    }
}

/// Finds a key's value. The directory has rows of four numbers: a heading, and then for each key its
/// number, the tag that holds its value (0 for none), a count, and the value.
fn value_of(keys: &[u16], key: u16) -> Option<u16> {
    let mut rows = keys.chunks_exact(4).skip(1);
    rows.find(|row| row[0] == key && row[1] == 0)
        .map(|row| row[3])
}

/// Reads the transform from columns and rows to the map: a matrix, or a tie point and a scale.
fn cells_to_map(decoder: &mut Decoder<impl Read + Seek>) -> Option<AffineTransform> {
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    if let [a, b, _, x, d, e, _, y, ..] = numbers(Tag::ModelTransformationTag)[..] {
        return Some(AffineTransform::new(a, b, x, d, e, y));
    }
    let [width, height, ..] = numbers(Tag::ModelPixelScaleTag)[..] else {
        return None;
    };
    let [column, row, _, x, y, ..] = numbers(Tag::ModelTiepointTag)[..] else {
        return None;
    };
    Some(AffineTransform::new(
        width,
        0.0,
        x - column * width,
        0.0,
        -height,
        y + row * height,
    ))
}

/// Reads a projection that has no code from the file's text. None if the file has no projection.
fn described_projection(
    decoder: &mut Decoder<impl Read + Seek>,
    keys: &[u16],
) -> Result<Option<Projection>, Error> {
    let text = decoder
        .get_tag_ascii_string(Tag::GeoAsciiParamsTag)
        .unwrap_or_default();
    match text
        .split('|')
        .find_map(|part| part.strip_prefix(WKT_LABEL))
    {
        Some(wkt) => Projection::of_wkt(wkt).map(Some),
        None if value_of(keys, MODEL_TYPE_KEY) == Some(PROJECTED) => {
            Err(unknown("it has no EPSG code"))
        }
        None => Ok(None),
    }
}

/// Makes the error for a TIFF that is not placed on the Earth.
fn unplaced() -> Error {
    Error::invalid("does not say where it lies").with_remedy("Export it as a GeoTIFF")
}
