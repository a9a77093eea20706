//! Checks of the values against the layout by which they were read.
//!
//! A check that finds the layout wrong returns new presets. The layout is then found again with
//! those, and the values are read again. To add a check, write its function and list it in
//! [`CHECKS`].
//!
//! The limits in this file are hyeto's own rules of thumb.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, NoticeKind, Notices, message, quoted, setting};
use hyeto_gauge::totals::{Certainty, RunningTotal, Zeros, examine_record, record_of_depths};
use hyeto_gauge::{Gauge, Measurements};

use super::arrangements::is_settled_total;
use super::layout::{Arrangement, Evidence, Layout, WithEvidence};
use super::presets::Presets;
use hyeto_rain_table::Values;

/// A check. It returns None if the layout fits the values, new presets if the file must be read
/// again, and an error if only the user can decide.
type Check = fn(&Presets, &Layout, &[Gauge]) -> Result<Option<Presets>, Error>;

/// The checks, in the order in which they run. Each runs once for a file.
pub(super) const CHECKS: [Check; 1] = [check_for_totals];

/// Has a table with a time in each row read again as a running total, if all its gauges are totals.
/// Only that reading lets a total pass through a code such as 999.9.
fn check_for_totals(
    presets: &Presets,
    layout: &Layout,
    gauges: &[Gauge],
) -> Result<Option<Presets>, Error> {
    let records = [Arrangement::WIDE_RECORD, Arrangement::LONG_RECORD];
    if presets.values.is_some() || !records.contains(&layout.arrangement.value) {
        return Ok(None);
    }
    let mut behaviours = Vec::new();
    let mut doubtful = None;
    for gauge in gauges {
        match total_in(gauge, layout) {
            Some(found) if is_settled(&found, layout) => behaviours.push(found.behaviour()),
            Some(found) if found.certainty == Certainty::Likely => {
                doubtful = Some(may_be_totals(gauge, &found))
            }
            _ => {}
        }
    }
    // Among several gauges, the quality checks name a doubtful one and leave it out.
    if let ([_], Some(error)) = (gauges, doubtful) {
        return Err(error.at_row(layout.header_row.as_ref().map_or(1, |row| row.value)));
    }
    let Some(behaviour) = behaviours
        .first()
        .filter(|_| behaviours.len() == gauges.len())
    else {
        return Ok(None);
    };
    let reason = message!("the values {behaviour}", behaviour = behaviour.clone());
    Ok(Some(Presets {
        values: Some(WithEvidence::inferred(Values::RunningTotal, reason)),
        ..presets.clone()
    }))
}

/// Turns the running totals of a file in any format into depths, and says so. That is done to the
/// records that the presets call totals, and to those that leave no doubt.
pub(super) fn turn_totals_into_depths(
    gauges: &mut [Gauge],
    presets: &Presets,
    layout: &Layout,
    notices: &mut Notices,
) {
    let told = presets.values.as_ref().map(|values| values.value);
    let is_done = layout.arrangement.value == Arrangement::RUNNING_TOTAL;
    let is_inferred = matches!(layout.arrangement.evidence, Evidence::Inferred(_));
    let is_log = is_done || layout.arrangement.value == Arrangement::TIPS;
    for gauge in gauges {
        let is_total = match told {
            _ if is_log => false,
            Some(values) => values == Values::RunningTotal,
            None => total_in(gauge, layout).is_some_and(|found| is_settled(&found, layout)),
        };
        if is_total && let Measurements::Record(record) = &mut gauge.measurements {
            *record = record_of_depths(record, zeros_of(layout));
        }
        if (is_total && told.is_none()) || (is_done && is_inferred) {
            let note = "The values are a running total, and were turned into the rain of each step";
            let remedy = message!(
                "If they are depths, add {depths}",
                depths = setting("values").to("depths")
            );
            notices
                .note(NoticeKind::Adjusted, note)
                .with_remedy(remedy)
                .about(&gauge.station.id);
        }
    }
}

/// Finds whether a gauge has a record that behaves as a running total.
fn total_in(gauge: &Gauge, layout: &Layout) -> Option<RunningTotal> {
    match &gauge.measurements {
        Measurements::Record(record) => examine_record(record, zeros_of(layout)),
        Measurements::Maxima(_) => None,
    }
}

/// Tells what the zeros of a file would mean if it held totals.
fn zeros_of(layout: &Layout) -> Zeros {
    if layout.is_wet_only() {
        Zeros::AreDrySteps
    } else {
        Zeros::AreTotals
    }
}

/// Tells whether the values leave no doubt, or the headings agree with what they suggest.
fn is_settled(found: &RunningTotal, layout: &Layout) -> bool {
    let mut headings = layout
        .rain
        .iter()
        .filter_map(|rain| layout.headings.get(rain.column))
        .peekable();
    match headings.peek() {
        Some(_) => headings.all(|heading| is_settled_total(found, heading)),
        None => is_settled_total(found, ""),
    }
}

/// Makes the error that asks the user whether a gauge's values are totals or depths.
fn may_be_totals(gauge: &Gauge, found: &RunningTotal) -> Error {
    Error::ambiguous(message!(
        "the values of {station} {behaviour}, as a running total does",
        station = quoted(&gauge.station.id),
        behaviour = found.behaviour()
    ))
    .with_remedy(message!(
        "Say what they are with {values_running_total} or depths",
        values_running_total = setting("values").to("running-total")
    ))
}
