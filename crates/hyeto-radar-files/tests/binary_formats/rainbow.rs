//! Rainbow 5.

use std::io::Write;

use flate2::write::ZlibEncoder;
use hyeto_base::{Notices, Source};
use hyeto_radar::{Band, Quantity};
use hyeto_radar_files::find_scans;

use crate::{NO_ECHO, NOON, angle_code, assert_values, read};

/// Describes two sweeps of 360 rays and 3 gates. The second takes its settings from elsewhere.
fn description(moment: &str, bits: usize) -> String {
    let data = format!(
        r#"<rayinfo refid="startangle" blobid="0" rays="360" depth="16"/>
        <rawdata blobid="1" rays="360" bins="3" type="{moment}" min="-31.5" max="95.5" depth="{bits}"/>"#
    );
    format!(
        r#"<volume version="5.40.1" type="vol"><scan>
        <pargroup><rangestep>1</rangestep><start_range>2</start_range><anglestep>1</anglestep>
            <antdirection>0</antdirection></pargroup>
        <slice><posangle>0.5</posangle><rangestep>0.25</rangestep>
            <slicedata date="2020-01-01" time="12:00:00">{data}</slicedata></slice>
        <slice><posangle>1.5</posangle><antdirection>1</antdirection>
            <slicedata date="2020-01-01" time="12:00:20">{data}</slicedata></slice>
        </scan>
        <radarinfo lat="50" lon="7" alt="100"><wavelen>0.032</wavelen></radarinfo></volume>"#
    )
}

/// Makes a file in which every ray has these bytes.
fn file(description: &str, ray: &[u8]) -> Vec<u8> {
    let starts = (0..360).flat_map(|degrees| angle_code(degrees.into()).to_be_bytes());
    let mut bytes = format!("{description}\n<!-- END XML -->\n").into_bytes();
    for (id, plain) in [starts.collect(), ray.repeat(360)].iter().enumerate() {
        let length = (plain.len() as u32).to_be_bytes().to_vec();
        let mut packer = ZlibEncoder::new(length, Default::default());
        packer.write_all(plain).unwrap();
        let packed = packer.finish().unwrap();
        let size = packed.len();
        bytes
            .extend(format!("<BLOB blobid=\"{id}\" size=\"{size}\" compression=\"qt\">\n").bytes());
        bytes.extend(packed);
        bytes.extend(b"\n</BLOB>\n");
    }
    bytes
}

#[test]
fn codes_of_8_and_16_bits_span_the_stated_range() {
    for (bits, ray) in [(8, &[0, 1, 255][..]), (16, &[0, 0, 0, 1, 255, 255])] {
        let sweep = read("a.vol", &file(&description("dBZ", bits), ray), 0).unwrap();
        assert_values(&sweep, Quantity::Zh, &[NO_ECHO, -31.5, 95.5]);
        assert_eq!(sweep.rays[0].azimuth_deg, 0.5);
        assert_eq!(sweep.header.band, Some(Band::X));
    }
}

#[test]
fn a_slice_takes_settings_from_the_first_and_then_from_the_scan() {
    let sweep = read("a.vol", &file(&description("dBZ", 8), &[1, 2, 3]), 1).unwrap();
    assert_eq!(sweep.header.elevation_deg, 1.5);
    assert_eq!(sweep.header.seconds, NOON + 20);
    assert_eq!(sweep.header.gate_km, 0.25);
    assert_eq!(sweep.header.first_gate_km, 2.125);
    assert_eq!(sweep.rays[0].azimuth_deg, 359.5);
}

#[test]
fn the_files_of_each_moment_are_joined_with_the_unfiltered_reflectivity() {
    let source = |(moment, code)| Source::bytes(moment, file(&description(moment, 8), &[code; 3]));
    let moments = [("dBuZ", 164), ("V", 9), ("dBZ", 144), ("uPhiDP", 84)];
    let mut notices = Notices::default();
    let input = Default::default();
    let scans = find_scans(
        &moments.map(source),
        &input,
        &Default::default(),
        &(),
        &mut notices,
    );
    let sweep = scans.unwrap()[0].read().unwrap();
    assert_values(&sweep, Quantity::Zh, &[40.0]);
    assert_values(&sweep, Quantity::UnfilteredZh, &[50.0]);
    assert_values(&sweep, Quantity::PhiDp, &[10.0]);
    assert_eq!(notices.iter().count(), 0);
}

#[test]
fn a_vertical_section_and_an_array_of_the_wrong_size_give_no_rain() {
    let volume = description("dBZ", 8);
    let section = file(&volume.replace("\"vol\"", "\"ele\""), &[1, 2, 3]);
    assert!(!read("a.ele", &section, 0).unwrap().header.is_ppi());
    assert!(read("a.vol", &file(&volume, &[1, 2]), 0).is_err());
    assert!(read("a.vol", &file(&volume, &[1, 2, 3, 4]), 0).is_err());
}
