//! The searches of an AI course, written so that a student's own program can match their counts.
//!
//! Successors come in the order up, down, left, right, named for the way the tile slides, and without the move that
//! undoes the last. A node is *expanded* when its successors are *generated*; the start is not counted as generated.
//! The searches work on the puzzle as given, with no symmetry and no pruning.
//!
//! There are two loops, `best_first` and `deepening`. Each is written once, and compiled for every packing of a board
//! (`tiles`) and every heuristic (`evaluator`); `dispatch` picks the copy to run.

mod audit;
mod basic;
mod best_first;
mod context;
mod deepening;
mod dispatch;
mod evaluator;
mod general;
mod grid;
mod patterns;
mod terms;
mod tiles;
mod walking;

pub use self::audit::{Audit, Inconsistency, Overestimate, audit};
pub use self::dispatch::{heuristic_value, heuristic_value_of_variant, search, search_variant};
pub use self::terms::{Algorithm, Cost, Estimate, Expansion, Failure, Heuristic, Textbook};
