//! A blocked sector as it was found.

/// What casts a shadow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// An obstacle that the radar's echo shows.
    Obstacle,
    /// The core of a storm.
    Storm,
    /// The ground, by its heights.
    Terrain,
}

/// A sector in which the beam is weakened from some range on.
#[derive(Debug, Clone, PartialEq)]
pub struct BlockedSector {
    /// What weakens it.
    pub cause: Cause,
    /// The azimuth at which it begins, from 0 to 360.
    pub from_deg: f64,
    /// The angle that it covers, clockwise.
    pub width_deg: f64,
    /// The range at which it begins.
    pub beyond_km: f64,
    /// The greatest loss of its rays.
    pub loss_db: f32,
    /// Whether the echo vanishes in it, so that the true loss may be far greater.
    pub has_lost_echo: bool,
    /// What is added to Zh, in equal slices of the sector. It is empty if the gates are hidden.
    pub corrections_db: Vec<f32>,
}

impl BlockedSector {
    /// Gives the azimuth at which it ends, from 0 to 360.
    pub fn to_deg(&self) -> f64 {
        (self.from_deg + self.width_deg).rem_euclid(360.0)
    }

    /// Tells whether its gates are hidden, and not corrected.
    pub fn is_hidden(&self) -> bool {
        self.corrections_db.is_empty()
    }

    /// Tells whether an azimuth lies in it.
    pub fn covers(&self, azimuth_deg: f64) -> bool {
        (azimuth_deg - self.from_deg).rem_euclid(360.0) < self.width_deg
    }

    /// Tells whether it shares some azimuth with another sector.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.covers(other.from_deg) || other.covers(self.from_deg)
    }

    /// Gives the decibels to add at an azimuth that it covers. They are infinite where the gates
    /// are to be hidden.
    pub(super) fn correction_db(&self, azimuth_deg: f64) -> f32 {
        let share = (azimuth_deg - self.from_deg).rem_euclid(360.0) / self.width_deg;
        let slice = (share * self.corrections_db.len() as f64) as usize;
        *self.corrections_db.get(slice).unwrap_or(&f32::INFINITY)
    }
}
