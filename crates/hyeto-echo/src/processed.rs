//! The result of processing a sweep. Screening tells rain from other echo, and correction undoes
//! attenuation, blockage, the vertical profile and the radar's offsets.

use hyeto_sweep::{Field, Observation, Quantity, Sweep};

use crate::bridge::Bridge;
use crate::echo::Echo;
use crate::findings::ScanFindings;

/// A sweep after screening and correction.
#[derive(Debug, Clone)]
pub struct Processed {
    /// The corrected Zh and Zdr, the smooth phase that the rain has added, and Kdp.
    ///
    /// Zh says what is known of the rain: it has a value where it rains, "no echo" where it is dry,
    /// and "no data" where the rain is not known. The others have values only where it rains.
    pub sweep: Sweep,
    /// What the sweep itself shows at each gate, ray after ray. A gate that is hidden here and yet
    /// has a Zh took it from a higher sweep.
    pub echoes: Vec<Echo>,
    /// The hidden gates that take the rain of the gates around them.
    pub bridges: Vec<Bridge>,
    /// What was added to the Zh of each gate.
    pub added_db: Additions,
    /// The offsets, the attenuation and the faults that were found.
    pub findings: ScanFindings,
}

/// The decibels that each correction added to Zh, at each gate. A list is empty if its correction
/// was made nowhere. A dry gate has what would have been added to rain there.
#[derive(Debug, Clone, Default)]
pub struct Additions {
    /// For the rain between the radar and the gate.
    pub attenuation: Vec<f32>,
    /// For the part of the beam that an obstacle stops.
    pub blockage: Vec<f32>,
    /// For the vertical profile. It is negative in the bright band.
    pub profile: Vec<f32>,
}

impl Processed {
    /// Gives the corrected Zh of every gate, as [`Field::values`] does.
    pub fn zh(&self) -> &[f32] {
        self.sweep.values(Quantity::Zh)
    }

    /// Gives the corrected values of one quantity, to be changed.
    pub fn values_mut(&mut self, quantity: Quantity) -> &mut [f32] {
        self.sweep
            .field_mut(quantity)
            .map_or(&mut [], Field::values_mut)
    }

    /// Marks a gate as one whose rain this sweep does not show, for the reason that `echo` gives.
    pub fn hide(&mut self, gate_index: usize, echo: Echo) {
        self.echoes[gate_index] = echo;
        for quantity in Quantity::MOMENTS {
            if let Some(field) = self.sweep.field_mut(quantity) {
                field.values_mut()[gate_index] = f32::NAN;
            }
        }
    }

    /// Gives the corrected Zh, Zdr and Kdp of a gate. `gate_index` counts through the whole sweep,
    /// ray after ray.
    pub fn observation(&self, gate_index: usize) -> Observation {
        Observation {
            zh_dbz: self.value(Quantity::Zh, gate_index),
            zdr_db: self.value(Quantity::Zdr, gate_index),
            kdp_deg_km: self.value(Quantity::Kdp, gate_index),
        }
    }

    /// Gives one quantity at a gate, or None if it has no echo or no data there.
    #[inline]
    fn value(&self, quantity: Quantity, gate_index: usize) -> Option<f64> {
        let value = f64::from(self.sweep.field(quantity)?.values()[gate_index]);
        if value.is_finite() { Some(value) } else { None }
    }
}
