//! The cells of rain in a table of any arrangement, for a survey of those that are no depth.

use std::ops::ControlFlow;

use hyeto_base::Error;
use hyeto_rain_table::{Marks, OddCell, Row, Survey, Table};
use hyeto_table::Codes;

use crate::gauges::layout::{Arrangement, ColumnRole, Layout, RainColumn};
use crate::gauges::reader::RainCells;
use crate::gauges::stations::identifier_in;

/// Every month has this many days.
pub(super) const SHORTEST_MONTH_DAYS: usize = 28;

impl RainCells for Table {
    fn codes(&mut self) -> &mut Codes {
        &mut self.numbers.codes
    }

    fn notes(&self) -> Vec<String> {
        self.lines_of_notes()
    }

    fn survey(&self, layout: &Layout, failed_row: u64, survey: &mut Survey) -> Result<(), Error> {
        let arrangement = layout.arrangement.value;
        let is_months = arrangement == Arrangement::MONTH_ROWS;
        let runs_along_rows = is_months || arrangement == Arrangement::DAY_ROWS;
        let time = layout.column(ColumnRole::Time);
        let key_column = time.or(layout.column(ColumnRole::Year)).unwrap_or(0);
        self.each_row(|row| {
            let is_depth = |rain: &RainColumn| matches!(row.number(rain.column), Ok(Some(0.0..)));
            if !layout.rain.iter().all(is_depth) && row.is_remark(key_column) {
                return Ok(ControlFlow::Continue(()));
            }
            for (index, rain) in layout.rain.iter().enumerate() {
                let series = if runs_along_rows { 0 } else { index };
                let content = row.value(rain.column);
                // A day that a month does not have may hold any text.
                let may_be_no_day = is_months && index >= SHORTEST_MONTH_DAYS;
                let is_allowed = match content {
                    Ok(_) => arrangement == Arrangement::RUNNING_TOTAL,
                    Err(_) => may_be_no_day && row.number != failed_row,
                };
                if !Survey::is_odd(&content) || is_allowed || is_flagged(row, rain) {
                    survey.add_plain(series);
                    continue;
                }
                let cell = OddCell {
                    text: &row.text(rain.column),
                    content,
                    row: row.number,
                    heading: Some(&self.labels[rain.column].text),
                    station: station_of(row, rain, layout),
                    mm_per_unit: rain.factor * rain.units.value.millimetres(),
                };
                survey.add_odd(series, cell);
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

/// Tells whether a cell holds a number that its flag rejects in any case.
fn is_flagged(row: &Row<'_>, rain: &RainColumn) -> bool {
    row.value(rain.column).is_ok() && !rain.flags.accept(row, 0.0, &mut Marks::default())
}

/// Names the station of a cell, if its column or its row does.
fn station_of(row: &Row<'_>, rain: &RainColumn, layout: &Layout) -> Option<String> {
    match &rain.station {
        Some(station) => Some(station.value.clone()),
        None => identifier_in(row, layout.column(ColumnRole::Station)?).ok(),
    }
}
