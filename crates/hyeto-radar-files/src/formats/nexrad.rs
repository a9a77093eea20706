//! NEXRAD Level II, the format of the weather radars of the United States.
//!
//! A file is a run of compressed records, each of which holds messages. Most messages are
//! radials, one for each ray. Only the records up to the sweep that is wanted are unpacked.
//!
//! A "sweep" is one turn of the antenna, and a "gate" is one step of range along a ray. The
//! "coverage pattern" is the radar's plan of the elevations at which it sweeps.

use std::fmt::Display;
use std::io::Read;
use std::sync::OnceLock;

use bzip2::read::BzDecoder;
use hyeto_base::{Error, ErrorKind, message};
use hyeto_radar::{Band, Gate, Header, Operation, Ray, Site};
use hyeto_table::read_bytes;
use nexrad_data::volume::{File, Record};
use nexrad_decode::messages::MessageContents;
use nexrad_decode::messages::digital_radar_data::{GenericDataBlock, Message, RadialStatus};
use rayon::prelude::*;

use super::reader::{
    Contents, Extent, Format, Opened, Reader, StoredField, UnidentifiedFile, read_fields, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "NEXRAD Level II",
    open,
};

/// No more than this is unpacked of a record. One of 120 rays comes to about a megabyte.
const MOST_RECORD_BYTES: u64 = 32 << 20;
/// A file with more rays than this is refused.
const MOST_RAYS: usize = 100_000;
/// A compressed record begins with its size, in this many bytes.
const SIZE_BYTES: usize = 4;
/// The names of the fields that are read: reflectivity, velocity, spectrum width, differential
/// reflectivity, differential phase and correlation coefficient.
const FIELD_NAMES: [&str; 6] = ["REF", "VEL", "SW", "ZDR", "PHI", "RHO"];
/// No sweep has its rays closer together than this.
const FINEST_RAY_SPACING_DEG: f32 = 0.5;

/// The records up to the first radial: one that describes the volume, and one of rays.
const RECORDS_TO_FIRST_RADIAL: usize = 2;
/// The records up to the end of the lowest sweep: the description, and six of 120 rays each.
const RECORDS_TO_LOWEST_SWEEP: usize = 7;
/// This many records are unpacked at once when the whole file is needed.
const RECORDS_AT_ONCE: usize = 16;

/// The message that holds one ray, with all its fields.
type Radial = Message<'static>;

/// An open Level II file.
struct Nexrad {
    /// The file's bytes, with its records still compressed.
    file: File,
    /// The content of each record, from the time when it is first needed.
    unpacked: Vec<OnceLock<Result<UnpackedRecord, Error>>>,
}

/// What one record holds.
#[derive(Default)]
struct UnpackedRecord {
    /// The planned elevation of each sweep, if this is the record that describes the volume.
    planned_deg: Vec<f64>,
    /// Its rays.
    radials: Vec<Radial>,
}

/// What the records hold from the start of the file up to some point.
#[derive(Default)]
struct RecordsSoFar<'a> {
    /// The planned elevation of each sweep.
    planned_deg: Vec<f64>,
    /// The rays, in the file's order.
    radials: Vec<&'a Radial>,
}

/// Opens a file if it begins as Level II does.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    if !input.signature.starts_with(b"AR2V") && input.signature != b"ARCHIVE2" {
        return Ok(None);
    }
    let file = File::new(read_bytes(input.source)?);
    let records = file
        .records()
        .map_err(|cause| unusable(input.source, damaged(cause)))?;
    let unpacked = records.iter().map(|_| OnceLock::new()).collect();
    Ok(Some(Box::new(Nexrad { file, unpacked })))
}

impl Reader for Nexrad {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    /// Describes the sweeps. If only the lowest is wanted, only the first is described, because
    /// every coverage pattern begins with its lowest sweep, and that has all the fields needed for
    /// rain.
    fn outlines(&self, extent: Extent) -> Result<Vec<Outline>, Error> {
        let stop_at_first_radial = |_: &Radial| true;
        let never_stop = |_: &Radial| false;
        let so_far = match extent {
            Extent::Lowest => self.read_until(RECORDS_TO_FIRST_RADIAL, stop_at_first_radial)?,
            Extent::All => self.read_until(RECORDS_AT_ONCE, never_stop)?,
        };
        let mut first_radials = so_far.radials;
        // This keeps only the first radial of each sweep.
        first_radials.dedup_by_key(|radial| sweep_index(radial));
        for (index, radial) in first_radials.iter().enumerate() {
            if sweep_index(radial) != index {
                return Err(Error::invalid("a sweep is missing"));
            }
        }
        let describe = |first| outline(first, &so_far.planned_deg);
        first_radials.into_iter().map(describe).collect()
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let batch_size = rayon::current_num_threads().min(RECORDS_TO_LOWEST_SWEEP);
        let is_last = |radial: &Radial| sweep_index(radial) >= index && ends_sweep(radial);
        let mut radials = self.read_until(batch_size, is_last)?.radials;
        radials.retain(|radial| sweep_index(radial) == index);
        if !radials.last().is_some_and(|last| ends_sweep(last)) {
            return Err(Error::invalid("it ends in the middle of a sweep"));
        }
        // The true number of rays is checked before any memory is allocated for the fields.
        let true_header = Header {
            rays: radials.len(),
            ..header.clone()
        };
        true_header.validate()?;
        Ok(Contents {
            rays: radials.iter().map(|radial| ray_of(radial)).collect(),
            fields: read_fields(names, |name| Ok(read_field(&radials, name, header)))?,
        })
    }
}

impl Nexrad {
    /// Unpacks records from the start of the file, `batch_size` at a time in parallel. It stops
    /// after the record that has a radial for which `is_last` is true, or else at the end of the
    /// file.
    fn read_until(
        &self,
        batch_size: usize,
        is_last: impl Fn(&Radial) -> bool,
    ) -> Result<RecordsSoFar<'_>, Error> {
        let all_records = self.file.records().map_err(damaged)?;
        let mut so_far = RecordsSoFar::default();
        for (records, slots) in all_records
            .chunks(batch_size)
            .zip(self.unpacked.chunks(batch_size))
        {
            let results: Vec<_> = records
                .par_iter()
                .zip(slots)
                .map(|(record, slot)| slot.get_or_init(|| unpack(record)))
                .collect();
            for result in results {
                let record = result.as_ref().map_err(Error::clone)?;
                so_far.planned_deg.extend(&record.planned_deg);
                so_far.radials.extend(&record.radials);
                if record.radials.iter().any(&is_last) {
                    return Ok(so_far);
                }
                if so_far.radials.len() > MOST_RAYS {
                    let cause = message!("it has over {most} rays", most = MOST_RAYS);
                    return Err(Error::too_large(cause));
                }
            }
        }
        Ok(so_far)
    }
}

/// Decompresses a record if need be, and decodes its messages.
fn unpack(record: &Record<'_>) -> Result<UnpackedRecord, Error> {
    if !record.compressed() {
        return decode_messages(record.data());
    }
    let mut plain = Vec::new();
    BzDecoder::new(&record.data()[SIZE_BYTES..])
        .take(MOST_RECORD_BYTES)
        .read_to_end(&mut plain)
        .map_err(damaged)?;
    decode_messages(&plain)
}

/// Keeps the radials and the planned elevations from among a record's messages.
fn decode_messages(bytes: &[u8]) -> Result<UnpackedRecord, Error> {
    let mut record = UnpackedRecord::default();
    for message in nexrad_decode::iter_messages(bytes) {
        match message.map_err(damaged)?.into_contents() {
            MessageContents::DigitalRadarData(radial) => record.radials.push(radial.into_owned()),
            MessageContents::RdaVolumeCoveragePattern(plan) => {
                let cuts = plan.elevations().iter();
                record.planned_deg = cuts
                    .map(|cut| cut.elevation_angle_degrees().into())
                    .collect();
            }
            MessageContents::DigitalRadarDataLegacy(_) => {
                return Err(Error::invalid(
                    "it has the messages of before 2008, which do not say where the radar is",
                ));
            }
            _ => {}
        }
    }
    Ok(record)
}

/// Makes an error of what a library says of a record that it cannot read.
fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Unreadable, message!("{cause}", cause))
}

/// Describes a sweep by its first radial. The count of rays is that of a full turn.
fn outline(first: &Radial, planned_deg: &[f64]) -> Result<Outline, Error> {
    let (Some(site), Some(reflectivity)) = (site_of(first), field_block(first, "REF")) else {
        return Err(Error::invalid("a sweep gives no site or no reflectivity"));
    };
    let gates = reflectivity.header();
    let ray_spacing_deg = first.header().azimuth_resolution_spacing_degrees();
    let header = Header {
        band: Some(band_of(&site.name)),
        site,
        frequency_ghz: None,
        seconds: seconds_of(first) as i64,
        elevation_deg: sweep_elevation_deg(first, planned_deg),
        operation: Operation::Ppi,
        rays: (360.0 / ray_spacing_deg.max(FINEST_RAY_SPACING_DEG)) as usize,
        gates: gates.data_moment_gate_count().into(),
        first_gate_km: gates.data_moment_range_km(),
        gate_km: gates.data_moment_range_sample_interval_km(),
    };
    let fields = FIELD_NAMES
        .into_iter()
        .filter(|name| field_block(first, name).is_some())
        .map(str::to_owned)
        .collect();
    Ok(Outline { header, fields })
}

/// Reads the radar's name and place from a radial.
fn site_of(radial: &Radial) -> Option<Site> {
    let volume = radial.volume_data_block()?.inner();
    // Terminal Doppler radars give their place in thousandths of a degree.
    let is_in_thousandths = volume.latitude_degrees().abs() > 90.0;
    let per_degree = if is_in_thousandths { 1000.0 } else { 1.0 };
    let name = radial.header().radar_identifier().unwrap_or_default();
    Some(Site {
        name: name.to_owned(),
        lat: f64::from(volume.latitude_degrees()) / per_degree,
        lon: f64::from(volume.longitude_degrees()) / per_degree,
        altitude_m: f64::from(volume.site_height_meters())
            + f64::from(volume.tower_height_meters()),
    })
}

/// Finds a radar's band from its name. The Terminal Doppler radars at airports share the format,
/// work in C band, and have names that begin with T. The NEXRAD of Puerto Rico, TJUA, also begins
/// with T, but works in S band like every other NEXRAD.
fn band_of(radar_name: &str) -> Band {
    if radar_name.starts_with('T') && radar_name != "TJUA" {
        Band::C
    } else {
        Band::S
    }
}

/// Gives a sweep's planned elevation, or else that of its first radial. The format counts an
/// angle below the horizon back from 360 degrees.
fn sweep_elevation_deg(first: &Radial, planned_deg: &[f64]) -> f64 {
    let angle = match planned_deg.get(sweep_index(first)) {
        Some(&planned) => planned,
        None => first.header().elevation_angle_degrees().into(),
    };
    if angle > 180.0 { angle - 360.0 } else { angle }
}

/// Tells which sweep a radial belongs to, counted from 0.
fn sweep_index(radial: &Radial) -> usize {
    usize::from(radial.header().elevation_number()).saturating_sub(1)
}

/// Tells whether a radial is the last of its sweep.
fn ends_sweep(radial: &Radial) -> bool {
    matches!(
        radial.header().radial_status(),
        RadialStatus::ElevationEnd | RadialStatus::ScanEnd
    )
}

/// Gives a radial's time in seconds from 1970. The format has the day, of which 1 January 1970 is
/// the first, and the milliseconds since midnight.
fn seconds_of(radial: &Radial) -> f64 {
    let days = f64::from(radial.header().date_raw()) - 1.0;
    let milliseconds = f64::from(radial.header().time_raw());
    days * 86_400.0 + milliseconds / 1000.0
}

/// Reads where the antenna pointed for a radial, and when.
fn ray_of(radial: &Radial) -> Ray {
    Ray {
        azimuth_deg: radial.header().azimuth_angle_degrees().into(),
        elevation_deg: radial.header().elevation_angle_degrees().into(),
        seconds: seconds_of(radial),
    }
}

/// Finds the part of a radial that holds one of the [`FIELD_NAMES`].
fn field_block<'a>(radial: &'a Radial, name: &str) -> Option<&'a GenericDataBlock<'static>> {
    let block = match name {
        "REF" => radial.reflectivity_data_block(),
        "VEL" => radial.velocity_data_block(),
        "SW" => radial.spectrum_width_data_block(),
        "ZDR" => radial.differential_reflectivity_data_block(),
        "PHI" => radial.differential_phase_data_block(),
        "RHO" => radial.correlation_coefficient_data_block(),
        _ => None,
    };
    Some(block?.inner())
}

/// Reads the field of this name from all the radials of a sweep.
fn read_field(radials: &[&Radial], name: &str, header: &Header) -> StoredField {
    let gates = radials.iter().flat_map(|radial| {
        let ray = CodedRay::of(radial, name, header).unwrap_or(CodedRay::EMPTY);
        (0..header.gates).map(move |index| ray.gate(index))
    });
    StoredField {
        values: gates.collect(),
        has_one_code: false,
    }
}

/// One field of one radial, as stored: `value = (code - offset) / scale`.
#[derive(Clone, Copy)]
struct CodedRay<'a> {
    /// The code of each gate, with its high byte first.
    bytes: &'a [u8],
    /// The bytes in each code, 1 or 2.
    bytes_per_code: usize,
    /// The code that stands for a value of 0.
    offset: f32,
    /// The number of codes to one unit of the value.
    scale: f32,
}

impl<'a> CodedRay<'a> {
    /// A ray in which no gate has data.
    const EMPTY: Self = Self {
        bytes: &[],
        bytes_per_code: 1,
        offset: 0.0,
        scale: 1.0,
    };

    /// Takes a field of a radial. Gives None if it is absent, or its gates are not the sweep's.
    fn of(radial: &'a Radial, name: &str, sweep: &Header) -> Option<Self> {
        let block = field_block(radial, name)?;
        let coding = block.header();
        let has_same_gates = coding.data_moment_range_km() == sweep.first_gate_km
            && coding.data_moment_range_sample_interval_km() == sweep.gate_km;
        if !has_same_gates {
            return None;
        }
        let has_wide_codes = coding.data_word_size_raw() == 16;
        Some(Self {
            bytes: block.encoded_values(),
            bytes_per_code: if has_wide_codes { 2 } else { 1 },
            offset: coding.offset(),
            scale: coding.scale(),
        })
    }

    /// Decodes one gate. Code 0 is a signal below the threshold, and code 1 is one that is folded
    /// in range, so that its place is not known.
    #[inline(always)]
    fn gate(self, index: usize) -> Gate {
        let code = match self
            .bytes
            .get(self.bytes_per_code * index..self.bytes_per_code * (index + 1))
        {
            Some(&[only]) => u16::from(only),
            Some(&[high, low]) => u16::from_be_bytes([high, low]),
            _ => return Gate::NoData,
        };
        match code {
            0 => Gate::NoEcho,
            1 => Gate::NoData,
            _ => Gate::Value((f32::from(code) - self.offset) / self.scale),
        }
    }
}
