//! Taquin solves, checks, scrambles and studies sliding-tile puzzles of any size.
//!
//! ```
//! let board: taquin::Board = "1 2 3/0 5 6/4 7 8".parse()?;
//! let solution = taquin::solve(&board)?;
//! assert_eq!(solution.moves.to_string(), "ULL"); // the ways that the tiles slide
//! # Ok::<(), taquin::Error>(())
//! ```
//!
//! For another goal, method or limit, and for many boards, build a [`Solver`]. Every setting of the command line is a
//! method of its [builder](Options).
//!
//! ```
//! use std::time::Duration;
//! use taquin::{Goal, Scrambler, Solver};
//!
//! let solver = Solver::builder().goal(Goal::Snail).time_limit(Duration::from_secs(5)).build()?;
//! let scrambler = Scrambler::new(Goal::Snail.board("3x3".parse()?)?, 7);
//! for answer in solver.solve_many((0..100).map(|number| scrambler.board(number))) {
//!     assert!(answer.into_solution()?.is_optimal);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A solver is three things, which can also be given one by one: a [`Request`] for what is wanted, and [`Tables`] and a
//! [`Budget`] for what it may use.
//!
//! ```
//! use taquin::{Board, Request, Solver, Tables};
//!
//! let board: Board = "1 2 3/0 5 6/4 7 8".parse()?;
//! let answer = Solver::new(Request::default(), Tables::default(), taquin::budget()?).solve(&board);
//! assert_eq!(answer.moves.expect("it is solvable").to_string(), "ULL");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Solve a batch on all cores | [`Solver::solve_many`], [`Solver::solve_all`], or [`Distances`] for lengths alone |
//! | Read boards and moves as people write them | `parse` for a [`Board`] or [`Moves`]; [`read`] for files of many |
//! | Examine a board or a solution | [`check`], [`check_solution`] |
//! | Give a player the next move | [`Solver::hint`] |
//! | Make boards | [`Scrambler`], [`DistanceScrambler`] |
//! | Choose a method and its settings by name | [`Options`] |
//! | Follow a chain step by step | [`Watch`] |
//! | Find out what went wrong | [`Error`], and the causes in [`error`] |
//! | Build a front end of your own | [`settings`], [`api`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `lab` | The module `lab`: experiments, samples, exact analysis, and fitting an energy |
//! | `pictures` | The module `picture`: SVG, PNG and GIF |
//! | `cli`, the default | Both of those, the command line and its server |
//! | `gpu` | The chains on a GPU, under a budget [`with_device`](Budget::with_device) [`Device::Gpu`] |

pub mod api;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod server;

pub use taquin_chain::{GpuError, GpuInfo};
#[cfg(target_family = "wasm")]
pub use taquin_core::host::Host;
pub use taquin_core::{
    Board, BoardError, Budget, Cancel, Costs, Device, Goal, GoalError, Halt, IllegalMove, InstructionSet, Label,
    Metric, Move, Moves, MovesIntoIter, MovesIter, Notation, Obstacle, Part, Place, Progress, Puzzle, RowAndColumn,
    Scrambler, Size, SizeError, Solvability, Task, UnknownInstructionSet, Verdict, Written, read,
};
#[cfg(feature = "lab")]
#[doc(inline)]
pub use taquin_lab as lab;
#[cfg(feature = "pictures")]
#[doc(inline)]
pub use taquin_picture as picture;
pub use taquin_search::{Cache, CachedFile, DistanceError, Distribution, MAX_LISTED, Pages, PrepareError, Storage};
pub use taquin_solve::*;

// The examples in the manual run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

/// The settings of the chains, and how a trial of one ends.
pub mod chain {
    pub use taquin_chain::{
        Chain, ChainError, Cooling, CoolingShape, End, Energy, EnergyFailure, Formula, HistoryOf, Landscape,
        Metropolis, Outcome, OwnEnergy, Tempering, Tries, Walk, WhenStuck,
    };
}
