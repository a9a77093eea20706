//! Telling rain from clutter, birds, insects and interference, by weighing the evidence.
//!
//! Each gate with an echo has a *doubt*: a number of points that begins at 0. Evidence against rain
//! adds points, and evidence for rain takes points away. The echo is rain if its doubt ends at 0 or
//! less. Each kind of evidence has a limit to its points, so that it can be outweighed. A kind whose
//! quantity was not measured gives none.
//!
//! | Module | Evidence |
//! |---|---|
//! | `roughness` | Zh goes up and down along the ray |
//! | `correlation` | The correlation is lower than that of rain with so weak a signal |
//! | `texture` | The phase and Zdr jump from gate to gate |
//! | `continuity` | The echo is a speck, or is faint |
//! | `spokes` | The echo is a line that points at the radar |
//! | `own_filter` | The radar's own filter took most of the echo away |
//! | `standing` | The echo is there in every scan of the series |
//! | `aloft` | The sweep above shows too little over the echo |
//! | `surroundings` | The echoes around it are doubtful |
//!
//! `polarimetry` joins the correlation and the textures, and `deciding` gives each gate its
//! [`Verdict`]. All points and thresholds are hyeto's own.

mod aloft;
mod continuity;
mod correlation;
mod deciding;
mod neighbourhood;
mod noise;
mod notices;
mod own_filter;
mod polarimetry;
mod ramp;
mod roughness;
mod scene;
mod spokes;
mod standing;
mod surroundings;
mod texture;
mod verdict;

use hyeto_sweep::Sweep;

use crate::context::Context;
use crate::phase::Folding;
use scene::Scene;

pub(crate) use notices::{ScreenFindings, report_screening};
pub(crate) use verdict::Verdict;

/// The outcome of screening a sweep.
pub(crate) struct Screened {
    /// What each gate holds, ray after ray.
    pub verdicts: Vec<Verdict>,
    /// What the user is to be told.
    pub findings: ScreenFindings,
}

/// Tells for each gate of a sweep whether its echo is rain, and whether its phase is usable.
pub(crate) fn screen(sweep: &Sweep, folding: Folding, context: Context<'_>) -> Screened {
    let scene = Scene::new(sweep, folding, context);
    let mut rays = scene.list_echoes();
    roughness::weigh(&scene, &mut rays);
    polarimetry::weigh(&scene, &mut rays);
    continuity::weigh(&scene, &mut rays);
    let spoke_azimuths_deg = spokes::weigh(&scene, &mut rays);
    own_filter::weigh(&scene, &mut rays);
    let standing_gates = standing::weigh(&scene, &mut rays);
    aloft::weigh(&scene, &mut rays);
    surroundings::weigh(&scene, &mut rays);
    Screened {
        verdicts: deciding::decide(&scene, &rays),
        findings: ScreenFindings {
            spoke_azimuths_deg,
            standing_gates,
        },
    }
}
