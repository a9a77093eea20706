//! The melting layer and the vertical profile, in simulated volumes whose rain is known.

mod faults;
mod scene;

use hyeto_base::{Level, Notices};
use hyeto_echo::{
    Echo, ProcessOptions, Processed, Sighting, Survey, ZdrUse, process, report_findings,
};
use hyeto_sweep::{Field, OtherSweep, Quantity, Sweep, Volume};
use scene::{Scene, no_rain, noise, run, varied_rain};

/// Makes the usual scene with some changes.
fn scene(change: impl Fn(&mut Scene)) -> Scene {
    let mut scene = Scene::default();
    change(&mut scene);
    scene
}

/// Asserts that the rain is within 30% of the truth at every range.
#[track_caller]
fn assert_right(scene: &Scene, processed: &Processed) {
    let ratios = scene.ratios(processed);
    let is_right = ratios.iter().all(|ratio| (0.7..1.3).contains(ratio));
    assert!(is_right, "{ratios:.2?} {:?}", processed.findings.profile);
}

/// Asserts that too, and that the band is found within 250 m of its height.
#[track_caller]
fn assert_corrected(scene: &Scene) {
    let processed = scene.processed();
    assert_right(scene, &processed);
    let layer = processed.findings.melting_layer.unwrap();
    let middle_km = (layer.bottom_km + layer.top_km) / 2.0;
    assert!((middle_km - scene.band_km).abs() < 0.25, "{layer:?}");
}

#[track_caller]
fn assert_no_profile(processed: &Processed) {
    assert_eq!(processed.findings.melting_layer, None);
    assert_eq!(processed.findings.profile, None);
}

/// Gives the notices of one level as text.
fn told(processed: &Processed, level: Level) -> String {
    let mut notices = Notices::default();
    let findings = std::slice::from_ref(&processed.findings);
    report_findings(findings, ZdrUse::Unused, &mut notices);
    let chosen = notices.iter().filter(|notice| notice.level == level);
    chosen.map(ToString::to_string).collect()
}

/// Changes a quantity at each gate, given its azimuth and range.
fn alter(sweep: &mut Sweep, quantity: Quantity, change: impl Fn(f64, f64, f32) -> f32) {
    let header = sweep.header.clone();
    let rays = sweep.rays.clone();
    let values = sweep.field_mut(quantity).unwrap().values_mut();
    for (index, value) in values.iter_mut().enumerate() {
        let azimuth_deg = rays[index / header.gates].azimuth_deg;
        *value = change(azimuth_deg, header.range_km(index % header.gates), *value);
    }
}

/// Storms of 54 dBZ, some 8 km wide and 45 km apart.
fn storms(east_km: f64, north_km: f64) -> f64 {
    let from_centre = |km: f64| km.rem_euclid(45.0) - 22.5;
    54.0 - 0.6 * (from_centre(east_km).powi(2) + from_centre(north_km).powi(2))
}

/// Takes the band and the fall out of a scene.
fn without_profile(scene: &mut Scene) {
    scene.peak_db = 0.0;
    scene.fall_db_km = 0.0;
}

#[test]
fn bands_at_all_heights_are_corrected() {
    for band_km in [0.7, 1.25, 2.1, 3.0, 4.4] {
        assert_corrected(&scene(|scene| scene.band_km = band_km));
    }
}

#[test]
fn bands_of_all_shapes_are_corrected() {
    for (peak_db, band_width_km, fall_db_km) in [(6.0, 0.4, 2.0), (13.0, 0.3, 7.0), (8.0, 0.7, 5.0)]
    {
        assert_corrected(&Scene {
            peak_db,
            band_width_km,
            fall_db_km,
            band_km: 1.4,
            ..Scene::default()
        });
    }
}

#[test]
fn a_faint_band_leaves_the_rain_right() {
    let faint = Scene {
        peak_db: 5.0,
        band_width_km: 0.3,
        fall_db_km: 2.0,
        band_km: 1.4,
        ..Scene::default()
    };
    assert_right(&faint, &faint.processed());
}

#[test]
fn beams_of_all_widths_are_allowed_for() {
    for beam_width_deg in [0.6, 1.7, 2.8] {
        assert_corrected(&Scene {
            beam_width_deg,
            band_km: 1.2,
            elevations_deg: &[2.0, 4.0, 7.0],
            gate_km: 0.1,
            reach_km: 50.0,
            ..Scene::default()
        });
    }
}

#[test]
fn long_gates_and_a_sector_across_north_will_do() {
    assert_corrected(&scene(|scene| scene.gate_km = 1.0));
    let backwards = Vec::from_iter((0..90).map(|ray| f64::from((400 - ray) % 360)));
    assert_corrected(&scene(|scene| scene.azimuths_deg = backwards.clone()));
}

#[test]
fn a_higher_sweep_gives_the_rain_of_the_ground() {
    assert_corrected(&scene(|scene| scene.elevations_deg = &[3.5, 0.5, 6.0]));
    assert_corrected(&scene(|scene| scene.elevations_deg = &[1.2, 0.5, 6.0]));
}

#[test]
fn distant_rain_alone_is_corrected() {
    let distant = scene(|scene| {
        scene.rain_dbz = |east, north| varied_rain(east, north) - (70.0 - east).max(0.0) * 5.0;
    });
    assert_right(&distant, &distant.processed());
}

#[test]
fn a_radar_on_a_mountain_gives_the_rain_of_the_valleys() {
    for band_km in [1.6, 2.0, 2.8] {
        assert_corrected(&Scene {
            band_km,
            antenna_km: 1.6,
            elevations_deg: &[-0.2, 0.4, 1.6, 2.5],
            ..Scene::default()
        });
    }
}

#[test]
fn snow_at_the_antenna_is_called_snow() {
    let sleet = scene(|scene| scene.band_km = 0.2);
    let snow = scene(|scene| {
        scene.band_km = 0.1;
        scene.peak_db = 0.0;
    });
    for scene in [sleet, snow] {
        let processed = scene.processed();
        assert_right(&scene, &processed);
        assert!(told(&processed, Level::Warning).contains("snow"));
    }
    let processed = Scene::default().processed();
    assert!(!told(&processed, Level::Warning).contains("snow"));
    assert!(told(&processed, Level::Note).contains("bright band at 1.8 km"));
}

#[test]
fn a_beam_far_above_shallow_rain_shows_neither_rain_nor_its_absence() {
    let shallow = scene(|scene| {
        scene.band_km = 1.0;
        scene.peak_db = 0.0;
        scene.fall_db_km = 8.0;
        scene.elevations_deg = &[1.5, 3.0];
        scene.rain_dbz = |east, north| varied_rain(east, north) - (-east).max(0.0) * 5.0;
    });
    let processed = shallow.processed();
    assert_right(&shallow, &processed);
    assert_eq!(processed.findings.melting_layer, None);
    let header = &processed.sweep.header;
    let last_seen = ProcessOptions::default().gates_under_limit(header) - 1;
    let mut at_limit = processed
        .echoes
        .iter()
        .skip(last_seen)
        .step_by(header.gates);
    assert!(at_limit.all(|&echo| echo == Echo::TooHigh));
}

#[test]
fn cores_keep_their_zh_in_the_band_and_above_it() {
    let mixed = scene(|scene| {
        scene.storm_dbz = storms;
        scene.elevations_deg = &[1.5, 3.5];
    });
    assert_corrected(&mixed);
    let processed = mixed.processed();
    let mut cores = 0;
    for (index, &added_db) in processed.added_db.profile.iter().enumerate() {
        if mixed.true_dbz(&processed.sweep.header, index) > 50.0 {
            cores += 1;
            assert!(added_db.abs() < 1.5, "{added_db}");
        }
    }
    assert!(cores > 100);
}

#[test]
fn one_sweep_shows_the_layer_by_its_rhohv() {
    let one_sweep = |band_km, elevations_deg| Scene {
        band_km,
        elevations_deg,
        has_rhohv: true,
        ..Scene::default()
    };
    assert_corrected(&one_sweep(1.8, &[1.5]));
    // A low sweep passes through the band so slowly that its Zh cannot tell the band's strength from
    // the rain's own pattern.
    for scene in [
        one_sweep(0.8, &[0.5]),
        one_sweep(2.4, &[0.5]),
        one_sweep(0.3, &[1.0]),
    ] {
        let processed = scene.processed();
        let ratios = scene.ratios(&processed);
        assert!(
            ratios.iter().all(|ratio| (0.65..1.5).contains(ratio)),
            "{ratios:.2?}"
        );
        let profile = processed.findings.profile.unwrap().profile;
        assert!((profile.height_km - scene.band_km).abs() < 0.25);
    }
}

#[test]
fn zdr_is_cleared_in_the_layer_and_kept_below_it() {
    let scene = scene(|scene| scene.has_rhohv = true);
    let mut volume = scene.volume();
    let zdr = (0..180 * 360).map(|index| (0.6 + 0.1 * noise(index)) as f32);
    volume
        .main
        .set_field(Quantity::Zdr, Field::from_values(zdr.collect()));
    let processed = run(&volume, &ProcessOptions::default());
    // Gate 80 is at 0.5 km, and gate 240 at 2 km.
    assert!(processed.observation(80).zdr_db.is_some());
    assert_eq!(processed.observation(240).zdr_db, None);
    assert!(processed.added_db.profile[220] < -1.0);
}

#[test]
fn a_bright_ring_with_snow_beyond_it_is_a_band_in_a_sweep_of_zh_alone() {
    let alone = scene(|scene| scene.elevations_deg = &[1.5]);
    assert_corrected(&alone);
}

#[test]
fn a_freezing_level_places_the_band_of_a_sweep_of_zh_alone() {
    let alone = scene(|scene| scene.elevations_deg = &[1.5]);
    let mut options = ProcessOptions::default();
    for level_km in [2.0, 2.2, 2.5] {
        options.freezing_level = Some(level_km);
        let processed = run(&alone.volume(), &options);
        assert_right(&alone, &processed);
        assert_eq!(processed.echoes[2 * 80], Echo::TooHigh);
    }
}

#[test]
fn a_ring_of_rain_and_a_squall_line_are_no_bright_band() {
    let ring = |east: f64, north: f64| 26.0 + (10.0 - (east.hypot(north) - 60.0).abs()).max(0.0);
    let line = |east: f64, _north: f64| 52.0 - 0.8 * (east - 60.0).abs();
    for rain_dbz in [ring, line] {
        for elevations_deg in [&[1.5][..], &[1.5, 3.5]] {
            let mut flat = Scene {
                rain_dbz,
                elevations_deg,
                has_rhohv: true,
                ..Scene::default()
            };
            without_profile(&mut flat);
            assert_no_profile(&flat.processed());
            flat.has_rhohv = false;
            assert_no_profile(&flat.processed());
        }
    }
    let showers = scene(|scene| {
        scene.rain_dbz = no_rain;
        scene.storm_dbz = storms;
    });
    assert_no_profile(&showers.processed());
}

#[test]
fn low_rhohv_far_out_or_near_the_radar_is_no_melting_layer() {
    let mut flat = scene(without_profile);
    flat.has_rhohv = true;
    let mut weak = flat.sweep(1.0);
    let fade = |range_km: f64| (range_km - 70.0).max(0.0) as f32;
    alter(&mut weak, Quantity::RhoHv, |_, km, rhohv| {
        rhohv - 0.001 * fade(km)
    });
    alter(&mut weak, Quantity::Zh, |_, km, zh| zh - 0.05 * fade(km));
    assert_no_profile(&run(&weak.into(), &ProcessOptions::default()));

    let mut volume = flat.volume();
    let clutter = |range_km: f64| f32::from(range_km < 12.0);
    alter(&mut volume.main, Quantity::RhoHv, |_, km, rhohv| {
        rhohv - 0.08 * clutter(km)
    });
    alter(&mut volume.main, Quantity::Zh, |_, km, zh| {
        zh + 8.0 * clutter(km)
    });
    assert_no_profile(&run(&volume, &ProcessOptions::default()));
}

#[test]
fn a_lowest_sweep_that_grazes_the_ground_makes_no_band_and_hides_none() {
    let mut volume = scene(without_profile).volume();
    alter(&mut volume.main, Quantity::Zh, |_, _, zh| zh - 6.0);
    assert_no_profile(&run(&volume, &ProcessOptions::default()));

    let mut volume = Scene::default().volume();
    alter(&mut volume.main, Quantity::Zh, |_, _, zh| zh - 4.0);
    let found = run(&volume, &ProcessOptions::default()).findings.profile;
    assert!((found.unwrap().profile.height_km - 1.8).abs() < 0.15);
}

#[test]
fn a_spoiled_sector_does_not_change_the_profile() {
    let sound = Scene::default().processed().findings.profile;
    for first_deg in [0.0, 100.0, 250.0] {
        let mut volume = Scene::default().volume();
        alter(&mut volume.main, Quantity::Zh, |azimuth_deg, km, zh| {
            let is_blocked = (first_deg..first_deg + 30.0).contains(&azimuth_deg) && km > 20.0;
            zh - 12.0 * f32::from(is_blocked)
        });
        let found = run(&volume, &ProcessOptions::default()).findings.profile;
        assert_eq!(found, sound);
    }
}

#[test]
fn a_band_is_carried_over_to_a_scan_that_cannot_show_it() {
    let options = ProcessOptions::default();
    let volume = Scene::default().volume();
    let sighting = Sighting::in_volume(&volume.main, &volume, &options).unwrap();
    let survey = Survey::default().with_bands(vec![sighting]);
    let patch = scene(|scene| {
        scene.rain_dbz = |east, north| 30.0 - 0.04 * ((east - 105.0).powi(2) + north.powi(2));
    });
    assert_no_profile(&patch.processed());
    let mut later = patch.volume();
    later.main.header.seconds = 1800;
    let processed = process(&later, &survey, &options).unwrap();
    assert_eq!(
        processed.findings.profile.unwrap().profile,
        sighting.profile
    );
    assert_right(&patch, &processed);
    later.main.header.seconds = 86_400;
    assert_no_profile(&process(&later, &survey, &options).unwrap());
}

#[test]
fn a_dry_sweep_reads_no_other() {
    let main = scene(|scene| scene.rain_dbz = no_rain).sweep(0.5);
    let unread = OtherSweep::later(2.5, || panic!("it was read"));
    let volume = Volume::new(main, vec![unread]);
    let options = ProcessOptions::default();
    assert_eq!(Sighting::in_volume(&volume.main, &volume, &options), None);
}

#[test]
fn tiny_sweeps_and_extreme_levels_do_no_harm() {
    let mut options = ProcessOptions::default();
    options.max_height = Some(20.0);
    for level_km in [None, Some(0.0), Some(8.0)] {
        options.freezing_level = level_km;
        for (reach_km, antenna_km) in [(1.0, 0.0), (100.0, -0.4), (100.0, 8.5)] {
            let tiny = Scene {
                reach_km,
                antenna_km,
                azimuths_deg: vec![10.0],
                ..Scene::default()
            };
            let processed = run(&tiny.volume(), &options);
            assert!(processed.added_db.profile.iter().all(|db| db.is_finite()));
        }
    }
}
