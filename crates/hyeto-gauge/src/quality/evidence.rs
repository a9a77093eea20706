//! The input of each sort of check, called its evidence, and its output, called its findings.
//!
//! A finding is a value, or a stretch of values, that the check doubts. It later becomes a flag.

use std::ops::Range;

use hyeto_base::Duration;

use super::look::RainyDay;
use super::near::NearRecord;
use super::trends::TrendTests;
use crate::climate::Climate;
use crate::gauge::Gauge;
use crate::maxima::MaximaSeries;
use crate::record::Record;
use crate::station::Station;
use crate::wet_steps::WetSteps;
use crate::year_start::YearStart;

/// A depth of rain, and the time in which it fell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rain {
    /// The depth.
    pub depth_mm: f64,
    /// The time in which it fell.
    pub duration: Duration,
}

impl Rain {
    /// Pairs a depth with the time in which it fell.
    pub(super) fn new(depth_mm: f64, duration: Duration) -> Self {
        Self { depth_mm, duration }
    }
}

/// What a check of a whole gauge is shown.
pub(super) struct GaugeEvidence<'a> {
    /// The gauge, without what the user excluded.
    pub gauge: &'a Gauge,
    /// The wet steps of its record. A table of maxima has none.
    pub wet: &'a WetSteps,
    /// Those steps, added up by calendar day.
    pub days: &'a [RainyDay],
}

/// What a check of a record is shown.
pub(super) struct RecordEvidence<'a> {
    /// The record, without what the user excluded and what earlier checks set aside.
    pub record: &'a Record,
    /// The wet steps of that record.
    pub wet: &'a WetSteps,
    /// The records of the near stations that have no fault, the nearest first.
    pub near: &'a [NearRecord<'a>],
    /// The month in which years begin.
    pub year_start: YearStart,
}

impl<'a> RecordEvidence<'a> {
    /// Gives the near records within a distance, the nearest first.
    pub fn near_within(&self, km: f64) -> &'a [NearRecord<'a>] {
        &self.near[..self.near.partition_point(|near| near.distance_km <= km)]
    }
}

/// How a flag names the time of a finding in a record.
#[derive(Clone, Copy)]
pub(super) enum Dating {
    /// By the start of its first step.
    Step,
    /// By its day.
    Day,
    /// By its hydrological year.
    Year,
}

/// Steps of a record that a check doubts.
pub(super) struct RecordFinding {
    /// The indices of the steps.
    pub steps: Range<usize>,
    /// The indices of later steps that are doubted on the same grounds, and share the flag.
    pub later_steps: Vec<Range<usize>>,
    /// How the flag names their time.
    pub dating: Dating,
    /// The rain concerned, if the doubt is about one depth.
    pub rain: Option<Rain>,
    /// The grounds for the doubt, in words.
    pub detail: String,
}

impl RecordFinding {
    /// Makes one finding of several runs of steps, in order of time. None if there are none.
    pub fn of_parts(parts: Vec<Range<usize>>, dating: Dating, detail: String) -> Option<Self> {
        let mut parts = parts.into_iter();
        Some(Self {
            steps: parts.next()?,
            later_steps: parts.collect(),
            dating,
            rain: None,
            detail,
        })
    }

    /// Lists every run of steps that is doubted.
    pub fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::once(&self.steps)
            .chain(&self.later_steps)
            .cloned()
    }
}

/// What a check of a station's table of maxima is shown, once for each duration.
pub(super) struct MaximaEvidence<'a> {
    /// The series to check.
    pub series: &'a MaximaSeries,
    /// Its observed depths above zero, in rising order.
    pub wet_mm: &'a [f64],
    /// Every series of the station, this one included.
    pub all_series: &'a [MaximaSeries],
}

/// A maximum of a table that a check doubts.
pub(super) struct MaximumFinding {
    /// Its year.
    pub year: i16,
    /// Its depth.
    pub depth_mm: f64,
    /// The grounds for the doubt, in words.
    pub detail: String,
}

/// An analysed station, as the checks of a network see it.
#[derive(Debug, Clone, Copy)]
pub struct Reviewed<'a> {
    /// The station's name and place.
    pub station: &'a Station,
    /// Its maxima at the duration nearest to 24 hours, of which five or more must be observed.
    pub maxima: &'a MaximaSeries,
    /// Its maxima at the other fitted durations, of each of which five or more must be observed.
    pub other_maxima: &'a [&'a MaximaSeries],
    /// Its totals, if it has a record.
    pub climate: Option<&'a Climate>,
}

/// What a check of a network is shown.
pub(super) struct NetworkEvidence<'a> {
    /// The analysed stations.
    pub stations: &'a [Reviewed<'a>],
    /// The tests of steadiness of each station, in the same order.
    pub trends: &'a [TrendTests],
}

/// Something that a check of a network doubts at one station.
pub(super) struct StationFinding {
    /// The station's index in [`NetworkEvidence::stations`].
    pub station: usize,
    /// The year concerned, or None for the whole series.
    pub year: Option<i16>,
    /// The rain concerned, if the doubt is about one depth.
    pub rain: Option<Rain>,
    /// The grounds for the doubt, in words.
    pub detail: String,
}
