//! Finding the spacing of a table's rows, and repairing them first if they are not plainly regular.

use hyeto_base::{Error, Notices};
use hyeto_gauge::Reading;
use hyeto_gauge::timed_rows::{EmptyCells, StepRules, TimedRows, unswap_days_and_months};
use hyeto_table::Origin;

use super::clocks::unclear_zone_error;
use super::seconds::MINUTE;
use super::spacing::{Spacing, with_zone_offsets};
use super::timeline::Timeline;
use crate::gauges::layout::{Layout, WithEvidence};

/// Works out the spacing of rows, and changes their `columns` of readings to match it.
///
/// `without_dry_steps` holds the empty cells of the first column, if the table has hardly a zero.
pub(crate) fn space_rows(
    timeline: &Timeline,
    columns: &mut Vec<Vec<Reading>>,
    without_dry_steps: Option<&EmptyCells>,
    layout: &Layout,
    origin: &Origin,
    notices: &mut Notices,
) -> Result<Spacing, Error> {
    let record_count = columns.len();
    if timeline.runs.is_empty() {
        return Spacing::find(timeline, layout, record_count, origin, notices);
    }
    // Nearly all files are regular, and need no list of all their times.
    let mut raised = Notices::default();
    if !layout.is_wet_only()
        && without_dry_steps.is_none()
        && let Ok(spacing) = Spacing::find(timeline, layout, record_count, origin, &mut raised)
        && is_round(spacing.step.value.seconds())
    {
        notices.append(raised);
        return Ok(spacing);
    }
    let timeline = corrected_timeline(timeline, layout, origin, notices)?;
    let mut rows = timeline.to_rows();
    rows.columns = std::mem::take(columns);
    let rules = StepRules {
        given: layout.known_step(),
        is_wet_only: layout.is_wet_only(),
        marks_starts: layout.stamps_mark_starts(),
        are_rates: layout.units.value.per_hours().is_some(),
        knows_summer_time: timeline.has_offsets() || layout.named_zone().is_some(),
        without_dry_steps,
    };
    let settled = rows.make_regular(rules, origin, notices)?;

    let mut settled_layout = layout.clone();
    settled_layout.zone = None;
    if layout.known_step() != Some(settled.step) {
        settled_layout.step = Some(WithEvidence::inferred(settled.step, settled.reason));
    }
    let timeline = Timeline::from_rows(&rows, timeline.earliest_offset());
    *columns = rows.columns;
    Spacing::find(&timeline, &settled_layout, record_count, origin, notices)
}

/// Tells whether a step is whole minutes, or a whole part of one. Any other is a drifting clock.
fn is_round(seconds: i64) -> bool {
    seconds % MINUTE == 0 || MINUTE % seconds == 0
}

/// Copies a timeline, with swapped days and months put right and with the offsets of its zone.
fn corrected_timeline(
    timeline: &Timeline,
    layout: &Layout,
    origin: &Origin,
    notices: &mut Notices,
) -> Result<Timeline, Error> {
    if timeline.has_offsets() {
        return match layout.unclear_zone {
            Some(letters) if timeline.changes_offset && timeline.order().is_err() => {
                Err(unclear_zone_error(letters))
            }
            _ => Ok(timeline.clone()),
        };
    }
    let mut rows: TimedRows = timeline.to_rows();
    unswap_days_and_months(&mut rows.times, origin, notices);
    let unswapped = Timeline::from_rows(&rows, None);
    Ok(with_zone_offsets(&unswapped, layout, origin, notices).unwrap_or(unswapped))
}
