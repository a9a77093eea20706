//! Fill values and empty rays.

use hyeto_sweep::Quantity::{PhiDp, RhoHv, Zdr, Zh};
use hyeto_sweep::checks::{MomentFault, check_moments};
use hyeto_sweep::{Field, Quantity, Sweep};

use crate::scene::*;

const FILLS: [f32; 8] = [-9999.0, -64.0, -32.0, 0.0, 12.5, 63.5, 80.0, 255.0];

fn is_in_block(ray: usize, gate: usize) -> bool {
    (55..62).contains(&ray) && (70..130).contains(&gate)
}

fn with_fill_for_no_echo(sweep: Sweep, fill: f32) -> Sweep {
    changed(
        sweep,
        Zh,
        |_, _, dbz| if dbz.is_finite() { dbz } else { fill },
    )
}

fn with_block(sweep: Sweep, quantity: Quantity, fill: f32) -> Sweep {
    changed(sweep, quantity, |ray, gate, value| {
        if is_in_block(ray, gate) { fill } else { value }
    })
}

#[track_caller]
fn assert_block_is_missing(sweep: &Sweep, quantity: Quantity) {
    for (index, value) in values(&checked(sweep), quantity).iter().enumerate() {
        assert!(
            value.is_nan() || !is_in_block(index / GATES, index % GATES),
            "{quantity:?} {value}"
        );
    }
}

#[test]
fn a_sound_sweep_is_not_even_copied() {
    let outcome = check_moments(&storm()).unwrap();
    assert!(outcome.repaired.is_none());
    assert_eq!(outcome.faults, []);
}

#[test]
fn a_fill_where_the_echo_fades_is_no_echo() {
    for fill in FILLS {
        assert_restored(&with_fill_for_no_echo(storm(), fill), Zh, 0.0);
    }
}

#[test]
fn one_short_run_that_is_too_high_for_even_rain_is_missing() {
    let run = GATES - 14..GATES;
    let is_in_run = |ray, gate| ray == 58 && run.contains(&gate);
    let sweep = changed(
        storm(),
        Zh,
        |ray, gate, dbz| if is_in_run(ray, gate) { 63.5 } else { dbz },
    );
    assert!(!values(&checked(&sweep), Zh).contains(&63.5));
}

#[test]
fn a_block_cut_out_of_rain_is_missing() {
    for fill in FILLS {
        assert_block_is_missing(&with_block(storm(), Zh, fill), Zh);
        assert_block_is_missing(&with_block(scene(|_, _| 14.0), Zh, fill), Zh);
    }
}

#[test]
fn one_fill_may_be_no_echo_outside_rain_and_no_data_within() {
    for fill in FILLS {
        let sweep = with_block(with_fill_for_no_echo(storm(), fill), Zh, fill);
        assert_block_is_missing(&sweep, Zh);
        assert_eq!(
            values(&checked(&sweep), Zh)[150 * GATES + 100],
            Field::NO_ECHO
        );
    }
}

#[test]
fn two_fills_each_have_their_own_meaning() {
    for [no_echo, no_data] in [
        [-32.0, 95.5],
        [-32.0, -33.0],
        [0.0, -9999.0],
        [-8888.0, -9999.0],
    ] {
        let sweep = with_block(with_fill_for_no_echo(storm(), no_echo), Zh, no_data);
        assert_block_is_missing(&sweep, Zh);
        assert_eq!(
            values(&checked(&sweep), Zh)[150 * GATES + 100],
            Field::NO_ECHO
        );
    }
}

#[test]
fn a_dry_scan_that_is_all_fill_gives_no_rain() {
    for fill in [63.5, 80.0, -9999.0] {
        let sweep = checked(&changed(storm(), Zh, |_, _, _| fill));
        assert!(values(&sweep, Zh).iter().all(|dbz| dbz.is_nan()));
    }
}

#[test]
fn fills_of_the_other_moments_are_no_data() {
    for (quantity, fill) in [
        (RhoHv, 0.0),
        (RhoHv, 2.55),
        (PhiDp, 0.0),
        (PhiDp, 360.0),
        (Zdr, -8.0),
    ] {
        assert_block_is_missing(&with_block(storm(), quantity, fill), quantity);
    }
}

#[test]
fn a_clipped_top_coarse_steps_and_even_rain_are_no_fills() {
    let clipped = storm_with(Zh, |dbz| dbz.min(35.0));
    assert_eq!(faults(&clipped), [MomentFault::Clipped { top_dbz: 35.0 }]);
    for step in [2.0, 5.0, 8.0] {
        assert_eq!(
            faults(&storm_with(Zh, |dbz| step * (dbz / step).round())),
            []
        );
    }
    assert_eq!(faults(&changed(storm(), Zh, |_, _, _| 30.0)), []);
    assert_eq!(
        faults(&with_block(changed(storm(), Zh, |_, _, _| 30.0), Zh, 45.0)),
        []
    );
}

/// Makes the storm with Zh alone and one code, and empties the rays that meet a condition.
fn with_one_code(is_emptied: impl Fn(usize) -> bool) -> Sweep {
    let mut sweep = changed(storm(), Zh, |ray, _, dbz| {
        if is_emptied(ray) { Field::NO_ECHO } else { dbz }
    });
    for quantity in [Zdr, PhiDp, RhoHv] {
        sweep.remove_field(quantity);
    }
    sweep.has_one_code = true;
    sweep
}

#[test]
fn empty_rays_are_dry_unless_they_cut_through_rain() {
    let sweep = checked(&with_one_code(|ray| (50..56).contains(&ray)));
    for (ray, zh) in values(&sweep, Zh).chunks(GATES).enumerate() {
        assert_eq!(zh[0].is_nan(), (50..56).contains(&ray), "ray {ray}");
    }
}

#[test]
fn an_empty_scan_is_dry_only_if_something_shows_that_it_was_made() {
    let mut sweep = with_one_code(|_| true);
    assert_eq!(faults(&sweep), [MomentFault::DryRays { count: RAYS }]);
    for ray in &mut sweep.rays {
        ray.seconds = 0.0;
    }
    assert_eq!(
        faults(&sweep),
        [MomentFault::UnmeasuredRays { count: RAYS }]
    );

    let mut rainy = changed(storm(), Zh, |_, _, _| Field::NO_ECHO);
    rainy.has_one_code = true;
    assert_eq!(
        faults(&rainy),
        [MomentFault::UnmeasuredRays { count: RAYS }]
    );
}

#[test]
fn no_size_and_no_value_makes_a_check_panic() {
    for [rays, gates] in [[1, 1], [1, 2], [2, 500], [40, 1], [40, 13]] {
        for value in [
            f32::NAN,
            Field::NO_ECHO,
            f32::INFINITY,
            0.0,
            -32.0,
            80.0,
            1e8,
        ] {
            let whole = storm();
            let mut sweep = Sweep::new(whole.header.clone(), whole.rays[..rays].to_vec());
            sweep.header.rays = rays;
            sweep.header.gates = gates;
            sweep.has_one_code = true;
            for quantity in Quantity::ALL {
                sweep.set_field(quantity, Field::from_values(vec![value; rays * gates]));
            }
            let _ = check_moments(&sweep);
            let _ = check_moments(&changed(
                sweep,
                Zh,
                |ray, gate, dbz| if gate % 3 == ray { 9.0 } else { dbz },
            ));
        }
    }
}
