//! Stations whose rain is so unlike their neighbours' that the unit is in doubt.
//!
//! Stations are compared by their size: the daily depth that is reached about once a year. Even
//! mountains seldom change that threefold over a short distance, while a wrong unit changes it
//! fourfold or more. The limits are hyeto's own choices.

use hyeto_base::{Duration, message};
use rayon::prelude::*;

use crate::averages::{median, sorted};
use crate::gauge::{Gauge, Measurements};
use crate::provenance::Grounds;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::quality::likely_unit::{Unit, advice_for_station};
use crate::quality::look::{MaximaLook, RecordLook, Rounding, days_of, measured_days};

/// A station is doubted if it differs from its neighbours by this factor.
const LEAST_FACTOR: f64 = 6.0;
/// It is also doubted at this factor, if they are close to it and agree with each other, and its
/// depths are whole numbers.
const LEAST_FACTOR_AMONG_ALIKE: f64 = 3.2;
/// Neighbours agree if they are within this factor of their median.
const AGREEING_FACTOR: f64 = 1.5;
/// Neighbours are close within this distance.
const CLOSE_KM: f64 = 50.0;
/// A station beyond this distance is no neighbour.
const FARTHEST_KM: f64 = 150.0;
/// A station is compared with at most this many of its nearest neighbours.
const MOST_NEIGHBOURS: usize = 5;
/// A station needs at least this many neighbours that contradict it. If it had only one, either of
/// the two might be the wrong one.
const FEWEST_NEIGHBOURS: usize = 2;
/// A table of maxima needs this many years to show its size.
const FEWEST_YEARS: usize = 5;
/// A record needs this many measured days to show its size.
const FEWEST_DAYS: f64 = 700.0;
/// A record also needs this many wet days. In a desert the size of a short record is mere chance.
const FEWEST_WET_DAYS: usize = 60;

/// A gauge with its size.
#[derive(Clone, Copy)]
pub(in crate::quality) struct SizedGauge<'a> {
    /// The gauge.
    pub gauge: &'a Gauge,
    /// Its size, if it has enough rain to show one.
    pub size_mm: Option<f64>,
    /// Whether it has no fault of its own, and so can be a witness.
    pub is_sound: bool,
}

/// Another station's size, and its distance from the one that is checked.
struct Neighbour {
    /// How far away it is.
    distance_km: f64,
    /// Its size.
    size_mm: f64,
}

/// Gives the size of a gauge: the daily depth that is reached about once a year.
pub(in crate::quality) fn size_mm(evidence: &GaugeEvidence<'_>) -> Option<f64> {
    match &evidence.gauge.measurements {
        Measurements::Record(record) if record.step <= Duration::DAY => {
            let look = RecordLook::new(evidence.days, measured_days(record, days_of(record)))?;
            let is_long = look.measured_days >= FEWEST_DAYS && look.wet_days >= FEWEST_WET_DAYS;
            is_long.then_some(look.yearly_day_mm)
        }
        Measurements::Record(_) => None,
        Measurements::Maxima(all) => {
            let look = MaximaLook::nearest_to_a_day(all)?;
            (look.years >= FEWEST_YEARS).then(|| look.daily_mm())
        }
    }
}

/// Finds, for each gauge, whether it is far larger or smaller than the gauges around it.
pub(in crate::quality) fn check_network(all: &[SizedGauge<'_>]) -> Vec<Option<Fault>> {
    all.par_iter().map(|own| check_one(own, all)).collect()
}

/// Finds whether more than half of a gauge's neighbours contradict it.
fn check_one(own: &SizedGauge<'_>, all: &[SizedGauge<'_>]) -> Option<Fault> {
    let own_mm = own.size_mm?;
    let provenance = own.gauge.provenance;
    if provenance.is_trusted {
        return None;
    }
    let near = nearest_neighbours(own.gauge, all);
    let usual_mm = median(&sorted(near.iter().map(|other| other.size_mm)))?;
    let is_alike = |other: &Neighbour| {
        other.distance_km <= CLOSE_KM && factor_between(other.size_mm, usual_mm) < AGREEING_FACTOR
    };
    let alike = near.iter().filter(|other| is_alike(other)).count();
    let is_among_alike = alike > FEWEST_NEIGHBOURS
        && provenance.unit != Grounds::Given
        && has_whole_numbers(own.gauge);
    let least_factor = if is_among_alike {
        LEAST_FACTOR_AMONG_ALIKE
    } else {
        LEAST_FACTOR
    };
    let contradicts = |other: &&Neighbour| factor_between(own_mm, other.size_mm) > least_factor;
    let contradicting = near.iter().filter(contradicts).count();
    if contradicting < FEWEST_NEIGHBOURS || 2 * contradicting <= near.len() {
        return None;
    }
    let cause = message!(
        "the unit seems wrong: the wettest day of a usual year has {own_mm:.1} mm, against \
         {usual_mm:.1} mm at the {count} nearest stations",
        own_mm,
        usual_mm,
        count = near.len()
    );
    let unit = Unit::nearest(usual_mm / own_mm, provenance);
    let remedy = advice_for_station(own.gauge, &[unit]);
    Some(Fault::new(Check::UnitChange, cause, remedy))
}

/// Tells whether a gauge's depths are whole millimetres, as hundredths of an inch are when they are
/// read as those. No other slip of units has a factor that a mountain could have too.
fn has_whole_numbers(gauge: &Gauge) -> bool {
    let depths_mm: Vec<f64> = match &gauge.measurements {
        Measurements::Record(record) => {
            let measured = record.readings.iter().filter_map(|reading| reading.mm());
            measured
                .filter(|&mm| mm > 0.0)
                .take(FEWEST_WET_DAYS)
                .collect()
        }
        Measurements::Maxima(all) => all.iter().flat_map(|series| series.wet_mm()).collect(),
    };
    Rounding::of(depths_mm.into_iter()) == Rounding::Whole
}

/// Gives the larger of two depths over the smaller.
fn factor_between(one_mm: f64, other_mm: f64) -> f64 {
    one_mm.max(other_mm) / one_mm.min(other_mm)
}

/// Lists the nearest other gauges that have a size, the nearest first.
fn nearest_neighbours(own: &Gauge, all: &[SizedGauge<'_>]) -> Vec<Neighbour> {
    let mut near = Vec::new();
    for other in all {
        if let Some(size_mm) = other.size_mm
            && let Some(distance_km) = own
                .station
                .distance_within(&other.gauge.station, FARTHEST_KM)
            && other.is_sound
            && other.gauge.station.id != own.station.id
        {
            near.push(Neighbour {
                distance_km,
                size_mm,
            });
        }
    }
    near.sort_unstable_by(|a, b| a.distance_km.total_cmp(&b.distance_km));
    near.truncate(MOST_NEIGHBOURS);
    near
}
