//! A simulated radar, which measures a known truth with the scatter and noise of a real one.

use hyeto_echo::{Echo, ProcessOptions, Processed, Survey, process};
use hyeto_sweep::{Band, Field, Header, Operation, Quantity, Ray, Site, Sweep, Volume};
use rand::RngExt;

/// Where a gate is.
#[derive(Clone, Copy)]
pub struct Place {
    pub azimuth_deg: f64,
    pub range_km: f64,
    pub height_km: f64,
}

impl Place {
    /// Gives the distance to a point east and north of the radar.
    pub fn km_from(self, east_km: f64, north_km: f64) -> f64 {
        let (sin, cos) = self.azimuth_deg.to_radians().sin_cos();
        (self.range_km * sin - east_km).hypot(self.range_km * cos - north_km)
    }
}

/// What fills a gate, with the standard deviations of its measurements from gate to gate.
#[derive(Clone, Copy)]
pub struct Target {
    pub dbz: f64,
    pub rhohv: f64,
    pub zh_scatter_db: f64,
    pub zdr_scatter_db: f64,
    pub phase_scatter_deg: f64,
}

impl Target {
    pub fn nothing() -> Self {
        Self::rain(-99.0)
    }

    pub fn rain(dbz: f64) -> Self {
        Self {
            dbz,
            rhohv: 0.99,
            zh_scatter_db: 1.2,
            zdr_scatter_db: 0.3,
            phase_scatter_deg: 3.0,
        }
    }

    /// Hail or melting snow.
    pub fn mixture(dbz: f64, rhohv: f64) -> Self {
        Self {
            rhohv,
            zdr_scatter_db: 0.7,
            phase_scatter_deg: 8.0,
            ..Self::rain(dbz)
        }
    }

    pub fn ground(dbz: f64) -> Self {
        Self {
            dbz,
            rhohv: 0.8,
            zh_scatter_db: 8.0,
            zdr_scatter_db: 3.5,
            phase_scatter_deg: 50.0,
        }
    }

    /// Birds, insects or the sea, whose Zh is nearly as smooth as that of rain.
    pub fn swarm(dbz: f64) -> Self {
        Self {
            dbz,
            rhohv: 0.65,
            zh_scatter_db: 2.0,
            zdr_scatter_db: 2.0,
            phase_scatter_deg: 25.0,
        }
    }

    /// Gives whichever of two targets has the stronger echo.
    pub fn or(self, other: Self) -> Self {
        if self.dbz >= other.dbz { self } else { other }
    }
}

/// How a radar scans.
#[derive(Clone, Copy)]
pub struct Radar {
    pub gate_km: f64,
    pub reach_km: f64,
    pub ray_deg: f64,
    /// The angle that it scans, from 300 degrees on.
    pub sector_deg: f64,
    pub elevation_deg: f64,
    /// The Zh of its noise at 1 km. Weaker echo is not kept.
    pub noise_dbz: f64,
    pub is_polarimetric: bool,
    pub seconds: i64,
}

impl Radar {
    pub const POLARIMETRIC: Self = Self {
        gate_km: 0.25,
        reach_km: 80.0,
        ray_deg: 1.0,
        sector_deg: 360.0,
        elevation_deg: 0.5,
        noise_dbz: -38.0,
        is_polarimetric: true,
        seconds: 0,
    };
    pub const PLAIN: Self = Self {
        is_polarimetric: false,
        ..Self::POLARIMETRIC
    };

    /// Lists this radar with several lengths of gate, spacings of rays and sectors.
    pub fn variants(self) -> [Self; 4] {
        [
            Self {
                gate_km: 0.05,
                sector_deg: 120.0,
                ..self
            },
            Self {
                ray_deg: 0.5,
                ..self
            },
            Self {
                gate_km: 0.5,
                ray_deg: 2.0,
                ..self
            },
            Self {
                gate_km: 1.0,
                ..self
            },
        ]
    }

    fn header(self) -> Header {
        Header {
            site: Site {
                lat: 10.0,
                lon: 20.0,
                ..Site::default()
            },
            band: Some(Band::S),
            frequency_ghz: None,
            seconds: self.seconds,
            elevation_deg: self.elevation_deg,
            operation: Operation::Ppi,
            rays: (self.sector_deg / self.ray_deg) as usize,
            gates: (self.reach_km / self.gate_km) as usize,
            first_gate_km: self.gate_km / 2.0,
            gate_km: self.gate_km,
        }
    }

    /// Measures a sweep. Its rays are out of order: the even ones come first.
    pub fn scan(self, truth: impl Fn(Place) -> Target) -> Sweep {
        let header = self.header();
        let order = (0..header.rays)
            .step_by(2)
            .chain((1..header.rays).step_by(2));
        let rays = order.map(|ray| Ray {
            azimuth_deg: (300.0 + (ray as f64 + 0.5) * self.ray_deg) % 360.0,
            elevation_deg: self.elevation_deg,
            seconds: self.seconds as f64,
        });
        let mut sweep = Sweep::new(header, rays.collect());
        let mut random = hyeto_base::random::stream(1, "screening", self.seconds as u64);
        // The sum of three such numbers is nearly normal, with a standard deviation of 1.
        let mut normal = || (0..3).map(|_| random.random_range(-1.0..1.0)).sum();
        let measure = |place: Place| self.measure(truth(place), place.range_km, &mut normal);
        let gates: Vec<[f64; 4]> = places(&sweep).map(measure).collect();
        let quantities = [
            Quantity::Zh,
            Quantity::Zdr,
            Quantity::PhiDp,
            Quantity::RhoHv,
        ];
        for (index, quantity) in quantities.into_iter().enumerate() {
            if self.is_polarimetric || quantity == Quantity::Zh {
                let values = gates.iter().map(|gate| gate[index] as f32).collect();
                sweep.set_field(quantity, Field::from_values(values));
            }
        }
        sweep
    }

    /// Gives the Zh, Zdr, phase and correlation of one gate.
    fn measure(self, target: Target, range_km: f64, normal: &mut impl FnMut() -> f64) -> [f64; 4] {
        let dbz = target.dbz + target.zh_scatter_db * normal();
        let over_noise_db = dbz - self.noise_dbz - 20.0 * range_km.log10();
        if over_noise_db < 0.0 {
            return [f64::NEG_INFINITY; 4];
        }
        let noise_share = 1.0 / (1.0 + 10.0_f64.powf(over_noise_db / 10.0));
        let rhohv = target.rhohv * (1.0 - noise_share);
        [
            dbz,
            0.4 + (target.zdr_scatter_db + 2.0 * noise_share) * normal(),
            (355.0 + (target.phase_scatter_deg + 35.0 * noise_share) * normal()).rem_euclid(360.0),
            (rhohv + 0.3 * (1.0 - rhohv) * normal()).clamp(0.0, 1.0),
        ]
    }
}

/// Lists the places of a sweep's gates.
pub fn places(sweep: &Sweep) -> impl Iterator<Item = Place> {
    sweep.rays.iter().flat_map(|ray| {
        (0..sweep.header.gates).map(|gate| Place {
            azimuth_deg: ray.azimuth_deg,
            range_km: sweep.header.range_km(gate),
            height_km: sweep.header.height_km(gate),
        })
    })
}

/// Processes a sweep or a volume with the default settings.
pub fn screened(volume: impl Into<Volume>) -> Processed {
    process(
        &volume.into(),
        &Survey::default(),
        &ProcessOptions::default(),
    )
    .unwrap()
}

/// Gives the share of the chosen gates that show one kind of echo.
pub fn share(processed: &Processed, echo: Echo, is_chosen: impl Fn(Place) -> bool) -> f64 {
    let mut chosen = 0.0;
    let mut alike = 0.0;
    for (place, &found) in places(&processed.sweep).zip(&processed.echoes) {
        if is_chosen(place) {
            chosen += 1.0;
            alike += f64::from(found == echo);
        }
    }
    alike / chosen
}

/// Fails unless at least 97% of the chosen gates show one kind of echo.
#[track_caller]
pub fn assert_mostly(processed: &Processed, echo: Echo, is_chosen: impl Fn(Place) -> bool) {
    let share = share(processed, echo, is_chosen);
    let gate_km = processed.sweep.header.gate_km;
    assert!(
        share >= 0.97,
        "{share} is {echo:?} in gates of {gate_km} km"
    );
}
