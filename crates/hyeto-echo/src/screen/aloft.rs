//! Evidence from the sweep above.
//!
//! Rain falls from a cloud, so there is echo over it, and heavier rain reaches higher. The echo of
//! the ground and the sea vanishes as soon as the beam is lifted (Steiner and Smith, 2002). With Δh
//! the km between the two beams, the evidence is, in dB:
//!
//! ```text
//! excess drop = Zh - strongest Zh above - (8 + g Δh)
//! ```
//!
//! The gradient g is 6 dB a km, and less in heavy rain.
//! No echo above counts as the weakest that the radar would keep there. If the upper beam may have
//! passed over shallow rain, the evidence can only tip an echo that is already in doubt.

use std::ops::Range;

use hyeto_sweep::{OtherSweep, Overlay, Quantity, Sweep};
use rayon::prelude::*;

use super::noise::Noise;
use super::ramp::Ramp;
use super::scene::{EchoGate, EchoRay, Scene};

/// The upper sweep is the first that is this much higher, so that the beams overlap little.
const LEAST_LIFT_DEG: f64 = 0.7;
/// A weaker echo may be drizzle from a very low cloud, and is not judged.
const WEAKEST_DBZ: f32 = 15.0;
/// Rain may be weaker by this much in the upper sweep, however near the two beams are.
const ALLOWED_DROP_DB: f32 = 8.0;
/// It may weaken by this much more for each km between the beams, by its Zh. Heavy rain falls from
/// deep cores.
const ALLOWED_DB_PER_KM: Ramp = Ramp {
    from: [30.0, 45.0],
    to: [6.0, 2.0],
};
/// It may weaken by this much more if the upper beam is in the snow above the melting layer.
const SNOW_DROP_DB: f32 = 10.0;
/// The points for the excess drop.
const POINTS: Ramp = Ramp {
    from: [0.0, 12.5],
    to: [0.0, 5.0],
};
/// The height in km above the antenna that even shallow rain reaches, by its Zh.
const LEAST_TOP_KM: Ramp = Ramp {
    from: [25.0, 50.0],
    to: [1.0, 4.0],
};
/// The km that rain reaches above any beam in which it has this Zh. Only convection is so strong.
const LEAST_DEPTH_KM: Ramp = Ramp {
    from: [35.0, 50.0],
    to: [0.0, 3.0],
};
/// The most points, by the km that the upper beam is above the higher of those two tops.
const MOST_POINTS: Ramp = Ramp {
    from: [0.0, 0.5],
    to: [5.0, 1.25],
};
/// The strongest echo above is sought at least this far along the ray, since storms lean.
const SEARCH_KM: f64 = 0.5;
/// It is sought as far as a storm of this speed, 20 m/s, moves between the two sweeps.
const STORM_KM_PER_SECOND: f64 = 0.02;
/// That holds for echo from this Zh up. Lighter rain has no sharp bounds, so its motion is not seen.
const SHOWER_DBZ: f32 = 25.0;
/// It is never sought farther than this, nor across more than the next angle.
const FARTHEST_SEARCH_KM: f64 = 5.0;
/// The widest angle of the search to either side.
const WIDEST_SEARCH_DEG: f64 = 15.0;
/// An echo with less doubt than this is clearly rain. Only polarimetry gives so little.
const CLEARLY_RAIN: f32 = -3.0;
/// The upper sweep is read only if more than one echo in this many is undecided.
const ECHOES_PER_UNDECIDED: usize = 10;
/// If more than one echo in this many is doubtful, of all or of the strong ones, the radar is among mountains. Their peaks may
/// reach into the upper beam, so the strong echoes are also compared with a still higher sweep.
const ECHOES_PER_DOUBTFUL: usize = 3;
/// Those are the echoes from this Zh up.
const PEAK_DBZ: f32 = 40.0;
/// That sweep is the first that is this much higher.
const PEAK_LIFT_DEG: f64 = 1.8;
/// The whole range of doubts.
const ANY_DOUBT: Range<f32> = f32::NEG_INFINITY..f32::INFINITY;

/// Adds doubt to echo that has too little over it.
pub(super) fn weigh(scene: &Scene<'_>, rays: &mut [EchoRay]) {
    let sweeps_from = |lift_deg: f64| {
        scene
            .context
            .volume
            .above(scene.header.elevation_deg + lift_deg)
    };
    if sweeps_from(LEAST_LIFT_DEG).is_empty() {
        return;
    }
    let judged = count(rays, WEAKEST_DBZ, ANY_DOUBT);
    if ECHOES_PER_UNDECIDED * count(rays, WEAKEST_DBZ, CLEARLY_RAIN..0.0) <= judged {
        return;
    }
    compare(scene, rays, sweeps_from(LEAST_LIFT_DEG), WEAKEST_DBZ);
    let is_often_doubtful = |dbz: f32| {
        ECHOES_PER_DOUBTFUL * count(rays, dbz, 0.0..f32::INFINITY) > count(rays, dbz, ANY_DOUBT)
    };
    if is_often_doubtful(WEAKEST_DBZ) || is_often_doubtful(PEAK_DBZ) {
        compare(scene, rays, sweeps_from(PEAK_LIFT_DEG), PEAK_DBZ);
    }
}

/// Compares the echoes from `weakest_dbz` up with the first of the higher sweeps that can be read.
fn compare(
    scene: &Scene<'_>,
    rays: &mut [EchoRay],
    higher_sweeps: &[OtherSweep],
    weakest_dbz: f32,
) {
    let Some(upper) = higher_sweeps.iter().find_map(|other| other.sweep()) else {
        return;
    };
    let Some(above) = Above::new(scene, upper) else {
        return;
    };
    rays.par_iter_mut().enumerate().for_each(|(ray, echoes)| {
        let sides = scene.sides(ray, above.most_search_rays);
        let zh = scene.zh(ray);
        for echo in echoes {
            if echo.dbz >= weakest_dbz && echo.doubt >= CLEARLY_RAIN {
                let count = if echo.dbz >= SHOWER_DBZ {
                    above.search_rays[echo.gate]
                } else {
                    1
                };
                let beside = sides.iter().flat_map(|side| side.iter().take(count));
                let upper_rays = std::iter::once(&ray)
                    .chain(beside)
                    .filter_map(|&near| above.zh(near));
                echo.doubt += above.points(echo, zh[echo.gate], upper_rays).unwrap_or(0.0);
            }
        }
    });
}

/// Counts the echoes from a Zh up whose doubt lies in a range.
fn count(rays: &[EchoRay], weakest_dbz: f32, doubts: Range<f32>) -> usize {
    let is_counted = |echo: &&EchoGate| echo.dbz >= weakest_dbz && doubts.contains(&echo.doubt);
    rays.par_iter()
        .map(|echoes| echoes.iter().filter(is_counted).count())
        .sum()
}

/// What is the same for all the gates at one range.
struct Column {
    /// The gate along a ray of the upper sweep.
    upper_gate: usize,
    /// The height of the lower beam above the antenna.
    lower_km: f32,
    /// That of the upper beam.
    upper_km: f32,
    /// The drop in Zh that rain may have, without that for the distance between the beams.
    allowed_drop_db: f32,
    /// The weakest echo that the upper sweep would have kept.
    weakest_dbz: f32,
}

/// The upper sweep, laid over the one that is screened.
struct Above<'a> {
    /// The upper sweep's Zh.
    zh: &'a [f32],
    /// The number of gates in its rays.
    gates: usize,
    /// The number of its gates in `SEARCH_KM`.
    search_gates: usize,
    /// The number of its gates that are searched before and after a shower.
    shower_gates: usize,
    /// For each gate along a lower ray, the number of rays that are searched to either side of a shower.
    search_rays: Vec<usize>,
    /// The greatest of those numbers.
    most_search_rays: usize,
    /// Which of its rays lies over each lower one.
    overlay: Overlay,
    /// The column of each gate along a lower ray, if the upper sweep reaches there.
    columns: Vec<Option<Column>>,
}

impl<'a> Above<'a> {
    /// Lays the upper sweep over the lower. None if it has no Zh.
    fn new(scene: &Scene<'_>, upper: &'a Sweep) -> Option<Self> {
        let overlay = Overlay::new(scene.sweep, upper);
        let upper_noise = Noise::of(upper);
        let antenna_km = scene.header.site.altitude_km();
        let column_at = |gate: usize| {
            let upper_gate = overlay.gate(gate)?;
            let upper_km = upper.header.height_km(upper_gate);
            let lower_km = scene.header.height_km(gate);
            let mut allowed_drop_db = ALLOWED_DROP_DB;
            if let Some(layer) = scene.context.melting_layer
                && antenna_km + upper_km > layer.top_km
            {
                allowed_drop_db += SNOW_DROP_DB;
            }
            let weakest_dbz = upper_noise.weakest_dbz(upper_gate);
            Some(Column {
                upper_gate,
                lower_km: lower_km as f32,
                upper_km: upper_km as f32,
                allowed_drop_db,
                weakest_dbz: weakest_dbz.unwrap_or(f32::NEG_INFINITY),
            })
        };
        let seconds_apart = upper.header.seconds.abs_diff(scene.header.seconds) as f64;
        let moved_km = (STORM_KM_PER_SECOND * seconds_apart).min(FARTHEST_SEARCH_KM);
        let search_rays_at = |gate: usize| {
            let angle_deg = moved_km.atan2(scene.header.range_km(gate)).to_degrees();
            scene.rays_in(angle_deg.min(WIDEST_SEARCH_DEG))
        };
        Some(Self {
            search_rays: (0..scene.header.gates).map(search_rays_at).collect(),
            most_search_rays: search_rays_at(0),
            zh: upper.field(Quantity::Zh)?.values(),
            gates: upper.header.gates,
            search_gates: upper.header.gates_in(SEARCH_KM).max(1),
            shower_gates: upper.header.gates_in(moved_km.max(SEARCH_KM)).max(1),
            columns: (0..scene.header.gates).map(column_at).collect(),
            overlay,
        })
    }

    /// Gives the Zh of the upper ray that lies over a lower one, if one does.
    fn zh(&self, lower_ray: usize) -> Option<&'a [f32]> {
        Some(&self.zh[self.overlay.ray(lower_ray)? * self.gates..][..self.gates])
    }

    /// Gives the points for an echo, from the upper rays over it and beside it. None if the upper
    /// sweep has enough echo there, or lacks data.
    fn points(
        &self,
        echo: &EchoGate,
        measured_dbz: f32,
        upper_rays: impl Iterator<Item = &'a [f32]>,
    ) -> Option<f32> {
        let column = self.columns[echo.gate].as_ref()?;
        let fall_db = ALLOWED_DB_PER_KM.at(echo.dbz) * (column.upper_km - column.lower_km);
        let enough_dbz = measured_dbz - column.allowed_drop_db - fall_db;
        let reach = if echo.dbz >= SHOWER_DBZ {
            self.shower_gates
        } else {
            self.search_gates
        };
        let first = column.upper_gate.saturating_sub(reach);
        let end = self.gates.min(column.upper_gate + reach + 1);
        let mut strongest_dbz: Option<f32> = None;
        for &dbz in upper_rays.flat_map(|zh| &zh[first..end]) {
            if dbz.is_nan() || dbz >= enough_dbz {
                return None;
            }
            strongest_dbz = Some(dbz.max(strongest_dbz.unwrap_or(column.weakest_dbz)));
        }
        let top_km = LEAST_TOP_KM
            .at(echo.dbz)
            .max(column.lower_km + LEAST_DEPTH_KM.at(echo.dbz));
        let overshoot_km = column.upper_km - top_km;
        let points = POINTS.at(enough_dbz - strongest_dbz?);
        Some(points.min(MOST_POINTS.at(overshoot_km)))
    }
}
