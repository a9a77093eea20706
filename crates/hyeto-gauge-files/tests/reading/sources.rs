//! Folders, bytes and columns as sources, and the station table among them.

use hyeto_base::{Cells, Column, Columns, Error, ErrorKind};
use rust_xlsxwriter::Workbook;

use super::*;

/// A record of the station A.
const RAIN: &str = "date,A\n2001-01-01,1\n2001-01-02,2\n";
/// A station table that places it.
const STATIONS: &str = "id,lat,lon\nA,46,11\n";

/// Reads sources with the default settings, and gives the gauges and the notices in words.
fn read_sources(
    sources: &[Source],
    stations: Option<&Source>,
) -> Result<(Vec<Gauge>, String), Error> {
    let mut notices = Notices::default();
    let gauges = read_gauges(sources, stations, &ReadOptions::default(), &mut notices)?;
    Ok((gauges, in_words(&notices)))
}

/// Makes a workbook in memory with a sheet for each named text.
fn workbook(sheets: &[(&str, &str)]) -> Source {
    let mut book = Workbook::new();
    for &(name, text) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    Source::bytes("book.xlsx", book.save_to_buffer().unwrap())
}

#[test]
fn a_folder_may_hold_its_station_table_and_other_files() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("rain.csv", RAIN),
        ("places.csv", STATIONS),
        ("notes.txt", "Hello"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let sources = [folder.path().into()];
    let (found, notes) = read_sources(&sources, None).unwrap();
    assert!(found[0].station.position.is_some());
    assert_mentions(
        &notes,
        &["places.csv was read as the station table", "notes.txt"],
    );

    let by_another_path = folder.path().join(".").join("places.csv").into();
    let (named, notes) = read_sources(&sources, Some(&by_another_path)).unwrap();
    assert_eq!(named, found);
    assert!(!notes.contains("places.csv"), "{notes}");
}

#[test]
fn a_station_table_in_memory_is_not_the_file_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = folder.path().join("places.csv");
    std::fs::write(folder.path().join("rain.csv"), RAIN).unwrap();
    std::fs::write(&on_disk, STATIONS).unwrap();
    let in_memory = Source::bytes(on_disk, STATIONS.as_bytes());
    let (_, notes) = read_sources(&[folder.path().into()], Some(&in_memory)).unwrap();
    assert_mentions(&notes, &["passed over", "places.csv"]);
}

#[test]
fn a_workbook_in_memory_is_the_station_table_only_if_it_is_named_so() {
    let book = workbook(&[("Rain", RAIN), ("Places", STATIONS)]);
    let sources = [book.clone()];
    let (_, notes) = read_sources(&sources, Some(&book)).unwrap();
    assert_eq!(notes, "");

    let other = Source::bytes("stations.csv", STATIONS.as_bytes());
    let (_, notes) = read_sources(&sources, Some(&other)).unwrap();
    assert_mentions(&notes, &["passed over", "sheet Places"]);
}

#[test]
fn columns_read_like_their_text() {
    let columns = Columns::new(vec![
        Column::new("date", Cells::of_texts(["2001-01-01", "2001-01-02"])),
        Column::new("A", Cells::Doubles(vec![1.0, 2.0])),
    ]);
    let source = Source::columns("frame", columns.unwrap());
    assert_eq!(read_sources(&[source], None).unwrap().0, read(RAIN));
}

#[test]
fn columns_that_are_not_rain_are_refused_beside_others() {
    let heights = Column::new("height", Cells::Doubles(vec![1.0, f64::NAN, 2.0]));
    let sources = [
        Source::bytes("rain.csv", RAIN.as_bytes()),
        Source::columns("frame", Columns::new(vec![heights]).unwrap()),
    ];
    let error = read_sources(&sources, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Foreign);
}

#[test]
fn an_error_has_its_kind_its_place_and_the_setting_that_helps() {
    let text = "date,Oasis\n2001-01-01,0\n2001-01-02,-3\n";
    let error = read_sources(&[Source::bytes("rain.csv", text.as_bytes())], None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.place().source, Some("rain.csv".into()));
    assert_eq!(error.place().row, Some(3));
    assert_eq!(error.place().column.as_deref(), Some("Oasis"));
    let settings: Vec<_> = error.remedy().unwrap().settings().collect();
    let remedies = ["missing", "trace"].map(|name| hyeto_base::setting(name).to(-3));
    assert_eq!(settings, Vec::from_iter(&remedies));

    let text = three_days("date,intensity", "1");
    let error = read_sources(&[Source::bytes("rain.csv", text.as_bytes())], None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
}

#[test]
fn an_enormous_year_is_refused() {
    let months = "Year,Day,Oct,Nov,Dec,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep";
    let sheet = format!("{months}\n1e30,1,0,0,0,5{}\n", ",0".repeat(8));
    assert_refused(sheet, &["row 2"]);
    let maxima = "year,A\n2001,30\n9223372036854775807/08,5\n2003,9\n2004,9\n";
    assert_refused(maxima, &["row 3", "not a year"]);
}
