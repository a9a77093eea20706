//! A simulated sweep with the noise of a measurement.

use hyeto_sweep::checks::{MomentFault, check_moments};
use hyeto_sweep::{Band, Field, Header, Label, Operation, Quantity, Ray, Site, Sweep};
use rand::RngExt;

pub const RAYS: usize = 180;
pub const GATES: usize = 200;

/// Makes a sweep whose Zh follows a function of the ray and the gate. Under 1 dBZ there is no echo.
pub fn scene(dbz_at: impl Fn(f32, f32) -> f32) -> Sweep {
    let header = Header {
        site: Site::default(),
        band: Some(Band::C),
        frequency_ghz: None,
        seconds: 0,
        elevation_deg: 0.5,
        operation: Operation::Ppi,
        rays: RAYS,
        gates: GATES,
        first_gate_km: 0.25,
        gate_km: 0.5,
    };
    let ray = |index: usize| Ray {
        azimuth_deg: 2.0 * index as f64,
        elevation_deg: 0.5,
        seconds: 0.1 * index as f64,
    };
    let mut random = hyeto_base::random::stream(1, "scene", 0);
    let mut noise = move || random.random_range(-1.0_f32..1.0) + random.random_range(-1.0..1.0);
    let mut fields = [const { Vec::new() }; 4];
    for index in 0..RAYS * GATES {
        let gate = (index % GATES) as f32;
        let dbz = (2.0 * (dbz_at((index / GATES) as f32, gate) + 2.0 * noise())).round() / 2.0;
        let zdr = 0.3 + 0.5 * noise();
        let phase = 40.0 + 0.1 * gate + 3.0 * noise();
        let rhohv = 1.0 - 0.02 * noise().abs();
        for (field, value) in fields.iter_mut().zip([dbz, zdr, phase, rhohv]) {
            field.push(if dbz < 1.0 { Field::NO_ECHO } else { value });
        }
    }
    let mut sweep = Sweep::new(header, (0..RAYS).map(ray).collect());
    for (quantity, values) in Quantity::MOMENTS.into_iter().zip(fields) {
        sweep.set_field(quantity, Field::from_values(values));
    }
    sweep
}

/// Makes a storm of 48 dBZ about ray 60 and gate 100, which fades out on all sides.
pub fn storm() -> Sweep {
    scene(|ray, gate| 48.0 - 1.2 * (ray - 60.0).hypot((gate - 100.0) / 2.0))
}

/// Changes a quantity by a function of the ray, the gate and the value.
pub fn changed(
    mut sweep: Sweep,
    quantity: Quantity,
    change: impl Fn(usize, usize, f32) -> f32,
) -> Sweep {
    let gates = sweep.header.gates;
    let values = sweep.field_mut(quantity).unwrap().values_mut();
    for (index, value) in values.iter_mut().enumerate() {
        *value = change(index / gates, index % gates, *value);
    }
    sweep
}

/// Changes each measurement of one of the storm's quantities.
pub fn storm_with(quantity: Quantity, change: impl Fn(f32) -> f32) -> Sweep {
    changed(storm(), quantity, |_, _, value| {
        if value.is_finite() {
            change(value)
        } else {
            value
        }
    })
}

pub fn label(sweep: &mut Sweep, quantity: Quantity) -> &mut Label {
    &mut sweep.field_mut(quantity).unwrap().label
}

pub fn values(sweep: &Sweep, quantity: Quantity) -> &[f32] {
    sweep.field(quantity).unwrap().values()
}

pub fn checked(sweep: &Sweep) -> Sweep {
    check_moments(sweep)
        .unwrap()
        .repaired
        .unwrap_or_else(|| sweep.clone())
}

pub fn faults(sweep: &Sweep) -> Vec<MomentFault> {
    check_moments(sweep).unwrap().faults
}

/// Asserts that the checks give a quantity the storm's own values back, at nearly every gate.
#[track_caller]
pub fn assert_restored(sweep: &Sweep, quantity: Quantity, tolerance: f32) {
    let repaired = checked(sweep);
    let truth = storm();
    let found = faults(sweep);
    assert!(repaired.field(quantity).is_some(), "{found:?}");
    let pairs = values(&repaired, quantity)
        .iter()
        .zip(values(&truth, quantity));
    let right = pairs
        .filter(|&(a, b)| a == b || (a - b).abs() <= tolerance)
        .count();
    assert!(100 * right >= 99 * RAYS * GATES, "{right} gates: {found:?}");
}
