//! `hyeto._core`: converts Python's values, and calls `hyeto`.

mod frame;
mod grid;
mod keywords;
mod model;
mod running;
mod sweep;
mod workflows;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        frame::{duration_in, unit_of, write_csv},
        grid::{GridPlan, cells_in_basin},
        model::{Model, moment_columns},
        sweep::{Sweep, moment_names},
        workflows::{Outcome, apply_to_sweeps, copy_results, run},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| hyeto_cli::run(words))
    }
}
