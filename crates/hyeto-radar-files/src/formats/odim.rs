//! ODIM_H5, the format of EUMETNET's OPERA programme.
//!
//! The root has a group `dataset1`, `dataset2` and so on for each sweep, and that has a group
//! `data1`, `data2` and so on for each field. At each level, attributes stand in child groups
//! called `what`, `where` and `how`. An inner attribute overrides an outer one.
//!
//! A "sweep" is one turn of the antenna, and a "gate" is one step of range along a ray. A field, or
//! "moment", holds one measured quantity, such as reflectivity.

use hyeto_base::{Error, message, quoted};
use hyeto_netcdf::hdf5::{Attributes, Node};
use hyeto_radar::{Field, Gate, Header, Label, Operation, Packing, Ray, Site};
use jiff::civil::{DateTime, date};

use super::reader::{
    Contents, Extent, Format, Opened, RadarFrequency, Reader, StoredField, UnidentifiedFile,
    mean_azimuth, moment_has_gone, read_fields, sweep_has_gone, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "ODIM_H5",
    open,
};

/// The kinds of object that hold polar sweeps. The empty name lets a file that states no kind be
/// tried as well.
const POLAR_OBJECTS: [&str; 4] = ["PVOL", "SCAN", "AZIM", ""];
/// The keys under which `source` may name the radar, the most readable first.
const NAME_KEYS: [&str; 4] = ["PLC:", "NOD:", "WMO:", "RAD:"];
/// From this version on, the range at which the gates begin is in metres and not in kilometres.
const FIRST_VERSION_IN_METRES: &str = "ODIM_H5/V2_4";
/// No sweep for rain begins farther out than this, so a larger `rstart` is in metres in any version.
const FARTHEST_START_KM: f64 = 30.0;
/// The task under which BALTRAD corrects attenuation. It is named in a quality field.
const BALTRAD_CORRECTION: &str = "pl.imgw.radvolqc.att";
/// The speed of light in centimetres a nanosecond. Divided by a wavelength in cm, it gives GHz.
const LIGHT_CM_PER_NS: f64 = 29.979;
/// A wavelength should be in centimetres. One below this was given in metres, as some writers do.
const SHORTEST_WAVELENGTH_CM: f64 = 0.5;
/// A sweep that ends within this many degrees after its start is a full turn, and not a sector.
const NARROWEST_SECTOR_DEG: f64 = 2.0;
/// The codes that xradar declares for no echo if it knows none: the highest of the array's type.
const XRADAR_NO_ECHO_CODES: [f32; 5] = [127.0, 255.0, 32_767.0, 65_535.0, f32::INFINITY];
/// A sweep with echo wherever it has data lacks data in at most this share of its gates. It is
/// hyeto's own choice.
const MOST_NO_DATA_SHARE: f64 = 0.2;

/// An open ODIM_H5 file.
struct Odim {
    /// The root group.
    root: Node,
    /// The group of each sweep.
    datasets: Vec<Node>,
}

/// One field of a sweep, before its values are read.
struct Moment {
    /// Its group.
    group: Node,
    /// Its codes, with a row for each ray.
    array: Node,
    /// What it is and how it is coded, completed by the `what` of its sweep and of the root.
    what: Attributes,
}

/// The part of the circle that a sweep's rays share evenly.
struct Sector {
    /// The azimuth at which the first ray begins.
    start_deg: f64,
    /// The angle that all the rays cover.
    span_deg: f64,
}

/// Opens a file if it is HDF5 with a group `dataset1`.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    let Some(root) = input.hdf5_root_with("dataset1") else {
        return Ok(None);
    };
    let datasets = root
        .numbered("dataset")
        .map_err(|error| unusable(input.source, error))?;
    let root = root.clone();
    Ok(Some(Box::new(Odim { root, datasets })))
}

impl Reader for Odim {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        let datasets = self.datasets.iter();
        datasets.map(|dataset| self.outline(dataset)).collect()
    }

    fn assumptions(&self, index: usize) -> Result<Vec<&'static str>, Error> {
        let dataset = self.datasets.get(index).ok_or_else(sweep_has_gone)?;
        let start = self.inherited(dataset, "where")?.number("rstart");
        if start > Some(FARTHEST_START_KM) && !self.has_start_in_metres()? {
            return Ok(vec![
                "ODIM's rstart is too large for kilometres, so it was read as metres",
            ]);
        }
        Ok(Vec::new())
    }

    fn beam_width_deg(&self, index: usize) -> Option<f64> {
        let how = self.inherited(self.datasets.get(index)?, "how").ok()?;
        how.number("beamwV").or(how.number("beamwidth"))
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let dataset = self.datasets.get(index).ok_or_else(sweep_has_gone)?;
        let moments = moments_of(dataset, &self.inherited(dataset, "what")?)?;
        let how = self.inherited(dataset, "how")?;
        let rays = self.rays(dataset, header)?;
        let fields = read_fields(names, |name| {
            let moment = moments.iter().find(|moment| moment.name() == name);
            moment.ok_or_else(moment_has_gone)?.read(&how)
        })?;
        Ok(Contents { rays, fields })
    }
}

impl Odim {
    /// Reads a sweep's `what`, `where` or `how`, completed by that of the root.
    fn inherited(&self, dataset: &Node, group: &str) -> Result<Attributes, Error> {
        let own = dataset.attributes_of(group)?;
        Ok(own.or(&self.root.attributes_of(group)?))
    }

    /// Describes one sweep.
    fn outline(&self, dataset: &Node) -> Result<Outline, Error> {
        let what = self.inherited(dataset, "what")?;
        require_polar(&what)?;
        let geometry = self.inherited(dataset, "where")?;
        let how = self.inherited(dataset, "how")?;
        let frequency = RadarFrequency::new(frequency_ghz(&how));
        let moments = moments_of(dataset, &what)?;
        let seconds = start_seconds(&what)?;
        let Some(shape) = moments.first().and_then(|moment| moment.array.shape()) else {
            return Err(Error::invalid("a sweep has no array of rays and gates"));
        };
        let is_transposed = shape.rows != shape.columns
            && geometry.number("nrays") == Some(shape.columns as f64)
            && geometry.number("nbins") == Some(shape.rows as f64);
        if is_transposed {
            let error = Error::invalid("by nrays and nbins, its arrays have a row for each gate");
            return Err(error.with_remedy("Write them with a row for each ray"));
        }
        let gate_km = geometry.required("rscale")? / 1000.0;
        let start_km = self.range_start_km(&geometry)?;
        let header = Header {
            site: Site {
                name: radar_name(&what),
                lat: geometry.number("lat").unwrap_or(f64::NAN),
                lon: geometry.number("lon").unwrap_or(f64::NAN),
                altitude_m: geometry.number("height").unwrap_or(f64::NAN),
            },
            band: frequency.band,
            frequency_ghz: frequency.frequency_ghz,
            seconds,
            elevation_deg: geometry.required("elangle")?,
            operation: match malfunction(&how) {
                Some(report) => Operation::Malfunction(report),
                None => Operation::of_mode(&what.text("product")),
            },
            rays: shape.rows,
            gates: shape.columns,
            first_gate_km: start_km + gate_km / 2.0,
            gate_km,
        };
        let fields = moments.iter().map(Moment::name).collect();
        Ok(Outline { header, fields })
    }

    /// Tells whether the file's version gives the range at which the gates begin in metres.
    fn has_start_in_metres(&self) -> Result<bool, Error> {
        let version = self.root.attributes()?.text("Conventions");
        Ok(version.as_str() >= FIRST_VERSION_IN_METRES)
    }

    /// Reads the range at which the first gate begins, from a sweep's `where`.
    fn range_start_km(&self, geometry: &Attributes) -> Result<f64, Error> {
        let start = geometry.number("rstart").unwrap_or(0.0);
        if self.has_start_in_metres()? || start > FARTHEST_START_KM {
            Ok(start / 1000.0)
        } else {
            Ok(start)
        }
    }

    /// Reads where the antenna pointed for each ray, and when. Where the file has no value for
    /// each ray, they are evenly spaced, and have the sweep's elevation and time.
    fn rays(&self, dataset: &Node, header: &Header) -> Result<Vec<Ray>, Error> {
        let how = self.inherited(dataset, "how")?;
        let sector = Sector::of(&self.inherited(dataset, "where")?, &how);
        // Values for each ray that stand at the root can be those of only one sweep.
        let own_how = match self.datasets.len() {
            1 => how,
            _ => dataset.attributes_of("how")?,
        };
        let read_ray_values = |name| {
            let values = own_how.numbers(name)?;
            (values.len() == header.rays).then_some(values)
        };
        let start_azimuths = read_ray_values("startazA");
        let stop_azimuths = read_ray_values("stopazA");
        let start_times = read_ray_values("startazT");
        let stop_times = read_ray_values("stopazT");
        let elevations = read_ray_values("elangles");
        let ray = |index: usize| Ray {
            azimuth_deg: match (&start_azimuths, &stop_azimuths) {
                (Some(starts), Some(stops)) => mean_azimuth(starts[index], stops[index]),
                _ => sector.centre_deg(index, header.rays),
            },
            elevation_deg: match &elevations {
                Some(elevations) => elevations[index],
                None => header.elevation_deg,
            },
            seconds: match (&start_times, &stop_times) {
                (Some(starts), Some(stops)) => starts[index].midpoint(stops[index]),
                _ => header.seconds as f64,
            },
        };
        Ok((0..header.rays).map(ray).collect())
    }
}

impl Sector {
    /// Takes the sector that a sweep's `where` gives, or else the full circle.
    fn of(geometry: &Attributes, how: &Attributes) -> Self {
        if let Some(start_deg) = geometry.number("startaz")
            && let Some(stop_deg) = geometry.number("stopaz")
        {
            let span_deg = (stop_deg - start_deg).rem_euclid(360.0);
            if span_deg > NARROWEST_SECTOR_DEG {
                return Self {
                    start_deg,
                    span_deg,
                };
            }
        }
        Self {
            start_deg: how.number("astart").unwrap_or(0.0),
            span_deg: 360.0,
        }
    }

    /// Gives the azimuth of the centre of the ray at `index`, when `ray_count` rays share the
    /// sector.
    fn centre_deg(&self, index: usize, ray_count: usize) -> f64 {
        (self.start_deg + (index as f64 + 0.5) * self.span_deg / ray_count as f64).rem_euclid(360.0)
    }
}

/// Tells whether much of a field is marked as no data, and none of it as no echo.
///
/// Where its source has one code for both, xradar declares that as no data, and makes up a code for
/// no echo that no gate has.
fn has_only_no_data(field: &Field) -> bool {
    let values = field.values();
    let no_data = values.iter().filter(|value| value.is_nan()).count();
    no_data as f64 > MOST_NO_DATA_SHARE * values.len() as f64 && !values.contains(&Field::NO_ECHO)
}

impl Moment {
    /// Gives the field's name, such as `DBZH`.
    fn name(&self) -> String {
        self.what.text("quantity")
    }

    /// Reads the gates. A value is `offset + gain * code`, except for the two special codes that
    /// mean "no data" and "no echo". `outer_how` is the `how` of its sweep.
    fn read(&self, outer_how: &Attributes) -> Result<StoredField, Error> {
        let gain = self.what.number("gain").unwrap_or(1.0);
        let offset = self.what.number("offset").unwrap_or(0.0);
        let no_data = self.special_code("nodata");
        let no_echo = self.special_code("undetect");
        // Java has no bytes without a sign, so its programs store the codes from 128 up as negative
        // ones. A declared code that a signed byte cannot hold gives that away.
        let has_false_sign = self.array.holds_signed_bytes() && no_data.max(no_echo) > 127.0;
        let mut values: Field = self.array.values(|code| {
            let code = if has_false_sign && code < 0.0 {
                code + 256.0
            } else {
                code
            };
            if code as f32 == no_echo {
                Gate::NoEcho
            } else if code as f32 == no_data {
                Gate::NoData
            } else {
                Gate::Value((offset + gain * code) as f32)
            }
        })?;
        let is_no_echo_made_up = no_data != no_echo
            && XRADAR_NO_ECHO_CODES.contains(&no_echo)
            && has_only_no_data(&values);
        if is_no_echo_made_up {
            let empty = values
                .values_mut()
                .iter_mut()
                .filter(|value| value.is_nan());
            empty.for_each(|value| *value = Field::NO_ECHO);
        }
        let how = self.group.attributes_of("how")?.or(outer_how);
        values.label = Label {
            history: self.tasks(&how)?,
            packing: Some(Packing { gain, offset }),
            malfunction: malfunction(&how),
            ..Label::default()
        };
        Ok(StoredField {
            values,
            has_one_code: no_data == no_echo || is_no_echo_made_up,
        })
    }

    /// Names the tasks that have changed the field's values.
    fn tasks(&self, how: &Attributes) -> Result<String, Error> {
        for quality in self.group.numbered("quality")? {
            if quality.attributes_of("how")?.text("task") == BALTRAD_CORRECTION {
                return Ok(BALTRAD_CORRECTION.to_owned());
            }
        }
        Ok(how.text("task"))
    }

    /// Gives the code that the attribute `nodata` or `undetect` declares. If the file declares
    /// none, it gives NaN, which is equal to no code.
    ///
    /// The code is an `f32`, because an array of floats stores it in that precision, and it might
    /// not equal the attribute in full precision.
    fn special_code(&self, name: &str) -> f32 {
        self.what.number(name).map_or(f32::NAN, |code| code as f32)
    }
}

/// Gives the radar's message if it reports a fault of its own. The message may be empty.
fn malfunction(how: &Attributes) -> Option<String> {
    how.is_true("malfunc").then(|| how.text("radar_msg"))
}

/// Lists the fields of a sweep, whose own `what` is `outer_what`.
fn moments_of(dataset: &Node, outer_what: &Attributes) -> Result<Vec<Moment>, Error> {
    let mut moments = Vec::new();
    for group in dataset.numbered("data")? {
        let Some(array) = group.child("data") else {
            return Err(Error::invalid("a moment has no array"));
        };
        let what = group.attributes_of("what")?.or(outer_what);
        moments.push(Moment { group, array, what });
    }
    Ok(moments)
}

/// Refuses a product that is not polar, such as a composite of several radars.
fn require_polar(what: &Attributes) -> Result<(), Error> {
    let object = what.text("object");
    if POLAR_OBJECTS.contains(&object.as_str()) {
        return Ok(());
    }
    Err(Error::invalid(message!(
        "it holds a product of the kind {kind}, not polar sweeps",
        kind = quoted(&object)
    )))
}

/// Reads when a sweep began, or else the time of its volume, in seconds from 1970.
fn start_seconds(what: &Attributes) -> Result<i64, Error> {
    let read = |day_name, clock_name| {
        let digits = what.text(day_name) + &what.text(clock_name);
        DateTime::strptime("%Y%m%d%H%M%S", digits).ok()
    };
    let Some(start) = read("startdate", "starttime").or_else(|| read("date", "time")) else {
        return Err(Error::invalid("it gives no date and time"));
    };
    Ok(start.duration_since(date(1970, 1, 1).into()).as_secs())
}

/// Picks the radar's name from a `source` such as `WMO:06410,PLC:Jabbeke`. It is empty if there
/// is none.
fn radar_name(what: &Attributes) -> String {
    let source = what.text("source");
    for key in NAME_KEYS {
        if let Some(name) = source.split(',').find_map(|part| part.strip_prefix(key)) {
            return name.to_owned();
        }
    }
    String::new()
}

/// Reads the radar's frequency, or else works it out from its wavelength.
fn frequency_ghz(how: &Attributes) -> Option<f64> {
    if let Some(hertz) = how.number("frequency") {
        return Some(hertz / 1e9);
    }
    let stated = how.number("wavelength")?;
    let wavelength_cm = if stated < SHORTEST_WAVELENGTH_CM {
        100.0 * stated
    } else {
        stated
    };
    Some(LIGHT_CM_PER_NS / wavelength_cm)
}
