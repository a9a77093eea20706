//! Running totals, logs and storm patterns.

use std::path::Path;

use super::{case, text_of};
use crate::{Workplace, rows};

crate::tests![
    record_from_2000_01_01,
    running_total_era5_point,
    hourly_depths_era5_control,
    cumulative_swmm,
    hourly_reset,
    pattern_table,
    pattern_dip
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
    let rarest = |rain: &Path| {
        let outcome = place.run("rarity --storms 1", &[&folder.join("idf.csv"), rain]);
        let storm = &rows(&outcome.stdout)[0];
        ["depth_mm", "return_period_yr", "interval_factor"].map(|name| storm.number(name))
    };
    let mut later = "date,rain_mm\n".to_owned();
    for (row, day) in rows(&text_of(&folder.join("rain.csv"))).iter().zip(4..) {
        later += &format!("2000-01-{day:02},{}\n", row.text("rain_mm"));
    }
    let found = rarest(&folder.join("rain.csv"));
    place.write("rain.csv", &later);
    assert_eq!(found, rarest(&place.path("rain.csv")));
    assert_eq!(found[2], 1.13);
}

/// The command that stretches the pattern in `pattern.csv` to a storm of 48 mm.
const STORM: &str =
    "storm --duration 6h --return-period 10 --step 30min --pattern file:pattern.csv";

/// Checks that a pattern gives the whole storm, and gives what was said.
fn assert_whole_storm(data: &Path, place: &Workplace, pattern: &str) -> String {
    place.write("pattern.csv", pattern);
    let outcome = place.run(STORM, &[&case(data, "reported/depths.csv")]);
    let blocks = rows(&outcome.stdout);
    let total_mm: f64 = blocks.iter().map(|row| row.number("depth_mm")).sum();
    assert!((total_mm - 48.0).abs() < 1e-6, "{total_mm}");
    outcome.stderr
}

fn pattern_table(data: &Path, place: &Workplace) {
    let text = text_of(&case(data, "reported/pattern-table.csv"));
    place.write("pattern.csv", &text);
    let message = place.refusal(STORM, &[&case(data, "reported/depths.csv")]);
    assert!(message.contains("two columns"), "{message}");
    let cells_of = |name: &str| {
        let line = text.lines().find(|line| line.starts_with(name));
        line.unwrap().split(',').skip(1)
    };
    let mut one_curve = "time,rain\n".to_owned();
    for (time, rain) in cells_of("percent").zip(cells_of("50%")) {
        one_curve += &format!("{time},{rain}\n");
    }
    assert_whole_storm(data, place, &one_curve);
}

fn pattern_dip(data: &Path, place: &Workplace) {
    let text = text_of(&case(data, "reported/pattern-dip.csv"));
    let said = assert_whole_storm(data, place, &text);
    assert!(said.contains("row 7"), "{said}");
}
