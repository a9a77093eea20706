//! The loss along each ray of a sweep, from all the obstacles that are known.
//!
//! The terrain and the echo may show the same obstacle. So a gate's loss is the greatest of those
//! that are known there, and never their sum.

use hyeto_sweep::{Quantity, Sweep, usual_spacing_deg};
use rayon::prelude::*;

use super::found::{BlockedSector, Cause};
use super::terrain::{Obstruction, Terrain};
use crate::echo::Echo;
use crate::processed::Processed;

/// A loss that the echo shows is explained if it is at most this much over one that is known.
const EXPLAINED_DB: f32 = 2.0;
/// The terrain's blocked rays are told of as one sector if they are within this angle of each other.
const SAME_SECTOR_DEG: f64 = 5.0;
/// Rain of this Zh is kept in the shadow of a storm. It may be heavier than it reads, but a flood
/// model is served worse by a gap in place of a core.
const KEPT_CORE_DBZ: f32 = 40.0;

/// What is known to block the rays of one sweep.
pub(super) struct Losses<'a> {
    /// The sweep.
    sweep: &'a Sweep,
    /// The obstructions of each ray, in any order.
    rays: Vec<Vec<Obstruction>>,
    /// The sectors to tell the user of.
    sectors: Vec<BlockedSector>,
}

impl<'a> Losses<'a> {
    /// Begins with the losses behind the terrain, if that is known.
    pub fn behind(terrain: Option<&Terrain>, sweep: &'a Sweep) -> Self {
        let indices = (0..sweep.rays.len()).into_par_iter();
        let obstructions =
            |ray| terrain.map_or(Vec::new(), |ground| ground.obstructions(sweep, ray));
        let mut losses = Self {
            sweep,
            rays: indices.map(obstructions).collect(),
            sectors: Vec::new(),
        };
        if terrain.is_some() {
            losses.sectors = losses.terrain_sectors();
        }
        losses
    }

    /// Adds a sector that the echo shows, unless its loss is known already.
    pub fn add(&mut self, sector: BlockedSector) {
        let header = &self.sweep.header;
        let position = (sector.beyond_km - header.first_gate_km) / header.gate_km;
        let gate = (position.ceil() as usize).min(header.gates);
        let is_inside = |ray: &usize| sector.covers(self.sweep.rays[*ray].azimuth_deg);
        let inside: Vec<usize> = (0..self.rays.len()).filter(is_inside).collect();
        let is_explained = |&ray: &usize| {
            let known_db = self.rays[ray]
                .iter()
                .map(|known| known.loss_db)
                .fold(0.0, f32::max);
            let correction_db = sector.correction_db(self.sweep.rays[ray].azimuth_deg);
            let greatest_db = if sector.has_lost_echo {
                f32::INFINITY
            } else {
                sector.loss_db
            };
            correction_db.min(greatest_db) <= known_db + EXPLAINED_DB
        };
        if inside.iter().all(is_explained) {
            return;
        }
        for ray in inside {
            let loss_db = sector.correction_db(self.sweep.rays[ray].azimuth_deg);
            self.rays[ray].push(Obstruction { gate, loss_db });
        }
        self.sectors.push(sector);
    }

    /// Adds the losses to Zh, hides the gates that cannot be corrected, and records the sectors.
    pub fn apply(self, processed: &mut Processed) {
        let gates = self.sweep.header.gates;
        for (ray, obstructions) in self.rays.iter().enumerate() {
            if obstructions.is_empty() {
                continue;
            }
            let echo = self.echo_behind(self.sweep.rays[ray].azimuth_deg);
            for (gate, loss_db) in losses_along(obstructions, gates).into_iter().enumerate() {
                let index = ray * gates + gate;
                if loss_db == f32::INFINITY {
                    let is_hidden =
                        matches!(processed.echoes[index], Echo::TooHigh | Echo::Blocked);
                    let is_kept =
                        echo == Echo::Extinguished && processed.zh()[index] >= KEPT_CORE_DBZ;
                    if !is_hidden && !is_kept {
                        processed.hide(index, echo);
                    }
                } else if loss_db > 0.0 {
                    processed
                        .added_db
                        .blockage
                        .resize(self.rays.len() * gates, 0.0);
                    processed.added_db.blockage[index] = loss_db;
                    processed.values_mut(Quantity::Zh)[index] += loss_db;
                }
            }
        }
        processed.findings.blocked = self.sectors;
    }

    /// Gives the reason for which gates are hidden at an azimuth.
    fn echo_behind(&self, azimuth_deg: f64) -> Echo {
        let covering = || {
            self.sectors
                .iter()
                .filter(|sector| sector.covers(azimuth_deg))
        };
        let is_storm = |sector: &BlockedSector| sector.cause == Cause::Storm;
        let is_harmless = |sector: &BlockedSector| !sector.is_hidden();
        if covering().any(is_storm) && covering().all(|one| is_storm(one) || is_harmless(one)) {
            Echo::Extinguished
        } else {
            Echo::Blocked
        }
    }

    /// Joins the rays that the terrain blocks into sectors: some hidden, and some corrected.
    fn terrain_sectors(&self) -> Vec<BlockedSector> {
        let spacing_deg = f64::from(usual_spacing_deg(&self.sweep.rays));
        let mut hidden = Vec::new();
        let mut corrected = Vec::new();
        for (ray, obstructions) in self.sweep.rays.iter().zip(&self.rays) {
            let mut in_reach = obstructions
                .iter()
                .filter(|one| one.gate < self.sweep.header.gates);
            let Some(worst) = in_reach.next_back() else {
                continue;
            };
            let is_hidden = worst.loss_db.is_infinite();
            let first = if is_hidden { worst } else { &obstructions[0] };
            let sector = BlockedSector {
                cause: Cause::Terrain,
                from_deg: (ray.azimuth_deg - spacing_deg / 2.0).rem_euclid(360.0),
                width_deg: spacing_deg,
                beyond_km: self.sweep.header.range_km(first.gate),
                loss_db: worst.loss_db,
                has_lost_echo: false,
                corrections_db: if is_hidden {
                    Vec::new()
                } else {
                    vec![worst.loss_db]
                },
            };
            if is_hidden {
                &mut hidden
            } else {
                &mut corrected
            }
            .push(sector);
        }
        let mut sectors = joined(hidden);
        let is_apart = |one: &BlockedSector| !sectors.iter().any(|other| other.overlaps(one));
        corrected.retain(is_apart);
        sectors.extend(joined(corrected));
        sectors
    }
}

/// Gives the loss at each gate of a ray: the greatest of the obstructions up to there.
fn losses_along(obstructions: &[Obstruction], gates: usize) -> Vec<f32> {
    let mut losses_db = vec![0.0_f32; gates];
    for obstruction in obstructions {
        if let Some(loss_db) = losses_db.get_mut(obstruction.gate) {
            *loss_db = loss_db.max(obstruction.loss_db);
        }
    }
    for gate in 1..gates {
        losses_db[gate] = losses_db[gate].max(losses_db[gate - 1]);
    }
    losses_db
}

/// Joins sectors that lie close together, across north too.
fn joined(mut sectors: Vec<BlockedSector>) -> Vec<BlockedSector> {
    sectors.sort_by(|a, b| a.from_deg.total_cmp(&b.from_deg));
    let mut wide: Vec<BlockedSector> = Vec::new();
    for sector in sectors {
        if !wide.last_mut().is_some_and(|last| absorb(last, &sector)) {
            wide.push(sector);
        }
    }
    if let [first, .., last] = wide.as_mut_slice()
        && absorb(last, first)
    {
        wide.remove(0);
    }
    wide
}

/// Widens a sector over the next one clockwise, if that is close. Tells whether it did.
fn absorb(sector: &mut BlockedSector, next: &BlockedSector) -> bool {
    let ahead_deg = (next.from_deg - sector.from_deg).rem_euclid(360.0);
    if ahead_deg > sector.width_deg + SAME_SECTOR_DEG {
        return false;
    }
    sector.width_deg = (ahead_deg + next.width_deg).min(360.0);
    sector.beyond_km = sector.beyond_km.min(next.beyond_km);
    sector.loss_db = sector.loss_db.max(next.loss_db);
    sector.corrections_db.extend(&next.corrections_db);
    true
}
