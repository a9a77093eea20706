//! Gates whose rain comes from above or around, and volumes.

use std::path::Path;

use hyeto::radar::{Field, Quantity};

use crate::cases::case;
use crate::rain_gates::measured;
use crate::{Workplace, assert_near};

crate::tests![
    each_gate_has_a_quality,
    filtered_holes_invented,
    filtered_holes_monte_lema,
    one_volume_ktlx,
    one_volume_knmi
];

fn each_gate_has_a_quality(data: &Path, place: &Workplace) {
    let file = case(data, "radar/king.cropped.h5");
    let rain = place.rain(&file, "");
    assert_near(rain.mean_mm_h, 0.065, 0.01);
    let header = measured(&file).header;
    assert_eq!(rain.scans[0].len(), header.rays * header.gates);
    for gate in &rain.scans[0] {
        assert!((0.0..=1.0).contains(&gate.quality), "{gate:?}");
        assert_eq!(gate.quality == 0.0, gate.rate_mm_h.is_nan(), "{gate:?}");
    }
}

fn filtered_holes_invented(data: &Path, place: &Workplace) {
    let file = case(data, "radar/filtered-holes.h5");
    let rain = place.rain(&file, "");
    let sweep = measured(&file);
    let zh = sweep.field(Quantity::Zh).unwrap().values();
    let holes = Vec::from_iter((0..zh.len()).filter(|&gate| zh[gate] == Field::NO_ECHO));
    assert_eq!(holes.len(), 1238);
    let mut filled = Vec::from_iter(holes.iter().map(|&gate| rain.scans[0][gate].rate_mm_h));
    filled.retain(|rate| !rate.is_nan());
    assert!(filled.len() > holes.len() / 2, "{}", filled.len());
    assert!(filled.iter().all(|&rate| rate > 1.0));
    assert_near(filled.iter().sum::<f64>() / filled.len() as f64, 2.8, 0.5);
}

fn filtered_holes_monte_lema(data: &Path, place: &Workplace) {
    let file = data.join("radar/sweep-c-monte-lema/MLL2217907250U.003.nc");
    let rain = place.rain(&file, "");
    let sweep = measured(&file);
    let rays = sweep.header.rays;
    let gates = sweep.header.gates;
    let zh = sweep.field(Quantity::Zh).unwrap().values();
    let square_around = |index: usize| {
        let gate = index % gates;
        (0..5).flat_map(move |step| {
            let ray = (index / gates + rays + step - 2) % rays;
            (gate.saturating_sub(2)..gates.min(gate + 3)).map(move |gate| ray * gates + gate)
        })
    };
    let is_near_rain = |index| square_around(index).any(|near| zh[near] > 20.0);
    let is_enclosed =
        |&index: &usize| !zh[index].is_finite() && square_around(index).all(is_near_rain);
    // The radar itself is no rain, so the first gates are not enclosed.
    let away_from_radar = (0..zh.len()).filter(|index| index % gates >= 2);
    let holes = Vec::from_iter(away_from_radar.filter(is_enclosed));
    assert!(holes.len() >= 169);
    let dry = Vec::from_iter(
        holes
            .iter()
            .map(|&gate| rain.scans[0][gate])
            .filter(|gate| gate.rate_mm_h == 0.0),
    );
    assert!(dry.is_empty(), "{}: {dry:?}", dry.len());
}

fn one_volume_ktlx(data: &Path, place: &Workplace) {
    let rain = place.rain(&data.join("radar/formats/KTLX20100501_000444.bin"), "");
    assert_eq!(rain.scans.len(), 1);
}

fn one_volume_knmi(data: &Path, place: &Workplace) {
    let rain = place.rain(&data.join("radar/formats/knmi_polar_volume.h5"), "--band C");
    assert_eq!(rain.scans.len(), 1);
    assert_near(
        place.table("out/scans.csv")[0].number("elevation_deg"),
        0.3,
        0.01,
    );
}
