//! Moments and headers that are not what they seem.

use std::path::{Path, PathBuf};

use hyeto_radar::Quantity;

use crate::Workplace;
use crate::cases::case;
use crate::rain_gates::{Rain, measured};

crate::tests![
    fill_80dbz,
    rhohv_scaled,
    phidp_radians,
    dry_rays_khtx,
    dry_rays,
    at_0n_0e,
    no_position,
    gain_at_root,
    malfunc,
    linear_z,
    mode_pointing,
    mode_sunscan,
    time_in_milliseconds,
    range_2d,
    already_corrected,
];

/// The sound twins of the altered files.
const KING: &str = "king.cropped.h5";
const KING_ZH: &str = "king-zh.cropped.h5";
const APPLY: &str = "qpe apply --report none --out out";

fn radar_case(data: &Path, name: &str) -> PathBuf {
    case(data, &format!("radar/{name}"))
}

/// Runs a case, and asserts that its mean is within a share of its sound twin's.
#[track_caller]
fn rain_like(twin: &str, share: f64, name: &str, data: &Path, place: &Workplace) -> Rain {
    let expected = place.rain(&radar_case(data, twin), "").mean_mm_h;
    let rain = place.rain(&radar_case(data, name), "");
    let error = rain.mean_mm_h / expected - 1.0;
    assert!(error.abs() <= share, "{} for {expected}", rain.mean_mm_h);
    rain
}

#[track_caller]
fn assert_says(messages: &str, parts: &[&str]) {
    for part in parts {
        assert!(messages.contains(part), "no {part} in {messages}");
    }
}

fn missing_share(rain: &Rain) -> f64 {
    let gates = &rain.scans[0];
    gates.iter().filter(|gate| gate.rate_mm_h.is_nan()).count() as f64 / gates.len() as f64
}

fn fill_80dbz(data: &Path, place: &Workplace) {
    let rain = rain_like(KING, 0.05, "fill-80dbz.h5", data, place);
    assert_says(&rain.messages, &["80 dBZ", "fill value", "no echo"]);
}

fn rhohv_scaled(data: &Path, place: &Workplace) {
    let rain = rain_like(KING, 0.01, "rhohv-scaled-phidp-radians.h5", data, place);
    assert_says(&rain.messages, &["RHOHV has its top at 0.71", "radians"]);
}

fn phidp_radians(data: &Path, place: &Workplace) {
    let rain = rain_like(KING, 0.002, "phidp-radians.h5", data, place);
    assert_says(&rain.messages, &["PHIDP is in radians"]);
}

fn dry_rays_khtx(data: &Path, place: &Workplace) {
    let name = "radar/formats/cfrad.20080411_181143.771_to_20080411_181635.745_KHTX_SUR.nc";
    let sweep = measured(&data.join(name));
    let rain = place.rain(&data.join(name), "");
    let gates = sweep.header.gates;
    let zh_rays = sweep.field(Quantity::Zh).unwrap().values().chunks(gates);
    let mut empty_rays = 0;
    for (zh, rates) in zh_rays.zip(rain.scans[0].chunks(gates)) {
        if !zh.iter().any(|dbz| dbz.is_finite()) {
            empty_rays += 1;
            let near = &rates[..sweep.header.gates_in(100.0)];
            let dry = near.iter().filter(|gate| gate.rate_mm_h == 0.0).count();
            assert!(10 * dry > 9 * near.len(), "{dry} at {:?}", near[0]);
        }
    }
    assert_eq!(empty_rays, 99);
}

fn dry_rays(data: &Path, place: &Workplace) {
    let rain = place.rain(&radar_case(data, "dry-rays.nc"), "");
    assert!(missing_share(&rain) < 0.02);
    assert!(
        (0.04..0.065).contains(&rain.mean_mm_h),
        "{}",
        rain.mean_mm_h
    );
    assert_says(&rain.messages, &["250", "taken as dry"]);
}

/// Asserts that a case is refused for its position, and gives its twin's rain once it has one.
fn needs_position(name: &str, cause: &str, data: &Path, place: &Workplace) {
    let file = radar_case(data, name);
    let refusal = place.refusal(APPLY, &[&file]);
    assert_says(&refusal, &[name, cause, "--position LAT,LON,ELEV"]);
    assert_says(&place.run("inspect", &[&file]).stdout, &[cause, "Sweep 0"]);
    let expected = place.rain(&radar_case(data, KING_ZH), "").mean_mm_h;
    let north = place.rain(&file, "--position 43.96388,-79.57416,391");
    assert_eq!(north.mean_mm_h, expected);
    let south = place.rain(&file, "--position -43.96388,-79.57416,391");
    assert!((south.mean_mm_h / expected - 1.0).abs() < 0.03);
}

fn at_0n_0e(data: &Path, place: &Workplace) {
    needs_position("at-0n-0e.h5", "latitude 0, longitude 0", data, place);
}

fn no_position(data: &Path, place: &Workplace) {
    needs_position("no-position.h5", "does not say where", data, place);
}

fn gain_at_root(data: &Path, place: &Workplace) {
    rain_like(KING_ZH, 0.0, "gain-at-root.h5", data, place);
}

fn malfunc(data: &Path, place: &Workplace) {
    let refusal = place.refusal(APPLY, &[&radar_case(data, "malfunc.h5")]);
    assert_says(&refusal, &["malfunc is set", "Transmitter fault"]);
}

fn linear_z(data: &Path, place: &Workplace) {
    let rain = rain_like("king-zh.cropped.nc", 0.005, "linear-z.nc", data, place);
    assert_says(&rain.messages, &["linear"]);
}

fn mode_pointing(data: &Path, place: &Workplace) {
    let refusal = place.refusal(APPLY, &[&radar_case(data, "mode-pointing.nc")]);
    assert_says(&refusal, &["sweep_mode is \"pointing\""]);
}

fn mode_sunscan(data: &Path, place: &Workplace) {
    let refusal = place.refusal(APPLY, &[&radar_case(data, "mode-sunscan.nc")]);
    assert_says(&refusal, &["sweep_mode is \"sunscan\""]);
}

fn time_in_milliseconds(data: &Path, place: &Workplace) {
    rain_like(KING_ZH, 0.005, "time-in-milliseconds.nc", data, place);
    let rays = measured(&radar_case(data, "time-in-milliseconds.nc")).rays;
    assert!((rays[1].seconds - rays[0].seconds - 0.08).abs() < 1e-4);
}

fn range_2d(data: &Path, place: &Workplace) {
    rain_like(KING_ZH, 0.005, "range-2d.nc", data, place);
}

fn already_corrected(data: &Path, place: &Workplace) {
    let file = case(data, "reported/already-corrected.h5.gz");
    let rain = place.rain(&file, "");
    assert_says(&rain.messages, &["corrected for attenuation already"]);
    let behind_cell = rain.scans[0][150];
    assert!((behind_cell.zh_dbz - 30.0).abs() < 0.1, "{behind_cell:?}");
    assert!((behind_cell.rate_mm_h - 2.7).abs() < 0.1, "{behind_cell:?}");
    let overruled = place.rain(&file, "--attenuation 0.285,0.051");
    assert!(overruled.scans[0][150].zh_dbz > 37.0);
    assert!(!overruled.messages.contains("attenuation already"));
}
