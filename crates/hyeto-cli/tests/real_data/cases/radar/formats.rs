//! The formats of radar files. The counts of gates are those of Py-ART and wradlib.

use std::path::Path;

use hyeto::radar::{Band, Quantity, Sweep};

use crate::cases::case;
use crate::rain_gates::measured;
use crate::{Workplace, assert_near};

crate::tests![
    iris,
    rainbow_5_36,
    rainbow_5_59,
    rainbow_azi,
    nexrad_2005_klix,
    nexrad_2005_kabr,
    nexrad_cut_off_after_its_lowest_sweep,
    bzip2,
    filter_zstd,
    filter_lzf,
    filter_blosc,
];

/// Checks that a real file is inspected and gives rain, and gives its lowest sweep.
fn lowest_sweep(data: &Path, place: &Workplace, name: &str, format: &str) -> Sweep {
    let file = data.join("radar").join(name);
    assert!(place.run("inspect", &[&file]).stdout.contains(format));
    assert!(place.rain(&file, "").mean_mm_h >= 0.0);
    measured(&file)
}

/// Gives the measurements of one quantity.
fn values(sweep: &Sweep, quantity: Quantity) -> impl Iterator<Item = f64> {
    let all = sweep.field(quantity).unwrap().values().iter();
    all.filter(|own| own.is_finite()).map(|&own| own.into())
}

fn gates_over(sweep: &Sweep, dbz: f64) -> usize {
    values(sweep, Quantity::Zh).filter(|&zh| zh > dbz).count()
}

fn highest_dbz(sweep: &Sweep) -> f64 {
    values(sweep, Quantity::Zh).fold(f64::MIN, f64::max)
}

fn iris(data: &Path, place: &Workplace) {
    let name = "sweep-c-corozal/cor-main131125105503.RAW2049";
    let sweep = lowest_sweep(data, place, name, "IRIS RAW");
    assert_eq!((sweep.header.rays, sweep.header.gates), (360, 664));
    assert_eq!(sweep.header.band, Some(Band::C));
    assert_eq!(sweep.header.site.altitude_m, 143.0);
    assert_near(sweep.header.elevation_deg, 0.5, 0.01);
    assert_eq!(gates_over(&sweep, 20.0), 21_858);
    assert_eq!(gates_over(&sweep, 40.0), 1_785);
    assert_eq!(highest_dbz(&sweep), 56.5);
    // The sum along a single ray would differ if the moment were one ray off.
    for (quantity, sum_in_pyart) in [
        (Quantity::Zh, 4920.00),
        (Quantity::Zdr, 599.19),
        (Quantity::PhiDp, 12744.57),
        (Quantity::RhoHv, 188.53),
        (Quantity::Kdp, 77.99),
    ] {
        let ray = &sweep.field(quantity).unwrap().values()[120 * 664..][..664];
        let sum: f32 = ray.iter().filter(|own| own.is_finite()).sum();
        assert_near(sum.into(), sum_in_pyart, 0.05);
    }
    assert_near(sweep.rays[120].azimuth_deg, 120.061, 0.001);
}

fn rainbow_5_36(data: &Path, place: &Workplace) {
    let sweep = lowest_sweep(data, place, "formats/2013051000000600dBZ.vol", "Rainbow 5");
    assert_eq!(sweep.header.elevation_deg, 0.6);
    assert_eq!(sweep.header.band, Some(Band::X));
    assert_eq!(gates_over(&sweep, 20.0), 1_552);
    assert_eq!(highest_dbz(&sweep), 48.0);
}

fn rainbow_5_59(data: &Path, place: &Workplace) {
    let sweep = lowest_sweep(data, place, "formats/sample_rainbow_5_59.vol", "Rainbow 5");
    assert_eq!(sweep.header.elevation_deg, 0.3);
    assert_eq!(sweep.header.gate_km, 0.25);
    assert_eq!(gates_over(&sweep, 20.0), 7_788);
    assert_eq!(highest_dbz(&sweep), 59.5);
}

fn rainbow_azi(data: &Path, place: &Workplace) {
    let sweep = lowest_sweep(data, place, "formats/2013070308340000dBuZ.azi", "Rainbow 5");
    assert_eq!(sweep.header.elevation_deg, 2.5);
    assert_eq!(gates_over(&sweep, 20.0), 6_015);
    assert_eq!(highest_dbz(&sweep), 58.0);
    assert!(sweep.is_zh_unfiltered());
}

fn nexrad_2005_klix(data: &Path, place: &Workplace) {
    let sweep = lowest_sweep(data, place, "formats/KLIX20050828_180149.gz", "NEXRAD");
    assert_near(sweep.header.site.lat, 30.337, 0.001);
    assert_near(sweep.header.site.lon, -89.825, 0.001);
    assert_eq!(gates_over(&sweep, 20.0), 9_560);
    assert_eq!(highest_dbz(&sweep), 54.0);
}

fn nexrad_2005_kabr(data: &Path, place: &Workplace) {
    let sweep = lowest_sweep(data, place, "formats/KABR20050101_000745.gz", "NEXRAD");
    assert_near(sweep.header.site.lat, 45.456, 0.001);
    assert_near(sweep.header.site.lon, -98.413, 0.001);
    assert_eq!(gates_over(&sweep, 20.0), 36);
}

fn nexrad_cut_off_after_its_lowest_sweep(data: &Path, place: &Workplace) {
    let whole_file = data.join("radar/sweep-s-lubbock/KLBB20160601_150025_V06");
    let bytes = std::fs::read(&whole_file).unwrap();
    let cut_file = place.path("KLBB");
    std::fs::write(&cut_file, &bytes[..bytes.len() / 3]).unwrap();
    assert!(place.rain(&cut_file, "").mean_mm_h > 0.1);
    assert_eq!(
        gates_over(&measured(&cut_file), 20.0),
        gates_over(&measured(&whole_file), 20.0)
    );
    std::fs::write(&cut_file, &bytes[..bytes.len() / 10]).unwrap();
    let message = place.refusal("qpe apply --out other", &[&cut_file]);
    assert!(message.contains("middle of a sweep"), "{message}");
}

/// Checks that a case gives the rain of the file from which it was made.
fn assert_rain_of_twin(data: &Path, place: &Workplace, name: &str) {
    let twin_mm_h = place
        .rain(&case(data, "radar/king-zh.cropped.h5"), "")
        .mean_mm_h;
    assert_near(place.rain(&case(data, name), "").mean_mm_h, twin_mm_h, 1e-4);
}

fn bzip2(data: &Path, place: &Workplace) {
    assert_rain_of_twin(data, place, "radar/king-zh.cropped.h5.bz2");
}

fn filter_zstd(data: &Path, place: &Workplace) {
    assert_rain_of_twin(data, place, "radar/filter-zstd.nc");
}

fn filter_lzf(data: &Path, place: &Workplace) {
    assert_rain_of_twin(data, place, "radar/filter-lzf.h5");
}

fn filter_blosc(data: &Path, place: &Workplace) {
    assert_rain_of_twin(data, place, "radar/filter-blosc.nc");
}
