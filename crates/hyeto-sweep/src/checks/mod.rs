//! Checking each moment of a sweep before it is trusted.
//!
//! What the values settle is repaired. A moment that cannot be repaired is dropped, and if that is
//! Zh, the sweep is refused. Each check has a module, and they run in this order:
//!
//! | Module | Finds |
//! |---|---|
//! | `pointing` | An antenna that does not turn at one elevation |
//! | `copies` | A moment that is a copy of another |
//! | `reflectivity` | Zh that is not in dBZ |
//! | `fills`, `fill_search`, `fading` | Undeclared fill values, and whether they mean no echo or no data |
//! | `empty_rays` | Whether rays without any echo are dry or were not measured |
//! | `correlation`, `phase`, `differential` | The other moments on a wrong scale, or as noise |
//! | `corrected` | Zh that is corrected for attenuation already |
//! | `level` | Zh that is too high or too low as a whole. It is called apart, with the user's offset |
//!
//! The checks judge by a sample of the gates, and a sound sweep is not copied. All their
//! thresholds are hyeto's own choices.

mod copies;
mod corrected;
mod correlation;
mod differential;
mod empty_rays;
mod fading;
mod fault;
mod fill_search;
mod fills;
mod inspection;
mod level;
mod phase;
mod pointing;
mod reflectivity;
mod sample;

use hyeto_base::Error;

pub use self::empty_rays::with_empty_rays_settled;
pub use self::fault::{CorrectionSign, FillMeaning, Flaw, MomentFault, Scale};
use self::inspection::Inspection;
pub use self::level::check_zh_level;
use crate::operation::Operation;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// The outcome of checking a sweep.
#[derive(Debug, Clone)]
pub struct Checked {
    /// The sweep with its moments repaired or dropped. None if it is sound as it was measured.
    pub repaired: Option<Sweep>,
    /// What was wrong.
    pub faults: Vec<MomentFault>,
}

/// Checks each moment of a sweep. It fails if the sweep is damaged or has no usable Zh.
pub fn check_moments(sweep: &Sweep) -> Result<Checked, Error> {
    sweep.validate()?;
    sweep.header.operation.check()?;
    if sweep.field(Quantity::Zh).is_none() {
        let error = Error::insufficient("the sweep has no reflectivity");
        return Err(error.with_remedy("Give the file that holds it"));
    }
    let mut inspection = Inspection::of(sweep);
    pointing::check(&mut inspection)?;
    check_labels(&mut inspection)?;
    copies::check(&mut inspection)?;
    reflectivity::check(&mut inspection)?;
    let fill_is_no_echo = fills::check_zh(&mut inspection);
    if sweep.has_one_code || fill_is_no_echo {
        empty_rays::check(&mut inspection);
    }
    fills::check_other_moments(&mut inspection);
    correlation::check_scale(&mut inspection);
    phase::check(&mut inspection);
    correlation::check_in_rain(&mut inspection);
    differential::check_zdr(&mut inspection);
    differential::check_kdp(&mut inspection);
    for quantity in [
        Quantity::Zdr,
        Quantity::PhiDp,
        Quantity::RhoHv,
        Quantity::Kdp,
    ] {
        fills::clear_huge_values(&mut inspection, quantity);
    }
    corrected::check(&mut inspection);
    Ok(Checked {
        repaired: inspection.take_repaired(),
        faults: inspection.faults,
    })
}

/// Drops the moments that the radar marks as faulty, and notes a Zh that is unfiltered.
fn check_labels(inspection: &mut Inspection<'_>) -> Result<(), Error> {
    for quantity in Quantity::ALL {
        let Some(report) = inspection.label(quantity).malfunction else {
            continue;
        };
        if quantity == Quantity::Zh {
            return Operation::Malfunction(report).check();
        }
        inspection.drop_moment(quantity, Flaw::Malfunction(report));
    }
    if inspection.sweep().is_zh_unfiltered() {
        let name = inspection.label(Quantity::Zh).name;
        inspection.faults.push(MomentFault::Unfiltered { name });
    }
    Ok(())
}
