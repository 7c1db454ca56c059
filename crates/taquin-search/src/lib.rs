//! Solvers that search: shortest solutions and their tables, short solutions of large boards, and the textbook searches.

mod approximate;
mod distances;
mod improve;
mod memory;
mod optimal;
mod position;
mod tables;
pub mod textbook;

pub use approximate::beam::{Fitting, fit};
pub use approximate::effort::Effort;
pub use distances::{AtDistance, Census, DistanceError, Distribution};
pub use improve::{Best, PROVABLE_CELLS, Plan, Shortfall, improve};
pub use optimal::{MAX_LISTED, Proof, SearchOptions, shortest};
pub use tables::cache::{Cache, CachedFile};
pub use tables::multi::MAX_MULTI_CELLS;
pub use tables::store::{PrepareError, TableStore};
