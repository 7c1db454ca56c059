//! Taquin solves, checks, scrambles and studies sliding-tile puzzles of any size.
//!
//! ```
//! use taquin::{Board, Request, Solver, Status, Tables};
//!
//! let board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
//! let answer = Solver::new(Request::default(), Tables::default(), taquin::budget()?).solve(&board);
//! assert_eq!(answer.status, Status::Solved);
//! assert_eq!(answer.moves.unwrap().to_string(), "L");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] says what is wanted, [`Tables`] and a [`Budget`] what it may use, and a [`Solver`] gives an
//! [`Answer`] for each board. [`check`] examines a board or a solution, [`Scrambler`] makes boards, and [`lab`] runs experiments.

mod answer;
mod batch;
mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod defaults;
mod distance;
mod distances;
mod error;
pub mod files;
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
pub use taquin_core::{
    Board, BoardError, Budget, Cancel, Goal, GoalError, Halt, IllegalMove, InstructionSet, Metric, Move, Moves,
    Notation, Place, Progress, Scrambler, Size, SizeError, Solvability, UnknownInstructionSet, Verdict, Written, read,
};
pub use taquin_search::{Cache, CachedFile, DistanceError, Distribution, MAX_LISTED, PrepareError};

/// The settings of the two chains.
pub mod chain {
    pub use taquin_chain::{Chain, ChainError, Cooling, CoolingShape, Energy, HistoryOf, Metropolis, Walk, WhenStuck};
}
