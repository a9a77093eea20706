//! Gaps, blank seasons and outages.

use std::path::Path;

use super::{case, text_of};
use crate::{Row, Workplace, assert_near, rows, tests};

tests![
    monsoon_dry_season_blank,
    arid_years_of_five_days,
    outages_as_zeros,
    maxima_of_a_seasonal_gauge_with_gaps_give_the_records_design,
];

/// Runs `idf` on a file, and gives the rows of `idf.csv`.
fn design(place: &Workplace, file: &Path) -> Vec<Row> {
    place.run("idf --report none --bootstrap 0 --out out", &[file]);
    place.table("out/idf.csv")
}

/// Runs `idf` on a record in which `change` gives each day's cell, from its date and its cell.
fn design_of_twin(
    place: &Workplace,
    file: &Path,
    change: impl Fn(&str, &str) -> String,
) -> Vec<Row> {
    let mut twin = "date,rain_mm\n".to_owned();
    for line in text_of(file).lines().skip(1) {
        let (date, cell) = line.split_once(',').unwrap();
        twin += &format!("{date},{}\n", change(date, cell));
    }
    place.write("twin.csv", &twin);
    design(place, &place.path("twin.csv"))
}

/// Asserts that two design tables agree within a share of each depth.
#[track_caller]
fn assert_same_depths(found: &[Row], expected: &[Row], share: f64) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        let depth_mm = expected.number("depth_mm");
        assert_near(found.number("depth_mm"), depth_mm, share * depth_mm);
    }
}

fn monsoon_dry_season_blank(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/monsoon-dry-season-blank.csv.gz");
    let with_zeros = |_: &str, cell: &str| if cell.is_empty() { "0" } else { cell }.to_owned();
    let expected = design_of_twin(place, &file, with_zeros);
    assert_same_depths(&design(place, &file), &expected, 0.001);
    let maxima = place.table("out/maxima.csv");
    assert!(maxima.iter().all(|row| row.text("status") == "observed"));
}

fn arid_years_of_five_days(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/arid-years-of-five-days.csv.gz");
    let short_years = ["1990", "1995", "1999", "2003", "2007", "2012"];
    for row in rows(&place.run("maxima --durations 1d", &[&file]).stdout) {
        let is_short = short_years.contains(&row.text("year"));
        assert_eq!(row.text("status") == "incomplete", is_short);
    }
    let without = |date: &str, cell: &str| {
        if short_years.contains(&&date[..4]) {
            ""
        } else {
            cell
        }
        .to_owned()
    };
    assert_same_depths(
        &design(place, &file),
        &design_of_twin(place, &file, without),
        0.0,
    );
}

fn outages_as_zeros(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/outages-as-zeros.csv.gz");
    let years = [
        "1993", "1996", "1997", "2001", "2004", "2008", "2011", "2012",
    ];
    let missing = |date: &str, cell: &str| {
        let is_outage = years.contains(&&date[..4]) && ("03-01"..="11-15").contains(&&date[5..]);
        if is_outage { "" } else { cell }.to_owned()
    };
    let expected = design_of_twin(place, &file, missing);
    assert_same_depths(&design(place, &file), &expected, 0.01);
    let mut flags = place.table("out/flags.csv");
    flags.retain(|flag| flag.text("check") == "false-zeros" && flag.text("action") == "set-aside");
    assert!(flags.iter().map(|flag| &flag.text("when")[..4]).eq(years));
}

fn maxima_of_a_seasonal_gauge_with_gaps_give_the_records_design(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/outages-as-zeros.csv.gz");
    let summers_with_gaps = |date: &str, cell: &str| {
        let is_read = ("04"..="10").contains(&&date[5..7]) && date[3..4] != date[6..7];
        if is_read { cell } else { "" }.to_owned()
    };
    let expected = design_of_twin(place, &file, summers_with_gaps);
    place.write("printed.csv", &place.run("maxima twin.csv", &[]).stdout);
    place.write("written.csv", &place.read("out/maxima.csv"));
    for table in ["printed.csv", "written.csv"] {
        let found = design(place, &place.path(table));
        assert_same_depths(&found, &expected, 0.0);
        assert!(
            found
                .iter()
                .all(|row| row.text("season") == "April-October")
        );
    }
    place.run("fit printed.csv", &[]);
    let storm = place.run(
        "storm out/idf.csv --duration 2d --step 1d --return-period 10",
        &[],
    );
    assert!(storm.stderr.contains("April-October"));
}
