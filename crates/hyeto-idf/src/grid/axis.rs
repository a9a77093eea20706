//! A grid's time, in any of the calendars that climate models use.
//!
//! A *stamp* is the time that the file gives for a value, and a *gap* is the time from one stamp to
//! the next. An *input* is an index along the grid's dimension of time. The tolerances here are
//! hyeto's own choices.

use std::ops::Range;

use hyeto_base::time::ModelCalendar;
use hyeto_base::{Duration, Error, Message, message};
use hyeto_gauge::YearStart;

/// The seconds in a day.
const DAY: i64 = 86_400;
/// The longest span of time that a grid may have, in years.
const MOST_YEARS: i64 = 20_000;
/// Values that are usually this far apart are annual maxima. A model's year may have 360 days.
const ANNUAL_GAP: i64 = 350 * DAY;
/// Two annual maxima that are closer than this are taken to be of the same year.
const SAME_YEAR_GAP: i64 = 180 * DAY;
/// The shortest month. Values that are this far apart are maxima.
const MONTHLY_GAP: i64 = 28 * DAY;
/// If this many gaps in a row are longer than the step, the step has changed. Fewer are taken as
/// missing values.
const CHANGED_STEP: usize = 20;

/// One hydrological year in which the input has a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GridYear {
    /// The calendar year in which it begins.
    pub number: i64,
    /// The indices of its values along the grid's dimension of time.
    pub inputs: Range<usize>,
    /// The number of steps that it would have if none were absent.
    pub(super) steps: i64,
    /// The twelve months of a series, in order of time. A year of maxima is one part.
    pub(super) parts: Vec<YearPart>,
}

/// One month of a series, or one year of maxima.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct YearPart {
    /// The indices of its values along the grid's dimension of time.
    pub inputs: Range<usize>,
    /// The number of steps that it would have if none were absent.
    pub steps: i64,
}

impl GridYear {
    /// Makes a year of maxima, which would have this many values if none were absent.
    fn of_maxima(number: i64, inputs: Range<usize>, steps: i64) -> Self {
        Self {
            number,
            inputs: inputs.clone(),
            steps,
            parts: vec![YearPart { inputs, steps }],
        }
    }
}

/// Which moment of its step a time stamp marks. This matters only for steps under a day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StampMarks {
    /// The step begins at the stamp.
    Start,
    /// The step ends at the stamp.
    End,
}

impl StampMarks {
    /// Gives the start of the step that has this stamp.
    pub fn start_of_step(self, stamp: i64, step: Duration) -> i64 {
        match self {
            // A daily value belongs to its date, whatever the hour of its stamp.
            _ if step >= Duration::DAY => stamp - stamp.rem_euclid(DAY),
            Self::Start => stamp,
            Self::End => stamp - step.seconds(),
        }
    }
}

/// The times of a grid's values, sorted into years.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TimeAxis {
    /// The step of a series. None for maxima of years or of months.
    pub step: Option<Duration>,
    /// The years, in rising order. There is at least one.
    pub years: Vec<GridYear>,
    /// For each input of a series, the steps since the first. It jumps where steps are absent.
    pub(super) step_numbers: Vec<i64>,
}

impl TimeAxis {
    /// Tells whether a series leaves out the step before an input, as it does before its first.
    pub(super) fn follows_absence(&self, input: usize) -> bool {
        let numbers = &self.step_numbers;
        self.step.is_some() && (input == 0 || numbers[input] > numbers[input - 1] + 1)
    }

    /// Finds the step of the stamps, and sorts them into years. Stamps that are a month or more
    /// apart are those of maxima.
    ///
    /// The stamps are in seconds, counted as [`ModelCalendar::midnight`] counts them.
    pub fn new(
        stamps: &[i64],
        calendar: ModelCalendar,
        marks: StampMarks,
        year_start: YearStart,
    ) -> Result<Self, Error> {
        let times = Times {
            stamps,
            gaps: stamps.windows(2).map(|pair| pair[1] - pair[0]).collect(),
            calendar,
            year_start,
        };
        times.check_span_and_order()?;
        let usual_gap = usual_gap(&times.gaps);
        match Duration::from_seconds(usual_gap) {
            Some(step) if usual_gap < MONTHLY_GAP => times.axis_of_series(step, marks),
            _ if usual_gap < ANNUAL_GAP => Ok(times.axis_of_months(usual_gap)),
            _ => times.axis_of_maxima(),
        }
    }

    /// Tells whether an input of a series comes one step after the input before it.
    pub fn follows_without_gap(&self, input: usize) -> bool {
        input > 0 && self.step_numbers[input] == self.step_numbers[input - 1] + 1
    }

    /// Counts the inputs of all years.
    pub fn input_count(&self) -> usize {
        self.years.last().map_or(0, |year| year.inputs.end)
    }
}

/// Finds the usual gap between stamps, in seconds.
///
/// It is the mean of the gaps within a quarter of the median. Times that were stored as fractions
/// of a day are not exact, so a mean within 1% of whole hours or minutes is rounded to those.
fn usual_gap(gaps: &[i64]) -> i64 {
    let mut usual = gaps.to_vec();
    // This moves the median to the middle, without sorting all the gaps.
    let middle = (gaps.len() - 1) / 2;
    usual.select_nth_unstable(middle);
    let median = usual[middle];
    usual.retain(|gap| 4 * (gap - median).abs() <= median);
    let mean = usual.iter().sum::<i64>() as f64 / usual.len() as f64;
    for unit_seconds in [3600.0, 60.0] {
        let rounded = (mean / unit_seconds).round() * unit_seconds;
        if (rounded - mean).abs() < 0.01 * mean {
            return rounded as i64;
        }
    }
    mean.round() as i64
}

/// Time stamps that are yet to be checked, with the rules by which they form years.
struct Times<'a> {
    /// The stamps, in seconds.
    stamps: &'a [i64],
    /// The seconds from each stamp to the next.
    gaps: Vec<i64>,
    /// How days make up years.
    calendar: ModelCalendar,
    /// The month in which a hydrological year begins.
    year_start: YearStart,
}

impl Times<'_> {
    /// Finds the hydrological year of a moment.
    fn year_of(&self, seconds: i64) -> i64 {
        let month = self.year_start.month().into();
        self.calendar.year_of(seconds, month)
    }

    /// Makes the error for the stamp that follows a gap. The message counts stamps from 1, so the
    /// gap with index 0 is followed by time 2.
    fn error_after_gap(&self, gap_index: usize, fault: impl Into<Message>) -> Error {
        Error::invalid(message!(
            "time {number} (in the year {year}) {fault}",
            number = gap_index + 2,
            year = self.year_of(self.stamps[gap_index + 1]),
            fault = fault.into(),
        ))
    }

    /// Refuses stamps that are too few, span too long a time, or do not rise.
    fn check_span_and_order(&self) -> Result<(), Error> {
        let has_usable_span = match self.stamps {
            [first, .., last] => last - first <= MOST_YEARS * 366 * DAY,
            _ => false,
        };
        if !has_usable_span {
            let cause = message!(
                "its times must be two or more, within {most} years",
                most = MOST_YEARS
            );
            return Err(Error::insufficient(cause).with_remedy("Give all the years at once"));
        }
        if let Some(gap_index) = self.gaps.iter().position(|&gap| gap <= 0) {
            let remedy = "Sort by time, and give each time once, with the whole area in one file";
            let error = self.error_after_gap(gap_index, "repeats or goes back");
            return Err(error.with_remedy(remedy));
        }
        Ok(())
    }

    /// Makes the axis of annual maxima, on which each input is a year of one step.
    fn axis_of_maxima(&self) -> Result<TimeAxis, Error> {
        if let Some(gap_index) = self.gaps.iter().position(|&gap| gap < SAME_YEAR_GAP) {
            let error = self.error_after_gap(gap_index, "is in the year of the one before");
            return Err(error.with_remedy("Give one maximum a year"));
        }
        let mut years = Vec::new();
        for (input, &stamp) in self.stamps.iter().enumerate() {
            years.push(GridYear::of_maxima(
                self.year_of(stamp),
                input..input + 1,
                1,
            ));
        }
        Ok(TimeAxis {
            step: None,
            years,
            step_numbers: Vec::new(),
        })
    }

    /// Makes the axis of maxima of months or seasons, which are usually this many seconds apart.
    fn axis_of_months(&self, usual_gap: i64) -> TimeAxis {
        let in_a_year = (365 * DAY + usual_gap / 2) / usual_gap;
        let mut years = Vec::new();
        let mut first_input = 0;
        for stamps in self
            .stamps
            .chunk_by(|&a, &b| self.year_of(a) == self.year_of(b))
        {
            let inputs = first_input..first_input + stamps.len();
            let steps = in_a_year.max(stamps.len() as i64);
            years.push(GridYear::of_maxima(self.year_of(stamps[0]), inputs, steps));
            first_input += stamps.len();
        }
        TimeAxis {
            step: None,
            years,
            step_numbers: Vec::new(),
        }
    }

    /// Makes the axis of a series with this step.
    fn axis_of_series(&self, step: Duration, marks: StampMarks) -> Result<TimeAxis, Error> {
        let seconds = step.seconds();
        let first = self.stamps[0];
        let nearest_step = |stamp: &i64| (stamp - first + seconds / 2) / seconds;
        let step_numbers: Vec<i64> = self.stamps.iter().map(nearest_step).collect();
        self.check_one_step(step, &step_numbers)?;

        let start = marks.start_of_step(first, step);
        Ok(TimeAxis {
            step: Some(step),
            years: self.years_of_series(start, seconds, &step_numbers),
            step_numbers,
        })
    }

    /// Refuses a gap that is more than a quarter of a step from a whole number of steps, and a run
    /// of gaps that are all over one and a half steps.
    fn check_one_step(&self, step: Duration, step_numbers: &[i64]) -> Result<(), Error> {
        const REMEDY: &str = "Bring all values to one step";
        let seconds = step.seconds();
        for (index, gap) in self.gaps.iter().enumerate() {
            let steps = step_numbers[index + 1] - step_numbers[index];
            let is_off_the_step = 4 * (gap - seconds * steps).abs() > seconds;
            if steps == 0 || is_off_the_step {
                let fault = message!("does not fit the step of {step}", step);
                return Err(self.error_after_gap(index, fault).with_remedy(REMEDY));
            }
        }
        for (index, run) in self.gaps.windows(CHANGED_STEP).enumerate() {
            if run.iter().all(|gap| 2 * gap > 3 * seconds) {
                let fault = message!("begins a longer step than {step}", step);
                return Err(self.error_after_gap(index, fault).with_remedy(REMEDY));
            }
        }
        Ok(())
    }

    /// Lists the years that have an input, for a series whose first step begins at `start`. A step
    /// belongs to the year in which it begins.
    fn years_of_series(
        &self,
        start: i64,
        step_seconds: i64,
        step_numbers: &[i64],
    ) -> Vec<GridYear> {
        let first_month = i64::from(self.year_start.month());
        // Months count from 0, at the start of the hydrological year.
        let first_step_of = |year: i64, month: i64| {
            let from_january = first_month - 1 + month;
            let midnight =
                self.calendar
                    .midnight(year + from_january / 12, from_january % 12 + 1, 1);
            // Negating twice makes the division round up.
            -(start - midnight).div_euclid(step_seconds)
        };
        let inputs_before = |step: i64| step_numbers.partition_point(|&number| number < step);
        let month_of = |year: i64, month: i64| {
            let steps = first_step_of(year, month)..first_step_of(year, month + 1);
            let inputs = inputs_before(steps.start)..inputs_before(steps.end);
            YearPart {
                inputs,
                steps: steps.end - steps.start,
            }
        };
        let last_start = start + step_numbers[step_numbers.len() - 1] * step_seconds;

        let mut years = Vec::new();
        for number in self.year_of(start)..=self.year_of(last_start) {
            let steps = first_step_of(number, 0)..first_step_of(number, 12);
            let inputs = inputs_before(steps.start)..inputs_before(steps.end);
            if !inputs.is_empty() {
                years.push(GridYear {
                    number,
                    inputs,
                    steps: steps.end - steps.start,
                    parts: (0..12).map(|month| month_of(number, month)).collect(),
                });
            }
        }
        years
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_calendar_has_its_own_years() {
        use ModelCalendar::*;
        for (calendar, days) in [
            (Gregorian, [365, 366]),
            (Julian, [366, 366]),
            (NoLeap, [365, 365]),
            (AllLeap, [366, 366]),
            (Days360, [360, 360]),
        ] {
            for (year, days) in [1900, 2000].into_iter().zip(days) {
                let stamps = Vec::from_iter(
                    (0..1200).map(|day| calendar.midnight(year - 1, 10, 1) + day * DAY + DAY / 2),
                );
                let axis =
                    TimeAxis::new(&stamps, calendar, StampMarks::End, "oct".parse().unwrap())
                        .unwrap();
                let first = &axis.years[0];
                assert_eq!(first.number, year - 1, "{calendar:?}");
                assert_eq!(first.inputs, 0..days, "{calendar:?}");
                assert_eq!(first.steps, days as i64, "{calendar:?}");
                let month_steps = first.parts.iter().map(|month| month.steps);
                assert_eq!(month_steps.sum::<i64>(), first.steps, "{calendar:?}");
            }
        }
    }
}
