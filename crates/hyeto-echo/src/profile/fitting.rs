//! Finding the profile that best explains the contrasts.
//!
//! For each contrast, a profile predicts what the upper beam sees less what the lower one sees. With
//! the residual x, in standard errors, the misfit is
//!
//! ```text
//! Σ 4 ln(1 + x² / 4)  +  Σ ((parameter - expected value) / its spread)²
//! ```
//!
//! The first sum is that of squares for small residuals, but gives little weight to a wild ring.
//! The second keeps a parameter as expected where the contrasts say nothing of it. One constant is first
//! taken off all residuals, since two sweeps may differ by one, as when the lower grazes the ground.
//!
//! Each parameter moves in fixed steps, so a small change in the sweeps seldom changes the profile.
//! The steps, limits and spreads are hyeto's own.

use std::ops::RangeInclusive;

use hyeto_sweep::median;

use super::beam::{Beam, Levels};
use super::contrasts::Contrast;
use super::shape::Profile;

/// The step between the heights that are tried.
const HEIGHT_STEP_KM: f64 = 0.1;
/// The widths that are tried beside that of the usual beam.
const WIDER_BEAMS_DEG: [f64; 3] = [1.5, 2.0, 3.0];
/// A wider beam is taken only if it lowers the misfit by this much.
const WIDER_BEAM_GAIN: f32 = 4.0;
/// A step is taken only if it lowers the misfit by this much, so that noise moves no parameter.
const LEAST_STEP_GAIN: f32 = 0.2;
/// The spread of the constant by which two sweeps differ.
const OFFSET_SPREAD_DB: f32 = 1.0;

/// One number of a profile that the fit may change.
struct Parameter {
    /// Reaches it in a profile.
    field: fn(&mut Profile) -> &mut f64,
    /// The step by which it changes.
    step: f64,
    /// The values that it may have.
    limits: RangeInclusive<f64>,
    /// How far it usually is from its expected value.
    spread: f64,
}

/// The parameters that only a profile with a band has.
const BAND_PARAMETERS: [Parameter; 3] = [
    Parameter {
        field: |profile| &mut profile.peak_db,
        step: 1.0,
        limits: 0.0..=14.0,
        spread: 3.0,
    },
    Parameter {
        field: |profile| &mut profile.snow_db,
        step: 1.0,
        limits: -6.0..=2.0,
        spread: 1.5,
    },
    Parameter {
        field: |profile| &mut profile.depth_km,
        step: 0.2,
        limits: 0.3..=1.3,
        spread: 0.2,
    },
];

/// The fall of Zh above the layer.
const FALL: Parameter = Parameter {
    field: |profile| &mut profile.fall_db_km,
    step: 0.5,
    limits: 0.0..=10.0,
    spread: 2.0,
};

/// A profile, and how badly it explains the contrasts.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fit {
    /// The profile.
    pub profile: Profile,
    /// Its misfit. That of a true profile is about the number of contrasts, or less.
    pub misfit: f32,
}

/// A contrast with its beams.
struct Comparison {
    /// What was measured.
    contrast: Contrast,
    /// The higher beam.
    upper: Beam,
    /// The lower beam.
    lower: Beam,
}

/// Contrasts to which profiles are fitted, for one width of the beam.
pub(super) struct Fitter {
    /// The contrasts.
    comparisons: Vec<Comparison>,
    /// The heights that a profile may have.
    heights_km: RangeInclusive<f64>,
    /// The profile whose parameters are kept where the contrasts say nothing of them.
    expected: Profile,
}

impl Fitter {
    /// Prepares to fit profiles at some heights, for the beam of the expected profile.
    pub fn new(contrasts: &[Contrast], heights_km: RangeInclusive<f64>, expected: Profile) -> Self {
        let width_deg = expected.beam_width_deg;
        let comparisons = contrasts.iter().map(|&contrast| Comparison {
            contrast,
            upper: Beam::new(contrast.upper, width_deg),
            lower: Beam::new(contrast.lower, width_deg),
        });
        Self {
            comparisons: comparisons.collect(),
            heights_km,
            expected,
        }
    }

    /// Gives the misfit of a Zh that is the same at all heights.
    pub fn misfit_without_profile(&self) -> f32 {
        self.misfit_of_contrasts(&Levels::of(|_| 1.0))
    }

    /// Tries some profiles at every height, and refines the one that fits best.
    pub fn best_like(&self, starts: &[Profile]) -> Fit {
        let mut best = self.judge(starts[0].moved_to(*self.heights_km.start()));
        for height_km in heights_within(&self.heights_km) {
            for start in starts {
                let fit = self.judge(start.moved_to(height_km));
                if fit.misfit < best.misfit {
                    best = fit;
                }
            }
        }
        self.with_best_beam(self.refine(best))
    }

    /// Finds the best profile near the expected one. It gives that if the contrasts say nothing.
    pub fn best_near_expected(&self) -> Fit {
        self.with_best_beam(self.refine(self.judge(self.expected)))
    }

    /// Widens the beam of a fit for as long as that clearly improves it.
    fn with_best_beam(&self, mut best: Fit) -> Fit {
        let contrasts: Vec<Contrast> = self
            .comparisons
            .iter()
            .map(|known| known.contrast)
            .collect();
        for beam_width_deg in WIDER_BEAMS_DEG {
            if beam_width_deg <= best.profile.beam_width_deg {
                continue;
            }
            let expected = self.expected.seen_by(beam_width_deg);
            let wider = Self::new(&contrasts, self.heights_km.clone(), expected);
            let fit = wider.refine(wider.judge(best.profile.seen_by(beam_width_deg)));
            if fit.misfit > best.misfit - WIDER_BEAM_GAIN {
                break;
            }
            best = fit;
        }
        best
    }

    /// Takes the best single step again and again, until no step lowers the misfit.
    fn refine(&self, mut best: Fit) -> Fit {
        loop {
            let steps = self.neighbours(best.profile).into_iter();
            let fits = steps.map(|profile| self.judge(profile));
            match fits.min_by(|a, b| a.misfit.total_cmp(&b.misfit)) {
                Some(fit) if fit.misfit < best.misfit - LEAST_STEP_GAIN => best = fit,
                _ => return best,
            }
        }
    }

    /// Lists the allowed profiles that are one step from a profile.
    fn neighbours(&self, profile: Profile) -> Vec<Profile> {
        let mut neighbours = Vec::new();
        for direction in [-1.0, 1.0] {
            let height_km = profile.height_km + direction * HEIGHT_STEP_KM;
            if self.heights_km.contains(&height_km) {
                neighbours.push(profile.moved_to(height_km));
            }
            for parameter in parameters_of(&profile) {
                let mut changed = profile;
                let value = (parameter.field)(&mut changed);
                *value += direction * parameter.step;
                if parameter.limits.contains(value) {
                    neighbours.push(changed);
                }
            }
        }
        neighbours
    }

    /// Finds the misfit of a profile.
    fn judge(&self, mut profile: Profile) -> Fit {
        let mut expected = self.expected;
        let mut misfit = self.misfit_of_contrasts(&Levels::of_z(&profile));
        for parameter in parameters_of(&profile) {
            let departure = *(parameter.field)(&mut profile) - *(parameter.field)(&mut expected);
            misfit += (departure / parameter.spread).powi(2) as f32;
        }
        Fit { profile, misfit }
    }

    /// Gives the part of the misfit that comes from the contrasts, for some Z at each level.
    fn misfit_of_contrasts(&self, z: &Levels) -> f32 {
        let residual_db = |known: &Comparison| {
            let predicted_db = known.upper.mean_db(z) - known.lower.mean_db(z);
            known.contrast.difference_db - predicted_db
        };
        let residuals_db: Vec<f32> = self.comparisons.iter().map(residual_db).collect();
        let offset_db = median(&mut residuals_db.clone()).unwrap_or(0.0);
        let mut misfit = forgiving_square(offset_db / OFFSET_SPREAD_DB);
        for (known, residual_db) in self.comparisons.iter().zip(residuals_db) {
            let errors = (residual_db - offset_db) / known.contrast.error_db;
            misfit += forgiving_square(errors);
        }
        misfit
    }
}

/// Gives about the square of a small residual, and far less than that of a large one.
fn forgiving_square(residual: f32) -> f32 {
    4.0 * (residual * residual / 4.0).ln_1p()
}

/// Lists the parameters of a profile other than its height.
fn parameters_of(profile: &Profile) -> impl Iterator<Item = Parameter> + use<> {
    let count = if profile.has_layer() {
        BAND_PARAMETERS.len()
    } else {
        0
    };
    BAND_PARAMETERS.into_iter().take(count).chain([FALL])
}

/// Lists the heights that are tried within a range.
pub(super) fn heights_within(range_km: &RangeInclusive<f64>) -> impl Iterator<Item = f64> + use<> {
    let first = (range_km.start() / HEIGHT_STEP_KM).ceil() as i32;
    let last = (range_km.end() / HEIGHT_STEP_KM).floor() as i32;
    (first..=last).map(|step| f64::from(step) * HEIGHT_STEP_KM)
}
