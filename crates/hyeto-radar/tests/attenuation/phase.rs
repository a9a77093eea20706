//! Faults of the phase that must not pass for attenuation.

use super::*;

#[test]
fn heavy_rain_over_the_radar_is_no_part_of_the_system_phase() {
    let over_radar = |range_km: f64| (48.0 - 0.05 * range_km.powi(2)).max(25.0);
    for gate_km in GATES_KM {
        for blind_km in [0.0, 2.0, 3.0] {
            let radar = Radar {
                blind_km,
                ..Radar::new(Band::X, gate_km)
            };
            let found = processed(&radar.measure(over_radar));
            let system_deg = found.findings.system_phase_deg.unwrap();
            // The rain adds over 5 degrees in each blind kilometre.
            let tolerance_deg = 2.0 + blind_km;
            assert_near(system_deg, SYSTEM_PHASE_DEG, tolerance_deg, radar);
            assert_near(
                mean_at(found.zh(), gate_km, 40.0),
                25.0,
                0.3 * tolerance_deg,
                radar,
            );
        }
    }
}

#[test]
fn a_phase_that_drifts_after_the_pulse_is_no_attenuation() {
    for gate_km in GATES_KM {
        for drift_deg in [-50.0, 0.0, 40.0] {
            let radar = Radar::new(Band::C, gate_km);
            let mut sweep = radar.measure(|range_km| cell(45.0)(range_km) - 3.0);
            let header = sweep.header.clone();
            let phases = sweep.field_mut(Quantity::PhiDp).unwrap().values_mut();
            for (index, phase) in phases.iter_mut().enumerate() {
                let share_left = 1.0 - header.range_km(index % header.gates) / 6.0;
                *phase += (drift_deg * share_left.max(0.0)) as f32;
            }
            let found = processed(&sweep);
            let system_deg = found.findings.system_phase_deg.unwrap();
            assert_near(system_deg, SYSTEM_PHASE_DEG, 2.0, radar);
            assert_near(mean_at(found.zh(), gate_km, 40.0), 22.0, 0.5, radar);
            assert_eq!(told("blend", &found).contains("drifts"), drift_deg != 0.0);
        }
    }
}

#[test]
fn a_fill_outside_the_rain_does_not_hide_that_the_phase_folds_at_180_degrees() {
    let radar = Radar::new(Band::X, 0.25);
    let mut sweep = radar.measure(cell(45.0));
    for phase in sweep.field_mut(Quantity::PhiDp).unwrap().values_mut() {
        let folded_deg = (*phase + 130.0).rem_euclid(180.0);
        *phase = if phase.is_finite() {
            folded_deg
        } else {
            -180.0
        };
    }
    assert_near(
        mean_at(processed(&sweep).zh(), 0.25, 40.0),
        25.0,
        0.8,
        radar,
    );
}

#[test]
fn a_fill_in_a_smoothed_phase_is_no_attenuation() {
    let mut sweep = Radar::new(Band::X, 0.25).measure(|_| 30.0);
    let gates = sweep.header.gates;
    let phase = sweep.field_mut(Quantity::PhiDp).unwrap().values_mut();
    for (index, deg) in phase.iter_mut().enumerate() {
        let gate = index % gates;
        *deg = if gate < 120 {
            -180.0
        } else {
            0.05 * gate as f32
        };
    }
    let findings = processed(&sweep).findings;
    assert!(!findings.faults.is_empty());
    assert!(findings.attenuation_db < 4.0);
}
