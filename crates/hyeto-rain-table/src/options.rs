//! The options by which the user supplies what a file does not state, such as its unit.
//!
//! A "stamp" is the date and time on a row. A "role" is what a column holds. A radar's "moments"
//! are the quantities that it measures, such as reflectivity.

use std::collections::BTreeMap;
use std::fmt;

use hyeto_base::settings::Given;
use hyeto_base::{Duration, Error, WrittenDuration, listed, message, quoted};
pub use hyeto_table::DateOrder;
use jiff::civil::Date;

/// The unit of a table's values, which are depths or rates of rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Units {
    /// A depth in millimetres.
    Millimetres,
    /// A depth in tenths of a millimetre.
    TenthsOfMillimetres,
    /// A depth in centimetres.
    Centimetres,
    /// A depth in inches.
    Inches,
    /// A depth in hundredths of an inch.
    HundredthsOfInches,
    /// A rate in millimetres an hour.
    MillimetresPerHour,
    /// A rate in millimetres a day.
    MillimetresPerDay,
    /// A rate in inches an hour.
    InchesPerHour,
    /// A rate in inches a day.
    InchesPerDay,
    /// A depth in metres.
    Metres,
    /// A rate in millimetres a second, which is also kg m⁻² s⁻¹.
    MillimetresPerSecond,
    /// Any other rate, such as mm/3h or 0.1mm/10min.
    Rate {
        /// The unit of the depth, which is not itself a rate.
        depth: &'static Units,
        /// The time in which that depth falls.
        period: Duration,
    },
}

impl Units {
    /// Gives the millimetres in one unit. For a rate, this is the depth that falls in the number of
    /// hours that [`per_hours`](Self::per_hours) gives.
    pub fn millimetres(self) -> f64 {
        match self {
            Self::Millimetres | Self::MillimetresPerHour | Self::MillimetresPerDay => 1.0,
            Self::TenthsOfMillimetres => 0.1,
            Self::Centimetres => 10.0,
            Self::HundredthsOfInches => 0.254,
            Self::Inches | Self::InchesPerHour | Self::InchesPerDay => 25.4,
            Self::Metres => 1000.0,
            // 1 mm/s is treated as 3600 mm in one hour, because the rain of one second is too small
            // a depth for a reading to store.
            Self::MillimetresPerSecond => 3600.0,
            Self::Rate { depth, .. } => depth.millimetres(),
        }
    }

    /// Gives the millimetres that one unit comes to over a duration. Only a rate depends on it.
    pub fn millimetres_in(self, duration: Duration) -> f64 {
        match self.per_hours() {
            Some(hours) => self.millimetres() * (duration.hours() / hours),
            None => self.millimetres(),
        }
    }

    /// Tells whether two units are the same in all but their spelling, as mm/24h and mm/day are.
    pub fn is_same_as(self, other: Self) -> bool {
        self.millimetres() == other.millimetres() && self.per_hours() == other.per_hours()
    }

    /// Gives the hours to which a rate refers. None for a depth.
    pub fn per_hours(self) -> Option<f64> {
        match self {
            Self::MillimetresPerHour | Self::InchesPerHour | Self::MillimetresPerSecond => {
                Some(1.0)
            }
            Self::MillimetresPerDay | Self::InchesPerDay => Some(24.0),
            Self::Rate { period, .. } => Some(period.hours()),
            _ => None,
        }
    }
}

/// The units that have a name of their own.
const NAMED_UNITS: [(&str, Units); 11] = [
    ("mm", Units::Millimetres),
    ("in", Units::Inches),
    ("mm/h", Units::MillimetresPerHour),
    ("in/h", Units::InchesPerHour),
    ("cm", Units::Centimetres),
    ("m", Units::Metres),
    ("0.1mm", Units::TenthsOfMillimetres),
    ("0.01in", Units::HundredthsOfInches),
    ("mm/day", Units::MillimetresPerDay),
    ("in/day", Units::InchesPerDay),
    ("mm/s", Units::MillimetresPerSecond),
];

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Rate { depth, period } = self {
            return f.pad(&format!("{depth}/{period}"));
        }
        let named = NAMED_UNITS.iter().find(|(_, units)| units == self);
        f.pad(named.map_or("", |(name, _)| name))
    }
}

impl std::str::FromStr for Units {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |text: &str| {
            let mut all = NAMED_UNITS.iter();
            all.find_map(|(name, units)| name.eq_ignore_ascii_case(text).then_some(units))
        };
        if let Some(&units) = named(text) {
            return Ok(units);
        }
        if let Some((depth, period)) = text.split_once('/')
            && let Some(depth) = named(depth)
            && let Ok(period) = period.parse()
        {
            return Ok(Self::Rate { depth, period });
        }
        let names = listed(NAMED_UNITS.map(|(name, _)| name));
        Err(Given::from(text).is_not(&format!("one of {names}, or a rate such as mm/3h")))
    }
}

hyeto_base::written_as_text!(Units, spellings = NAMED_UNITS.map(|(name, _)| name));

/// Which end of its interval a sub-daily stamp marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Stamp {
    /// The rain fell in the step before the stamp.
    #[default]
    End,
    /// The rain fell in the step after the stamp.
    Start,
}

hyeto_base::words!(Stamp { End = "end", Start = "start" });

/// What each row of a record holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Values {
    /// The rain of one regular step.
    Depths,
    /// Rain at an irregular time: one tip of a bucket, or the row's value.
    Tips,
    /// The rain since some start, which may be reset.
    RunningTotal,
}

hyeto_base::words!(Values { Depths = "depths", Tips = "tips", RunningTotal = "running-total" });

/// A zone of the IANA database, such as `Europe/Berlin`, or a fixed offset such as `+03:00`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Zone {
    /// The name as the user gave it.
    name: String,
    /// The zone's offsets from UTC through the years.
    pub rules: jiff::tz::TimeZone,
}

impl Zone {
    /// Makes the zone that is always this many seconds ahead of UTC. None if no clock is.
    pub fn fixed(seconds: i32) -> Option<Self> {
        let offset = jiff::tz::Offset::from_seconds(seconds).ok()?;
        Some(Self {
            name: format!("UTC{offset}"),
            rules: offset.to_time_zone(),
        })
    }

    /// Gives the seconds by which the zone is ahead of UTC in January and in July, in the year of
    /// a time.
    pub fn seasonal_offsets(&self, seconds: i64) -> [i32; 2] {
        let year = hyeto_base::time::clock_time(seconds).year();
        [1, 7].map(|month| {
            let midnight = hyeto_base::time::midnight_of(year.into(), month, 15).unwrap_or(0);
            let time = jiff::Timestamp::from_second(midnight).unwrap_or_default();
            self.rules.to_offset(time).seconds()
        })
    }
}

impl std::str::FromStr for Zone {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let Ok(rules) = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(name) else {
            let cause = message!("{name} is not a time zone", name = quoted(name));
            let remedy = "Write it like Europe/Berlin, UTC or +03:00";
            return Err(Error::settings(cause).with_remedy(remedy));
        };
        let name = name.to_owned();
        Ok(Self { name, rules })
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

hyeto_base::written_as_text!(Zone);

/// The unit that some values are really in. It is written `[STATION:]UNIT[:FROM..TO]`, as in `in`,
/// `Cedar:in` or `Cedar:0.1mm:2009-03-01..end`. Each end of the period counts as part of it, and is
/// a day, a year, `start` or `end`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrueUnits {
    /// The station concerned, or None for all.
    pub station: Option<String>,
    /// The unit.
    pub units: Units,
    /// The first day concerned, or None for the start of the data.
    pub first_day: Option<Date>,
    /// The last day concerned, or None for the end of the data.
    pub last_day: Option<Date>,
}

impl TrueUnits {
    /// Tells whether the unit holds at all times.
    pub fn is_for_all_time(&self) -> bool {
        self.first_day.is_none() && self.last_day.is_none()
    }

    /// Tells whether the unit holds for every value of every station.
    pub fn is_for_everything(&self) -> bool {
        self.station.is_none() && self.is_for_all_time()
    }
}

impl std::str::FromStr for TrueUnits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A station's name may hold colons, so the parts are taken from the right.
        let (subject, period) = match text.rsplit_once(':') {
            Some((subject, period)) if period.contains("..") => (subject, period),
            _ => (text, ".."),
        };
        let (station, units) = match subject.rsplit_once(':') {
            Some((station, units)) => (Some(station.to_owned()), units),
            None => (None, subject),
        };
        let (first, last) = period.split_once("..").unwrap_or_default();
        let first_day = day_from(first, "01-01")?;
        let last_day = day_from(last, "12-31")?;
        if last_day.is_some() && first_day > last_day {
            let cause = message!("{period} ends before it begins", period = quoted(period));
            return Err(Error::settings(cause));
        }
        Ok(Self {
            station,
            units: units.parse()?,
            first_day,
            last_day,
        })
    }
}

/// Reads one end of a period. A year alone is completed with `month_and_day`.
fn day_from(text: &str, month_and_day: &str) -> Result<Option<Date>, Error> {
    if matches!(text, "" | "start" | "end") {
        return Ok(None);
    }
    let written = match text.parse::<u16>() {
        Ok(year) => format!("{year:04}-{month_and_day}"),
        Err(_) => text.to_owned(),
    };
    match written.parse() {
        Ok(day) => Ok(Some(day)),
        Err(_) => {
            let cause = message!("{text} is not a day or a year", text = quoted(text));
            Err(Error::settings(cause).with_remedy("Write it like 2009-03-01 or 2009"))
        }
    }
}

impl fmt::Display for TrueUnits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(station) = &self.station {
            write!(f, "{station}:")?;
        }
        write!(f, "{}", self.units)?;
        if self.is_for_all_time() {
            return Ok(());
        }
        let first = self
            .first_day
            .map_or("start".to_owned(), |day| day.to_string());
        let last = self
            .last_day
            .map_or("end".to_owned(), |day| day.to_string());
        write!(f, ":{first}..{last}")
    }
}

hyeto_base::written_as_text!(TrueUnits);

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// The station's identifier.
    Station,
    /// The date, perhaps with the time of day.
    Time,
    /// The rain.
    Value,
    /// The year.
    Year,
    /// The month, by number or by name.
    Month,
    /// The day of the month.
    Day,
    /// The hour, or the whole time of day.
    Hour,
    /// The minute of the hour.
    Minute,
    /// The duration that a maximum or a design depth is for.
    Duration,
    /// The station's name.
    Name,
    /// The latitude.
    Lat,
    /// The longitude.
    Lon,
    /// The height above sea level.
    Elevation,
    /// The region within which stations are pooled.
    Region,
    /// A radar's horizontal reflectivity.
    Zh,
    /// A radar's differential reflectivity.
    Zdr,
    /// A radar's specific differential phase.
    Kdp,
    /// A radar's differential phase.
    Phidp,
    /// A radar's correlation between the two polarisations.
    Rhohv,
}

impl Role {
    /// The roles of a radar's moments, in the order of a sweep's fields.
    pub const OF_MOMENTS: [Self; 5] = [Self::Zh, Self::Zdr, Self::Phidp, Self::Rhohv, Self::Kdp];
}

hyeto_base::words!(Role {
    Station = "station",
    Time = "time",
    Value = "value" | "rain",
    Year = "year",
    Month = "month",
    Day = "day",
    Hour = "hour",
    Minute = "minute",
    Duration = "duration",
    Name = "name",
    Lat = "lat",
    Lon = "lon",
    Elevation = "elevation",
    Region = "region",
    Zh = "zh",
    Zdr = "zdr",
    Kdp = "kdp",
    Phidp = "phidp",
    Rhohv = "rhohv",
});

hyeto_base::settings! {
    /// What the user says of the input, where it does not say so itself.
    pub struct ReadOptions {
        /// The unit of the values, in files that do not say. Without it they are millimetres,
        /// unless a file suggests otherwise.
        units: Option<Units> = None;
        /// The unit that values are really in, whatever their file says. It may be for one station
        /// or period, as in Cedar:in or Cedar:0.1mm:2009-03-01..2012.
        true_units: Vec<TrueUnits> = Vec::new() => placeholder("[STATION:]UNIT[:FROM..TO]");
        /// Which end of its interval a sub-daily stamp marks.
        stamp: Stamp = Stamp::End;
        /// The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken
        /// as they stand.
        timezone: Option<Zone> = None => placeholder("ZONE");
        /// What each row of a record holds. Without it the rows are depths, unless they look like a
        /// running total.
        values: Option<Values> = None;
        /// The millimetres in one tip of the bucket, for files that count tips.
        tip: Option<f64> = None => placeholder("MM");
        /// The step of a log that does not show its own. Without it, tips are gathered by the
        /// minute.
        step: Option<Duration> = None;
        /// The file lists only rain: absent rows, dashes and its usual empty cells are dry.
        wet_only: bool = false;
        /// The order in dates such as 01/02/2024, when the column does not settle it.
        date_order: Option<DateOrder> = None;
        /// The first of the hundred years in which two-digit years lie. Without it that is 1936, or
        /// earlier if a record runs through that year.
        century_start: Option<usize> = None => placeholder("YEAR");
        /// The duration of annual maxima that name none: 1d is calendar days, and 24h is a
        /// sliding window.
        input_duration: WrittenDuration = WrittenDuration::CALENDAR_DAY => placeholder("DURATION");
        /// Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like.
        missing: Vec<f64> = Vec::new() => placeholder("CODES");
        /// Numbers that stand for a trace or a dry step, such as -1. They are read as no rain.
        trace: Vec<f64> = Vec::new() => placeholder("CODES");
        /// Quality flags that make the value beside them missing, in a column or attached as in
        /// 12.5A; all stands for every flag whose meaning is not known.
        reject_flags: Vec<String> = Vec::new() => placeholder("FLAGS");
        /// Quality flags that leave the value beside them as it is; all stands for every flag whose
        /// meaning is not known.
        accept_flags: Vec<String> = Vec::new() => placeholder("FLAGS");
        /// Stations whose values are right as they were read, though they do not look like rain;
        /// or all. Single values are still checked.
        trust: Vec<String> = Vec::new() => placeholder("STATIONS");
        /// Name a column that is not recognised, by its role, with its heading or its number from 1.
        /// The role of rain is value, or rain.
        column: BTreeMap<Role, String> = BTreeMap::new() => placeholder("ROLE=NAME");
    }
}

impl ReadOptions {
    /// Gives the unit that the user says every value is really in, if they say so.
    pub fn true_units_of_everything(&self) -> Option<Units> {
        let last = self
            .true_units
            .iter()
            .rfind(|given| given.is_for_everything())?;
        Some(last.units)
    }
}
