//! Working out the [`Meaning`] of a variable from its attributes and its times.
//!
//! The *gap* is the usual time from one value to the next.

use hyeto_base::time::SECONDS_IN_A_DAY;
use hyeto_base::{Duration, Error, NoticeKind, Notices, message};
use hyeto_gauge::Grounds;
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::{ReadOptions, Units};

use crate::cell_methods::{Method, OverTime};
use crate::labels::{Labels, or_trust};
use crate::meaning::{Meaning, Span};
use crate::steps::{Fit, Marks, Steps, duration_near};
use crate::unit::Unit;

/// Values this far apart are monthly. They can give design rainfall only if they are maxima.
const MONTHLY_GAP: i64 = 28 * SECONDS_IN_A_DAY;
/// A rate at an instant may stand for a step of at most this many seconds, as a radar's scan does.
/// The limit is hyeto's own choice.
const LONGEST_INSTANT: i64 = 3600;

impl Meaning {
    /// Works out the meaning from a variable's attributes and its times. `time_name` is the name of
    /// its dimension of time.
    ///
    /// The setting `trust` overrules `cell_methods` and bounds, since tools often leave them stale.
    pub fn of(
        rain: &Header,
        time_name: &str,
        steps: &Steps,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Self, Error> {
        if steps.marks == Marks::StrayBounds {
            let message = "The bounds of time lie far from the times, so they were not used";
            notices.note(NoticeKind::Assumed, message);
        }
        let is_trusted = options.trust.iter().any(|name| name == "all");
        let cell_methods = if is_trusted {
            ""
        } else {
            rain.text("cell_methods")
        };
        let labels = Labels {
            rain,
            unit: Unit::of(rain, options)?,
            over_time: OverTime::read(cell_methods, time_name),
            gap: steps.gap(),
            options,
        };
        if labels.over_time.method == Method::Unusable {
            return Err(labels.refusal("a statistic that holds no storm", "Give the rain itself"));
        }
        let is_called_maximum = labels.over_time.method == Method::Maximum;
        if labels.gap >= MONTHLY_GAP {
            labels.of_periodic_maxima(is_trusted, notices)
        } else if is_called_maximum && !labels.is_maximum_of_whole_step() {
            labels.of_maxima_within_steps(notices)
        } else {
            let fit = if is_trusted {
                Fit::Meeting
            } else {
                steps.fit()
            };
            labels.of_series(fit, notices)
        }
    }
}

impl Labels<'_> {
    /// Understands values that are less than a month apart, and are not maxima.
    fn of_series(&self, fit: Fit, notices: &mut Notices) -> Result<Meaning, Error> {
        let step = duration_near(self.gap);
        let span = match fit {
            Fit::Meeting => Span::Step,
            Fit::AllOf(width) if width > self.gap => Span::Window {
                duration: duration_near(width),
                step: Some(step),
            },
            Fit::AllOf(width) | Fit::ManyOf(width) => return Err(unlike_the_step(width, step)),
        };
        let covered = match span {
            Span::Step => step,
            Span::Window { duration, .. } => {
                let message = message!(
                    "The bounds of time show overlapping totals of {duration}, one every {step}, \
                     which give maxima of that duration only",
                    duration,
                    step
                );
                notices.note(NoticeKind::Assumed, message);
                duration
            }
        };
        self.check_unit_against_method(covered, notices)?;
        let unit = self.unit;
        let hints_at_mean = match self.over_time.method {
            Method::Mean => !unit.is_rate(),
            Method::Unstated => unit.units == Units::Metres,
            _ => false,
        };
        Ok(Meaning {
            unit,
            span,
            is_stated: false,
            may_be_mean: hints_at_mean && unit.grounds != Grounds::Given && covered.hours() > 1.0,
        })
    }

    /// Checks that the unit and the method agree on the rain of the time that a value covers.
    fn check_unit_against_method(
        &self,
        covered: Duration,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        let is_stated = self.unit.grounds != Grounds::Given;
        match self.over_time.method {
            Method::Sum if is_stated && !self.unit.is_same_as_depth_over(covered) => {
                Err(self.rate_or_depth(message!("a sum over {covered}", covered)))
            }
            Method::Point if self.unit.is_rate() && self.gap > LONGEST_INSTANT => {
                let what = message!("a rate at one instant of each {covered}", covered);
                Err(self.refusal(what, "Give the mean rate or the depth of each step"))
            }
            Method::Point if self.unit.is_rate() => {
                let message = message!(
                    "Each value is a rate at one instant, and was taken to hold for {covered}. \
                     That overstates the maxima of the shortest durations",
                    covered
                );
                notices.warn(NoticeKind::Assumed, message);
                Ok(())
            }
            Method::Mean if is_stated && !self.unit.is_rate() => {
                let message = message!(
                    "The unit is a depth, so each value was read as the rain of {covered}, though \
                     cell_methods calls it a mean",
                    covered
                );
                notices.note(NoticeKind::Assumed, message);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// Makes the error for bounds whose width in seconds is not the step.
fn unlike_the_step(width: i64, step: Duration) -> Error {
    let cause = message!(
        "the bounds of time say that values cover {width} each, but they are {step} apart, so \
         they cannot be added up to the rain of a longer time",
        width = duration_near(width),
        step
    );
    let remedy = "Give values of which each begins where the one before ends".into();
    Error::ambiguous(cause).with_remedy(or_trust(remedy, "the bounds are"))
}
