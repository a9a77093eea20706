//! Filling missing years from neighbours.
//!
//! A *donor* is a neighbour whose maximum is used to fill a year. `on_a_line` takes a gauge's name,
//! its x in km, its first year and its annual maxima. `storms(count, stream)` draws annual maxima.

use hyeto_gauge::{AnnualMaximum, YearStatus};
use hyeto_idf::IdfStudy;

use crate::networks::{at_km, gauge, on_a_line, scaled, series, storms, study};

/// A year that was filled.
#[derive(Debug, PartialEq)]
struct Filled {
    year: i16,
    depth_mm: f64,
    /// The donors' ids, with semicolons between them.
    donors: String,
}

/// Lists the filled years of the first station's shortest duration.
fn filled(study: &IdfStudy) -> Vec<Filled> {
    let mut filled = Vec::new();
    for maximum in &study.stations[0].maxima[0].years {
        if let YearStatus::Infilled { donors } = &maximum.status {
            filled.push(Filled {
                year: maximum.year,
                depth_mm: maximum.depth_mm.unwrap(),
                donors: donors.join(";"),
            });
        }
    }
    filled
}

/// Takes the mean of some depths.
fn mean(depths_mm: &[f64]) -> f64 {
    depths_mm.iter().sum::<f64>() / depths_mm.len() as f64
}

#[test]
fn each_infill_method_follows_its_formula() {
    let all = storms(21, 0);
    let own = &all[..20];
    let near = scaled(&all, 2.0);
    let far = scaled(&all[5..], 3.0);
    let near_value = near[20];
    let far_value = far[15];
    let by_near_ratio = near_value * mean(own) / mean(&near);
    let by_far_ratio = far_value * mean(own) / mean(&far);
    let expected = [
        ("nearest-ratio", by_near_ratio, "near"),
        (
            "normal-ratio",
            (by_near_ratio + by_far_ratio) / 2.0,
            "near;far",
        ),
        ("idw", (4.0 * near_value + far_value) / 5.0, "near;far"),
        ("mean", (near_value + far_value) / 2.0, "near;far"),
    ];
    for (method, depth_mm, donors) in expected {
        let gauges = vec![
            on_a_line("own", 0.0, 0, own),
            on_a_line("far", 20.0, 5, &far),
            on_a_line("near", 10.0, 0, &near),
        ];
        let found = filled(&study(gauges, |options| {
            options.infill = method.parse().ok()
        }));
        assert_eq!(found.len(), 1, "{method}");
        assert_eq!(found[0].year, 20, "{method}");
        assert_eq!(found[0].donors, donors, "{method}");
        assert!((found[0].depth_mm - depth_mm).abs() < 1e-9, "{method}");
    }
}

#[test]
fn a_donor_observed_the_year_shares_ten_years_and_correlates() {
    let all = storms(21, 0);
    let opposite: Vec<f64> = all.iter().map(|depth| 150.0 - depth).collect();
    let gauges = vec![
        on_a_line("own", 0.0, 0, &all[..20]),
        on_a_line("also missing", 1.0, 0, &all[..20]),
        on_a_line("nine in common", 2.0, 11, &all[11..]),
        on_a_line("opposite", 3.0, 0, &opposite),
        on_a_line("good", 4.0, 0, &all),
    ];
    let usual = study(gauges.clone(), |_| ());
    assert_eq!(filled(&usual)[0].donors, "good");
    let any_correlation = study(gauges.clone(), |options| {
        options.donors.min_correlation = -1.0
    });
    assert_eq!(filled(&any_correlation)[0].donors, "opposite");
    let any_overlap = study(gauges, |options| options.donors.min_common_years = 0);
    assert_eq!(filled(&any_overlap)[0].donors, "nine in common");
}

#[test]
fn at_most_half_is_filled_and_the_nearest_years_first() {
    let all = storms(60, 0);
    let gauges = vec![
        on_a_line("short", 0.0, 30, &all[30..42]),
        on_a_line("long", 5.0, 0, &all),
    ];
    let found = filled(&study(gauges, |_| ()));
    let years: Vec<i16> = found.iter().map(|filled| filled.year).collect();
    assert_eq!(years, Vec::from_iter((24..30).chain(42..48)));
}

#[test]
fn a_filled_year_keeps_what_it_measured_and_has_one_donor_for_all_durations() {
    let all = storms(21, 0);
    let both = |hourly_years: usize, daily_years: usize| {
        vec![
            series("1h", 0, &scaled(&all[..hourly_years], 0.4)),
            series("24h", 0, &all[..daily_years]),
        ]
    };
    let mut own = both(20, 20);
    own[0].years.push(AnnualMaximum {
        year: 20,
        depth_mm: Some(99.0),
        coverage: Some(0.5),
        storm_share: None,
        status: YearStatus::Incomplete,
    });
    let gauges = vec![
        gauge("own", at_km(0.0), own),
        gauge("half", at_km(1.0), both(20, 21)),
        gauge("whole", at_km(2.0), both(21, 21)),
    ];
    let study = study(gauges, |_| ());
    let hourly = Filled {
        year: 20,
        depth_mm: 99.0,
        donors: "whole".to_owned(),
    };
    assert_eq!(filled(&study), [hourly]);
    let daily = &study.stations[0].maxima[1].years[20];
    let donors = vec!["whole".to_owned()];
    assert_eq!(daily.status, YearStatus::Infilled { donors });
}

#[test]
fn cross_validation_prefers_ratios_between_wet_and_dry_neighbours() {
    let all = storms(40, 0);
    let wetter_by = |factor: f64| on_a_line(&factor.to_string(), factor, 0, &scaled(&all, factor));
    let gauges = vec![wetter_by(1.0), wetter_by(2.0), wetter_by(4.0)];
    let study = study(gauges, |options| options.infill = "best".parse().ok());
    let (best_two, others) = study.infill_scores.split_at(2);
    for score in best_two {
        assert!(score.method.name().ends_with("ratio"), "{score:?}");
        assert!(score.rmse_mm < 1e-9, "{score:?}");
    }
    assert!(others.iter().all(|score| score.rmse_mm > 30.0));
    assert_eq!(study.infill, Some(best_two[0].method));
}
