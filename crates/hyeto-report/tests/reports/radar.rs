//! The reports of rain from radar scans, and of the estimator study.

use hyeto_base::{Cancelled, NoticeKind, Notices};
use hyeto_radar::field::{Accumulator, Chain, Gridder, RainField};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::study::{Record, Study, TrainOptions, train};
use hyeto_radar::summaries::{basin_rain, covered_hours};
use hyeto_radar::{Band, Blend, Observation, RainMethod, SimulatedStorm};
use hyeto_report::{qpe_report, rain_report};

use crate::common::*;

/// Turns two simulated scans, ten minutes apart, into rain on a coarse raster.
fn rain_field() -> RainField {
    let lat = 25.0;
    let lon = 45.0;
    let storm = SimulatedStorm::new(SEED, lat, lon);
    let times = storm.times();
    let start = times[times.len() / 2];
    let sweeps = [storm.sweep(start), storm.sweep(start + 600)];
    let options = ProcessOptions::default();
    let cell_km = 4.0;
    let chain = Chain {
        gridder: Gridder::new(&[&sweeps[0].header], &options, Some(cell_km)).unwrap(),
        options,
        method: RainMethod::Laws(Blend::named("blend", Band::C).unwrap()),
        basin: None,
        survey: Default::default(),
        adjustment: None,
    };
    let max_gap_seconds = 900;
    let mut accumulator = Accumulator::new(max_gap_seconds);
    for sweep in sweeps {
        accumulator.add(
            &chain,
            "<scan>.h5".to_owned(),
            chain.run(sweep.into()).unwrap(),
        );
    }
    let mut notices = Notices::default();
    notices.note(NoticeKind::Guidance, "Read with care");
    accumulator.finish(chain, notices).unwrap()
}

/// Trains briefly on made-up pairs whose moments rise with the rain.
fn study() -> Study {
    let record = |index: i32| {
        // This runs through the rates from 0.5 to 50.5 mm/h in a scrambled order.
        let rain_mm_h = 0.5 + f64::from(index * 37 % 101) / 2.0;
        let wobble = f64::from(index).sin();
        Record {
            radar: Observation {
                zh_dbz: Some(23.0 + 16.0 * rain_mm_h.log10() + wobble),
                zdr_db: Some(0.5 + rain_mm_h / 40.0 + 0.2 * f64::from(index).cos()),
                kdp_deg_km: Some(rain_mm_h / 25.0 * (1.0 + 0.1 * wobble)),
            },
            rain_mm_h: Some(rain_mm_h),
            seconds: None,
            group: None,
        }
    };
    let records: Vec<Record> = (0..600).map(record).collect();
    let mut options = TrainOptions::default();
    options.mlp.layers = vec![4];
    options.mlp.epochs = 3;
    train(&records, &options, SEED, NO_PROGRESS).unwrap()
}

#[test]
fn the_report_of_rain_shows_its_scans_and_notices_and_can_be_cancelled() {
    let field = rain_field();
    assert_eq!(covered_hours(&field), 600.0 / 3600.0);
    assert_eq!(basin_rain(&field), None);

    let report = rain_report(&field, &simulated_cover(), NO_PROGRESS).unwrap();
    assert_marked_as_simulated(&report);
    assert!(report.html.contains("That is in 0.17 hours."));
    assert!(report.html.contains("<b>Note.</b> Read with care."));
    assert_eq!(report.html.matches("&lt;scan&gt;.h5").count(), 2);

    let outcome = rain_report(&field, &simulated_cover(), &CancelAtStart);
    assert_eq!(outcome.err(), Some(Cancelled));
}

#[test]
fn every_map_of_rain_has_rings_north_a_clock_time_and_a_legend_for_what_is_not_seen() {
    let report = rain_report(&rain_field(), &simulated_cover(), NO_PROGRESS).unwrap();
    let files = report.figure_files();
    let svg = |name: &str| {
        let file = files.iter().find(|file| file.name == format!("{name}.svg"));
        String::from_utf8(file.unwrap().bytes.to_vec()).unwrap()
    };
    for name in ["rain", "rate", "quality", "filling", "attenuation"] {
        for text in ["0 km<", ">N<", " UTC<", ">not seen<"] {
            assert!(svg(name).contains(text), "{name} lacks {text}");
        }
    }
    // The scale is whole, although far less rain fell than its top.
    for name in ["rain", "rate"] {
        assert!(svg(name).contains(">200 or more<"));
    }
    assert!(svg("series").contains("Time (UTC)"));
    assert!(report.html.contains("Correction for attenuation: added"));
}

#[test]
fn the_report_of_a_study_shows_each_estimators_error_and_can_be_cancelled() {
    let study = study();
    let report = qpe_report(&study, &simulated_cover(), NO_PROGRESS).unwrap();
    assert_marked_as_simulated(&report);
    for tested in &study.estimators {
        let rmse = study.scores(tested).rmse;
        assert!(report.html.contains(&format!("</td><td>{rmse:.2}</td>")));
    }

    let outcome = qpe_report(&study, &simulated_cover(), &CancelAtStart);
    assert_eq!(outcome.err(), Some(Cancelled));
}
