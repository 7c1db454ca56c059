//! `taquin._core`: converts Python's values, and calls the library. Results cross as the command line's JSON, and the
//! package's own modules give them names and documentation.

mod arrays;
mod board;
mod convert;
mod lab;
mod runtime;
mod solving;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{checked_rows, distances, scramble};
    #[pymodule_export]
    use crate::board::{PyBoard, read_boards, read_tasks};
    #[pymodule_export]
    use crate::lab::{PyReport, analyze, built_in, design, merge, run_design, run_shard, tune};
    #[pymodule_export]
    use crate::runtime::{after_fork, memory_allowed};
    #[pymodule_export]
    use crate::solving::{audit, build_tables, check, shorten, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `taquin` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| taquin::cli::run(arguments))
    }
}
