//! Years with no rain, or very little, in a wet climate. A gap was probably written as zeros.
//!
//! There are three checks: of a record, of a table of maxima, and of the annual totals of the
//! analysed stations. Each first makes sure that the climate is wet, since a desert can have a year
//! without rain. The limits are hyeto's own choices.

use super::outages;
use crate::averages::{lowest_decile, median, sorted};
use crate::calendar::Calendar;
use crate::climate::{AnnualTotal, annual_totals};
use crate::maxima::YearDepth;
use crate::quality::evidence::{
    Dating, MaximaEvidence, MaximumFinding, NetworkEvidence, RecordEvidence, RecordFinding,
    StationFinding,
};

/// It takes this many annual totals to tell that a climate is wet.
const FEWEST_TOTALS: usize = 5;
/// A record's climate is wet if the 10th percentile of its annual totals is above this. Years
/// without rain are left out of the percentile.
const WET_TOTAL_MM: f64 = 150.0;
/// A record is searched for rainless years only if it has a dry spell this long. That saves time on
/// most records.
const LONG_DRY_SPELL_HOURS: f64 = 180.0 * 24.0;

/// At least this many maxima above zero are needed to tell that a climate is wet.
const FEWEST_MAXIMA: usize = 8;
/// In a table of maxima, the climate is wet only if the 10th percentile of the daily maxima is
/// above this. For another duration, the limit is multiplied by the cube root of its length in
/// days.
const WET_DAILY_MAXIMUM_MM: f64 = 15.0;
/// That percentile must also exceed this share of the median. In a desert it does not, because the
/// maxima vary so much.
const WET_SHARE_OF_MEDIAN: f64 = 0.45;

/// A total is suspect below this share of the median total.
const LOW_YEAR_SHARE: f64 = 0.15;
/// Low totals are flagged only at a station whose median annual total is above this.
const WET_MEDIAN_MM: f64 = 300.0;

/// Finds a record's outages, and any other years without rain if its climate is wet.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let mut findings = outages::find(evidence);
    for year in rainless_years(evidence) {
        let overlaps = |outage: &RecordFinding| {
            outage.steps.start < year.steps.end && year.steps.start < outage.steps.end
        };
        if !findings.iter().any(overlaps) {
            findings.push(year);
        }
    }
    findings.sort_by_key(|finding| finding.steps.start);
    findings
}

/// Finds the complete years of a record that have no rain at all, if its climate is wet. This also
/// serves where rain falls on too few days, or is read too seldom, for a dry run to be judged.
fn rainless_years(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    if longest_dry_spell_hours(evidence) < LONG_DRY_SPELL_HOURS {
        return Vec::new();
    }
    let calendar = Calendar::new(evidence.record, evidence.year_start);
    let totals = annual_totals(&calendar);
    let mut rainy_mm = sorted_totals(&totals);
    rainy_mm.retain(|&total_mm| total_mm > 0.0);
    let lowest_decile_mm = lowest_decile(&rainy_mm).unwrap_or(0.0);
    if rainy_mm.len() < FEWEST_TOTALS || lowest_decile_mm <= WET_TOTAL_MM {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for year in &calendar.years {
        let rainless = AnnualTotal {
            year: year.number,
            total_mm: 0.0,
        };
        if totals.contains(&rainless) {
            findings.push(RecordFinding {
                steps: evidence.record.clipped(year.steps.clone()),
                later_steps: Vec::new(),
                dating: Dating::Year,
                rain: None,
                detail: format!(
                    "no rain all year, where nine other years in ten have over \
                     {lowest_decile_mm:.0} mm"
                ),
            });
        }
    }
    findings
}

/// Measures the longest time from one wet step to the next, or to an end of the record.
fn longest_dry_spell_hours(evidence: &RecordEvidence<'_>) -> f64 {
    let mut longest = 0;
    let mut previous = 0;
    for step in &evidence.wet.steps {
        longest = longest.max(step.index - previous);
        previous = step.index;
    }
    longest = longest.max(evidence.record.readings.len() - previous);
    longest as f64 * evidence.record.step.hours()
}

/// Finds the observed maxima of zero in a table, if its other maxima show a wet climate.
pub(super) fn check_maxima(evidence: &MaximaEvidence<'_>) -> Vec<MaximumFinding> {
    let lowest_decile_mm = lowest_decile(evidence.wet_mm).unwrap_or(0.0);
    let median_mm = median(evidence.wet_mm).unwrap_or(0.0);
    let days = evidence.series.duration.hours() / 24.0;
    let least_wet_mm = (WET_DAILY_MAXIMUM_MM * days.cbrt()).max(WET_SHARE_OF_MEDIAN * median_mm);
    let is_wet_climate = evidence.wet_mm.len() >= FEWEST_MAXIMA && lowest_decile_mm > least_wet_mm;
    let mut findings = Vec::new();
    for YearDepth { year, depth_mm } in evidence.series.observed_maxima() {
        if is_wet_climate && depth_mm == 0.0 {
            findings.push(MaximumFinding {
                year,
                depth_mm,
                detail: format!("nine in ten other years have over {lowest_decile_mm:.0} mm"),
            });
        }
    }
    findings
}

/// Finds the years whose total is a small share of their station's median, in wet climates.
pub(super) fn check_network(evidence: &NetworkEvidence<'_>) -> Vec<StationFinding> {
    let mut findings = Vec::new();
    for (station, reviewed) in evidence.stations.iter().enumerate() {
        let Some(climate) = reviewed.climate else {
            continue;
        };
        let totals = &climate.annual_totals;
        let median_mm = median(&sorted_totals(totals)).unwrap_or(0.0);
        if totals.len() < FEWEST_TOTALS || median_mm <= WET_MEDIAN_MM {
            continue;
        }
        for &AnnualTotal { year, total_mm } in totals {
            if total_mm < LOW_YEAR_SHARE * median_mm {
                findings.push(StationFinding {
                    station,
                    year: Some(year),
                    rain: None,
                    detail: format!(
                        "a total of {total_mm:.0} mm, where the median is {median_mm:.0} mm"
                    ),
                });
            }
        }
    }
    findings
}

/// Gives the millimetres of some annual totals, in rising order.
fn sorted_totals(totals: &[AnnualTotal]) -> Vec<f64> {
    sorted(totals.iter().map(|annual| annual.total_mm))
}
