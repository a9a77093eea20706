//! `hyeto._core`: converts Python's values, and calls `hyeto`.

mod cf;
mod geometry;
mod grid;
mod held;
mod keywords;
mod model;
mod printed;
mod runner;
mod sources;
mod spelling;
mod sweep;
mod workflows;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cf::{GridChoice, understand_series},
        grid::{GridPlan, examine_grid},
        keywords::declared_keywords,
        model::{Model, moment_columns},
        printed::Printed,
        sources::Source,
        spelling::Notice,
        sweep::{Sweep, SweepRain, rain},
        workflows::{
            IdfRun, TrainRun, apply, copy_results, fit, grid, idf, inspect, match_gauges, maxima,
            rarity, storm, train, validate,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| hyeto_cli::run(words))
    }
}
