//! The power laws that stand in for an estimator: they give the rain where it cannot be trusted.
//!
//! Where Zh is at least 38 dBZ and Kdp at least 0.3 deg/km, the law is R(Kdp, Zdr) if such a Zdr
//! was seen in training, and otherwise R(Kdp). Elsewhere, and where those give a rain that is
//! implausible for the gate's Zh, the law is R(Z), with Zh capped at 53 dBZ.
//!
//! A pair is the moments of one gate with the rain that a gauge measured below it. A refitted law
//! is one that was fitted to the training pairs. The conditions for using one are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::{Band, Moments, Observation, Pair};
use serde::{Deserialize, Serialize};

use super::region::Region;
use crate::laws::{
    Form, HAIL_DBZ, KDP_TRUSTED_FROM_DBZ, LEAST_TRUSTED_KDP, LawRain, PowerLaw, fit_to_logarithms,
    marshall_palmer, plausible_rain, pyart_kdp, trusted_kdp,
};

/// A refitted law stands in only if at least this many of its pairs have strong echo.
const FEWEST_STRONG_PAIRS: usize = 20;
/// A refitted R(Z) stands in only if its exponent is in this range, as published ones are.
const Z_EXPONENTS: RangeInclusive<f64> = 0.4..=0.9;
/// A refitted law of Kdp stands in only if its exponent is in this range, as published ones are.
const KDP_EXPONENTS: RangeInclusive<f64> = 0.6..=1.3;

/// The laws that stand in: refitted ones where the pairs support that, and otherwise published
/// ones.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fallback {
    /// The R(Z).
    z: PowerLaw,
    /// The R(Kdp). None if the pairs support none, and the band is not known.
    kdp: Option<PowerLaw>,
    /// The R(Kdp, Zdr). None if the pairs support none.
    kdp_zdr: Option<PowerLaw>,
}

impl Fallback {
    /// Chooses the laws, given the R(Kdp) and the R(Kdp, Zdr) that were fitted to these pairs.
    pub fn new(
        pairs: &[Pair],
        refitted_kdp: PowerLaw,
        refitted_kdp_zdr: PowerLaw,
        band: Option<Band>,
    ) -> Self {
        let strong = pairs
            .iter()
            .filter(|pair| pair.moments.zh_dbz >= KDP_TRUSTED_FROM_DBZ);
        let strong_with_kdp = strong
            .clone()
            .filter(|pair| pair.moments.kdp_deg_km >= LEAST_TRUSTED_KDP);
        let has_enough_echo = strong.count() >= FEWEST_STRONG_PAIRS;
        let has_enough_kdp = strong_with_kdp.count() >= FEWEST_STRONG_PAIRS;

        let mut fallback = Self {
            z: marshall_palmer(),
            kdp: band.map(pyart_kdp),
            kdp_zdr: None,
        };
        let refitted_z = fit_to_logarithms(Form::Z, pairs);
        if has_enough_echo && Z_EXPONENTS.contains(&refitted_z.z) {
            fallback.z = refitted_z;
        }
        if has_enough_kdp && KDP_EXPONENTS.contains(&refitted_kdp.kdp) {
            fallback.kdp = Some(refitted_kdp);
        }
        if has_enough_kdp && KDP_EXPONENTS.contains(&refitted_kdp_zdr.kdp) {
            fallback.kdp_zdr = Some(refitted_kdp_zdr);
        }
        fallback
    }

    /// Lists the laws in the order in which they are tried.
    pub fn laws(&self) -> impl Iterator<Item = PowerLaw> {
        [self.kdp_zdr, self.kdp, Some(self.z)].into_iter().flatten()
    }

    /// Tells whether each of the laws has sound coefficients.
    pub fn is_valid(&self) -> bool {
        self.z.is_valid()
            && self.kdp.is_none_or(PowerLaw::is_valid)
            && self.kdp_zdr.is_none_or(PowerLaw::is_valid)
    }

    /// Gives a gate's rain from the moments that can be trusted there. None if it has no Zh.
    pub fn rain(&self, gate: Observation, region: &Region) -> Option<LawRain> {
        let zh_dbz = gate.zh_dbz?;
        let plausible = plausible_rain(zh_dbz);
        if let Some(from_kdp) = self.rain_from_kdp(gate, region)
            && plausible.contains(&from_kdp.rain_mm_h)
        {
            return Some(from_kdp);
        }
        let from_zh = self.z.rain_from_zh(zh_dbz.min(HAIL_DBZ));
        Some(LawRain {
            rain_mm_h: from_zh.clamp(*plausible.start(), *plausible.end()),
            form: Form::Z,
        })
    }

    /// Gives a gate's rain by a law of Kdp, with Zdr if the model has seen such a Zdr.
    /// None if Kdp cannot be trusted there, or there is no such law.
    fn rain_from_kdp(&self, gate: Observation, region: &Region) -> Option<LawRain> {
        let mut moments = Moments {
            zh_dbz: gate.zh_dbz?,
            // R(Kdp) ignores this. It is replaced below if the law with Zdr is chosen.
            zdr_db: 0.0,
            kdp_deg_km: trusted_kdp(gate)?,
        };
        let law = match (self.kdp_zdr, gate.zdr_db) {
            (Some(law), Some(zdr_db)) if region.knows_zdr(moments.zh_dbz, zdr_db) => {
                moments.zdr_db = zdr_db;
                law
            }
            _ => self.kdp?,
        };
        Some(LawRain {
            rain_mm_h: law.rain(moments),
            form: law.form(),
        })
    }
}
