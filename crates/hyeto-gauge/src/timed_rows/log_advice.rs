//! The advice for rows at irregular times, which may be a logger's tips or its running total.

use hyeto_base::{Message, message, setting};

use super::TimedRows;
use crate::totals::{Certainty, Total, examine};

impl TimedRows {
    /// Tells how sure it is that a column is a running total. None if no column can be one.
    pub(super) fn certainty_of_total(&self) -> Option<Certainty> {
        let mut surest = None;
        for column in &self.columns {
            let mut totals = Vec::new();
            for (&time, reading) in self.times.iter().zip(column) {
                totals.extend(reading.uncapped_mm().map(|mm| Total { time, mm }));
            }
            surest = surest.max(examine(&totals).map(|found| found.certainty));
        }
        surest
    }
}

/// Names the ways to read a log that its values allow, given how sure it is that they are a total.
pub(super) fn remedy_for_log(certainty: Option<Certainty>) -> Message {
    let tips = setting("values").to("tips");
    let total = setting("values").to("running-total");
    match certainty {
        None => message!(
            "Correct it. If each row holds a logger's rain since the row before, add {tips}",
            tips
        ),
        Some(Certainty::Possible) => message!(
            "Correct it. If each row holds a logger's rain since the row before, add {tips}. If it \
             holds the total so far, add {total}",
            tips,
            total
        ),
        Some(_) => message!("The values behave as a running total: add {total}", total),
    }
}
