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
    /// A lone sub-daily step, several times any other.
    Spike,
    /// One of the station's wettest days, while all near stations were dry.
    DryNeighbours,
    /// A year with no rain, or very little, in a wet climate.
    FalseZeros,
    /// The same large value step after step.
    Repeated,
    /// A large daily value right after missing days.
    Accumulated,
    /// A year's maximum above or below the Grubbs-Beck fences.
    Outlier,
    /// A jump in the median maximum, or a difference from the neighbours' medians, as large as a
    /// wrong unit would cause.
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
