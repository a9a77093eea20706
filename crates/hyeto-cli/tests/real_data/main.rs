//! Published values and real networks, from the folder that `HYETO_TEST_DATA` names. Without it
//! these tests are reported as ignored.

mod cases;
mod design;
mod gauges;
mod methods;
mod radar;
mod rain_gates;
mod spoiled_sweeps;
mod spoiling;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use support::*;

type Test = (&'static str, fn(&Path, &Workplace));

macro_rules! tests {
    ($($name:ident),* $(,)?) => {
        pub const TESTS: &[crate::Test] = &[$((stringify!($name), $name)),*];
    };
}
use tests;

/// Reads a number that changes a property test, such as its seed.
fn number_from_environment(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn main() {
    let data = std::env::var_os("HYETO_TEST_DATA")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    // Cargo runs tests in the crate's folder, and a relative path is meant from the workspace.
    let data = data.map(|folder| {
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder)
    });
    let trial = |&(name, test): &Test| {
        let (is_ignored, data) = (data.is_none(), data.clone());
        let run = move || {
            data.map(|data| test(&data, &Workplace::new()))
                .ok_or("HYETO_TEST_DATA is not set".into())
        };
        Trial::test(name, run).with_ignored_flag(is_ignored)
    };
    libtest_mimic::run(
        &Arguments::from_args(),
        gauges::TESTS
            .iter()
            .chain(methods::TESTS)
            .chain(radar::TESTS)
            .chain(design::TESTS)
            .chain(spoiling::TESTS)
            .chain(spoiled_sweeps::TESTS)
            .chain(cases::all())
            .map(trial)
            .collect(),
    )
    .exit();
}
