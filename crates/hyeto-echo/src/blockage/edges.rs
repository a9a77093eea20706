//! Finding the edges of shadows: steps of Zh from ray to ray that persist all the way out.
//!
//! Rain has edges too, but they are blurred, and they do not point at the radar for long. So each
//! bin votes on whether its step d, in dB, is better explained by a loss L than by none:
//!
//! ```text
//! vote = w (|d| - |d - L|) / s
//! ```
//!
//! This is the logarithm of a ratio of likelihoods, if the rain's own steps follow a Laplace
//! distribution of scale s. That scale grows with the distance across the step, and with the steps
//! to either side. The weight w is under 1 where a bin is shorter than the step is wide, since such
//! bins repeat each other. An edge's score is the greatest sum of the votes from some bin to the end
//! of the ray. The method and its constants are hyeto's own, and were set on real sweeps.
//!
//! The lit side of an edge is the one with the higher Zh, and the dark side is the other.

use hyeto_sweep::median;
use rayon::prelude::*;

use super::cells::{Cells, Layout};

/// The losses L that are tried.
const LOSSES_DB: [f32; 4] = [3.0, 6.0, 10.0, 18.0];
/// The angles across which steps are taken, besides that of one ray. A beam blurs the edge of an
/// obstacle, and a hill has sloping sides.
const SOFT_SPANS_DEG: [f64; 2] = [2.0, 4.0];
/// A loss is tried only if it is this many times the sweep's usual step from ray to ray.
const LOSS_PER_USUAL_STEP: f32 = 3.0;
/// A loss of this size is tried however rough the sweep is.
pub(super) const LARGE_LOSS_DB: f32 = 10.0;
/// The weight of a soft step down to no echo, which is just how the edge of rain looks.
const FADING_WEIGHT: f32 = 0.5;
/// The scale s in the smoothest rain.
const LEAST_SCALE_DB: f32 = 1.5;
/// What each kilometre across the step adds to the scale.
const SCALE_DB_PER_KM: f32 = 0.5;
/// The share of each neighbouring step that is added to the scale.
const SCALE_PER_STEP: f32 = 0.5;
/// No bin's vote counts for more than this, for or against.
const LARGEST_VOTE: f32 = 3.0;
/// An edge is no shadow's if the votes from some bin to the end add up to less than this. Rain
/// comes back behind a gap in the rain, but not behind an obstacle.
const REFUTING_SCORE: f32 = -6.0;

/// Where a step is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    /// The column on the lit side.
    pub lit: isize,
    /// The number of columns from there to the dark side. It is negative anticlockwise.
    pub span: isize,
}

impl Step {
    /// Gives the column on the dark side.
    pub fn dark(self) -> isize {
        self.lit + self.span
    }

    /// Gives 1 if the dark side lies clockwise, and otherwise -1.
    pub fn inwards(self) -> isize {
        self.span.signum()
    }

    /// Tells whether two steps go the same way across some of the same rays.
    fn overlaps(self, other: Self, layout: &Layout) -> bool {
        let ahead = layout.wrap((other.lit - self.lit) * self.inwards()) as isize;
        let behind = layout.wrap((self.lit - other.lit) * self.inwards()) as isize;
        self.inwards() == other.inwards() && (ahead < self.span.abs() || behind < other.span.abs())
    }

    /// Gives the median of the step in dB, from a bin outwards, where the lit side has echo.
    pub fn median_db(self, scans: &[Cells], first_bin: usize) -> Option<f32> {
        let mut drops_db = Vec::new();
        for cells in scans {
            let pairs = cells.column(self.lit).iter().zip(cells.column(self.dark()));
            for (lit, &dark) in pairs.skip(first_bin) {
                if lit.has_echo() && !dark.dbz.is_nan() {
                    drops_db.push(lit.drop_to(dark));
                }
            }
        }
        median(&mut drops_db)
    }
}

/// A step, and the evidence that an obstacle made it.
#[derive(Debug, Clone)]
pub(super) struct Edge {
    /// Where it is.
    pub step: Step,
    /// The loss L that fits it best.
    pub loss_db: f32,
    /// For each bin, the sum of the votes from there to the end of the ray.
    pub scores: Vec<f32>,
    /// The greatest of those sums.
    pub score: f32,
}

impl Edge {
    /// Weighs the evidence for each of some losses at a step, and takes the best. None if no loss
    /// has any evidence. The scans must share one layout.
    pub fn at(step: Step, scans: &[Cells], losses_db: &[f32]) -> Option<Self> {
        let ballots = ballots(step, scans);
        let mut best_loss_db = None;
        let mut best_score = 0.0;
        for &loss_db in losses_db {
            let score = score_of(&ballots, loss_db);
            if score > best_score {
                best_score = score;
                best_loss_db = Some(loss_db);
            }
        }
        let loss_db = best_loss_db?;
        Some(Self {
            step,
            loss_db,
            scores: sums_to_the_end(&ballots, loss_db, scans[0].layout.bins),
            score: best_score,
        })
    }
}

/// Finds the edges with at least this score, the best first. Of those that overlap, it keeps one.
pub(super) fn find_edges(scans: &[Cells], least_score: f32) -> Vec<Edge> {
    let layout = &scans[0].layout;
    let mut spans = vec![1];
    spans.extend(SOFT_SPANS_DEG.map(|degrees| layout.columns_in(degrees)));
    spans.dedup();
    let least_db = (LOSS_PER_USUAL_STEP * usual_step_db(scans)).min(LARGE_LOSS_DB);
    let losses_db = &LOSSES_DB[LOSSES_DB.partition_point(|&db| db < least_db)..];
    let edges_at = |lit: isize| {
        let both_ways = spans.iter().flat_map(|&span| [span, -span]);
        let edges =
            both_ways.filter_map(move |span| Edge::at(Step { lit, span }, scans, losses_db));
        edges.filter(|edge| edge.score >= least_score)
    };
    let columns = (0..layout.columns()).into_par_iter();
    let mut found: Vec<Edge> = columns.flat_map_iter(edges_at).collect();
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Edge> = Vec::new();
    for edge in found {
        if !kept
            .iter()
            .any(|other| other.step.overlaps(edge.step, layout))
        {
            kept.push(edge);
        }
    }
    kept
}

/// Gives the median size of the steps from ray to ray within echo, from a sample of the bins. In a
/// series of n scans, chance steps matter √n times less.
fn usual_step_db(scans: &[Cells]) -> f32 {
    let mut steps_db = Vec::new();
    for cells in scans {
        for column in 0..cells.layout.columns() {
            let pairs = cells.column(column).iter().zip(cells.column(column + 1));
            for (one, next) in pairs.step_by(4) {
                if one.has_echo() && next.has_echo() {
                    steps_db.push((one.dbz - next.dbz).abs());
                }
            }
        }
    }
    median(&mut steps_db).unwrap_or(0.0) / (scans.len() as f32).sqrt()
}

/// What one bin of one scan shows of a step.
#[derive(Clone, Copy)]
pub(super) struct Ballot {
    /// The bin.
    pub bin: usize,
    /// The step d.
    pub drop_db: f32,
    /// The scale s.
    pub scale_db: f32,
    /// The weight w.
    pub weight: f32,
    /// Whether the dark side has no echo, so that the step may be larger than it looks.
    pub is_at_least: bool,
}

impl Ballot {
    /// Gives the vote for a loss.
    #[inline]
    pub fn vote(self, loss_db: f32) -> f32 {
        let gain_db = self.drop_db.abs() - (self.drop_db - loss_db).abs();
        let least = if self.is_at_least { 0.0 } else { -LARGEST_VOTE };
        self.weight * (gain_db / self.scale_db).max(least).min(LARGEST_VOTE)
    }
}

/// Lists the ballots of a step, from the radar outwards.
fn ballots(step: Step, scans: &[Cells]) -> Vec<Ballot> {
    let layout = &scans[0].layout;
    let usual_deg = step.span.abs() as f64 * layout.spacing_deg;
    let angle_deg = layout.angle_deg(step.lit, step.dark());
    let crosses_gap = angle_deg > usual_deg + 2.0 * layout.spacing_deg;
    if crosses_gap || 4 * step.span.abs() > layout.columns() {
        return Vec::new();
    }
    let radians = angle_deg.max(usual_deg).to_radians();
    let mut ballots = Vec::with_capacity(layout.bins);
    for cells in scans {
        let [outer, lit, dark, inner] =
            [-1, 0, 1, 2].map(|n| cells.column(step.lit + n * step.span));
        for bin in 0..layout.bins {
            let drop_db = lit[bin].drop_to(dark[bin]);
            if !(lit[bin].has_echo() || dark[bin].has_echo()) || drop_db.is_nan() {
                continue;
            }
            let across_km = (radians * layout.start_km(bin + 1)).abs() as f32;
            // A rise beyond the dark side may be the far edge of a narrow shadow, so it does not
            // count as roughness. `max` also turns an unknown step into 0.
            let outer_db = (outer[bin].dbz - lit[bin].dbz).abs().max(0.0);
            let inner_db = (dark[bin].dbz - inner[bin].dbz).max(0.0);
            let roughness_db = SCALE_PER_STEP * (outer_db + inner_db);
            let is_fading = dark[bin].is_faint && step.span.abs() > 1;
            let most_weight = if is_fading { FADING_WEIGHT } else { 1.0 };
            ballots.push(Ballot {
                bin,
                drop_db,
                scale_db: LEAST_SCALE_DB + SCALE_DB_PER_KM * across_km + roughness_db,
                weight: most_weight * (layout.bin_km as f32 / across_km).min(1.0),
                is_at_least: dark[bin].is_faint,
            });
        }
    }
    if scans.len() > 1 {
        share_among_scans(&mut ballots);
    }
    ballots
}

/// Sorts the ballots of a series by their bins, and lets n scans of one bin count as √n. Rain
/// changes little from one scan to the next, so their votes are not independent.
fn share_among_scans(ballots: &mut [Ballot]) {
    ballots.sort_by_key(|ballot| ballot.bin);
    for of_one_bin in ballots.chunk_by_mut(|a, b| a.bin == b.bin) {
        let share = (of_one_bin.len() as f32).sqrt().recip();
        for ballot in of_one_bin {
            ballot.weight *= share;
        }
    }
}

/// Gives the greatest sum of the votes from some bin to the end, or 0 if the far end refutes it.
fn score_of(ballots: &[Ballot], loss_db: f32) -> f32 {
    let mut sum = 0.0;
    let mut greatest = 0.0_f32;
    for ballot in ballots.iter().rev() {
        sum += ballot.vote(loss_db);
        if sum < REFUTING_SCORE {
            break;
        }
        greatest = greatest.max(sum);
    }
    greatest
}

/// Gives, for each bin, the sum of the votes from there to the end of the ray.
fn sums_to_the_end(ballots: &[Ballot], loss_db: f32, bins: usize) -> Vec<f32> {
    let mut sums = vec![0.0; bins];
    for ballot in ballots {
        sums[ballot.bin] += ballot.vote(loss_db);
    }
    for bin in (1..bins).rev() {
        sums[bin - 1] += sums[bin];
    }
    sums
}
