//! An account of what was removed, corrected and filled in, and of how much rain that was.
//!
//! Each gate counts by the area of the ground below it, since a far gate is wider than a near one:
//!
//! ```text
//! area = angle that its ray covers × distance along the ground × length of a gate       in km²
//! flow = Σ area × rain rate                                                      in km² × mm/h
//! ```
//!
//! A flow divided by the area whose rain is known is a mean rate in mm/h. Every scan of a series
//! counts alike.

mod areas;
mod corrections;
mod ledger;
mod taking;

pub use corrections::Correction;
pub use ledger::{Account, Change, Sight};
pub use taking::take_account;
