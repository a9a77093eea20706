//! Whole gauges whose depths are too small or too large for the unit that they were read in.
//!
//! Rain has about the same size everywhere. A wet day brings 2 to 25 mm on average, and the wettest
//! day of a year 20 to 200 mm, while units differ by a factor of 10 or 25. The exceptions are polar
//! and foggy deserts on one side, and monsoon mountains on the other. How the values are rounded
//! helps there: inches have two decimals, and tenths of a millimetre have none.
//!
//! Less proof is needed against a unit that was only assumed than against one that the file states.
//! A unit that the user gives is doubted only if no place on Earth has such rain. All the limits
//! are hyeto's own choices.

use hyeto_base::{Duration, Message, message};

use super::long_totals::single_days;
use crate::gauge::{Gauge, Measurements};
use crate::maxima::MaximaSeries;
use crate::provenance::{Grounds, Provenance};
use crate::quality::check::Check;
use crate::quality::evidence::GaugeEvidence;
use crate::quality::fault::Fault;
use crate::quality::likely_unit::{
    CENTIMETRES, HUNDREDTHS, INCHES, METRES, MILLIMETRES, TENTHS, Unit, advice_for_all,
    advice_for_station,
};
use crate::quality::look::{
    MaximaLook, RainyDay, RecordLook, Rounding, days_of, is_monsoon, measured_days,
};
use crate::record::Record;

/// A record needs this many wet steps to show anything of its unit.
const FEWEST_WET_STEPS: usize = 20;
/// With this many wet days, their mean depth is known well.
const MANY_WET_DAYS: usize = 40;
/// A record this long holds the wet season, so that its wettest day says something.
const MOST_OF_A_YEAR_DAYS: f64 = 300.0;
/// A table needs this many maxima above zero to show anything of its unit.
const FEWEST_MAXIMA: usize = 5;

/// Outside deserts and the polar lands, the wettest day of a year has more than this.
const SMALL_YEARLY_DAY_MM: f64 = 12.0;
/// Outside them, the mean wet day has more than this.
const SMALL_WET_DAY_MM: f64 = 2.5;
/// Outside them, a year has more than this. In inches or centimetres, hardly any place has.
const SMALL_ANNUAL_MM: f64 = 300.0;
/// Even in a desert, the mean wet day has more than this, unless fog or drizzle is counted.
const TINY_WET_DAY_MM: f64 = 0.8;
/// A gauge whose wettest days have less than this is in metres, or in a rate by the second.
const TINY_YEARLY_DAY_MM: f64 = 0.4;
/// Only a desert has a wettest day of the year with less than this.
const SHRUNKEN_YEARLY_DAY_MM: f64 = 5.0;
/// A desert has fewer notable days a year than this, except on the polar ice.
const WET_CLIMATE_DAYS: f64 = 40.0;
/// On the polar ice, a model has a little snow on more than this share of days.
const ICE_CAP_WET_SHARE: f64 = 0.9;
/// The drizzle of a foggy desert wets a gauge as often, but with less than this in a year.
const FOG_DESERT_ANNUAL_MM: f64 = 18.0;
/// A place with fewer wet days a year than this is a desert.
const DESERT_WET_DAYS: f64 = 25.0;
/// In a desert the maxima have a greater spread than this, since some years have next to no rain.
const DESERT_SPREAD: f64 = 0.7;
/// In most wet climates the maxima have a smaller spread than this.
const WET_CLIMATE_SPREAD: f64 = 0.42;
/// Annual maxima of rain have at least this spread.
const LEAST_SPREAD: f64 = 0.1;

/// How large a record's days may be.
struct LargestDays {
    /// The mean wet day.
    wet_day_mm: f64,
    /// The day that is reached once a year.
    yearly_day_mm: f64,
}

/// Few places have larger days than these. Whole numbers beyond them are doubted if the unit was
/// only assumed.
const LARGE: LargestDays = LargestDays {
    wet_day_mm: 27.0,
    yearly_day_mm: 170.0,
};
/// The same for whole numbers whose unit the file states.
const VERY_LARGE: LargestDays = LargestDays {
    wet_day_mm: 33.0,
    yearly_day_mm: 220.0,
};
/// No place has larger days than these. Cherrapunji has about 65 and 600 mm.
const UNEARTHLY: LargestDays = LargestDays {
    wet_day_mm: 90.0,
    yearly_day_mm: 500.0,
};
/// Daily maxima in whole numbers are doubted if their median is above this.
const LARGE_MAXIMUM_MM: f64 = 250.0;
/// No place has a median daily maximum above this.
const UNEARTHLY_MAXIMUM_MM: f64 = 900.0;

/// Finds whether a gauge's depths, as a whole, point to another unit.
pub(super) fn check_gauge(evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    match &evidence.gauge.measurements {
        Measurements::Record(record) => check_record(record, evidence),
        Measurements::Maxima(all) => check_maxima(all, evidence.gauge),
    }
}

/// Judges a record by its daily totals.
fn check_record(record: &Record, evidence: &GaugeEvidence<'_>) -> Option<Fault> {
    let provenance = evidence.gauge.provenance;
    if record.step > Duration::DAY || evidence.wet.steps.len() < FEWEST_WET_STEPS {
        return None;
    }
    let look = RecordLook::new(evidence.days, measured_days(record, days_of(record)))?;
    let depths_mm = evidence.wet.steps.iter().map(|step| step.depth_mm());
    let rounding = Rounding::of(depths_mm.map(|mm| mm / provenance.mm_per_unit));
    let is_coarse = is_coarse(rounding, provenance);
    let unit = if is_too_small(&look, rounding, provenance.unit) {
        larger_unit(look.yearly_day_mm, rounding, provenance)
    } else if is_too_large(record, evidence.days, is_coarse, provenance.unit)
        && is_too_large(
            record,
            &single_days(record, evidence),
            is_coarse,
            provenance.unit,
        )
    {
        smaller_unit(look.yearly_day_mm, provenance)
    } else {
        return None;
    };
    let figures = message!(
        "a wet day has {wet_day:.2} mm on average, and the wettest days have {large:.1} mm",
        wet_day = look.wet_day_mm,
        large = look.yearly_day_mm
    );
    let figures = with_annual_total(figures, &look);
    Some(fault(evidence.gauge, figures, look.yearly_day_mm, unit))
}

/// Adds the annual total to a record's figures, if the record is long enough to have one.
fn with_annual_total(figures: Message, look: &RecordLook) -> Message {
    if look.measured_days < MOST_OF_A_YEAR_DAYS {
        return figures;
    }
    message!(
        "a year has {annual:.0} mm on {days:.0} wet days, {figures}",
        annual = look.annual_mm(),
        days = look.wet_days_a_year(),
        figures
    )
}

/// Tells whether depths were read in steps of a millimetre or more. Gauges measure more finely than
/// that, so it suggests that the true unit is smaller.
fn is_coarse(rounding: Rounding, provenance: Provenance) -> bool {
    let step = match rounding {
        Rounding::Whole => 1.0,
        Rounding::Tenths => 0.1,
        Rounding::Hundredths | Rounding::Finer => return false,
    };
    step * provenance.mm_per_unit > 0.99
}

/// Tells whether a record's days are too small for its unit.
fn is_too_small(look: &RecordLook, rounding: Rounding, unit: Grounds) -> bool {
    let is_long = look.measured_days >= MOST_OF_A_YEAR_DAYS && look.wet_days >= MANY_WET_DAYS;
    let has_small_storms = look.yearly_day_mm < SMALL_YEARLY_DAY_MM;
    let is_small = has_small_storms
        && look.wet_day_mm < SMALL_WET_DAY_MM
        && look.annual_mm() < SMALL_ANNUAL_MM;
    let is_tiny = is_small && look.wet_day_mm < TINY_WET_DAY_MM;
    let is_small_outside_desert = is_long && is_small && look.wet_days_a_year() >= DESERT_WET_DAYS;
    let is_vanishing = look.yearly_day_mm < TINY_YEARLY_DAY_MM && rounding == Rounding::Finer;
    let has_two_decimals = rounding == Rounding::Hundredths;
    match unit {
        Grounds::Assumed if has_two_decimals => is_tiny || is_small_outside_desert,
        Grounds::Assumed => is_vanishing || is_small_outside_desert,
        Grounds::Stated if has_two_decimals => is_small_outside_desert || (is_long && is_tiny),
        Grounds::Stated => is_long && (is_vanishing || is_shrunken(look, rounding)),
        Grounds::Given => false,
    }
}

/// Tells whether a record has the storms of a desert, but as many days near their size as a wet
/// climate has. A model's rate by the hour looks so when it is labelled as one by the day.
fn is_shrunken(look: &RecordLook, rounding: Rounding) -> bool {
    let may_be_fog = rounding != Rounding::Finer && look.annual_mm() < FOG_DESERT_ANNUAL_MM;
    look.yearly_day_mm < SHRUNKEN_YEARLY_DAY_MM
        && look.notable_days_a_year >= WET_CLIMATE_DAYS
        && !may_be_fog
        && look.wet_share() < ICE_CAP_WET_SHARE
}

/// Tells whether a record's days are too large for its unit.
fn is_too_large(record: &Record, days: &[RainyDay], is_coarse: bool, unit: Grounds) -> bool {
    let Some(look) = RecordLook::new(days, measured_days(record, days_of(record))) else {
        return false;
    };
    let exceeds = |limits: LargestDays| {
        look.wet_day_mm > limits.wet_day_mm && look.yearly_day_mm > limits.yearly_day_mm
    };
    if look.wet_days < FEWEST_WET_STEPS {
        return false;
    }
    let is_unusual = match unit {
        Grounds::Assumed => exceeds(LARGE),
        Grounds::Stated => exceeds(VERY_LARGE),
        Grounds::Given => false,
    };
    exceeds(UNEARTHLY) || (is_unusual && is_coarse && !is_monsoon(record, days))
}

/// Judges a table of maxima by the series that is nearest to a day.
fn check_maxima(all: &[MaximaSeries], gauge: &Gauge) -> Option<Fault> {
    let provenance = gauge.provenance;
    let look = MaximaLook::nearest_to_a_day(all).filter(|look| look.years >= FEWEST_MAXIMA)?;
    let depths_mm = all.iter().flat_map(MaximaSeries::wet_mm);
    let numbers: Vec<f64> = depths_mm.map(|mm| mm / provenance.mm_per_unit).collect();
    let rounding = Rounding::of(numbers.iter().copied());
    let daily_mm = look.daily_mm();
    let is_small =
        daily_mm < SMALL_YEARLY_DAY_MM && (LEAST_SPREAD..DESERT_SPREAD).contains(&look.spread);
    // Maxima in inches are smaller than this, or have two decimals.
    let may_be_desert = rounding != Rounding::Hundredths
        && daily_mm > SHRUNKEN_YEARLY_DAY_MM
        && look.spread > WET_CLIMATE_SPREAD;
    let is_too_small = match provenance.unit {
        Grounds::Assumed => is_small && !may_be_desert,
        Grounds::Stated => is_small && rounding == Rounding::Hundredths,
        Grounds::Given => false,
    };
    let is_large = daily_mm > LARGE_MAXIMUM_MM
        && is_coarse(rounding, provenance)
        && provenance.unit != Grounds::Given;
    let unit = if is_too_small {
        larger_unit(daily_mm, rounding, provenance)
    } else if is_large || daily_mm > UNEARTHLY_MAXIMUM_MM {
        smaller_unit(daily_mm, provenance)
    } else {
        return None;
    };
    let figures = message!(
        "the median maximum of {duration} is {median:.1} mm",
        duration = look.duration,
        median = look.median_mm
    );
    Some(fault(gauge, figures, look.median_mm, unit))
}

/// Guesses the unit of depths that are too small, from the wettest day of a usual year as read.
fn larger_unit(yearly_day_mm: f64, rounding: Rounding, provenance: Provenance) -> Unit {
    match Unit::as_read(provenance) {
        Some(TENTHS) => MILLIMETRES,
        Some(HUNDREDTHS) if rounding == Rounding::Hundredths => INCHES,
        Some(HUNDREDTHS) => MILLIMETRES,
        _ if yearly_day_mm < TINY_YEARLY_DAY_MM && rounding == Rounding::Finer => METRES,
        _ if rounding == Rounding::Tenths && yearly_day_mm > SHRUNKEN_YEARLY_DAY_MM => CENTIMETRES,
        _ => INCHES,
    }
}

/// Guesses the unit of depths that are too large, from the wettest day of a usual year as read.
fn smaller_unit(yearly_day_mm: f64, provenance: Provenance) -> Unit {
    let is_large_in_mm = yearly_day_mm / provenance.mm_per_unit > LARGE.yearly_day_mm;
    match Unit::as_read(provenance) {
        Some(INCHES) if is_large_in_mm => HUNDREDTHS,
        Some(INCHES | CENTIMETRES | METRES) => MILLIMETRES,
        None if provenance.is_rate => MILLIMETRES,
        _ => TENTHS,
    }
}

/// Makes the fault of a gauge with these figures. One of them, `large_mm`, is also shown as it
/// would be in the likely unit.
fn fault(gauge: &Gauge, figures: Message, large_mm: f64, likely: Unit) -> Fault {
    let provenance = gauge.provenance;
    let doubt = match provenance.unit {
        Grounds::Assumed => {
            "no unit is stated, and in millimetres the values do not look like rain"
        }
        Grounds::Stated => "the values do not look like rain in the unit that the file states",
        Grounds::Given => "the values do not look like rain in the unit that was given",
    };
    let units: Vec<Unit> = [Some(likely), likely.look_alike()]
        .into_iter()
        .flatten()
        .collect();
    let converted = units.iter().map(|unit| {
        let depth = large_mm * unit.factor_for(provenance);
        message!(
            "{depth:.1} mm if the unit is {name}",
            depth,
            name = unit.name
        )
    });
    let cause = message!(
        "{doubt}: {figures}. That would be {converted}",
        doubt,
        figures,
        converted = Message::joined(converted, ", or ")
    );
    Fault::new(Check::WrongUnit, cause, advice_for_station(gauge, &units))
        .with_remedy_for_all(advice_for_all(provenance, &units))
}
