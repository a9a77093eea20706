//! Published laws, each used only where its inputs can be trusted.
//!
//! A gate takes the first law of this list that applies to it:
//!
//! | Law | It applies where | `blend` | `blend-zdr` |
//! |---|---|---|---|
//! | R(Kdp, Zdr) | Kdp and Zdr are both trusted | | Thompson et al. (2016) |
//! | R(Kdp) | Zh ≥ 38 dBZ and Kdp ≥ 0.3 deg/km | Py-ART | Py-ART |
//! | R(Z, Zdr) | Zdr ≥ 0.5 dB | | Thompson et al. (2016) |
//! | R(Z) | Always | Z = 200 R^1.6, or at S band 300 R^1.4 | The same |
//!
//! The blend `attenuation` puts R(A) before the laws of `blend`. If the band is not known, `blend`
//! is Z = 200 R^1.6 alone.
//!
//! Zh is capped at 53 dBZ, since more is taken for hail. A law of Kdp or Zdr is also passed over
//! where its rain is implausibly high or low for the gate's Zh. The thresholds are those of the
//! CSU-HIDRO blend in CSU_RadarTools. The laws hold for rain below the melting layer, with Zh and
//! Zdr corrected for attenuation.

use std::ops::RangeInclusive;

use hyeto_base::{Error, listed, message, setting};
use hyeto_sweep::{Band, Moments, Observation};

use super::attenuation_law::AttenuationLaw;
use super::citation::Citation;
use super::power_law::{Form, LawRain, PowerLaw};
use super::published::{
    marshall_palmer, nexrad_z, published, pyart_kdp, tropical_kdp_zdr, tropical_z_zdr,
};
use super::trust::{HAIL_DBZ, plausible_rain, trusted_kdp, trusted_zdr};

/// The values that A can have in a user's Z = A R^B. Others are taken for a mistake.
const USER_FACTORS: RangeInclusive<f64> = 10.0..=2000.0;
/// The values that B can have in a user's Z = A R^B.
const USER_EXPONENTS: RangeInclusive<f64> = 1.0..=3.0;

/// A law of Z, and others that take its place where they can.
#[derive(Debug, Clone, PartialEq)]
pub struct Blend {
    /// The name by which it was asked for.
    pub name: String,
    /// The band for which its laws were chosen, if that is known.
    pub band: Option<Band>,
    /// The law of specific attenuation, which is tried before all others.
    pub(crate) attenuation_law: Option<AttenuationLaw>,
    /// The laws of Kdp or Zdr, in the order in which they are tried.
    polarimetric: Vec<PowerLaw>,
    /// The law of Z, for the gates to which none of those applies.
    z_law: PowerLaw,
}

impl Blend {
    /// The name of the default blend: R(Kdp) in heavy rain, and otherwise R(Z).
    pub const USUAL: &str = "blend";

    /// Makes the blend that a name stands for: `blend`, `blend-zdr`, `attenuation`, the name of a
    /// published law, or `z-r:A,B` for Z = A R^B. Only `blend` and the laws of Z need no band.
    pub fn named(name: &str, band: impl Into<Option<Band>>) -> Result<Self, Error> {
        let band = band.into();
        let mut blend = Self {
            name: name.to_owned(),
            band,
            attenuation_law: None,
            polarimetric: Vec::new(),
            z_law: match band {
                Some(Band::S) => nexrad_z(),
                Some(Band::C | Band::X) | None => marshall_palmer(),
            },
        };
        match name {
            Self::USUAL => blend.polarimetric.extend(band.map(pyart_kdp)),
            "blend-zdr" => {
                let band = band.ok_or_else(|| needs_band(name))?;
                blend.polarimetric = vec![
                    tropical_kdp_zdr(band),
                    pyart_kdp(band),
                    tropical_z_zdr(band),
                ];
            }
            "attenuation" => {
                let band = band.ok_or_else(|| needs_band(name))?;
                blend.attenuation_law = Some(AttenuationLaw::of_band(band));
                blend.polarimetric = vec![pyart_kdp(band)];
            }
            _ => match single_law(name, band)? {
                law if law.form() == Form::Z => blend.z_law = law,
                law => blend.polarimetric = vec![law],
            },
        }
        Ok(blend)
    }

    /// Cites one of its power laws.
    pub(crate) fn cite(&self, law: PowerLaw) -> Citation {
        Citation::of(law, self.band, "Given in the settings")
    }

    /// Lists the power laws in the order in which they are tried.
    pub fn laws(&self) -> impl Iterator<Item = PowerLaw> {
        self.polarimetric.iter().copied().chain([self.z_law])
    }

    /// Gives a gate's rain by the first law that applies to it. None if the gate has no Zh.
    pub(crate) fn rain(&self, gate: Observation) -> Option<LawRain> {
        let zh_dbz = gate.zh_dbz?;
        for &law in &self.polarimetric {
            if let Some(moments) = trusted_inputs(law, gate) {
                let rain_mm_h = law.rain(moments);
                if plausible_rain(zh_dbz).contains(&rain_mm_h) {
                    let form = law.form();
                    return Some(LawRain { rain_mm_h, form });
                }
            }
        }
        Some(LawRain {
            rain_mm_h: self.z_law.rain_from_zh(zh_dbz.min(HAIL_DBZ)),
            form: Form::Z,
        })
    }
}

/// Gives the moments to put into a law, or None if it needs one that cannot be trusted here.
///
/// A moment that the law does not use is set to 0 dB or 1 deg/km, which has no effect on the rain.
#[inline]
fn trusted_inputs(law: PowerLaw, gate: Observation) -> Option<Moments> {
    Some(Moments {
        zh_dbz: gate.zh_dbz?.min(HAIL_DBZ),
        zdr_db: if law.uses_zdr() {
            trusted_zdr(gate)?
        } else {
            0.0
        },
        kdp_deg_km: if law.uses_kdp() {
            trusted_kdp(gate)?
        } else {
            1.0
        },
    })
}

/// Finds the published law of this name, or reads the name as `z-r:A,B`.
fn single_law(name: &str, band: Option<Band>) -> Result<PowerLaw, Error> {
    if let Some(law) = published(band).iter().find(|law| law.name == name) {
        return Ok(law.rain);
    }
    // Every band has laws of the same names.
    let known = published(Some(Band::X));
    if known.iter().any(|law| law.name == name) {
        return Err(needs_band(name));
    }
    if let Some(law) = parse_z_r(name) {
        return Ok(law);
    }
    let remedy = message!(
        "Use blend, blend-zdr, attenuation, {names}, or z-r:A,B \
         with A from {least_a} to {most_a} and B from {least_b} to {most_b}",
        names = listed(known.iter().map(|law| &law.name)),
        least_a = USER_FACTORS.start(),
        most_a = USER_FACTORS.end(),
        least_b = USER_EXPONENTS.start(),
        most_b = USER_EXPONENTS.end(),
    );
    Err(Error::settings(message!("\"{name}\" is not a law", name)).with_remedy(remedy))
}

/// Makes the error for a law that depends on the band, when that is not known.
fn needs_band(name: &str) -> Error {
    let cause = message!(
        "the law {name} depends on the radar's band, which the files do not say",
        name
    );
    Error::ambiguous(cause).with_remedy(message!("Give {band} S, C or X", band = setting("band")))
}

/// Reads `z-r:A,B` as Z = A R^B. None for other text, or for coefficients out of range.
fn parse_z_r(text: &str) -> Option<PowerLaw> {
    let (factor, exponent) = text.strip_prefix("z-r:")?.split_once(',')?;
    let factor: f64 = factor.trim().parse().ok()?;
    let exponent: f64 = exponent.trim().parse().ok()?;
    if USER_FACTORS.contains(&factor) && USER_EXPONENTS.contains(&exponent) {
        Some(PowerLaw::from_z_r(factor, exponent))
    } else {
        None
    }
}
