//! The readers work on bytes and columns in memory, and their errors keep their kind and place.

use hyeto_base::{
    Cancelled, Cells, Column, Columns, Error, ErrorKind, Notices, Progress, Source, setting,
};
use hyeto_netcdf::writing::NetCdf;
use hyeto_radar::Quantity;
use hyeto_radar::process::ProcessOptions;
use hyeto_radar_files::{
    Extent, RadarFile, RainFile, Scan, find_scans, predict_table, read_basin_series, read_model,
    read_pairs,
};
use hyeto_rain_table::{ReadOptions, Role};

/// Units of time that begin at [`START`].
const TIME_UNITS: &str = "seconds since 2020-01-01T00:00:00Z";
/// The start of 2020, in seconds from 1970.
const START: i64 = 1_577_836_800;
/// A saved model: the law R = 20 Kdp^0.8.
const MODEL: &str = r#"{"format_version":1,"name":"fit-kdp","band":"X",
    "estimator":{"law":{"main":{"a":20,"kdp":0.8},"without_kdp":{"a":0.02,"z":0.7}}},
    "region":{"reference":{"a":0.02,"z":0.7},
        "slices":[{"zh_dbz":[39,42],"zdr_db":[0,2],"kdp_deg_km":[0,2],"departure":[-1,1]}]},
    "fallback":{"z":{"a":0.02,"z":0.7},"kdp":{"a":21,"kdp":0.8},
        "kdp_zdr":{"a":30,"zdr":-1,"kdp":0.9}}}"#;

/// Makes a CfRadial file of two rays and three gates, whose one field has the values 1 to 6.
fn sweep_file(name: &str, field: &str, time_units: &str) -> Source {
    let mut file = NetCdf::new(&[]);
    let rays = file.axis("time", &[0.0, 1.5], &[("units", time_units)]);
    let gates = file.axis("range", &[500.0, 1500.0, 2500.0], &[("units", "meters")]);
    file.variable("azimuth", &[rays], &[90.0, 270.0]);
    file.variable("elevation", &[rays], &[0.5, 0.5]);
    file.variable("latitude", &[], &[50.0]);
    file.variable("longitude", &[], &[7.0]);
    file.variable("altitude", &[], &[100.0]);
    file.variable(field, &[rays, gates], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    Source::bytes(name, file.finish())
}

/// Finds the scans in the sources, at their lowest elevation.
fn scans(
    sources: &[Source],
    input: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<Scan>, Error> {
    let no_progress = ();
    find_scans(
        sources,
        input,
        &ProcessOptions::default(),
        &no_progress,
        notices,
    )
}

#[test]
fn a_sweep_is_read_from_bytes() {
    let file = RadarFile::open(&sweep_file("upload", "DBZH", TIME_UNITS)).unwrap();
    let outlines = file.read_outlines(Extent::All).unwrap();
    let sweep = file
        .read_sweep(0, &outlines[0], &ReadOptions::default())
        .unwrap();
    assert_eq!(sweep.header.seconds, START);
    assert_eq!(sweep.header.gate_km, 1.0);
    assert_eq!(sweep.rays[1].seconds, START as f64 + 1.5);
    let reflectivity = sweep.field(Quantity::Zh).unwrap();
    assert_eq!(reflectivity.values(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn the_files_of_one_time_are_joined_and_a_foreign_one_is_skipped() {
    let sources = [
        sweep_file("zdr.nc", "ZDR", TIME_UNITS),
        Source::bytes("notes.txt", *b"It rained."),
        sweep_file("zh.nc", "DBZH", TIME_UNITS),
    ];
    let mut notices = Notices::default();
    let found = scans(&sources, &ReadOptions::default(), &mut notices).unwrap();
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].source().to_string(), "zh.nc");
    assert!(found[0].read().unwrap().field(Quantity::Zdr).is_some());
    assert_eq!(notices.iter().next().unwrap().subjects[0].name, "notes.txt");
}

#[test]
fn a_damaged_radar_file_explains_more_than_a_foreign_one() {
    let sources = [
        Source::bytes("notes.txt", *b"It rained."),
        sweep_file("untimed.nc", "DBZH", "fortnights"),
    ];
    let error = scans(&sources, &ReadOptions::default(), &mut Notices::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.place().source, Some("untimed.nc".into()));
    assert_eq!(error.cause().value("name"), Some("\"time\""));
}

#[test]
fn a_field_that_the_user_names_must_be_there() {
    let mut input = ReadOptions::default();
    input.column.insert(Role::Zdr, "ZDR2".to_owned());
    let sources = [sweep_file("zh.nc", "DBZH", TIME_UNITS)];
    let error = scans(&sources, &input, &mut Notices::default()).unwrap_err();
    let named = error.remedy().unwrap().settings().next();
    assert_eq!(named, Some(&setting("column").to("zdr=")));
}

#[test]
fn no_sources_at_all_are_an_error() {
    let error = scans(&[], &ReadOptions::default(), &mut Notices::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Settings);
}

/// Cancels the work at its first step.
struct Impatient;

impl Progress for Impatient {
    fn advance(&self, _steps: u64) -> Result<(), Cancelled> {
        Err(Cancelled)
    }
}

#[test]
fn cancelling_is_not_taken_for_a_bad_file() {
    let found = find_scans(
        &[sweep_file("zh.nc", "DBZH", TIME_UNITS)],
        &ReadOptions::default(),
        &ProcessOptions::default(),
        &Impatient,
        &mut Notices::default(),
    );
    assert_eq!(found.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn maps_of_rain_are_read_from_bytes() {
    let mut file = NetCdf::new(&[]);
    let time = file.axis("time", &[0.0, 300.0], &[("units", TIME_UNITS)]);
    let lat = file.axis("lat", &[50.5, 49.5], &[]);
    let lon = file.axis("lon", &[6.5, 7.5], &[]);
    let rates = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
    file.variable("rain_mm_h", &[time, lat, lon], &rates);
    let source = Source::bytes("rain.nc", file.finish());
    let rain = RainFile::open(&source).unwrap().unwrap();
    assert_eq!(rain.grid.north, 51.0);
    assert_eq!(rain.timeline.times, [START, START + 300]);
    assert_eq!(rain.series(1..2).unwrap(), [[3.0, 7.0], [4.0, 8.0]]);
}

#[test]
fn a_basins_scans_must_follow_each_other() {
    let text = "time,rain_mm_h,depth_mm,coverage\n\
                2020-01-01T00:05:00Z,6,0,1\n\
                2020-01-01T00:00:00Z,6,0.5,1\n";
    let error = read_basin_series(&Source::bytes("basin.csv", text.as_bytes())).unwrap_err();
    assert_eq!(error.place().row, Some(3));
    assert_eq!(error.place().column.as_deref(), Some("time"));
}

/// Makes a table in memory, with one row of moments and the gauge's rain.
fn one_pair() -> Source {
    let column = |name, value| Column::new(name, Cells::Doubles(vec![value]));
    let columns = vec![
        column("zh", 40.0),
        column("zdr", 1.0),
        column("kdp", 1.0),
        column("rain_mm_h", 18.0),
    ];
    Source::columns("pairs", Columns::new(columns).unwrap())
}

#[test]
fn pairs_are_read_from_columns() {
    let mut notices = hyeto_base::Notices::default();
    let pairs = read_pairs(
        &one_pair(),
        &ReadOptions::default(),
        None,
        None,
        &mut notices,
    )
    .unwrap();
    assert_eq!(pairs[0].radar.zh_dbz, Some(40.0));
    assert_eq!(pairs[0].rain_mm_h, Some(18.0));
}

#[test]
fn a_model_from_bytes_estimates_a_table_in_memory() {
    let model = read_model(&Source::bytes("model.json", MODEL.as_bytes())).unwrap();
    let mut csv = Vec::new();
    let keep = |piece: &[u8]| {
        csv.extend(piece);
        Ok(())
    };
    predict_table(&one_pair(), &ReadOptions::default(), &model, keep).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap(),
        "zh,zdr,kdp,rain_mm_h,rain_estimate_mm_h,rain_estimate_source\n\
         40.0,1.0,1.0,18.0,20,model\n"
    );
}

#[test]
fn a_basin_of_named_parts_is_read_as_a_gauge_for_each() {
    let text = "basin,start,end,depth_mm,coverage,rain_mm_h\n\
                East,,2020-06-01T12:00:00Z,,1,6\n\
                East,2020-06-01T12:00:00Z,2020-06-01T12:10:00Z,1,1,6\n\
                West,,2020-06-01T12:00:00Z,,1,0\n\
                West,2020-06-01T12:00:00Z,2020-06-01T12:10:00Z,0,1,0\n";
    let gauges = read_basin_series(&Source::bytes("basin.csv", text.as_bytes()));
    let gauges = gauges.unwrap().unwrap();
    let names = Vec::from_iter(gauges.iter().map(|gauge| gauge.station.id.as_str()));
    assert_eq!(names, ["East", "West"]);
}
