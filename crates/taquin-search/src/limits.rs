//! The sizes at which more than one part of the crate changes its method, each with its reason.
//!
//! A threshold that only one module uses is in that module.

/// Up to so many cells, every board of a size can be visited in a moment: there are at most 9! = 362,880.
pub(crate) const ENUMERABLE_CELLS: usize = 9;

/// Up to so many cells, a board fits one `u64` at four bits a cell.
pub(crate) const NIBBLE_CELLS: usize = 16;

/// Up to so many cells, IDA* on pattern tables soon finds a shortest solution of any board. On larger ones, a uniform
/// board takes from seconds to longer than anyone can wait.
pub(crate) const QUICK_SEARCH_CELLS: usize = 16;

/// Pattern tables serve up to so many cells, as they hold a set of cells in one `u64`.
pub(crate) const MAX_PATTERN_CELLS: usize = 64;
