//! The region of a model: the combinations of Zh, Zdr and Kdp that it saw in training.
//!
//! Two values can each be common, and yet never occur together. A Kdp of 1 deg/km with a Zh of 15
//! dBZ is an example, and a network gives wild rain for it. So Zh is cut into slices of 3 dB. Each
//! slice keeps the range of Zdr, of Kdp, and of the rain's departure from a law, with R in mm/h:
//!
//! ```text
//! departure = ln((R + 0.5) / (R(Z, Zdr) + 0.5))
//! ```
//!
//! R(Z, Zdr) is the `reference` law, which is fitted to the training pairs. A pair is the moments
//! of one gate with the rain that a gauge measured below it. A slice's ranges come from its own
//! pairs and those of its two neighbours. The rule and its margins are hyeto's own.

use hyeto_sweep::{Moment, Moments, Pair};
use serde::{Deserialize, Serialize};

use crate::laws::{Form, PowerLaw, fit_to_logarithms};

/// The width of a slice of Zh.
const SLICE_DB: f64 = 3.0;
/// A range of Zdr is widened by this on both sides.
const ZDR_MARGIN_DB: f64 = 0.2;
/// A range of Kdp is widened by this on both sides.
const KDP_MARGIN_DEG_KM: f64 = 0.05;
/// A range of the departure is widened by this on both sides.
const DEPARTURE_MARGIN: f64 = 0.25;
/// This is added to both rains of a departure, so that errors in drizzle count for little.
const DRIZZLE_MM_H: f64 = 0.5;
/// For every this many rows, the highest and the lowest value are ignored, so that a few stray
/// values do not widen a range.
const ROWS_PER_STRAY: usize = 2000;

/// The ranges of Zdr, Kdp and rain that were seen with each reflectivity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Region {
    /// The R(Z, Zdr) from which departures are measured. An estimate that departs from it more than
    /// the training rain did is caused by a Kdp that does not fit the gate's Zh and Zdr.
    reference: PowerLaw,
    /// The slices near which there were pairs, by rising Zh.
    slices: Vec<Slice>,
}

impl Region {
    /// Finds the region that these pairs cover.
    pub fn of(pairs: &[Pair]) -> Self {
        let reference = fit_to_logarithms(Form::ZZdr, pairs);
        let mut rows: Vec<Row> = pairs
            .iter()
            .map(|&pair| Row {
                moments: pair.moments,
                departure: departure(reference, pair),
            })
            .collect();
        rows.sort_unstable_by(|a, b| a.moments.zh_dbz.total_cmp(&b.moments.zh_dbz));
        let possible_dbz = Moment::Zh.possible();
        let lowest = (possible_dbz.start() / SLICE_DB).floor() as i32;
        let highest = (possible_dbz.end() / SLICE_DB).floor() as i32;
        let slices = (lowest..=highest)
            .filter_map(|number| Slice::starting_at(f64::from(number) * SLICE_DB, &rows))
            .collect();
        Self { reference, slices }
    }

    /// Tells whether its law is sound, and its slices rise in Zh and have no empty range.
    pub fn is_valid(&self) -> bool {
        let is_below = |lower: &Slice, upper: &Slice| lower.zh_dbz.high <= upper.zh_dbz.low;
        self.reference.is_valid()
            && !self.slices.is_empty()
            && self.slices.iter().all(Slice::is_valid)
            && self.slices.is_sorted_by(is_below)
    }

    /// Tells whether this Zdr and this Kdp were both seen with this Zh.
    pub fn contains(&self, moments: Moments) -> bool {
        self.slice_at(moments.zh_dbz).is_some_and(|slice| {
            slice.zdr_db.contains(moments.zdr_db) && slice.kdp_deg_km.contains(moments.kdp_deg_km)
        })
    }

    /// Tells whether such rain was seen with this Zh and Zdr.
    pub fn allows_rain(&self, pair: Pair) -> bool {
        self.slice_at(pair.moments.zh_dbz)
            .is_some_and(|slice| slice.departure.contains(departure(self.reference, pair)))
    }

    /// Tells whether this Zh is below the top of the highest slice.
    pub fn extends_up_to(&self, zh_dbz: f64) -> bool {
        self.slices
            .last()
            .is_some_and(|slice| zh_dbz < slice.zh_dbz.high)
    }

    /// Tells whether this Zdr was seen with this Zh. For a Zh above all the slices, the highest
    /// slice is used.
    pub fn knows_zdr(&self, zh_dbz: f64, zdr_db: f64) -> bool {
        let above_all = self
            .slices
            .last()
            .filter(|highest| zh_dbz >= highest.zh_dbz.high);
        let slice = self.slice_at(zh_dbz).or(above_all);
        slice.is_some_and(|slice| slice.zdr_db.contains(zdr_db))
    }

    /// Finds the slice that holds a Zh, if there is one.
    fn slice_at(&self, zh_dbz: f64) -> Option<&Slice> {
        let slices_below = self
            .slices
            .partition_point(|slice| slice.zh_dbz.high <= zh_dbz);
        self.slices
            .get(slices_below)
            .filter(|slice| slice.zh_dbz.contains(zh_dbz))
    }
}

/// Gives the logarithm of a pair's rain over that of the reference law.
fn departure(reference: PowerLaw, pair: Pair) -> f64 {
    ((pair.rain_mm_h + DRIZZLE_MM_H) / (reference.rain(pair.moments) + DRIZZLE_MM_H)).ln()
}

/// One pair, with its rain given as a departure from the reference law.
struct Row {
    /// The moments.
    moments: Moments,
    /// The departure.
    departure: f64,
}

/// What was seen in and around one slice of Zh.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Slice {
    /// The slice's own range of Zh.
    zh_dbz: Interval,
    /// The range of Zdr.
    zdr_db: Interval,
    /// The range of Kdp.
    kdp_deg_km: Interval,
    /// The range of the departure.
    departure: Interval,
}

impl Slice {
    /// Tells whether each of its ranges holds any value.
    fn is_valid(&self) -> bool {
        let ranges = [self.zh_dbz, self.zdr_db, self.kdp_deg_km, self.departure];
        ranges.iter().all(|range| range.low < range.high)
    }

    /// Makes the slice that begins at a Zh, from rows sorted by Zh. None if no row is near it.
    fn starting_at(low_dbz: f64, rows: &[Row]) -> Option<Self> {
        let first = rows.partition_point(|row| row.moments.zh_dbz < low_dbz - SLICE_DB);
        let end = rows.partition_point(|row| row.moments.zh_dbz < low_dbz + 2.0 * SLICE_DB);
        let near = &rows[first..end];
        if near.is_empty() {
            return None;
        }
        Some(Self {
            zh_dbz: Interval {
                low: low_dbz,
                high: low_dbz + SLICE_DB,
            },
            zdr_db: Interval::around(near.iter().map(|row| row.moments.zdr_db), ZDR_MARGIN_DB),
            kdp_deg_km: Interval::around(
                near.iter().map(|row| row.moments.kdp_deg_km),
                KDP_MARGIN_DEG_KM,
            ),
            departure: Interval::around(near.iter().map(|row| row.departure), DEPARTURE_MARGIN),
        })
    }
}

/// A range of values. A model's file holds it as `[low, high]`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
struct Interval {
    /// The lower end, which is inside.
    low: f64,
    /// The upper end, which is outside.
    high: f64,
}

impl Interval {
    /// Makes the range of one or more values. It leaves out the most extreme ones (see
    /// `ROWS_PER_STRAY`), and adds a margin on both sides.
    fn around(values: impl Iterator<Item = f64>, margin: f64) -> Self {
        let mut values: Vec<f64> = values.collect();
        let strays = values.len() / ROWS_PER_STRAY;
        let highest_rank = values.len() - 1 - strays;
        // `select_nth_unstable_by` finds the value of one rank without sorting them all.
        let (_, &mut lowest, _) = values.select_nth_unstable_by(strays, f64::total_cmp);
        let (_, &mut highest, _) = values.select_nth_unstable_by(highest_rank, f64::total_cmp);
        Self {
            low: lowest - margin,
            high: highest + margin,
        }
    }

    /// Tells whether a value lies in the range.
    fn contains(self, value: f64) -> bool {
        (self.low..self.high).contains(&value)
    }
}

impl From<[f64; 2]> for Interval {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}
