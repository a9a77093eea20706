//! Running totals across their resets, and the size of a tip.

use hyeto_base::ErrorKind;
use hyeto_rain_table::Values;

use super::arrangements::{from_totals, stamp};
use super::*;

/// Writes a table with one value an hour.
fn hourly(name: &str, first_hour: i64, values: &[f64]) -> String {
    let rows = values
        .iter()
        .zip(first_hour..)
        .map(|(value, hour)| format!("{},{value}\n", stamp(3600 * hour)));
    format!("time,{name}\n{}", rows.collect::<String>())
}

/// Reads a table that is said to hold a running total.
fn as_total(text: &str) -> Vec<Gauge> {
    read_with(text, |options| options.values = Some(Values::RunningTotal)).unwrap()
}

#[test]
fn a_reset_at_midnight_loses_no_rain() {
    assert_eq!(
        total(
            &as_total(&hourly(
                "total",
                22,
                &[0.0, 10.0, 20.0, 0.0, 0.0, 20.4, 21.0]
            ))[0]
        ),
        41.0
    );
    assert_eq!(
        total(&as_total(&hourly("total", 22, &[0.0, 10.0, 20.0, 15.0, 16.0]))[0]),
        36.0
    );
    assert_eq!(
        total(&as_total(&hourly("total", 22, &[499.0, 500.0, 500.0, 499.75, 501.0]))[0]),
        2.0
    );
}

#[test]
fn a_fall_that_may_hide_rain_is_missing() {
    assert_eq!(
        from_totals(&[0.0, 20.0, 15.0, 16.0]),
        [Some(20.0), None, Some(1.0)]
    );
    assert_eq!(
        from_totals(&[0.0, 20.0, 0.0, 20.5, 21.0]),
        [Some(20.0), None, None, Some(0.5)]
    );
}

#[test]
fn totals_of_each_day_are_never_summed_as_depths() {
    // On some days the first hour has more than the whole day before.
    let rain: Vec<f64> = (0..480)
        .map(|hour| {
            if hour % 96 == 0 {
                30.0
            } else {
                f64::from(hour % 7 == 3)
            }
        })
        .collect();
    let so_far = (0..rain.len()).map(|hour| rain[hour / 24 * 24..=hour].iter().sum());
    let so_far: Vec<f64> = std::iter::once(0.0).chain(so_far).collect();
    let expected: Vec<_> = rain.iter().copied().map(Some).collect();
    for reset_hour in [0, 9] {
        assert_eq!(
            depths(&read(hourly("rain_today", reset_hour, &so_far))[0]),
            expected
        );
        assert_eq!(
            depths(&as_total(&hourly("rain", reset_hour, &so_far))[0]),
            expected
        );
        assert_eq!(
            depths(&read(hourly("rain", reset_hour, &so_far))[0]),
            expected
        );
    }
    assert_eq!(
        depths(&read(hourly("Accumulated rain", 1, &rain))[0]),
        expected
    );
}

#[test]
fn the_size_of_a_tip_is_only_for_counts() {
    let with_tip = |name: &str, value: &str| {
        let log =
            format!("time,{name}\n2001-06-01 10:00:05,{value}\n2001-06-01 10:07:15,{value}\n");
        read_with(log, |options| options.tip = Some(0.2)).map(|gauges| total(&gauges[0]))
    };
    assert_eq!(with_tip("rain_mm", "0.2"), Ok(0.4));
    assert_eq!(with_tip("tips", "1"), Ok(0.4));
    assert_mentions(&with_tip("rain", "0.2").unwrap_err(), &["Leave out `tip`"]);
}

#[test]
fn a_tip_that_is_out_of_range_is_told_from_one_that_is_not_given() {
    let log = "time,tips\n2001-06-01 10:00:05,1\n2001-06-01 10:07:15,1\n";
    let read_with_tip = |tip_mm: Option<f64>| {
        let mut options = ReadOptions::default();
        options.values = Some(Values::Tips);
        options.tip = tip_mm;
        let sources = [Source::bytes("rain.csv", log.as_bytes())];
        read_gauges(&sources, None, &options, &mut Notices::default())
    };
    for tip_mm in [30.0, 0.0, -0.2] {
        let error = read_with_tip(Some(tip_mm)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Ambiguous);
        let cause = format!("a tip of {tip_mm} mm is out of range");
        assert_mentions(&error.to_string(), &[&cause, "at most 25.4 mm", "`tip`"]);
    }
    let error = read_with_tip(None).unwrap_err();
    assert_mentions(&error.to_string(), &["does not say how much rain one is"]);
    assert!(read_with_tip(Some(25.4)).is_ok());
}

/// Writes a log with these seconds between its rows, in turn. `value` gives the value of each row.
fn irregular(gaps: &[i64], rows: usize, mut value: impl FnMut(usize) -> f64) -> String {
    let mut text = "time,rain_mm\n".to_owned();
    let mut time = 0;
    for row in 0..rows {
        time += gaps[row % gaps.len()];
        text += &format!("{},{:.1}\n", stamp(time), value(row));
    }
    text
}

/// Gives the step of a gauge's record, in minutes.
fn step_minutes(gauge: &Gauge) -> f64 {
    let hyeto_gauge::Measurements::Record(record) = &gauge.measurements else {
        panic!("no record");
    };
    record.step.minutes()
}

#[test]
fn a_total_that_is_read_hours_apart_gets_a_long_step() {
    let mut so_far = 0.0;
    let text = irregular(&[7260, 15_420, 11_100, 19_980, 9060], 400, |row| {
        so_far += [0.0, 0.0, 4.0, 9.0, 0.0, 0.0, 0.5, 0.0][row % 8];
        so_far % 200.0
    });
    let gauge = &read(&text)[0];
    assert_eq!(step_minutes(gauge), 360.0);
    let by_the_hour = read_with(&text, |options| {
        options.step = Some(hyeto_base::Duration::HOUR)
    });
    assert_mentions(&by_the_hour.unwrap_err(), &["Change `step` to 6"]);
}

#[test]
fn a_total_with_a_row_at_each_tip_keeps_its_minutes() {
    let text = irregular(&[120, 420, 50_040, 180, 660], 300, |row| 0.2 * row as f64);
    let gauge = &read(text)[0];
    assert_eq!(step_minutes(gauge), 1.0);
    assert!((total(gauge) - 59.8).abs() < 1e-6);
}

#[test]
fn depths_at_irregular_times_are_not_called_a_total() {
    let depths = |row: usize| [0.0, 0.4, 0.0, 2.0, 0.2, 0.0, 0.0][row % 7];
    let text = irregular(&[1260, 420, 5040, 1860, 660], 300, depths);
    let error = read_with(text, |_| {}).unwrap_err();
    assert!(
        error.contains("tips") && !error.contains("running-total"),
        "{error}"
    );
}

#[test]
fn a_total_that_lists_only_wet_steps_keeps_its_step() {
    let text = irregular(&[3600, 3600, 36_000, 3600, 90_000], 100, |row| {
        (row * row) as f64 / 10.0
    });
    let gauge = &read_with(text, |options| options.wet_only = true).unwrap()[0];
    assert_eq!(step_minutes(gauge), 60.0);
    assert!((total(gauge) - 980.1).abs() < 1e-6);
}

#[test]
fn a_total_that_rests_on_a_missing_code_is_read_without_a_setting() {
    let tenths = |hour: i32| 9199 + 20 * (hour / 10).min(40) + 20 * (hour / 10 - 60).max(0);
    let totals: Vec<f64> = (0..1000)
        .map(|hour| f64::from(tenths(hour)) / 10.0)
        .collect();
    assert_eq!(totals[500], 999.9);
    let gauge = &read(hourly("rain_mm", 0, &totals))[0];
    assert!(depths(gauge).iter().all(Option::is_some));
    assert!((total(gauge) - 158.0).abs() < 1e-6);
}

#[test]
fn an_outage_of_a_total_with_dry_rows_is_never_one_step_of_rain() {
    let text = irregular(&[3600, 3600, 3600, 3600, 90_000], 100, |row| {
        ((row + 1) / 5 * 20) as f64
    });
    let gauges = read_with(text, |options| {
        options.values = Some(Values::RunningTotal);
        options.wet_only = true;
    });
    assert_eq!(total(&gauges.unwrap()[0]), 0.0);
}
