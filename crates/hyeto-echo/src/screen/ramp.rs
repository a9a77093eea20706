//! Turning a measurement into points of doubt.

/// A straight line between two corners, which is level before the first and after the second.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ramp {
    /// The measurements at the two corners, the lower one first.
    pub from: [f32; 2],
    /// The results at those corners.
    pub to: [f32; 2],
}

impl Ramp {
    /// Gives the result for a measurement.
    #[inline]
    pub fn at(self, measurement: f32) -> f32 {
        let [low, high] = self.from;
        let [first, last] = self.to;
        let share = (measurement - low) * (1.0 / (high - low));
        first + (last - first) * share.clamp(0.0, 1.0)
    }
}
