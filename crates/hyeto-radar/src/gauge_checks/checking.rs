//! Running the checks of gauges against the radar, and telling the user what they found.

use hyeto_base::{Error, Message, NoticeKind, Notices, message, setting};
use rayon::prelude::*;

use super::amounts::UsualAmounts;
use super::clock::{ClockSettings, zone_name};
use super::fault::Fault;
use super::lags::LagCurve;
use super::series::{Period, RadarDepths, Totals, shared_periods};
use super::stuck::find_stuck;
use crate::field::LARGEST_FACTOR;
use crate::ground::GroundGauge;

/// Showers at a gauge bring at least this much rain, by the radar and by the gauge.
const LEAST_SHOWERS_MM: f64 = 2.5;
/// The wettest quarter of their periods holds at least this share of the radar's rain.
const SHOWERS_SHARE: f64 = 0.5;

/// What the checks found of the gauges as a whole.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GaugeFindings {
    /// The id of each gauge that was left out, with the evidence.
    pub left_out: Vec<Message>,
    /// The median of the gauges' totals over the radar's. None if too few gauges have rain.
    pub usual_ratio: Option<f64>,
}

impl GaugeFindings {
    /// Refuses gauges that cannot be paired with the radar: all were left out, or they are so far
    /// from it that a unit or the calibration must be wrong. Trusted gauges are never refused.
    pub fn require_agreement(self, gauges: &[GroundGauge]) -> Result<(), Error> {
        let believable = 1.0 / LARGEST_FACTOR..=LARGEST_FACTOR;
        let are_trusted = gauges.iter().all(|gauge| gauge.is_trusted);
        let cause = if self.left_out.len() == gauges.len() {
            let left_out = Message::joined(self.left_out, "; ");
            message!("every gauge disagrees with the radar: {left_out}", left_out)
        } else if let Some(ratio) = self.usual_ratio
            && !believable.contains(&ratio)
            && !are_trusted
        {
            message!("the gauges have {ratio:.2} times the radar's rain", ratio)
        } else {
            return Ok(());
        };
        Err(Error::ambiguous(cause).with_remedy(message!(
            "Check their places, {units} and {timezone}, and {zh_offset}. If all are right, add \
             {trust}",
            units = setting("units"),
            timezone = setting("timezone"),
            zh_offset = setting("zh-offset"),
            trust = setting("trust").to("all"),
        )))
    }
}

/// Compares each gauge with the radar's depths above it, which must all have the same step.
///
/// A faulty gauge is named in a warning, and loses its readings. It is an error if the clock of all
/// gauges is clearly off, unless the user's time zone is just what corrects it: that zone then
/// overrules the one in their stamps. Gauges that the user trusts are left as they are.
///
/// The records should reach [`LONGEST_CLOCK_OFFSET`](super::LONGEST_CLOCK_OFFSET) beyond the
/// radar's times, as far as they can.
pub fn check_gauges(
    gauges: &mut [GroundGauge],
    radar: &[RadarDepths],
    clock: ClockSettings,
    notices: &mut Notices,
) -> Result<GaugeFindings, Error> {
    let mut faults = find_stuck(gauges, radar);
    let mut curves = lag_curves(gauges, radar, &faults);
    if settle_clock(gauges, &curves, clock, notices)? {
        faults = find_stuck(gauges, radar);
        curves = lag_curves(gauges, radar, &faults);
    }
    let both = gauges.iter().zip(radar);
    let all_periods: Vec<Vec<Period>> = both
        .map(|(gauge, above)| shared_periods(gauge, above, 0))
        .collect();
    let lone_faults = clock.find_lone_faults(&curves, |index| has_showers(&all_periods[index]));
    for (fault, lone_fault) in faults.iter_mut().zip(lone_faults) {
        *fault = fault.or(lone_fault);
    }
    let sound = all_periods
        .iter()
        .zip(&faults)
        .filter(|(_, fault)| fault.is_none());
    let usual = UsualAmounts::of(sound.map(|(periods, _)| Totals::of(periods)));

    let mut left_out = Vec::new();
    for (index, gauge) in gauges.iter_mut().enumerate() {
        let fault = faults[index].or_else(|| usual.find_fault(&all_periods[index]));
        if let Some(fault) = fault.filter(|_| !gauge.is_trusted) {
            left_out.push(leave_out(gauge, fault, notices));
        }
    }
    Ok(GaugeFindings {
        left_out,
        usual_ratio: usual.ratio,
    })
}

/// Tries each lag at each gauge that has no fault so far and is not trusted.
fn lag_curves(
    gauges: &[GroundGauge],
    radar: &[RadarDepths],
    faults: &[Option<Fault>],
) -> Vec<Option<LagCurve>> {
    let curve_at = |index: usize| {
        if gauges[index].is_trusted || faults[index].is_some() {
            return None;
        }
        LagCurve::of(&gauges[index], &radar[index])
    };
    (0..gauges.len()).into_par_iter().map(curve_at).collect()
}

/// Refuses gauges whose clock is clearly off, or moves them to the user's zone if that corrects it.
/// It tells whether they were moved.
fn settle_clock(
    gauges: &mut [GroundGauge],
    curves: &[Option<LagCurve>],
    clock: ClockSettings,
    notices: &mut Notices,
) -> Result<bool, Error> {
    let network = LagCurve::pooled(&curves.iter().flatten().collect::<Vec<_>>());
    let Some(offset) = network.and_then(|network| clock.find_offset(&network)) else {
        return Ok(false);
    };
    let first_compared = curves.iter().position(Option::is_some).unwrap_or(0);
    let true_zone = gauges[first_compared].utc_offset + offset.seconds;
    if clock.zone_offset != Some(true_zone) {
        return Err(offset.into_error(true_zone, clock));
    }
    for gauge in gauges.iter_mut().filter(|gauge| !gauge.is_trusted) {
        gauge.start -= true_zone - gauge.utc_offset;
        gauge.utc_offset = true_zone;
    }
    let note = message!(
        "The zone in the gauges' stamps gave way to {timezone}, since {evidence}",
        timezone = setting("timezone").to(zone_name(true_zone)),
        evidence = offset.evidence()
    );
    notices.note(NoticeKind::Adjusted, note);
    Ok(true)
}

/// Tells whether a gauge had rain that came in showers, which any sound gauge would follow.
fn has_showers(periods: &[Period]) -> bool {
    let totals = Totals::of(periods);
    let mut radar_mm: Vec<f64> = periods.iter().map(|period| period.radar_mm).collect();
    radar_mm.sort_unstable_by(|a, b| b.total_cmp(a));
    let wettest_mm: f64 = radar_mm[..radar_mm.len() / 4].iter().sum();
    totals.gauge_mm.min(totals.radar_mm) >= LEAST_SHOWERS_MM
        && wettest_mm >= SHOWERS_SHARE * totals.radar_mm
}

/// Takes a gauge's readings away and warns of that. It gives the gauge's id with the evidence.
fn leave_out(gauge: &mut GroundGauge, fault: Fault, notices: &mut Notices) -> Message {
    gauge.depths_mm.clear();
    let remedy = message!(
        "Check that they work, and their places. To keep one, name it with {trust}",
        trust = setting("trust")
    );
    notices
        .warn(
            NoticeKind::LeftOut,
            "Some gauges disagree with the radar, and were left out",
        )
        .with_remedy(remedy)
        .about_with(&gauge.id, fault.evidence());
    message!(
        "{id} ({evidence})",
        id = gauge.id,
        evidence = fault.evidence()
    )
}
