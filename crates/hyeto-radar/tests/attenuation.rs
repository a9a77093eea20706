//! Attenuation, calibration and the law R(A), on sweeps that are built from a known rain.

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

#[test]
fn zh_alone_restores_the_rain_behind_a_cell() {
    for gate_km in GATES_KM {
        // Each cell takes about 3 dB.
        for (band, peak_dbz) in [(Band::C, 49.0), (Band::X, 39.0)] {
            let radar = Radar::new(band, gate_km).without_phase();
            let found = processed(&radar.measure(cell(peak_dbz)));
            assert_near(mean_at(found.zh(), gate_km, 40.0), 25.0, 0.8, radar);
            assert!(found.findings.attenuation_db > 2.0, "{radar:?}");
            assert!(
                ring(&found.echoes, gate_km, 55.0)
                    .iter()
                    .all(|echo| echo.is_dry())
            );
        }
    }
}

#[test]
fn the_correction_from_zh_cannot_run_away() {
    for band in [Band::C, Band::X] {
        for (offset_db, peak_dbz) in [(10.0, 45.0), (5.0, 52.0), (0.0, 62.0)] {
            let radar = Radar::new(band, 0.25)
                .without_phase()
                .reading_high_by(offset_db);
            let found = processed(&radar.measure(cell(peak_dbz)));
            assert!(found.findings.attenuation_db <= 10.0, "{radar:?}");
            let behind = ring(&found.echoes, 0.25, 55.0);
            assert_eq!(behind, [Echo::Extinguished; RAYS], "{radar:?}");
        }
    }
}

#[test]
fn a_known_offset_adds_no_attenuation() {
    let radar = Radar::new(Band::X, 0.25)
        .without_phase()
        .reading_high_by(6.0);
    let mut options = ProcessOptions::default();
    options.zh_offset = 6.0;
    let found = process_with(&radar.measure(cell(39.0)), &options);
    assert_near(mean_at(found.zh(), 0.25, 40.0), 25.0, 0.8, radar);
}

#[test]
fn zh_alone_is_left_as_it_is_at_s_band_or_on_request() {
    let s_band = Radar::new(Band::S, 0.25)
        .without_phase()
        .measure(cell(50.0));
    assert_eq!(processed(&s_band).findings.attenuation_db, 0.0);
    let x_band = Radar::new(Band::X, 0.25)
        .without_phase()
        .measure(cell(50.0));
    let mut options = ProcessOptions::default();
    options.attenuation = Some([0.0, 0.0]);
    let findings = process_with(&x_band, &options).findings;
    assert_eq!(findings.attenuation_method, AttenuationMethod::Off);
    assert_eq!(findings.attenuation_db, 0.0);
}

#[test]
fn only_rain_below_the_melting_layer_attenuates() {
    let with_phase = Radar::new(Band::X, 0.25);
    for radar in [with_phase, with_phase.without_phase()] {
        let sweep = radar.measure(cell(42.0));
        let mut options = ProcessOptions::default();
        options.freezing_level = Some(sweep.header.height_km(40));
        let found = process_with(&sweep, &options);
        assert!(found.findings.attenuation_db < 1.0, "{radar:?}");
        let bases = rain_by("attenuation", found).bases;
        assert!(!bases.contains(&Basis::Attenuation), "{radar:?}");
    }
}

#[test]
fn the_law_of_attenuation_needs_no_calibration() {
    for gate_km in GATES_KM {
        for band in [Band::S, Band::C, Band::X] {
            let radar = Radar::new(band, gate_km);
            let rain_at_peak = |radar: Radar| {
                let rain = rain_by("attenuation", processed(&radar.measure(cell(46.0))));
                mean_at(&rain.rates_mm_h, gate_km, 20.0)
            };
            let calibrated = rain_at_peak(radar);
            // Z = 200 R^1.6 gives 27 mm/h, and Z = 300 R^1.4 gives 33.
            assert_near(calibrated, 32.0, 8.0, radar);
            // A beam that is three quarters blocked loses 6 dB, and one that is nine tenths, 10.
            for offset_db in [5.0, -5.0, -10.0] {
                let wrong = radar.reading_high_by(offset_db);
                assert_near(rain_at_peak(wrong) / calibrated, 1.0, 0.08, wrong);
            }
        }
    }
}

#[test]
fn the_blend_stands_in_for_attenuation_in_light_rain_and_hail() {
    let radar = Radar::new(Band::C, 0.25);
    let light = processed(&radar.measure(cell(28.0)));
    let blend = rain_by("blend", light.clone());
    assert_eq!(rain_by("attenuation", light).bases, blend.bases);
    let hail = rain_by("attenuation", processed(&radar.measure(cell(57.0))));
    assert_eq!(ring(&hail.bases, 0.25, 20.0), [Basis::Kdp; RAYS]);
    let no_phase = processed(&radar.without_phase().measure(cell(45.0)));
    assert!(told("attenuation", &no_phase).contains("The rain is from Z"));
}

#[test]
fn an_offset_of_zh_is_found_and_not_applied() {
    for gate_km in GATES_KM {
        for band in [Band::S, Band::C, Band::X] {
            for offset_db in [-7.0, 0.0, 5.5] {
                let radar = Radar::new(band, gate_km).reading_high_by(offset_db);
                let found = processed(&radar.measure(cell(45.0)));
                let estimate = found.findings.zh_offset.expect("an estimate");
                assert_near(f64::from(estimate.offset_db), offset_db, 1.0, radar);
                assert_near(
                    mean_at(found.zh(), gate_km, 5.0),
                    25.0 + offset_db,
                    0.6,
                    radar,
                );
                let is_told = told("blend", &found).contains("zh-offset");
                assert_eq!(is_told, offset_db != 0.0, "{radar:?}");
            }
        }
    }
}

#[test]
fn the_advised_offset_ends_the_warning() {
    let radar = Radar::new(Band::C, 0.25).reading_high_by(-6.0);
    let sweep = radar.measure(cell(45.0));
    let mut options = ProcessOptions::default();
    options.zh_offset = f64::from(processed(&sweep).findings.zh_offset.unwrap().offset_db);
    let found = process_with(&sweep, &options);
    assert_near(mean_at(found.zh(), 0.25, 40.0), 25.0, 1.0, radar);
    assert!(!told("blend", &found).contains("zh-offset"));
}

#[test]
fn light_rain_shows_no_offset() {
    for band in [Band::S, Band::C] {
        let found = processed(&Radar::new(band, 0.25).measure(cell(28.0)));
        assert_eq!(found.findings.zh_offset, None);
    }
}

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
fn a_zdr_that_is_corrected_twice_is_left_unused_behind_the_storm() {
    for (zdr_db_per_deg, is_kept) in [(0.03, true), (0.0, false)] {
        let mut sweep = Radar::new(Band::C, 0.25).measure(cell(52.0));
        let phases = sweep.field(Quantity::PhiDp).unwrap().values().iter();
        let zdr = phases.map(|phase| 0.35 - zdr_db_per_deg * (phase - SYSTEM_PHASE_DEG as f32));
        sweep.set_field(Quantity::Zdr, Field::from_values(zdr.collect()));
        let found = processed(&sweep);
        let zdr = found.sweep.field(Quantity::Zdr).unwrap().values();
        assert!(mean_at(zdr, 0.25, 3.0).is_finite());
        assert_eq!(mean_at(zdr, 0.25, 40.0).is_finite(), is_kept);
        assert_eq!(
            told("blend-zdr", &found).contains("behind heavy rain"),
            !is_kept
        );
    }
}

#[test]
fn zh_alone_needs_no_band_unless_the_law_does() {
    let mut sweep = Radar::new(Band::X, 0.25)
        .without_phase()
        .measure(cell(45.0));
    sweep.header.band = None;
    let found = processed(&sweep);
    assert_eq!(found.findings.attenuation_db, 0.0);
    assert!(told("blend", &found).contains("Z = 200 R^1.6"));
    assert!(!told("nexrad-z", &found).contains("Z = 200 R^1.6"));
    for law in ["attenuation", "blend-zdr", "pyart-kdp"] {
        let error = Blend::named(law, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Ambiguous, "{law}");
    }
}

#[test]
fn the_smallest_sweeps_have_a_law_of_attenuation_too() {
    for gate_km in [REACH_KM / 12.0, REACH_KM / 13.0] {
        for dbz in [f64::NEG_INFINITY, 45.0, 70.0] {
            let radar = Radar::new(Band::X, gate_km);
            let rain = rain_by("attenuation", processed(&radar.measure(|_| dbz)));
            assert!(!rain.rates_mm_h.iter().any(|&rate| rate > 400.0));
        }
    }
}

#[test]
fn rain_that_the_radars_filter_took_out_still_attenuates() {
    let with_phase = Radar::new(Band::X, 0.25);
    for radar in [with_phase, with_phase.without_phase()] {
        let whole = radar.measure(|_| 33.0);
        let mut holed = whole.clone();
        for quantity in Quantity::ALL {
            if let Some(field) = holed.field_mut(quantity) {
                for ray in field.values_mut().chunks_mut(whole.header.gates) {
                    ray[4..18].fill(Field::NO_ECHO);
                }
            }
        }
        let behind_dbz = |sweep| mean_at(processed(sweep).zh(), 0.25, 20.0);
        assert_near(behind_dbz(&holed), behind_dbz(&whole), 0.15, radar);
    }
}

#[test]
fn cold_rain_takes_more_than_warm_rain_at_c_band() {
    let sweep = Radar::new(Band::C, 0.25)
        .without_phase()
        .measure(cell(44.0));
    let loss_db = |freezing_level_km| {
        let mut options = ProcessOptions::default();
        options.freezing_level = Some(freezing_level_km);
        process_with(&sweep, &options).findings.attenuation_db
    };
    // The rain is 13 degrees colder.
    let ratio = loss_db(2.0) / loss_db(4.0);
    assert!((1.3..1.6).contains(&ratio), "{ratio}");
}

#[test]
fn zh_takes_over_on_rays_whose_phase_breaks_off() {
    let radar = Radar::new(Band::X, 0.25);
    let mut sweep = radar.measure(cell(39.0));
    let gates = sweep.header.gates;
    let phase = sweep.field_mut(Quantity::PhiDp).unwrap().values_mut();
    for ray in phase.chunks_mut(gates).take(RAYS / 2) {
        ray[40..].fill(f32::NAN);
    }
    assert_near(
        mean_at(processed(&sweep).zh(), 0.25, 40.0),
        25.0,
        0.5,
        radar,
    );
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
