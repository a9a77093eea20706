//! Rain of all kinds stays.

use hyeto_echo::{Echo, ProcessOptions, Survey, process};
use hyeto_sweep::{Quantity, Volume};

use crate::radar::{Place, Radar, Target, assert_mostly, places, screened, share};

/// Gives the Zh of two small storms of 55 dBZ, which falls by 10 dB in a kilometre.
fn storms_dbz(place: Place) -> f64 {
    let distance_km = place.km_from(0.0, 40.0).min(place.km_from(5.0, 46.0));
    55.0 - 10.0 * (distance_km - 1.0).max(0.0)
}

#[test]
fn small_steep_cores_stay_whole() {
    for radar in [Radar::PLAIN.variants(), Radar::POLARIMETRIC.variants()].concat() {
        let processed = screened(radar.scan(|place| Target::rain(storms_dbz(place))));
        for (place, &dbz) in places(&processed.sweep).zip(processed.zh()) {
            let true_dbz = storms_dbz(place);
            assert!(true_dbz < 40.0 || f64::from(dbz) > true_dbz - 5.0, "{dbz}");
        }
    }
}

#[test]
fn storms_among_insects_stay() {
    for radar in [Radar::PLAIN.variants(), Radar::POLARIMETRIC.variants()].concat() {
        let sweep = radar.scan(|place| Target::rain(storms_dbz(place)).or(Target::swarm(14.0)));
        assert_mostly(&screened(sweep), Echo::Rain, |place| {
            storms_dbz(place) > 25.0
        });
    }
}

#[test]
fn light_rain_stays_where_noise_lowers_its_correlation() {
    for radar in Radar::POLARIMETRIC.variants() {
        for dbz in [12.0, 18.0] {
            // The signal sinks to the noise at 80 km.
            let weak = Radar {
                noise_dbz: dbz - 38.0,
                ..radar
            };
            let processed = screened(weak.scan(|_| Target::rain(dbz)));
            assert_mostly(&processed, Echo::Rain, |place| {
                (40.0..60.0).contains(&place.range_km)
            });
        }
    }
}

#[test]
fn noisy_phase_of_rain_gives_no_kdp() {
    let weak = Radar {
        noise_dbz: -22.0,
        ..Radar::POLARIMETRIC
    };
    let processed = screened(weak.scan(|_| Target::rain(18.0)));
    let is_far = |place: Place| place.range_km > 75.0;
    assert!(share(&processed, Echo::Rain, is_far) > 0.9);
    let kdp = processed.sweep.field(Quantity::Kdp).unwrap().values();
    let gates = places(&processed.sweep).zip(kdp);
    let with_kdp = gates.filter(|&(place, kdp)| is_far(place) && kdp.is_finite());
    assert!(with_kdp.count() < 20);
}

#[test]
fn drizzle_stays() {
    for radar in [Radar::PLAIN, Radar::POLARIMETRIC] {
        let processed = screened(radar.scan(|_| Target::rain(6.0)));
        assert_mostly(&processed, Echo::Rain, |place| place.range_km < 50.0);
    }
}

#[test]
fn hail_stays() {
    for radar in Radar::POLARIMETRIC.variants() {
        let is_hail = |place: Place| place.km_from(0.0, 40.0) < 4.0;
        let sweep = radar.scan(|place| {
            let dbz = 66.0 - 3.0 * place.km_from(0.0, 40.0);
            if is_hail(place) {
                Target::mixture(dbz, 0.78)
            } else {
                Target::rain(dbz)
            }
        });
        assert_mostly(&screened(sweep), Echo::Rain, is_hail);
    }
}

#[test]
fn melting_snow_is_no_clutter() {
    let radar = Radar {
        elevation_deg: 2.0,
        ..Radar::POLARIMETRIC
    };
    let is_melting = |place: Place| (1.2..1.7).contains(&place.height_km);
    let sweep = radar.scan(|place| {
        if is_melting(place) {
            Target::mixture(33.0, 0.86)
        } else {
            Target::rain(26.0)
        }
    });
    assert!(share(&screened(sweep), Echo::Clutter, is_melting) < 0.01);
}

#[test]
fn shallow_rain_stays_under_a_beam_that_passes_over_it() {
    for (dbz, top_km) in [(20.0, 1.0), (30.0, 1.7), (38.0, 2.8)] {
        let truth = |place: Place| Target::rain(if place.height_km < top_km { dbz } else { -99.0 });
        for elevation_deg in [1.5, 3.0] {
            let upper = Radar {
                elevation_deg,
                ..Radar::PLAIN
            }
            .scan(truth);
            let processed = screened(Volume::new(Radar::PLAIN.scan(truth), vec![upper.into()]));
            assert_mostly(&processed, Echo::Rain, |place| place.height_km < 0.9);
        }
    }
}

#[test]
fn a_band_of_rain_that_points_at_the_radar_is_no_spoke() {
    let band_dbz = |place: Place| {
        let (sin, cos) = place.azimuth_deg.to_radians().sin_cos();
        let along_km = place.range_km * cos;
        let is_within = (15.0..75.0).contains(&along_km);
        let dbz = 38.0 + 5.0 * (along_km / 4.0).sin() - 8.0 * (place.range_km * sin).powi(2);
        if is_within { dbz } else { -99.0 }
    };
    let processed = screened(Radar::PLAIN.scan(|place| Target::rain(band_dbz(place))));
    assert_mostly(&processed, Echo::Rain, |place| band_dbz(place) > 25.0);
}

#[test]
fn the_users_limits_overrule_the_evidence() {
    let rain_share = |target: Target, min_rhohv, max_texture| {
        let mut options = ProcessOptions::default();
        options.min_rhohv = min_rhohv;
        options.max_texture = max_texture;
        // Pure rain nearby shows that the radar's correlation is sound.
        let is_far = |place: Place| place.range_km > 60.0;
        let truth = |place| {
            if is_far(place) {
                target
            } else {
                Target::rain(30.0)
            }
        };
        let volume = Radar::POLARIMETRIC.scan(truth).into();
        let processed = process(&volume, &Survey::default(), &options).unwrap();
        share(&processed, Echo::Rain, is_far)
    };
    let mixture = Target::mixture(30.0, 0.9);
    assert!(rain_share(mixture, None, None) > 0.97);
    assert!(rain_share(mixture, Some(0.98), None) < 0.03);
    assert!(rain_share(mixture, None, Some(2.0)) < 0.03);
    assert!(rain_share(Target::swarm(30.0), None, None) < 0.03);
    assert!(rain_share(Target::swarm(30.0), Some(0.2), Some(90.0)) > 0.97);
}

#[test]
fn the_smallest_sweeps_are_screened() {
    for (sector_deg, reach_km) in [(1.0, 0.5), (1.0, 80.0), (2.0, 0.25), (360.0, 0.5)] {
        let radar = Radar {
            sector_deg,
            reach_km,
            ..Radar::POLARIMETRIC
        };
        for target in [Target::nothing(), Target::rain(30.0), Target::ground(50.0)] {
            let upper = Radar {
                elevation_deg: 2.0,
                ..radar
            }
            .scan(|_| target);
            let volume = Volume::new(radar.scan(|_| target), vec![upper.into()]);
            // A refusal is as good as a result here, but a panic is not.
            process(&volume, &Survey::default(), &ProcessOptions::default()).ok();
        }
    }
}

#[test]
fn an_even_band_along_three_rays_is_no_spoke() {
    let is_in_band = |place: Place| (40.0..43.0).contains(&place.azimuth_deg);
    for radar in [Radar::PLAIN, Radar::POLARIMETRIC] {
        let sweep = radar.scan(|place| Target::rain(if is_in_band(place) { 36.0 } else { 20.0 }));
        assert_mostly(&screened(sweep), Echo::Rain, is_in_band);
    }
}

#[test]
fn a_shower_that_has_moved_on_before_the_sweep_above_stays() {
    let shower_dbz = |place: Place, east_km: f64| 50.0 - 4.0 * place.km_from(east_km, 25.0).powi(2);
    let later = Radar {
        elevation_deg: 1.5,
        seconds: 150,
        ..Radar::PLAIN
    };
    let low = Radar::PLAIN.scan(|place| Target::rain(shower_dbz(place, 0.0)));
    let high = later.scan(|place| Target::rain(shower_dbz(place, 3.0)));
    let processed = screened(hyeto_sweep::Volume::new(low, vec![high.into()]));
    assert_mostly(&processed, Echo::Rain, |place| {
        shower_dbz(place, 0.0) > 30.0
    });
}
