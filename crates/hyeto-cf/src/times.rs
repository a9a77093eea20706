//! A coordinate of time, as a file gives it.

use std::ops::Range;

use hyeto_base::time::ModelCalendar;
use hyeto_base::{Error, message};
use hyeto_netcdf::netcdf::{ModelTimes, Variable, real_times};

use crate::steps::Steps;

/// Numbers without a unit are taken for years only within this range.
const YEARS_WITHOUT_UNIT: Range<f64> = 1000.0..3000.0;
/// Numbers that are said to be years may be those of a model's run, which starts at 0.
const YEARS_WITH_UNIT: Range<f64> = 0.0..30_000.0;

/// A coordinate of time, as the CF conventions encode it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Times {
    /// The times, in the units below.
    pub values: Vec<f64>,
    /// The units, such as `days since 1950-01-01`. Without `since`, the values must be years.
    pub units: String,
    /// The name of the calendar. It is empty for the standard one.
    pub calendar: String,
    /// The start and the end of each value's time, if the file gives them.
    pub bounds: Option<Bounds>,
}

/// The start and the end of the time that each value covers (CF section 7.1).
#[derive(Debug, Clone, PartialEq)]
pub struct Bounds {
    /// Two numbers for each time.
    pub values: Vec<f64>,
    /// Their units. CF wants those of the times, but some files give the bounds their own.
    pub units: String,
}

impl Times {
    /// Reads a variable of time, with its bounds.
    pub fn read(time: Variable<'_>) -> Result<Self, Error> {
        let values = time.values()?;
        let units = time.attribute("units");
        let name = time.attribute("bounds");
        let has_two_for_each = |other: &Variable<'_>| {
            let sizes = other.shape().into_iter().map(|dimension| dimension.size);
            other.name() == name && sizes.eq([values.len(), 2])
        };
        let mut bounds = None;
        if let Some(variable) = time.within_reach()?.into_iter().find(has_two_for_each) {
            let own_units = Some(variable.attribute("units"));
            let own_units = own_units.filter(|own| own.contains(" since "));
            bounds = Some(Bounds {
                values: variable.values()?,
                units: own_units.unwrap_or_else(|| units.clone()),
            });
        }
        Ok(Self {
            values,
            units,
            calendar: time.attribute("calendar"),
            bounds,
        })
    }

    /// Gives the steps in seconds from 1970, as a gauge counts them. The cause of an error
    /// continues a sentence that begins with the name of the variable.
    pub fn real_steps(&self) -> Result<Steps, Error> {
        self.steps(|values, units| real_times(values, units, &self.calendar))
    }

    /// Gives the steps in seconds of their own calendar, which may be that of a climate model.
    pub fn model_steps(&self) -> Result<Steps, Error> {
        self.steps(|values, units| Ok(self.decode(values, units)?.seconds))
    }

    /// Gives the calendar, and the first time in it if there is any.
    pub fn first(&self) -> Result<ModelTimes, Error> {
        self.decode(self.values.get(..1).unwrap_or_default(), &self.units)
    }

    /// Gives the steps, with a function that turns numbers in some units into seconds.
    fn steps(
        &self,
        decode: impl Fn(&[f64], &str) -> Result<Vec<i64>, Error>,
    ) -> Result<Steps, Error> {
        let stamps = decode(&self.values, &self.units)?;
        Ok(match &self.bounds {
            // Bounds that are no times are treated as bounds that do not fit the stamps.
            Some(bounds) => {
                let bounds = decode(&bounds.values, &bounds.units).unwrap_or_default();
                Steps::with_bounds(stamps, &bounds)
            }
            None => Steps::without_bounds(stamps),
        })
    }

    /// Turns numbers in some units into seconds of the calendar.
    fn decode(&self, values: &[f64], units: &str) -> Result<ModelTimes, Error> {
        if units.contains(" since ") {
            return ModelTimes::decode(values, units, &self.calendar).map_err(|error| {
                let cause = error.cause().clone();
                Error::invalid(message!("its times cannot be read: {cause}", cause))
                    .with_remedy("Give units such as \"days since 1950-01-01\"")
            });
        }
        if !are_plain_years(values, units) {
            return Err(Error::invalid("its times have no origin")
                .with_remedy("Give units such as \"days since 1950-01-01\", or plain years"));
        }
        // Each year is dated 31 December. That day lies in the hydrological year of the same
        // number, whichever month hydrological years begin in.
        let calendar = ModelCalendar::NoLeap;
        let last_day = |&year: &f64| calendar.midnight(year as i64, 12, 31);
        let seconds = values.iter().map(last_day).collect();
        Ok(ModelTimes { seconds, calendar })
    }
}

/// Tells whether times without an origin are the numbers of years.
fn are_plain_years(values: &[f64], units: &str) -> bool {
    let possible = if units.is_empty() {
        YEARS_WITHOUT_UNIT
    } else if units.to_lowercase().starts_with('y') {
        YEARS_WITH_UNIT
    } else {
        return false;
    };
    let are_whole_years_apart = |pair: &[f64]| (pair[1] - pair[0]).fract() == 0.0;
    values.iter().all(|year| possible.contains(year))
        && values.windows(2).all(are_whole_years_apart)
}
