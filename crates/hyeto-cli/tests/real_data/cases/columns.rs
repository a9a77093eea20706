//! The roles and units of columns.

use std::collections::BTreeMap;
use std::path::Path;

use super::{case, observed_mm};
use crate::{Outcome, Workplace, rows};

crate::tests![
    stations_named_long_lat,
    station_named_long,
    station_named_rain,
    rain_column_named_gauge,
    headers_in_spanish,
    headers_in_portuguese,
    headers_in_french,
    headers_in_german,
    same_heading_in_several_files,
    rate_mm_per_24h_hourly,
    legend_second_line,
    station_number,
];

/// Prints the daily maxima of a case.
fn daily_maxima(data: &Path, place: &Workplace, name: &str) -> Outcome {
    place.run("maxima --durations 1d", &[&case(data, name)])
}

/// Checks the stations that were printed, and the largest maximum of each.
#[track_caller]
fn assert_largest(outcome: &Outcome, expected: &[(&str, f64)]) {
    let mut largest = BTreeMap::new();
    for row in rows(&outcome.stdout) {
        let so_far = largest.entry(row.text("station").to_owned()).or_insert(0.0);
        *so_far = row.number("depth_mm").max(*so_far);
    }
    let expected = expected.iter().map(|&(id, mm)| (id.to_owned(), mm));
    assert_eq!(largest, expected.collect());
}

/// Checks the two stations of a long table, and their maxima of two years.
#[track_caller]
fn assert_two_stations(outcome: &Outcome, ids: [&str; 2], mm: [f64; 4]) {
    assert_eq!(observed_mm(outcome), mm);
    assert_largest(
        outcome,
        &[(ids[0], mm[0].max(mm[1])), (ids[1], mm[2].max(mm[3]))],
    );
}

fn stations_named_long_lat(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/stations-named-long-lat.csv");
    let years = rows(&outcome.stdout);
    let largest_at = |id: &str| {
        let own = years.iter().filter(|row| row.text("station") == id);
        own.map(|row| row.number("depth_mm")).fold(0.0, f64::max)
    };
    assert_eq!([largest_at("Long"), largest_at("Lat")], [104.5, 96.4]);
    assert!(
        ["Alder", "Birch", "Cedar"]
            .iter()
            .all(|id| largest_at(id) > 0.0)
    );
}

fn station_named_long(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/station-named-long.csv");
    assert_largest(
        &outcome,
        &[("Alder", 78.8), ("Long", 116.6), ("Birch", 71.1)],
    );
}

fn station_named_rain(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/station-named-rain.csv");
    assert_largest(
        &outcome,
        &[("Alder", 78.8), ("Rain", 116.6), ("Birch", 71.1)],
    );
}

fn rain_column_named_gauge(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/rain-column-named-gauge.csv");
    assert_eq!(observed_mm(&outcome), [53.3, 70.8]);
}

fn headers_in_spanish(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/headers-in-spanish.csv.gz");
    assert_two_stations(&outcome, ["99000010", "99000011"], [64.3, 56.9, 66.9, 88.9]);
}

fn headers_in_portuguese(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/headers-in-portuguese.csv.gz");
    assert_two_stations(&outcome, ["9900010", "9900011"], [50.7, 57.6, 124.2, 50.7]);
}

fn headers_in_french(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/headers-in-french.csv.gz");
    assert_two_stations(
        &outcome,
        ["99001001", "99001002"],
        [124.0, 148.7, 70.9, 64.6],
    );
}

fn headers_in_german(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/headers-in-german.csv.gz");
    assert_two_stations(&outcome, ["99001", "99002"], [57.2, 53.6, 50.3, 87.8]);
}

fn same_heading_in_several_files(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "gauges/same-heading-in-several-files");
    assert_largest(
        &outcome,
        &[("alder", 72.4), ("birch", 62.9), ("cedar", 84.4)],
    );
}

fn rate_mm_per_24h_hourly(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/rate-mm-per-24h-hourly.csv.gz");
    let outcome = place.run("maxima --durations 1h", &[&file]);
    assert_largest(&outcome, &[("rate-mm-per-24h-hourly", 25.2)]);
}

fn legend_second_line(data: &Path, place: &Workplace) {
    let file = case(data, "reported/legend-second-line.txt.gz");
    let told = place.run(
        "maxima --durations 1d --column value=RD --units 0.1mm",
        &[&file],
    );
    for line in [
        "maxima --durations 1d --column value=RD",
        "maxima --durations 1d",
    ] {
        assert_eq!(place.run(line, &[&file]).stdout, told.stdout);
    }
}

fn station_number(data: &Path, place: &Workplace) {
    let outcome = place.run("inspect", &[&case(data, "reported/station-number.csv.gz")]);
    for part in ["99100001", "99101001", "1273", "1262"] {
        assert!(outcome.stdout.contains(part), "{}", outcome.stdout);
    }
}
