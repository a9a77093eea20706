//! Finding the layout of a NetCDF file, and reading its rain.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, ErrorKind, Notices, Source, message, quoted};
use hyeto_cf::{Marks, Meaning, ReadAs, StationValues, Steps, Times, find_rain, is_time};
use hyeto_gauge::{Gauge, Grounds, Measurements};
use hyeto_netcdf::netcdf::{Dataset, Every, Header, NamedDimension, Variable, headers_of};
use hyeto_rain_table::{Instant, Role, Stamp, Values};
use hyeto_table::Origin;

use super::stations::{assign_roles, read_stations};
use crate::gauges::layout::{
    Arrangement, Clock, ColumnRole, Evidence, Layout, RainColumn, WithEvidence,
};
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, Reader};
use crate::gauges::time::{Spacing, Timeline};

/// The name of the format, and of its one arrangement.
const NAME: &str = "CF-NetCDF station series";

/// Opens a NetCDF file, and finds its rain and its times. `presets` gets the name of the format,
/// and what the bounds of the times say.
pub(crate) fn open(source: &Source, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    presets.format = Some(WithEvidence::inferred(
        NAME,
        "the file begins as NetCDF does",
    ));
    let dataset = Dataset::open(source)?;
    // In a folder, a file that is no series of rain is passed over.
    let foreign = |error: Error| error.with_kind(ErrorKind::Foreign).in_source(source);
    let all = dataset.all_variables()?;
    let chosen = find_rain(&headers_of(&all), 1, &presets.options).map_err(foreign)?;
    let rain = all[chosen].header();
    let variables = all[chosen].within_reach()?;
    let shape = Shape::find(&rain, &headers_of(&variables)).map_err(foreign)?;
    let time = variables[shape.time_index];
    let steps = Times::read(time)?
        .real_steps()
        .map_err(|error| time.locate(error))?;

    follow_bounds(steps.marks, &time.attribute("bounds"), presets);

    let options = &presets.options;
    let mut assumptions = Notices::default();
    let meaning = Meaning::of(&rain, &shape.time.name, &steps, options, &mut assumptions);
    let meaning = meaning.map_err(|error| error.in_source(source))?;
    meaning
        .step_of_record(&rain, &steps)
        .map_err(|error| error.in_source(source))?;
    let has_partial_unit = options
        .true_units
        .iter()
        .any(|own| !own.is_for_everything());
    let is_trusted = has_partial_unit || !options.trust.is_empty();
    Ok(Box::new(SeriesFile {
        origin: Origin::whole(source),
        dataset,
        chosen,
        rain,
        shape,
        steps,
        meaning,
        assumptions,
        is_trusted,
    }))
}

/// Tells the presets what the stamps mark, by the variable of bounds that has this name.
fn follow_bounds(marks: Marks, bounds: &str, presets: &mut Presets) {
    if marks == Marks::Starts {
        presets.stamp = WithEvidence::stated(Stamp::Start, "the lower bounds in", bounds);
    } else if marks == Marks::EndsOfTotals {
        presets.stamp = WithEvidence::stated(Stamp::End, "the upper bounds in", bounds);
        let totals = WithEvidence::stated(Values::RunningTotal, "the shared starts in", bounds);
        presets.values.get_or_insert(totals);
    }
}

/// How the values of the rain are ordered.
struct Shape {
    /// The index of the variable of time, among those within the rain's reach.
    time_index: usize,
    /// The dimension of time.
    time: NamedDimension,
    /// The dimension of stations. None in a file of one station.
    stations: Option<NamedDimension>,
    /// Whether the values of one time lie together, and not those of one station.
    is_time_first: bool,
}

impl Shape {
    /// Finds the rain's dimension of time and any of stations. Others must have one value, as those
    /// of a point that was selected from a grid have.
    ///
    /// It is an error if the rain is a grid, or if the stations have times of their own, as in a
    /// ragged array.
    fn find(rain: &Header, variables: &[Header]) -> Result<Self, Error> {
        let refusal = || {
            let cause = message!(
                "the variable {name} is not a series over time, or over time and station",
                name = quoted(&rain.name)
            );
            let remedy = "Extract the points that you need, or give a grid to `hyeto grid`";
            Error::foreign(cause).with_remedy(remedy)
        };
        let times = (0..variables.len()).filter(|&index| {
            is_time(&variables[index]) && rain.dimensions.contains(&variables[index].dimensions[0])
        });
        // Of several with the most times, the first is taken.
        let longest = times
            .rev()
            .max_by_key(|&index| variables[index].dimensions[0].size);
        let time_index = longest.ok_or_else(refusal)?;
        let time = variables[time_index].dimensions[0].clone();
        let is_ragged = |variable: &Header| {
            !variable.text("sample_dimension").is_empty()
                || !variable.text("instance_dimension").is_empty()
        };
        let mut longer = rain.dimensions.iter().filter(|own| own.size != 1);
        let others: Vec<&NamedDimension> = longer.clone().filter(|&own| *own != time).collect();
        if others.len() > 1 || variables.iter().any(is_ragged) {
            return Err(refusal());
        }
        Ok(Self {
            time_index,
            stations: others.first().copied().cloned(),
            is_time_first: longer.next() == Some(&time),
            time,
        })
    }

    /// Counts the stations.
    fn station_count(&self) -> usize {
        self.stations.as_ref().map_or(1, |stations| stations.size)
    }

    /// Sorts all the values of the rain into a series for each station.
    fn series_of(&self, values: &[f64]) -> Vec<Vec<f64>> {
        let count = self.station_count();
        let series_at = |station: usize| -> Vec<f64> {
            if self.is_time_first {
                values
                    .iter()
                    .skip(station)
                    .step_by(count)
                    .copied()
                    .collect()
            } else {
                values[station * self.time.size..][..self.time.size].to_vec()
            }
        };
        (0..count).map(series_at).collect()
    }
}

/// An open NetCDF file of station series. In its layout, each variable within the rain's reach
/// counts as a column.
struct SeriesFile {
    /// Where it comes from.
    origin: Origin,
    /// The file.
    dataset: Dataset,
    /// The index of the rain among all the file's variables.
    chosen: usize,
    /// What is said of the rain.
    rain: Header,
    /// How its values are ordered.
    shape: Shape,
    /// Its times, in UTC.
    steps: Steps,
    /// What one value is.
    meaning: Meaning,
    /// What was assumed in finding that.
    assumptions: Notices,
    /// Whether the user speaks for some of its values, so that they are not judged all together.
    is_trusted: bool,
}

impl Reader for SeriesFile {
    fn find_layout(&self, presets: &Presets, notices: &mut Notices) -> Result<Layout, Error> {
        let variables = self.variables()?;
        let mut layout =
            presets.begin_layout(WithEvidence::fixed_by_format(Arrangement::new(NAME), NAME));
        layout.headings = variables.iter().map(|v| v.name().to_owned()).collect();
        let stations = self.shape.stations.as_ref().map(|own| own.name.as_str());
        assign_roles(&variables, &self.rain, stations, &mut layout);
        let time_index = self.shape.time_index;
        let time_units = Evidence::stated("the units", &variables[time_index].attribute("units"));
        layout.assign(time_index, ColumnRole::Time, time_units.clone());
        layout.set_rain(vec![self.rain_column(&variables, presets)]);
        notices.append(self.assumptions.clone());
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
        let variables = self.variables()?;
        let count = self.shape.station_count();
        let spacing = Spacing::find(&self.timeline(), layout, count, &self.origin, notices)?;
        let whole = |own: &NamedDimension| Every::from(0..own.size);
        let everything: Vec<Every> = self.rain.dimensions.iter().map(whole).collect();
        let mut values = StationValues {
            series: self
                .shape
                .series_of(&variables[rain.column].values_at(&everything)?),
            read_as: ReadAs {
                units: rain.units.value,
                ..self.meaning.read_as(spacing.step.value)
            },
            is_trusted: self.is_trusted,
        };
        for codes in &layout.traces {
            values.replace(&codes.value, 0.0);
        }
        for codes in &layout.missing {
            values.replace(&codes.value, f64::NAN);
        }
        let all_readings = values.into_readings(&self.rain, &self.origin, notices)?;

        let mut contents = Contents::from_gauges(Vec::new());
        spacing.note_step_in(&mut contents.layout_updates);
        let stations = read_stations(&variables, layout, count, &self.origin)?;
        for (station, readings) in stations.into_iter().zip(all_readings) {
            let record = spacing.make_record(readings);
            contents
                .gauges
                .push(Gauge::new(station, Measurements::Record(record)));
        }
        Ok(contents)
    }
}

impl SeriesFile {
    /// Lists the variables within the rain's reach.
    fn variables(&self) -> Result<Vec<Variable<'_>>, Error> {
        self.dataset.all_variables()?[self.chosen].within_reach()
    }

    /// Makes the timeline of the timestamps. The times are numbered from 1, as rows are.
    fn timeline(&self) -> Timeline {
        let mut timeline = Timeline::default();
        for (row, &seconds) in (1..).zip(&self.steps.stamps) {
            let offset = Some(0);
            timeline.push(Instant { seconds, offset }, row);
        }
        timeline
    }

    /// Describes the rain as a column.
    fn rain_column(&self, variables: &[Variable<'_>], presets: &Presets) -> RainColumn {
        let rain = &self.rain;
        let unit = self.meaning.unit;
        let units = match &presets.units {
            Some(given) if unit.grounds == Grounds::Given => given.clone(),
            _ => WithEvidence::stated(unit.units, "the units", rain.text("units")),
        };
        let evidence = if presets.options.column.contains_key(&Role::Value) {
            Evidence::Setting("column")
        } else {
            Evidence::stated("the variable", &rain.name)
        };
        // The variables of the rain's own group come first, so the first of its name is the rain.
        let index = variables.iter().position(|own| own.name() == rain.name);
        RainColumn::new(index.unwrap_or_default(), evidence, units)
    }
}
