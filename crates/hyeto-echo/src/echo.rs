//! What a gate shows: rain, no rain, or why its rain is not seen.

/// What a gate of a sweep shows of the rain near the ground. Result files store each variant's
/// number as its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    /// Rain.
    Rain,
    /// No echo, so no rain.
    Dry,
    /// An echo of something else, such as insects or birds, that is too weak to hide rain.
    ClearAir,
    /// A strong echo of something else, which may hide rain.
    Clutter,
    /// The radar's own filter took the gate out.
    Filtered,
    /// An obstacle stops the beam.
    Blocked,
    /// The beam is too high to show the rain near the ground.
    TooHigh,
    /// A storm has weakened the beam so much that rain could go unnoticed.
    Extinguished,
    /// The file has no data.
    Unmeasured,
}

impl Echo {
    /// Every kind of echo, in the order of their codes.
    pub const ALL: [Self; 9] = [
        Self::Rain,
        Self::Dry,
        Self::ClearAir,
        Self::Clutter,
        Self::Filtered,
        Self::Blocked,
        Self::TooHigh,
        Self::Extinguished,
        Self::Unmeasured,
    ];

    /// Gives the words for it in reports and result files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rain => "rain",
            Self::Dry => "no echo",
            Self::ClearAir => "clear air",
            Self::Clutter => "clutter",
            Self::Filtered => "filtered by the radar",
            Self::Blocked => "blocked",
            Self::TooHigh => "too high",
            Self::Extinguished => "behind a storm",
            Self::Unmeasured => "not measured",
        }
    }

    /// Tells whether the gate shows that there is no rain.
    pub fn is_dry(self) -> bool {
        matches!(self, Self::Dry | Self::ClearAir)
    }

    /// Tells whether something near the ground hides the gate, so that a higher beam may see its
    /// rain.
    pub fn is_obstructed(self) -> bool {
        matches!(self, Self::Clutter | Self::Filtered | Self::Blocked)
    }

    /// Tells whether the gate leaves its rain unknown.
    pub fn is_hidden(self) -> bool {
        self != Self::Rain && !self.is_dry()
    }
}
