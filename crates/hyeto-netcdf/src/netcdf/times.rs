//! Coordinates of time, which the CF conventions (section 4.4) give as numbers in units such as
//! `days since 1950-01-01`, in one of several calendars.

use std::fmt::Display;

use hyeto_base::time::{ModelCalendar, midnight_of};
use hyeto_base::{Error, message};
use netcdf_reader::cf::time::{CfCalendar, decode_time_exact, parse_time_units};

use super::dataset::Variable;

/// Half a second in nanoseconds. A time with this fraction or more is rounded up to the next
/// second.
const HALF_SECOND_NS: u32 = 500_000_000;

/// Times as their own calendar counts them, which may be that of a climate model.
#[derive(Debug, Clone, PartialEq)]
pub struct ModelTimes {
    /// The seconds from the start of year 0.
    pub seconds: Vec<i64>,
    /// How days make up years.
    pub calendar: ModelCalendar,
}

impl ModelTimes {
    /// Decodes numbers by a coordinate's `units` and `calendar` attributes. An error says only
    /// what is wrong: the caller adds the file's name and the advice to the user.
    pub fn decode(values: &[f64], units: &str, calendar: &str) -> Result<Self, Error> {
        let own_calendar = match CfCalendar::parse(calendar) {
            CfCalendar::NoLeap => ModelCalendar::NoLeap,
            CfCalendar::AllLeap => ModelCalendar::AllLeap,
            CfCalendar::Day360 => ModelCalendar::Days360,
            CfCalendar::Julian => ModelCalendar::Julian,
            _ => ModelCalendar::Gregorian,
        };
        let midnight = |year, month, day| Some(own_calendar.midnight(year, month, day));
        Ok(Self {
            seconds: decode(values, units, calendar, midnight)?,
            calendar: own_calendar,
        })
    }
}

impl Variable<'_> {
    /// Turns values in this variable's units of time into seconds from 1970.
    pub fn decode_times(self, values: &[f64]) -> Result<Vec<i64>, Error> {
        real_times(
            values,
            &self.attribute("units"),
            &self.attribute("calendar"),
        )
        .map_err(|error| self.locate(error))
    }
}

/// Turns numbers in these units and this calendar into seconds from 1970. The cause of an error
/// continues a sentence that begins with the name of the variable.
///
/// A climate model's calendar may lack real days, such as 29 February, and no time then falls on
/// them. A calendar with days that do not exist, such as 30 February, is refused.
pub fn real_times(values: &[f64], units: &str, calendar: &str) -> Result<Vec<i64>, Error> {
    let times = match CfCalendar::parse(calendar) {
        CfCalendar::Day360 | CfCalendar::AllLeap => Err(Error::invalid(message!(
            "its calendar is {calendar}",
            calendar
        ))),
        _ => decode(values, units, calendar, midnight_of),
    };
    times.map_err(|error| {
        let remedy = "Give units such as \"days since 1950-01-01\", in the standard calendar";
        error.after("cannot be read as times: ").with_remedy(remedy)
    })
}

/// Turns numbers in these units into whole seconds in UTC. `midnight` counts the seconds to the
/// start of a year, month and day, and so sets the origin.
fn decode(
    values: &[f64],
    units: &str,
    calendar: &str,
    midnight: impl Fn(i64, i64, i64) -> Option<i64>,
) -> Result<Vec<i64>, Error> {
    let units = ZonedUnits::split(units);
    let unit_and_origin =
        parse_time_units(units.local, CfCalendar::parse(calendar)).map_err(decoding_error)?;
    let mut times = Vec::with_capacity(values.len());
    for &value in values {
        let time = decode_time_exact(value, &unit_and_origin).map_err(decoding_error)?;
        let Some(day_start) = midnight(time.year.into(), time.month.into(), time.day.into()) else {
            return Err(Error::invalid(message!("{value} is not a date", value)));
        };
        let clock =
            3600 * i64::from(time.hour) + 60 * i64::from(time.minute) + i64::from(time.second);
        let rounding = i64::from(time.nanosecond >= HALF_SECOND_NS);
        times.push(day_start + clock - units.seconds_ahead + rounding);
    }
    Ok(times)
}

/// Turns the library's message about units or a value that it cannot decode into hyeto's error.
fn decoding_error(cause: impl Display) -> Error {
    Error::invalid(message!("{cause}", cause))
}

/// Units of time, split from the time zone at their end, because the library cannot read zones.
#[derive(Debug, PartialEq)]
struct ZonedUnits<'a> {
    /// The units without the zone, such as `seconds since 1992-10-8 15:15:42`.
    local: &'a str,
    /// How far the zone is ahead of UTC.
    seconds_ahead: i64,
}

impl<'a> ZonedUnits<'a> {
    /// Takes the zone off the end of the units. Without one, they are in UTC.
    fn split(units: &'a str) -> Self {
        let units = units
            .trim_end_matches("UTC")
            .trim_end_matches("GMT")
            .trim_end_matches('Z')
            .trim_end();
        if let Some(start) = zone_start(units)
            && let Some(seconds_ahead) = zone_seconds(units[start..].trim())
        {
            return Self {
                local: &units[..start],
                seconds_ahead,
            };
        }
        Self {
            local: units,
            seconds_ahead: 0,
        }
    }
}

/// Finds where a zone would begin: at the first sign or blank after the time of day.
fn zone_start(units: &str) -> Option<usize> {
    let clock = units.find(':')?;
    Some(clock + units[clock..].find(['+', '-', ' '])?)
}

/// Reads a zone such as `-6:00`, `+0530` or `1` as seconds ahead of UTC.
fn zone_seconds(zone: &str) -> Option<i64> {
    let digits = zone.trim_start_matches(['+', '-']);
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (digits, "0"),
    };
    let hours = i64::from(hours.parse::<u8>().ok()?);
    let minutes = i64::from(minutes.parse::<u8>().ok()?);
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    Some(sign * (3600 * hours + 60 * minutes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_taken_off_units_of_time() {
        for (zone, seconds_ahead) in [
            ("", 0),
            ("Z", 0),
            (" UTC", 0),
            ("+00:00", 0),
            (" 0:00", 0),
            (" -6:00", -21_600),
            ("+0530", 19_800),
        ] {
            let local = "seconds since 1992-10-8 15:15:42.5";
            let expected = ZonedUnits {
                local,
                seconds_ahead,
            };
            assert_eq!(ZonedUnits::split(&format!("{local}{zone}")), expected);
        }
    }
}
