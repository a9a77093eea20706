//! The settings by which the user overrules the quality checks.

use std::ops::Range;

use hyeto_base::Error;
use hyeto_base::settings::{Form, Given, SettingValue};
use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use jiff::civil::{DateTime, Time};
use serde::{Deserialize, Serialize};

use super::flag::{Action, Flag};
use crate::year_start::YearStart;

/// A time at a station, as the user names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    /// The station's identifier.
    pub station: String,
    /// A hydrological year (`1966`), a day (`1966-11-04`) or the start of a step
    /// (`1966-11-04 02:45`).
    pub when: String,
}

impl Period {
    /// Tells whether a flag lies in this period: it has the same time, or begins in this
    /// hydrological year or on this day.
    pub(super) fn covers(&self, flag: &Flag) -> bool {
        let is_in_year = flag.year.is_some() && flag.year == self.year();
        let day_of_flag = flag.when.split(' ').next();
        let is_on_day = day_of_flag == Some(self.when.as_str());
        let is_same_time = flag.when == self.when.replace('T', " ");
        self.station == flag.station && (is_in_year || is_on_day || is_same_time)
    }

    /// Gives the year, if the period is a whole year.
    pub(super) fn year(&self) -> Option<i16> {
        self.when.parse().ok()
    }

    /// Gives the start and end of the period in seconds from 1970, or None if it cannot be read. A
    /// time of day spans one second, so that it selects only the step that begins then.
    pub(super) fn times(&self, year_start: YearStart) -> Option<Range<i64>> {
        if let Some(year) = self.year() {
            let start = midnight(year_start.first_day(year));
            let end = midnight(year_start.first_day(year.checked_add(1)?));
            return Some(start..end);
        }
        let time: DateTime = self.when.parse().ok()?;
        let start = midnight(time.date()) + time.time().duration_since(Time::midnight()).as_secs();
        let is_whole_day = self.when.len() == "YYYY-MM-DD".len();
        let seconds = if is_whole_day { SECONDS_IN_A_DAY } else { 1 };
        Some(start..start + seconds)
    }
}

impl SettingValue for Period {
    fn form() -> Form {
        let spellings = Vec::new();
        Form::Text { spellings }
    }

    /// Reads `STATION@WHEN`, or a table with the keys `station` and `when`.
    fn from_given(given: Given) -> Result<Self, Error> {
        let Given::Text(text) = &given else {
            return given.deserialized();
        };
        let Some((station, when)) = text.rsplit_once('@') else {
            return Err(given.is_not("a station and a time, such as Oasis@1966-11-04"));
        };
        Ok(Self {
            station: station.to_owned(),
            when: when.to_owned(),
        })
    }
}

hyeto_base::settings! {
    /// What the checks may do, and the user's verdicts on single values.
    pub struct QualityOptions {
        /// Set impossible values and gross errors aside. They are flagged either way.
        set_aside: bool = true => without_flag();
        /// Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15.
        exclude: Vec<Period> = Vec::new() => placeholder("STATION@WHEN");
        /// Keep these values, whatever the checks say. Write the time as the warning does.
        confirm: Vec<Period> = Vec::new() => placeholder("STATION@WHEN");
    }
}

impl QualityOptions {
    /// Applies the user's settings to a new flag. It becomes `Confirmed` if the user confirmed its
    /// period. Otherwise `SetAside` becomes `Flagged` if setting aside is turned off.
    pub(super) fn judged(&self, mut flag: Flag) -> Flag {
        if self.confirm.iter().any(|period| period.covers(&flag)) {
            flag.action = Action::Confirmed;
        } else if flag.action == Action::SetAside && !self.set_aside {
            flag.action = Action::Flagged;
        }
        flag
    }
}
