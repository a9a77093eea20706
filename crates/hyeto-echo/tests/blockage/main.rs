//! Blocked beams in simulated rain, whose true Zh is known.

mod echo;
mod terrain;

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
