//! Attenuation, calibration and the choice of a law.

use std::fs::read_to_string;
use std::path::Path;

use hyeto::radar::process::ProcessOptions;
use hyeto::radar::{Basis, Field, Quantity, RainSweep, Sweep};

use crate::cases::case;
use crate::rain_gates::measured;
use crate::{Workplace, assert_near};

crate::tests![
    band_for_zh_only,
    law_source,
    corozals_phase_drifts_after_the_pulse,
    zh_alone_finds_much_of_the_attenuation_that_the_phase_shows,
    offsets_added_to_real_sweeps_are_found_and_leave_the_law_of_attenuation_alone,
];

const BOXPOL: &str = "radar/sweep-x-boxpol/boxpol_20140810_1823.converted.odim.h5";

fn band_for_zh_only(data: &Path, place: &Workplace) {
    let file = case(data, "radar/zh-no-wavelength.h5");
    let rain = place.rain(&file, "");
    let twin = place.rain(&case(data, "radar/king-zh.cropped.h5"), "");
    assert_near(rain.mean_mm_h, twin.mean_mm_h, 0.03 * twin.mean_mm_h);
    assert_near(rain.mean_mm_h, 0.078, 0.008);
    for words in ["Z = 200 R^1.6", "--band", "attenuation is not corrected"] {
        assert!(rain.messages.contains(words), "{}", rain.messages);
    }
    assert_eq!(place.rain(&file, "--band C").mean_mm_h, twin.mean_mm_h);
    let refusal = place.refusal("qpe apply --law attenuation --out out", &[&file]);
    assert!(refusal.contains("--band"), "{refusal}");
}

fn law_source(data: &Path, place: &Workplace) {
    let file = case(data, "reported/already-corrected.h5.gz");
    let report_of = |options: &str| {
        place.run(&format!("qpe apply --out out {options}"), &[&file]);
        read_to_string(place.path("out/report.html")).unwrap()
    };
    let report = report_of("--attenuation 0,0");
    for law in [
        "R = 15.81 Kdp^0.7992 (R in mm/h, Kdp in deg/km; X band; Py-ART 2.3",
        "Z = 200 R^1.6 (R in mm/h, Z in mm⁶/m³; any band; Marshall and Palmer",
    ] {
        assert!(report.contains(law), "{law}");
    }
    let report = report_of("--attenuation 0.285,0.051 --law attenuation");
    for words in ["R = 43.5 A^0.79", "Ryzhkov", "(X band; the Benin study"] {
        assert!(report.contains(words), "{words}");
    }
}

fn corozals_phase_drifts_after_the_pulse(data: &Path, place: &Workplace) {
    let rain = place.rain(&data.join("radar/sweep-c-corozal"), "");
    assert!(
        rain.messages.contains("the phase drifts"),
        "{}",
        rain.messages
    );
    // Weak rain beyond 10 km has this phase at all azimuths.
    let scan = &place.table("out/scans.csv")[0];
    assert_near(scan.number("system_phase_deg"), 35.0, 5.0);
}

fn rain_of(sweep: &Sweep, law: &str) -> RainSweep {
    let options = ProcessOptions::default();
    hyeto::qpe::rain(sweep, &options, None, Some(law))
        .unwrap()
        .0
}

/// Gives the rain of one sweep over that of another, at the gates that `is_compared` picks.
fn ratio(one: &RainSweep, other: &RainSweep, is_compared: impl Fn(usize) -> bool) -> f64 {
    let mut own_sum = 0.0;
    let mut other_sum = 0.0;
    for gate in (0..one.rates_mm_h.len()).filter(|&gate| is_compared(gate)) {
        if one.rates_mm_h[gate] > 0.0 && other.rates_mm_h[gate] > 0.0 {
            own_sum += f64::from(one.rates_mm_h[gate]);
            other_sum += f64::from(other.rates_mm_h[gate]);
        }
    }
    own_sum / other_sum
}

fn zh_alone_finds_much_of_the_attenuation_that_the_phase_shows(data: &Path, _: &Workplace) {
    let sweep = measured(&data.join(BOXPOL));
    let by_phase = rain_of(&sweep, "marshall-palmer");
    let mut stripped = Sweep::new(sweep.header.clone(), sweep.rays.clone());
    stripped.set_field(Quantity::Zh, sweep.field(Quantity::Zh).unwrap().clone());
    let corrected = ratio(&rain_of(&stripped, "marshall-palmer"), &by_phase, |_| true);
    stripped.header.band = None;
    stripped.header.frequency_ghz = None;
    let uncorrected = ratio(&rain_of(&stripped, "marshall-palmer"), &by_phase, |_| true);
    assert!(uncorrected < 0.75, "{uncorrected}");
    assert_near(corrected, 1.0, 0.2);
}

fn offsets_added_to_real_sweeps_are_found_and_leave_the_law_of_attenuation_alone(
    data: &Path,
    _: &Workplace,
) {
    let sweep = measured(&data.join(BOXPOL));
    let own = rain_of(&sweep, "attenuation");
    let offset_of = |rain: &RainSweep| rain.processed.findings.zh_offset.unwrap().offset_db;
    assert_near(f64::from(offset_of(&own)), 0.0, 2.0);
    for added_db in [-5.0, 5.0] {
        let zh = sweep.field(Quantity::Zh).unwrap().values().iter();
        let mut shifted = sweep.clone();
        shifted.set_field(
            Quantity::Zh,
            Field::from_values(zh.map(|dbz| dbz + added_db).collect()),
        );
        let rain = rain_of(&shifted, "attenuation");
        let found_db = offset_of(&rain) - offset_of(&own);
        assert_near(f64::from(found_db), f64::from(added_db), 1.0);
        let has_law = |gate: usize| own.bases[gate] == Basis::Attenuation;
        assert_near(ratio(&rain, &own, has_law), 1.0, 0.2);
    }
}
