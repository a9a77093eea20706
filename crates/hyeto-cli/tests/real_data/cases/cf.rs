//! NetCDF files and grids.

use std::path::Path;

use hyeto_netcdf::netcdf::{Dataset, ROOT};
use hyeto_netcdf::writing::NetCdf;

use super::{case, observed_mm};
use crate::{Workplace, assert_near};

crate::tests![
    running_total_era5_grid,
    daily_maximum_rate_prhmax,
    time_bounds_narrower_than_step,
    time_bounds_wider_than_step,
    time_bounds_own_units,
    rx5day_in_mm_per_day,
    valid_range_hides_storms,
    valid_range_unpacked_units,
    valid_range_as_text,
    rate_mm_per_3h_hourly,
    negative_code_advice_fails,
    point_selected_in_xarray_1x1,
    mfdataset_bounds_over_time,
    imerg_grid_group,
    rotated_pole_axes_in_degrees_north,
    rotated_pole_only,
];

const GRID: &str = "grid --report none --bootstrap 0 --return-periods 100 --out out";

/// Reads a variable of a NetCDF file.
fn values_in(file: &Path, group: &str, name: &str) -> Vec<f64> {
    let dataset = Dataset::open(&file.into()).unwrap();
    dataset.variable(group, name).unwrap().values().unwrap()
}

/// Reads a variable of the last run's `design.nc`.
fn designed(place: &Workplace, name: &str) -> Vec<f64> {
    values_in(&place.path("out/design.nc"), ROOT, name)
}

/// Writes `clean.nc`: depths in millimetres at one station or in two rows of two cells, at steps of
/// so many hours from the start of 2001.
fn write_clean(place: &Workplace, depths_mm: &[f64], side: usize, step_hours: f64) {
    let times = 0..depths_mm.len() / (side * side);
    let hours: Vec<f64> = times.map(|time| time as f64 * step_hours).collect();
    let mut file = NetCdf::new(&[]);
    let time = file.axis("time", &hours, &[("units", "hours since 2001-01-01")]);
    let rows = file.fixed_dimension("y", side);
    let columns = file.fixed_dimension("x", side);
    file.variable("pr", &[time, rows, columns], depths_mm)
        .texts(&[("units", "mm")]);
    std::fs::write(place.path("clean.nc"), file.finish()).unwrap();
}

/// Checks that the last run's design is that of a clean grid with these depths.
#[track_caller]
fn assert_like_clean(place: &Workplace, depths_mm: &[f64], step_hours: f64, options: &str) {
    let found = designed(place, "depth_mm");
    write_clean(place, depths_mm, 2, step_hours);
    place.run(&format!("{GRID} {options} clean.nc"), &[]);
    let right = designed(place, "depth_mm");
    assert_eq!(found.len(), right.len());
    for (found, right) in found.into_iter().zip(right) {
        assert_near(found, right, 0.01);
    }
}

/// Multiplies each value by a factor.
fn times(factor: f64, values: Vec<f64>) -> Vec<f64> {
    values.into_iter().map(|value| factor * value).collect()
}

/// Gives the largest annual maximum of a duration in a station's file.
fn largest_mm(place: &Workplace, duration: &str, file: &Path) -> f64 {
    let printed = place.run(&format!("maxima --durations {duration}"), &[file]);
    observed_mm(&printed).into_iter().fold(0.0, f64::max)
}

fn running_total_era5_grid(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/running-total-era5-grid.nc");
    let outcome = place.run(&format!("{GRID} --durations 1h,24h"), &[&file]);
    assert!(outcome.stderr.contains("running totals"));
    // The first value is of 01:00, when each day's total starts. An hour has four cells.
    let totals = times(1000.0, values_in(&file, ROOT, "tp"));
    let mut depths = vec![f64::NAN; 4];
    for (index, total) in totals.iter().enumerate() {
        let before = if index / 4 % 24 == 0 {
            0.0
        } else {
            totals[index - 4]
        };
        depths.push(total - before);
    }
    assert_like_clean(place, &depths, 1.0, "--durations 1h,24h");
}

fn daily_maximum_rate_prhmax(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/daily-maximum-rate-prhmax.nc");
    place.run(GRID, &[&file]);
    assert_eq!(designed(place, "duration_min"), [60.0]);
    // Days with the depths of their wettest hours have the same maxima, and the same factor.
    let depths = times(3600.0, values_in(&file, ROOT, "prhmax"));
    assert_like_clean(place, &depths, 24.0, "--durations 1d");
}

fn time_bounds_narrower_than_step(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/time-bounds-narrower-than-step.nc");
    let message = place.refusal("maxima --durations 1d", &[&file]);
    assert!(
        message.contains("cover 6h each, but they are 24h apart"),
        "{message}"
    );
    // A user who says that the bounds are wrong gets the rate of 8.9 mm/h over the whole day.
    let trusted = place.follow("--trust all", "maxima --durations 1d", &[&file]);
    assert_near(
        observed_mm(&trusted).into_iter().fold(0.0, f64::max),
        4.0 * 53.4,
        0.01,
    );
}

fn time_bounds_wider_than_step(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/time-bounds-wider-than-step.nc");
    let message = place.refusal("maxima --durations 24h", &[&file]);
    assert!(
        message.contains("cover 24h each but are 6h apart"),
        "{message}"
    );
    assert!(message.contains("keep one value in each 24h"), "{message}");
    let days: Vec<f64> = values_in(&file, ROOT, "pr")
        .into_iter()
        .step_by(4)
        .collect();
    write_clean(place, &days, 1, 24.0);
    let wettest_day = days.into_iter().fold(0.0, f64::max);
    assert_near(
        largest_mm(place, "24h", &place.path("clean.nc")),
        wettest_day,
        0.01,
    );
}

fn time_bounds_own_units(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/time-bounds-own-units.nc");
    let printed = place.run("inspect", &[&file]).stdout;
    for part in [
        "Step 24h, from 2001-01-01 to 2012-12-31",
        "932 mm",
        "71.3 mm (2002-05-14)",
    ] {
        assert!(printed.contains(part), "{printed}");
    }
}

fn rx5day_in_mm_per_day(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/rx5day-in-mm-per-day.nc");
    place.run(GRID, &[&file]);
    assert_like_clean(
        place,
        &values_in(&file, ROOT, "RX5day"),
        8784.0,
        "--input-duration 5d",
    );
}

fn valid_range_hides_storms(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/valid-range-hides-storms.nc");
    assert_near(largest_mm(place, "1d", &file), 163.1, 0.01);
    let told = place.run("maxima", &[&file]).stderr;
    assert!(
        told.contains("valid_range") && told.contains("26 values"),
        "{told}"
    );
}

fn valid_range_unpacked_units(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/valid-range-unpacked-units.nc");
    assert_near(largest_mm(place, "1d", &file), 163.1, 0.01);
}

fn valid_range_as_text(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/valid-range-as-text.nc");
    assert_near(largest_mm(place, "1d", &file), 163.1, 0.01);
}

fn rate_mm_per_3h_hourly(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/rate-mm-per-3h-hourly.nc");
    assert_near(largest_mm(place, "1h", &file), 25.2, 0.01);
}

fn negative_code_advice_fails(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/negative-code-advice-fails.nc");
    for code in ["", "--missing=-99", "--missing=-9.9"] {
        let printed = place.run(&format!("maxima --durations 1d {code}"), &[&file]);
        assert_eq!(observed_mm(&printed), [68.4, 88.0]);
    }
}

fn point_selected_in_xarray_1x1(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/point-selected-in-xarray-1x1.nc");
    let found = observed_mm(&place.run("maxima --durations 1d", &[&file]));
    assert_eq!(found.len(), 3);
    for (found, right) in found.into_iter().zip([67.1, 89.7, 115.9]) {
        assert_near(found, right, 0.01);
    }
}

fn mfdataset_bounds_over_time(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/mfdataset-bounds-over-time.nc");
    place.run(GRID, &[&file]);
    assert_like_clean(place, &values_in(&file, ROOT, "PRECT"), 24.0, "");
}

fn imerg_grid_group(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/imerg-grid-group.nc");
    place.run(
        &format!("{GRID} --column value=Grid/precipitation"),
        &[&file],
    );
    place.run(GRID, &[&file]);
    assert!(place.path("out/maps/depth_mm_24h_100yr.tif").exists());
    let depths = times(24.0, values_in(&file, "Grid", "precipitation"));
    assert_like_clean(place, &depths, 24.0, "");
}

fn rotated_pole_axes_in_degrees_north(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/rotated-pole/axes-in-degrees-north.nc");
    assert!(place.run(GRID, &[&file]).stderr.contains("rotated pole"));
    assert!(!place.path("out/maps").exists());
    assert_near(designed(place, "latitude")[0], 45.0, 0.1);
    assert_near(designed(place, "longitude")[0], 10.2, 0.1);
}

fn rotated_pole_only(data: &Path, place: &Workplace) {
    let file = case(data, "gauges/rotated-pole/pole-only.nc");
    let basin = case(data, "gauges/rotated-pole/basin.geojson");
    place.run(&format!("{GRID} --basin"), &[&basin, &file]);
    assert_like_clean(
        place,
        &times(86_400.0, values_in(&file, ROOT, "pr")),
        24.0,
        "",
    );
}
