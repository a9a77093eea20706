//! What a file states of its sweep and its fields, and whether that is so.

use hyeto_sweep::Quantity::{UnfilteredZh, Zdr, Zh};
use hyeto_sweep::checks::{MomentFault, check_moments};
use hyeto_sweep::{Operation, Site, Sweep};

use crate::scene::*;

/// Makes the storm with an unfiltered Zh that is lower by a function of the gate.
fn with_unfiltered(lower_db: impl Fn(f32) -> f32) -> Sweep {
    let mut sweep = storm();
    sweep.set_field(UnfilteredZh, sweep.field(Zh).unwrap().clone());
    changed(sweep, UnfilteredZh, |_, gate, dbz| {
        dbz - lower_db(gate as f32)
    })
}

fn is_corrected(mut sweep: Sweep, name: &str, history: &str, siblings: &[&str]) -> bool {
    let label = label(&mut sweep, Zh);
    label.name = name.to_owned();
    label.history = history.to_owned();
    label.siblings = siblings.iter().map(|&name| name.to_owned()).collect();
    checked(&sweep).is_corrected
}

#[test]
fn a_difference_that_grows_through_rain_shows_a_correction() {
    assert!(
        checked(&with_unfiltered(
            |gate| ((gate - 80.0) / 10.0).clamp(0.0, 4.0)
        ))
        .is_corrected
    );
    let by_calibration = with_unfiltered(|_| 2.0);
    assert!(!checked(&by_calibration).is_corrected);
    let by_gases = with_unfiltered(|gate| 0.008 * gate);
    assert!(!checked(&by_gases).is_corrected);
}

#[test]
fn names_and_histories_show_a_correction() {
    assert!(is_corrected(storm(), "corrected_reflectivity", "", &[]));
    assert!(is_corrected(storm(), "DBZH", "pl.imgw.radvolqc.att", &[]));
    assert!(is_corrected(storm(), "DBZH", "", &["PIA"]));
    assert!(!is_corrected(
        storm(),
        "DBZ",
        "Not corrected for attenuation",
        &[]
    ));
    assert!(!is_corrected(storm(), "DBZH", "", &["PIA", "DBZH_CORR"]));
    assert!(!is_corrected(
        with_unfiltered(|_| 0.0),
        "DBZH",
        "",
        &["PIA"]
    ));
}

#[test]
fn a_faulty_moment_is_dropped_and_a_faulty_zh_is_refused() {
    let mut sweep = storm();
    label(&mut sweep, Zdr).malfunction = Some("V channel".to_owned());
    assert!(checked(&sweep).field(Zdr).is_none());
    label(&mut sweep, Zh).malfunction = Some("Transmitter".to_owned());
    assert!(check_moments(&sweep).is_err());
}

#[test]
fn only_modes_that_turn_in_azimuth_pass() {
    for mode in ["azimuth_surveillance", "sector", "manual_ppi", "PPI", ""] {
        assert_eq!(Operation::of_mode(mode), Operation::Ppi);
    }
    for mode in ["RHI", "vertical_pointing", "sunscan", "idle", "coplane"] {
        assert_ne!(Operation::of_mode(mode), Operation::Ppi);
    }
}

#[test]
fn the_rays_show_whether_the_antenna_turned_at_one_elevation() {
    let pointed = |azimuth_step: f64, elevation_step: f64| {
        let mut sweep = storm();
        for (index, ray) in sweep.rays.iter_mut().enumerate() {
            ray.azimuth_deg = (359.0 + azimuth_step * index as f64) % 360.0;
            ray.elevation_deg = elevation_step * index as f64;
        }
        check_moments(&sweep)
    };
    assert!(pointed(0.25, 0.005).is_ok());
    assert!(pointed(0.01, 0.0).is_err());
    assert!(pointed(2.0, 0.1).is_err());

    let mut settling = storm();
    settling.rays[0].elevation_deg = 12.0;
    settling.rays[1].elevation_deg = 359.9;
    assert_eq!(faults(&settling), [MomentFault::StrayRays { count: 1 }]);
}

#[test]
fn a_position_that_is_unset_filled_or_swapped_is_impossible() {
    let is_possible = |lat, lon| {
        Site {
            lat,
            lon,
            ..Site::default()
        }
        .is_possible()
    };
    assert!(is_possible(5.6, -0.2) && is_possible(-33.7, 151.2));
    for [lat, lon] in [
        [0.0, 0.0],
        [f64::NAN, 7.0],
        [-9999.0, -9999.0],
        [151.2, -33.7],
    ] {
        assert!(!is_possible(lat, lon));
    }
}
