//! Solvers that search: shortest solutions and their tables, short solutions of large boards, and the textbook
//! searches.
//!
//! | To | Call | In module |
//! |---|---|---|
//! | Find a shortest solution, or all of them | [`shortest`] | `optimal` |
//! | Find a good solution of any board, within an effort | [`improve()`] | `improve`, over `approximate` and `optimal` |
//! | Run BFS, greedy search, A* or IDA* as a course teaches them | [`textbook::search`] | [`textbook`] |
//! | Solve a puzzle with walls, identical tiles, a partial goal or costs | [`variant::improve`], [`variant::shortest`] | [`variant`] |
//! | Draw boards at a distance, or look up the distances of small boards | [`AtDistance`], [`Census`] | `distances` |
//! | Share tables among searches, and keep them between runs | [`TableStore`], [`Cache`], [`Storage`] | `tables` |
//!
//! Modules use each other in one direction. `tables` and `approximate` use only the small shared modules. `optimal`
//! uses both: tables for its bounds, and beams to find an upper bound on hard boards. The rest use `optimal`.

// Shared by all.
mod bits;
mod cost;
mod limits;
mod memory;
mod position;
mod rectangle;
mod tasks;

mod approximate;
mod distances;
mod improve;
mod optimal;
mod tables;
pub mod textbook;
pub mod variant;

pub use approximate::{Effort, Fitting, Shortfall, Weights, fit, warm_beam};
pub use distances::{AtDistance, Census, DistanceError, Distribution};
pub use improve::{Best, PROVABLE_CELLS, Plan, improve};
pub use memory::Pages;
pub use optimal::{MAX_LISTED, Proof, SearchOptions, shortest};
pub use tables::{Cache, CachedFile, MAX_MULTI_CELLS, PrepareError, Storage, TableStore};
