//! Faulty scans in a series of sound ones.

use std::sync::Arc;

use hyeto::qpe::{ApplySettings, apply_to};
use hyeto::{MemoryFiles, ReportKind, Source};
use hyeto_radar::field::RainField;
use hyeto_radar::{Field, Quantity, SimulatedStorm};
use hyeto_radar_files::Scan;

/// Finds the rain of five scans of a storm, after a change to each Zh of the third.
fn rain_with(change: impl Fn(f32) -> f32) -> RainField {
    let storm = SimulatedStorm::new(1, 6.0, 2.0);
    let times = storm.times();
    let mut scans = Vec::new();
    for (index, &seconds) in times[times.len() / 2..][..5].iter().enumerate() {
        let mut sweep = storm.sweep(seconds);
        if index == 2 {
            let zh = sweep.field_mut(Quantity::Zh).unwrap().values_mut();
            zh.iter_mut().for_each(|dbz| *dbz = change(*dbz));
        }
        scans.push(Scan::of_sweep(&format!("scan{index}"), Arc::new(sweep)));
    }
    let mut settings = ApplySettings::new(Vec::<Source>::new());
    settings.report = ReportKind::None;
    settings.sweeps = false;
    apply_to(scans, &settings, &MemoryFiles::default(), &())
        .unwrap()
        .field
}

fn sum_mm(field: &RainField) -> f32 {
    let totals = field.total_mm.iter().flatten();
    totals.filter(|depth| depth.is_finite()).sum()
}

#[test]
fn a_faulty_scan_neither_spoils_the_total_nor_counts_as_dry() {
    let sound = rain_with(|dbz| dbz);
    assert_eq!(sound.scans.len(), 5);
    let faults: [fn(f32) -> f32; 4] = [
        |_| Field::NO_ECHO,
        |_| f32::NAN,
        |dbz| dbz - 15.0,
        |dbz| dbz + 18.0,
    ];
    for fault in faults {
        let field = rain_with(fault);
        assert_eq!(field.scans.len(), 4);
        assert!(format!("{:?}", field.notices).contains("scan2"));
        assert!((sum_mm(&field) / sum_mm(&sound) - 1.0).abs() < 0.1);
    }
}

#[test]
fn a_shifted_zh_with_its_offset_gives_the_rain_of_the_true_one() {
    let storm = SimulatedStorm::new(1, 6.0, 2.0);
    let mean_mm_h = |offset_db: f32| {
        let mut sweep = storm.sweep(storm.times()[storm.times().len() / 2]);
        let zh = sweep.field_mut(Quantity::Zh).unwrap().values_mut();
        zh.iter_mut().for_each(|dbz| *dbz += offset_db);
        let mut settings = ApplySettings::new(Vec::<Source>::new());
        settings.report = ReportKind::None;
        settings.radar.zh_offset = offset_db.into();
        let scans = vec![Scan::of_sweep("scan", Arc::new(sweep))];
        let run = apply_to(scans, &settings, &MemoryFiles::default(), &()).unwrap();
        run.field.scans[0].mean_mm_h
    };
    for offset_db in [-32.0, 6.0, 32.0] {
        assert!((mean_mm_h(offset_db) / mean_mm_h(0.0) - 1.0).abs() < 0.005);
    }
}
