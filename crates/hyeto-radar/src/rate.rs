//! The rain rate at each gate of a processed sweep.
//!
//! A gate's basis is where its rain comes from: which law, a model, or its neighbours. To bridge
//! a hidden gate, such as clutter, is to interpolate the rain across it.

use hyeto_base::{Error, message, setting};
use hyeto_echo::{Processed, ZdrUse};
use hyeto_sweep::{Band, Field, Observation};
use rayon::prelude::*;

use crate::estimators::{Estimate, Estimator, Model};
use crate::laws::{Blend, Form, LawRain, PowerLaw};

/// Where a gate's rain comes from. Result files store each variant's number as its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The rain is not known.
    NoData,
    /// The gate is dry.
    NoRain,
    /// A trained model gave the rain.
    Model,
    /// A law of Z gave it.
    Z,
    /// A law of Kdp gave it.
    Kdp,
    /// A law of Z and Zdr gave it.
    ZZdr,
    /// A law of Kdp and Zdr gave it.
    KdpZdr,
    /// The gate is hidden, as by clutter, and takes the rain of the gates on either side.
    Bridged,
    /// The law of specific attenuation gave it.
    Attenuation,
}

impl Basis {
    /// Every basis, in the order of their codes.
    pub const ALL: [Self; 9] = [
        Self::NoData,
        Self::NoRain,
        Self::Model,
        Self::Z,
        Self::Kdp,
        Self::ZZdr,
        Self::KdpZdr,
        Self::Bridged,
        Self::Attenuation,
    ];

    /// Gives the words for it in reports and result files.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoData => "no data",
            Self::NoRain => "no rain",
            Self::Model => "model",
            Self::Z => "law of Z",
            Self::Kdp => "law of Kdp",
            Self::ZZdr => "law of Z and Zdr",
            Self::KdpZdr => "law of Kdp and Zdr",
            Self::Bridged => "bridged clutter",
            Self::Attenuation => "law of attenuation",
        }
    }

    /// Tells whether a gate with this basis has an estimate of rain.
    pub(crate) fn is_wet(self) -> bool {
        !matches!(self, Self::NoData | Self::NoRain)
    }

    /// Gives the basis of rain that comes from a law of this form. A law with all three variables
    /// has no code of its own, and counts as a law of Kdp and Zdr.
    pub(crate) fn from_law_form(form: Form) -> Self {
        match form {
            Form::Z => Self::Z,
            Form::Kdp => Self::Kdp,
            Form::ZZdr => Self::ZZdr,
            Form::KdpZdr | Form::ZZdrKdp => Self::KdpZdr,
        }
    }
}

/// The rain at one gate, and where it comes from.
#[derive(Clone, Copy)]
struct GateRain {
    /// The rain.
    rain_mm_h: f64,
    /// Where it comes from.
    basis: Basis,
}

impl From<LawRain> for GateRain {
    fn from(found: LawRain) -> Self {
        Self {
            rain_mm_h: found.rain_mm_h,
            basis: Basis::from_law_form(found.form),
        }
    }
}

impl From<Estimate> for GateRain {
    fn from(estimate: Estimate) -> Self {
        Self {
            rain_mm_h: estimate.rain_mm_h,
            basis: estimate.stand_in.map_or(Basis::Model, Basis::from_law_form),
        }
    }
}

/// A sweep with its rain.
#[derive(Debug, Clone)]
pub struct RainSweep {
    /// The corrected moments.
    pub processed: Processed,
    /// The rain at each gate, or NaN where it is not known.
    pub rates_mm_h: Vec<f32>,
    /// Where each gate's rain comes from.
    pub bases: Vec<Basis>,
    /// How far each gate's rain can be trusted, from 0 where it is not known to 1.
    pub qualities: Vec<f32>,
}

/// What turns the moments of a sweep into rain.
#[derive(Debug, Clone)]
pub enum RainMethod {
    /// Published laws.
    Laws(Blend),
    /// A trained estimator.
    Model(Box<Model>),
}

impl RainMethod {
    /// Gives the name of the laws or the model.
    pub fn name(&self) -> &str {
        match self {
            Self::Laws(blend) => &blend.name,
            Self::Model(model) => &model.name,
        }
    }

    /// Refuses a model that was trained for another band than the radar's, or may have been.
    pub fn check(&self, band: Option<Band>) -> Result<(), Error> {
        if let Self::Model(model) = self
            && let Some(trained) = model.band
            && Some(trained) != band
        {
            let Some(band) = band else {
                let cause = message!(
                    "the file does not say the radar's band, and the model is for the {trained} band",
                    trained,
                );
                let band = setting("band").to(trained.to_string());
                let remedy = message!("If the radar is of that band, give {band}", band);
                return Err(Error::ambiguous(cause).with_remedy(remedy));
            };
            let cause = message!(
                "the radar is of the {band} band, and the model was trained for the {trained} band",
                band,
                trained,
            );
            let remedy = message!(
                "Train one on {band}-band pairs, or leave out {model}",
                band,
                model = setting("model"),
            );
            return Err(Error::invalid(cause).with_remedy(remedy));
        }
        Ok(())
    }

    /// Tells whether the rain depends on Zdr.
    pub fn zdr_use(&self) -> ZdrUse {
        let is_used = match self {
            Self::Laws(blend) => blend.laws().any(PowerLaw::uses_zdr),
            Self::Model(model) => match model.estimator {
                Estimator::Law(law) => law.main.uses_zdr(),
                Estimator::Mlp(_) | Estimator::Hybrid(_) => true,
            },
        };
        if is_used {
            ZdrUse::Used
        } else {
            ZdrUse::Unused
        }
    }

    /// Finds the rain at each gate, and multiplies it by `factor`, such as an adjustment to gauges.
    pub fn apply(&self, processed: Processed, factor: f64) -> RainSweep {
        let gates = processed.sweep.header.gates;
        let mut rates_mm_h = vec![f32::NAN; processed.echoes.len()];
        let mut bases = vec![Basis::NoData; processed.echoes.len()];
        let rays = rates_mm_h
            .par_chunks_mut(gates)
            .zip(bases.par_chunks_mut(gates));
        rays.enumerate().for_each(|(ray_index, (rates, bases))| {
            self.fill_ray(&processed, ray_index, factor, rates, bases);
        });
        for bridge in &processed.bridges {
            let rate_mm_h = bridge.rate_mm_h(&rates_mm_h);
            if rate_mm_h.is_finite() {
                rates_mm_h[bridge.gate] = rate_mm_h;
                bases[bridge.gate] = Basis::Bridged;
            }
        }
        RainSweep {
            qualities: processed.qualities(&rates_mm_h),
            processed,
            rates_mm_h,
            bases,
        }
    }

    /// Fills in the rates and bases of one ray, at the gates whose rain can be known.
    fn fill_ray(
        &self,
        processed: &Processed,
        ray_index: usize,
        factor: f64,
        rates: &mut [f32],
        bases: &mut [Basis],
    ) {
        let header = &processed.sweep.header;
        let first = ray_index * header.gates;
        let zh = &processed.zh()[first..first + header.gates];
        for gate in (0..zh.len()).filter(|&gate| zh[gate] == Field::NO_ECHO) {
            rates[gate] = 0.0;
            bases[gate] = Basis::NoRain;
        }
        let observations: Vec<Observation> = wet_gates(zh)
            .map(|gate| processed.observation(first + gate))
            .collect();
        for (gate, found) in wet_gates(zh).zip(self.estimate(&observations)) {
            if let Some(found) = found {
                rates[gate] = (factor * found.rain_mm_h) as f32;
                bases[gate] = found.basis;
            }
        }
        if let Self::Laws(blend) = self
            && let Some(law) = blend.attenuation_law
        {
            for (gate, found) in law.along_ray(processed, ray_index).into_iter().enumerate() {
                if let Some(rain_mm_h) = found {
                    rates[gate] = (factor * rain_mm_h) as f32;
                    bases[gate] = Basis::Attenuation;
                }
            }
        }
    }

    /// Gives the rate of each observation, or 0 where it has no possible Zh.
    pub(crate) fn rates_mm_h(&self, observations: &[Observation]) -> Vec<f64> {
        let rate = |found: Option<GateRain>| found.map_or(0.0, |found| found.rain_mm_h);
        self.estimate(observations).into_iter().map(rate).collect()
    }

    /// Gives the rain of each observation, or None where it has no possible Zh.
    fn estimate(&self, observations: &[Observation]) -> Vec<Option<GateRain>> {
        match self {
            Self::Laws(blend) => observations
                .iter()
                .map(|gate| blend.rain(gate.without_impossible()).map(GateRain::from))
                .collect(),
            Self::Model(model) => model
                .estimate_on_this_thread(observations)
                .into_iter()
                .map(|estimate| estimate.map(GateRain::from))
                .collect(),
        }
    }
}

/// Lists the gates of a ray whose corrected Zh has a value.
fn wet_gates(zh: &[f32]) -> impl Iterator<Item = usize> {
    (0..zh.len()).filter(|&gate| zh[gate].is_finite())
}
