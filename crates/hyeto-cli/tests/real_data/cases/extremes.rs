//! Codes, and single extreme values.

use std::path::Path;

use super::case;
use crate::{Row, Workplace, assert_near};

crate::tests![
    missing_code_888,
    missing_code_99_9,
    missing_code_9_99,
    true_storm_set_aside_dry_neighbours,
    true_storm_set_aside_spike,
    trend_only_at_10min,
    outlier_only_at_10min,
    effects_agree_with_running_again,
];

const IDF: &str = "idf --report none --bootstrap 0 --ml-check off --out out";

/// Finds the last run's first flag of a check.
fn flag_of(check: &str, place: &Workplace) -> Row {
    let mut flags = place.table("out/flags.csv").into_iter();
    flags.find(|flag| flag.text("check") == check).expect(check)
}

/// Gives a station's 100-year depths in the last run.
fn depths_100yr(station: &str, place: &Workplace) -> Vec<f64> {
    let mut rows = place.table("out/idf.csv");
    rows.retain(|row| row.text("station") == station && row.number("return_period_yr") == 100.0);
    rows.iter().map(|row| row.number("depth_mm")).collect()
}

/// Runs a line, reverses the decision on the first flag of a check, and compares the largest change
/// with the one that the flag gave.
fn assert_effect_is_true(line: &str, file: &Path, check: &str, place: &Workplace) {
    place.run(line, &[file]);
    let flag = flag_of(check, place);
    let station = flag.text("station");
    let before = depths_100yr(station, place);
    let is_kept = flag.text("action") == "flagged";
    let verdict = if is_kept { "exclude" } else { "confirm" };
    let when = flag.text("when").replace(' ', "T");
    place.run(&format!("{line} --{verdict} {station}@{when}"), &[file]);
    let pairs = depths_100yr(station, place).into_iter().zip(before);
    let changes = pairs.map(|(after, before)| 100.0 * (after / before - 1.0));
    let largest = changes.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap();
    let tolerance = 0.3 + 0.1 * largest.abs();
    assert_near(flag.number("change_100yr_pct"), largest, tolerance);
}

/// Checks that an undeclared code gives the same table as a declared one, and can be kept.
fn assert_code_is_found(code: &str, data: &Path, place: &Workplace) {
    let file = case(data, &format!("gauges/missing-code-{code}.csv.gz"));
    place.run(&format!("{IDF} --missing {code}"), &[&file]);
    let declared = place.read("out/idf.csv");
    let said = place.run(IDF, &[&file]).stderr;
    assert_eq!(place.read("out/idf.csv"), declared);
    assert!(said.contains(&format!("@every-{code}")), "{said}");
    assert_effect_is_true(IDF, &file, "code", place);
}

fn missing_code_888(data: &Path, place: &Workplace) {
    assert_code_is_found("888", data, place);
}

fn missing_code_99_9(data: &Path, place: &Workplace) {
    assert_code_is_found("99.9", data, place);
}

fn missing_code_9_99(data: &Path, place: &Workplace) {
    assert_code_is_found("9.99", data, place);
}

/// Checks that a true storm is kept, and that the warning gives the depth both ways.
fn assert_storm_is_kept(line: &str, file: &Path, check: &str, place: &Workplace) {
    let said = place.run(line, &[file]).stderr;
    assert_eq!(flag_of(check, place).text("action"), "flagged");
    assert!(said.contains("mm with it and"), "{said}");
    assert!(!place.read("out/flags.csv").contains(",set-aside,"));
    assert_effect_is_true(line, file, check, place);
}

fn true_storm_set_aside_dry_neighbours(data: &Path, place: &Workplace) {
    let folder = case(data, "gauges/true-storm-set-aside-dry-neighbours");
    assert_storm_is_kept(IDF, &folder, "dry-neighbours", place);
}

fn true_storm_set_aside_spike(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/true-storm-set-aside-spike.csv.gz");
    let line = format!("{IDF} --wet-only --step 1h --durations 1h");
    assert_storm_is_kept(&line, &file, "spike", place);
}

fn trend_only_at_10min(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/trend-only-at-10min.csv");
    let said = place.run(IDF, &[&file]).stderr;
    assert!(said.contains("+0.26 mm a year at 10min"), "{said}");
}

fn outlier_only_at_10min(data: &Path, place: &Workplace) {
    place.run(IDF, &[&case(data, "gauges/outlier-only-at-10min.csv")]);
    let flags = place.read("out/flags.csv");
    assert!(flags.contains(",2003,outlier,flagged,10,52,"), "{flags}");
}

fn effects_agree_with_running_again(data: &Path, place: &Workplace) {
    // This spike lies in a year that was only partly measured.
    let record = data.join("gauges/alabama-15min/clean_data.csv");
    let line = format!("{IDF} --wet-only --durations 15min");
    assert_effect_is_true(&line, &record, "spike", place);
    let network = data.join("gauges/colorado-ghcn-daily");
    for method in ["pooled", "best-fit", "regional", "pot", "gev:lmom"] {
        let line = format!("{IDF} --durations 1d --method {method}");
        assert_effect_is_true(&line, &network, "outlier", place);
    }
}
