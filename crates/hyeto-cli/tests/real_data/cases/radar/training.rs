//! Pairs, gauges and the training of estimators.

use std::path::{Path, PathBuf};

use crate::cases::case;
use crate::{Workplace, assert_near, rows};

crate::tests![
    rain_as_depth,
    noise_clean_test,
    blend_unscored,
    do_not_use,
    window_1h,
    stuck_gauge_adjust,
    stuck_gauge_match,
    clock_match,
    clock_adjust,
    step_ignored,
];

const TRAIN: &str = "qpe train --band C --out out";
const APPLY: &str = "qpe apply --report none --sweeps off --out out --gauges gauges.csv";
const MATCH: &str = "qpe match --gauges gauges.csv";

fn file(data: &Path, name: &str) -> PathBuf {
    case(data, &format!("radar/{name}"))
}

/// Puts these gauges and their stations in the workplace, and adds the stations to a line.
fn with_gauges(line: &str, name: &str, data: &Path, place: &Workplace) -> String {
    for (from, to) in [(name, "gauges.csv"), ("stations.csv", "stations.csv")] {
        place.write(to, &std::fs::read_to_string(file(data, from)).unwrap());
    }
    format!("{line} --stations stations.csv")
}

/// Runs a line on the scans with the sound gauges, and gives what it prints.
fn with_sound_gauges(line: &str, data: &Path, place: &Workplace) -> String {
    let line = with_gauges(line, "gauges.csv", data, place);
    let outcome = place.run(&line, &[&file(data, "scans")]);
    assert!(
        !outcome.stderr.contains("were left out"),
        "{}",
        outcome.stderr
    );
    outcome.stdout
}

fn score(place: &Workplace, estimator: &str, column: &str) -> f64 {
    let scores = place.table("out/scores.csv");
    let row = scores.iter().find(|row| row.text("estimator") == estimator);
    row.unwrap().number(column)
}

/// Gives the factor by which the rain was adjusted to the gauges.
fn factor(place: &Workplace) -> f64 {
    let first = &place.table("out/gauges.csv")[0];
    first.number("adjusted_mm") / first.number("radar_mm")
}

fn rain_as_depth(data: &Path, place: &Workplace) {
    place.run(TRAIN, &[&file(data, "pairs.csv")]);
    let names = ["marshall-palmer", "blend", "fit-z-zdr-kdp"];
    let clean = names.map(|name| score(place, name, "rmse"));
    let depths = file(data, "pairs-mm-per-5min.csv");
    let message = place.refusal(TRAIN, &[&depths]);
    assert!(
        message.contains("about 1/12 of what Zh implies"),
        "{message}"
    );
    place.follow("--units mm/5min", TRAIN, &[&depths]);
    for (name, rmse) in names.into_iter().zip(clean) {
        assert_near(score(place, name, "rmse"), rmse, 0.01);
    }
}

fn noise_clean_test(data: &Path, place: &Workplace) {
    let line = format!("{TRAIN} --noise 1.5,0.25,0.3");
    let said = place.run(&line, &[&file(data, "pairs.csv")]).stderr;
    for text in [said, place.read("out/report.html")] {
        assert!(
            text.contains("rows with added noise (1.5 dB in Zh"),
            "{text}"
        );
        assert!(text.contains("without the noise"), "{text}");
    }
    assert_near(
        score(place, "marshall-palmer", "rmse_without_noise"),
        1.954,
        0.001,
    );
    assert!(score(place, "marshall-palmer", "rmse") > 2.3);
    for table in ["scores", "classes", "predictions"] {
        let first = &place.table(&format!("out/{table}.csv"))[0];
        assert_eq!(first.text("test_noise"), "1.5/0.25/0.3");
    }
}

fn blend_unscored(data: &Path, place: &Workplace) {
    let said = place.run(TRAIN, &[&file(data, "pairs.csv")]).stderr;
    assert!(said.contains("beats the default, blend"), "{said}");
    assert!(said.contains("rows without added noise"), "{said}");
    assert!(score(place, "blend", "rmse") > 2.0 * score(place, "hybrid", "rmse"));
}

fn do_not_use(data: &Path, place: &Workplace) {
    let said = place
        .run(TRAIN, &[&file(data, "pairs-shuffled.csv")])
        .stderr;
    assert!(said.contains("Do not use the saved model"), "{said}");
    let uses = [
        (
            "qpe apply --model out/model.json --out rain",
            "king.cropped.h5",
        ),
        ("qpe predict --model out/model.json", "pairs.csv"),
    ];
    for (line, input) in uses {
        let input = file(data, input);
        let insisting = place.follow("--allow-failed-model", line, &[&input]);
        for message in [place.refusal(line, &[&input]), insisting.stderr] {
            assert!(
                message.contains("These data support no estimator"),
                "{message}"
            );
        }
    }
}

fn window_1h(data: &Path, place: &Workplace) {
    let singles = rows(&with_sound_gauges(MATCH, data, place));
    let hours = rows(&with_sound_gauges(
        &format!("{MATCH} --window 1h"),
        data,
        place,
    ));
    assert_eq!(hours.len(), 2 * 8);
    for hour in &hours {
        assert_eq!(hour.text("scans"), "12");
        let linear_z: Vec<f64> = singles
            .iter()
            .filter(|single| single.text("station") == hour.text("station"))
            .filter(|single| single.text("time")[..13] == hour.text("time")[..13])
            .map(|single| 10_f64.powf(single.number("zh_dbz") / 10.0))
            .collect();
        let mean_dbz = 10.0 * (linear_z.iter().sum::<f64>() / 12.0).log10();
        assert_near(hour.number("zh_dbz"), mean_dbz, 0.25);
    }
}

fn stuck_gauge_adjust(data: &Path, place: &Workplace) {
    with_sound_gauges(APPLY, data, place);
    let sound = factor(place);
    assert_near(sound, 1.49, 0.1);
    let line = with_gauges(APPLY, "gauges-stuck.csv", data, place);
    let said = place.run(&line, &[&file(data, "scans")]).stderr;
    assert!(said.contains("G3"), "{said}");
    assert_eq!(place.table("out/gauges.csv").len(), 7);
    assert_near(factor(place), sound, 0.02);
}

fn stuck_gauge_match(data: &Path, place: &Workplace) {
    let line = with_gauges(MATCH, "gauges-stuck.csv", data, place);
    let outcome = place.run(&line, &[&file(data, "scans")]);
    assert!(outcome.stderr.contains("G3"), "{}", outcome.stderr);
    assert!(!outcome.stdout.contains("G3"));
    assert_eq!(rows(&outcome.stdout).len(), 175);
}

/// Runs a line on the late gauges and follows its advice. It gives what is then printed.
fn with_late_gauges(line: &str, data: &Path, place: &Workplace) -> String {
    let line = with_gauges(line, "gauges-hour-late.csv", data, place);
    let scans = file(data, "scans");
    let message = place.refusal(&line, &[&scans]);
    assert!(
        message.contains("fit the radar best 1 hour earlier"),
        "{message}"
    );
    place.follow("--timezone +01:00", &line, &[&scans]).stdout
}

fn clock_match(data: &Path, place: &Workplace) {
    let sound = with_sound_gauges(MATCH, data, place);
    assert_eq!(with_late_gauges(MATCH, data, place), sound);
}

fn clock_adjust(data: &Path, place: &Workplace) {
    with_sound_gauges(APPLY, data, place);
    let sound = factor(place);
    with_late_gauges(APPLY, data, place);
    assert_near(factor(place), sound, 1e-6);
}

fn step_ignored(data: &Path, place: &Workplace) {
    let outcome = place.attempt("qpe apply --step 1h --out out", &[&file(data, "scans")]);
    assert_eq!(outcome.status, 2);
    let reason = "--step concerns only the records of --gauges, and there are none";
    assert!(outcome.stderr.contains(reason), "{}", outcome.stderr);
}
