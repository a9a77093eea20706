//! Beams that an obstacle stops, in part or in whole.
//!
//! An obstacle casts a shadow: a sector whose Zh is lower than that beside it, from the obstacle to
//! the end of the rays. Shadows are known from the terrain, from a whole series, and from each scan.
//!
//! | Module | Step |
//! |---|---|
//! | `cells` | Makes a coarse picture of Zh |
//! | `edges` | Finds steps from ray to ray that persist all the way out |
//! | `pairing` | Joins those edges into shadows |
//! | `witnesses` | Asks the front of a shadow, the phase and the sweep above |
//! | `search` | Decides which shadows are real |
//! | `measuring` | Measures their loss, and tells an obstacle from a storm |
//! | `terrain` | Finds what the ground stops |
//! | `losses` | Puts all losses together, and corrects or hides the gates |

mod cells;
mod edges;
mod found;
mod losses;
mod measuring;
mod notices;
mod pairing;
mod search;
mod terrain;
mod witnesses;

use hyeto_sweep::{Sweep, Volume};

pub use found::{BlockedSector, Cause};
use losses::Losses;
pub(crate) use notices::report_blockage;
pub use terrain::Terrain;

use crate::processed::Processed;

/// Sweeps whose elevations differ by no more than this meet the same obstacles.
const SAME_OBSTACLES_DEG: f64 = 0.1;

/// What is known to block a radar's beam before any one scan is processed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Obstacles {
    /// The skyline, if the heights of the ground were given.
    pub terrain: Option<Terrain>,
    /// The sectors that are blocked throughout the series.
    lasting: Vec<BlockedSector>,
    /// The elevation at which those were found.
    elevation_deg: f64,
}

impl Obstacles {
    /// Finds the sectors that are blocked throughout a series, at the elevation of its first sweep.
    pub fn of(sweeps: &[Sweep]) -> Self {
        let mut obstacles = Self::default();
        if let Some(first) = sweeps.first() {
            obstacles.elevation_deg = first.header.elevation_deg;
            let alike: Vec<&Sweep> = sweeps
                .iter()
                .filter(|one| obstacles.hold_for(one))
                .collect();
            obstacles.lasting = search::in_series(&alike);
        }
        obstacles
    }

    /// Tells whether the sectors of the series hold for a sweep.
    fn hold_for(&self, sweep: &Sweep) -> bool {
        (sweep.header.elevation_deg - self.elevation_deg).abs() <= SAME_OBSTACLES_DEG
    }
}

/// Restores the Zh of gates that are partly blocked, and hides those that are blocked more.
pub(crate) fn correct_blockage(
    processed: &mut Processed,
    measured: &Sweep,
    obstacles: &Obstacles,
    volume: &Volume,
) {
    let mut losses = Losses::behind(obstacles.terrain.as_ref(), measured);
    let lasting = if obstacles.hold_for(measured) {
        &obstacles.lasting[..]
    } else {
        &[]
    };
    for sector in lasting {
        losses.add(sector.clone());
    }
    for sector in search::in_scan(measured, processed, lasting, volume) {
        losses.add(sector);
    }
    losses.apply(processed);
}
