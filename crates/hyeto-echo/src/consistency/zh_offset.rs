//! The calibration of Zh, from its self-consistency with the phase.
//!
//! In rain, Z and Zdr tell nearly exactly what Kdp must be, and Z alone tells it roughly. The phase
//! needs no calibration. So along a path through rain, in dB:
//!
//! ```text
//! offset = (10 / e) log10(2 ∫ Kdp dr / ΔΦ)
//! Kdp    = f(Zdr) Z,  with e = 1        or, without a calibrated Zdr,        c Z^e,  with e = 0.85
//! ```
//!
//! ΔΦ is the measured rise of the phase in degrees, Kdp is in deg/km, and Z in mm⁶/m³. A scan's
//! offset is the median over the paths with the most rain. It holds all that weakens the whole sweep, such as a wet
//! radome. It is only reported, and never taken off.
//!
//! The table f and the factor c are hyeto's own fits to drop spectra measured at Darwin and
//! Huntsville, for water at 20 °C. The limits are hyeto's own too.

use hyeto_sweep::{Band, Quantity, Sweep, median};
use rayon::prelude::*;

use super::rain_path::{POSSIBLE_HAIL_DBZ, PathGate, PhaseRise, rain_paths};
use crate::attenuation::LN_PER_DB;
use crate::processed::Processed;
use crate::zdr::PURE_RHOHV;
use crate::zdr::ZdrCheck;
use crate::zh_check::ZhOffset;

/// No more rays than this are looked at, since neighbours see the same rain.
const MOST_RAYS: usize = 180;
/// A smaller rise of the phase than this is too near its noise.
const LEAST_RISE_DEG: f32 = 8.0;
/// A larger offset than this, either way, comes from echo that is not rain, and is not reported.
const LARGEST_OFFSET_DB: f32 = 20.0;
/// A rise of the phase counts as at least this, so that it has a logarithm.
const SLIGHTEST_RISE_DEG: f32 = 0.1;
/// A path is cut where more than this has been added to Zh for attenuation, since the error of that
/// correction would pass for an offset.
const MOST_LOSS_DB: f32 = 7.0;
/// The share by which the correction for attenuation may be wrong.
const LOSS_ERROR: f32 = 0.25;
/// Fewer paths than this give no offset.
const FEWEST_PATHS: usize = 8;
/// So many neighbouring paths count as one independent measurement.
const PATHS_PER_SAMPLE: f32 = 4.0;
/// The standard deviation of a normal distribution, over its median absolute deviation.
const DEVIATION_PER_MEDIAN: f32 = 1.48;
/// The error that the shapes of drops, and an error of 0.2 dB in Zdr, leave where Zdr is used.
const ERROR_WITH_ZDR_DB: f32 = 1.0;
/// The error that the sizes of drops leave where it is not.
const ERROR_WITHOUT_ZDR_DB: f32 = 2.0;
/// The exponent e of the law without Zdr.
const Z_EXPONENT: f32 = 0.85;
/// The table f has a value at each multiple of this Zdr, from once to six times.
const ZDR_STEP_DB: f32 = 0.5;

/// What one path shows.
#[derive(Clone, Copy)]
struct PathOffset {
    /// The rise of the phase that its Zh and Zdr imply.
    expected_deg: f32,
    /// The rise that was measured, over that one.
    ratio: f32,
    /// What was added for attenuation, midway between its ends.
    loss_db: f32,
}

/// Estimates the offset from a processed sweep. None if the phase rises along too few paths.
///
/// `measured` is the sweep before its processing, and `given_db` is the offset that the user gave.
pub(crate) fn estimate_zh_offset(
    processed: &Processed,
    measured: &Sweep,
    given_db: f32,
) -> Option<ZhOffset> {
    let law = KdpLaw::of(processed)?;
    let rays = processed.sweep.header.rays;
    let gates = processed.sweep.header.gates;
    let rhohv = measured.field(Quantity::RhoHv);
    // A storm with hail has giant drops and melting ice beside it, which obey neither law.
    let has_hail = |ray_index: usize| {
        let zh = &processed.zh()[ray_index * gates..][..gates];
        zh.iter().any(|&dbz| dbz >= POSSIBLE_HAIL_DBZ)
    };
    let compare_ray = |ray_index: usize| {
        let rhohv = rhohv.map(|field| &field.values()[ray_index * gates..]);
        let paths = rain_paths(processed, ray_index).into_iter();
        paths.filter_map(move |path| law.compare(&path, rhohv))
    };
    let paths: Vec<PathOffset> = (0..rays)
        .into_par_iter()
        .step_by(rays.div_ceil(MOST_RAYS))
        .filter(|&ray_index| !has_hail(ray_index))
        .flat_map_iter(compare_ray)
        .collect();
    let paths = keep_rainiest(paths)?;
    let offset_db = median_of(&paths, |path| law.offset_db(path))?;
    if offset_db.abs() > LARGEST_OFFSET_DB {
        return None;
    }
    let departure_db = median_of(&paths, |path| (law.offset_db(path) - offset_db).abs())?;
    let samples = paths.len() as f32 / PATHS_PER_SAMPLE;
    let scatter_db = DEVIATION_PER_MEDIAN * departure_db / samples.sqrt();
    let loss_error_db = LOSS_ERROR * median_of(&paths, |path| path.loss_db)?;
    let law_error_db = if law.uses_zdr {
        ERROR_WITH_ZDR_DB
    } else {
        ERROR_WITHOUT_ZDR_DB
    };
    Some(ZhOffset {
        offset_db: given_db + offset_db,
        uncertainty_db: law_error_db.hypot(scatter_db).hypot(loss_error_db),
        given_db,
    })
}

/// Keeps the paths that have enough rain for the phase to rise clearly. None if they are too few.
///
/// They are chosen by their Zh, scaled by what the rainiest show of its offset. To choose them by
/// their own rise would favour those whose phase rose by chance.
fn keep_rainiest(mut paths: Vec<PathOffset>) -> Option<Vec<PathOffset>> {
    paths.sort_by(|a, b| b.expected_deg.total_cmp(&a.expected_deg));
    let ratio = median_of(paths.get(..FEWEST_PATHS)?, |path| path.ratio)?;
    paths.retain(|path| ratio * path.expected_deg >= LEAST_RISE_DEG);
    (paths.len() >= FEWEST_PATHS).then_some(paths)
}

/// Gives the median of one value of each path. None if there are no paths.
fn median_of(paths: &[PathOffset], value: impl Fn(&PathOffset) -> f32) -> Option<f32> {
    let mut values: Vec<f32> = paths.iter().map(value).collect();
    median(&mut values)
}

/// Tells whether most of the Kdp that a path should have lies in gates of pure rain. A gate without
/// a correlation counts as pure.
fn is_pure_rain(path: &[PathGate], kdp: &[f32], rhohv: &[f32]) -> bool {
    let mut mixed = 0.0;
    for (gate, kdp) in path.iter().zip(kdp) {
        if (0.0..PURE_RHOHV).contains(&rhohv[gate.gate]) {
            mixed += kdp;
        }
    }
    mixed < kdp.iter().sum::<f32>() / 2.0
}

/// The coefficients of one band.
#[derive(Clone, Copy)]
struct Coefficients {
    /// The frequency for which they were computed. Kdp grows in proportion to the frequency.
    frequency_ghz: f64,
    /// The factor c, times 100,000.
    without_zdr: f32,
    /// The table f, times 100,000.
    by_zdr: [f32; 6],
}

impl Coefficients {
    /// Gives those of a band.
    fn of(band: Band) -> Self {
        match band {
            Band::S => Self {
                frequency_ghz: 2.8,
                without_zdr: 6.9,
                by_zdr: [2.36, 1.67, 1.33, 1.10, 0.94, 0.82],
            },
            Band::C => Self {
                frequency_ghz: 5.6,
                without_zdr: 15.5,
                by_zdr: [5.10, 3.97, 3.50, 3.15, 2.75, 2.40],
            },
            Band::X => Self {
                frequency_ghz: 9.4,
                without_zdr: 25.0,
                by_zdr: [9.9, 7.66, 5.47, 3.53, 2.10, 1.45],
            },
        }
    }

    /// Interpolates in the table f. Its first step is extended down to a Zdr of 0.
    fn at_zdr(self, zdr_db: f32) -> f32 {
        let last = self.by_zdr.len() - 1;
        let place = (zdr_db / ZDR_STEP_DB - 1.0).clamp(-1.0, last as f32);
        let below = (place as usize).min(last - 1);
        let step = self.by_zdr[below + 1] - self.by_zdr[below];
        self.by_zdr[below] + step * (place - below as f32)
    }
}

/// The Kdp that rain has, by what one sweep measures of it.
#[derive(Clone, Copy)]
struct KdpLaw {
    /// The coefficients of the band.
    coefficients: Coefficients,
    /// What turns a coefficient into one in deg/km at the radar's own frequency.
    scale: f32,
    /// Whether Zdr is calibrated, and so is used.
    uses_zdr: bool,
    /// The distance from one gate to the next.
    gate_km: f64,
}

impl KdpLaw {
    /// Gives the law for a sweep. None if it has no band or no phase.
    fn of(processed: &Processed) -> Option<Self> {
        let findings = &processed.findings;
        let header = &processed.sweep.header;
        let band = findings.band.filter(|_| findings.has_phase)?;
        let coefficients = Coefficients::of(band);
        let frequency_ghz = header
            .frequency_ghz
            .filter(|&frequency| Band::of_frequency(frequency) == Some(band))
            .unwrap_or(coefficients.frequency_ghz);
        Some(Self {
            coefficients,
            scale: (1e-5 * frequency_ghz / coefficients.frequency_ghz) as f32,
            uses_zdr: matches!(
                findings.zdr,
                Some(ZdrCheck::Given(_) | ZdrCheck::Measured { .. })
            ),
            gate_km: header.gate_km,
        })
    }

    /// Gives the Kdp that a gate should have, in deg/km.
    fn kdp(self, gate: &PathGate) -> f32 {
        let ln_z = LN_PER_DB * gate.zh_dbz;
        if self.uses_zdr && gate.zdr_db.is_finite() {
            self.scale * self.coefficients.at_zdr(gate.zdr_db) * ln_z.exp()
        } else {
            self.scale * self.coefficients.without_zdr * (Z_EXPONENT * ln_z).exp()
        }
    }

    /// Compares the rise of the phase that a path should have with the one that it has. None if
    /// the path is too short, or is not pure rain by the correlation `rhohv` of its ray.
    fn compare(self, path: &[PathGate], rhohv: Option<&[f32]>) -> Option<PathOffset> {
        let path = &path[..path.partition_point(|gate| gate.loss_db <= MOST_LOSS_DB)];
        let kdp: Vec<f32> = path.iter().map(|gate| self.kdp(gate)).collect();
        if rhohv.is_some_and(|rhohv| !is_pure_rain(path, &kdp, rhohv)) {
            return None;
        }
        let rise = PhaseRise::along(path, &kdp, self.gate_km)?;
        let expected_deg = 2.0 * self.gate_km as f32 * rise.sum_over(&kdp);
        Some(PathOffset {
            expected_deg,
            ratio: rise.degrees.max(SLIGHTEST_RISE_DEG) / expected_deg,
            loss_db: (path[0].loss_db + path[path.len() - 1].loss_db) / 2.0,
        })
    }

    /// Gives the decibels by which the corrected Zh of a path reads too high.
    fn offset_db(self, path: &PathOffset) -> f32 {
        let exponent = if self.uses_zdr { 1.0 } else { Z_EXPONENT };
        -10.0 / exponent * path.ratio.log10()
    }
}
