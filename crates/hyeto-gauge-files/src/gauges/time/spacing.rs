//! Finding the regular time step of a record from its timestamps, and putting each reading in its
//! step.
//!
//! A timeline holds the timestamps of a file. A run is a part of it in which the gap between rows
//! stays the same. The limits in this file are hyeto's own rules of thumb.

use hyeto_base::{Duration, Error, NoticeKind, Notices, message};
use hyeto_gauge::{Reading, Record};
use hyeto_table::Origin;

use super::seconds::{DAY, YEAR};
use super::timeline::{FirstStamp, Run, Timeline, rounded_to_days};
use super::zone::{Order, ZoneClock};
use crate::gauges::layout::{Layout, WithEvidence};
use crate::gauges::reader::LayoutUpdates;

/// The most steps in a record: 950 years of minutes.
const MOST_STEPS: i64 = 500_000_000;
/// The most steps without a row, in all the records that share the timestamps. It bounds the
/// memory.
const MOST_ABSENT_STEPS: i64 = 500_000_000;
/// A longer gap between two rows is taken to be a mistyped year.
const LONGEST_GAP_YEARS: i64 = 150;
/// This many consecutive rows at a coarser step are a change of step, and not chance gaps.
const CHANGED_STEP_ROWS: usize = 20;
/// Rows that are this far apart are monthly.
const SHORTEST_MONTH: i64 = 28 * DAY;

/// Consecutive readings that are each the same number of steps after the one before.
struct Stride {
    /// The number of readings.
    count: usize,
    /// The steps from one to the next. It is 1 where no row is absent.
    steps: usize,
}

/// Where the readings of a timeline go among the regular steps of a record.
pub(crate) struct Spacing {
    /// The record's step.
    pub step: WithEvidence<Duration>,
    /// The number of steps that have no row.
    pub absent_steps: usize,
    /// When the first step begins.
    start: i64,
    /// The seconds by which the record's clock is ahead of UTC, if that is known.
    utc_offset: Option<i32>,
    /// The order of the rows.
    order: Order,
    /// The readings after the earliest, in order of time.
    strides: Vec<Stride>,
    /// The reading of a step that has no row.
    absent: Reading,
}

impl Spacing {
    /// Works out the spacing of a timeline.
    ///
    /// `record_count` is the number of records that share these timestamps, such as the stations of
    /// a wide table. It is used only to limit the memory.
    pub fn find(
        timeline: &Timeline,
        layout: &Layout,
        record_count: usize,
        origin: &Origin,
        notices: &mut Notices,
    ) -> Result<Self, Error> {
        let zoned = with_zone_offsets(timeline, layout, origin, notices);
        Self::find_after_zone_correction(zoned.as_ref().unwrap_or(timeline), layout, record_count)
            .map_err(|error| error.in_source(origin))
    }

    /// Works out the spacing of timestamps that need no further correction for summer time.
    fn find_after_zone_correction(
        timeline: &Timeline,
        layout: &Layout,
        record_count: usize,
    ) -> Result<Self, Error> {
        let Some(first) = timeline.first else {
            return Err(Error::invalid("has no rows of data under its header"));
        };
        let order = timeline.order()?;
        let step = match &layout.step {
            Some(given) if given.value.seconds() < SHORTEST_MONTH => given.clone(),
            Some(_) => return Err(monthly_rows_error(timeline, first)),
            None => {
                step_shown(timeline, layout).ok_or_else(|| monthly_rows_error(timeline, first))?
            }
        };
        let mut strides = Vec::with_capacity(timeline.runs.len());
        for run in &timeline.runs {
            strides.push(stride_of(run, step.value, layout).map_err(|e| e.at_row(run.row))?);
        }
        let absent_in = |stride: &Stride| stride.count * (stride.steps - 1);
        let absent_steps: usize = strides.iter().map(absent_in).sum();
        let longest = longest_run(timeline, first);
        let all_steps = (timeline.last - first.instant.absolute()).abs() / step.value.seconds();
        require_within_limits(longest, step.value, all_steps, absent_steps * record_count)?;

        if order == Order::NewestFirst {
            strides.reverse();
        }
        let (earliest, utc_offset) = match order {
            Order::OldestFirst => (first.instant.seconds, first.instant.offset),
            Order::NewestFirst => {
                let offset = timeline.last_offset;
                (timeline.last + i64::from(offset.unwrap_or(0)), offset)
            }
        };
        Ok(Self {
            start: start_of_step(earliest, step.value, layout),
            step,
            absent_steps,
            utc_offset,
            order,
            strides,
            absent: layout.absent_reading(),
        })
    }

    /// Adds this record's step to the updates of its file's layout. The timestamps count as whole
    /// days only while every record so far has a step of a day or more.
    pub fn note_step_in(&self, layout_updates: &mut LayoutUpdates) {
        if layout_updates.steps.is_empty() {
            layout_updates.stamps_are_days = true;
        }
        layout_updates.stamps_are_days &= self.step.value >= Duration::DAY;
        layout_updates.add_step(&self.step);
    }

    /// Makes the record, from one reading for each timestamp in the order of the file.
    ///
    /// A record can be large, so the readings are spread out in place, from the last backwards.
    pub fn make_record(&self, mut readings: Vec<Reading>) -> Record {
        if self.order == Order::NewestFirst {
            readings.reverse();
        }
        // Readings before `unmoved` are where they were, and steps from `filled` on are finished.
        let mut unmoved = readings.len();
        readings.resize(unmoved + self.absent_steps, self.absent);
        let mut filled = readings.len();
        for &Stride { count, steps } in self.strides.iter().rev() {
            if unmoved == filled {
                break;
            }
            for _ in 0..count {
                unmoved -= 1;
                readings[filled - 1] = readings[unmoved];
                readings[filled - steps..filled - 1].fill(self.absent);
                filled -= steps;
            }
        }
        readings.shrink_to_fit();
        Record {
            start: self.start,
            utc_offset: self.utc_offset,
            step: self.step.value,
            readings,
        }
    }
}

/// Makes a copy of the timeline in which each timestamp has the UTC offset of the layout's time
/// zone.
///
/// None if the timeline is to be used as it is: there is no zone, the timestamps already have
/// offsets, they are daily, or they evidently ignore summer time. The last case gives a warning.
pub(super) fn with_zone_offsets(
    timeline: &Timeline,
    layout: &Layout,
    origin: &Origin,
    notices: &mut Notices,
) -> Option<Timeline> {
    let zone = layout.named_zone()?;
    let first = timeline.first?.instant;
    if first.offset.is_some() || timeline.most_common_gap() >= DAY {
        return None;
    }
    if let Ok(offset) = zone.rules.to_fixed_offset() {
        return Some(timeline.with_offset(offset.seconds()));
    }
    let order = if first.seconds > timeline.last {
        Order::NewestFirst
    } else {
        Order::OldestFirst
    };
    let mut clock = ZoneClock::new(zone, order);
    let zoned = timeline.with_offsets_from(&mut clock);
    if clock.has_skipped_times && zoned.count_setbacks(order) > timeline.count_setbacks(order) {
        notices
            .warn(
                NoticeKind::Assumed,
                "Some stamps run through the hour that summer time skips, so they were taken as \
                 standard time",
            )
            .about(origin);
        return None;
    }
    Some(zoned)
}

/// Finds the step that the timestamps show. None if they are a month or more apart.
fn step_shown(timeline: &Timeline, layout: &Layout) -> Option<WithEvidence<Duration>> {
    if timeline.runs.is_empty() {
        // One timestamp shows no step, and whichever is taken, its year is incomplete.
        return Some(WithEvidence::assumed(Duration::DAY));
    }
    let (seconds, reason) = if layout.is_wet_only() {
        let reason = "the longest that divides every time between rows";
        (timeline.common_divisor_of_gaps(), reason)
    } else {
        let reason = "the most common time between rows";
        (timeline.most_common_gap(), reason)
    };
    let step = Duration::from_seconds(seconds).filter(|_| seconds < SHORTEST_MONTH)?;
    Some(WithEvidence::inferred(step, reason))
}

/// Makes the error for rows that are a month or more apart.
fn monthly_rows_error(timeline: &Timeline, first: FirstStamp) -> Error {
    Error::invalid("the rows are a month or more apart")
        .with_remedy("Give daily or finer values, or annual maxima with a year column")
        .at_row(timeline.runs.first().map_or(first.row, |run| run.row))
}

/// Measures a run's gap in steps. It is an error if the gap is not a whole number of steps, or if a
/// longer gap repeats so often that the file's step must have changed.
fn stride_of(run: &Run, step: Duration, layout: &Layout) -> Result<Stride, Error> {
    let gap = if step == Duration::DAY {
        rounded_to_days(run.gap.abs())
    } else {
        run.gap.abs()
    };
    if gap % step.seconds() != 0 {
        return Err(Error::invalid(message!(
            "the time is {gap} from that of the row before, which does not fit the step of {step}",
            gap = gap_in_words(gap),
            step
        ))
        .with_remedy("Correct it, or split the file where the step changes"));
    }
    let steps = (gap / step.seconds()) as usize;
    if steps > 1 && run.count >= CHANGED_STEP_ROWS && !layout.is_wet_only() {
        let gap = gap_in_words(gap);
        return Err(
            Error::invalid(message!("the step changes from {step} to {gap}", step, gap))
                .with_remedy("Split the file here, or bring all rows to one step"),
        );
    }
    Ok(Stride {
        count: run.count,
        steps,
    })
}

/// Writes a gap of this many seconds for a message.
fn gap_in_words(seconds: i64) -> String {
    match Duration::from_seconds(seconds) {
        Some(gap) => gap.to_string(),
        None => "over a year".to_owned(),
    }
}

/// Finds the run with the longest gap. A timeline of one timestamp gives an empty run at that
/// timestamp.
fn longest_run(timeline: &Timeline, first: FirstStamp) -> Run {
    let longest = timeline.runs.iter().max_by_key(|run| run.gap.abs());
    longest.copied().unwrap_or(Run {
        gap: 0,
        count: 0,
        row: first.row,
    })
}

/// Refuses a record that is too long to hold. The error points at its longest gap.
fn require_within_limits(
    longest: Run,
    step: Duration,
    steps: i64,
    absent_steps: usize,
) -> Result<(), Error> {
    let gap = longest.gap.abs();
    if gap <= LONGEST_GAP_YEARS * YEAR
        && steps <= MOST_STEPS
        && absent_steps as i64 <= MOST_ABSENT_STEPS
    {
        return Ok(());
    }
    Err(Error::too_large(message!(
        "the time is {years:.1} years from that of the row before, and the record would have \
         {steps} steps of {step}",
        years = gap as f64 / (365.25 * DAY as f64),
        steps,
        step
    ))
    .with_remedy(message!(
        "Check the year. A gap may last {years} years, and a record may have {steps} steps",
        years = LONGEST_GAP_YEARS,
        steps = MOST_STEPS
    ))
    .at_row(longest.row))
}

/// Gives the time at which a timestamp's step begins. A daily timestamp stands for its calendar
/// day.
fn start_of_step(stamp: i64, step: Duration, layout: &Layout) -> i64 {
    if step >= Duration::DAY {
        stamp - stamp.rem_euclid(DAY)
    } else if layout.stamps_mark_starts() {
        stamp
    } else {
        stamp - step.seconds()
    }
}
