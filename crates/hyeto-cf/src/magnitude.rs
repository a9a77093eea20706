//! Values that are far too small or too large for their unit.
//!
//! Models give rain by the second or in metres, and people convert it and leave the attribute
//! `units` as it was. The checks of gauges see that too, but cannot tell which of a model's units is
//! meant. The limits are hyeto's own choices.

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

/// Fails if the values of some series are far beyond any climate. Codes must already be NaN.
pub fn check_magnitude(all: &[Vec<f64>], read_as: ReadAs) -> Result<(), Error> {
    let ReadAs {
        units,
        covered,
        are_maxima,
        may_be_means,
    } = read_as;
    let record_mm = world_record_mm(covered);
    let to_mm = units.millimetres_in(covered);
    let sizes = Sizes::of(all, record_mm / to_mm);
    let longest = all.iter().map(Vec::len).max().unwrap_or(0);
    let is_long = are_maxima || longest as f64 * covered.hours() >= FEWEST_HOURS;
    let mean = sizes.sum / sizes.count as f64;
    let yearly = mean * 24.0 * 365.0 / covered.hours();
    let least_share = if may_be_means && sizes.largest < DESERT_SHARE_OF_YEAR * yearly {
        LEAST_SHARE_IF_MEANS
    } else {
        LEAST_SHARE_OF_RECORD
    };
    let is_too_small = is_long && sizes.largest * to_mm < least_share * record_mm;
    let share_of_wet = |count: usize| count as f64 / sizes.wet as f64;
    let is_too_large = share_of_wet(sizes.impossible) > MOST_IMPOSSIBLE_SHARE
        && share_of_wet(sizes.falling) > LEAST_FALLING_SHARE;
    if sizes.falling < FEWEST_FALLS || !(is_too_small || is_too_large) {
        return Ok(());
    }
    if are_maxima {
        let usual_mm = USUAL_SHARE_OF_RECORD * record_mm;
        return Err(wrong_unit("the mean maximum is", mean, usual_mm, read_as));
    }
    Err(wrong_unit("a year has", yearly, USUAL_YEAR_MM, read_as))
}

/// Counts and sums of some values.
#[derive(Default)]
struct Sizes {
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
    /// Sums up some series, in which a value above `most` is impossible.
    fn of(all: &[Vec<f64>], most: f64) -> Self {
        let mut sizes = Self::default();
        for series in all {
            let mut before = 0.0;
            for &value in series.iter().filter(|&&value| value >= 0.0) {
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
}

/// Makes the error for a figure, such as the rain of a year, that is far from `usual_mm` in the
/// units in which it was read. `figure_is` begins the sentence about it.
fn wrong_unit(figure_is: &str, figure: f64, usual_mm: f64, read_as: ReadAs) -> Error {
    let read_in = read_as.units;
    let in_mm = |units: Units| figure * units.millimetres_in(read_as.covered);
    let distance = |units: Units| (in_mm(units) / usual_mm).ln().abs();
    let mut others: Vec<Units> = UNITS_OF_MODELS
        .iter()
        .flat_map(|name| name.parse())
        .collect();
    others.retain(|&units| distance(units) < PLAUSIBLE_FACTOR.ln());
    others.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    others.dedup_by_key(|units| in_mm(*units));
    let cause = message!(
        "the values do not look like rain in the unit {read_in}: {figure_is} {mm} mm",
        read_in,
        figure_is,
        mm = format!("{:.1e}", in_mm(read_in))
            .parse()
            .unwrap_or(f64::NAN)
    );
    let trust = setting("trust").to("all");
    let Some(&likeliest) = others.first() else {
        return Error::ambiguous(cause).with_remedy(message!(
            "Give the true unit with {true_units}. If the values are right as they were read, add \
             {trust}",
            true_units = setting("true-units"),
            trust
        ));
    };
    let figures = others
        .iter()
        .map(|&units| format!("{:.0} mm in {units}", in_mm(units)));
    let cause = message!(
        "{cause}. That would be {figures}",
        cause,
        figures = listed(figures)
    );
    Error::ambiguous(cause).with_remedy(message!(
        "Give the true unit, as in {true_units}. If the values are right as they were read, add \
         {trust}",
        true_units = setting("true-units").to(likeliest),
        trust
    ))
}
