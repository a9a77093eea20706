//! Which sweeps of which files make a scan and its volume.

use hyeto_base::{Notices, Source};
use hyeto_netcdf::writing::NetCdf;
use hyeto_radar::Quantity;
use hyeto_radar::process::ProcessOptions;
use hyeto_radar_files::{Scan, find_scans};

/// A sweep of a CfRadial file.
#[derive(Clone, Copy)]
struct Turn {
    elevation_deg: f64,
    /// When it begins, from the start of 2020.
    seconds: f64,
    has_echo: bool,
}

fn turn(elevation_deg: f64, seconds: f64) -> Turn {
    Turn {
        elevation_deg,
        seconds,
        has_echo: true,
    }
}

/// Makes a CfRadial file whose sweeps have 36 rays of 3 gates, and one field.
fn file(field: &str, turns: &[Turn]) -> Source {
    let fixed_angles = Vec::from_iter(turns.iter().map(|turn| turn.elevation_deg));
    file_with_fixed_angles(field, turns, &fixed_angles)
}

/// Makes such a file, which states these fixed angles.
fn file_with_fixed_angles(field: &str, turns: &[Turn], fixed_angles: &[f64]) -> Source {
    let for_each_ray = |value: fn(&Turn, f64) -> f64| -> Vec<f64> {
        let rays = |turn| (0..36).map(move |ray| value(turn, f64::from(ray)));
        turns.iter().flat_map(rays).collect()
    };
    let mut file = NetCdf::new(&[]);
    let times = for_each_ray(|turn, ray| turn.seconds + ray / 4.0);
    let rays = file.axis(
        "time",
        &times,
        &[("units", "seconds since 2020-01-01T00:00:00Z")],
    );
    let gates = file.axis("range", &[500.0, 1500.0, 2500.0], &[("units", "meters")]);
    let sweeps = file.fixed_dimension("sweep", turns.len());
    let firsts = Vec::from_iter((0..turns.len() as i32).map(|sweep| 36 * sweep));
    let lasts = Vec::from_iter(firsts.iter().map(|first| first + 35));
    file.variable("sweep_start_ray_index", &[sweeps], &firsts);
    file.variable("sweep_end_ray_index", &[sweeps], &lasts);
    file.variable("fixed_angle", &[sweeps], fixed_angles);
    file.variable("azimuth", &[rays], &for_each_ray(|_, ray| 10.0 * ray));
    file.variable(
        "elevation",
        &[rays],
        &for_each_ray(|turn, _| turn.elevation_deg),
    );
    file.variable("latitude", &[], &[50.0]);
    file.variable("longitude", &[], &[7.0]);
    file.variable("altitude", &[], &[100.0]);
    let value_at = |gate: usize| {
        let has_echo = turns[gate / (3 * 36)].has_echo;
        if has_echo {
            (gate % 50) as f64 / 25.0
        } else {
            f64::NAN
        }
    };
    let values = Vec::from_iter((0..3 * times.len()).map(value_at));
    file.variable(field, &[rays, gates], &values);
    let name = format!("{field}-{}.nc", turns[0].seconds);
    Source::bytes(name, file.finish())
}

fn scans(files: &[Source], elevation_deg: Option<f64>) -> Vec<Scan> {
    let mut options = ProcessOptions::default();
    options.elevation = elevation_deg;
    let mut notices = Notices::default();
    let scans = find_scans(files, &Default::default(), &options, &(), &mut notices).unwrap();
    assert!(!format!("{notices:?}").contains("skipped"), "{notices:?}");
    scans
}

/// Gives the elevation and the start of the scan's sweep, and then of its other sweeps.
fn sweeps_of(scan: &Scan) -> Vec<(f64, i64)> {
    let volume = scan.read_volume().unwrap();
    let others = volume.others().iter().map(|other| other.sweep().unwrap());
    let headers = [&volume.main]
        .into_iter()
        .chain(others)
        .map(|sweep| &sweep.header);
    headers
        .map(|header| (header.elevation_deg, header.seconds % 3600))
        .collect()
}

#[test]
fn files_of_one_elevation_each_make_volumes() {
    let turns = [
        turn(20.0, 0.0),
        turn(1.5, 30.0),
        turn(0.5, 60.0),
        turn(20.0, 300.0),
        turn(1.5, 330.0),
        turn(0.5, 360.0),
    ];
    let files = turns.map(|turn| file("DBZH", &[turn]));
    let lowest = scans(&files, None);
    assert_eq!(lowest.len(), 2);
    assert_eq!(sweeps_of(&lowest[0]), [(0.5, 60), (1.5, 30), (20.0, 0)]);
    assert_eq!(sweeps_of(&lowest[1]), [(0.5, 360), (1.5, 330), (20.0, 300)]);
    let chosen = scans(&files, Some(1.5));
    assert_eq!(sweeps_of(&chosen[0]), [(1.5, 30), (0.5, 60), (20.0, 0)]);
}

#[test]
fn files_of_one_moment_each_are_joined_at_every_elevation() {
    let turns = [turn(0.5, 0.0), turn(1.5, 30.0)];
    let found = scans(&[file("ZDR", &turns), file("DBZH", &turns)], None);
    let volume = found[0].read_volume().unwrap();
    let upper = volume.others()[0].sweep().unwrap();
    assert!(upper.field(Quantity::Zh).is_some() && upper.field(Quantity::Zdr).is_some());
}

#[test]
fn a_low_sweep_is_a_new_scan_only_after_the_antenna_was_elsewhere() {
    let times = |turns: &[Turn]| -> Vec<i64> {
        let found = scans(&[file("DBZH", turns)], None);
        found
            .iter()
            .map(|scan| scan.header.seconds % 3600)
            .collect()
    };
    assert_eq!(
        times(&[turn(0.5, 0.0), turn(0.5, 70.0), turn(1.5, 140.0)]),
        [0]
    );
    assert_eq!(
        times(&[turn(0.4, 0.0), turn(0.3, 30.0), turn(1.5, 60.0)]),
        [30]
    );
    assert_eq!(
        times(&[turn(0.5, 0.0), turn(1.5, 70.0), turn(0.5, 140.0)]),
        [0, 140]
    );
    assert_eq!(times(&[turn(0.5, 0.0), turn(0.5, 70.0)]), [0, 70]);
}

#[test]
fn the_rays_overrule_fixed_angles_that_are_in_another_order() {
    let top_down = [turn(25.0, 0.0), turn(3.0, 30.0), turn(0.5, 60.0)];
    let found = scans(
        &[file_with_fixed_angles("DBZH", &top_down, &[0.5, 3.0, 25.0])],
        None,
    );
    assert_eq!(sweeps_of(&found[0]), [(0.5, 60), (3.0, 30), (25.0, 0)]);
}

#[test]
fn two_low_sweeps_in_a_row_are_one_scan_in_files_of_their_own_too() {
    let files = [turn(0.5, 0.0), turn(0.3, 25.0)].map(|turn| file("DBZH", &[turn]));
    let found = scans(&files, None);
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].header.elevation_deg, 0.3);
}

#[test]
fn a_lower_sweep_for_the_wind_is_passed_over_if_its_reflectivity_is_empty() {
    let for_wind = Turn {
        has_echo: false,
        ..turn(0.4, 20.0)
    };
    let found = scans(
        &[file("DBZH", &[turn(0.5, 0.0), for_wind, turn(1.5, 40.0)])],
        None,
    );
    assert_eq!(sweeps_of(&found[0]), [(0.5, 0), (1.5, 40)]);
}
