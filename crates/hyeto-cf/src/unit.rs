//! The unit of a variable of rain: the file's, or the user's.

use hyeto_base::{Duration, Error, message, quoted, setting};
use hyeto_gauge::Grounds;
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::{ReadOptions, Units};

/// The unit in which a variable's values are read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    /// The unit.
    pub units: Units,
    /// Whether the file states it, or the user gives it.
    pub grounds: Grounds,
}

impl Unit {
    /// Finds a variable's unit. The setting `true-units` overrules the attribute `units`, and the
    /// setting `units` serves where that attribute is absent or not known.
    pub fn of(rain: &Header, options: &ReadOptions) -> Result<Self, Error> {
        let with_grounds = |units: Option<Units>, grounds| {
            Some(Self {
                units: units?,
                grounds,
            })
        };
        let written = rain.text("units");
        let found = with_grounds(options.true_units_of_everything(), Grounds::Given)
            .or(with_grounds(
                Units::from_attribute(written),
                Grounds::Stated,
            ))
            .or(with_grounds(options.units, Grounds::Given));
        found.ok_or_else(|| {
            let cause = match written {
                "" => message!("the variable {name} has no unit", name = quoted(&rain.name)),
                _ => message!("the unit {unit} is not known", unit = quoted(written)),
            };
            let remedy = message!("Give it with {units}", units = setting("units"));
            Error::ambiguous(cause).with_remedy(remedy)
        })
    }

    /// Gives the time to which a rate refers, in hours. None for a depth.
    pub(crate) fn period_hours(self) -> Option<f64> {
        match self.units {
            Units::MillimetresPerSecond => Some(1.0 / 3600.0),
            other => other.per_hours(),
        }
    }

    /// Tells whether this is a rate, and not a depth.
    pub(crate) fn is_rate(self) -> bool {
        self.period_hours().is_some()
    }

    /// Gives the depth that a rate is written with, such as millimetres for `mm/day`.
    pub(crate) fn depth(self) -> Units {
        match self.units {
            Units::Rate { depth, .. } => *depth,
            Units::InchesPerHour | Units::InchesPerDay => Units::Inches,
            _ if self.is_rate() => Units::Millimetres,
            depth => depth,
        }
    }

    /// Tells whether a value gives the same rain over a duration as a rate and as a depth, as
    /// `mm/day` does over a day.
    pub(crate) fn is_same_as_depth_over(self, duration: Duration) -> bool {
        self.period_hours()
            .is_none_or(|hours| hours == duration.hours())
    }
}
