//! The unit that the user says values are really in.

use hyeto_gauge::Gauge;

use super::{assert_mentions, read, read_with};

/// Reads a table with these entries under `true-units`.
fn read_as(text: &str, entries: &[&str]) -> Result<Vec<Gauge>, String> {
    read_with(text, |options| {
        options.true_units = entries.iter().map(|entry| entry.parse().unwrap()).collect();
    })
}

#[test]
fn the_true_unit_overrules_a_heading() {
    let clean = read("date,rain_mm\n2001-01-01,25.4\n2001-01-02,0\n");
    let mislabelled = "date,rain_mm\n2001-01-01,1\n2001-01-02,0\n";
    assert_eq!(read_as(mislabelled, &["in"]).unwrap(), clean);
}

#[test]
fn one_station_and_period_are_corrected_even_where_the_numbers_were_too_large_for_rain() {
    let clean = read("date,Alder,Birch\n2001-12-31,5,7\n2002-01-01,450.5,8\n2002-01-02,3,9\n");
    let mixed = "date,Alder,Birch\n2001-12-31,5,7\n2002-01-01,4505,8\n2002-01-02,3,9\n";
    let corrected = read_as(mixed, &["Alder:0.1mm:2002..2002-01-01"]);
    assert_eq!(corrected.unwrap(), clean);
}

#[test]
fn years_of_maxima_are_corrected() {
    let clean = read("year,rain\n2001,50.8\n2002,40\n2003,60\n");
    let mixed = "year,rain\n2001,2\n2002,40\n2003,600\n";
    let corrected = read_as(mixed, &["in:start..2001", "0.1mm:2003..end"]);
    assert_eq!(corrected.unwrap(), clean);
}

#[test]
fn a_station_that_is_not_in_the_input_is_refused() {
    let refusal = read_as("year,Alder\n2001,2\n2002,3\n", &["Adler:in"]).unwrap_err();
    assert_mentions(&refusal, &["Adler", "no such station"]);
}
