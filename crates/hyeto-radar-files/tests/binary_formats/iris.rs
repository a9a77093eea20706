//! IRIS RAW.

use hyeto_base::ErrorKind;
use hyeto_radar::{Band, Quantity};

use crate::{NO_DATA, NO_ECHO, NOON, angle_code, assert_values, bzip2, put, read};

const RECORD: usize = 6144;
/// Where the sweep's time has its flags.
const TIME_FLAGS: usize = 2 * RECORD + 28;

/// Makes a file of one sweep at -0.5 degrees, whose rays have 5 gates and measured the first 4.
/// Each data type is given by its number and the bytes of those gates. The second ray of the 360
/// is missing.
fn file(data_types: &[(u8, &[u8])]) -> Vec<u8> {
    let mut bytes = headers(data_types.iter().map(|(number, _)| 1 << number).sum());
    let mut body = Vec::new();
    for _ in data_types {
        // The time is 43,200 seconds into the day, in UTC.
        let mut header = [0; 38];
        header[0] = 24;
        header[6..12].copy_from_slice(&[43_200, 0, 1 << 11, 2020, 1, 1]);
        header[15..18].copy_from_slice(&[360, 359, angle_code(-0.5)]);
        body.extend(in_bytes(&header));
    }
    for ray in 0..360 {
        for (_, codes) in data_types {
            if ray != 1 {
                body.extend(packed_ray(ray, codes));
            }
            body.extend(in_bytes(&[1]));
        }
    }
    for part in body.chunks(RECORD - 12) {
        bytes.extend(in_bytes(&[0, 1, 0, 0, 0, 0]));
        bytes.extend(part);
    }
    bytes
}

/// Makes the first two records, for a radar of 5 cm at 45 N, 90 W, whose clock is 5 hours behind.
fn headers(mask_of_types: u32) -> Vec<u8> {
    let mut bytes = vec![0; 2 * RECORD];
    bytes[0] = 27;
    bytes[24] = 15;
    for (place, number) in [
        (178, 300),
        (180, 1 << 29),
        (184, -(1 << 30)),
        (200, 14_300),
        (628, mask_of_types.cast_signed()),
        (1264, 25_000),
        (1274, 5),
        (1280, 50_000),
        (1424, 4),
        (1744, 500),
    ] {
        put(&mut bytes, RECORD + place, &i32::to_le_bytes(number));
    }
    bytes
}

/// Packs a ray's header and codes. Two words of zero at their start become a run of zeros.
fn packed_ray(ray: u16, codes: &[u8]) -> Vec<u8> {
    let edge = |turn: f64| angle_code(f64::from(ray) + turn);
    let elevation = angle_code(-0.5);
    let header = [0x8006, edge(-0.5), elevation, edge(0.5), elevation, 4, ray];
    let mut bytes = in_bytes(&header);
    let plain = match codes.strip_prefix(&[0; 4]) {
        Some(rest) => {
            bytes.extend(in_bytes(&[2]));
            rest
        }
        None => codes,
    };
    bytes.extend(in_bytes(&[0x8000 + plain.len() as u16 / 2]));
    bytes.extend(plain);
    bytes
}

fn in_bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn reflectivity_file() -> Vec<u8> {
    file(&[(2, &[0, 64, 144, 255])])
}

#[test]
fn codes_of_one_byte_are_decoded_after_an_extended_header() {
    let bytes = file(&[
        (0, &[7; 20]),
        (1, &[164, 64, 144, 1]),
        (2, &[0, 64, 144, 255]),
        (5, &[1, 128, 144, 0]),
        (14, &[1, 128, 129, 254]),
        (16, &[1, 128, 254, 0]),
        (19, &[1, 254, 64, 0]),
    ]);
    let sweep = read("raw", &bytes, 0).unwrap();
    assert_values(
        &sweep,
        Quantity::Zh,
        &[NO_ECHO, 0.0, 40.0, NO_DATA, NO_DATA],
    );
    assert_values(&sweep, Quantity::UnfilteredZh, &[50.0, 0.0, 40.0, -31.5]);
    assert_values(&sweep, Quantity::Zdr, &[-7.94, 0.0, 1.0]);
    assert_values(&sweep, Quantity::Kdp, &[-30.0, 0.0, 0.05, 28.515]);
    assert_values(&sweep, Quantity::PhiDp, &[0.0, 90.0, 179.29]);
    assert_values(&sweep, Quantity::RhoHv, &[0.0, 1.0, 0.499]);
}

#[test]
fn codes_of_two_bytes_are_decoded() {
    let hundredths = in_bytes(&[0, 0, 32_668, 33_018]);
    let spans = in_bytes(&[1, 32_768, 65_534, 65_535]);
    let bytes = file(&[
        (9, &hundredths),
        (12, &hundredths),
        (15, &hundredths),
        (20, &spans),
        (24, &spans),
    ]);
    let sweep = read("raw", &bytes, 0).unwrap();
    for quantity in [Quantity::Zh, Quantity::Zdr, Quantity::Kdp] {
        assert_values(&sweep, quantity, &[NO_ECHO, NO_ECHO, -1.0, 2.5, NO_DATA]);
    }
    assert_values(&sweep, Quantity::RhoHv, &[0.0, 0.5, 1.0, NO_DATA]);
    assert_values(&sweep, Quantity::PhiDp, &[0.0, 180.0, 359.995, NO_DATA]);
}

#[test]
fn a_packed_file_gives_its_site_and_gates_and_leaves_out_a_missing_ray() {
    let sweep = read("raw.bz2", &bzip2(&reflectivity_file()), 0).unwrap();
    let header = &sweep.header;
    assert_eq!((header.site.lat, header.site.lon), (45.0, -90.0));
    assert_eq!(header.site.altitude_m, 143.0);
    assert_eq!(header.band, Some(Band::C));
    assert_eq!((header.first_gate_km, header.gate_km), (0.25, 0.5));
    assert!((header.elevation_deg + 0.5).abs() < 0.01);
    assert_eq!(header.rays, 359);
    assert_eq!(sweep.rays[0].azimuth_deg, 0.0);
    assert!((sweep.rays[1].azimuth_deg - 2.0).abs() < 0.01);
    assert_eq!(sweep.rays[1].seconds, NOON as f64 + 2.0);
}

#[test]
fn local_time_becomes_utc() {
    let mut bytes = reflectivity_file();
    for (flags, hours_behind) in [(1_u16 << 11, 0), (0, 5), (1 << 10, 4)] {
        put(&mut bytes, TIME_FLAGS, &flags.to_le_bytes());
        let seconds = read("raw", &bytes, 0).unwrap().header.seconds;
        assert_eq!(seconds, NOON + 3600 * hours_behind);
    }
}

#[test]
fn a_vertical_section_another_product_and_a_cut_file_give_no_rain() {
    let mut bytes = reflectivity_file();
    assert!(read("raw", &bytes[..3 * RECORD], 0).is_err());
    bytes[RECORD + 1424] = 2;
    assert!(!read("raw", &bytes, 0).unwrap().header.is_ppi());
    bytes[24] = 1;
    assert_eq!(
        read("raw", &bytes, 0).unwrap_err().kind(),
        ErrorKind::Foreign
    );
}
