//! Laws from the literature.
//!
//! R is in mm/h, Z in mm⁶/m³, zdr a ratio and Kdp in deg/km. The coefficients are those of the
//! software that is named with each law. Laws of Kdp and Zdr hold only for their own band.

use hyeto_sweep::Band;
use serde::{Deserialize, Serialize};

use super::power_law::PowerLaw;

/// The source of the tropical laws. They are in CSU_RadarTools' `csu_blended_rain_tropical.py`.
const THOMPSON: &str = "Thompson et al. (2016), tropical ocean, as in CSU_RadarTools";

/// A law with fixed coefficients: a published one, or the user's own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedLaw {
    /// A name of lower-case letters, digits and `-`. It also names a column and a file.
    pub name: String,
    /// The coefficients.
    pub rain: PowerLaw,
    /// Where the coefficients come from.
    #[serde(default)]
    pub source: String,
}

hyeto_base::written_as_table!(NamedLaw);

/// Lists the published laws of Z alone, and then those for the band if it is known.
pub(crate) fn published(band: Option<Band>) -> Vec<NamedLaw> {
    let mut laws = vec![
        named(
            "marshall-palmer",
            marshall_palmer(),
            "Marshall and Palmer's Z = 200 R^1.6, as in wradlib",
        ),
        named(
            "nexrad-z",
            nexrad_z(),
            "NEXRAD's Z = 300 R^1.4, as in Py-ART",
        ),
        named("tropical-z", PowerLaw::from_z_r(216.0, 1.39), THOMPSON),
    ];
    if let Some(band) = band {
        laws.extend([
            named(
                "pyart-kdp",
                pyart_kdp(band),
                "Py-ART 2.3, which cites Figueras et al. (2012)",
            ),
            named("tropical-kdp", tropical_kdp(band), THOMPSON),
            named("tropical-z-zdr", tropical_z_zdr(band), THOMPSON),
            named("tropical-kdp-zdr", tropical_kdp_zdr(band), THOMPSON),
        ]);
    }
    laws
}

/// Gives a law its name and source.
fn named(name: &str, rain: PowerLaw, source: &str) -> NamedLaw {
    NamedLaw {
        name: name.to_owned(),
        rain,
        source: source.to_owned(),
    }
}

/// Gives Marshall and Palmer's Z = 200 R^1.6, the default of wradlib.
pub(crate) fn marshall_palmer() -> PowerLaw {
    PowerLaw::from_z_r(200.0, 1.6)
}

/// Gives NEXRAD's Z = 300 R^1.4, the default of Py-ART's `ZtoR`.
pub(super) fn nexrad_z() -> PowerLaw {
    PowerLaw::from_z_r(300.0, 1.4)
}

/// Gives the R(Kdp) of Py-ART 2.3, from its `retrieve/qpe.py`.
pub(crate) fn pyart_kdp(band: Band) -> PowerLaw {
    match band {
        Band::S => kdp_law(50.70, 0.85),
        Band::C => kdp_law(29.70, 0.85),
        Band::X => kdp_law(15.81, 0.7992),
    }
}

/// Gives the R(Kdp) of Thompson et al. (2016), for rain over tropical oceans.
fn tropical_kdp(band: Band) -> PowerLaw {
    match band {
        Band::S => kdp_law(59.5202, 0.7451),
        Band::C => kdp_law(34.5703, 0.7331),
        Band::X => kdp_law(21.9729, 0.7221),
    }
}

/// Gives the R(Z, Zdr) of Thompson et al. (2016), for rain over tropical oceans.
pub(super) fn tropical_z_zdr(band: Band) -> PowerLaw {
    match band {
        Band::S => z_zdr_law(0.0085, 0.9237, -5.2389),
        Band::C => z_zdr_law(0.0086, 0.9088, -4.2059),
        Band::X => z_zdr_law(0.0085, 0.9294, -4.4580),
    }
}

/// Gives the R(Kdp, Zdr) of Thompson et al. (2016), for rain over tropical oceans.
pub(super) fn tropical_kdp_zdr(band: Band) -> PowerLaw {
    match band {
        Band::S => kdp_zdr_law(96.5726, 0.9315, -2.1140),
        Band::C => kdp_zdr_law(45.6976, 0.8763, -1.6718),
        Band::X => kdp_zdr_law(28.1289, 0.9194, -1.6876),
    }
}

/// Makes a law of Kdp alone, with the factor `a`.
fn kdp_law(a: f64, kdp_exponent: f64) -> PowerLaw {
    kdp_zdr_law(a, kdp_exponent, 0.0)
}

/// Makes a law of Z and zdr, with the factor `a`.
fn z_zdr_law(a: f64, z_exponent: f64, zdr_exponent: f64) -> PowerLaw {
    PowerLaw {
        a,
        z: z_exponent,
        zdr: zdr_exponent,
        kdp: 0.0,
    }
}

/// Makes a law of Kdp and zdr, with the factor `a`.
fn kdp_zdr_law(a: f64, kdp_exponent: f64, zdr_exponent: f64) -> PowerLaw {
    PowerLaw {
        a,
        z: 0.0,
        zdr: zdr_exponent,
        kdp: kdp_exponent,
    }
}
