//! The frequency bands of weather radars.

/// A radar's frequency band. Kdp and attenuation for the same rain grow from S to X.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Band {
    /// About 2.8 GHz.
    S,
    /// About 5.6 GHz.
    C,
    /// About 9.4 GHz.
    X,
}

hyeto_base::words!(Band { S = "S", C = "C", X = "X" });

impl Band {
    /// Finds the IEEE letter band of a frequency. None outside 2 to 12 GHz.
    pub fn of_frequency(gigahertz: f64) -> Option<Self> {
        match gigahertz {
            2.0..4.0 => Some(Self::S),
            4.0..8.0 => Some(Self::C),
            8.0..12.0 => Some(Self::X),
            _ => None,
        }
    }
}
