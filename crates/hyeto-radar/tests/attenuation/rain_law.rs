//! Rain from specific attenuation, and laws without a band.

use super::*;

#[test]
fn the_law_of_attenuation_needs_no_calibration() {
    for gate_km in GATES_KM {
        for band in [Band::S, Band::C, Band::X] {
            let radar = Radar::new(band, gate_km);
            let rain_at_peak = |radar: Radar| {
                let rain = rain_by("attenuation", processed(&radar.measure(cell(46.0))));
                mean_at(&rain.rates_mm_h, gate_km, 20.0)
            };
            let calibrated = rain_at_peak(radar);
            // Z = 200 R^1.6 gives 27 mm/h, and Z = 300 R^1.4 gives 33.
            assert_near(calibrated, 32.0, 8.0, radar);
            // A beam that is three quarters blocked loses 6 dB, and one that is nine tenths, 10.
            for offset_db in [5.0, -5.0, -10.0] {
                let wrong = radar.reading_high_by(offset_db);
                assert_near(rain_at_peak(wrong) / calibrated, 1.0, 0.08, wrong);
            }
        }
    }
}

#[test]
fn the_blend_stands_in_for_attenuation_in_light_rain_and_hail() {
    let radar = Radar::new(Band::C, 0.25);
    let light = processed(&radar.measure(cell(28.0)));
    let blend = rain_by("blend", light.clone());
    assert_eq!(rain_by("attenuation", light).bases, blend.bases);
    let hail = rain_by("attenuation", processed(&radar.measure(cell(57.0))));
    assert_eq!(ring(&hail.bases, 0.25, 20.0), [Basis::Kdp; RAYS]);
    let no_phase = processed(&radar.without_phase().measure(cell(45.0)));
    assert!(told("attenuation", &no_phase).contains("The rain is from Z"));
}

#[test]
fn zh_alone_needs_no_band_unless_the_law_does() {
    let mut sweep = Radar::new(Band::X, 0.25)
        .without_phase()
        .measure(cell(45.0));
    sweep.header.band = None;
    let found = processed(&sweep);
    assert_eq!(found.findings.attenuation_db, 0.0);
    assert!(told("blend", &found).contains("Z = 200 R^1.6"));
    assert!(!told("nexrad-z", &found).contains("Z = 200 R^1.6"));
    for law in ["attenuation", "blend-zdr", "pyart-kdp"] {
        let error = Blend::named(law, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Ambiguous, "{law}");
    }
}

#[test]
fn the_smallest_sweeps_have_a_law_of_attenuation_too() {
    for gate_km in [REACH_KM / 12.0, REACH_KM / 13.0] {
        for dbz in [f64::NEG_INFINITY, 45.0, 70.0] {
            let radar = Radar::new(Band::X, gate_km);
            let rain = rain_by("attenuation", processed(&radar.measure(|_| dbz)));
            assert!(!rain.rates_mm_h.iter().any(|&rate| rate > 400.0));
        }
    }
}
