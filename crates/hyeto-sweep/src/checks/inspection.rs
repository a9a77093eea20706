//! A sweep while it is being checked.

use super::fault::{Flaw, MomentFault, Scale};
use super::sample::Stretches;
use crate::gates::Field;
use crate::label::Label;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// A sweep with the repairs that have been made so far.
pub(super) struct Inspection<'a> {
    /// The sweep as it was measured.
    measured: &'a Sweep,
    /// Its copy, from the first repair on.
    repaired: Option<Sweep>,
    /// What has been found.
    pub faults: Vec<MomentFault>,
}

impl<'a> Inspection<'a> {
    /// Begins with a sweep whose parts fit together.
    pub fn of(measured: &'a Sweep) -> Self {
        Self {
            measured,
            repaired: None,
            faults: Vec::new(),
        }
    }

    /// Gives the sweep as it is now.
    pub fn sweep(&self) -> &Sweep {
        self.repaired.as_ref().unwrap_or(self.measured)
    }

    /// Gives the sweep to be repaired. The first call copies it.
    pub fn sweep_mut(&mut self) -> &mut Sweep {
        self.repaired.get_or_insert_with(|| self.measured.clone())
    }

    /// Hands over the repaired sweep. None if nothing was repaired.
    pub fn take_repaired(&mut self) -> Option<Sweep> {
        self.repaired.take()
    }

    /// Tells whether the sweep has a quantity.
    pub fn has(&self, quantity: Quantity) -> bool {
        self.sweep().field(quantity).is_some()
    }

    /// Tells whether this value was found to be a fill of Zh.
    pub fn has_fill_in_zh(&self, dbz: f32) -> bool {
        let is_it = |fault: &MomentFault| matches!(fault, MomentFault::Fill { quantity: Quantity::Zh, value, .. } if *value == dbz);
        self.faults.iter().any(is_it)
    }

    /// Gives the values of a quantity. There are none if the sweep lacks it.
    pub fn values(&self, quantity: Quantity) -> &[f32] {
        self.sweep().values(quantity)
    }

    /// Gives the values of a quantity to be repaired.
    pub fn values_mut(&mut self, quantity: Quantity) -> &mut [f32] {
        let field = self.sweep_mut().field_mut(quantity);
        field.map_or(&mut [], Field::values_mut)
    }

    /// Gives what the file says of a quantity.
    pub fn label(&self, quantity: Quantity) -> Label {
        let field = self.sweep().field(quantity);
        field.map(|field| field.label.clone()).unwrap_or_default()
    }

    /// Picks stretches in which a quantity has a value.
    pub fn stretches_of(&self, quantity: Quantity) -> Stretches {
        Stretches::with_values(self.values(quantity), self.sweep().header.gates)
    }

    /// Picks stretches in which Zh is smooth and at least this strong, as it is in rain.
    pub fn stretches_like_rain(&self, least_dbz: f32) -> Stretches {
        let gates = self.sweep().header.gates;
        Stretches::like_rain(self.values(Quantity::Zh), gates, least_dbz)
    }

    /// Brings a quantity from a wrong scale to its proper unit.
    pub fn convert(&mut self, quantity: Quantity, scale: Scale) {
        for value in self.values_mut(quantity) {
            if value.is_finite() {
                *value = scale.undo(quantity, *value);
            }
        }
        self.faults.push(MomentFault::Rescaled { quantity, scale });
    }

    /// Leaves a quantity out.
    pub fn drop_moment(&mut self, quantity: Quantity, flaw: Flaw) {
        self.sweep_mut().remove_field(quantity);
        self.faults.push(MomentFault::Dropped { quantity, flaw });
    }
}
