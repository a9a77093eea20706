//! Deciding which shadows are real, in one scan and in a series.
//!
//! The scores are hyeto's own. They were set so that no real sweep without an obstacle reaches them.

use hyeto_sweep::{Sweep, Volume};

use super::cells::{Cells, Layout};
use super::found::{BlockedSector, Cause};
use super::measuring::{measure, storm_before};
use super::pairing::{Shadow, find_shadows};
use super::witnesses::{Front, above_confirms, phase_confirms};
use crate::processed::Processed;

/// A shadow with this score is real.
const SURE_SCORE: f32 = 50.0;
/// A shadow with this score is real if the phase or the sweep above confirms it.
const DOUBTFUL_SCORE: f32 = 30.0;
/// In a series, a shadow needs this score, since the edge of rain may stay in one place for hours.
const LASTING_SCORE: f32 = 80.0;
/// In a series, a cell that has echo in every scan and varies by less than this is clutter.
const STEADY_DB: f32 = 6.0;
/// A storm's shadow is hidden only if it is deeper than this. Rain itself varies by as much.
const LEAST_STORM_LOSS_DB: f32 = 6.0;

/// Finds the blocked sectors that one scan shows, other than those that are `known` to be hidden.
pub(super) fn in_scan(
    sweep: &Sweep,
    processed: &Processed,
    known: &[BlockedSector],
    volume: &Volume,
) -> Vec<BlockedSector> {
    let mut cells = Cells::of(sweep, Some(processed));
    forget_hidden(&mut cells, known);
    let scans = std::slice::from_ref(&cells);
    let layout = &cells.layout;
    let mut real = Vec::new();
    let mut sectors = Vec::new();
    for shadow in find_shadows(scans) {
        if adds_nothing(&shadow, &real, layout) {
            continue;
        }
        let front = Front::of(&shadow, sweep, &cells);
        let score = shadow.score + front.map_or(0.0, |front| front.score);
        let is_confirmed = || {
            phase_confirms(&shadow, processed, layout)
                || above_confirms(&shadow, &cells, sweep, volume)
        };
        if score >= SURE_SCORE || (score >= DOUBTFUL_SCORE && is_confirmed()) {
            let storm_bin = storm_before(&shadow, &cells, processed.findings.band);
            let beyond_km = match (front, storm_bin) {
                (Some(front), _) => sweep.header.range_km(front.gate) - sweep.header.gate_km / 2.0,
                (None, Some(bin)) if bin < shadow.likely_bin => {
                    layout.start_km(bin + 1).max(shadow.nearest_km(layout))
                }
                (None, _) => shadow.nearest_km(layout),
            };
            let cause = storm_bin.map_or(Cause::Obstacle, |_| Cause::Storm);
            let sector = measure(&shadow, beyond_km, scans, cause);
            let is_deep = sector.loss_db > LEAST_STORM_LOSS_DB || sector.has_lost_echo;
            if cause == Cause::Obstacle || is_deep {
                sectors.push(sector);
            }
            real.push(shadow);
        }
    }
    sectors
}

/// Forgets the cells of the sectors that are hidden.
fn forget_hidden(cells: &mut Cells, sectors: &[BlockedSector]) {
    for sector in sectors.iter().filter(|sector| sector.is_hidden()) {
        let bins = cells.layout.bins;
        let first_bin = (0..bins).find(|&bin| cells.layout.start_km(bin) >= sector.beyond_km);
        for column in 0..cells.layout.columns() {
            if sector.covers(cells.layout.azimuth_deg(column)) {
                cells.forget(column, first_bin.unwrap_or(bins)..bins);
            }
        }
    }
}

/// Finds the sectors that are blocked throughout a series of sweeps at one elevation.
pub(super) fn in_series(sweeps: &[&Sweep]) -> Vec<BlockedSector> {
    let mut scans: Vec<Cells> = Vec::new();
    for sweep in sweeps {
        let own = Cells::of(sweep, None);
        let layout = &scans.first().unwrap_or(&own).layout;
        scans.push(own.laid_out_as(layout));
    }
    let Some(layout) = scans.first().map(|cells| cells.layout.clone()) else {
        return Vec::new();
    };
    forget_clutter(&mut scans, &layout);
    for (cells, sweep) in scans.iter_mut().zip(sweeps) {
        for column in 0..layout.columns() {
            if let Some(core) = cells.first_core(column, sweep.header.band) {
                cells.forget(column, core..layout.bins);
            }
        }
    }
    let mut real = Vec::new();
    for shadow in find_shadows(&scans) {
        if shadow.score >= LASTING_SCORE && !adds_nothing(&shadow, &real, &layout) {
            real.push(shadow);
        }
    }
    let sector_of =
        |shadow: &Shadow| measure(shadow, shadow.nearest_km(&layout), &scans, Cause::Obstacle);
    real.iter().map(sector_of).collect()
}

/// Tells whether a shadow overlaps a better one, and has no edge of its own that is sure.
fn adds_nothing(shadow: &Shadow, better: &[Shadow], layout: &Layout) -> bool {
    let known_edges = || better.iter().flat_map(|other| &other.edges);
    let has_own_edge = shadow.edges.iter().any(|edge| {
        let lit = layout.wrap(edge.step.lit);
        edge.score >= SURE_SCORE && known_edges().all(|known| layout.wrap(known.step.lit) != lit)
    });
    !has_own_edge && better.iter().any(|other| other.overlaps(shadow, layout))
}

/// Forgets the cells whose echo is much the same in all scans.
fn forget_clutter(scans: &mut [Cells], layout: &Layout) {
    for column in 0..layout.columns() {
        for bin in 0..layout.bins {
            let cells = || scans.iter().map(|cells| cells.column(column)[bin]);
            let highest = cells().map(|cell| cell.dbz).fold(f32::NAN, f32::max);
            let lowest = cells().map(|cell| cell.dbz).fold(f32::NAN, f32::min);
            if highest - lowest < STEADY_DB && cells().all(|cell| !cell.is_faint) {
                for cells in scans.iter_mut() {
                    cells.forget(column, bin..bin + 1);
                }
            }
        }
    }
}
