//! The power law that turns moments into rain.
//!
//! ```text
//! R = a Z^b zdr^c Kdp^d,    with Z = 10^(Zh / 10) and zdr = 10^(Zdr / 10)
//! ```
//!
//! R is in mm/h, Z in mm⁶/m³, zdr a ratio and Kdp in deg/km. A law leaves a variable out by an
//! exponent of 0. It holds for rain only, and a law with Kdp only where Kdp is above 0.
//!
//! The exponents b, c and d are the fields `z`, `zdr` and `kdp` of [`PowerLaw`], which are named
//! after their variables.

use std::f64::consts::LN_10;

use hyeto_sweep::Moments;
use serde::{Deserialize, Serialize};

/// An exponent as large as this can only come from a failed fit or a mistake.
const EXPONENT_LIMIT: f64 = 100.0;

/// The coefficients of R = a Z^z zdr^zdr Kdp^kdp, in which Z and zdr are linear.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerLaw {
    /// The factor.
    pub a: f64,
    /// The exponent of Z.
    #[serde(default)]
    pub z: f64,
    /// The exponent of zdr.
    #[serde(default)]
    pub zdr: f64,
    /// The exponent of Kdp.
    #[serde(default)]
    pub kdp: f64,
}

impl PowerLaw {
    /// Turns decibels into the natural logarithm of the linear value: ln Z = `LN_PER_DB` Zh.
    pub const LN_PER_DB: f64 = LN_10 / 10.0;

    /// Makes the law that is usually written as Z = a R^b. Solved for the rain, that is R =
    /// a^(-1/b) Z^(1/b).
    pub fn from_z_r(a: f64, b: f64) -> Self {
        Self {
            a: a.powf(-1.0 / b),
            z: 1.0 / b,
            zdr: 0.0,
            kdp: 0.0,
        }
    }

    /// Gives the rain in mm/h. If the law has Kdp, that must be above 0.
    pub fn rain(self, moments: Moments) -> f64 {
        // The product of powers is computed as the exponential of a sum of logarithms.
        let decibels = self.z * moments.zh_dbz + self.zdr * moments.zdr_db;
        let kdp_term = if self.uses_kdp() {
            self.kdp * moments.kdp_deg_km.ln()
        } else {
            0.0
        };
        self.a * (Self::LN_PER_DB * decibels + kdp_term).exp()
    }

    /// Gives the rain in mm/h by a law of Z alone.
    pub(crate) fn rain_from_zh(self, zh_dbz: f64) -> f64 {
        // A Zdr of 0 dB is a ratio of 1, and any power of 1 is 1. So neither this Zdr nor this Kdp
        // changes the rain.
        self.rain(Moments {
            zh_dbz,
            zdr_db: 0.0,
            kdp_deg_km: 1.0,
        })
    }

    /// Tells whether the rain depends on Zdr.
    pub(crate) fn uses_zdr(self) -> bool {
        self.zdr != 0.0
    }

    /// Tells whether the rain depends on Kdp.
    pub(crate) fn uses_kdp(self) -> bool {
        self.kdp != 0.0
    }

    /// Tells which variables the law has. An unusual mix counts as having all three.
    pub(crate) fn form(self) -> Form {
        let uses_z = self.z != 0.0;
        match (uses_z, self.uses_zdr(), self.uses_kdp()) {
            (true, false, false) => Form::Z,
            (false, false, true) => Form::Kdp,
            (true, true, false) => Form::ZZdr,
            (false, true, true) => Form::KdpZdr,
            _ => Form::ZZdrKdp,
        }
    }

    /// Tells whether the factor is a number above 0, and no exponent is absurd.
    pub(crate) fn is_valid(self) -> bool {
        self.a > 0.0
            && self.a.is_finite()
            && self.z.abs() < EXPONENT_LIMIT
            && self.zdr.abs() < EXPONENT_LIMIT
            && self.kdp.abs() < EXPONENT_LIMIT
    }
}

/// The variables that a law has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// R(Z).
    Z,
    /// R(Kdp).
    Kdp,
    /// R(Z, Zdr).
    ZZdr,
    /// R(Kdp, Zdr).
    KdpZdr,
    /// R(Z, Zdr, Kdp).
    ZZdrKdp,
}

impl Form {
    /// Every form, in the order in which the study lists its refitted laws.
    pub const ALL: [Self; 5] = [Self::Z, Self::Kdp, Self::ZZdr, Self::KdpZdr, Self::ZZdrKdp];

    /// Gives the name of the refitted law of this form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Z => "fit-z",
            Self::Kdp => "fit-kdp",
            Self::ZZdr => "fit-z-zdr",
            Self::KdpZdr => "fit-kdp-zdr",
            Self::ZZdrKdp => "fit-z-zdr-kdp",
        }
    }

    /// Tells whether Z is among the variables.
    pub(super) fn uses_z(self) -> bool {
        matches!(self, Self::Z | Self::ZZdr | Self::ZZdrKdp)
    }

    /// Tells whether Zdr is among the variables.
    pub(super) fn uses_zdr(self) -> bool {
        matches!(self, Self::ZZdr | Self::KdpZdr | Self::ZZdrKdp)
    }

    /// Tells whether Kdp is among the variables.
    pub(super) fn uses_kdp(self) -> bool {
        matches!(self, Self::Kdp | Self::KdpZdr | Self::ZZdrKdp)
    }
}

/// A power law, with a second one that is used in its place where Kdp is not above 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Law {
    /// The law itself.
    pub main: PowerLaw,
    /// The law for gates whose Kdp is not above 0. If `main` does not use Kdp, the two are the
    /// same.
    pub without_kdp: PowerLaw,
}

impl Law {
    /// Joins a law and its stand-in, which is kept only if the law has Kdp.
    pub(crate) fn new(main: PowerLaw, stand_in: PowerLaw) -> Self {
        let without_kdp = if main.uses_kdp() { stand_in } else { main };
        Self { main, without_kdp }
    }

    /// Gives the rain in mm/h by the plain formula. Unlike a [`crate::Model`], it does not check
    /// that the moments or the rain are plausible.
    pub fn rain(self, moments: Moments) -> f64 {
        let law = if moments.kdp_deg_km > 0.0 {
            self.main
        } else {
            self.without_kdp
        };
        law.rain(moments)
    }
}

/// The rain at a gate where one of several laws was chosen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LawRain {
    /// The rain.
    pub rain_mm_h: f64,
    /// The form of the law that gave it.
    pub form: Form,
}
