//! Measuring the loss in a shadow, and telling what casts it.
//!
//! The loss of a ray is the median, along it, of how far its Zh lies under the straight line between
//! the two lit sides. The limits are hyeto's own.

use hyeto_sweep::{Band, median};

use super::cells::Cells;

use super::found::{BlockedSector, Cause};
use super::pairing::Shadow;

/// A greater loss than this, which is three quarters of the beam, is never corrected.
const MOST_CORRECTED_DB: f32 = 6.0;
/// A loss is well known if its standard error is at most this. That is 12% of the rain.
const WELL_KNOWN_DB: f32 = 0.75;
/// The rain's own differences from ray to ray persist for about this many bins.
const BINS_PER_SAMPLE: f32 = 5.0;
/// A loss from fewer bins than this is not well known.
const FEWEST_BINS: usize = 20;
/// The standard error of a median is this many median absolute deviations, over √n.
const ERROR_PER_DEVIATION: f32 = 1.86;
/// If more than one cell in this many has lost its echo, the loss may be of any size.
const CELLS_PER_LOST_ECHO: usize = 4;
/// A storm may have cast a shadow if its core lies before this many bins into it.
const CORE_REACH_BINS: usize = 5;

/// Measures a shadow that begins at a range, in scans that share one layout.
pub(super) fn measure(
    shadow: &Shadow,
    beyond_km: f64,
    scans: &[Cells],
    cause: Cause,
) -> BlockedSector {
    let layout = &scans[0].layout;
    let first_deg = layout.azimuth_deg(*shadow.columns.start());
    let last_deg = layout.azimuth_deg(*shadow.columns.end());
    let losses: Vec<Loss> = shadow
        .columns
        .clone()
        .map(|n| Loss::of(n, shadow, scans))
        .collect();
    let greatest_db = losses.iter().map(|loss| loss.db).fold(0.0, f32::max);
    let loss_db = greatest_db.max(shadow.step_db(scans));
    let can_be_corrected = cause == Cause::Obstacle
        && shadow.edges.len() == 2
        && loss_db <= MOST_CORRECTED_DB
        && losses.iter().all(Loss::is_well_known);
    let corrected = losses.iter().filter(|_| can_be_corrected);
    BlockedSector {
        cause,
        from_deg: (first_deg - layout.spacing_deg / 2.0).rem_euclid(360.0),
        width_deg: last_deg - first_deg + layout.spacing_deg,
        beyond_km: beyond_km.max(0.0),
        loss_db,
        has_lost_echo: losses.iter().any(|loss| loss.has_lost_echo),
        corrections_db: corrected.map(|loss| loss.db.max(0.0)).collect(),
    }
}

/// Finds the bin at which a third of a shadow's rays have met the core of a storm, if that is near
/// enough for the storm to have cast the shadow.
pub(super) fn storm_before(shadow: &Shadow, cells: &Cells, band: Option<Band>) -> Option<usize> {
    let columns = || shadow.columns.clone();
    let mut cores: Vec<usize> = columns()
        .filter_map(|column| cells.first_core(column, band))
        .collect();
    cores.sort_unstable();
    let core = *cores.get(columns().count() / 3)?;
    (core <= shadow.likely_bin + CORE_REACH_BINS).then_some(core)
}

/// What one ray of a shadow has lost.
struct Loss {
    /// The loss.
    db: f32,
    /// Its standard error, which is infinite if too little rain shows it.
    error_db: f32,
    /// Whether the ray often has no echo where its sides do. The loss is then only a lower limit.
    has_lost_echo: bool,
}

impl Loss {
    /// Tells whether the loss is known well enough to be added to Zh.
    fn is_well_known(&self) -> bool {
        self.error_db <= WELL_KNOWN_DB && !self.has_lost_echo
    }

    /// Compares a column with the lit columns on the two sides of its shadow.
    fn of(column: isize, shadow: &Shadow, scans: &[Cells]) -> Self {
        let before = shadow.columns.start() - 1;
        let after = shadow.columns.end() + 1;
        let share = (column - before) as f32 / (after - before) as f32;
        let mut drops_db = Vec::new();
        let mut faint_cells = 0;
        for cells in scans {
            for bin in shadow.likely_bin..cells.layout.bins {
                let [one, dark, other] = [before, column, after].map(|n| cells.column(n)[bin]);
                let drop_db = (1.0 - share) * one.drop_to(dark) + share * other.drop_to(dark);
                if one.has_echo() && other.has_echo() && !drop_db.is_nan() {
                    drops_db.push(drop_db);
                    faint_cells += usize::from(dark.is_faint);
                }
            }
        }
        let db = median(&mut drops_db).unwrap_or(0.0);
        let mut deviations: Vec<f32> = drops_db.iter().map(|drop| (drop - db).abs()).collect();
        let samples = drops_db.len() as f32 / BINS_PER_SAMPLE;
        let error_db = match median(&mut deviations) {
            Some(deviation) if drops_db.len() >= FEWEST_BINS => {
                ERROR_PER_DEVIATION * deviation / samples.sqrt()
            }
            _ => f32::INFINITY,
        };
        Self {
            db,
            error_db,
            has_lost_echo: CELLS_PER_LOST_ECHO * faint_cells > drops_db.len(),
        }
    }
}
