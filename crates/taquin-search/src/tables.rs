//! The tables that searches look up, and how they are built, cached and chosen.
//!
//! A stronger heuristic needs larger tables, which take from microseconds to many seconds to build. An easy board must
//! not wait for them, and a hard board or a long batch must not go without. So each shape has a series of *tiers*, from
//! quick to strong, and a search moves up the series when its work would repay the next one.
//!
//! From the bottom up:
//!
//! 1. The kinds of table. `pattern` has additive pattern databases, which `heuristic` adds up and `shuffles` prepares
//!    for vector look-ups. `complete` reads solutions off a pattern that holds every tile. `multi` has the tables of
//!    the multi-tile metric, `automaton` prunes duplicate move sequences, and `walking` is the walking distance.
//! 2. The tiers. `tier` says which partitions each has, `spec` lists and prices the tables that those need, and
//!    `loaded` is a tier in memory.
//! 3. Getting a tier. `loader` takes each table from memory, from a `storage` such as the `cache` on disk, or from a
//!    build, and `policy` decides when a larger tier is worth that.
//! 4. `store` joins these in the one [`TableStore`] that searches share.
//!
//! Nothing here depends on a search.

mod automaton;
pub(crate) mod binomial;
mod cache;
mod complete;
mod heuristic;
mod loaded;
mod loader;
mod multi;
mod pattern;
mod policy;
mod shuffles;
mod spec;
mod storage;
mod store;
mod tier;
mod walking;

pub use self::cache::{Cache, CachedFile};
pub(crate) use self::heuristic::{Part, PatternHeuristic};
pub(crate) use self::loaded::{LineTables, LoadedTier, PatternDatabase, TierData};
pub use self::multi::MAX_MULTI_CELLS;
pub(crate) use self::multi::{LABELLINGS, LineTable, Slide, cell_in_view, views};
pub(crate) use self::pattern::{MAX_TILES, SetGroups};
pub(crate) use self::policy::{Forecast, TierPolicy};
pub(crate) use self::shuffles::{DIGIT_BITS, Shuffles};
pub(crate) use self::spec::SearchKind;
pub use self::storage::Storage;
pub(crate) use self::store::Unavailable;
pub use self::store::{PrepareError, TableStore};
pub(crate) use self::walking::{Lines, WalkingTable};
