//! A hidden gate that takes the rain of the gates on either side of it.

/// Rain is interpolated across a run of hidden gates that is at most this long. The length is
/// hyeto's own choice.
pub const LONGEST_BRIDGE_KM: f64 = 2.0;

/// The interpolation of rain to one hidden gate. Each gate is given by its index in the sweep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bridge {
    /// The hidden gate.
    pub gate: usize,
    /// The nearest gate on one side whose rain is known.
    pub from: usize,
    /// The nearest such gate on the opposite side.
    pub to: usize,
    /// How far the hidden gate lies along the way between them, from 0 to 1.
    pub share_of_way: f32,
}

impl Bridge {
    /// Interpolates linearly between the rates at its two ends.
    pub fn rate_mm_h(&self, rates_mm_h: &[f32]) -> f32 {
        let rise = rates_mm_h[self.to] - rates_mm_h[self.from];
        rates_mm_h[self.from] + self.share_of_way * rise
    }
}
