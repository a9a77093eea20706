//! Deciding whether rays without any echo are dry or were not measured.
//!
//! The question arises where a file has one code for both no echo and no data. A gap is a group of
//! such rays side by side. It is dry if the echo dwindles towards it, and not measured if the echo
//! breaks off at it. Values of another moment in a ray show that it was scanned, but even then a
//! gap that cuts through rain is not dry.

use super::fault::MomentFault;
use super::inspection::Inspection;
use crate::gates::Field;
use crate::neighbours::RayNeighbours;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// An echo of this strength is rain that would not vanish from one ray to the next.
const RAIN_DBZ: f32 = 20.0;
/// An echo breaks off only if the last ray before the gap has this length of it.
const LONG_ECHO_KM: f64 = 10.0;
/// It must also have this share of what the ray a little farther from the gap has.
const UNDIMINISHED_SHARE: f64 = 0.7;
/// That ray is this many rays farther from the gap.
const RAYS_INWARD: usize = 3;
/// A gap cuts through rain if both its sides have rain at the same ranges over this length.
const SHARED_RAIN_KM: f64 = 2.0;
/// Across a gap of more than this angle, the rain on its two sides is not the same rain.
const WIDEST_CUT_DEG: f64 = 10.0;
/// A correlation from here up shows rain.
const RAIN_CORRELATION: f32 = 0.97;

/// Marks as no data the empty rays of a sweep with one code that were not measured. The checks do
/// this too, so it is only for a sweep that is handed on without its mark of one code.
pub fn with_empty_rays_settled(mut sweep: Sweep) -> Sweep {
    if sweep.has_one_code {
        let unmeasured = unmeasured_rays(&sweep, &find_empty(&sweep));
        sweep.clear_rays(Quantity::Zh, &unmeasured);
    }
    sweep
}

/// Marks as no data the empty rays that were not measured, and counts those and the dry ones.
pub(super) fn check(inspection: &mut Inspection<'_>) {
    let is_empty = find_empty(inspection.sweep());
    let unmeasured = unmeasured_rays(inspection.sweep(), &is_empty);
    let count = is_empty.iter().filter(|&&is_empty| is_empty).count() - unmeasured.len();
    if count > 0 {
        inspection.faults.push(MomentFault::DryRays { count });
    }
    if !unmeasured.is_empty() {
        inspection.sweep_mut().clear_rays(Quantity::Zh, &unmeasured);
        let count = unmeasured.len();
        inspection
            .faults
            .push(MomentFault::UnmeasuredRays { count });
    }
}

/// Gives the values of a quantity along a ray. There are none if the sweep lacks it.
fn ray_of(sweep: &Sweep, quantity: Quantity, ray: usize) -> &[f32] {
    let gates = sweep.header.gates;
    let field = sweep.field(quantity);
    field.map_or(&[], |field| &field.values()[ray * gates..][..gates])
}

/// Tells for each ray whether its Zh has no measurement, but some gates that were read as no echo.
fn find_empty(sweep: &Sweep) -> Vec<bool> {
    let is_empty = |ray| {
        let zh = ray_of(sweep, Quantity::Zh, ray);
        !zh.iter().any(|dbz| dbz.is_finite()) && zh.contains(&Field::NO_ECHO)
    };
    (0..sweep.rays.len()).map(is_empty).collect()
}

/// Lists the empty rays that were not measured.
fn unmeasured_rays(sweep: &Sweep, is_empty: &[bool]) -> Vec<usize> {
    if !is_empty.contains(&true) {
        return Vec::new();
    }
    let mut order = RayNeighbours::new(&sweep.rays).in_order;
    let Some(first_with_echo) = order.iter().position(|&ray| !is_empty[ray]) else {
        return if is_dry_scan(sweep) {
            Vec::new()
        } else {
            order
        };
    };
    // Beginning at a ray with echo keeps a gap across north in one piece.
    order.rotate_left(first_with_echo);
    let mut unmeasured = Vec::new();
    let mut start = 0;
    for group in order.chunk_by(|&a, &b| is_empty[a] == is_empty[b]) {
        if is_empty[group[0]] {
            let gap = Gap::new(sweep, &order, start, group.len());
            let cuts_rain = gap.cuts_rain();
            let breaks_echo = gap.breaks_echo(f32::MIN);
            for &ray in group {
                let is_in_doubt = breaks_echo || !sweep.rays[ray].seconds.is_finite();
                if cuts_rain || (is_in_doubt && !has_other_values(sweep, ray)) {
                    unmeasured.push(ray);
                }
            }
        }
        start += group.len();
    }
    unmeasured
}

/// Tells whether another quantity than Zh has a measurement in a ray.
fn has_other_values(sweep: &Sweep, ray: usize) -> bool {
    let has_values = |quantity| {
        let mut measured = ray_of(sweep, quantity, ray)
            .iter()
            .filter(|value| value.is_finite());
        measured
            .next()
            .is_some_and(|first| measured.any(|other| other != first))
    };
    Quantity::ALL.into_iter().any(has_values)
}

/// Tells whether a sweep without any Zh was scanned and is dry: its rays have times of their own or
/// other moments have values, and the correlation shows no rain.
fn is_dry_scan(sweep: &Sweep) -> bool {
    let mut rays = 0..sweep.rays.len();
    let has_rain = |ray| {
        let runs = ray_of(sweep, Quantity::RhoHv, ray)
            .split(|&rhohv| rhohv < RAIN_CORRELATION || rhohv.is_nan());
        runs.map(<[f32]>::len)
            .any(|gates| gates as f64 * sweep.header.gate_km >= LONG_ECHO_KM)
    };
    let time_passes = sweep
        .rays
        .windows(2)
        .any(|pair| pair[1].seconds > pair[0].seconds);
    !rays.clone().any(has_rain) && (time_passes || rays.any(|ray| has_other_values(sweep, ray)))
}

/// A group of empty rays side by side.
struct Gap<'a> {
    /// The sweep.
    sweep: &'a Sweep,
    /// What lies anticlockwise and clockwise of the gap.
    sides: [Side<'a>; 2],
    /// The angle from one side to the other.
    width_deg: f64,
}

/// The Zh on one side of a gap.
struct Side<'a> {
    /// Along the ray beside the gap.
    beside: &'a [f32],
    /// Along a ray a little farther from it.
    inward: &'a [f32],
}

impl<'a> Gap<'a> {
    /// Describes the gap of `count` rays that begins at the position `start`, above 0, of `order`.
    fn new(sweep: &'a Sweep, order: &[usize], start: usize, count: usize) -> Self {
        let ray_at = |position: usize| order[position % order.len()];
        let zh_at = |position| ray_of(sweep, Quantity::Zh, ray_at(position));
        let before = start - 1;
        let after = start + count;
        let turn_deg =
            sweep.rays[ray_at(after)].azimuth_deg - sweep.rays[ray_at(before)].azimuth_deg;
        let side_before = Side {
            beside: zh_at(before),
            inward: zh_at(before + RAYS_INWARD * (order.len() - 1)),
        };
        let side_after = Side {
            beside: zh_at(after),
            inward: zh_at(after + RAYS_INWARD),
        };
        let is_all_round = count + 1 == order.len();
        Self {
            sweep,
            sides: [side_before, side_after],
            width_deg: if is_all_round {
                360.0
            } else {
                turn_deg.rem_euclid(360.0)
            },
        }
    }

    /// Tells whether echo of at least this strength breaks off at either side.
    fn breaks_echo(&self, least_dbz: f32) -> bool {
        let length_km = |zh: &[f32]| {
            zh.iter().filter(|&&dbz| dbz >= least_dbz).count() as f64 * self.sweep.header.gate_km
        };
        self.sides.iter().any(|side| {
            length_km(side.beside) >= LONG_ECHO_KM.max(UNDIMINISHED_SHARE * length_km(side.inward))
        })
    }

    /// Tells whether rain breaks off at the gap, or goes on beyond it.
    fn cuts_rain(&self) -> bool {
        let [before, after] = &self.sides;
        let pairs = before.beside.iter().zip(after.beside);
        let shared = pairs
            .filter(|&(&a, &b)| a >= RAIN_DBZ && b >= RAIN_DBZ)
            .count();
        let goes_on = shared as f64 * self.sweep.header.gate_km >= SHARED_RAIN_KM;
        (goes_on && self.width_deg <= WIDEST_CUT_DEG) || self.breaks_echo(RAIN_DBZ)
    }
}
