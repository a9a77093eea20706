//! Why a gauge is left out, in words.

use hyeto_base::{Message, counted, message};

use super::series::Totals;

/// What the comparison with the radar shows to be wrong with a gauge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fault {
    /// It gives the same depth step after step.
    Stuck {
        /// That depth.
        depth_mm: f64,
        /// The number of steps.
        steps: usize,
    },
    /// Its stamps are this many seconds later than the radar's.
    OwnClock(i64),
    /// It is all but dry while the radar sees rain, with these totals for that time.
    Dry(Totals),
    /// Its total is far from what the radar and the other gauges imply.
    FarOff {
        /// What it measured.
        gauge_mm: f64,
        /// The radar's total, adjusted to the usual gauge.
        expected_mm: f64,
    },
    /// Its rain rises and falls at other times than the radar's.
    Unrelated,
}

impl Fault {
    /// Gives the evidence, to stand in brackets after the gauge's name.
    pub fn evidence(self) -> Message {
        match self {
            Self::Stuck { depth_mm, steps } => message!(
                "stuck at {depth_mm:.2} mm for {steps} steps",
                depth_mm,
                steps
            ),
            Self::OwnClock(offset) => message!(
                "its clock is off: it fits the radar best {shift}",
                shift = describe_shift(offset)
            ),
            Self::Dry(totals) => message!(
                "all but dry, with {gauge_mm:.1} mm while the radar had {radar_mm:.1}",
                gauge_mm = totals.gauge_mm,
                radar_mm = totals.radar_mm
            ),
            Self::FarOff {
                gauge_mm,
                expected_mm,
            } => message!(
                "{gauge_mm:.1} mm, where the radar and the other gauges imply {expected_mm:.1}",
                gauge_mm,
                expected_mm
            ),
            Self::Unrelated => "its rain does not follow the radar's, as the others' does".into(),
        }
    }
}

/// Says how stamps that are late by this many seconds must be moved, as in "1 hour earlier".
pub(super) fn describe_shift(offset: i64) -> String {
    let direction = if offset > 0 { "earlier" } else { "later" };
    let minutes = offset.abs() / 60;
    match [minutes / 60, minutes % 60] {
        [0, minutes] => format!("{} {direction}", counted(minutes as usize, "minute")),
        [hours, 0] => format!("{} {direction}", counted(hours as usize, "hour")),
        [hours, minutes] => format!("{hours} h {minutes} min {direction}"),
    }
}
