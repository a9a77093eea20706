//! Blockage that the echo shows.

use super::*;

#[test]
fn a_sector_is_named_with_its_range_and_loss() {
    let found = assert_found(
        USUAL,
        &[Obstacle {
            beyond_km: 20.0,
            ..TOWER
        }],
    );
    let mut notices = Notices::default();
    report_findings(
        &[found.findings.clone(), found.findings],
        ZdrUse::Unused,
        &mut notices,
    );
    let subjects = Vec::from_iter(notices.iter().flat_map(|notice| &notice.subjects));
    assert_eq!(subjects.len(), 1);
    assert_eq!(subjects[0].name, "100 to 112 degrees");
    let detail = subjects[0].detail.as_ref().unwrap();
    assert_eq!(detail.value("range"), Some("20"));
    assert!(matches!(detail.value("loss"), Some("15" | "16")));
}

#[test]
fn sectors_of_any_width_are_found() {
    for width_deg in [1.0, 2.0, 5.0, 30.0, 60.0, 110.0] {
        assert_found(USUAL, &[Obstacle { width_deg, ..TOWER }]);
    }
}

#[test]
fn a_sector_may_cross_north() {
    assert_found(
        USUAL,
        &[Obstacle {
            from_deg: 352.0,
            beyond_km: 45.0,
            ..TOWER
        }],
    );
}

#[test]
fn soft_edges_are_followed_to_their_feet() {
    for slope_deg in [2.0, 4.0, 6.0] {
        assert_found(
            USUAL,
            &[Obstacle {
                slope_deg,
                width_deg: 20.0,
                loss_db: 20.0,
                ..TOWER
            }],
        );
    }
}

#[test]
fn a_sector_without_echo_is_not_dry() {
    let found = assert_found(
        USUAL,
        &[Obstacle {
            loss_db: 60.0,
            beyond_km: 8.0,
            ..TOWER
        }],
    );
    assert!(found.echoes.contains(&Echo::Blocked));
}

#[test]
fn a_sector_that_loses_the_echo_of_light_rain_is_not_corrected() {
    let sweep = USUAL.scan(|place| 12.0 - 4.0 * TOWER.loss_at(place));
    let found = processed(sweep, &Survey::default());
    assert!(found.findings.blocked[0].has_lost_echo);
    assert_eq!(found.echoes[105 * 320 + 200], Echo::Blocked);
}

#[test]
fn a_wide_sector_with_soft_edges_and_no_echo_is_hidden_throughout() {
    let hill = Obstacle {
        width_deg: 55.0,
        beyond_km: 40.0,
        loss_db: 40.0,
        slope_deg: 5.0,
        ..TOWER
    };
    let sweep = USUAL.scan(|place| 20.0 - hill.loss_at(place));
    assert!(
        !processed(sweep, &Survey::default())
            .echoes
            .contains(&Echo::Dry)
    );
}

#[test]
fn several_sectors_are_found_side_by_side_and_one_within_another() {
    let near = Obstacle {
        from_deg: 120.0,
        beyond_km: 30.0,
        ..TOWER
    };
    let wide = Obstacle {
        from_deg: 200.0,
        width_deg: 30.0,
        beyond_km: 35.0,
        loss_db: 10.0,
        ..TOWER
    };
    let within = Obstacle {
        from_deg: 210.0,
        width_deg: 4.0,
        loss_db: 10.0,
        ..TOWER
    };
    assert_found(USUAL, &[TOWER, near, wide, within]);
}

#[test]
fn any_way_of_scanning_will_do() {
    let radars = [
        Radar {
            gate_km: 0.05,
            band: Band::X,
            ..USUAL
        },
        Radar {
            gate_km: 1.0,
            band: Band::C,
            ..USUAL
        },
        Radar {
            rays: 720,
            step_deg: 0.5,
            first_deg: 105.25,
            ..USUAL
        },
        Radar {
            rays: 180,
            step_deg: 2.0,
            first_deg: 1.0,
            ..USUAL
        },
        Radar {
            step_deg: -1.0,
            ..USUAL
        },
        Radar {
            step_deg: 7.0,
            ..USUAL
        },
        Radar {
            rays: 367,
            first_deg: 97.3,
            ..USUAL
        },
        Radar {
            rays: 120,
            first_deg: 60.5,
            ..USUAL
        },
    ];
    for radar in radars {
        assert_found(radar, &[TOWER]);
    }
}

#[test]
fn a_sector_at_the_border_of_a_sector_scan_is_found_from_one_edge() {
    assert_found(
        Radar {
            rays: 120,
            first_deg: 100.5,
            ..USUAL
        },
        &[TOWER],
    );
}

#[test]
fn a_small_and_well_known_loss_is_corrected() {
    let found = assert_found(
        USUAL,
        &[Obstacle {
            loss_db: 4.0,
            width_deg: 4.0,
            ..TOWER
        }],
    );
    assert!(!found.echoes.contains(&Echo::Blocked));
    let added_db = found.added_db.blockage[102 * found.sweep.header.gates + 100];
    assert!((added_db - 4.0).abs() < 0.7, "{added_db}");
}

#[test]
fn neither_the_edge_of_rain_nor_interference_is_an_obstacle() {
    let east_km = |place: Bearing| place.ground_km * place.azimuth_deg.to_radians().sin();
    let front_over_radar =
        USUAL.scan(|place| widespread(place, 0.0) - 6.0 * east_km(place).max(0.0));
    let dry_lane =
        USUAL.scan(|place| widespread(place, 0.0) - 6.0 * (8.0 - east_km(place).abs()).max(0.0));
    let is_spoke = |place: Bearing| [40, 41, 60, 75].contains(&(place.azimuth_deg as usize));
    let spokes =
        USUAL.scan(|place| widespread(place, 0.0) + if is_spoke(place) { 15.0 } else { 0.0 });
    for sweep in [front_over_radar, dry_lane, spokes] {
        assert_eq!(processed(sweep, &Survey::default()).findings.blocked, []);
    }
}

#[test]
fn the_shadow_of_a_storm_is_hidden_but_is_no_obstacle() {
    let shadow = Obstacle {
        beyond_km: 24.0,
        loss_db: 25.0,
        ..TOWER
    };
    let core = Obstacle {
        beyond_km: 20.0,
        ..TOWER
    };
    let sweep = Radar {
        band: Band::C,
        ..USUAL
    }
    .scan(|place| {
        let is_core = core.loss_at(place) > 0.0 && place.ground_km < shadow.beyond_km;
        let is_core_behind = shadow.loss_at(place) > 0.0 && (60.0..62.0).contains(&place.ground_km);
        if is_core || is_core_behind {
            48.0
        } else {
            widespread(place, 0.0) - shadow.loss_at(place)
        }
    });
    let found = processed(sweep, &Survey::default());
    let causes = Vec::from_iter(found.findings.blocked.iter().map(|sector| sector.cause));
    assert_eq!(causes, [Cause::Storm]);
    let ray = &found.echoes[105 * found.sweep.header.gates..];
    assert_eq!(ray[88], Echo::Rain);
    assert_eq!(ray[200], Echo::Extinguished);
    assert_eq!(ray[244], Echo::Rain);
}

#[test]
fn the_sweep_above_settles_a_short_shadow() {
    let obstacle = Obstacle {
        slope_deg: 2.0,
        loss_db: 10.0,
        ..TOWER
    };
    let band_of_rain = |place: Bearing| {
        widespread(place, 0.0) - 8.0 * ((place.ground_km - 50.0).abs() - 8.0).max(0.0)
    };
    let low = USUAL.scan(|place| band_of_rain(place) - obstacle.loss_at(place));
    let high = Radar {
        elevation_deg: 2.0,
        ..USUAL
    };
    let sectors_under = |above: Sweep| {
        let volume = Volume::new(low.clone(), vec![above.into()]);
        processed(volume, &Survey::default()).findings.blocked.len()
    };
    assert_eq!(sectors_under(high.scan(band_of_rain)), 1);
    assert_eq!(
        sectors_under(high.scan(|place| band_of_rain(place) - obstacle.loss_at(place))),
        0
    );
}

#[test]
fn a_series_shows_the_sector_in_its_dry_scans_too() {
    let scan = |number: u8| {
        let mut sweep =
            USUAL.scan(|place| widespread(place, 9.0 * f64::from(number)) - TOWER.loss_at(place));
        sweep.header.seconds = 600 * i64::from(number);
        sweep
    };
    let dry = USUAL.scan(|_| -20.0);
    let survey = Survey::of(&[scan(0), scan(1), scan(2), dry.clone()]);
    let found = processed(dry, &survey);
    assert_eq!(found.echoes[105 * 320 + 100], Echo::Blocked);
    assert_eq!(found.echoes[125 * 320 + 100], Echo::Dry);
    let higher = Radar {
        elevation_deg: 2.0,
        ..USUAL
    }
    .scan(|_| -20.0);
    assert_eq!(processed(higher, &survey).findings.blocked, []);
}

#[test]
fn tiny_sweeps_cause_no_panic() {
    for rays in [1, 2, 5, 9] {
        for step_deg in [0.0, 1.0, 40.0] {
            for gate_km in [0.25, 5.0] {
                let sweep = Radar {
                    rays,
                    step_deg,
                    gate_km,
                    first_deg: 98.5,
                    ..USUAL
                }
                .scan(|place| 30.0 - TOWER.loss_at(place));
                let options = ProcessOptions::default();
                let survey = Survey::of(&vec![sweep.clone(); 4]);
                let _ = process(&sweep.into(), &survey, &options);
            }
        }
    }
}
