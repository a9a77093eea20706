//! The section that puts the methods and the settings into words.
//!
//! Each function writes one entry of the section. Infill is the filling of a station's missing
//! years from other stations, which are called its donors.

use hyeto_gauge::infill::{InfillMethod, Normal};
use hyeto_idf::IdfStudy;

use crate::Cover;
use crate::format::gaps_sentence;
use crate::page::Page;

/// The paper whose procedure the analysis follows and extends.
const REFERENCE: &str = "Alhbib, I. T., Elsebaie, I. H. and Alhathloul, S. H. (2026). Statistical \
                         development of rainfall IDF curves and machine learning-based bias \
                         assessment: a case study of Wadi Al-Rummah, Saudi Arabia. Hydrology \
                         13(3), 96.";

/// Writes the section, and after it the inputs and settings of the run.
pub(super) fn write(page: &mut Page, study: &IdfStudy, cover: &Cover) {
    page.section("methods", "Methods");
    page.definitions(&[
        ("Annual maxima", describe_maxima(study)),
        ("Quality", describe_quality(study)),
        ("Missing years", describe_infill(study)),
        ("Distribution", describe_distribution(study)),
        ("Durations", describe_durations(study)),
        ("Intervals", describe_intervals(study)),
        ("Reference", REFERENCE.to_owned()),
    ]);
    page.settings_and_inputs(cover);
}

/// Describes how the annual maxima were found, and how many observed years a station needs.
fn describe_maxima(study: &IdfStudy) -> String {
    let years_needed = study.options.years_needed();
    let years_needed_sentence = format!("A station needs {years_needed} observed years.");
    let has_records = study.stations.iter().any(|idf| idf.climate.is_some());
    if !has_records {
        return format!("Taken as the input gives them. {years_needed_sentence}");
    }
    let first_month = study.options.year_start;
    let gaps = gaps_sentence(study.options.partial_years);
    format!(
        "The largest sum over a window that slides step by step, in years that begin in \
         {first_month}. {gaps} Days outside the season in which a gauge is read do not count as \
         missing. {years_needed_sentence}"
    )
}

/// Describes what became of doubtful values.
fn describe_quality(study: &IdfStudy) -> String {
    let set_aside_or_kept = if study.options.quality.set_aside {
        "set aside"
    } else {
        "flagged and kept"
    };
    format!(
        "Depths above the world record, lone spikes, record days with dry neighbours and rainless \
         years in a wet climate are {set_aside_or_kept}. Other suspect values are flagged and kept."
    )
}

/// Describes how missing years were filled, and from which stations.
fn describe_infill(study: &IdfStudy) -> String {
    let Some(method) = study.infill else {
        return "Not filled.".to_owned();
    };
    let rules = study.options.donors;
    let estimate = infill_estimate(method, rules.normal);
    let common_years = rules.min_common_years;
    let correlation = rules.min_correlation;
    format!(
        "Filled with {estimate}, and never with less than the year is known to have had. A donor \
         must have observed that year, and share {common_years} years with a correlation of \
         {correlation} or more. At most half of a series is filled."
    )
}

/// Describes the value that a method of infill puts in a missing year. `normal` says which
/// long-term mean is used to scale a donor's value to the station.
fn infill_estimate(method: InfillMethod, normal: Normal) -> String {
    let long_term_means = if normal == Normal::Totals {
        "mean annual totals"
    } else {
        "mean annual maxima"
    };
    match method {
        InfillMethod::NearestRatio => {
            format!(
                "the nearest donor's maximum, times the ratio of the two stations' \
                 {long_term_means}"
            )
        }
        InfillMethod::NormalRatio => {
            format!(
                "the mean of up to ten donors' maxima, each times the ratio of {long_term_means}"
            )
        }
        InfillMethod::Idw => {
            "up to ten donors' maxima, weighted by inverse squared distance".to_owned()
        }
        InfillMethod::Mean => "the mean of up to ten donors' maxima".to_owned(),
    }
}

/// Gives the method's own description, and the conventions that all methods share.
fn describe_distribution(study: &IdfStudy) -> String {
    let description = study.options.method.describe();
    format!(
        "{description} A positive GEV or GP shape is a heavy tail. Years without rain enter as a \
         probability of zero depth."
    )
}

/// Describes how unmeasured durations were found, and what became of curves that cross.
fn describe_durations(study: &IdfStudy) -> String {
    let scaled = match &study.options.subdaily {
        Some(subdaily) => format!(" Shorter ones are scaled from the shortest by {subdaily}."),
        None => String::new(),
    };
    let crossings = if study.options.method.repairs_crossings() {
        "Depths are raised where needed, so that depth does not fall with duration, and intensity \
         does not rise from a duration to its multiples."
    } else {
        "Crossing curves are reported and left as fitted."
    };
    format!(
        "Section 2 gives the fixed-interval factors. Durations between measured ones are \
         interpolated in log-log.{scaled} {crossings}"
    )
}

/// Gives the method's own description of its intervals, if any were computed.
fn describe_intervals(study: &IdfStudy) -> String {
    match study.options.bootstrap {
        0 => "Not computed.".to_owned(),
        replicates => study.options.method.describe_intervals(replicates),
    }
}
