//! Taquin solves, checks, scrambles and studies sliding-tile puzzles of any size.
//!
//! ```
//! use taquin::{Board, Request, Solver, Status};
//!
//! let board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
//! let answer = Solver::new(Request::default(), taquin::budget()?).solve(&board);
//! assert_eq!(answer.status, Status::Solved);
//! assert_eq!(board.after(answer.moves.unwrap().iter())?.to_string(), "1 2 3/4 5 6/7 8 0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] says what is wanted, a [`Budget`] what it may use, and a [`Solver`] gives an [`Answer`] for each
//! board. [`check`] examines a board or a solution, [`Scrambler`] makes boards, and [`lab`] runs experiments.

mod answer;
mod batch;
mod check;
pub mod defaults;
mod request;
mod solver;

pub use answer::{Answer, ChainRun, Status};
pub use check::{Checked, Fault, check, check_solution};
pub use defaults::{budget, fresh_seed};
pub use request::{Limit, Method, Request};
pub use solver::Solver;
pub use taquin_core::{
    Board, BoardError, Budget, Cancel, Goal, GoalError, Halt, IllegalMove, InstructionSet, Metric, Move, Moves,
    Notation, Place, Progress, Scrambler, Size, SizeError, Solvability, UnknownInstructionSet, Verdict, Written, read,
};
pub use taquin_lab as lab;

/// The settings and results of the two chains.
pub mod chain {
    pub use taquin_chain::{Chain, ChainError, End, HistoryOf, Metropolis, Outcome, Tries, Walk, WhenStuck};
}
