//! What a table's layout says of its step.

use hyeto_base::Duration;

use super::wet_lists::EmptyCells;

/// What is known of a table's rows, besides their times and readings.
#[derive(Debug, Clone, Copy)]
pub struct StepRules<'a> {
    /// The step, if the user or the table has given it.
    pub given: Option<Duration>,
    /// Whether the table lists only wet steps.
    pub is_wet_only: bool,
    /// Whether a time marks the start of its step.
    pub marks_starts: bool,
    /// Whether the readings are rates, and not depths.
    pub are_rates: bool,
    /// Whether summer time has been taken out of the times, or is known not to be in them.
    pub knows_summer_time: bool,
    /// The empty cells of the first column, if no station of the table has its dry steps written.
    pub without_dry_steps: Option<&'a EmptyCells>,
}
