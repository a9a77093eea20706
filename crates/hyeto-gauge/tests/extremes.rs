//! Codes, stuck gauges, copies and single extremes, in a simulated daily record.

use hyeto_base::Error;
use hyeto_gauge::quality::{Period, QualityOptions, screen};
use hyeto_gauge::*;
use jiff::civil::date;

/// Gives 30 years of daily rain in tenths of a millimetre, with about one wet day in three.
fn rain() -> Vec<f64> {
    let mut state: u64 = 7;
    let mut uniform = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        ((state >> 11) as f64 + 0.5) / (1u64 << 53) as f64
    };
    let mut day = || {
        let depth_mm = (-90.0 * uniform().ln()).round() / 10.0;
        if uniform() < 0.3 { depth_mm } else { 0.0 }
    };
    (0..10957).map(|_| day()).collect()
}

/// Gives that rain with a value on this many days, which lie far apart.
fn rain_with(value: f64, days: usize) -> Vec<f64> {
    let mut depths = rain();
    for day in 0..days {
        depths[100 + 211 * day] = value;
    }
    depths
}

/// Screens a daily record that begins in 1991, with years from October. It writes the time and the
/// check of all that is set aside.
fn set_aside(depths_mm: &[f64], confirm: &str) -> Result<Vec<String>, Error> {
    let reading = |&mm: &f64| Reading::from_mm(mm).unwrap();
    let record = Record {
        start: midnight(date(1991, 1, 1)),
        utc_offset: None,
        step: Duration::DAY,
        readings: depths_mm.iter().map(reading).collect(),
    };
    let gauges = [Gauge::new(Station::new("A"), Measurements::Record(record))];
    let mut options = QualityOptions::default();
    options.confirm.push(Period {
        station: "A".to_owned(),
        when: confirm.to_owned(),
    });
    let flags = screen(&gauges, &options, "oct".parse()?)?.remove(0).flags;
    let lost = flags.iter().filter(|flag| !flag.is_kept());
    Ok(lost
        .map(|flag| format!("{} {}", flag.when, flag.check))
        .collect())
}

#[test]
fn codes_are_set_aside_until_they_are_confirmed() {
    for (code, days) in [(888.0, 1), (99.9, 40), (500.0, 3), (3276.7, 25), (255.0, 6)] {
        let depths = rain_with(code, days);
        let when = format!("every-{code}");
        assert_eq!(set_aside(&depths, "").unwrap(), [format!("{when} code")]);
    }
    assert!(
        set_aside(&rain_with(99.9, 40), "every-99.9")
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_confirmed_code_is_not_taken_for_a_stuck_gauge() {
    let mut depths = rain_with(99.9, 40);
    depths[31..45].fill(99.9);
    assert!(set_aside(&depths, "every-99.9").unwrap().is_empty());
}

#[test]
fn true_depths_round_numbers_and_coarse_gauges_pass() {
    let rounded_to = |grain: f64| {
        rain()
            .iter()
            .map(|mm| (mm / grain).round() * grain)
            .collect()
    };
    for depths in [
        rain_with(99.9, 2),
        rain_with(310.4, 1),
        rounded_to(2.54),
        rounded_to(5.0),
    ] {
        assert!(set_aside(&depths, "").unwrap().is_empty());
    }
}

#[test]
fn a_gauge_that_overflows_stops_the_run() {
    let depths: Vec<f64> = rain().iter().map(|mm| mm.min(45.0)).collect();
    let error = set_aside(&depths, "").unwrap_err();
    let advice = error.remedy().unwrap().plain();
    assert!(advice.contains("missing = 45") && advice.contains("trust"));
    assert!(advice.contains("cannot give design depths. Only if it is a code"));
}

#[test]
fn a_code_does_not_hide_unstated_inches() {
    for (code, days, apart) in [
        (99.99, 31, 1),
        (88.88, 300, 30),
        (9.99, 900, 1),
        (50.0, 200, 1),
    ] {
        let in_inches = |mm: &f64| (mm / 0.254).round() / 100.0;
        let mut depths: Vec<f64> = rain().iter().map(in_inches).collect();
        for day in 0..days {
            depths[100 + apart * day] = code;
        }
        let said = set_aside(&depths, "").unwrap_err().to_string();
        assert!(said.contains(r#"units = "in""#), "{code}: {said}");
    }
}

#[test]
fn one_storm_with_repeated_digits_is_kept() {
    for storm in [[40.0, 333.0, 55.0], [0.0, 333.0, 0.0], [60.0, 777.0, 70.0]] {
        let mut depths = rain();
        depths[500..503].copy_from_slice(&storm);
        assert!(set_aside(&depths, "").unwrap().is_empty(), "{storm:?}");
    }
    assert_eq!(
        set_aside(&rain_with(333.0, 2), "").unwrap(),
        ["every-333 code"]
    );
}

#[test]
fn a_code_with_more_decimals_than_the_rain_is_found_however_rare() {
    for (code, days) in [(99.99, 1), (99.99, 2), (9.99, 1), (55.55, 2)] {
        let found = set_aside(&rain_with(code, days), "").unwrap();
        assert_eq!(found, [format!("every-{code} code")]);
    }
    for (depth, days) in [(55.55, 1), (97.35, 2)] {
        assert!(set_aside(&rain_with(depth, days), "").unwrap().is_empty());
    }
}

#[test]
fn depths_with_fewer_decimals_do_not_hide_a_code() {
    let mut depths = rain_with(99.99, 3);
    depths[..4].copy_from_slice(&[86.9, 12.345, 86.9, 107.8]);
    assert_eq!(set_aside(&depths, "").unwrap(), ["every-99.99 code"]);
}

#[test]
fn a_stuck_gauge_and_a_copied_stretch_are_set_aside() {
    let mut depths = rain();
    depths[31..38].fill(41.3);
    depths.copy_within(1000..1090, 5000);
    let found = set_aside(&depths, "").unwrap();
    assert_eq!(found[0], "1991-02-01 repeated");
    assert!(
        found.len() == 2 && found[1].ends_with("copied"),
        "{found:?}"
    );
}

#[test]
fn a_confirmed_year_is_a_hydrological_year_and_no_prefix() {
    let depths = rain_with(2345.6, 1);
    for (confirm, lost) in [("1990", 0), ("1991-04-11", 0), ("1991", 1), ("199", 1)] {
        assert_eq!(
            set_aside(&depths, confirm).unwrap().len(),
            lost,
            "{confirm}"
        );
    }
}
