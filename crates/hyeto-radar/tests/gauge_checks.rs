//! The checks of gauges against the radar, on simulated rain with a known truth.

use hyeto_base::{Error, Notices};
use hyeto_radar::GroundGauge;
use hyeto_radar::gauge_checks::{ClockSettings, RadarDepths, RadarStep, check_gauges};
use rand::{Rng, RngExt};

const HOUR: i64 = 3600;
/// The records begin at 0 and last this many minutes.
const RECORD_MINUTES: usize = 72 * 60;
/// The scans begin at this minute.
const FIRST_MINUTE: usize = 30 * 60;
const TIP_MM: f64 = 0.2;

/// The sort of rain, and of the instruments that see it.
#[derive(Debug, Clone, Copy)]
struct Scene {
    gauges: usize,
    /// The hours that the scans cover.
    hours: usize,
    /// The minutes in a step of the gauges.
    step_minutes: usize,
    /// The mean rate at the peak of a shower. With 0, the rain is steady.
    peak_mm_h: f64,
    /// The rate between showers.
    steady_mm_h: f64,
    /// The standard deviation of the logarithm of the radar's error.
    noise: f64,
}

const SHOWERS: Scene = Scene {
    gauges: 8,
    hours: 6,
    step_minutes: 5,
    peak_mm_h: 20.0,
    steady_mm_h: 0.3,
    noise: 0.3,
};

struct Network {
    gauges: Vec<GroundGauge>,
    radar: Vec<RadarDepths>,
}

/// Draws a nearly normal number with a standard deviation of 1.
fn normal(random: &mut impl Rng) -> f64 {
    (0..3).map(|_| random.random_range(-1.0..1.0)).sum()
}

/// Draws an error for each step of the radar, which is much like that of the step before.
fn drifting_errors(count: usize, random: &mut impl Rng) -> Vec<f64> {
    let mut error = normal(random);
    let next = |_| {
        error = 0.7 * error + 0.7 * normal(random);
        error
    };
    (0..count).map(next).collect()
}

impl Scene {
    /// Lets a band of showers pass about every two hours. It reaches each gauge at its own time and
    /// with its own strength. Part of the radar's error is the same at all gauges.
    fn draw(self, seed: u64) -> Network {
        let random = &mut hyeto_base::random::stream(seed, "scene", 0);
        let band_minutes: Vec<f64> = (0..36)
            .map(|band| 120.0 * (f64::from(band) + random.random_range(0.0..1.0)))
            .collect();
        let fall_minutes = random.random_range(0..=8);
        let shared_errors = drifting_errors(12 * self.hours, random);
        let mut network = Network {
            gauges: Vec::new(),
            radar: Vec::new(),
        };
        for number in 0..self.gauges {
            let truth_mm = self.true_minutes(&band_minutes, random);
            let own_errors = drifting_errors(12 * self.hours, random);
            let bias = 0.7 * (0.5 * self.noise * normal(random)).exp();
            let seen_at = |step: usize| {
                let minute = FIRST_MINUTE + 5 * step;
                let error = self.noise * (0.5 * shared_errors[step] + 0.87 * own_errors[step]);
                let true_mm: f64 = truth_mm[minute + fall_minutes..][..5].iter().sum();
                RadarStep {
                    start: 60 * minute as i64,
                    depth_mm: bias * error.exp() * true_mm,
                }
            };
            let seen = (0..12 * self.hours).map(seen_at).collect();
            network.radar.push(RadarDepths { step: 300, seen });
            let gauge = self.tipping_bucket(number, &truth_mm, random);
            network.gauges.push(gauge);
        }
        network
    }

    fn true_minutes(self, band_minutes: &[f64], random: &mut impl Rng) -> Vec<f64> {
        let steady_mm = self.steady_mm_h * random.random_range(0.8..1.2) / 60.0;
        let swell_minutes = random.random_range(10.0..30.0);
        let steady_at = |minute| steady_mm * (1.0 + 0.2 * (minute as f64 / swell_minutes).sin());
        let mut depths_mm: Vec<f64> = (0..RECORD_MINUTES).map(steady_at).collect();
        let delay = random.random_range(-20.0..20.0);
        for band in band_minutes {
            let middle = band + delay + 5.0 * normal(random);
            let width = random.random_range(4.0..20.0);
            let peak_mm = self.peak_mm_h * (normal(random) - 0.5).exp() / 60.0;
            let near = depths_mm.iter_mut().enumerate();
            for (minute, depth_mm) in near.skip((middle - 80.0) as usize).take(160) {
                *depth_mm += peak_mm * (-((minute as f64 - middle) / width).powi(2)).exp();
            }
        }
        depths_mm
    }

    fn tipping_bucket(self, number: usize, truth_mm: &[f64], random: &mut impl Rng) -> GroundGauge {
        let mut bucketfuls: f64 = random.random_range(0.0..1.0);
        let tip = |minutes: &[f64]| {
            bucketfuls = bucketfuls.fract() + minutes.iter().sum::<f64>() / TIP_MM;
            (bucketfuls.floor() * TIP_MM) as f32
        };
        GroundGauge {
            id: format!("G{number}"),
            lat: 0.0,
            lon: 0.0,
            start: 0,
            step: 60 * self.step_minutes as i64,
            depths_mm: truth_mm.chunks(self.step_minutes).map(tip).collect(),
            utc_offset: 0,
            is_trusted: false,
        }
    }
}

impl Network {
    fn late_by(mut self, seconds: i64) -> Self {
        for gauge in &mut self.gauges {
            gauge.start += seconds;
        }
        self
    }

    /// Gives the gauges that are left out, each with its evidence.
    fn check(&mut self, clock: ClockSettings) -> Result<Vec<String>, Error> {
        let notices = &mut Notices::default();
        let findings = check_gauges(&mut self.gauges, &self.radar, clock, notices)?;
        Ok(findings.left_out.iter().map(|one| one.plain()).collect())
    }

    fn left_out(mut self) -> Vec<String> {
        self.check(ClockSettings::default()).unwrap()
    }

    /// Gives the value that a refusal advises for a setting.
    fn advice(mut self, name: &str) -> Option<String> {
        let error = self.check(ClockSettings::default()).err()?;
        let mut settings = error.remedy()?.settings();
        settings.find(|setting| setting.name == name)?.value.clone()
    }
}

#[test]
fn sound_gauges_raise_no_alarm_in_short_noisy_or_steady_rain() {
    let mut gauges = 0;
    let mut left_out = Vec::new();
    let mut seed = 0;
    for hours in [1, 2, 6] {
        for [peak_mm_h, steady_mm_h] in [[20.0, 0.0], [2.0, 0.3], [0.0, 2.4], [0.0, 12.0]] {
            for [count, step_minutes] in [[1, 5], [3, 10], [8, 1], [8, 5], [5, 60]] {
                for noise in [0.2, 0.6] {
                    seed += 1;
                    let scene = Scene {
                        gauges: count,
                        hours,
                        step_minutes,
                        peak_mm_h,
                        steady_mm_h,
                        noise,
                    };
                    gauges += count;
                    left_out.extend(scene.draw(seed).left_out());
                }
            }
        }
    }
    // No network is refused. With a very noisy radar, a rare gauge is left out.
    assert!(100 * left_out.len() < gauges, "{left_out:?}");
}

#[test]
fn the_offset_of_all_gauges_is_refused_with_the_zone_that_removes_it() {
    let offsets = [
        (HOUR, "+01:00"),
        (-5 * HOUR, "-05:00"),
        (HOUR / 2, "+00:30"),
        (11 * HOUR / 2, "+05:30"),
        (18 * HOUR, "+18:00"),
    ];
    for (seed, (seconds, zone)) in (0..).zip(offsets) {
        let late = || SHOWERS.draw(seed).late_by(seconds);
        assert_eq!(late().advice("timezone").as_deref(), Some(zone));

        let mut network = late();
        let clock = ClockSettings {
            zone_offset: Some(seconds),
            ..ClockSettings::default()
        };
        assert!(network.check(clock).unwrap().is_empty());
        assert!(network.gauges.iter().all(|gauge| gauge.start == 0));
    }
}

#[test]
fn hourly_stamps_at_the_start_of_their_steps_are_found() {
    let hourly = Scene {
        hours: 12,
        step_minutes: 60,
        ..SHOWERS
    };
    let advice = hourly.draw(1).late_by(-HOUR).advice("stamp");
    assert_eq!(advice.as_deref(), Some("start"));
}

#[test]
fn trusted_gauges_are_left_as_they_are() {
    let mut network = SHOWERS.draw(1).late_by(HOUR);
    network.gauges[0].depths_mm.fill(1.3);
    for gauge in &mut network.gauges {
        gauge.is_trusted = true;
    }
    assert!(network.left_out().is_empty());
}

/// Does something to a gauge's record.
type Spoiling = fn(&mut GroundGauge);

#[test]
fn a_faulty_gauge_is_named_with_its_fault() {
    let scale_by_ten = |gauge: &mut GroundGauge| {
        gauge.depths_mm.iter_mut().for_each(|depth| *depth *= 10.0);
    };
    let faults: [(Spoiling, &str); 5] = [
        (|gauge| gauge.depths_mm.fill(1.3), "stuck at 1.30 mm"),
        (|gauge| gauge.depths_mm.fill(0.2), "stuck at 0.20 mm"),
        (|gauge| gauge.depths_mm.fill(0.0), "all but dry"),
        (|gauge| gauge.start += HOUR, "1 hour earlier"),
        (scale_by_ten, "the other gauges imply"),
    ];
    for (spoil, evidence) in faults {
        let mut network = SHOWERS.draw(2);
        spoil(&mut network.gauges[3]);
        let left_out = network.check(ClockSettings::default()).unwrap();
        assert_eq!(left_out.len(), 1, "{evidence}: {left_out:?}");
        assert!(
            left_out[0].starts_with("G3") && left_out[0].contains(evidence),
            "{left_out:?}"
        );
        assert!(network.gauges[3].depths_mm.is_empty());
    }
}

#[test]
fn a_stuck_gauge_does_not_hide_the_offset_of_the_others() {
    let mut network = SHOWERS.draw(3).late_by(2 * HOUR);
    network.gauges[0].depths_mm.fill(0.7);
    assert_eq!(network.advice("timezone").as_deref(), Some("+02:00"));
}

#[test]
fn gauges_or_a_radar_without_readings_raise_no_alarm() {
    let mut network = SHOWERS.draw(4);
    network.gauges[0].depths_mm.clear();
    network.gauges[1].depths_mm.fill(f32::NAN);
    network.radar[2].seen.clear();
    network.radar[3].seen.truncate(1);
    assert!(network.left_out().is_empty());
}
