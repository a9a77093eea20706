//! Dates, clocks and steps.

use std::path::Path;

use super::{case, observed_mm, text_of};
use crate::{Outcome, Workplace, rows};

crate::tests![
    hobo_gmt_offset,
    cst_in_china,
    two_digit_years,
    excel_serial_dates,
    dates_swapped_by_spreadsheet,
    rain_days_only,
    blank_dry_days,
    one_second_steps,
    some_hours_only,
];

/// Gives a column of the table that `hyeto maxima` printed.
fn numbers(outcome: &Outcome, column: &str) -> Vec<f64> {
    let years = rows(&outcome.stdout);
    years.iter().map(|row| row.number(column)).collect()
}

/// Checks that the advice for a list of rain gives the maxima of the same days with their zeros.
fn assert_reads_as_with_zeros(path: &Path, place: &Workplace) {
    let text = text_of(path);
    let days: Vec<(&str, &str)> = text
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(','))
        .collect();
    let year_of = |day: &(&str, &str)| day.0[..4].parse::<usize>().unwrap();
    let mut largest_mm = vec![0.0_f64; year_of(&days[days.len() - 1]) - year_of(&days[0]) + 1];
    for day in &days {
        let largest = &mut largest_mm[year_of(day) - year_of(&days[0])];
        *largest = largest.max(day.1.parse().unwrap_or(0.0));
    }
    let outcome = place.follow("--wet-only", "maxima --durations 1d", &[path]);
    assert_eq!(observed_mm(&outcome), largest_mm);
    let line = "idf --out out --report none --bootstrap 0";
    place.follow("--wet-only", line, &[path]);
}

fn hobo_gmt_offset(data: &Path, place: &Workplace) {
    let outcome = place.run(
        "maxima --durations 2h",
        &[&case(data, "gauges/hobo-gmt-offset")],
    );
    assert_eq!(numbers(&outcome, "depth_mm"), [35.6]);
}

fn cst_in_china(data: &Path, place: &Workplace) {
    let folder = case(data, "gauges/cst-in-china");
    let message = place.refusal("maxima --durations 6h", &[&folder]);
    assert!(
        message.contains("CST") && message.contains("--timezone"),
        "{message}"
    );
    let outcome = place.run("maxima --durations 6h --timezone Asia/Shanghai", &[&folder]);
    assert_eq!(numbers(&outcome, "depth_mm"), [95.0]);
}

fn two_digit_years(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/two-digit-years.csv");
    let outcome = place.run("maxima --durations 1d", &[&path]);
    assert_eq!(observed_mm(&outcome), [54.7, 58.7, 85.7, 78.1, 101.2]);
    assert!(outcome.stderr.contains("--century-start"));
    let outcome = place.run("maxima --durations 1d --century-start 1900", &[&path]);
    assert_eq!(
        numbers(&outcome, "year"),
        [1925.0, 1926.0, 1927.0, 1928.0, 1929.0]
    );
}

fn excel_serial_dates(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/excel-serial-dates.csv");
    let outcome = place.run("maxima --durations 1d", &[&path]);
    assert_eq!(numbers(&outcome, "year"), [2011.0, 2012.0]);
    assert_eq!(observed_mm(&outcome), [131.1, 89.0]);
}

fn dates_swapped_by_spreadsheet(data: &Path, place: &Workplace) {
    for ending in ["csv", "xlsx"] {
        let path = case(
            data,
            &format!("gauges/dates-swapped-by-spreadsheet.{ending}"),
        );
        let outcome = place.run("maxima --durations 1d", &[&path]);
        assert_eq!(observed_mm(&outcome), [113.6, 89.5]);
        assert!(outcome.stderr.contains("swapped"));
    }
}

fn rain_days_only(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/rain-days-only.csv");
    assert_reads_as_with_zeros(&path, place);
    let as_tips = place.run("maxima --values tips", &[&path]);
    assert!(
        numbers(&as_tips, "duration_min")
            .iter()
            .all(|&minutes| minutes >= 1440.0)
    );
}

fn blank_dry_days(data: &Path, place: &Workplace) {
    assert_reads_as_with_zeros(&case(data, "gauges/blank-dry-days.csv"), place);
}

fn one_second_steps(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/one-second-steps.csv");
    let outcome = place.run("maxima --wet-only --durations 1h", &[&path]);
    assert_eq!(observed_mm(&outcome), [4.8; 3]);
    assert_eq!(numbers(&outcome, "step_min"), [1.0; 3]);
}

fn some_hours_only(data: &Path, place: &Workplace) {
    let path = case(data, "reported/some-hours-only.csv");
    let outcome = place.follow("--step 1h", "maxima --durations 1h", &[&path]);
    assert_eq!(numbers(&outcome, "coverage"), [0.25]);
    assert!(observed_mm(&outcome).is_empty());
}
