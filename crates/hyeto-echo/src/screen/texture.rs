//! Evidence from how much the phase and Zdr jump from gate to gate.
//!
//! Both change slowly in rain, and wildly in other echo. A gate's jump is the lesser of its
//! differences from the gates a quarter of a kilometre before and after it. Taking the lesser keeps
//! rain from being blamed for the clutter beside it. Noise makes rain jump too, so for the share w
//! of the power that is noise, the jump that is as likely in rain as in other echo is
//!
//! ```text
//! phase    7 + 25 w degrees
//! Zdr      0.8 + w dB
//! ```

use super::ramp::Ramp;

/// A gate is compared with those this far away. Nearer ones may share the same pulse.
pub(super) const STEP_KM: f64 = 0.25;

/// How the jumps of one quantity are judged.
pub(super) struct Texture {
    /// The neutral jump of a strong signal.
    neutral_jump: f32,
    /// What is added to that for a signal that is all noise.
    jump_of_noise: f32,
    /// The points for the ratio of a jump to the neutral one.
    points: Ramp,
}

impl Texture {
    /// The texture of the phase, in degrees.
    pub const PHASE: Self = Self {
        neutral_jump: 7.0,
        jump_of_noise: 25.0,
        points: Ramp {
            from: [0.0, 3.0],
            to: [-2.0, 4.0],
        },
    };
    /// The texture of Zdr, in decibels.
    pub const ZDR: Self = Self {
        neutral_jump: 0.8,
        jump_of_noise: 1.0,
        points: Ramp {
            from: [0.0, 3.0],
            to: [-1.5, 3.0],
        },
    };

    /// Gives the points for a jump.
    #[inline]
    pub fn points(&self, jump: f32, noise_share: f32) -> f32 {
        let neutral_jump = self.neutral_jump + self.jump_of_noise * noise_share;
        self.points.at(jump / neutral_jump)
    }
}

/// Gives the jump of a quantity at a gate, from the gates `step` before and after it. None if
/// neither has an echo and a value. `unfold` takes any whole periods off a difference.
#[inline]
pub(super) fn jump(
    values: &[f32],
    zh: &[f32],
    gate: usize,
    step: usize,
    unfold: impl Fn(f32) -> f32,
) -> Option<f32> {
    let difference_from = |other: usize| match zh.get(other) {
        Some(dbz) if dbz.is_finite() => unfold(values[other] - values[gate]).abs(),
        _ => f32::NAN,
    };
    // At the start of the ray, `wrapping_sub` gives an index that `get` does not find. `min` passes
    // over a NaN.
    let least = difference_from(gate.wrapping_sub(step)).min(difference_from(gate + step));
    least.is_finite().then_some(least)
}
