//! The headers of an IRIS file: of its task, which is the radar's plan, and of each sweep.
//!
//! Every number has its low byte first, and a fixed place in its structure. The structures have
//! the names that the IRIS Programmer's Manual gives them.

use hyeto_base::time::midnight_of;
use hyeto_base::{Error, message};
use hyeto_radar::{Header, Operation, Site};

use crate::formats::reader::RadarFrequency;

/// The length of every record.
pub(super) const RECORD_BYTES: usize = 6144;
/// The length of the header with which each record of a sweep begins.
pub(super) const RECORD_HEADER_BYTES: usize = 12;
/// The length of `ingest_data_header`, of which a sweep has one for each data type.
const DATA_HEADER_BYTES: usize = 76;
/// The number with which an `ingest_data_header` begins.
const DATA_HEADER_MARK: u16 = 24;
/// Where in the file the type of its product is.
const PRODUCT_TYPE: usize = 24;
/// The type of the product that holds the sweeps as they were measured.
const RAW_PRODUCT: u16 = 15;
/// Where in the file `ingest_configuration` begins, which describes the site.
const SITE: usize = RECORD_BYTES + 12;
/// Where in the file `task_dsp_info` begins, which lists the data types.
const PROCESSOR: usize = RECORD_BYTES + 624;
/// Where in the file `task_range_info` begins.
const RANGES: usize = RECORD_BYTES + 1264;
/// Where in the file `task_scan_info` begins, with the scan mode.
const SCAN_MODE: usize = RECORD_BYTES + 1424;
/// Where in the file `task_misc_info` begins, with the wavelength in hundredths of a centimetre.
const WAVELENGTH: usize = RECORD_BYTES + 1744;
/// The flag, beside the milliseconds, of a time in summer time.
const SUMMER_TIME: u16 = 1 << 10;
/// The flag, beside the milliseconds, of a time in UTC.
const UTC: u16 = 1 << 11;
/// The centimetres in a kilometre.
const CM_PER_KM: f64 = 1e5;

/// What holds for all the sweeps of a file.
pub(super) struct Task {
    /// The number of each data type, in the order in which each ray has them.
    pub data_types: Vec<u8>,
    /// The radar's wavelength.
    pub wavelength_cm: f64,
    /// Where the radar stands.
    site: Site,
    /// The minutes by which the file's standard time is behind UTC.
    minutes_west: i16,
    /// How the antenna moved.
    operation: Operation,
    /// The number of gates in a ray.
    gates: usize,
    /// The range of the first gate's centre.
    first_gate_km: f64,
    /// The distance from one gate to the next.
    gate_km: f64,
}

/// What the header of a sweep's first data type says.
pub(super) struct SweepHeader {
    /// When the sweep began, in seconds from 1970.
    pub seconds: i64,
    /// The number of rays that were planned. Some may be missing.
    pub rays: usize,
    /// The elevation that the antenna was set to, or its azimuth in a vertical section.
    fixed_angle_deg: f64,
}

impl Task {
    /// Reads the first two records of a file.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if file.len() < 2 * RECORD_BYTES {
            return Err(Error::invalid("it ends in its headers"));
        }
        let file = Structure(file);
        let product_type = file.u16_at(PRODUCT_TYPE);
        if product_type != RAW_PRODUCT {
            let cause = message!(
                "it is a product of IRIS of type {product_type}, and holds no sweeps",
                product_type
            );
            return Err(Error::foreign(cause).with_remedy("Give the radar's RAW product"));
        }
        let has_uneven_gates = file.u16_at(RANGES + 20) != 0;
        if has_uneven_gates {
            return Err(Error::invalid("its gates are not evenly spaced")
                .with_remedy("Give the files of a task with one length of gate"));
        }
        Ok(Self {
            data_types: read_data_types(file),
            wavelength_cm: f64::from(file.i32_at(WAVELENGTH)) / 100.0,
            site: read_site(file),
            minutes_west: file.i16_at(SITE + 166),
            operation: operation_of(file.u16_at(SCAN_MODE)),
            gates: file.u16_at(RANGES + 10).into(),
            first_gate_km: f64::from(file.i32_at(RANGES)) / CM_PER_KM,
            gate_km: f64::from(file.i32_at(RANGES + 16)) / CM_PER_KM,
        })
    }

    /// Gives the length of the headers that come before a sweep's rays.
    pub fn sweep_header_bytes(&self) -> usize {
        self.data_types.len() * DATA_HEADER_BYTES
    }

    /// Describes one of the task's sweeps.
    pub fn header_of(&self, sweep: &SweepHeader) -> Header {
        let frequency = RadarFrequency::of_wavelength(Some(self.wavelength_cm / 100.0));
        Header {
            site: self.site.clone(),
            band: frequency.band,
            frequency_ghz: frequency.frequency_ghz,
            seconds: sweep.seconds,
            elevation_deg: if self.operation == Operation::Ppi {
                sweep.fixed_angle_deg
            } else {
                0.0
            },
            operation: self.operation.clone(),
            rays: sweep.rays,
            gates: self.gates,
            first_gate_km: self.first_gate_km,
            gate_km: self.gate_km,
        }
    }
}

/// Reads a scan mode. The antenna turns in azimuth in mode 1, through a sector, and in mode 4, all
/// round. In modes 3 and 5 it follows an operator or a list of angles, and has no fixed elevation.
fn operation_of(scan_mode: u16) -> Operation {
    match scan_mode {
        1 | 4 => Operation::Ppi,
        2 => Operation::OtherMode("rhi".to_owned()),
        3 => Operation::OtherMode("manual".to_owned()),
        5 => Operation::OtherMode("file".to_owned()),
        _ => Operation::OtherMode(scan_mode.to_string()),
    }
}

/// Lists the data types. Five words of 32 bits have one bit for each type that may be there, and
/// a word about something else lies between the first two.
fn read_data_types(file: Structure<'_>) -> Vec<u8> {
    let words = [4, 12, 16, 20, 24].map(|place| file.i32_at(PROCESSOR + place));
    let is_there = |number: &u8| (words[usize::from(number / 32)] >> (number % 32)) & 1 == 1;
    (0..160).filter(is_there).collect()
}

/// Reads the radar's name and place.
fn read_site(file: Structure<'_>) -> Site {
    let name = String::from_utf8_lossy(&file.bytes_at::<16>(SITE + 150)).into_owned();
    let name = name.split('\0').next().unwrap_or_default().trim();
    // The whole range of 32 bits is one turn.
    let degrees_at = |place| f64::from(file.i32_at(place)) * 360.0 / 2_f64.powi(32);
    let ground_m = f64::from(file.i16_at(SITE + 176));
    let tower_m = f64::from(file.i16_at(SITE + 178));
    let altitude_m = match file.i32_at(SITE + 188) {
        0 => ground_m + tower_m,
        centimetres => f64::from(centimetres) / 100.0,
    };
    Site {
        name: name.to_owned(),
        lat: degrees_at(SITE + 168),
        lon: degrees_at(SITE + 172),
        altitude_m,
    }
}

impl SweepHeader {
    /// Reads the first record of a sweep. Gives None for a record that begins no sweep, or one
    /// that has no rays because the task was stopped.
    pub fn read(record: &[u8], task: &Task) -> Option<Self> {
        let header = Structure(
            record
                .get(RECORD_HEADER_BYTES..)?
                .get(..DATA_HEADER_BYTES)?,
        );
        let measured_rays = header.u16_at(32);
        if header.u16_at(0) != DATA_HEADER_MARK || measured_rays == 0 {
            return None;
        }
        Some(Self {
            seconds: read_start(header, task.minutes_west)?,
            rays: header.u16_at(30).into(),
            fixed_angle_deg: degrees_of(header.u16_at(34)),
        })
    }
}

/// Reads when a sweep began, in seconds from 1970. Gives None for a date that does not exist.
fn read_start(header: Structure<'_>, minutes_west: i16) -> Option<i64> {
    let [year, month, day] = [18, 20, 22].map(|place| header.i16_at(place).into());
    let on_own_clock = midnight_of(year, month, day)? + i64::from(header.i32_at(12));
    let flags = header.u16_at(16);
    if flags & UTC != 0 {
        return Some(on_own_clock);
    }
    let summer_minutes = if flags & SUMMER_TIME != 0 { 60 } else { 0 };
    Some(on_own_clock + 60 * (i64::from(minutes_west) - summer_minutes))
}

/// Tells whether two records bear the number of the same sweep.
pub(super) fn are_of_one_sweep(record: &[u8], other: &[u8]) -> bool {
    Structure(record).u16_at(2) == Structure(other).u16_at(2)
}

/// Decodes an angle whose 16 bits span one turn, to between -180 and 180 degrees.
pub(super) fn degrees_of(code: u16) -> f64 {
    f64::from(code.cast_signed()) * 360.0 / 65_536.0
}

/// Bytes that have numbers at fixed places. A number beyond their end reads as 0.
#[derive(Clone, Copy)]
struct Structure<'a>(&'a [u8]);

impl Structure<'_> {
    /// Gives the bytes from a place on.
    fn bytes_at<const LENGTH: usize>(self, place: usize) -> [u8; LENGTH] {
        let bytes = self.0.get(place..).and_then(<[u8]>::first_chunk);
        bytes.copied().unwrap_or([0; LENGTH])
    }

    /// Reads a number of two bytes without a sign.
    fn u16_at(self, place: usize) -> u16 {
        u16::from_le_bytes(self.bytes_at(place))
    }

    /// Reads a number of two bytes with a sign.
    fn i16_at(self, place: usize) -> i16 {
        i16::from_le_bytes(self.bytes_at(place))
    }

    /// Reads a number of four bytes with a sign.
    fn i32_at(self, place: usize) -> i32 {
        i32::from_le_bytes(self.bytes_at(place))
    }
}
