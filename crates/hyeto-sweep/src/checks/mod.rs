//! Checking each moment of a sweep before it is trusted.

use hyeto_base::{Error, message};

use crate::gates::Field;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// Something that is wrong with a moment, and what was done about it.
#[derive(Debug, Clone, PartialEq)]
pub enum MomentFault {}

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
        let error = Error::insufficient(message!("the sweep has no reflectivity"));
        return Err(error.with_remedy("Give the file that holds it"));
    }
    Ok(Checked {
        repaired: decode_no_echo_codes(sweep),
        faults: Vec::new(),
    })
}

/// Gives the sweep with any undeclared codes for "no echo" turned into true "no echo". None if it
/// has no such codes.
///
/// A program that converts files can leave the old format's code among the measurements, as the
/// lowest value of each quantity. This is recognised when many gates have a Zh lower than any
/// radar measures.
fn decode_no_echo_codes(sweep: &Sweep) -> Option<Sweep> {
    if !sweep
        .field(Quantity::Zh)
        .is_some_and(Field::has_no_echo_codes)
    {
        return None;
    }
    let mut sweep = sweep.clone();
    for quantity in Quantity::ALL {
        if let Some(field) = sweep.field_mut(quantity) {
            field.take_repeated_lowest_as_no_echo();
        }
    }
    Some(sweep)
}
