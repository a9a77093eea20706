//! Choosing how a sweep is corrected for attenuation.

use hyeto_sweep::Band;

use super::rates::{AttenuationRates, LossLaw};

/// How a sweep is corrected for attenuation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AttenuationMethod {
    /// In proportion to the phase that the rain has added.
    FromPhase(AttenuationRates),
    /// Gate by gate from Zh, since the sweep has no usable phase.
    FromZh {
        /// The loss in rain of a given Z.
        law: LossLaw,
        /// The decibels that Zdr loses for each decibel that Zh does.
        zdr_db_per_db: f32,
    },
    /// Not at all, since the sweep is corrected already, or the user says so.
    Off,
    /// Not at all, since the sweep has no phase, and rain hardly weakens a beam of the S band.
    Negligible,
    /// Not at all, since the band is not known.
    UnknownBand,
}

impl AttenuationMethod {
    /// Chooses the method for a sweep that has a phase. `given` holds the rates that take the
    /// place of the band's.
    pub(crate) fn with_phase(band: Option<Band>, given: Option<AttenuationRates>) -> Self {
        match given.or(band.map(AttenuationRates::of_band)) {
            Some(AttenuationRates::NONE) => Self::Off,
            Some(rates) => Self::FromPhase(rates),
            None => Self::UnknownBand,
        }
    }

    /// Gives the method that takes the place of this one if the sweep has no usable phase.
    ///
    /// Rates that are twice the band's usual ones also double the loss that is found from Zh.
    pub(crate) fn without_phase(self, band: Option<Band>) -> Self {
        let Self::FromPhase(rates) = self else {
            return self;
        };
        match band {
            None => Self::UnknownBand,
            Some(Band::S) => Self::Negligible,
            Some(_) if rates.zh_db_per_deg == 0.0 => Self::Off,
            Some(band) => {
                let usual_db_per_deg = AttenuationRates::of_band(band).zh_db_per_deg;
                let mut law = LossLaw::of_band(band);
                law.factor *= (rates.zh_db_per_deg / usual_db_per_deg) as f32;
                let zdr_db_per_db = (rates.zdr_db_per_deg / rates.zh_db_per_deg) as f32;
                Self::FromZh { law, zdr_db_per_db }
            }
        }
    }

    /// Gives the losses for a degree of phase. They are 0 unless the phase is used.
    pub(crate) fn rates(self) -> AttenuationRates {
        match self {
            Self::FromPhase(rates) => rates,
            _ => AttenuationRates::NONE,
        }
    }
}
