//! Each reader of tables gives the same from columns in memory, from bytes and from a file.

use std::fmt::Debug;
use std::io::Read;

use hyeto_base::{Cells, Column, Columns, Error, Notices, Source};
use hyeto_design_files::{read_design_tables, read_mass_curve, read_ratios, read_samples};
use hyeto_gauge_files::read_gauges;
use hyeto_rain_table::ReadOptions;

/// Reads columns, the bytes of their CSV and a file of it, all under one name. Checks that the
/// results and the notices agree, and gives the result.
fn agreed<T: PartialEq + Debug>(
    columns: Vec<Column>,
    read: impl Fn(&Source, &mut Notices) -> Result<T, Error>,
) -> Result<T, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.csv");
    let frame = Source::columns(&path, Columns::new(columns).unwrap());
    let mut notices = Notices::default();
    let result = read(&frame, &mut notices);

    let mut csv = Vec::new();
    let mut stream = hyeto_table::open_stored(&frame).unwrap();
    stream.read_to_end(&mut csv).unwrap();
    let assert_agrees = |source: Source| {
        let mut other_notices = Notices::default();
        assert!(read(&source, &mut other_notices) == result);
        assert_eq!(other_notices, notices);
    };
    assert_agrees(Source::bytes(&path, csv.clone()));
    std::fs::write(&path, csv).unwrap();
    assert_agrees(path.into());
    result
}

/// Counts the gauges on which all sources of these columns agree.
fn agreed_gauges(columns: Vec<Column>) -> Result<usize, Error> {
    let read = |source: &Source, notices: &mut Notices| {
        read_gauges(
            std::slice::from_ref(source),
            None,
            &ReadOptions::default(),
            notices,
        )
    };
    agreed(columns, read).map(|gauges| gauges.len())
}

/// Makes a column of numbers.
fn doubles(name: &str, values: &[f64]) -> Column {
    Column::new(name, Cells::Doubles(values.to_vec()))
}

/// Makes a column of `rows` times, which are `step_seconds` apart.
fn times(rows: i64, step_seconds: i64) -> Column {
    let cells = Cells::Times {
        clock_seconds: (0..rows).map(|row| row * step_seconds).collect(),
        utc_offsets: None,
    };
    Column::new("time", cells)
}

/// Makes a column of rain, with dry steps, gaps and codes.
fn rain(name: &str, rows: usize) -> Column {
    let values = [0.0, 0.1, 0.0, f32::NAN, 2.54, -99.9, 0.0, 1.0 / 3.0];
    let cells = Cells::Singles(values.into_iter().cycle().take(rows).collect());
    Column::new(name, cells)
}

#[test]
fn long_and_wide_records_agree() {
    let long = vec![times(150_000, 300), rain("rain_in", 150_000)];
    assert_eq!(agreed_gauges(long), Ok(1));

    let mut wide = vec![times(400, 86_400)];
    wide.extend((0..500).map(|station| rain(&format!("S{station}x"), 400)));
    assert_eq!(agreed_gauges(wide), Ok(500));
}

#[test]
fn an_error_counts_the_names_as_row_one() {
    let columns = vec![times(3, 86_400), doubles("rain_mm", &[1.0, 0.0, -2.0])];
    let error = agreed_gauges(columns).unwrap_err();
    assert_eq!(error.place().row, Some(4));
    assert_eq!(error.place().column.as_deref(), Some("rain_mm"));
}

#[test]
fn samples_agree() {
    let columns = vec![
        Column::new("station", Cells::of_texts(["A", "A", "A", "B", "B", "B"])),
        doubles("year", &[2001.0, 2002.0, 2003.0, 2001.0, 2002.0, 2003.0]),
        doubles("flow", &[600.0, 999.0, 5.5, 10.0, 999.0, f64::NAN]),
    ];
    let read = |source: &Source, notices: &mut Notices| {
        read_samples(source, &ReadOptions::default(), notices)
    };
    let samples = agreed(columns, read).unwrap();
    assert_eq!(samples[0].values, [600.0, 999.0, 5.5]);
    assert_eq!(samples[1].values, [10.0]);
}

#[test]
fn design_tables_ratios_and_patterns_agree() {
    let durations = || doubles("duration_min", &[60.0, 120.0]);
    let periods = doubles("return_period_yr", &[10.0, 10.0]);
    let tidy = vec![durations(), periods, doubles("depth_mm", &[30.0, 40.0])];
    let published = vec![
        durations(),
        doubles("2 yr (mm)", &[20.0, 25.0]),
        doubles("10 yr (mm)", &[30.0, 40.0]),
    ];
    for columns in [tidy, published] {
        let read = |source: &Source, notices: &mut Notices| {
            read_design_tables(source, None, None, notices)
        };
        let tables = agreed(columns, read).unwrap();
        assert_eq!(tables[0].depth_mm(120.0, 10.0), Some(40.0));
    }
    let shares = || vec![durations(), doubles("ratio", &[0.4, 0.5])];
    agreed(shares(), |source, _| read_ratios(source)).unwrap();
    agreed(shares(), read_mass_curve).unwrap();
}
