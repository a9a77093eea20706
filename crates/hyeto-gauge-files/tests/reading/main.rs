//! Tests of reading files as people save them. Each must give the same result as a clean file, or a
//! message that names the cause.

mod agencies;
mod arrangements;
mod calendars;
mod codes;
mod columns;
mod damage;
mod flags;
mod headings;
mod layouts;
mod maxima;
mod networks;
mod noaa;
mod numbered;
mod records;
mod roles;
mod sections;
mod shapes;
mod sources;
mod stations;
mod structure;
mod times;
mod totals;
mod true_units;
mod units;

use hyeto_base::{Notices, Source};
use hyeto_gauge::{Gauge, Measurements, Record};
use hyeto_gauge_files::read_gauges;
use hyeto_rain_table::ReadOptions;

/// Reads files from memory, and gives the gauges and the notices, or else the error, in words.
/// A file called `stations.csv` is the station table.
fn read_all(
    files: &[(&str, &[u8])],
    change: impl FnOnce(&mut ReadOptions),
) -> Result<(Vec<Gauge>, String), String> {
    let mut sources = Vec::new();
    let mut stations = None;
    for &(name, bytes) in files {
        let source = Source::bytes(name, bytes);
        if name == "stations.csv" {
            stations = Some(source);
        } else {
            sources.push(source);
        }
    }
    let mut options = ReadOptions::default();
    change(&mut options);
    let mut notices = Notices::default();
    match read_gauges(&sources, stations.as_ref(), &options, &mut notices) {
        Ok(gauges) => Ok((gauges, in_words(&notices))),
        Err(error) => Err(error.to_string()),
    }
}

/// Writes notices out, one to a line.
fn in_words(notices: &Notices) -> String {
    notices.iter().map(|notice| format!("{notice}\n")).collect()
}

/// Reads one file called `rain.csv`, with some settings changed.
fn read_with(
    bytes: impl AsRef<[u8]>,
    change: impl FnOnce(&mut ReadOptions),
) -> Result<Vec<Gauge>, String> {
    read_all(&[("rain.csv", bytes.as_ref())], change).map(|(gauges, _)| gauges)
}

/// Reads one file that must be readable with the default settings.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<Gauge> {
    read_with(bytes, |_| ()).unwrap()
}

/// Checks that a message has each of the parts.
#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{message:?} lacks one of {parts:?}"
    );
}

/// Checks that a file is refused with an error that names it and has each of the parts.
#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, parts: &[&str]) {
    let message = read_with(text, |_| ()).unwrap_err();
    assert_mentions(&message, &["rain.csv"]);
    assert_mentions(&message, parts);
}

/// Gives the record of a gauge that must have one.
fn record(gauge: &Gauge) -> &Record {
    let Measurements::Record(record) = &gauge.measurements else {
        panic!("not a record")
    };
    record
}

/// Lists the millimetres of each step of a gauge's record.
fn depths(gauge: &Gauge) -> Vec<Option<f64>> {
    record(gauge)
        .readings
        .iter()
        .map(|reading| reading.mm())
        .collect()
}

/// Sums a gauge's record, to four decimals of a millimetre.
fn total(gauge: &Gauge) -> f64 {
    (depths(gauge).iter().flatten().sum::<f64>() * 1e4).round() / 1e4
}

/// Lists each station with its total.
fn totals(gauges: &[Gauge]) -> Vec<(&str, f64)> {
    gauges
        .iter()
        .map(|gauge| (gauge.station.id.as_str(), total(gauge)))
        .collect()
}

/// Writes a table of three days, each with the same cells after its date.
fn three_days(header: &str, cells: &str) -> String {
    format!("{header}\n2001-01-01,{cells}\n2001-01-02,{cells}\n2001-01-03,{cells}\n")
}

/// Lists the start and depth of each wet step, and counts the missing steps.
fn wet_steps(gauge: &Gauge) -> (Vec<(String, f64)>, usize) {
    let all = depths(gauge);
    let wet = all.iter().enumerate().filter_map(|(step, depth)| {
        Some((
            record(gauge).time_at(step).strftime("%F %H:%M").to_string(),
            depth.filter(|&mm| mm > 0.0)?,
        ))
    });
    (
        wet.collect(),
        all.iter().filter(|depth| depth.is_none()).count(),
    )
}

/// Checks the start and depth of each wet step, and the number of missing steps.
#[track_caller]
fn assert_wet(gauge: &Gauge, wet: &[(&str, f64)], missing: usize) {
    assert_eq!(
        wet_steps(gauge),
        (
            wet.iter()
                .map(|&(start, mm)| (start.to_owned(), mm))
                .collect(),
            missing
        )
    );
}
