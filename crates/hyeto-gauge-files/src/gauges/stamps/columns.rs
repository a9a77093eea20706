//! The columns that give a row's time, and reading it from them.

use hyeto_base::Error;

use super::cells;
use crate::gauges::layout::{ColumnRole, Layout};
use hyeto_rain_table::{Instant, Row, TimeParser};

/// The columns that give a row's date.
#[derive(Debug, Clone, Copy)]
pub(super) enum DateColumns {
    /// One column, which may have the time of day too.
    Whole(usize),
    /// A column each for the year, the month and the day.
    Split {
        year: usize,
        month: usize,
        day: usize,
    },
    /// A year, and the number of the day within it.
    Ordinal { year: usize, day: usize },
}

/// The columns of a table that give a row's time.
#[derive(Debug, Clone, Copy)]
pub struct StampColumns {
    /// The columns of the date.
    pub(super) date: DateColumns,
    /// The column of the hour or the time of day, if that stands apart from the date.
    pub(super) hour: Option<usize>,
    /// The column of the minute, if that stands apart from the hour.
    pub(super) minute: Option<usize>,
    /// Whether times of day are numbers such as 10, 930 and 2350.
    pub(super) is_hour_and_minute: bool,
    /// The column of the date on which a row's period ends. The columns above then give its start.
    pub(super) end_date: Option<usize>,
    /// The column of the time of day at which that period ends.
    pub(super) end_hour: Option<usize>,
}

impl StampColumns {
    /// Takes the columns that a layout names. It is an error if it has no dates.
    pub(crate) fn from_layout(layout: &Layout) -> Result<Self, Error> {
        let required = |role| {
            let column = layout.column(role);
            column.ok_or_else(|| Error::invalid("has no column of dates"))
        };
        let date = if let Some(column) = layout.column(ColumnRole::Time) {
            DateColumns::Whole(column)
        } else if let Some(day) = layout.column(ColumnRole::DayOfYear) {
            let year = required(ColumnRole::Year)?;
            DateColumns::Ordinal { year, day }
        } else {
            DateColumns::Split {
                year: required(ColumnRole::Year)?,
                month: required(ColumnRole::Month)?,
                day: required(ColumnRole::Day)?,
            }
        };
        let hour_and_minute = layout.column(ColumnRole::HourAndMinute);
        Ok(Self {
            date,
            hour: hour_and_minute.or(layout.column(ColumnRole::Hour)),
            minute: layout.column(ColumnRole::Minute),
            is_hour_and_minute: hour_and_minute.is_some(),
            end_date: layout.column(ColumnRole::LastTime),
            end_hour: layout.column(ColumnRole::LastHour),
        })
    }

    /// Lists the columns with their roles, for a layout.
    pub(crate) fn roles(&self) -> Vec<(ColumnRole, usize)> {
        use ColumnRole::*;
        let mut roles = match self.date {
            DateColumns::Whole(column) => vec![(Time, column)],
            DateColumns::Split { year, month, day } => {
                vec![(Year, year), (Month, month), (Day, day)]
            }
            DateColumns::Ordinal { year, day } => vec![(Year, year), (DayOfYear, day)],
        };
        match self.hour {
            Some(column) if self.is_hour_and_minute => roles.push((HourAndMinute, column)),
            Some(column) => roles.push((Hour, column)),
            None => {}
        }
        roles.extend(self.minute.map(|column| (Minute, column)));
        roles.extend(self.end_date.map(|column| (LastTime, column)));
        roles.extend(self.end_hour.map(|column| (LastHour, column)));
        roles
    }

    /// Gives the column of the date, or of its year if it has several.
    pub(super) fn leading_column(&self) -> usize {
        match self.date {
            DateColumns::Whole(column) => column,
            DateColumns::Split { year, .. } | DateColumns::Ordinal { year, .. } => year,
        }
    }

    /// Reads a row's time. None if the row holds a remark and no data.
    #[inline(always)]
    pub fn read(&self, row: &Row<'_>, parser: &mut TimeParser) -> Result<Option<Instant>, Error> {
        let mut instant = match self.read_date(row, parser) {
            Ok(instant) => instant,
            Err(_) if row.is_remark(self.leading_column()) => return Ok(None),
            Err(error) => return Err(error),
        };
        if let Some(column) = self.hour {
            let time = parser.parse_clock(row.cell(column));
            let time = time.ok_or_else(|| cells::not_a_time_of_day(row, column))?;
            instant.seconds += time.seconds;
            instant.offset = time.offset;
        }
        if let Some(column) = self.minute {
            let Some(minute @ 0..60) = cells::whole_number(row, column) else {
                return Err(cells::not_a_minute(row, column));
            };
            instant.seconds += 60 * minute;
        }
        Ok(Some(instant))
    }

    /// Reads a row's date, with any time of day that shares its cell.
    #[inline(always)]
    fn read_date(&self, row: &Row<'_>, parser: &mut TimeParser) -> Result<Instant, Error> {
        let seconds = match self.date {
            DateColumns::Whole(column) => {
                let instant = row.time(column, parser);
                return instant.map_err(|fault| cells::not_a_date(row, column, fault));
            }
            DateColumns::Split { year, month, day } => {
                cells::split_date(row, year, month, day, parser)?
            }
            DateColumns::Ordinal { year, day } => cells::ordinal_date(row, year, day, parser)?,
        };
        Ok(Instant {
            seconds,
            offset: None,
        })
    }
}
