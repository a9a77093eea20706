//! Working out which unit doubted values are probably in, and how to advise it.

use hyeto_base::{Duration, Message, NamedSetting, message, setting};

use crate::gauge::Gauge;
use crate::provenance::{Grounds, Provenance};

/// A unit of depth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Unit {
    /// How a setting writes it.
    pub name: &'static str,
    /// The millimetres in one of it.
    pub millimetres: f64,
}

/// Millimetres.
pub(super) const MILLIMETRES: Unit = Unit::new("mm", 1.0);
/// Tenths of a millimetre.
pub(super) const TENTHS: Unit = Unit::new("0.1mm", 0.1);
/// Inches.
pub(super) const INCHES: Unit = Unit::new("in", 25.4);
/// Hundredths of an inch.
pub(super) const HUNDREDTHS: Unit = Unit::new("0.01in", 0.254);
/// Centimetres.
pub(super) const CENTIMETRES: Unit = Unit::new("cm", 10.0);
/// Metres.
pub(super) const METRES: Unit = Unit::new("m", 1000.0);
/// Every unit of depth that a setting can name.
const UNITS: [Unit; 6] = [MILLIMETRES, TENTHS, INCHES, HUNDREDTHS, CENTIMETRES, METRES];
/// Files are seldom in centimetres or hundredths of an inch, so those must fit better by this factor.
const HANDICAP_OF_RARE_UNITS: f64 = 1.3;

impl Unit {
    /// Makes a unit.
    const fn new(name: &'static str, millimetres: f64) -> Self {
        Self { name, millimetres }
    }

    /// Finds the unit of depth in which a gauge was read. None if it was a rate or a count of tips.
    pub fn as_read(provenance: Provenance) -> Option<Self> {
        let is_same = |unit: &Self| (unit.factor_for(provenance) - 1.0).abs() < 1e-6;
        UNITS.into_iter().find(is_same)
    }

    /// Gives the rate by the hour that corresponds to the unit in which a gauge was read, with the
    /// millimetres that it makes in one step.
    pub fn hourly_rate(step: Duration, provenance: Provenance) -> Self {
        match Self::as_read(provenance) {
            Some(INCHES) => Self::new("in/h", INCHES.millimetres * step.hours()),
            _ => Self::new("mm/h", step.hours()),
        }
    }

    /// Finds the other unit that comes nearest to multiplying a gauge's depths by `factor`.
    pub fn nearest(factor: f64, provenance: Provenance) -> Self {
        let distance = |unit: &Self| {
            let is_rare = [HUNDREDTHS, CENTIMETRES].contains(unit);
            let handicap = if is_rare { HANDICAP_OF_RARE_UNITS } else { 1.0 };
            (unit.factor_for(provenance) / factor).ln().abs() + handicap.ln()
        };
        let read_in = Self::as_read(provenance);
        let others = UNITS.into_iter().filter(|&unit| Some(unit) != read_in);
        let nearest = others.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(MILLIMETRES)
    }

    /// Gives the unit that is 2.54 times this one or its 2.54th part, if there is one. The depths of
    /// a single gauge cannot tell the two apart.
    pub fn look_alike(self) -> Option<Self> {
        match self {
            INCHES => Some(CENTIMETRES),
            CENTIMETRES => Some(INCHES),
            TENTHS => Some(HUNDREDTHS),
            HUNDREDTHS => Some(TENTHS),
            _ => None,
        }
    }

    /// Gives the factor by which a gauge's depths would change if they were read in this unit.
    pub fn factor_for(self, provenance: Provenance) -> f64 {
        self.millimetres / provenance.mm_per_unit
    }
}

/// Advises reading one station in one of these units.
pub(super) fn advice_for_station(gauge: &Gauge, units: &[Unit]) -> Message {
    let station = gauge.station.id_in_settings();
    advice(units, |unit| {
        setting("true-units").to(format!("{station}:{}", unit.name))
    })
}

/// Advises reading all the input in one of these units.
pub(super) fn advice_for_all(provenance: Provenance, units: &[Unit]) -> Message {
    let name = match provenance.unit {
        Grounds::Assumed | Grounds::Given => "units",
        Grounds::Stated => "true-units",
    };
    advice(units, |unit| setting(name).to(unit.name))
}

/// Advises the setting of one of these units.
fn advice(units: &[Unit], setting_of: impl Fn(&Unit) -> NamedSetting) -> Message {
    let settings = units
        .iter()
        .map(|unit| message!("{unit}", unit = setting_of(unit)));
    message!(
        "Find out the true unit and give it, as in {settings}",
        settings = Message::joined(settings, " or ")
    )
}
