//! Taquin solves, checks, scrambles and studies sliding-tile puzzles of any size.
//!
//! ```
//! use taquin::{Board, Request, Solver, Tables};
//!
//! let board: Board = "1 2 3/0 5 6/4 7 8".parse()?;
//! let answer = Solver::new(Request::default(), Tables::default(), taquin::budget()?).solve(&board);
//! assert_eq!(answer.moves.expect("it is solvable").to_string(), "ULL"); // the ways that the tiles slide
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] says what is wanted, [`Tables`] and a [`Budget`] what it may use, and a [`Solver`] gives an
//! [`Answer`] for each board.
//!
//! | To | Use |
//! |---|---|
//! | Solve a batch on all cores | [`Solver::solve_all`], or [`Distances`] for lengths alone |
//! | Read boards and moves as people write them | [`read`] |
//! | Examine a board or a solution | [`check`], [`check_solution`] |
//! | Make boards | [`Scrambler`], [`DistanceScrambler`] |
//! | Choose a method by its name on the command line | [`Options`] |
//! | Run experiments, analyse a chain, fit an energy | [`lab`] |
//! | Draw | [`picture`] |
//!
//! The default feature `cli` is the command line and its server. A library can do without it. The feature
//! `gpu` lets the chains run on a GPU, under a budget [`with_device`](Budget::with_device) [`Device::Gpu`].

mod answer;
mod batch;
mod check;
pub mod defaults;
mod distance;
mod distances;
mod error;
pub mod heuristics;
pub mod lab;
mod options;
pub mod picture;
mod raster;
mod request;
#[cfg(feature = "cli")]
mod server;
mod solver;
mod tables;

// The binary and the Python package are built on these. They are not for other programs.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod values;

pub use answer::{AllShortest, Answer, AnswerRecord, ChainRun, Status};
pub use check::{CheckRecord, Checked, Fault, check, check_solution, play};
pub use defaults::{budget, fresh_seed};
pub use distance::DistanceScrambler;
pub use distances::Distances;
pub use error::Error;
pub use options::Options;
pub use request::{Limit, Method, Request};
pub use solver::Solver;
pub use tables::Tables;
pub use taquin_chain::{GpuError, GpuInfo};
pub use taquin_core::{
    Board, BoardError, Budget, Cancel, Device, Goal, GoalError, Halt, IllegalMove, InstructionSet, Metric, Move, Moves,
    Notation, Place, Progress, Scrambler, Size, SizeError, Solvability, Task, UnknownInstructionSet, Verdict, Written,
    read,
};
pub use taquin_search::{Cache, CachedFile, DistanceError, Distribution, MAX_LISTED, PrepareError};

/// The settings of the two chains.
pub mod chain {
    pub use taquin_chain::{Chain, ChainError, Cooling, CoolingShape, Energy, HistoryOf, Metropolis, Walk, WhenStuck};
}
