//! Which values of a variable are rain: its valid range, and what lies just below zero.
//!
//! CF (section 2.5.1) says that a value outside the valid range is missing. But a range is often
//! only a guess, or was meant for other units, and it then cuts off the very storms that a design
//! rests on. So the values are asked too. All limits here are hyeto's own choices.

use hyeto_base::{Error, NoticeKind, Notices, counted, message, setting};
use hyeto_netcdf::netcdf::Header;

/// A depth below zero by less than this is dry, since packing and a model's arithmetic leave such
/// noise. It is half of what a gauge can measure.
pub const NOISE_MM: f64 = 0.05;
/// A value belongs with the storms below it if it is at most this many times the next lower one.
const LARGEST_LEAP: f64 = 2.0;
/// Values beyond the range are flags if they have at most this many different numbers...
const MOST_FLAGS: usize = 5;
/// ...which each occur at least this often on average.
const FEWEST_REPEATS: usize = 3;

/// Values are not rain if more than this share of them is negative, unless those are a few codes.
const MOST_NEGATIVE_SHARE: f64 = 0.1;

/// Whether some values are all that a variable has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// They are all.
    Whole,
    /// They are a sample, so larger ones may lie elsewhere.
    Sample,
}

impl Extent {
    /// Gives the words that follow a count of values in a message.
    fn in_words(self) -> &'static str {
        match self {
            Self::Whole => "",
            Self::Sample => " in a sample of cells",
        }
    }
}

/// What a variable's attributes say of its limits, in the unit of its unpacked values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StatedLimits {
    /// The lowest valid value.
    pub lowest: f64,
    /// The highest valid value.
    pub highest: f64,
    /// The distance between values that can be stored, if they are packed into integers. Else 0.
    pub resolution: f64,
    /// Whether the integers count from zero, so that a negative one may be a code such as -1.
    pub counts_from_zero: bool,
}

impl StatedLimits {
    /// Reads the limits of a variable.
    pub fn of(rain: &Header) -> Self {
        let range = rain.valid_range();
        let scale = rain.packing().scale.abs();
        Self {
            lowest: *range.start(),
            highest: *range.end(),
            resolution: if rain.holds_integers { scale } else { 0.0 },
            counts_from_zero: rain.holds_integers && rain.packing().offset == 0.0,
        }
    }

    /// Gives limits that allow what either these or the others allow. The others are in a unit of
    /// which one is `factor` of this unit.
    pub fn widened(self, others: Self, factor: f64) -> Self {
        Self {
            lowest: self.lowest.min(factor * others.lowest),
            highest: self.highest.max(factor * others.highest),
            resolution: self.resolution.max(factor * others.resolution),
            counts_from_zero: self.counts_from_zero && others.counts_from_zero,
        }
    }
}

/// The values that are rain, in the unit of the variable.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Validity {
    /// A value between this and zero is dry. It is negative.
    pub lowest_dry: f64,
    /// A negative value below this is declared missing.
    lowest: f64,
    /// A value above this is missing.
    pub highest: f64,
}

impl Validity {
    /// Judges the stated limits by some values. A value of 1 is `mm_per_unit` millimetres.
    pub fn judge(
        stated: StatedLimits,
        values: impl Iterator<Item = f64>,
        extent: Extent,
        mm_per_unit: f64,
        notices: &mut Notices,
    ) -> Self {
        let lowest_dry = if stated.counts_from_zero {
            -0.5 * stated.resolution
        } else {
            // Packing with an offset may be unable to store zero, and gives a value within a step.
            -(NOISE_MM / mm_per_unit).max(0.99 * stated.resolution)
        };
        // A value on the limit may exceed it by the rounding of single precision.
        let limit = stated.highest * (1.0 + 1e-6);
        let highest = if limit.is_finite() {
            let tail = Tail::around(limit, values);
            tail.highest_rain(extent, notices)
        } else {
            limit
        };
        Self {
            lowest_dry,
            // A lower limit above zero would make every dry step missing.
            lowest: stated.lowest.min(0.0),
            highest,
        }
    }

    /// Turns a value that is not valid into NaN, and noise below zero into zero. Any other negative
    /// value stays.
    pub fn applied_to(self, value: f64) -> f64 {
        if value > self.lowest_dry && value <= 0.0 {
            0.0
        } else if value < self.lowest || value > self.highest {
            f64::NAN
        } else {
            value
        }
    }

    /// Says how many of the values are negative, and so missing. Fails if they are so many and so
    /// varied that the variable is not rain, unless the user trusts it.
    pub fn check_negatives(
        self,
        values: &[f64],
        extent: Extent,
        is_trusted: bool,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        let mut negatives = values.to_vec();
        negatives.retain(|&value| self.applied_to(value) < 0.0);
        negatives.sort_by(f64::total_cmp);
        let Some(&lowest) = negatives.first() else {
            return Ok(());
        };
        let count = negatives.len();
        let share = count as f64 / values.len() as f64;
        negatives.dedup();
        let lowest = lowest as f32;
        let among = extent.in_words();
        if share > MOST_NEGATIVE_SHARE && negatives.len() > MOST_FLAGS && !is_trusted {
            let cause = message!(
                "{percent:.0}% of the values{among} are negative, down to {lowest}, so they are \
                 not depths of rain",
                percent = 100.0 * share,
                among,
                lowest
            );
            return Err(Error::ambiguous(cause).with_remedy(message!(
                "Name the variable of rain with {column}. If this is rain that was interpolated, \
                 set its negative values to zero",
                column = setting("column").to("value=NAME")
            )));
        }
        let message = message!(
            "Negative values were taken as missing: {count}{among}, down to {lowest}",
            count,
            among,
            lowest
        );
        notices.warn(NoticeKind::LeftOut, message);
        Ok(())
    }
}

/// The largest values, on both sides of the valid range's upper limit.
struct Tail {
    /// The limit.
    limit: f64,
    /// The count of valid values that are within a leap of the limit.
    just_below: usize,
    /// The largest valid value.
    largest_valid: f64,
    /// The values above the limit, in rising order.
    above: Vec<f64>,
}

impl Tail {
    /// Sorts the values around a limit.
    fn around(limit: f64, values: impl Iterator<Item = f64>) -> Self {
        let mut tail = Self {
            limit,
            just_below: 0,
            largest_valid: 0.0,
            above: Vec::new(),
        };
        for value in values {
            if value > limit {
                tail.above.push(value);
            } else {
                tail.just_below += usize::from(LARGEST_LEAP * value > limit);
                tail.largest_valid = tail.largest_valid.max(value);
            }
        }
        tail.above.sort_by(f64::total_cmp);
        tail
    }

    /// Counts the values above the limit that continue those below it, as storms do. Flags stand
    /// apart from the rain, or are a few numbers that recur.
    fn count_storms(&self) -> usize {
        let mut before = self.largest_valid;
        let mut storms = Vec::new();
        for &value in &self.above {
            if value > LARGEST_LEAP * before {
                break;
            }
            storms.push(value);
            before = value;
        }
        let count = storms.len();
        storms.dedup();
        let are_flags = storms.len() <= MOST_FLAGS && count >= FEWEST_REPEATS * storms.len();
        if are_flags { 0 } else { count }
    }

    /// Decides above which value there is no rain, and says what became of the values beyond the
    /// limit.
    fn highest_rain(&self, extent: Extent, notices: &mut Notices) -> f64 {
        let limit = self.limit as f32;
        let limit = format!("{:.4e}", limit).parse().unwrap_or(limit);
        let among = extent.in_words();
        let storms = self.count_storms();
        let flags = &self.above[storms..];
        if let Some(&first) = flags.first() {
            let message = message!(
                "The valid_range ends at {limit}, which makes {values} missing{among}, from \
                 {first} up",
                limit,
                values = counted(flags.len(), "value"),
                among,
                first = first as f32
            );
            notices.note(NoticeKind::LeftOut, message);
        }
        if storms > 0 {
            let message = message!(
                "The valid_range ends at {limit}, but the rain runs on past it to {largest}, as \
                 storms do. So it was not applied to {values}{among}",
                limit,
                largest = self.above[storms - 1] as f32,
                values = counted(storms, "value"),
                among
            );
            let remedy = message!(
                "Name any codes among them with {missing}",
                missing = setting("missing")
            );
            notices
                .warn(NoticeKind::Adjusted, message)
                .with_remedy(remedy);
            return flags.first().map_or(f64::INFINITY, |first| 0.99 * first);
        }
        if extent == Extent::Sample && flags.is_empty() && self.just_below > 0 {
            let message = message!(
                "The valid_range ends at {limit}, which storms come close to, so it was not applied",
                limit
            );
            notices.note(NoticeKind::Adjusted, message);
            return f64::INFINITY;
        }
        self.limit
    }
}
