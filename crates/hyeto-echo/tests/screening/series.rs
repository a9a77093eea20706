//! Echoes that stand still through a series of scans.

use hyeto_echo::{Echo, ProcessOptions, Processed, Survey, process};
use hyeto_sweep::Sweep;

use crate::radar::{Place, Radar, Target, assert_mostly, share};

/// Processes twelve scans, of a truth that depends on the scan's number.
fn series(minutes_apart: i64, truth: impl Fn(f64, Place) -> Target) -> Vec<Processed> {
    let scan = |number: i64| {
        let radar = Radar {
            seconds: 60 * minutes_apart * number,
            gate_km: 0.5,
            reach_km: 50.0,
            ..Radar::PLAIN
        };
        radar.scan(|place| truth(number as f64, place))
    };
    processed_together((0..12).map(scan).collect())
}

fn processed_together(sweeps: Vec<Sweep>) -> Vec<Processed> {
    let options = ProcessOptions::default();
    let survey = Survey::of(&sweeps);
    let process_one = |sweep: Sweep| process(&sweep.into(), &survey, &options).unwrap();
    sweeps.into_iter().map(process_one).collect()
}

fn is_on_hill(place: Place) -> bool {
    place.km_from(0.0, 30.0) < 1.0
}

/// Gives the echo of a hill that is as smooth as a shower.
fn hill(place: Place) -> Target {
    Target::rain(38.0 - 6.0 * place.km_from(0.0, 30.0).powi(2))
}

#[test]
fn a_hill_is_clutter_until_a_storm_passes_over_it() {
    let scans = series(5, |number, place| {
        let storm = Target::rain(52.0 - 2.0 * place.km_from(5.0 * (number - 8.0), 30.0));
        hill(place).or(storm)
    });
    assert_mostly(&scans[0], Echo::Clutter, is_on_hill);
    assert_mostly(&scans[8], Echo::Rain, is_on_hill);
}

#[test]
fn steady_rain_is_no_clutter() {
    let widespread = |_| Target::rain(30.0);
    let over_a_ridge = |place: Place| Target::rain(38.0 - 0.4 * place.km_from(0.0, 30.0).powi(2));
    for truth in [widespread, over_a_ridge] {
        for scan in series(5, |_, place| truth(place)) {
            assert_mostly(&scan, Echo::Rain, |place| truth(place).dbz > 15.0);
        }
    }
}

#[test]
fn a_shower_may_stand_still_for_a_short_while() {
    let scans = series(1, |_, place| hill(place));
    assert_mostly(&scans[0], Echo::Rain, is_on_hill);
}

#[test]
fn a_scan_that_is_sent_again_shows_nothing_standing() {
    let sweep = Radar::PLAIN.scan(hill);
    let sent_again = |number: i64| {
        let mut again = sweep.clone();
        again.header.seconds = 600 * number;
        again
    };
    let scans = processed_together((0..6).map(sent_again).collect());
    assert_eq!(share(&scans[0], Echo::Clutter, is_on_hill), 0.0);
}
