//! Values that are not rain in any unit, and tables of maxima that hold something else.
//!
//! Rain comes and goes, and one wet day may have a hundred times the rain of the next. Temperature,
//! humidity, wind, river flow and snow depth are there nearly every day, and change little from one
//! day to the next. The limits are hyeto's own choices.

use hyeto_base::{Duration, Message, listed, message, setting};

use crate::averages::{mean, median, sorted};
use crate::gauge::{Gauge, Measurements};
use crate::maxima::MaximaSeries;
use crate::provenance::Grounds;
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::quality::look::{MaximaLook, RainyDay, days_of, measured_days, robust_deviation};

/// A record needs this many wet days to show that it is not rain.
const FEWEST_WET_DAYS: usize = 40;
/// A sub-daily record shows it in this many days, if no step of them is dry.
const FEWEST_DAYS_WITHOUT_A_BREAK: usize = 7;
/// Other quantities are above zero for at least this many hours of a day.
const LEAST_HOURS_A_DAY: f64 = 7.0;
/// Values are persistent if at least this share of the wet days is followed by another.
const PERSISTENT_SHARE: f64 = 0.8;
/// Persistent values are not rain if the usual change from one day to the next is under this
/// factor. For rain it is about 3, and over 1.7 even for a model's mean over a wide area.
const LEAST_DAILY_CHANGE: f64 = 1.35;
/// Nor are they rain if their standard deviation is under this share of their mean. For the wet days
/// of rain it is 1 or more.
const LEAST_VARIATION: f64 = 0.65;

/// A table needs this many maxima to show that they are something else.
const FEWEST_MAXIMA: usize = 8;
/// It needs this many to show that by their steadiness alone.
const FEWEST_STEADY_MAXIMA: usize = 15;
/// Several maxima are strays if each is this many times all the others.
const STRAY_FACTOR: f64 = 3.0;
/// Maxima with a greater spread than this are of a climate with cyclones, where that can happen.
const SPREAD_WITH_CYCLONES: f64 = 0.5;
/// Annual maxima of rain have at least this spread.
const LEAST_SPREAD: f64 = 0.065;
/// Smaller maxima than this cannot be mistaken for a day's rain. They may be another quantity, such
/// as a sea level in metres, that is fitted on purpose.
const LEAST_MISTAKEN_MM: f64 = 12.0;
/// A table of more rows than this is longer than any gauge's life.
const MOST_YEARS: usize = 300;
/// Such a table is a record, and no simulation of maxima, if more than this share of it is dry.
const MOST_DRY_SHARE: f64 = 0.3;

/// Yearly values that are more like annual totals than like maxima of a day.
struct TotalsLook {
    /// Their median is above this.
    median_mm: f64,
    /// Their spread is below this.
    spread: f64,
}

/// Totals vary less than maxima do, and few places have maxima as large as these. The larger the
/// values are, the less their steadiness has to show.
const TOTALS: [TotalsLook; 2] = [
    TotalsLook {
        median_mm: 190.0,
        spread: 0.36,
    },
    TotalsLook {
        median_mm: 300.0,
        spread: 0.75,
    },
];
/// Values that the file calls maxima must also be steady, as totals are. The larger they are, the
/// less that has to show.
const TOTALS_CALLED_MAXIMA: [TotalsLook; 2] = [
    TotalsLook {
        median_mm: 300.0,
        spread: 0.2,
    },
    TotalsLook {
        median_mm: 650.0,
        spread: 0.45,
    },
];

/// Finds whether a table's values are something other than annual maxima of rain.
pub(super) fn check_maxima(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Maxima(all) = &evidence.gauge.measurements else {
        return None;
    };
    let look = MaximaLook::nearest_to_a_day(all)?;
    record_as_maxima(all)
        .or_else(|| annual_totals(&look, evidence.gauge))
        .or_else(|| too_steady(&look))
        .or_else(|| stray_totals(all, &look, evidence.gauge))
}

/// Finds whether a record's days are too persistent and too much alike to be rain.
pub(super) fn check_record(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let Measurements::Record(record) = &evidence.gauge.measurements else {
        return None;
    };
    let days = evidence.days;
    let never_stops = record.step < Duration::DAY
        && days.len() >= FEWEST_DAYS_WITHOUT_A_BREAK
        && evidence.wet.steps.len() == record.readings.len();
    if record.step > Duration::DAY || (days.len() < FEWEST_WET_DAYS && !never_stops) {
        return None;
    }
    // Showers may come every day, but they fill only a small part of it.
    let wet_hours = evidence.wet.steps.len() as f64 * record.step.hours();
    if wet_hours < LEAST_HOURS_A_DAY * days.len() as f64 {
        return None;
    }
    let changes = daily_changes(days);
    if (changes.len() as f64) < PERSISTENT_SHARE * days.len() as f64 {
        return None;
    }
    let usual_change = median(&sorted(changes))?;
    // Days that are exactly equal come from a stuck gauge, which another check finds.
    let drifts_slowly = usual_change > 1.0 && usual_change < LEAST_DAILY_CHANGE;
    if !drifts_slowly && variation(days)? >= LEAST_VARIATION {
        return None;
    }
    let wet_share = days.len() as f64 / measured_days(record, days_of(record));
    let cause = message!(
        "the values are not rain: they are above zero on {wet:.0}% of days, and differ from the \
         day before by only {change:.0}% on a usual day",
        wet = 100.0 * wet_share.min(1.0),
        change = 100.0 * (usual_change - 1.0)
    );
    Some(Fault::new(Check::NotRain, cause, name_the_column()))
}

/// Lists, for each two wet days in a row, the larger depth over the smaller.
fn daily_changes(days: &[RainyDay]) -> Vec<f64> {
    let mut changes = Vec::new();
    for pair in days.windows(2) {
        if pair[1].number == pair[0].number + 1 {
            let ratio = pair[1].depth_mm / pair[0].depth_mm;
            changes.push(ratio.max(1.0 / ratio));
        }
    }
    changes
}

/// Gives the standard deviation of the days' depths as a share of their mean.
fn variation(days: &[RainyDay]) -> Option<f64> {
    let mean_mm = mean(days.iter().map(|day| day.depth_mm))?;
    let variance = mean(days.iter().map(|day| (day.depth_mm - mean_mm).powi(2)))?;
    Some(variance.sqrt() / mean_mm)
}

/// Advises choosing another column.
fn name_the_column() -> Message {
    message!(
        "Name the column of rain with {column}, or take this one out",
        column = setting("column").to("value=NAME")
    )
}

/// Finds whether supposed maxima are the steps of a record, whose numbers were taken for years.
fn record_as_maxima(all: &[MaximaSeries]) -> Option<Fault> {
    let series = all.first()?;
    let count = series.observed_mm().count();
    let dry = count - series.wet_mm().count();
    if count <= MOST_YEARS || dry as f64 <= MOST_DRY_SHARE * count as f64 {
        return None;
    }
    let cause = message!(
        "the values look like a record, not annual maxima: {dry} of {count} years have no rain",
        dry,
        count
    );
    let remedy = "Give each row its date, in a column named date";
    Some(Fault::new(Check::NotRain, cause, remedy))
}

/// Finds whether supposed maxima are the totals of their years.
fn annual_totals(look: &MaximaLook, gauge: &Gauge) -> Option<Fault> {
    let looks: &[TotalsLook] = match gauge.provenance.values {
        Grounds::Assumed => &TOTALS,
        Grounds::Stated | Grounds::Given => &TOTALS_CALLED_MAXIMA,
    };
    // Short durations are not scaled up, since a total is large whatever duration it is taken for.
    let median_mm = look.median_mm.min(look.daily_mm());
    let fits = |totals: &TotalsLook| median_mm > totals.median_mm && look.spread < totals.spread;
    let cause = if gauge.provenance.are_called_totals {
        message!("the heading calls the values totals, so they are not annual maxima")
    } else if look.years >= FEWEST_MAXIMA && looks.iter().any(fits) {
        message!(
            "the values look like annual totals, not maxima of {duration}: their median is \
             {median:.0} mm, and they vary by {spread:.0}% from year to year",
            duration = look.duration,
            median = look.median_mm,
            spread = 100.0 * look.spread
        )
    } else {
        return None;
    };
    let remedy = message!(
        "Design depths cannot be had from totals: give the record, or each year's largest depth. \
         Only if they are maxima in tenths of a millimetre, add {true_units}",
        true_units = setting("true-units").to("0.1mm")
    );
    Some(Fault::new(Check::AnnualTotals, cause, remedy))
}

/// Finds whether a few years of a table are far above all the rest, as their totals would be. One
/// such year is a single extreme, and is left to other checks.
fn stray_totals(all: &[MaximaSeries], look: &MaximaLook, gauge: &Gauge) -> Option<Fault> {
    let series = all.iter().find(|series| series.duration == look.duration)?;
    let rising_mm = sorted(series.wet_mm());
    let mut possible_firsts = FEWEST_STEADY_MAXIMA..rising_mm.len().saturating_sub(1);
    let first =
        possible_firsts.find(|&index| rising_mm[index] > STRAY_FACTOR * rising_mm[index - 1])?;
    let logs: Vec<f64> = rising_mm[..first].iter().map(|mm| mm.ln()).collect();
    if robust_deviation(&logs) > SPREAD_WITH_CYCLONES {
        return None;
    }
    let strays = series
        .observed_maxima()
        .filter(|maximum| maximum.depth_mm >= rising_mm[first]);
    let years: Vec<i16> = strays.map(|maximum| maximum.year).collect();
    let cause = message!(
        "the values of {years} are {least:.0} mm or more, where no other year has over {rest:.0} \
         mm, so they seem to be annual totals or in another unit",
        years = listed(&years),
        least = rising_mm[first],
        rest = rising_mm[first - 1]
    );
    let station = gauge.station.id_in_settings();
    let periods: Vec<String> = years
        .iter()
        .map(|year| format!("{station}@{year}"))
        .collect();
    let exclude = setting("exclude").to(periods.join(","));
    let remedy = message!("Correct them, or leave them out with {exclude}", exclude);
    Some(Fault::new(Check::AnnualTotals, cause, remedy))
}

/// Finds whether supposed maxima vary too little to be of rain, as those of temperature do.
fn too_steady(look: &MaximaLook) -> Option<Fault> {
    // Maxima that are all equal cannot be fitted, and the fit says so.
    let is_steady = look.spread > 0.0 && look.spread < LEAST_SPREAD;
    if look.years < FEWEST_STEADY_MAXIMA || !is_steady || look.median_mm < LEAST_MISTAKEN_MM {
        return None;
    }
    let cause = message!(
        "the values are not maxima of rain: they vary by only {spread:.0}% from year to year, \
         where rain's vary by 20% or more",
        spread = 100.0 * look.spread
    );
    Some(Fault::new(Check::NotRain, cause, name_the_column()))
}
