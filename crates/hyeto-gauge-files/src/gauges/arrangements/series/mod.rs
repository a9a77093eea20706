//! Tables with a time in each row: records of depths, logs of tips, and running totals.
//!
//! The three look alike, so one function finds the layout of all of them.

mod kind;
mod log_entries;
mod log_steps;
mod logs;
mod record_rows;
mod records;
mod running_total;

use hyeto_base::{Error, Notices};

use super::interface::TableArrangement;
use crate::gauges::layout::{Arrangement, Layout};
use crate::gauges::layout_finder::{LayoutFinder, candidates, choose_rain};
use crate::gauges::reader::Contents;
use crate::gauges::stamps::StampColumns;
use hyeto_rain_table::Table;

pub(crate) use running_total::is_settled_total;

/// The functions that find the layout of these tables and read them.
pub(super) const ARRANGEMENT: TableArrangement = TableArrangement {
    find_layout,
    reads: &[
        Arrangement::WIDE_RECORD,
        Arrangement::LONG_RECORD,
        Arrangement::TIPS,
        Arrangement::RUNNING_TOTAL,
    ],
    read,
};

/// Works out the layout of a table that has dates.
fn find_layout(finder: LayoutFinder<'_>, notices: &mut Notices) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let Some(stamps) = StampColumns::find(table)? else {
        return Ok(None);
    };
    finder.require_chosen_columns()?;
    let candidates = candidates(table, &stamps.columns(table), notices);
    let mut layout = match kind::tips_if_told(finder.presets) {
        // A log without values has a row for each tip.
        Some(tips) if candidates.is_empty() => logs::find_layout(finder, tips, &[], notices)?,
        _ => {
            let columns = choose_rain(table, candidates, notices)?;
            let arrangement = kind::arrangement_of(finder, &stamps, &columns)?;
            if is_log(arrangement.value) {
                logs::find_layout(finder, arrangement, &columns, notices)?
            } else {
                records::find_layout(finder, arrangement, &columns, notices)?
            }
        }
    };
    finder.add_stamps(&mut layout, &stamps)?;
    layout.zone = Some(stamps.clock(table, finder.presets.clock()));
    layout.step = finder.presets.step();
    if !is_log(layout.arrangement.value) {
        stamps.describe_periods(table, &mut layout)?;
    }
    Ok(Some(layout))
}

/// Reads a record for each station.
fn read(table: &Table, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
    if is_log(layout.arrangement.value) {
        logs::read(table, layout, notices)
    } else {
        records::read(table, layout, notices)
    }
}

/// Tells whether an arrangement is a logger's, whose rows need not be regular steps.
fn is_log(arrangement: Arrangement) -> bool {
    matches!(arrangement, Arrangement::TIPS | Arrangement::RUNNING_TOTAL)
}
