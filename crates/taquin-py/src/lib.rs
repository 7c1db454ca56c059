//! `taquin._core`: converts Python's values, and calls the library. Results cross as the command line's JSON, and the
//! package's own modules give them names and documentation.

mod arrays;
mod board;
mod document;
mod energy;
mod errors;
mod keywords;
mod lab;
mod runtime;
mod sampling;
mod solving;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{checked_rows, distances, scramble};
    #[pymodule_export]
    use crate::board::PyBoard;
    #[pymodule_export]
    use crate::document::PyDocument;
    #[pymodule_export]
    use crate::keywords::{describe_settings, machine_settings, memory_allowed};
    #[pymodule_export]
    use crate::lab::{PyReport, analyze, built_in, design, merge, run_design, run_shard, tune};
    #[pymodule_export]
    use crate::runtime::after_fork;
    #[pymodule_export]
    use crate::sampling::{PySampling, sample};
    #[pymodule_export]
    use crate::solving::{audit, build_tables, check, hint, read_boards, read_tasks, shorten, solve};

    #[pymodule_export]
    const UNSOLVABLE: i32 = crate::arrays::UNSOLVABLE;
    #[pymodule_export]
    const UNPROVEN: i32 = crate::arrays::UNPROVEN;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `taquin` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| taquin::cli::run(arguments))
    }
}
