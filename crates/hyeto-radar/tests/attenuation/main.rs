//! Attenuation, calibration and the law R(A), on sweeps that are built from a known rain.

mod calibration;
mod from_zh;
mod phase;
mod rain_law;

use hyeto_base::{ErrorKind, Notices};
use hyeto_radar::process::{AttenuationMethod, Echo, ProcessOptions, Processed, Survey, process};
use hyeto_radar::{
    Band, Basis, Blend, Field, Header, Operation, Quantity, RainMethod, RainSweep, Ray, Site, Sweep,
};
use rand::RngExt;

/// The number of rays in each sweep.
const RAYS: usize = 72;
/// How far each ray reaches.
const REACH_KM: f64 = 60.0;
/// The radar's own part of the phase.
const SYSTEM_PHASE_DEG: f64 = 40.0;
/// The radar detects no weaker echo than this.
const WEAKEST_DBZ: f64 = -20.0;
/// The lengths of gates that are tried.
const GATES_KM: [f64; 4] = [0.05, 0.25, 0.5, 1.0];

/// A made-up radar.
#[derive(Debug, Clone, Copy)]
struct Radar {
    band: Band,
    gate_km: f64,
    /// The decibels by which its Zh reads too high.
    offset_db: f64,
    /// Whether it measures the phase and the correlation.
    has_phase: bool,
    /// It has no data within this range.
    blind_km: f64,
}

impl Radar {
    fn new(band: Band, gate_km: f64) -> Self {
        Self {
            band,
            gate_km,
            offset_db: 0.0,
            has_phase: true,
            blind_km: 0.0,
        }
    }

    fn without_phase(self) -> Self {
        Self {
            has_phase: false,
            ..self
        }
    }

    fn reading_high_by(self, offset_db: f64) -> Self {
        Self { offset_db, ..self }
    }

    /// Gives Kdp in deg/km, by laws that differ a little from the processing's own.
    fn kdp(self, zh_dbz: f64) -> f64 {
        let at_40_dbz = match self.band {
            Band::S => 0.17,
            Band::C => 0.38,
            Band::X => 0.60,
        };
        at_40_dbz * 10_f64.powf(0.082 * (zh_dbz - 40.0))
    }

    /// Gives the decibels of Zh that a degree of phase takes.
    fn db_per_deg(self) -> f64 {
        match self.band {
            Band::S => 0.02,
            Band::C => 0.08,
            Band::X => 0.285,
        }
    }

    fn header(self) -> Header {
        Header {
            site: Site {
                lat: 50.0,
                lon: 7.0,
                ..Site::default()
            },
            band: Some(self.band),
            frequency_ghz: None,
            seconds: 0,
            elevation_deg: 1.0,
            operation: Operation::Ppi,
            rays: RAYS,
            gates: (REACH_KM / self.gate_km) as usize,
            first_gate_km: self.gate_km / 2.0,
            gate_km: self.gate_km,
        }
    }

    /// Measures rain whose true Zh depends on the range alone. Minus infinity is no rain.
    fn measure(self, true_dbz: impl Fn(f64) -> f64) -> Sweep {
        let mut random = hyeto_base::random::stream(1, "attenuation", 0);
        let header = self.header();
        let mut zh = Vec::new();
        let mut phase = Vec::new();
        let mut rhohv = Vec::new();
        for _ in 0..RAYS {
            let mut before_deg = 0.0;
            for gate in 0..header.gates {
                let range_km = header.range_km(gate);
                let dbz = true_dbz(range_km);
                let path_deg = before_deg + self.gate_km * self.kdp(dbz);
                before_deg += 2.0 * self.gate_km * self.kdp(dbz);
                let store = |value: f64| match range_km < self.blind_km {
                    true => f32::NAN,
                    false if dbz - self.db_per_deg() * path_deg > WEAKEST_DBZ => value as f32,
                    false => Field::NO_ECHO,
                };
                let error_db = self.offset_db + random.random_range(-1.0..1.0);
                zh.push(store(dbz - self.db_per_deg() * path_deg + error_db));
                let noise_deg = random.random_range(-4.0..4.0);
                phase.push(store(SYSTEM_PHASE_DEG + path_deg + noise_deg));
                rhohv.push(store(random.random_range(0.98..0.995)));
            }
        }
        let rays = (0..RAYS).map(|ray| Ray {
            azimuth_deg: (200.0 + 5.0 * ray as f64) % 360.0,
            elevation_deg: 1.0,
            seconds: 0.0,
        });
        let mut sweep = Sweep::new(header, rays.collect());
        sweep.set_field(Quantity::Zh, Field::from_values(zh));
        if self.has_phase {
            sweep.set_field(Quantity::PhiDp, Field::from_values(phase));
            sweep.set_field(Quantity::RhoHv, Field::from_values(rhohv));
        }
        sweep
    }
}

/// Gives the true Zh of rain of 25 dBZ out to 50 km, with a cell at 20 km that peaks at `peak_dbz`.
fn cell(peak_dbz: f64) -> impl Fn(f64) -> f64 {
    move |range_km| match range_km {
        ..50.0 => (peak_dbz - 0.12 * (range_km - 20.0).powi(2)).max(25.0),
        _ => f64::NEG_INFINITY,
    }
}

fn process_with(sweep: &Sweep, options: &ProcessOptions) -> Processed {
    process(&sweep.clone().into(), &Survey::default(), options).unwrap()
}

fn processed(sweep: &Sweep) -> Processed {
    process_with(sweep, &ProcessOptions::default())
}

fn method(law: &str, band: Option<Band>) -> RainMethod {
    RainMethod::Laws(Blend::named(law, band).unwrap())
}

fn rain_by(law: &str, processed: Processed) -> RainSweep {
    method(law, processed.findings.band).apply(processed, 1.0)
}

/// Gives all that the user is told of a processed sweep.
fn told(law: &str, processed: &Processed) -> String {
    let mut notices = Notices::default();
    let findings = std::slice::from_ref(&processed.findings);
    method(law, processed.findings.band).report(findings, &mut notices);
    Vec::from_iter(notices.iter().map(ToString::to_string)).join("\n")
}

/// Lists the values of all rays at a range.
fn ring<T: Copy>(values: &[T], gate_km: f64, range_km: f64) -> Vec<T> {
    let from_first = values[(range_km / gate_km) as usize..].iter().copied();
    from_first.step_by(values.len() / RAYS).collect()
}

/// Gives the mean over all rays at a range.
fn mean_at(values: &[f32], gate_km: f64, range_km: f64) -> f64 {
    f64::from(ring(values, gate_km, range_km).iter().sum::<f32>()) / RAYS as f64
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, radar: Radar) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected} for {radar:?}"
    );
}
