//! The meaning of values that are maxima: of years, of months, or within each step.
//!
//! The *gap* is the usual time from one value to the next.

use hyeto_base::{Duration, Error, NoticeKind, Notices, WrittenDuration, message, quoted, setting};
use hyeto_gauge::Grounds;
use hyeto_rain_table::{Units, find_durations, words};

use crate::cell_methods::Method;
use crate::labels::Labels;
use crate::meaning::{Meaning, Span};
use crate::steps::{ANNUAL_GAP, duration_near, is_about};
use crate::unit::Unit;

impl Labels<'_> {
    /// Tells whether the duration of a maximum is said to be the gap, so that it is a step's rain.
    pub fn is_maximum_of_whole_step(&self) -> bool {
        let stated = self.given_duration().or(self.over_time.interval);
        stated.is_some_and(|written| is_about(written.duration.seconds(), self.gap))
    }

    /// Understands the largest rain of some shorter time within each step, such as each day's
    /// wettest hour.
    pub fn of_maxima_within_steps(&self, notices: &mut Notices) -> Result<Meaning, Error> {
        let gap = duration_near(self.gap);
        let described = self.described_durations().into_iter();
        let mut shorter = described.filter(|written| written.duration < gap);
        let Some(written) = self.given_duration().or(shorter.next()) else {
            let what = message!(
                "the largest within {gap}, of a duration that is not said",
                gap
            );
            let input_duration = setting("input-duration");
            let remedy = message!("Give that duration with {input_duration}", input_duration);
            return Err(self.refusal(what, remedy));
        };
        let duration = written.duration;
        let message = message!(
            "By its cell_methods, each value is the wettest {duration} within {gap}, which gives \
             maxima of that duration only",
            duration,
            gap
        );
        notices.note(NoticeKind::Assumed, message);
        // Models and gauges take such a maximum among whole steps of the clock.
        let step = Some(duration);
        Ok(Meaning {
            unit: self.unit,
            span: Span::Window { duration, step },
            is_stated: true,
            may_be_mean: false,
        })
    }

    /// Understands values that are a month or more apart. They must be maxima.
    pub fn of_periodic_maxima(
        &self,
        is_trusted: bool,
        notices: &mut Notices,
    ) -> Result<Meaning, Error> {
        let name = self.rain.name.to_lowercase();
        let is_called_maximum = self.over_time.method == Method::Maximum
            || name.starts_with("rx")
            || speaks_of_maxima(&name);
        if !is_called_maximum && self.gap < ANNUAL_GAP {
            return Err(Error::insufficient("its values are a month or more apart")
                .with_remedy("Give daily or finer values, or annual maxima"));
        }
        let is_called_total =
            matches!(self.over_time.method, Method::Sum | Method::Mean) || name == "prcptot";
        if is_called_total && !is_called_maximum && !is_trusted {
            let cause = "it has one value a year, which its name or cell_methods call a total or \
                         a mean";
            return Err(Error::insufficient(cause).with_remedy(message!(
                "Give annual maxima. If that is what they are, add {trust}",
                trust = setting("trust").to("all")
            )));
        }
        let described = self.described_durations().first().copied();
        let stated = self.given_duration().or(described);
        let written = stated.unwrap_or(WrittenDuration::CALENDAR_DAY);
        let message = message!(
            "The values were read as {kind} over {duration}",
            kind = if self.gap < ANNUAL_GAP {
                "monthly or seasonal maxima"
            } else {
                "annual maxima"
            },
            duration = written.duration
        );
        let input_duration = setting("input-duration");
        let remedy = message!("If they are not, give {input_duration}", input_duration);
        notices
            .note(NoticeKind::Assumed, message)
            .with_remedy(remedy);
        Ok(Meaning {
            unit: self.unit_of_maxima(written.duration, notices)?,
            span: Span::Window {
                duration: written.duration,
                step: written.implied_step(),
            },
            is_stated: is_called_maximum || stated.is_some(),
            may_be_mean: false,
        })
    }

    /// Gives the unit of maxima over a duration.
    ///
    /// An index such as Rx5day is by its definition a sum of daily values, and tools leave their
    /// unit `mm/day` on it. Other maxima with the rate of a shorter time may be sums or means.
    fn unit_of_maxima(&self, duration: Duration, notices: &mut Notices) -> Result<Unit, Error> {
        let unit = self.unit;
        let is_per_shorter_time = unit
            .period_hours()
            .is_some_and(|hours| hours < duration.hours());
        if unit.grounds == Grounds::Given || !is_per_shorter_time {
            return Ok(unit);
        }
        let names = format!("{} {}", self.rain.name, self.rain.text("long_name")).to_lowercase();
        let has_word = |listed: &[&str]| {
            words(&names)
                .iter()
                .any(|word| listed.contains(&word.as_str()))
        };
        let is_sum = names.starts_with("rx") || has_word(&["amount", "total", "sum"]);
        let is_mean = has_word(&["mean", "average", "intensity"]);
        let is_daily_rate = matches!(unit.units, Units::MillimetresPerDay | Units::InchesPerDay);
        // Nobody adds up rates to the rain of a day or less without changing their unit.
        if is_mean || duration <= Duration::DAY {
            return Ok(unit);
        }
        if !(is_sum && is_daily_rate) {
            return Err(self.rate_or_depth(message!("a maximum over {duration}", duration)));
        }
        let message = message!(
            "The name says that the values are sums over {duration}, so the unit {written} was \
             read as {depth}",
            duration,
            written = quoted(self.rain.text("units")),
            depth = unit.depth()
        );
        let true_units = setting("true-units").to(unit.units);
        let remedy = message!("If they are mean rates, add {true_units}", true_units);
        notices
            .note(NoticeKind::Assumed, message)
            .with_remedy(remedy);
        Ok(Unit {
            units: unit.depth(),
            ..unit
        })
    }

    /// Gives the setting `input-duration`, unless it has its default value.
    fn given_duration(&self) -> Option<WrittenDuration> {
        Some(self.options.input_duration).filter(|&given| given != WrittenDuration::CALENDAR_DAY)
    }

    /// Lists what may be the duration of maxima, from the surest on: that in the name, those in a
    /// long name that speaks of maxima, and the interval in `cell_methods`.
    fn described_durations(&self) -> Vec<WrittenDuration> {
        let mut durations = Vec::from_iter(duration_in_name(&self.rain.name));
        let long_name = self.rain.text("long_name");
        if speaks_of_maxima(long_name) {
            // In "daily maximum hourly rate", the shorter time is that of the rain.
            let mut mentions = find_durations(long_name);
            mentions.sort_by_key(|mention| mention.duration.duration);
            durations.extend(mentions.iter().map(|mention| mention.duration));
        }
        if self.over_time.method == Method::Maximum {
            durations.extend(self.over_time.interval);
        }
        durations
    }
}

/// Finds the duration of annual maxima in a variable's name, such as `Rx5day` or `rx5dayETCCDI`.
pub(crate) fn duration_in_name(name: &str) -> Option<WrittenDuration> {
    // CDO writes the number out, as in `highest_five_day_precipitation_amount`.
    let name = name.trim_end_matches("ETCCDI").replace("five_day", "5day");
    let mentions = find_durations(&name);
    mentions.first().map(|mention| mention.duration)
}

/// Tells whether a name has a word for the largest.
fn speaks_of_maxima(name: &str) -> bool {
    let name = name.to_lowercase();
    ["max", "highest", "largest", "wettest"]
        .iter()
        .any(|word| name.contains(word))
}
