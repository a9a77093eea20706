//! The outline of a catchment, from GeoJSON or a shapefile.

use std::io::Cursor;

use geo::{Coord, CoordsIter, Geometry, Intersects, LineString, MultiPolygon, Polygon};
use hyeto_base::places::{Basin, Subbasin};
use hyeto_base::{Error, Source, message};
use hyeto_table::{read_bytes, read_text};
use shapefile::dbase::FieldValue;
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape, ShapeReader};

/// No place on Earth has a coordinate this large, in degrees, metres or feet.
const LARGEST_COORDINATE: f64 = 1e9;
/// The bytes in a shapefile before its first record.
const SHAPEFILE_HEADER_BYTES: usize = 100;
/// The attribute that holds the name of a catchment, in capitals or not.
const NAME_ATTRIBUTE: &str = "name";

/// Reads all the polygons in a `.shp` or GeoJSON file as one outline.
pub fn read_basin(source: &Source) -> Result<Basin, Error> {
    Ok(Basin::of_all(&read_subbasins(source)?))
}

/// Reads each feature of a `.shp` or GeoJSON file that has polygons. There is at least one.
pub fn read_subbasins(source: &Source) -> Result<Vec<Subbasin>, Error> {
    let extension = source.name().extension().unwrap_or_default();
    let mut subbasins = if extension.eq_ignore_ascii_case("shp") {
        read_shapefile(source)?
    } else {
        read_geojson(source)?
    };
    subbasins.retain(|own| own.outline.0.exterior_coords_iter().next().is_some());
    let Basin(outline) = Basin::of_all(&subbasins);
    if outline.coords_iter().next().is_none() {
        return Err(Error::invalid("holds no polygon")
            .with_remedy("Save the basin as a polygon, not as lines or points")
            .in_source(source));
    }
    let is_on_earth =
        |point: Coord| point.x.abs() < LARGEST_COORDINATE && point.y.abs() < LARGEST_COORDINATE;
    if !outline.coords_iter().all(is_on_earth) {
        return Err(Error::invalid("has coordinates that are not on Earth")
            .with_remedy("Export the basin again")
            .in_source(source));
    }
    Ok(subbasins)
}

/// Makes a catchment. A blank name is none.
fn subbasin(name: Option<&str>, polygons: Vec<Polygon>) -> Subbasin {
    let name = name.map(str::trim).filter(|name| !name.is_empty());
    Subbasin {
        name: name.map(str::to_owned),
        outline: Basin(MultiPolygon(polygons)),
    }
}

/// Reads the features of a GeoJSON file.
fn read_geojson(source: &Source) -> Result<Vec<Subbasin>, Error> {
    let refusal = |cause: geojson::Error| {
        Error::invalid(message!("is not GeoJSON: {cause}", cause))
            .with_remedy("Give a GeoJSON file or a .shp file")
            .in_source(source)
    };
    let document: geojson::GeoJson = read_text(source)?.parse().map_err(refusal)?;
    let features = match document {
        geojson::GeoJson::FeatureCollection(collection) => collection.features,
        geojson::GeoJson::Feature(feature) => vec![feature],
        geojson::GeoJson::Geometry(geometry) => vec![geometry.into()],
    };
    let mut subbasins = Vec::new();
    for feature in &features {
        if let Some(geometry) = &feature.geometry {
            let polygons = polygons_in(Geometry::try_from(geometry).map_err(refusal)?);
            subbasins.push(subbasin(name_of_feature(feature).as_deref(), polygons));
        }
    }
    Ok(subbasins)
}

/// Gives the name of a GeoJSON feature, which may be a text or a number.
fn name_of_feature(feature: &geojson::Feature) -> Option<String> {
    let mut properties = feature.properties_iter();
    let (_, value) = properties.find(|(key, _)| key.eq_ignore_ascii_case(NAME_ATTRIBUTE))?;
    match value.as_str() {
        Some(text) => Some(text.to_owned()),
        None => value.is_number().then(|| value.to_string()),
    }
}

/// Reads the name of each shape from the `.dbf` file beside a shapefile. Gives None if there is no
/// such file, or if it cannot be read: the outlines do without names.
fn read_shape_names(source: &Source) -> Option<Vec<Option<String>>> {
    let records = shapefile::dbase::read(source.path()?.with_extension("dbf")).ok()?;
    let name_of = |record: shapefile::dbase::Record| {
        let mut fields = record.into_iter();
        match fields.find(|(key, _)| key.eq_ignore_ascii_case(NAME_ATTRIBUTE))? {
            (_, FieldValue::Character(text)) => text,
            (_, FieldValue::Numeric(number)) => number.map(|number| number.to_string()),
            _ => None,
        }
    };
    Some(records.into_iter().map(name_of).collect())
}

/// Lists the polygons in a geometry, and leaves out its points and lines.
fn polygons_in(geometry: Geometry) -> Vec<Polygon> {
    match geometry {
        Geometry::Polygon(polygon) => vec![polygon],
        Geometry::MultiPolygon(MultiPolygon(polygons)) => polygons,
        Geometry::GeometryCollection(all) => all.into_iter().flat_map(polygons_in).collect(),
        _ => Vec::new(),
    }
}

/// Reads the shapes of a shapefile.
///
/// An editor may leave a shape's old record in the `.shp` file, and write the new one at the end.
/// Only the index in the `.shx` file tells which records are alive, so a file on disk is read by
/// the index beside it. Bytes come without one, and are refused if they show such an edit.
fn read_shapefile(source: &Source) -> Result<Vec<Subbasin>, Error> {
    let shapes = match source.path() {
        Some(path) => ShapeReader::from_path(path).and_then(ShapeReader::read),
        None => {
            let bytes = read_bytes(source)?;
            if !has_records_in_order(&bytes) {
                let cause = "has been edited, and cannot be read without its .shx file";
                return Err(Error::invalid(cause)
                    .with_remedy("Export the basin again, or give the path of the .shp file")
                    .in_source(source));
            }
            ShapeReader::new(Cursor::new(bytes)).and_then(ShapeReader::read)
        }
    };
    let shapes = shapes.map_err(|cause| Error::unreadable(source, cause))?;
    // Names that are more or fewer than the shapes cannot be matched with them.
    let names = read_shape_names(source).filter(|names| names.len() == shapes.len());
    let mut subbasins = Vec::new();
    for (index, shape) in shapes.into_iter().enumerate() {
        let polygons = match shape {
            Shape::Polygon(polygon) => polygons_from_rings(polygon.rings()),
            Shape::PolygonM(polygon) => polygons_from_rings(polygon.rings()),
            Shape::PolygonZ(polygon) => polygons_from_rings(polygon.rings()),
            _ => Vec::new(),
        };
        let name = names.as_ref().and_then(|names| names[index].as_deref());
        subbasins.push(subbasin(name, polygons));
    }
    Ok(subbasins)
}

/// Tells whether the records of a `.shp` file have rising numbers. Each begins with its number and
/// with its length in words of two bytes, both as big-endian integers of four bytes.
fn has_records_in_order(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(SHAPEFILE_HEADER_BYTES..).unwrap_or_default();
    let mut numbers = Vec::new();
    while let Some((number, after_number)) = rest.split_first_chunk()
        && let Some((words, content)) = after_number.split_first_chunk()
        && let Some(next) = content.get((u32::from_be_bytes(*words) as usize).saturating_mul(2)..)
    {
        numbers.push(u32::from_be_bytes(*number));
        rest = next;
    }
    // The comparison is strict, so a number that is repeated fails too.
    numbers.is_sorted_by(|earlier, later| earlier < later)
}

/// Makes polygons of one shape's rings. They come in any order, so each hole goes to the first
/// polygon that holds it. A hole that none holds is a polygon of its own.
fn polygons_from_rings<Point: HasXY>(rings: &[PolygonRing<Point>]) -> Vec<Polygon> {
    let mut polygons = Vec::new();
    let mut holes = Vec::new();
    for ring in rings {
        let points = ring.points().iter();
        let line: LineString = points.map(|point| (point.x(), point.y())).collect();
        match ring {
            PolygonRing::Outer(_) => polygons.push(Polygon::new(line, Vec::new())),
            PolygonRing::Inner(_) => holes.push(line),
        }
    }
    for hole in holes {
        let holds_hole = |polygon: &Polygon| hole.coords().all(|point| polygon.intersects(point));
        match polygons.iter().position(holds_hole) {
            Some(index) => polygons[index].interiors_push(hole),
            None => polygons.push(Polygon::new(hole, Vec::new())),
        }
    }
    polygons
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use geo::Area;
    use hyeto_base::ErrorKind;
    use shapefile::{Point, ShapeWriter};

    use super::*;

    /// Writes a shapefile of one square, with its index, and gives the bytes of the `.shp` file.
    fn write_square(path: &Path, side: f64) -> Vec<u8> {
        let corners = [(0.0, 0.0), (0.0, side), (side, side), (side, 0.0)];
        let ring = PolygonRing::Outer(corners.map(|(x, y)| Point::new(x, y)).to_vec());
        let writer = ShapeWriter::from_path(path).unwrap();
        writer
            .write_shapes(&[shapefile::Polygon::new(ring)])
            .unwrap();
        fs::read(path).unwrap()
    }

    #[test]
    fn a_shapefile_gives_the_same_from_memory() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("basin.shp");
        let bytes = write_square(&path, 2.0);
        let basin = read_basin(&path.into()).unwrap();
        assert_eq!(basin.united().unsigned_area(), 4.0);
        assert_eq!(read_basin(&Source::bytes("basin.shp", bytes)), Ok(basin));
    }

    #[test]
    fn a_shapefile_takes_its_names_from_the_table_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("basin.shp");
        write_square(&path, 2.0);
        let mut record = shapefile::dbase::Record::default();
        record.insert(
            "NAME".to_owned(),
            FieldValue::Character(Some("Upper".to_owned())),
        );
        let table = shapefile::dbase::TableWriterBuilder::new()
            .add_character_field("NAME".try_into().unwrap(), 20)
            .build_with_file_dest(path.with_extension("dbf"));
        table.unwrap().write_records([&record]).unwrap();
        let subbasins = read_subbasins(&path.into()).unwrap();
        assert_eq!(subbasins[0].name.as_deref(), Some("Upper"));
    }

    #[test]
    fn a_record_that_an_editor_left_behind_is_never_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("basin.shp");
        let mut edited = write_square(&path, 3.0);
        let new_offset_words = edited.len() as u32 / 2;
        edited.extend(&write_square(&path, 2.0)[SHAPEFILE_HEADER_BYTES..]);
        let file_length_words = edited.len() as u32 / 2;
        edited[24..28].copy_from_slice(&file_length_words.to_be_bytes());
        fs::write(&path, &edited).unwrap();
        let mut index = fs::read(path.with_extension("shx")).unwrap();
        index[100..104].copy_from_slice(&new_offset_words.to_be_bytes());
        fs::write(path.with_extension("shx"), index).unwrap();

        let basin = read_basin(&path.into()).unwrap();
        assert_eq!(basin.united().unsigned_area(), 4.0);
        let error = read_basin(&Source::bytes("basin.shp", edited)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
    }
}
