//! Blockage that the terrain shows.

use super::*;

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
