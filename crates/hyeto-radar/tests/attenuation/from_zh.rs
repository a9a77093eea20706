//! Attenuation that is found from Zh.

use super::*;

#[test]
fn zh_alone_restores_the_rain_behind_a_cell() {
    for gate_km in GATES_KM {
        // Each cell takes about 3 dB.
        for (band, peak_dbz) in [(Band::C, 49.0), (Band::X, 39.0)] {
            let radar = Radar::new(band, gate_km).without_phase();
            let found = processed(&radar.measure(cell(peak_dbz)));
            assert_near(mean_at(found.zh(), gate_km, 40.0), 25.0, 0.8, radar);
            assert!(found.findings.attenuation_db > 2.0, "{radar:?}");
            assert!(
                ring(&found.echoes, gate_km, 55.0)
                    .iter()
                    .all(|echo| echo.is_dry())
            );
        }
    }
}

#[test]
fn the_correction_from_zh_cannot_run_away() {
    for band in [Band::C, Band::X] {
        for (offset_db, peak_dbz) in [(10.0, 45.0), (5.0, 52.0), (0.0, 62.0)] {
            let radar = Radar::new(band, 0.25)
                .without_phase()
                .reading_high_by(offset_db);
            let found = processed(&radar.measure(cell(peak_dbz)));
            assert!(found.findings.attenuation_db <= 10.0, "{radar:?}");
            let behind = ring(&found.echoes, 0.25, 55.0);
            assert_eq!(behind, [Echo::Extinguished; RAYS], "{radar:?}");
        }
    }
}

#[test]
fn a_known_offset_adds_no_attenuation() {
    let radar = Radar::new(Band::X, 0.25)
        .without_phase()
        .reading_high_by(6.0);
    let mut options = ProcessOptions::default();
    options.zh_offset = 6.0;
    let found = process_with(&radar.measure(cell(39.0)), &options);
    assert_near(mean_at(found.zh(), 0.25, 40.0), 25.0, 0.8, radar);
}

#[test]
fn zh_alone_is_left_as_it_is_at_s_band_or_on_request() {
    let s_band = Radar::new(Band::S, 0.25)
        .without_phase()
        .measure(cell(50.0));
    assert_eq!(processed(&s_band).findings.attenuation_db, 0.0);
    let x_band = Radar::new(Band::X, 0.25)
        .without_phase()
        .measure(cell(50.0));
    let mut options = ProcessOptions::default();
    options.attenuation = Some([0.0, 0.0]);
    let findings = process_with(&x_band, &options).findings;
    assert_eq!(findings.attenuation_method, AttenuationMethod::Off);
    assert_eq!(findings.attenuation_db, 0.0);
}

#[test]
fn only_rain_below_the_melting_layer_attenuates() {
    let with_phase = Radar::new(Band::X, 0.25);
    for radar in [with_phase, with_phase.without_phase()] {
        let sweep = radar.measure(cell(42.0));
        let mut options = ProcessOptions::default();
        options.freezing_level = Some(sweep.header.height_km(40));
        let found = process_with(&sweep, &options);
        assert!(found.findings.attenuation_db < 1.0, "{radar:?}");
        let bases = rain_by("attenuation", found).bases;
        assert!(!bases.contains(&Basis::Attenuation), "{radar:?}");
    }
}

#[test]
fn rain_that_the_radars_filter_took_out_still_attenuates() {
    let with_phase = Radar::new(Band::X, 0.25);
    for radar in [with_phase, with_phase.without_phase()] {
        let whole = radar.measure(|_| 33.0);
        let mut holed = whole.clone();
        for quantity in Quantity::ALL {
            if let Some(field) = holed.field_mut(quantity) {
                for ray in field.values_mut().chunks_mut(whole.header.gates) {
                    ray[4..18].fill(Field::NO_ECHO);
                }
            }
        }
        let behind_dbz = |sweep| mean_at(processed(sweep).zh(), 0.25, 20.0);
        assert_near(behind_dbz(&holed), behind_dbz(&whole), 0.15, radar);
    }
}

#[test]
fn cold_rain_takes_more_than_warm_rain_at_c_band() {
    let sweep = Radar::new(Band::C, 0.25)
        .without_phase()
        .measure(cell(44.0));
    let loss_db = |freezing_level_km| {
        let mut options = ProcessOptions::default();
        options.freezing_level = Some(freezing_level_km);
        process_with(&sweep, &options).findings.attenuation_db
    };
    // The rain is 13 degrees colder.
    let ratio = loss_db(2.0) / loss_db(4.0);
    assert!((1.3..1.6).contains(&ratio), "{ratio}");
}

#[test]
fn zh_takes_over_on_rays_whose_phase_breaks_off() {
    let radar = Radar::new(Band::X, 0.25);
    let mut sweep = radar.measure(cell(39.0));
    let gates = sweep.header.gates;
    let phase = sweep.field_mut(Quantity::PhiDp).unwrap().values_mut();
    for ray in phase.chunks_mut(gates).take(RAYS / 2) {
        ray[40..].fill(f32::NAN);
    }
    assert_near(
        mean_at(processed(&sweep).zh(), 0.25, 40.0),
        25.0,
        0.5,
        radar,
    );
}
