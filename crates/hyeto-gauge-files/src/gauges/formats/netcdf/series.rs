//! Finding the layout of a NetCDF file, and reading its rain.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, Notices, Source, listed, message, quoted, setting};
use hyeto_gauge::{Gauge, Measurements, Reading};
use hyeto_netcdf::netcdf::{Dataset, Variable};
use hyeto_table::Origin;

use super::stations::{assign_roles, read_stations};
use crate::cf_rain::is_rain_variable;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{
    Arrangement, Clock, ColumnRole, Evidence, Layout, RainColumn, WithEvidence,
};
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, Reader};
use crate::gauges::time::{Spacing, Timeline};
use hyeto_rain_table::{CfUnits, Instant, Role, Stamp};

/// The name of the format, and of its one arrangement.
const NAME: &str = "CF-NetCDF station series";
/// Weather models leave small negative values from rounding. Those within this many millimetres of
/// zero are read as dry. The limit is hyeto's own choice.
const NOISE_MM: f64 = 1e-3;

/// Opens a NetCDF file, and finds its rain and its times. `presets` gets the name of the format,
/// and is told if the times mark the starts of their steps.
pub(crate) fn open(source: &Source, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    presets.format = Some(WithEvidence::inferred(
        NAME,
        "the file begins as NetCDF does",
    ));
    let dataset = Dataset::open(source)?;
    let variables = dataset.variables()?;
    let in_file = |error: Error| error.in_source(source);
    let rain = find_rain(&variables, presets).map_err(in_file)?;
    let time = find_time(&variables, variables[rain]).map_err(in_file)?;
    let marks = variables[time].time_marks()?;
    if marks.are_starts {
        let bounds = variables[time].attribute("bounds");
        presets.stamp = WithEvidence::stated(Stamp::Start, "the lower bounds in", &bounds);
    }
    Ok(Box::new(SeriesFile {
        origin: Origin::whole(source),
        dataset,
        rain_index: rain,
        time_index: time,
        stamps: marks.values,
    }))
}

/// Finds the index of the one variable of rain: the user's, or else one with a usual name.
fn find_rain(variables: &[Variable<'_>], presets: &Presets) -> Result<usize, Error> {
    let is_rain = |&index: &usize| match presets.options.column.get(&Role::Value) {
        Some(name) => variables[index].name() == name,
        None => is_rain_variable(variables[index]),
    };
    let found: Vec<usize> = (0..variables.len()).filter(is_rain).collect();
    if let [only] = found[..] {
        return Ok(only);
    }
    let names = listed(variables.iter().map(|variable| variable.name()));
    let column = setting("column").to("value=NAME");
    let cause = message!("has no single variable of rain among {names}", names);
    Err(Error::foreign(cause).with_remedy(message!("Name it with {column}", column)))
}

/// Finds the index of the rain's variable of time. It is an error if the rain is a grid, or if the
/// stations have times of their own, as in a ragged array.
fn find_time(variables: &[Variable<'_>], rain: Variable<'_>) -> Result<usize, Error> {
    let dimensions = rain.shape();
    let is_time = |variable: &Variable<'_>| {
        variable.attribute("units").contains(" since ")
            && matches!(variable.shape()[..], [only] if dimensions.contains(&only))
    };
    let is_ragged = |variable: &Variable<'_>| {
        !variable.attribute("sample_dimension").is_empty()
            || !variable.attribute("instance_dimension").is_empty()
    };
    match variables.iter().position(is_time) {
        Some(time) if dimensions.len() <= 2 && !variables.iter().any(is_ragged) => Ok(time),
        _ => Err(Error::foreign(message!(
            "the variable {name} is not a series over time, or over time and station",
            name = quoted(rain.name())
        ))
        .with_remedy("Extract the points that you need, or give a grid to `hyeto grid`")),
    }
}

/// How the values of the rain are ordered.
struct Shape<'a> {
    /// The name of the dimension of stations. None in a file of one station.
    station_dimension: Option<&'a str>,
    /// The number of stations.
    stations: usize,
    /// The number of times.
    times: usize,
    /// Whether the values of one time lie together, and not those of one station.
    is_time_first: bool,
}

impl<'a> Shape<'a> {
    /// Finds the shape of the rain, which has the one dimension of its time and at most one other.
    fn new(rain: Variable<'a>, time: Variable<'a>) -> Self {
        let time_dimension = time.shape()[0];
        let dimensions = rain.shape();
        let other = dimensions
            .iter()
            .find(|other| other.name != time_dimension.name);
        Self {
            station_dimension: other.map(|other| other.name),
            stations: other.map_or(1, |other| other.size),
            times: time_dimension.size,
            is_time_first: dimensions[0].name == time_dimension.name,
        }
    }

    /// Gives the index among the values of one station's value at one time.
    fn index_of(&self, station_index: usize, time_index: usize) -> usize {
        if self.is_time_first {
            time_index * self.stations + station_index
        } else {
            station_index * self.times + time_index
        }
    }
}

/// An open NetCDF file of station series. In its layout, each variable counts as a column.
struct SeriesFile {
    /// Where it comes from.
    origin: Origin,
    /// The file.
    dataset: Dataset,
    /// The index of the variable of rain.
    rain_index: usize,
    /// The index of the variable of time.
    time_index: usize,
    /// The times, or their lower bounds, in the units of that variable.
    stamps: Vec<f64>,
}

impl Reader for SeriesFile {
    fn find_layout(&self, presets: &Presets, _: &mut Notices) -> Result<Layout, Error> {
        let variables = self.dataset.variables()?;
        let shape = Shape::new(variables[self.rain_index], variables[self.time_index]);
        let mut layout =
            presets.begin_layout(WithEvidence::fixed_by_format(Arrangement::new(NAME), NAME));
        layout.headings = variables.iter().map(|v| v.name().to_owned()).collect();
        assign_roles(&variables, shape.station_dimension, &mut layout);
        let time_units =
            Evidence::stated("the units", &variables[self.time_index].attribute("units"));
        layout.assign(self.time_index, ColumnRole::Time, time_units.clone());
        layout.set_rain(vec![rain_column(
            variables[self.rain_index],
            self.rain_index,
            presets,
        )?]);
        layout.zone = Some(WithEvidence::new(Clock::OwnOffsets, time_units));
        layout.stamp = Some(presets.stamp.clone());
        layout.step = presets.step();
        layout.absent = Some(presets.absent.clone());
        Ok(layout)
    }

    fn read(&self, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
        let [rain] = &layout.rain[..] else {
            return Err(Error::invalid("has no single variable of rain"));
        };
        let variables = self.dataset.variables()?;
        let shape = Shape::new(variables[rain.column], variables[self.time_index]);
        let values = variables[rain.column].values()?;
        let timeline = self.timeline(variables[self.time_index])?;
        let spacing = Spacing::find(&timeline, layout, shape.stations, &self.origin, notices)?;
        let millimetres = rain.factor * rain.units.value.millimetres_in(spacing.step.value);
        // Codes are compared in single precision. A file may store -99.9 in that precision, which
        // is not equal to -99.9 in double precision.
        let codes = layout.missing.iter().flat_map(|codes| &codes.value);
        let codes: Vec<f32> = codes.map(|&code| code as f32).collect();

        let mut contents = Contents::from_gauges(Vec::new());
        spacing.note_step_in(&mut contents.layout_updates);
        let stations = read_stations(&variables, layout, shape.stations, &self.origin)?;
        for (index, station) in stations.into_iter().enumerate() {
            let mut readings = Vec::with_capacity(shape.times);
            for time in 0..shape.times {
                let value = values[shape.index_of(index, time)];
                readings.push(reading_in(value, millimetres, &codes).map_err(|error| {
                    let context = message!("at station {id}, ", id = &station.id);
                    error.after(context).at_row(time as u64 + 1)
                })?);
            }
            contents.gauges.push(Gauge::new(
                station,
                Measurements::Record(spacing.make_record(readings)),
            ));
        }
        Ok(contents)
    }
}

impl SeriesFile {
    /// Makes the timeline of the timestamps, in UTC. The times are numbered from 1, as rows are.
    fn timeline(&self, time: Variable<'_>) -> Result<Timeline, Error> {
        let mut timeline = Timeline::default();
        for (row, seconds) in (1..).zip(time.decode_times(&self.stamps)?) {
            let offset = Some(0);
            timeline.push(Instant { seconds, offset }, row);
        }
        Ok(timeline)
    }
}

/// Describes the variable of rain, which has this index. Its unit is its own, or else the user's.
fn rain_column(rain: Variable<'_>, index: usize, presets: &Presets) -> Result<RainColumn, Error> {
    let evidence = if presets.options.column.contains_key(&Role::Value) {
        Evidence::Setting("column")
    } else {
        Evidence::stated("the variable", rain.name())
    };
    let written = rain.attribute("units");
    match (CfUnits::parse(&written), &presets.units) {
        (Some(CfUnits { units, factor }), _) => Ok(RainColumn {
            factor,
            ..RainColumn::new(
                index,
                evidence,
                WithEvidence::stated(units, "the units", &written),
            )
        }),
        (None, Some(given)) => Ok(RainColumn::new(index, evidence, given.clone())),
        (None, None) => Err(Error::ambiguous(message!(
            "the variable {name} has the unit \"{written}\", which is not known",
            name = quoted(rain.name()),
            written
        ))
        .with_remedy(message!("Give it with {units}", units = setting("units")))),
    }
}

/// Turns a value into a reading. `millimetres` is the depth that a value of 1 stands for, and
/// `codes` are the values that mean "missing".
fn reading_in(value: f64, millimetres: f64, codes: &[f32]) -> Result<Reading, Error> {
    let depth = value * millimetres;
    if depth.is_nan() || codes.contains(&(value as f32)) {
        Ok(Reading::MISSING)
    } else if depth > -NOISE_MM {
        reading_of(Some(depth.max(0.0)))
    } else {
        reading_of(Some(depth))
    }
}
