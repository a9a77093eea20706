//! The annual maxima of many gauges, after the quality checks.

use std::collections::BTreeSet;

use hyeto_base::{Duration, Error, NoticeKind, Notices, listed, message, setting};
use rayon::prelude::*;

use crate::gauge::{Gauge, Measurements};
use crate::maxima::MaximaSeries;
use crate::quality::{QualityOptions, Screened, screen};
use crate::year_start::YearStart;

/// Runs the quality checks, and finds each gauge's annual maxima among the values that remain. The
/// result has a list for each gauge, with a series for each duration. No fixed-interval factor is
/// applied.
///
/// Without `durations`, each gauge gives the durations that suit its step. It is an error to ask
/// for a duration that no gauge measures. Warnings are added to `notices`.
pub fn annual_maxima(
    gauges: &[Gauge],
    durations: Option<&[Duration]>,
    year_start: YearStart,
    quality: &QualityOptions,
    notices: &mut Notices,
) -> Result<Vec<Vec<MaximaSeries>>, Error> {
    let screened = screen(gauges, quality, year_start)?;
    let (maxima, notices_by_gauge): (Vec<_>, Vec<_>) = screened
        .par_iter()
        .map(|screened| {
            let mut own_notices = Notices::default();
            let maxima = maxima_of(screened, durations, year_start, &mut own_notices);
            (maxima, own_notices)
        })
        .unzip();
    for &duration in durations.unwrap_or_default() {
        if !maxima.iter().any(|all| has_duration(all, duration)) {
            return Err(unmeasured_duration_error(duration, gauges));
        }
    }
    for own_notices in notices_by_gauge {
        notices.append(own_notices);
    }
    let flags: Vec<_> = screened.into_iter().flat_map(|gauge| gauge.flags).collect();
    quality.report(&flags, notices);
    Ok(maxima)
}

/// Finds one gauge's maxima, and warns if it lacks durations. A gauge with a fault gives
/// a warning and no maxima.
fn maxima_of(
    screened: &Screened<'_>,
    durations: Option<&[Duration]>,
    year_start: YearStart,
    notices: &mut Notices,
) -> Vec<MaximaSeries> {
    let id = &screened.gauge.station.id;
    if let Some(fault) = &screened.fault {
        let warning = "Some stations do not look like rain as they were read, and are left out";
        notices
            .warn(NoticeKind::LeftOut, warning)
            .about_with(id, fault.explained(&screened.gauge.station));
        return Vec::new();
    }
    let wanted = match durations {
        Some(given) => given.iter().copied().collect(),
        None => screened.gauge.natural_durations(),
    };
    let mut all_series = screened
        .gauge
        .find_maxima(&wanted, year_start, notices)
        .series;
    all_series.retain(|series| wanted.contains(&series.duration));
    if durations.is_some() && all_series.len() < wanted.len() {
        let lacking = listed(
            wanted
                .iter()
                .filter(|&&duration| !has_duration(&all_series, duration)),
        );
        let warning = "Some stations do not measure every duration asked for";
        notices
            .warn(NoticeKind::Skipped, warning)
            .about_with(id, message!("{lacking}", lacking));
    }
    if !all_series.is_empty() && all_series.iter().all(|series| series.years.is_empty()) {
        let warning = "Some stations have no measurement at all";
        notices.warn(NoticeKind::LeftOut, warning).about(id);
    }
    all_series
}

/// Tells whether one of the series is of this duration.
fn has_duration(all: &[MaximaSeries], duration: Duration) -> bool {
    all.iter().any(|series| series.duration == duration)
}

/// Makes the error for a duration that no gauge measures, and says which durations there are.
fn unmeasured_duration_error(duration: Duration, gauges: &[Gauge]) -> Error {
    let mut available = BTreeSet::new();
    for gauge in gauges {
        available.insert(match &gauge.measurements {
            Measurements::Record(record) => format!("multiples of {}", record.step),
            Measurements::Maxima(all) => listed(all.iter().map(|series| series.duration)),
        });
    }
    Error::insufficient(message!(
        "no station measures {duration}: the input has {available}",
        duration,
        available = listed(available)
    ))
    .with_remedy(message!(
        "Ask for one of those with {durations}",
        durations = setting("durations")
    ))
}
