//! Axes: their labels, how their values are spaced, and where their ticks stand.
//!
//! A tick is a value that is written along an axis. A category is a named thing, such as a month or
//! a station, that stands on an axis in place of a number.

use hyeto_gauge::{DepthUnit, Duration};

use super::scale::{Scale, Spacing};
use super::ticks::{Tick, clock_ticks, even_ticks, log_ticks};
use crate::format::shortened;

/// The return periods, in years, that have a tick if the axis reaches them.
const TICKED_PERIODS_YR: [f64; 10] = [1.1, 2.0, 5.0, 10.0, 25.0, 100.0, 1000.0, 1e4, 1e5, 1e6];
/// A category's name is cut to this many characters.
const LONGEST_CATEGORY_NAME: usize = 14;

/// The sorts of axis. They differ in their spacing, their range and their ticks.
#[derive(Debug, Clone)]
enum Kind {
    /// Evenly spaced numbers.
    Linear,
    /// Evenly spaced numbers whose range includes zero.
    FromZero,
    /// Numbers spaced by their logarithms.
    Log,
    /// Numbers with ticks at given values only.
    GivenTicks(Spacing, Vec<Tick>),
    /// Evenly spaced numbers with these ends, whatever the values are.
    Exact { low: f64, high: f64 },
    /// Seconds since 1970, which are written as dates and times of day in UTC.
    Clock,
    /// Named things that stand at 0, 1, 2 and so on.
    Categories(Vec<Tick>),
}

/// A measure of rain that is given in millimetres, and may be shown in inches.
#[derive(Debug, Clone, Copy)]
pub(super) enum RainMeasure {
    /// A depth, given in mm.
    Depth,
    /// An intensity, given in mm/h.
    Intensity,
}

impl RainMeasure {
    /// Writes the label of an axis that shows this in a unit.
    pub fn label(self, unit: DepthUnit) -> String {
        match self {
            Self::Depth => format!("Depth ({unit})"),
            Self::Intensity => format!("Intensity ({unit}/h)"),
        }
    }
}

/// One axis of a chart, before it is fitted to the chart's values.
#[derive(Debug, Clone)]
pub(crate) struct Axis {
    /// What is written along the axis.
    pub(super) label: String,
    /// Whether it shows a depth or an intensity, and so must be converted to the user's unit. It is
    /// `None` for any other axis.
    pub(super) rain: Option<RainMeasure>,
    /// What sort of axis it is.
    kind: Kind,
}

impl Axis {
    /// Makes an axis whose label and unit stay as they are.
    fn new(label: &str, kind: Kind) -> Self {
        Self {
            label: label.to_owned(),
            rain: None,
            kind,
        }
    }

    /// Makes an axis of rain that follows the user's unit.
    fn in_users_unit(rain: RainMeasure, kind: Kind) -> Self {
        Self {
            label: rain.label(DepthUnit::Millimetres),
            rain: Some(rain),
            kind,
        }
    }

    /// Makes an evenly spaced axis.
    pub fn linear(label: &str) -> Self {
        Self::new(label, Kind::Linear)
    }

    /// Makes an evenly spaced axis whose range includes zero.
    pub fn from_zero(label: &str) -> Self {
        Self::new(label, Kind::FromZero)
    }

    /// Makes an evenly spaced axis with exactly these ends. Without a label it has no ticks either,
    /// and takes no room.
    pub fn exact(label: &str, low: f64, high: f64) -> Self {
        Self::new(label, Kind::Exact { low, high })
    }

    /// Makes an axis for seconds since 1970, with ticks at round times of the clock in UTC.
    pub fn clock(label: &str) -> Self {
        Self::new(label, Kind::Clock)
    }

    /// Makes a logarithmic axis. Values that are not positive are left out.
    pub fn log(label: &str) -> Self {
        Self::new(label, Kind::Log)
    }

    /// Makes a y axis from zero for depths in mm, which are shown in the user's unit.
    pub fn depth() -> Self {
        Self::in_users_unit(RainMeasure::Depth, Kind::FromZero)
    }

    /// Makes a logarithmic y axis for depths in mm, which are shown in the user's unit.
    pub fn log_depth() -> Self {
        Self::in_users_unit(RainMeasure::Depth, Kind::Log)
    }

    /// Makes a y axis from zero for intensities in mm/h, which are shown in the user's unit.
    pub fn intensity() -> Self {
        Self::in_users_unit(RainMeasure::Intensity, Kind::FromZero)
    }

    /// Makes a logarithmic y axis for intensities in mm/h, which are shown in the user's unit.
    pub fn log_intensity() -> Self {
        Self::in_users_unit(RainMeasure::Intensity, Kind::Log)
    }

    /// Makes an axis of return periods in years, on which a Gumbel distribution is straight.
    pub fn return_period() -> Self {
        let ticks = TICKED_PERIODS_YR.map(|period| Tick {
            value: period,
            text: period.to_string(),
        });
        let kind = Kind::GivenTicks(Spacing::Gumbel, ticks.to_vec());
        Self::new("Return period (years)", kind)
    }

    /// Makes a logarithmic axis for values in minutes, with a tick at each of the durations.
    pub fn durations(durations: impl IntoIterator<Item = Duration>) -> Self {
        let ticks = durations.into_iter().map(|duration| Tick {
            value: duration.minutes(),
            text: duration.to_string(),
        });
        Self::new("Duration", Kind::GivenTicks(Spacing::Log, ticks.collect()))
    }

    /// Makes an axis of named things, which stand at 0, 1, 2 and so on.
    pub fn categories<T: AsRef<str>>(label: &str, names: impl IntoIterator<Item = T>) -> Self {
        let ticks = names.into_iter().enumerate().map(|(index, name)| Tick {
            value: index as f64,
            text: shortened(name.as_ref(), LONGEST_CATEGORY_NAME),
        });
        Self::new(label, Kind::Categories(ticks.collect()))
    }

    /// Tells whether the axis shows named things rather than numbers.
    pub(super) fn is_categorical(&self) -> bool {
        matches!(self.kind, Kind::Categories(_))
    }

    /// Tells whether the axis has given ends, which must not be moved.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.kind, Kind::Exact { .. })
    }

    /// Tells whether nothing is written along the axis.
    pub(super) fn is_bare(&self) -> bool {
        self.is_exact() && self.label.is_empty()
    }

    /// Finds the range that the axis needs to show the values.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Scale {
        match &self.kind {
            Kind::Linear | Kind::Clock => Scale::around(Spacing::Linear, values),
            Kind::Exact { low, high } => Scale::between(*low, *high),
            Kind::FromZero => Scale::from_zero(values),
            Kind::Log => Scale::around(Spacing::Log, values),
            Kind::GivenTicks(spacing, _) => Scale::around(*spacing, values),
            Kind::Categories(names) => Scale::for_categories(names.len()),
        }
    }

    /// Lists the ticks that lie on a scale. `most_intervals` limits those that are evenly spaced.
    pub(super) fn ticks(&self, scale: &Scale, most_intervals: f64) -> Vec<Tick> {
        let mut ticks = match &self.kind {
            _ if self.is_bare() => Vec::new(),
            Kind::Linear | Kind::FromZero | Kind::Exact { .. } => {
                even_ticks(scale.low, scale.high, most_intervals)
            }
            Kind::Clock => clock_ticks(scale.low, scale.high, most_intervals),
            Kind::Log => log_ticks(scale.low, scale.high, most_intervals),
            Kind::GivenTicks(_, given) | Kind::Categories(given) => given.clone(),
        };
        ticks.retain(|tick| scale.contains(tick.value));
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fits an axis to two values, and joins the texts of its ticks.
    fn ticks(axis: Axis, low: f64, high: f64) -> String {
        let scale = axis.fit([low, high].into_iter());
        let most_intervals = 7.0;
        let ticks = axis.ticks(&scale, most_intervals);
        let texts: Vec<String> = ticks.into_iter().map(|tick| tick.text).collect();
        texts.join(" ")
    }

    #[test]
    fn linear_axes_have_even_round_ticks() {
        assert_eq!(
            ticks(Axis::linear(""), -0.2, 0.3),
            "−0.2 −0.1 0.0 0.1 0.2 0.3"
        );
        assert_eq!(ticks(Axis::from_zero(""), 70.0, 95.0), "0 20 40 60 80");
    }

    #[test]
    fn a_log_axis_has_fewer_ticks_for_each_power_of_ten_as_it_grows() {
        assert_eq!(ticks(Axis::log(""), 20.0, 60.0), "20 30 40 50 60");
        assert_eq!(ticks(Axis::log(""), 0.5, 50.0), "0.5 1 2 5 10 20 50");
        assert_eq!(ticks(Axis::log(""), 0.01, 100.0), "0.01 0.1 1 10 100");
    }

    #[test]
    fn a_clock_axis_has_round_times_and_a_date_at_midnight() {
        let midnight = 1_212_451_200.0;
        let hour = 3600.0;
        let clock = |from, to| ticks(Axis::clock(""), midnight + from, midnight + to);
        assert_eq!(clock(-hour, hour), "23:00 23:30 3 Jun 00:30 01:00");
        assert_eq!(
            clock(5.0, 65.0),
            "00:00:10 00:00:20 00:00:30 00:00:40 00:00:50 00:01:00"
        );
        assert_eq!(clock(0.0, 96.0 * hour), "3 Jun 4 Jun 5 Jun 6 Jun 7 Jun");
    }

    #[test]
    fn given_ticks_are_kept_only_where_the_values_reach() {
        assert_eq!(ticks(Axis::return_period(), 2.0, 100.0), "2 5 10 25 100");
    }

    #[test]
    fn every_category_has_a_tick_even_without_a_value() {
        let axis = Axis::categories("", ["A", "B", "A very long station name"]);
        assert_eq!(ticks(axis, 0.0, 0.0), "A B A very long s…");
    }
}
