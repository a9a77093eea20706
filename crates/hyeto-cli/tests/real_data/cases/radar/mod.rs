//! The radar cases, and the real radar files that they name.

mod attenuation;
mod blockage;
mod formats;
mod holes;
mod maps;
mod moments;
mod profile;
mod screening;
mod training;

use crate::Test;

/// Lists the tests of all radar cases.
pub fn all() -> impl Iterator<Item = &'static Test> {
    let groups = [
        attenuation::TESTS,
        blockage::TESTS,
        formats::TESTS,
        holes::TESTS,
        maps::TESTS,
        moments::TESTS,
        profile::TESTS,
        screening::TESTS,
        training::TESTS,
    ];
    groups.into_iter().flatten()
}
