//! How often each depth occurs in a series, and how often chance would give it.
//!
//! The limits are hyeto's own choices.

use std::cmp::Reverse;
use std::ops::Range;

use crate::reading::units_to_mm;

/// Two depths are near if the larger is less than this many times the smaller.
pub(super) const NEAR_RATIO: f64 = 1.5;
/// The resolution is the least gap between this many of the commonest depths.
const COMMON_DEPTHS: usize = 20;
/// Observers round to multiples of these millimetres and parts of an inch. The coarsest is first.
const ROUND_MM: [f64; 9] = [50.0, 25.4, 25.0, 12.7, 10.0, 5.0, 2.54, 1.0, 0.5];
/// A depth that was converted from inches may lie this far from the exact multiple.
const CONVERSION_ERROR_MM: f64 = 0.051;

/// A depth, and how often it occurs.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    /// The depth, in millionths of a millimetre.
    pub units: u64,
    /// How often it occurs.
    pub count: usize,
}

impl Counted {
    /// Gives the depth in millimetres.
    pub fn depth_mm(self) -> f64 {
        units_to_mm(self.units)
    }
}

/// The different depths of a series, in rising order.
pub(super) struct Tally {
    /// Each depth with its count.
    pub depths: Vec<Counted>,
    /// The least difference that the series commonly shows.
    pub resolution_mm: f64,
}

impl Tally {
    /// Counts depths that are given in millionths of a millimetre.
    pub fn new(mut all: Vec<u64>) -> Self {
        all.sort_unstable();
        let counted = |equal: &[u64]| Counted {
            units: equal[0],
            count: equal.len(),
        };
        let depths: Vec<Counted> = all.chunk_by(u64::eq).map(counted).collect();
        let mut common = depths.clone();
        if common.len() > COMMON_DEPTHS {
            common.select_nth_unstable_by_key(COMMON_DEPTHS, |one| (Reverse(one.count), one.units));
            common.truncate(COMMON_DEPTHS);
        }
        common.sort_unstable_by_key(|one| one.units);
        let gaps = common.windows(2).map(|pair| pair[1].units - pair[0].units);
        Self {
            depths,
            resolution_mm: units_to_mm(gaps.min().unwrap_or(0)),
        }
    }

    /// Gives the depths that lie in a range of millimetres.
    pub fn within(&self, range_mm: Range<f64>) -> &[Counted] {
        let index_of = |mm: f64| self.depths.partition_point(|one| one.depth_mm() < mm);
        &self.depths[index_of(range_mm.start)..index_of(range_mm.end)]
    }

    /// Lists the other depths that are near one.
    pub fn near(&self, own: Counted) -> impl Iterator<Item = Counted> {
        let near = self.within(own.depth_mm() / NEAR_RATIO..own.depth_mm() * NEAR_RATIO);
        let others = near.iter().filter(move |other| other.units != own.units);
        others.copied()
    }

    /// Estimates how often a depth would occur if all near depths were rounded to `grain_mm`.
    pub fn expected_count(&self, own: Counted, grain_mm: f64) -> f64 {
        let near = 1 + self.near(own).map(|other| other.count).sum::<usize>();
        let width_mm = own.depth_mm() * (NEAR_RATIO - 1.0 / NEAR_RATIO);
        near as f64 * grain_mm.max(self.resolution_mm) / width_mm
    }
}

/// Adds up the counts of some depths.
pub(super) fn total(depths: &[Counted]) -> usize {
    depths.iter().map(|one| one.count).sum()
}

/// Gives the coarsest round depth of which this one is a multiple, or 0 if there is none.
pub(super) fn roundness_mm(depth_mm: f64) -> f64 {
    let mut round = ROUND_MM.into_iter();
    let found = round.find(|&grain_mm| is_multiple(depth_mm, grain_mm));
    found.unwrap_or(0.0)
}

/// Tells whether a depth is a whole multiple of another, allowing for a conversion from inches.
pub(super) fn is_multiple(depth_mm: f64, grain_mm: f64) -> bool {
    (depth_mm - grain_mm * (depth_mm / grain_mm).round()).abs() < CONVERSION_ERROR_MM
}

/// Gives an upper limit of the chance that something happens `count` times or more, if it is
/// expected so many times. It is Chernoff's bound for the Poisson distribution.
pub(super) fn chance_of(count: usize, expected: f64) -> f64 {
    let count = count as f64;
    if count <= expected {
        return 1.0;
    }
    (count - expected - count * (count / expected).ln()).exp()
}
