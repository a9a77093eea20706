//! The RAW files of IRIS, the software of Vaisala's (formerly Sigmet's) radars.
//!
//! A file is a run of records of 6144 bytes. The first describes the file, and the second the radar
//! and its task. Each sweep then begins in a new record, with a short header for each of its "data
//! types", which are its fields. Its rays follow, each with all its data types in turn.
//!
//! The layout is that of the IRIS Programmer's Manual, as Py-ART reads it. A "sweep" is one turn of
//! the antenna, and a "gate" is one step of range along a ray.

mod data_types;
mod headers;
mod rays;

use std::ops::Range;

use hyeto_base::Error;
use hyeto_radar::{Gate, Header};
use hyeto_table::read_bytes;

use self::data_types::DataType;
use self::headers::{RECORD_BYTES, RECORD_HEADER_BYTES, SweepHeader, Task};
use self::rays::{StoredRay, read_rays};
use super::reader::{
    Contents, Extent, Format, Opened, Reader, StoredField, UnidentifiedFile, ends_within_sweep,
    moment_has_gone, read_fields, sweep_has_gone, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "IRIS RAW",
    open,
};

/// The records before the first sweep.
const HEADER_RECORDS: usize = 2;

/// An open RAW file.
struct Iris {
    /// The whole file.
    bytes: Vec<u8>,
    /// What holds for all its sweeps.
    task: Task,
    /// The sweeps that have rays.
    sweeps: Vec<StoredSweep>,
}

/// A sweep, and where its file has it.
struct StoredSweep {
    /// What the file says of it.
    header: SweepHeader,
    /// The bytes of its records.
    place: Range<usize>,
}

/// Opens a file if it begins as the products of IRIS do.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    // A product begins with the number of its first structure, 27, and that structure's version.
    // Each has two bytes, with the low one first.
    if !matches!(input.signature[..], [27, 0, _, 0, ..]) {
        return Ok(None);
    }
    let bytes = read_bytes(input.source)?;
    let task = Task::read(&bytes).map_err(|error| unusable(input.source, error))?;
    let sweeps = find_sweeps(&bytes, &task);
    Ok(Some(Box::new(Iris {
        bytes,
        task,
        sweeps,
    })))
}

/// Finds the records of each sweep, by the sweep's number that each record bears.
fn find_sweeps(bytes: &[u8], task: &Task) -> Vec<StoredSweep> {
    let records: Vec<&[u8]> = bytes.chunks(RECORD_BYTES).skip(HEADER_RECORDS).collect();
    let mut sweeps = Vec::new();
    let mut start = HEADER_RECORDS * RECORD_BYTES;
    for own_records in records.chunk_by(|a, b| headers::are_of_one_sweep(a, b)) {
        let end = bytes.len().min(start + own_records.len() * RECORD_BYTES);
        if let Some(header) = SweepHeader::read(own_records[0], task) {
            let place = start..end;
            sweeps.push(StoredSweep { header, place });
        }
        start = end;
    }
    sweeps
}

impl Reader for Iris {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        let known_types = self.task.data_types.iter().copied();
        let known_types = known_types.filter_map(DataType::numbered);
        let fields: Vec<String> = known_types.map(|known| known.name.to_owned()).collect();
        let describe = |sweep: &StoredSweep| Outline {
            header: self.task.header_of(&sweep.header),
            fields: fields.clone(),
        };
        Ok(self.sweeps.iter().map(describe).collect())
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let sweep = self.sweeps.get(index).ok_or_else(sweep_has_gone)?;
        // The sweep's own size is checked before any memory is allocated for the fields.
        let own_header = Header {
            rays: sweep.header.rays,
            ..header.clone()
        };
        own_header.validate()?;
        let packed = self.packed_rays(sweep);
        let rays = read_rays(&packed, &sweep.header, self.task.data_types.len())
            .ok_or_else(ends_within_sweep)?;
        Ok(Contents {
            rays: rays.iter().map(|stored| stored.ray).collect(),
            fields: read_fields(names, |name| self.read_field(&rays, name, header.gates))?,
        })
    }
}

impl Iris {
    /// Joins the records of a sweep, without their headers or those of its data types.
    fn packed_rays(&self, sweep: &StoredSweep) -> Vec<u8> {
        let mut packed = Vec::new();
        for record in self.bytes[sweep.place.clone()].chunks(RECORD_BYTES) {
            packed.extend_from_slice(record.get(RECORD_HEADER_BYTES..).unwrap_or_default());
        }
        packed.drain(..self.task.sweep_header_bytes().min(packed.len()));
        packed
    }

    /// Reads the field of this name from all the rays of a sweep.
    fn read_field(
        &self,
        rays: &[StoredRay<'_>],
        name: &str,
        gates: usize,
    ) -> Result<StoredField, Error> {
        let named = |(position, &number)| {
            let data_type = DataType::numbered(number).filter(|known| known.name == name)?;
            Some((position, data_type))
        };
        let found = self.task.data_types.iter().enumerate().find_map(named);
        let (position, data_type) = found.ok_or_else(moment_has_gone)?;
        let gate_of_code = data_type.gate_of_each_code(self.task.wavelength_cm)?;
        let mut values = Vec::with_capacity(rays.len() * gates);
        for ray in rays {
            let ray_end = values.len() + gates;
            let codes = ray.codes(position, data_type.code_bytes, gates);
            values.extend(codes.iter().map(|&code| gate_of_code[usize::from(code)]));
            // A ray stops short where the radar did not measure, as above a certain height.
            values.resize(ray_end, Gate::NoData);
        }
        Ok(StoredField {
            values: values.into_iter().collect(),
            // Where the transmitter is off, the gates have the code of those without echo.
            has_one_code: true,
        })
    }
}
