//! The coefficients of attenuation in rain, for each band.

use hyeto_sweep::Band;

/// Turns decibels into the natural logarithm of the linear value: ln Z = `LN_PER_DB` Zh.
pub(crate) const LN_PER_DB: f32 = std::f32::consts::LN_10 / 10.0;
/// The temperature of the rain for which the laws of loss hold.
const LAW_CELSIUS: f64 = 20.0;

/// The decibels that the signal loses for each degree of differential phase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AttenuationRates {
    /// The loss of Zh.
    pub zh_db_per_deg: f64,
    /// The loss of Zdr.
    pub zdr_db_per_deg: f64,
}

impl AttenuationRates {
    /// The rates that correct nothing.
    pub const NONE: Self = Self {
        zh_db_per_deg: 0.0,
        zdr_db_per_deg: 0.0,
    };

    /// Gives the usual rates of a band. [`Self::reference`] says whose they are.
    pub fn of_band(band: Band) -> Self {
        match band {
            Band::S => Self {
                zh_db_per_deg: 0.04,
                zdr_db_per_deg: 0.004,
            },
            Band::C => Self {
                zh_db_per_deg: 0.08,
                zdr_db_per_deg: 0.03,
            },
            Band::X => Self {
                zh_db_per_deg: 0.285,
                zdr_db_per_deg: 0.051,
            },
        }
    }

    /// Names the source of the usual rates of a band.
    pub fn reference(band: Band) -> &'static str {
        match band {
            Band::S | Band::C => "Py-ART 2.3",
            Band::X => "the Benin study, \"Deep Learning for Tropical Rainfall\"",
        }
    }
}

/// The law A = `factor` Z^`exponent`, with the one-way loss A in dB/km and Z in mm⁶/m³.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LossLaw {
    /// The factor.
    pub factor: f32,
    /// The exponent.
    pub exponent: f32,
    /// By how much the logarithm of the loss grows for each degree that the rain is colder. It is
    /// from Mie's scattering by spheres, in a Marshall-Palmer spectrum of 5 to 10 mm/h.
    pub growth_per_celsius: f32,
}

impl LossLaw {
    /// The source of the laws of [`Self::of_band`].
    pub const REFERENCE: &str =
        "hyeto's own fit to drop spectra measured at Darwin and Huntsville, for water at 20 °C";

    /// Gives the law of a band, for rain from 25 to 53 dBZ. The factors of the two climates differ
    /// by 20% at C band and by 40% at X band.
    pub fn of_band(band: Band) -> Self {
        match band {
            Band::S => Self {
                factor: 8.5e-6,
                exponent: 0.66,
                growth_per_celsius: 0.028,
            },
            Band::C => Self {
                factor: 2.2e-5,
                exponent: 0.78,
                growth_per_celsius: 0.024,
            },
            Band::X => Self {
                factor: 1.2e-4,
                exponent: 0.78,
                growth_per_celsius: 0.005,
            },
        }
    }

    /// Gives the loss in rain of some temperature, as a multiple of the law's. Cold water absorbs more.
    pub(crate) fn gain_at(self, celsius: f64) -> f64 {
        (f64::from(self.growth_per_celsius) * (LAW_CELSIUS - celsius)).exp()
    }

    /// Gives Z^`exponent` for a reflectivity in dBZ.
    #[inline]
    pub(crate) fn power_of(self, zh_dbz: f32) -> f32 {
        (LN_PER_DB * self.exponent * zh_dbz).exp()
    }
}
