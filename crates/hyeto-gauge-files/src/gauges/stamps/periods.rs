//! Tables whose rows give both the start and the end of their period.

use std::collections::HashMap;
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error};
use hyeto_rain_table::{Row, StampStyle, Table, TimeParser, words};

use super::columns::{DateColumns, StampColumns};
use crate::gauges::time::{DAY, HOUR, MINUTE};

/// Words in the heading of a period's start, separated by spaces.
const START_WORDS: &str = "start starting starttime startdate begin beginning from von beginn \
    anfang debut inicio inicial desde inizio";
/// Words in the heading of a period's end, separated by spaces.
const END_WORDS: &str = "end ending endtime enddate to until stop finish bis ende fin fim final \
    hasta fine";
/// This many rows are looked at to find the usual length of a period.
const ROWS_JUDGED: usize = 2000;

/// Tells whether a column's heading has one of these words, which are separated by spaces.
fn is_named(table: &Table, column: usize, names: &str) -> bool {
    let heading = words(&table.labels[column].text);
    names
        .split(' ')
        .any(|name| heading.iter().any(|word| word == name))
}

/// Tells whether a column's heading says that a period starts then.
pub(super) fn names_a_start(table: &Table, column: usize) -> bool {
    is_named(table, column, START_WORDS)
}

/// Tells whether a column's heading says that a period ends then.
pub(super) fn names_an_end(table: &Table, column: usize) -> bool {
    is_named(table, column, END_WORDS)
}

/// How long the periods of a table's rows are.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Periods {
    /// The most common seconds from a start to its end, as written.
    usual_length: i64,
}

impl Periods {
    /// Finds the usual length. None if rows give no ends. It is an error if lengths are mostly
    /// different, as in a list of storms.
    pub fn find(
        table: &Table,
        stamps: &StampColumns,
        style: StampStyle,
    ) -> Result<Option<Self>, Error> {
        if !stamps.gives_ends(style) {
            return Ok(None);
        }
        let mut parser = TimeParser::with_style(style);
        let mut counts: HashMap<i64, usize> = HashMap::new();
        let mut rows = 0;
        table.each_row(|row| {
            if let Some(start) = stamps.read(row, &mut parser)? {
                let length = stamps.length(row, start.seconds, &mut parser)?;
                *counts.entry(length).or_default() += 1;
                rows += 1;
            }
            Ok(if rows < ROWS_JUDGED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        let most_common = counts
            .into_iter()
            .max_by_key(|&(length, count)| (count, -length));
        let Some((usual_length, count)) = most_common else {
            return Ok(None);
        };
        // Daily readings at varying hours differ in length too, but only by hours.
        let is_daily = (usual_length - DAY).abs() <= DAY / 4;
        if 3 * count < rows && !is_daily {
            let error =
                Error::invalid("the rows are periods of many lengths, as in a list of storms")
                    .with_remedy("Give the rain of regular steps, or annual maxima");
            return Err(table.locate_in_header(error));
        }
        Ok(Some(Self { usual_length }))
    }

    /// Tells whether a period is so much longer than usual that it holds several steps.
    pub fn is_too_long(self, length: i64) -> bool {
        2 * length > 3 * self.usual_length
    }

    /// Gives the step, if the usual length is a round part of a day. A length such as 59 minutes is
    /// left to the stamps, since its end is written as the last minute within it.
    pub fn step(self) -> Option<Duration> {
        let length = self.usual_length;
        let is_round = (5 * MINUTE..=12 * HOUR).contains(&length) && length % (5 * MINUTE) == 0;
        Duration::from_seconds(length).filter(|_| is_round)
    }
}

impl StampColumns {
    /// Tells whether rows give the end of their period, in a column or in a range.
    fn gives_ends(&self, style: StampStyle) -> bool {
        let has_ranges = style.has_ranges || style.clock == hyeto_rain_table::ClockForm::Range;
        has_ranges || self.end_date.is_some() || self.end_hour.is_some()
    }

    /// Gives the seconds from a row's `start`, which `parser` has just read, to its end.
    pub(crate) fn length(
        &self,
        row: &Row<'_>,
        start: i64,
        parser: &mut TimeParser,
    ) -> Result<i64, Error> {
        if self.end_date.is_none() && self.end_hour.is_none() {
            return Ok(parser.last_length());
        }
        let end_columns = Self {
            date: self.end_date.map_or(self.date, DateColumns::Whole),
            hour: self.end_hour,
            minute: None,
            ..*self
        };
        let end = end_columns
            .read(row, parser)?
            .map_or(start, |end| end.seconds);
        let passes_midnight = self.end_date.is_none() && end <= start;
        Ok(end - start + if passes_midnight { DAY } else { 0 })
    }
}
