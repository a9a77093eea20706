//! IRIS, Rainbow and NEXRAD, on small files that the tests write.

mod iris;
mod nexrad;
mod rainbow;

use std::io::Write;

use hyeto_base::{Error, Source};
use hyeto_radar::{Field, Quantity, Sweep};
use hyeto_radar_files::RadarFile;

/// Midday on 1 January 2020, in seconds from 1970.
const NOON: i64 = 1_577_880_000;
const NO_ECHO: f32 = Field::NO_ECHO;
const NO_DATA: f32 = f32::NAN;

/// Reads one sweep of a file that has these bytes.
fn read(name: &str, bytes: &[u8], index: usize) -> Result<Sweep, Error> {
    let file = RadarFile::open(&Source::bytes(name, bytes))?;
    file.read_sweep(index, &file.outline(index)?, &Default::default())
}

/// Checks the first values of one quantity.
#[track_caller]
fn assert_values(sweep: &Sweep, quantity: Quantity, expected: &[f32]) {
    let found = &sweep.field(quantity).unwrap().values()[..expected.len()];
    let agree =
        |(&a, &b): (&f32, &f32)| a == b || (a - b).abs() < 0.005 || (a.is_nan() && b.is_nan());
    assert!(found.iter().zip(expected).all(agree), "{found:?}");
}

/// Writes bytes over those at a place.
fn put(bytes: &mut [u8], place: usize, new: &[u8]) {
    bytes[place..][..new.len()].copy_from_slice(new);
}

/// Codes an angle in 16 bits, which span one turn.
fn angle_code(degrees: f64) -> u16 {
    (degrees.rem_euclid(360.0) / 360.0 * 65_536.0).round() as u16
}

fn bzip2(plain: &[u8]) -> Vec<u8> {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(plain).unwrap();
    packer.finish().unwrap()
}
