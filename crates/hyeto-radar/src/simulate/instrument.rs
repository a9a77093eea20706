//! What the made-up radar measures of the rain, with attenuation, noise and faults of its own.
//!
//! For rain of R mm/h whose drops are e^s times the usual size:
//!
//! ```text
//! diameter   D = 1.1 R^0.17 e^s       in mm
//! Z   = 170 R D^2.4                   in mm⁶/m³
//! Zdr = 3.6 D³ / (9 + D³)             in dB
//! Kdp = 0.022 R D^1.5                 in deg/km
//! ```
//!
//! These resemble rain at X band, but come from no scattering model. Use them for nothing real. In
//! the code, R is `rate_mm_h`, s is `log_drop_size` and D is `diameter_mm`.

use hyeto_echo::AttenuationRates;
use hyeto_sweep::{Band, Field, Gate, Header, Moments, Operation, Quantity, Ray, Site, Sweep};
use rand::Rng;

use super::showers::{Direction, Rain, Showers};

/// The number of rays in a sweep.
const RAYS: usize = 240;
/// The angle to which the antenna is set.
const ELEVATION_DEG: f64 = 1.0;
/// The constant that the radar itself adds to the phase. It is near 180, so that the phase soon
/// folds over to -180 and the processing has to unfold it.
const SYSTEM_PHASE_DEG: f64 = 165.0;
/// The decibels by which its Zdr reads too high.
const ZDR_OFFSET_DB: f64 = 0.9;
/// The co-polar correlation of its rain.
const RHOHV: f64 = 0.985;
/// The standard deviation of the noise in Zh.
const ZH_NOISE_DB: f64 = 1.0;
/// The standard deviation of the noise in Zdr.
const ZDR_NOISE_DB: f64 = 0.25;
/// The standard deviation of the noise in the phase.
const PHASE_NOISE_DEG: f64 = 2.5;
/// The standard deviation of the noise in the correlation.
const RHOHV_NOISE: f64 = 0.004;

/// What the radar measures at a gate with rain.
#[derive(Clone, Copy)]
struct Measurement {
    /// Horizontal reflectivity.
    zh_dbz: f64,
    /// Differential reflectivity.
    zdr_db: f64,
    /// Differential phase, folded to within 180 degrees of 0.
    phase_deg: f64,
    /// The co-polar correlation.
    rhohv: f64,
}

impl Measurement {
    /// Gives what the radar measures of the true moments, where the rain on the way has added
    /// `path_deg` of phase.
    fn of(truth: Moments, path_deg: f64, random: &mut impl Rng) -> Self {
        let attenuation = AttenuationRates::of_band(Band::X);
        let zh_dbz = truth.zh_dbz - attenuation.zh_db_per_deg * path_deg;
        let zdr_db = truth.zdr_db - attenuation.zdr_db_per_deg * path_deg + ZDR_OFFSET_DB;
        Self {
            zh_dbz: zh_dbz + ZH_NOISE_DB * noise(random),
            zdr_db: zdr_db + ZDR_NOISE_DB * noise(random),
            phase_deg: folded(SYSTEM_PHASE_DEG + path_deg + PHASE_NOISE_DEG * noise(random)),
            rhohv: RHOHV + RHOHV_NOISE * noise(random),
        }
    }
}

/// Makes the sweep that a radar at this site measures of the showers at a time.
pub(super) fn measure_sweep(
    site: &Site,
    showers: &Showers,
    seconds: i64,
    random: &mut impl Rng,
) -> Sweep {
    let header = header_at(site, seconds);
    let rays: Vec<Ray> = (0..RAYS)
        .map(|ray| Ray {
            azimuth_deg: 360.0 / RAYS as f64 * (ray as f64 + 0.5),
            elevation_deg: ELEVATION_DEG,
            seconds: seconds as f64,
        })
        .collect();
    let gates = measure_gates(&header, &rays, showers, random);
    let mut sweep = Sweep::new(header, rays);
    sweep.set_field(Quantity::Zh, collect_field(&gates, |gate| gate.zh_dbz));
    sweep.set_field(Quantity::Zdr, collect_field(&gates, |gate| gate.zdr_db));
    sweep.set_field(
        Quantity::PhiDp,
        collect_field(&gates, |gate| gate.phase_deg),
    );
    sweep.set_field(Quantity::RhoHv, collect_field(&gates, |gate| gate.rhohv));
    sweep
}

/// Describes the radar's sweep at a time. It reaches 45 km.
fn header_at(site: &Site, seconds: i64) -> Header {
    Header {
        site: site.clone(),
        band: Some(Band::X),
        frequency_ghz: Some(9.4),
        seconds,
        elevation_deg: ELEVATION_DEG,
        operation: Operation::Ppi,
        rays: RAYS,
        gates: 180,
        first_gate_km: 0.125,
        gate_km: 0.25,
    }
}

/// Measures each gate, ray after ray. A dry gate gives None.
fn measure_gates(
    header: &Header,
    rays: &[Ray],
    showers: &Showers,
    random: &mut impl Rng,
) -> Vec<Option<Measurement>> {
    let distances_km: Vec<f64> = (0..header.gates)
        .map(|gate| header.ground_km(gate))
        .collect();
    let mut gates = Vec::with_capacity(header.rays * header.gates);
    for ray in rays {
        let direction = Direction::of(ray.azimuth_deg);
        let mut phase_before_gate = 0.0;
        for &ground_km in &distances_km {
            let Some(rain) = showers.rain(direction.spot_at(ground_km), header.seconds) else {
                gates.push(None);
                continue;
            };
            let truth = true_moments(rain);
            // The signal goes out and back, so a whole gate adds 2 × its length × Kdp. Half of that
            // is added by the gate's centre.
            let phase_at_centre = phase_before_gate + header.gate_km * truth.kdp_deg_km;
            phase_before_gate += 2.0 * header.gate_km * truth.kdp_deg_km;
            gates.push(Some(Measurement::of(truth, phase_at_centre, random)));
        }
    }
    gates
}

/// Collects one quantity of the measurements, with no echo at the dry gates.
fn collect_field(gates: &[Option<Measurement>], quantity: impl Fn(&Measurement) -> f64) -> Field {
    let to_gate = |gate: &Option<Measurement>| match gate {
        Some(measurement) => Gate::Value(quantity(measurement) as f32),
        None => Gate::NoEcho,
    };
    gates.iter().map(to_gate).collect()
}

/// Gives the moments that a perfect radar would measure of this rain.
fn true_moments(rain: Rain) -> Moments {
    let diameter_mm = 1.1 * rain.rate_mm_h.powf(0.17) * rain.log_drop_size.exp();
    Moments {
        zh_dbz: 10.0 * (170.0 * rain.rate_mm_h * diameter_mm.powf(2.4)).log10(),
        zdr_db: 3.6 * diameter_mm.powi(3) / (9.0 + diameter_mm.powi(3)),
        kdp_deg_km: 0.022 * rain.rate_mm_h * diameter_mm.powf(1.5),
    }
}

/// Folds a phase to within 180 degrees of 0.
fn folded(phase_deg: f64) -> f64 {
    (phase_deg + 180.0).rem_euclid(360.0) - 180.0
}

/// Draws a number whose distribution is nearly standard normal, by adding up four random bytes.
/// That is far quicker than drawing from a true normal distribution.
fn noise(random: &mut impl Rng) -> f64 {
    /// The mean of the sum of four bytes: 4 × 127.5.
    const MEAN: f64 = 510.0;
    /// The standard deviation of that sum: √(4 (256² - 1) / 12).
    const DEVIATION: f64 = 147.8;
    let bytes = random.next_u32().to_le_bytes();
    let sum: f64 = bytes.into_iter().map(f64::from).sum();
    (sum - MEAN) / DEVIATION
}
