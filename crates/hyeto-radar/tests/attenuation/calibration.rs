//! The offsets of Zh and Zdr.

use super::*;

#[test]
fn an_offset_of_zh_is_found_and_not_applied() {
    for gate_km in GATES_KM {
        for band in [Band::S, Band::C, Band::X] {
            for offset_db in [-7.0, 0.0, 5.5] {
                let radar = Radar::new(band, gate_km).reading_high_by(offset_db);
                let found = processed(&radar.measure(cell(45.0)));
                let estimate = found.findings.zh_offset.expect("an estimate");
                assert_near(f64::from(estimate.offset_db), offset_db, 1.0, radar);
                assert_near(
                    mean_at(found.zh(), gate_km, 5.0),
                    25.0 + offset_db,
                    0.6,
                    radar,
                );
                let is_told = told("blend", &found).contains("zh-offset");
                assert_eq!(is_told, offset_db != 0.0, "{radar:?}");
            }
        }
    }
}

#[test]
fn the_advised_offset_ends_the_warning() {
    let radar = Radar::new(Band::C, 0.25).reading_high_by(-6.0);
    let sweep = radar.measure(cell(45.0));
    let mut options = ProcessOptions::default();
    options.zh_offset = f64::from(processed(&sweep).findings.zh_offset.unwrap().offset_db);
    let found = process_with(&sweep, &options);
    assert_near(mean_at(found.zh(), 0.25, 40.0), 25.0, 1.0, radar);
    assert!(!told("blend", &found).contains("zh-offset"));
}

#[test]
fn light_rain_shows_no_offset() {
    for band in [Band::S, Band::C] {
        let found = processed(&Radar::new(band, 0.25).measure(cell(28.0)));
        assert_eq!(found.findings.zh_offset, None);
    }
}

#[test]
fn a_zdr_that_is_corrected_twice_is_left_unused_behind_the_storm() {
    for (zdr_db_per_deg, is_kept) in [(0.03, true), (0.0, false)] {
        let mut sweep = Radar::new(Band::C, 0.25).measure(cell(52.0));
        let phases = sweep.field(Quantity::PhiDp).unwrap().values().iter();
        let zdr = phases.map(|phase| 0.35 - zdr_db_per_deg * (phase - SYSTEM_PHASE_DEG as f32));
        sweep.set_field(Quantity::Zdr, Field::from_values(zdr.collect()));
        let found = processed(&sweep);
        let zdr = found.sweep.field(Quantity::Zdr).unwrap().values();
        assert!(mean_at(zdr, 0.25, 3.0).is_finite());
        assert_eq!(mean_at(zdr, 0.25, 40.0).is_finite(), is_kept);
        assert_eq!(
            told("blend-zdr", &found).contains("behind heavy rain"),
            !is_kept
        );
    }
}
