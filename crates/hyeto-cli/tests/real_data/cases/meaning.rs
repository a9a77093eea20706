//! Wrong units, and values that are not what they were taken for.

use std::path::Path;

use super::{case, observed_mm, text_of};
use crate::{Row, Workplace, assert_near};

crate::tests![
    inches_unstated,
    tips_inches_unstated,
    annual_totals_as_maxima,
    unit_change_mm_to_tenths,
    unit_change_inches_to_mm,
    wrong_unit_station_feeds_site,
];

const IDF: &str = "idf --durations 1d --report none --bootstrap 0 --out out";

/// Gives the depths of the last run's design table.
fn design_mm(place: &Workplace) -> Vec<f64> {
    let table = place.table("out/idf.csv");
    table.iter().map(|row| row.number("depth_mm")).collect()
}

/// Follows the advice on a daily record, and compares the result with that of the clean record, in
/// which each value is multiplied by the factor of its year.
fn assert_advice_cleans(file: &Path, advice: &str, factor_in: fn(i32) -> f64, place: &Workplace) {
    let mut clean = "date,rain_mm\n".to_owned();
    for line in text_of(file).lines().skip(1) {
        let (date, value) = line.split_once(',').unwrap();
        let depth_mm = value.parse::<f64>().unwrap() * factor_in(date[..4].parse().unwrap());
        clean += &format!("{date},{depth_mm:.4}\n");
    }
    place.write("clean.csv", &clean);
    place.run(&format!("{IDF} clean.csv"), &[]);
    let right_mm = design_mm(place);
    place.follow(advice, IDF, &[file]);
    assert_eq!(design_mm(place), right_mm);
}

fn inches_unstated(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/inches-unstated.csv.gz");
    assert_advice_cleans(&file, "--units in", |_| 25.4, place);
}

fn tips_inches_unstated(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/tips-inches-unstated.csv");
    let line = "maxima --values tips --durations 1h";
    let printed = place.follow("--units in", line, &[&file]);
    assert_near(
        crate::rows(&printed.stdout)[0].number("depth_mm"),
        17.53,
        0.005,
    );
}

fn annual_totals_as_maxima(data: &Path, place: &Workplace) {
    let message = place.refusal(IDF, &[&case(data, "gauges/annual-totals-as-maxima.csv")]);
    assert!(message.contains("look like annual totals"), "{message}");
}

fn unit_change_mm_to_tenths(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/unit-change-mm-to-tenths.csv.gz");
    let advice = "--true-units unit-change-mm-to-tenths:0.1mm:2009-01-01..end";
    let factor_in = |year| if year >= 2009 { 0.1 } else { 1.0 };
    assert_advice_cleans(&file, advice, factor_in, place);
}

fn unit_change_inches_to_mm(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/unit-change-inches-to-mm.csv.gz");
    let advice = "--true-units unit-change-inches-to-mm:in:start..1999-12-31";
    let factor_in = |year| if year < 2000 { 25.4 } else { 1.0 };
    assert_advice_cleans(&file, advice, factor_in, place);
}

fn wrong_unit_station_feeds_site(data: &Path, place: &Workplace) {
    let folder = case(data, "gauges/wrong-unit-station-feeds-site");
    let line = format!("{IDF} --at 44.961,10.045");
    let table = text_of(&folder.join("maxima.csv"));
    let run_twin = |text: &str| {
        place.write("twin.csv", text);
        let stations = folder.join("stations.csv");
        place.run(&format!("{line} twin.csv --stations"), &[&stations]);
        design_mm(place)
    };
    let mut without_cedar = String::new();
    for row in table.lines() {
        let mut cells: Vec<&str> = row.split(',').collect();
        cells.remove(3);
        without_cedar += &(cells.join(",") + "\n");
    }
    let left_out_mm = run_twin(&without_cedar);
    let converted_mm = run_twin(&table.replacen("Cedar", "Cedar (in)", 1));

    let warnings = place.run(&line, &[&folder]).stderr;
    assert_eq!(design_mm(place), left_out_mm);
    let is_site = |row: &Row| row.text("station") == "site";
    assert!(place.table("out/idf.csv").iter().any(is_site));
    let advice = "--true-units Cedar:in";
    assert!(warnings.contains(advice), "{warnings}");
    place.run(&format!("{line} {advice}"), &[&folder]);
    assert_eq!(design_mm(place), converted_mm);
    let cedar_too = place.run(&format!("maxima {advice}"), &[&folder]);
    assert!(observed_mm(&cedar_too).iter().all(|&mm| mm > 20.0));
}
