//! Joining edges into shadows. A shadow is a run of columns that are dark from some bin on.
//!
//! The limits are hyeto's own. The scores were set so that no real sweep without an obstacle
//! reaches them.

use std::ops::RangeInclusive;

use super::cells::{Cells, Layout};
use super::edges::{Edge, Step, find_edges};

/// The search begins from edges with at least this score.
const LEADING_SCORE: f32 = 10.0;
/// An edge that is looked for opposite a leading one must have at least this score.
const FOLLOWING_SCORE: f32 = 3.0;
/// An edge with no other opposite it must have this score.
const LONE_SCORE: f32 = 45.0;
/// Two leading edges may be this far apart, if their mean score is at least the next.
const WIDEST_DEG: f64 = 120.0;
/// The mean score of two edges that may be farther apart than is usual.
const WIDE_SCORE: f32 = 35.0;
/// A weaker edge is looked for within this angle, and a lone edge's shadow is taken to end there.
const USUAL_WIDTH_DEG: f64 = 35.0;
/// A bright strip of at most this width is interference or the sun, unless it parts two shadows.
const SPOKE_DEG: f64 = 6.0;
/// A soft edge goes on outwards while each ray is this much weaker than the one beyond it.
const SLOPE_DB_PER_DEG: f32 = 1.5;
/// It goes on for no more than this.
const LONGEST_SLOPE_DEG: f64 = 3.0;
/// The shadow of a lone edge ends at a ray that is less than this under the lit side.
const RECOVERED_DB: f32 = 2.0;
/// A shadow may begin at any bin whose score is within this of the best.
const START_MARGIN: f32 = 5.0;

/// Columns that may lie behind an obstacle.
#[derive(Debug, Clone)]
pub(super) struct Shadow {
    /// The dark columns, clockwise.
    pub columns: RangeInclusive<isize>,
    /// The nearest bin at which it may begin.
    pub earliest_bin: usize,
    /// The bin at which it most likely begins.
    pub likely_bin: usize,
    /// The sum of its edges' votes.
    pub score: f32,
    /// Its two edges, or the only one that is seen.
    pub edges: Vec<Edge>,
}

impl Shadow {
    /// Gives the greater of the steps at its edges.
    pub fn step_db(&self, scans: &[Cells]) -> f32 {
        let step_db = |edge: &Edge| edge.step.median_db(scans, self.likely_bin);
        self.edges.iter().filter_map(step_db).fold(0.0, f32::max)
    }

    /// Gives the nearest range at which it may begin. The bin before its first may be partly in it.
    pub fn nearest_km(&self, layout: &Layout) -> f64 {
        layout.start_km(self.earliest_bin.saturating_sub(1))
    }

    /// Tells whether each of its two sides would have been found without the other.
    pub fn has_two_clear_edges(&self) -> bool {
        self.edges
            .iter()
            .filter(|edge| edge.score >= LEADING_SCORE)
            .count()
            == 2
    }

    /// Tells whether it shares a column with another shadow.
    pub fn overlaps(&self, other: &Self, layout: &Layout) -> bool {
        let holds_start_of = |one: &Self, other: &Self| {
            let ahead = layout.wrap(other.columns.start() - one.columns.start());
            ahead as isize <= one.columns.end() - one.columns.start()
        };
        holds_start_of(self, other) || holds_start_of(other, self)
    }
}

/// Finds the shadows in scans that share one layout, the best first. They may overlap.
pub(super) fn find_shadows(scans: &[Cells]) -> Vec<Shadow> {
    let layout = &scans[0].layout;
    let edges = without_spokes(find_edges(scans, LEADING_SCORE), layout);
    let mut shadows: Vec<Shadow> = Vec::new();
    for edge in &edges {
        let opposite = leading_opposite(edge, &edges, layout);
        let shadow = match opposite.or_else(|| following_opposite(edge, scans)) {
            Some(opposite) => between(edge.clone(), opposite, scans),
            None if edge.score >= LONE_SCORE => beside(edge.clone(), scans),
            None => continue,
        };
        shadows.push(shadow);
    }
    shadows.sort_by(|a, b| b.score.total_cmp(&a.score));
    shadows
}

/// Gives another edge's step, with its columns counted on from this edge in one direction. None
/// unless it goes the other way, and has its lit side within an angle of this edge's.
fn facing(edge: &Edge, other: &Edge, way: isize, most_deg: f64, layout: &Layout) -> Option<Step> {
    let ahead = layout.wrap((other.step.lit - edge.step.lit) * way) as isize;
    let lit = edge.step.lit + ahead * way;
    let is_near = layout.angle_deg(edge.step.lit, lit) <= most_deg;
    let is_opposite = other.step.inwards() != edge.step.inwards();
    (is_near && is_opposite).then_some(Step { lit, ..other.step })
}

/// Drops both edges of each narrow bright strip that has no shadow on one of its sides.
fn without_spokes(mut edges: Vec<Edge>, layout: &Layout) -> Vec<Edge> {
    loop {
        let is_spoke = |edge: &Edge, other: &Edge| {
            let outwards = -edge.step.inwards();
            let is_alike = edge.score < 3.0 * other.score && other.score < 3.0 * edge.score;
            let is_lone = |edge| leading_opposite(edge, &edges, layout).is_none();
            facing(edge, other, outwards, SPOKE_DEG, layout).is_some()
                && is_alike
                && (is_lone(edge) || is_lone(other))
        };
        let is_kept = |edge: &&Edge| !edges.iter().any(|other| is_spoke(edge, other));
        let kept: Vec<Edge> = edges.iter().filter(is_kept).cloned().collect();
        if kept.len() == edges.len() {
            return kept;
        }
        edges = kept;
    }
}

/// Finds the nearest leading edge across the dark side of an edge. It passes over those that are
/// far weaker than both this edge and the best one opposite, since they are the rain's own.
fn leading_opposite(edge: &Edge, edges: &[Edge], layout: &Layout) -> Option<Edge> {
    let mut opposites = Vec::new();
    for other in edges {
        if let Some(step) = facing(edge, other, edge.step.inwards(), WIDEST_DEG, layout)
            && (step.lit - edge.step.lit).abs() > 1
        {
            opposites.push(Edge {
                step,
                ..other.clone()
            });
        }
    }
    let best = opposites
        .iter()
        .map(|other| other.score)
        .fold(0.0, f32::max);
    let is_within_usual_width =
        |other: &Edge| layout.angle_deg(edge.step.lit, other.step.lit) <= USUAL_WIDTH_DEG;
    opposites.retain(|other| {
        let is_sure = edge.score.midpoint(other.score) >= WIDE_SCORE;
        other.score >= best.min(edge.score) / 3.0 && (is_sure || is_within_usual_width(other))
    });
    let width = |other: &Edge| (other.step.lit - edge.step.lit).abs();
    opposites.into_iter().min_by_key(width)
}

/// Finds the step across the dark side of an edge that best shows the same loss from the same bin.
fn following_opposite(edge: &Edge, scans: &[Cells]) -> Option<Edge> {
    let layout = &scans[0].layout;
    let first_bin = likely_start(&edge.scores);
    let mut best = None;
    let mut best_score = FOLLOWING_SCORE;
    for width in edge.step.span.abs() + 1..=layout.columns_in(USUAL_WIDTH_DEG) {
        let step = Step {
            lit: edge.step.lit + width * edge.step.inwards(),
            span: -edge.step.span,
        };
        if let Some(other) = Edge::at(step, scans, &[edge.loss_db])
            && other.scores[first_bin] > best_score
        {
            best_score = other.scores[first_bin];
            best = Some(other);
        }
    }
    best
}

/// Makes the shadow between two edges.
fn between(one: Edge, other: Edge, scans: &[Cells]) -> Shadow {
    let both = one.scores.iter().zip(&other.scores);
    let scores: Vec<f32> = both.map(|(a, b)| a + b).collect();
    let likely_bin = likely_start(&scores);
    let ends = [&one, &other].map(|edge| outermost_dark(edge.step, scans, likely_bin));
    Shadow {
        columns: ends[0].min(ends[1])..=ends[0].max(ends[1]),
        earliest_bin: earliest_start(&scores),
        likely_bin,
        score: scores[likely_bin],
        edges: vec![one, other],
    }
}

/// Makes the shadow of an edge whose opposite is not seen, since it is very soft or has no rain.
fn beside(edge: Edge, scans: &[Cells]) -> Shadow {
    let layout = &scans[0].layout;
    let likely_bin = likely_start(&edge.scores);
    let mut across = edge.step;
    while layout.angle_deg(across.lit, across.dark() + across.inwards()) <= USUAL_WIDTH_DEG {
        let wider = Step {
            span: across.span + across.inwards(),
            ..across
        };
        if wider
            .median_db(scans, likely_bin)
            .is_some_and(|db| db < RECOVERED_DB)
        {
            break;
        }
        across = wider;
    }
    let outermost = outermost_dark(edge.step, scans, likely_bin);
    Shadow {
        columns: outermost.min(across.dark())..=outermost.max(across.dark()),
        earliest_bin: earliest_start(&edge.scores),
        likely_bin,
        score: edge.score,
        edges: vec![edge],
    }
}

/// Follows the slope of an edge outwards, and gives the last column that is still on it.
fn outermost_dark(step: Step, scans: &[Cells], first_bin: usize) -> isize {
    let layout = &scans[0].layout;
    let span = layout.columns_in(1.0) * step.inwards();
    let mut lit = step.lit;
    for _ in 0..layout.columns_in(LONGEST_SLOPE_DEG) {
        let beyond = Step {
            lit: lit - span,
            span,
        };
        let slope_db = beyond.median_db(scans, first_bin).unwrap_or(0.0);
        if slope_db < SLOPE_DB_PER_DEG {
            break;
        }
        lit -= step.inwards();
    }
    lit + step.inwards()
}

/// Finds the last of the bins that have the best score.
fn likely_start(scores: &[f32]) -> usize {
    let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    best.unwrap_or(0)
}

/// Finds the first bin whose score is nearly the best. Where there is no echo before a shadow, that
/// is at the radar, since nothing shows the beam to be clear.
fn earliest_start(scores: &[f32]) -> usize {
    let least = scores[likely_start(scores)] - START_MARGIN;
    scores.iter().position(|&score| score >= least).unwrap_or(0)
}
