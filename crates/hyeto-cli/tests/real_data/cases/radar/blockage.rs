//! Beams that an obstacle stops, and a basin in projected coordinates.

use std::ops::Range;
use std::path::Path;

use crate::cases::case;
use crate::rain_gates::{Rain, RainGate};
use crate::{Workplace, assert_near};

crate::tests![
    blocked_invented,
    blocked_boxpol,
    blocked_monte_lema,
    a_series_shows_the_tower_beside_feldberg,
    terrain_that_does_not_fit_is_refused,
    projected_basin
];

const BOXPOL: &str = "radar/sweep-x-boxpol/boxpol_20140810_1823.converted.odim.h5";
const MONTE_LEMA: &str = "radar/sweep-c-monte-lema/MLL2217907250U.003.nc";
const MONTE_LEMA_TERRAIN: &str = "radar/terrain/monte_lema_srtm3.cropped.tif";

/// Gives the rates of the first scan within some azimuths and ranges.
fn rates(rain: &Rain, degrees: Range<f64>, km: Range<f64>) -> Vec<f64> {
    let is_inside =
        |gate: &&RainGate| degrees.contains(&gate.azimuth_deg) && km.contains(&gate.range_km);
    let rates = Vec::from_iter(
        rain.scans[0]
            .iter()
            .filter(is_inside)
            .map(|gate| gate.rate_mm_h),
    );
    assert!(!rates.is_empty());
    rates
}

fn all_missing(rates: &[f64]) -> bool {
    rates.iter().all(|rate| rate.is_nan())
}

/// Gives the mean, with missing rain as none.
fn mean(rates: &[f64]) -> f64 {
    rates.iter().filter(|rate| !rate.is_nan()).sum::<f64>() / rates.len() as f64
}

#[track_caller]
fn assert_says(messages: &str, words: &str) {
    assert!(messages.contains(words), "{messages}");
}

fn blocked_invented(data: &Path, place: &Workplace) {
    let rain = place.rain(&case(data, "radar/sector-20db-down.h5"), "");
    assert_says(
        &rain.messages,
        "100 to 112 degrees (from 10 km, up to 20 dB",
    );
    assert!(all_missing(&rates(&rain, 100.0..112.0, 10.0..500.0)));
    let clear = [
        rates(&rain, 100.0..112.0, 0.0..10.0),
        rates(&rain, 0.0..100.0, 0.0..40.0),
        rates(&rain, 112.0..360.0, 0.0..40.0),
    ];
    for rates in clear {
        assert!(rates.iter().all(|&rate| rate > 0.0));
        assert_near(mean(&rates), 2.8, 0.3);
    }
}

fn blocked_boxpol(data: &Path, place: &Workplace) {
    let rain = place.rain(&data.join(BOXPOL), "");
    assert_says(&rain.messages, "153 to 168 degrees (from 0 km");
    // Near the radar the sector is narrow, and takes the rain on either side.
    let mut near = rates(&rain, 155.0..165.0, 5.0..10.0);
    near.retain(|rate| !rate.is_nan());
    assert!(near.iter().all(|rate| (0.8..2.5).contains(rate)));
    assert!(all_missing(&rates(&rain, 155.0..165.0, 10.0..25.0)));
    assert_near(mean(&rates(&rain, 151.0..153.0, 5.0..25.0)), 2.4, 0.6);
    assert_near(mean(&rates(&rain, 168.0..170.0, 5.0..25.0)), 2.5, 0.6);
}

fn blocked_monte_lema(data: &Path, place: &Workplace) {
    let file = data.join(MONTE_LEMA);
    let without = place.rain(&file, "");
    std::fs::copy(data.join(MONTE_LEMA_TERRAIN), place.path("heights.tif")).unwrap();
    let rain = place.rain(&file, "--terrain heights.tif");
    assert_says(&rain.messages, "The terrain blocks the beam");
    // By wradlib, these rays are over 90% blocked.
    for degrees in [8.0..34.0, 300.0..303.0, 325.0..327.0, 349.0..351.0] {
        assert!(all_missing(&rates(&rain, degrees, 55.0..110.0)));
    }
    let storms = |rain| mean(&rates(rain, 230.0..295.0, 0.0..110.0));
    assert_near(storms(&rain) / storms(&without), 1.0, 0.1);
    let record = std::fs::read_to_string(place.path("out/run.toml")).unwrap();
    assert_says(&record, "heights.tif");
}

fn a_series_shows_the_tower_beside_feldberg(data: &Path, place: &Workplace) {
    let rain = place.rain(&data.join("radar/series-feldberg-tuerkheim/feldberg"), "");
    assert_eq!(
        rain.messages.matches(" degrees (from ").count(),
        1,
        "{}",
        rain.messages
    );
    assert!(all_missing(&rates(&rain, 133.0..137.0, 20.0..120.0)));
}

fn terrain_that_does_not_fit_is_refused(data: &Path, place: &Workplace) {
    let terrain = data.join(MONTE_LEMA_TERRAIN);
    std::fs::copy(terrain, place.path("heights.tif")).unwrap();
    let line = "qpe apply --out out --terrain heights.tif";
    let elsewhere = place.refusal(line, &[&data.join(BOXPOL)]);
    assert_says(&elsewhere, "heights.tif: does not cover the radar");
    let too_low = format!("{line} --position 46.04076,8.83322,100");
    assert_says(
        &place.refusal(&too_low, &[&data.join(MONTE_LEMA)]),
        "underground",
    );
}

fn projected_basin(data: &Path, place: &Workplace) {
    let east = r#"{"type": "Polygon", "coordinates":
        [[[7.17, 50.68], [7.23, 50.68], [7.23, 50.72], [7.17, 50.72], [7.17, 50.68]]]}"#;
    std::fs::write(place.path("east.geojson"), east).unwrap();
    let rain_over = |outline: &Path| {
        let line = "qpe apply --report none --out out --basin";
        place.run(line, &[outline, &data.join(BOXPOL)]);
        place.table("out/basin.csv")[0].number("rain_mm_h")
    };
    let projected = rain_over(&case(data, "radar/basin-utm.shp"));
    assert_near(projected, rain_over(&place.path("east.geojson")), 0.02);
    assert_near(projected, 5.94, 0.6);
}
