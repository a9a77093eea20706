//! Sweeps that are built from a known truth, and what the processing makes of them.

use hyeto_base::{ErrorKind, setting};
use hyeto_radar::field::{Gridder, MeanAndHighest, Timeline};
use hyeto_radar::process::{Echo, ProcessOptions, Processed, Survey};
use hyeto_radar::{Band, Blend, Gate, Header, Operation, Quantity, RainMethod, Ray, Site, Sweep};
use rand::RngExt;

/// The seed of the noise in the phase.
const SEED: u64 = 1;
/// The number of rays in each sweep.
const RAYS: usize = 90;
/// The number of gates in each ray.
const GATES: usize = 200;
/// The gates are a quarter of a kilometre long.
const GATES_PER_KM: usize = 4;
/// The decibels of Zh that a degree of phase takes at X band.
const ZH_DB_PER_DEG: f64 = 0.285;
/// The decibels of Zdr that it takes.
const ZDR_DB_PER_DEG: f64 = 0.051;

/// What the radar measures at one gate. NaN is no echo.
#[derive(Clone, Copy)]
struct Measured {
    /// Zh, in dBZ.
    zh: f64,
    /// Zdr, in dB.
    zdr: f64,
    /// The phase, in degrees.
    phase: f64,
    /// The co-polar correlation.
    rhohv: f64,
}

impl Measured {
    /// A gate without any echo.
    const NOTHING: Self = Self {
        zh: f64::NAN,
        zdr: f64::NAN,
        phase: f64::NAN,
        rhohv: f64::NAN,
    };

    /// Makes a gate of pure rain.
    fn rain(zh: f64, phase: f64) -> Self {
        Self {
            zh,
            zdr: 0.6,
            phase,
            rhohv: 0.99,
        }
    }

    /// Makes a gate of hail or clutter, which has no Zdr and a low correlation.
    fn not_rain(zh: f64, phase: f64, rhohv: f64) -> Self {
        Self {
            zh,
            zdr: 0.0,
            phase,
            rhohv,
        }
    }
}

/// Describes an X-band radar beside the date line.
fn header() -> Header {
    Header {
        site: Site {
            lat: -40.0,
            lon: 179.9,
            ..Site::default()
        },
        band: Some(Band::X),
        frequency_ghz: None,
        seconds: 0,
        elevation_deg: 1.0,
        operation: Operation::Ppi,
        rays: RAYS,
        gates: GATES,
        first_gate_km: 0.125,
        gate_km: 0.25,
    }
}

/// Builds a sweep from what is measured at each range in kilometres, ray after ray.
fn sweep(mut measure: impl FnMut(f64) -> Measured) -> Sweep {
    let header = header();
    let gates: Vec<Measured> = (0..RAYS * GATES)
        .map(|index| measure(header.range_km(index % GATES)))
        .collect();
    let field = |quantity: fn(&Measured) -> f64| {
        let to_gate = |value: f64| {
            if value.is_nan() {
                Gate::NoEcho
            } else {
                Gate::Value(value as f32)
            }
        };
        gates.iter().map(quantity).map(to_gate).collect()
    };
    let rays = (0..RAYS).map(|ray| Ray {
        azimuth_deg: 4.0 * ray as f64 + 2.0,
        elevation_deg: 1.0,
        seconds: 0.0,
    });
    let mut sweep = Sweep::new(header, rays.collect());
    sweep.set_field(Quantity::Zh, field(|gate| gate.zh));
    sweep.set_field(Quantity::Zdr, field(|gate| gate.zdr));
    sweep.set_field(Quantity::PhiDp, field(|gate| gate.phase));
    sweep.set_field(Quantity::RhoHv, field(|gate| gate.rhohv));
    sweep
}

/// Builds light rain with a core of 45 dBZ and 2 deg/km from 15 to 35 km.
///
/// `stored_phase` turns the phase that the rain has added into what the file holds. Zdr reads
/// `zdr_offset` decibels too high.
fn storm(stored_phase: impl Fn(f64) -> f64, zdr_offset: f64) -> Sweep {
    let mut random = hyeto_base::random::stream(SEED, "rays", 0);
    sweep(|range| {
        let phase = 4.0 * (range.clamp(15.0, 35.0) - 15.0);
        let is_core = (15.0..35.0).contains(&range);
        let true_zh = if is_core { 45.0 } else { 22.0 };
        let true_zdr = if is_core { 1.8 } else { 0.35 };
        Measured {
            zh: true_zh - ZH_DB_PER_DEG * phase,
            zdr: true_zdr + zdr_offset - ZDR_DB_PER_DEG * phase,
            phase: stored_phase(phase + random.random_range(-4.0..4.0)),
            rhohv: 0.98,
        }
    })
}

/// Gives the mean over all rays of a corrected quantity at a range.
fn mean_at(processed: &Processed, quantity: Quantity, kilometres: usize) -> f64 {
    let values = processed.sweep.field(quantity).unwrap().values();
    let sum: f32 = values[GATES_PER_KM * kilometres..]
        .iter()
        .step_by(GATES)
        .sum();
    f64::from(sum) / RAYS as f64
}

/// Gives the rain at each gate by the usual blend.
fn rates(sweep: &Sweep, options: &ProcessOptions) -> Vec<f32> {
    let method = RainMethod::Laws(Blend::named(Blend::USUAL, Band::X).unwrap());
    method
        .apply(process(sweep, options).unwrap(), 1.0)
        .rates_mm_h
}

/// Fails unless a value is within a tolerance of what is expected.
#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

fn process(sweep: &Sweep, options: &ProcessOptions) -> Result<Processed, hyeto_base::Error> {
    hyeto_radar::process::process(&sweep.clone().into(), &Survey::default(), options)
}

#[test]
fn the_truth_is_recovered_however_the_phase_is_stored() {
    // The phase is stored: with an offset only; folded into 0 to 360; folded into -180 to 180;
    // folded into 0 to 180; and with its sign reversed. Each case also has its own offset of Zdr.
    let ways_to_store: [fn(f64) -> f64; 5] = [
        |phase| phase + 20.0,
        |phase| (phase + 330.0).rem_euclid(360.0),
        |phase| (phase + 359.0).rem_euclid(360.0) - 180.0,
        |phase| (phase + 140.0).rem_euclid(180.0),
        |phase| (30.0 - phase).rem_euclid(360.0),
    ];
    for (stored_phase, zdr_offset) in ways_to_store.into_iter().zip([0.0, 8.0, -1.5, 0.7, 0.0]) {
        let processed =
            process(&storm(stored_phase, zdr_offset), &ProcessOptions::default()).unwrap();
        assert_near(mean_at(&processed, Quantity::Kdp, 25), 2.0, 0.05);
        assert_near(mean_at(&processed, Quantity::Kdp, 5), 0.0, 0.1);
        assert_near(mean_at(&processed, Quantity::Zh, 30), 45.0, 0.3);
        assert_near(mean_at(&processed, Quantity::Zh, 45), 22.0, 0.5);
        assert_near(mean_at(&processed, Quantity::Zdr, 30), 1.8, 0.1);
    }
}

#[test]
fn noisy_phase_in_drizzle_gives_no_heavy_rain() {
    let mut random = hyeto_base::random::stream(SEED, "drizzle", 0);
    let drizzle = sweep(|_| Measured {
        zh: 10.0,
        zdr: 0.1,
        phase: random.random_range(40.0..65.0),
        rhohv: 0.92,
    });
    let rates = rates(&drizzle, &ProcessOptions::default());
    assert!(MeanAndHighest::of(&rates).highest < 0.25);
}

#[test]
fn what_is_not_seen_is_not_dry() {
    let mut options = ProcessOptions::default();
    options.blocked = vec!["350-10:20".parse().unwrap()];
    options.freezing_level = Some(0.8);
    let scene = sweep(|range| match range {
        ..5.0 => Measured::NOTHING,
        // The rain fades towards the dry gates. An abrupt end would be a hole that a filter cut.
        5.0..7.0 => Measured::rain(15.0 * (range - 5.0), 50.0),
        10.0..11.0 | 14.0..18.0 => Measured::not_rain(55.0, 50.0, 0.5),
        _ => Measured::rain(30.0, 50.0),
    });
    let rates = rates(&scene, &options);
    let rate_at =
        |ray: usize, kilometres: usize| f64::from(rates[ray * GATES + GATES_PER_KM * kilometres]);
    assert_eq!(rate_at(20, 2), 0.0);
    // 30 dBZ is Z = 1000, and the law is Z = 200 R^1.6. At 10 km the rain is interpolated across
    // short clutter. Rays 0 and 89 are blocked only from 20 km on.
    let marshall_palmer = (1000.0_f64 / 200.0).powf(1.0 / 1.6);
    for (ray, kilometres) in [(20, 8), (20, 10), (20, 30), (0, 19), (89, 19)] {
        assert_near(rate_at(ray, kilometres), marshall_palmer, 1e-4);
    }
    assert!(rate_at(20, 16).is_nan(), "long clutter");
    assert!(rate_at(20, 45).is_nan(), "above the freezing level");
    assert!(rate_at(0, 21).is_nan(), "blocked, east of north");
    assert!(rate_at(89, 21).is_nan(), "blocked, west of north");
}

#[test]
fn attenuation_stops_at_the_freezing_level_and_hides_what_is_behind_it() {
    let mut options = ProcessOptions::default();
    let mut heavy = storm(|phase| phase, 0.0);
    let zh = heavy.field(Quantity::Zh).unwrap().gates().enumerate();
    let cut_short = zh.map(|(index, gate)| {
        if index % GATES < 150 {
            gate
        } else {
            Gate::NoEcho
        }
    });
    heavy.set_field(Quantity::Zh, cut_short.collect());
    // Gate 180 has no echo, but it lies behind too much attenuation to count as dry.
    assert_eq!(
        process(&heavy, &options).unwrap().echoes[180],
        Echo::Extinguished
    );

    options.freezing_level = Some(heavy.header.height_km(100));
    let findings = process(&heavy, &options).unwrap().findings;
    // Gate 100 is at 25 km, by which the core has added 40 degrees of phase.
    assert_near(findings.attenuation_db, ZH_DB_PER_DEG * 40.0, 1.0);
}

#[test]
fn the_map_keeps_the_rain_and_its_place() {
    let scene = sweep(|range| Measured::rain(if range < 20.0 { 30.0 } else { f64::NAN }, 50.0));
    let options = ProcessOptions::default();
    let mut rates = rates(&scene, &options);
    // Only the eastern half of the disc has rain.
    rates[GATES * RAYS / 2..].fill(0.0);
    let gridder = Gridder::new(&[&scene.header], &options, Some(1.0)).unwrap();
    let cells = gridder.mean(&scene, &rates);

    // Cells are 1 km², and half of a disc with a radius of 20 km has 200π km².
    let sum: f32 = cells.iter().filter(|rate| !rate.is_nan()).sum();
    assert_near(f64::from(sum / rates[0]), 200.0 * std::f64::consts::PI, 5.0);
    let rate_at = |lon| cells[gridder.grid.cell_at(lon, -40.0).unwrap()];
    // This place is east of the radar, across the date line. The next is west of it.
    assert_eq!(rate_at(-179.95), rates[0]);
    assert_eq!(rate_at(179.75), 0.0);
}

#[test]
fn depths_follow_the_true_intervals_and_leave_out_gaps() {
    let timeline = Timeline::new(vec![0, 300, 900, 1200, 7200, 7500], None);
    let rates = [0.0, 12.0, 12.0, 36.0, 12.0, 12.0];
    // NaN is not equal to itself, so `max` replaces it by -1 for the comparison.
    let unknown = -1.0;
    let depths: Vec<f64> = timeline
        .depths_mm(&rates)
        .iter()
        .map(|depth| depth.max(unknown))
        .collect();
    assert_eq!(depths, [unknown, 0.5, 2.0, 2.0, unknown, 1.0]);
    assert_eq!(timeline.depth_mm(&rates, 150..450), Some(0.875));
    assert_eq!(timeline.depth_mm(&rates, 900..1201), None);
    let heaviest = timeline.heaviest(&rates, &[600, 86_400]);
    assert_eq!(heaviest.depths_mm, [3.0, 5.5]);
    assert!(!heaviest.is_complete);
}

#[test]
fn a_core_that_fails_the_screening_still_attenuates() {
    for (rise, zh_behind) in [(40.0, 35.0), (120.0, 45.0), (80.0, f64::NAN)] {
        let scene = sweep(|range| match range {
            ..15.0 => Measured::rain(30.0, 20.0),
            ..23.0 => Measured::not_rain(52.0, 20.0 + rise * (range - 15.0) / 8.0, 0.75),
            _ => Measured::rain(zh_behind - ZH_DB_PER_DEG * rise, 20.0 + rise),
        });
        let processed = process(&scene, &ProcessOptions::default()).unwrap();
        if zh_behind.is_nan() {
            assert_eq!(processed.echoes[GATES_PER_KM * 25], Echo::Extinguished);
        } else {
            assert_near(mean_at(&processed, Quantity::Zh, 25), zh_behind, 0.1);
        }
    }
}

#[test]
fn a_files_kdp_stands_in_for_a_constant_phase() {
    let mut scene = storm(|_| 0.0, 0.0);
    let core = GATES_PER_KM * 15..GATES_PER_KM * 35;
    let kdp = (0..RAYS * GATES).map(|index| {
        if core.contains(&(index % GATES)) {
            2.0
        } else {
            0.0
        }
    });
    scene.set_field(Quantity::Kdp, kdp.map(Gate::Value).collect());
    let processed = process(&scene, &ProcessOptions::default()).unwrap();
    assert_near(mean_at(&processed, Quantity::Zh, 30), 45.0, 0.3);
}

#[test]
fn a_sweep_with_a_phase_and_no_band_asks_for_the_setting() {
    let mut scene = storm(|phase| phase, 0.0);
    scene.header.band = None;
    let error = process(&scene, &ProcessOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
    let named_settings: Vec<_> = error.remedy().unwrap().settings().collect();
    assert_eq!(named_settings, [&setting("band")]);
}

#[test]
fn a_setting_out_of_range_is_named_with_its_range() {
    let mut options = ProcessOptions::default();
    options.freezing_level = Some(4500.0);
    let error = options.check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Settings);
    assert_eq!(
        error.to_string(),
        "`freezing-level` cannot be 4500. Give 0 to 8 km."
    );
}
