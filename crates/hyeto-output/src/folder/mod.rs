//! Where result files go: to a folder, or to memory. Either way they appear all at once or not at
//! all.

mod files;
#[cfg(all(test, any(target_os = "linux", target_os = "macos")))]
mod killed_runs;
mod manifest;
mod memory;
mod moves;
mod staged;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stand_in;
mod stream;

pub use files::{ResultFiles, Sink};
pub use memory::MemoryFiles;
pub use moves::RUN_FILE;
pub use staged::write_file;
#[cfg(any(feature = "grids", feature = "radar"))]
pub(crate) use stream::Stream;
