//! Running totals and logs.

use std::path::Path;

use super::case;
use crate::{Workplace, rows};

crate::tests![
    record_from_2000_01_01,
    running_total_era5_point,
    hourly_depths_era5_control,
    cumulative_swmm,
    hourly_reset
];

/// Checks the largest depth of a duration in a case, in complete years or not.
#[track_caller]
fn assert_largest(place: &Workplace, file: &Path, settings: &str, expected_mm: f64) {
    let outcome = place.run(&format!("maxima {settings}"), &[file]);
    let years = rows(&outcome.stdout);
    let depths = years
        .iter()
        .filter_map(|row| row.text("depth_mm").parse().ok());
    let largest = depths.fold(0.0, f64::max);
    assert!((largest - expected_mm).abs() < 0.06, "{largest}");
}

fn running_total_era5_point(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/running-total-era5-point.nc");
    assert_largest(place, &file, "--durations 24h", 85.2);
    assert_largest(place, &file, "--durations 1h --values running-total", 24.4);
}

fn hourly_depths_era5_control(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/hourly-depths-era5-control.nc");
    assert_largest(place, &file, "--durations 24h", 85.2);
    assert_largest(place, &file, "--durations 1h", 24.4);
}

fn cumulative_swmm(data: &Path, place: &Workplace) {
    let file = case(data, "reported/cumulative-swmm.dat");
    assert_largest(place, &file, "--units mm --durations 1h", 9.4);
}

fn hourly_reset(data: &Path, place: &Workplace) {
    let file = case(data, "reported/hourly-reset.csv");
    let settings = "--column value=p01i --units in --durations 1h";
    assert_largest(place, &file, settings, 11.2);
    let told = format!("{settings} --values running-total");
    assert_largest(place, &file, &told, 11.2);
}

fn record_from_2000_01_01(data: &Path, place: &Workplace) {
    let folder = case(data, "gauges/record-from-2000-01-01");
    let outcome = place.run(
        "rarity --storms 1",
        &[&folder.join("idf.csv"), &folder.join("rain.csv")],
    );
    let said = outcome.stdout + &outcome.stderr;
    assert!(said.contains("1.13"), "{said}");
}
