//! What the screening makes of a gate.

/// What the screening makes of a gate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Rain whose phase, if it has one, can be trusted.
    Rain,
    /// Rain whose phase is too noisy to give Kdp or the system phase.
    NoisyRain,
    /// An echo of something else that could hide rain.
    Clutter,
    /// No echo, no data, or an echo of something else that hides no rain.
    NoRain,
}

impl Verdict {
    /// Tells whether the echo is rain.
    pub fn is_rain(self) -> bool {
        matches!(self, Self::Rain | Self::NoisyRain)
    }
}
