//! One fault among many files or stations, and stations under several spellings.

use super::*;

/// Reads files of these names and texts.
fn read_texts(files: &[(&str, &str)]) -> Result<(Vec<Gauge>, String), String> {
    let as_bytes = files.iter().map(|&(name, text)| (name, text.as_bytes()));
    read_all(&Vec::from_iter(as_bytes), |_| ())
}

#[test]
fn a_bad_file_is_left_out_unless_half_are_bad() {
    let good = three_days("date,rain_mm", "1");
    let bad = good.replace("02,1", "02,1..2");
    let (gauges, notices) = read_texts(&[("a", &good), ("b", &bad), ("c", &good)]).unwrap();
    assert_eq!(totals(&gauges), [("a", 3.0), ("c", 3.0)]);
    assert_mentions(&notices, &["b (row 3", "1..2"]);
    let error = read_texts(&[("a", &good), ("b", &bad), ("c.csv", &bad)]).unwrap_err();
    assert_mentions(&error, &["b, row 3", "c.csv"]);
}

#[test]
fn a_bad_file_that_holds_a_part_of_a_record_stops_the_run() {
    let first = three_days("station,date,rain_mm", "1").replace("\n2", "\nOasis,2");
    let second = first.replace("2001", "2002");
    let bad = first.replace("2001", "2003").replace("02,1", "02,1..2");
    let error = read_texts(&[("a", &first), ("b", &second), ("c", &bad)]).unwrap_err();
    assert_mentions(&error, &["c, row 3", "Oasis"]);
}

#[test]
fn a_bad_station_of_a_table_is_left_out_unless_half_are_bad() {
    let text = three_days("date,A,B,C", "1,2,3").replace("02,1,2", "02,1,2..5");
    let (gauges, notices) = read_texts(&[("rain.csv", &text)]).unwrap();
    assert_eq!(totals(&gauges), [("A", 3.0), ("C", 9.0)]);
    assert_mentions(&notices, &["B (rain.csv, row 3", "2..5"]);
    assert_refused(text.replace("03,1", "03,1..5"), &["2..5", "1..5"]);
}

#[test]
fn a_station_whose_files_disagree_is_left_out() {
    let all = three_days("date,A,B,C", "1,2,3");
    let other = three_days("date,B", "4");
    let (gauges, notices) = read_texts(&[("all", &all), ("other", &other)]).unwrap();
    assert_eq!(totals(&gauges), [("A", 3.0), ("C", 9.0)]);
    assert_mentions(&notices, &["B (other", "2 and 4 mm"]);
}

#[test]
fn spellings_of_a_name_are_one_station_unless_their_values_conflict() {
    let first = three_days("date,São Luís", "1");
    let later = three_days("date,SAO  LUIS", "2").replace("2001", "2002");
    let table = "id,lat,lon\nSao Luis,-2.5,-44.3\n";
    let files = [("a", &*first), ("b", &later), ("stations.csv", table)];
    let (gauges, notices) = read_texts(&files).unwrap();
    assert_eq!(totals(&gauges), [("São Luís", 9.0)]);
    assert!(gauges[0].station.position.is_some());
    assert_mentions(&notices, &["one station", "SAO  LUIS"]);

    let at_once = later.replace("2002", "2001");
    let (gauges, notices) = read_texts(&[("a", &first), ("b", &at_once)]).unwrap();
    assert_eq!(gauges.len(), 2);
    assert_mentions(&notices, &["kept apart"]);
}

#[test]
fn numbers_that_differ_by_leading_zeros_are_one_station_only_in_one_place() {
    let maxima = "station,year,depth_mm\n007,2001,50\n007,2002,60\n7,2003,70\n";
    let (gauges, notices) = read_texts(&[("a", maxima)]).unwrap();
    assert_eq!(gauges.len(), 2);
    assert_mentions(&notices, &["kept apart"]);
    let table = "id,lat,lon\n007,45,7\n";
    let (gauges, _) = read_texts(&[("a", maxima), ("stations.csv", table)]).unwrap();
    assert_eq!(gauges.len(), 1);
}

#[test]
fn a_value_in_a_bad_file_is_not_taken_for_a_numbered_station() {
    let good = three_days("date,rain_mm", "1");
    let bad = good.replace("02,1", "02,1..2");
    let files = [("1.csv", &*good), ("2.csv", &good), ("3.csv", &bad)];
    assert_eq!(read_texts(&files).unwrap().0.len(), 2);
}
