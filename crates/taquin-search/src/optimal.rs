//! Proven shortest solutions, by IDA*.
//!
//! Of all shortest solutions, the search gives the first in a fixed order of moves. That one does not depend on the
//! engine, the tables or the threads, so the search is free to change any of them between two iterations.
//!
//! The exception is a hard board. Its last iteration would be most of the work, so beams look for a solution first,
//! and IDA* has only to rule out shorter ones. Which beams run depends on the top tier's node counts alone.
//!
//! There are three layers. `driver` raises the bound, and between iterations takes larger tables or runs beams.
//! `iteration` cuts one iteration into subtrees for threads. An `engine` searches one subtree: `plain` with no tables,
//! `vector` on pattern tables, or `multi` in multi-tile moves.

mod driver;
mod engine;
mod iteration;
mod multi;
mod plain;
mod vector;

pub(crate) use self::driver::search;
pub use self::driver::{Proof, SearchOptions, shortest};
pub use self::iteration::MAX_LISTED;
