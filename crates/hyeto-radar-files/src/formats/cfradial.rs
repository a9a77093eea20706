//! CfRadial, the NetCDF convention for radar sweeps.
//!
//! CfRadial 1 has the rays of all sweeps in one array, and says at which ray each sweep starts and
//! ends. CfRadial 2 has a group for each sweep.
//!
//! A "sweep" is one turn of the antenna. It consists of rays, and each ray of "gates" at increasing
//! range. A "field" holds one measured quantity, such as reflectivity, for every gate.

use std::iter::repeat;
use std::ops::Range;

use hyeto_base::{Error, message};
use hyeto_netcdf::netcdf::{self, Dataset, ROOT, Variable};
use hyeto_radar::{Field, Gate, GateSpacing, Header, Ray, Site};

use super::reader::{
    Contents, Extent, Format, Opened, RadarFrequency, Reader, StoredField, UnidentifiedFile,
    read_fields, sweep_has_gone,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "CfRadial",
    open,
};

/// The `history` attribute that hyeto writes in a sweep that it has corrected. Such a file is
/// recognised by this text, so that it is not corrected twice.
pub const CORRECTED: &str = "Screened, and corrected for attenuation, by hyeto";

/// A frequency should be in hertz. One below this was given in gigahertz.
const LOWEST_FREQUENCY_HZ: f64 = 1e3;
/// The length of the file's unit of time is found by decoding two times that lie this many units
/// apart. Decoding gives whole seconds, so one unit would not be enough if it is a millisecond.
const MANY_TIME_UNITS: f64 = 1e6;

/// An open CfRadial file.
struct CfRadial {
    /// The NetCDF file.
    dataset: Dataset,
    /// Where each sweep is. There is at least one.
    places: Vec<SweepPlace>,
}

/// Where one sweep is in its file.
struct SweepPlace {
    /// The group that holds its variables.
    group: String,
    /// Its rays among those of the group.
    rays: Range<usize>,
    /// Its index in the group's variables that have a value for each sweep.
    index: usize,
}

/// Reads one sweep.
struct SweepReader<'a> {
    /// The NetCDF file.
    dataset: &'a Dataset,
    /// Where the sweep is in it.
    place: &'a SweepPlace,
}

/// Opens a file if it is NetCDF with ranges and azimuths.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    if !netcdf::recognises(&input.signature) {
        return Ok(None);
    }
    let dataset = Dataset::open(input.source)?;
    let places = if count_rays(&dataset, ROOT).is_some()
        && let Some(first_rays) = dataset.variable(ROOT, "sweep_start_ray_index")
        && let Some(last_rays) = dataset.variable(ROOT, "sweep_end_ray_index")
    {
        sweeps_in_root(&first_rays.values()?, &last_rays.values()?)
    } else {
        sweeps_in_groups(&dataset)?
    };
    if places.is_empty() {
        return Ok(None);
    }
    Ok(Some(Box::new(CfRadial { dataset, places })))
}

/// Counts the rays of a group. Gives None if the group lacks ranges or azimuths.
fn count_rays(dataset: &Dataset, group: &str) -> Option<usize> {
    dataset.variable(group, "range")?;
    let azimuth = dataset.variable(group, "azimuth")?;
    Some(azimuth.shape().first()?.size)
}

/// Lists the sweeps of CfRadial 1, from the index of the first and of the last ray of each.
fn sweeps_in_root(first_rays: &[f64], last_rays: &[f64]) -> Vec<SweepPlace> {
    let mut places = Vec::new();
    for (index, (&first, &last)) in first_rays.iter().zip(last_rays).enumerate() {
        places.push(SweepPlace {
            group: ROOT.to_owned(),
            rays: first as usize..(last + 1.0) as usize,
            index,
        });
    }
    places
}

/// Lists the sweeps of CfRadial 2: each group that has rays, and last the root if it has any.
fn sweeps_in_groups(dataset: &Dataset) -> Result<Vec<SweepPlace>, Error> {
    let mut groups = dataset.groups()?;
    // Shorter names come first, so that `sweep_2` precedes `sweep_10`.
    groups.sort_by_key(|name| (name.len(), name.clone()));
    groups.push(ROOT.to_owned());
    let mut places = Vec::new();
    for group in groups {
        if let Some(count) = count_rays(dataset, &group) {
            places.push(SweepPlace {
                group,
                rays: 0..count,
                index: 0,
            });
        }
    }
    Ok(places)
}

impl Reader for CfRadial {
    fn format(&self) -> &'static str {
        if self.places[0].group == ROOT {
            "CfRadial 1"
        } else {
            "CfRadial 2"
        }
    }

    fn is_corrected(&self) -> bool {
        self.dataset.attribute("history") == CORRECTED
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        let dataset = &self.dataset;
        let outline = |place| SweepReader { dataset, place }.outline();
        self.places.iter().map(outline).collect()
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let sweep = SweepReader {
            dataset: &self.dataset,
            place: self.places.get(index).ok_or_else(sweep_has_gone)?,
        };
        Ok(Contents {
            rays: sweep.rays()?,
            fields: read_fields(names, |name| sweep.field(name, header.gates))?,
        })
    }
}

impl<'a> SweepReader<'a> {
    /// Describes the sweep.
    fn outline(&self) -> Result<Outline, Error> {
        let range = self.required("range")?;
        let is_in_km = range.attribute("units").starts_with('k');
        let ranges = range.values()?;
        let units_per_km = if is_in_km { 1.0 } else { 1000.0 };
        let spacing = GateSpacing::of(&ranges, units_per_km)?;
        let frequency = RadarFrequency::new(self.frequency_ghz()?);
        let median_elevation_deg = self.median_elevation_deg()?;
        let is_ppi = self.is_ppi();
        let site = self.site()?;
        let earliest = self
            .ray_seconds()?
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        let elevation_deg = match self.fixed_angle_deg()? {
            // In a sweep of another mode, the fixed angle is an azimuth.
            Some(fixed_angle) if is_ppi => fixed_angle,
            _ => median_elevation_deg,
        };
        let header = Header {
            site,
            band: frequency.band,
            frequency_ghz: frequency.frequency_ghz,
            seconds: earliest.floor() as i64,
            elevation_deg,
            is_ppi,
            rays: self.place.rays.len(),
            gates: ranges.len(),
            first_gate_km: spacing.first_gate_km,
            gate_km: spacing.gate_km,
        };
        let fields = self.field_names()?;
        Ok(Outline { header, fields })
    }

    /// Reads the radar's name and place.
    fn site(&self) -> Result<Site, Error> {
        let coordinate = |name: &str| {
            self.number(name, 0)?
                .ok_or_else(|| Error::invalid(message!("the radar's {name} is missing", name)))
        };
        let name = ["instrument_name", "site_name"]
            .into_iter()
            .map(|attribute| self.dataset.attribute(attribute))
            .find(|name| !name.is_empty() && name != "None");
        Ok(Site {
            name: name.unwrap_or_default(),
            lat: coordinate("latitude")?,
            lon: coordinate("longitude")?,
            altitude_m: coordinate("altitude")?,
        })
    }

    /// Reads the radar's frequency, if the file gives it.
    fn frequency_ghz(&self) -> Result<Option<f64>, Error> {
        Ok(match self.number("frequency", 0)? {
            Some(hertz) if hertz >= LOWEST_FREQUENCY_HZ => Some(hertz / 1e9),
            gigahertz => gigahertz,
        })
    }

    /// Tells whether the sweep is a PPI, in which the antenna turns in azimuth at one elevation.
    /// That is assumed if the file does not say.
    fn is_ppi(&self) -> bool {
        let Some(Ok(modes)) = self.find("sweep_mode").map(Variable::texts) else {
            return true;
        };
        let own_mode = modes.get(self.place.index);
        own_mode.is_none_or(|mode| Header::is_ppi_mode(mode))
    }

    /// Reads the angle that the antenna was set to, if the sweep's own group gives it.
    fn fixed_angle_deg(&self) -> Result<Option<f64>, Error> {
        for name in ["fixed_angle", "sweep_fixed_angle"] {
            if self.dataset.variable(&self.place.group, name).is_some() {
                return self.number(name, self.place.index);
            }
        }
        Ok(None)
    }

    /// Finds the median of the rays' elevations. Of an even number, it is the higher of the middle
    /// two.
    fn median_elevation_deg(&self) -> Result<f64, Error> {
        let mut elevations = self.read_ray_values("elevation")?;
        elevations.sort_by(f64::total_cmp);
        let median = elevations.get(elevations.len() / 2).copied();
        median.ok_or_else(|| Error::invalid("a sweep has no rays"))
    }

    /// Lists the variables that have a value for each gate of each ray.
    fn field_names(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for variable in self.dataset.variables_in(&self.place.group)? {
            if matches!(variable.dimension_names()[..], [_, "range"] | ["n_points"]) {
                names.push(variable.name().to_owned());
            }
        }
        Ok(names)
    }

    /// Reads where the antenna pointed for each ray, and when.
    fn rays(&self) -> Result<Vec<Ray>, Error> {
        let azimuths = self.read_ray_values("azimuth")?;
        let elevations = self.read_ray_values("elevation")?;
        let seconds = self.ray_seconds()?;
        let ray = |index: usize| Ray {
            azimuth_deg: azimuths[index],
            elevation_deg: elevations[index],
            seconds: seconds[index],
        };
        Ok((0..azimuths.len()).map(ray).collect())
    }

    /// Reads the time of each ray, in seconds from 1970. Only two times are decoded by the
    /// calendar. The rest follow in proportion, and so keep their fractions of a second.
    fn ray_seconds(&self) -> Result<Vec<f64>, Error> {
        let times = self.read_ray_values("time")?;
        let Some(first) = times.iter().find(|time| time.is_finite()) else {
            return Err(Error::invalid("the rays have no time"));
        };
        let origin = first.floor();
        let decoded = self
            .required("time")?
            .decode_times(&[origin, origin + MANY_TIME_UNITS])?;
        let origin_seconds = decoded[0] as f64;
        let span_seconds = (decoded[1] - decoded[0]) as f64;
        let in_seconds = |time| origin_seconds + (time - origin) * span_seconds / MANY_TIME_UNITS;
        Ok(times.into_iter().map(in_seconds).collect())
    }

    /// Reads the field of this name, with this many gates in each ray.
    fn field(&self, name: &str, gates: usize) -> Result<StoredField, Error> {
        let variable = self.required(name)?;
        let coding = Coding::of(variable);
        let values = if variable.shape().len() == 2 {
            let codes = variable.packed(&[self.place.rays.clone(), 0..gates])?;
            codes.into_iter().map(|code| coding.gate(code)).collect()
        } else {
            self.ragged_field(variable, coding, gates)?
        };
        Ok(StoredField {
            values,
            has_one_code: coding.no_echo.is_none(),
        })
    }

    /// Reads a field whose rays differ in length and are stored end to end. The gates that a ray
    /// lacks have no data.
    fn ragged_field(
        &self,
        variable: Variable<'_>,
        coding: Coding,
        gates: usize,
    ) -> Result<Field, Error> {
        let starts = self.read_ray_values("ray_start_index")?;
        let counts = self.read_ray_values("ray_n_gates")?;
        let Some(last_ray) = starts.len().checked_sub(1) else {
            return Err(Error::invalid("a sweep has no rays"));
        };
        let points = starts[0] as usize..(starts[last_ray] + counts[last_ray]) as usize;
        let codes = variable.packed(std::slice::from_ref(&points))?;
        let codes_of_ray = |ray_index: usize| {
            let start = (starts[ray_index] as usize).checked_sub(points.start)?;
            codes.get(start..)?.get(..counts[ray_index] as usize)
        };
        let gates_of_ray = |ray_index: usize| {
            let own_codes = codes_of_ray(ray_index).unwrap_or_default();
            let measured = own_codes.iter().map(|&code| coding.gate(code));
            measured.chain(repeat(Gate::NoData)).take(gates)
        };
        Ok((0..=last_ray).flat_map(gates_of_ray).collect())
    }

    /// Finds the sweep's own variable of this name, or else the one that holds for the whole file.
    fn find(&self, name: &str) -> Option<Variable<'a>> {
        [self.place.group.as_str(), ROOT, "radar_parameters"]
            .into_iter()
            .find_map(|group| self.dataset.variable(group, name))
    }

    /// Finds a variable that the format demands.
    fn required(&self, name: &str) -> Result<Variable<'a>, Error> {
        self.find(name)
            .ok_or_else(|| Error::invalid(message!("the variable {name} is missing", name)))
    }

    /// Reads the value at an index of a variable. Gives None if it is absent or not finite.
    fn number(&self, name: &str, index: usize) -> Result<Option<f64>, Error> {
        let Some(variable) = self.find(name) else {
            return Ok(None);
        };
        let value = variable.values()?.get(index).copied();
        Ok(value.filter(|value| value.is_finite()))
    }

    /// Reads the sweep's part of a variable that has a value for each ray.
    fn read_ray_values(&self, name: &str) -> Result<Vec<f64>, Error> {
        let values = self.required(name)?.values()?;
        match values.get(self.place.rays.clone()) {
            Some(own) => Ok(own.to_vec()),
            None => Err(Error::invalid(message!(
                "{name} lacks rays of a sweep",
                name
            ))),
        }
    }
}

/// How a field's stored codes stand for values: `value = unit_factor * (offset + gain * code)`.
#[derive(Clone, Copy)]
struct Coding {
    /// The variable's `scale_factor`.
    gain: f64,
    /// The variable's `add_offset`.
    offset: f64,
    /// The factor that converts a phase in radians to degrees. It is 1 for any other field.
    unit_factor: f64,
    /// The code for no echo, if that differs from the fill value.
    no_echo: Option<f64>,
}

impl Coding {
    /// Reads the coding from a field's attributes.
    fn of(variable: Variable<'_>) -> Self {
        let is_in_radians = variable.attribute("units").starts_with("rad");
        let fill = variable.number("_FillValue");
        Self {
            gain: variable.number("scale_factor").unwrap_or(1.0),
            offset: variable.number("add_offset").unwrap_or(0.0),
            unit_factor: if is_in_radians {
                1_f64.to_degrees()
            } else {
                1.0
            },
            no_echo: variable
                .number("_Undetect")
                .filter(|&code| Some(code) != fill),
        }
    }

    /// Decodes one gate. The file's fill value arrives here as NaN.
    ///
    /// If the file has no separate code for "no echo", the fill value is read as no echo. Otherwise
    /// the fill value stays NaN, which a field stores as no data.
    #[inline(always)]
    fn gate(self, code: f64) -> Gate {
        match self.no_echo {
            None if code.is_nan() => Gate::NoEcho,
            Some(no_echo) if code as f32 == no_echo as f32 => Gate::NoEcho,
            _ => Gate::Value((self.unit_factor * (self.offset + self.gain * code)) as f32),
        }
    }
}
