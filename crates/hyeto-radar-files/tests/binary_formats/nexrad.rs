//! NEXRAD Level II, with the radials of before 2008.

use hyeto_base::Source;
use hyeto_radar::Quantity;
use hyeto_radar_files::RadarFile;

use crate::{NO_DATA, NO_ECHO, NOON, angle_code, assert_values, bzip2, put, read};

/// The elevation of each sweep. The second is the half of a split cut that measures velocity.
const ELEVATIONS_DEG: [f64; 3] = [0.5, 0.5, 1.5];
const FOR_VELOCITY: usize = 1;
const FRAME: usize = 2432;

/// Makes a message of one frame, whose body has these numbers of two bytes at these places.
fn frame(message_type: u8, numbers: &[(usize, u16)]) -> Vec<u8> {
    let mut bytes = vec![0; FRAME];
    put(&mut bytes, 12, &[4, 184, 0, message_type]);
    put(&mut bytes, 24, &[0, 1, 0, 1]);
    for (place, number) in numbers {
        put(&mut bytes, 28 + place, &number.to_be_bytes());
    }
    bytes
}

/// Makes the message with the coverage pattern.
fn plan() -> Vec<u8> {
    let mut numbers = vec![(6, 3)];
    for (sweep, elevation_deg) in ELEVATIONS_DEG.into_iter().enumerate() {
        let waveform = if sweep == FOR_VELOCITY { 2 } else { 1 };
        numbers.push((22 + 46 * sweep, angle_code(elevation_deg)));
        numbers.push((24 + 46 * sweep, waveform));
    }
    frame(5, &numbers)
}

/// Makes a radial of three gates, of which the last has 10 dBZ more in each sweep. The antenna is
/// still too high in the first ray.
fn radial(sweep: usize, ray: u16) -> Vec<u8> {
    let settling_deg = if ray == 0 { 0.4 } else { 0.0 };
    let pointer = if sweep == FOR_VELOCITY { 38 } else { 36 };
    let numbers = [
        (4, 18_263),
        (8, angle_code(ray.into())),
        (10, ray + 1),
        (12, if ray == 359 { 2 } else { 1 }),
        (14, angle_code(ELEVATIONS_DEG[sweep] + settling_deg)),
        (16, sweep as u16 + 1),
        (22, 1000),
        (24, 250),
        (26, 3),
        (28, 3),
        (pointer, 100),
    ];
    let mut bytes = frame(1, &numbers);
    put(&mut bytes, 28, &43_200_000_u32.to_be_bytes());
    put(&mut bytes, 128, &[0, 1, 106 + 20 * sweep as u8]);
    bytes
}

fn radials() -> Vec<u8> {
    let of_sweep = |sweep| (0..360).flat_map(move |ray| radial(sweep, ray));
    (0..3).flat_map(of_sweep).collect()
}

/// Makes a file, whose header ends with these four bytes.
fn file(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [&b"ARCHIVE2.001"[..], &[0; 8], name, body].concat()
}

/// Compresses the plan, and then this many radials at a time, into records.
fn records(radials_in_each: usize) -> Vec<Vec<u8>> {
    let record = |plain: &[u8]| {
        let packed = bzip2(plain);
        [&(packed.len() as u32).to_be_bytes(), &packed[..]].concat()
    };
    let mut records = vec![record(&plan())];
    records.extend(radials().chunks(radials_in_each * FRAME).map(record));
    records
}

fn listed_indices(bytes: &[u8]) -> Vec<usize> {
    let file = RadarFile::open(&Source::bytes("a", bytes)).unwrap();
    let listed = file.elevations().unwrap();
    listed.iter().map(|sweep| sweep.index).collect()
}

#[test]
fn a_file_without_a_plan_is_read_plain_or_packed() {
    let plain = file(b"KTLX", &radials());
    for bytes in [bzip2(&plain), plain] {
        assert_eq!(listed_indices(&bytes), [0, 2]);
        let sweep = read("a", &bytes, 2).unwrap();
        assert_values(&sweep, Quantity::Zh, &[NO_ECHO, NO_DATA, 40.0]);
        assert_eq!(sweep.header.seconds, NOON);
        assert_eq!((sweep.header.rays, sweep.header.gate_km), (360, 1.0));
        assert!((sweep.header.elevation_deg - 1.5).abs() < 0.01);
    }
}

#[test]
fn the_place_comes_from_the_name_in_the_header_or_else_in_the_files_name() {
    let body = radials();
    let latitude = |file_name, name| {
        read(file_name, &file(name, &body), 0)
            .unwrap()
            .header
            .site
            .lat
    };
    assert!((latitude("KLIX20050828", b"KTLX") - 35.333).abs() < 0.001);
    assert!((latitude("6500KLIX20050828", &[0; 4]) - 30.337).abs() < 0.001);
    assert!(latitude("KLIX/storm", &[0; 4]).is_nan());
    assert!(latitude("KLIX20050828", b"KZZZ").is_nan());
}

#[test]
fn a_higher_sweep_is_read_without_the_records_before_it() {
    let mut records = records(120);
    for record in &mut records[1..7] {
        record[20] ^= 255;
    }
    let bytes = file(b"KTLX", &records.concat());
    assert_eq!(listed_indices(&bytes), [0, 2]);
    assert!(read("a", &bytes, 0).is_err());
    assert_eq!(read("a", &bytes, 2).unwrap().header.rays, 360);
}

#[test]
fn records_of_another_size_are_searched_from_the_start() {
    for radials_in_each in [100, 150, 1080] {
        let bytes = file(b"KTLX", &records(radials_in_each).concat());
        let sweep = read("a", &bytes, 2).unwrap();
        assert_eq!(sweep.header.rays, 360);
        assert_values(&sweep, Quantity::Zh, &[NO_ECHO, NO_DATA, 40.0]);
    }
}

#[test]
fn a_file_that_is_cut_off_keeps_its_whole_sweeps() {
    for body in [radials(), records(120).concat()] {
        let bytes = file(b"KTLX", &body[..body.len() / 2]);
        assert_eq!(read("a", &bytes, 0).unwrap().header.rays, 360);
        assert!(read("a", &bytes, 1).is_err());
        assert!(read("a", &bytes, 2).is_err());
    }
}

#[test]
fn the_checksum_at_the_end_of_a_gzipped_file_is_tested_for_its_first_sweep() {
    use std::io::Write;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(&file(b"KTLX", &radials())).unwrap();
    let mut packed = packer.finish().unwrap();
    assert!(read("a", &packed, 0).is_ok());
    assert!(read("a", &packed[..packed.len() - 10 * FRAME], 0).is_ok());
    let first_gates = packed.windows(3).position(|codes| codes == [0, 1, 106]);
    packed[first_gates.unwrap() + 2] = 206;
    assert!(read("a", &packed, 0).is_err());
}

#[test]
fn a_place_from_the_list_of_radars_is_noted() {
    let source = Source::bytes("a", file(b"KTLX", &radials()));
    let mut notices = hyeto_base::Notices::default();
    let input = Default::default();
    hyeto_radar_files::find_scans(&[source], &input, &Default::default(), &(), &mut notices)
        .unwrap();
    assert!(format!("{notices:?}").contains("NOAA's list"));
}
