//! An offset between the gauges' clock and the radar's, and the setting that removes it.
//!
//! An offset is the seconds by which the gauges' stamps are too late. Rain takes some minutes to
//! fall from the beam, so gauges that are only that late are on time.

use hyeto_base::{Error, Message, message, setting};

use super::fault::{Fault, describe_shift};
use super::lags::{Fit, LagCurve};

/// The seconds in an hour.
const HOUR: i64 = 3600;
/// Rain may take this many seconds to fall from the beam.
const LONGEST_FALL: i64 = 600;
/// An offset is never clear with a lower correlation than this.
const LEAST_CORRELATION: f64 = 0.5;
/// It is clear if it leads the fit on time by this many standard errors.
const CLEAR_LEAD: f64 = 3.0;
/// A fit with this correlation is close.
const CLOSE_CORRELATION: f64 = 0.85;
/// A close fit is also clear if it leaves this many times less unexplained than the fit on time.
const CLEAR_GAIN: f64 = 2.5;
/// Fewer gauges than this need more proof, since one shower at one gauge is much like another.
const FEWEST_GAUGES: usize = 3;
/// A close fit needs this many periods at each gauge.
const FEWEST_PERIODS: usize = 16;
/// A fit with this correlation is almost perfect.
const PERFECT_CORRELATION: f64 = 0.97;
/// A round offset is preferred to the best lag if it leaves at most this many times as much
/// unexplained.
const ROUNDING_LOSS: f64 = 1.2;
/// Time zones differ by multiples of these seconds. The first that fits is taken.
const ZONE_STEPS: [i64; 3] = [HOUR, HOUR / 2, HOUR / 4];
/// Gauges follow the radar well from this correlation on.
const GOOD_CORRELATION: f64 = 0.7;
/// Among such gauges, one whose correlation is under this does not follow it at all.
const POOR_CORRELATION: f64 = 0.2;
/// A lone gauge is never left out for an offset of less than this many seconds, since wind can
/// carry the rain by as much.
const LEAST_LONE_OFFSET: i64 = 900;

/// What the user has said of the gauges' clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct ClockSettings {
    /// The seconds by which the user's time zone, if one is given, is ahead of UTC during the scans.
    pub zone_offset: Option<i64>,
    /// Whether the stamps were taken for the starts of their steps, and not the ends.
    pub stamps_are_starts: bool,
    /// How many seconds the user says that the rain takes to fall.
    pub fall_seconds: i64,
}

/// An offset that the gauges clearly have.
#[derive(Debug, Clone, Copy)]
pub(super) struct ClockOffset {
    /// The seconds by which the stamps are too late.
    pub seconds: i64,
    /// The correlation with the stamps as they were read.
    on_time: f64,
    /// The correlation without the offset.
    corrected: f64,
    /// Whether stamps at the other end of their steps would explain it.
    is_of_stamps: bool,
}

impl ClockSettings {
    /// Finds the offset of all gauges together, if they clearly have one.
    pub(super) fn find_offset(self, network: &LagCurve) -> Option<ClockOffset> {
        let best = network.best();
        let on_time = self.fit_on_time(network);
        let seconds = self.round_offset(network)?;
        let is_clear = if network.gauges >= FEWEST_GAUGES {
            has_clear_lead(best, on_time) || is_far_closer(best, on_time, network)
        } else {
            is_usual_mistake(seconds)
                && (has_clear_lead(best, on_time) || is_unmistakable(best, on_time))
        };
        is_clear.then(|| ClockOffset {
            seconds,
            on_time: network.best_between(0, 0).correlation,
            corrected: best.correlation,
            is_of_stamps: seconds == self.offset_of_stamps(network),
        })
    }

    /// Finds, for each gauge that has a curve, whether it has a clock of its own or follows the
    /// radar at no lag.
    ///
    /// Less proof is needed if other gauges follow the radar well, or share the offset.
    /// `has_showers` tells, by a gauge's index, whether any sound gauge would follow its rain.
    pub(super) fn find_lone_faults(
        self,
        curves: &[Option<LagCurve>],
        has_showers: impl Fn(usize) -> bool,
    ) -> Vec<Option<Fault>> {
        let all = || curves.iter().flatten();
        let follows = |curve: &&LagCurve| self.fit_on_time(curve).correlation >= GOOD_CORRELATION;
        let followers = all().filter(follows).count();
        let others_follow = followers >= 2 && 2 * followers >= all().count();
        let likely_offsets: Vec<i64> = all().filter_map(|own| self.likely_offset(own)).collect();
        let is_shared = |offset: i64| {
            likely_offsets
                .iter()
                .filter(|&&other| other == offset)
                .count()
                >= FEWEST_GAUGES
        };
        let fault_of = |index: usize| {
            let own = curves[index].as_ref()?;
            let on_time = self.fit_on_time(own);
            let offset = self.round_offset(own).unwrap_or(0);
            let is_supported = (others_follow && self.likely_offset(own).is_some())
                || (is_shared(offset) && !follows(&own));
            let is_clear = is_supported || has_clear_lead(own.best(), on_time);
            if is_clear && offset.abs() >= LEAST_LONE_OFFSET {
                return Some(Fault::OwnClock(offset));
            }
            let is_unrelated =
                on_time.periods >= FEWEST_PERIODS && on_time.correlation < POOR_CORRELATION;
            (others_follow && is_unrelated && has_showers(index)).then_some(Fault::Unrelated)
        };
        (0..curves.len()).map(fault_of).collect()
    }

    /// Gives the offset at which one gauge fits closely, if it does not follow the radar on time.
    fn likely_offset(self, own: &LagCurve) -> Option<i64> {
        let on_time = self.fit_on_time(own);
        let is_likely =
            on_time.correlation < GOOD_CORRELATION && is_far_closer(own.best(), on_time, own);
        self.round_offset(own)
            .filter(|&offset| is_likely && is_usual_mistake(offset))
    }

    /// Gives the best fit at the lags that falling rain explains.
    fn fit_on_time(self, curve: &LagCurve) -> Fit {
        curve.best_between(0, LONGEST_FALL.max(self.fall_seconds))
    }

    /// Gives the offset that stamps have if they mark the other end of their steps.
    fn offset_of_stamps(self, curve: &LagCurve) -> i64 {
        if self.stamps_are_starts {
            curve.gauge_step
        } else {
            -curve.gauge_step
        }
    }

    /// Gives the offset that best explains a curve: one step of the gauges, a difference of time
    /// zones, or else the best lag itself. None if that is no offset at all.
    fn round_offset(self, curve: &LagCurve) -> Option<i64> {
        let best = curve.best();
        let nearest_zones = ZONE_STEPS.map(|step| (best.lag + step / 2).div_euclid(step) * step);
        let explains = |&offset: &i64| {
            let fit = curve.best_between(offset, offset + LONGEST_FALL);
            offset != 0 && fit.unexplained() <= ROUNDING_LOSS * best.unexplained()
        };
        let candidates = [self.offset_of_stamps(curve)].into_iter();
        let offset = candidates.chain(nearest_zones).find(explains);
        Some(offset.unwrap_or(best.lag)).filter(|&offset| offset != 0)
    }
}

/// Tells whether a fit is fair, and better than the fit on time by more than chance explains.
fn has_clear_lead(best: Fit, on_time: Fit) -> bool {
    best.correlation >= LEAST_CORRELATION && best.lead_over(on_time) >= CLEAR_LEAD
}

/// Tells whether a fit is almost perfect, while there is none on time.
fn is_unmistakable(best: Fit, on_time: Fit) -> bool {
    best.periods >= FEWEST_PERIODS
        && best.correlation >= PERFECT_CORRELATION
        && on_time.correlation < POOR_CORRELATION
}

/// Tells whether an offset is under an hour, or of whole half hours as that of a wrong zone is. At
/// one or two gauges, any other is more likely to be another shower that looks the same.
fn is_usual_mistake(offset: i64) -> bool {
    offset.abs() < HOUR || offset % (HOUR / 2) == 0
}

/// Tells whether a fit is close, and leaves far less unexplained than the fit on time.
fn is_far_closer(best: Fit, on_time: Fit, curve: &LagCurve) -> bool {
    best.periods >= FEWEST_PERIODS * curve.gauges
        && best.correlation >= CLOSE_CORRELATION
        && on_time.unexplained() >= CLEAR_GAIN * best.unexplained()
}

impl ClockOffset {
    /// Gives the evidence, beginning in lower case.
    pub fn evidence(self) -> Message {
        message!(
            "the gauges fit the radar best {shift}, with a correlation of {corrected:.2} in place \
             of {on_time:.2}",
            shift = describe_shift(self.seconds),
            corrected = self.corrected,
            on_time = self.on_time,
        )
    }

    /// Makes the error, given the zone in which the stamps really are, in seconds ahead of UTC.
    pub fn into_error(self, true_zone: i64, clock: ClockSettings) -> Error {
        let mut timezone = message!(
            "{zone}",
            zone = setting("timezone").to(zone_name(true_zone))
        );
        if clock.zone_offset.is_some() {
            timezone = message!("{timezone} in place of the present zone", timezone);
        }
        let mut remedy = message!("Give {timezone}", timezone);
        if self.is_of_stamps {
            let end = if self.seconds < 0 { "start" } else { "end" };
            remedy = message!(
                "If each stamp is the {end} of its step, give {stamp}. If the zone is wrong \
                 instead, give {timezone}",
                end,
                stamp = setting("stamp").to(end),
                timezone
            );
        }
        Error::ambiguous(self.evidence()).with_remedy(message!(
            "{remedy}. If the gauges' times are right, check the radar's, or add {trust}",
            remedy,
            trust = setting("trust").to("all")
        ))
    }
}

/// Writes the zone that is this many seconds ahead of UTC, as in `+05:30`.
pub(super) fn zone_name(seconds: i64) -> String {
    let sign = if seconds < 0 { '-' } else { '+' };
    let minutes = seconds.abs() / 60;
    format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60)
}
