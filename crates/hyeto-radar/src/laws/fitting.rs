//! Fitting a power law to pairs of moments and rain.
//!
//! The logarithm of a law is linear in its four coefficients:
//!
//! ```text
//! ln R = ln a + b ln Z + c ln zdr + d ln Kdp
//! ```
//!
//! R is in mm/h, Z in mm⁶/m³, zdr a ratio and Kdp in deg/km. A law with Kdp is fitted only to the
//! pairs whose Kdp is above 0. A fitted law holds for the band, the climate and the range of rain
//! of its pairs.
//!
//! The exponents b, c and d are named `z`, `zdr` and `kdp` in the code, after their variables. A
//! pair is the moments of one gate with the rain that a gauge measured below it. A law's form is
//! the set of variables that it uses.

use hyeto_learn::least_squares;
use hyeto_sweep::Pair;

use super::power_law::{Form, PowerLaw};

/// Pairs with less rain than this, in mm/h, are left out of the fit to ln R. The logarithm of so
/// little rain shows mostly the gauge's resolution. The limit is hyeto's own.
const LEAST_RAIN_FOR_LOGARITHM: f64 = 0.1;
/// The most steps of the Gauss-Newton method.
const MOST_STEPS: usize = 200;
/// A step is tried at up to this many lengths, each half of the one before, until one lowers the
/// error.
const STEP_LENGTHS: i32 = 20;
/// The fit has settled when a step lowers the squared error by less than this share.
const SETTLED_GAIN: f64 = 1e-11;

/// The coefficients ln a, b, c and d.
type Coefficients = [f64; 4];

/// One pair, as the equation for ln R takes it.
struct Row {
    /// What the coefficients multiply: 1, ln Z, ln zdr and ln Kdp, with 0 for an unused variable.
    terms: [f64; 4],
    /// The rain that fell.
    rain_mm_h: f64,
}

impl Row {
    /// Gives the rain that a law with these coefficients estimates for this row.
    fn estimate(&self, coefficients: Coefficients) -> f64 {
        let products = coefficients
            .iter()
            .zip(self.terms)
            .map(|(coefficient, term)| coefficient * term);
        products.sum::<f64>().exp()
    }
}

/// A set of coefficients, and how well it fits.
#[derive(Clone, Copy)]
struct Trial {
    /// The coefficients.
    coefficients: Coefficients,
    /// The sum of the squared errors of R.
    squared_error: f64,
}

impl Trial {
    /// Tries these coefficients on the rows.
    fn of(coefficients: Coefficients, rows: &[Row]) -> Self {
        let errors = rows
            .iter()
            .map(|row| row.estimate(coefficients) - row.rain_mm_h);
        Self {
            coefficients,
            squared_error: errors.map(|error| error.powi(2)).sum(),
        }
    }
}

/// Fits by least squares on ln R, and then scales the law so that it gives the true total.
///
/// A fit to logarithms minimises relative errors, so the law suits light rain as well as heavy.
pub(crate) fn fit_to_logarithms(form: Form, pairs: &[Pair]) -> PowerLaw {
    let rows = prepare_rows(form, pairs);
    let coefficients = least_squares_on_logarithms(&rows);
    let mut observed_sum = 0.0;
    let mut estimated_sum = 0.0;
    for row in &rows {
        observed_sum += row.rain_mm_h;
        estimated_sum += row.estimate(coefficients);
    }
    let [mut ln_a, z, zdr, kdp] = coefficients;
    if observed_sum > 0.0 {
        ln_a += f64::ln(observed_sum / estimated_sum);
    }
    to_power_law([ln_a, z, zdr, kdp])
}

/// Fits by least squares on R itself, which is how the estimators are scored.
///
/// The Gauss-Newton method starts from the fit to the logarithms.
pub(crate) fn fit_to_rain(form: Form, pairs: &[Pair]) -> PowerLaw {
    let rows = prepare_rows(form, pairs);
    let mut best = Trial::of(least_squares_on_logarithms(&rows), &rows);
    for _ in 0..MOST_STEPS {
        let Some(better) = gauss_newton_step(best, &rows) else {
            break;
        };
        let has_settled = better.squared_error > best.squared_error * (1.0 - SETTLED_GAIN);
        best = better;
        if has_settled {
            break;
        }
    }
    to_power_law(best.coefficients)
}

/// Takes one Gauss-Newton step, halved until it lowers the error. None if no length does.
fn gauss_newton_step(start: Trial, rows: &[Row]) -> Option<Trial> {
    let step = least_squares(rows.iter().map(|row| {
        let estimate = row.estimate(start.coefficients);
        // The slope of R in a coefficient is that coefficient's term times R.
        let slopes = row.terms.map(|term| term * estimate);
        (slopes, row.rain_mm_h - estimate)
    }));
    for halvings in 0..STEP_LENGTHS {
        let mut coefficients = start.coefficients;
        for (coefficient, change) in coefficients.iter_mut().zip(step) {
            *coefficient += change * 0.5_f64.powi(halvings);
        }
        if to_power_law(coefficients).is_valid() {
            let trial = Trial::of(coefficients, rows);
            if trial.squared_error < start.squared_error {
                return Some(trial);
            }
        }
    }
    None
}

/// Prepares the pairs to which a law of this form applies.
fn prepare_rows(form: Form, pairs: &[Pair]) -> Vec<Row> {
    let mut rows = Vec::new();
    for &Pair { moments, rain_mm_h } in pairs {
        let ln_z = if form.uses_z() {
            PowerLaw::LN_PER_DB * moments.zh_dbz
        } else {
            0.0
        };
        let ln_zdr = if form.uses_zdr() {
            PowerLaw::LN_PER_DB * moments.zdr_db
        } else {
            0.0
        };
        let ln_kdp = if form.uses_kdp() {
            moments.kdp_deg_km.ln()
        } else {
            0.0
        };
        // A Kdp of 0 or less has no finite logarithm, so such a pair is left out.
        if ln_kdp.is_finite() {
            let terms = [1.0, ln_z, ln_zdr, ln_kdp];
            rows.push(Row { terms, rain_mm_h });
        }
    }
    rows
}

/// Solves the linear least squares for ln R. If the rows give no valid law, all four coefficients
/// are 0, which is the constant law R = 1 mm/h.
fn least_squares_on_logarithms(rows: &[Row]) -> Coefficients {
    let wet = rows
        .iter()
        .filter(|row| row.rain_mm_h >= LEAST_RAIN_FOR_LOGARITHM);
    let coefficients = least_squares(wet.map(|row| (row.terms, row.rain_mm_h.ln())));
    if to_power_law(coefficients).is_valid() {
        coefficients
    } else {
        [0.0; 4]
    }
}

/// Makes the law that has these coefficients.
fn to_power_law([ln_a, z, zdr, kdp]: Coefficients) -> PowerLaw {
    PowerLaw {
        a: ln_a.exp(),
        z,
        zdr,
        kdp,
    }
}
