//! Moments on other scales, and moments that are noise or copies.

use hyeto_sweep::Quantity::{Kdp, PhiDp, RhoHv, Zdr, Zh};
use hyeto_sweep::checks::{check_moments, check_zh_level};
use hyeto_sweep::{Packing, Quantity, Sweep};

use crate::scene::*;

fn linear(decibels: f32) -> f32 {
    10.0_f32.powf(decibels / 10.0)
}

/// Gives a number from 0 to 1 that has no relation to the value that it is made from.
fn scrambled(value: f32) -> f32 {
    (value.to_bits().wrapping_mul(2_654_435_761) >> 8) as f32 / 16_777_216.0
}

#[track_caller]
fn assert_dropped(sweep: &Sweep, quantity: Quantity) {
    assert!(checked(sweep).field(quantity).is_none());
    assert_eq!(faults(sweep).len(), 1, "{:?}", faults(sweep));
}

#[test]
fn zh_is_brought_to_dbz() {
    assert_restored(&storm_with(Zh, linear), Zh, 0.01);
    assert_restored(&changed(storm(), Zh, |_, _, dbz| linear(dbz)), Zh, 0.01);
    assert_restored(&storm_with(Zh, |dbz| 10.0 * dbz), Zh, 0.01);
    assert_restored(&storm_with(Zh, |dbz| 100.0 * dbz), Zh, 0.01);

    let mut twice = storm_with(Zh, |dbz| 0.5 * dbz - 32.0);
    label(&mut twice, Zh).packing = Some(Packing {
        gain: 0.5,
        offset: -32.0,
    });
    assert_restored(&twice, Zh, 0.01);
}

#[test]
fn zh_on_a_scale_that_the_values_do_not_settle_is_refused() {
    assert!(check_moments(&storm_with(Zh, |dbz| 2.0 * (dbz + 32.0))).is_err());
    assert!(check_moments(&storm_with(Zh, |dbz| 100.0 * dbz + 32768.0)).is_err());
    assert!(check_moments(&storm_with(Zh, |dbz| dbz / 100.0)).is_err());
    let shifted = checked(&storm_with(Zh, |dbz| dbz + 40.0));
    assert!(check_zh_level(&shifted, 0.0).is_err());
    assert!(check_zh_level(&shifted, 40.0).is_ok());
}

#[test]
fn a_scaled_correlation_is_restored() {
    for factor in [0.004, 0.5, 0.71, 0.9, 1.3, 100.0, 255.0] {
        assert_restored(&storm_with(RhoHv, |rhohv| factor * rhohv), RhoHv, 0.005);
    }
}

#[test]
fn the_low_correlation_of_insects_is_no_fault() {
    let insects = changed(scene(|_, _| 14.0), RhoHv, |_, _, rhohv| {
        0.3 + 0.4 * scrambled(rhohv)
    });
    assert_eq!(faults(&insects), []);
}

#[test]
fn phase_in_radians_and_linear_zdr_are_restored() {
    assert_restored(&storm_with(PhiDp, f32::to_radians), PhiDp, 0.01);
    let mut ratios = storm_with(Zdr, linear);
    label(&mut ratios, Zdr).unit = "1".to_owned();
    assert_restored(&ratios, Zdr, 0.01);
}

#[test]
fn a_small_phase_in_degrees_is_not_taken_for_radians() {
    let smoothed = changed(storm(), PhiDp, |ray, gate, _| {
        gate as f32 * (0.01 + ray as f32 * 1e-4)
    });
    assert_eq!(faults(&smoothed), []);
}

#[test]
fn noise_constants_and_copies_are_dropped() {
    assert_dropped(&storm_with(PhiDp, |phase| 360.0 * scrambled(phase)), PhiDp);
    assert_dropped(&storm_with(RhoHv, scrambled), RhoHv);
    assert_dropped(&storm_with(RhoHv, |_| 0.0), RhoHv);
    assert_dropped(&storm_with(RhoHv, |_| 0.5), RhoHv);
    assert_dropped(&storm_with(Zdr, |zdr| 16.0 * scrambled(zdr) - 8.0), Zdr);
    let mut copied = storm();
    copied.set_field(PhiDp, copied.field(Zh).unwrap().clone());
    assert_dropped(&copied, PhiDp);
}

#[test]
fn kdp_in_another_unit_is_converted_if_it_says_so_and_else_dropped() {
    let mut sweep = storm();
    sweep.remove_field(PhiDp);
    sweep.set_field(Kdp, sweep.field(Zh).unwrap().clone());
    let mut sweep = changed(sweep, Kdp, |_, _, dbz| dbz / 40_000.0);
    assert_dropped(&sweep, Kdp);
    label(&mut sweep, Kdp).unit = "degrees/m".to_owned();
    assert!((values(&checked(&sweep), Kdp)[60 * GATES + 100] - 1.2).abs() < 0.1);
}

/// Makes weak echo and one shower, as a radar sees them whose floor is -40 dBZ at 1 km.
fn shower_with(change: impl Fn(f32) -> f32) -> Sweep {
    // The scene has no echo under 1 dBZ, so it is made as decibels above the noise.
    let above_noise = scene(|ray, gate| (45.0 - 2.0 * (ray - 60.0).hypot(gate - 120.0)).max(1.0));
    changed(above_noise, Zh, |_, gate, db| {
        let dbz = db - 40.0 + 20.0 * (0.25 + 0.5 * gate as f32).log10();
        if db.is_finite() { change(dbz) } else { db }
    })
}

#[test]
fn the_weakest_echo_gives_a_shifted_zh_away() {
    let is_refused = |sweep: Sweep, offset_db| check_zh_level(&sweep, offset_db).is_err();
    for sound_db in [-10.0, 0.0, 15.0] {
        assert!(!is_refused(shower_with(|dbz| dbz + sound_db), 0.0));
    }
    for wrong_db in [-32.0, 32.0] {
        assert!(is_refused(shower_with(|dbz| dbz + wrong_db), 0.0));
        assert!(!is_refused(
            shower_with(|dbz| dbz + wrong_db),
            wrong_db.into()
        ));
    }
    assert!(is_refused(storm_with(Zh, |dbz| 2.0 * dbz), 0.0));
    assert!(!is_refused(storm_with(Zh, |dbz| dbz + 12.0), 0.0));
}

#[test]
fn a_doubled_or_halved_phase_is_known_by_its_folds() {
    for (period_deg, factor) in [(360.0, 2.0), (180.0, 0.5)] {
        let fold = |phase: f32| (phase - 50.0).rem_euclid(period_deg);
        let repaired = checked(&storm_with(PhiDp, |phase| factor * fold(phase)));
        assert_eq!(
            values(&repaired, PhiDp),
            values(&storm_with(PhiDp, fold), PhiDp)
        );
    }
}
