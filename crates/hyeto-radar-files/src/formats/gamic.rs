//! The HDF5 files of radars made by GAMIC.
//!
//! The root has a group `scan0`, `scan1` and so on for each sweep. That holds an array `moment_0`,
//! `moment_1` and so on for each field, and a table `ray_header` with a row for each ray.
//! Attributes stand in child groups called `what`, `where` and `how`. Lengths are in metres.
//!
//! A "moment" is a measured quantity, such as reflectivity, and a "gate" is one step of range along
//! a ray.

use hyeto_base::Error;
use hyeto_netcdf::hdf5::{Attributes, Node};
use hyeto_radar::{Field, Gate, Header, Operation, Ray, Site};

use super::reader::{
    Contents, Extent, Format, Opened, RadarFrequency, Reader, StoredField, UnidentifiedFile,
    mean_azimuth, moment_has_gone, read_fields, sweep_has_gone, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "GAMIC HDF5",
    open,
};

/// An open GAMIC file.
struct Gamic {
    /// The root group.
    root: Node,
    /// The group of each sweep.
    scans: Vec<Node>,
}

/// Opens a file if it is HDF5 with a group `scan0`.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    let Some(root) = input.hdf5_root_with("scan0") else {
        return Ok(None);
    };
    let scans = root
        .numbered("scan")
        .map_err(|error| unusable(input.source, error))?;
    let root = root.clone();
    Ok(Some(Box::new(Gamic { root, scans })))
}

impl Reader for Gamic {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        self.scans.iter().map(|scan| self.outline(scan)).collect()
    }

    fn beam_width_deg(&self, _index: usize) -> Option<f64> {
        self.root
            .attributes_of("how")
            .ok()?
            .number("elevation_beam")
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let scan = self.scans.get(index).ok_or_else(sweep_has_gone)?;
        let rays = read_rays(scan, header)?;
        let moments = scan.numbered("moment_")?;
        let fields = read_fields(names, |name| read_field(&moments, name))?;
        Ok(Contents { rays, fields })
    }
}

impl Gamic {
    /// Describes one sweep.
    fn outline(&self, scan: &Node) -> Result<Outline, Error> {
        let moments = scan.numbered("moment_")?;
        let header = self.header(scan, &moments)?;
        let fields = moments.iter().map(name_of).collect::<Result<_, _>>()?;
        Ok(Outline { header, fields })
    }

    /// Reads where and when a sweep was measured, and how its gates lie.
    fn header(&self, scan: &Node, moments: &[Node]) -> Result<Header, Error> {
        let own_how = scan.attributes_of("how")?;
        let how = own_how.or(&self.root.attributes_of("how")?);
        let place = self.root.attributes_of("where")?;
        let Some(shape) = moments.first().and_then(Node::shape) else {
            return Err(Error::invalid("a sweep has no array of rays and gates"));
        };
        let frequency = RadarFrequency::of_wavelength(how.number("radar_wave_length"));
        // Each gate is the mean of `range_samples` samples, which lie `range_step` metres apart.
        let gate_km = how.required("range_step")? * how.required("range_samples")? / 1000.0;
        let start_km = how.number("range_start").unwrap_or(0.0) / 1000.0;
        // A PPI turns in azimuth at one elevation. An RHI is a vertical section at one azimuth.
        let operation = Operation::of_mode(&scan.attributes_of("what")?.text("scan_type"));
        Ok(Header {
            site: Site {
                name: how.text("host_name"),
                lat: place.number("lat").unwrap_or(f64::NAN),
                lon: place.number("lon").unwrap_or(f64::NAN),
                altitude_m: place.number("height").unwrap_or(f64::NAN),
            },
            band: frequency.band,
            frequency_ghz: frequency.frequency_ghz,
            seconds: start_seconds(&how)?,
            elevation_deg: if operation == Operation::Ppi {
                how.required("elevation")?
            } else {
                0.0
            },
            operation,
            rays: shape.rows,
            gates: shape.columns,
            first_gate_km: start_km + gate_km / 2.0,
            gate_km,
        })
    }
}

/// Reads when a sweep began, in seconds from 1970.
fn start_seconds(how: &Attributes) -> Result<i64, Error> {
    match how.text("timestamp").parse::<jiff::Timestamp>() {
        Ok(start) => Ok(start.as_second()),
        Err(_) => Err(Error::invalid("a sweep gives no time")),
    }
}

/// Reads the name of the moment that an array holds, such as `Zh`.
fn name_of(moment: &Node) -> Result<String, Error> {
    Ok(moment.attributes()?.text("moment"))
}

/// Reads where the antenna pointed for each ray, and when. A ray without a time has the sweep's.
fn read_rays(scan: &Node, header: &Header) -> Result<Vec<Ray>, Error> {
    let Some(ray_header) = scan.child("ray_header") else {
        return Err(Error::invalid("a sweep has no ray_header"));
    };
    let records = ray_header.records()?;
    let angles = |name| {
        let column = records.column(name);
        column.ok_or_else(|| Error::invalid("the ray_header gives no angles"))
    };
    let azimuth_starts = angles("azimuth_start")?;
    let azimuth_stops = angles("azimuth_stop")?;
    let elevation_starts = angles("elevation_start")?;
    let elevation_stops = angles("elevation_stop")?;
    let microseconds = records.column("timestamp").unwrap_or_default();

    let azimuths = azimuth_starts.into_iter().zip(azimuth_stops);
    let azimuths = azimuths.map(|(start, stop)| mean_azimuth(start, stop));
    let elevations = elevation_starts.into_iter().zip(elevation_stops);
    let elevations = elevations.map(|(start, stop)| start.midpoint(stop));
    let mut rays = Vec::new();
    for (index, (azimuth_deg, elevation_deg)) in azimuths.zip(elevations).enumerate() {
        let seconds = match microseconds.get(index) {
            Some(own) => own / 1e6,
            None => header.seconds as f64,
        };
        rays.push(Ray {
            azimuth_deg,
            elevation_deg,
            seconds,
        });
    }
    Ok(rays)
}

/// Reads the field of this name from among a sweep's arrays.
fn read_field(moments: &[Node], name: &str) -> Result<StoredField, Error> {
    let array = moments
        .iter()
        .find(|moment| name_of(moment).is_ok_and(|own| own == name))
        .ok_or_else(moment_has_gone)?;
    let values = match array.largest_code() {
        Some(largest_code) => read_codes(array, largest_code)?,
        None => read_floats(array)?,
    };
    Ok(StoredField {
        values,
        // The format does not distinguish "no echo" from "no data".
        has_one_code: true,
    })
}

/// Reads an array of whole codes. Code 0 is no value, and the codes from 1 to the largest span the
/// array's dynamic range in even steps.
fn read_codes(array: &Node, largest_code: f64) -> Result<Field, Error> {
    let attributes = array.attributes()?;
    let lowest = attributes.required("dyn_range_min")?;
    let highest = attributes.required("dyn_range_max")?;
    let gain = (highest - lowest) / (largest_code - 1.0);
    array.values(|code| {
        if code == 0.0 {
            Gate::NoEcho
        } else {
            Gate::Value((lowest + gain * (code - 1.0)) as f32)
        }
    })
}

/// Reads an array that holds the values themselves, with NaN for no value.
fn read_floats(array: &Node) -> Result<Field, Error> {
    array.values(|value| {
        if value.is_nan() {
            Gate::NoEcho
        } else {
            Gate::Value(value as f32)
        }
    })
}
