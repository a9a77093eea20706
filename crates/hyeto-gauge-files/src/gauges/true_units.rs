//! Reading values in the unit that the user says they are really in.
//!
//! The file is read again in that unit, and the stations and periods concerned are taken from the
//! new reading. Converting the first reading would not do, since a number that was too large to be
//! rain in the wrong unit is lost in it.

use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use hyeto_base::{Error, Notices, message, quoted, setting};
use hyeto_gauge::{Gauge, MaximaSeries, Measurements, Record};
use hyeto_rain_table::{ReadOptions, TrueUnits, Units};

use super::layout::{Layout, WithEvidence};
use super::provenance::provenance_of;
use super::reader::Reader;

/// Gives every value of a layout the unit that the user says all values are in, if there is one.
pub(super) fn overrule(layout: &mut Layout, options: &ReadOptions) {
    if let Some(units) = options.true_units_of_everything() {
        set_units(layout, units);
    }
}

/// Gives every column and block of a layout this unit.
fn set_units(layout: &mut Layout, units: Units) {
    let given = WithEvidence::given_by_setting(units, "true-units");
    for rain in &mut layout.rain {
        rain.units = given.clone();
    }
    for block in &mut layout.blocks {
        block.units = given.clone();
    }
    layout.units = given;
}

/// Corrects the stations and periods of a file to which the user gives a unit of their own.
pub(super) fn correct_parts(
    gauges: &mut [Gauge],
    reader: &dyn Reader,
    layout: &Layout,
    options: &ReadOptions,
) -> Result<(), Error> {
    for correction in &options.true_units {
        let concerns_file = gauges.iter().any(|gauge| concerns(correction, gauge));
        if correction.is_for_everything() || !concerns_file {
            continue;
        }
        let mut corrected_layout = layout.clone();
        set_units(&mut corrected_layout, correction.units);
        // The first reading has raised the notices already.
        let again = reader.read(&corrected_layout, &mut Notices::default())?;
        for (gauge, corrected) in gauges.iter_mut().zip(again.gauges) {
            if !concerns(correction, gauge) {
                continue;
            }
            if correction.is_for_all_time() {
                gauge.provenance = provenance_of(gauge, &corrected_layout, options);
            }
            take_period(gauge, &corrected, correction);
        }
    }
    Ok(())
}

/// Refuses a correction for a station that was not read. A slip in its name would otherwise leave
/// the station in the wrong unit.
pub(super) fn require_named_stations(gauges: &[Gauge], options: &ReadOptions) -> Result<(), Error> {
    for correction in &options.true_units {
        if let Some(station) = &correction.station
            && !gauges.iter().any(|gauge| concerns(correction, gauge))
        {
            let cause = message!(
                "{true_units} names {station}, and the input has no such station",
                true_units = setting("true-units"),
                station = quoted(station)
            );
            return Err(Error::invalid(cause).with_remedy("Write it as `hyeto inspect` does"));
        }
    }
    Ok(())
}

/// Tells whether a correction is for this gauge.
fn concerns(correction: &TrueUnits, gauge: &Gauge) -> bool {
    let station = correction.station.as_ref();
    station.is_none_or(|name| gauge.station.is_called(name))
}

/// Replaces a gauge's values in the period of a correction by those of its new reading.
fn take_period(gauge: &mut Gauge, corrected: &Gauge, correction: &TrueUnits) {
    match (&mut gauge.measurements, &corrected.measurements) {
        (Measurements::Record(record), Measurements::Record(corrected)) => {
            take_steps(record, corrected, correction);
        }
        (Measurements::Maxima(all), Measurements::Maxima(corrected)) => {
            for (series, corrected) in all.iter_mut().zip(corrected) {
                take_years(series, corrected, correction);
            }
        }
        // A change of unit cannot turn a record into maxima.
        _ => {}
    }
}

/// Replaces the steps of a record that begin in the period of a correction.
fn take_steps(record: &mut Record, corrected: &Record, correction: &TrueUnits) {
    let start = correction.first_day.map_or(record.start, midnight);
    let end = match correction.last_day {
        Some(day) => midnight(day) + SECONDS_IN_A_DAY,
        None => record.seconds_at(record.readings.len()),
    };
    let steps = record.steps_during(start..end);
    let new_readings = &corrected.readings[corrected.steps_during(start..end)];
    for (reading, new) in record.readings[steps].iter_mut().zip(new_readings) {
        *reading = *new;
    }
}

/// Replaces the maxima of the years that the period of a correction touches.
fn take_years(series: &mut MaximaSeries, corrected: &MaximaSeries, correction: &TrueUnits) {
    let first_year = correction.first_day.map_or(i16::MIN, |day| day.year());
    let last_year = correction.last_day.map_or(i16::MAX, |day| day.year());
    for (maximum, new) in series.years.iter_mut().zip(&corrected.years) {
        if (first_year..=last_year).contains(&maximum.year) {
            *maximum = new.clone();
        }
    }
}
