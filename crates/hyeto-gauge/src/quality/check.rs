//! The names of the checks, as flags and faults give them.

use std::fmt;

use serde::Serialize;

/// What a flag is raised for. Tables write it in lower case with dashes, as in `dry-neighbours`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Check {
    /// More than the world record, or far more than the year's maxima of longer durations.
    Impossible,
    /// A number that stands for a missing value, although nobody declared it.
    Code,
    /// A stretch of a record that repeats an earlier one exactly.
    Copied,
    /// A lone step or a maximum, several times any other.
    Spike,
    /// One of the station's wettest days, while all near stations were dry.
    DryNeighbours,
    /// Weeks or years without rain that the climate or the neighbours rule out, or a year with very
    /// little in a wet climate.
    FalseZeros,
    /// A gap during a storm that the neighbours saw.
    MissedStorm,
    /// The same large value step after step.
    Repeated,
    /// A total of several days in the cell of one, or a large daily value right after missing days.
    Accumulated,
    /// Values that are the rain since some start, and not that of each step.
    RunningTotal,
    /// Values that are each the rain of the last several steps.
    MovingTotal,
    /// Totals of several steps that are repeated on each, or divided evenly among them.
    SpreadTotal,
    /// A year's maximum above or below the Grubbs-Beck fences.
    Outlier,
    /// Depths that are too small or too large for their unit.
    WrongUnit,
    /// Rates that were read as depths, or durations of a table that do not fit each other.
    Rates,
    /// Values that do not behave like rain in any unit.
    NotRain,
    /// Supposed maxima that look like the totals of their years.
    AnnualTotals,
    /// Totals of months, or of parts of months, that are each dated on one day.
    MonthlyTotals,
    /// A jump in the size of the depths, or a difference from the neighbours', as large as another
    /// unit would cause.
    UnitChange,
    /// A trend in the maxima.
    Trend,
    /// A sudden, lasting change in the size of the maxima.
    ChangePoint,
    /// Dependence between successive years.
    Dependence,
    /// A period that the user excluded.
    User,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
