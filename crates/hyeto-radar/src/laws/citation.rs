//! What a report says of a law: its formula, units, band and source.

use hyeto_sweep::Band;

use super::power_law::{Form, PowerLaw};
use super::published::published;

/// A law of rain, as it is to be cited.
#[derive(Debug, Clone, PartialEq)]
pub struct Citation {
    /// The law, as in "R = 29.7 Kdp^0.85".
    pub formula: String,
    /// The units of its variables, as in "R in mm/h, Kdp in deg/km".
    pub units: String,
    /// The band for which it holds. None if it holds for all, as a law of Z does, or if the band is
    /// not known.
    pub band: Option<Band>,
    /// Where its coefficients come from.
    pub reference: String,
}

impl Citation {
    /// Cites a power law of a band. `own_origin` is the reference of one that is not published.
    pub(crate) fn of(law: PowerLaw, band: Option<Band>, own_origin: &str) -> Self {
        let mut formula = format!("R = {}", to_digits(law.a, 4));
        let mut units = "R in mm/h".to_owned();
        let variables = [
            ("Z", law.z, "in mm⁶/m³"),
            ("zdr", law.zdr, "as a linear ratio"),
            ("Kdp", law.kdp, "in deg/km"),
        ];
        for (variable, exponent, unit) in variables {
            if exponent != 0.0 {
                formula += &format!(" {variable}^{}", to_digits(exponent, 4));
                units += &format!(", {variable} {unit}");
            }
        }
        let is_of_z = law.form() == Form::Z;
        if is_of_z {
            let factor = to_digits(law.a.powf(-1.0 / law.z), 4);
            formula = format!("Z = {factor} R^{}", to_digits(1.0 / law.z, 4));
        }
        let known = published(band).into_iter().find(|known| known.rain == law);
        Self {
            formula,
            units,
            band: band.filter(|_| !is_of_z),
            reference: known.map_or(own_origin.to_owned(), |known| known.source),
        }
    }
}

/// Rounds a number to so many significant digits.
fn to_digits(value: f64, digits: usize) -> f64 {
    let decimals = digits - 1;
    format!("{value:.decimals$e}").parse().unwrap_or(value)
}
