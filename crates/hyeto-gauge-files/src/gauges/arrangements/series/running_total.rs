//! Whether the columns of a table are a running total, by their headings and their first rows.
//!
//! A total at irregular times cannot be read as a record, so it must be found before the table is
//! read. Other totals are found afterwards, from the whole record. The limits are hyeto's own choices.

use std::ops::ControlFlow;

use hyeto_base::{Error, message, quoted, setting};
use hyeto_gauge::totals::{Certainty, RunningTotal, Total, examine};
use hyeto_rain_table::{Cell, Row, Table, words};

use crate::gauges::layout::{Arrangement, Layout, WithEvidence};
use crate::gauges::stamps::StampColumns;

/// A first look, which is enough to dismiss most columns of depths.
const GLANCE: SampleSize = SampleSize {
    rows: 5000,
    changes: 100,
};
/// A second look, which decides.
const SAMPLE: SampleSize = SampleSize {
    rows: 100_000,
    changes: 2000,
};

/// How much of a column is read. The first limit that is reached ends the reading.
#[derive(Clone, Copy)]
struct SampleSize {
    /// The most rows.
    rows: usize,
    /// The most changes of the value.
    changes: usize,
}

/// Tells whether values are taken for a running total. The more their heading says, the less the
/// values must show. "Accumulated" may also mean the rain of one step, but "cumulative" hardly does.
pub(crate) fn is_settled_total(found: &RunningTotal, heading: &str) -> bool {
    let has_word = |beginnings: &[&str]| {
        let says_so = |word: &String| beginnings.iter().any(|start| word.starts_with(start));
        words(heading).iter().any(says_so)
    };
    let is_suggested = found.certainty == Certainty::Likely || found.schedule.is_some();
    found.certainty == Certainty::Sure
        || has_word(&["cum", "running"])
        || (is_suggested && has_word(&["accum", "acum", "today", "since"]))
}

/// Gives the arrangement of a running total, if the first rows of all these columns settle it. If
/// they only suggest one, and their times are irregular, the user is asked.
///
/// `layout` holds the times, and the arrangement that the table has if it is no total.
pub(super) fn find_in_first_rows(
    table: &Table,
    layout: &Layout,
    columns: &[usize],
) -> Result<Option<WithEvidence<Arrangement>>, Error> {
    let mut reason = None;
    for &column in columns {
        if examine(&first_values(table, layout, column, GLANCE)).is_none() {
            return Ok(None);
        }
        let values = first_values(table, layout, column, SAMPLE);
        let Some(found) = examine(&values) else {
            return Ok(None);
        };
        let heading = &table.labels[column].text;
        let finding = message!(
            "the values of {heading} {behaviour}, as a running total does",
            heading = quoted(heading),
            behaviour = found.behaviour()
        );
        if is_regular(&values) && layout.arrangement.value != Arrangement::TIPS {
            return Ok(None);
        } else if is_settled_total(&found, heading) {
            reason = Some(finding);
        } else if found.certainty == Certainty::Likely {
            let remedy = message!(
                "If they are one, add {total}. Only if each is new rain, add {tips}",
                total = setting("values").to("running-total"),
                tips = setting("values").to("tips")
            );
            return Err(table.locate_in_header(Error::ambiguous(finding).with_remedy(remedy)));
        } else {
            return Ok(None);
        }
    }
    Ok(reason.map(|reason| WithEvidence::inferred(Arrangement::RUNNING_TOTAL, reason)))
}

/// Tells whether nine in ten readings are at one interval, and the others at multiples of it.
fn is_regular(values: &[Total]) -> bool {
    let mut gaps: Vec<i64> = values
        .windows(2)
        .map(|pair| pair[1].time - pair[0].time)
        .collect();
    gaps.sort_unstable();
    let usual = gaps.get(gaps.len() / 2).map_or(1, |&gap| gap.max(1));
    let at_usual = gaps.iter().filter(|&&gap| gap == usual).count();
    10 * at_usual >= 9 * gaps.len() && gaps.iter().all(|gap| gap % usual == 0)
}

/// Lists the first station's first numbers in a column, in order of time and in the file's unit.
fn first_values(table: &Table, layout: &Layout, column: usize, size: SampleSize) -> Vec<Total> {
    let Ok(stamps) = StampColumns::from_layout(layout) else {
        return Vec::new();
    };
    let mut parser = layout.time_parser();
    let station_column = table.station_column();
    let station_of = |row: &Row<'_>| station_column.map(|id| row.cell(id).to_vec());
    let mut first_station = None;
    let mut values: Vec<Total> = Vec::new();
    let mut rows = 0;
    let mut changes = 0;
    // A faulty row ends the sample. It is reported when the table is read.
    let _ = table.each_row(|row| {
        let station = station_of(row);
        if *first_station.get_or_insert_with(|| station.clone()) == station
            && let Some(instant) = stamps.read(row, &mut parser)?
            && let Ok(Cell::Number(mm)) = row.value(column)
        {
            changes += usize::from(values.last().is_some_and(|last| last.mm != mm));
            let time = instant.absolute();
            values.push(Total { time, mm });
        }
        rows += 1;
        if rows < size.rows && changes < size.changes {
            Ok(ControlFlow::Continue(()))
        } else {
            Ok(ControlFlow::Break(()))
        }
    });
    values.sort_by_key(|value| value.time);
    values.dedup_by_key(|value| value.time);
    values
}
