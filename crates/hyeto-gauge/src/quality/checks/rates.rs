//! Rates in millimetres an hour that were read as the depths of shorter steps.
//!
//! One tip of 0.2 mm in five minutes is a rate of 2.4 mm/h, so every rate is a multiple of that. No
//! gauge measures depths in such amounts. The limits are hyeto's own choices.

use hyeto_base::{Duration, Message, message};

use crate::gauge::Measurements;
use crate::provenance::Grounds;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::quality::likely_unit::{Unit, advice_for_all, advice_for_station};
use crate::quality::look::{RecordLook, days_of, is_monsoon, is_multiple, measured_days};
use crate::record::Record;
use crate::wet_steps::WetStep;

/// The amounts in which gauges measure depths, in millimetres.
const TIPS_MM: [f64; 7] = [0.1, 0.2, 0.25, 0.254, 0.5, 1.0, 2.54];
/// A record needs this many wet steps to show its amount.
const FEWEST_WET_STEPS: usize = 30;
/// At most this many wet steps are looked at, spread over the record.
const STEPS_JUDGED: usize = 1000;
/// At least this share of them must be multiples of an amount.
const LEAST_SHARE: f64 = 0.8;
/// Rates that are read as depths give a mean wet day of more than this.
const LEAST_WET_DAY_MM: f64 = 6.0;
/// Rates that show no amount are doubted for their size alone if an hour has this many steps.
const FEWEST_STEPS_AN_HOUR: f64 = 4.0;
/// Their mean wet day must then be above this.
const LARGE_WET_DAY_MM: f64 = 22.0;
/// The wettest day of their usual year must be above this.
const LARGE_YEARLY_DAY_MM: f64 = 200.0;

/// Finds whether a record of steps under an hour holds rates by the hour.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    let provenance = evidence.gauge.provenance;
    let wet = &evidence.wet.steps;
    let is_settled = provenance.is_rate || provenance.unit == Grounds::Given;
    if is_settled || record.step >= Duration::HOUR || wet.len() < FEWEST_WET_STEPS {
        return None;
    }
    let look = RecordLook::new(evidence.days, measured_days(record, days_of(record)))?;
    let signs = signs_of_rates(record, &look, evidence)?;
    let cause = message!(
        "the values look like rates, not the depths of {step}: {signs}, and a wet day would have \
         {wet_day:.0} mm on average",
        step = record.step,
        signs,
        wet_day = look.wet_day_mm
    );
    let unit = Unit::hourly_rate(record.step, provenance);
    let remedy = advice_for_station(evidence.gauge, &[unit]);
    let fault = Fault::new(Check::Rates, cause, remedy);
    Some(fault.with_remedy_for_all(advice_for_all(provenance, &[unit])))
}

/// Says what shows a record to hold rates, if anything does.
fn signs_of_rates(
    record: &Record,
    look: &RecordLook,
    evidence: &GaugeEvidence<'_>,
) -> Option<Message> {
    let steps_an_hour = 1.0 / record.step.hours();
    let wet = &evidence.wet.steps;
    for tip_mm in TIPS_MM {
        let rate = tip_mm * steps_an_hour;
        let is_a_tip_too = TIPS_MM
            .iter()
            .any(|other_mm| (other_mm - rate).abs() < 1e-6);
        if !is_a_tip_too && look.wet_day_mm > LEAST_WET_DAY_MM && are_multiples(wet, rate) {
            return Some(message!(
                "they are multiples of {rate:.2}, which is {tip_mm} mm a step in mm/h",
                rate,
                tip_mm
            ));
        }
    }
    let is_large = look.wet_day_mm > LARGE_WET_DAY_MM && look.yearly_day_mm > LARGE_YEARLY_DAY_MM;
    let may_be_mislabelled = evidence.gauge.provenance.unit == Grounds::Assumed;
    let is_doubted = is_large && may_be_mislabelled && steps_an_hour >= FEWEST_STEPS_AN_HOUR;
    // Whole numbers are more likely to be tenths of a millimetre, which another check finds.
    if !is_doubted || are_multiples(wet, 1.0) || is_monsoon(record, evidence.days) {
        return None;
    }
    Some(message!(
        "the wettest days would have {large:.0} mm",
        large = look.yearly_day_mm
    ))
}

/// Tells whether most wet steps are multiples of an amount.
fn are_multiples(wet: &[WetStep], amount: f64) -> bool {
    let sample = wet.iter().step_by(wet.len().div_ceil(STEPS_JUDGED));
    let count = sample.len();
    let multiples = sample.filter(|step| is_multiple(step.depth_mm(), amount));
    multiples.count() as f64 >= LEAST_SHARE * count as f64
}
