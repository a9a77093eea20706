//! The account of a scan, against areas and rates that are known by construction.

use std::f64::consts::PI;

use hyeto_radar::account::{Account, Correction, Sight, take_account};
use hyeto_radar::process::{Echo, ProcessOptions, Processed, Survey, process};
use hyeto_radar::{Band, Blend, Field, Header, Operation, Quantity, RainMethod, Ray, Site, Sweep};

const GATES: usize = 200;
const GATE_KM: f64 = 0.25;
const REACH_KM: f64 = GATES as f64 * GATE_KM;
const DISC_KM2: f64 = PI * REACH_KM * REACH_KM;

/// Gives the rain of a Zh by Z = 300 R^1.4.
fn rain_mm_h(zh_dbz: f64) -> f64 {
    (10_f64.powf(zh_dbz / 10.0) / 300.0).powf(1.0 / 1.4)
}

/// Builds an S-band sweep of 30 dBZ everywhere, with rays at these azimuths.
fn even_rain(azimuths_deg: impl Iterator<Item = f64>) -> Sweep {
    let ray = |azimuth_deg| Ray {
        azimuth_deg,
        elevation_deg: 0.5,
        seconds: 0.0,
    };
    let rays: Vec<Ray> = azimuths_deg.map(ray).collect();
    let header = Header {
        site: Site {
            lat: 10.0,
            lon: 20.0,
            ..Site::default()
        },
        band: Some(Band::S),
        frequency_ghz: None,
        seconds: 0,
        elevation_deg: 0.5,
        operation: Operation::Ppi,
        rays: rays.len(),
        gates: GATES,
        first_gate_km: GATE_KM / 2.0,
        gate_km: GATE_KM,
    };
    let zh = Field::from_values(vec![30.0; rays.len() * GATES]);
    let mut sweep = Sweep::new(header, rays);
    sweep.set_field(Quantity::Zh, zh);
    sweep
}

fn full_turn() -> Sweep {
    even_rain((0..360).map(f64::from))
}

/// Takes the account of a sweep in which every gate is rain as measured, until `change` alters it.
fn account_of(sweep: &Sweep, factor: f64, change: impl Fn(&mut Processed, usize)) -> Account {
    let options = ProcessOptions::default();
    let mut processed = process(&sweep.into(), &Survey::default(), &options).unwrap();
    let gates = processed.echoes.len();
    processed.echoes.fill(Echo::Rain);
    processed.values_mut(Quantity::Zh).fill(30.0);
    processed.bridges.clear();
    processed.added_db.attenuation = vec![0.0; gates];
    processed.added_db.blockage = Vec::new();
    processed.added_db.profile = vec![0.0; gates];
    for gate_index in 0..gates {
        change(&mut processed, gate_index);
    }
    let method = RainMethod::Laws(Blend::named("z-r:300,1.4", Some(Band::S)).unwrap());
    let rain = method.apply(processed, factor);
    take_account(sweep, &rain, &method, factor, REACH_KM)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found / expected - 1.0).abs() < 0.02,
        "{found} is not {expected}"
    );
}

#[test]
fn a_gate_counts_by_its_area_and_a_repeated_direction_once() {
    let hide_inner_half = |processed: &mut Processed, gate_index: usize| {
        if gate_index % GATES < GATES / 2 {
            processed.hide(gate_index, Echo::Blocked);
        }
    };
    let overlapping = even_rain((0..400).map(|ray| f64::from(ray % 360)));
    let account = account_of(&overlapping, 1.0, hide_inner_half);
    assert_near(account.whole_km2(), DISC_KM2);
    assert_near(
        account.area_pct(account.area_km2(Echo::Blocked, Sight::Unseen)),
        25.0,
    );
    assert_near(account.mapped().mean_mm_h, rain_mm_h(30.0));

    let across_north = even_rain((315..405).map(|ray| f64::from(ray % 360)));
    assert_near(
        account_of(&across_north, 1.0, |_, _| ()).whole_km2(),
        DISC_KM2 / 4.0,
    );
}

#[test]
fn removed_and_filled_rain_lead_from_the_measured_rain_to_the_mapped() {
    let factor = 1.5;
    let account = account_of(&full_turn(), factor, |processed, gate_index| {
        match gate_index / GATES {
            0..90 => {
                processed.echoes[gate_index] = Echo::ClearAir;
                processed.values_mut(Quantity::Zh)[gate_index] = Field::NO_ECHO;
            }
            90..180 => {
                processed.echoes[gate_index] = Echo::Clutter;
                processed.values_mut(Quantity::Zh)[gate_index] = 20.0;
            }
            _ => {}
        }
    });
    let quarter_mm_h = |zh_dbz| factor * rain_mm_h(zh_dbz) / 4.0;
    assert_near(account.as_measured().mean_mm_h, 4.0 * quarter_mm_h(30.0));
    assert_near(
        account.removed(Echo::ClearAir).mean_mm_h,
        -quarter_mm_h(30.0),
    );
    assert_near(
        account.removed(Echo::Clutter).mean_mm_h,
        -quarter_mm_h(30.0),
    );
    assert_near(account.seen(Sight::Above).mean_mm_h, quarter_mm_h(20.0));
    assert_near(
        account.area_km2(Echo::Clutter, Sight::Above),
        DISC_KM2 / 4.0,
    );
}

#[test]
fn each_correction_has_its_own_part_and_a_series_has_the_mean() {
    let factor = 2.0;
    let mut account = account_of(&full_turn(), factor, |processed, gate_index| {
        let profile_db = if gate_index % GATES < GATES / 2 {
            -5.0
        } else {
            2.0
        };
        processed.added_db.attenuation[gate_index] = 3.0;
        processed.added_db.profile[gate_index] = profile_db;
        processed.values_mut(Quantity::Zh)[gate_index] = 33.0 + profile_db;
    });
    let rise_mm_h = |from, to| factor * (rain_mm_h(to) - rain_mm_h(from));
    assert_near(
        account.added_by(Correction::Attenuation).mean_mm_h,
        rise_mm_h(30.0, 33.0),
    );
    assert_near(
        account.added_by(Correction::Profile).mean_mm_h,
        0.75 * rise_mm_h(33.0, 35.0),
    );
    assert_near(
        account.taken_by(Correction::Profile).mean_mm_h,
        0.25 * rise_mm_h(33.0, 28.0),
    );
    assert_eq!(account.added_by(Correction::Blockage).mean_mm_h, 0.0);
    assert_near(account.as_measured().mean_mm_h, factor * rain_mm_h(30.0));

    account.add(&account_of(&full_turn(), factor, |_, _| ()));
    assert_near(
        account.added_by(Correction::Attenuation).mean_mm_h,
        rise_mm_h(30.0, 33.0) / 2.0,
    );
    assert_near(account.whole_km2(), DISC_KM2);
}

#[test]
fn a_scan_that_sees_nothing_has_no_shares_and_no_nan() {
    let account = account_of(&full_turn(), 1.0, |processed, gate_index| {
        processed.hide(gate_index, Echo::Unmeasured);
    });
    assert_eq!(account.mapped().mean_mm_h, 0.0);
    assert_eq!(account.as_measured().share_pct, None);
}
