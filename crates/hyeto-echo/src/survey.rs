//! What is known of a radar's surroundings before any one scan is processed.

use hyeto_sweep::Sweep;

use crate::blockage::{Obstacles, Terrain};
use crate::profile::Sighting;
use crate::standing_echoes::StandingEchoes;

/// What holds for all the scans of a series. The default knows nothing.
#[derive(Debug, Clone, Default)]
pub struct Survey {
    /// The echoes that never move, if there are any.
    pub(crate) standing_echoes: Option<StandingEchoes>,
    /// What blocks the beam.
    pub(crate) obstacles: Obstacles,
    /// The bright bands that the scans of the survey show.
    pub(crate) bands: Vec<Sighting>,
}

impl Survey {
    /// A survey looks at no more scans than this, spread evenly over the series.
    pub const MOST_SCANS: usize = 16;
    /// A series of fewer scans than this shows no more than each of its scans does.
    pub const FEWEST_SCANS: usize = 4;

    /// Looks at the checked main sweeps of some scans, in order of time. There are none if the
    /// series is too short.
    pub fn of(sweeps: &[Sweep]) -> Self {
        Self {
            standing_echoes: StandingEchoes::find(sweeps),
            obstacles: Obstacles::of(sweeps),
            bands: Vec::new(),
        }
    }

    /// Adds the bright bands that the volumes of those scans show.
    pub fn with_bands(mut self, bands: Vec<Sighting>) -> Self {
        self.bands = bands;
        self
    }

    /// Adds the skyline around the radar.
    pub fn with_terrain(mut self, terrain: Terrain) -> Self {
        self.obstacles.terrain = Some(terrain);
        self
    }
}
