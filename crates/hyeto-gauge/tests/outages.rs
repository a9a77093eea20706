//! Outages that are written as zeros, and gaps during storms.

use std::ops::Range;

use hyeto_base::{Notices, random};
use hyeto_gauge::quality::{Check, Flag, Period, QualityOptions, screen};
use hyeto_gauge::*;
use rand::RngExt;

/// Simulates this many years of days from 1970. `usual` gives the chance of rain on each day, and
/// wet days come in spells.
fn rain(years: usize, usual: impl Fn(usize) -> f64) -> Vec<Option<f64>> {
    let mut generator = random::stream(1, "rain", 0);
    let mut was_wet = false;
    let mut depths_mm = Vec::new();
    for day in 0..(years as f64 * 365.25) as usize {
        was_wet = generator.random_bool(0.7 * usual(day) + 0.3 * f64::from(was_wet));
        let depth_mm = 0.2 - 8.0 * generator.random_range(1e-6_f64..1.0).ln();
        depths_mm.push(Some(if was_wet { depth_mm } else { 0.0 }));
    }
    depths_mm
}

/// Makes a gauge on the x axis, with steps from 1970. It need not be like rain as a whole.
fn gauge(x_km: f64, step: Duration, depths_mm: &[Option<f64>]) -> Gauge {
    let reading = |mm: &Option<f64>| mm.and_then(Reading::from_mm).unwrap_or(Reading::MISSING);
    let readings = depths_mm.iter().map(reading).collect();
    let station = Station {
        position: Some(Position::Projected { x_km, y_km: 0.0 }),
        ..Station::new(x_km.to_string())
    };
    let record = Record {
        start: 0,
        utc_offset: None,
        step,
        readings,
    };
    let mut gauge = Gauge::new(station, Measurements::Record(record));
    gauge.provenance.is_trusted = true;
    gauge
}

/// Gives a copy of some days, in which a stretch has one value.
fn with(depths_mm: &[Option<f64>], days: Range<usize>, value: Option<f64>) -> Vec<Option<f64>> {
    let mut changed = depths_mm.to_vec();
    changed[days].fill(value);
    changed
}

/// Gives the flags that one check raises at the first of some gauges.
fn flags_of(check: Check, gauges: &[Gauge], options: &QualityOptions) -> Vec<Flag> {
    let mut flags = screen(gauges, options, YearStart::default())
        .unwrap()
        .remove(0)
        .flags;
    flags.retain(|flag| flag.check == check);
    flags
}

/// Lists when the outages of the first of some daily records begin. The records are 10 km apart.
fn outages(records: &[&[Option<f64>]]) -> Vec<String> {
    let placed =
        |(index, days): (u8, &&[Option<f64>])| gauge(10.0 * f64::from(index), Duration::DAY, days);
    let gauges: Vec<Gauge> = (0..).zip(records).map(placed).collect();
    let flags = flags_of(Check::FalseZeros, &gauges, &QualityOptions::default());
    flags.into_iter().map(|flag| flag.when).collect()
}

#[test]
fn outages_of_months_or_years_are_found_anywhere_in_a_record() {
    let days = rain(15, |_| 0.4);
    assert!(outages(&[&days]).is_empty());
    let end = days.len();
    for stretch in [0..100, 2000..2090, end - 100..end] {
        assert_eq!(outages(&[&with(&days, stretch, Some(0.0))]).len(), 1);
    }
    let first_years = with(&days, 0..1826, Some(0.0));
    assert_eq!(
        outages(&[&first_years]),
        ["1970", "1971", "1972", "1973", "1974"]
    );
}

#[test]
fn outages_in_a_third_of_the_years_of_an_hourly_record_do_not_hide_each_other() {
    let mut days = rain(9, |_| 0.35);
    for year in [0, 4, 8] {
        days = with(&days, 365 * year + 120..365 * year + 240, Some(0.0));
    }
    let mut hours = vec![Some(0.0); 24 * days.len()];
    for (day, depth_mm) in days.iter().enumerate() {
        hours[24 * day + day % 24] = *depth_mm;
    }
    let gauges = [gauge(0.0, Duration::HOUR, &hours)];
    assert_eq!(
        flags_of(Check::FalseZeros, &gauges, &QualityOptions::default()).len(),
        3
    );
}

#[test]
fn short_outages_are_found_if_they_keep_recurring() {
    let mut days = rain(18, |_| 0.4);
    for year in (1..18).step_by(3) {
        days = with(&days, 365 * year + 100..365 * year + 150, Some(0.0));
    }
    assert_eq!(outages(&[&days]).len(), 6);
}

#[test]
fn a_year_without_rain_is_confirmed_by_its_number() {
    let days = with(&rain(15, |_| 0.4), 1461..1826, Some(0.0));
    let mut options = QualityOptions::default();
    options.confirm.push(Period {
        station: "0".to_owned(),
        when: "1974".to_owned(),
    });
    let gauges = [gauge(0.0, Duration::DAY, &days)];
    let screened = screen(&gauges, &options, YearStart::default()).unwrap();
    assert_eq!(*screened[0].gauge, gauges[0]);
}

#[test]
fn dry_seasons_a_failed_monsoon_and_deserts_are_no_outages() {
    let is_summer = |day: usize| (150..270).contains(&((day as f64 % 365.25) as usize));
    let mediterranean = rain(40, |day| if is_summer(day) { 0.01 } else { 0.35 });
    let failing_monsoon = rain(40, |day| match (is_summer(day), day / 365 % 9) {
        (false, _) => 0.003,
        (true, 0) => 0.04,
        (true, year) => 0.3 + 0.05 * year as f64,
    });
    let desert = with(&rain(40, |_| 0.02), 3000..4200, Some(0.0));
    for days in [mediterranean, failing_monsoon, desert] {
        assert!(outages(&[&days]).is_empty());
    }
}

#[test]
fn neighbours_show_a_short_outage_and_clear_a_drought() {
    let days = rain(15, |_| 0.4);
    let six_weeks = with(&days, 2000..2042, Some(0.0));
    assert!(outages(&[&six_weeks]).is_empty());
    assert_eq!(outages(&[&six_weeks, &days, &days]).len(), 1);
    let three_months = with(&days, 2000..2090, Some(0.0));
    assert!(outages(&[&three_months, &three_months, &three_months]).is_empty());
}

#[test]
fn a_gap_during_a_storm_that_the_neighbours_saw_is_flagged() {
    let days = with(&rain(15, |_| 0.4), 2000..2001, Some(130.0));
    let beside_neighbours = |gap: Range<usize>| {
        let own = gauge(0.0, Duration::DAY, &with(&days, gap, None));
        [
            own,
            gauge(10.0, Duration::DAY, &days),
            gauge(20.0, Duration::DAY, &days),
        ]
    };
    let options = QualityOptions::default();
    assert!(flags_of(Check::MissedStorm, &beside_neighbours(2005..2030), &options).is_empty());
    let flags = flags_of(Check::MissedStorm, &beside_neighbours(1999..2003), &options);
    assert_eq!(flags.len(), 1);
    assert_eq!(flags[0].when, "1975-06-24");
    let mut notices = Notices::default();
    options.report(&flags, &mut notices);
    assert_eq!(
        notices.iter().next().unwrap().level,
        hyeto_base::Level::Warning
    );
}
