//! Faults of the lowest sweep, and rain with another profile, beside the rain that is to be corrected.

use hyeto_echo::ProcessOptions;
use hyeto_sweep::Quantity;

use crate::alter;
use crate::scene::{Scene, run};

#[test]
fn an_obstacle_in_the_lowest_sweep_leaves_the_profile_as_it_is() {
    let mut volume = Scene::default().volume();
    let clear = run(&volume, &ProcessOptions::default()).findings.profile;
    alter(
        &mut volume.main,
        Quantity::Zh,
        |azimuth_deg, range_km, dbz| {
            let is_blocked = azimuth_deg < 120.0 && range_km > 30.0;
            if is_blocked { dbz - 5.0 } else { dbz }
        },
    );
    assert!(clear.is_some());
    assert_eq!(
        run(&volume, &ProcessOptions::default()).findings.profile,
        clear
    );
}

#[test]
fn drizzle_without_a_band_does_not_hide_the_band_of_the_rain() {
    let scene = Scene {
        rain_dbz: |east_km, north_km| {
            if east_km > 0.4 * north_km.abs() {
                32.0
            } else {
                -30.0
            }
        },
        storm_dbz: |_, _| 17.0,
        ..Scene::default()
    };
    let layer = scene.processed().findings.melting_layer.unwrap();
    assert!((layer.bottom_km..layer.top_km).contains(&scene.band_km));
}
