//! Agencies' formats, folders of files, and the folder of results.

use std::path::Path;

use super::{case, observed_mm, text_of};
use crate::{Outcome, Workplace};

crate::tests![
    real_999_tenths_ghcn,
    real_999_tenths_ecad,
    noaa_hourly_quality_flag_r,
    noaa_hourly_quality_flags_x_a,
    noaa_hpd2_hundredths,
    noaa_lcd_inches,
    ghcn_element_rows,
    ghcn_element_rows_no_header,
    knmi_minus_one,
    trace_code,
    stray_negatives,
    one_bad_file_in_folder,
    station_names_differ_by_case,
    edited_maxima_overwritten,
];

/// Checks the observed maxima that `hyeto maxima` finds in a case with these options.
#[track_caller]
fn assert_maxima(
    place: &Workplace,
    data: &Path,
    name: &str,
    options: &str,
    expected_mm: &[f64],
) -> Outcome {
    let outcome = place.run(&format!("maxima {options}"), &[&case(data, name)]);
    assert_eq!(observed_mm(&outcome), expected_mm);
    outcome
}

fn real_999_tenths_ghcn(data: &Path, place: &Workplace) {
    let name = "gauges/real-999-tenths-ghcn.dly";
    assert_maxima(place, data, name, "--durations 1d", &[48.2, 99.9, 46.8]);
}

fn real_999_tenths_ecad(data: &Path, place: &Workplace) {
    let name = "gauges/real-999-tenths-ecad.txt";
    assert_maxima(place, data, name, "--durations 1d", &[48.2, 99.9, 46.8]);
}

fn noaa_hourly_quality_flag_r(data: &Path, place: &Workplace) {
    let name = "gauges/noaa-hourly-quality-flag-r.csv";
    assert_maxima(place, data, name, "--durations 1h", &[22.86, 23.114]);
}

fn noaa_hourly_quality_flags_x_a(data: &Path, place: &Workplace) {
    let name = "gauges/noaa-hourly-quality-flags-x-a.csv";
    assert_maxima(place, data, name, "--durations 1h", &[22.86, 23.114]);
}

fn noaa_hpd2_hundredths(data: &Path, place: &Workplace) {
    let name = "gauges/noaa-hpd2-hundredths.csv.gz";
    assert_maxima(place, data, name, "--durations 1h", &[22.86, 23.114]);
    let days = place.run("maxima --durations 1d", &[&case(data, name)]);
    assert!(observed_mm(&days)[1] >= 88.392);
}

fn noaa_lcd_inches(data: &Path, place: &Workplace) {
    let name = "gauges/noaa-lcd-inches.csv.gz";
    assert_maxima(place, data, name, "--durations 1h", &[22.86]);
    let with_column = "--durations 1h --column value=HourlyPrecipitation";
    assert_maxima(place, data, name, with_column, &[22.86]);
}

fn ghcn_element_rows(data: &Path, place: &Workplace) {
    for options in ["--durations 1d", "--durations 1d --units 0.1mm"] {
        assert_maxima(
            place,
            data,
            "gauges/ghcn-element-rows.csv.gz",
            options,
            &[39.7, 81.4],
        );
    }
}

fn ghcn_element_rows_no_header(data: &Path, place: &Workplace) {
    let name = "gauges/ghcn-element-rows-no-header.csv.gz";
    for options in ["--durations 1d", "--durations 1d --units 0.1mm"] {
        assert_maxima(place, data, name, options, &[39.7, 81.4]);
    }
}

fn knmi_minus_one(data: &Path, place: &Workplace) {
    let name = "gauges/knmi-minus-one.txt";
    let expected_mm = [44.0, 35.4, 82.8];
    assert_maxima(place, data, name, "--durations 1d", &expected_mm);

    let text = text_of(&case(data, name));
    place.write("unexplained.txt", &text.replace("(-1 for <0.05 mm)", ""));
    let outcome = place.follow("--trace=-1", "maxima unexplained.txt --durations 1d", &[]);
    assert_eq!(observed_mm(&outcome), expected_mm);
}

fn trace_code(data: &Path, place: &Workplace) {
    let options = "--column value=RH --units 0.1mm --durations 1h";
    let outcome = assert_maxima(place, data, "reported/trace-code.txt.gz", options, &[12.2]);
    assert_eq!(crate::rows(&outcome.stdout)[0].number("coverage"), 1.0);
}

fn stray_negatives(data: &Path, place: &Workplace) {
    let name = "gauges/stray-negatives.csv";
    let outcome = assert_maxima(place, data, name, "--durations 1d", &[84.2, 100.7]);
    assert!(outcome.stderr.contains("-0.1 in row 202, -0.2 in row 557"));
}

fn one_bad_file_in_folder(data: &Path, place: &Workplace) {
    let name = "gauges/one-bad-file-in-folder";
    let outcome = assert_maxima(
        place,
        data,
        name,
        "--durations 1d",
        &[55.8, 88.6, 49.2, 66.1],
    );
    assert!(outcome.stderr.contains("cedar.csv (row 122"));
}

fn station_names_differ_by_case(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/station-names-differ-by-case.csv");
    place.write(
        "clean.csv",
        &text_of(&path).replace("ALDER CREEK", "Alder Creek"),
    );
    let outcome = place.run("idf --report none --bootstrap 0 --out out", &[&path]);
    place.run("idf clean.csv --report none --bootstrap 0 --out clean", &[]);
    assert_eq!(place.read("out/idf.csv"), place.read("clean/idf.csv"));
    assert!(outcome.stderr.contains("ALDER CREEK"));
}

fn edited_maxima_overwritten(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/edited-maxima-overwritten.csv");
    let line = "idf --report none --bootstrap 0 --out out";
    place.run(line, &[&path]);
    let edited = place
        .read("out/maxima.csv")
        .replacen("observed", "incomplete", 1);
    place.write("out/maxima.csv", &edited);

    let as_input = place.refusal(line, &[&place.path("out/maxima.csv")]);
    assert!(as_input.contains("is an input"));
    let outcome = place.run(line, &[&path]);
    assert!(outcome.stderr.contains("out/kept-1/maxima.csv"));
    assert_eq!(place.read("out/kept-1/maxima.csv"), edited);
}
