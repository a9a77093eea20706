//! What the columns of a table are for. Columns are counted from 0.

use hyeto_base::WrittenDuration;

use super::evidence::{Evidence, WithEvidence};
use crate::gauges::flags::Flags;
use hyeto_rain_table::{Role, Units};

/// What a column holds, other than rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnRole {
    /// The identifier of the row's station.
    Station,
    /// The station's name.
    Name,
    /// The station's region.
    Region,
    /// The station's latitude, in degrees.
    Latitude,
    /// The station's longitude, in degrees.
    Longitude,
    /// The station's projected x, in kilometres.
    EastingKm,
    /// The station's projected y, in kilometres.
    NorthingKm,
    /// The station's projected x, in metres.
    EastingMetres,
    /// The station's projected y, in metres.
    NorthingMetres,
    /// The station's height above the sea.
    Elevation,
    /// A date, with or without a time of day.
    Time,
    /// The last time of a span, which begins at the row's [`Time`](Self::Time).
    LastTime,
    /// The time of day at which a span ends.
    LastHour,
    /// The year.
    Year,
    /// The month, by number or by name.
    Month,
    /// The day of the month.
    Day,
    /// The day of the year, from 1.
    DayOfYear,
    /// The hour, or a time of day such as 13:30.
    Hour,
    /// A time of day as one number, such as 10 for 00:10 and 930 for 09:30.
    HourAndMinute,
    /// The minute of the hour.
    Minute,
    /// The duration of a maximum.
    Duration,
    /// The minutes by which the window of a maximum moved.
    WindowStep,
    /// The share of a maximum's year that was measured.
    Coverage,
    /// The chance that a year's maximum fell in the part that was measured.
    StormShare,
    /// The months that the maxima are of.
    Season,
    /// Whether a maximum's year is observed, incomplete or infilled.
    Status,
    /// The unit of the rain.
    Unit,
    /// An agency's flag that says what a value is, such as a total of several steps.
    MeasurementFlag,
    /// An agency's flag that may reject a value.
    QualityFlag,
    /// A rank. Of two rows for the same time, the one with the higher rank is used.
    Precedence,
}

impl ColumnRole {
    /// Gives the role's name for the user.
    pub fn words(self) -> &'static str {
        match self {
            Self::Station => "station",
            Self::Name => "name",
            Self::Region => "region",
            Self::Latitude => "latitude",
            Self::Longitude => "longitude",
            Self::EastingKm => "x in km",
            Self::NorthingKm => "y in km",
            Self::EastingMetres => "x in m",
            Self::NorthingMetres => "y in m",
            Self::Elevation => "elevation",
            Self::Time => "time",
            Self::LastTime => "last time",
            Self::LastHour => "last hour",
            Self::Year => "year",
            Self::Month => "month",
            Self::Day => "day",
            Self::DayOfYear => "day of the year",
            Self::Hour => "hour",
            Self::HourAndMinute => "hour and minute",
            Self::Minute => "minute",
            Self::Duration => "duration",
            Self::WindowStep => "step of the window",
            Self::Coverage => "coverage",
            Self::StormShare => "storm share",
            Self::Season => "season",
            Self::Status => "status",
            Self::Unit => "unit",
            Self::MeasurementFlag => "measurement flag",
            Self::QualityFlag => "quality flag",
            Self::Precedence => "precedence",
        }
    }

    /// Gives the name of this role in the setting `column`. None if the user cannot choose a column
    /// for it.
    pub(crate) fn role_in_column_setting(self) -> Option<Role> {
        match self {
            Self::Station => Some(Role::Station),
            Self::Name => Some(Role::Name),
            Self::Region => Some(Role::Region),
            Self::Latitude => Some(Role::Lat),
            Self::Longitude => Some(Role::Lon),
            Self::Elevation => Some(Role::Elevation),
            Self::Time => Some(Role::Time),
            Self::Year => Some(Role::Year),
            Self::Month => Some(Role::Month),
            Self::Day => Some(Role::Day),
            Self::Hour | Self::HourAndMinute => Some(Role::Hour),
            Self::Minute => Some(Role::Minute),
            Self::Duration => Some(Role::Duration),
            _ => None,
        }
    }
}

/// A column and a role that it has. One column may have several, such as station and name.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnUse {
    /// The column's index.
    pub column: usize,
    /// What it holds.
    pub role: WithEvidence<ColumnRole>,
}

/// A column of rain.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RainColumn {
    /// The column's index.
    pub column: usize,
    /// Why it is taken for rain.
    pub evidence: Evidence,
    /// The unit of its values.
    pub units: WithEvidence<Units>,
    /// Each value is multiplied by this to be in that unit. It is the size of a tip for a column
    /// that counts tips. For a column of depths it is 1, unless the unit of a NetCDF variable needs
    /// scaling.
    pub factor: f64,
    /// Its station, where each column has its own.
    pub station: Option<WithEvidence<String>>,
    /// The duration of its maxima, unless a column gives that of each row.
    pub duration: Option<WithEvidence<WrittenDuration>>,
    /// The seconds after midnight that its heading names, in a table with a row for each day.
    pub time_of_day: Option<i64>,
    /// The columns of flags that may reject its values.
    pub(crate) flags: Flags,
}

impl RainColumn {
    /// Makes a column of rain with a unit, but without a station, a duration or flags.
    pub(crate) fn new(column: usize, evidence: Evidence, units: WithEvidence<Units>) -> Self {
        Self {
            column,
            evidence,
            units,
            factor: 1.0,
            station: None,
            duration: None,
            time_of_day: None,
            flags: Flags::default(),
        }
    }
}
