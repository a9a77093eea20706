//! One ray of a sweep, as measured and as it is worked on.
//!
//! A core is the most intense part of a storm. The limits that define it are hyeto's own.

use crate::echo::Echo;

/// Echo from this reflectivity up belongs to the core of a storm.
pub(crate) const CORE_DBZ: f32 = 45.0;
/// A core as long as this can stop a beam of the C or X band.
pub(crate) const CORE_KM: f64 = 2.0;

/// One ray as measured, up to any obstacle. A quantity is None if the sweep lacks it.
///
/// A gate holds NaN for no data, and minus infinity for no echo.
#[derive(Clone, Copy)]
pub(crate) struct MeasuredRay<'a> {
    /// Horizontal reflectivity, in dBZ.
    pub zh: &'a [f32],
    /// Differential reflectivity, in dB.
    pub zdr: Option<&'a [f32]>,
    /// Differential phase, in degrees.
    pub phase: Option<&'a [f32]>,
    /// The co-polar correlation, which is near 1 in rain.
    pub rhohv: Option<&'a [f32]>,
    /// The file's own Kdp, in deg/km.
    pub kdp: Option<&'a [f32]>,
}

impl MeasuredRay<'_> {
    /// Gives the correlation at a gate, if it was measured there.
    pub fn rhohv_at(self, gate: usize) -> Option<f32> {
        let rhohv = self.rhohv?[gate];
        if rhohv.is_finite() { Some(rhohv) } else { None }
    }
}

/// One ray as it is worked on: what was measured, and its part of each result.
///
/// The results begin as NaN and [`Echo::Blocked`], and stay so behind an obstacle.
pub(crate) struct WorkedRay<'a> {
    /// What was measured.
    pub measured: MeasuredRay<'a>,
    /// Whether each measured gate passed the screening, which tells rain from other echo.
    pub is_rain: Vec<bool>,
    /// Whether each measured gate is rain whose phase, if it has one, is steady enough to use.
    pub has_usable_phase: Vec<bool>,
    /// Whether each measured gate has an echo that is not rain, and that could hide rain.
    pub is_clutter: Vec<bool>,
    /// The corrected Zh, in dBZ.
    pub zh: &'a mut [f32],
    /// The corrected Zdr, in dB.
    pub zdr: &'a mut [f32],
    /// The unfolded and smooth phase, in degrees.
    pub phase: &'a mut [f32],
    /// Kdp, in deg/km.
    pub kdp: &'a mut [f32],
    /// What each gate shows.
    pub echoes: &'a mut [Echo],
    /// What Zh has lost on its way to each gate and back, in dB.
    pub loss_db: &'a mut [f32],
}

/// Tells whether these gates hold the core of a storm: an unbroken run of at least `CORE_KM` in
/// which Zh is at least `CORE_DBZ`.
pub(crate) fn holds_core(zh: &[f32], gate_km: f64) -> bool {
    let mut strong_runs = zh.split(|&dbz| dbz < CORE_DBZ || dbz.is_nan());
    strong_runs.any(|run| run.len() as f64 * gate_km >= CORE_KM)
}
