//! Gates whose rain comes from above or around, and volumes.

use std::path::Path;

use crate::cases::case;
use crate::rain_gates::measured;
use crate::{Workplace, assert_near};

crate::tests![each_gate_has_a_quality];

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
