//! Deciding whether a fill value of Zh means no echo or no data.
//!
//! An echo ends where it fades below what the radar can detect, so its edge is weak and ragged. A
//! block or a sector that was cut out has straight edges, with echo of any strength along them.
//! One value may serve for both, so a fill that means no echo is still no data within rain.

use std::ops::RangeInclusive;

use super::fault::FillMeaning;
use super::sample::{Sample, Stretches};
use crate::gates::{Field, NO_ECHO_CODE_DBZ};
use crate::neighbours::RayNeighbours;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// The values that formats use for no echo, being the lowest that eight bits can hold.
const USUAL_CODES_DBZ: RangeInclusive<f32> = NO_ECHO_CODE_DBZ - 1.5..=NO_ECHO_CODE_DBZ + 0.6;
/// An echo that is weaker than this gives no rain to speak of.
const FAINT_DBZ: f32 = 5.0;
/// An echo fades if its edge is this much weaker than the whole.
const LEAST_FADING_DB: f32 = 2.0;
/// An edge is abrupt where it is this much stronger than the usual edge.
const ABRUPT_DB: f32 = 10.0;
/// The Zh from which an edge counts as abrupt is kept within these values.
const ABRUPT_LIMITS_DBZ: RangeInclusive<f32> = 15.0..=25.0;
/// An abrupt edge casts doubt on the gates up to this far along the ray.
const REACH_KM: f64 = 30.0;
/// It does so up to this far in azimuth.
const REACH_DEG: f64 = 45.0;
/// A field that marks this share of its gates as no echo needs no second code for that.
const OWN_CODE_SHARE: f32 = 0.01;

/// The gates with echo that border on a fill along the rays.
struct Edge {
    /// Their Zh.
    dbz: Sample,
    /// How many of them lie at the same range as the edge in the ray before.
    straight: usize,
}

/// Decides what a fill means, and writes no echo at the gates where it means that. The gates that
/// `is_fill` marks must have been cleared to no data.
pub(super) fn settle_fill(
    sweep: &mut Sweep,
    quantity: Quantity,
    value: f32,
    is_fill: &[bool],
) -> FillMeaning {
    let zh = sweep.values(quantity);
    let order = RayNeighbours::new(&sweep.rays).in_order;
    let edge = Edge::of(zh, is_fill, &order, sweep.header.gates);
    if !means_no_echo(zh, sweep.header.gates, value, &edge) {
        return FillMeaning::NoData;
    }
    let usual_dbz = edge.dbz.quantile(0.5);
    let abrupt_dbz =
        (usual_dbz + ABRUPT_DB).clamp(*ABRUPT_LIMITS_DBZ.start(), *ABRUPT_LIMITS_DBZ.end());
    let abrupt_sides = count_abrupt_sides(sweep, zh, is_fill, &order, abrupt_dbz);
    let zh = sweep
        .field_mut(quantity)
        .map_or(&mut [][..], Field::values_mut);
    for (index, dbz) in zh.iter_mut().enumerate() {
        if is_fill[index] && abrupt_sides[index] < 2 {
            *dbz = Field::NO_ECHO;
        }
    }
    FillMeaning::NoEcho
}

/// Tells whether a fill stands where the echo has faded out.
fn means_no_echo(zh: &[f32], gates: usize, value: f32, edge: &Edge) -> bool {
    let echo = Stretches::with_values(zh, gates).sample(zh);
    let is_usual_code = USUAL_CODES_DBZ.contains(&value);
    if echo.count() == 0 && edge.dbz.count() == 0 {
        return is_usual_code;
    }
    let marked = zh.iter().filter(|&&dbz| dbz == Field::NO_ECHO).count();
    let has_own_code = marked as f32 > OWN_CODE_SHARE * zh.len() as f32;
    let is_ragged = 2 * edge.straight < edge.dbz.count();
    let edge_dbz = edge.dbz.quantile(0.5);
    let fades = edge_dbz < FAINT_DBZ || edge_dbz <= echo.quantile(0.5) - LEAST_FADING_DB;
    // The edge of clutter does not fade, but only dry weather leaves most of a sweep ragged and empty.
    let is_mostly_empty = 2 * zh.iter().filter(|dbz| dbz.is_nan()).count() > zh.len();
    is_ragged && (is_usual_code || ((fades || is_mostly_empty) && !has_own_code))
}

impl Edge {
    /// Finds the edge of a fill. `order` lists the rays clockwise.
    fn of(zh: &[f32], is_fill: &[bool], order: &[usize], gates: usize) -> Self {
        let mut dbz = Vec::new();
        let mut straight = 0;
        let ends_after = |index: usize| is_fill[index] != is_fill[index + 1];
        for (position, &ray) in order.iter().enumerate() {
            let ray_before = order[position.checked_sub(1).unwrap_or(order.len() - 1)];
            for gate in 0..gates - 1 {
                let index = ray * gates + gate;
                // Of the two gates, the one with the fill is NaN, which `max` passes over.
                let echo_dbz = zh[index].max(zh[index + 1]);
                if ends_after(index) && echo_dbz.is_finite() {
                    dbz.push(echo_dbz);
                    straight += usize::from(ends_after(ray_before * gates + gate));
                }
            }
        }
        let dbz = Sample::of(dbz.into_iter());
        Self { dbz, straight }
    }
}

/// Counts for each gate of a fill in how many of the four directions, along the ray and across it,
/// the fill ends at an echo of at least `abrupt_dbz`.
fn count_abrupt_sides(
    sweep: &Sweep,
    zh: &[f32],
    is_fill: &[bool],
    order: &[usize],
    abrupt_dbz: f32,
) -> Vec<u8> {
    let gates = sweep.header.gates;
    let mut sides = vec![0; zh.len()];
    let mut follow = |line: &mut dyn Iterator<Item = usize>, reach: usize| {
        for index in line.take(reach).take_while(|&index| is_fill[index]) {
            sides[index] += 1;
        }
    };
    let reach_gates = sweep.header.gates_in(REACH_KM);
    for (position, &ray) in order.iter().enumerate() {
        let clockwise = order.iter().cycle().skip(position + 1);
        let anticlockwise = order.iter().rev().cycle().skip(order.len() - position);
        let is_near = |other: &&usize| {
            let turn_deg =
                (sweep.rays[**other].azimuth_deg - sweep.rays[ray].azimuth_deg).rem_euclid(360.0);
            turn_deg.min(360.0 - turn_deg) <= REACH_DEG
        };
        let after: Vec<&usize> = clockwise.take(order.len()).take_while(is_near).collect();
        let before: Vec<&usize> = anticlockwise
            .take(order.len())
            .take_while(is_near)
            .collect();
        let first = ray * gates;
        for gate in (0..gates).filter(|gate| zh[first + gate] >= abrupt_dbz) {
            follow(&mut (first + gate + 1..first + gates), reach_gates);
            follow(&mut (first..first + gate).rev(), reach_gates);
            for beside in [&after, &before] {
                follow(
                    &mut beside.iter().map(|&other| other * gates + gate),
                    beside.len(),
                );
            }
        }
    }
    sides
}
