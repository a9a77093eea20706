//! What one value of a variable is: its unit, and the time that it covers.
//!
//! The *gap* is the usual time from one value to the next.

use hyeto_base::{Duration, Error, message, quoted};
use hyeto_netcdf::netcdf::Header;

use crate::magnitude::ReadAs;
use crate::steps::{Steps, duration_near};
use crate::unit::Unit;

/// The time that one value covers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Span {
    /// The step up to the next value. Such values can be added up.
    Step,
    /// A window of its own, such as a year's wettest day. Such values cannot be added up, and give
    /// annual maxima of this one duration.
    Window {
        /// The window's length.
        duration: Duration,
        /// The step by which the window moved, or None if it slid freely.
        step: Option<Duration>,
    },
}

/// What one value of a variable is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meaning {
    /// Its unit.
    pub unit: Unit,
    /// The time that it covers.
    pub span: Span,
    /// Whether the file or the user says what that time is. If not, it was assumed.
    pub is_stated: bool,
    /// Whether a depth may in truth be the mean of a step's hourly depths. `cell_methods` may say
    /// so, and the hourly metres of reanalyses keep their unit when they are averaged.
    pub(crate) may_be_mean: bool,
}

impl Meaning {
    /// Tells what the size of values depends on, given the exact time that each covers.
    pub fn read_as(self, covered: Duration) -> ReadAs {
        ReadAs {
            units: self.unit.units,
            covered,
            are_maxima: self.span != Span::Step,
            may_be_means: self.may_be_mean,
        }
    }

    /// Gives the step of a station's record. Fails if the values are windows, which make no record.
    pub fn step_of_record(self, rain: &Header, steps: &Steps) -> Result<Duration, Error> {
        let gap = duration_near(steps.gap());
        let Span::Window { duration, .. } = self.span else {
            return Ok(gap);
        };
        let name = quoted(&rain.name);
        let error = if duration > gap {
            let cause = message!(
                "by the bounds of time, the values of {name} cover {duration} each but are {gap} \
                 apart, so they overlap and cannot be added up",
                name,
                duration,
                gap
            );
            let remedy = message!(
                "Give the rain of each {gap}, or keep one value in each {duration}",
                gap,
                duration
            );
            Error::insufficient(cause).with_remedy(remedy)
        } else {
            let cause = message!(
                "the values of {name} are {gap} apart, and by its name or cell_methods are maxima \
                 over {duration}, which cannot be added up",
                name,
                duration,
                gap
            );
            Error::insufficient(cause)
                .with_remedy("Give the rain of every step, or a table of annual maxima")
        };
        Err(error)
    }
}
