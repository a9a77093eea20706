//! Gauges whose unit changes at some date, or for some period.
//!
//! A change of unit multiplies small and large depths alike, leaves the number of wet days as it
//! was, and often changes the rounding. A wet spell, a drought or an observer who skips the small
//! falls does not do all of that. The limits are hyeto's own choices.

use std::collections::BTreeSet;
use std::ops::Range;

use hyeto_base::time::{SECONDS_IN_A_DAY, midnight};
use hyeto_base::{Duration, message, setting};
use hyeto_extremes::bootstrap::percentile;
use jiff::civil::Date;

use super::long_totals::single_days;
use crate::averages::{mean, sorted};
use crate::gauge::{Gauge, Measurements};
use crate::maxima::MaximaSeries;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::quality::likely_unit::Unit;
use crate::quality::look::{
    MaximaLook, RainyDay, Rounding, days_of, measured_days, robust_deviation,
};
use crate::quality::stretch::{
    Direction, date_of, day_of_change, most_unlike, outside, with_exact_ends,
};
use crate::record::Record;

/// The least factor that may be a change of unit. It is a little under 2.54, which lies between
/// centimetres and inches, because depths vary by chance.
const LEAST_FACTOR: f64 = 2.2;
/// Whole numbers in another unit are 3.94 times too large or more. An observer who rounds to whole
/// millimetres and skips the small falls causes less than this.
const LEAST_WHOLE_FACTOR: f64 = 3.1;
/// A brief change must be by this factor, since a few wet seasons can give a smaller one.
const LEAST_BRIEF_FACTOR: f64 = 5.0;
/// A record's change is lasting if each side of it has this many measured days.
const LASTING_DAYS: f64 = 700.0;
/// A dry season with some small rains lasts less than this.
const LONGEST_DRY_SEASON_DAYS: f64 = 270.0;
/// A drought can shrink the wet days to a third for this long, as in north-east Brazil in 1979-1983.
const LONGEST_DROUGHT_DAYS: f64 = 1850.0;
/// A table's change is lasting if each side of it has this many years.
const LASTING_YEARS: usize = 5;
/// Depths that are too small for fewer days than this are like a short gap, and change no result.
const FEWEST_SMALL_DAYS: f64 = 60.0;
/// The logarithm of the factor must be this many times its standard error. The limit is high
/// because the stretch was chosen, among very many, for being unlike the rest.
const LEAST_SIGNIFICANCE: f64 = 7.0;
/// If the rounding changes too, this many times is enough.
const LEAST_SIGNIFICANCE_WITH_ROUNDING: f64 = 5.5;
/// The share of wet days may differ by this factor between the two sides of a lasting change, and by
/// no more than the square root of the change itself.
const MOST_CHANGE_OF_WET_SHARE: f64 = 2.2;
/// Each side of a record's change needs this many wet days.
const FEWEST_WET_DAYS: usize = 12;
/// Each side of a table's change needs this many years. A single year is a single extreme.
const FEWEST_YEARS: usize = 2;
/// The logarithms of annual maxima are taken to have at least this standard deviation.
const LEAST_SPREAD_OF_MAXIMA: f64 = 0.27;
/// In a middling climate, one wet day in four has more rain than this.
const USUAL_WET_DAY_MM: f64 = 9.0;
/// In a middling climate, one year in four has a day with more rain than this.
const USUAL_MAXIMUM_MM: f64 = 70.0;
/// Depths that were read as whole millimetres or as hundredths are doubted as if they were this
/// many times further from the usual size.
const DOUBT_OF_ODD_ROUNDING: f64 = 2.0;

/// Finds whether a gauge's unit changes.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    match &evidence.gauge.measurements {
        Measurements::Record(record) => check_record(record, evidence),
        Measurements::Maxima(all) => check_maxima(all, evidence.gauge),
    }
}

/// The depths on one side of a change.
struct Side {
    /// Their logarithms, in rising order.
    logs: Vec<f64>,
    /// How they are rounded, in millimetres as they were read.
    rounding: Rounding,
}

impl Side {
    /// Gathers the depths of some days.
    fn new(days: impl Iterator<Item = RainyDay>) -> Self {
        let depths_mm: Vec<f64> = days.map(|day| day.depth_mm).collect();
        Self {
            logs: sorted(depths_mm.iter().map(|mm| mm.ln())),
            rounding: Rounding::of(depths_mm.iter().copied()),
        }
    }

    /// Gives the depth below which this share of the side's depths lie.
    fn depth_mm(&self, share: f64) -> f64 {
        percentile(&self.logs, share).exp()
    }

    /// Scores how unlike millimetres the depths are, given the depth that one in four should exceed.
    fn strangeness(&self, usual_mm: f64) -> f64 {
        let distance = (self.depth_mm(0.75) / usual_mm).ln().abs();
        match self.rounding {
            Rounding::Whole | Rounding::Hundredths => distance + DOUBT_OF_ODD_ROUNDING.ln(),
            Rounding::Tenths | Rounding::Finer => distance,
        }
    }
}

/// The two sides of a change, by their size.
struct Sides {
    /// The side with the larger depths.
    larger: Side,
    /// The other side.
    smaller: Side,
}

impl Sides {
    /// Orders a stretch that was sought in some direction, and the rest.
    fn new(inside: Side, rest: Side, direction: Direction) -> Self {
        match direction {
            Direction::Larger => Self {
                larger: inside,
                smaller: rest,
            },
            Direction::Smaller => Self {
                larger: rest,
                smaller: inside,
            },
        }
    }

    /// Counts the depths of the side that has fewer.
    fn fewest(&self) -> usize {
        self.larger.logs.len().min(self.smaller.logs.len())
    }

    /// Tells whether the larger side is rounded more coarsely, in one of the ways that units cause:
    /// whole tenths beside millimetres, or inches with two decimals beside millimetres.
    fn rounding_changes_with_unit(&self) -> bool {
        let larger = self.larger.rounding;
        let smaller = self.smaller.rounding;
        let has_whole_numbers = larger == Rounding::Whole && smaller != Rounding::Whole;
        has_whole_numbers || (larger == Rounding::Tenths && smaller == Rounding::Hundredths)
    }

    /// Gives the factor between the two sides' depths at one rank, given as a share.
    fn factor_at(&self, share: f64) -> f64 {
        self.larger.depth_mm(share) / self.smaller.depth_mm(share)
    }

    /// Gives the least of the factors between the sides' middling, large and very large depths. At a
    /// coarse gauge the middling depth is one tip or two, which alone doubles or halves its factor.
    fn least_factor(&self) -> f64 {
        let smallest_mm = self.larger.depth_mm(0.0);
        let is_one_tip = self.larger.depth_mm(0.5) <= smallest_mm;
        let allowance = if is_one_tip { 2.0 } else { 1.0 };
        let of_large = self.factor_at(0.75).min(self.factor_at(0.9));
        of_large.min(allowance * self.factor_at(0.5))
    }

    /// Gives the logarithm of a factor in standard errors, if single depths vary by `spread`.
    fn significance(&self, factor: f64, spread: f64) -> f64 {
        let variance = 1.0 / self.larger.logs.len() as f64 + 1.0 / self.smaller.logs.len() as f64;
        factor.ln() / (spread * variance.sqrt())
    }

    /// Estimates the standard deviation of the logarithms, on the side that has more of them.
    fn spread(&self) -> f64 {
        if self.larger.logs.len() > self.smaller.logs.len() {
            robust_deviation(&self.larger.logs)
        } else {
            robust_deviation(&self.smaller.logs)
        }
    }
}

/// Finds a change of unit in a record's daily totals.
fn check_record(record: &Record, evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    // Totals of several days are sought only if there is a change, since that takes time.
    change_among(record, evidence.days, evidence.gauge)?;
    change_among(record, &single_days(record, evidence), evidence.gauge)
}

/// Finds a change of unit among some of a record's rainy days.
fn change_among(record: &Record, days: &[RainyDay], gauge: &Gauge) -> Option<Fault> {
    if record.step > Duration::DAY || days.len() < 2 * FEWEST_WET_DAYS {
        return None;
    }
    for direction in [Direction::Larger, Direction::Smaller] {
        let is_change = |stretch: &_| is_change_of_record(record, days, stretch, direction);
        let Some(rough) = most_unlike(days, direction).filter(is_change) else {
            continue;
        };
        let exact = with_exact_ends(days, &rough, gauge.provenance.mm_per_unit);
        // The exact ends may follow a change of rounding that has nothing to do with the unit.
        let stretch = if is_change(&exact) { exact } else { rough };
        return Some(fault(gauge, days, &stretch, USUAL_WET_DAY_MM));
    }
    None
}

/// Tells whether a stretch of a record differs from the rest as another unit would.
fn is_change_of_record(
    record: &Record,
    days: &[RainyDay],
    stretch: &Range<usize>,
    direction: Direction,
) -> bool {
    if stretch.len() < FEWEST_WET_DAYS || days.len() - stretch.len() < FEWEST_WET_DAYS {
        return false;
    }
    if !may_be_change(days, stretch, direction) {
        return false;
    }
    let inside = || Side::new(days[stretch.clone()].iter().copied());
    let sides = Sides::new(inside(), Side::new(outside(days, stretch)), direction);
    let factor = sides.least_factor();
    let least_significance = if sides.rounding_changes_with_unit() {
        LEAST_SIGNIFICANCE_WITH_ROUNDING
    } else {
        LEAST_SIGNIFICANCE
    };
    let significance = sides.significance(sides.factor_at(0.75), sides.spread());
    if factor < LEAST_FACTOR || significance < least_significance {
        return false;
    }
    let exposure = Exposure::new(record, days, stretch);
    if exposure.fewest_days >= LASTING_DAYS {
        let rains_as_often =
            exposure.change_of_wet_share < MOST_CHANGE_OF_WET_SHARE.min(factor.sqrt());
        let may_be_drought = exposure.fewest_days < LONGEST_DROUGHT_DAYS
            && factor < LEAST_BRIEF_FACTOR
            && !sides.rounding_changes_with_unit();
        let may_be_observer =
            sides.larger.rounding == Rounding::Whole && factor < LEAST_WHOLE_FACTOR;
        return rains_as_often && !may_be_drought && !may_be_observer;
    }
    // A brief stretch must also stand out from its own season, if the record has that again.
    let same_season = same_months_outside(days, stretch);
    let is_usual_for_season = same_season.len() >= FEWEST_WET_DAYS && {
        let season = Side::new(same_season.into_iter());
        Sides::new(inside(), season, direction).least_factor() < LEAST_BRIEF_FACTOR
    };
    factor >= LEAST_BRIEF_FACTOR
        && !is_usual_for_season
        && is_no_weather(&sides, direction, &exposure)
}

/// Tells from the mean depths alone whether a stretch is worth a closer look, which takes longer.
fn may_be_change(days: &[RainyDay], stretch: &Range<usize>, direction: Direction) -> bool {
    let inside_mm = mean(days[stretch.clone()].iter().map(|day| day.depth_mm)).unwrap_or(0.0);
    let rest_mm = mean(outside(days, stretch).map(|day| day.depth_mm)).unwrap_or(0.0);
    let span_days = (days[stretch.end - 1].number - days[stretch.start].number + 1) as f64;
    let factor = match direction {
        Direction::Larger => inside_mm / rest_mm,
        Direction::Smaller if span_days < FEWEST_SMALL_DAYS => return false,
        Direction::Smaller => rest_mm / inside_mm,
    };
    let least_factor = if span_days < LASTING_DAYS {
        LEAST_BRIEF_FACTOR
    } else {
        LEAST_FACTOR
    };
    // A mean is less steady than the ranks by which the stretch is then judged.
    factor > 0.8 * least_factor
}

/// Tells whether a brief change in size is more than the weather, or a faulty gauge, could cause.
fn is_no_weather(sides: &Sides, direction: Direction, exposure: &Exposure) -> bool {
    let rounding_changes = sides.rounding_changes_with_unit();
    match direction {
        // A wet spell can be several times the usual, but seldom passes the rarest other days.
        Direction::Larger => {
            let passes_all = sides.larger.depth_mm(0.75) > sides.smaller.depth_mm(0.999);
            // Totals of weeks or months are as large, but stand on far fewer days.
            rounding_changes
                || (passes_all && exposure.change_of_wet_share < MOST_CHANGE_OF_WET_SHARE)
        }
        // A blocked funnel also gives small depths for some months, but with the usual rounding.
        // So does a dry season, which an observer of whole millimetres may write in tenths.
        Direction::Smaller => {
            let has_two_decimals = sides.smaller.rounding == Rounding::Hundredths;
            let fewest_days = if has_two_decimals {
                FEWEST_SMALL_DAYS
            } else {
                LONGEST_DRY_SEASON_DAYS
            };
            rounding_changes && exposure.fewest_days >= fewest_days
        }
    }
}

/// Lists the days outside a stretch that are in the same months of the year as its own.
fn same_months_outside(days: &[RainyDay], stretch: &Range<usize>) -> Vec<RainyDay> {
    let month_of = |day: &RainyDay| date_of(day.number).month();
    let months: BTreeSet<i8> = days[stretch.clone()].iter().map(month_of).collect();
    let others = outside(days, stretch);
    others
        .filter(|day| months.contains(&month_of(day)))
        .collect()
}

/// How long a stretch and the rest of its record are, and how often it rains in them.
struct Exposure {
    /// The measured days of the shorter of the two.
    fewest_days: f64,
    /// The larger of their shares of wet days, over the smaller.
    change_of_wet_share: f64,
}

impl Exposure {
    /// Compares a stretch of a record's rainy days with the rest.
    fn new(record: &Record, days: &[RainyDay], stretch: &Range<usize>) -> Self {
        let span = days[stretch.start].number..days[stretch.end - 1].number + 1;
        let days_inside = measured_days(record, span);
        let days_outside = measured_days(record, days_of(record)) - days_inside;
        let share_inside = stretch.len() as f64 / days_inside;
        let share_outside = (days.len() - stretch.len()) as f64 / days_outside;
        Self {
            fewest_days: days_inside.min(days_outside),
            change_of_wet_share: share_inside.max(share_outside) / share_inside.min(share_outside),
        }
    }
}

/// Finds a change of unit in a table, by the series that is nearest to a day.
fn check_maxima(all: &[MaximaSeries], gauge: &Gauge) -> Option<Fault> {
    let look = MaximaLook::nearest_to_a_day(all)?;
    let series = all.iter().find(|series| series.duration == look.duration)?;
    let years = as_days(series);
    for direction in [Direction::Larger, Direction::Smaller] {
        let Some(stretch) = most_unlike(&years, direction) else {
            continue;
        };
        let inside = Side::new(years[stretch.clone()].iter().copied());
        let sides = Sides::new(inside, Side::new(outside(&years, &stretch)), direction);
        let factor = sides.factor_at(0.5);
        let spread = sides.spread().max(LEAST_SPREAD_OF_MAXIMA);
        // Most of the larger side must lie above most of the smaller.
        let are_apart = sides.larger.depth_mm(0.1) > sides.smaller.depth_mm(0.9);
        let least_factor = if sides.fewest() >= LASTING_YEARS {
            LEAST_FACTOR
        } else {
            LEAST_BRIEF_FACTOR
        };
        if sides.fewest() >= FEWEST_YEARS
            && are_apart
            && factor >= least_factor
            && sides.significance(factor, spread) >= LEAST_SIGNIFICANCE
        {
            let usual_mm = USUAL_MAXIMUM_MM * look.median_mm / look.daily_mm();
            return Some(fault(gauge, &years, &stretch, usual_mm));
        }
    }
    None
}

/// Lists the observed maxima above zero, each as if it fell on the first day of its year.
fn as_days(series: &MaximaSeries) -> Vec<RainyDay> {
    let mut days = Vec::new();
    for maximum in series.observed_maxima() {
        if let Ok(first_day) = Date::new(maximum.year, 1, 1)
            && maximum.depth_mm > 0.0
        {
            days.push(RainyDay {
                number: midnight(first_day) / SECONDS_IN_A_DAY,
                depth_mm: maximum.depth_mm,
            });
        }
    }
    days
}

/// Makes the fault of a gauge whose unit differs in a stretch. The side that is less like
/// millimetres is taken to be the wrong one.
fn fault(gauge: &Gauge, days: &[RainyDay], stretch: &Range<usize>, usual_mm: f64) -> Fault {
    let inside = Side::new(days[stretch.clone()].iter().copied());
    let rest = Side::new(outside(days, stretch));
    let factor = inside.depth_mm(0.75) / rest.depth_mm(0.75);
    let is_inside_wrong = inside.strangeness(usual_mm) > rest.strangeness(usual_mm);
    let before = 0..stretch.start;
    let after = stretch.end..days.len();
    let (wrong_parts, correction) = if is_inside_wrong {
        (vec![stretch.clone()], 1.0 / factor)
    } else {
        (vec![before, after], factor)
    };
    let unit = Unit::nearest(correction, gauge.provenance);
    let station = gauge.station.id_in_settings();
    let mut entries = Vec::new();
    for part in wrong_parts.iter().filter(|part| !part.is_empty()) {
        let period = Period::of(days, part);
        entries.push(format!("{station}:{}:{}", unit.name, period.in_settings()));
    }
    let cause = message!(
        "the unit seems to change: {period}, the depths are {factor:.2} times those of the rest",
        period = Period::of(days, stretch).in_words(),
        factor
    );
    let remedy = message!(
        "Check the dates, and give the true unit of the period that is wrong, as in {true_units}",
        true_units = setting("true-units").to(entries.join(","))
    );
    Fault::new(Check::UnitChange, cause, remedy)
}

/// The dates of a stretch.
struct Period {
    /// Its first day, unless it begins with the data.
    first: Option<Date>,
    /// Its last day, unless it ends with the data.
    last: Option<Date>,
}

impl Period {
    /// Finds the dates of the stretch that has these indices.
    fn of(days: &[RainyDay], stretch: &Range<usize>) -> Self {
        let first = (stretch.start > 0).then(|| day_of_change(days, stretch.start));
        let next = (stretch.end < days.len()).then(|| day_of_change(days, stretch.end));
        Self {
            first,
            last: next.and_then(|day| day.yesterday().ok()),
        }
    }

    /// Writes the period as the setting `true-units` takes it.
    fn in_settings(&self) -> String {
        let first = self.first.map_or("start".to_owned(), |day| day.to_string());
        let last = self.last.map_or("end".to_owned(), |day| day.to_string());
        format!("{first}..{last}")
    }

    /// Writes the period for a sentence.
    fn in_words(&self) -> String {
        let next = self.last.and_then(|day| day.tomorrow().ok());
        match (self.first, next) {
            (Some(first), Some(next)) => format!("from {first} until {next}"),
            (Some(first), None) => format!("from {first} on"),
            (None, Some(next)) => format!("before {next}"),
            (None, None) => "throughout".to_owned(),
        }
    }
}
