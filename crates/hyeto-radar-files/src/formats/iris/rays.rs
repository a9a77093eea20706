//! The rays of an IRIS sweep, which are packed by leaving out runs of zeros.
//!
//! Each data type of each ray is a series of "words" of two bytes. A word with its highest bit set
//! counts the words that follow as they are. The word 1 ends the ray, and any other counts words of
//! zero. Unpacked, a ray has a header of six words and then a code for each gate.

use hyeto_radar::Ray;

use super::headers::{SweepHeader, degrees_of};
use crate::formats::reader::mean_azimuth;

/// The bytes in a word.
const WORD_BYTES: usize = 2;
/// The words in the header of a ray.
const HEADER_WORDS: usize = 6;
/// The word that ends a ray.
const END_OF_RAY: u16 = 1;
/// The bit of a word that says that plain words follow.
const PLAIN_WORDS: u16 = 1 << 15;

/// A ray that was measured.
pub(super) struct StoredRay<'a> {
    /// Where the antenna pointed, and when.
    pub ray: Ray,
    /// The packed bytes of each data type. They are empty where the ray lacks that type.
    packed: Vec<&'a [u8]>,
}

/// One step in the unpacking of a ray.
enum Run<'a> {
    /// Bytes that are stored as they are.
    Plain(&'a [u8]),
    /// This many bytes of zero.
    Zeros(usize),
    /// The end of the ray.
    End,
}

/// The header of one data type of a ray.
struct RayHeader {
    /// Where the antenna pointed, halfway through the ray, with the seconds since the sweep began.
    ray: Ray,
    /// The number of gates that were measured.
    gates: usize,
}

/// Finds the rays of a sweep, and leaves out those that are missing. Gives None if the bytes end
/// too soon.
pub(super) fn read_rays<'a>(
    mut bytes: &'a [u8],
    sweep: &SweepHeader,
    data_types: usize,
) -> Option<Vec<StoredRay<'a>>> {
    let mut rays = Vec::new();
    for _ in 0..sweep.rays {
        let mut packed = Vec::new();
        for _ in 0..data_types {
            packed.push(take_ray(&mut bytes)?);
        }
        let mut headers = packed.iter().map(|own| RayHeader::read(own));
        if let Some(header) = headers.find(|header| header.gates > 0) {
            let mut ray = header.ray;
            ray.seconds += sweep.seconds as f64;
            rays.push(StoredRay { ray, packed });
        }
    }
    Some(rays)
}

impl StoredRay<'_> {
    /// Gives the codes of the data type at a position, for the measured gates up to `most_gates`.
    pub fn codes(&self, position: usize, code_bytes: usize, most_gates: usize) -> Vec<u16> {
        let packed = self.packed[position];
        let gates = RayHeader::read(packed).gates.min(most_gates);
        let header_bytes = HEADER_WORDS * WORD_BYTES;
        let plain = unpack(packed, header_bytes + gates * code_bytes);
        let codes = plain[header_bytes..].chunks_exact(code_bytes);
        codes.map(number_of).collect()
    }
}

impl RayHeader {
    /// Unpacks and reads the header of one data type of a ray. A missing ray has no gates.
    fn read(packed: &[u8]) -> Self {
        let plain = unpack(packed, HEADER_WORDS * WORD_BYTES);
        let word = |index: usize| number_of(&plain[index * WORD_BYTES..][..WORD_BYTES]);
        let ray = Ray {
            azimuth_deg: mean_azimuth(degrees_of(word(0)), degrees_of(word(2))),
            elevation_deg: degrees_of(word(1)).midpoint(degrees_of(word(3))),
            seconds: word(5).into(),
        };
        let gates = usize::try_from(word(4).cast_signed()).unwrap_or(0);
        Self { ray, gates }
    }
}

/// Takes the packed bytes of one data type of one ray off the start of the bytes.
fn take_ray<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let all = *bytes;
    while !matches!(take_run(bytes)?, Run::End) {}
    Some(&all[..all.len() - bytes.len()])
}

/// Takes one run off the start of the bytes. Gives None if they end too soon.
fn take_run<'a>(bytes: &mut &'a [u8]) -> Option<Run<'a>> {
    let word = number_of(bytes.split_off(..WORD_BYTES)?);
    let length = usize::from(word & !PLAIN_WORDS) * WORD_BYTES;
    if word == END_OF_RAY {
        Some(Run::End)
    } else if word & PLAIN_WORDS != 0 {
        bytes.split_off(..length).map(Run::Plain)
    } else {
        Some(Run::Zeros(length))
    }
}

/// Unpacks exactly `length` bytes of a ray. Any that are not stored are zeros.
fn unpack(mut packed: &[u8], length: usize) -> Vec<u8> {
    let mut plain = Vec::with_capacity(length);
    while plain.len() < length {
        let bytes_left = length - plain.len();
        match take_run(&mut packed) {
            Some(Run::Plain(bytes)) => plain.extend(&bytes[..bytes.len().min(bytes_left)]),
            Some(Run::Zeros(count)) => plain.resize(plain.len() + count.min(bytes_left), 0),
            Some(Run::End) | None => plain.resize(length, 0),
        }
    }
    plain
}

/// Reads a number of one byte, or of two with the low one first.
fn number_of(bytes: &[u8]) -> u16 {
    match *bytes {
        [low, high] => u16::from_le_bytes([low, high]),
        [only] => only.into(),
        _ => 0,
    }
}
