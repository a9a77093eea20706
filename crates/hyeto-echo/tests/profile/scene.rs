//! A simulated radar in rain whose vertical profile is known.
//!
//! The true band is a bell, and the snow's fall steepens with height, so the truth is not the shape
//! that hyeto fits.

use hyeto_echo::{ProcessOptions, Processed, Survey, process};
use hyeto_sweep::{Band, Field, Header, Operation, Quantity, Ray, Site, Sweep, Volume};

/// The weather and the radar.
#[derive(Clone)]
pub struct Scene {
    /// The height of the band's peak above sea level.
    pub band_km: f64,
    pub peak_db: f64,
    /// The band's width at half its peak.
    pub band_width_km: f64,
    pub fall_db_km: f64,
    /// The Zh at the ground of the widespread rain, from kilometres east and north.
    pub rain_dbz: fn(f64, f64) -> f64,
    /// The Zh of convective rain, which is the same at all heights.
    pub storm_dbz: fn(f64, f64) -> f64,
    pub antenna_km: f64,
    pub beam_width_deg: f64,
    /// The first is that of the main sweep.
    pub elevations_deg: &'static [f64],
    pub gate_km: f64,
    pub reach_km: f64,
    pub azimuths_deg: Vec<f64>,
    pub has_rhohv: bool,
}

/// Widespread rain of 22 to 34 dBZ.
pub fn varied_rain(east_km: f64, north_km: f64) -> f64 {
    28.0 + 3.0 * (east_km / 17.0 + 1.0).sin() + 3.0 * (north_km / 11.0 + east_km / 41.0).cos()
}

pub fn no_rain(_east_km: f64, _north_km: f64) -> f64 {
    -30.0
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            band_km: 1.8,
            peak_db: 9.0,
            band_width_km: 0.4,
            fall_db_km: 4.0,
            rain_dbz: varied_rain,
            storm_dbz: no_rain,
            antenna_km: 0.1,
            beam_width_deg: 1.0,
            elevations_deg: &[0.5, 1.5, 2.5, 4.5],
            gate_km: 0.5,
            reach_km: 180.0,
            azimuths_deg: (0..180).map(|ray| f64::from(2 * ray + 1)).collect(),
            has_rhohv: false,
        }
    }
}

/// What a beam sees at one range.
struct View {
    /// Z as a multiple of that at the ground.
    gain: f64,
    rhohv: f64,
}

impl Scene {
    fn bell(&self, height_km: f64) -> f64 {
        0.5_f64.powf((2.0 * (height_km - self.band_km) / self.band_width_km).powi(2))
    }

    fn profile_db(&self, height_km: f64) -> f64 {
        let above_km = (height_km - self.band_km).max(0.0);
        self.peak_db * self.bell(height_km) - self.fall_db_km * (above_km + 0.04 * above_km.powi(2))
    }

    /// Sums over the beam's two-way pattern, by angle.
    fn view(&self, header: &Header, gate: usize) -> View {
        let mut weights = 0.0;
        let mut z = 0.0;
        let mut melting_z = 0.0;
        for step in -40..=40 {
            let widths = f64::from(step) / 40.0;
            let weight = 0.25_f64.powf((2.0 * widths).powi(2));
            let off_axis_km = header.range_km(gate) * (widths * self.beam_width_deg).to_radians();
            let height_km = self.antenna_km + header.height_km(gate) + off_axis_km;
            let part = weight * 10.0_f64.powf(self.profile_db(height_km) / 10.0);
            weights += weight;
            z += part;
            melting_z += part * self.bell(height_km);
        }
        let dip = if self.peak_db > 0.0 { 0.08 } else { 0.0 };
        View {
            gain: z / weights,
            rhohv: 0.99 - dip * melting_z / z,
        }
    }

    /// Gives the Z of the widespread rain, times `gain`, and that of the storms, at a gate.
    fn z_at(&self, header: &Header, index: usize, gain: f64) -> f64 {
        let (sin, cos) = self.azimuths_deg[index / header.gates]
            .to_radians()
            .sin_cos();
        let ground_km = header.ground_km(index % header.gates);
        let z =
            |dbz: fn(f64, f64) -> f64| 10.0_f64.powf(dbz(ground_km * sin, ground_km * cos) / 10.0);
        gain * z(self.rain_dbz) + z(self.storm_dbz)
    }

    /// Gives the true Zh at the ground below a gate.
    pub fn true_dbz(&self, header: &Header, index: usize) -> f64 {
        10.0 * self.z_at(header, index, 1.0).log10()
    }

    pub fn sweep(&self, elevation_deg: f64) -> Sweep {
        let header = Header {
            site: Site {
                lat: 50.0,
                lon: 5.0,
                altitude_m: 1000.0 * self.antenna_km,
                ..Site::default()
            },
            band: Some(Band::S),
            frequency_ghz: None,
            seconds: 0,
            elevation_deg,
            operation: Operation::Ppi,
            rays: self.azimuths_deg.len(),
            gates: (self.reach_km / self.gate_km) as usize,
            first_gate_km: self.gate_km / 2.0,
            gate_km: self.gate_km,
        };
        let views = Vec::from_iter((0..header.gates).map(|gate| self.view(&header, gate)));
        let mut zh = Vec::new();
        let mut rhohv = Vec::new();
        for index in 0..header.rays * header.gates {
            let view = &views[index % header.gates];
            let error = noise(index + (1e7 * elevation_deg.abs()) as usize);
            let dbz = 10.0 * self.z_at(&header, index, view.gain).log10() + 1.5 * error;
            let has_echo = dbz > 0.0;
            let measured = |value: f64| {
                if has_echo {
                    value as f32
                } else {
                    Field::NO_ECHO
                }
            };
            zh.push(measured(dbz));
            rhohv.push(measured(view.rhohv + 0.008 * error));
        }
        let ray_at = |&azimuth_deg: &f64| Ray {
            azimuth_deg,
            elevation_deg,
            seconds: 0.0,
        };
        let mut sweep = Sweep::new(header, self.azimuths_deg.iter().map(ray_at).collect());
        sweep.set_field(Quantity::Zh, Field::from_values(zh));
        if self.has_rhohv {
            sweep.set_field(Quantity::RhoHv, Field::from_values(rhohv));
        }
        sweep
    }

    /// Makes the volume. Its other sweeps are simulated only if they are read.
    pub fn volume(&self) -> Volume {
        let others = self.elevations_deg[1..].iter().map(|&elevation_deg| {
            let scene = self.clone();
            hyeto_sweep::OtherSweep::later(elevation_deg, move || Some(scene.sweep(elevation_deg)))
        });
        Volume::new(self.sweep(self.elevations_deg[0]), others.collect())
    }

    pub fn processed(&self) -> Processed {
        run(&self.volume(), &ProcessOptions::default())
    }

    /// Gives the found rain over the true, by Z = a R^1.6, in each tenth of the reach. Missing
    /// gates are left out.
    pub fn ratios(&self, processed: &Processed) -> Vec<f64> {
        let header = &processed.sweep.header;
        let mut found = [0.0; 10];
        let mut truth = [0.0; 10];
        for (index, &zh) in processed.zh().iter().enumerate() {
            let tenth = 10 * (index % header.gates) / header.gates;
            let true_dbz = self.true_dbz(header, index);
            if !zh.is_nan() && true_dbz > 10.0 {
                found[tenth] += 10.0_f64.powf(f64::from(zh) / 16.0);
                truth[tenth] += 10.0_f64.powf(true_dbz / 16.0);
            }
        }
        let seen = (0..10).filter(|&tenth| truth[tenth] > 0.0);
        seen.map(|tenth| found[tenth] / truth[tenth]).collect()
    }
}

pub fn run(volume: &Volume, options: &ProcessOptions) -> Processed {
    process(volume, &Survey::default(), options).unwrap()
}

/// Gives a number from -1 to 1 that looks random.
pub fn noise(seed: usize) -> f64 {
    (43758.5453 * (12.9898 * seed as f64).sin()).fract()
}
