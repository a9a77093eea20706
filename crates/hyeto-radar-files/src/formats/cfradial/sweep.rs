//! Reading where, when and how one sweep of a CfRadial file was measured.

use std::ops::Range;

use hyeto_base::{Error, message};
use hyeto_netcdf::netcdf::{Dataset, ROOT, Variable, real_times};
use hyeto_radar::{GateSpacing, Header, Operation, Ray, Site, signed_angle_deg};

use crate::formats::reader::RadarFrequency;
use crate::outline::Outline;

/// A frequency should be in hertz. One below this was given in gigahertz.
const LOWEST_FREQUENCY_HZ: f64 = 1e3;
/// The length of the file's unit of time is found by decoding two times that lie this many units
/// apart. Decoding gives whole seconds, so one unit would not be exact enough.
const MANY_TIME_UNITS: f64 = 1e3;
/// The units of time that are shorter than a second, each with how many of it make a second.
const SHORT_TIME_UNITS: [(&str, f64); 7] = [
    ("milli", 1e3),
    ("ms", 1e3),
    ("micro", 1e6),
    ("us", 1e6),
    ("µs", 1e6),
    ("nano", 1e9),
    ("ns", 1e9),
];
/// A radar whose latitude or longitude changes by more than this in a sweep is moving. It is about
/// 200 m, which is far more than the scatter of a satellite fix.
const MOST_DRIFT_DEG: f64 = 0.002;
/// Ranges without a unit are in kilometres if they end before this number, and else in metres.
const LONGEST_RANGE_KM: f64 = 1000.0;
/// An antenna keeps within this of the elevation that it was set to. It is hyeto's own choice.
const MOST_POINTING_ERROR_DEG: f64 = 0.25;

/// Where one sweep is in its file.
pub(super) struct SweepPlace {
    /// The group that holds its variables.
    pub group: String,
    /// Its rays among those of the group.
    pub rays: Range<usize>,
    /// Its index in the group's variables that have a value for each sweep.
    pub index: usize,
}

/// Reads one sweep.
pub(super) struct SweepReader<'a> {
    /// The NetCDF file.
    pub dataset: &'a Dataset,
    /// Where the sweep is in it.
    pub place: &'a SweepPlace,
}

impl<'a> SweepReader<'a> {
    /// Describes the sweep.
    pub fn outline(&self) -> Result<Outline, Error> {
        let ranges = self.ranges_km()?;
        let spacing = GateSpacing::of(&ranges, 1.0)?;
        let frequency = RadarFrequency::new(self.frequency_ghz()?);
        let median_elevation_deg = self.median_elevation_deg()?;
        let operation = self.operation();
        let earliest = self
            .ray_seconds()?
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        let elevation_deg = match self.fixed_angle_deg()? {
            // In a sweep of another mode, the fixed angle is an azimuth.
            Some(fixed_deg)
                if operation == Operation::Ppi && fits(fixed_deg, median_elevation_deg) =>
            {
                fixed_deg
            }
            _ => median_elevation_deg,
        };
        let header = Header {
            site: self.site(),
            band: frequency.band,
            frequency_ghz: frequency.frequency_ghz,
            seconds: earliest.floor() as i64,
            elevation_deg,
            operation,
            rays: self.place.rays.len(),
            gates: ranges.len(),
            first_gate_km: spacing.first_gate_km,
            gate_km: spacing.gate_km,
        };
        let fields = self.field_names()?;
        Ok(Outline { header, fields })
    }

    /// Reads the range of each gate. A file may have one row of ranges for each sweep, and pad the
    /// shorter rows.
    fn ranges_km(&self) -> Result<Vec<f64>, Error> {
        let range = self.required("range")?;
        let mut ranges = match &range.shape()[..] {
            [rows, gates] => {
                let is_row_a_ray = rows.name == "time";
                let row = if is_row_a_ray {
                    self.place.rays.start
                } else {
                    self.place.index
                };
                range.slice(&[row..row + 1, 0..gates.size])?
            }
            _ => range.values()?,
        };
        while ranges.last().is_some_and(|last| last.is_nan()) {
            ranges.pop();
        }
        if is_in_km(range, &ranges) {
            return Ok(ranges);
        }
        Ok(ranges.iter().map(|metres| metres / 1000.0).collect())
    }

    /// Reads the known values of a coordinate of the radar, in rising order. The file has one for
    /// each ray, or one for all.
    fn track(&self, name: &str) -> Vec<f64> {
        let of_all = || self.required(name)?.values();
        let values = self.read_ray_values(name).or_else(|_| of_all());
        let mut values = values.unwrap_or_default();
        values.retain(|value| value.is_finite());
        values.sort_by(f64::total_cmp);
        values
    }

    /// Tells whether the radar flies, or changes its place during the sweep. The highest and the
    /// lowest tenth of its positions are passed over, since a satellite fix can drop out.
    fn is_moving(&self) -> bool {
        let drifts = |name| {
            let track = self.track(name);
            let tenth = track.len() / 10;
            matches!(track[tenth..track.len() - tenth], [low, .., high] if high - low > MOST_DRIFT_DEG)
        };
        let platform = self.text("platform_type", 0);
        let flies = platform.starts_with("aircraft") || platform.starts_with("satellite");
        flies || drifts("latitude") || drifts("longitude")
    }

    /// Reads the radar's name and place.
    fn site(&self) -> Site {
        let coordinate = |name: &str| {
            let track = self.track(name);
            track.get(track.len() / 2).copied().unwrap_or(f64::NAN)
        };
        let name = ["instrument_name", "site_name"]
            .into_iter()
            .map(|attribute| self.dataset.attribute(attribute))
            .find(|name| !name.is_empty() && name != "None");
        Site {
            name: name.unwrap_or_default(),
            lat: coordinate("latitude"),
            lon: coordinate("longitude"),
            altitude_m: coordinate("altitude"),
        }
    }

    /// Reads the radar's frequency, if the file gives it.
    fn frequency_ghz(&self) -> Result<Option<f64>, Error> {
        Ok(match self.number("frequency", 0)? {
            Some(hertz) if hertz >= LOWEST_FREQUENCY_HZ => Some(hertz / 1e9),
            gigahertz => gigahertz,
        })
    }

    /// Reads how the radar worked. A PPI is assumed if the file does not say.
    fn operation(&self) -> Operation {
        match Operation::of_mode(&self.text("sweep_mode", self.place.index)) {
            Operation::Ppi if self.is_moving() => Operation::Moving,
            stated => stated,
        }
    }

    /// Reads the text at an index of a variable. It is empty if there is none.
    fn text(&self, name: &str, index: usize) -> String {
        let texts = self.find(name).and_then(|variable| variable.texts().ok());
        texts
            .and_then(|texts| texts.into_iter().nth(index))
            .unwrap_or_default()
    }

    /// Tells for each ray whether the antenna had reached its position, and was not in transition
    /// from another sweep. A flag that is set for every ray says nothing.
    pub fn rays_in_position(&self) -> Vec<bool> {
        match self.read_ray_values("antenna_transition") {
            Ok(flags) if flags.contains(&0.0) => flags.iter().map(|&flag| flag != 1.0).collect(),
            _ => vec![true; self.place.rays.len()],
        }
    }

    /// Reads the angle that the antenna was set to, if the sweep's own group gives it.
    fn fixed_angle_deg(&self) -> Result<Option<f64>, Error> {
        for name in ["fixed_angle", "sweep_fixed_angle"] {
            if let Some(variable) = self.dataset.variable(&self.place.group, name) {
                let angle = self.number(name, self.place.index)?;
                return Ok(angle.map(|angle| angle * degrees_per_unit(variable)));
            }
        }
        Ok(None)
    }

    /// Finds the median of the rays' elevations. Of an even number, it is the higher of the middle
    /// two.
    fn median_elevation_deg(&self) -> Result<f64, Error> {
        let mut elevations = self.ray_angles_deg("elevation")?;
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
    pub fn rays(&self) -> Result<Vec<Ray>, Error> {
        let azimuths = self.ray_angles_deg("azimuth")?;
        let elevations = self.ray_angles_deg("elevation")?;
        let seconds = self.ray_seconds()?;
        let ray = |index: usize| Ray {
            azimuth_deg: azimuths[index],
            elevation_deg: elevations[index],
            seconds: seconds[index],
        };
        Ok((0..azimuths.len()).map(ray).collect())
    }

    /// Reads an angle of each ray.
    fn ray_angles_deg(&self, name: &str) -> Result<Vec<f64>, Error> {
        let factor = degrees_per_unit(self.required(name)?);
        let angles = self.read_ray_values(name)?;
        Ok(angles.iter().map(|angle| angle * factor).collect())
    }

    /// Says what had to be assumed of the sweep's ranges and elevation.
    pub fn assumptions(&self) -> Result<Vec<&'static str>, Error> {
        let mut assumptions = Vec::new();
        let range = self.required("range")?;
        if range.attribute("units").is_empty() && is_in_km(range, &range.values()?) {
            assumptions.push(
                "The ranges have no unit and end before 1000, so they were read as kilometres",
            );
        }
        if let Some(fixed_deg) = self.fixed_angle_deg()?
            && self.operation() == Operation::Ppi
            && !fits(fixed_deg, self.median_elevation_deg()?)
        {
            assumptions.push(
                "The fixed angle of a sweep is not the elevation of its rays, so theirs was used",
            );
        }
        Ok(assumptions)
    }

    /// Reads the time of each ray, in seconds from 1970. Only two times are decoded by the
    /// calendar. The rest follow in proportion, and so keep their fractions of a second.
    fn ray_seconds(&self) -> Result<Vec<f64>, Error> {
        let variable = self.required("time")?;
        let mut units = variable.attribute("units");
        let mut times = self.read_ray_values("time")?;
        if let Some((unit, since)) = units.split_once(' ')
            && let Some(per_second) = count_per_second(unit)
        {
            times = times.iter().map(|time| time / per_second).collect();
            units = format!("seconds {since}");
        }
        let Some(first) = times.iter().find(|time| time.is_finite()) else {
            return Err(Error::invalid("the rays have no time"));
        };
        let origin = first.floor();
        let calendar = variable.attribute("calendar");
        let decoded = real_times(&[origin, origin + MANY_TIME_UNITS], &units, &calendar)
            .map_err(|error| variable.locate(error))?;
        let origin_seconds = decoded[0] as f64;
        let span_seconds = (decoded[1] - decoded[0]) as f64;
        let in_seconds = |time| origin_seconds + (time - origin) * span_seconds / MANY_TIME_UNITS;
        Ok(times.into_iter().map(in_seconds).collect())
    }

    /// Finds the sweep's own variable of this name, or else the one that holds for the whole file.
    fn find(&self, name: &str) -> Option<Variable<'a>> {
        [self.place.group.as_str(), ROOT, "radar_parameters"]
            .into_iter()
            .find_map(|group| self.dataset.variable(group, name))
    }

    /// Finds a variable that the format demands.
    pub fn required(&self, name: &str) -> Result<Variable<'a>, Error> {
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
    pub fn read_ray_values(&self, name: &str) -> Result<Vec<f64>, Error> {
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

/// Tells whether these values of the variable of ranges are kilometres, and not metres.
fn is_in_km(range: Variable<'_>, values: &[f64]) -> bool {
    let unit = range.attribute("units").to_ascii_lowercase();
    let ends_soon = !values.iter().any(|&value| value >= LONGEST_RANGE_KM);
    unit.starts_with('k') || (unit.is_empty() && ends_soon)
}

/// Tells whether a sweep's fixed angle can be that of rays with this median elevation.
///
/// Of a volume that was scanned from the top down, xradar writes the rays in order of time but the
/// fixed angles in rising order. Rays that all have 0, or no elevation, contradict nothing.
fn fits(fixed_deg: f64, rays_deg: f64) -> bool {
    let apart_deg = signed_angle_deg(fixed_deg - rays_deg).abs();
    let rays_tell = rays_deg != 0.0 && rays_deg.abs() <= 360.0;
    !rays_tell || apart_deg <= MOST_POINTING_ERROR_DEG
}

/// Gives the factor that turns the angles of a variable into degrees.
pub(super) fn degrees_per_unit(variable: Variable<'_>) -> f64 {
    if variable.attribute("units").starts_with("rad") {
        1_f64.to_degrees()
    } else {
        1.0
    }
}

/// Tells how many of a unit of time make a second. None unless it is shorter than a second.
fn count_per_second(unit: &str) -> Option<f64> {
    let unit = unit.to_lowercase();
    let found = SHORT_TIME_UNITS
        .iter()
        .find(|(start, _)| unit.starts_with(start));
    found.map(|(_, count)| *count)
}
