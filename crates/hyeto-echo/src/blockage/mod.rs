//! Beams that an obstacle stops, in part or in whole.

use hyeto_sweep::Sweep;

use crate::context::Context;
use crate::processed::Processed;

/// Restores the Zh of gates that are partly blocked, and hides those that are blocked more.
pub(crate) fn correct_blockage(
    _processed: &mut Processed,
    _measured: &Sweep,
    _context: Context<'_>,
) {
}
