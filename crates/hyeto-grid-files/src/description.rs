//! What a grid's attributes say of its values.
//!
//! A *stamp* is the time that a file gives for a value. An *input* is an index along the grid's
//! dimension of time, counted through all its files.

use hyeto_base::time::{ModelCalendar, SECONDS_IN_A_DAY, midnight, midnight_of};
use hyeto_base::{Duration, Error, NoticeKind, Notices, message, quoted, setting};
use hyeto_cf::{Marks, Meaning, Span, StatedLimits, Steps, Times, Unit};
use hyeto_gauge::{Grounds, Provenance};
use hyeto_idf::IdfOptions;
use hyeto_idf::grid::{Conversion, Covering, GridInput, StampMarks, TimeAxis};
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::{ReadOptions, Stamp, TrueUnits, USUAL_CODES, Units};

/// The name by which settings mean every cell, where they would name a station.
pub(crate) const ALL_CELLS: &str = "all";

/// What one file, or one array, says of its rain.
#[derive(Debug, Clone, PartialEq)]
pub struct Description {
    /// The variable of rain.
    pub rain: Header,
    /// The name of its dimension of time.
    pub time_name: String,
    /// Its times.
    pub times: Times,
}

/// A grid as its attributes describe it, before any value has been looked at.
#[derive(Debug, Clone)]
pub struct Described {
    /// Its times, and what its values are.
    pub input: GridInput,
    /// What was assumed so far.
    pub notices: Notices,
    /// What its first file says of one value.
    pub(crate) meaning: Meaning,
    /// How its values are read.
    pub(crate) provenance: Provenance,
    /// Its valid range and packing, in the unit of the first file.
    pub(crate) limits: StatedLimits,
    /// When the step of each input begins, in seconds from 1970. It is empty if the years are not
    /// those of the real calendar.
    pub(crate) starts: Vec<i64>,
    /// Whether the bounds of time show running totals.
    pub(crate) has_bounds_of_totals: bool,
}

impl Described {
    /// Works out what the values are, from the descriptions of a grid's files in order of time.
    pub fn new(
        parts: &[&Description],
        reading: &ReadOptions,
        analysis: &IdfOptions,
    ) -> Result<Self, Error> {
        let mut notices = Notices::default();
        let first = parts[0];
        let calendar = first.times.first()?.calendar;
        let steps = joined_steps(parts, calendar)?;
        let meaning = Meaning::of(&first.rain, &first.time_name, &steps, reading, &mut notices)?;
        refuse_other_unit(first, reading)?;
        let marks = match steps.marks {
            Marks::Starts => StampMarks::Start,
            Marks::Unstated | Marks::StrayBounds if reading.stamp == Stamp::Start => {
                StampMarks::Start
            }
            _ => StampMarks::End,
        };
        let axis = TimeAxis::new(&steps.stamps, calendar, marks, analysis.year_start)?;
        let covering = covering_of(meaning.span, &axis)?;
        let starts = real_starts(&steps.stamps, calendar, marks, axis.step);

        let to_mm = meaning.unit.units.millimetres_in(covering.duration());
        let scale_of = |units: Units| units.millimetres_in(covering.duration()) / to_mm;
        let mut limits = StatedLimits::of(&first.rain);
        let mut scales = Vec::new();
        for part in parts {
            let scale = scale_of(unit_of_part(
                part,
                first,
                meaning.unit,
                reading,
                &mut notices,
            )?);
            limits = limits.widened(StatedLimits::of(&part.rain), scale);
            scales.extend(std::iter::repeat_n(scale, part.times.values.len()));
        }
        for correction in &reading.true_units {
            apply_to_period(correction, scale_of(correction.units), &starts, &mut scales)?;
        }
        if scales.iter().all(|&scale| scale == 1.0) {
            scales = Vec::new();
        }
        let codes = reading.missing.iter().chain(&USUAL_CODES);
        let conversion = Conversion {
            scales,
            ..Conversion::new(to_mm, codes.map(|&code| code as f32).collect())
        };
        let is_said_to_be_maxima =
            covering != Covering::Step(covering.duration()) && meaning.is_stated;
        let provenance = Provenance {
            is_rate: false,
            mm_per_unit: to_mm,
            unit: meaning.unit.grounds,
            values: match reading.values {
                Some(_) => Grounds::Given,
                None if is_said_to_be_maxima => Grounds::Stated,
                None => Grounds::Assumed,
            },
            are_called_totals: false,
            is_trusted: reading.trust.iter().any(|name| name == ALL_CELLS),
        };
        Ok(Self {
            input: GridInput {
                axis,
                covering,
                conversion,
            },
            notices,
            meaning,
            provenance,
            limits,
            starts,
            has_bounds_of_totals: steps.marks == Marks::EndsOfTotals,
        })
    }
}

/// Joins the times of all files, which must all have this calendar.
fn joined_steps(parts: &[&Description], calendar: ModelCalendar) -> Result<Steps, Error> {
    let mut steps = parts[0].times.model_steps()?;
    for part in &parts[1..] {
        let later = part.times.model_steps()?;
        let are_starts = |steps: &Steps| steps.marks == Marks::Starts;
        if part.times.first()?.calendar != calendar || are_starts(&later) != are_starts(&steps) {
            let cause = "the files differ in their calendars or bounds of time";
            return Err(Error::invalid(cause).with_remedy("Give one data set at a time"));
        }
        steps.extend(later);
    }
    Ok(steps)
}

/// Refuses the setting `units` if the file states another unit.
fn refuse_other_unit(description: &Description, reading: &ReadOptions) -> Result<(), Error> {
    let written = description.rain.text("units");
    if let Some(stated) = Units::from_attribute(written)
        && let Some(given) = reading.units
        && !given.is_same_as(stated)
        && reading.true_units_of_everything().is_none()
    {
        let cause = message!(
            "its unit is {written}, and {units} says otherwise",
            written = quoted(written),
            units = setting("units")
        );
        return Err(Error::invalid(cause).with_remedy(message!(
            "Leave the option out. If the file is wrong, add {true_units}",
            true_units = setting("true-units").to(given)
        )));
    }
    Ok(())
}

/// Gives the time that each value covers, on an axis whose step is known exactly.
fn covering_of(span: Span, axis: &TimeAxis) -> Result<Covering, Error> {
    match (span, axis.step) {
        (Span::Window { duration, step }, _) => Ok(Covering::Window { duration, step }),
        (Span::Step, Some(step)) => Ok(Covering::Step(step)),
        (Span::Step, None) => Err(Error::insufficient("its values are a month or more apart")
            .with_remedy("Give daily or finer values, or annual maxima")),
    }
}

/// Gives the unit of one file of a grid, whose first file was found to have `first_unit`.
fn unit_of_part(
    part: &Description,
    first: &Description,
    first_unit: Unit,
    reading: &ReadOptions,
    notices: &mut Notices,
) -> Result<Units, Error> {
    let written = part.rain.text("units");
    if written == first.rain.text("units") {
        return Ok(first_unit.units);
    }
    let units = Unit::of(&part.rain, reading)?.units;
    if !units.is_same_as(first_unit.units) {
        let message = message!(
            "The first file has the unit {first}, and others have {written}. Each was read in its own",
            first = quoted(first.rain.text("units")),
            written = quoted(written)
        );
        notices.note(NoticeKind::Adjusted, message);
    }
    Ok(units)
}

/// Gives this scale to the inputs in the period for which the user gives a unit.
fn apply_to_period(
    correction: &TrueUnits,
    scale: f64,
    starts: &[i64],
    scales: &mut [f64],
) -> Result<(), Error> {
    if correction
        .station
        .as_ref()
        .is_some_and(|name| name != ALL_CELLS)
    {
        let error = Error::settings("a grid has no stations").with_remedy("Leave out the name");
        return Err(error.in_setting("true-units"));
    }
    let first = correction.first_day.map_or(i64::MIN, midnight);
    let end = correction
        .last_day
        .map_or(i64::MAX, |day| midnight(day) + SECONDS_IN_A_DAY);
    for (start, own_scale) in starts.iter().zip(scales) {
        if !correction.is_for_everything() && (first..end).contains(start) {
            *own_scale = scale;
        }
    }
    Ok(())
}

/// Gives the start of each stamp's step in the real calendar, as a gauge counts time. A day of a
/// model's calendar becomes the real day with the same number in its year.
fn real_starts(
    stamps: &[i64],
    calendar: ModelCalendar,
    marks: StampMarks,
    step: Option<Duration>,
) -> Vec<i64> {
    let real_start = |&stamp: &i64| {
        let start = step.map_or(stamp, |step| marks.start_of_step(stamp, step));
        let year = calendar.year_of(start, 1);
        // The calendar of gauges ends with the year 9999, and checks may look a year ahead.
        midnight_of(year + 2, 1, 1)?;
        Some(midnight_of(year, 1, 1)? + start - calendar.year_start(year, 1))
    };
    let starts: Option<Vec<i64>> = stamps.iter().map(real_start).collect();
    starts.unwrap_or_default()
}
