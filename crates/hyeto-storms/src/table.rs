//! Design depths by duration and return period.
//!
//! A *cell* is the depth of one duration and one return period. A *column* holds all the cells of
//! one return period.

use std::collections::BTreeMap;

use hyeto_base::{Duration, Error, message};

use super::interpolation::interpolate;

/// A longer return period than this must be a mistake in the table, or in reading it.
const LONGEST_PERIOD_YR: f64 = 1e6;
/// A depth of this or more must be a mistake in the table, or in reading it.
const IMPOSSIBLE_DEPTH_MM: f64 = 1e5;

/// One depth of a design table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DesignCell {
    /// The time in which the rain falls.
    pub duration: Duration,
    /// The mean number of years between such depths.
    pub return_period_yr: f64,
    /// The depth.
    pub depth_mm: f64,
}

/// How the depths of one duration were corrected for a gauge that measures in fixed steps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IntervalCorrection {
    /// The step of the gauge's record.
    pub step: Duration,
    /// The fixed-interval factor by which its maxima were multiplied.
    pub factor: f64,
}

/// One place's design depths.
///
/// A depth between the table's durations or return periods is interpolated on log-log axes. Next to
/// a depth of 0, which has no logarithm, it is interpolated on plain axes. No depth is given
/// outside the table's range.
#[derive(Debug, Clone, PartialEq)]
pub struct DesignTable {
    /// The station's identifier.
    pub station: String,
    /// The longest duration that was *scaled*: its depths were not measured, but derived from those
    /// of a longer duration by a ratio. All shorter durations count as scaled too. None if no
    /// duration was scaled.
    pub scaled_up_to: Option<Duration>,
    /// Whether any depth was fitted to measurements at this place. At an ungauged site none was.
    pub has_measured_depth: bool,
    /// For each duration that was measured in fixed steps, the gauge's step and the factor that
    /// corrected for it. The depths already include that factor.
    pub interval_factors: BTreeMap<Duration, IntervalCorrection>,
    /// The durations, in rising order.
    durations: Vec<Duration>,
    /// The return periods in years, in rising order.
    periods: Vec<f64>,
    /// The depths in millimetres, as `depths[period_index][duration_index]`.
    depths: Vec<Vec<f64>>,
}

impl DesignTable {
    /// Makes a table from its cells, in any order.
    ///
    /// Each duration needs one depth for each return period, and a longer return period must not
    /// have a smaller depth. An error says how to correct the table. It does not name the file, so
    /// the caller should add that.
    pub fn from_cells(station: String, mut cells: Vec<DesignCell>) -> Result<Self, Error> {
        for cell in &cells {
            check_possible(cell)?;
        }
        cells.sort_by(|a, b| {
            let by_period = a.return_period_yr.total_cmp(&b.return_period_yr);
            by_period.then(a.duration.cmp(&b.duration))
        });
        let columns: Vec<&[DesignCell]> = cells
            .chunk_by(|a, b| a.return_period_yr == b.return_period_yr)
            .collect();
        let durations = shared_durations(&columns)?;
        check_rising(&columns)?;
        let mut periods = Vec::new();
        let mut depths = Vec::new();
        for column in columns {
            periods.push(column[0].return_period_yr);
            depths.push(column.iter().map(|cell| cell.depth_mm).collect());
        }
        Ok(Self {
            station,
            scaled_up_to: None,
            has_measured_depth: true,
            interval_factors: BTreeMap::new(),
            durations,
            periods,
            depths,
        })
    }

    /// Notes that a duration was measured in steps, and its depths raised by a factor for that.
    pub fn add_interval_factor(&mut self, duration: Duration, step: Duration, factor: f64) {
        let correction = IntervalCorrection { step, factor };
        self.interval_factors.insert(duration, correction);
    }

    /// Gives the durations in rising order. There is at least one.
    pub fn durations(&self) -> &[Duration] {
        &self.durations
    }

    /// Gives the return periods in years, in rising order. There is at least one.
    pub fn periods(&self) -> &[f64] {
        &self.periods
    }

    /// Gives the depth of a duration and a return period, or None if either is beyond the table.
    pub fn depth_mm(&self, minutes: f64, period_yr: f64) -> Option<f64> {
        interpolate(&self.periods, &self.depths_by_period(minutes)?, period_yr)
    }

    /// Gives a duration's depth for each of the return periods, or None if it is beyond the table.
    pub(super) fn depths_by_period(&self, minutes: f64) -> Option<Vec<f64>> {
        let known_minutes: Vec<f64> = self.durations.iter().map(|own| own.minutes()).collect();
        self.depths
            .iter()
            .map(|column_mm| interpolate(&known_minutes, column_mm, minutes))
            .collect()
    }
}

/// Refuses a cell whose return period or depth no table could have.
fn check_possible(cell: &DesignCell) -> Result<(), Error> {
    let period_yr = cell.return_period_yr;
    let has_possible_period = period_yr > 0.0 && period_yr <= LONGEST_PERIOD_YR;
    if !has_possible_period {
        let cause = message!(
            "a return period must be above 0 and at most a million years, not {period_yr}",
            period_yr
        );
        return Err(Error::invalid(cause).with_remedy("Correct it"));
    }
    let has_possible_depth = (0.0..IMPOSSIBLE_DEPTH_MM).contains(&cell.depth_mm);
    if !has_possible_depth {
        let cause = message!(
            "the depth of {duration} and {period_yr} years cannot be right",
            duration = cell.duration,
            period_yr
        );
        return Err(Error::invalid(cause).with_remedy("Correct it"));
    }
    Ok(())
}

/// Gives the durations of the table. Every column must have each of them once, in rising order.
fn shared_durations(columns: &[&[DesignCell]]) -> Result<Vec<Duration>, Error> {
    let Some(first) = columns.first() else {
        return Err(Error::invalid("there is no depth").with_remedy("Give a design table"));
    };
    let durations: Vec<Duration> = first.iter().map(|cell| cell.duration).collect();
    // The durations are sorted, so a repeat stands next to its twin.
    let has_repeats = durations.windows(2).any(|pair| pair[0] == pair[1]);
    let are_all_alike = columns
        .iter()
        .all(|column| column.iter().map(|cell| &cell.duration).eq(&durations));
    if are_all_alike && !has_repeats {
        return Ok(durations);
    }
    let error = Error::invalid("each duration needs one depth for each return period");
    Err(error.with_remedy("Fill the gaps, and remove repeats"))
}

/// Refuses a table in which a depth falls from one return period to the next.
fn check_rising(columns: &[&[DesignCell]]) -> Result<(), Error> {
    for (commoner_column, rarer_column) in columns.iter().zip(columns.iter().skip(1)) {
        for (commoner, rarer) in commoner_column.iter().zip(*rarer_column) {
            if rarer.depth_mm < commoner.depth_mm {
                let cause = message!(
                    "the depth of {duration} falls at {period} years",
                    duration = rarer.duration,
                    period = rarer.return_period_yr
                );
                return Err(Error::invalid(cause).with_remedy("Correct it"));
            }
        }
    }
    Ok(())
}
