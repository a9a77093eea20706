//! Correcting Zh for the vertical profile.

use crate::context::Context;
use crate::processed::Processed;

/// Brings the Zh of each gate to what it is near the ground.
pub(crate) fn correct_profile(_processed: &mut Processed, _context: Context<'_>) {}
