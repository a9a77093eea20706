//! The quality checks, on measurements with known faults.

use hyeto_gauge::quality::{Flag, Period, QualityOptions, screen};
use hyeto_gauge::*;
use jiff::civil::date;

/// Makes a gauge with a record that begins on 1 January 2001.
fn recording(step: Duration, depths_mm: &[Option<f64>]) -> Gauge {
    let reading =
        |depth: &Option<f64>| depth.and_then(Reading::from_mm).unwrap_or(Reading::MISSING);
    Gauge::new(
        Station::new("A"),
        Measurements::Record(Record {
            start: midnight(date(2001, 1, 1)),
            utc_offset: None,
            step,
            readings: depths_mm.iter().map(reading).collect(),
        }),
    )
}

/// Makes a series of observed maxima that begins in 2001.
fn series(duration: Duration, depths_mm: &[f64]) -> MaximaSeries {
    let observed = |(year, &depth_mm)| AnnualMaximum {
        year,
        depth_mm: Some(depth_mm),
        coverage: None,
        storm_share: None,
        status: YearStatus::Observed,
    };
    MaximaSeries {
        duration,
        step: None,
        season: None,
        years: (2001..).zip(depths_mm).map(observed).collect(),
    }
}

/// Gives this many depths from 40 to 50 mm, without a trend.
fn ordinary_maxima(years: u8) -> Vec<f64> {
    (0..years)
        .map(|year| 40.0 + f64::from(year % 11 * 7 % 11))
        .collect()
}

/// Writes each flag's time, check and action.
fn described(flags: &[Flag]) -> Vec<String> {
    let describe = |flag: &Flag| format!("{} {} {}", flag.when, flag.check, flag.action);
    flags.iter().map(describe).collect()
}

/// Checks the single values of one gauge, and gives its flags. As a whole it need not be like rain.
fn flags_of(mut gauge: Gauge, options: &QualityOptions) -> Vec<Flag> {
    gauge.provenance.is_trusted = true;
    screen(&[gauge], options, YearStart::default())
        .unwrap()
        .remove(0)
        .flags
}

#[test]
fn a_spike_is_found_once_an_impossible_value_is_out_of_the_way() {
    let mut hours = [Some(0.0), Some(0.0), Some(0.0), Some(1.0)].repeat(600);
    hours[1] = Some(900.0);
    hours[25] = Some(60.0);
    let flags = flags_of(
        recording(Duration::HOUR, &hours),
        &QualityOptions::default(),
    );
    assert_eq!(
        described(&flags),
        [
            "2001-01-01 01:00 impossible set-aside",
            "2001-01-02 01:00 spike set-aside"
        ]
    );
}

#[test]
fn suspect_days_are_kept_and_the_user_has_the_last_word() {
    let mut days = vec![Some(1.0); 60];
    days[2..5].fill(Some(12.0));
    days[9] = None;
    days[10] = Some(80.0);
    days[20] = Some(70.0);
    let gauge = recording(Duration::DAY, &days);
    let at = |when: &str| Period {
        station: "A".to_owned(),
        when: when.to_owned(),
    };
    let mut options = QualityOptions::default();
    options.exclude = vec![at("2001-02-01"), at("1990")];
    options.confirm = vec![at("2001-01-03")];
    assert_eq!(
        described(&flags_of(gauge, &options)),
        [
            "2001-02-01 user excluded",
            "2001-01-03 repeated confirmed",
            "2001-01-11 accumulated flagged"
        ]
    );
}

#[test]
fn each_wrong_maximum_gets_one_flag_in_order_of_year() {
    let daily = ordinary_maxima(30);
    let mut hourly: Vec<f64> = daily.iter().map(|depth| depth / 2.0).collect();
    hourly[2] = 0.0;
    // This one is above the world record, and also above the day that holds it.
    hourly[5] = 500.0;
    hourly[9] = 300.0;
    let gauge = Gauge::new(
        Station::new("A"),
        Measurements::Maxima(vec![
            series(Duration::HOUR, &hourly),
            series(Duration::DAY, &daily),
        ]),
    );
    let flags = flags_of(gauge, &QualityOptions::default());
    assert_eq!(
        described(&flags),
        [
            "2003 false-zeros set-aside",
            "2006 impossible set-aside",
            "2010 impossible set-aside"
        ]
    );
    assert_eq!(flags[1].detail, "above the world record of 401 mm");
}
