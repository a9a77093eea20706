//! Checking that Zh is not too high or too low as a whole, as it is after a wrong gain or offset.
//!
//! Two things show it: how strong the echo is, and how weak an echo the radar seems to detect. The
//! weakest echo that a radar detects grows with the square of the range r, in km, so that
//!
//! ```text
//! floor = Zh - 20 log10(r)
//! ```
//!
//! is the same along a ray. It lies from about -50 dBZ for a large radar to -20 dBZ for a small one.

use hyeto_base::{Error, Message, message, setting};

use super::sample::{Sample, Stretches};
use crate::gates::Field;
use crate::header::Header;
use crate::quantity::Quantity;
use crate::turn::Sweep;

/// The median of a sweep's echo is never below this.
const LOWEST_MEDIAN_DBZ: f32 = -33.0;
/// The upper quartile of a wide echo is never above this.
const HIGHEST_QUARTILE_DBZ: f32 = 58.0;
/// An echo is wide if it covers this share of the gates. A few strong gates may be clutter.
const WIDE_SHARE: f32 = 0.02;
/// Echo nearer than this is often clutter, and its floor is set by the receiver's recovery.
const NEAREST_KM: f64 = 10.0;
/// About this many rays are looked at, and about this many gates of each.
const SAMPLED: usize = 90;
/// The strongest hundredth of a wide echo never begins above this.
const HIGHEST_TOP_DBZ: f32 = 75.0;
/// Only hail and the heaviest rain reach this.
const CORE_DBZ: f32 = 55.0;
/// Such cores never cover more than this. It is a squall line of 600 km by 10.
const LARGEST_CORES_KM2: f32 = 6000.0;
/// An echo that fades into the noise has at least this many edges on a ray, on average.
const FEWEST_EDGES_PER_RAY: usize = 2;
/// Half of those edges lie within this of the floor. The edges of holes in rain lie higher.
const EDGE_MARGIN_DB: f32 = 12.0;
/// No weather radar's echo ends at a lower floor than this.
const LOWEST_FLOOR_DBZ: f32 = -57.0;
/// A sweep has rain if its strongest hundredth begins above this.
const RAIN_TOP_DBZ: f32 = 20.0;
/// Only the smallest radars have a higher floor than this.
const HIGH_FLOOR_DBZ: f32 = -20.0;
/// A high floor is a fault if the strongest hundredth of the echo begins above this too,
const HIGH_TOP_DBZ: f32 = 50.0;
/// and if the two add up to more than this. So the higher the floor, the less else is needed.
const HIGHEST_FLOOR_AND_TOP_DBZ: f32 = 45.0;

/// Refuses a checked sweep whose Zh, less the user's offset, is too high or too low as a whole.
pub fn check_zh_level(sweep: &Sweep, zh_offset_db: f64) -> Result<(), Error> {
    let zh = sweep.values(Quantity::Zh);
    let offset_db = zh_offset_db as f32;
    let stretches = Stretches::with_values(zh, sweep.header.gates);
    let all = Sample::of(stretches.of(zh).flatten().map(|dbz| dbz - offset_db));
    if !all.is_enough() || !stretches.is_noisy(zh) {
        return Ok(());
    }
    let echo_gates = zh.iter().step_by(7).filter(|dbz| dbz.is_finite()).count() * 7;
    let is_wide = echo_gates as f32 > WIDE_SHARE * zh.len() as f32;
    let far_echo = FarEcho::of(zh, &sweep.header, offset_db);
    let cause = impossible_quartiles(&all, is_wide)
        .or_else(|| far_echo.impossible_floor())
        .or_else(|| far_echo.impossible_cores().filter(|_| is_wide));
    let Some(cause) = cause else {
        return Ok(());
    };
    Err(Error::invalid(cause).with_remedy(message!(
        "Correct the gain and the offset in the file. If Zh is only shifted, give {offset} \
         the decibels by which it reads too high",
        offset = setting("zh-offset")
    )))
}

/// Says what is wrong with the bulk of the echo. None if weather can give it.
fn impossible_quartiles(all: &Sample, is_wide: bool) -> Option<Message> {
    let is_too_low = all.quantile(0.5) < LOWEST_MEDIAN_DBZ
        || (all.quantile(0.1) < LOWEST_MEDIAN_DBZ && all.quantile(0.99) < 0.0);
    let is_too_high = is_wide && all.quantile(0.75) > HIGHEST_QUARTILE_DBZ;
    (is_too_low || is_too_high).then(|| {
        message!(
            "Zh is too {direction} for any weather: half of the echo lies from {low:.0} to {high:.0} dBZ",
            direction = if is_too_low { "low" } else { "high" },
            low = all.quantile(0.25),
            high = all.quantile(0.75)
        )
    })
}

/// A sample of the echo beyond [`NEAREST_KM`].
struct FarEcho {
    /// Its Zh.
    zh: Sample,
    /// Its Zh, less 20 log10(r).
    at_1_km: Sample,
    /// The same for its edges: the gates that have no echo before or behind them.
    edges_at_1_km: Sample,
    /// The number of rays that were looked at.
    rays: usize,
    /// The area of the whole sweep that reaches [`CORE_DBZ`], if the sweep is a full turn.
    cores_km2: f32,
}

impl FarEcho {
    /// Samples a field of Zh, and takes the user's offset off it.
    fn of(zh: &[f32], header: &Header, offset_db: f32) -> Self {
        let ranges_km = (0..header.gates).map(|gate| header.range_km(gate));
        let first_gate = ranges_km.clone().filter(|&km| km < NEAREST_KM).count();
        let spreading_db: Vec<f32> = ranges_km.map(|km| 20.0 * km.log10() as f32).collect();
        let gate_stride = header.gates.div_ceil(SAMPLED);
        let rays = zh
            .chunks_exact(header.gates)
            .step_by(header.rays.div_ceil(SAMPLED));
        let ray_count = rays.len();
        let mut values = Vec::new();
        let mut at_1_km = Vec::new();
        let mut edges = Vec::new();
        let mut core_ranges_km = 0.0;
        for ray in rays {
            for gate in first_gate.max(1)..header.gates - 1 {
                let dbz = ray[gate] - offset_db;
                if !dbz.is_finite() {
                    continue;
                }
                if gate % gate_stride == 0 {
                    values.push(dbz);
                    at_1_km.push(dbz - spreading_db[gate]);
                }
                if ray[gate - 1] == Field::NO_ECHO || ray[gate + 1] == Field::NO_ECHO {
                    edges.push(dbz - spreading_db[gate]);
                }
                if dbz >= CORE_DBZ {
                    core_ranges_km += header.range_km(gate);
                }
            }
        }
        let ray_radians = std::f64::consts::TAU / ray_count as f64;
        Self {
            zh: Sample::of(values.into_iter()),
            at_1_km: Sample::of(at_1_km.into_iter()),
            edges_at_1_km: Sample::of(edges.into_iter()),
            rays: ray_count,
            cores_km2: (core_ranges_km * ray_radians * header.gate_km) as f32,
        }
    }

    /// Says what is wrong with the weakest echo. None if a radar can have it, or if the echo does
    /// not fade into the noise and so does not show the floor.
    fn impossible_floor(&self) -> Option<Message> {
        let floor_dbz = self.at_1_km.quantile(0.01);
        let edge_dbz = self.edges_at_1_km.quantile(0.5);
        let top_dbz = self.zh.quantile(0.99);
        let shows_floor = self.zh.is_enough()
            && self.edges_at_1_km.count() >= FEWEST_EDGES_PER_RAY * self.rays
            && edge_dbz <= floor_dbz + EDGE_MARGIN_DB;
        let is_too_low = edge_dbz < LOWEST_FLOOR_DBZ && top_dbz < RAIN_TOP_DBZ;
        let is_too_high = floor_dbz > HIGH_FLOOR_DBZ
            && top_dbz > HIGH_TOP_DBZ
            && floor_dbz + top_dbz > HIGHEST_FLOOR_AND_TOP_DBZ;
        (shows_floor && (is_too_low || is_too_high)).then(|| {
            message!(
                "Zh is too {direction} for a weather radar: at 100 km its echo would fade out at \
                 {weakest:.0} dBZ, where -10 to 20 is usual, and its strongest has {top_dbz:.0} dBZ",
                direction = if is_too_low { "low" } else { "high" },
                weakest = edge_dbz + 40.0,
                top_dbz
            )
        })
    }

    /// Says what is wrong with the strongest echo. None if storms can give it.
    fn impossible_cores(&self) -> Option<Message> {
        let top_dbz = self.zh.quantile(0.99);
        let is_too_high = top_dbz > HIGHEST_TOP_DBZ || self.cores_km2 > LARGEST_CORES_KM2;
        (self.zh.is_enough() && is_too_high).then(|| {
            message!(
                "Zh is too high for any weather: {area:.0} square kilometres have {core} dBZ or \
                 more, and a hundredth of the echo has over {top_dbz:.0} dBZ",
                area = self.cores_km2,
                core = CORE_DBZ,
                top_dbz
            )
        })
    }
}
