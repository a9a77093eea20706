//! Blocked beams in simulated rain, whose true Zh is known.

use hyeto_base::{ErrorKind, Notices};
use hyeto_echo::{
    Cause, Echo, ProcessOptions, Processed, Survey, Terrain, ZdrUse, process, report_findings,
};
use hyeto_sweep::{Band, Bearing, Field, Header, Operation, Quantity, Ray, Site, Sweep, Volume};

/// The radar shows no weaker echo than this.
const THRESHOLD_DBZ: f32 = 0.0;

/// How a simulated radar scans. It reaches 80 km.
#[derive(Clone, Copy)]
struct Radar {
    band: Band,
    rays: usize,
    first_deg: f64,
    step_deg: f64,
    gate_km: f64,
    elevation_deg: f64,
}

const USUAL: Radar = Radar {
    band: Band::S,
    rays: 360,
    first_deg: 0.5,
    step_deg: 1.0,
    gate_km: 0.25,
    elevation_deg: 1.0,
};

/// An obstacle, whose loss grows from each side over `slope_deg`.
#[derive(Clone, Copy)]
struct Obstacle {
    from_deg: f64,
    width_deg: f64,
    beyond_km: f64,
    loss_db: f64,
    slope_deg: f64,
}

const TOWER: Obstacle = Obstacle {
    from_deg: 100.0,
    width_deg: 12.0,
    beyond_km: 0.0,
    loss_db: 15.0,
    slope_deg: 0.0,
};

impl Obstacle {
    fn loss_at(self, place: Bearing) -> f64 {
        let inside_deg = (place.azimuth_deg - self.from_deg).rem_euclid(360.0);
        if inside_deg >= self.width_deg || place.ground_km < self.beyond_km {
            return 0.0;
        }
        let from_side_deg = inside_deg.min(self.width_deg - inside_deg);
        self.loss_db * (from_side_deg / self.slope_deg).min(1.0)
    }
}

/// Gives the Zh of widespread rain, of 17 to 33 dBZ, which has drifted east by some kilometres.
fn widespread(place: Bearing, drift_km: f64) -> f64 {
    let (sin, cos) = place.azimuth_deg.to_radians().sin_cos();
    let x = place.ground_km * sin - drift_km;
    let y = place.ground_km * cos;
    25.0 + 4.0 * (x / 9.0 + y / 14.0).sin()
        + 2.5 * (y / 4.0 - x / 7.0).sin()
        + 1.5 * (x / 1.7).sin() * (y / 2.3).sin()
}

/// Gives noise of up to 1.5 dB either way, which is the same for the same gate.
fn noise_db(index: usize) -> f64 {
    let mixed = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    3.0 * ((mixed >> 40) as f64 / f64::from(1 << 24) - 0.5)
}

fn site() -> Site {
    Site {
        name: String::new(),
        lat: 47.0,
        lon: 8.0,
        altitude_m: 0.0,
    }
}

fn place_of(sweep: &Sweep, index: usize) -> Bearing {
    Bearing {
        azimuth_deg: sweep.rays[index / sweep.header.gates].azimuth_deg,
        ground_km: sweep.header.range_km(index % sweep.header.gates),
    }
}

impl Radar {
    /// Scans a field of Zh.
    fn scan(self, dbz_at: impl Fn(Bearing) -> f64) -> Sweep {
        let header = Header {
            site: site(),
            band: Some(self.band),
            frequency_ghz: None,
            seconds: 0,
            elevation_deg: self.elevation_deg,
            operation: Operation::Ppi,
            rays: self.rays,
            gates: (80.0 / self.gate_km) as usize,
            first_gate_km: self.gate_km / 2.0,
            gate_km: self.gate_km,
        };
        let ray = |index: usize| Ray {
            azimuth_deg: (self.first_deg + index as f64 * self.step_deg).rem_euclid(360.0),
            elevation_deg: self.elevation_deg,
            seconds: 0.0,
        };
        let mut sweep = Sweep::new(header, (0..self.rays).map(ray).collect());
        let measure = |index: usize| {
            let dbz = (dbz_at(place_of(&sweep, index)) + noise_db(index)) as f32;
            if dbz < THRESHOLD_DBZ {
                Field::NO_ECHO
            } else {
                dbz
            }
        };
        let zh = (0..self.rays * sweep.header.gates).map(measure).collect();
        sweep.set_field(Quantity::Zh, Field::from_values(zh));
        sweep
    }
}

fn processed(volume: impl Into<Volume>, survey: &Survey) -> Processed {
    process(&volume.into(), survey, &ProcessOptions::default()).unwrap()
}

/// Asserts that the gates behind the obstacles are right or missing, and that few others changed.
#[track_caller]
fn assert_found(radar: Radar, obstacles: &[Obstacle]) -> Processed {
    let loss_at = |place| obstacles.iter().map(|one| one.loss_at(place)).sum::<f64>();
    let twin = processed(
        radar.scan(|place| widespread(place, 0.0)),
        &Survey::default(),
    );
    assert_eq!(twin.findings.blocked, []);
    let found = processed(
        radar.scan(|place| widespread(place, 0.0) - loss_at(place)),
        &Survey::default(),
    );
    let sectors = &found.findings.blocked;
    let mut needlessly_hidden = 0;
    for (index, (dbz, true_dbz)) in found.zh().iter().zip(twin.zh()).enumerate() {
        let place = place_of(&found.sweep, index);
        assert!(
            dbz.is_nan() || (dbz - true_dbz).abs() < 2.3,
            "{dbz} for {true_dbz} at {place:?}: {sectors:?}"
        );
        needlessly_hidden += usize::from(dbz.is_nan() && loss_at(place) == 0.0);
    }
    assert!(needlessly_hidden < found.zh().len() / 50, "{sectors:?}");
    assert!(sectors.iter().all(|sector| sector.cause == Cause::Obstacle));
    found
}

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
    let survey = Survey::of(
        &[scan(0), scan(1), scan(2), dry.clone()],
        &ProcessOptions::default(),
    );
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

/// Makes a survey of flat land with a wall of this height, 20 km away in the tower's directions.
fn behind_wall(height_m: f32) -> Survey {
    let wall = Obstacle {
        beyond_km: 20.0,
        ..TOWER
    };
    let height_at = |&place: &Bearing| {
        Some(if wall.loss_at(place) > 0.0 {
            height_m
        } else {
            0.0
        })
    };
    let terrain = Terrain::around(&site(), 80.0, 0.05, |places| {
        Ok(places.iter().map(height_at).collect())
    });
    Survey::default().with_terrain(terrain.unwrap())
}

/// The losses are those of `beam_block_frac` in wradlib.
#[test]
fn terrain_takes_what_wradlib_says() {
    for (height_m, beam_deg, loss_db) in [
        (250.0, None, 0.424),
        (350.0, None, 2.350),
        (300.0, Some(2.0), 1.997),
    ] {
        let mut sweep = USUAL.scan(|place| widespread(place, 0.0));
        sweep.beam_width_deg = beam_deg;
        let added_db = processed(sweep, &behind_wall(height_m)).added_db.blockage;
        assert_eq!(added_db[105 * 320 + 70], 0.0);
        assert!(
            (added_db[105 * 320 + 300] - loss_db).abs() < 0.06,
            "{}",
            added_db[105 * 320 + 300]
        );
    }
}

#[test]
fn terrain_hides_a_low_beam_and_not_a_high_one() {
    let survey = behind_wall(400.0);
    let echo_at = |elevation_deg| {
        processed(
            Radar {
                elevation_deg,
                ..USUAL
            }
            .scan(|_| -20.0),
            &survey,
        )
        .echoes[105 * 320 + 100]
    };
    assert_eq!(echo_at(1.0), Echo::Blocked);
    assert_eq!(echo_at(2.0), Echo::Dry);
}

#[test]
fn terrain_and_echo_do_not_correct_one_loss_twice() {
    for loss_db in [2.8, 5.0] {
        let wall = Obstacle {
            beyond_km: 20.0,
            loss_db,
            ..TOWER
        };
        let sweep = USUAL.scan(|place| 25.0 - wall.loss_at(place));
        let added_db = processed(sweep, &behind_wall(365.0)).added_db.blockage[105 * 320 + 200];
        assert!((f64::from(added_db) - loss_db).abs() < 0.4, "{added_db}");
    }
}

#[test]
fn terrain_must_cover_the_radar_and_lie_under_it() {
    let refusal = |height| {
        Terrain::around(&site(), 80.0, 0.1, |places| Ok(vec![height; places.len()])).unwrap_err()
    };
    assert_eq!(refusal(None).kind(), ErrorKind::Insufficient);
    assert_eq!(refusal(Some(f32::NAN)).kind(), ErrorKind::Insufficient);
    assert_eq!(refusal(Some(120.0)).cause().value("ground_m"), Some("120"));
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
                let survey = Survey::of(&vec![sweep.clone(); 4], &options);
                let _ = process(&sweep.into(), &survey, &options);
            }
        }
    }
}
