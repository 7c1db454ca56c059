//! The vocabulary that every part of Taquin shares: sizes, boards, goals, moves, solvability, scrambles, seeds and
//! budgets. This crate does no I/O.

#![forbid(unsafe_code)]

mod board;
mod budget;
pub mod clock;
mod costs;
mod direction;
mod game;
mod goal;
#[cfg(target_family = "wasm")]
pub mod host;
pub mod json_number;
mod label;
mod metric;
mod moves;
mod notation;
mod part;
mod progress;
mod puzzle;
pub mod random;
pub mod read;
mod scramble;
pub mod shuffle;
mod simd;
mod size;
mod solvability;
pub mod sort;
mod symmetry;
mod task;
pub mod variant;
mod verdict;

pub use board::{Board, BoardError, IllegalMove};
pub use budget::{Budget, Cancel, Device, Halt, on_threads};
pub use costs::Costs;
pub use direction::Move;
pub use game::Game;
pub use goal::{Goal, GoalError};
pub use label::Label;
pub use metric::Metric;
pub use moves::{Moves, MovesIntoIter, MovesIter};
pub use notation::{Notation, Written};
pub use part::Part;
pub use progress::Progress;
pub use puzzle::Puzzle;
pub use scramble::Scrambler;
pub use simd::{InstructionSet, UnknownInstructionSet, hot_round};
pub use size::{Place, RowAndColumn, Size, SizeError};
pub use solvability::Solvability;
pub use symmetry::Symmetry;
pub use task::Task;
pub use variant::{Obstacle, Variant};
pub use verdict::Verdict;
