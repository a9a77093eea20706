//! Values that are far too small or too large for their unit.
//!
//! Models give rain by the second or in metres, and people convert it and leave the attribute
//! `units` as it was. The checks of gauges see that too, but cannot tell which of a model's units is
//! meant. The limits are hyeto's own choices.

use std::ops::Range;

use hyeto_base::{Duration, Error, listed, message, setting};
use hyeto_gauge::quality::world_record_mm;
use hyeto_rain_table::Units;

/// A series needs this many falls, from one value to the next, to show its size.
const FEWEST_FALLS: usize = 20;
/// It must also last this many hours, so that it is not one dry spell.
const FEWEST_HOURS: f64 = 24.0 * 300.0;
/// Even in a desert, a year's largest value is more than this share of the world record. For a day
/// that is 0.4 mm.
const LEAST_SHARE_OF_RECORD: f64 = 2e-4;
/// Values that may be means are doubted if the largest is under this share of the world record.
/// For a day that is 15 mm, or 350 mm once it is multiplied by 24.
const LEAST_SHARE_IF_MEANS: f64 = 8e-3;
/// They must also have under this share of a year's rain in the largest value. A desert has more.
const DESERT_SHARE_OF_YEAR: f64 = 0.3;
/// Values are too large if more than this share of the wet ones exceed the world record.
const MOST_IMPOSSIBLE_SHARE: f64 = 0.2;
/// In depths, about half of the wet values are followed by a lower one. With under this share they
/// may be a running total, which can be of any size.
const LEAST_FALLING_SHARE: f64 = 0.3;
/// A unit is taken to change only for this many years or more...
const FEWEST_YEARS: usize = 2;
/// ...and only if most other years differ from those by this factor.
const LEAST_CHANGE: f64 = 300.0;
/// The rain of a year in a middling climate.
const USUAL_YEAR_MM: f64 = 800.0;
/// A middling annual maximum is about this share of the world record. For a day that is 55 mm.
const USUAL_SHARE_OF_RECORD: f64 = 0.03;
/// A unit is offered if it brings the rain within this factor of the middling.
const PLAUSIBLE_FACTOR: f64 = 8.0;
/// The units in which models and their users give rain, as the setting writes them.
const UNITS_OF_MODELS: [&str; 8] = ["mm", "mm/day", "mm/h", "mm/s", "m", "m/1h", "m/1s", "0.1mm"];

/// What the values of some series are, as far as their size goes.
#[derive(Debug, Clone, Copy)]
pub struct ReadAs {
    /// Their unit.
    pub units: Units,
    /// The time that each covers.
    pub covered: Duration,
    /// Whether each is a maximum, and not the rain of a step.
    pub are_maxima: bool,
    /// Whether their labels leave it open that they are means of hourly depths.
    pub may_be_means: bool,
}

/// One year of some series.
#[derive(Debug, Clone)]
pub struct YearPart {
    /// The year.
    pub number: i16,
    /// The positions of its values in each series.
    pub positions: Range<usize>,
}

/// Fails if the values of some series are far beyond any climate. Codes must already be NaN.
pub fn check_magnitude(all: &[Vec<f64>], read_as: ReadAs) -> Result<(), Error> {
    let sizes = Sizes::of(all, 0..all.first().map_or(0, Vec::len), read_as);
    if sizes.are_beyond_any_climate() {
        return Err(wrong_unit(&sizes, None));
    }
    Ok(())
}

/// Fails if a run of years is far beyond any climate while other years are not, as when files that
/// were converted are joined to files that were not.
pub fn check_magnitude_of_years(
    all: &[Vec<f64>],
    years: &[YearPart],
    read_as: ReadAs,
) -> Result<(), Error> {
    let sizes_of = |year: &YearPart| Sizes::of(all, year.positions.clone(), read_as);
    let sizes: Vec<Sizes> = years.iter().map(sizes_of).collect();
    let Some(first) = sizes.iter().position(Sizes::are_beyond_any_climate) else {
        return Ok(());
    };
    let count = sizes[first..]
        .iter()
        .take_while(|own| own.are_beyond_any_climate())
        .count();
    let last = first + count - 1;
    let inside = Sizes::of(
        all,
        years[first].positions.start..years[last].positions.end,
        read_as,
    );
    // A desert's dry years are small too, but its other years are not hundreds of times as wet.
    let is_far_off = |other: &&Sizes| {
        let ratio = other.mean() / inside.mean();
        other.wet > 0 && ratio.max(1.0 / ratio) > LEAST_CHANGE
    };
    let far_off = sizes.iter().filter(is_far_off).count();
    let sound = sizes
        .iter()
        .filter(|own| !own.are_beyond_any_climate())
        .count();
    if count < FEWEST_YEARS || 2 * far_off <= sound {
        return Ok(());
    }
    let period = format!("{}..{}", years[first].number, years[last].number);
    Err(wrong_unit(&inside, Some(&period)))
}

/// Counts and sums of some values.
struct Sizes {
    /// What the values are.
    read_as: ReadAs,
    /// The count of times.
    times: usize,
    /// The count of those that are not missing or negative.
    count: usize,
    /// Their sum.
    sum: f64,
    /// The largest.
    largest: f64,
    /// The count of those above zero.
    wet: usize,
    /// The count of those that are followed by a lower one.
    falling: usize,
    /// The count of those that are impossible.
    impossible: usize,
}

impl Sizes {
    /// Sums up the values of some series at some positions.
    fn of(all: &[Vec<f64>], positions: Range<usize>, read_as: ReadAs) -> Self {
        let most = world_record_mm(read_as.covered) / read_as.units.millimetres_in(read_as.covered);
        let mut sizes = Self {
            read_as,
            times: positions.len(),
            count: 0,
            sum: 0.0,
            largest: 0.0,
            wet: 0,
            falling: 0,
            impossible: 0,
        };
        for series in all {
            let mut before = 0.0;
            for &value in series[positions.clone()]
                .iter()
                .filter(|&&value| value >= 0.0)
            {
                sizes.count += 1;
                sizes.sum += value;
                sizes.largest = sizes.largest.max(value);
                sizes.wet += usize::from(value > 0.0);
                sizes.falling += usize::from(value < before);
                // A fill value repeats itself, and is not counted.
                sizes.impossible += usize::from(value > most && value != sizes.largest);
                before = value;
            }
        }
        sizes
    }

    /// Gives the mean value.
    fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    /// Gives the sum of the values in a year, if they are the rain of steps.
    fn yearly_sum(&self) -> f64 {
        self.mean() * 24.0 * 365.0 / self.read_as.covered.hours()
    }

    /// Tells whether the values are too small or too large for any place on Earth.
    fn are_beyond_any_climate(&self) -> bool {
        let ReadAs {
            units,
            covered,
            are_maxima,
            may_be_means,
        } = self.read_as;
        let is_long = are_maxima || self.times as f64 * covered.hours() >= FEWEST_HOURS;
        let is_like_desert = self.largest >= DESERT_SHARE_OF_YEAR * self.yearly_sum();
        let least_share = if may_be_means && !is_like_desert {
            LEAST_SHARE_IF_MEANS
        } else {
            LEAST_SHARE_OF_RECORD
        };
        let largest_mm = self.largest * units.millimetres_in(covered);
        let is_too_small = is_long && largest_mm < least_share * world_record_mm(covered);
        let share_of_wet = |count: usize| count as f64 / self.wet as f64;
        let is_too_large = share_of_wet(self.impossible) > MOST_IMPOSSIBLE_SHARE
            && share_of_wet(self.falling) > LEAST_FALLING_SHARE;
        self.falling >= FEWEST_FALLS && (is_too_small || is_too_large)
    }
}

/// Makes the error for values of these sizes, and lists the units that would fit them. `period` is
/// written as the setting `true-units` takes it.
fn wrong_unit(sizes: &Sizes, period: Option<&str>) -> Error {
    let ReadAs {
        units: read_in,
        covered,
        are_maxima,
        ..
    } = sizes.read_as;
    let figure = if are_maxima {
        sizes.mean()
    } else {
        sizes.yearly_sum()
    };
    let in_mm = |units: Units| figure * units.millimetres_in(covered);
    let mut cause = message!(
        "the values{of_period} do not look like rain in the unit {read_in}: {figure_is} {mm} mm",
        of_period = period.map_or(String::new(), |period| format!(" of {period}")),
        read_in,
        figure_is = if are_maxima {
            "the mean maximum is"
        } else {
            "a year has"
        },
        mm = format!("{:.1e}", in_mm(read_in))
            .parse()
            .unwrap_or(f64::NAN)
    );
    let usual_mm = if are_maxima {
        USUAL_SHARE_OF_RECORD * world_record_mm(covered)
    } else {
        USUAL_YEAR_MM
    };
    let others = plausible_units(|units| in_mm(units) / usual_mm);
    let mut true_units = setting("true-units");
    if let Some(likeliest) = others.first() {
        let figures = others
            .iter()
            .map(|&units| format!("{:.0} mm in {units}", in_mm(units)));
        cause = message!(
            "{cause}. That would be {figures}",
            cause,
            figures = listed(figures)
        );
        true_units = match period {
            Some(period) => true_units.to(format!("{likeliest}:{period}")),
            None => true_units.to(likeliest),
        };
    }
    Error::ambiguous(cause).with_remedy(message!(
        "Give the true unit with {true_units}. If the values are right as they were read, add \
         {trust}",
        true_units,
        trust = setting("trust").to("all")
    ))
}

/// Lists the units that would make the rain plausible, from the likeliest on. `ratio_in` gives the
/// rain in a unit over that of a middling climate.
fn plausible_units(ratio_in: impl Fn(Units) -> f64) -> Vec<Units> {
    let distance = |units: Units| ratio_in(units).ln().abs();
    let mut all: Vec<Units> = UNITS_OF_MODELS
        .iter()
        .flat_map(|name| name.parse())
        .collect();
    all.retain(|&units| distance(units) < PLAUSIBLE_FACTOR.ln());
    all.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    all.dedup_by_key(|units| ratio_in(*units));
    all
}
