//! Finding how the columns of the time are written: the order of dates, the clock, and which end of
//! its step a timestamp marks.
//!
//! The sampled rows are those that the table keeps in memory to work out its layout.

use std::ops::ControlFlow;

use hyeto_base::{Error, message, quoted};
use hyeto_rain_table::{
    ClockForm, DateOrder, Stamp, StampStyle, StatedOffset, Table, TimeError, TimeParser, Zone,
    unclear_abbreviation,
};

use super::columns::{DateColumns, StampColumns};
use super::periods::Periods;
use crate::gauges::layout::{Clock, Evidence, Layout, WithEvidence};

impl StampColumns {
    /// Works out how the times are written, by the user's settings and by what the cells show.
    pub fn style(&self, table: &Table) -> Result<StampStyle, Error> {
        let mut style = self.style_given(table, table.options.date_order)?;
        if style.order.is_none() {
            style.order = self.order_shown(table, style)?.map(|order| order.value);
        }
        Ok(style)
    }

    /// Enters in a layout how the times are written. `order` is that of the user or of the format.
    pub(crate) fn describe(
        &self,
        table: &Table,
        order: Option<&WithEvidence<DateOrder>>,
        layout: &mut Layout,
    ) -> Result<(), Error> {
        let mut style = self.style_given(table, order.map(|order| order.value))?;
        layout.date_order = match (order, style.order) {
            (Some(given), _) => Some(given.clone()),
            (None, Some(shown)) => {
                let reason = "the dates follow one another only in this order";
                Some(WithEvidence::inferred(shown, reason))
            }
            (None, None) => self.order_shown(table, style)?,
        };
        style.order = layout.date_order.as_ref().map(|order| order.value);
        layout.stamp_style = style;
        let mut stamps = table.sampled(self.hour.unwrap_or(self.leading_column()));
        layout.unclear_zone =
            stamps.find_map(|stamp| unclear_abbreviation(stamp, style.local_offsets));
        Ok(())
    }

    /// Works out the style, without looking for the order of day and month.
    fn style_given(&self, table: &Table, order: Option<DateOrder>) -> Result<StampStyle, Error> {
        let mut style = match self.date {
            DateColumns::Whole(column) => table.style_of_dates(column, order)?,
            _ => table.style_of_years(self.leading_column())?,
        };
        style.clock = self.clock_form(table);
        Ok(style)
    }

    /// Tells how the column of the time of day is written.
    pub(super) fn clock_form(&self, table: &Table) -> ClockForm {
        match (self.hour, self.minute) {
            (Some(hour), None) => ClockForm::shown_by(&table.sampled(hour).collect::<Vec<_>>()),
            _ => ClockForm::Written,
        }
    }

    /// Finds whether the day or the month comes first. None if no sampled date can be read both
    /// ways, or if no date in the file decides it.
    ///
    /// It reads on to the first date that is valid in only one order, and no further.
    fn order_shown(
        &self,
        table: &Table,
        style: StampStyle,
    ) -> Result<Option<WithEvidence<DateOrder>>, Error> {
        let column = self.leading_column();
        let mut parser = TimeParser::with_style(style);
        let needs_order = |cell: &str| match parser.parse(cell.as_bytes()) {
            Err(TimeError::Ambiguous) => true,
            Err(_) => style.has_ranges,
            Ok(_) => false,
        };
        if !table.sampled(column).any(needs_order) {
            return Ok(None);
        }
        let mut found = None;
        table.each_row(|row| {
            let Some(order) = TimeParser::order_shown(row.cell(column)) else {
                return Ok(ControlFlow::Continue(()));
            };
            let reason = message!(
                "{date} in row {row} is a date in no other order",
                date = quoted(&row.text(column)),
                row = row.number
            );
            found = Some(WithEvidence::inferred(order, reason));
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    /// Chooses the clock: an offset in the heading of a time, or else the user's zone in `preset`,
    /// or else an offset in a title.
    pub(crate) fn clock(&self, table: &Table, preset: WithEvidence<Clock>) -> WithEvidence<Clock> {
        let stated = |offset: Option<StatedOffset>, place: &'static str| {
            let offset = offset?;
            let clock = Clock::Zone(Zone::fixed(offset.seconds)?);
            Some(WithEvidence::stated(clock, place, &offset.words))
        };
        let columns: Vec<usize> = self.roles().iter().map(|&(_, column)| column).collect();
        if let Some(clock) = stated(table.offset_in_headings(&columns), "the heading") {
            return clock;
        }
        match preset.evidence {
            Evidence::Assumed => stated(table.offset_in_titles(), "a title").unwrap_or(preset),
            _ => preset,
        }
    }

    /// Enters in a record's layout that its timestamps are starts, if the table shows that, and the
    /// step if its rows give their ends too.
    pub(crate) fn describe_periods(&self, table: &Table, layout: &mut Layout) -> Result<(), Error> {
        let periods = Periods::find(table, self, layout.stamp_style)?;
        if periods.is_some() || self.is_named_as_start(table) {
            let reason = "the rows give the start of their period";
            layout.stamp = Some(WithEvidence::inferred(Stamp::Start, reason));
        }
        if let (None, Some(step)) = (&layout.step, periods.and_then(Periods::step)) {
            let reason = "the usual time from a row's start to its end";
            layout.step = Some(WithEvidence::inferred(step, reason));
        }
        Ok(())
    }
}
