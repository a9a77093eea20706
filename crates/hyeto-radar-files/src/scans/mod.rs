//! From many radar files to one radar's scans, in order of time.
//!
//! A "scan" is the sweep (one turn of the antenna) that is used for one time, usually the lowest.
//! Some services keep each measured quantity, or "moment", in a file of its own, so a scan may be
//! read from several files.

mod find;
mod in_file;
mod in_memory;
mod join;
mod levels;
mod parts;
mod scan;

pub use find::{find_scans, report_skipped};
pub use in_memory::{HeldSweep, scans_among};
pub use scan::{Scan, require_one_radar};
