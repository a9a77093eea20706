//! Judging whether one depth of a series is a code.
//!
//! The limits are hyeto's own choices. In 160 real records, coarse and rounded ones among them,
//! no large depth is twice as common as every depth near it, and no storm is three times the next.

use hyeto_base::{Duration, counted};

use super::look::{Look, decimals};
use super::tally::{Counted, NEAR_RATIO, Tally, chance_of, is_multiple, roundness_mm, total};
use super::timing::Occurrences;
use crate::quality::checks::world_record_mm;

/// A series needs this many smaller, different depths to show what its rain is like.
const FEWEST_SMALLER_DEPTHS: usize = 8;
/// A depth is far beyond a series if it is this many times the next largest.
const FAR_RATIO: f64 = 3.0;
/// It must also be this share of the world record, which is 219 mm in a day.
const FAR_SHARE_OF_WORLD_RECORD: f64 = 0.12;
/// A smaller depth must be this many times the next largest, which holds in any unit.
const FAR_RATIO_IN_ANY_UNIT: f64 = 10.0;
/// A depth is inside a storm if the steps beside it have this share of the largest other depth.
const STORM_SHARE_OF_NEXT: f64 = 0.5;
/// They must also have this share of the depth itself.
const STORM_SHARE_OF_OWN: f64 = 0.05;
/// A depth stands out if it is this many times as common as every depth near it.
const STANDING_OUT: usize = 2;
/// A depth that has not the look of a code, and lies among real ones, must stand out this much.
const STANDING_FAR_OUT: usize = 8;
/// A depth that looks like a code must occur this often, so that a true one survives.
const FEWEST_WITH_LOOK: usize = 3;
/// Any other must occur this many separate times.
const FEWEST_WITHOUT_LOOK: usize = 4;
/// A depth is too common to be rain if its chance is below this.
const SETTLING_CHANCE: f64 = 1e-5;
/// It is doubtful if its chance is below this.
const DOUBTFUL_CHANCE: f64 = 1e-3;
/// With this many depths just below the largest, the rain reaches up to it, however common it is.
const DEPTHS_THAT_REACH_UP: usize = 20;
/// With this many larger depths, a tip is known although it and its multiples are rounded.
const FEWEST_ROUNDED_TIPS: usize = 100;
/// Such a multiple may be off by this share of a tip.
const ROUNDING_OF_TIPS: f64 = 0.09;

/// What is concluded of a depth that is not plain rain. Each holds the evidence in words.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verdict {
    /// It is a code.
    Code(String),
    /// It may be a code, or the most that the gauge can hold.
    Ceiling(String),
    /// It may be a code, or rain.
    Doubtful(String),
}

/// A depth that may be a code, with its series.
pub(super) struct Suspect<'a> {
    /// The depth and its count.
    pub own: Counted,
    /// All depths of the series but the codes that were found already.
    pub tally: &'a Tally,
    /// The time in which each depth fell.
    pub duration: Duration,
    /// How much it looks like a code as the file wrote it.
    pub look: Look,
    /// Whether it has more decimals than every depth that does not look like a code.
    pub is_finer_than_rain: bool,
    /// The millimetres for which the number 1 stands in the file.
    pub mm_per_number: f64,
}

impl Suspect<'_> {
    /// Judges the depth. None means that it is rain. `occurrences` is called only if it is needed.
    pub fn judge(&self, occurrences: impl FnOnce() -> Occurrences) -> Option<Verdict> {
        if self.smaller().len() < FEWEST_SMALLER_DEPTHS {
            return None;
        }
        let far_above_mm = self.far_above_mm();
        if far_above_mm.is_none() && !self.is_finer_than_rain && !self.stands_out(STANDING_OUT) {
            return None;
        }
        let occurrences = occurrences();
        let times = counted(self.own.count, "time");
        if let Some(next_mm) = far_above_mm
            && self.is_false_above(next_mm, &occurrences)
        {
            let evidence = format!("{times}, where the rain reaches only {next_mm:.1} mm");
            return Some(Verdict::Code(evidence));
        }
        // A total that was shared among three days, as 33.33, has more decimals too.
        if self.is_finer_than_rain && (self.look == Look::Customary || occurrences.times > 1) {
            return Some(Verdict::Code(format!(
                "{times}, with more decimals than the rain has"
            )));
        }
        self.judge_frequency(&occurrences)
    }

    /// Tells whether the depth looks like a code at all.
    pub fn has_look(&self) -> bool {
        self.look != Look::Plain
    }

    /// Tells whether a depth far above the rain, which reaches `next_mm`, is shown to be no storm.
    /// It must recur, or else be a customary code that does not stand inside a storm.
    fn is_false_above(&self, next_mm: f64, occurrences: &Occurrences) -> bool {
        let depth_mm = self.own.depth_mm();
        // A plain number in one run is left to the check of stuck gauges, unless it is so large
        // that it would mislead the check of the unit, which comes first.
        let is_misleading_run =
            self.own.count >= FEWEST_WITHOUT_LOOK && depth_mm > FAR_RATIO_IN_ANY_UNIT * next_mm;
        let recurs =
            occurrences.times > 1 || (self.has_look() && self.own.count > 1) || is_misleading_run;
        let heavy_mm = (STORM_SHARE_OF_NEXT * next_mm).max(STORM_SHARE_OF_OWN * depth_mm);
        let is_in_storm =
            occurrences.beside_mm >= heavy_mm && depth_mm <= world_record_mm(self.duration);
        recurs || (self.look == Look::Customary && !is_in_storm)
    }

    /// Judges a depth by how often and when it occurs.
    fn judge_frequency(&self, occurrences: &Occurrences) -> Option<Verdict> {
        let is_ceiling = self.is_ceiling();
        let chance = self.chance(occurrences.times);
        if chance >= DOUBTFUL_CHANCE || self.is_one_tip() {
            return None;
        }
        let rival = self.rival_count();
        let mut evidence = format!("{} times", self.own.count);
        if let Some(how) = occurrences.unlike_storms {
            evidence += &format!(", {how}");
        }
        evidence += &match rival {
            0 => ", with no like depth near it".to_owned(),
            _ => format!(
                ", and no like depth near it more than {}",
                counted(rival, "time")
            ),
        };
        let is_unlike_storms = occurrences.unlike_storms.is_some();
        let is_among_rain = rival > 0 && !self.is_largest();
        if is_ceiling && !is_unlike_storms {
            Some(Verdict::Ceiling(evidence))
        } else if self.has_look() || is_unlike_storms || !is_among_rain {
            let is_settled = chance < SETTLING_CHANCE || is_unlike_storms;
            Some(if is_settled {
                Verdict::Code(evidence)
            } else {
                Verdict::Doubtful(evidence)
            })
        } else {
            let is_too_common = chance < SETTLING_CHANCE && self.stands_out(STANDING_FAR_OUT);
            is_too_common.then_some(Verdict::Doubtful(evidence))
        }
    }

    /// Gives the chance that real rain has this depth so often.
    fn chance(&self, separate_times: usize) -> f64 {
        // Observers heap values on round numbers, but they do not stop there.
        let may_be_rounded = !self.is_largest();
        let grain_mm = if may_be_rounded {
            self.roundness_mm()
        } else {
            0.0
        };
        let expected = self.tally.expected_count(self.own, grain_mm);
        if self.has_look() && self.own.count >= FEWEST_WITH_LOOK {
            chance_of(self.own.count, expected)
        } else if separate_times >= FEWEST_WITHOUT_LOOK {
            // Some depth had to occur a first time, so only its repeats are a surprise.
            chance_of(separate_times - 1, expected)
        } else {
            1.0
        }
    }

    /// Gives the coarsest round depth of which this one is a multiple. A number such as 99.99 has
    /// none: it lies next to a round depth, but no rounding gives it.
    fn roundness_mm(&self) -> f64 {
        let tenths = 10.0 * self.own.depth_mm();
        let has_second_decimal = (tenths - tenths.round()).abs() > 0.01;
        if self.has_look() && has_second_decimal {
            return 0.0;
        }
        roundness_mm(self.own.depth_mm())
    }

    /// Lists the smaller depths of the series.
    fn smaller(&self) -> &[Counted] {
        self.tally.within(0.0..self.own.depth_mm())
    }

    /// Lists the larger depths of the series.
    fn larger(&self) -> &[Counted] {
        &self.tally.depths[self.smaller().len() + 1..]
    }

    /// Tells whether the series has no larger depth.
    fn is_largest(&self) -> bool {
        self.larger().is_empty()
    }

    /// Tells whether the depth is this many times as common as its commonest rival.
    fn stands_out(&self, factor: usize) -> bool {
        self.own.count >= FEWEST_WITH_LOOK && factor * self.rival_count() <= self.own.count
    }

    /// Gives the count of the commonest near depth. If this depth looks like a code, rounder ones
    /// are no rivals, nor are those with fewer decimals: observers favour 100, but not 99.9.
    fn rival_count(&self) -> usize {
        let own_roundness_mm = self.roundness_mm();
        let decimals_of = |one: &Counted| decimals(one.depth_mm() / self.mm_per_number);
        let is_rounder = |other: &Counted| {
            roundness_mm(other.depth_mm()) > own_roundness_mm
                || decimals_of(other) < decimals_of(&self.own)
        };
        let is_rival = |other: &Counted| !self.has_look() || !is_rounder(other);
        let rivals = self.tally.near(self.own).filter(is_rival);
        rivals.map(|other| other.count).max().unwrap_or(0)
    }

    /// Gives the largest depth of the real rain, if this depth is far beyond it. Two other strays
    /// may lie beyond it too, since a file can have three codes.
    fn far_above_mm(&self) -> Option<f64> {
        let depth_mm = self.own.depth_mm();
        let world_mm = world_record_mm(self.duration);
        let is_small = depth_mm < FAR_SHARE_OF_WORLD_RECORD * world_mm;
        let ratio = if is_small {
            FAR_RATIO_IN_ANY_UNIT
        } else {
            FAR_RATIO
        };
        let mut from_the_top = self.tally.depths.iter().rev().take(4);
        let is_far_below = |rain_mm: f64| {
            depth_mm > ratio * rain_mm || (depth_mm > world_mm && rain_mm < world_mm / 2.0)
        };
        let rain = from_the_top.find(|other| is_far_below(other.depth_mm()))?;
        // A storm between the two would show that the rain reaches further.
        let between = self.tally.within(rain.depth_mm()..depth_mm);
        let is_stray = |other: &Counted| other.depth_mm() > FAR_RATIO * rain.depth_mm();
        let has_gap = between[1..].iter().all(is_stray);
        has_gap.then_some(rain.depth_mm())
    }

    /// Tells whether the depth is the largest, with real depths reaching up to it, as they do to
    /// the capacity of a gauge that overflows.
    fn is_ceiling(&self) -> bool {
        let depth_mm = self.own.depth_mm();
        let just_below = total(self.tally.within(depth_mm / NEAR_RATIO..depth_mm));
        self.is_largest() && just_below >= self.own.count.div_ceil(2).min(DEPTHS_THAT_REACH_UP)
    }

    /// Tells whether a third or more of the larger depths are multiples of this one, as they are
    /// of one tip of a bucket.
    fn is_one_tip(&self) -> bool {
        let mut multiples = self.larger().to_vec();
        let tip_mm = self.own.depth_mm();
        // A tip of 25.4 may be written as 25, and its multiples as 51 and 76. A few depths can lie
        // that near to multiples by chance, but not many.
        let are_many = total(self.larger()) >= FEWEST_ROUNDED_TIPS;
        let is_near_multiple = |depth_mm: f64| {
            let tips = depth_mm / tip_mm;
            are_many && tips > 1.5 && (tips - tips.round()).abs() < ROUNDING_OF_TIPS
        };
        multiples.retain(|other| {
            is_multiple(other.depth_mm(), tip_mm) || is_near_multiple(other.depth_mm())
        });
        !multiples.is_empty() && 3 * total(&multiples) >= total(self.larger())
    }
}
