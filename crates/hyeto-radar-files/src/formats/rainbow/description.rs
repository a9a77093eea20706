//! The XML with which a Rainbow file begins.
//!
//! The root `volume` has the radar's `sensorinfo` (`radarinfo` in older files) and a `scan`. The
//! scan has a `slice` for each sweep. A slice states only some of its settings: the others are
//! those of the first slice, or else those of the scan's `pargroup`. Ranges are in kilometres.

use std::str::FromStr;

use hyeto_base::{Error, message};
use hyeto_radar::{Band, Header, Operation, Site};
use roxmltree::{Document, Node};

use super::blobs::Array;
use crate::formats::reader::{RadarFrequency, damaged};

/// A file with more slices than this is refused.
const MOST_SLICES: usize = 200;
/// An antenna that is said to turn slower than this, in degrees a second, has no known speed.
const SLOWEST_SPEED: f64 = 0.01;

/// The description of one sweep.
pub(super) struct Slice {
    /// The radar, the time and the gates.
    pub header: Header,
    /// The elevation that the antenna was set to, or its azimuth in a vertical section.
    pub fixed_angle_deg: f64,
    /// The angle at which each ray began.
    pub start_angles: Array,
    /// The angle at which each ray ended, if the file has that.
    pub stop_angles: Option<Array>,
    /// The planned turn during a ray, which is negative if the antenna turns anticlockwise.
    pub step_deg: f64,
    /// The planned time for a ray, or 0 if that is not known.
    pub seconds_per_ray: f64,
    /// Its moments.
    pub moments: Vec<Moment>,
}

/// The description of one moment of a sweep.
pub(super) struct Moment {
    /// What Rainbow calls it, such as `dBZ`, or `dBuZ` before clutter is filtered out.
    pub name: String,
    /// Its codes.
    pub array: Array,
    /// The value of code 1.
    pub lowest: f64,
    /// The value of the largest code.
    pub highest: f64,
}

/// Describes the sweeps of a file. A slice without data, as of a scan that was stopped, is left
/// out.
pub(super) fn read_slices(xml: &str) -> Result<Vec<Slice>, Error> {
    let document = Document::parse(xml).map_err(damaged)?;
    let volume = document.root_element();
    let scan = required_child(volume, "scan")?;
    let elements: Vec<Node<'_, '_>> = children(scan, "slice").collect();
    if elements.len() > MOST_SLICES {
        let cause = message!("it has over {most} sweeps", most = MOST_SLICES);
        return Err(Error::too_large(cause));
    }
    let radar = Radar::read(volume)?;
    let mut slices = Vec::new();
    for &element in &elements {
        let mut settings = Settings(vec![element, elements[0]]);
        settings.0.extend(child(scan, "pargroup"));
        let data = child(element, "slicedata").filter(|&data| child(data, "rawdata").is_some());
        if let Some(data) = data {
            slices.push(read_slice(data, &settings, &radar)?);
        }
    }
    Ok(slices)
}

/// What holds for all the sweeps of a file.
struct Radar {
    /// Where it stands.
    site: Site,
    /// The frequency on which it works.
    frequency: RadarFrequency,
    /// How its antenna moved.
    operation: Operation,
}

impl Radar {
    /// Reads what the root of the description says of the radar.
    fn read(volume: Node<'_, '_>) -> Result<Self, Error> {
        let info = child(volume, "sensorinfo").or(child(volume, "radarinfo"));
        let info = Settings(Vec::from_iter(info));
        let name = info.text("name").or(info.text("id")).unwrap_or_default();
        let site = Site {
            name: name.to_owned(),
            lat: info.number("lat").unwrap_or(f64::NAN),
            lon: info.number("lon").unwrap_or(f64::NAN),
            altitude_m: info.number("alt").unwrap_or(f64::NAN),
        };
        // Every RainScanner works in X band, though its files may state a wavelength of 5 cm.
        let frequency = if info.text("type") == Some("rainscanner") {
            RadarFrequency {
                band: Some(Band::X),
                frequency_ghz: None,
            }
        } else {
            RadarFrequency::of_wavelength(info.number("wavelen"))
        };
        // The antenna turns in azimuth several times in a `vol`, and once in an `azi`. It moves in
        // elevation in an `ele`, and stands still in a `poi`.
        let operation = match volume.attribute("type").unwrap_or_default() {
            "vol" | "azi" => Operation::Ppi,
            other => Operation::OtherMode(other.to_owned()),
        };
        Ok(Self {
            site,
            frequency,
            operation,
        })
    }
}

/// Describes a sweep from its element `slicedata` and its settings.
fn read_slice(
    data: Node<'_, '_>,
    settings: &Settings<'_, '_>,
    radar: &Radar,
) -> Result<Slice, Error> {
    let first_moment = Settings::of(required_child(data, "rawdata")?);
    let fixed_angle_deg = settings.required("posangle")?;
    let gate_km: f64 = settings.required("rangestep")?;
    let start_km: Option<f64> = settings.number("start_range");
    let start_km = start_km.or(settings.number("startrange")).unwrap_or(0.0);
    let is_ppi = radar.operation == Operation::Ppi;
    let header = Header {
        site: radar.site.clone(),
        band: radar.frequency.band,
        frequency_ghz: radar.frequency.frequency_ghz,
        seconds: start_seconds(data)?,
        elevation_deg: if is_ppi { fixed_angle_deg } else { 0.0 },
        operation: radar.operation.clone(),
        rays: first_moment.required("rays")?,
        gates: first_moment.required("bins")?,
        first_gate_km: start_km + gate_km / 2.0,
        gate_km,
    };
    let ray_deg = settings.number("anglestep");
    let ray_deg = ray_deg.unwrap_or(360.0 / header.rays as f64);
    let is_anticlockwise = settings.number("antdirection") == Some(1);
    let speed = settings.number("antspeed");
    let speed = speed.filter(|&speed: &f64| speed >= SLOWEST_SPEED);
    let moments = children(data, "rawdata").map(read_moment);
    Ok(Slice {
        header,
        fixed_angle_deg,
        start_angles: ray_array(data, "startangle")?.ok_or_else(|| lacks("startangle"))?,
        stop_angles: ray_array(data, "stopangle")?,
        step_deg: if is_anticlockwise { -ray_deg } else { ray_deg },
        seconds_per_ray: speed.map_or(0.0, |speed| ray_deg / speed),
        moments: moments.collect::<Result<_, _>>()?,
    })
}

/// Reads when a sweep began, in seconds from 1970. Rainbow's clock is in UTC.
fn start_seconds(data: Node<'_, '_>) -> Result<i64, Error> {
    let date = data.attribute("date").unwrap_or_default();
    let time = data.attribute("time").unwrap_or_default();
    match format!("{date}T{time}Z").parse::<jiff::Timestamp>() {
        Ok(start) => Ok(start.as_second()),
        Err(_) => Err(Error::invalid("a sweep gives no time")),
    }
}

/// Describes a moment from its element `rawdata`.
fn read_moment(element: Node<'_, '_>) -> Result<Moment, Error> {
    let settings = Settings::of(element);
    Ok(Moment {
        name: settings.required("type")?,
        array: read_array(element)?,
        lowest: settings.required("min")?,
        highest: settings.required("max")?,
    })
}

/// Describes the array of this name that has a value for each ray, if the sweep has one.
fn ray_array(data: Node<'_, '_>, name: &str) -> Result<Option<Array>, Error> {
    let found = children(data, "rayinfo").find(|info| info.attribute("refid") == Some(name));
    found.map(read_array).transpose()
}

/// Reads which blob holds an array, and how wide its codes are.
fn read_array(element: Node<'_, '_>) -> Result<Array, Error> {
    let settings = Settings::of(element);
    let bits: usize = settings.required("depth")?;
    if ![8, 16, 32].contains(&bits) {
        return Err(Error::invalid(message!(
            "it has codes of {bits} bits",
            bits
        )));
    }
    Ok(Array {
        blob_id: settings.required("blobid")?,
        code_bytes: bits / 8,
    })
}

/// Elements in which a setting is looked for, in turn, as an attribute or as a child.
struct Settings<'a, 'input>(Vec<Node<'a, 'input>>);

impl<'a, 'input> Settings<'a, 'input> {
    /// Takes the settings of one element alone.
    fn of(element: Node<'a, 'input>) -> Self {
        Self(vec![element])
    }

    /// Gives the text of a setting, from the first element that has it.
    fn text(&self, name: &str) -> Option<&'a str> {
        let own_text = |&element: &Node<'a, 'input>| {
            let text = element.attribute(name);
            text.or_else(|| child(element, name)?.text())
        };
        self.0.iter().find_map(own_text).map(str::trim)
    }

    /// Gives the value of a setting, if it has one that can be read.
    fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    /// Gives the value of a setting without which the sweep cannot be read.
    fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.number(name).ok_or_else(|| lacks(name))
    }
}

/// Lists the children of an element that have this name.
fn children<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent
        .children()
        .filter(move |node| node.has_tag_name(name))
}

/// Finds the first child of an element that has this name.
fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    children(parent, name).next()
}

/// Finds a child without which the file cannot be read.
fn required_child<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &str,
) -> Result<Node<'a, 'input>, Error> {
    child(parent, name).ok_or_else(|| lacks(name))
}

/// Makes the error for a description that lacks something.
fn lacks(name: &str) -> Error {
    Error::invalid(message!("its description gives no {name}", name))
}
