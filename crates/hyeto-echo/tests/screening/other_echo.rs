//! Echo that is not rain goes.

use hyeto_echo::Echo;
use hyeto_sweep::{Field, Quantity, Volume};

use crate::radar::{Place, Radar, Target, assert_mostly, screened, share};

/// Tells whether a place is on a mountain north of the radar.
fn is_on_mountain(place: Place) -> bool {
    place.km_from(0.0, 30.0) < 8.0
}

#[test]
fn a_mountain_is_clutter_and_the_rain_around_it_stays() {
    for radar in [Radar::PLAIN.variants(), Radar::POLARIMETRIC.variants()].concat() {
        let sweep = radar.scan(|place| {
            if is_on_mountain(place) {
                Target::ground(45.0)
            } else {
                Target::rain(25.0)
            }
        });
        let processed = screened(sweep);
        assert!(
            share(&processed, Echo::Rain, |place| place.km_from(0.0, 30.0)
                < 6.0)
                < 0.03
        );
        assert_mostly(&processed, Echo::Rain, |place| {
            (11.0..15.0).contains(&place.km_from(0.0, 30.0))
        });
    }
}

#[test]
fn birds_and_insects_are_dry() {
    for radar in Radar::POLARIMETRIC.variants() {
        for dbz in [5.0, 14.0] {
            let sweep = radar.scan(|place| Target::rain(storm_dbz(place)).or(Target::swarm(dbz)));
            assert_mostly(&screened(sweep), Echo::ClearAir, |place| {
                place.range_km < 70.0 && storm_dbz(place) < 0.0
            });
        }
    }
}

/// Gives the Zh of one wide storm.
fn storm_dbz(place: Place) -> f64 {
    45.0 - 3.0 * place.km_from(0.0, 50.0)
}

#[test]
fn smooth_echo_with_nothing_over_it_is_clutter() {
    // The sea near the radar, and the ground far off under an inversion.
    for (dbz, ranges_km) in [(28.0, 5.0..30.0), (45.0, 45.0..78.0)] {
        let is_false = |place: Place| {
            (300.0..340.0).contains(&place.azimuth_deg) && ranges_km.contains(&place.range_km)
        };
        let storm = |place| Target::rain(storm_dbz(place));
        for radar in Radar::PLAIN.variants() {
            let lower = radar.scan(|place| {
                if is_false(place) {
                    Target::swarm(dbz)
                } else {
                    storm(place)
                }
            });
            let upper = Radar {
                elevation_deg: 1.5,
                gate_km: 0.5,
                ..radar
            }
            .scan(storm);
            let processed = screened(Volume::new(lower, vec![upper.into()]));
            assert_mostly(&processed, Echo::Clutter, is_false);
            assert_mostly(&processed, Echo::Rain, |place| storm_dbz(place) > 20.0);
        }
    }
}

#[test]
fn a_spoke_goes_and_the_storm_that_it_crosses_stays() {
    for radar in Radar::PLAIN.variants() {
        for (width_deg, signal_db) in [(2.0, -25.0), (4.0, -12.0)] {
            let is_in_spoke = |place: Place| (place.azimuth_deg + 2.0) % 360.0 < width_deg;
            let sweep = radar.scan(|place| {
                let spoke = Target::rain(signal_db + 20.0 * place.range_km.log10());
                let storm = Target::rain(storm_dbz(place));
                if is_in_spoke(place) {
                    storm.or(spoke)
                } else {
                    storm
                }
            });
            let processed = screened(sweep);
            let is_bare = |place| is_in_spoke(place) && storm_dbz(place) < -10.0;
            assert!(share(&processed, Echo::Rain, is_bare) < 0.03);
            assert_mostly(&processed, Echo::Rain, |place| storm_dbz(place) > 35.0);
        }
    }
}

#[test]
fn ships_are_no_rain() {
    for radar in Radar::PLAIN.variants() {
        let is_ship = |place: Place| {
            let is_on_ray = place.azimuth_deg % 20.0 < radar.ray_deg;
            is_on_ray && place.range_km > 5.0 && place.range_km % 10.0 < radar.gate_km.max(0.2)
        };
        let sweep = radar.scan(|place| Target::rain(if is_ship(place) { 48.0 } else { -99.0 }));
        assert_mostly(&screened(sweep), Echo::Clutter, is_ship);
    }
}

#[test]
fn a_mast_in_rain_takes_the_rain_around_it() {
    for radar in Radar::PLAIN.variants() {
        let is_mast = |place: Place| {
            place.azimuth_deg < 2.0 && (20.0..20.0 + radar.gate_km).contains(&place.range_km)
        };
        let processed =
            screened(radar.scan(|place| Target::rain(if is_mast(place) { 55.0 } else { 25.0 })));
        assert!(!processed.zh().iter().any(|&dbz| dbz > 32.0));
    }
}

#[test]
fn weak_clutter_within_rain_is_not_dry() {
    let is_clutter = |place: Place| place.km_from(0.0, 20.0) < 1.2;
    let sweep = Radar::POLARIMETRIC.scan(|place| {
        if is_clutter(place) {
            Target::swarm(16.0)
        } else {
            Target::rain(14.0)
        }
    });
    let processed = screened(sweep);
    assert!(share(&processed, Echo::Clutter, is_clutter) > 0.7);
    assert_eq!(share(&processed, Echo::ClearAir, is_clutter), 0.0);
}

#[test]
fn what_the_radars_filter_left_is_clutter_only_if_it_is_rough() {
    let rain_share = |zh_scatter_db: f64, removed_db: f32| {
        let left = Target {
            zh_scatter_db,
            ..Target::rain(28.0)
        };
        let mut sweep = Radar::PLAIN.scan(|place| {
            if is_on_mountain(place) {
                left
            } else {
                Target::nothing()
            }
        });
        let zh = sweep.field(Quantity::Zh).unwrap().values();
        let unfiltered = zh.iter().map(|dbz| dbz + removed_db).collect();
        sweep.set_field(Quantity::UnfilteredZh, Field::from_values(unfiltered));
        share(&screened(sweep), Echo::Rain, is_on_mountain)
    };
    assert!(rain_share(1.2, 25.0) > 0.9);
    assert!(rain_share(2.8, 0.0) > 0.9);
    assert!(rain_share(2.8, 25.0) < 0.1);
}

#[test]
fn peaks_within_rain_go_if_the_sweep_above_has_only_the_rain() {
    let is_peak = |place: Place| place.km_from(45.0, 45.0) < 1.5;
    let low = Radar::PLAIN.scan(|place| Target::rain(if is_peak(place) { 50.0 } else { 28.0 }));
    let higher = Radar {
        elevation_deg: 1.3,
        ..Radar::PLAIN
    };
    let high = higher.scan(|_| Target::rain(28.0));
    let processed = screened(hyeto_sweep::Volume::new(low, vec![high.into()]));
    assert!(share(&processed, Echo::Clutter, is_peak) > 0.9);
}

#[test]
fn a_mountain_in_light_rain_goes_with_its_rim() {
    let is_mountain = |place: Place| place.km_from(20.0, 20.0) < 4.0;
    let sweep = Radar::PLAIN.scan(|place| {
        if is_mountain(place) {
            Target::ground(48.0)
        } else {
            Target::rain(25.0)
        }
    });
    let processed = screened(sweep);
    assert_mostly(&processed, Echo::Clutter, is_mountain);
    assert_mostly(&processed, Echo::Rain, |place| !is_mountain(place));
}
