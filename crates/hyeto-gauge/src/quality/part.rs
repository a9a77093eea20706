//! The values that a flag is about, and how to take them out of a gauge or put them back.

use std::ops::Range;

use hyeto_base::time::midnight;

use crate::gauge::{Gauge, Measurements};
use crate::maxima::YearStatus;
use crate::reading::Reading;
use crate::record::Record;
use crate::year_start::YearStart;

/// Some of a gauge's values.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Part {
    /// These steps of a record.
    Steps(Range<usize>),
    /// A hydrological year of a record, or of every duration in a table of maxima.
    Year(i16),
    /// One maximum of a table.
    Maximum {
        /// The index of its duration.
        series: usize,
        /// Its year.
        year: i16,
    },
}

impl Part {
    /// Makes these values missing.
    pub fn blank(&self, gauge: &mut Gauge, year_start: YearStart) {
        match &mut gauge.measurements {
            Measurements::Record(record) => {
                let steps = self.steps_in(record, year_start);
                record.readings[steps].fill(Reading::MISSING);
            }
            Measurements::Maxima(all) => {
                for (index, series) in all.iter_mut().enumerate() {
                    for maximum in &mut series.years {
                        if self.holds(index, maximum.year) {
                            maximum.depth_mm = None;
                            maximum.status = YearStatus::Incomplete;
                        }
                    }
                }
            }
        }
    }

    /// Puts these values back, from the same gauge as it was read.
    pub fn restore(&self, gauge: &mut Gauge, as_read: &Gauge, year_start: YearStart) {
        match (&mut gauge.measurements, &as_read.measurements) {
            (Measurements::Record(record), Measurements::Record(original)) => {
                let steps = self.steps_in(record, year_start);
                record.readings[steps.clone()].copy_from_slice(&original.readings[steps]);
            }
            (Measurements::Maxima(all), Measurements::Maxima(originals)) => {
                for (index, (series, original)) in all.iter_mut().zip(originals).enumerate() {
                    for (maximum, as_read) in series.years.iter_mut().zip(&original.years) {
                        if self.holds(index, maximum.year) {
                            maximum.clone_from(as_read);
                        }
                    }
                }
            }
            _ => {}
        }
    }

    /// Gives the indices of a record's steps that belong to this part.
    fn steps_in(&self, record: &Record, year_start: YearStart) -> Range<usize> {
        match self {
            Self::Steps(steps) => steps.clone(),
            Self::Year(year) | Self::Maximum { year, .. } => {
                let start = midnight(year_start.first_day(*year));
                let end = midnight(year_start.first_day(year.saturating_add(1)));
                record.steps_during(start..end)
            }
        }
    }

    /// Tells whether a year's maximum in the series with this index belongs to this part.
    fn holds(&self, series_index: usize, wanted_year: i16) -> bool {
        match *self {
            Self::Steps(_) => false,
            Self::Year(year) => year == wanted_year,
            Self::Maximum { series, year } => series == series_index && year == wanted_year,
        }
    }
}
