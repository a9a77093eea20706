//! Annual maxima from records whose answer is known.

use hyeto_base::{ErrorKind, Notices, random};
use hyeto_gauge::YearStatus::{Incomplete, Observed};
use hyeto_gauge::*;
use jiff::civil::{Date, date};
use rand::RngExt;

/// Makes the reading of a depth in millimetres, where None is a missing step.
fn reading(depth_mm: Option<f64>) -> Reading {
    depth_mm.map_or(Reading::MISSING, |mm| Reading::from_mm(mm).unwrap())
}

/// Makes a daily record from `first` to `last`, with the depth that a function gives each day.
fn daily(first: Date, last: Date, depth_mm: impl Fn(Date) -> Option<f64>) -> Record {
    let days = first
        .series(jiff::Span::new().days(1))
        .take_while(|&day| day <= last);
    Record {
        utc_offset: None,
        start: midnight(first),
        step: Duration::DAY,
        readings: days.map(|day| reading(depth_mm(day))).collect(),
    }
}

/// Asks for a record's annual maxima of one duration.
fn try_maxima(
    record: &Record,
    duration: &str,
    year_start: &str,
) -> Result<Vec<AnnualMaximum>, hyeto_base::Error> {
    let mut gauge = Gauge::new(Station::new("A"), Measurements::Record(record.clone()));
    // The records of these tests are simple patterns, and need not be like rain.
    gauge.provenance.is_trusted = true;
    let by_gauge = annual_maxima(
        &[gauge],
        Some(&[duration.parse()?]),
        year_start.parse()?,
        &Default::default(),
        &mut Notices::default(),
    )?;
    Ok(by_gauge[0][0].years.clone())
}

/// Finds a record's annual maxima of one duration, in calendar years.
fn maxima(record: &Record, duration: &str) -> Vec<AnnualMaximum> {
    try_maxima(record, duration, "1").unwrap()
}

/// Gives the year of each maximum.
fn years(maxima: &[AnnualMaximum]) -> Vec<i16> {
    maxima.iter().map(|maximum| maximum.year).collect()
}

/// Gives the depth of each maximum.
fn depths(maxima: &[AnnualMaximum]) -> Vec<Option<f64>> {
    maxima.iter().map(|maximum| maximum.depth_mm).collect()
}

/// Gives the status of each maximum, as tables name it.
fn statuses(maxima: &[AnnualMaximum]) -> Vec<&'static str> {
    maxima.iter().map(|maximum| maximum.status.name()).collect()
}

#[test]
fn years_stay_on_the_calendar_from_a_start_in_mid_year_through_leap_years() {
    let record = daily(date(1995, 7, 1), date(2000, 12, 31), |day| {
        Some(match (day.year(), day.month(), day.day()) {
            (1996, 12, 31) => 30.0,
            (1997, 1, 1) => 20.0,
            (2000, 9, 30) => 50.0,
            (2000, 10, 1) => 40.0,
            _ => 0.0,
        })
    });

    let from_january = maxima(&record, "1d");
    assert_eq!(years(&from_january), Vec::from_iter(1995..=2000));
    assert_eq!(
        depths(&from_january),
        [0.0, 30.0, 20.0, 0.0, 0.0, 50.0].map(Some)
    );
    assert_eq!(from_january[0].status, Incomplete);

    let from_october = try_maxima(&record, "1d", "oct").unwrap();
    assert_eq!(years(&from_october), Vec::from_iter(1994..=2000));
    assert_eq!(
        depths(&from_october),
        [0.0, 0.0, 30.0, 0.0, 0.0, 50.0, 40.0].map(Some)
    );

    let across_new_year = &maxima(&record, "2d")[2];
    assert_eq!(across_new_year.year, 1997);
    assert_eq!(across_new_year.depth_mm, Some(50.0));
    assert_eq!(across_new_year.status, Observed);
}

#[test]
fn a_gap_is_judged_by_its_season_and_not_by_the_years_maximum() {
    // Storms come only in July. 2003 and 2004 lack it, and 2005 and 2006 lack January to April.
    let storms = [30.0, 50.0, 1.0, 500.0, 2.0, 400.0, 40.0, 35.0, 45.0, 60.0];
    let record = daily(date(2001, 1, 1), date(2010, 12, 31), |day| {
        let storm = storms[(day.year() - 2001) as usize];
        match (day.year(), day.month(), day.day()) {
            (2003 | 2004, 7, _) | (2005 | 2006, 1..=4, _) => None,
            (2003 | 2004, 6, 30) | (_, 7, 15) => Some(storm),
            _ => Some(0.0),
        }
    });
    let found = maxima(&record, "1d");
    assert_eq!(depths(&found), storms.map(Some));
    let mut expected = ["observed"; 10];
    expected[2..4].fill("incomplete");
    assert_eq!(statuses(&found), expected);
    assert!(found[2].is_partial() && found[3].is_partial());
}

#[test]
fn days_outside_a_gauges_season_are_not_missing() {
    let summers_until = |last| {
        daily(date(2001, 4, 1), last, |day| {
            let is_read = (4..=10).contains(&day.month()) && day != date(2002, 6, 1);
            is_read.then_some(1.0)
        })
    };
    let four_summers = maxima(&summers_until(date(2004, 10, 31)), "1d");
    assert_eq!(statuses(&four_summers), ["observed"; 4]);
    // One summer alone shows no season.
    let one_summer = maxima(&summers_until(date(2001, 10, 31)), "1d");
    assert_eq!(statuses(&one_summer), ["incomplete"]);
}

#[test]
fn sliding_maxima_equal_a_plain_search() {
    const HOURS_IN_A_YEAR: usize = 8760;
    let mut generator = random::stream(1, "maxima", 0);
    let mut hourly_mm = Vec::new();
    for _ in 0..2 * HOURS_IN_A_YEAR {
        hourly_mm.push(match generator.random_range(0..100) {
            0..3 => None,
            3..80 => Some(0.0),
            _ => Some(f64::from(generator.random_range(1..200)) / 8.0),
        });
    }
    let record = Record {
        utc_offset: None,
        start: midnight(date(2001, 1, 1)),
        step: Duration::HOUR,
        readings: hourly_mm.iter().copied().map(reading).collect(),
    };
    for hours in [1, 2, 7, 24, 168] {
        let sum_ending_at = |end: usize| -> f64 {
            let start = (end + 1).saturating_sub(hours);
            hourly_mm[start..=end].iter().flatten().sum()
        };
        let expected = [0..HOURS_IN_A_YEAR, HOURS_IN_A_YEAR..2 * HOURS_IN_A_YEAR]
            .map(|year| year.map(sum_ending_at).reduce(f64::max));
        let found = maxima(&record, &format!("{hours}h"));
        assert_eq!(depths(&found), expected, "{hours} h");
    }
}

#[test]
fn a_duration_that_no_gauge_measures_is_an_error() {
    let record = daily(date(2001, 1, 1), date(2001, 12, 31), |_| Some(1.0));
    let error = try_maxima(&record, "1h", "1").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Insufficient);
    assert_eq!(
        error.to_string(),
        "no station measures 1h: the input has multiples of 24h. Ask for one of those with \
         `durations`."
    );
}

#[test]
fn durations_are_read_and_written() {
    for (text, shown) in [
        ("5min", "5min"),
        ("90 minutes", "90min"),
        ("1.5h", "90min"),
        ("1d", "24h"),
        ("48HR", "2d"),
        ("30s", "30s"),
    ] {
        assert_eq!(text.parse::<Duration>().unwrap().to_string(), shown);
    }
    for text in ["", "5", "0min", "-1h", "h", "1e9d", "5 weeks"] {
        assert!(text.parse::<Duration>().is_err(), "{text}");
    }
}
