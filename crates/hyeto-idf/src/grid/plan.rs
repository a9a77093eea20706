//! What all the cells of one grid share: the times, the durations and the options.
//!
//! A *tally* holds, for each cell and year, the count of measured steps and the largest depth of
//! each duration. A *design* holds each cell's status, usable years and design depths. An *input*
//! is an index along the grid's dimension of time.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

use hyeto_base::{Duration, Error, Notices, counted, listed, message, setting};
use hyeto_extremes::bootstrap::Bootstrap;
use hyeto_gauge::{Gauge, MaximaSeries, Measurements, Record, Station};

use super::axis::TimeAxis;
use super::cell_design::DesignShape;
use super::cell_tally::year_width;
use super::conversion::Conversion;
use super::options::checked_options;
use crate::methods::OnGrid;
use crate::options::IdfOptions;
use crate::plan::Plan;
use crate::ratios::DurationRatios;
use crate::row::Basis;
use crate::selection::{refuse_impossible, wanted_durations};

/// The time that one value of a grid covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Covering {
    /// A step of this length. The values can be added up to longer durations.
    Step(Duration),
    /// A window of its own, such as a year's wettest day. It gives maxima of that duration only.
    Window {
        /// The window's length.
        duration: Duration,
        /// The step by which the window moved, or None if it slid freely.
        step: Option<Duration>,
    },
}

impl Covering {
    /// Gives the length of the time.
    pub fn duration(self) -> Duration {
        match self {
            Self::Step(duration) | Self::Window { duration, .. } => duration,
        }
    }
}

/// What a grid's values are.
#[derive(Debug, Clone)]
pub struct GridInput {
    /// Their times.
    pub axis: TimeAxis,
    /// The time that each covers.
    pub covering: Covering,
    /// How they become depths.
    pub conversion: Conversion,
}

impl GridInput {
    /// Makes a gauge of the same kind as a cell, but without any value. The rules for gauges then
    /// show which durations a cell can give.
    fn as_empty_gauge(&self) -> Gauge {
        let measurements = match self.covering {
            Covering::Step(step) => Measurements::Record(Record {
                start: 0,
                utc_offset: None,
                step,
                readings: Vec::new(),
            }),
            Covering::Window { duration, step } => Measurements::Maxima(vec![MaximaSeries {
                duration,
                step,
                season: None,
                years: Vec::new(),
            }]),
        };
        Gauge::new(Station::default(), measurements)
    }
}

/// One duration of a grid's design.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridDuration {
    /// The window's length.
    pub duration: Duration,
    /// What its depths rest on.
    pub basis: Basis,
    /// The fixed-interval factor that its depths include.
    pub interval_factor: f64,
}

/// What all the cells of one grid share.
pub struct GridPlan {
    /// What the grid's values are.
    pub input: GridInput,
    /// The options, with their defaults filled in.
    pub options: IdfOptions,
    /// The durations to measure, and how each row of a cell's table follows from them.
    pub(super) table: Plan,
    /// The fixed-interval factor of each measured duration.
    pub(super) factors: Vec<f64>,
    /// The seed of every random step.
    pub(super) seed: u64,
    /// The bootstrap's random draws of years, indexed by the count of years. Each is made when it
    /// is first needed, and cells with the same count of years share it.
    pub(super) draws: Vec<OnceLock<Bootstrap>>,
}

impl GridPlan {
    /// Plans the work. Fails if the grid cannot give what the options ask, whatever its values.
    pub fn new(
        input: GridInput,
        options: &IdfOptions,
        ratios: Option<&DurationRatios>,
        seed: u64,
    ) -> Result<Self, Error> {
        let options = checked_options(options)?;
        let gauge = input.as_empty_gauge();
        let network = std::slice::from_ref(&gauge);
        refuse_impossible(network, &options)?;

        let wanted = wanted_durations(network, &options);
        let maxima = gauge.find_maxima(&wanted, options.year_start, &mut Notices::default());
        let all_series = maxima.series;
        let measurable = all_series.iter().map(|series| series.duration).collect();
        let subdaily = options.subdaily.as_ref();
        let scaling = subdaily.and_then(|rule| rule.scaling(ratios));
        let table = Plan::new(&measurable, &wanted, scaling);
        let lacks_a_given_duration = options.durations.is_some() && table.rows.len() < wanted.len();
        if table.rows.is_empty() || lacks_a_given_duration {
            return Err(durations_out_of_reach(&measurable, &wanted));
        }
        let years = input.axis.years.len();
        require_years(years, options.years_needed())?;

        let factors = all_series
            .iter()
            .filter(|series| table.measured.contains(&series.duration))
            .map(|series| options.interval_factor.of(series))
            .collect();
        Ok(Self {
            input,
            options,
            table,
            factors,
            seed,
            draws: vec![OnceLock::new(); years + 1],
        })
    }

    /// Counts the years of the grid.
    pub fn year_count(&self) -> usize {
        self.input.axis.years.len()
    }

    /// Lists the durations of the design, in rising order.
    pub fn durations(&self) -> Vec<GridDuration> {
        let mut durations = Vec::new();
        for heading in self.table.headings(|measured| self.factors[measured]) {
            durations.push(GridDuration {
                duration: heading.duration,
                basis: heading.basis,
                interval_factor: heading.interval_factor,
            });
        }
        durations
    }

    /// Counts the numbers that a tally has for one cell and one year.
    pub fn tally_width(&self) -> usize {
        year_width(self.table.measured.len(), &self.input.axis)
    }

    /// Counts the numbers that a tally of all years has for one cell.
    pub fn cell_tally_width(&self) -> usize {
        self.year_count() * self.tally_width()
    }

    /// Tells how many depths each cell of the design has.
    pub fn design_shape(&self) -> DesignShape {
        DesignShape {
            // With intervals, each depth also has a lower and an upper bound.
            quantities: if self.options.bootstrap > 0 { 3 } else { 1 },
            durations: self.table.rows.len(),
            periods: self.options.return_periods.len(),
        }
    }

    /// Gives the halo: the width, in cells, of the margin on which a cell's design depends.
    pub fn halo(&self) -> usize {
        match self.options.method.rules().on_grid() {
            OnGrid::WithNeighbours { halo, .. } => halo,
            OnGrid::EachCellAlone | OnGrid::Unsuited => 0,
        }
    }

    /// Gives the lead: how many inputs the longest window reaches back from the one it ends on.
    /// A running total needs one more, from which the first step's rain is counted.
    pub fn lead(&self) -> usize {
        let longest = self.window_steps().into_iter().max();
        let are_totals = !self.input.conversion.totals.is_empty();
        longest.map_or(0, |steps| steps as usize - 1) + usize::from(are_totals)
    }

    /// Gives the inputs that lie in the years with these indices. The range must not be empty.
    pub fn inputs_in(&self, years: &Range<usize>) -> Range<usize> {
        let all = &self.input.axis.years;
        all[years.start].inputs.start..all[years.end - 1].inputs.end
    }

    /// Moves the start of a range of inputs back by the [`lead`](Self::lead), so that it covers
    /// every window that ends in the range.
    pub fn with_lead(&self, inputs: &Range<usize>) -> Range<usize> {
        inputs.start.saturating_sub(self.lead())..inputs.end
    }

    /// Lists the length in steps of each measured duration. Values that are windows have none.
    pub(super) fn window_steps(&self) -> Vec<i64> {
        let Covering::Step(step) = self.input.covering else {
            return Vec::new();
        };
        let steps_in = |duration: &Duration| duration.seconds() / step.seconds();
        self.table.measured.iter().map(steps_in).collect()
    }
}

/// Makes the error for wanted durations that do not follow from those that the grid measures.
fn durations_out_of_reach(measurable: &BTreeSet<Duration>, wanted: &BTreeSet<Duration>) -> Error {
    let cause = message!(
        "it measures {measurable}, and cannot give all of {wanted}",
        measurable = listed(measurable),
        wanted = listed(wanted),
    );
    let durations = setting("durations");
    Error::insufficient(cause).with_remedy(message!("Change {durations}", durations))
}

/// Refuses a grid that has fewer years than a cell needs.
fn require_years(years: usize, needed: usize) -> Result<(), Error> {
    if years >= needed {
        return Ok(());
    }
    let years = counted(years, "year");
    let cause = message!("it has {years}, where {needed} are needed", years, needed);
    Err(Error::insufficient(cause).with_remedy("Give all the years at once"))
}
