//! The cells of rain in a sheet of days by months, for a survey of those that are no depth.

use hyeto_base::Error;
use hyeto_rain_table::{OddCell, Survey};
use hyeto_table::Codes;

use super::sheet::{Across, Sheet};
use crate::gauges::arrangements::table_cells::SHORTEST_MONTH_DAYS;
use crate::gauges::layout::Layout;
use crate::gauges::reader::RainCells;

impl RainCells for Sheet {
    fn codes(&mut self) -> &mut Codes {
        &mut self.numbers.codes
    }

    fn notes(&self) -> Vec<String> {
        let mut is_data = vec![false; self.rows.len()];
        for row in self.blocks.iter().flat_map(|block| &block.rows) {
            is_data[row.index] = true;
        }
        let others = (0..self.rows.len()).filter(|&index| !is_data[index]);
        others
            .map(|index| self.rows[index].cells.join(" "))
            .collect()
    }

    fn survey(&self, layout: &Layout, failed_row: u64, survey: &mut Survey) -> Result<(), Error> {
        for (rows, block) in self.blocks.iter().zip(&layout.blocks) {
            for row in &rows.rows {
                let text_row = &self.rows[row.index];
                for column in &rows.header.columns {
                    let (day, series) = match rows.header.across {
                        Across::Months => (row.number, column.column),
                        Across::Days => (column.number, 0),
                    };
                    let text = text_row.cells.get(column.column).map_or("", String::as_str);
                    let content = self.numbers.read(text.as_bytes());
                    // A day that a month does not have may hold any text.
                    let is_allowed = content.is_err()
                        && day > SHORTEST_MONTH_DAYS as i64
                        && text_row.line != failed_row;
                    if !Survey::is_odd(&content) || is_allowed {
                        survey.add_plain(series);
                        continue;
                    }
                    let cell = OddCell {
                        text,
                        content,
                        row: text_row.line,
                        heading: None,
                        station: Some(block.station.value.id.clone()),
                        mm_per_unit: block.units.value.millimetres(),
                    };
                    survey.add_odd(series, cell);
                }
            }
        }
        Ok(())
    }
}
