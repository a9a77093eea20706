//! Finding a moment that is a copy of another, as a converter may write by mistake.

use hyeto_base::Error;

use super::fault::Flaw;
use super::inspection::Inspection;
use super::reflectivity::unusable_zh;
use super::sample::{FEWEST_VALUES, Stretches};
use crate::quantity::Quantity;

/// Two fields are copies if they are equal at this share of the gates.
const LEAST_EQUAL_SHARE: f32 = 0.95;
/// Values that never pass this are not those of Zh, if another moment has them too.
const WEAK_DBZ: f32 = 15.0;
/// No correlation is higher than this.
const HIGHEST_CORRELATION: f32 = 1.1;

/// Drops each moment that has the values of another, unless they are plainly its own.
pub(super) fn check(inspection: &mut Inspection<'_>) -> Result<(), Error> {
    let stretches = inspection.stretches_of(Quantity::Zh);
    for (index, &first) in Quantity::MOMENTS.iter().enumerate() {
        for &second in &Quantity::MOMENTS[index + 1..] {
            if !are_copies(
                &stretches,
                inspection.values(first),
                inspection.values(second),
            ) {
                continue;
            }
            let high = stretches.sample(inspection.values(first)).quantile(0.99);
            if first == Quantity::Zh && high < WEAK_DBZ {
                return Err(unusable_zh(&Flaw::CopyOf(second)));
            }
            for (quantity, other) in [(first, second), (second, first)] {
                let is_correlation = quantity == Quantity::RhoHv && high < HIGHEST_CORRELATION;
                if quantity != Quantity::Zh && !is_correlation {
                    inspection.drop_moment(quantity, Flaw::CopyOf(other));
                }
            }
        }
    }
    Ok(())
}

/// Tells whether two fields are equal where they vary. Equal fill values do not count.
fn are_copies(stretches: &Stretches, first: &[f32], second: &[f32]) -> bool {
    let mut compared = 0;
    let mut equal = 0;
    for (these, those) in stretches.of(first).zip(stretches.of(second)) {
        for gate in 1..these.len() {
            if these[gate].is_finite() && those[gate].is_finite() && these[gate] != these[gate - 1]
            {
                compared += 1;
                equal += usize::from(these[gate] == those[gate]);
            }
        }
    }
    compared >= FEWEST_VALUES && equal as f32 >= LEAST_EQUAL_SHARE * compared as f32
}
