//! Solvers that search: shortest solutions and their tables, short solutions of large boards, and the textbook searches.

mod automaton;
mod beam;
mod cache;
mod census;
mod complete;
mod construct;
mod distance;
mod effort;
mod heuristic;
mod improve;
mod library;
mod loops;
mod memory;
mod multi;
mod optimal;
mod pattern;
mod repair;
mod shorten;
mod symmetry;
pub mod textbook;
mod tier;

pub use beam::{Fitting, fit};
pub use cache::{Cache, CachedFile};
pub use census::Census;
pub use distance::{AtDistance, DistanceError, Distribution};
pub use effort::Effort;
pub use improve::{Best, PROVABLE_CELLS, Plan, Shortfall, improve};
pub use library::{Library, PrepareError};
pub use multi::MAX_MULTI_CELLS;
pub use optimal::{MAX_LISTED, Proof, Quest, shortest};
