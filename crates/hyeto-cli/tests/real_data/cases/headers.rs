//! Headers, legends, notes and the cells of workbooks.

use std::path::Path;

use super::{case, observed_mm};
use crate::{Outcome, Workplace, rows};

crate::tests![
    note_below_table_panics,
    footnote_below_table,
    side_notes_beside_table,
    spreadsheet_error_cells,
    times_of_day,
    merged_station_cells,
    merged_year_month_cells,
    format_row,
    legend_with_commas,
    logger_narrow,
    logger_wide,
];

/// Runs `hyeto maxima` for one day on a case among the gauges.
fn daily_maxima(data: &Path, place: &Workplace, name: &str) -> Outcome {
    let path = case(data, &format!("gauges/{name}"));
    place.run("maxima --durations 1d", &[&path])
}

/// Gives the largest of some depths.
fn largest(depths_mm: &[f64]) -> f64 {
    depths_mm.iter().copied().fold(0.0, f64::max)
}

/// Checks a table of twenty maxima with a note below it.
#[track_caller]
fn assert_note_is_passed_over(outcome: &Outcome) {
    let depths_mm = observed_mm(outcome);
    assert_eq!(depths_mm.len(), 20);
    assert_eq!(largest(&depths_mm), 92.0);
    assert!(
        outcome.stderr.contains("moved in 2012"),
        "{}",
        outcome.stderr
    );
}

/// Checks that a reported case has one station, with this total and this largest hour.
#[track_caller]
fn assert_hours(
    data: &Path,
    place: &Workplace,
    name: &str,
    options: &str,
    total_mm: f64,
    largest_mm: f64,
) -> Outcome {
    let path = case(data, &format!("reported/{name}"));
    let maxima = place.run(&format!("maxima --durations 1h {options}"), &[&path]);
    let years = rows(&maxima.stdout);
    let depths_mm: Vec<f64> = years.iter().map(|row| row.number("depth_mm")).collect();
    assert_eq!(depths_mm, [largest_mm]);
    let outcome = place.run(&format!("inspect {options}"), &[&path]);
    let total = format!("Total {total_mm} mm");
    assert!(outcome.stdout.contains(&total), "{}", outcome.stdout);
    outcome
}

fn note_below_table_panics(data: &Path, place: &Workplace) {
    assert_note_is_passed_over(&daily_maxima(data, place, "note-below-table-panics.csv"));
}

fn footnote_below_table(data: &Path, place: &Workplace) {
    assert_note_is_passed_over(&daily_maxima(data, place, "footnote-below-table.csv"));
}

fn side_notes_beside_table(data: &Path, place: &Workplace) {
    for ending in ["csv", "xlsx"] {
        let outcome = daily_maxima(data, place, &format!("side-notes-beside-table.{ending}"));
        assert_eq!(observed_mm(&outcome), [91.4, 78.8]);
        assert!(outcome.stderr.contains("Annual total"));
    }
}

fn spreadsheet_error_cells(data: &Path, place: &Workplace) {
    for ending in ["csv", "xlsx"] {
        let outcome = daily_maxima(data, place, &format!("spreadsheet-error-cells.{ending}"));
        assert_eq!(observed_mm(&outcome), [53.8, 67.5]);
        assert!(outcome.stderr.contains(&format!("{ending} (3)")));
    }
}

fn times_of_day(data: &Path, place: &Workplace) {
    let path = case(data, "gauges/times-of-day.ods");
    let outcome = place.run("maxima --durations 1h", &[&path]);
    assert_eq!(rows(&outcome.stdout)[0].number("depth_mm"), 2.8);
}

fn merged_station_cells(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "merged-station-cells.xlsx");
    let years = rows(&outcome.stdout);
    for (station, largest_mm) in [("Alder", 91.9), ("Birch", 124.9)] {
        let own = years.iter().filter(|row| row.text("station") == station);
        let depths_mm: Vec<f64> = own.map(|row| row.number("depth_mm")).collect();
        assert_eq!(depths_mm.len(), 15);
        assert_eq!(largest(&depths_mm), largest_mm);
    }
}

fn merged_year_month_cells(data: &Path, place: &Workplace) {
    let outcome = daily_maxima(data, place, "merged-year-month-cells.xlsx");
    assert_eq!(observed_mm(&outcome), [48.2, 67.1]);
}

fn format_row(data: &Path, place: &Workplace) {
    for options in ["", "--column value=50001_00045"] {
        let outcome = assert_hours(data, place, "format-row.rdb.gz", options, 178.3, 6.35);
        assert!(outcome.stdout.contains("Station 09990001"));
    }
}

fn legend_with_commas(data: &Path, place: &Workplace) {
    for options in ["", "--column value=RH --units 0.1mm"] {
        assert_hours(
            data,
            place,
            "legend-with-commas.txt.gz",
            options,
            880.3,
            12.2,
        );
    }
}

fn logger_narrow(data: &Path, place: &Workplace) {
    for options in ["", "--column value=Rain_mm_Tot"] {
        assert_hours(data, place, "logger-narrow.dat", options, 125.2, 4.8);
    }
}

fn logger_wide(data: &Path, place: &Workplace) {
    for options in ["", "--column value=Rain_mm_Tot"] {
        assert_hours(data, place, "logger-wide.dat.gz", options, 125.2, 4.8);
    }
}
