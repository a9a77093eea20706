//! Projections, outlines and GeoTIFFs. The projected coordinates are those that PROJ gives.

use std::io::Cursor;

use geo::{Coord, CoordsIter, MultiPolygon, Rect};
use hyeto_base::places::{Basin, Subbasin};
use hyeto_base::{Notices, Source};
use hyeto_gis::{HeightMap, Projection, outlines_in_degrees};
use hyeto_sweep::{Bearing, Site};
use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

/// A place, in degrees and in the coordinates of an EPSG code.
struct Known {
    code: u16,
    degrees: [f64; 2],
    projected: [f64; 2],
}

const UTM: Known = Known {
    code: 25832,
    degrees: [7.2, 50.7],
    projected: [372_886.1, 5_618_010.0],
};
const BRITISH: Known = Known {
    code: 27700,
    degrees: [-1.5, 52.5],
    projected: [434_039.5, 289_239.3],
};
const SWISS: Known = Known {
    code: 2056,
    degrees: [8.8, 46.0],
    projected: [2_705_464.7, 1_095_185.9],
};
const DUTCH: Known = Known {
    code: 28992,
    degrees: [5.0, 52.0],
    projected: [128_410.1, 445_806.5],
};
const IN_FEET: Known = Known {
    code: 2263,
    degrees: [-74.0, 40.7],
    projected: [984_250.0, 194_305.3],
};

fn distance(one: Coord, other: [f64; 2]) -> f64 {
    (one.x - other[0]).hypot(one.y - other[1])
}

#[test]
fn national_grids_agree_with_proj() {
    for known in [UTM, BRITISH, SWISS, DUTCH, IN_FEET] {
        let projection = Projection::of_epsg(known.code).unwrap();
        let projected = projection.project(known.degrees.into()).unwrap();
        assert!(
            distance(projected, known.projected) < 5.0,
            "{}: {projected:?}",
            known.code
        );
        assert!(distance(projection.unproject(projected).unwrap(), known.degrees) < 1e-6);
    }
    assert!(Projection::of_epsg(1).is_err());
    assert!(Projection::of_wkt("PROJCS[").is_err());
}

/// Converts a small outline with a corner at a known place, and gives that corner's error.
fn error_deg(known: &Known, source: &Source, notices: &mut Notices) -> f64 {
    let corner = Coord::from(known.projected);
    let square = Rect::new(
        corner,
        corner
            + Coord {
                x: 5000.0,
                y: 5000.0,
            },
    );
    let outline = Basin(MultiPolygon(vec![square.into()]));
    let subbasins = vec![Subbasin {
        name: None,
        outline,
    }];
    let basin = Basin::of_all(&outlines_in_degrees(subbasins, source, notices).unwrap());
    basin
        .0
        .coords_iter()
        .map(|point| distance(point, known.degrees))
        .fold(f64::INFINITY, f64::min)
}

#[test]
fn a_shapefile_is_placed_by_its_prj_file() {
    let folder = tempfile::tempdir().unwrap();
    let source = Source::from(folder.path().join("basin.shp"));
    let cases = [
        (IN_FEET, include_str!("prj/2263.prj"), true),
        (BRITISH, include_str!("prj/27700.prj"), false),
        (SWISS, include_str!("prj/2056.prj"), false),
        (DUTCH, include_str!("prj/28992.prj"), false),
    ];
    for (known, text, has_known_datum) in cases {
        std::fs::write(folder.path().join("basin.prj"), text).unwrap();
        let mut notices = Notices::default();
        let error = error_deg(&known, &source, &mut notices);
        assert!(
            error < if has_known_datum { 1e-5 } else { 3e-3 },
            "{}: {error}",
            known.code
        );
        assert_eq!(notices.iter().count(), usize::from(!has_known_datum));
    }
}

#[test]
fn geojson_is_placed_by_its_crs() {
    let text =
        r#"{"crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}}"#;
    let source = Source::bytes("basin.geojson", text.as_bytes());
    assert!(error_deg(&UTM, &source, &mut Notices::default()) < 1e-5);
}

/// Makes a GeoTIFF of 40 by 40 cells, in strips, whose height is 10 m a column and 1 m a row. Its
/// southern quarter has no data. The tie point is that of the cell in column 20 and row 20.
fn slope(tie: [f64; 2], cell: f64, keys: &[u16], compression: Compression) -> Source {
    let mut bytes = Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut encoder = encoder
        .with_compression(compression)
        .with_predictor(Predictor::Horizontal);
    let mut image = encoder.new_image::<colortype::GrayI16>(40, 40).unwrap();
    image.rows_per_strip(7).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..])
        .unwrap();
    tags.write_tag(
        Tag::ModelTiepointTag,
        &[20.0, 20.0, 0.0, tie[0], tie[1], 0.0][..],
    )
    .unwrap();
    tags.write_tag(
        Tag::GeoKeyDirectoryTag,
        &[&[1, 1, 0, keys.len() as u16 / 4], keys].concat()[..],
    )
    .unwrap();
    tags.write_tag(Tag::GdalNodata, "7777").unwrap();
    let height = |cell: i16| {
        if cell / 40 >= 30 {
            7777
        } else {
            10 * (cell % 40) + cell / 40
        }
    };
    image
        .write_data(&Vec::from_iter((0..1600).map(height)))
        .unwrap();
    Source::bytes("heights.tif", bytes.into_inner())
}

/// Reads the height at a distance south of the place that `UTM` gives.
fn height_m(source: &Source, ground_km: f64) -> Option<f32> {
    let site = Site {
        lon: 7.2,
        lat: 50.7,
        ..Site::default()
    };
    let places = [Bearing {
        azimuth_deg: 180.0,
        ground_km,
    }];
    HeightMap::open(source)
        .unwrap()
        .heights_around(&site, &places)
        .unwrap()[0]
}

#[test]
fn heights_are_read_in_degrees_or_projected_and_from_corners_or_centres() {
    let deflate = Compression::Deflate(Default::default());
    let cases = [
        (slope(UTM.degrees, 0.01, &[], Compression::Lzw), 214.5),
        (slope(UTM.degrees, 0.01, &[1025, 0, 1, 2], deflate), 220.0),
        (
            slope(UTM.projected, 1000.0, &[3072, 0, 1, 25832], deflate),
            214.5,
        ),
        (
            slope(UTM.degrees, 0.01, &[4099, 0, 1, 9002], deflate),
            65.38,
        ),
    ];
    for (source, expected_m) in cases {
        assert!((height_m(&source, 0.0).unwrap() - expected_m).abs() < 0.05);
        assert!(height_m(&source, 15.0).unwrap().is_nan());
        assert_eq!(height_m(&source, 40.0), None);
    }
}

#[test]
fn a_file_that_cannot_be_placed_or_read_is_refused() {
    let unnamed = slope(UTM.projected, 1000.0, &[], Compression::Lzw);
    let without_code = slope(UTM.projected, 1000.0, &[1024, 0, 1, 1], Compression::Lzw);
    let without_size = slope(UTM.degrees, 0.0, &[], Compression::Lzw);
    let text = Source::bytes("heights.asc", &b"ncols 40"[..]);
    for source in [unnamed, without_code, without_size, text] {
        assert!(HeightMap::open(&source).is_err_and(|error| error.remedy().is_some()));
    }
}
