//! How stored numbers stand for values.
//!
//! By the CF conventions (section 8.1), numbers may be stored packed, and then
//! value = add_offset + scale_factor * stored.

use std::ops::RangeInclusive;

use super::header::{Attribute, Header};

/// The scale and the offset that turn a stored number into a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Packing {
    /// The attribute `scale_factor`, or 1.
    pub scale: f64,
    /// The attribute `add_offset`, or 0.
    pub offset: f64,
}

impl Packing {
    /// Gives the value that a stored number stands for.
    #[inline]
    pub fn unpack(self, stored: f64) -> f64 {
        self.offset + self.scale * stored
    }
}

impl Header {
    /// Tells how the variable is packed.
    pub fn packing(&self) -> Packing {
        Packing {
            scale: self.number("scale_factor").unwrap_or(1.0),
            offset: self.number("add_offset").unwrap_or(0.0),
        }
    }

    /// Gives the unpacked values that `valid_range`, or `valid_min` and `valid_max`, allow.
    pub fn valid_range(&self) -> RangeInclusive<f64> {
        let limit = |own_name: &str, position: usize| match self.numbers("valid_range")[..] {
            ref pair @ [_, _] => Some(self.unpacked_limit("valid_range", pair[position])),
            _ => Some(self.unpacked_limit(own_name, self.number(own_name)?)),
        };
        let first = limit("valid_min", 0).unwrap_or(f64::NEG_INFINITY);
        let second = limit("valid_max", 1).unwrap_or(f64::INFINITY);
        if first < second {
            first..=second
        } else {
            // Limits that allow nothing cannot be meant.
            f64::NEG_INFINITY..=f64::INFINITY
        }
    }

    /// Turns a limit that the named attribute gives into a value.
    ///
    /// CF wants limits in stored numbers, and of their type. Some data sets give them unpacked, and
    /// then in a type that the stored numbers do not have. The other way round, integer limits on
    /// floating-point values that are not packed come to the same in both readings.
    fn unpacked_limit(&self, name: &str, limit: f64) -> f64 {
        let is_of_stored_type = match self.attribute(name) {
            Some(Attribute::Integers(_)) => self.holds_integers,
            Some(Attribute::Floats(_)) => !self.holds_integers,
            _ => false,
        };
        if is_of_stored_type {
            self.packing().unpack(limit)
        } else {
            limit
        }
    }
}
