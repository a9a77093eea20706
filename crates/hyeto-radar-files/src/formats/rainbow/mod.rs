//! Rainbow 5, the format of the radars of Leonardo (formerly Selex and Gematronik).
//!
//! A file begins with a description in XML, which has a "slice" for each sweep. Numbered "blobs"
//! of binary data follow, with the angles of the rays and the codes of the gates. A file usually
//! holds one moment, and the others are in files of their own.
//!
//! A "sweep" is one turn of the antenna, a "moment" is a measured quantity, such as reflectivity,
//! and a "gate" is one step of range along a ray.

mod blobs;
mod description;

use hyeto_base::Error;
use hyeto_radar::{Gate, Header, Ray};
use hyeto_table::read_bytes;

use self::blobs::{Array, Blobs};
use self::description::{Moment, Slice, read_slices};
use super::reader::{
    Contents, Extent, Format, Opened, Reader, StoredField, UnidentifiedFile, mean_azimuth,
    moment_has_gone, read_fields, sweep_has_gone, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "Rainbow 5",
    open,
};

/// What stands between the description and the blobs.
const END_OF_XML: &[u8] = b"<!-- END XML -->";
/// The description must end within this many bytes. One of 15 sweeps has about 100,000.
const MOST_XML_BYTES: usize = 4 << 20;

/// An open Rainbow file.
struct Rainbow {
    /// The description of each sweep.
    slices: Vec<Slice>,
    /// The binary data.
    blobs: Blobs,
}

/// Opens a file if it begins as Rainbow's sweeps do.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    if input.signature != b"<volume " {
        return Ok(None);
    }
    let file = Rainbow::read(read_bytes(input.source)?);
    let file = file.map_err(|error| unusable(input.source, error))?;
    Ok(Some(Box::new(file)))
}

impl Reader for Rainbow {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        let describe = |slice: &Slice| Outline {
            header: slice.header.clone(),
            fields: slice.moments.iter().map(|own| own.name.clone()).collect(),
        };
        Ok(self.slices.iter().map(describe).collect())
    }

    fn contents(&self, index: usize, _header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let slice = self.slices.get(index).ok_or_else(sweep_has_gone)?;
        // The sweep's own size is checked before any memory is allocated for the fields.
        slice.header.validate()?;
        let read_named = |name: &str| {
            let moment = slice.moments.iter().find(|own| own.name == name);
            self.read_field(moment.ok_or_else(moment_has_gone)?, &slice.header)
        };
        Ok(Contents {
            rays: self.read_rays(slice)?,
            fields: read_fields(names, read_named)?,
        })
    }
}

impl Rainbow {
    /// Reads a file's description, and finds its blobs.
    fn read(mut bytes: Vec<u8>) -> Result<Self, Error> {
        let searched = &bytes[..bytes.len().min(MOST_XML_BYTES)];
        let Some(xml_bytes) = memchr::memmem::find(searched, END_OF_XML) else {
            return Err(Error::invalid("its description has no end"));
        };
        // Comments and names may be in any encoding.
        let slices = read_slices(&String::from_utf8_lossy(&bytes[..xml_bytes]))?;
        bytes.drain(..xml_bytes + END_OF_XML.len());
        let blobs = Blobs::find(bytes);
        Ok(Self { slices, blobs })
    }

    /// Reads where the antenna pointed for each ray, and when. The rays are in order of time.
    fn read_rays(&self, slice: &Slice) -> Result<Vec<Ray>, Error> {
        let header = &slice.header;
        let starts = self.read_angles(slice.start_angles, header.rays)?;
        let stops = match slice.stop_angles {
            Some(array) => self.read_angles(array, header.rays)?,
            None => starts.iter().map(|start| start + slice.step_deg).collect(),
        };
        let mut rays = Vec::new();
        for (index, (start, stop)) in starts.into_iter().zip(stops).enumerate() {
            let middle_deg = mean_azimuth(start, stop);
            let seconds = header.seconds as f64 + index as f64 * slice.seconds_per_ray;
            rays.push(if header.is_ppi() {
                Ray {
                    azimuth_deg: middle_deg,
                    elevation_deg: slice.fixed_angle_deg,
                    seconds,
                }
            } else {
                Ray {
                    azimuth_deg: slice.fixed_angle_deg,
                    elevation_deg: middle_deg,
                    seconds,
                }
            });
        }
        Ok(rays)
    }

    /// Reads an angle for each ray. The whole range of the codes is one turn.
    fn read_angles(&self, array: Array, rays: usize) -> Result<Vec<f64>, Error> {
        let degrees_per_code = 360.0 / array.possible_codes();
        self.blobs
            .decode(array, rays, |code| f64::from(code) * degrees_per_code)
    }

    /// Reads a moment. Code 0 is no value, and the codes from 1 to the largest span the moment's
    /// range in even steps.
    fn read_field(&self, moment: &Moment, header: &Header) -> Result<StoredField, Error> {
        let gain = (moment.highest - moment.lowest) / (moment.array.possible_codes() - 2.0);
        let gate_of = |code| match code {
            0 => Gate::NoEcho,
            _ => Gate::Value((moment.lowest + gain * f64::from(code - 1)) as f32),
        };
        let all_gates = header.rays * header.gates;
        Ok(StoredField {
            values: self.blobs.decode(moment.array, all_gates, gate_of)?,
            // The format does not distinguish "no echo" from "no data".
            has_one_code: true,
        })
    }
}
